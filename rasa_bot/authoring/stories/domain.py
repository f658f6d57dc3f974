"""A project's responses, slots and forms."""

from dataclasses import dataclass, field
from typing import Any

from rasa_bot.authoring.stories.source import Entries, entries, items, refusal, same_form, text, texts

METADATA_KEY = "uptake"
"""In a response's `metadata`: what a role-play has and Rasa has no word for."""
ROLEPLAY_KEYS = ("title", "level", "setting", "focus", "words", "details", "names")
METADATA_KEYS = (*ROLEPLAY_KEYS, "step", "name", "use", "hint", "long", "goal", "reply", "anytime")
_UNSPOKEN = ("image", "attachment", "custom", "elements")
_VARIATION_KEYS = ("text", "buttons", "quick_replies", "button_type", "condition", "channel", "metadata", "id")
_MAPPINGS = ("from_entity", "from_text", "from_intent", "from_trigger_intent", "custom")


@dataclass(frozen=True, eq=False)
class Variation:
    text: str
    line: int
    conditions: tuple[tuple[str, str | None], ...] = ()
    channel: str = ""
    buttons: tuple[tuple[str, str], ...] = ()
    """Titles and payloads."""
    unspoken: tuple[str, ...] = ()
    metadata: Entries = field(default_factory=Entries)


@dataclass(frozen=True)
class SlotMapping:
    kind: str
    entity: str = ""
    role: str = ""
    value: str = ""
    action: str = ""
    intents: tuple[str, ...] = ()
    not_intents: tuple[str, ...] = ()
    conditions: tuple[tuple[str, str], ...] = ()
    """Each is a form, and perhaps the slot that it asks for."""

    def takes(self, intent: str) -> bool:
        return intent not in self.not_intents and (not self.intents or intent in self.intents)

    def applies(self, form: str, asking: str) -> bool:
        return not self.conditions or any(loop == form and slot in ("", asking) for loop, slot in self.conditions)


@dataclass(frozen=True)
class Slot:
    name: str
    line: int
    kind: str = "text"
    values: tuple[str, ...] = ()
    initial: str = ""
    mappings: tuple[SlotMapping, ...] = ()
    influences: bool = True

    def mapped(self, *kinds: str) -> list[SlotMapping]:
        return [mapping for mapping in self.mappings if mapping.kind in kinds]


@dataclass(frozen=True)
class Form:
    line: int
    slots: tuple[str, ...]
    ignored_intents: tuple[str, ...]


@dataclass
class Domain:
    responses: dict[str, list[Variation]] = field(default_factory=dict)
    slots: dict[str, Slot] = field(default_factory=dict)
    forms: dict[str, Form] = field(default_factory=dict)
    actions: set[str] = field(default_factory=set)

    def add(self, file: Entries) -> None:
        """Where two files define a name, the first stands."""
        for name, node in entries(file.get("responses"), "`responses`").items():
            variations = [_variation(item, name) for item in items(node, f"`{name}`")]
            if not variations:
                raise refusal(name.line, f"the response `{name}` is empty. Add a line: - text: ...")
            self.responses.setdefault(str(name), variations)
        for name, node in entries(file.get("slots"), "`slots`").items():
            self.slots.setdefault(str(name), _slot(str(name), name.line, entries(node, f"the slot `{name}`")))
        for name, node in entries(file.get("forms"), "`forms`").items():
            form = entries(node, f"the form `{name}`", ("required_slots", "ignored_intents"))
            lists = [texts(form.get(key), f"`{key}`") for key in ("required_slots", "ignored_intents")]
            self.forms.setdefault(str(name), Form(name.line, *lists))
        for action in items(file.get("actions"), "`actions`"):
            self.actions |= set(action) if isinstance(action, Entries) else {text(action, "an action")}

    def responses_of(self, action: str) -> list[str]:
        """A retrieval intent's action, `utter_faq`, has many: `utter_faq/hours` and so on."""
        return [action] if action in self.responses else [n for n in self.responses if n.startswith(f"{action}/")]

    def question_for(self, form: str, slot: str) -> str | None:
        return next(
            (name for name in (f"utter_ask_{form}_{slot}", f"utter_ask_{slot}") if name in self.responses), None
        )


def _variation(node: Any, name: str) -> Variation:
    found = entries(node, f"a variation of `{name}`", (*_VARIATION_KEYS, *_UNSPOKEN))
    conditions = [entries(item, "a condition") for item in items(found.get("condition"), "`condition`")]
    buttons = [entries(item, "a button") for key in ("buttons", "quick_replies") for item in items(found.get(key), key)]
    metadata = found.get("metadata")
    return Variation(
        text(found.get("text"), "`text`"),
        getattr(found.get("text"), "line", found.line),
        tuple((text(c.get("name"), "`name`"), same_form(text(c.get("value"), "`value`")) or None) for c in conditions),
        text(found.get("channel"), "`channel`"),
        tuple((text(button.get("title"), "`title`"), text(button.get("payload"), "`payload`")) for button in buttons),
        tuple(key for key in _UNSPOKEN if found.get(key)),
        entries(metadata.get(METADATA_KEY) if isinstance(metadata, Entries) else None, "`uptake`", METADATA_KEYS),
    )


def _mapping(node: Any) -> SlotMapping:
    found = entries(node, "a slot's mapping")
    if (kind := text(found.get("type"), "`type`")) not in _MAPPINGS:
        raise refusal(found.line, f"a slot's mapping needs a `type`, one of: {', '.join(_MAPPINGS)}.")
    if kind == "from_entity" and not found.get("entity"):
        raise refusal(found.line, "this mapping needs a line: entity: ...")
    conditions = [entries(item, "a condition") for item in items(found.get("conditions"), "`conditions`")]
    entity, role, value, action = (text(found.get(key), f"`{key}`") for key in ("entity", "role", "value", "action"))
    return SlotMapping(
        kind,
        entity,
        role,
        value,
        action,
        texts(found.get("intent"), "`intent`"),
        texts(found.get("not_intent"), "`not_intent`"),
        tuple((text(c.get("active_loop"), "a form"), text(c.get("requested_slot"), "a slot")) for c in conditions),
    )


def _slot(name: str, line: int, found: Entries) -> Slot:
    mappings = tuple(map(_mapping, items(found.get("mappings"), "`mappings`")))
    initial = found.get("initial_value")
    return Slot(
        name,
        line,
        text(found.get("type"), "`type`") or "text",
        texts(found.get("values"), "`values`"),
        "" if isinstance(initial, Entries) else ", ".join(texts(initial, "`initial_value`")),
        mappings or (SlotMapping("from_entity", name),),
        same_form(found.get("influence_conversation")) != "false",
    )
