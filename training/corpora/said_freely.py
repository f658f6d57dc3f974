"""The model-written turns in `training/said_freely`, whose README gives the format."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "said_freely"
KINDS = "number|price|date|time|digits|spelling|name|text"
_MARK = re.compile(r"\[(\w+) ([^\[\]]+)\]")


@dataclass(frozen=True)
class Asked:
    name: str
    kind: str
    example: str


@dataclass(frozen=True)
class FreeTurn:
    question: str
    said: str
    asked: tuple[Asked, ...]
    spans: dict[str, tuple[int, int]]
    """Each detail's first and last character, the last exclusive."""
    mood: str | None = None


def _turn(line: str, question: str, asked: tuple[Asked, ...]) -> FreeTurn:
    if labelled := re.fullmatch(r"(good|bad|plain) \| (.+)", line):
        return FreeTurn(question, labelled[2], (), {}, labelled[1])
    said, spans = "", {}
    for number, part in enumerate(parts := _MARK.split(line)):
        if number % 3 == 2:
            if parts[number - 1] in spans or parts[number - 1] not in (detail.name for detail in asked):
                raise ValueError(f"{parts[number - 1]!r} is marked twice, or is not a detail of this question")
            spans[parts[number - 1]] = (len(said), len(said) + len(part))
        said += part if number % 3 != 1 else ""
    if not asked or re.search(r"[\[\]|]", said):
        raise ValueError("a mark or a label is broken, or the question has no details")
    return FreeTurn(question, said, asked, spans)


def parse(text: str) -> list[FreeTurn]:
    """Raises a `ValueError` that lists every faulty line."""
    turns, problems, question, asked = [], [], "", tuple[Asked, ...]()
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line.startswith("?"):
            question, asked = line[1:].strip(), ()
        elif detail := re.fullmatch(rf"\{{(\w+)\}} ({KINDS}) \| (.*\{{\1\}}.*)", line):
            asked += (Asked(*detail.groups()),)
        elif line and not line.startswith("#"):
            try:
                turns.append(_turn(line, question, asked))
            except ValueError as error:
                problems.append(f"line {number}: {error}")
    if problems:
        raise ValueError("\n".join(problems))
    return turns


def free_turns(files: str = "*") -> list[FreeTurn]:
    return [turn for path in sorted(FOLDER.glob(f"{files}.txt")) for turn in parse(path.read_text(encoding="utf-8"))]


def main() -> None:
    for name in sys.argv[1:]:
        try:
            print(len(parse(Path(name).read_text(encoding="utf-8"))), "turns")
        except ValueError as error:
            sys.exit(f"{name}\n{error}")


if __name__ == "__main__":
    main()
