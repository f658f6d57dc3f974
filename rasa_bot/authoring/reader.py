"""From a role-play file to a `RolePlay`, or to every problem in it."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from components.learner_language.words import BadInput
from components.model_runtime.user_files import read_text
from components.roleplay_script.roleplay import RolePlay
from rasa_bot.authoring.building import Builder
from rasa_bot.authoring.conforming import Converter, conform
from rasa_bot.authoring.file_format import FILE
from rasa_bot.authoring.lines import split
from rasa_bot.authoring.nodes import Node
from rasa_bot.authoring.problems import BadRolePlay, Problem
from rasa_bot.authoring.tree import read_tree

MAX_BYTES, MAX_LINE_LETTERS = 500_000, 5000


@dataclass(frozen=True)
class Document:
    roleplay: RolePlay
    lines: dict[str, int]
    """Where each spoken line, example and choice first stands."""
    answer_lines: list[list[int]]
    reading_warnings: list[Problem] = field(default_factory=list, kw_only=True)
    """Warnings about lines that may not be read as they were meant."""


def name_of(path: Path) -> str:
    return re.sub(r"(\.ya?ml)?(\.txt)?$", "", path.name, flags=re.IGNORECASE)


def read_file(path: Path) -> Document:
    return read(read_text(path, MAX_BYTES), name_of(path), path)


def checked_bytes(text: str) -> bytes:
    """A draft as its file would hold it, unless it is too large."""
    if len(data := text.encode()) > MAX_BYTES:
        raise BadInput(f"A role-play may hold {MAX_BYTES // 1000} kB.")
    return data


def _are_warnings(problems: list[Problem]) -> bool:
    return all(problem.warning for problem in problems)


def _conformed(text: str, problems: list[Problem]) -> Node | None:
    for number, line in enumerate(split(text), 1):
        if len(line) > MAX_LINE_LETTERS:
            problems.append(Problem(number, f"a line may have {MAX_LINE_LETTERS:,} characters."))
            return None
    if root := read_tree(text, problems):
        conform(root, FILE, problems)
    return root


def outline(text: str) -> Node | None:
    """The file's parts, if every line has a place among them, so that writing them again loses nothing."""
    problems: list[Problem] = []
    root = _conformed(text, problems)
    return root if _are_warnings(problems) else None


def read(text: str, name: str, source: object) -> Document:
    problems = [
        Problem(number, f"`{garbled[0]}` is a letter spoilt by saving. Type it again, and save the file as UTF-8.")
        for number, line in enumerate(split(text), 1)
        if (garbled := re.search("[ÂÃ][\x80-\xbf]|â€|\ufffd", line))
    ]
    if root := _conformed(text, problems):
        converter = Converter(root, problems)
        written = converter.roleplay()
        roleplay = Builder(written, problems, converter.lines).roleplay(name)
        if roleplay and _are_warnings(problems):
            answer_lines = [[answer.line_of() for answer in step.answers] for step in written.steps]
            return Document(roleplay, converter.lines, answer_lines, reading_warnings=problems)
    raise BadRolePlay(source, problems)
