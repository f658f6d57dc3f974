"""The JSON Schema of role-play files, for editors. `uptake check` is the judge: it accepts and finds more."""

from typing import Any

from rasa_bot.authoring.file_format import FILE, FORMAT
from rasa_bot.authoring.shapes import Shape


def _type(shape: Shape) -> dict[str, Any]:
    if shape.kind == "record":
        return {
            "type": "object",
            "required": [key for key, own in shape.fields.items() if own.required],
            "additionalProperties": False,
            "properties": {key: _schema(own) for key, own in shape.fields.items() if own.offered},
        }
    if shape.kind == "table":
        return {"type": "object", "additionalProperties": _schema(shape.each)}
    if shape.kind == "list":
        item = _schema(shape.each)
        return {"anyOf": [{"type": "array", "items": item, "minItems": int(shape.required)}, item]}
    if shape.options:
        return {"enum": list(shape.options)}
    # An editor's YAML reader takes `no` and `10` for a truth value and a number.
    return {"type": "boolean" if shape.kind == "flag" else ["string", "number", "boolean"]}


def _schema(shape: Shape) -> dict[str, Any]:
    words = {"title": shape.label, "description": shape.help, "examples": list(shape.suggestions)}
    return {key: value for key, value in words.items() if value} | _type(shape)


def json_schema() -> dict[str, Any]:
    schema = _schema(FILE)
    schema["properties"]["format"]["const"] = FORMAT
    return {"$schema": "http://json-schema.org/draft-07/schema#"} | schema | {"title": "An Uptake role-play"}
