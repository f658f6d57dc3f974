"""The earlier versions of a role-play. Whatever is replaced is first kept here."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Literal

from components.model_runtime.user_files import home
from rasa_bot.authoring.file_format import LABELS
from rasa_bot.authoring.lines import lines_of

Kind = Literal["published", "draft", "unsaved"]
"""What learners played; a draft; or a window's edits that met newer ones."""
MAX_DRAFTS = 200
MAX_SHOWN_CHANGES = 12


@dataclass(frozen=True)
class Version:
    path: Path

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def kind(self) -> str:
        return self.id.partition("-")[2]

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(int(self.id.partition("-")[0]) / 1e9)


def write_whole(path: Path, data: bytes) -> None:
    """A reader, or a power cut, meets the old file or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{path.name}.part")
    with part.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    part.replace(path)


def folder_of(key: str) -> Path:
    return home() / "versions" / key


def versions_of(key: str) -> list[Version]:
    """Newest first."""
    return [Version(path) for path in sorted(folder_of(key).glob("[0-9]*-*.yml"), reverse=True)]


def keep(key: str, data: bytes, kind: Kind) -> None:
    kept = versions_of(key)
    latest = next((version for version in kept if kind != "published" or version.kind == kind), None)
    if latest is None or latest.path.read_bytes() != data:
        # Some clocks tick too seldom to tell two versions apart.
        when = max([time.time_ns(), *(int(version.id.partition("-")[0]) + 1 for version in kept[:1])])
        write_whole(folder_of(key) / f"{when}-{kind}.yml", data)
    for old in [version for version in kept if version.kind != "published"][MAX_DRAFTS:]:
        old.path.unlink()


def _in_words(lines: list[str]) -> Iterator[str]:
    """With the form's labels for the file's keys."""
    for line in (own for own in lines_of("\n".join(lines)) if own.text):
        named = line.named()
        if not named or named.key.lower() not in LABELS:
            yield line.text
        elif value := named.value.removeprefix("[").removesuffix("]").replace('""', ""):
            label = LABELS[named.key.lower()]
            yield label if value == "true" else f"{label}: {value}"


def changes(now: bytes, then: bytes) -> tuple[list[str], list[str]]:
    """Some lines that only the version has, and some that it lacks: enough to know it by."""
    new, old = (dict.fromkeys(map(str.strip, data.decode(errors="replace").splitlines())) for data in (now, then))
    has, lacks = ([line for line in own if line and line not in other] for own, other in ((old, new), (new, old)))
    return list(islice(_in_words(has), MAX_SHOWN_CHANGES)), list(islice(_in_words(lacks), MAX_SHOWN_CHANGES))
