"""A project's examples, synonyms and lookup tables."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rasa.shared.exceptions import RasaException
from rasa.shared.nlu.training_data.entities_parser import parse_training_example

from components.learner_language.words import plain_words
from rasa_bot.authoring.stories.source import (
    MAX_LINE_LETTERS,
    Entries,
    Text,
    entries,
    items,
    refusal,
    same_form,
    text,
)

_KINDS = ("intent", "synonym", "lookup", "regex")
_PAYLOAD = re.compile(r"/([^{@]+)(?:@[\d.]+)?(\{.*\})?")


@dataclass(frozen=True)
class Mention:
    entity: str
    role: str
    value: str
    text: str


@dataclass(frozen=True)
class Example:
    parts: tuple[str | Mention, ...]
    line: int

    @property
    def mentions(self) -> list[Mention]:
        return [part for part in self.parts if isinstance(part, Mention)]


def without_braces(line: str) -> str:
    """In a role-play, curly brackets always hold a choice."""
    return line.replace("{", "(").replace("}", ")")


def example(annotated: str, line: int) -> Example:
    try:
        message = parse_training_example(annotated)
    except (RasaException, ValueError, TypeError) as error:
        shapes = '[a tea](drink) or [a cuppa]{"entity": "drink", "value": "a tea"}'
        raise refusal(line, f"an entity here is not marked as Rasa expects. Write {shapes}") from error
    said, parts, done = message.get("text"), list[str | Mention](), 0
    for found in message.get("entities") or ():
        if found["start"] >= done:  # Of two entities on the same words, the first counts.
            words = said[found["start"] : found["end"]]
            mention = Mention(found["entity"], found.get("role") or "", str(found["value"]), words)
            parts += [without_braces(said[done : found["start"]]), mention]
            done = found["end"]
    return Example((*parts, without_braces(said[done:])), line)


def button_example(title: str, payload: str, line: int) -> tuple[str, Example] | None:
    """The intent that a button sends, and its title as a way to say that."""
    if not (found := _PAYLOAD.fullmatch(payload)) or not plain_words(title) or "{" in title:
        return None
    try:
        values = json.loads((found[2] or "{}").replace("{{", "{").replace("}}", "}"))
    except ValueError as error:
        shape = '/order{{"drink": "tea"}}'
        raise refusal(line, f"the payload of the button `{title}` cannot be read. Write it like {shape}") from error
    if len(values) > 1:
        raise refusal(line, f"the button `{title}` sets {len(values)} entities. A spoken title can stand for one.")
    mentions = [Mention(entity, "", str(value), title) for entity, value in values.items()]
    return found[1].strip(), Example(tuple(mentions) or (title,), line)


def _listed(node: Any, owner: str) -> Iterator[tuple[str, int]]:
    if not isinstance(node, Text):
        for item in items(node, "`examples`"):
            said = entries(item, "an example").get("text") if isinstance(item, Entries) else item
            yield text(said, "an example"), item.line
        return
    for line, row in enumerate(node.splitlines(), node.line):
        if row.strip() and not row.lstrip().startswith("-"):
            raise refusal(line, f"each example of `{owner}` needs a line that starts with a dash, below `examples: |`.")
        if len(row) > MAX_LINE_LETTERS:
            raise refusal(line, f"an example may have {MAX_LINE_LETTERS:,} characters.")
        yield " ".join(row.lstrip()[1:].split()), line


@dataclass
class Nlu:
    intents: dict[str, list[Example]] = field(default_factory=dict)
    synonyms: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By a name's `same_form`: the name, and the value that it stands for."""
    lookups: dict[str, list[str]] = field(default_factory=dict)
    regexes: dict[str, list[str]] = field(default_factory=dict)

    def add(self, file: Entries) -> None:
        for node in items(file.get("nlu"), "`nlu`"):
            block = entries(node, "an item of `nlu`", (*_KINDS, "examples", "metadata"))
            if not (kind := next((kind for kind in _KINDS if block.get(kind)), None)):
                raise refusal(block.line, f"an item of `nlu` starts with one of: {', '.join(_KINDS)}.")
            name = text(block.get(kind), f"`{kind}`")
            rows = [(row, line) for row, line in _listed(block.get("examples"), name) if row]
            if kind == "intent":
                self.intents.setdefault(name, []).extend(example(row, line) for row, line in rows if plain_words(row))
            elif kind == "synonym":
                self.synonyms |= {same_form(row): (row, name) for row, _ in rows}
            else:
                (self.lookups if kind == "lookup" else self.regexes).setdefault(name, []).extend(row for row, _ in rows)
