"""The model-written turns in `training/turns`, whose README gives the format."""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "turns"
KINDS = "own indirect negation roles several repair retry misheard".split()
LABELS = (
    "unlisted open refusal aside revision unfinished thinking unrelated foreign repeat slower faster stuck misheard "
    "why meaning word past participle plural comparative greeting thanks goodbye stop restart switch"
).split()
NEED_BRACKETS = ("meaning", "past", "participle", "plural", "comparative")
_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")


@dataclass(frozen=True)
class WantedValue:
    choice: str
    value: str
    count: int | None = None


@dataclass(frozen=True)
class WrittenTurn:
    label: str
    """One of `LABELS`, or "answer"."""
    said: str
    """With brackets around the words that a request for help is about."""
    fixed: str | None = None
    kind: str | None = None
    answer: int | None = None
    """From 0. A revision's answer and values are the earlier step's."""
    values: tuple[WantedValue, ...] = ()


@dataclass
class WrittenStep:
    setting: str
    say: str
    earlier: "WrittenStep | None" = None
    choices: dict[str, tuple[tuple[str, ...], ...]] = field(default_factory=dict)
    answers: list[tuple[str, ...]] = field(default_factory=list)
    turns: list[WrittenTurn] = field(default_factory=list)


def _parts(text: str, mark: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split(mark) if part.strip())


def _values(text: str, step: WrittenStep, answer: int) -> tuple[WantedValue, ...]:
    values = []
    for item in _parts(text, ","):
        found = re.fullmatch(r"([^=]+)=([^*]+)(?:\*([0-9]{1,6}))?", item)
        names = next((n for n in step.choices.get(found[1], ()) if found[2].strip() in n), None) if found else None
        if not found or not names:
            raise ValueError(f"{item!r} is not one of the step's values")
        values.append(WantedValue(found[1], names[0], int(found[3]) if found[3] else None))
    if not values and all(_PLACEHOLDER.search(example) for example in step.answers[answer]):
        raise ValueError("this answer needs a value")
    return tuple(values)


def _turn(line: str, step: WrittenStep) -> WrittenTurn:
    head, *texts = _parts(line, "|") or ("",)
    if len(texts) not in (1, 2):
        raise ValueError("a turn is a label, what was said, and perhaps its good form")
    said, fixed = texts[0], texts[-1] if texts[-1] != texts[0] else None
    if found := re.fullmatch(rf"(?:([1-9]) ({'|'.join(KINDS)})|revision ([1-9]))(?: (.*))?", head):
        answered, answer = step.earlier if found[3] else step, int(found[1] or found[3]) - 1
        if answered is None or answer >= len(answered.answers):
            raise ValueError("there is no such answer")
        values = _values(found[4] or "", answered, answer)
        return WrittenTurn("revision" if found[3] else "answer", said, fixed, found[2], answer, values)
    if head not in LABELS or head == "revision":
        raise ValueError(f"{head!r} is not a label")
    if head in NEED_BRACKETS and not re.search(r"\[.+\]", said):
        raise ValueError("the word that is asked about needs brackets")
    return WrittenTurn(head, said, fixed)


def parse(text: str) -> list[WrittenStep]:
    """Raises a `ValueError` that lists every faulty line."""
    steps: list[WrittenStep] = []
    setting, step, problems = "", None, []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        try:
            if line.startswith("#"):
                setting, step = line[1:].partition("|")[0].strip(), None
            elif line.startswith("?"):
                steps.append(step := WrittenStep(setting, line[1:].strip(), step))
            elif not line:
                continue
            elif step is None:
                raise ValueError("this belongs to no step")
            elif choice := _PLACEHOLDER.match(line):
                step.choices[choice[1]] = tuple(_parts(value, " / ") for value in _parts(line[choice.end() :], ";"))
            elif line.startswith(":"):
                step.answers.append(_parts(line[1:], "|"))
                if unknown := set(_PLACEHOLDER.findall(line)) - step.choices.keys():
                    raise ValueError(f"the step has no choice {unknown.pop()!r} above this line")
            else:
                step.turns.append(_turn(line, step))
        except ValueError as error:
            problems.append(f"line {number}: {error}")
    if problems:
        raise ValueError("\n".join(problems))
    return steps


def written_steps(files: str = "*") -> list[WrittenStep]:
    return [step for path in sorted(FOLDER.glob(f"{files}.txt")) for step in parse(path.read_text(encoding="utf-8"))]


def main() -> None:
    turns = []
    for name in sys.argv[1:]:
        try:
            turns += [turn for step in parse(Path(name).read_text(encoding="utf-8")) for turn in step.turns]
        except ValueError as error:
            sys.exit(f"{name}\n{error}")
    print(len(turns), "turns,", sum(turn.fixed is not None for turn in turns), "with a good form")
    print(dict(Counter(turn.kind or turn.label for turn in turns).most_common()))


if __name__ == "__main__":
    main()
