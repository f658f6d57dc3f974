"""Runs the grammar model, on one sentence or on many packed into each call."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from components.grammar_checking.model_input import Row, Sentence
from components.model_runtime.sessions import open_model

# A call costs as much as 15 words, and attention makes each word of a longer one dearer.
WORDS_PER_CALL = 45


@dataclass(frozen=True)
class Reading:
    """Chances for each word, and for the end of the sentence."""

    changes: NDArray[np.float32]
    insertions: NDArray[np.float32]
    types: NDArray[np.float32]
    joined: NDArray[np.float32]
    """The chance that an edit here is part of the same error as the edit before it."""
    breaks: NDArray[np.float32]
    """The chance that a writer would put punctuation before the word."""
    ending: float
    """The log odds that no more words are coming."""

    @property
    def wrong(self) -> NDArray[np.float32]:
        return 1 - self.types[:, 0]


def pack(tokenizer: Tokenizer, sentences: Iterable[Sentence]) -> dict[str, NDArray[np.int64]]:
    row = Row(tokenizer)
    starts = [row.add(sentence) for sentence in sentences]
    given = {"row": row.cells, "starts": [at for own in starts for at in own], "ends": [own[-1] for own in starts]}
    return {name: np.array(numbers, np.int64) for name, numbers in given.items()}


class Reader:
    def __init__(self, weights: Path) -> None:
        self._session = open_model(weights / "checker.onnx")
        self.tokenizer = Tokenizer.from_file(str(weights / "tokenizer.json"))
        self.read = lru_cache(maxsize=512)(lambda sentence: next(self._together([sentence]))[1])

    def _together(self, sentences: Sequence[Sentence]) -> Iterator[tuple[Sentence, Reading]]:
        *chances, endings = self._session.run(None, pack(self.tokenizer, sentences))
        first = 0
        for sentence, ending in zip(sentences, endings, strict=True):
            changes, insertions, types, links, breaks = (
                part[first : first + len(sentence.words) + 1] for part in chances
            )
            yield sentence, Reading(changes, insertions, types, links[:, 1], breaks[:, 1], float(ending[0]))
            first += len(sentence.words) + 1

    def read_all(self, sentences: Iterable[Sentence]) -> dict[Sentence, Reading]:
        calls: list[list[Sentence]] = []
        for sentence in dict.fromkeys(sentences):
            if not calls or sum(len(other.words) + 2 for other in calls[-1]) + len(sentence.words) > WORDS_PER_CALL:
                calls.append([])
            calls[-1].append(sentence)
        return dict(pair for call in calls for pair in self._together(call))
