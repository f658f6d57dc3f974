"""One value of a file, gathered from the line where it starts and those that it runs on to."""

import re
from dataclasses import dataclass, field

from rasa_bot.authoring import values
from rasa_bot.authoring.file_format import FILE, KEYS, LATER_KEYS
from rasa_bot.authoring.lines import Line, Named
from rasa_bot.authoring.nodes import Node
from rasa_bot.authoring.problems import Problem, Refused, nearest
from rasa_bot.authoring.shapes import Shape

MAX_RUN_ON_LINES = 300
_BLOCK = re.compile(r"[|>][+-]?\d?[+-]?")
_ENDS_SENTENCE = re.compile(r"""[.?!…]["'”’)]?$""")


def _wraps_to(before: Line, line: Line) -> bool:
    return before.is_long and line.text[:1].islower() and not _ENDS_SENTENCE.search(before.text)


@dataclass
class Value:
    node: Node
    shape: Shape | None
    """None for an unknown key, whose lines are passed over."""
    first: Line
    text: str
    key: str | None
    """None for an item of a list, or a line of items."""
    in_table: bool
    problems: list[Problem]
    more: list[Line] = field(default_factory=list)
    block: str = ""
    """YAML's | or >."""

    def __post_init__(self) -> None:
        bare, note = values.without_note(self.text)
        if not bare or _BLOCK.fullmatch(bare):
            self.block, self.text, self.node.note = bare[:1], "", note

    @property
    def _last(self) -> Line:
        return self.more[-1] if self.more else self.first

    @property
    def _lead(self) -> str:
        return f"{self.key}: " if self.key is not None else "- " * self.first.dash

    def holds_whatever(self, line: Line) -> bool:
        """Whether the line is part of this value, even if it looks like a key or a note."""
        if self.shape is None:
            return line.indent + line.dash > self.first.column
        if self.block:
            return not line.whole or line.indent >= self.first.column + (self.key is not None)
        is_braced = values.BRACED_MAPPING.match(self.text + line.whole)
        return bool(is_braced) and not line.is_note and not values.is_whole(self.text)

    def runs_on_to(self, line: Line, named: Named | None) -> bool:
        assert self.shape
        deeper = line.indent > self.first.column
        if self.block or line.dash:
            return False
        if named and named.has_colon and named.key.lower() in KEYS:
            return self._is_prose(line, named)
        if not values.is_whole(self.text):
            may_be_new = named is not None and not deeper and (self.in_table or not named.has_colon)
            return not may_be_new or (not self.in_table and values.is_closed(f"{self.text} {line.whole}"))
        if named and not named.has_colon and (not deeper or values.is_closed(self.text)):
            return False
        if named and named.has_colon and self._is_a_key(line, named):
            return False
        if self.shape.kind not in ("text", "flag") and (not self.text or values.is_closed(self.text)):
            return False
        if self.key is None and not self.first.dash and not deeper:
            return line.indent == self.first.indent and self._is_wrapped(line)
        is_word = self.shape.kind != "list" and self.shape.holds in ("word", "step") and bool(self.text)
        return deeper or (line.indent > self.first.indent and not is_word)

    def _is_prose(self, line: Line, named: Named) -> bool:
        """As "Goal: book a room." is, indented under a setting."""
        assert self.shape
        lies_under = line.indent > self.first.column + 1 or (self.key is None and line.indent >= self.first.column)
        is_no_key = bool(named.value) and (named.key[0].isupper() or self.key in FILE.fields or self.in_table)
        has_words = self.shape.holds in ("prose", "spoken") and bool(self.text) and not values.is_closed(self.text)
        return named.key.lower() in LATER_KEYS and lies_under and is_no_key and has_words

    def _is_a_key(self, line: Line, named: Named) -> bool:
        """A misspelt key, or the next entry of a table, rather than a sentence with a colon."""
        assert self.shape
        lined_up = line.indent <= self.first.column + 1
        if self.in_table:
            return lined_up or self.shape.holds != "prose"
        return (lined_up and (named.key.islower() or bool(nearest(named.key, KEYS)))) or not self.text

    def _is_wrapped(self, line: Line) -> bool:
        """Lines without dashes are an item each, unless one plainly goes on in the next."""
        assert self.shape
        if self.shape.each.holds != "spoken":
            return "," in self._last.text
        return _wraps_to(self._last, line)

    def add(self, line: Line, named: Named | None = None) -> None:
        if self.shape is None or not line.whole:
            return
        if len(self.more) == MAX_RUN_ON_LINES:
            message = f"this runs on for over {MAX_RUN_ON_LINES} lines. Is a closing quote or bracket missing?"
            raise Refused(Problem(self.first.number, message))
        if not self.block:
            self._join(line, named)
        self.more.append(line)

    def _join(self, line: Line, named: Named | None) -> None:
        assert self.shape
        whole = values.is_whole(self.text)
        before, note = (self.text, "") if self.text[:1] in "\"'" and not whole else values.without_note(self.text)
        self.node.above += [note.strip()] * bool(note)
        if before.startswith('"') and before.endswith("\\"):
            self.text = before[:-1] + line.whole.removeprefix("\\")
            return
        self.text = f"{before} {line.whole}".strip()
        is_listed = self.key is None or self.shape.kind == "list"
        is_named = named is not None and named.has_colon
        looks_new = (is_named or is_listed) and not before.endswith(",") and not self._last.is_long
        if before and whole and (looks_new or (is_named and self.in_table)):
            fix = "line it up with the one above" if is_named else "start each line with a dash"
            message = f'this line is joined to the one above: "{self.text[:200]}". If it is a new one, {fix}.'
            self.problems.append(Problem(line.number, message, warning=True))

    def finish(self) -> None:
        """Put what was gathered in the node."""
        if self.shape is None:
            return
        try:
            if self.block:
                self._read_block(self.shape)
            elif self.text:
                self._read(self.shape)
        except values.Unclear as error:
            self.problems.append(Problem(self.first.number, str(error)))
            self.node.unclear = True

    def _read_block(self, shape: Shape) -> None:
        whole = " ".join(" ".join(line.whole for line in self.more).split())
        if not shape.lists_texts:
            self.node.kind, self.node.text = "text", whole
            return
        items: list[Node] = []
        for before, line in zip([None, *self.more], self.more, strict=False):
            line = line.numbered()
            wrapped = before and _wraps_to(before, line)
            if items and not line.dash and (wrapped or self.block == ">"):
                items[-1].text += f" {' '.join(line.text.split())}"
            else:
                items.append(Node(text=" ".join(line.text.split()), line=line.number))
        self.node.children += items

    def _read(self, shape: Shape) -> None:
        node, braced = self.node, bool(values.BRACED_MAPPING.match(self.text))
        text, note = values.without_note(self.text, shape.kind != "text")
        node.note = note or node.note
        if braced or not (shape.kind in ("text", "flag") or shape.lists_texts):
            self._read_braced(self.text if braced else text)
        elif shape.kind == "list":
            found = values.item_nodes(text, self._lead, sentences=shape.each.holds == "spoken")
            for item in found:
                item.line = self.first.number
            node.children += found
            node.enclosed = self.key is not None or text[0] == "["
            if found and text[0] != "[":
                self._warn_of_a_cut(found[-1], shape.each, text, note)
        else:
            read = (values.item_node if self.key is None else values.text_node)(text, self._lead)
            node.text, node.enclosed = read.text, read.enclosed
            self._warn_of_a_cut(node, shape, text, note)
            if shape.holds == "spoken" and not node.enclosed and re.fullmatch(r"\[[^][]*\]", text):
                message = f"the square brackets are said too. This takes one piece of text: {self._lead}{text[1:-1]}"
                self.problems.append(Problem(self.first.number, message, warning=True))

    def _read_braced(self, text: str) -> None:
        if text.startswith("#"):
            self.node.note = f" {text}"
        elif not re.fullmatch(r"&\S+", text):
            read = values.braced_node(text, self.first.number) if text[0] in "[{*\"'" else Node(text=text)
            self.node.kind, self.node.text, self.node.children = read.kind, read.text, read.children

    def _warn_of_a_cut(self, node: Node, shape: Shape, text: str, note: str) -> None:
        """A note seldom starts in mid-sentence, after a single space, or with a number. Two of those are a sign."""
        signs = (not _ENDS_SENTENCE.search(text), note.startswith(" #"), note.lstrip("# ")[:1].isdigit())
        if note and shape.holds in ("prose", "spoken") and not node.enclosed and sum(signs) >= 2:
            cut = f'the # starts a note, so this is only "{node.text}".'
            self.problems.append(
                Problem(
                    self._last.number,
                    f"{cut} To keep the rest, write: {self._lead}{values.quoted(text + note)}",
                    warning=True,
                    in_form=f"{cut} To keep the rest, type it in, and remove the note.",
                )
            )
