"""One pass over a file's lines, which puts each where the format has a place for it.

Most keys have only one place, so an uneven indent does no harm. The indent decides only where a key has two.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import takewhile

from rasa_bot.authoring.file_format import FILE, KEYS, LATER_KEYS
from rasa_bot.authoring.gathering import Value
from rasa_bot.authoring.lines import Line, Named, lines_of
from rasa_bot.authoring.nodes import Node
from rasa_bot.authoring.problems import MAX_LISTED, Problem, Refused, nearest
from rasa_bot.authoring.shapes import Shape
from rasa_bot.authoring.values import BRACED_MAPPING, Unclear, braced_node, without_note

_KEYS_IN_LISTS = KEYS - LATER_KEYS
# These open ordinary sentences too, and their own values are never sentences.
_SHORT_VALUED = ("name", "next", "end", "use", "long", "level", "focus", "format")
_OPENERS = ("name", "say", "examples")
"""What a step or an answer usually starts with."""
_FIRST_WORD = re.compile(r"([A-Za-z]+)(?:[\s;=.,–-]+(.*)|(\[.*)|$)")
_ENTRY_WITHOUT_COLON = re.compile(r"(\w[^[;=]*?(?=\s*[\[;=])|\w\S*)[\s;=–-]*(.*)")
_FAR = 1000


@dataclass
class _Open:
    """A record, table or list that later lines may still add to."""

    node: Node
    shape: Shape
    column: int
    """Of a record's keys, or of the key that opened a table or a list."""
    dash_indent: int | None = None
    last: Line | None = None
    """Where a list's latest item started."""
    is_inline: bool = False
    """The list's items stand on its key's line."""

    @property
    def record(self) -> Shape:
        return self.shape.each if self.shape.kind == "list" else self.shape

    def is_waiting_for(self, key: str) -> bool:
        """The record needs this key, and has only those that come before it."""
        keys, given = list(self.shape.fields), {child.key for child in self.node.children}
        return key in keys and self.shape.fields[key].required and bool(given) and given <= {*keys[: keys.index(key)]}

    def distance(self, line: Line) -> int:
        if self.shape.kind == "record":
            return abs(line.column - self.column) if self.node.children or self.dash_indent is None else 0
        if self.last is None:
            return 0 if line.column > self.column else _FAR
        return abs(line.column - self.last.column)


def read_tree(text: str, problems: list[Problem]) -> Node | None:
    """None where nothing can be read."""
    try:
        lines = list(lines_of(text))
        if next((line.whole for line in lines if not line.is_note), "").startswith("{"):
            return _braced_file(text, lines)
        reading = _Pass(problems)
        for line in lines:
            reading.take(line)
            if len(problems) > MAX_LISTED and not any(problem.warning for problem in problems[-MAX_LISTED:]):
                return None
        return reading.finish()
    except Unclear as error:
        problems.append(Problem(1 + error.lines_on, str(error)))
    except Refused as refusal:
        problems.append(refusal.args[0])
    return None


def _braced_file(text: str, lines: list[Line]) -> Node:
    """JSON, with any notes that head it."""
    root = braced_node(re.sub(r"(?m)^```.*", "", text), 1)
    root.above = [line.whole for line in takewhile(lambda line: line.is_note, lines)]
    return root


def _starts_a_record(text: str) -> bool:
    """After a dash: nothing, with the keys on the next lines, or the keys in curly brackets."""
    return without_note(text)[0] in ("", "{") or bool(BRACED_MAPPING.match(text))


def _with_their_answers(steps: list[Node]) -> list[Node]:
    """After a dash, `answers:` starts a step of its own only if a `say` follows. Otherwise it is the step's above."""
    whole: list[Node] = []
    for step in steps:
        keys = [child.key for child in step.children]
        if whole and keys[:1] == ["answers"] and "say" not in keys and not any(map(whole[-1].get, keys)):
            step.children[0].above[:0] = step.above
            whole[-1].children += step.children
        else:
            whole.append(step)
    return whole


@dataclass
class _Pass:
    problems: list[Problem]
    opened: list[_Open] = field(default_factory=lambda: [_Open(Node("mapping", line=1), FILE, 0)])
    value: Value | None = None
    notes: list[str] = field(default_factory=list)

    def take(self, line: Line) -> None:
        if self.value and self.value.holds_whatever(line):
            self.value.add(line)
        elif line.is_note:
            self._note(line)
        else:
            line = self._with_number_as_dash(line)
            named = self._named(line)
            if self.value and self.value.shape and self.value.runs_on_to(line, named):
                self.value.node.above += filter(None, self._take_notes())
                self.value.add(line, named)
                return
            self._finish_value()
            if named is None:
                self._place_item(line)
            elif self._is_in_table(line):
                self._place_entry(line, named)
            elif self._has_left_its_table(line, named):
                table = self.opened[1]
                fix = f"If it is {table.shape.each.one}, indent it under `{table.node.key}:`."
                self._report(line, f"`{named.key}` is not a key of the file. {fix}")
                self._place_entry(line, named)
                table.node.children[-1].unclear = True
            else:
                self._place_field(line, named)

    def finish(self) -> Node:
        self._finish_value()
        root = self.opened[0].node
        root.below = self.notes
        if steps := root.get("steps"):
            steps.children = _with_their_answers(steps.children)
        return root

    def _report(self, line: Line, message: str) -> None:
        self.problems.append(Problem(line.number, message))

    def _note(self, line: Line) -> None:
        root = self.opened[0].node
        if line.whole or self.notes[-1:] != [""]:
            self.notes.append(line.whole)
        # The notes that head the file stay there, whichever key comes to stand first.
        if not line.whole and not root.children:
            root.above += self._take_notes()

    def _take_notes(self) -> list[str]:
        notes, self.notes = self.notes, []
        return notes

    def _finish_value(self) -> None:
        if self.value:
            self.value.finish()
        self.value = None

    # What a line is.

    @property
    def _texts(self) -> _Open | None:
        return self.opened[-1] if self.opened[-1].shape.lists_texts else None

    def _is_in_list(self, line: Line) -> bool:
        texts = self._texts
        return texts is not None and not texts.is_inline and line.indent + line.dash > texts.column

    def _is_in_table(self, line: Line) -> bool:
        if len(self.opened) < 2 or self.opened[1].shape.kind != "table" or not (line.indent or line.dash):
            return False
        table, named = self.opened[1], line.named()
        if named is None or named.key.lower() not in FILE.fields:
            return True
        # No teacher explains these words, or calls a detail by them, and leaves the rest of the line empty.
        if named.key in ("choices", "anytime") and not named.value and table.shape.each.kind == "text":
            return False
        return line.dash or (line.indent >= 2 and (line.indent > table.column or bool(named.value)))

    def _has_left_its_table(self, line: Line, named: Named) -> bool:
        follows_one = len(self.opened) > 1 and self.opened[1].shape.kind == "table"
        return follows_one and named.key.lower() not in KEYS and not nearest(named.key, FILE.fields)

    def _with_number_as_dash(self, line: Line) -> Line:
        numbered, value = line.numbered(), self.value
        if numbered is line:
            return line
        if (named := numbered.named()) and named.key.lower() in KEYS:
            return numbered
        runs_on = value is not None and bool(value.text) and line.indent > value.first.indent
        return numbered if self._texts and not runs_on else line

    def _named(self, line: Line) -> Named | None:
        """The line's key and value, unless it is only text, in which a colon may stand too."""
        named, in_list = line.named(), self._is_in_list(line)
        if self._is_in_table(line):
            is_time = named and not named.spaced and named.value[0].isdigit()
            return None if is_time or (in_list and line.dash) else named
        if named:
            key, one_word = named.key.lower(), named.spaced and " " not in named.key
            among_sentences = in_list and line.dash and self.opened[-1].shape.each.holds == "spoken"
            if key in (_KEYS_IN_LISTS if among_sentences else KEYS):
                return None if in_list and line.dash and key == "name" and named.key != key else named
            if one_word and (not in_list or (named.key.islower() and nearest(key, _KEYS_IN_LISTS))):
                return named
        return self._key_without_colon(line, in_list)

    def _key_without_colon(self, line: Line, in_list: bool) -> Named | None:
        found = _FIRST_WORD.fullmatch(line.text)
        if not found or (key := found[1].lower()) not in KEYS:
            return None
        value = found[2] or found[3] or ""
        if key in _SHORT_VALUED and line.indent and without_note(line.text)[0].endswith(tuple(".?!,")):
            return None
        if in_list and (line.dash or found[1] != "reply"):
            return None
        if self._texts and line.dash and value and found[1] != key and not self._is_at_a_record(line):
            return None
        return Named(key, value, has_colon=False)

    def _is_at_a_record(self, line: Line) -> bool:
        return any(own.dash_indent == line.indent for own in self.opened)

    # Where it goes.

    def _start(self, node: Node, shape: Shape | None, line: Line, text: str, key: str | None) -> None:
        self.value = Value(node, shape, line, text, key, self._is_in_table(line), self.problems)

    def _add(self, line: Line, node: Node) -> Node:
        node.line, node.above = line.number, self._take_notes()
        self.opened[-1].node.children.append(node)
        self.opened[-1].last = line
        return node

    def _add_named(self, line: Line, key: str, shape: Shape | None, text: str) -> None:
        node = self._add(line, Node(key=key))
        if shape and shape.kind in ("list", "table"):
            node.kind = "list" if shape.kind == "list" else "mapping"
            self.opened.append(_Open(node, shape, line.column, is_inline=bool(without_note(text)[0])))
        self._start(node, shape, line, text, key)

    def _open_record(self, line: Line) -> None:
        shape, node = self.opened[-1].shape.each, self._add(line, Node("mapping"))
        self.opened.append(_Open(node, shape, line.column, line.indent if line.dash else None))

    def _place_entry(self, line: Line, named: Named) -> None:
        del self.opened[2:]
        self._add_named(line, named.key, self.opened[1].shape.each, named.value)

    def _places(self, line: Line) -> list[int]:
        """The open records that this line could add to, and the lists in which it could start one."""

        def is_open(depth: int, own: _Open) -> bool:
            if own.shape.kind == "record":
                return not line.dash or not depth
            return own.shape.lists_records and (line.dash or not own.node.children)

        return [depth for depth, own in enumerate(self.opened) if is_open(depth, own)]

    def _nearest(self, line: Line, depths: list[int]) -> int:
        return min(reversed(depths), key=lambda depth: self.opened[depth].distance(line))

    def _depth_for(self, line: Line, key: str) -> int:
        places = self._places(line)
        nearest_place = self._nearest(line, places)
        fitting = [depth for depth in places if key in self.opened[depth].record.fields]
        if not fitting:
            return self._open_missing_list(line, key) if key in KEYS else nearest_place
        # A key of the whole file that is lined up in a step was meant for the step, which has no such key.
        is_lined_up = line.indent >= 2 and not self.opened[nearest_place].distance(line)
        if fitting == [0] and is_lined_up and self.opened[nearest_place].shape.kind == "record":
            return 0 if FILE.fields[key].lists_records else nearest_place
        distances = [self.opened[depth].distance(line) for depth in fitting]
        if distances.count(min(distances)) > 1:
            self._report(
                line, f"is this `{key}` the step's or the answer's? Line it up under `say`, or under `examples`."
            )
        return self._nearest(line, fitting)

    def _open_missing_list(self, line: Line, key: str) -> int:
        for depth, own in reversed(list(enumerate(self.opened))):
            for name, shape in own.shape.fields.items():
                if shape.lists_records and key in shape.each.fields:
                    self._report(line, f"`{key}` belongs to {shape.each.one}. Put a line `{name}:` above it.")
                    del self.opened[depth + 1 :]
                    node = own.node.get(name) or self._add(line, Node("list", key=name))
                    self.opened.append(_Open(node, shape, line.indent))
                    return depth + 1
        return 0

    def _place_field(self, line: Line, named: Named) -> None:
        written = named.key.lower()
        if not named.has_colon:
            mended = f"{'- ' * line.dash}{written}: {named.value}".strip()
            self._report(line, f"a colon is missing after `{written}`. Write: {mended}")
        # A misspelt key is named later, with the keys that its place has.
        key = written if written in KEYS else nearest(written, KEYS if line.column else FILE.fields) or written
        among_texts = self._is_in_list(line)
        depth = self._depth_for(line, key)
        if self.opened[depth].shape.kind == "list" and self._has_a_stray_dash(line, key, depth, among_texts):
            line, depth = replace(line, indent=line.column, whole=line.text), depth + 1
        elif depth and key in _OPENERS and self.opened[depth].node.get(key):
            label = self.opened[depth].shape.label
            self._report(
                line,
                f"`{key}` stands twice in {self.opened[depth].shape.one}. "
                f"Join the two, or start a new {label} with a dash: `- {key}: ...`",
            )
            depth -= 1
        del self.opened[depth + 1 :]
        # With `- answers:`, the step's keys still line up with those above.
        start = (self.opened[-1].last or line) if key == "answers" and line.dash else line
        if self.opened[-1].shape.kind == "list":
            self._open_record(replace(line, indent=start.indent))
        record = self.opened[-1]
        if not record.node.children and depth:
            record.column = start.column
        self._add_named(line, written, record.shape.fields.get(key), named.value)

    def _has_a_stray_dash(self, line: Line, key: str, depth: int, among_texts: bool) -> bool:
        """A dash starts a new step or answer. One that lies inside the answer above was not meant to."""
        if not line.dash or depth + 1 == len(self.opened):
            return False
        above = self.opened[depth + 1]
        lacks_it = not above.node.get(key)
        lies_inside = line.indent >= above.column and key not in (*_OPENERS, "answers")
        if (lacks_it and lies_inside) or above.is_waiting_for(key):
            self._report(line, f"a dash starts a new {above.shape.label}. Remove this one, and write: {line.text}")
            return True
        last = self.opened[-1].last
        if among_texts and last and last.indent == line.indent:
            self._report(
                line,
                f"this stands in a list, but starts with `{key}:`. Move it left to start a new {above.shape.label}, "
                "or put it in quotes.",
            )
        return False

    def _place_item(self, line: Line) -> None:
        texts, lists = self._texts, [depth for depth, own in enumerate(self.opened) if own.shape.lists_records]
        if texts and line.dash and not (self._is_at_a_record(line) and _starts_a_record(line.text)):
            self._check_item(line, texts)
            texts.node.enclosed = False
            self._start(self._add(line, Node()), texts.shape.each, line, line.text, None)
        elif texts and not line.dash and self._may_go_without_dash(texts, line):
            texts.node.above += filter(None, [texts.node.note.strip() * bool(texts.last), *self._take_notes()])
            texts.node.note *= not texts.last
            texts.last = line
            self._start(texts.node, texts.shape, line, line.text, None)
        elif lists and line.dash and _starts_a_record(line.text):
            del self.opened[self._nearest(line, lists) + 1 :]
            self._open_record(line)
            self._start(self.opened[-1].node, self.opened[-1].shape, line, line.text, None)
        else:
            self._place_stray(line, lists)

    def _check_item(self, line: Line, texts: _Open) -> None:
        if self._is_at_a_record(line):
            message = f"this is read as one more {texts.shape.each.label}, though it is not indented like one."
            self.problems.append(Problem(line.number, message, warning=True))
        elif self._is_in_table(line) and (named := line.named()) and named.key in ("say", "examples"):
            self._report(line, f"this stands in the choice `{texts.node.key}`. Move the key above it to the margin.")

    @staticmethod
    def _may_go_without_dash(texts: _Open, line: Line) -> bool:
        if texts.last is None:
            return not texts.is_inline and line.indent + (line.indent > 0) > texts.column
        return not texts.last.dash and texts.last.indent == line.indent and not texts.node.enclosed

    def _place_stray(self, line: Line, lists: list[int]) -> None:
        """Name what the line lacks, and read on as if it had that, so that one slip is one problem."""
        here, text = self.opened[-1], line.text
        latest = here.node.children[-1] if here.node.children else None
        lacks = "this line needs a name and a colon."
        if line.dash and latest and latest.key and latest.kind == "text" and (latest.unclear or not latest.text):
            if not latest.unclear:
                self._report(line, f"`{latest.key}` takes one piece of text. Write: {latest.key}: {text}")
            latest.unclear = True
        elif self._is_in_list(line):
            self._report(line, f"this line needs a dash. Write: - {text}")
        elif self._is_in_table(line) and (found := _ENTRY_WITHOUT_COLON.fullmatch(text)):
            self._report(line, f"{lacks} Did you mean: {found[1]}: {found[2] or '...'}")
            self._place_entry(line, Named(found[1], found[2]))
            self.opened[1].node.children[-1].unclear = True
        elif key := self._missing_key(line, lists):
            self._report(line, f"{lacks} Did you mean: {'- ' * line.dash}{key}: {text}")
            self._place_field(line, Named(key, text))
        else:
            self._report(line, f"{lacks} If it goes on from the line above, indent it. A note starts with `# `.")
            for own in self.opened[1:]:
                own.node.unclear = True

    def _missing_key(self, line: Line, lists: list[int]) -> str | None:
        """What is spoken in the step or answer that the line is lined up with, and is not there yet."""
        if not lists or not line.column:
            return None
        records = [depth for depth, own in enumerate(self.opened) if depth and own.shape.kind == "record"]
        place = self.opened[self._nearest(line, lists if line.dash or not records else records)]
        wanted = (key for key in ("say", "examples", "reply") if key in place.record.fields)
        return next((key for key in wanted if not place.node.get(key)), None)
