"""The word that a request for help is about: one to explain, to supply, or to put in another form."""

from components.learner_language.inflection import inflect, root
from components.learner_language.normal_form import normal_words
from components.learner_language.word_classes import FUNCTION_WORDS, HELPING_VERBS
from components.learner_language.words import plain
from components.turn_understanding.mentions import core, is_spelling_of
from components.turn_understanding.model import Reading
from components.turn_understanding.similarity import likeness_to_each

FORMS = {"past": "VBD", "participle": "VBN", "plural": "NNS", "comparative": "JJR"}
SAME_MEANING = 0.4
LIKELIEST_WORDS, PLAIN_SHARE, LEAST_CHANCE = 2, 0.8, 0.01


def _listed_word(asked: list[str], words: dict[str, str]) -> str:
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


def _described_word(description: list[str], words: dict[str, str]) -> str:
    text = " ".join(normal_words(" ".join(description)))
    if not words or not set(text.split()) - FUNCTION_WORDS:
        return ""
    by_meaning = likeness_to_each(text, list(words.values()))
    scores = (by_meaning + likeness_to_each(text, [f"{word}: {meaning}" for word, meaning in words.items()])) / 2
    return list(words)[int(scores.argmax())] if scores.max() >= SAME_MEANING else ""


def _word_form(reading: Reading) -> str:
    """A form that was not asked for would be wrong English, so a doubt gets none, or all of a verb's."""
    for word in (plain(word) for word, _ in sorted(reading.about, key=lambda pair: -pair[1])[:LIKELIEST_WORDS]):
        forms = {label: form for label, tag in FORMS.items() if (form := inflect(word, tag))}
        if not forms or word in FUNCTION_WORDS - HELPING_VERBS:
            continue
        needed = max(LEAST_CHANCE, PLAIN_SHARE * sum(reading.labels[label] for label in forms))
        for form in forms.values():
            if sum(reading.labels[label] for label in forms if forms[label] == form) >= needed:
                return form
        is_verb = "past" in forms and reading.labels["past"] + reading.labels["participle"] >= needed
        return f"{inflect(word, 'VB')}, {forms['past']}, {forms['participle']}" if is_verb else ""
    return ""


def word_for(kind: str, reading: Reading, words: dict[str, str]) -> str:
    """`words` are the teacher's. Empty if we do not know the word, or this kind of turn is about none."""
    asked = [word for word, odds in reading.about if odds > 0]
    if kind == "meaning":
        return _listed_word(asked or [word for word, _ in reading.about], words)
    if kind == "word":
        return _described_word(asked, words)
    return _word_form(reading) if kind in FORMS else ""
