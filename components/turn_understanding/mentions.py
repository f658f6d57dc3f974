"""Where a turn names a role-play's values. Whether they are wanted is for the model to say."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA

from components.grammar_checking.edits import standard_spelling
from components.learner_language.inflection import dictionary_lemmas, lemma
from components.learner_language.numbers import spoken
from components.learner_language.word_classes import ARTICLES, FUNCTION_WORDS, PREPOSITIONS, SOUNDS_LIKE
from components.learner_language.words import plain

Names = tuple[str, ...]
"""One value's names, of which the first is the one that the tutor says."""

_OPTIONAL_OPENERS = ARTICLES | PREPOSITIONS | {"some", "my"}


def model_words(text: str) -> list[str]:
    """One spelling for typed and spoken words: lower case, without digits or hyphens, but with punctuation."""
    text = re.sub(r"(?<=[^\W\d_])([,;!?]|\.\.+|…)(?=\w)", r"\1 ", text.lower().replace("’", "'"))
    return [word for word in re.sub(r"[-–—/]", " ", spoken(text)).split() if plain(word)]


@lru_cache(maxsize=8192)
def core(name: str) -> tuple[str, ...]:
    """A name without the "a" or "on" that a learner may leave out."""
    words = [plain(word) for word in model_words(name)]
    while len(words) > 1 and words[0] in _OPTIONAL_OPENERS:
        words = words[1:]
    return tuple(words)


@lru_cache(maxsize=100_000)
def is_spelling_of(said: str, listed: str) -> bool:
    """Allows for a plural, a homophone and one slip of the keys."""
    said, listed = said.removesuffix("'s"), listed.removesuffix("'s")
    if said == listed:
        return True
    if said in FUNCTION_WORDS or listed in FUNCTION_WORDS:
        return False
    if said in (listed + "s", listed + "es") or listed == said + "s" or listed in SOUNDS_LIKE.get(said, ()):
        return True
    if (single := lemma(said, "NOUN")) and single == lemma(listed, "NOUN"):
        return True
    is_a_word = dictionary_lemmas(said) or "'" in standard_spelling(said)  # "Don't" is no slip for "donut".
    return len(listed) > 4 and not is_a_word and OSA.distance(said, listed, score_cutoff=1) <= 1


def _is_named(said: Sequence[str], name: Sequence[str]) -> bool:
    """Inside a name, an "-ed" is hardly heard and often left out: "ice coffee", "scramble eggs"."""
    pairs = enumerate(zip(said, name, strict=True), 1)
    return all(is_spelling_of(a, b) or (n < len(name) and b in (f"{a}d", f"{a}ed")) for n, (a, b) in pairs)


def mentions(words: Sequence[str], values: Sequence[Names]) -> dict[Names, list[int]]:
    """The places of the words that name each value. The longest name wins: "orange juice" is not "an orange"."""
    keys = [plain(word) for word in words]
    found = [
        (start, start + len(name), tuple(keys[start : start + len(name)]) == name, names)
        for names in values
        for name in set(map(core, names))
        for start in range(len(keys) - len(name) + 1)
        if name and _is_named(keys[start : start + len(name)], name)
    ]
    places: dict[Names, list[int]] = {}
    for start, end, exact, names in found:
        if not any(a <= start and end <= b and (b - a, other) > (end - start, exact) for a, b, other, _ in found):
            places[names] = sorted({*places.get(names, ()), *range(start, end)})
    return places
