"""The JSON Schema of role-play files, for editors. `uptake check` is the judge: it accepts and finds more."""

from typing import Any

from components.detail_values.kinds import KINDS
from components.learner_language.structures import STRUCTURES
from components.learner_language.words import CORPUS_LEVELS
from rasa_bot.authoring.reader import FOCUSES, FORMAT


def _text(description: str) -> dict[str, Any]:
    """An editor's YAML reader takes `no` and `10` for a truth value and a number."""
    return {"type": ["string", "number", "boolean"], "description": description}


def _list(item: dict[str, Any], description: str) -> dict[str, Any]:
    return {"anyOf": [{"type": "array", "items": item}, item], "description": description}


def _keys(required: list[str], **properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "required": required, "additionalProperties": False, "properties": properties}


def json_schema() -> dict[str, Any]:
    following = _text("The name of the step that comes next. Without it, the following step comes.")
    end = {"type": "boolean", "description": "The role-play is over once this is said."}
    answer = _keys(
        [],
        examples=_list(_text("What a learner might say."), "About three. With none, this answer catches the rest."),
        reply=_text("What the tutor says to this answer."),
        goal=_text("On the learner's checklist; ticked when they give this answer."),
        next=following,
        end=end,
    )
    step = _keys(
        ["say"],
        name=_text("A name for `next` to point to."),
        say=_text("The tutor's line. {drink} stands for the learner's choice."),
        answers=_list(answer, "With none, any answer moves on."),
        use=_list(
            _text(f"Words, or one of: {', '.join(STRUCTURES)}."), "An answer with none of these gets a hint, once."
        ),
        hint=_text("What the tutor says then. Without one, it words its own."),
        long={"type": "boolean", "description": "The tutor listens to the end; feedback comes in the review."},
        goal=_text("On the learner's checklist; ticked by any answer that leads on."),
        next=following,
        end=end,
    )
    values = _list(_text('"/" parts the names of one thing.'), "The things to choose from.")
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "An Uptake role-play"} | _keys(
        ["steps"],
        format={"const": FORMAT},
        title=_text("Shown in the list of role-plays."),
        level={"enum": list(CORPUS_LEVELS)},
        setting=_text("Where the learner is, and what to do."),
        focus=_list({"enum": list(FOCUSES)}, "Errors of these types are corrected first."),
        words={"type": "object", "additionalProperties": _text("What the word means.")},
        choices={"type": "object", "additionalProperties": values},
        details={"type": "object", "additionalProperties": {"enum": list(KINDS)}},
        anytime=_list(
            _keys(["examples", "reply"], **{key: answer["properties"][key] for key in ("examples", "reply", "goal")}),
            "Answers that fit at every step, and leave the learner at it.",
        ),
        steps={"type": "array", "items": step, "minItems": 1},
    )
