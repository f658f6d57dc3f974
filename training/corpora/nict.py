"""The NICT JLE corpus: transcribed interviews with fillers, repairs, pauses and errors."""

import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

NATIVE_LEVEL = 9
PAUSE_SECS = {".": 2.5, "..": 4.0}
REPARANDUM_TAGS = {"R", "SC", "R?", "SC?"}
UNUSABLE_TAGS = {"JP", "H", "?", "??"}
NOT_SPEECH = re.compile(r"<(nvs|ctxt)>(.*?)</\1>")
PIECE = re.compile(r"<(/?)([^\s<>]+)([^<>]*)>|([A-Za-z0-9'][\w'-]*)|([.?!])|(,)")
LINE = re.compile(r"<([AB])>(.*?)</\1>", re.DOTALL)


@dataclass
class Token:
    word: str
    role: str = "fluent"
    pause: float = 0.0
    laughter: bool = False
    starts_sentence: bool = False
    usable: bool = True
    """False for Japanese, redacted and unclear words."""
    written: str = ""
    """The word with its capitals and punctuation, where they are known."""


@dataclass(frozen=True)
class LabelledError:
    start: int
    end: int
    correction: str
    tag: str


@dataclass
class Turn:
    tokens: list[Token] = field(default_factory=list)
    repairs: list[tuple[int, int]] = field(default_factory=list)
    """Each reparandum's first word, with its repair's first word."""
    errors: list[LabelledError] = field(default_factory=list)
    finished: bool = True
    level: int | None = None
    speaker: int = 0

    def part(self, start: int, end: int) -> "Turn":
        """Words `start` to `end`, with the labels that lie wholly inside."""
        at_end = end >= len(self.tokens)
        return replace(
            self,
            tokens=self.tokens[start:end],
            repairs=[(a - start, b - start) for a, b in self.repairs if start <= a and b < end],
            errors=[
                replace(error, start=error.start - start, end=error.end - start)
                for error in self.errors
                if start <= error.start and error.end <= end and (error.start < end or at_end)
            ],
            finished=self.finished if at_end else self.tokens[end].starts_sentence,
        )

    def sentences(self) -> list["Turn"]:
        starts = [i for i, token in enumerate(self.tokens) if token.starts_sentence or i == 0]
        return [self.part(a, b) for a, b in zip(starts, [*starts[1:], len(self.tokens)], strict=False)]

    @property
    def usable(self) -> bool:
        return bool(self.tokens) and all(token.usable for token in self.tokens)


def _spell(text: str) -> str:
    return re.sub(r"\bO K\b", "okay", text)


def parse_turn(markup: str) -> Turn:
    """Read one speaker's line. Of nested errors the outermost is kept: it holds the final wording."""
    markup = NOT_SPEECH.sub(lambda found: "<laugh>" if found[2] == "laughter" else " ", _spell(markup))
    turn = Turn()
    tokens = turn.tokens
    opened: list[tuple[str, int, str | None]] = []
    reparanda, pause, laughed, new_sentence = [], 0.0, False, True
    for closing, tag, attributes, word, stop, comma in PIECE.findall(markup):
        inside = {name for name, _, _ in opened}
        if tokens and tokens[-1].written[-1:].isalnum():
            tokens[-1].written += stop + comma
        if word:
            role = "edit" if "F" in inside else "reparandum" if inside & REPARANDUM_TAGS else "fluent"
            laughter, usable = laughed or "laughter" in inside, not inside & UNUSABLE_TAGS
            tokens.append(Token(word.lower(), role, pause, laughter, new_sentence, usable, word))
            pause, laughed, new_sentence, turn.finished = 0.0, False, False, False
        elif stop:
            new_sentence = new_sentence or not inside & REPARANDUM_TAGS
            turn.finished = True
        elif tag == "laugh":
            laughed = True
        elif tag in PAUSE_SECS:
            pause = max(pause, PAUSE_SECS[tag])
        elif not closing:
            correction = re.search(r'crr="([^"]*)"', attributes)
            opened.append((tag, len(tokens), correction[1] if correction else None))
        elif tag in inside:
            _, start, fix = opened.pop(max(i for i, entry in enumerate(opened) if entry[0] == tag))
            if tag in REPARANDUM_TAGS:
                reparanda.append((start, len(tokens)))
            elif tag == "??" and start == len(tokens):
                tokens.append(Token("xxx", usable=False))
            elif fix is not None and all(other is None for _, _, other in opened):
                words = re.findall(r"[\w'-]+", fix.lower())
                turn.errors.append(LabelledError(start, len(tokens), " ".join(words), tag))
    turn.finished = turn.finished and not re.search(r"</CO>(?:[\s.?!,]|</\w+>)*$", markup)
    spoken = [i for i, token in enumerate(tokens) if token.role != "edit"]
    for start, end in reparanda:
        first = next((i for i in spoken if start <= i < end), None)
        onset = next((i for i in spoken if i >= end), None)
        if first is not None and onset is not None:
            turn.repairs.append((first, onset))
    turn.repairs = sorted(set(turn.repairs))
    return turn


def read_turns(data: Path, split: str, folder: str = "LearnerOriginal", side: str = "B") -> Iterator[Turn]:
    """Turns of the interviewees (`B`) or interviewers (`A`). The `Native` folder belongs to `train`."""
    speakers = set(json.loads((data / "nict-jle" / "splits.json").read_text())[split])
    with zipfile.ZipFile(data / "nict-jle" / "corpus.zip") as archive:
        for name in sorted(archive.namelist()):
            number = re.search(rf"{folder}/\D*(\d+)\.txt$", name)
            if not number or not (split == "train" if folder == "Native" else int(number[1]) in speakers):
                continue
            text = archive.read(name).decode("latin-1")
            level = re.search(r"<SST_level>(\d)", text)
            for who, markup in LINE.findall(text):
                if who == side and (turn := parse_turn(markup)).tokens:
                    turn.level, turn.speaker = int(level[1]) if level else NATIVE_LEVEL, int(number[1])
                    yield turn
