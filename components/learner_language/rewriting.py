"""Changing a few words of a written sentence, so that its capitals and punctuation stay right."""

from collections.abc import Sequence

from components.learner_language.inflection import dictionary_lemmas, is_made_up_form
from components.learner_language.word_classes import ASIDES, FUNCTION_WORDS, with_capital
from components.learner_language.words import closing_mark, parted, plain


def opens_sentence(words: Sequence[str], at: int) -> bool:
    return at == 0 or closing_mark(words[at - 1]) in (".", "?")


def as_inside_a_sentence(word: str) -> str:
    """An opening word without its capital, unless it may be a name."""
    key = plain(word)
    common = key in FUNCTION_WORDS | ASIDES or "'" in key or dictionary_lemmas(key) or is_made_up_form(key)
    return word.lower().replace(key, with_capital(key), 1) if common else word


def rewritten(words: Sequence[str], start: int, end: int, new: Sequence[str]) -> list[str]:
    """`words` with those from `start` to `end` replaced by `new`, which are plain and in lower case."""
    words = list(words)
    capital = start < len(words) and opens_sentence(words, start) and words[start][0].isupper()
    if capital:
        words[start] = as_inside_a_sentence(words[start])
    marks = ""
    if end and (start < end or end == len(words)):
        words[end - 1], marks = parted(words[end - 1])
    own = {plain(word): word for word in words[start:end]}
    head = [*words[:start], *(own.get(word) or with_capital(word) for word in new)]
    if head and marks:
        head[-1] = parted(head[-1])[0] + marks
    result = head + words[end:]
    if capital and start < len(result):
        result[start] = result[start][0].upper() + result[start][1:]
    return result
