"""What is wrong with a role-play file, in a teacher's terms."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches

from components.learner_language.words import BadInput

MAX_LISTED = 100


@dataclass(frozen=True, order=True)
class Problem:
    line: int
    message: str
    warning: bool = False
    """The file can still be played."""
    in_form: str = field(default="", kw_only=True, compare=False)
    """The message for a teacher who sees the form, where the other speaks of lines and keys."""

    def __str__(self) -> str:
        return f"line {self.line}: {'warning: ' * self.warning}{self.message}"


class Refused(Exception):
    """Carries a problem after which nothing more can be read."""


class BadRolePlay(BadInput):
    def __init__(self, source: object, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))[:MAX_LISTED]
        super().__init__("\n".join(f"{source}: {problem}" for problem in self.problems))


def nearest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(word[:60].lower(), list(known), 1, 0.65)), None)


def suggestion(word: str, known: Iterable[str], shape: str = "`{}`") -> str:
    options = list(known)
    if close := nearest(word, options):
        return f"Did you mean {shape.replace('{}', close)}?"
    return f"Use one of: {', '.join(options[:15])}." if options else ""
