"""The grammar model's vocabulary of edits."""

import re
from collections.abc import Sequence

from components.learner_language.inflection import inflect

ERROR_TYPES = (
    "articles",
    "plurals",
    "agreement",
    "tense",
    "verb forms",
    "prepositions",
    "pronouns",
    "questions",
    "negation",
    "comparatives",
    "word order",
    "word choice",
    "other",
)

# Each word gets one change, and one insertion before it. Any other tag is the new word itself.
KEEP, UNKNOWN, DELETE = "$keep", "$unknown", "$delete"
FORM = "$form "
"""Followed by a Penn Treebank tag."""
SWAP = "$swap "
"""Followed by two counts: so many words from here go after the next so many."""

_WITHOUT_APOSTROPHE = re.compile(
    r"(do|does|did|is|are|was|were|ca|wo|could|would|should|have|has|had)(nt)|(i)(m|ve|d)"
    r"|(you|they)(re|ve|ll)|(that|what|there|where|he|she|here)(s)"
)
_SPELLINGS = {"ok": "okay", "u": "you", "pls": "please", "plz": "please", "cannot": "can't"}


def standard_spelling(word: str) -> str:
    """The word as the model knows it, so that digits and a missing apostrophe are never errors."""
    if any(letter.isdigit() for letter in word):
        if re.fullmatch(r"\d+(st|nd|rd|th)", word):
            return "fifth"
        return "one" if word == "1" else "six" if word.isdigit() else "ten"
    if short := _WITHOUT_APOSTROPHE.fullmatch(word):
        head, tail = (part for part in short.groups() if part)
        return f"{head}n't" if tail == "nt" else f"{head}'{tail}"
    return _SPELLINGS.get(word, word)


def apply_change(tag: str, words: Sequence[str], at: int) -> tuple[int, list[str]] | None:
    """How many words from `at` a tag covers, and what they become; None if it cannot apply."""
    if tag == UNKNOWN:
        return None
    if tag == KEEP:
        return 1, [words[at]]
    if tag == DELETE:
        return 1, []
    if tag.startswith(FORM):
        form = inflect(words[at], tag.removeprefix(FORM))
        return (1, [form]) if form else None
    if tag.startswith(SWAP):
        moved, passed = map(int, tag.removeprefix(SWAP).split())
        middle, end = at + moved, at + moved + passed
        return (end - at, [*words[middle:end], *words[at:middle]]) if end <= len(words) else None
    return 1, tag.split()


def difference(said: Sequence[str], meant: Sequence[str]) -> tuple[int, int, list[str]]:
    """The shortest span of `said` that differs from `meant`, and what stands there instead."""
    shorter = min(len(said), len(meant))
    start = next((i for i in range(shorter) if said[i] != meant[i]), shorter)
    tail = next((n for n in range(shorter - start) if said[-1 - n] != meant[-1 - n]), shorter - start)
    return start, len(said) - tail, list(meant[start : len(meant) - tail])
