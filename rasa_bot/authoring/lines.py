"""A file's lines as teachers type them: any kind of dash, space and colon."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rasa_bot.authoring.values import Unclear, text_node

_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000\x85\u2028\u2029", " " * 8, "\u200b\u200c\u2060\ufeff\u00ad")
# A word processor may put its own bullet before the one that was typed.
_DASH = re.compile(r"(?:[-•·●▪◦]\s+(?=[-•·●▪◦]\s))?(?:[•·●▪◦–—−*]\s+|[•·●▪◦]|-(?!-)\s*)")
_NUMBER = re.compile(r"(\(?\d{1,3}\)|\(?[a-z]\))\s*|\d{1,3}\.(?!\d)\s*|[a-h]\.\s+")
_KEY = re.compile(r"""("(?:[^"\\]|\\.)*"|'[^']+'|[^\s"'{\[][^:：]{0,60}?)\s*[:：]+(\s*)(.*)""")
LONG_LINE = 60
"""A line of this many columns may have been wrapped."""


@dataclass(frozen=True)
class Named:
    key: str
    value: str
    spaced: bool = True
    """A space follows the colon, as it does not in 10:30."""
    has_colon: bool = True


@dataclass(frozen=True)
class Line:
    number: int
    indent: int
    whole: str
    """Without its indent."""
    text: str
    """Without its dash too."""

    @property
    def dash(self) -> bool:
        return self.text != self.whole

    @property
    def column(self) -> int:
        return self.indent + max(len(self.whole) - len(self.text), 2 * self.dash)

    @property
    def is_long(self) -> bool:
        return self.indent + len(self.whole) >= LONG_LINE

    @property
    def is_note(self) -> bool:
        return not self.whole or self.whole[0] == "#"

    def numbered(self) -> "Line":
        """With "1." or "a)" taken for a dash."""
        found = None if self.dash else _NUMBER.match(self.text)
        return replace(self, text=self.text[found.end() :]) if found else self

    def named(self) -> Named | None:
        if not (found := _KEY.fullmatch(self.text)):
            return None
        try:
            key = text_node(found[1], "").text if found[1][0] in "\"'" else " ".join(found[1].strip("\"'").split())
        except Unclear:
            return None
        return Named(key, found[3], bool(found[2]) or not found[3])


def split(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text)


def lines_of(text: str) -> Iterator[Line]:
    rows = [row.expandtabs(4).rstrip() for row in split(text.translate(_SPACES))]
    margin = min((len(row) - len(row.lstrip()) for row in rows if row.lstrip()[:1] not in ("", "#")), default=0)
    for number, row in enumerate(rows, 1):
        whole = row.lstrip()
        indent, dash = max(0, len(row) - len(whole) - margin), _DASH.match(whole)
        if indent or not (whole in ("---", "...") or whole.startswith(("```", "%YAML"))):
            yield Line(number, indent, whole, whole[dash.end() :] if dash else whole)
