"""What the stories' bot says after a turn, and where that leaves it.

Several stories may fit a talk so far, so each is followed as a thread. A slot's value is kept only once a decision has
needed it, and only while one still may: that keeps the states few.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rasa_bot.authoring.stories.domain import Variation
from rasa_bot.authoring.stories.graph import DEACTIVATE, FILLED, Graph, Node
from rasa_bot.authoring.stories.source import refusal, same_form
from rasa_bot.authoring.stories.values import Values

RESTART, FALLBACK = "action_restart", "action_default_fallback"
ENTITY_MARK = "entity "
MAX_ACTIONS_IN_A_ROW, MAX_WORK = 100, 1_000_000
_BRACES = re.compile(r"\{\{([^{}]*)\}\}|\{([^{}]+)\}|\{\{?|\}\}?")

Fit = Literal["fits", "misfits", "unknown"]


class SlotNeeded(Exception):
    """A decision needs slots that are not being kept. For each: whether its value matters, or only that it is set."""

    def __init__(self, slots: dict[str, bool]) -> None:
        self.slots = slots


class Thread(NamedTuple):
    node: Node
    marks: frozenset[tuple[str, Fit]] = frozenset()
    """How the slots that its story has named so far compare with the talk."""

    def marked(self, slot: str, fit: Fit) -> "Thread":
        return Thread(self.node, frozenset({*(mark for mark in self.marks if mark[0] != slot), (slot, fit)}))

    def onward(self) -> list["Thread"]:
        return [Thread(node, self.marks) for node in self.node.after]


def _closeness(thread: Thread) -> tuple[int, int]:
    """A story that names the slots is closer to the talk than one that only names the entities."""
    return sum(not name.startswith(ENTITY_MARK) for name, _ in thread.marks), len(thread.marks)


class Held(NamedTuple):
    key: str
    """The value's `same_form`, or "" for one that no story names."""
    text: str
    """What a response says for it: a choice in curly brackets, or the value itself."""


class Line(NamedTuple):
    text: str
    response: str
    variation: Variation


Slots = dict[str, Held]


@dataclass(frozen=True)
class State:
    threads: frozenset[Thread] = frozenset()
    slots: frozenset[tuple[str, Held]] = frozenset()
    form: str = ""
    asking: str = ""
    buttons: Variation | None = None
    parked: frozenset[Thread] = frozenset()
    """During a side talk, the threads that it returns to."""


@dataclass(frozen=True)
class Outcome:
    lines: tuple[Line, ...]
    state: State | None
    """None once the story has ended."""
    stranded: bool = False
    """It ended because no story fits the slots."""


class Bot:
    def __init__(self, graph: Graph, values: Values) -> None:
        self.graph, self.values, self.domain, self.notes = graph, values, graph.domain, graph.notes
        self.kept: dict[str, bool] = {}
        """The slots that states hold, and for each whether they hold its value."""
        self.reached: set[Node] = set()
        self.work = 0
        self.after_action: dict[str, list[tuple[Node, tuple[Node, ...]]]] = defaultdict(list)
        for head in graph.heads:
            for node, checks in head.first_events():
                if node.kind == "action":
                    self.after_action[node.name].append((node, checks))
        self._live = self._live_slots()
        rules = [head for head in graph.heads if head.story.is_rule]
        starts = [node for own in self.after_action.values() for node, _ in own]
        self._always_live = {slot for node in (*rules, *starts) for slot in self._live[node]}
        self._last_mentions: dict[tuple[Node, str], bool] = {}

    def spend(self, line: int, work: int = 1) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise refusal(
                line, "these stories have too many ways through them to follow. Part them into several files."
            )

    def reads(self, action: str) -> set[str]:
        """The slots on which an action's words depend."""
        if form := self.domain.forms.get(action):
            questions = filter(None, (self.domain.question_for(action, slot) for slot in form.slots))
            return {*form.slots, *(slot for question in questions for slot in self.reads(question))}
        variations = [own for name in self.domain.responses_of(action) for own in self.domain.responses[name]]
        said = (found[2] for variation in variations for found in _BRACES.finditer(variation.text) if found[2])
        return {*said, *(slot for variation in variations for slot, _ in variation.conditions)}

    def _live_slots(self) -> dict[Node, set[str]]:
        """For each place, the slots that something after it reads."""
        nodes, before = self.graph.nodes, defaultdict[Node, list[Node]](list)
        reads = {name: self.reads(name) for name in {node.name for node in nodes if node.kind == "action"}}
        live = {n: {n.name} if n.kind == "check" else set(reads[n.name] if n.kind == "action" else ()) for n in nodes}
        for node in nodes:
            for later in node.after:
                before[later].append(node)
        waiting = [node for node in nodes if live[node]]
        while waiting:
            node = waiting.pop()
            for earlier in before[node]:
                if not live[node] <= live[earlier]:
                    live[earlier] |= live[node]
                    waiting.append(earlier)
        return live

    def first_slots(self) -> Slots:
        slots = (self.values.slots[name] for name in self.kept)
        return {slot.name: Held(same_form(slot.initial), slot.initial) for slot in slots if slot.initial}

    def _knows(self, slot: str, value: str | None) -> bool:
        return slot in self.kept and (self.kept[slot] or value in (FILLED, None))

    def holds(self, slots: Slots, slot: str, value: str | None) -> bool:
        if not self._knows(slot, value):
            raise SlotNeeded({slot: value not in (FILLED, None)})
        if slot not in slots:
            return value is None
        return value in (FILLED, slots[slot].key)

    def _says_later(self, node: Node, value: str) -> bool:
        """Whether the story goes on to say the value in so many words, so that it is not for any other."""
        if (node, value) not in self._last_mentions:
            word, later = re.compile(rf"\b{re.escape(value)}(e?s)?\b", re.IGNORECASE), node
            while later.after and (later := later.after[0]).kind not in ("user", "jump"):
                variations = self.domain.responses.get(later.name, ()) if later.kind == "action" else ()
                if variations and all(word.search(_BRACES.sub("", v.text)) and "?" not in v.text for v in variations):
                    self._last_mentions[node, value] = True
        return self._last_mentions.setdefault((node, value), False)

    def checked(self, thread: Thread, slots: Slots, slot: str, value: str | None) -> Thread | None:
        """None if the story is ruled out. A value that is only an example counts when stories disagree."""
        node, has_value = thread.node, value not in (FILLED, None)
        if node.is_condition and has_value and self.values.is_only_an_example(slot):
            value, has_value = FILLED, False
        if node.is_condition or (has_value and self._says_later(node, value or "")):
            return thread.marked(slot, "fits") if self.holds(slots, slot, value) else None
        if not self._knows(slot, value) and not self.values.steers(slot):
            return thread.marked(f"{slot}={has_value}", "unknown")
        return thread.marked(slot, "fits" if self.holds(slots, slot, value) else "misfits")

    def advanced(self, threads: Iterable[Thread], slots: Slots, in_form: bool = False) -> list[Thread]:
        """Each at its next turn, action or end. While a form is active, its stories wait for it to finish."""
        waiting, seen, found = list(threads), set[Thread](), []
        for thread in waiting:
            if thread in seen:
                continue
            seen.add(thread)
            node = thread.node
            self.spend(node.line)
            if in_form and (node.kind == "check" or (node.kind == "loop" and not node.name)):
                found.append(thread)
            elif node.kind == "check":
                passed = self.checked(thread, slots, node.name, node.value)
                waiting += passed.onward() if passed else []
            elif node.kind in ("jump", "loop"):
                waiting += thread.onward()
            else:
                found.append(thread)
        steered = [t for t in found if not any(f == "misfits" and self.values.steers(slot) for slot, f in t.marks)]
        return sorted(steered or found, key=lambda thread: thread.node.number)

    def _past_the_form(self, threads: Iterable[Thread], slots: Slots, form: str) -> list[Thread]:
        """Where each story goes on once its form is filled. One that has to skip a side turn comes second."""
        waiting, direct, indirect = [(thread, False) for thread in threads], list[Thread](), list[Thread]()
        for thread, skipped in waiting:
            for own in self.advanced([thread], slots):
                if not own.node.in_form:
                    (indirect if skipped else direct).append(own)
                elif own.node.name != DEACTIVATE:
                    self.spend(own.node.line)
                    aside = own.node.kind == "action" and own.node.name != form
                    waiting += [(later, skipped or aside) for later in own.onward()]
        return [t for t in direct if t.node.kind != "end"] or indirect or direct

    def _next_action(self, threads: list[Thread]) -> tuple[str | None, list[Thread]] | None:
        """The action, or None for listening, and the threads that agree. None if no story fits the slots."""

        def wish(thread: Thread) -> str | None:
            return thread.node.name if thread.node.kind == "action" else None

        rules = [thread for thread in threads if thread.node.story.is_rule and thread.node.kind == "action"]
        pool = rules or threads
        if len(set(map(wish, pool))) > 1:
            if unknown := sorted({name for thread in pool for name, fit in thread.marks if fit == "unknown"}):
                raise SlotNeeded({name.rpartition("=")[0]: name.endswith("True") for name in unknown})
            pool = [thread for thread in pool if all(fit == "fits" for _, fit in thread.marks)]
            if not pool:
                return None
            closest = max(map(_closeness, pool))
            pool = [thread for thread in pool if _closeness(thread) == closest]
            pool = [thread for thread in pool if thread.node.kind != "end"] or pool
            for other in (thread for thread in pool if wish(thread) != wish(pool[0])):
                first, second = (f"`{wish(t)}`" if wish(t) else "a wait for the learner" for t in (pool[0], other))
                self.notes.warn(
                    other.node.line,
                    f"after the same turns, {other.node.story} has {second} and {pool[0].node.story} has {first}. "
                    f"The tutor follows {pool[0].node.story}.",
                )
        action = wish(pool[0]) if pool else None
        return action, [t for t in threads if wish(t) == action or (rules and t.node.kind == "user")]

    def _triggered(self, action: str, slots: Slots, form: str) -> list[Thread]:
        """Rules and stories that begin with an action take over wherever that action is done."""
        found: list[Thread] = []
        for node, checks in self.after_action.get(action, ()):
            self.spend(node.line)
            thread: Thread | None = Thread(node) if node.story.loop in (None, form) else None
            for check in checks:
                thread = thread and self.checked(Thread(check, thread.marks), slots, check.name, check.value)
            if thread:
                self.reached.add(node)
                found += Thread(node, thread.marks).onward()
        return found

    def line(self, action: str, slots: Slots, intent: str = "") -> Line:
        name = action if action in self.domain.responses else f"{action}/{intent.partition('/')[2]}"
        if name not in self.domain.responses:
            line = self.domain.responses[self.domain.responses_of(action)[0]][0].line
            raise refusal(line, f"`{action}` has no response for the intent `{intent}`. Add `{name}`.")
        everywhere = self.domain.responses[name]
        variations = [variation for variation in everywhere if not variation.channel] or everywhere
        fitting = [v for v in variations if v.conditions and all(self.holds(slots, *c) for c in v.conditions)]
        if not (fitting := fitting or [variation for variation in variations if not variation.conditions]):
            message = f"there are turns after which no variation of `{name}` fits. Add one without a `condition`."
            self.notes.warn(variations[0].line, message)
            return Line("", name, Variation("", variations[0].line))
        chosen = fitting[0]
        if len(fitting) > 1 or len(variations) < len(everywhere):
            self.notes.warn(chosen.line, f"the tutor says this variation of `{name}`, and none of its like.")
        for part in chosen.unspoken:
            self.notes.warn(chosen.line, f"the `{part}` of `{name}` is left out, because the tutor only speaks.")

        def filled(found: re.Match[str]) -> str:
            if not (slot := found[2]):  # A role-play's curly brackets always hold a choice.
                return f"({found[1]})" if found[1] is not None else "(" if "{" in found[0] else ")"
            if self.values.is_plain(slot) and not self.kept.get(slot):
                return found[0]
            if self.holds(slots, slot, FILLED):
                return slots[slot].text
            if not self.values.is_spoken(slot):
                self.notes.refuse(chosen.line, f"`{name}` can be said before anything has set its slot `{slot}`.")
            return found[0]

        return Line(_BRACES.sub(filled, chosen.text), name, chosen)

    def respond(self, before: State, threads: list[Thread], slots: Slots, intent: str, aside: bool = False) -> Outcome:
        """`threads` have just taken the turn. If it is an `aside`, a rule has, and the stories stay where they are."""
        lines, form, slots = list[Line](), before.form, dict(slots)
        parked = list(before.parked or (before.threads if aside or before.asking else ()))
        line = threads[0].node.line if threads else 1
        fills = bool(form) and not threads
        for _ in range(MAX_ACTIONS_IN_A_ROW):
            if fills:
                action, threads, fills = form, [], False
            else:
                had_any, threads = bool(threads), self.advanced(threads, slots)
                choice = self._next_action([t for t in threads if t.node.kind != "end" or not t.node.story.is_rule])
                if choice is None or (had_any and not threads):
                    return Outcome(tuple(lines), None, stranded=True)
                if choice[0] is None:
                    threads = [thread for thread in choice[1] if thread.node.kind == "user"]
                    if threads:
                        return self._waiting(lines, threads, slots, form, parked=parked)
                    if aside and not before.asking:
                        return self._waiting(lines, list(before.threads), slots, form, parked=before.parked)
                    if not form:
                        return self._waiting(lines, parked, slots, form)
                action, threads = choice[0] or form, choice[1]  # An active form takes over when nothing else does.
            acting = [thread for thread in threads if thread.node.kind == "action"]
            self.reached.update(thread.node for thread in acting)
            line = acting[0].node.line if acting else line
            threads = [*(t for t in threads if t.node.kind == "user"), *(n for t in acting for n in t.onward())]
            if action == RESTART:
                return Outcome(tuple(lines), None)
            if action == FALLBACK:
                said = [self.line("utter_default", slots)] if "utter_default" in self.domain.responses else []
                return Outcome((*lines, *said), before)
            if action == DEACTIVATE:
                form, parked, aside = "", [], False
            elif action in self.domain.forms:
                if form != action:
                    slots |= self._set_by_trigger(action, intent)
                    parked = []
                form, threads = action, [*threads, *parked]
                if asking := next((s for s in self.domain.forms[form].slots if not self.holds(slots, s, FILLED)), ""):
                    lines.append(self.line(self.domain.question_for(form, asking) or "", slots))
                    waiting = self.advanced(threads, slots, in_form=True)
                    waiting = [t for t in waiting if not t.node.story.is_rule or t.node.kind != "end"]
                    return self._waiting(lines, waiting, slots, form, asking)
                threads = self._past_the_form([*threads, *self._triggered(action, slots, form)], slots, form)
                form, parked, aside = "", [], False
                continue
            else:
                lines.append(self.line(action, slots, intent))
            threads += self._triggered(action, slots, form)
        raise refusal(line, f"the tutor would never stop talking: over {MAX_ACTIONS_IN_A_ROW} actions follow in a row.")

    def _set_by_trigger(self, form: str, intent: str) -> Slots:
        return {
            name: Held(same_form(mapping.value), mapping.value)
            for name in self.kept
            for mapping in self.values.slots[name].mapped("from_trigger_intent")
            if mapping.takes(intent) and mapping.applies(form, "")
        }

    def _waiting(
        self,
        lines: list[Line],
        threads: list[Thread],
        slots: Slots,
        form: str,
        asking: str = "",
        parked: Collection[Thread] = (),
    ) -> Outcome:
        if not threads and not asking:
            return Outcome(tuple(lines), None)
        shared = frozenset.intersection(*(thread.marks for thread in threads)) if threads else frozenset()
        ahead = (self._live[thread.node] for thread in (*threads, *parked))
        live = self._always_live.union(self.reads(form) if form else (), *ahead)
        state = State(
            frozenset(Thread(thread.node, thread.marks - shared) for thread in threads),
            frozenset((name, held) for name, held in slots.items() if name in live),
            form,
            asking,
            next((line.variation for line in reversed(lines) if line.variation.buttons), None),
            frozenset(parked),
        )
        return Outcome(tuple(lines), state)
