"""The feedback ladder around a project's own bot: what the tutor says, and which turn the bot then gets."""

from dataclasses import dataclass

from msgspec.structs import replace
from rasa.shared.core.events import UserUttered

from components.learner_language.analysis import Analysis
from components.learner_language.faults import error_in_clause
from components.learner_language.words import CORPUS_LEVELS
from components.story_resumption import repeated
from components.turn_after_prompt import TurnAfterPrompt
from components.turn_understanding.understanding import Understanding
from components.tutoring import feedback, ladder
from components.tutoring.lesson import Lesson, TutorTurn
from components.tutoring.record import FORMAT, Record
from components.tutoring.wording import joined, wording

# What a turn means in a project's own stories is for that project to say.
ANSWER = Understanding("answer")


@dataclass(frozen=True)
class Feedback:
    """While its record's lesson waits for a retry, the bot gets no turn."""

    record: Record
    substitute: UserUttered | None = None
    """What the bot gets in place of the message."""


def _level(message: UserUttered) -> str:
    return next((name for name, n in CORPUS_LEVELS.items() if n >= (message.metadata.get("level") or 4)), "A2")


def on_turn(lesson: Lesson, message: UserUttered, heard: Analysis) -> Feedback:
    lesson, move = ladder.respond(lesson, None, heard, ANSWER, _level(message))
    return Feedback(Record(FORMAT, move, lesson, heard))


def prompt_dropped(lesson: Lesson) -> Record:
    return Record(FORMAT, TutorTurn("continue", ""), replace(lesson, prompted=None, undo=None))


def on_new_turn(lesson: Lesson, message: UserUttered, heard: Analysis) -> Feedback:
    """One that passes over a prompt. Its errors are only noted: a learner who wants to leave must get past us."""
    settings = lesson.profile.settings
    quiet = replace(lesson.profile, settings=replace(settings, correct="at-end"))
    record = on_turn(replace(prompt_dropped(lesson).lesson, profile=quiet), message, heard).record
    after = replace(record.lesson, profile=replace(record.lesson.profile, settings=settings))
    return Feedback(replace(record, lesson=after))


def on_retry(lesson: Lesson, turn: TurnAfterPrompt) -> Feedback:
    level = lesson.profile.settings.level or _level(turn.latest)
    lesson, move = ladder.respond(lesson, None, turn.heard, turn.understood, level)
    if lesson.prompted:
        return Feedback(Record(FORMAT, move, lesson, turn.heard))
    if move.undoes:  # The correction is withdrawn with the prompt.
        return Feedback(Record(FORMAT, move, lesson, turn.heard), repeated(turn.first))
    if move.correction and move.correction.outcome == "told" and turn.changes_meaning:
        move = replace(move, say=_told_anew(turn, move.correction.why, level, lesson.turn))
        lesson = replace(lesson, last_said=move.say)
    return Feedback(Record(FORMAT, move, lesson, turn.heard), turn.acted_on())


def _told_anew(turn: TurnAfterPrompt, why: str, level: str, variant: int) -> str:
    """The ladder says the first turn back, with a value that the learner has now changed."""
    errors = [error for error in turn.heard.fluent_errors if error.raised]
    if turn.is_whole and errors:
        return feedback.explanation(feedback.correction(error_in_clause(turn.heard, errors[0]), level), variant)
    return joined(wording().line("revised", variant), why)
