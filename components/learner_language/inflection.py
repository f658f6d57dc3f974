"""English word forms, including the ones that learners make up ("buyed", "childs")."""

from functools import lru_cache

import lemminflect

FORMS = {
    "VERB": ("VB", "VBZ", "VBD", "VBG", "VBN"),
    "NOUN": ("NN", "NNS"),
    "ADJ": ("JJ", "JJR", "JJS"),
}
_CLASS_OF_FORM = {form: word_class for word_class, forms in FORMS.items() for form in forms}
_ENDINGS = {"VERB": ("ed", "ing", "s"), "NOUN": ("s",), "ADJ": ("er", "est")}

# Where the dictionary's first choice is not the everyday one.
_EVERYDAY_FORMS = {
    ("person", "NNS"): "people",
    ("fish", "NNS"): "fish",
    ("sheep", "NNS"): "sheep",
    ("foot", "NNS"): "feet",
    ("get", "VBN"): "got",
    ("wake", "VBD"): "woke",
    ("wake", "VBN"): "woken",
    ("far", "JJR"): "further",
}
_EVERYDAY_LEMMAS = {"people": "person", "peoples": "person"}


def _stems(word: str, ending: str) -> list[str]:
    """What `word` may have been before a regular ending was added."""
    if not word.endswith(ending) or len(word) < len(ending) + 2:
        return []
    stem = word.removesuffix(ending)
    if ending == "s":
        return [stem, stem.removesuffix("e"), stem.removesuffix("ie") + "y"]
    return [stem + "e", stem, stem[:-1] if stem[-1] == stem[-2] else stem, stem.removesuffix("i") + "y"]


@lru_cache(maxsize=50_000)
def dictionary_lemmas(word: str) -> dict[str, tuple[str, ...]]:
    return dict(lemminflect.getAllLemmas(word))


@lru_cache(maxsize=50_000)
def lemma(word: str, word_class: str) -> str | None:
    if word_class == "NOUN" and word in _EVERYDAY_LEMMAS:
        return _EVERYDAY_LEMMAS[word]
    stems = [stem for ending in _ENDINGS[word_class] for stem in _stems(word, ending)]
    # "seed" and "goes" are words; "goed" and "childrens" are only a word and an ending.
    for candidate in (word, *stems):
        if found := dictionary_lemmas(candidate).get(word_class):
            return found[0]
    return None


@lru_cache(maxsize=50_000)
def inflect(word: str, form: str) -> str | None:
    """`word`, in whatever form it stands, put into `form` (a Penn Treebank tag)."""
    word_class = _CLASS_OF_FORM[form]
    base = lemma(word, word_class)
    if base is None:
        return None
    if (base, form) in _EVERYDAY_FORMS:
        return _EVERYDAY_FORMS[base, form]
    forms = lemminflect.getAllInflections(base, word_class)
    found = forms.get(form) or (forms.get("VBD") if form == "VBN" else None)
    return str(found[0]) if found else None


@lru_cache(maxsize=50_000)
def root(word: str) -> str:
    """One key for all of a word's forms."""
    return next((found for word_class in FORMS if (found := lemma(word, word_class))), word)


def same_word(first: str, second: str) -> bool:
    """Whether two words are forms of one."""
    return first == second or any(
        (base := lemma(first, word_class)) is not None and base == lemma(second, word_class) for word_class in FORMS
    )


def regular(base: str, ending: str) -> str:
    """`base` with a regular ending, whether or not English takes it."""
    if base.endswith("y") and base[-2:-1] not in "aeiou":
        return base[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        return base + ("es" if base.endswith(("s", "x", "ch", "sh")) else "s")
    return base.removesuffix("e") + ending


def is_made_up_form(word: str) -> bool:
    """Whether a word is a regular ending on a word that does not take it, like "buyed". "Stoped" is only misspelt."""
    if dictionary_lemmas(word):
        return False
    for word_class, endings in _ENDINGS.items():
        if base := lemma(word, word_class):
            forms = [inflect(base, form) or "" for form in FORMS[word_class]]
            regular_forms = [form for form in forms[1:] if form.startswith(base[:-1])]
            if not any(form.endswith(end) and word.endswith(end) for form in regular_forms for end in endings):
                return True
    return False
