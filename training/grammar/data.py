"""The grammar model's sources of training sentences."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from components.grammar_checking.edits import KEEP
from components.learner_language.inflection import dictionary_lemmas
from components.learner_language.word_classes import FUNCTION_WORDS
from components.learner_language.words import is_hesitation, plain_words
from training.corpora import nict, written
from training.grammar.inject import Injector, vary
from training.grammar.labels import REALEC_TYPES, Tagged, corrected, fluent_part, tag

Item = TypeVar("Item")
MAX_WORDS = 40
RARE = 25


def endless(items: Sequence[Item]) -> Iterator[Item]:
    while True:
        yield from random.sample(items, len(items))


def _complete_sentences(turns: Iterator[nict.Turn]) -> list[list[str]]:
    parts = (part for turn in turns for part in turn.sentences() if part.usable and part.finished)
    return [fluent_part(part)[0] for part in parts]


def _distinct(sentences: Iterator[list[str]] | list[list[str]], longest: int = 22) -> list[list[str]]:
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
        learners = list(nict.read_turns(data, "train"))
        has_labels = {turn.speaker for turn in self._turns}
        self.unlabelled = _distinct(_complete_sentences(t for t in learners if t.speaker not in has_labels), 28)
        natives = (turn for side in "AB" for turn in nict.read_turns(data, "train", "Native", side))
        self.correct = {
            "customers": (_distinct(plain_words(line) for line in written.dialogue_lines(data)), 4.5),
            "requests": (_distinct(plain_words(text) for text, _ in written.clinc(data, "train")), 1.2),
            "interviewers": (_distinct(_complete_sentences(nict.read_turns(data, "train", side="A"))), 2.0),
            "natives": (_distinct(_complete_sentences(natives), 28), 1.5),
            "advanced": (_distinct(_complete_sentences(t for t in learners if (t.level or 0) >= 8)), 1.0),
            "corrected": (_distinct(corrected(*sentence) for sentence in labelled), 1.0),
        }

    def labelled(self) -> Iterator[Tagged]:
        """Learners' speech, a sentence or a few at a time."""
        for turn in endless(self._turns):
            starts = [i for i, token in enumerate(turn.tokens) if i and token.starts_sentence and random.random() < 0.7]
            for start, end in zip([0, *starts], [*starts, len(turn.tokens)], strict=True):
                part = turn.part(start, end)
                words, errors = fluent_part(part)
                trivial = len(words) < 3 and not errors and random.random() < 0.8
                if 0 < len(words) <= MAX_WORDS and not trivial and "xxx" not in words:
                    yield tag([named(word) for word in words], errors, whole_spans=True)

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


def named(word: str) -> str:
    """Give a redacted name a plausible stand-in."""
    return random.choice(("tanaka", "maria", "osaka", "kyoto", "tokyo", "sato")) if word.startswith("xxx") else word


def mixture(streams: dict[Callable[[], Iterator[Tagged]], int]) -> list[Tagged]:
    """So many words from each stream, shuffled together."""
    examples = []
    for stream, wanted in streams.items():
        for example in stream():
            examples.append(example)
            wanted -= len(example.words)
            if wanted <= 0:
                break
    random.shuffle(examples)
    return examples
