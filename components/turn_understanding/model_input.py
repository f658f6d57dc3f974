"""What the understanding model reads: the tutor's question and the turn, beside each answer and each value.

Training and the tutor both build it here. However large a step is, only what lies nearest to the turn is read.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from components.roleplay_script.roleplay import PLACEHOLDER
from components.turn_understanding.mentions import Names, mentions, model_words
from components.turn_understanding.similarity import likeness_to_each

# What a turn may be, if it is none of the answers. The order is the model's.
LABELS = tuple(
    "unlisted refusal aside revision unfinished thinking unrelated foreign repeat slower faster stuck misheard why "
    "meaning word past participle plural comparative greeting thanks goodbye stop restart switch".split()
)
QUESTION_WORDS, FIRST_WORDS, LAST_WORDS, EXAMPLE_WORDS, MAX_PIECES = 24, 40, 60, 14, 160
MAX_ANSWERS, MAX_EXAMPLES, MAX_VALUES = 6, 2, 16
UNNAMED_VALUES, UNNAMED_BESIDE_NAMED = 6, 2
LEAD_WORDS = 3


class Part(IntEnum):
    """What a piece of the input belongs to."""

    QUESTION = 0
    TURN = 1
    MENTION = 2
    ANSWER = 3
    NAMED_CHOICE = 4
    UNNAMED_CHOICE = 5
    NAMED_VALUE = 6
    UNNAMED_VALUE = 7


@dataclass(frozen=True)
class Question:
    """A line of the tutor's, and the answers that are listed for it."""

    say: str
    answers: tuple[tuple[str, ...], ...] = ()
    """Each answer's examples."""
    choices: dict[str, tuple[Names, ...]] = field(default_factory=dict)

    def choices_of(self, answer: int) -> list[str]:
        return list(dict.fromkeys(name for text in self.answers[answer] for name in PLACEHOLDER.findall(text)))

    def needs_a_value(self, answer: int) -> bool:
        return bool(self.answers[answer]) and all(PLACEHOLDER.search(text) for text in self.answers[answer])


@dataclass(frozen=True)
class Candidate:
    choice: str
    names: Names
    places: tuple[int, ...]
    """The turn's words that name it."""


@dataclass(frozen=True)
class ModelInput:
    words: list[str]
    answers: list[int]
    """The numbers of the answers that are read."""
    values: list[Candidate]
    word_starts: list[int]
    """The first piece of each word that is read."""
    pieces: NDArray[np.int64]
    """Four rows: each piece's id, place, `Part`, and segment. Segment 0 is the question, 1 the turn, and then come
    the answers and the values."""
    mentioned: NDArray[np.float32]
    """For each segment, which pieces name it."""


def turn_words(text: str) -> list[str]:
    """Of a long turn, the start and the end say what it is for."""
    words = model_words(text)
    return words if len(words) <= FIRST_WORDS + LAST_WORDS else words[:FIRST_WORDS] + words[-LAST_WORDS:]


def _nearest(text: str, others: Sequence[str], most: int) -> list[int]:
    if len(others) <= most:
        return list(range(len(others)))
    return sorted(np.argsort(-likeness_to_each(text, others), kind="stable")[:most].tolist())


def _candidates(words: list[str], question: Question, choices: Sequence[str]) -> list[Candidate]:
    places = mentions(words, [names for choice in choices for names in question.choices[choice]])
    each = [Candidate(c, names, tuple(places.get(names, ()))) for c in choices for names in question.choices[c]]
    named, unnamed = [c for c in each if c.places], [c for c in each if not c.places]
    most = UNNAMED_BESIDE_NAMED if named else UNNAMED_VALUES
    return named[-MAX_VALUES:] + [unnamed[i] for i in _nearest(" ".join(words), [c.names[0] for c in unnamed], most)]


def _examples(text: str, question: Question, values: Sequence[Candidate]) -> dict[int, list[str]]:
    """The nearest examples of the nearest answers."""
    likeliest = {candidate.choice: candidate.names[0] for candidate in reversed(values)}
    ranked = {}
    for number, examples in enumerate(question.answers):
        filled = [PLACEHOLDER.sub(lambda m: likeliest.get(m[1]) or question.choices[m[1]][0][0], e) for e in examples]
        if filled:
            ranked[number] = sorted(zip(likeness_to_each(text, filled).tolist(), examples, strict=True), reverse=True)
    kept = sorted(sorted(ranked, key=lambda number: -ranked[number][0][0])[:MAX_ANSWERS])
    return {number: [example for _, example in ranked[number][:MAX_EXAMPLES]] for number in kept}


def _answer_words(examples: Sequence[str], named: set[str]) -> list[tuple[str, Part]]:
    """A placeholder is read as its choice's name, marked by whether the turn names one of its values."""
    words = []
    for example in examples:
        own = []
        for i, text in enumerate(PLACEHOLDER.split(example.rstrip(". "))):
            part = Part.ANSWER if i % 2 == 0 else Part.NAMED_CHOICE if text in named else Part.UNNAMED_CHOICE
            own += [(word, part) for word in model_words(text.replace("_", " "))]
        words += [*own[:EXAMPLE_WORDS], ("?" if example.endswith("}?") else "" if "?" in example else ".", Part.ANSWER)]
    return words


def _value_words(candidate: Candidate, question: Question, shared: bool) -> list[tuple[str, Part]]:
    """A value that is named, or that two choices share, is shown in its role: "destination: ticket to Leeds"."""
    part = Part.NAMED_VALUE if candidate.places else Part.UNNAMED_VALUE
    if not candidate.places and not shared:
        return [(word, part) for word in model_words(" or ".join(candidate.names[:2]))[:EXAMPLE_WORDS]]
    mark = f"{{{candidate.choice}}}"
    before = [text.partition(mark)[0] for examples in question.answers for text in examples if mark in text]
    lead = model_words(PLACEHOLDER.sub(r"\1", next(filter(str.strip, before), "")))[-LEAD_WORDS:]
    name = model_words(candidate.choice.replace("_", " "))
    return [(word, part) for word in [*name, ":", *lead, *model_words(candidate.names[0])][:EXAMPLE_WORDS]]


def model_input(tokenizer: Tokenizer, question: Question, words: list[str]) -> ModelInput:
    """`words` come from `turn_words`."""
    choices = list(dict.fromkeys(name for i in range(len(question.answers)) for name in question.choices_of(i)))
    values = _candidates(words, question, choices)
    examples = _examples(" ".join(words), question, values)
    named, mentioned = {c.choice for c in values if c.places}, {place for c in values for place in c.places}
    segments = [
        [(word, Part.QUESTION) for word in model_words(question.say)[-QUESTION_WORDS:] + ["</s>"]],
        [("<s>", Part.TURN)]
        + [(word, Part.MENTION if i in mentioned else Part.TURN) for i, word in enumerate(words)]
        + [("</s>", Part.TURN)],
        *(_answer_words(texts, named) for texts in examples.values()),
        *(_value_words(c, question, sum(c.names in question.choices[n] for n in choices) > 1) for c in values),
    ]
    cells: list[tuple[int, int, int, int]] = []
    word_of: dict[int, int] = {}
    first_place = 0
    for number, segment in enumerate(segments):
        encoded = tokenizer.encode([word for word, _ in segment], is_pretokenized=True, add_special_tokens=False)
        for i, (piece, word) in enumerate(zip(encoded.ids[:MAX_PIECES], encoded.word_ids, strict=False)):
            if number == 1 and 0 < word <= len(words):
                word_of[len(cells)] = word - 1
            cells.append((piece, first_place + i, segment[word][1], number))
        if number < 2:  # Every answer and value starts at one place, so that their order means nothing.
            first_place = len(cells)
    marks = np.zeros((len(segments), len(cells)), np.float32)
    for row, candidate in enumerate(values, 2 + len(examples)):
        marks[row, [piece for piece, word in word_of.items() if word in candidate.places]] = 1
    starts = sorted({word: piece for piece, word in reversed(word_of.items())}.values())
    return ModelInput(words, list(examples), values, starts, np.array(cells, np.int64).T.copy(), marks)
