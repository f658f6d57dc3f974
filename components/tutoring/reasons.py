"""Why a correction is right, where a short reason is true of the very words that changed."""

from components.learner_language.inflection import inflect, is_made_up_form, lemma, same_word
from components.learner_language.word_classes import ARTICLES, HELPING_VERBS, PREPOSITIONS, QUESTION_WORDS, words_of
from components.tutoring.lesson import ErrorInClause
from components.tutoring.wording import fill, wording

SUBJECTS = words_of("i you he she it we they")
TAKE_A_PLAIN_VERB = words_of("can can't could will won't would should must may might do don't does doesn't did didn't")
PAST_TIME = words_of("yesterday ago last")


def _name(kind: str, old: str, new: str, before: str, words: set[str]) -> str | None:
    one_for_one = bool(old and new) and " " not in old + new
    reformed = one_for_one and same_word(old, new)
    verb = kind in ("verb forms", "tense", "agreement")
    rules = {
        "an": (old, new) == ("a", "an"),
        "a": (old, new) == ("an", "a"),
        "one_thing": not old and new in ("a", "an"),
        "no_article": old in ARTICLES and not new,
        "plural": kind == "plurals" and reformed and new == inflect(old, "NNS") != inflect(old, "NN"),
        "singular": kind == "plurals" and reformed and new == inflect(old, "NN") and old.endswith("s"),
        "irregular": verb and reformed and is_made_up_form(old) and old.endswith("ed") and not new.endswith("ed"),
        "plain_verb": verb and reformed and before in TAKE_A_PLAIN_VERB and new == inflect(old, "VB"),
        "after_subject": kind == "agreement" and one_for_one and before in SUBJECTS,
        "past": kind == "tense" and reformed and new == inflect(old, "VBD") and bool(words & PAST_TIME),
        "no_to": old == "to" and not new and before in TAKE_A_PLAIN_VERB,
        "needs_to": kind == "verb forms" and not old and new == "to" and bool(before),
        "preposition": old in PREPOSITIONS and new in PREPOSITIONS,
        "comparative": old.startswith("more ") and " " not in new and new.endswith("er"),
        "question": kind == "questions" and before in QUESTION_WORDS and new.partition(" ")[0] in HELPING_VERBS,
        "missing_word": not old,
        "extra_word": not new,
    }
    return next((name for name, holds in rules.items() if holds), None)


def reason(fault: ErrorInClause) -> str:
    error, keys = fault.error, [word.lower() for word in fault.words]
    old, new = " ".join(keys[error.start : error.end]), error.correction
    before = fault.words[error.start - 1] if error.start else ""
    name = _name(error.type, old, new, before.lower(), set(keys))
    if name is None:
        return ""
    base = lemma(old, "VERB") or old
    return fill(wording().reasons[name], old=old, new=new, before=before, base=base, first=new.partition(" ")[0])
