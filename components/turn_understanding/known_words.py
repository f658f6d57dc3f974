"""Whether a turn holds any word at all. A recogniser writes something for every sound: "baha", "Ta"."""

from collections.abc import Iterable

from rapidfuzz import fuzz

from components.grammar_checking.checker import shared_checker
from components.learner_language.inflection import dictionary_lemmas
from components.learner_language.normal_form import normal_words
from components.learner_language.word_classes import ASIDES, YES_AND_NO
from components.learner_language.words import is_hesitation

MISSPELT_ABOVE = 74


def has_a_word(text: str, examples: Iterable[str]) -> bool:
    """One of English, or a misspelling of a yes, a no or a word in the teacher's examples."""
    expected = {word for example in examples for word in normal_words(example)} | YES_AND_NO | ASIDES
    return any(
        dictionary_lemmas(word)
        or shared_checker().knows(word)
        or is_hesitation(word)
        or any(fuzz.ratio(word, other) > MISSPELT_ABOVE for other in expected)
        for word in normal_words(text)
    )
