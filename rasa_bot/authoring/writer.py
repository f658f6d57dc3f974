"""From a file's nodes to its text, with the teacher's notes where they were. What it writes is strict YAML too."""

import re
from dataclasses import dataclass, field

from rasa_bot.authoring.file_format import FILE
from rasa_bot.authoring.nodes import Node
from rasa_bot.authoring.shapes import Shape
from rasa_bot.authoring.values import quoted

MAX_LIST_COLUMNS = 200
_PLAIN = re.compile(r"""(?!.*(: |:$|\s#|[“”„\[\]\\]))[^\W_][^"]*("[^"]*"[^"]*)*""")


def _scalar(text: str, quote: bool = False) -> str:
    is_plain = text.isprintable() and _PLAIN.fullmatch(text)
    return text if is_plain and not quote else quoted(text)


def _item(node: Node, inline: bool) -> str:
    """In a list, a colon could make a key of the first word, and on one line a comma parts two items."""
    text = _text(node)
    return _scalar(text, node.enclosed or bool(re.search(r"""[:：,?{}()"#]""" if inline else "[:：]", text)))


def _key(key: str) -> str:
    return key if re.fullmatch(r"[^\W_][\w '-]{0,50}(?<!')", key) else quoted(key)


def _text(node: Node) -> str:
    return " ".join(node.text.split())


def _as_note(note: str) -> str:
    text = " ".join(note.splitlines()).strip()
    return text if not text or text.startswith("#") else f"# {text}"


@dataclass
class Written:
    spread: bool
    """Every step, answer and item has a line of its own, so that a problem's line tells which it is about."""
    rows: list[str] = field(default_factory=list)
    nodes: dict[int, Node] = field(default_factory=dict)
    """By line."""
    _dash_due: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.rows).rstrip("\n") + "\n"

    def notes(self, notes: list[str], indent: int) -> None:
        for note in map(_as_note, notes):
            if note or (self.rows and self.rows[-1]):
                self.rows.append(" " * indent + note if note else "")

    def _row(self, node: Node, indent: int, text: str) -> None:
        dash, self._dash_due = "- " * self._dash_due, False
        self.notes(node.above, indent - len(dash))
        note = re.sub(r"^(#+)(?=[^#\s])", r"\1 ", _as_note(node.note))
        gap = " " * (min(len(node.note) - len(node.note.lstrip()), 60) or 2)
        self.rows.append(" " * (indent - len(dash)) + dash + text + (gap + note) * bool(note))
        self.nodes[len(self.rows)] = node

    def _leave_out(self, node: Node, indent: int) -> None:
        for own in node.walk():
            self.notes([*own.above, *filter(None, [own.note])], indent)

    def record(self, node: Node, shape: Shape, indent: int) -> None:
        before = len(self.nodes)
        for child in node.children:
            own = shape.fields[child.key]
            # An empty `reply: ""` says that there is none on purpose.
            is_kept = own.kind == "text" and (own.required or (child.enclosed and child.key == "reply"))
            if _is_blank(child, own) and not is_kept:
                self._leave_out(child, indent)
            else:
                self._named(child, own, indent)
        if shape is not FILE and len(self.nodes) == before:
            key = next(key for key, own in shape.fields.items() if own.holds == "spoken")
            self._row(Node(id=node.id), indent, f'{key}: ""')

    def _named(self, node: Node, shape: Shape, indent: int) -> None:
        lead = f"{_key(' '.join(node.key.split()))}:"
        if shape.kind in ("text", "flag"):
            self._row(node, indent, f"{lead} {_scalar(_text(node), node.enclosed)}")
        elif shape.lists_texts and not self.spread and (line := self._on_one_line(node, shape, lead)):
            self._row(node, indent, line)
        else:
            self._row(node, indent, lead)
            for child in node.children:
                self._child(child, shape, indent + 2)

    @staticmethod
    def _on_one_line(node: Node, shape: Shape, lead: str) -> str | None:
        if not node.enclosed or any(child.above or child.note for child in node.children):
            return None
        items = [child for child in node.children if _text(child)]
        # Two sentences without quotes could be one with a comma.
        texts = (quoted(_text(item)) if shape.each.holds == "spoken" else _item(item, True) for item in items)
        line = f"{lead} [{', '.join(texts)}]"
        return line if len(line) <= MAX_LIST_COLUMNS else None

    def _child(self, child: Node, shape: Shape, indent: int) -> None:
        if shape.lists_records:
            self.notes([*child.above, *filter(None, [child.note])], indent)
            if self.spread:
                self._row(Node(id=child.id), indent, "-")
            self._dash_due = not self.spread
            self.record(child, shape.each, indent + 2)
        elif _is_blank(child, shape.each) and not child.key.strip():
            self._leave_out(child, indent)
        elif shape.kind == "table":
            self._named(child, shape.each, indent)
        else:
            self._row(child, indent, f"- {_item(child, False)}")


def _is_blank(node: Node, shape: Shape) -> bool:
    if shape.lists_records:
        return not node.children
    return not any(_text(own) or (own is not node and own.key.strip()) for own in node.walk())


def write(root: Node, spread: bool = False) -> Written:
    """`root` conforms to the format. Fields and items that were left empty are left out."""
    written = Written(spread)
    written.notes(root.above, 0)
    written.record(root, FILE, 0)
    written.notes(root.below, 0)
    return written
