"""Saying one's own sentences again. A practice is a role-play whose steps are errors, so any interface plays it."""

from collections.abc import Sequence

from msgspec.structs import replace

from components.learner_language.faults import ErrorInClause
from components.roleplay_script.roleplay import RolePlay, Step
from components.tutoring import feedback, helping, script
from components.tutoring.lesson import Lesson, Move, Result, TutorTurn
from components.tutoring.turn import LearnersTurn
from components.tutoring.wording import joined, wording

NAME = "practice"
TRIES = 3


def roleplay_of(faults: Sequence[ErrorInClause], level: str) -> RolePlay:
    lines, steps = wording(), []
    for number, fault in enumerate(faults):
        # A tense may be wrong only as the answer to its question.
        asked = lines.line("practice_asked", number, question=fault.question) if fault.question else ""
        said = lines.line("you_said", number, said=" ".join(fault.words))
        line = joined(asked if fault.error.type == "tense" else "", said, lines.line("practice_ask", number))
        steps.append(Step(line, mend=fault))
    return RolePlay(NAME, lines.line("practice_title", 0), tuple(steps), level, lines.line("practice_setting", 0))


def respond(turn: LearnersTurn, roleplay: RolePlay) -> Result:
    lesson, understood = turn.lesson, turn.understood
    fault, retry, kind = roleplay.steps[lesson.step].mend, understood.retry, understood.kind
    assert fault
    outcome, form = retry.outcome if retry else "other", feedback.correction(fault, turn.level)
    is_a_try, first_try = outcome not in ("other", "changed"), not lesson.hinted

    def next_sentence(move: Move, line: str, recalled: bool | None) -> Result:
        after, ask = script.arrive(replace(lesson, misses=0, explainable=form), roleplay, lesson.step + 1)
        after = replace(after, recalled=lesson.recalled + bool(recalled))
        return after, TutorTurn(move, joined(line, ask), recalled=recalled)

    if retry and outcome in ("fixed", "rephrased") and retry.whole and turn.is_right:
        return next_sentence("continue", turn.line("fixed"), True if first_try else None)
    if not is_a_try and kind in helping.SAYING_AGAIN:
        return helping.said_again(kind, lesson, lesson.last_said)
    if not is_a_try and kind == "thinking":
        return lesson, TutorTurn("bridge", turn.line("wait"), "wait")
    if not is_a_try and kind == "misheard":
        return helping.taken_back(lesson, roleplay)
    if not is_a_try and kind == "why" and first_try and lesson.explainable:
        return lesson, TutorTurn(
            "help", joined(feedback.explanation(lesson.explainable), script.question(lesson, roleplay)), "why"
        )
    if not is_a_try and kind in ("stop", "switch", "goodbye"):  # Nothing is lost: what is left stays due.
        return replace(lesson, done=True, left="stop"), TutorTurn("help", turn.line("revised"), "stop")
    lesson = replace(lesson, misses=lesson.misses + 1)
    if lesson.misses >= TRIES:
        return next_sentence("retry", turn.line("practice_later"), None)
    if kind == "silence":
        return lesson, TutorTurn(
            "retry", joined(turn.line("not_heard"), script.question(lesson, roleplay)), "not heard"
        )
    verdict = "" if not is_a_try else turn.line("partly" if outcome == "fixed" else "practice_not_yet")
    line = joined(verdict, feedback.explanation(form), turn.line("practice_repeat"))
    return replace(lesson, hinted=True), TutorTurn(
        "reformulate", line, "explanation", recalled=False if first_try else None
    )


def summary(lesson: Lesson, roleplay: RolePlay) -> str:
    count = len(roleplay.steps)
    name = "practice_all_right" if lesson.recalled == count else "practice_summary"
    return wording().line(name, lesson.turn, right=str(lesson.recalled), count=str(count))
