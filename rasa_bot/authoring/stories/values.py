"""Entities and slots as a role-play's choices and details."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from components.learner_language.normal_form import normal_words
from components.learner_language.words import plain_words
from components.roleplay_script.roleplay import PLACEHOLDER
from rasa_bot.authoring.stories.domain import Slot, SlotMapping
from rasa_bot.authoring.stories.graph import FILLED, Graph
from rasa_bot.authoring.stories.nlu import Example, Mention, button_example
from rasa_bot.authoring.stories.source import refusal, same_form

MAX_VALUES = 2000
_KINDS_BY_NAME = {
    "digits": r"(.* )?((tele)?phone( number)?|(account|card|order|booking|reference) number|pin|digits)",
    "name": r"((first|last|full|family|user|customer|guest|my) ?|sur)?name|person",
    "date": r"(.* )?(date|birthday)",
    "time": r"(.* )?time",
    "price": r"(.* )?(price|money|budget|cost)",
    "number": r"(.* )?(number|count|quantity|age)|cardinal|(num|number) .*",
    "spelling": r"(.* )?spelling",
}
_NUMBER_WORDS = set(normal_words(" ".join(map(str, (*range(21), *range(30, 101, 10), 1000)))))

Names = tuple[str, ...]


class Values:
    def __init__(self, graph: Graph, kinds: dict[str, str]) -> None:
        """`kinds` are the details that the project's metadata declares."""
        self._graph, self._declared_kinds = graph, kinds
        self.slots = dict(graph.domain.slots)
        self._spares: dict[tuple[str, str], Slot] = {}
        self._names: dict[str, dict[str, Names]] = {}
        self._parts: dict[tuple[str, frozenset[str]], str] = {}
        self.buttons: dict[int, list[tuple[str, Example]]] = {
            id(variation): [found for b in variation.buttons if (found := button_example(*b, variation.line))]
            for variations in graph.domain.responses.values()
            for variation in variations
        }
        examples = [example for own in graph.nlu.intents.values() for example in own]
        examples += [example for own in self.buttons.values() for _, example in own]
        self._mentions: dict[str, dict[Mention, None]] = defaultdict(dict)
        for mention in (mention for example in examples for mention in example.mentions):
            self._mentions[mention.entity][mention] = None
        marked = [(m.entity, m.role) for own in self._mentions.values() for m in own]
        for entity, role in [*marked, *(own[:2] for node in graph.nodes for own in node.entities)]:
            if not self.fed_by(entity, role):
                self.spare(entity, role)

    def fed_by(self, entity: str, role: str) -> list[Slot]:
        slots = self.slots.values()
        return [s for s in slots if any((m.entity, m.role) == (entity, role) for m in s.mapped("from_entity"))]

    def spare(self, entity: str, role: str) -> Slot:
        """A place for an entity that fills none of the project's slots."""
        if (entity, role) not in self._spares:
            name = self._free(re.sub("[{}]", "", f"{entity}_{role}" if role else entity))
            slot = Slot(name, 1, mappings=(SlotMapping("from_entity", entity, role),), influences=False)
            self.slots[name] = self._spares[entity, role] = slot
        return self._spares[entity, role]

    def is_known(self, name: str) -> bool:
        return name in self.slots or name in self._parts.values()

    def _free(self, name: str) -> str:
        while self.is_known(name):
            name += "_2"
        return name

    def filled_by(self, entity: str, role: str, intent: str, form: str, asking: str) -> list[str]:
        """As in Rasa, an entity that fits several of a form's slots fills only the one that is asked for."""
        names = [
            slot.name
            for slot in self._graph.domain.slots.values()
            for m in slot.mapped("from_entity")
            if (m.entity, m.role) == (entity, role) and m.takes(intent) and m.applies(form, asking)
        ]
        return [asking] if asking in names else list(dict.fromkeys(names)) or [self.spare(entity, role).name]

    @cached_property
    def named(self) -> dict[str, list[str]]:
        """For each slot, the values that a story, rule or response compares it with."""
        graph, found = self._graph, defaultdict[str, dict[str, None]](dict)
        pairs = [(node.name, node.value) for node in graph.nodes if node.kind == "check"]
        for entity, role, expected in dict.fromkeys(own for node in graph.nodes for own in node.entities):
            pairs += [(slot.name, expected) for slot in self.fed_by(entity, role)]
        pairs += [pair for own in graph.domain.responses.values() for variation in own for pair in variation.conditions]
        for slot, value in pairs:
            if value is not None and value != FILLED:
                found[slot][value] = None
        return {slot: list(values) for slot, values in found.items()}

    @cached_property
    def said_back(self) -> set[str]:
        variations = (variation for own in self._graph.domain.responses.values() for variation in own)
        return {name for variation in variations for name in PLACEHOLDER.findall(variation.text)}

    def steers(self, name: str) -> bool:
        """Whether Rasa's own policies would tell this slot's values apart, and the stories do."""
        slot = self.slots[name]
        return slot.kind in ("categorical", "bool") and slot.influences and len(self.named.get(name, ())) > 1

    def is_only_an_example(self, name: str) -> bool:
        """Rasa sees only whether a text slot is set, so the one value that a rule gives it stands for any."""
        return self.slots[name].kind not in ("categorical", "bool", "float") and len(self.named.get(name, ())) < 2

    def is_spoken(self, name: str) -> bool:
        """Whether a learner's own words can fill it."""
        return bool(self.slots[name].mapped("from_entity", "from_text"))

    def is_plain(self, name: str) -> bool:
        """Whether `{name}` in a response always means the choice or detail of that name."""
        slot = self.slots[name]
        firsts = {self.fed_by(m.entity, m.role)[0].name for m in slot.mapped("from_entity")}
        has_a_default = slot.initial and name not in self._declared_kinds and self.kind(name)
        fixed = has_a_default or slot.mapped("from_intent", "from_trigger_intent")
        return self.is_spoken(name) and not fixed and firsts <= {name}

    def names(self, name: str) -> dict[str, Names]:
        """A slot's values by their `same_form`, each with all its names."""
        if name not in self._names:
            self._names[name] = self._collected(self.slots[name])
        return self._names[name]

    def _collected(self, slot: Slot) -> dict[str, Names]:
        graph = self._graph
        entities = list(dict.fromkeys(mapping.entity for mapping in slot.mapped("from_entity")))
        mentions = [mention for entity in entities for mention in self._mentions.get(entity, ())]
        # A value's other names, from the marked examples and then from the synonyms.
        others = {same_form(m.text): (m.text, m.value) for m in mentions if same_form(m.text) != same_form(m.value)}
        others |= {key: pair for key, pair in graph.nlu.synonyms.items() if key not in others}
        listed = [*(m.value for m in mentions), *(v for entity in entities for v in graph.nlu.lookups.get(entity, ()))]
        listed += [graph.spellings.get(key, key) for key in self.named.get(slot.name, ())]
        found: dict[str, list[str]] = {same_form(value): [value] for value in (*slot.values, slot.initial) if value}
        for value in listed:
            if same_form(value) not in found:
                value = others.get(same_form(value), ("", value))[1]
                found.setdefault(same_form(value), [value])
        for other, value in others.values():
            if same_form(value) in found and same_form(other) not in found:
                found[same_form(value)].append(other)
        if len(found) > MAX_VALUES:
            raise refusal(slot.line, f"`{slot.name}` has {len(found):,} values, and a choice may have {MAX_VALUES:,}.")
        spoken = {mention.text for mention in mentions}
        return {key: own for key, names in found.items() if key != "__other__" and (own := _sayable(names, spoken))}

    def kind(self, name: str) -> str | None:
        """The kind of detail that a slot holds, or None if it is a choice."""
        if name in self._declared_kinds:
            return self._declared_kinds[name]
        slot, nlu = self.slots[name], self._graph.nlu
        entities = [mapping.entity for mapping in slot.mapped("from_entity")]
        if slot.values or any(entity in nlu.lookups for entity in entities):
            return None
        for words in (re.sub(r"[-_]+", " ", own).lower() for own in (name, *entities)):
            if kind := next((kind for kind, shape in _KINDS_BY_NAME.items() if re.fullmatch(shape, words)), None):
                marked = [names[0] for names in self.names(name).values()]
                # A "time" of "morning" or "evening", or a "price" of "cheap", is a choice after all.
                if kind not in ("time", "price", "number") or not marked or any(map(_has_number, marked)):
                    return kind
        marked = [names[0] for names in self.names(name).values()]
        if slot.kind == "float" or (marked and all(map(_is_number, marked))):
            return "digits" if any(re.fullmatch(r"0\d+|\d{7,}", value) for value in marked) else "number"
        is_open = slot.mapped("from_text") or any(entity in nlu.regexes for entity in entities)
        return "text" if is_open or not marked else None

    def classes(self, compared: str, name: str) -> list[frozenset[str]]:
        """Of a slot's values, each that the stories compare with `compared`, and then all the others together."""
        named = [key for key in self.names(name) if key in self.named.get(compared, ())]
        rest = frozenset(self.names(name)) - set(named)
        return [*(frozenset([key]) for key in named), *([rest] if rest else [])]

    def part(self, name: str, keys: frozenset[str]) -> str:
        """The name of a choice that has only these of the slot's values."""
        if keys == self.names(name).keys():
            return name
        if (name, keys) not in self._parts:
            ending = re.sub(r"\W+", "_", min(keys)) if len(keys) == 1 else "other"
            self._parts[name, keys] = self._free(f"{name}_{ending}")
        return self._parts[name, keys]

    def described(self, name: str, keys: Iterable[str]) -> str:
        values = [names[0] for key, names in self.names(name).items() if key in keys]
        return f"`{name}` is {' or '.join(f'`{value}`' for value in values[:5])}{' and so on' * (len(values) > 5)}"

    def sorted_out(self, used: Iterable[str], listed: set[str]) -> tuple[dict[str, tuple[Names, ...]], dict[str, str]]:
        """The choices and the details among these names. The slots in `listed` are choices, whatever they hold."""
        parts = {part: own for own, part in self._parts.items()}
        choices, details = {}, {}
        for name in used:
            slot, keys = parts.get(name, (name, None))
            if slot not in listed and (kind := self.kind(slot)):
                details[name] = kind
            else:
                choices[name] = tuple(names for key, names in self.names(slot).items() if keys is None or key in keys)
        return choices, details


def _sayable(names: list[str], spoken: set[str]) -> Names:
    """`credit_card` is said "credit card", and names that differ only in their punctuation are one."""
    found: dict[tuple[str, ...], str] = {}
    for name in names:
        name = name if name in spoken else name.replace("_", " ")
        found.setdefault(tuple(plain_words(name)), name)
    return tuple(name for words, name in found.items() if words)


def _is_number(value: str) -> bool:
    return bool(re.fullmatch(r"\d+", value)) or all(word in _NUMBER_WORDS for word in value.lower().split())


def _has_number(value: str) -> bool:
    return bool(_NUMBER_WORDS.intersection(normal_words(value)))
