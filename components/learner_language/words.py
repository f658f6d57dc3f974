"""A learner's words, heard or typed."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

MAX_TURN_WORDS = 1000
MAX_WORD_LETTERS = 200
SURE_OF_WORD = 0.7
CORPUS_LEVELS = {"A1": 3, "A2": 4, "B1": 6, "B2": 9, "C1": 9, "C2": 9}

Level = Annotated[int, Meta(ge=1, le=9)]
Seconds = Annotated[float, Meta(ge=-1e12, le=1e12)]

_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''", "\u200b\u200c\u2060\ufeff\u00ad")
CORE = re.compile(r"[^\W_](?:.*[^\W_])?")
_AFTER_WORD = re.compile(r"[\W_]+$")
_HESITATION = re.compile(r"u+h+|u+h*m+|e+r+m*|u+r+m*|a+h+m*|e+h+|h*m+m|h+m+|mh+m*|eeto")


class BadInput(ValueError):
    """Something that a user gave us cannot be used; the message says why, in their terms."""


class Word(Struct, frozen=True, omit_defaults=True):
    word: str
    start: Seconds | None = None
    end: Seconds | None = None
    conf: Annotated[float, Meta(ge=0, le=1.001)] | None = None
    """How sure we are that this word was said. Typed words have none, and are certain."""
    laughter: bool | None = False
    written: str | None = None
    """The word with its capitals and punctuation, if it had any."""
    unconfirmed: bool = False
    """Hearing's verdict that no error may rest on this word: the sound fits its correction as well, or was cut."""

    @property
    def key(self) -> str:
        """The word as the models read it."""
        return plain(self.word) or self.word

    @property
    def shown(self) -> str:
        return self.written or self.word


class Utterance(Struct, frozen=True):
    words: tuple[Word, ...]
    level: Level | None = None


@lru_cache(maxsize=20_000)
def plain(text: str) -> str:
    """One word in lower case, without the punctuation at its edges."""
    core = CORE.search(unicodedata.normalize("NFC", text.translate(_APOSTROPHES)))
    return core[0].lower() if core else ""


def split_text(text: str) -> tuple[Word, ...]:
    pieces = text.split()
    check_size(pieces)
    return tuple(Word(word, written=None if piece == word else piece) for piece in pieces if (word := plain(piece)))


def plain_words(text: str) -> list[str]:
    return [word for piece in text.split() if (word := plain(piece))]


def check_size(words: list[str]) -> None:
    if len(words) > MAX_TURN_WORDS:
        raise BadInput(f"a turn may have {MAX_TURN_WORDS:,} words, and this one has {len(words):,}")
    if any(len(word) > MAX_WORD_LETTERS for word in words):
        raise BadInput(f"a word may have {MAX_WORD_LETTERS} letters, and one here has more")


def is_hesitation(word: str) -> bool:
    """Whether the spelling alone shows a filled pause: "uh", "umm", "er"."""
    return bool(_HESITATION.fullmatch(word))


def hesitations(words: Sequence[Word]) -> list[bool]:
    """Which words are spelt as filled pauses. Among lower-case words, "ER" is not one."""
    shouted = all(word.shown == word.shown.upper() for word in words)
    return [is_hesitation(word.key) and (shouted or not word.shown.isupper()) for word in words]


def parted(word: str) -> tuple[str, str]:
    """A written word, and the punctuation after it."""
    marks = _AFTER_WORD.search(word)
    return (word[: marks.start()], marks[0]) if marks else (word, "")


def closing_mark(word: str) -> str:
    """The punctuation after a written word, as one of `.`, `?` and `,`, or nothing. A dash or dots count as a comma."""
    _, found = parted(word)
    if "?" in found:
        return "?"
    return "," if re.search(r"\.\.|[,;:…—–-]", found) else "." if re.search(r"[.!]", found) else ""


def gap_secs(before: Word, after: Word) -> float:
    if before.end is None or after.start is None:
        return 0.0
    return max(0.0, after.start - before.end)


def is_break(before: Word, after: Word, secs: float) -> bool:
    """Whether a silence of `secs`, or punctuation, parts two words."""
    return gap_secs(before, after) >= secs or bool(closing_mark(before.shown))
