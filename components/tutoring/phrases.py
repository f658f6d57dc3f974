"""The learner's words as the tutor says them back."""

from collections.abc import Sequence

from components.learner_language.analysis import Analysis
from components.learner_language.clauses import has_subject_and_verb
from components.learner_language.faults import ErrorInClause, corrected
from components.learner_language.questions import asks, is_question
from components.learner_language.word_classes import (
    ASIDES,
    SUBJECTS,
    spelt_out,
)
from components.learner_language.words import plain
from components.tutoring.wording import capitalised

TURNED = {
    "i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself", "we": "you", "us": "you",
    "our": "your", "ours": "yours", "i'm": "you're", "i've": "you've", "i'd": "you'd", "i'll": "you'll",
    "we're": "you're", "we've": "you've", "we'd": "you'd", "we'll": "you'll", "your": "my", "yours": "mine",
}  # fmt: skip


def mended_text(heard: Analysis) -> str:
    """The fluent words as they were written, with every raised error corrected."""
    return " ".join(
        corrected([word.shown for word in heard.fluent_words], (e for e in heard.fluent_errors if e.raised))
    )


def as_text(words: Sequence[str]) -> str:
    """A clause with a capital, and a question mark if it asks."""
    text = capitalised(" ".join(words))
    return text + "?" * (is_question(words) and len(words) > 2 and not text.endswith("?"))


def turned_round(fault: ErrorInClause) -> str | None:
    """The corrected clause with "I" and "you" exchanged; None if that would hide the form, or not be a statement."""
    right, changed = fault.right, fault.right_place
    keys = [plain(word) for word in right]
    subject = next((i for i, key in enumerate(keys[:4]) if spelt_out(key)[0] in SUBJECTS | {"my", "our"}), None)
    if fault.error.type in ("agreement", "pronouns") or subject is None or subject > changed.start or asks(right):
        return None
    if any(key.split("'")[0] == "you" for key in keys) or not changed or not has_subject_and_verb(keys[subject:]):
        return None
    if {"and", "or"} & set(keys[: subject + 3]) or set(keys) & ASIDES:
        return None
    turned = [
        word.lower().replace(key, TURNED[key]) if key in TURNED else word for key, word in zip(keys, right, strict=True)
    ]
    for i, key in enumerate(keys):
        if key in ("am", "was", "wasn't") and "i" in keys[:i]:
            if keys[i - 1] != "i":
                return None  # Its subject may be someone else.
            turned[i] = {"am": "are", "was": "were", "wasn't": "weren't"}[key]
    return " ".join(turned) if all(turned[at] == right[at] for at in changed) and len(right) > 2 else None
