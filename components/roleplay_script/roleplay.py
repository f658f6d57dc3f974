"""A role-play, checked and ready to play."""

import re
from collections.abc import Iterable

from msgspec import Struct

from components.detail_values.kinds import SAMPLES
from components.learner_language.faults import ErrorInClause
from components.learner_language.words import plain_words

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_TAKES_NO_ON = re.compile(r"(to(day|night|morrow)|yesterday|next|last|this|in|the day|a week)\b|.* (ago|from now)$")


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.?!]) ", text)


def openings(examples: Iterable[str]) -> set[str]:
    """Their first words, which show a yes or a no."""
    return {word for example in examples for word in plain_words(example)[:1]}


class Answer(Struct, frozen=True, omit_defaults=True):
    examples: tuple[str, ...] = ()
    """With none, the answer catches everything else."""
    reply: str = ""
    next: int | None = None
    """The step that follows; one past the last ends the role-play."""
    goal: str = ""

    @property
    def choices(self) -> set[str]:
        return {name for example in self.examples for name in PLACEHOLDER.findall(example)}


class Step(Struct, frozen=True, omit_defaults=True):
    say: str
    name: str | None = None
    answers: tuple[Answer, ...] = ()
    next: int | None = None
    end: bool = False
    use: tuple[str, ...] = ()
    """An answer should have one of these words or structures."""
    hint: str = ""
    long: bool = False
    goal: str = ""
    """Met by any answer that leads on."""
    mend: ErrorInClause | None = None
    """In a practice, the learner's own sentence that they are to put right."""

    @property
    def catch_all(self) -> int | None:
        """The number of the answer that catches everything else."""
        return next((number for number, answer in enumerate(self.answers) if not answer.examples), None)


class RolePlay(Struct, frozen=True, omit_defaults=True):
    name: str
    title: str
    steps: tuple[Step, ...]
    level: str = "A2"
    setting: str = ""
    focus: tuple[str, ...] = ()
    words: dict[str, str] = {}
    choices: dict[str, tuple[tuple[str, ...], ...]] = {}
    """For each choice its values, and for each value its names."""
    details: dict[str, str] = {}
    """What is said freely and used like a choice, each with its kind."""
    anytime: tuple[Answer, ...] = ()
    """Answers that fit at every step, and leave the learner at it."""

    @property
    def goals(self) -> list[str]:
        named = (goal for step in self.steps for goal in (step.goal, *(answer.goal for answer in step.answers)))
        return list(dict.fromkeys(filter(None, (*named, *(answer.goal for answer in self.anytime)))))

    @property
    def is_practice(self) -> bool:
        return self.steps[0].mend is not None

    def after(self, step: int, answer: Answer | None) -> int:
        targets = (answer.next if answer else None, self.steps[step].next, step + 1)
        return next(target for target in targets if target is not None)

    def exits(self, step: int) -> list[tuple[Answer | None, int]]:
        here = self.steps[step]
        return [] if here.end else [(answer, self.after(step, answer)) for answer in here.answers or (None,)]

    def reached_from(self, start: int, not_past: int | None = None) -> set[int]:
        """With `start` itself. One past the last step stands for the end."""
        reached = [start]
        for step in reached:
            if step != not_past and step < len(self.steps):
                reached += {target for _, target in self.exits(step)}.difference(reached)
        return set(reached)

    def turns_to_end(self) -> dict[int, int]:
        """For each step from which the end can be reached, the fewest turns that takes."""
        turns = {i: 0 for i, step in enumerate(self.steps) if step.end} | {len(self.steps): 0}
        sources: dict[int, list[int]] = {}
        for step in range(len(self.steps)):
            for _, target in self.exits(step):
                sources.setdefault(target, []).append(step)
        reached = list(turns)
        for target in reached:
            for step in sources.get(target, ()):
                if step not in turns:
                    turns[step] = turns[target] + 1
                    reached.append(step)
        return turns

    def way_on(self, step: int) -> Answer | None:
        """For a learner who is stuck: the first answer that leads on and never back here, or else towards the end."""
        turns, exits = self.turns_to_end(), self.exits(step)
        onward = [answer for answer, target in exits if target > step and target in turns]
        return onward[0] if onward else min(exits, key=lambda way: turns.get(way[1], len(self.steps) + 1))[0]

    def label(self, step: int) -> str | int:
        step = min(step, len(self.steps) - 1)
        return self.steps[step].name or step + 1

    def values_of(self, name: str) -> list[str]:
        """A choice's values by their first names, or a sample of a detail."""
        return [SAMPLES[self.details[name]]] if name in self.details else [names[0] for names in self.choices[name]]

    def needed_after(self, step: int, answer: Answer | None) -> list[str]:
        """The values that the tutor will say next, of those that a learner can give."""
        target = self.after(step, answer)
        lines = (answer.reply if answer else "", self.steps[target].say if step != target < len(self.steps) else "")
        names = dict.fromkeys(PLACEHOLDER.findall(" ".join(lines)))
        given = {name for own in self.steps for other in own.answers for name in other.choices} if names else set()
        return [name for name in names if name in given or name in self.details]

    def fill(self, line: str, chosen: dict[str, str]) -> str:
        """What nobody gave takes its first value, or a sample: that serves for examples."""

        def value(found: re.Match[str]) -> str:
            text = chosen.get(found[1]) or self.values_of(found[1])[0]
            opens = not line[: found.start()].strip() or line[: found.start()].rstrip().endswith((".", "?", "!"))
            return text[:1].upper() + text[1:] if opens else text

        dates = (name for name, kind in self.details.items() if kind == "date")
        for name in (name for name in dates if _TAKES_NO_ON.match(chosen.get(name, ""))):
            line = re.sub(rf"\b[Oo]n (?={re.escape(f'{{{name}}}')})", "", line)
        return PLACEHOLDER.sub(value, line)
