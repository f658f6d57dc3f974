"""Choosing a role-play by name."""

import unicodedata
from collections.abc import Sequence

from components.learner_language.word_classes import FUNCTION_WORDS, words_of
from components.learner_language.words import plain_words
from components.roleplay_script.roleplay import RolePlay
from components.tutoring.wording import wording

_ASKING = FUNCTION_WORDS | words_of(
    "let's i'd like want play start try practise practice please role roleplay one hello hi"
)


def _key_words(text: str) -> set[str]:
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return set(plain_words(unaccented.replace("-", " ").replace("_", " "))) - _ASKING


def named(text: str, roleplays: Sequence[RolePlay], by_number: bool) -> RolePlay | None:
    """The role-play that the text names, and says little else."""
    text, words = text.strip().rstrip("."), _key_words(text)
    if by_number and text.isdecimal() and len(text) < 5 and 1 <= int(text) <= len(roleplays):
        return roleplays[int(text) - 1]
    exact = [
        r
        for r in roleplays
        if text.lower() == r.name.lower() or (words and words in (_key_words(r.name), _key_words(r.title)))
    ]
    partly = [r for r in roleplays if by_number and words and words <= _key_words(f"{r.name} {r.title}")]
    return exact[0] if exact else partly[0] if len(partly) == 1 else None


def menu(roleplays: Sequence[RolePlay]) -> str:
    items = "\n".join(f"{i}. {r.name}: {r.title} ({r.level})" for i, r in enumerate(roleplays, 1))
    return wording().line("menu", 0, items=items)
