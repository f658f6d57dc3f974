"""One spelling for typed and spoken words, so that two texts can be compared."""

from components.learner_language.inflection import root
from components.learner_language.numbers import spoken
from components.learner_language.word_classes import FUNCTION_WORDS, YES_AND_NO, expanded
from components.learner_language.words import plain_words


def content_roots(text: str) -> set[str]:
    return {root(word) for word in normal_words(text) if word not in FUNCTION_WORDS | YES_AND_NO}


def normal_words(text: str) -> list[str]:
    """No capitals, punctuation, digits, hyphens or contractions."""
    return expanded(plain_words(spoken(text).replace("-", " ")))
