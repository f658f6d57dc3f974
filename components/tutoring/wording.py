"""The tutor's lines, from `wording.yml` and a teacher's own copy of any part of it."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from components.learner_language.words import BadInput
from components.model_runtime.user_files import home, read_text
from components.roleplay_script.roleplay import PLACEHOLDER


class TypeWording(msgspec.Struct):
    prompts: list[str]
    clues: list[str]
    advanced_clues: list[str] = []


class Wording(msgspec.Struct, forbid_unknown_fields=True):
    lines: dict[str, list[str]] = {}
    types: dict[str, TypeWording] = {}
    reasons: dict[str, str] = {}
    advanced_reasons: dict[str, str] = {}
    structures: dict[str, str] = {}
    requests: dict[str, list[str]] = {}

    def variants(self, name: str, turn: int, **values: str) -> list[str]:
        """Every way to say it, starting from a different one each turn."""
        lines = self.lines[name]
        return [fill(lines[(turn + i) % len(lines)], **values) for i in range(len(lines))]

    def line(self, name: str, turn: int, **values: str) -> str:
        return self.variants(name, turn, **values)[0]


def fill(template: str, **values: str) -> str:
    text = PLACEHOLDER.sub(lambda found: values.get(found[1], found[0]), template)
    return capitalised(re.sub(r"(?<!\.)([.?!])\.(?!\.)", r"\1", text))


def capitalised(text: str) -> str:
    return re.sub(r'^"?\w', lambda first: first[0].upper(), text)


def joined(*parts: str | None) -> str:
    return " ".join(part for part in parts if part)


def listed(items: Sequence[str]) -> str:
    """As sentences, which a voice parts clearly."""
    return " ".join(capitalised(item) + "." * (not item.endswith("?")) for item in dict.fromkeys(items))


def _read(path: Path) -> Wording:
    try:
        found = msgspec.yaml.decode(read_text(path), type=Wording | None) or Wording()
    except msgspec.MsgspecError as error:
        raise BadInput(f"{path}: {error}") from error
    if empty := next((name for name, lines in (found.lines | found.requests).items() if not lines), None):
        raise BadInput(f"{path}: `{empty}` needs at least one line")
    return found


@cache
def wording() -> Wording:
    base, own = _read(Path(__file__).with_name("wording.yml")), home() / "wording.yml"
    if not own.exists():
        return base
    extra = _read(own)
    base.advanced_reasons |= extra.reasons  # A teacher's own reason serves every level, unless they give two.
    return Wording(**{part: getattr(base, part) | getattr(extra, part) for part in Wording.__struct_fields__})
