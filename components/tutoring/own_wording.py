"""Reads a teacher's `wording.yml`, which may hold any part of the built-in one, and names each slip at its line."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from components.learner_language.words import BadInput
from components.model_runtime.user_files import read_text
from components.roleplay_script.roleplay import PLACEHOLDER

PROMPTS = ("clarification", "repetition", "elicitation", "clue")
REQUESTS = ("repeat", "slower", "faster", "stuck", "misheard", "why", "meaning", "word", "stop", "restart", "switch")
RETIRED = {"lines": ("leaving", "goodbye"), "reasons": ("preposition",)}
"""No longer said, but a teacher's copy from an earlier release may have them."""
MAX_LISTED = 30


def read_own(path: Path, built_in: dict[str, Any]) -> dict[str, Any]:
    try:
        root = yaml.compose(read_text(path), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise BadInput(
            f"{path}: line {mark.line + 1 if mark else 1}: this line does not fit with those above. "
            "Check its indent, and put a sentence in quotes if it has a colon or starts with a bracket."
        ) from error
    reader = _Reader(built_in)
    parts = {name: reader.part(name, node) for name, node in reader.entries(root, "the file", built_in)}
    if reader.problems:
        raise BadInput("\n".join(f"{path}: {problem}" for problem in reader.problems))
    return parts


@dataclass
class _Reader:
    built_in: dict[str, Any]
    problems: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._placeholders = set(PLACEHOLDER.findall(str(self.built_in)))

    def _report(self, node: yaml.Node, message: str) -> None:
        if len(self.problems) < MAX_LISTED:
            self.problems.append(f"line {node.start_mark.line + 1}: {message}".strip())

    def _is_known(self, node: yaml.Node, name: str, known: Collection[str], what: str) -> bool:
        if name not in known and len(self.problems) < MAX_LISTED:
            section = next((part for part, names in self.built_in.items() if name in names), None)
            fix = "".join(f"Did you mean `{close}`?" for close in get_close_matches(name[:60], known, 1))
            fix = f"Put it under a line `{section}:`." if section and known is self.built_in else fix
            self._report(node, f"`{name}` is not {what}. {fix or 'Use one of: ' + ', '.join(list(known)[:12])}")
        return name in known

    def entries(self, node: yaml.Node | None, where: str, known: Collection[str]) -> Iterator[tuple[str, yaml.Node]]:
        if not isinstance(node, yaml.MappingNode):
            if node and node.value:
                self._report(node, f"{where} needs lines with a name and a colon.")
            return
        for key, value in node.value:
            if self._is_known(key, name := self._plain(key).lower(), known, f"a key of {where}"):
                yield name, value

    def _plain(self, node: yaml.Node) -> str:
        if isinstance(node, yaml.ScalarNode):
            return node.value.strip()
        self._report(node, "put this sentence in quotes, because it has a colon or starts with a bracket.")
        return ""

    def _text(self, node: yaml.Node) -> str:
        text = self._plain(node)
        for name in PLACEHOLDER.findall(text):
            self._is_known(node, name, self._placeholders, "something that the tutor fills in")
        return text

    def _texts(self, name: str, node: yaml.Node, may_be_empty: bool = False) -> list[str]:
        items = node.value if isinstance(node, yaml.SequenceNode) else [node] * bool(node.value)
        if not items and not may_be_empty:
            self._report(node, f"`{name}` needs at least one line.")
        return [self._text(item) for item in items]

    def _type(self, name: str, node: yaml.Node) -> dict[str, list[str]]:
        given = dict(self.entries(node, f"`{name}`", ("prompts", "clues", "advanced_clues")))
        found = {key: self._texts(key, own, may_be_empty=True) for key, own in given.items()}
        for prompt in found.get("prompts", ()):
            self._is_known(given["prompts"], prompt, PROMPTS, "a kind of prompt")
        return found

    def part(self, part: str, node: yaml.Node) -> dict[str, Any]:
        names_from = part.removeprefix("advanced_")
        known = REQUESTS if part == "requests" else [*self.built_in[names_from], *RETIRED.get(names_from, ())]
        found = self.entries(node, f"`{part}`", known)
        if part == "types":
            return {name: self._type(name, own) for name, own in found}
        if part in ("lines", "requests"):
            return {name: self._texts(name, own) for name, own in found}
        return {name: self._text(own) for name, own in found}
