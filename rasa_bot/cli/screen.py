"""What the learner sees in the terminal, or the JSON lines that stand in for it."""

from collections.abc import Sequence

from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from components.disfluency_tagging.tagger import DisfluencyTagger, TagStream
from components.learner_language.words import Word
from components.roleplay_script.roleplay import RolePlay
from components.tutoring.lesson import Profile
from components.tutoring.record import Record
from components.tutoring.review import Review
from rasa_bot.cli.review import checklist, show_review
from rasa_bot.markup import marked, tagged
from rasa_bot.terminal import drawn, out, print_json, safe

LEARNER = Text("  You  ", "bold")
TUTOR = Text("Tutor  ", "bold cyan")


def turn_json(
    record: Record, roleplay: RolePlay, waited_secs: float | None, review: Review | None
) -> dict[str, object]:
    line: dict[str, object] = {
        "heard": record.heard,
        "understood": record.tutor.understood and record.tutor.understood.summary(),
        "move": record.tutor.move,
        "method": record.tutor.method,
        "say": record.tutor.say,
        "step": roleplay.label(record.lesson.step),
        "waited_secs": waited_secs,
        "done": record.lesson.done,
    }
    if roleplay.goals:
        line["goals"] = {goal: goal in record.lesson.goals_met for goal in roleplay.goals}
    return line | ({"review": review.as_json()} if review else {})


class Screen:
    def __init__(self, roleplay: RolePlay, as_json: bool) -> None:
        self._roleplay, self._as_json = roleplay, as_json
        self._live: Live | None = None
        self._shown: object = None
        self._goals_met: tuple[str, ...] = ()
        self._stream: TagStream | None = None

    def setting(self, profile: Profile, how: str) -> None:
        if self._as_json:
            return
        settings, roleplay = profile.settings, self._roleplay
        level = settings.level or roleplay.level
        about = f"{profile.name}: level {level}, waits {settings.patience_secs:g} s, corrects {settings.correct}"
        body = Text("\n\n").join(
            Text(safe(text), style)
            for text, style in (
                (roleplay.setting, ""),
                (checklist(dict.fromkeys(roleplay.goals, False)), ""),
                (f"{how}\n{about}", "dim"),
            )
            if text
        )
        out.print(
            Panel(
                body,
                title=Text(safe(roleplay.title), "bold"),
                title_align="left",
                border_style="cyan",
                width=min(out.width, 88),
            ),
            soft_wrap=False,
        )

    def prompt(self) -> None:
        if out.is_terminal and not self._as_json:
            out.print(LEARNER, end="")

    def hearing(self, words: Sequence[Word], state: str, tagger: DisfluencyTagger, level: int | None) -> None:
        """The learner's words so far, redrawn in place."""
        if self._as_json or not out.is_terminal or self._shown == (words, state):
            return
        if self._live is None or self._stream is None:
            self._live, self._stream = Live(console=out, auto_refresh=False, transient=True), TagStream(tagger, level)
            self._live.start()
        self._shown = (words, state)
        self._stream.update(words)
        marked_words = drawn(tagged(words, self._stream.tags().roles))
        self._live.update(Text.assemble(LEARNER, marked_words, (f"  ● {state}", "dim green")), refresh=True)

    def clear(self) -> None:
        if self._live:
            self._live.stop()
        self._live = self._shown = None

    def turn(self, record: Record, waited_secs: float | None, echo: bool, review: Review | None) -> None:
        """The last turn comes with the review."""
        self.clear()
        if self._as_json:
            print_json(turn_json(record, self._roleplay, waited_secs, review))
            return
        if record.heard and echo:
            out.print(
                Text.assemble(
                    LEARNER, drawn(marked(record.heard)) if record.heard.words else Text("(nothing heard)", "dim")
                )
            )
        for goal in (goal for goal in record.lesson.goals_met if goal not in self._goals_met):
            out.print(safe(f"       {checklist({goal: True})}"), style="green")
        self._goals_met = record.lesson.goals_met
        said = record.tutor.before_summary
        out.print(Text.assemble(TUTOR, (safe(said), "cyan" if record.tutor.move == "continue" else "yellow")))
        if review and not self._roleplay.is_practice:
            show_review(review)
        if record.tutor.summary:
            out.print(
                Panel(
                    Text(safe(record.tutor.summary)),
                    title="Summary",
                    title_align="left",
                    border_style="green",
                    width=min(out.width, 88),
                ),
                soft_wrap=False,
            )
