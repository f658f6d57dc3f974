"""From a role-play as it is written to one that can be played, with the checks that span its parts."""

import re
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from components.learner_language.structures import STRUCTURES
from components.learner_language.words import plain_words
from components.roleplay_script.roleplay import Answer, RolePlay, Step
from rasa_bot.authoring.file_format import FORMAT, AnytimeAnswer, WrittenAnswer, WrittenRolePlay, WrittenStep
from rasa_bot.authoring.nodes import Node
from rasa_bot.authoring.problems import MAX_LISTED, Problem, nearest, suggestion

MAX_STEPS = 1000
OTHER_NAMES = {"past tense": ("past simple", "simple past"), "future": ("future tense",), "modals": ("modal verbs",)}
_GRAMMAR_TERM = re.compile(
    r"\b(tenses?|continuous|progressive|conditionals?|passive|superlatives?|gerunds?|infinitives?|imperatives?"
    r"|adjectives?|adverbs?|prepositions?|plurals?|verbs|(present|past|future) (simple|perfect))\b"
)


def names_in(value: str) -> tuple[str, ...]:
    """A slash parts the names of a choice's value, but "1/2 a kilo" and "24/7" are one name each."""
    return tuple(filter(None, (name.strip() for name in re.split(r"(?<!\d)/|/(?!\d)", value))))


def step_number(names: list[str], given: str) -> int | None:
    """From 0, of the step with this name, or else with this number."""
    given, names = given.lower(), [name.lower() for name in names]
    if given and given in names:
        return names.index(given)
    return int(given) - 1 if given.isdecimal() and len(given) < 6 and 1 <= int(given) <= len(names) else None


def _is_unclear(node: Node) -> bool:
    return any(own.unclear for own in node.walk())


@dataclass
class Builder:
    file: WrittenRolePlay
    problems: list[Problem]
    lines: dict[str, int] = field(default_factory=dict)
    _paths_known: bool = True

    def _report(self, line: int, message: str, in_form: str = "", warning: bool = False) -> None:
        self.problems.append(Problem(line, message.strip(), warning, in_form=in_form))

    def roleplay(self, name: str) -> RolePlay | None:
        file = self.file
        if file.format != str(FORMAT):
            self._report(
                file.line_of("format"), f"this release reads format {FORMAT}. Update Uptake to play this file."
            )
        for word in file.node.items("words"):
            if not word.text and not word.unclear:
                message = f"`{word.key}` has no meaning. Write: {word.key}: what it means"
                self._report(word.line, message, "say what this word means.")
        choices = self._choices()
        if not 0 < len(file.steps) <= MAX_STEPS:
            self._report(
                file.line_of("steps"),
                f"a role-play needs `steps:`, with 1 to {MAX_STEPS:,} steps under it, such as: - say: Hello!",
                f"a role-play needs 1 to {MAX_STEPS:,} steps.",
            )
            return None
        self._check_step_names()
        roleplay = RolePlay(
            name=name,
            title=file.title or name,
            level=file.level,
            setting=file.setting,
            focus=tuple(file.focus),
            words=file.words,
            choices=choices,
            steps=tuple(map(self._step, file.steps)),
            details={key.lower(): kind for key, kind in file.details.items()},
            anytime=tuple(map(self._anytime_answer, file.anytime)),
        )
        self._check_paths(roleplay)
        return roleplay

    def _choices(self) -> dict[str, tuple[tuple[str, ...], ...]]:
        choices, spellings = {}, dict[str, str]()
        for entry in self.file.node.items("choices"):
            met: set[str] = set()
            for value, name in [(own, name) for own in entry.children for name in names_in(own.text)]:
                if name.lower() in met:
                    self._report(value.line, f"`{name}` stands twice in the choice `{entry.key}`. Remove one.")
                met.add(name.lower())
                self.lines.setdefault(name, value.line)
            self._check_commas(entry, "value")
            if not met and not _is_unclear(entry):
                message = f"the choice `{entry.key}` has no values. Write: {entry.key}: [one thing, another]"
                self._report(entry.line, message, "this choice needs some values.")
            choices[entry.key.lower()] = tuple(filter(None, (names_in(own.text) for own in entry.children))) or (("",),)
        for table in ("choices", "details"):
            for entry in self.file.node.items(table):
                spelling = f"{table}: {entry.key}"
                if spellings.setdefault(entry.key.lower(), spelling) != spelling:
                    self._report(entry.line, f"`{entry.key}` stands twice among the choices and details. Rename one.")
        return choices

    def _check_commas(self, listed: Node | None, what: str) -> None:
        """A list's only item, if it has commas, was probably meant as several."""
        for item in listed.children if listed and len(listed.children) == 1 else ():
            if ", " in item.text:
                one = f'"{item.text}" is one {what}. If it is several, give each'
                self._report(item.line, f"{one} a line of its own, after a dash.", f"{one} a box of its own.", True)

    def _check_step_names(self) -> None:
        first: dict[str, int] = {}
        for number, step in enumerate(self.file.steps):
            if step.name and (other := first.setdefault(step.name.lower(), number)) != number:
                self._report(
                    step.line_of("name"),
                    f"the step at line {self.file.steps[other].line_of()} is also named `{step.name}`. "
                    f"Rename this one: name: {step.name}-2",
                    f"step {other + 1} has this name too. Rename one.",
                )

    def _target(self, part: WrittenStep | WrittenAnswer | AnytimeAnswer) -> int | None:
        if not part.has("next"):
            return None
        names = [step.name for step in self.file.steps]
        if (number := step_number(names, part.next)) is None:
            known = [name.lower() for name in names if name and len(self.problems) < MAX_LISTED]
            fix = suggestion(part.next, known, "`next: {}`") or f"Give a step the line `name: {part.next}`."
            message = f"no step is named `{part.next}`. {fix}"
            names_and_this = [part.node.get("next"), *(step.node.get("name") for step in self.file.steps)]
            if not any(own and own.unclear for own in names_and_this):
                self._report(part.line_of("next"), message, "that step is not there. Choose another.")
            self._paths_known = False
        return number

    def _answer(self, answer: WrittenAnswer | AnytimeAnswer) -> Answer:
        examples = answer.node.get("examples")
        if examples and not _is_unclear(examples) and not (answer.examples and all(map(plain_words, answer.examples))):
            self._report(
                next((own.line for own in examples.children if not plain_words(own.text)), examples.line),
                "an example is empty. Write one, or remove `examples` to catch every other answer.",
                "an example needs some words.",
            )
        target = self._target(answer)
        if answer.end and target is not None:
            both = "an answer cannot both end the role-play and go on."
            self._report(answer.line_of("next"), f"{both} Remove `next` or `end`.", both)
        return Answer(tuple(answer.examples), answer.reply, len(self.file.steps) if answer.end else target, answer.goal)

    def _anytime_answer(self, written: AnytimeAnswer) -> Answer:
        answer, line = self._answer(written), written.line_of()
        if not (answer.examples and answer.reply) and not _is_unclear(written.node):
            self._report(line, "an `anytime` answer needs `examples` and a `reply`.", "give an example and a reply.")
        if answer.next is not None:
            stays = "answer leaves the learner at their step"
            self._report(
                line, f"an `anytime` {stays}. Remove its `next` or `end`.", f"this {stays}, so it cannot go on."
            )
        return answer

    def _check_catch_alls(self, answers: list[WrittenAnswer]) -> None:
        first = None
        for number, answer in enumerate(answers):
            if answer.has("examples") or answer.node.unclear:
                continue
            above, line = answers[number - 1], answer.line_of()
            keys = [own.key for own in answer.node.children if own.text]
            # Either the dash is a slip, or the answer above goes without these on purpose. Only the teacher knows.
            may_be_above = number and keys and above.examples and not any(map(above.has, keys))
            if may_be_above and (answer.reply or not answer.has("reply")):
                lacking = "that" if answer.reply else "this"
                self._report(
                    line,
                    f"the dash starts a new answer, which catches everything else. If this `{keys[0]}` is for the "
                    f'answer above, remove the dash. If not, give {lacking} one `reply: ""`.',
                    "this answer has no examples, so it catches everything else. Was it meant for the answer above?",
                    warning=first is None,
                )
            elif first is not None:
                catches = "already catches everything else. Give this one"
                message = f"the answer at line {answers[first].line_of()} {catches} `examples`."
                self._report(line, message, f"answer {first + 1} {catches} an example.")
            elif not any(own.text for own in answer.node.children):
                self._report(line, "this answer is empty, so it catches everything else, and moves on.", warning=True)
            first = number if first is None else first

    def _step(self, step: WrittenStep) -> Step:
        if not step.say and not _is_unclear(step.node):
            message = "this step has nothing to say. Add a line: say: ..."
            self._report(step.line_of("say"), message, "write what the tutor says.")
        self._check_catch_alls(step.answers)
        self._check_commas(step.node.get("use"), "phrase to use")
        ends = "the role-play ends here, so"
        if step.end and (step.answers or step.has("next")):
            self._report(
                step.line_of("end"),
                f"{ends} this step's answers or `next` are never used. Move `end: true` to a later step.",
                f"{ends} this step cannot have answers or go on. End at a later step.",
            )
        if step.has("hint") and not step.use and not _is_unclear(step.node):
            self._report(
                step.line_of("hint"),
                "a `hint` is given when the step's `use` is missing. Add a line: use: ...",
                "a hint is given when the language to use is missing. Add some, or remove the hint.",
            )
        if step.end and (unused := next(filter(step.has, ("use", "long", "goal")), None)):
            message = f"{ends} `{unused}` is never used. Move it or remove it."
            self._report(step.line_of(unused), message, f"{ends} this is never used. Remove it.")
        return Step(
            step.say,
            step.name or None,
            tuple(map(self._answer, step.answers)),
            self._target(step),
            step.end,
            use=tuple(map(self._wanted, step.node.items("use"))),
            hint=step.hint,
            long=step.long,
            goal=step.goal,
        )

    def _wanted(self, node: Node) -> str:
        """A structure by its name, or else the very words. A name that we do not know would never be said."""
        name = " ".join(plain_words(node.text.replace("-", " ").replace("_", " "))).removeprefix("the ")
        for known in STRUCTURES:
            if name in (known, known.removesuffix("s"), *OTHER_NAMES.get(known, ())):
                return known
        is_misspelt = len(name) > 8 and fuzz.ratio(name, nearest(name, STRUCTURES) or "") > 85
        if (not name or _GRAMMAR_TERM.search(name) or is_misspelt) and not node.unclear:
            self._report(
                node.line,
                f"`{node.text}` is not a structure that the tutor knows. "
                f"Give the words themselves, or one of: {', '.join(STRUCTURES)}.",
            )
        return node.text

    def _check_paths(self, roleplay: RolePlay) -> None:
        lines, last = [step.line_of() for step in self.file.steps], len(roleplay.steps) - 1
        reached = roleplay.reached_from(0)
        # A misspelt `next` would make good steps look unreachable.
        for step in set(range(last + 1)) - reached if self._paths_known else ():
            self._report(
                lines[step],
                "this step is unreachable: nothing leads to it. "
                f"Add `next: {roleplay.label(step)}` to an answer, or remove the step.",
                "nothing leads to this step. Let an answer go to it, move it before the end, or remove it.",
            )
        final = roleplay.steps[last]
        falls_off = any(answer is None or answer.next is None for answer, _ in roleplay.exits(last))
        if falls_off and final.next is None:
            no_end = "there is no way to end: nothing follows the last step. Finish with a step"
            self._report(lines[last], f"{no_end} that has `end: true`.", f"{no_end} where the role-play ends.")
        elif trapped := sorted(reached - roleplay.turns_to_end().keys()):
            self._report(
                lines[trapped[-1]],
                "there is no way to end from this step. Let an answer's `next` lead on to a step with `end: true`.",
                "there is no way to end from this step. Let one of its answers go on to a later one.",
            )
