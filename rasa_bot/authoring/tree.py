"""A file's YAML as text, lists and mappings that know their lines. Nothing becomes a number or a truth value."""

from dataclasses import dataclass, field
from typing import Literal

import yaml

from rasa_bot.authoring.lenient_yaml import as_yaml, cleaned_lines, realigned
from rasa_bot.authoring.problems import Problem, Refused

MAX_DEPTH = 12


@dataclass
class Node:
    line: int
    kind: Literal["text", "list", "mapping"]
    text: str = ""
    children: list["Node"] = field(default_factory=list)
    """A mapping's keys and values, in turn. Repeated keys are kept."""

    @property
    def pairs(self) -> list[tuple["Node", "Node"]]:
        return list(zip(self.children[::2], self.children[1::2], strict=False))


def _build(text: str) -> Node:
    opened = [Node(1, "list")]
    for event in yaml.parse(text, yaml.CBaseLoader):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.AliasEvent):
            raise Refused(
                Problem(line, f"`*{event.anchor}` repeats another part of the file. Write that part out again here.")
            )
        if isinstance(event, yaml.ScalarEvent):
            opened[-1].children.append(Node(line, "text", " ".join(event.value.split())))
        elif isinstance(event, yaml.CollectionStartEvent):
            opened[-1].children.append(Node(line, "list" if isinstance(event, yaml.SequenceStartEvent) else "mapping"))
            opened.append(opened[-1].children[-1])
            if len(opened) > MAX_DEPTH:
                raise Refused(Problem(line, f"lists may lie {MAX_DEPTH} deep, and this one is deeper."))
        elif isinstance(event, yaml.CollectionEndEvent):
            opened.pop()
    return opened[0].children[0] if opened[0].children else Node(1, "mapping")


def read_tree(text: str, problems: list[Problem]) -> Node | None:
    is_json = text.lstrip().startswith("{")
    try:
        lines = [] if is_json else cleaned_lines(text, problems)
        try:
            tree = _build(text if is_json else as_yaml(lines))
            if not lines or not _has_slipped(tree):
                return tree
        except yaml.YAMLError:
            if not lines:
                raise
        return _build(as_yaml(realigned(lines, problems)))
    except Refused as refusal:
        problems.append(refusal.args[0])
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        problems.append(
            Problem(
                min(mark.line + 1, len(text.splitlines())) if mark else 1,
                f"this line does not fit with those above ({error.problem}). Check its indent, quotes and brackets.",
            )
        )
    except (yaml.YAMLError, UnicodeError):
        line = next((n for n, row in enumerate(text.splitlines(), 1) if not row.expandtabs().isprintable()), 1)
        problems.append(Problem(line, "there is a character here that is not text. Type the line again."))
    return None


def _has_slipped(tree: Node) -> bool:
    """Whether a slip of the indent has left valid YAML with a step's key, or an answer's, in the wrong place."""
    steps = [step for key, value in tree.pairs if key.text == "steps" for step in value.children]
    answers = [
        answer for step in steps for key, value in step.pairs if key.text == "answers" for answer in value.children
    ]
    misplaced = (([tree], ("say", "answers", "name")), (steps, ("reply", "examples")), (answers, ("say", "name")))
    return any(
        key.text in keys
        for nodes, keys in misplaced
        for node in nodes
        if node.kind == "mapping"
        for key, _ in node.pairs
    )
