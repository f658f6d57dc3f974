"""From a file's nodes to the format's types, with every check that the types themselves give."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any, get_args, get_origin

from components.roleplay_script.roleplay import PLACEHOLDER
from rasa_bot.authoring.file_format import FILE, WrittenRolePlay
from rasa_bot.authoring.nodes import Node
from rasa_bot.authoring.problems import MAX_LISTED, Problem, nearest, suggestion
from rasa_bot.authoring.shapes import Shape, keys_of

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOT_TEXT = re.compile("[\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def conform(node: Node, shape: Shape, problems: list[Problem], name: str = "") -> None:
    """Give the node its shape: a lone item becomes a list of one, and what has no place is named and taken out."""
    is_empty = node.kind == "text" and not node.text
    if shape.kind == "list":
        if node.kind != "list":
            lone = Node(node.kind, node.text, children=node.children, line=node.line)
            node.kind, node.text, node.children = "list", "", [] if is_empty else [lone]
    elif shape.kind in ("text", "flag"):
        if node.kind != "text":
            problems.append(Problem(node.line, f"`{name}` takes one piece of text. Write it on this line, in quotes."))
            node.kind, node.children, node.unclear = "text", [], True
    elif node.kind != "mapping":
        if not is_empty:
            what = shape.one if shape.kind == "record" else f"`{name}`"
            first = next((key for key, own in shape.fields.items() if own.usual), "name")
            message = f"{what} needs lines with a name and a colon, such as: {first}: {node.text or '...'}"
            problems.append(Problem(node.line, message))
        node.kind, node.text, node.children, node.unclear = "mapping", "", [], not is_empty
    if shape.kind == "record":
        node.children = _known_fields(node, shape, problems)
    for child in node.children:
        conform(child, shape.item or shape.fields[child.key], problems, child.key or name)


def _known_fields(node: Node, shape: Shape, problems: list[Problem]) -> list[Node]:
    found: dict[str, Node] = {}
    what, written = "the file" if shape is FILE else shape.one, {child.key.lower() for child in node.children}
    for child in node.children:
        key = child.key.lower()
        if key not in shape.fields:
            if len(problems) > MAX_LISTED:
                problems.append(Problem(child.line, f"`{child.key}` is not a key of {what}."))
                continue
            fix = suggestion(key, (key for key, own in shape.fields.items() if own.offered), "`{}:`")
            problems.append(Problem(child.line, f"`{child.key}` is not a key of {what}. {fix}"))
            key = nearest(key, shape.fields) or ""
            if not key or key in written or key in found:
                continue
        if key in found:
            fix = "or remove one." if shape is FILE else f"or start a new {shape.label} with a dash: `- {key}: ...`"
            message = f"`{key}` stands twice in {what}; the first is at line {found[key].line}. Join the two, {fix}"
            problems.append(Problem(child.line, message))
        else:
            child.key, found[key] = key, child
    return list(found.values())


@dataclass
class Converter:
    """Takes nodes that conform."""

    root: Node
    problems: list[Problem]
    lines: dict[str, int] = field(default_factory=dict)
    """Where each spoken line first stands."""

    def __post_init__(self) -> None:
        self._placeholders = {own.key.lower() for key in ("choices", "details") for own in self.root.items(key)}

    def roleplay(self) -> WrittenRolePlay:
        return self._value(self.root, WrittenRolePlay, FILE)

    def _report(self, node: Node, message: str, in_form: str = "") -> None:
        if not node.unclear:
            self.problems.append(Problem(node.line, message.strip(), in_form=in_form))

    def _suggestion(self, word: str, known: set[str], shape: str) -> str:
        """Finding the nearest is slow, and is spared once the list of problems is full."""
        return suggestion(word, sorted(known), shape) if len(self.problems) < MAX_LISTED else ""

    def _value(self, node: Node, hint: Any, shape: Shape) -> Any:
        hint = get_args(hint)[0] if get_origin(hint) is Annotated else hint
        if shape.kind == "record":
            hints = keys_of(hint)
            missing = [Node(key=key) for key, own in shape.fields.items() if own.required and not node.get(key)]
            found = {
                own.key: self._value(own, hints[own.key], shape.fields[own.key]) for own in node.children + missing
            }
            return hint(node=node, **found)
        if shape.kind == "list":
            return [self._value(child, get_args(hint)[0], shape.each) for child in node.children]
        if shape.kind == "table":
            self._check_names(node, shape.each)
            return {child.key: self._value(child, get_args(hint)[1], shape.each) for child in node.children}
        if _NOT_TEXT.search(node.text + node.key):
            self._report(node, "there is a character here that is not text. Type the line again.")
            return ""
        if shape.kind == "flag":
            if node.text.lower() not in TRUTHS:
                self._report(node, f"`{node.key}` is true or false. Write: {node.key}: true", "tick this, or not.")
            return TRUTHS.get(node.text.lower(), True)
        if shape.options:
            return self._option(node, shape)
        return self._spoken(node) if shape.holds == "spoken" else node.text

    def _check_names(self, table: Node, each: Shape) -> None:
        met: dict[str, int] = {}
        for entry in table.children:
            if not entry.key:
                self._report(entry, f"this {each.label} needs a name.")
            elif entry.key in met:
                twice, fix = f"`{entry.key}` stands twice", "Join the two, or remove one."
                self._report(entry, f"{twice}; the first is at line {met[entry.key]}. {fix}", f"{twice}. {fix}")
            met.setdefault(entry.key, entry.line)

    def _option(self, node: Node, shape: Shape) -> str:
        by_spelling = {name.lower(): name for name in shape.options}
        text = node.text.lower().replace("_", " ").replace("-", " ")
        if text not in by_spelling:
            what = f"kind of {shape.label}" if shape.help else shape.label.lower()
            self._report(
                node,
                f"`{node.text}` is not a {what} that the tutor knows. {suggestion(text, shape.options)}",
                f"choose a {what} from the list.",
            )
        return by_spelling.get(text, shape.options[0])

    def _spoken(self, node: Node) -> str:
        for name in PLACEHOLDER.findall(node.text):
            if name.strip().lower() not in self._placeholders:
                unknown = f"`{{{name}}}` is not one of the choices."
                fix = self._suggestion(name, self._placeholders, "`{{}}`")
                self._report(
                    node,
                    f"{unknown} {fix or 'Add it under `choices:` or `details:`.'}",
                    f"{unknown} {fix or 'Add it under Choices or Details.'}",
                )
        for name in re.findall(r"[(\[<](\w+)[)\]>]", node.text):
            if name.lower() in self._placeholders:
                self._report(node, f"a choice goes in curly brackets. Did you mean `{{{name.lower()}}}`?")
        if re.search("[{}]", PLACEHOLDER.sub("", node.text)):
            self._report(node, "a curly bracket has no partner. Write a choice like this: {drink}")
        text = PLACEHOLDER.sub(lambda found: f"{{{found[1].strip().lower()}}}", node.text)
        self.lines.setdefault(text, node.line)
        return text
