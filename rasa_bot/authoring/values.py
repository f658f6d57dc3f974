"""What follows a colon or a dash, read as a teacher means it: as text, whatever YAML would make of it."""

import json
import re

import yaml

COMMENT = re.compile(r"(?:^|\s+)#+(?:\s.*)?$")
_QUOTED = r'"(?:[^"\\]|\\.)*"' + r"|'(?:[^']|'')*'"
_WHOLLY_QUOTED = re.compile(rf"({_QUOTED})(?:\s+#+(?:\s.*)?)?")
# Word's quotes, or single quotes with an apostrophe inside: 'I'd like tea'.
_LOOSELY_QUOTED = r"[“„\"](?P<double>[^“”\"]*)[”“\"]|['‘](?P<single>(?:[^'‘’]|(?<=\w)['’](?=\w))*)['’]"
_ITEM = re.compile(rf"\s*(?:(?P<quoted>{_QUOTED}|{_LOOSELY_QUOTED})\s*|(?P<bare>[^,]*))(?:,|$)")


class Unclear(ValueError):
    """The message gives the line as it should be written."""


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def is_whole(value: str) -> bool:
    """False while a quotation or a list runs on to the next line."""
    bare = COMMENT.sub("", value)
    if value.startswith(("[", "{")):
        outside = re.sub(r'"(?:[^"\\]|\\.)*"', "", value)
        return sum(map(outside.count, "[{")) <= sum(map(outside.count, "]}"))
    return (
        not value.startswith(('"', "'"))
        or bool(_WHOLLY_QUOTED.match(value))
        or bare.endswith(value[0])
        and len(bare) > 1
    )


def text_of(value: str, lead: str) -> str:
    """`lead` is the line's beginning, for the message."""
    if found := _WHOLLY_QUOTED.fullmatch(value):
        try:
            return str(yaml.load(found[1], yaml.BaseLoader))
        except yaml.YAMLError:  # A backslash that is only a backslash.
            return found[1][1:-1]
    value = COMMENT.sub("", value)
    if loose := re.fullmatch(_LOOSELY_QUOTED, value):
        return loose["double"] or loose["single"] or ""
    if dropped := re.search(r"(?:^|\s)(#\S+)", value):
        raise Unclear(
            f"`{dropped[1]}` could be text or a comment. For text, write: {lead}{quoted(value)} "
            "For a comment, put a space after the #."
        )
    return value


def items_of(value: str, lead: str, sentences: bool) -> list[str]:
    """A list on one line. Without brackets, commas part the items unless they are `sentences`."""
    if not value.startswith("["):
        if sentences and not re.fullmatch(rf"(?:{_QUOTED})(?:\s*,\s*(?:{_QUOTED}))+", value):
            return [text_of(value, lead)]
        inside = value if sentences else text_of(value, lead)
    elif closed := re.fullmatch(r"\[(.*?)\](?:\s+#+(?:\s.*)?)?", value):
        inside = closed[1]
    else:
        raise Unclear(f"this list must end with `]`. Write: {lead}[{value.strip('[]').replace(']', '')}]")
    found = [item for item in _ITEM.finditer(inside) if (item["quoted"] or item["bare"]).strip()]
    items = [text_of((item["quoted"] or item["bare"]).strip(), lead) for item in found]
    if any(item["bare"] and (item["bare"].count('"') % 2 or '""' in item["bare"].replace(" ", "")) for item in found):
        raise Unclear(
            f'a quotation mark or a comma is missing. Write the list like this: {lead}["First one", "Second one"]'
        )
    cuts = [
        i
        for i in range(1, len(items))
        if found[i]["bare"] and found[i - 1]["bare"] and _one_sentence(items[i - 1], items[i], items)
    ]
    if sentences and cuts:
        for i in reversed(cuts):
            items[i - 1 : i + 1] = [f"{items[i - 1]}, {items[i]}"]
        raise Unclear(
            f"a comma here may part two examples or be inside one. "
            f"Put each in quotes: {lead}{json.dumps(items, ensure_ascii=False)}"
        )
    return items


def _one_sentence(first: str, second: str, items: list[str]) -> bool:
    if first.endswith(tuple(".?!")):
        return False
    courtesy = second.lower() in ("please", "thanks", "thank you") and not re.search("thank|cheers", first.lower())
    return (
        courtesy
        or any(item.endswith(tuple(".?!")) for item in items[items.index(second) :])
        and (second[0].islower() or len(first.split()) == 1)
    )
