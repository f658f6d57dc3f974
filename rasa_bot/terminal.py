"""Printing for people. Everything that a user wrote is shown as text, never as markup or control codes."""

import re
import sys
from collections.abc import Iterable

import msgspec
from rich.console import Console
from rich.text import Text

from rasa_bot.markup import Piece

STYLES = {"fluent": "", "edit": "dim", "reparandum": "strike dim", "error": "red underline", "correction": "bold green"}
# Where there are no colours, as in a file.
BRACKETS = {"fluent": "{}", "edit": "({})", "reparandum": "~{}~", "error": "*{}*", "correction": "[{}]"}

out = Console(markup=False, emoji=False, highlight=False, soft_wrap=not sys.stdout.isatty())
err = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)


def safe(text: object) -> str:
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " ", str(text))


def drawn(pieces: Iterable[Piece]) -> Text:
    if not out.is_terminal:
        return Text(" ".join(BRACKETS[mark].format(safe(text)) for text, mark in pieces))
    return Text(" ").join(Text.assemble((safe(text), STYLES[mark])) for text, mark in pieces)


def notice(message: object) -> None:
    err.print(safe(message), style="yellow")


def print_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()
