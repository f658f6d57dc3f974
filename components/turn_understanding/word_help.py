"""The word that a request for help is about: one to explain, to supply, or to put in another form."""

from components.learner_language.inflection import inflect, root
from components.learner_language.normal_form import normal_words
from components.learner_language.word_classes import FUNCTION_WORDS
from components.learner_language.words import plain
from components.turn_understanding.mentions import core, is_spelling_of
from components.turn_understanding.similarity import likeness_to_each

FORMS = {"past": "VBD", "participle": "VBN", "plural": "NNS", "comparative": "JJR"}
SAME_MEANING = 0.4


def listed_word(asked: list[str], words: dict[str, str]) -> str:
    """The longest of the teacher's words that stands among those asked about."""
    keys = [plain(word) for word in asked]

    def stands_there(entry: tuple[str, ...]) -> bool:
        return "".join(entry) in keys or any(
            all(
                is_spelling_of(said, own) or root(said) == root(own) for said, own in zip(keys[i:], entry, strict=False)
            )
            for i in range(len(keys) - len(entry) + 1)
        )

    return max((entry for entry in words if core(entry) and stands_there(core(entry))), key=len, default="")


def described_word(description: list[str], words: dict[str, str]) -> str:
    text = " ".join(normal_words(" ".join(description)))
    if not words or not set(text.split()) - FUNCTION_WORDS:
        return ""
    by_meaning = likeness_to_each(text, list(words.values()))
    scores = (by_meaning + likeness_to_each(text, [f"{word}: {meaning}" for word, meaning in words.items()])) / 2
    return list(words)[int(scores.argmax())] if scores.max() >= SAME_MEANING else ""


def word_form(asked: list[str], form: str) -> str:
    return next(filter(None, (inflect(plain(word), FORMS[form]) for word in reversed(asked))), "")
