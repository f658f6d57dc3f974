"""From the states of the stories' bot to a role-play's steps. States that play alike are one step."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from components.roleplay_script.roleplay import PLACEHOLDER, Answer, RolePlay, Step
from rasa_bot.authoring.building import MAX_STEPS
from rasa_bot.authoring.stories.bot import Bot, Line, State
from rasa_bot.authoring.stories.domain import Variation
from rasa_bot.authoring.stories.paths import Paths
from rasa_bot.authoring.stories.source import is_true, refusal, text, texts
from rasa_bot.authoring.stories.ways import Way, same_words

MAX_EXAMPLES = 100_000
GO_ON = "Go on."
FAREWELL = Answer(("That's all, thank you. Goodbye.", "Goodbye.", "I have to go now."), "Goodbye!")
_ENDED = -1

Place = tuple[int, Line]
"""The states that play alike, by number, and the line that the tutor says there."""


def _said(lines: Sequence[Line]) -> str:
    return " ".join(line.text for line in lines if line.text)


def _noted(lines: Sequence[Line], key: str) -> str:
    return next((text(own.variation.metadata[key], f"`{key}`") for own in lines if key in own.variation.metadata), "")


def _alike(paths: Paths, bot: Bot) -> dict[State | None, int]:
    """A number for each state. It is the same for two states only if every talk from them is the same."""
    kinds: dict[Hashable, int] = {}
    exits = {
        state: [
            (kinds.setdefault((w.saying.examples, w.values, w.outcome.lines), len(kinds)), w.outcome.state)
            for w in ways
        ]
        for state, ways in paths.ways.items()
        if any(not way.is_aside for way in ways)
    }
    states = list(exits)
    places: dict[State | None, int] = {state: place for place, state in enumerate(states)}
    links = [[(kind, places.get(to, _ENDED)) for kind, to in exits[state]] for state in states]
    numbers, count = [0] * len(states) + [_ENDED], 1
    while True:
        bot.spend(paths.opening[-1].variation.line, sum(map(len, links)) // 20)
        found: dict[Hashable, int] = {}
        own = [(numbers[i], frozenset((kind, numbers[to]) for kind, to in ways)) for i, ways in enumerate(links)]
        numbers = [found.setdefault(key, len(found)) for key in own] + [_ENDED]
        if len(found) <= count:
            return defaultdict(lambda: _ENDED, zip(states, numbers, strict=False))
        count = len(found)


@dataclass
class _Exit:
    """The ways that make one answer."""

    ways: list[Way]
    lines: tuple[Line, ...]
    """Of the reply."""
    target: Place | None


@dataclass
class Steps:
    bot: Bot
    paths: Paths
    lines: dict[str, int] = field(default_factory=dict)
    answer_lines: list[list[int]] = field(default_factory=list)
    _example_count: int = 0

    def __post_init__(self) -> None:
        self._numbers = _alike(self.paths, self.bot)
        self._states = {self._numbers[state]: state for state in reversed(self.paths.ways)}
        self._anytime = list(self.paths.anytime)
        self.lines |= self.paths.example_lines

    def _arrival(self, way: Way, here: Place) -> tuple[tuple[Line, ...], Place | None]:
        """The last line is the next step's own, and those before it are the reply."""
        number = self._numbers[way.outcome.state]
        lines = tuple(line for line in way.outcome.lines if line.text or line.variation.metadata)
        if number == here[0] and (not lines or "step" not in lines[-1].variation.metadata):
            return lines, here  # A tutor that stays says only the reply, so that holds any question too.
        if lines and lines[-1].text and not is_true(lines[-1].variation.metadata.get("reply")):
            return lines[:-1], (number, lines[-1])
        silent = Line(GO_ON, "go_on", Variation(GO_ON, way.saying.line))
        return lines, None if number == _ENDED else (number, silent)

    def _exits(self, here: Place) -> list[_Exit]:
        found: dict[Hashable, _Exit] = {}
        for way in self.paths.ways[self._states[here[0]]] if here[0] != _ENDED else ():
            if way.outcome.lines and is_true(way.outcome.lines[0].variation.metadata.get("anytime")):
                self._anytime.append(way)
                continue
            lines, target = self._arrival(way, here)
            found.setdefault((way.group, lines, target), _Exit([], lines, target)).ways.append(way)
        return list(found.values())

    def _places(self) -> dict[Place, list[_Exit]]:
        """Each step before those that it leads to, as far as loops allow."""
        said = [line for line in self.paths.opening if line.text] or [Line(GO_ON, "go_on", Variation(GO_ON, 1))]
        first = self._numbers[next(iter(self.paths.ways))], said[-1]._replace(text=_said(said))
        exits, finished = {first: self._exits(first)}, []
        stack = [(first, [way.target for way in exits[first]])]
        while stack:
            if not stack[-1][1]:
                finished.append(stack.pop()[0])
            elif (place := stack[-1][1].pop()) and place not in exits:
                exits[place] = self._exits(place)
                stack.append((place, [way.target for way in exits[place]]))
                if len(exits) > MAX_STEPS:
                    message = (
                        f"these stories make over {MAX_STEPS:,} steps. Part them, or let fewer slots matter at once."
                    )
                    raise refusal(place[1].variation.line, message)
        order = finished[::-1]
        numbers = [_noted([line], "step") for _, line in order]
        if all(number.isdecimal() and len(number) < 9 for number in numbers):
            order[1:] = sorted(order[1:], key=lambda place: int(_noted([place[1]], "step")))
        return {place: exits[place] for place in order}

    def _examples(self, ways: list[Way]) -> tuple[str, ...]:
        if not all(way.saying.examples for way in ways):
            return ()
        cases = [(way.saying, dict(way.values)) for way in ways]
        for slot in dict.fromkeys(name for way in ways for name, _ in way.values):
            # Values that were told apart, but lead the same way from here, are one choice again.
            joined: dict[Hashable, tuple] = {}
            for saying, values in cases:
                key = saying, frozenset(pair for pair in values.items() if pair[0] != slot)
                own = joined.setdefault(key, (saying, values))[1]
                own |= {slot: own[slot] | values[slot]} if slot in values else {}
            cases = list(joined.values())
        found: dict[str, str] = {}
        for saying, values in cases:
            names = {name: self.bot.values.part(name, keys) for name, keys in values.items()}
            self._example_count += len(saying.examples)
            if self._example_count > MAX_EXAMPLES:
                raise refusal(saying.line, f"the steps have over {MAX_EXAMPLES:,} examples in all. Use fewer.")
            for example in saying.examples:
                renamed = with_names(example, names)
                found.setdefault(same_words(renamed), renamed)
                self.lines.setdefault(renamed, self.lines.get(example, saying.line))
        return tuple(found.values())

    def _spoken(self, lines: Sequence[Line]) -> str:
        self.lines.setdefault(_said(lines), lines[0].variation.line if lines else 1)
        return _said(lines)

    def _anytime_answers(self) -> dict[str, Answer]:
        """By their intents."""
        groups = defaultdict[tuple[Line, ...], list[Way]](list)
        for way in self._anytime:
            groups[way.outcome.lines if way.is_aside else way.outcome.lines[:1]].append(way)
        answers = {
            ways[0].saying.intent: Answer(
                self._examples(list({way.saying: way for way in ways}.values())),
                self._spoken(lines),
                goal=_noted(lines, "goal"),
            )
            for lines, ways in groups.items()
        }
        return {intent: answer for intent, answer in answers.items() if answer.examples and answer.reply}

    def roleplay(self, name: str) -> RolePlay:
        """Its choices, details and title are still to be added."""
        places = self._places()
        numbers: dict[Place | None, int] = {place: number for number, place in enumerate([*places, None])}
        steps, names = [], set[str]()
        for (_, line), exits in places.items():
            answers = [
                Answer(self._examples(e.ways), self._spoken(e.lines), numbers[e.target], _noted(e.lines, "goal"))
                for e in exits
            ]
            self.answer_lines.append([own.ways[0].saying.line for own in exits])
            metadata = line.variation.metadata
            label = _noted([line], "name") or ("" if "step" in metadata else _label(line.response))
            step = Step(
                self._spoken([line]),
                _unused(label, names) if label else None,
                tuple(answers),
                end=not answers,
                use=texts(metadata.get("use"), "`use`"),
                hint=_noted([line], "hint"),
                long=is_true(metadata.get("long")),
                goal=_noted([line], "goal"),
            )
            self.lines.setdefault(step.hint, line.variation.line)
            steps.append(step)
        anytime = self._anytime_answers()
        roleplay = self._with_an_end(RolePlay(name, name, tuple(steps)), anytime)
        return replace(roleplay, steps=tuple(map(self._open, roleplay.steps, self.answer_lines)))

    def _with_an_end(self, roleplay: RolePlay, anytime: dict[str, Answer]) -> RolePlay:
        """A loop that no story leaves can be left by saying goodbye."""
        steps, ending = list(roleplay.steps), roleplay.turns_to_end()
        loops = {to for at in range(len(steps)) for _, to in roleplay.exits(at) if to <= at and to not in ending}
        parting = next((intent for intent in anytime if re.search("bye", intent)), "")
        for number in loops:
            farewell = replace(anytime.get(parting, FAREWELL), next=len(steps))
            steps[number] = replace(steps[number], answers=(*steps[number].answers, farewell))
            self.answer_lines[number].append(line := self.lines[steps[number].say])
            message = f'no story ends once it is here, so the learner can leave with "{farewell.examples[0]}"'
            self.bot.notes.warn(line, message)
        return replace(roleplay, steps=tuple(steps), anytime=tuple(anytime.values()))

    @staticmethod
    def _open(step: Step, answer_lines: list[int]) -> Step:
        """A step at which anything leads straight on needs no answers."""
        if len(step.answers) != 1 or step.answers[0] != Answer(next=step.answers[0].next):
            return step
        answer_lines.clear()
        return replace(step, answers=(), next=step.answers[0].next)


def with_names(line: str, names: dict[str, str]) -> str:
    return PLACEHOLDER.sub(lambda found: f"{{{names.get(found[1], found[1])}}}", line)


def _label(response: str) -> str:
    return "" if response.startswith('"') else response.removeprefix("utter_")


def _unused(label: str, taken: set[str]) -> str:
    name, number = label, 1
    while name.lower() in taken:
        name = f"{label}-{(number := number + 1)}"
    taken.add(name.lower())
    return name
