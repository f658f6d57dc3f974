"""Whether words ask something, with or without a question mark."""

from collections.abc import Sequence
from itertools import dropwhile

from components.learner_language.word_classes import (
    ASIDES,
    CONJUNCTIONS,
    DETERMINERS,
    HELPING_VERBS,
    QUESTION_WORDS,
    SUBJECTS,
    spelt_out,
)
from components.learner_language.words import plain


def is_question(words: Sequence[str]) -> bool:
    """By their order. "Be careful" and "Have a seat" open with a verb too."""
    first, second = (spelt_out(plain(word))[0] for word in [*words, "", ""][:2])
    if first in QUESTION_WORDS:
        return any(set(spelt_out(plain(word))) & HELPING_VERBS for word in words[:5]) and second not in SUBJECTS
    if first in ("does", "are"):  # A learner who leaves out the subject seldom does so before these.
        return second not in ("", "not")
    subjects = SUBJECTS | {"there"} | (DETERMINERS if first not in ("have", "do", "had") else frozenset())
    return first in HELPING_VERBS - {"be", "been", "being"} and second in subjects


def asks(words: Sequence[str]) -> bool:
    """Whether a turn, as typed or heard, is a question."""
    keys = list(dropwhile(lambda key: key in ASIDES | CONJUNCTIONS - QUESTION_WORDS, map(plain, words)))
    return is_question(keys) or "".join(keys[:1]) in QUESTION_WORDS - {"when"} or any(w.endswith("?") for w in words)
