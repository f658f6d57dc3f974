"""How near a sentence is to a set of examples."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from components.learner_language.normal_form import normal_words
from components.turn_understanding.embedder import shared_embedder

NEAREST_SHARE = 0.4


@lru_cache(maxsize=2048)
def _vectors(examples: tuple[str, ...]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    each = np.stack([shared_embedder().embed(example) for example in examples])
    return each, each.sum(axis=0) / np.linalg.norm(each.sum(axis=0))


def likeness_to_each(text: str, examples: Sequence[str]) -> NDArray[np.float32]:
    scores: NDArray[np.float32] = _vectors(tuple(examples))[0] @ shared_embedder().embed(text)
    return scores


def likeness(text: str, examples: Sequence[str]) -> float:
    """The examples' centre stands for what they share; the nearest one counts too, as they may share little."""
    nearest = float(likeness_to_each(text, examples).max())
    centre = float(_vectors(tuple(examples))[1] @ shared_embedder().embed(text))
    return NEAREST_SHARE * nearest + (1 - NEAREST_SHARE) * centre


def best_intent(text: str, examples: dict[str, list[str]]) -> tuple[float, str]:
    said = " ".join(normal_words(text))
    return max(((likeness(said, texts), name) for name, texts in examples.items()), default=(0.0, ""))
