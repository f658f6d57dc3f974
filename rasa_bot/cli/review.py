"""A talk's transcript and review in the terminal."""

import shlex

from rich.text import Text

from components.tutoring.review import Review
from rasa_bot.markup import marked
from rasa_bot.records.names import GUEST
from rasa_bot.records.progress import OUTCOMES
from rasa_bot.terminal import drawn, out, safe


def checklist(goals: dict[str, bool]) -> str:
    return "\n".join(f"[{'x' if met else ' '}] {goal}" for goal, met in goals.items())


def show_transcript(review: Review, speaker: str = "Learner", with_tutor: bool = True) -> None:
    for exchange in review.exchanges:
        if exchange.heard:
            misheard = (" (misheard)" * exchange.undone, "dim")
            out.print(Text.assemble(f"{speaker:>7}  ", drawn(marked(exchange.heard, exchange.errors)), misheard))
        for mend in exchange.self_corrections:
            out.print(safe(f'         fixed alone: "{mend.said}" became "{mend.mended}"'), style="green")
        for fix in exchange.corrections:
            note = f'{fix.type}, {OUTCOMES[fix.outcome]}: "{fix.right}". {fix.why}'
            out.print(safe(f"         {note}".rstrip()), style="yellow")
        if with_tutor:
            out.print(safe(f"  Tutor  {exchange.tutor.say}"), style="cyan")
    if review.goals:
        out.print(safe(checklist(review.goals)))


def show_review(review: Review) -> None:
    """The tutor's lines are still on the screen, so only the learner's are shown again."""
    out.print(f"\nReview. Corrections: {len(review.corrections)}", style="bold")
    show_transcript(review, "You", with_tutor=False)
    if review.words_needed:
        out.print(safe(f"Words you needed: {', '.join(review.words_needed)}"))
    if review.corrections:
        name = review.records[0].lesson.profile.name or GUEST
        learner = "" if name == GUEST else f" --learner {shlex.quote(name)}"
        out.print(safe(f"To say these again: uptake practise --last{learner}"))
