"""Choosing and wording a prompt or a reformulation, and judging the learner's answer to a prompt."""

from collections.abc import Iterator
from typing import Literal

from components.learner_language.analysis import Analysis, GrammarError
from components.learner_language.inflection import root
from components.learner_language.mending import contains, span_fixed_by
from components.learner_language.word_classes import ARTICLES, expanded
from components.learner_language.words import plain_words
from components.roleplay_script.roleplay import RolePlay
from components.tutoring.lesson import Correction, ErrorInClause, Outcome, Profile, Prompted
from components.tutoring.phrases import ASIDES, corrected, is_question, turned_round
from components.tutoring.reasons import reason
from components.tutoring.wording import capitalised, wording

BEGINNERS = ("A1", "A2")
RECURRING = 2
LONG_TURN_WORDS = 12


def _is_the_teachers_english(words: list[str], error: GrammarError, roleplay: RolePlay) -> bool:
    """Whether the words, with two on each side, stand in the role-play itself."""
    phrase = words[max(0, error.start - 2) : error.end + 2]
    lines = [line for step in roleplay.steps for a in step.answers for line in (*a.examples, a.reply)]
    # A tense is right or wrong by words that may lie far off.
    reach = words if error.type == "tense" else phrase
    return any(contains(plain_words(roleplay.fill(line, {})), reach) for line in lines)


def error_to_raise(heard: Analysis, roleplay: RolePlay | None, profile: Profile) -> GrammarError | None:
    """One only: the role-play's focus first, then what this learner often gets wrong, then the surest."""
    raised, focus = [error for error in heard.fluent_errors if error.raised], roleplay.focus if roleplay else ()
    return max(
        (error for error in raised if not (roleplay and _is_the_teachers_english(heard.fluent_keys, error, roleplay))),
        key=lambda error: (error.type in focus, profile.errors.get(error.type, 0) >= RECURRING, error.confidence),
        default=None,
    )


def _prompt_lines(method: str, fault: ErrorInClause, level: str, variant: int) -> Iterator[str]:
    error, words, lines = fault.error, fault.words, wording()
    if method == "elicitation" and error.start:
        yield from lines.variants(method, variant, start=capitalised(" ".join(words[: error.start])))
    elif method == "repetition":
        yield from lines.variants(method, variant, wrong=" ".join(words[max(0, error.start - 2) : error.end + 2]))
    elif method == "clue":
        own = lines.types[error.type]
        for clue in (own.advanced_clues if level not in BEGINNERS else []) + own.clues:
            yield from lines.variants(method, variant, clue=clue)
    elif method == "clarification":
        yield from lines.variants(method, variant)


def _gives_it_away(line: str, fault: ErrorInClause) -> bool:
    error, keys = fault.error, [word.lower() for word in fault.words]
    new = set(error.correction.split()) - set(keys[error.start : error.end])
    right = error.applied(keys)[max(0, error.start - 1) : error.start + max(1, len(error.correction.split()))]
    return bool(new & set(plain_words(line))) or (len(right) > 1 and contains(plain_words(line), right))


def prompt(fault: ErrorInClause, profile: Profile, level: str, variant: int, turn_words: int) -> tuple[str, str]:
    """The kind of prompt, and its line."""
    usual = wording().types[fault.error.type].prompts

    def promise(method: str) -> float:
        """The share of fixes that it has brought this learner, starting from what suits the type and level."""
        expected = 0.6 - 0.08 * usual.index(method)
        if method == "clarification":  # A beginner needs to be shown where the error is.
            expected += -0.2 if level in BEGINNERS else 0.1 if level == "B1" else 0.25
        if method in ("clarification", "clue") and turn_words > LONG_TURN_WORDS:  # These do not show where it is.
            expected -= 0.4
        if method == "elicitation" and fault.error.start < 2:  # "I...?" is little to go on, by ear.
            expected -= 0.1
        fixed, tried = profile.prompts.get(method, (0, 0))
        return (fixed + 3 * expected) / (tried + 3)

    for method in [*sorted(usual, key=promise, reverse=True), "clarification"]:
        for line in _prompt_lines(method, fault, level, variant):
            if not _gives_it_away(line, fault):
                return method, line
    return "clarification", wording().line("clarification", variant)


def as_said(words: list[str]) -> str:
    return " ".join(words) + "?" * (is_question(words) and len(words) > 2)


def right_words(fault: ErrorInClause) -> str:
    return as_said(corrected(fault.words, fault.error))


def reformulation(fault: ErrorInClause, profile: Profile, level: str, turn: int) -> tuple[str, str]:
    """A recast is gentlest, but easily missed; an error that keeps coming back is explained."""
    why, before = reason(fault), profile.errors.get(fault.error.type, 0)
    if why and before >= (1 if level != "A1" else RECURRING):
        return "explanation", wording().line("explanation", turn, right=right_words(fault), why=why)
    audible = fault.error.correction not in ARTICLES or level not in BEGINNERS
    if not before and level != "A1" and audible and (turned := turned_round(fault)):
        return "recast", wording().line("recast", turn, turned=turned)
    return "explicit", wording().line("explicit", turn, right=right_words(fault))


def correction(fault: ErrorInClause, outcome: Outcome, prompt_method: str | None = None) -> Correction:
    return Correction(
        fault.turn, fault.error.type, " ".join(fault.words), right_words(fault), reason(fault), outcome, prompt_method
    )


def is_new(prompted: Prompted, heard: Analysis) -> bool:
    """Whether a retry is more than a word, and more than a part of the faulty turn."""
    return len(heard.order) > 1 and not contains(prompted.sentence, heard.fluent_keys)


def says_it_another_way(prompted: Prompted, heard: Analysis) -> bool:
    """Our correction is one of several: "I must to go" may become "I must go" or "I have to go"."""
    error, first, said = prompted.error, list(prompted.sentence), heard.fluent_keys
    spot = first[max(0, error.start - 1) : error.end + 2]
    around, before, now = ({root(word) for word in expanded(words)} - ARTICLES for words in (spot, first, said))
    on_the_spot = len(around & now) >= min(2, len(around)) or len(said) >= len(first)
    return is_new(prompted, heard) and on_the_spot and 3 * len(now & before) >= len(now) and not heard.errors


def uptake(prompted: Prompted, heard: Analysis) -> Literal["fixed", "same", "other"]:
    """Did they mend the error, make it again, or say something else?"""
    sentence, error, said = list(prompted.sentence), prompted.error, heard.fluent_keys
    right, new = error.applied(sentence), error.correction.split()
    before, after = sentence[max(0, error.start - 1) : error.start], sentence[error.end : error.end + 1]
    old = sentence[error.start : error.end]
    if contains(said, before + old + after) and not contains(said, before + new + after):
        return "same"
    bare = [word for word in said if word not in ASIDES or word in right]
    for lead in (["i", "mean"], ["i", "meant"], ["it's"], ["is", "it"]):
        bare = bare[len(lead) :] if bare[: len(lead)] == lead and not contains(right, lead) else bare
    if (
        bare
        and (span_fixed_by(bare, sentence, error) or bare == new)
        and (new or not contains(sentence, bare) or bare[:1] == after)
    ):
        return "fixed"
    if old and contains(said, old) and not contains(new, old) and not contains(said, before + new + after):
        return "same" if len(said) <= len(old) + 1 else "other"
    shows_it = contains(said, before + new + after) or (
        bool(new) and any(contains(said, p) for p in (before + new, new + after) if p != new)
    )
    still_wrong = any(e.type == error.type and e.raised for e in heard.errors) and not contains(
        said, before + new + after
    )
    return "fixed" if shows_it and not still_wrong else "other"
