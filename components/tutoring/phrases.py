"""The learner's words as the tutor quotes them."""

from collections.abc import Sequence
from itertools import dropwhile

from msgspec.structs import replace

from components.learner_language.analysis import Analysis, GrammarError, covered
from components.learner_language.inflection import dictionary_lemmas, is_made_up_form
from components.learner_language.word_classes import (
    CONJUNCTIONS,
    FUNCTION_WORDS,
    HELPING_VERBS,
    QUESTION_WORDS,
    spelt_out,
    with_capital,
)
from components.learner_language.words import SURE_OF_WORD, Word, plain
from components.tutoring.lesson import ErrorInClause

WORDS_BEFORE, WORDS_AFTER = 7, 4
ASIDES = {"please", "yes", "yeah", "no", "okay", "ok", "well", "oh", "hello", "hi", "thanks", "sorry"}
TURNED = {
    "i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself", "we": "you", "us": "you",
    "our": "your", "ours": "yours", "i'm": "you're", "i've": "you've", "i'd": "you'd", "i'll": "you'll",
    "we're": "you're", "we've": "you've", "we'd": "you'd", "we'll": "you'll", "your": "my", "yours": "mine",
}  # fmt: skip


def quotable(word: Word, opens_sentence: bool) -> str:
    """A word without its punctuation, and with a capital only if it is a name."""
    at = word.shown.lower().find(word.key)
    own = word.shown[at : at + len(word.key)] if at >= 0 else word.key
    common = (
        word.key in FUNCTION_WORDS | ASIDES
        or "'" in word.key
        or dictionary_lemmas(word.key)
        or is_made_up_form(word.key)
    )
    return with_capital(word.key if common and (opens_sentence or own.isupper()) else own)


def error_in_clause(heard: Analysis, error: GrammarError, turn: int) -> ErrorInClause:
    """The clause around an error, with no other error in it and no word that we may have misheard."""
    words, others = heard.fluent_words, [other for other in heard.fluent_errors if other != error]

    def usable(at: int) -> bool:
        in_doubt = any(not o.raised and at in covered(o.start, o.end) for o in others)
        mended = any(e.raised and e.start - 1 <= at <= max(e.end, e.start + 1) for e in heard.fluent_errors)
        in_doubt = in_doubt or (at in heard.doubtful and not mended)
        return not in_doubt and (words[at].conf is None or (words[at].conf or 0.0) >= SURE_OF_WORD / 2)

    def breaks_before(at: int) -> bool:
        keys = [word.key for word in words[at : at + 2]]
        new_clause = keys[0] in CONJUNCTIONS and (
            keys[0] != "and" or keys[-1] in TURNED or keys[-1] in ("he", "she", "it", "they")
        )
        return new_clause or words[at - 1].shown.endswith(tuple(".?!;,"))

    start, end = error.start, error.end
    while start > 0 and error.start - start < WORDS_BEFORE and usable(start - 1):
        if start < len(words) and start != error.end and breaks_before(start):
            break
        start -= 1
    while end < len(words) and usable(end) and (end == error.start or not breaks_before(end)):
        end += 1
    if end - error.end > WORDS_AFTER + 2:
        end = error.end + WORDS_AFTER
    while end > error.end + 1 and (words[end - 1].key in ASIDES or (end < len(words) and _dangles(words[end - 1]))):
        end -= 1
    while start < error.start - 1 and words[start].key in ASIDES | {"and", "but", "so"}:
        start += 1

    shown = [quotable(words[i], not i or words[i - 1].shown.endswith(tuple(".?!"))) for i in range(start, end)]
    error = replace(error, start=error.start - start, end=error.end - start)
    for other in reversed(others):
        if other.raised and start <= other.start < end and other.end <= end:
            inside = replace(other, start=other.start - start, end=other.end - start)
            grown = len(inside.correction.split()) - (inside.end - inside.start) if inside.end <= error.start else 0
            shown, error = corrected(shown, inside), replace(error, start=error.start + grown, end=error.end + grown)
    return ErrorInClause(turn, tuple(shown), error)


def _dangles(word: Word) -> bool:
    return word.key in FUNCTION_WORDS - {"it", "me", "you", "him", "them", "us"} and word.shown[-1].isalpha()


def corrected(words: Sequence[str], error: GrammarError) -> list[str]:
    own = {plain(word): word for word in words[error.start : error.end]}
    new = [own.get(word) or with_capital(word) for word in error.correction.split()]
    return [*words[: error.start], *new, *words[error.end :]]


def mended_text(heard: Analysis) -> str:
    """The fluent words as they were written, with every raised error corrected."""
    words = [word.shown for word in heard.fluent_words]
    ending = words[-1][len(words[-1].rstrip(".?!")) :] if words else ""
    for error in reversed(heard.fluent_errors):
        words = corrected(words, error) if error.raised else words
    text = " ".join(words)
    return text if text.endswith(ending) else text + ending


def is_question(words: Sequence[str]) -> bool:
    first, second = (spelt_out(word.lower())[0] for word in [*words, "", ""][:2])
    return (first in QUESTION_WORDS and not (first == "when" and second not in HELPING_VERBS)) or first in HELPING_VERBS


def asks(words: Sequence[str]) -> bool:
    """Whether a turn, as typed or heard, is a question."""
    keys = list(dropwhile(lambda key: key in ASIDES | CONJUNCTIONS - QUESTION_WORDS, map(plain, words)))
    return is_question(keys) or any(word.endswith("?") for word in words)


def turned_round(fault: ErrorInClause) -> str | None:
    """The corrected words with "I" and "you" exchanged; None if that would hide the form, or not be a statement."""
    error, right = fault.error, corrected(fault.words, fault.error)
    keys = [word.lower() for word in right]
    subject = next((i for i, key in enumerate(keys) if key in TURNED or key in ("he", "she", "they", "it")), None)
    if error.type in ("agreement", "pronouns") or subject is None or subject > error.start or is_question(right):
        return None
    if any(key.split("'")[0] == "you" for key in keys) or keys[0] in CONJUNCTIONS or not error.correction:
        return None
    turned = [TURNED.get(key, word) for key, word in zip(keys, right, strict=True)]
    for i, key in enumerate(keys):
        if key in ("am", "was", "wasn't") and "i" in keys[max(0, i - 2) : i]:
            turned[i] = {"am": "are", "was": "were", "wasn't": "weren't"}[key]
    changed = slice(error.start, error.start + len(error.correction.split()))
    return " ".join(turned) if turned[changed] == right[changed] and len(right) > 2 else None
