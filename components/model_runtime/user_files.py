"""The user's folder, and their text files."""

import json
import os
from pathlib import Path

from platformdirs import user_data_path

from components.learner_language.words import BadInput


def home() -> Path:
    """Settings, records and a teacher's role-plays. Downloaded models are elsewhere."""
    return Path(os.environ.get("UPTAKE_HOME") or user_data_path("uptake", appauthor=False)).expanduser()


def decode(data: bytes, source: object) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise BadInput(f"{source}: this is a word processor's file. Save it as plain text (UTF-8).")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(
            f"{source}: line {line}: this is not UTF-8 text. In your editor choose Save As, with the encoding UTF-8."
        ) from error


def read_text(path: Path, max_bytes: int = 1_000_000) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from error
    if len(data) > max_bytes:
        raise BadInput(f"{path}: this kind of file may hold {max_bytes / 1e6:g} MB, and this one is larger")
    return decode(data, path)
