"""The YAML of Rasa's files, with lines. Rasa's loader keeps none, and would put `${SECRETS}` in a tutor's lines."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import yaml

from rasa_bot.authoring.problems import Problem, Refused, suggestion

FILE_LINES = 10_000_000
"""The lines of a project's second file count from here, and so on, so that one number gives a file and a line."""
MAX_DEPTH, MAX_PARTS, MAX_LINE_LETTERS = 20, 400_000, 5000


class Text(str):
    line = 0


class Entries(dict[Any, Any]):
    """Its keys are `Text`, and are looked up by plain strings."""

    line = 0


class Items(list[Any]):
    line = 0


@dataclass
class Notes:
    problems: set[Problem] = field(default_factory=set)

    def refuse(self, line: int, message: str) -> None:
        self.problems.add(Problem(line, message))

    def warn(self, line: int, message: str) -> None:
        self.problems.add(Problem(line, message, warning=True))

    @property
    def playable(self) -> bool:
        return all(problem.warning for problem in self.problems)


def refusal(line: int, message: str) -> Refused:
    return Refused(Problem(line, message))


def same_form(value: object) -> str:
    """For comparing values: `Coffee` is `coffee`, and `2` is `2.0`."""
    return re.sub(r"^(\d+)\.0+$", r"\1", " ".join(str(value).casefold().split()))


def _paired(items: Items) -> Entries:
    found = Entries()
    found.line = items.line
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, Text):
            raise refusal(getattr(key, "line", items.line), "a name is missing before a colon. Put the text in quotes.")
        if key in found:
            raise refusal(key.line, f"`{key}` stands twice. Join the two, or remove one.")
        found[key] = value
    return found


def _build(text: str, first_line: int) -> Any:
    opened: list[tuple[Items, str | None, int]] = [(Items(), None, 0)]
    anchors: dict[str | None, tuple[Any, int]] = {}
    parts = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        line = first_line + (event.start_mark.line + 1 if event.start_mark else 1)
        parts += 1
        value: Any
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((Items(), event.anchor, parts))
            opened[-1][0].line = line
            if len(opened) > MAX_DEPTH:
                raise refusal(line, f"lists may lie {MAX_DEPTH} deep, and this one is deeper.")
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            items, anchor, before = opened.pop()
            value = _paired(items) if isinstance(event, yaml.MappingEndEvent) else items
            anchors[anchor] = value, parts - before
        elif isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null", "Null", "NULL") else Text(event.value)
            if value is not None:
                value.line = line + (event.style in ("|", ">"))
            anchors[event.anchor] = value, 1 + len(event.value) // 20
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise refusal(line, f"`*{event.anchor}` repeats a part that is not marked `&{event.anchor}` above it.")
            value, size = anchors[event.anchor]
            parts += size
        else:
            continue
        if parts > MAX_PARTS:
            raise refusal(line, f"a file may have {MAX_PARTS:,} parts, with repeats written out. This one has more.")
        opened[-1][0].append(value)
    documents = [document for document in opened[0][0] if document is not None]
    if len(documents) > 1:
        raise refusal(documents[1].line, "Rasa reads one document from a file. Remove the `---` above this line.")
    return documents[0] if documents else None


def parse(text: str, file_number: int) -> Entries:
    """Every value is text or None, so `no` and `9.50` stay as they were written."""
    first_line = file_number * FILE_LINES
    try:
        return entries(_build(text, first_line), "the file")
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        line = min(mark.line + 1, len(text.splitlines())) if mark else 1
        message = f"this line does not fit with those above ({error.problem}). Check its indent, quotes and brackets."
        raise refusal(first_line + line, message) from error
    except (yaml.YAMLError, UnicodeError) as error:
        line = next((n for n, row in enumerate(text.splitlines(), 1) if not row.expandtabs().isprintable()), 1)
        raise refusal(first_line + line, "there is a character here that is not text. Type the line again.") from error


def entries(node: Any, what: str, keys: Collection[str] | None = None) -> Entries:
    if node is None:
        return Entries()
    if not isinstance(node, Entries):
        raise refusal(node.line, f"{what} needs lines with a name and a colon.")
    for key in node:
        if keys is not None and key not in keys:
            raise refusal(key.line, f"`{key}` is not a key of {what}. {suggestion(key, keys, '`{}:`')}")
    return node


def items(node: Any, what: str) -> list[Any]:
    if isinstance(node, Entries):
        raise refusal(node.line, f"{what} takes a list. Start each item with a dash.")
    return [item for item in (node if isinstance(node, Items) else [node]) if item is not None]


def text(node: Any, what: str) -> str:
    if node is not None and not isinstance(node, Text):
        raise refusal(node.line, f"{what} takes one piece of text. Write it on this line, in quotes.")
    if node and len(node) > MAX_LINE_LETTERS:
        raise refusal(node.line, f"{what} may have {MAX_LINE_LETTERS:,} characters.")
    return " ".join((node or "").split())


def texts(node: Any, what: str) -> tuple[str, ...]:
    return tuple(text(item, what) for item in items(node, what))


def is_true(node: Any) -> bool:
    return same_form(node) == "true"
