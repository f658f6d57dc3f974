"""The CEFR level at which a word is usually learnt, after the CEFR-J Wordlist 1.5 (Tono Laboratory, TUFS)."""

import zlib
from functools import cache
from pathlib import Path

import numpy as np

from components.learner_language.inflection import FORMS, lemma

LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
TABLE = Path(__file__).with_name("word_levels.npy")


def checksum(word: str) -> int:
    return zlib.crc32(word.replace("-", "").encode(errors="replace"))


@cache
def _table() -> dict[int, int]:
    return dict(np.load(TABLE).tolist())


def level_of(word: str) -> str | None:
    """The lowest level of any word that this is a form of. None if the list, which ends at B2, has none."""
    forms = {word, *(base for word_class in FORMS if (base := lemma(word, word_class)))}
    found = [_table()[key] for key in map(checksum, forms) if key in _table()]
    return LEVELS[min(found)] if found else None


def is_everyday_verb(word: str) -> bool:
    """A dictionary also makes verbs of "ticket" and "room"."""
    return _table().get(checksum(f"to {word}"), len(LEVELS)) <= LEVELS.index("B1")
