"""Runs the understanding model."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from components.model_runtime.sessions import open_model
from components.turn_understanding.counts import counts
from components.turn_understanding.model_input import LABELS, ModelInput, model_input
from components.turn_understanding.question import Question
from components.turn_understanding.shortlist import Candidate

WEIGHTS = Path(__file__).with_name("weights")


@dataclass(frozen=True)
class ValueReading:
    candidate: Candidate
    wanted: float
    """The chance of that, if the turn is an answer."""
    count: int | None


@dataclass(frozen=True)
class Reading:
    """The model's chances for one turn. Those of `answers` and `labels` add up to one."""

    answers: dict[int, float]
    labels: dict[str, float]
    values: list[ValueReading]
    about: list[tuple[str, float]]
    """Each word, with the log odds that a request for help would be about it."""


def reading_of(given: ModelInput, scores: list[NDArray[np.float32]]) -> Reading:
    labels, answers, wanted, pointers, about = scores
    first_value = 2 + len(given.answers)
    logits = np.concatenate([labels, answers[2:first_value]])
    chances = np.exp(logits - np.logaddexp.reduce(logits)).tolist()
    numbers = {0: 1} | {given.word_starts[at]: n for at, n in counts(given.words[: len(given.word_starts)]).items()}
    values = []
    for row, candidate in enumerate(given.values, first_value):
        count = numbers[max(numbers, key=pointers[row].__getitem__)]
        values.append(ValueReading(candidate, float(1 / (1 + np.exp(-wanted[row]))), count if count > 1 else None))
    return Reading(
        dict(zip(given.answers, chances[len(LABELS) :], strict=True)),
        dict(zip(LABELS, chances, strict=False)),
        values,
        [(word, float(about[piece])) for word, piece in zip(given.words, given.word_starts, strict=False)],
    )


class UnderstandingModel:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._session = open_model(weights / "understanding.onnx")
        self._tokenizer = Tokenizer.from_file(str(weights / "tokenizer.json"))

    def read(self, question: Question, words: list[str]) -> Reading:
        given = model_input(self._tokenizer, question, words)
        return reading_of(
            given,
            self._session.run(None, {"pieces": given.pieces, "signals": given.signals, "mentioned": given.mentioned}),
        )


@cache
def shared_model() -> UnderstandingModel:
    """The one copy in this process."""
    return UnderstandingModel()
