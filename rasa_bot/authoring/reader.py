"""From a role-play file to a `RolePlay`, or to every problem in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rapidfuzz import fuzz

from components.detail_values.kinds import KINDS
from components.grammar_checking.edits import ERROR_TYPES
from components.learner_language.structures import FOCUSED_STRUCTURES, STRUCTURES
from components.learner_language.words import CORPUS_LEVELS, plain_words
from components.model_runtime.user_files import read_text
from components.roleplay_script.roleplay import PLACEHOLDER, Answer, RolePlay, Step
from rasa_bot.authoring.lenient_yaml import ANSWER_KEYS, STEP_KEYS, TOP_KEYS
from rasa_bot.authoring.problems import MAX_LISTED, BadRolePlay, Problem, nearest, suggestion
from rasa_bot.authoring.tree import Node, read_tree

FORMAT = 1
MAX_BYTES, MAX_LINE_LETTERS, MAX_STEPS = 500_000, 5000, 1000
FOCUSES = (*ERROR_TYPES, *FOCUSED_STRUCTURES)
OTHER_NAMES = {"past tense": ("past simple", "simple past"), "future": ("future tense",), "modals": ("modal verbs",)}
_GRAMMAR_TERM = re.compile(
    r"\b(tenses?|continuous|progressive|conditionals?|passive|superlatives?|gerunds?|infinitives?|imperatives?|adjectives?|adverbs?"
    r"|prepositions?|plurals?|verbs|(present|past|future) (simple|perfect))\b"
)
TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Document:
    roleplay: RolePlay
    lines: dict[str, int]
    """Where each spoken line, example and choice first stands."""
    answer_lines: list[list[int]]


def name_of(path: Path) -> str:
    return re.sub(r"(\.ya?ml)?(\.txt)?$", "", path.name, flags=re.IGNORECASE)


def read_file(path: Path) -> Document:
    return read(read_text(path, MAX_BYTES), name_of(path), path)


def read(text: str, name: str, source: object) -> Document:
    reader = _Reader()
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > MAX_LINE_LETTERS:
            raise BadRolePlay(source, [Problem(number, f"a line may have {MAX_LINE_LETTERS:,} characters.")])
        if garbled := re.search("[ÂÃ][\x80-\xbf]|â€|\ufffd", line):
            reader.report(
                number, f"`{garbled[0]}` is a letter spoilt by saving. Type it again, and save the file as UTF-8."
            )
    tree = read_tree(text, reader.problems)
    roleplay = reader.roleplay(tree, name) if tree else None
    if reader.problems or roleplay is None:
        raise BadRolePlay(source, reader.problems)
    return Document(roleplay, reader.lines, reader.answer_lines)


@dataclass
class _Reader:
    problems: list[Problem] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict)
    answer_lines: list[list[int]] = field(default_factory=list)
    choices: dict[str, tuple[tuple[str, ...], ...]] = field(default_factory=dict)
    details: dict[str, str] = field(default_factory=dict)
    step_numbers: dict[str, int] = field(default_factory=dict)
    step_count: int = 0
    paths_known: bool = True

    def report(self, line: int, message: str) -> None:
        self.problems.append(Problem(line, message.strip()))

    def entries(self, node: Node | None, what: str, keys: Sequence[str] | None = None) -> dict[str, Node]:
        if node is None or (node.kind == "text" and not node.text):
            return {}
        if node.kind != "mapping":
            first = "say" if keys == STEP_KEYS else keys[0] if keys else "name"
            self.report(
                node.line, f"{what} needs lines with a name and a colon, such as: {first}: {node.text or '...'}"
            )
            return {}
        found: dict[str, Node] = {}
        for key, value in node.pairs:
            name = key.text.lower() if keys else key.text
            if keys and name not in keys:
                if len(self.problems) < MAX_LISTED:
                    self.report(key.line, f"`{key.text}` is not a key of {what}. {suggestion(name, keys, '`{}:`')}")
                    name = nearest(name, keys) or ""
                if name not in keys or name in found:
                    continue
            if name in found:
                fix = (
                    "Join the two lines, or start a new one with a dash: " + f"`- {name}: ...`"
                    if keys and keys != TOP_KEYS
                    else "Join the two, or remove one."
                )
                self.report(
                    key.line, f"`{name}` stands twice in {what}; the first is at line {found[name].line}. {fix}"
                )
            else:
                found[name] = Node(key.line, value.kind, value.text, value.children)
        return found

    def text(self, node: Node | None, key: str) -> str:
        if node and node.kind != "text":
            self.report(node.line, f"`{key}` takes one piece of text. Write it on this line, in quotes.")
        return node.text if node else ""

    @staticmethod
    def items(node: Node | None) -> list[Node]:
        if node is None or (node.kind == "text" and not node.text):
            return []
        return node.children if node.kind == "list" else [node]

    def spoken(self, node: Node | None, key: str) -> str:
        """A line in which choices may stand."""
        text, line = self.text(node, key), node.line if node else 0
        for name in PLACEHOLDER.findall(text):
            if name.strip().lower() not in (known := [*self.choices, *self.details]):
                fix = suggestion(name, known, "`{{}}`") or "Add it under `choices:` or `details:`."
                self.report(line, f"`{{{name}}}` is not one of the choices. {fix}")
        for name in re.findall(r"[(\[<](\w+)[)\]>]", text):
            if name.lower() in (*self.choices, *self.details):
                self.report(line, f"a choice goes in curly brackets. Did you mean `{{{name.lower()}}}`?")
        if re.search("[{}]", PLACEHOLDER.sub("", text)):
            self.report(line, "a curly bracket has no partner. Write a choice like this: {drink}")
        text = PLACEHOLDER.sub(lambda found: f"{{{found[1].strip().lower()}}}", text)
        self.lines.setdefault(text, line)
        return text

    def truth(self, node: Node | None, key: str = "end") -> bool:
        if node and node.text.lower() not in TRUTHS:
            self.report(node.line, f"`{key}` is true or false. Write: {key}: true")
        return bool(node) and TRUTHS.get(node.text.lower() if node else "", True)

    def target(self, node: Node | None) -> int | None:
        if node is None:
            return None
        name = self.text(node, "next").lower()
        if name in self.step_numbers:
            return self.step_numbers[name]
        if name.isdecimal() and len(name) < 6 and 1 <= int(name) <= self.step_count:
            return int(name) - 1
        fix = suggestion(name, self.step_numbers, "`next: {}`") or f"Give a step the line `name: {node.text}`."
        self.report(node.line, f"no step is named `{node.text}`. {fix}")
        self.paths_known = False
        return None

    def read_choices(self, node: Node | None) -> None:
        for name, values in self.entries(node, "`choices`").items():
            met: set[str] = set()
            options = []
            for value in self.items(values):
                # "1/2 a kilo" and "24/7" are one name each.
                names = tuple(filter(None, (n.strip() for n in re.split(r"(?<!\d)/|/(?!\d)", self.text(value, name)))))
                for other in names:
                    if other.lower() in met:
                        self.report(value.line, f"`{other}` stands twice in the choice `{name}`. Remove one.")
                    met.add(other.lower())
                    self.lines.setdefault(other, value.line)
                options += [names] if names else []
            if not options:
                self.report(values.line, f"the choice `{name}` has no values. Write: {name}: [one thing, another]")
            if name.lower() in self.choices:
                self.report(values.line, f"the choice `{name}` stands twice. Join the two, or remove one.")
            self.choices[name.lower()] = tuple(options) or (("",),)

    def read_details(self, node: Node | None) -> None:
        for name, kind in self.entries(node, "`details`").items():
            if name.lower() in (*self.choices, *self.details):
                self.report(kind.line, f"`{name}` stands twice among the choices and details. Rename one.")
            self.details[name.lower()] = self.one_of(kind, "kind of detail", KINDS)

    def anytime_answer(self, node: Node) -> Answer:
        answer = self.answer(node)
        if node.kind == "mapping" and not (answer.examples and answer.reply):
            self.report(node.line, "an `anytime` answer needs `examples` and a `reply`.")
        if answer.next is not None:
            self.report(node.line, "an `anytime` answer leaves the learner at their step. Remove its `next` or `end`.")
        return answer

    def answer(self, node: Node) -> Answer:
        found = self.entries(node, "an answer", ANSWER_KEYS)
        examples = tuple(self.spoken(item, "examples") for item in self.items(found.get("examples")))
        if "examples" in found and not (examples and all(map(plain_words, examples))):
            self.report(
                found["examples"].line,
                "an example is empty. Write one, or remove `examples` to catch every other answer.",
            )
        target = self.target(found.get("next"))
        if self.truth(found.get("end")):
            if target is not None:
                self.report(
                    found["next"].line, "an answer cannot both end the role-play and go on. Remove `next` or `end`."
                )
            target = self.step_count
        return Answer(examples, self.spoken(found.get("reply"), "reply"), target, self.text(found.get("goal"), "goal"))

    def step(self, node: Node, found: dict[str, Node]) -> Step:
        say, nodes = self.spoken(found.get("say"), "say"), self.items(found.get("answers"))
        if not say and node.kind == "mapping" and ("say" not in found or found["say"].kind == "text"):
            self.report(node.line, "this step has nothing to say. Add a line: say: ...")
        answers = tuple(map(self.answer, nodes))
        self.answer_lines.append([answer.line for answer in nodes])
        catching = [
            n.line for n, answer in zip(nodes, answers, strict=True) if not answer.examples and n.kind == "mapping"
        ]
        for line in catching[1:]:
            self.report(
                line, f"the answer at line {catching[0]} already catches everything else. Give this one `examples`."
            )
        end = self.truth(found.get("end"))
        if end and (answers or "next" in found):
            self.report(
                found["end"].line,
                "the role-play ends here, so this step's answers or `next` are never used. "
                "Move `end: true` to a later step.",
            )
        if "hint" in found and not self.items(found.get("use")):
            self.report(found["hint"].line, "a `hint` is given when the step's `use` is missing. Add a line: use: ...")
        if end and (unused := next((key for key in ("use", "long", "goal") if key in found), None)):
            self.report(
                found[unused].line, f"the role-play ends here, so `{unused}` is never used. Move it or remove it."
            )
        return Step(
            say,
            self.text(found.get("name"), "name") or None,
            answers,
            self.target(found.get("next")),
            end,
            use=tuple(map(self.wanted, self.items(found.get("use")))),
            hint=self.spoken(found.get("hint"), "hint"),
            long=self.truth(found.get("long"), "long"),
            goal=self.text(found.get("goal"), "goal"),
        )

    def wanted(self, node: Node) -> str:
        """A structure by its name, or else the very words. A name that we do not know would never be said."""
        text = self.text(node, "use")
        name = " ".join(plain_words(text.replace("-", " ").replace("_", " "))).removeprefix("the ")
        if structure := next(
            (known for known in STRUCTURES if name in (known, known.removesuffix("s"), *OTHER_NAMES.get(known, ()))),
            None,
        ):
            return structure
        if (
            not name
            or _GRAMMAR_TERM.search(name)
            or (len(name) > 8 and fuzz.ratio(name, nearest(name, STRUCTURES) or "") > 85)
        ):
            known = ", ".join(STRUCTURES)
            self.report(
                node.line,
                f"`{text}` is not a structure that the tutor knows. Give the words themselves, or one of: {known}.",
            )
        return text

    def steps(self, nodes: list[Node]) -> tuple[Step, ...]:
        found = [self.entries(node, "a step", STEP_KEYS) for node in nodes]
        self.step_count = len(nodes)
        for number, keys in enumerate(found):
            if (name := keys.get("name")) and name.text:
                first = self.step_numbers.setdefault(name.text.lower(), number)
                if first != number:
                    self.report(
                        name.line,
                        f"the step at line {nodes[first].line} is also named `{name.text}`. "
                        f"Rename this one: name: {name.text}-2",
                    )
        return tuple(map(self.step, nodes, found))

    def one_of(self, node: Node, key: str, known: Sequence[str]) -> str:
        by_spelling = {name.lower(): name for name in known}
        text = self.text(node, key).lower().replace("_", " ").replace("-", " ")
        if text not in by_spelling:
            self.report(node.line, f"`{node.text}` is not a {key} that the tutor knows. {suggestion(text, known)}")
        return by_spelling.get(text, known[0])

    def roleplay(self, tree: Node, name: str) -> RolePlay | None:
        found = self.entries(tree, "the file", TOP_KEYS)
        if "format" in found and found["format"].text != str(FORMAT):
            self.report(found["format"].line, f"this release reads format {FORMAT}. Update Uptake to play this file.")
        self.read_choices(found.get("choices"))
        self.read_details(found.get("details"))
        words = {
            word: self.text(meaning, word) for word, meaning in self.entries(found.get("words"), "`words`").items()
        }
        for key, meaning in found["words"].pairs if "words" in found and found["words"].kind == "mapping" else ():
            if meaning.kind == "text" and not meaning.text:
                self.report(key.line, f"`{key.text}` has no meaning. Write: {key.text}: what it means")
        nodes = self.items(found.get("steps"))
        if not 0 < len(nodes) <= MAX_STEPS:
            self.report(
                found["steps"].line if "steps" in found else 1,
                f"a role-play needs `steps:`, with 1 to {MAX_STEPS:,} steps under it. `uptake new` writes an example.",
            )
            return None
        roleplay = RolePlay(
            name=name,
            title=self.text(found.get("title"), "title") or name,
            level=self.one_of(found["level"], "level", list(CORPUS_LEVELS)) if "level" in found else "A2",
            setting=self.text(found.get("setting"), "setting"),
            focus=tuple(self.one_of(item, "focus", FOCUSES) for item in self.items(found.get("focus"))),
            words=words,
            choices=self.choices,
            steps=self.steps(nodes),
            details=self.details,
            anytime=tuple(map(self.anytime_answer, self.items(found.get("anytime")))),
        )
        self.check_paths(roleplay, [node.line for node in nodes])
        return roleplay

    def check_paths(self, roleplay: RolePlay, lines: list[int]) -> None:
        reached, last = [0], len(roleplay.steps) - 1
        for step in reached:
            reached += {target for _, target in roleplay.exits(step) if target <= last} - set(reached)
        # A misspelt `next` would make good steps look unreachable.
        for step in set(range(last + 1)) - set(reached) if self.paths_known else ():
            self.report(
                lines[step],
                f"this step is unreachable: nothing leads to it. "
                f"Add `next: {roleplay.label(step)}` to an answer, or remove the step.",
            )
        final = roleplay.steps[last]
        if (
            not final.end
            and final.next is None
            and any(answer is None or answer.next is None for answer, _ in roleplay.exits(last))
        ):
            self.report(
                lines[last],
                "there is no way to end: nothing follows the last step. Finish with a step that has `end: true`.",
            )
        elif trapped := sorted(set(reached) - roleplay.turns_to_end().keys()):
            self.report(
                lines[trapped[-1]],
                "there is no way to end from this step. Let an answer's `next` lead on to a step with `end: true`.",
            )
