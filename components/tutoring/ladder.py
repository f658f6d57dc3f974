"""The feedback ladder: from where the lesson stands and what was heard and meant, to the tutor's move.

It runs no model. Without a role-play it gives feedback only, and leaves the answering to someone else's Rasa stories.
"""

from msgspec.structs import replace

from components.learner_language.analysis import Analysis
from components.learner_language.normal_form import normal_words
from components.roleplay_script.roleplay import RolePlay
from components.turn_understanding.understanding import Understanding
from components.tutoring import feedback, helping, noting, practice, script
from components.tutoring.lesson import (
    TURNS_BETWEEN_CORRECTIONS,
    Leaving,
    Lesson,
    Profile,
    Prompted,
    Result,
    TutorTurn,
    Undo,
)
from components.tutoring.replies import Replies
from components.tutoring.retrying import Retrying
from components.tutoring.summary import summary
from components.tutoring.turn import LearnersTurn
from components.tutoring.wording import joined

SAY_NOTHING_NEW = (*helping.SAYING_AGAIN, "wait")


def opening(roleplay: RolePlay, profile: Profile) -> Result:
    lesson, line = script.arrive(Lesson(profile), roleplay, 0)
    return _closed(replace(lesson, last_said=line), roleplay, TutorTurn("continue", line))


def respond(
    lesson: Lesson, roleplay: RolePlay | None, heard: Analysis, understood: Understanding, default_level: str = "A2"
) -> Result:
    turn = LearnersTurn(replace(lesson, turn=lesson.turn + 1, leaving=None), roleplay, heard, understood, default_level)
    if roleplay and roleplay.is_practice:
        after, move = practice.respond(turn, roleplay)
    elif lesson.prompted:
        after, move = Retrying(turn, lesson.prompted).respond()
    else:
        after, move = (
            _repeats_the_form(turn)
            or _is_about_the_lesson(turn, lesson.leaving)
            or _is_prompted(turn)
            or _carries_on(turn)
        )
    stands = move.method in SAY_NOTHING_NEW
    last_said, leaving = (lesson.last_said, lesson.leaving) if stands else (move.say, after.leaving)
    after = replace(after, just_told=move.move == "reformulate")
    after = replace(after, last_said=last_said, leaving=leaving, undo=_way_back(lesson, move))
    return _closed(after, roleplay, move if move.understood else replace(move, understood=understood))


def _way_back(before: Lesson, move: TutorTurn) -> Undo | None:
    """What a learner would mean, if they now said that they were misheard."""
    turn = before.turn + 1
    if move.method == "misheard":
        return None
    if move.method in (*SAY_NOTHING_NEW, "why") and not move.errors:
        return before.undo
    if before.prompted and before.undo and not (move.correction and move.correction.outcome == "fixed"):
        return Undo(before.undo.lesson, (*before.undo.turns, turn))  # It is still the first try that they dispute.
    return Undo(replace(before, undo=None), (turn,))


def _closed(lesson: Lesson, roleplay: RolePlay | None, move: TutorTurn) -> Result:
    if not lesson.done or not roleplay:
        return lesson, move
    closing = practice.summary(lesson, roleplay) if roleplay.is_practice else summary(lesson)
    return replace(lesson, undo=None), replace(move, say=joined(move.say, closing), summary=closing)


def _repeats_the_form(turn: LearnersTurn) -> Result | None:
    """A learner who says the correction after the tutor is not answering the question that followed it."""
    lesson, told = turn.lesson, turn.lesson.explainable
    if not (turn.roleplay and told and lesson.just_told) or turn.errors:
        return None
    if normal_words(turn.heard.fluent) != normal_words(told.right):
        return None
    line = joined(turn.line("fixed" if turn.is_right else "acknowledged"), Replies(lesson, turn.roleplay).question)
    return lesson, TutorTurn("help", line, "said after")


def _is_about_the_lesson(turn: LearnersTurn, leaving: Leaving | None) -> Result | None:
    """Such a turn's errors wait for the review, and so do those of one that makes no sense."""
    if not turn.roleplay or turn.understood.act not in ("help", "thinking", "unrelated"):
        return None
    errors, mended = tuple(turn.errors.values()), noting.self_corrections(turn.heard)
    replies = Replies(noting.credited(noting.noted(turn.lesson, errors), mended), turn.roleplay)
    if turn.understood.act == "unrelated":
        lesson, move = replies.to(turn.understood)
    else:
        lesson, move = helping.helped(turn.understood, replies, turn.heard.fluent, leaving)
    return lesson, move if move.undoes else replace(move, errors=errors, self_corrections=mended)


def _is_prompted(turn: LearnersTurn) -> Result | None:
    lesson, roleplay, heard = turn.lesson, turn.roleplay, turn.heard
    rest = TURNS_BETWEEN_CORRECTIONS.get(lesson.profile.settings.correct)
    listens = roleplay and roleplay.steps[lesson.step].long
    if not turn.faults or listens or rest is None or lesson.answers_since_correction < rest:
        return None
    number = feedback.first_to_raise(turn.faults, roleplay.focus if roleplay else (), lesson.profile)
    fault, placed, mended = turn.faults[number], heard.fluent_errors, noting.self_corrections(heard)
    variant = sum(lesson.profile.errors.values())
    method, line = feedback.prompt(fault, lesson.profile, turn.level, variant, len(heard.order))
    prompted = Prompted(
        fault,
        tuple(word.shown for word in heard.fluent_words),
        placed[number],
        method,
        line,
        understood=turn.understood,
        others=(*placed[:number], *placed[number + 1 :]),
        noted=tuple((placed[own].start, error) for own, error in turn.errors.items()),
    )
    errors, unknown = tuple(turn.errors.values()), turn.understood.act in ("unsure", "unlisted", "refusal", "aside")
    lesson = replace(
        noting.credited(noting.noted(lesson, errors), mended), prompted=prompted, answers_since_correction=0
    )
    return lesson, TutorTurn("prompt", line, method, self_corrections=mended, not_understood=unknown, errors=errors)


def _carries_on(turn: LearnersTurn) -> Result:
    errors, mended = tuple(turn.errors.values()), noting.self_corrections(turn.heard)
    lesson = noting.credited(noting.noted(turn.lesson, errors), mended)
    lesson = replace(lesson, answers_since_correction=lesson.answers_since_correction + 1)
    if turn.faults:
        first = feedback.first_to_raise(turn.faults, turn.roleplay.focus if turn.roleplay else (), lesson.profile)
        lesson = noting.remembered(lesson, turn.errors[first])
    quiet = lesson.profile.settings.correct == "at-end" or (turn.roleplay and turn.roleplay.steps[lesson.step].long)
    praise = turn.line("self_corrected") if mended and not quiet and turn.is_right else ""
    return turn.replied(lesson, turn.understood, TutorTurn("continue", praise, self_corrections=mended, errors=errors))
