"""What the understanding model reads: the tutor's question and the turn, beside each answer and each value.

Training and the tutor both build it here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from components.learner_language.inflection import root
from components.learner_language.word_classes import FUNCTION_WORDS
from components.learner_language.words import plain
from components.turn_understanding.mentions import model_words
from components.turn_understanding.question import Question
from components.turn_understanding.shortlist import Candidate, Part, Segment, answer_segments, candidates, value_segment

# What a turn may be, if it is none of the answers. The order is the model's.
LABELS = tuple(
    "unlisted refusal aside revision unfinished thinking unrelated foreign repeat slower faster stuck misheard why "
    "meaning word past participle plural comparative greeting thanks goodbye stop restart switch".split()
)
QUESTION_WORDS, FIRST_WORDS, LAST_WORDS, MAX_PIECES = 24, 40, 60, 160


class Kind(IntEnum):
    """Of segment. As an entailment model sees it, the first two are the premise, and the rest hypotheses."""

    QUESTION = 0
    TURN = 1
    ANSWER = 2
    VALUE = 3


# For each kind of segment, what stands before it and after it.
MARKS: list[tuple[list[str], list[str]]] = [(["<s>"], []), (["-"], ["</s>"]), (["<s>", "</s>"], []), (["<s>"], [])]
USUAL_PART = [Part.QUESTION, Part.TURN, Part.ANSWER, Part.UNNAMED_VALUE]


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
    signals: NDArray[np.float32]
    """For each piece: whether its word is on the other side too, how like the turn its segment is, and how much less
    so than the likest of its kind."""
    mentioned: NDArray[np.float32]
    """For each segment, which pieces name it."""


def turn_words(text: str) -> list[str]:
    """Of a long turn, the start and the end say what it is for."""
    words = model_words(text)
    return words if len(words) <= FIRST_WORDS + LAST_WORDS else words[:FIRST_WORDS] + words[-LAST_WORDS:]


def _roots(segments: Sequence[Segment]) -> set[str]:
    return {root(plain(word)) for segment in segments for word, _ in segment.words} - FUNCTION_WORDS - {""}


def _with_marks(segment: Segment, kind: Kind) -> list[tuple[str, Part]]:
    opening, closing = MARKS[kind]
    part = segment.words[-1][1] if kind == Kind.VALUE and segment.words else USUAL_PART[kind]
    return [*((mark, part) for mark in opening), *segment.words, *((mark, part) for mark in closing)]


def model_input(tokenizer: Tokenizer, question: Question, words: list[str]) -> ModelInput:
    """`words` come from `turn_words`."""
    values = candidates(words, question)
    answers = answer_segments(" ".join(words), question, values)
    mentioned = {place for candidate in values for place in candidate.places}
    asked = Segment([(word, Part.QUESTION) for word in model_words(question.say)[-QUESTION_WORDS:]])
    turn = Segment([(word, Part.MENTION if i in mentioned else Part.TURN) for i, word in enumerate(words)])
    groups = [[asked], [turn], list(answers.values()), [value_segment(c, question, values) for c in values]]
    opposite = [set(), _roots(groups[Kind.ANSWER] + groups[Kind.VALUE]), _roots([turn]), _roots([turn])]
    cells: list[tuple[int, int, int, int]] = []
    signals: list[tuple[float, float, float]] = []
    word_of: dict[int, int] = {}
    premise_size = 0
    for number, (kind, segment) in enumerate((of, own) for of in Kind for own in groups[of]):
        marked, behind = _with_marks(segment, kind), segment.likeness - max(own.likeness for own in groups[kind])
        encoded = tokenizer.encode([word for word, _ in marked], is_pretokenized=True)
        for i, (piece, at) in enumerate(zip(encoded.ids[:MAX_PIECES], encoded.word_ids, strict=False)):
            if kind == Kind.TURN and 0 < at <= len(words):
                word_of[len(cells)] = at - 1
            # Each hypothesis has a start of its own at place 0, and then follows the premise, so order means nothing.
            place = len(cells) if kind <= Kind.TURN else premise_size + i - 1 if i else 0
            cells.append((piece, place, marked[at][1], number))
            signals.append((root(plain(marked[at][0])) in opposite[kind], segment.likeness, behind))
        premise_size = len(cells) if kind <= Kind.TURN else premise_size
    marks = np.zeros((2 + len(answers) + len(values), len(cells)), np.float32)
    for row, candidate in enumerate(values, 2 + len(answers)):
        marks[row, [piece for piece, at in word_of.items() if at in candidate.places]] = 1
    starts = sorted({at: piece for piece, at in reversed(word_of.items())}.values())
    pieces = np.array(cells, np.int64).T.copy()
    return ModelInput(words, list(answers), values, starts, pieces, np.array(signals, np.float32), marks)
