"""The clause around a place in a turn: the least that makes sense when it is quoted alone."""

from collections.abc import Collection, Sequence

from components.learner_language.inflection import dictionary_lemmas, is_made_up_form
from components.learner_language.word_classes import (
    ASIDES,
    DETERMINERS,
    FUNCTION_WORDS,
    HELPING_VERBS,
    PREPOSITIONS,
    QUESTION_WORDS,
    SUBJECTS,
    spelt_out,
    words_of,
)
from components.learner_language.words import closing_mark, plain

JOINERS = words_of("and but so because or then")
LEAD_TO_A_MAIN_CLAUSE = words_of("if when while although though unless after before since until whenever")
LONG_CLAUSE_WORDS = 18
SUBJECT_WORDS = 3


def is_verb(keys: Sequence[str], at: int) -> bool:
    """By its place: a word that can be a verb is one, unless an article or a preposition leads up to it."""
    word, before = keys[at], keys[at - 1] if at else ""
    if set(spelt_out(word)) & HELPING_VERBS:
        return True
    kinds = dictionary_lemmas(word)
    can_be = (
        "VERB" in kinds or (word.endswith("ed") and is_made_up_form(word))
    ) and word not in FUNCTION_WORDS | ASIDES
    if before in SUBJECTS:
        return can_be
    return can_be and before not in DETERMINERS | PREPOSITIONS | {"last", "next", "one"}


def has_subject_and_verb(keys: Sequence[str]) -> bool:
    if any(spelt_out(word)[0] in SUBJECTS - {"it", "you"} for word in keys) and len(keys) > 1:
        return True
    return len(keys) > 1 and any(is_verb(keys, at) for at in range(len(keys)) if at or keys[0] in HELPING_VERBS)


def _opens_clause(keys: Sequence[str], at: int) -> bool:
    """Whether a subject and its verb, or a question, begin here. Words such as "and" are passed over."""
    while at < len(keys) and keys[at] in JOINERS | LEAD_TO_A_MAIN_CLAUSE | ASIDES | {"now", "also", "maybe", "later"}:
        at += 1
    if at + 1 >= len(keys):
        return False
    first, second = spelt_out(keys[at])[0], spelt_out(keys[at + 1])[0]
    if first in SUBJECTS | {"there"} or (first in HELPING_VERBS and second in SUBJECTS | {"there"}):
        return True
    if first in QUESTION_WORDS - {"which", "who", "whose"}:
        return True
    named = first in DETERMINERS or (first not in FUNCTION_WORDS and "VERB" not in dictionary_lemmas(first))
    return named and any(
        is_verb(keys, i)
        and not keys[i].endswith("ing")
        and not set(keys[at:i]) & (JOINERS | PREPOSITIONS | {"i", "you", "we"})
        for i in range(at + 1, min(len(keys), at + 1 + SUBJECT_WORDS))
    )


def _edges(words: Sequence[str], keys: Sequence[str], breaks: Collection[int]) -> list[int]:
    edges = [0]
    for at in range(1, len(words)):
        so_far = [key for key in keys[edges[-1] : at] if key not in JOINERS | ASIDES]
        if at in breaks and closing_mark(words[at - 1]) in (".", "?"):
            edges.append(at)
        elif (at in breaks or keys[at] in JOINERS) and keys[at - 1] not in JOINERS and _opens_clause(keys, at):
            clauses = 1 + sum(word in SUBJECTS for word in so_far[3:])
            awaits_main = bool(so_far) and so_far[0] in LEAD_TO_A_MAIN_CLAUSE and clauses < 2
            depends = keys[at] in LEAD_TO_A_MAIN_CLAUSE and at - edges[-1] < 5
            if has_subject_and_verb(so_far) and not awaits_main and not depends:
                edges.append(at)
    return [*edges, len(words)]


def clause_around(words: Sequence[str], breaks: Collection[int], start: int, end: int) -> range:
    """`breaks` are the words that punctuation stands before, or would. An empty span is a missing word."""
    keys = [plain(word) for word in words]
    edges, last = _edges(words, keys, breaks), max(end, min(start + 1, len(words)))
    first = max(edge for edge in edges if edge <= min(start, len(words) - 1))
    stop = min(edge for edge in edges if edge >= last)
    if stop - first > LONG_CLAUSE_WORDS:
        weaker = [at for at in range(first + 1, stop) if keys[at] in JOINERS | LEAD_TO_A_MAIN_CLAUSE or at in breaks]
        stop = min((at for at in weaker if at > last and has_subject_and_verb(keys[first:at])), default=stop)
        first = max((at for at in weaker if at < start and _opens_clause(keys, at)), default=first)
    while first < min(start, stop - 1) and (
        keys[first] in JOINERS | (ASIDES - {"no"}) or (keys[first] == "no" and first + 1 in breaks)
    ):
        first += 1
    while stop > last and keys[stop - 1] in JOINERS - {"so", "then"} | {"please", "thanks"}:
        stop -= 1
    return range(first, stop)
