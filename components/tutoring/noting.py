"""Keeping count of a lesson's errors and self-corrections."""

from collections.abc import Sequence

from msgspec.structs import replace

from components.learner_language.analysis import Analysis, SelfCorrection
from components.learner_language.faults import sound_clause
from components.tutoring.lesson import Correction, Lesson
from components.tutoring.phrases import as_text

MAX_REMEMBERED = 12


def noted(lesson: Lesson, found: Sequence[Correction]) -> Lesson:
    corrections = (*lesson.corrections, *found)[-MAX_REMEMBERED:]
    return replace(lesson, corrections=corrections, errors_found=lesson.errors_found + len(found))


def settled(lesson: Lesson, outcomes: Sequence[Correction]) -> Lesson:
    """`outcomes` are errors that were noted before, with what has come of them."""
    keys = {correction.key for correction in outcomes}
    kept = (correction for correction in lesson.corrections if correction.key not in keys)
    return replace(lesson, corrections=(*kept, *outcomes)[-MAX_REMEMBERED:])


def remembered(lesson: Lesson, correction: Correction) -> Lesson:
    """The learner's profile learns which errors come back, and which prompts work."""
    profile, prompts = lesson.profile, dict(lesson.profile.prompts)
    if correction.prompt:
        fixed, tried = prompts.get(correction.prompt, (0, 0))
        prompts[correction.prompt] = (fixed + (correction.outcome == "fixed"), tried + 1)
    errors = profile.errors | {correction.type: profile.errors.get(correction.type, 0) + 1}
    return replace(lesson, profile=replace(profile, errors=errors, prompts=prompts))


def self_corrections(heard: Analysis) -> tuple[SelfCorrection, ...]:
    clauses = ((mend, None if mend.at is None else sound_clause(heard, mend.at)) for mend in heard.self_corrections)
    return tuple(
        replace(mend, clause=as_text(clause) if clause and len(clause) > 1 else "") for mend, clause in clauses
    )


def credited(lesson: Lesson, mended: Sequence[SelfCorrection]) -> Lesson:
    return replace(lesson, self_corrections=(*lesson.self_corrections, *mended)[-MAX_REMEMBERED:])
