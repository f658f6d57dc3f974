"""Turns that the interviews lack: repairs of meaning, mended errors, and customers' fluent lines."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from components.learner_language.word_classes import CONJUNCTIONS, PREPOSITIONS
from components.learner_language.words import plain, plain_words
from training.corpora.nict import Token, Turn
from training.corpora.written import SENTENCE_END
from training.grammar.inject import Injector, vary
from training.grammar.sentence import Sentence

CUES = (
    *("no", "uh no", "sorry", "i mean", "no sorry") * 3,
    *("no wait", "or rather", "sorry i mean", "no i mean", "oh no", "oh sorry", "um no", "uh i mean", "uh sorry"),
    *("wait", "actually", "no actually", "actually no", "i meant", "sorry i meant", "no no", "er no", "sorry no"),
    *("no make that", "or no", "rather", "wait no", "um actually", "excuse me", "scratch that", "i'm sorry"),
)
CUE_WORDS = {word for cue in CUES for word in cue.split()} - {"that", "make", "me", "i", "i'm"} | {
    "oops",
    "err",
    "hmm",
    "ah",
    "umm",
    "oh",
    "instead",
    "nope",
    "hold",
}
CUE_PHRASES = [
    phrase.split()
    for phrase in (
        "scratch that",
        "make that",
        "make it",
        "excuse me",
        "i mean",
        "i meant",
        "i'm sorry",
        "hold on",
        "better yet",
        "my bad",
        "or better",
        "i mean to say",
        "i meant to say",
        "let's say",
        "not that",
        "never mind",
        "tell me",
        "more specifically",
    )
]
ORDINARY_CUES = {
    r"\w (no|wait|mean|means|meant|rather|sorry|actually) \w": r"\g<0>",
    r"\b(has|had|[iI] have|we have|there is|there's|there are|with) (a|an|some) ": r"\1 no ",
    r"(?<=\w) (don't|doesn't) ": " no ",
}
FILLERS = ("uh", "um", "er", "uh", "um", "erm", "mm", "ah")


def from_text(text: str) -> Turn:
    tokens = []
    for sentence in SENTENCE_END.split(text):
        pieces = [piece for piece in sentence.split() if plain(piece)]
        tokens += [Token(plain(piece), starts_sentence=not i, written=piece) for i, piece in enumerate(pieces)]
    return Turn(tokens)


def _with_repair(turn: Turn, onset: int, abandoned: Sequence[str], cue: Sequence[str]) -> Turn:
    added = [Token(word, "reparandum") for word in abandoned] + [Token(word, "edit") for word in cue]
    added[0].starts_sentence, turn.tokens[onset].starts_sentence = turn.tokens[onset].starts_sentence, False
    turn.tokens[onset:onset] = added
    turn.repairs.append((onset, onset + len(added)))
    return turn


def _cue_length(removed: list[str]) -> int:
    end = len(removed)
    while end:
        phrase = next((p for p in CUE_PHRASES if removed[max(0, end - len(p)) : end] == p), None)
        if not phrase and removed[end - 1] not in CUE_WORDS:
            break
        end -= len(phrase) if phrase else 1
    return len(removed) - end


def from_disfl_qa(said: list[str], meant: list[str]) -> Turn | None:
    """A question whose fluent form is what is left when one stretch is dropped."""
    if said[-1:] in (["rather"], ["instead"]) and meant[-1:] != said[-1:] and (turn := from_disfl_qa(said[:-1], meant)):
        turn.tokens.append(Token(said[-1], "edit"))
        return turn
    size = len(said) - len(meant)
    starts = [i for i in range(len(meant)) if size > 0 and said[:i] + said[i + size :] == meant]
    if not starts:
        return None
    start = max(starts, key=lambda i: _cue_length(said[i : i + size]))
    removed = said[start : start + size]
    cut = max(1, size - _cue_length(removed))
    return _with_repair(Turn([Token(word) for word in meant]), start, removed[:cut], removed[cut:])


class Inventor:
    def __init__(self, lines: Iterable[str], injector: Injector) -> None:
        """Phrases of one kind that follow the same word can stand in for each other."""
        self._injector = injector
        self._lines = [line for line in lines if 0 < len(line.split()) <= 20 and plain(line)]
        self._ordinary_cues = {cue: [line for line in self._lines if re.search(cue, line)] for cue in ORDINARY_CUES}
        alike: dict[tuple[str, str], set[tuple[str, ...]]] = defaultdict(set)
        for line in self._lines:
            sentence = Sentence(plain_words(line))
            for start, end in self._phrases(sentence):
                alike[sentence.word(start - 1), sentence.tag(start)].add(tuple(sentence.words[start:end]))
        self._alike = {context: sorted(phrases) for context, phrases in alike.items()}

    @staticmethod
    def _phrases(s: Sentence) -> list[tuple[int, int]]:
        starts = [
            i
            for i, tag in enumerate(s.tags)
            if tag.startswith(("NN", "JJ", "CD")) or (tag == "VB" and s.word(i - 1) == "to")
        ]
        starts = [i for i in starts if s.word(i) not in CUE_WORDS | {"thanks", "yes", "okay", "ok"}]
        longer = [(i, end) for i in starts if (end := s.phrase_end(i)) and i + 1 < end <= i + 3]
        return [(i, i + 1) for i in starts] + longer * 2

    def _changed_mind(self, turn: Turn) -> Turn:
        words = [token.word for token in turn.tokens]
        sentence = Sentence(words)
        if not (phrases := self._phrases(sentence)):
            return turn
        start, end = random.choice(phrases)
        other = list(random.choice(self._alike.get((sentence.word(start - 1), sentence.tag(start)), [("one",)])))
        if other == words[start:end]:
            return turn
        onset = max(0, start - random.choices((0, 1, 2, 3, start), (3, 5, 2, 1, 0.7))[0])
        abandoned = words[onset:start] + other + words[end : end + random.choices((0, 1, 2), (8, 1.5, 0.5))[0]]
        if abandoned[-1:] in (["a"], ["an"]) or len(abandoned) > 10:
            return turn
        if words[start - 1 : start] in (["a"], ["an"]) and onset < start:
            abandoned[start - 1 - onset] = "an" if other[0][0] in "aeiou" else "a"
        if random.random() < 0.06:
            abandoned.append("please")
        if random.random() < 0.12:  # A short answer: "coffee, no, tea".
            turn = Turn([Token(word) for word in words[onset:end] + random.choice(([], ["please"]))])
            abandoned, onset = words[onset:start] + other, 0
        return _with_repair(turn, onset, abandoned, random.choice(CUES).split())

    def _with_error(self, words: list[str], mended: bool) -> Turn:
        spoilt, errors = self._injector.spoil(words, 1)
        if not errors or not mended:
            return Turn([Token(word) for word in spoilt])
        error = errors[0]
        onset = max(0, error.start - random.choices((0, 1, 2, error.start), (3, 5, 2, 1.5))[0])
        said = spoilt[onset : max(error.end, error.start + 1) + random.choices((0, 1, 2, 4), (6, 2, 1, 1))[0]]
        if not said or onset >= len(words) or len(said) > 10:
            return Turn([Token(word) for word in words])
        cue = random.choice(CUES[:20]) if random.random() < 0.35 else random.choice((*FILLERS, "", ""))
        return _with_repair(Turn([Token(word) for word in words]), onset, said, cue.split())

    def _ordinary_cue(self) -> Turn:
        """The words that announce a repair mostly do not: "it has no window", "I can wait", a learner's "I no like"."""
        pattern = random.choices(list(ORDINARY_CUES), (3, 4, 1.5))[0]
        line = " ".join(vary(plain_words(random.choice(self._ordinary_cues[pattern] or self._lines))))
        return Turn([Token(word) for word in re.sub(pattern, ORDINARY_CUES[pattern], line, count=1).split()])

    def turn(self) -> Turn:
        line, kind = random.choice(self._lines), random.random()
        if random.random() < 0.1:
            turn = self._ordinary_cue()
        elif kind < 0.3:
            turn = self._changed_mind(from_text(line))
        elif kind < 0.7:
            turn = self._with_error(vary(plain_words(line)), mended=kind < 0.52)
        else:
            turn = from_text(line) if kind < 0.85 else Turn([Token(word) for word in vary(plain_words(line))])
        return hesitant(turn)


def hesitant(turn: Turn) -> Turn:
    """Add what a learner would: a filler, or a stop to think in mid-sentence."""
    at = random.randrange(len(turn.tokens))
    if random.random() < 0.25:
        turn.tokens.insert(at, Token(random.choice(FILLERS), "edit", starts_sentence=turn.tokens[at].starts_sentence))
        turn.tokens[at + 1].starts_sentence = False
        turn.repairs = [(start + (start >= at), onset + (onset >= at)) for start, onset in turn.repairs]
    at = random.randrange(len(turn.tokens))
    # Not where the sentence might as well have ended: a short, whole answer must not be kept waiting.
    could_end = turn.tokens[at].word in PREPOSITIONS | CONJUNCTIONS | {"please", "thanks", "thank"} and at > 2
    if at and random.random() < 0.3 and not could_end:
        turn.tokens[at].pause = 2.5
    for _, onset in turn.repairs:
        if random.random() < 0.1:
            turn.tokens[onset].pause = 2.5
    turn.level = random.choice((3, 4, 4, 6, 9))
    return turn
