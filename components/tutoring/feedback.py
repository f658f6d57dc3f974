"""Choosing the error to bring up, and wording its prompt or its correction."""

from collections.abc import Iterator, Sequence

from components.learner_language.analysis import Analysis, GrammarError
from components.learner_language.faults import ErrorInClause
from components.learner_language.mending import contains
from components.learner_language.structures import shown_by
from components.learner_language.word_classes import ARTICLES
from components.learner_language.words import plain_words
from components.roleplay_script.roleplay import RolePlay
from components.tutoring.lesson import Correction, Outcome, Profile
from components.tutoring.phrases import as_text, turned_round
from components.tutoring.reasons import BEGINNERS, reason
from components.tutoring.wording import capitalised, joined, wording

RECURRING = 2
SPARE_WORDS = 3
"""A turn with more than so many words beside the clause is too long for a prompt that names no place."""
LONG_CLAUSE_WORDS = 10
ABOUT_VERBS = ("tense", "verb forms", "agreement", "negation", "questions")


def _is_the_teachers_english(words: list[str], error: GrammarError, roleplay: RolePlay) -> bool:
    """Whether the words, with two on each side, stand in the role-play itself."""
    phrase = words[max(0, error.start - 2) : error.end + 2]
    lines = [line for step in roleplay.steps for a in step.answers for line in (*a.examples, a.reply)]
    # A tense is right or wrong by words that may lie far off.
    reach = words if error.type == "tense" else phrase
    return any(contains(plain_words(roleplay.fill(line, {})), reach) for line in lines)


def sure_errors(heard: Analysis, roleplay: RolePlay | None) -> dict[int, GrammarError]:
    """By their numbers, with their places among the fluent words."""
    return {
        number: error
        for number, error in enumerate(heard.fluent_errors)
        if error.raised and not (roleplay and _is_the_teachers_english(heard.fluent_keys, error, roleplay))
    }


def topics(fault: ErrorInClause) -> list[str]:
    """What a role-play's `focus` may call the error."""
    about_verbs = fault.error.type in ABOUT_VERBS
    return [fault.error.type, *(shown_by(fault.right, fault.right_place) if about_verbs else ())]


def first_to_raise(faults: dict[int, ErrorInClause], focus: Sequence[str], profile: Profile) -> int:
    """The role-play's focus first, then what this learner often gets wrong, then the surest."""

    def urgency(number: int) -> tuple[bool, bool, float]:
        error, in_focus = faults[number].error, bool(set(topics(faults[number])) & set(focus))
        return in_focus, profile.errors.get(error.type, 0) >= RECURRING, error.confidence

    return max(faults, key=urgency)


def _prompt_lines(method: str, fault: ErrorInClause, level: str, variant: int, after_quote: bool) -> Iterator[str]:
    error, lines = fault.error, wording()
    # The start is given as good English, and one word of it is little to go on.
    if method == "elicitation" and error.start > 1 and not any(other.start <= error.start for other in fault.others):
        start = " ".join(fault.words[: error.start]).rstrip(",?")
        yield from lines.variants(method, variant, start=capitalised(start))
    elif method == "repetition":
        yield from lines.variants(method, variant, wrong=" ".join(fault.words).rstrip("?"))
    elif method == "clue":
        own = lines.types[error.type]
        for clue in (own.advanced_clues if level not in BEGINNERS else []) + own.clues:
            yield from lines.variants(method, variant, clue=clue)
    elif method == "clarification":
        yield from lines.variants("check_that" if after_quote else method, variant)


def _gives_it_away(line: str, fault: ErrorInClause) -> bool:
    error, keys = fault.error, fault.keys
    own = plain_words(line.lower().replace(" ".join(fault.words).rstrip("?").lower(), ""))
    new = set(error.correction.split()) - set(keys[error.start : error.end])
    right = error.applied(keys)[max(0, error.start - 1) : error.start + max(1, len(error.correction.split()))]
    return bool(new & set(own)) or (len(right) > 1 and contains(own, right))


def prompt(fault: ErrorInClause, profile: Profile, level: str, variant: int, turn_words: int) -> tuple[str, str]:
    """The kind of prompt, and its line. In a longer turn it first says which clause it is about."""
    names_place = turn_words - len(fault.words) > SPARE_WORDS or len(fault.words) > LONG_CLAUSE_WORDS
    place = wording().line("you_said", variant, said=" ".join(fault.words)) if names_place else ""
    usual = wording().types[fault.error.type].prompts

    def promise(method: str) -> float:
        """The share of fixes that it has brought this learner, starting from what suits the type and level."""
        expected = 0.6 - 0.08 * usual.index(method)
        if method == "clarification":  # A beginner needs to be shown where the error is.
            expected += -0.2 if level in BEGINNERS else 0.1 if level == "B1" else 0.25
        fixed, tried = profile.prompts.get(method, (0, 0))
        return (fixed + 3 * expected) / (tried + 3)

    # A clause that has just been quoted is not said a second time.
    methods = [method for method in usual if not (place and method in ("repetition", "elicitation"))]
    for method in [*sorted(methods, key=promise, reverse=True), "clarification"]:
        for line in _prompt_lines(method, fault, level, variant, names_place):
            if not _gives_it_away(line, fault):
                return method, joined(place, line)
    return "clarification", joined(place, wording().line("check_that" if place else "clarification", variant))


def correction(fault: ErrorInClause, level: str, number: int | None = None, outcome: Outcome = "noted") -> Correction:
    said, right = capitalised(" ".join(fault.words)), as_text(fault.right)
    return Correction(fault.turn, fault.error.type, said, right, reason(fault, level), outcome, number=number)


def explanation(told: Correction, variant: int = 0) -> str:
    return wording().line("explanation" if told.why else "explicit", variant, right=told.right, why=told.why)


def reformulation(fault: ErrorInClause, told: Correction, profile: Profile, level: str, turn: int) -> tuple[str, str]:
    """A recast is gentlest, but easily missed, so it serves only for the first error of a type."""
    before, audible = profile.errors.get(told.type, 0), fault.error.correction not in ARTICLES or level not in BEGINNERS
    if not before and level != "A1" and audible and (turned := turned_round(fault)):
        return "recast", wording().line("recast", turn, turned=turned)
    if not before and level == "A1":  # The form is enough to take in, the first time.
        return "explicit", wording().line("explicit", turn, right=told.right)
    return "explanation", explanation(told, turn)
