"""Stories and rules, as Rasa's reader parts them at checkpoints and `or`, joined into one graph of events."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from rasa.shared.core.events import ActionExecuted, ActiveLoop, SlotSet, UserUttered
from rasa.shared.core.training_data.story_reader.yaml_story_reader import YAMLStoryReader
from rasa.shared.core.training_data.structures import GENERATED_CHECKPOINT_PREFIX, STORY_START

from rasa_bot.authoring.stories.domain import Domain, Variation
from rasa_bot.authoring.stories.nlu import Nlu, example
from rasa_bot.authoring.stories.source import Entries, Notes, entries, is_true, items, refusal, same_form, text

MAX_EVENTS = 50_000
FILLED = "*"
"""Stands for any value, where a story names a slot or an entity without one."""
DEACTIVATE = "action_deactivate_loop"
_UNSEEN_ACTIONS = ("action_listen", "action_session_start", "action_extract_slots", "action_unlikely_intent")
_STEP_KINDS = ("intent", "user", "or", "action", "bot", "checkpoint", "slot_was_set", "active_loop")


@dataclass(frozen=True, eq=False)
class Story:
    name: str
    line: int
    is_rule: bool = False
    loop: str | None = None
    """The form that a rule needs to be active, or "" if it needs none to be."""
    opens: bool = True

    def __str__(self) -> str:
        return f"the {'rule' if self.is_rule else 'story'} `{self.name}`"


@dataclass(eq=False)
class Node:
    kind: Literal["user", "action", "check", "loop", "jump", "end"]
    story: Story
    line: int
    number: int
    name: str = ""
    """Of an intent, action, slot or form."""
    value: str | None = None
    """What a check expects of its slot."""
    is_condition: bool = False
    entities: tuple[tuple[str, str, str], ...] = ()
    """Each with its role and value."""
    alternatives: str = ""
    """Shared by the intents of one `or`."""
    in_form: bool = False
    after: list["Node"] = field(default_factory=list, repr=False)

    def first_events(self, conditions: tuple["Node", ...] = ()) -> Iterator[tuple["Node", tuple["Node", ...]]]:
        """The turns and actions that come first from here, each with the checks on the way to it."""
        waiting, seen = [(self, conditions)], {self}
        for node, checks in waiting:
            if node.kind in ("user", "action"):
                yield node, checks
                continue
            waiting += [(n, (*checks, node) if node.kind == "check" else checks) for n in node.after if n not in seen]
            seen.update(node.after)


@dataclass
class Graph:
    domain: Domain
    nlu: Nlu
    notes: Notes
    nodes: list[Node] = field(default_factory=list)
    heads: list[Node] = field(default_factory=list)
    """Where each story or rule that does not start at a checkpoint begins."""
    spellings: dict[str, str] = field(default_factory=dict)
    """The values that stories name, by their `same_form`."""
    _checkpoints: dict[str, Node] = field(default_factory=dict)

    def add(self, stories: list[Any], rules: list[Any]) -> None:
        for node in stories:
            found = entries(node, "a story", ("story", "steps", "metadata"))
            self._add_story(Story(text(found.get("story"), "`story`"), found.line), found)
        for node in rules:
            keys = ("rule", "steps", "metadata", "condition", "conversation_start", "wait_for_user_input")
            found = entries(node, "a rule", keys)
            conditions = [
                entries(c, "a condition", ("active_loop", "slot_was_set"))
                for c in items(found.get("condition"), "`condition`")
            ]
            loop = next((text(c.get("active_loop"), "`active_loop`") for c in conditions if "active_loop" in c), None)
            rule = Story(
                text(found.get("rule"), "`rule`"), found.line, True, loop, is_true(found.get("conversation_start"))
            )
            self._add_story(rule, found, [pair for c in conditions for pair in _slots(c)])

    def close(self) -> None:
        for name, node in self._checkpoints.items():
            if not node.after:
                node.kind = "end"
                if not name.startswith(GENERATED_CHECKPOINT_PREFIX):
                    self.notes.warn(node.line, f"no story starts at the checkpoint `{name}`, so the role-play ends.")

    def _node(self, kind: Any, story: Story, line: int, **rest: Any) -> Node:
        if len(self.nodes) >= MAX_EVENTS:
            raise refusal(line, f"stories and rules may have {MAX_EVENTS:,} steps in all, and these have more.")
        self.nodes.append(Node(kind, story, line, len(self.nodes), **rest))
        return self.nodes[-1]

    def _value(self, value: Any) -> str | None:
        if value is not None:
            self.spellings.setdefault(same_form(value), str(value))
        return None if value is None else same_form(value)

    def _check(self, story: Story, line: int, slot: str, value: Any, is_condition: bool = False) -> list[Node]:
        if slot == "requested_slot" and not is_condition:  # Which slot a form asks for follows from the form.
            return []
        return [self._node("check", story, line, name=str(slot), value=self._value(value), is_condition=is_condition)]

    def _add_story(self, story: Story, found: Entries, conditions: list[tuple[Any, Any]] | None = None) -> None:
        given, lines = items(found.get("steps"), "`steps`"), dict[str, int]()
        steps = [_for_rasa(step, lines) for step in given]
        if all("checkpoint" in step for step in steps):
            raise refusal(story.line, f"{story} has no steps.")
        head = self._node("jump", story, story.line)
        start = _chain(head, [n for slot, v in conditions or () for n in self._check(story, slot.line, slot, v, True)])
        for block in YAMLStoryReader().read_from_parsed_yaml(
            {"version": "3.1", "stories": [{"story": "story", "steps": steps}]}
        ):
            first = self._node("jump", story, story.line)
            for checkpoint in block.start_checkpoints:
                before = start if checkpoint.name == STORY_START else self._checkpoint(checkpoint.name, head, lines)
                checks = [n for s, v in checkpoint.conditions.items() for n in self._check(story, s.line, s, v, True)]
                _chain(before, [*checks, first])
            events = [node for event in block.events for node in self._event(event, story, lines)]
            ends = [self._checkpoint(checkpoint.name, head, lines) for checkpoint in block.end_checkpoints]
            _chain(first, events).after += ends or [self._node("end", story, story.line)]
        self.heads += [head] if start.after else []
        own = [node for node in self.nodes[head.number :] if node.kind in ("user", "action", "loop")]
        _mark_alternatives(own, steps)
        _mark_forms(own, story.loop or "")

    def _checkpoint(self, name: str, head: Node, lines: dict[str, int]) -> Node:
        # Rasa's own names for the place after an `or` are short enough to clash between stories.
        key = f"{name}{head.number}" if name.startswith(GENERATED_CHECKPOINT_PREFIX) else name
        if key not in self._checkpoints:
            self._checkpoints[key] = self._node("jump", head.story, lines.get(name, head.line))
        return self._checkpoints[key]

    def _event(self, event: Any, story: Story, lines: dict[str, int]) -> list[Node]:
        if isinstance(event, SlotSet):
            return self._check(story, lines.get(event.key, story.line), event.key, event.value)
        if isinstance(event, ActiveLoop):
            return [self._node("loop", story, story.line, name=event.name or "")]
        if isinstance(event, UserUttered):
            name = event.intent_name
            line = lines.get(name, story.line)
            if name.startswith('"'):
                self.nlu.intents.setdefault(name, [example(name[1:-1].replace("\0", "/"), line)])
            entities = tuple(
                (str(e["entity"]), e.get("role", ""), self._value(e.get("value") or FILLED)) for e in event.entities
            )
            return [self._node("user", story, line, name=name, entities=entities)]
        assert isinstance(event, ActionExecuted)
        name = event.action_name[1:]
        line = lines.get(name, story.line)
        if name.startswith('"'):
            self.domain.responses.setdefault(name, [Variation(name[1:-1], line)])
        return [] if name in _UNSEEN_ACTIONS else [self._node("action", story, line, name=name)]


def _chain(last: Node, nodes: list[Node]) -> Node:
    for node in nodes:
        last.after.append(node)
        last = node
    return last


def _mark_alternatives(nodes: list[Node], steps: list[dict[str, Any]]) -> None:
    """Rasa's reader copies the steps before an `or` for each alternative, so the turns are matched up by name."""
    turns = [step for step in steps if "intent" in step or "or" in step]
    for node in (node for node in nodes if node.kind == "user"):
        own = [step for step in turns if node.name in (o.get("intent") for o in step.get("or", [step]))]
        if len(own) == 1 and "or" in own[0]:
            node.alternatives = f"{nodes[0].number} {turns.index(own[0])}"


def _mark_forms(nodes: list[Node], form: str) -> None:
    """The events between a form's start and its end, or its last action if the story leaves it open."""
    since: list[Node] = []
    for node in nodes:
        since += [node] if form else []
        closes = (node.kind == "loop" and not node.name) or node.name == DEACTIVATE
        if closes or (node.kind == "action" and node.name == form):
            for inside in since:
                inside.in_form = True
        if closes or node.kind == "loop":
            form, since = "" if closes else node.name, []


def _slots(step: Entries) -> list[tuple[Any, Any]]:
    pairs = []
    for item in items(step.get("slot_was_set"), "`slot_was_set`"):
        if isinstance(item, list):
            raise refusal(step.line, "each slot goes on a line of its own: - drink: tea")
        own = item.items() if isinstance(item, Entries) else [(item, FILLED)]
        pairs += [
            (slot, (FILLED if value else None) if isinstance(value, list | dict) else value) for slot, value in own
        ]
    return pairs


def _for_rasa(node: Any, lines: dict[str, int], kinds: tuple[str, ...] = _STEP_KINDS) -> dict[str, Any]:
    """A step that Rasa's reader will take whole: what it would skip with a warning is refused here."""
    step = entries(node, "a story's step", (*kinds, "entities", "metadata"))
    found = [kind for kind in kinds if kind in step]
    if len(found) != 1 and found not in (["intent", "user"], ["checkpoint", "slot_was_set"]):
        raise refusal(step.line, f"a story's step is one of: {', '.join(kinds)}. Start each with a dash.")
    kind, slots = found[0], _slots(step)
    lines |= {slot: slot.line for slot, _ in slots if slot not in lines}
    if kind == "or":
        return {"or": [_for_rasa(n, lines, ("intent", "user", "slot_was_set")) for n in items(step.get("or"), "`or`")]}
    if kind == "slot_was_set":
        return {kind: [{slot: value} for slot, value in slots]}
    name = text(step.get(kind), f"`{kind}`")
    if kind == "active_loop":
        return {kind: name or None}
    if kind == "intent":
        name = name.lstrip("/").partition("/")[0]
    if not name:
        raise refusal(step.line, f"`{kind}` needs a name after it.")
    # An end-to-end turn becomes an intent or a response, named by its text in quotes. A slash would part the name.
    name = {"user": '"' + name.replace("/", "\0") + '"', "bot": f'"{name}"'}.get(kind, name)
    lines.setdefault(name, step.line)
    if kind == "checkpoint":
        return {kind: name, "slot_was_set": [{slot: value} for slot, value in slots]}
    if kind in ("action", "bot"):
        return {"action": f":{name}"}  # Without the mark, Rasa would take `restart` or `slot` for an event.
    return {"intent": name, "entities": list(map(_entity, items(step.get("entities"), "`entities`")))}


def _entity(node: Any) -> str | dict[str, str]:
    if not isinstance(node, Entries):
        return text(node, "an entity")
    if not node.keys() - {"role", "group"}:
        raise refusal(node.line, "an entity needs its name: - drink: tea")
    found = {str(key): text(value, "an entity's value") for key, value in node.items()}
    return {found.pop("entity"): found.pop("value", ""), **found} if "entity" in found else found
