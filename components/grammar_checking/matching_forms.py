"""Keeps a correction from leaving a wrong form behind: "a" for "an", or "tell" for "told"."""

import re
from collections.abc import Sequence

from components.learner_language.inflection import inflect, same_word

_VOWEL_SOUND = re.compile(
    r"hour|honest|hono|heir|8|1[18](?!\d)|x-|(?:mba|mri|mp3|suv|sms|nba|fbi|hd|hr|lcd|led|nhs|rv)\b"
    r"|(?!uni[^dmn]|unid[ir]|unanim|us[aeu]|ut[eio]|ur[aeio]|ub[i]|u[kf]|eu|ewe|one\b|one-|once|u\b|u-|us\b|usb)[aeiou]"
)


def article_for(word: str) -> str:
    return "an" if _VOWEL_SOUND.match(word) else "a"


def with_right_articles(
    words: Sequence[str], start: int, end: int, correction: list[str]
) -> tuple[int, int, list[str]]:
    """The edit, widened if need be, with "a" or "an" to suit the word that now follows."""
    context = [*words[max(0, start - 1) : start], *correction, *words[end : end + 1]]
    for i, word in enumerate(context[:-1]):
        if word in ("a", "an"):
            context[i] = article_for(context[i + 1])
    fixed = context[: len(context) - len(words[end : end + 1])]
    if start and fixed[0] != words[start - 1]:
        return start - 1, end, fixed
    return start, end, fixed[1:] if start else fixed


def in_form_of(old: str, new: str) -> str:
    """Another verb takes over the old one's ending."""
    if same_word(old, new) or new != inflect(new, "VB") or old == inflect(old, "VB"):
        return new
    form = next((form for form in ("VBD", "VBZ", "VBG", "VBN") if inflect(old, form) == old), None)
    return (inflect(new, form) if form else None) or new
