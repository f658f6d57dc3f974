"""What a role-play may be called. Its name is also its file's, on any system."""

import re
import unicodedata
from collections.abc import Container
from itertools import count

from components.learner_language.words import BadInput

MAX_LETTERS, MAX_BYTES = 60, 200
_MARKS = " -_'’(),&+!\u200c\u200d"
_DEVICES_OF_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def key_of(name: str) -> str:
    """The same for names that differ only in capitals, or in how their accents are stored."""
    return unicodedata.normalize("NFC", name.lower())


def _is_allowed(letter: str) -> bool:
    """The vowel signs of Hindi and Thai are marks, not letters."""
    return unicodedata.category(letter)[0] in "LMN" or letter in _MARKS


def checked_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not name[:1].isalnum():
        raise BadInput("A name starts with a letter or a digit.")
    if wrong := next((letter for letter in name if not _is_allowed(letter)), None):
        raise BadInput(f"A name cannot have the sign {wrong} in it. Use letters, digits, spaces and hyphens.")
    if len(name) > MAX_LETTERS or len(name.encode()) > MAX_BYTES:
        raise BadInput(f"That name is too long. A name may have {MAX_LETTERS} letters.")
    if _DEVICES_OF_WINDOWS.fullmatch(name):
        raise BadInput(f"Windows cannot have a file named {name}. Choose another name.")
    return name


def without_signs(title: str) -> str:
    """A title such as "Unit 4: How much?" may have signs that a file's name may not."""
    return "".join(letter if _is_allowed(letter) else " " for letter in title).lstrip(_MARKS)


def free_name(wanted: str, taken: Container[str]) -> str:
    """The nearest to `wanted` that is allowed and not taken."""
    try:
        name = checked_name(without_signs(wanted)[: MAX_LETTERS - 14])
    except BadInput:
        name = "role-play"
    return next(own for n in count(1) if key_of(own := name if n == 1 else f"{name} {n}") not in taken)
