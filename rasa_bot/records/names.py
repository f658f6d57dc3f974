"""Names of learners and classes: which are the same, and in what order they stand."""

import re
import unicodedata

from anyascii import anyascii

from components.learner_language.words import BadInput

GUEST = "Guest"
MAX_NAME_LETTERS = 80
_JOINERS = "\u200c\u200d"  # Persian and Indian names need them.
_UNSEEN = str.maketrans("", "", "\u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufeff\u00ad")
_LOOK_ALIKE = str.maketrans("’‘ʼʻ`´′‐‑–—", "'''''''----", _JOINERS)


def checked_name(given: str, whose: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", given).translate(_UNSEEN).split())
    if not 0 < len(name) <= MAX_NAME_LETTERS or not (key := name_key(name)) or not key.isprintable():
        raise BadInput(f"{whose} name needs 1 to {MAX_NAME_LETTERS} printable characters.")
    return name


def learner_name(given: str | None) -> str:
    return checked_name(GUEST if given is None else given, "A learner's")


def name_key(name: str) -> str:
    """One name, on whatever keyboard it was typed. Accents count, since they may be all that parts two people."""
    return unicodedata.normalize("NFKC", name.translate(_LOOK_ALIKE)).casefold().strip()


def is_guest(name: str) -> bool:
    return name_key(name) == name_key(GUEST)


def alphabetical(name: str) -> tuple[str, str]:
    """Émile stands among the Es, and Pupil 2 before Pupil 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), anyascii(name).casefold()), name
