"""One spelling for typed and spoken words, so that two texts can be compared."""

from components.learner_language.numbers import spoken
from components.learner_language.word_classes import expanded
from components.learner_language.words import plain_words


def normal_words(text: str) -> list[str]:
    """No capitals, punctuation, digits, hyphens or contractions."""
    return expanded(plain_words(spoken(text).replace("-", " ")))
