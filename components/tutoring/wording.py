"""The tutor's lines, from `wording.yml` and a teacher's own copy of any part of it."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import yaml

from components.model_runtime.user_files import home, read_text
from components.roleplay_script.roleplay import PLACEHOLDER
from components.tutoring.own_wording import read_own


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


@cache
def wording() -> Wording:
    own = home() / "wording.yml"
    return over_built_in(own) if own.exists() else msgspec.convert(built_in(), Wording)


def over_built_in(path: Path) -> Wording:
    parts = built_in()
    own = read_own(path, parts)
    # A teacher's own reason or clue serves every level, unless they give two.
    parts["advanced_reasons"] |= own.get("reasons", {})
    for name, given in own.get("types", {}).items():
        own["types"][name] = parts["types"][name] | ({"advanced_clues": []} if "clues" in given else {}) | given
    return msgspec.convert({name: part | own.get(name, {}) for name, part in parts.items()}, Wording)


def built_in() -> dict[str, Any]:
    return yaml.load(read_text(Path(__file__).with_name("wording.yml")), yaml.CBaseLoader)
