"""The grammar model's sources of training sentences."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from components.grammar_checking.edits import KEEP
from components.learner_language.inflection import dictionary_lemmas
from components.learner_language.word_classes import FUNCTION_WORDS
from components.learner_language.words import closing_mark, is_hesitation, plain, plain_words
from training.corpora import nict, nict_corrections, written
from training.corpora.english import is_dev
from training.grammar import written_turns
from training.grammar.inject import Injector, vary
from training.grammar.labels import REALEC_TYPES, Tagged, corrected, fluent_part, tag, with_breaks
from training.grammar.written_turns import LabelledTurn

Item = TypeVar("Item")
Stream = Callable[[], Iterator[Tagged]]
MAX_WORDS = 40
RARE = 25
WITH_QUESTION, WITH_GOOD_TWIN = 0.6, 0.2


def endless(items: Sequence[Item]) -> Iterator[Item]:
    while True:
        yield from random.sample(items, len(items))


def _complete_sentences(turns: Iterator[nict.Turn]) -> list[list[str]]:
    parts = (part for turn in turns for part in turn.sentences() if part.usable and part.finished)
    return [fluent_part(part)[0] for part in parts]


def _distinct(sentences: Iterable[list[str]], longest: int = 22) -> list[list[str]]:
    """Drop repeats, and thin out sentences of well-worn phrases, so that each one teaches something new."""
    unique = sorted({tuple(words) for words in sentences if 2 <= len(words) <= longest})
    random.shuffle(unique)
    met: Counter[tuple[str, str]] = Counter()
    kept = []
    for words in unique:
        pairs = list(zip(words, words[1:], strict=False))
        if sum(met[pair] < 3 for pair in pairs) >= 0.2 * len(pairs) and not any(map(is_hesitation, words)):
            met.update(pairs)
            kept.append(list(words))
    return kept


def restyled(words: list[str]) -> list[str]:
    """As another typist or a recogniser might write them. A recogniser ends a sentence wherever a learner pauses."""
    style = random.random()
    if style < 0.24:
        return [plain(word) for word in words]
    if style < 0.28:
        return [word.lower() for word in words]
    if style < 0.32:
        return [word.rstrip(",?") for word in words]
    if style < 0.4 and len(words) > 2 and words[at := random.randrange(len(words) - 1)][-1].isalnum():
        mark = random.choice(",,.")
        following = words[at + 1].capitalize() if mark == "." else words[at + 1]
        return [*words[:at], words[at] + mark, following, *words[at + 2 :]]
    return [words[0][:1].upper() + words[0][1:], *words[1:]] if style < 0.5 else words


class Sources:
    def __init__(self, data: Path) -> None:
        self._turns = list(nict.read_turns(data, "train", "LearnerErrortagged"))
        labelled = [fluent_part(part) for turn in self._turns for part in turn.sentences() if part.usable]
        self.injector = Injector(labelled)
        self._essays = [
            (words, [replace(error, tag=REALEC_TYPES[error.tag]) for error in errors])
            for words, errors in written.realec(data, set(REALEC_TYPES))
            if errors and 3 <= len(words) <= 32
        ]
        self.model_labelled = list(nict_corrections.read(data))
        self.written = written_turns.split(dev=False)
        natives = (turn for side in "AB" for turn in nict.read_turns(data, "train", "Native", side))
        self.correct = {
            "customers": (_distinct(plain_words(line) for line in written.dialogue_lines(data)), 4.5),
            "requests": (_distinct(plain_words(text) for text, _ in written.clinc(data, "train")), 1.2),
            "interviewers": (_distinct(_complete_sentences(nict.read_turns(data, "train", side="A"))), 2.0),
            "natives": (_distinct(_complete_sentences(natives), 28), 1.5),
            "corrected": (_distinct(corrected(*sentence) for sentence in labelled), 1.0),
        }

    def labelled(self) -> Iterator[Tagged]:
        """Learners' speech with the corpus's own labels, a sentence or a few at a time."""
        for turn in endless(self._turns):
            starts = [i for i, token in enumerate(turn.tokens) if i and token.starts_sentence and random.random() < 0.7]
            for start, end in zip([0, *starts], [*starts, len(turn.tokens)], strict=True):
                part = turn.part(start, end)
                words, errors = fluent_part(part)
                trivial = len(words) < 3 and not errors and random.random() < 0.8
                if 0 < len(words) <= MAX_WORDS and not trivial and "xxx" not in words:
                    yield tag([named(word) for word in words], errors, whole_spans=True)

    def corrected_speech(self) -> Iterator[Tagged]:
        """More of their speech, with model-made labels."""
        for words, errors in endless(self.model_labelled):
            yield tag(words if random.random() < 0.35 else [plain(word) for word in words], errors)

    def contrasts(self) -> Iterator[Tagged]:
        """The kinds of error that an earlier model most often missed or mended wrongly."""
        return self.role_plays([turn for turn in written_turns.with_marks("contrasts-*") if not is_dev(turn.question)])

    def role_plays(self, only: Sequence[LabelledTurn] = ()) -> Iterator[Tagged]:
        """The answers to one question come together, so that they can share it."""
        for turns in endless([list(own) for _, own in groupby(only or self.written, lambda turn: turn.question)]):
            for turn in random.sample(turns, len(turns)):
                twin = bool(turn.errors) and not any(
                    closing_mark(e.correction) for e in turn.errors if e.start == e.end
                )
                twin = twin and random.random() < WITH_GOOD_TWIN
                for version in (turn, written_turns.in_good_english(turn))[: 1 + twin]:
                    yield from _as_example(version) if version.words else ()

    def essays(self) -> Iterator[Tagged]:
        return (tag(words, errors) for words, errors in endless(self._essays))

    def _correct_sentences(self) -> Iterator[list[str]]:
        streams = [endless(sentences) for sentences, _ in self.correct.values()]
        shares = [share for _, share in self.correct.values()]
        while True:
            stream = random.choices(streams, shares)[0]
            words = vary(next(stream))
            yield words + vary(next(stream)) if len(words) < 8 and random.random() < 0.2 else words

    def injected(self) -> Iterator[Tagged]:
        return map(self.spoilt, self._correct_sentences())

    def rare_errors(self) -> Iterator[Tagged]:
        """Errors that few sentences allow, each often beside its correct twin, so that only the error differs."""
        met: Counter[tuple[str | None, ...]] = Counter()
        for words in self._correct_sentences():
            spoilt, errors = self.injector.spoil(words, 1)
            if not errors or len(words) > 16:
                continue
            example, at = tag(spoilt, errors), errors[0].start
            said = "".join(spoilt[at : at + 1])
            named_word = example.changes[at] != KEEP and (said in FUNCTION_WORDS or not dictionary_lemmas(said))
            kind = (errors[0].tag, example.changes[at], example.insertions[at], said if named_word else "")
            met[kind] += 1
            if random.random() < (RARE / met[kind]) ** 0.7:
                yield example
                if random.random() < 0.6:
                    yield tag(words, [])

    def spoilt(self, words: list[str]) -> Tagged:
        return tag(*self.injector.spoil(words, random.choices((0, 1, 2), (35, 50, len(words) * 1.5))[0]))


def _as_example(turn: LabelledTurn) -> Iterator[Tagged]:
    """Without its question, a turn's only tense may be right, so nothing is taught of it."""
    example = with_breaks(tag(restyled(turn.words), turn.errors), turn.words)
    if random.random() < WITH_QUESTION:
        yield replace(example, question=turn.question)
    elif not any(error.tag == "tense" for error in turn.errors) or len(turn.words) > 16:
        yield example


def named(word: str) -> str:
    """Give a redacted name a plausible stand-in."""
    return random.choice(("tanaka", "maria", "osaka", "kyoto", "tokyo", "sato")) if word.startswith("xxx") else word


def mixture(streams: dict[Stream, int]) -> list[Tagged]:
    """So many words from each stream, shuffled together. The answers to a question stay side by side."""
    groups: list[list[Tagged]] = []
    for stream, wanted in streams.items():
        asked: dict[str, list[Tagged]] = {}
        for example in stream():
            if example.question in asked:
                asked[example.question].append(example)
            else:
                groups.append([example])
                asked = {example.question: groups[-1]} if example.question else asked
            wanted -= len(example.words)
            if wanted <= 0:
                break
    random.shuffle(groups)
    return [example for group in groups for example in group]
