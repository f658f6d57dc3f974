"""The model-written turns in `training/english`, whose README gives the format."""

import re
import sys
import zlib
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "english"
TYPES = {
    "art": "articles",
    "pl": "plurals",
    "agr": "agreement",
    "tense": "tense",
    "verb": "verb forms",
    "prep": "prepositions",
    "pron": "pronouns",
    "q": "questions",
    "neg": "negation",
    "comp": "comparatives",
    "order": "word order",
    "word": "word choice",
    "other": "other",
}
_PLAIN = r"[^\[\]<>]*"
_PART = re.compile(rf"\[({_PLAIN})>({_PLAIN}):(\w+)\]|<({_PLAIN})\+({_PLAIN})>|([^\s\[\]<>]+)|(\S)")


@dataclass
class MarkedTurn:
    question: str
    words: list[str] = field(default_factory=list)
    """As written, with capitals and punctuation."""
    roles: list[str] = field(default_factory=list)
    repairs: list[tuple[int, int]] = field(default_factory=list)
    errors: list[tuple[int, int, str, str]] = field(default_factory=list)
    """Start, end, correction and type."""

    def add(self, text: str, role: str = "fluent") -> None:
        for word in text.split():
            if any(letter.isalnum() for letter in word):
                self.words.append(word)
                self.roles.append(role)
            elif self.words:
                self.words[-1] += word


def parse_turn(line: str, question: str = "") -> MarkedTurn:
    turn = MarkedTurn(question)
    for part in _PART.finditer(line):
        said, right, code, abandoned, cue, word, stray = part.groups()
        start = len(turn.words)
        glued = re.search(r"\w$", line[: part.start()]) or re.match(r"'?\w", line[part.end() :])
        if stray or (glued and not word):
            raise ValueError("a mark is broken, nested or inside a word")
        if word:
            start_of_last, end_of_last, added, kind = turn.errors[-1] if turn.errors else (0, -1, "", "")
            if start_of_last == end_of_last == start and not any(letter.isalnum() for letter in word):
                turn.errors[-1] = (start, start, added + word, kind)  # The missing words go before this mark.
            turn.add(word)
        elif code:
            if code not in TYPES or said.split() == right.split():
                raise ValueError(f"{part[0]} has no known type, or changes nothing")
            turn.add(said)
            turn.errors.append((start, len(turn.words), right.strip(), TYPES[code]))
        else:
            turn.add(abandoned, "reparandum")
            if len(turn.words) == start:
                raise ValueError("a self-repair abandons nothing")
            turn.add(cue, "edit")
            turn.repairs.append((start, len(turn.words)))
    if not turn.words or turn.roles[-1] != "fluent":
        raise ValueError("the turn has no words, or none after a self-repair")
    return turn


def parse(text: str) -> list[MarkedTurn]:
    """Raises a `ValueError` that lists every faulty line."""
    turns, question, problems = [], "", []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line.startswith("?"):
            question = line[1:].strip()
        elif line and not line.startswith("#"):
            try:
                turns.append(parse_turn(line, question))
            except ValueError as error:
                problems.append(f"line {number}: {error}")
    if problems:
        raise ValueError("\n".join(problems))
    return turns


def marked_turns(files: str = "*") -> list[MarkedTurn]:
    return [turn for path in sorted(FOLDER.glob(f"{files}.txt")) for turn in parse(path.read_text(encoding="utf-8"))]


def is_dev(question: str) -> bool:
    """The answers to one question in twelve are kept out of training."""
    return zlib.crc32(question.encode()) % 12 == 0


def main() -> None:
    for name in sys.argv[1:]:
        try:
            turns = parse(Path(name).read_text(encoding="utf-8"))
        except ValueError as error:
            sys.exit(f"{name}\n{error}")
        errors, repairs = (sum(bool(getattr(turn, part)) for turn in turns) for part in ("errors", "repairs"))
        print(f"{len(turns)} turns, {errors} with errors, {repairs} with self-repairs")


if __name__ == "__main__":
    main()
