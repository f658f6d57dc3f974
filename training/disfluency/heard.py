"""A transcript as the tutor might get it: typed, timed, or through an imperfect recogniser.

The mishearings and confidences are simulated from what recognisers in general do, not from any one model.
"""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from components.disfluency_tagging.features import usual_secs
from components.learner_language.words import Word
from training.corpora.nict import Token, Turn

FILLER_SPELLINGS = ("uh", "uh", "uh", "um", "um", "um", "ah", "er", "hmm", "mm", "eh", "oh", "huh")
FILLER_MISHEARINGS = (
    "a",
    "a",
    "a",
    "on",
    "on",
    "and",
    "the",
    "of",
    "for",
    "i",
    "am",
    "i'm",
    "an",
    "are",
    "or",
    "her",
    "up",
    "in",
    "all",
    "em",
    "our",
    "arm",
    "him",
)
WORDLIKE_EDITS = {"well", "wow", "oh", "no", "sorry", "wait", "i", "mean", "meant", "or", "rather", "actually", "like"}


def without(turn: Turn, dropped: set[int]) -> Turn:
    """The turn less some words. Their pauses pass to the next word, and emptied repairs go."""
    tokens: list[Token] = []
    places, pause, starts = [], 0.0, False
    for i, token in enumerate(turn.tokens):
        places.append(len(tokens))
        pause, starts = max(pause, token.pause), starts or token.starts_sentence
        if i not in dropped:
            tokens.append(replace(token, pause=pause, starts_sentence=starts))
            pause, starts = 0.0, False
    repairs = []
    for start, onset in turn.repairs:
        first, second = (
            next((k for k in range(places[i], len(tokens)) if tokens[k].role != "edit"), None) for i in (start, onset)
        )
        if first is not None and second is not None and first < second:
            repairs.append((first, second))
    return replace(turn, tokens=tokens, repairs=repairs, errors=[])


def _is_filler(token: Token) -> bool:
    return token.role == "edit" and token.word not in WORDLIKE_EDITS and token.word[0] in "aehmu" and token.word != "me"


def without_fillers(turn: Turn) -> Turn:
    return without(
        turn,
        {
            i
            for i, token in enumerate(turn.tokens)
            if _is_filler(token) or token.role == "edit" and token.word in ("well", "wow", "oh")
        },
    )


def transcribed(turn: Turn, timed: bool) -> list[Word]:
    words, clock = [], 0.0
    for token in turn.tokens:
        start, clock = clock + token.pause, clock + token.pause + 0.35
        words.append(Word(token.word, start, clock, None, token.laughter) if timed else Word(token.word))
    return words


def typed(turn: Turn) -> list[Word]:
    """With its punctuation, which careless typists give only in part, and with a mark where a repair breaks off."""
    texts = [token.written or token.word for token in turn.tokens]
    for _, onset in turn.repairs:
        mark = random.choice(("", "", ",", ",", ",", "...", "-"))
        if not any(token.role == "edit" and token.written for token in turn.tokens[onset - 1 : onset]):
            for at in range(onset - 1, -1, -1):
                if turn.tokens[at].role != "edit" or at == onset - 1:
                    texts[at] += mark if texts[at][-1].isalnum() else ""
                if turn.tokens[at].role != "edit":
                    break
    style = random.random()
    texts = [text.lower() if style < 0.12 else text.rstrip(",") if style > 0.88 else text for text in texts]
    return [Word(token.word, written=text) for token, text in zip(turn.tokens, texts, strict=True)]


class Recogniser:
    def __init__(self, spoken: Iterable[str]) -> None:
        """`spoken` are fluent words, with their repeats, so that common words are common mishearings."""
        self._alike: dict[str, list[str]] = defaultdict(list)
        for word in spoken:
            for key in self._keys(word):
                self._alike[key].append(word)
        self._known = {word for words in self._alike.values() for word in words}

    @staticmethod
    def _keys(word: str) -> tuple[str, str]:
        return f"{word[:2]}-{len(word) // 3}", f"-{word[-2:]}{len(word) // 3}"

    def hear(self, turn: Turn) -> tuple[Turn, list[Word]]:
        filler_loss, error_rate = random.choice((0.1, 0.1, 0.4, 1.0)), random.choice((0.0, 0.03, 0.08, 0.15))
        fragments = {
            i
            for i, t in enumerate(turn.tokens)
            if t.role == "reparandum" and (t.word not in self._known or len(t.word) == 1 and t.word not in "ai")
        }
        lost = {i for i in fragments if random.random() < 0.6}
        lost |= {i for i, token in enumerate(turn.tokens) if _is_filler(token) and random.random() < filler_loss}
        turn = without(turn, lost)
        onsets = {onset for _, onset in turn.repairs}
        words, clock, pace = [], 0.0, random.uniform(0.8, 1.5)
        halting, marks_trouble = random.uniform(0.0, 0.25), random.random() < 0.75
        for i, token in enumerate(turn.tokens):
            text, filler, misheard = token.word, _is_filler(token), False
            if filler:
                misheard = random.random() < 0.35
                text = random.choice(FILLER_MISHEARINGS if misheard else FILLER_SPELLINGS)
            elif random.random() < error_rate or (token.role == "reparandum" and text not in self._known):
                text = random.choice(self._alike.get(random.choice(self._keys(text)), [text]))
                misheard = text != token.word
            trouble = i in onsets or "edit" in (token.role, turn.tokens[i - 1].role if i else "")
            chance = 0.6 if token.starts_sentence or (trouble and marks_trouble) else halting
            gap = min(1.9, random.expovariate(2.2)) if random.random() < chance else 0.0
            start = clock + (token.pause * random.uniform(0.8, 1.3) or gap)
            length = random.uniform(0.2, 0.5) if filler else usual_secs(token.word)
            clock = start + length * pace * random.lognormvariate(0, 0.33)
            sure = random.random() < (0.25 if misheard else 0.5 if filler else 0.78)
            conf = 1.0 if sure else random.uniform(0.2, 0.9) if misheard else random.triangular(0.3, 1.0, 1.0)
            words.append(Word(text, start, clock, conf))
        return turn, words
