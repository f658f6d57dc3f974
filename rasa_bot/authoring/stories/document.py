"""Stories that have been read, and their problems, which may lie in several files."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rasa_bot.authoring.problems import MAX_LISTED, Problem
from rasa_bot.authoring.reader import Document
from rasa_bot.authoring.stories.source import FILE_LINES


@dataclass(frozen=True, order=True)
class ProblemInFile(Problem):
    file: str = ""
    """Empty for the file that was opened."""

    def __str__(self) -> str:
        return f"{self.file}: " * bool(self.file) + super().__str__()


@dataclass(frozen=True)
class StoriesDocument(Document):
    files: list[str]
    warnings: list[Problem]


def placed(problems: Iterable[Problem], files: list[str]) -> list[Problem]:
    """Each with its own file, and its line there."""

    def named(found: re.Match[str]) -> str:
        file, line = divmod(int(found[1]), FILE_LINES)
        return f"at line {line}" + (f" of {files[file]}" if file < len(files) and files[file] else "")

    return [
        ProblemInFile(
            problem.line % FILE_LINES or 1,
            re.sub(r"(?<=the one )at line (\d+)", named, problem.message),
            problem.warning,
            files[problem.line // FILE_LINES],
        )
        for problem in sorted(set(problems), key=lambda problem: (problem.warning, problem))[:MAX_LISTED]
    ]


def with_warnings(document: Document, advice: list[Problem]) -> list[Problem]:
    """The advice, and for stories also whatever the tutor leaves out or adds."""
    if not isinstance(document, StoriesDocument):
        return advice
    return placed(document.warnings, document.files) + placed(advice, document.files)
