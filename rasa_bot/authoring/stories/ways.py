"""What a learner can say in each state of the stories' bot, and where it leads."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from math import prod

from components.learner_language.normal_form import normal_words
from components.roleplay_script.roleplay import PLACEHOLDER
from rasa_bot.authoring.stories.bot import ENTITY_MARK, Bot, Held, Outcome, Slots, State, Thread
from rasa_bot.authoring.stories.domain import Variation
from rasa_bot.authoring.stories.graph import FILLED, Node
from rasa_bot.authoring.stories.nlu import Example, Mention
from rasa_bot.authoring.stories.source import same_form

ANYTHING_ELSE = "nlu_fallback"
_A_NAME = ("My name is {}.", "I'm {}.", "{}.")

Entity = tuple[str, str]
"""With its role."""


@dataclass(frozen=True)
class Saying:
    """Those of an intent's examples that fill the same slots."""

    intent: str
    examples: tuple[str, ...]
    """With none, anything will do."""
    entities: frozenset[Entity] = frozenset()
    fills: tuple[tuple[str, ...], ...] = ()
    """For each entity the slots that it fills. The examples name the first."""
    line: int = 1


@dataclass(frozen=True)
class Way:
    saying: Saying
    values: tuple[tuple[str, frozenset[str]], ...]
    """Where the way is only for some values of a slot."""
    group: str
    """Ways of one group that lead to the same place are one answer."""
    order: tuple[int, int]
    outcome: Outcome
    is_aside: bool = False


class Ways:
    def __init__(self, bot: Bot) -> None:
        self._bot, self._values, self._nlu = bot, bot.values, bot.graph.nlu
        self._sayings: dict[tuple[str, str, str, Variation | None], list[Saying]] = {}
        self._intents = defaultdict[str, list[str]](list)
        for name in self._nlu.intents:
            self._intents[name if name.startswith('"') else name.partition("/")[0]].append(name)
        self.lines: dict[str, int] = {}
        """Where each example stands."""

    def sayings(self, intent: str, state: State) -> list[Saying]:
        key = intent, state.form, state.asking, state.buttons
        if key not in self._sayings:
            titles = self._values.buttons.get(id(state.buttons), [])
            self._sayings[key] = [
                saying
                for name in self._intents.get(intent) or [intent]
                for saying in self._sorted(
                    name, [*self._nlu.intents.get(name, ()), *(own for sent, own in titles if sent == name)], state
                )
            ]
        return self._sayings[key]

    def _sorted(self, intent: str, examples: list[Example], state: State) -> Iterator[Saying]:
        groups = defaultdict[frozenset[Entity], list[Example]](list)
        for example in examples:
            groups[frozenset((mention.entity, mention.role) for mention in example.mentions)].append(example)
        for entities, own in groups.items():
            self._bot.spend(own[0].line, len(own))
            slots = {e: self._values.filled_by(*e, intent, state.form, state.asking) for e in sorted(entities)}
            texts: dict[str, str] = {}
            for example in own:
                text = "".join(p if isinstance(p, str) else f"{{{slots[p.entity, p.role][0]}}}" for p in example.parts)
                texts.setdefault(same_words(text), text)
                self.lines.setdefault(text, example.line)
            yield Saying(intent, tuple(texts.values()), entities, tuple(map(tuple, slots.values())), own[0].line)

    def _bare(self, intent: str, entities: list[Entity], state: State, line: int) -> Saying:
        """For entities that no example marks, such as Duckling's: the values alone."""
        parts = [part for entity in entities for part in (", ", Mention(*entity, "", ""))][1:]
        return next(self._sorted(intent, [Example(tuple(parts), line)], state))

    def implied(self, intent: str, state: State) -> Slots:
        """The slots after a turn that gives no entities."""
        slots = dict(state.slots)
        for name in self._bot.kept:
            for mapping in self._values.slots[name].mapped("from_intent"):
                if mapping.takes(intent.partition("/")[0]) and mapping.applies(state.form, state.asking):
                    slots[name] = Held(same_form(mapping.value), mapping.value)
        return slots

    def _filled(self, saying: Saying, state: State) -> Iterator[tuple[Slots, tuple[tuple[str, frozenset[str]], ...]]]:
        """The slots after the turn, once for each set of values that the stories tell apart."""
        values, kept, slots = self._values, self._bot.kept, self.implied(saying.intent, state)
        parted = []
        for names in saying.fills:
            if told_apart := next((name for name in names if kept.get(name)), None):
                parted.append((names, told_apart))
            slots |= {name: Held("", f"{{{names[0]}}}") for name in names if name in kept}
        classes = [values.classes(told_apart, names[0]) for names, told_apart in parted]
        self._bot.spend(saying.line, 10 * prod(map(len, classes)))
        for chosen in product(*classes):
            own = dict(slots)
            for (names, _), keys in zip(parted, chosen, strict=True):
                held = Held(min(keys) if len(keys) == 1 else "", f"{{{values.part(names[0], keys)}}}")
                own |= {name: held for name in names if name in kept}
            yield own, tuple((names[0], keys) for (names, _), keys in zip(parted, chosen, strict=True))

    def _taking(self, threads: list[Thread], saying: Saying, slots: Slots, state: State) -> list[Thread]:
        """The threads that go on after the turn, marked by how well its entities fit them."""
        found = []
        for first in threads:
            thread: Thread | None = first
            for entity, role, value in first.node.entities:
                slot = self._values.filled_by(entity, role, saying.intent, state.form, state.asking)[0]
                thread = thread and thread.marked(f"{ENTITY_MARK}{entity} {role}", "fits")
                if thread and value != FILLED and (entity, role) in saying.entities:
                    thread = self._bot.checked(thread, slots, slot, value)
            if thread:
                self._bot.reached.add(thread.node)
                found += thread.onward()
        return found

    def _of_intent(self, intent: str, threads: list[Thread], state: State, is_aside: bool) -> Iterator[Way]:
        def needs(thread: Thread) -> set[Entity]:
            return {entity[:2] for entity in thread.node.entities}

        first = threads[0].node
        sayings = [Saying(intent, (), line=first.line)] if intent == ANYTHING_ELSE else self.sayings(intent, state)
        for thread in threads:
            if needs(thread) and not any(needs(thread) <= saying.entities for saying in sayings):
                sayings = [*sayings, self._bare(intent, sorted(needs(thread)), state, thread.node.line)]
        if not sayings:
            self._bot.notes.refuse(
                first.line,
                f"the intent `{intent}`, in {first.story}, has no examples to say. Add some under `nlu:`.",
            )
        for saying in sayings:
            if state.asking and any(state.asking in names for names in saying.fills):
                continue  # That is the form's.
            fitting = [thread for thread in threads if needs(thread) <= saying.entities]
            # "I'd like a drink" is an order too, if the tutor is going to ask which.
            lacking = not fitting and not saying.entities
            if not (fitting := threads if lacking else fitting):
                continue
            node = next((t.node for t in fitting if t.node.story.is_rule), fitting[0].node)
            order = (2 if is_aside else 0 if node.story.is_rule else 1, node.number)
            for slots, values in self._filled(saying, state):
                taking = self._taking(fitting, saying, slots, state)
                outcome = self._bot.respond(state, taking, slots, saying.intent, is_aside) if taking else None
                if lacking and not (outcome and self._asks_for(outcome, saying, sayings, threads)):
                    continue
                if outcome is None or (outcome.stranded and values):
                    self._warn_of_no_story(node, saying, values)
                    continue
                if outcome.stranded:
                    message = f"for some slots' values, no story goes on after `{intent}`. The role-play ends there."
                    self._bot.notes.warn(node.line, message)
                group = node.alternatives if node.alternatives and "/" not in saying.intent else saying.intent
                yield Way(saying, values, group, order, outcome, is_aside)

    def _asks_for(self, outcome: Outcome, saying: Saying, sayings: list[Saying], threads: list[Thread]) -> bool:
        """The tutor asks for a value that it has to say back. It cannot if the way depends on that value."""
        slots = {names[0] for other in sayings if other.intent == saying.intent for names in other.fills}
        said = {name for line in outcome.lines for name in PLACEHOLDER.findall(line.text)}
        one_need = len({frozenset(entity[:2] for entity in thread.node.entities) for thread in threads}) == 1
        return one_need and bool(slots & said) and not slots & self._bot.kept.keys()

    def _warn_of_no_story(self, node: Node, saying: Saying, values: tuple[tuple[str, frozenset[str]], ...]) -> None:
        when = " and ".join(self._values.described(name, keys) for name, keys in values)
        if when:
            message = f"no story goes on after `{saying.intent}` when {when}, so that is not on offer here."
            self._bot.notes.warn(node.line, message)

    def _fillings(self, state: State) -> list[Saying]:
        """The ways to give the slot that the form asks for."""
        slot, form = self._values.slots[state.asking], self._bot.domain.forms[state.form]
        mappings = [mapping for mapping in slot.mappings if mapping.applies(state.form, state.asking)]
        titles = (intent for intent, _ in self._values.buttons.get(id(state.buttons), ()))
        intents = [name for name in dict.fromkeys((*self._intents, *titles)) if name not in form.ignored_intents]
        self._bot.spend(slot.line, len(intents))
        every = [saying for intent in intents for saying in self.sayings(intent, state)]
        marked = [saying for saying in every if any(slot.name in names for names in saying.fills)]
        marked.sort(key=lambda saying: (len(saying.fills), not saying.intent.startswith("inform")))
        meant = [
            s for s in every for m in mappings if m.kind == "from_intent" and m.takes(s.intent) and s not in marked
        ]
        if not marked and (own := next((m for m in mappings if m.kind == "from_entity"), None)):
            marked = [self._bare(own.intents[0] if own.intents else "", [(own.entity, own.role)], state, slot.line)]
        if any(mapping.kind == "from_text" for mapping in mappings):
            if slot.name not in self._values.said_back and not self._bot.kept[slot.name]:
                marked.append(Saying("", (), fills=((slot.name,),), line=slot.line))
            elif not marked:
                shapes = _A_NAME if self._values.kind(slot.name) == "name" else ("{}.",)
                examples = tuple(shape.format(f"{{{slot.name}}}") for shape in shapes)
                marked.append(Saying("", examples, fills=((slot.name,),), line=slot.line))
        if not marked and not meant:
            message = f"nothing that a learner says can fill `{slot.name}` in the form `{state.form}`."
            self._bot.notes.refuse(slot.line, f"{message} Check its mappings, and its intents' examples.")
        return [*marked, *meant]

    def at(self, state: State, rules: list[Thread]) -> list[Way]:
        """`rules` may answer any turn that the stories do not."""
        bot, found = self._bot, list[Way]()
        taken = set()
        for number, saying in enumerate(self._fillings(state) if state.asking else ()):
            taken |= {saying.intent} if not saying.fills else set()
            group = "form" if saying.fills and saying.examples else saying.intent
            for slots, values in self._filled(saying, state):
                outcome = bot.respond(state, [], slots, saying.intent)
                found.append(Way(saying, values, group, (-1, number), outcome))
        fitting = [thread for thread in rules if thread.node.story.loop in (None, state.form)]
        own = sorted(state.threads, key=lambda thread: thread.node.number)
        if state.asking:  # A story may name a slot or two before its turn in the middle of a form.
            own = [Thread(node, t.marks) for t in own for node, _ in t.node.first_events() if node.in_form]
        for threads, is_aside in ((own, False), (bot.advanced(fitting, dict(state.slots)), True)):
            by_intent = defaultdict[str, list[Thread]](list)
            for thread in threads:
                if thread.node.kind == "user" and thread.node.name not in taken and not _fills(thread.node, state):
                    by_intent[thread.node.name].append(thread)
            for intent, waiting in by_intent.items():
                found += self._of_intent(intent, waiting, state, is_aside)
            taken |= by_intent.keys()
        return [replace(way, outcome=self._returned(way, state)) for way in sorted(found, key=lambda way: way.order)]

    @staticmethod
    def _returned(way: Way, state: State) -> Outcome:
        """After a rule's answer, the buttons from before it still count."""
        after = way.outcome.state
        if way.is_aside and after and after.threads == state.threads and not after.buttons:
            return replace(way.outcome, state=replace(after, buttons=state.buttons))
        return way.outcome


def _fills(node: Node, state: State) -> bool:
    """Whether a story's turn only spells out an answer to the form."""
    return bool(state.asking) and any(later.name == state.form for later, _ in node.after[0].first_events())


@lru_cache(maxsize=20_000)
def same_words(example: str) -> str:
    """For telling which examples differ in more than capitals and punctuation."""
    parts = PLACEHOLDER.split(example)
    return " ".join(word for i, part in enumerate(parts) for word in ([f"{{{part}}}"] if i % 2 else normal_words(part)))
