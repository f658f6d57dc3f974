"""The few lines that the tutor says at the end of a role-play. The review has the rest."""

from components.tutoring.lesson import Lesson
from components.tutoring.wording import joined, listed, wording

ITEMS, ITEMS_IF_SAVED_UP = 2, 5


def summary(lesson: Lesson) -> str:
    lines, turn = wording(), lesson.turn
    most = ITEMS_IF_SAVED_UP if lesson.profile.settings.correct == "at-end" else ITEMS
    still_wrong = [correction for correction in lesson.corrections if correction.outcome != "fixed"]
    # A clause with one error mended and another left is not the learner's own work.
    unfinished = {(correction.turn, correction.said) for correction in still_wrong}
    mended = [c for c in lesson.corrections if c.outcome == "fixed" and (c.turn, c.said) not in unfinished]
    fixed = list(
        dict.fromkeys([*filter(None, (mend.clause for mend in lesson.self_corrections)), *(c.right for c in mended)])
    )[-ITEMS:]
    practise = list(dict.fromkeys(c.right for c in sorted(still_wrong, key=lambda c: c.outcome == "told")))[-most:]
    spoken_of = sum(correction.right in (*fixed, *practise) for correction in lesson.corrections)
    return joined(
        lines.line("summary_end", turn),
        lines.line("summary_fixed", turn, items=listed(fixed)) if fixed else None,
        lines.line("summary_practise", turn, items=listed(practise)) if practise else None,
        lines.line("summary_more", turn, count=str(lesson.errors_found)) if lesson.errors_found > spoken_of else None,
        lines.line("summary_clean", turn) if not lesson.errors_found and not lesson.corrections else None,
    )
