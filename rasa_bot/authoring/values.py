"""What follows a colon or a dash, read as a teacher means it: as text, whatever YAML would make of it."""

import json
import re

import yaml

from rasa_bot.authoring.nodes import Node

MAX_DEPTH = 12
_NOTE = re.compile(r"(?:^|(?<!\s)\s+)#+(?:\s.*)?$")
_QUOTED = r'"(?:[^"\\]|\\.)*"' + r"|'(?:[^']|'')*'"
# Word's quotes, or single quotes with an apostrophe inside: 'I'd like tea'.
_LOOSELY_QUOTED = r"[“„\"][^“”\"]*[”“\"]|['‘](?:[^'‘’]|(?<=\w)['’](?=\w))*['’]"
_ANY_QUOTED = rf"(?:{_QUOTED}|{_LOOSELY_QUOTED})"
_ENCLOSED = re.compile(rf"({_QUOTED}|\[.*?\])(\s+#+(?:\s.*)?)?")
_ITEM = re.compile(rf"\s*(?:(?P<quoted>{_ANY_QUOTED})\s*|(?P<bare>[^,]*))(?:,|$)")
_QUOTED_ITEMS = re.compile(rf"(?:{_ANY_QUOTED}\s*,\s*)+(?:{_ANY_QUOTED})?")
_SHORTENED_WORD = re.compile(
    r"['‘](tis|twas|cause|cos|em|til|till|scuse|bout|round|ello|allo|kay|morning|afternoon|evening|night|bye|\d)", re.I
)
BRACED_MAPPING = re.compile(r"""\[?\s*\{\s*(["']?[\w ]+["']?\s*:|\}\s*$)""")


class Unclear(ValueError):
    """The message gives the line as it should be written."""

    def __init__(self, message: str, lines_on: int = 0) -> None:
        super().__init__(message)
        self.lines_on = lines_on


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def without_note(value: str, is_list: bool = False) -> tuple[str, str]:
    """The value, and the note after it. A # inside quotes, or inside a list's brackets, is text."""
    if "#" not in value:
        return value, ""
    if (is_list or value[0] != "[") and (found := _ENCLOSED.fullmatch(value)):
        return found[1], found[2] or ""
    note = _NOTE.search(value)
    return (value[: note.start()], note[0]) if note else (value, "")


def is_whole(value: str) -> bool:
    """False while a quotation or a list runs on to the next line."""
    if value.startswith(("[", "{")):
        outside = re.sub(r'"(?:[^"\\]|\\.)*"', "", value)
        return sum(map(outside.count, "[{")) <= sum(map(outside.count, "]}"))
    if not value.startswith(('"', "'")) or re.match(_QUOTED, value):
        return True
    return len(bare := without_note(value)[0]) > 1 and bare.endswith(value[0])


def is_closed(value: str) -> bool:
    return bool(_ENCLOSED.fullmatch(value))


def _lacks_a_quote(value: str) -> bool:
    if value.startswith(("'", "‘")) and not _SHORTENED_WORD.match(value):
        return not re.search(r"['’](?!\w)", value[1:])
    marks = re.findall(r'["“”„]', value)
    # After a digit, it stands for inches.
    return len(marks) % 2 == 1 and bool(re.search(r'^["“”„]|(?<!\d)["“”][.?!,]?$', value))


def _lacks_a_bracket(value: str, pair: str) -> bool:
    without_smileys = re.sub(r"[:;]-?[()\]]", "", value)
    return all(own.count(pair[0]) != own.count(pair[1]) for own in (value, without_smileys))


def text_node(value: str, lead: str) -> Node:
    """`value` is without its note. `lead` is the line's beginning, for the message."""
    if re.fullmatch(_QUOTED, value):
        text = value[1:-1]
        try:
            if "\\" in text or "''" in text:
                text = str(yaml.load(value, yaml.BaseLoader))
        except (yaml.YAMLError, ValueError):
            text = value[1:-1]  # A backslash that is only a backslash.
        return Node(text=" ".join(text.split()), enclosed=True)
    if re.fullmatch(_LOOSELY_QUOTED, value):
        return Node(text=" ".join(value[1:-1].split()), enclosed=True)
    if _lacks_a_quote(value):
        mended = quoted(value.strip("\"“”„'‘"))
        raise Unclear(f"a quotation mark has no partner. Write: {lead}{mended}")
    if _lacks_a_bracket(value, "[]"):
        raise Unclear(f"a square bracket has no partner. Write: {lead}{re.sub(r'[][]', '', value)}")
    if dropped := re.search(r"(?:^|\s)(#\S+)", value):
        raise Unclear(
            f"`{dropped[1]}` could be text or a comment. For text, write: {lead}{quoted(value)} "
            "For a comment, put a space after the #."
        )
    return Node(text=" ".join(value.split()))


def item_node(value: str, lead: str) -> Node:
    """One of a list, on a line of its own, where a comma may follow its quotes."""
    return text_node(value[:-1].rstrip() if re.fullmatch(rf"{_ANY_QUOTED}\s*,", value) else value, lead)


def _inside_brackets(value: str, lead: str, sentences: bool) -> str | None:
    """A list's items, or None for a lone sentence."""
    if value.startswith("["):
        if not value.endswith("]"):
            raise Unclear(f"this list must end with `]`. Write: {lead}[{value.strip('[])}').replace(']', '')}]")
        return value[1:-1]
    if value.endswith("]") and value.count("[") < value.count("]"):
        raise Unclear(f"this list must start with `[`. Write: {lead}[{value.lstrip('({')}")
    if re.fullmatch(r"\([^()]*,[^()]*\)|\{[^{}]*,[^{}]*\}|<[^<>]*,[^<>]*>|\([\"“].*[\"”]\)", value):
        raise Unclear(f"a list goes in square brackets. Write: {lead}[{value[1:-1]}]")
    if re.match(r"1[.)] .+ 2[.)] ", value):
        raise Unclear("these are numbered, but would be read as one. Put each on a line of its own, after a dash.")
    if _QUOTED_ITEMS.fullmatch(value):
        return value
    return None if sentences else text_node(value, lead).text


def item_nodes(value: str, lead: str, sentences: bool) -> list[Node]:
    """A list on one line. Without brackets, commas part the items unless they are `sentences`."""
    if (inside := _inside_brackets(value, lead, sentences)) is None:
        return [text_node(value, lead)]
    found = [item for item in _ITEM.finditer(inside) if (item["quoted"] or item["bare"]).strip()]
    for bare in filter(None, (item["bare"] for item in found)):
        if bare.count('"') % 2 or '""' in bare.replace(" ", "") or _lacks_a_quote(bare.strip()):
            raise Unclear(
                f'a quotation mark or a comma is missing. Write the list like this: {lead}["First one", "Second one"]'
            )
        if _lacks_a_bracket(bare, "()") or _lacks_a_bracket(bare, "[]"):
            raise Unclear(f"a bracket in `{bare.strip()}` has no partner. Remove it, or put each item in quotes.")
    nodes = [text_node(item["quoted"] or without_note(item["bare"].strip())[0], lead) for item in found]
    items = [node.text for node in nodes]
    cuts = [i for i in range(1, len(items)) if found[i]["bare"] and found[i - 1]["bare"] and _one_sentence(items, i)]
    if sentences and cuts:
        for i in reversed(cuts):
            items[i - 1 : i + 1] = [f"{items[i - 1]}, {items[i]}"]
        raise Unclear(
            f"a comma here may part two examples or be inside one. "
            f"Put each in quotes: {lead}{json.dumps(items, ensure_ascii=False)}"
        )
    if cut := next((item["bare"] for item in found if item["bare"] and without_note(item["bare"])[1]), None):
        raise Unclear(f"the # could be text or a comment. For text, put it in quotes: {quoted(cut.strip())}")
    return nodes


def _one_sentence(items: list[str], at: int) -> bool:
    first, second = items[at - 1 : at + 1]
    if first.endswith(tuple(".?!")):
        return False
    courtesy = second.lower() in ("please", "thanks", "thank you") and not re.search("thank|cheers", first.lower())
    return courtesy or (
        (second[:1].islower() or len(first.split()) == 1) and any(item.endswith(tuple(".?!")) for item in items[at:])
    )


def braced_node(value: str, first_line: int) -> Node:
    """JSON, or YAML's `{say: Hello}`. Programs write these, so they are read strictly."""
    opened, keys = [Node("list")], list[str | None]([None])
    try:
        for event in yaml.parse(value, yaml.CBaseLoader):
            lines_on = event.start_mark.line if event.start_mark else 0
            if isinstance(event, yaml.AliasEvent):
                message = f"`*{event.anchor}` repeats another part of the file. Write that part out again here."
                raise Unclear(message, lines_on)
            if isinstance(event, yaml.CollectionEndEvent):
                del opened[-1], keys[-1]
            if not isinstance(event, yaml.NodeEvent):
                continue
            text = " ".join(getattr(event, "value", "").split())
            if opened[-1].kind == "mapping" and keys[-1] is None:
                if not isinstance(event, yaml.ScalarEvent):
                    raise Unclear("put this text in quotes, because it starts with a bracket.", lines_on)
                keys[-1] = text
                continue
            node = Node(text=text, key=keys[-1] or "", line=first_line + lines_on)
            opened[-1].children.append(node)
            keys[-1] = None
            if isinstance(event, yaml.CollectionStartEvent):
                node.kind = "list" if isinstance(event, yaml.SequenceStartEvent) else "mapping"
                opened.append(node)
                keys.append(None)
            if len(opened) > MAX_DEPTH:
                raise Unclear(f"lists may lie {MAX_DEPTH} deep, and this one is deeper.", lines_on)
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        lines_on = min(mark.line, value.rstrip().count("\n")) if mark else 0
        raise Unclear("a bracket, a comma or a quotation mark is missing here, or one too many.", lines_on) from error
    return opened[0].children[0]
