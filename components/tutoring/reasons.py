"""Why a correction is right. A reason is chosen by the very words that changed, so that it is true of them.

Each function tries its rules in order. The last ones say only what changed, which is always true.
"""

from collections.abc import Callable
from dataclasses import dataclass

from components.learner_language.faults import ErrorInClause
from components.learner_language.inflection import dictionary_lemmas, inflect, is_made_up_form, lemma, root, same_word
from components.learner_language.structures import BE, is_form
from components.learner_language.word_classes import (
    ARTICLES,
    DETERMINERS,
    HELPING_VERBS,
    MODALS,
    NEGATIVES,
    PERSONS,
    PREPOSITIONS,
    QUESTION_WORDS,
    SUBJECTS,
    expanded,
    words_of,
)
from components.learner_language.words import plain
from components.tutoring.wording import fill, wording

BEGINNERS = ("A1", "A2")
DO, HAVE = words_of("do does did"), words_of("have has had")
FOR_ONE, FOR_MORE = words_of("is was has does"), words_of("are were have do")
MANY = words_of("two three four five six seven eight nine ten twelve twenty many several few these those both")
ONE = words_of("a an one each every another")
DAYS = words_of("monday tuesday wednesday thursday friday saturday sunday")
LONG_TIMES = words_of(
    "january february march april may june july august september october november december spring summer autumn winter"
)
DAY_PARTS = words_of("morning afternoon evening")
UNCOUNTABLE = words_of(
    "advice information luggage baggage furniture homework housework equipment money news knowledge music traffic "
    "weather research progress bread rice jewellery software feedback rubbish cash scenery pollution evidence fun"
)
STATES = words_of("know want need like love hate prefer believe understand belong own mean seem cost agree")
HOW_OFTEN = words_of("always usually often sometimes never rarely")
OBJECTS, OWNERS = words_of("me him her us them"), words_of("my your his her its our their")

Rules = dict[str, bool]


@dataclass
class Change:
    """Contractions are spelt out, and what both sides share is left off."""

    type: str
    old: list[str]
    new: list[str]
    before: list[str]
    after: list[str]
    """`before` and `after` are the rest of the corrected clause."""
    before_a_name: bool

    @classmethod
    def of(cls, fault: ErrorInClause) -> "Change":
        error, place, right = fault.error, fault.right_place, [plain(word) for word in fault.right]
        old, new = expanded(fault.keys[error.start : error.end]), expanded(error.correction.split())
        before, after = expanded(right[: place.start]), expanded(right[place.stop :])
        while old and new and old[0] == new[0]:
            before, old, new = [*before, old[0]], old[1:], new[1:]
        while old and new and old[-1] == new[-1]:
            after, old, new = [old[-1], *after], old[:-1], new[:-1]
        return cls(error.type, old, new, before, after, "".join(fault.right[place.stop :])[:1].isupper())

    @property
    def was(self) -> str:
        return " ".join(self.old)

    @property
    def now(self) -> str:
        return " ".join(self.new)

    @property
    def last(self) -> str:
        return "".join(self.before[-1:])

    @property
    def next(self) -> str:
        return "".join(self.after[:1])

    @property
    def helper(self) -> str:
        """The word that governs a verb here, past any subject, "not" or adverb."""
        passed = SUBJECTS | HOW_OFTEN | {"not", "just", "already", "ever", "also", "really"}
        return next((word for word in reversed(self.before) if word not in passed), "")

    @property
    def reformed(self) -> bool:
        return len(self.old) == len(self.new) == 1 and same_word(self.was, self.now)

    @property
    def is_swap(self) -> bool:
        return sorted(self.old) == sorted(self.new)


def _is(word: str, word_class: str) -> bool:
    return word_class in dictionary_lemmas(word)


def _is_plural(word: str) -> bool:
    return _is(word, "NOUN") and word == inflect(word, "NNS") != inflect(word, "NN")


def _articles(c: Change) -> Rules:
    if not {*c.old, *c.new} <= ARTICLES:
        return {}
    nouns = c.after[:1] if not _is(c.next, "ADJ") else c.after[:2]
    only_one = c.next in words_of("most first last same only best") or c.next == inflect(c.next, "JJS")
    return {
        "an": (c.was, c.now) == ("a", "an"),
        "a": (c.was, c.now) == ("an", "a"),
        "set_phrase": bool(c.new) and c.next in DAY_PARTS | words_of("lot few little bit") and c.last != "every",
        "only_one": c.now == "the" and only_one,
        "one_thing": not c.old and c.now in ("a", "an"),
        "one_of_many": c.was == "the" and bool(c.new),
        "known_thing": c.now == "the" and bool(c.old),
        "uncountable_article": c.was in ("a", "an") and bool(UNCOUNTABLE & set(nouns)),
        "plural_article": c.was in ("a", "an") and any(map(_is_plural, nouns)),
        "in_general": c.was == "the" and _is_plural(c.next),
        "no_article": not c.new and bool(c.after),
        "name_with_the": c.before_a_name,
        "needs_the": bool(c.after),
    }


def _nouns(c: Change) -> Rules:
    is_noun, near = c.type == "plurals" and c.reformed, set(c.before[-2:])
    plural = is_noun and _is_plural(c.now)
    return {
        "uncountable": c.type == "plurals" and any(w.endswith("s") and w[:-1] in UNCOUNTABLE & {*c.new} for w in c.old),
        "irregular_plural": plural and not c.now.endswith("s"),
        "one_of": plural and "one of" in " ".join(c.before[-5:]),
        "plural_after": plural and (c.last in MANY or (c.last.isdigit() and c.last != "1")),
        "plural": plural,
        "singular_after": is_noun and c.last in ONE,
        "singular": is_noun and c.was.endswith("s") and not near & {"of"},
        "many": (c.was, c.now) in (("much", "many"), ("little", "few"), ("less", "fewer")),
        "much": (c.was, c.now) in (("many", "much"), ("few", "little")),
        "these": (c.was, c.now) in (("this", "these"), ("that", "those")),
        "this": (c.was, c.now) in (("these", "this"), ("those", "that")),
    }


def _questions(c: Change) -> Rules:
    asks = c.type in ("questions", "word order", "verb forms")
    opens = not c.before or bool(QUESTION_WORDS & set(c.before[:3])) and c.before[0] in QUESTION_WORDS
    inner = bool((QUESTION_WORDS | {"if"}) & set(c.before[1:])) and c.before[0] not in QUESTION_WORDS
    leads = bool(c.new) and c.new[0] in HELPING_VERBS
    return {
        "indirect_question": asks and inner and bool(c.old) and c.old[0] in HELPING_VERBS and not leads,
        "question": asks and opens and leads and c.is_swap,
        "question_with_do": c.type == "questions" and opens and leads and c.new[0] in DO and not DO & set(c.old),
    }


def _negation(c: Change) -> Rules:
    return {
        "double_negative": bool(NEGATIVES & set(c.old))
        and not NEGATIVES & set(c.new)
        and bool(NEGATIVES & set(c.before)),
        "not_after_helper": "not" in c.old
        and len(c.new) == 2
        and c.new[1] == "not"
        and c.new[0] in MODALS & set(c.old),
        "negative_with_do": bool({"no", "not"} & set(c.old + c.after[:1]))
        and bool(c.new)
        and c.new[0] in DO
        and not HELPING_VERBS & set(c.old),
        "not": (c.was, c.now) == ("no", "not"),
    }


def _verb_forms(c: Change) -> Rules:
    is_verb = c.type in ("verb forms", "tense", "agreement", "questions", "negation")
    reformed, helper = is_verb and c.reformed and lemma(c.now, "VERB") is not None, c.helper
    plain_form = reformed and c.now == inflect(c.now, "VB")
    ing = is_verb and len(c.new) == 1 and c.now.endswith("ing") and bool(c.old) and same_word(c.old[-1], c.now)
    takes_pattern = _is(c.last, "VERB") and c.last not in HELPING_VERBS
    return {
        "irregular": reformed
        and is_made_up_form(c.was)
        and c.was.endswith("ed")
        and not c.now.endswith(("ed", "ing"))
        and not plain_form,
        "plain_verb": plain_form and helper in MODALS | DO | {"to"},
        "no_to": c.was == "to" and not c.new and helper in MODALS | DO | {"let's"},
        "ing_after_preposition": ing and c.last in PREPOSITIONS | {"before", "after", "without"},
        "ing_after_be": ing and helper in BE,
        "ing_after_verb": ing and takes_pattern,
        "participle": reformed and helper in HAVE and is_form(c.now, "VBN"),
        "ed_after_be": reformed and helper in BE and is_form(c.now, "VBN"),
        "needs_to": is_verb
        and c.new[:1] == ["to"]
        and (takes_pattern or _is(c.last, "ADJ"))
        and _is([*c.new, c.next][1], "VERB"),
        "purpose": c.old[:1] == ["for"] and c.new[:1] == ["to"] and is_verb,
        "needs_be": not c.old and c.now in BE and bool(c.after),
        "no_be": not c.new and c.was in BE and _is(c.next, "VERB") and is_verb,
    }


def _tenses(c: Change) -> Rules:
    clause = {*c.before, *c.after}
    if c.type != "tense" or not c.new:
        return {"if_no_will": c.type == "tense" and c.was == "will" and bool({"if", "when"} & set(c.before[-4:]))}
    past = (
        not {*c.new} & (HAVE - {"had"})
        and is_form(c.new[0], "VBD")
        and c.new[0] not in MODALS
        or c.new[0] in ("were", "could")
    )
    perfect = bool({"have", "has"} & {c.new[0], c.helper}) and any(
        is_form(w, "VBN") for w in [*c.new[1:], *c.after[:2]]
    )
    in_if = bool({"if", "when", "unless"} & set(c.before[-4:]))
    return {
        "if_no_will": "will" in c.old and in_if and not past and not MODALS & set(c.new),
        "imagined": "if" in clause and ("would" in {*clause, *c.new} or (in_if and past and bool(MODALS & set(c.old)))),
        "finished_time": past
        and bool({"have", "has"} & set(c.old))
        and len(c.old) > len(c.new)
        and "will" not in c.old,
        "past": past and not {"if", "wish"} & set(c.before),
        "until_now": perfect and bool({"since", "for"} & clause),
        "present_perfect": perfect,
        "future": "will" in c.new or "going to" in c.now,
        "state": any(word.endswith("ing") and root(word) in STATES for word in c.old),
        "habit": any(word.endswith("ing") for word in c.old) and bool((HOW_OFTEN | {"every"}) & clause),
        "in_progress": c.new[0] in ("am", "is", "are")
        and c.new[-1].endswith("ing")
        and bool({"now", "moment"} & clause),
        "present": c.reformed and is_form(c.was, "VBD") and not is_form(c.now, "VBG"),
    }


def _agreement(c: Change) -> Rules:
    agrees = c.type == "agreement" and len(c.old) == len(c.new) == 1
    for_one = c.now in FOR_ONE or (c.now == inflect(c.now, "VBZ") and c.now not in FOR_MORE)
    by_person = bool({"i", "you"} & {*c.before[-3:], c.next})
    return {
        "third_person": agrees and c.last in ("he", "she", "it") and for_one and c.now not in FOR_ONE,
        "after_subject": agrees and c.last in SUBJECTS,
        "verb_for_one": agrees and for_one and not by_person,
        "verb_for_more": agrees and not by_person and c.now != "am",
    }


def _prepositions(c: Change) -> Rules:
    small = PREPOSITIONS | {"ago"}
    if not {*c.old, *c.new} <= small:
        return {}
    word, is_clock = c.next.removesuffix("s"), "o'clock" in c.after[:2] or ":" in c.next
    governed = (_is(c.last, "VERB") or _is(c.last, "ADJ")) and c.last not in HELPING_VERBS
    return {
        "on_days": c.now == "on" and word in DAYS,
        "in_months": c.now == "in" and (c.next in LONG_TIMES or (c.next.isdigit() and len(c.next) == 4)),
        "at_times": c.now == "at" and is_clock,
        "for_how_long": (c.was, c.now) in (("since", "for"), ("during", "for")),
        "since_when": c.now == "since",
        "by_transport": c.now == "by" and c.next in words_of("bus car train bike plane taxi boat"),
        "no_preposition": not c.new
        and bool(c.after)
        and c.next in words_of("next last this every home there here abroad"),
        "straight_after": not c.new and governed and bool(c.after) and c.next not in PREPOSITIONS,
        "goes_with": bool(c.new) and governed,
    }


def _pronouns(c: Change) -> Rules:
    same_person = any({c.was, c.now} <= person for person in PERSONS)
    return {
        "needs_subject": not c.old and c.now in SUBJECTS | {"there"} and (c.next in HELPING_VERBS or not c.before),
        "one_subject": not c.new and c.was in SUBJECTS and _is(c.last, "NOUN") and _is(c.next, "VERB"),
        "needs_object": not c.old and c.now in OBJECTS | {"it"} and _is(c.last, "VERB"),
        "owner": same_person and c.now in OWNERS - {"her"},
        "object": same_person and c.now in OBJECTS and c.was in SUBJECTS,
        "subject": same_person and c.now in SUBJECTS and c.was in OBJECTS,
        "who": (c.was, c.now) == ("which", "who"),
        "there_is": c.new[:1] == ["there"] and bool(HAVE & set(c.old)),
    }


def _comparing(c: Change) -> Rules:
    graded = [word for word in [*c.new, c.next][:1] if _is(word, "ADJ") and word != inflect(word, "JJ")]
    return {
        "no_more": c.old[:1] in (["more"], ["most"]) and bool(graded),
        "with_more": c.new[:1] in (["more"], ["most"]) and any(word.endswith(("er", "est")) for word in c.old),
        "than": c.now == "than",
        "superlative": c.type == "comparatives" and (c.now == "most" or c.now == inflect(c.now, "JJS")),
        "comparative": c.type == "comparatives" and (c.now == "more" or c.now == inflect(c.now, "JJR")),
    }


def _words(c: Change) -> Rules:
    swapped = c.is_swap and len(c.new) == 2
    return {
        "age": bool(HAVE & set(c.old))
        and bool(BE & set(c.new))
        and bool({"years", "old"} & {*c.new, *c.old, *c.after}),
        "feeling": c.reformed and c.was.endswith("ing") and c.now.endswith("ed") and c.type == "word choice",
        "adverb": c.now in (c.was + "ly", c.was[:-1] + "ily") or (c.was, c.now) == ("good", "well"),
        "how_often": swapped and c.new[0] in HOW_OFTEN and _is(c.new[1], "VERB"),
        "adjective_first": swapped and _is(c.new[0], "ADJ") and _is(c.new[1], "NOUN") and c.last in DETERMINERS,
        "order": c.is_swap,
        "missing_word": not c.old,
        "extra_word": not c.new,
        "other_words": True,
    }


KINDS: tuple[Callable[[Change], Rules], ...] = (
    _articles, _nouns, _questions, _negation, _comparing, _tenses,
    _verb_forms, _agreement, _prepositions, _pronouns, _words,
)  # fmt: skip


def reason_name(change: Change) -> str:
    if (words := _words(change))["age"] or words["feeling"]:
        return "age" if words["age"] else "feeling"
    return next(name for rules in KINDS for name, holds in rules(change).items() if holds)


def reason(fault: ErrorInClause, level: str) -> str:
    change, lines = Change.of(fault), wording()
    name, shown = reason_name(change), {plain(word): word.rstrip(",?") for word in (*fault.words, *fault.right)}
    text = (lines.advanced_reasons.get(name) if level not in BEGINNERS else None) or lines.reasons[name]
    whole = (fault.keys[fault.error.start : fault.error.end], fault.error.correction.split())
    old, new = whole if name in ("other_words", "order") else (change.old, change.new)
    parts = {
        "old": old,
        "new": new,
        "first": change.new[:1],
        "before": [change.last],
        "helper": [change.helper],
        "after": [change.next],
        "base": [lemma(change.was, "VERB") or change.was],
        "noun": [word for word in (*change.new, *change.after) if word in UNCOUNTABLE][:1],
    }
    return fill(
        text, **{key: " ".join(shown.get(w, "I" if w == "i" else w) for w in own) for key, own in parts.items()}
    )
