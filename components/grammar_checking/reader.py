"""Runs the grammar model, on one sentence or on many packed into each call."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from components.grammar_checking.edits import encode
from components.model_runtime.sessions import open_model

# A call costs as much as 15 words, and attention makes each word of a longer one dearer.
WORDS_PER_CALL = 45

Sentence = tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    """Chances for each word, and for the end of the sentence."""

    changes: NDArray[np.float32]
    insertions: NDArray[np.float32]
    types: NDArray[np.float32]
    ending: float
    """The log odds that no more words are coming."""

    @property
    def wrong(self) -> NDArray[np.float32]:
        return 1 - self.types[:, 0]


def pack(tokenizer: Tokenizer, sentences: Iterable[Sequence[str]]) -> dict[str, NDArray[np.int64]]:
    packed: dict[str, list[int]] = {"pieces": [], "places": [], "starts": [], "ends": []}
    for ids, starts in (encode(tokenizer, words) for words in sentences):
        packed["starts"] += [len(packed["pieces"]) + start for start in starts]
        packed["ends"].append(packed["starts"][-1])
        packed["pieces"] += ids
        packed["places"] += range(len(ids))
    return {name: np.array(numbers, np.int64) for name, numbers in packed.items()}


class Reader:
    def __init__(self, weights: Path) -> None:
        self._session = open_model(weights / "checker.onnx")
        self.tokenizer = Tokenizer.from_file(str(weights / "tokenizer.json"))
        self.read = lru_cache(maxsize=512)(lambda words: next(self._together([words]))[1])

    def _together(self, sentences: Sequence[Sentence]) -> Iterator[tuple[Sentence, Reading]]:
        *chances, endings = self._session.run(None, pack(self.tokenizer, sentences))
        first = 0
        for words, ending in zip(sentences, endings, strict=True):
            changes, insertions, types = (part[first : first + len(words) + 1] for part in chances)
            yield words, Reading(changes, insertions, types, float(ending[0]))
            first += len(words) + 1

    def read_all(self, sentences: Iterable[Sentence]) -> dict[Sentence, Reading]:
        calls: list[list[Sentence]] = []
        for words in dict.fromkeys(sentences):
            if not calls or sum(len(other) + 2 for other in calls[-1]) + len(words) > WORDS_PER_CALL:
                calls.append([])
            calls[-1].append(words)
        return dict(pair for call in calls for pair in self._together(call))
