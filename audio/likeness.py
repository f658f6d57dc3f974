"""How alike two spellings would sound, roughly."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import Indel

# Letters that a listener confuses share one.
_CLASSES = str.maketrans("bfvdgcqjzxnrwyeiou", "ppptkkksssmlaaaaaa", "h' ")


def _outline(text: str) -> str:
    return re.sub(r"(.)\1+", r"\1", re.sub("c(?=[eiyh])", "s", text).translate(_CLASSES))


def likeness(first: Sequence[str], second: Sequence[str]) -> float:
    """From 0 to 1."""
    return Indel.normalized_similarity(_outline("".join(first)), _outline("".join(second)))
