"""Runs the detail model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from components.detail_finding.model_input import MOODS, Detail, ModelInput, model_input
from components.model_runtime.sessions import open_model

WEIGHTS = Path(__file__).with_name("weights")
MAX_DETAILS = 8
EDGE_PIECES = 1


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    """Characters of the text."""
    confidence: float
    """That the detail is given here, and not elsewhere or nowhere. Its edges may be a little off."""


def spans_of(given: ModelInput, edges: NDArray[np.float32]) -> list[Span | None]:
    """`edges` scores each piece as each detail's first and last. The opening piece stands for none."""
    places, found = list(given.characters), list[Span | None]()
    for scores in edges:
        own = scores[:, [0, *places]]
        first, last = np.exp(own - np.logaddexp.reduce(own, axis=1, keepdims=True))
        if first[0] + last[0] > 1:
            found.append(None)
            continue
        start, end = divmod(int(np.triu(np.outer(first[1:], last[1:])).argmax()), len(places))
        near = slice(1 + max(0, start - EDGE_PIECES), 2 + end + EDGE_PIECES)
        confidence = float(first[near].sum() + last[near].sum()) / 2
        found.append(Span(given.characters[places[start]][0], given.characters[places[end]][1], round(confidence, 3)))
    return found


class DetailFinder:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._session = open_model(weights / "details.onnx")
        self._tokenizer = Tokenizer.from_file(str(weights / "tokenizer.json"))
        self.mood = lru_cache(maxsize=1024)(self._mood)

    def _run(self, given: ModelInput) -> list[NDArray[np.float32]]:
        numbers = {"pieces": given.pieces, "parts": given.parts, "heads": given.heads or [0]}
        return list(self._session.run(None, {name: np.array(own, np.int64) for name, own in numbers.items()}))

    def find(self, question: str, text: str, details: Sequence[Detail]) -> dict[str, Span]:
        """The details that the learner gives, as they finally mean them."""
        found: dict[str, Span] = {}
        for first in range(0, len(details), MAX_DETAILS):
            own = details[first : first + MAX_DETAILS]
            given = model_input(self._tokenizer, question, text, own)
            spans = zip(own, spans_of(given, self._run(given)[0]), strict=True)
            found |= {detail.name: span for detail, span in spans if span}
        return found

    def _mood(self, question: str, text: str) -> dict[str, float]:
        return dict(zip(MOODS, self._run(model_input(self._tokenizer, question, text, ()))[1].tolist(), strict=True))


@cache
def shared_finder() -> DetailFinder:
    """The one copy in this process."""
    return DetailFinder()
