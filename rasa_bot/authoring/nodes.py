"""A role-play file's parts as they were written, with their lines and the teacher's notes. The form edits these."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct


class Node(Struct, omit_defaults=True):
    kind: Literal["text", "list", "mapping"] = "text"
    text: str = ""
    key: str = ""
    """Its name, in a mapping. Repeated keys are kept."""
    children: "list[Node]" = []
    line: int = 0
    above: list[str] = []
    """The notes and blank lines before it."""
    note: str = ""
    """At the end of its line, with the spaces before the #."""
    below: list[str] = []
    """The notes that end the file."""
    enclosed: bool = False
    """Written in quotes, or as a list on one line."""
    unclear: bool = False
    """A problem with it has been named, so what follows from that need not be."""
    id: int = 0
    """The form's name for it."""

    def get(self, key: str) -> "Node | None":
        return next((child for child in self.children if child.key == key), None)

    def items(self, key: str) -> list["Node"]:
        return child.children if (child := self.get(key)) else []

    def text_of(self, key: str) -> str:
        return child.text if (child := self.get(key)) else ""

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()
