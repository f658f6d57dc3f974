"""What the format's types say, as data: the reader, the schema, the writer and the form all walk this."""

from dataclasses import MISSING, dataclass, fields
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

Holds = Literal["word", "prose", "spoken", "step"]
"""A word or a name; any text; text in which choices may stand; or the name of a step."""


@dataclass(frozen=True)
class About:
    label: str = ""
    """Of the field in the form. For one of a list or a table, what one is called."""
    help: str = ""
    short: str = ""
    """Where its label is too long to list."""
    holds: Holds | None = None
    options: tuple[str, ...] = ()
    """All that it may be."""
    suggestions: tuple[str, ...] = ()
    usual: bool = True
    """The form folds away a field that is not usual, until it is filled."""
    offered: bool = True
    """A key that is not offered is still read, so that it can be explained."""


class Shape(Struct, frozen=True):
    kind: Literal["text", "flag", "list", "table", "record"]
    """A record's keys are the format's, and a table's are the teacher's own."""
    label: str = ""
    help: str = ""
    short: str = ""
    holds: Holds = "word"
    options: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()
    usual: bool = True
    offered: bool = True
    required: bool = False
    default: str = ""
    item: "Shape | None" = None
    fields: "dict[str, Shape]" = {}

    @property
    def each(self) -> "Shape":
        assert self.item
        return self.item

    @property
    def lists_texts(self) -> bool:
        return self.kind == "list" and self.each.kind == "text"

    @property
    def lists_records(self) -> bool:
        return self.kind == "list" and self.each.kind == "record"

    @property
    def one(self) -> str:
        return f"{'an' if self.label[0] in 'aeiou' else 'a'} {self.label}"

    def labels(self) -> dict[str, str]:
        """For the keys of every record in it."""
        inner = [*self.fields.values(), *([self.item] if self.item else [])]
        labels = {key: label for shape in inner for key, label in shape.labels().items()}
        return labels | {key: own.label for key, own in self.fields.items()}


@cache
def keys_of(record: Any) -> dict[str, Any]:
    """A record's keys in the file, with their types."""
    hints = get_type_hints(record, include_extras=True)
    return {name: hint for name, hint in hints.items() if get_origin(hint) is Annotated}


def shape_of(hint: Any) -> Shape:
    if get_origin(hint) is Annotated:
        shape = shape_of(get_args(hint)[0])
        for about in get_args(hint)[1:]:
            shape = replace(shape, **{key: value for key, value in vars(about).items() if value != getattr(About, key)})
        return shape
    if get_origin(hint) in (list, dict):
        return Shape("list" if get_origin(hint) is list else "table", item=shape_of(get_args(hint)[-1]))
    if hint in (str, bool):
        return Shape("flag" if hint is bool else "text")
    own = {field.name: field for field in fields(hint)}
    shapes = {
        key: replace(
            shape_of(inner),
            required=own[key].default is MISSING and own[key].default_factory is MISSING,
            default=default if isinstance(default := own[key].default, str) else "",
        )
        for key, inner in keys_of(hint).items()
    }
    return Shape("record", fields=shapes)
