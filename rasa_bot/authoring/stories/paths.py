"""Every state that a talk can reach, from the opening on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rasa_bot.authoring.stories.bot import Bot, Line, Outcome, SlotNeeded, State, Thread
from rasa_bot.authoring.stories.domain import Variation
from rasa_bot.authoring.stories.graph import Node
from rasa_bot.authoring.stories.source import refusal
from rasa_bot.authoring.stories.ways import Way, Ways

NEUTRAL_OPENING = "Hello! How can I help you?"
MAX_STATES = 5000


@dataclass(frozen=True)
class Paths:
    opening: tuple[Line, ...]
    ways: dict[State, list[Way]]
    """The first state is the opening's."""
    anytime: list[Way]
    example_lines: dict[str, int]


def all_paths(bot: Bot) -> Paths:
    warnings = set(bot.notes.problems)
    while True:
        try:
            return _Walk(bot).paths()
        except SlotNeeded as needed:
            for slot, by_value in needed.slots.items():
                bot.kept[slot] = by_value or bot.kept.get(slot, False)
            bot.notes.problems, bot.reached = set(warnings), set()


def _events(head: Node) -> Iterator[Node]:
    waiting, seen = [head], {head}
    for node in waiting:
        yield node
        waiting += [later for later in node.after if later not in seen]
        seen.update(node.after)


class _Walk:
    def __init__(self, bot: Bot) -> None:
        self._bot, self._ways = bot, Ways(bot)
        self._openers: list[Node] = []
        self._form_starters: list[Node] = []
        self._rules: list[Node] = []
        for head in bot.graph.heads:
            if any(node.kind == "user" for node, _ in head.first_events()):
                starts_form = not head.story.loop and any(node.name in bot.domain.forms for node in _events(head))
                (self._openers if head.story.opens else self._form_starters if starts_form else self._rules).append(
                    head
                )

    def _is_fixed(self, rule: Node) -> bool:
        """Whether a rule's answer is the same at every step, and changes nothing that the stories depend on."""
        bot, events = self._bot, list(_events(rule))
        actions = [node.name for node in events if node.kind == "action"]
        intents = [node.name for node in events if node.kind == "user"]
        if rule.story.loop is not None or any(node.kind == "check" and node.is_condition for node in events):
            return False
        if (
            not all(bot.domain.responses_of(name) and not bot.reads(name) for name in actions)
            or bot.after_action.keys() & actions
        ):
            return False
        mappings = [mapping for name in bot.kept for mapping in bot.values.slots[name].mapped("from_intent")]
        sayings = [saying for intent in intents for saying in self._ways.sayings(intent, State())]
        fills = {name for saying in sayings for names in saying.fills for name in names}
        one_turn = sum(1 for _ in rule.first_events()) == len(intents)
        changes = fills & bot.kept.keys() or any(mapping.takes(intent) for mapping in mappings for intent in intents)
        return one_turn and bool(actions) and not changes

    def _shared_opening(self, start: State) -> Outcome | None:
        """The bot's first lines, if every story opens with one intent and nothing that comes with it matters."""
        bot, slots = self._bot, dict(start.slots)
        firsts = [[n for n, _ in head.first_events() if n.kind == "user"] for head in self._openers]
        shared = [n.name for n in firsts[0] if all(n.name in (o.name for o in own) for own in firsts)] if firsts else []
        if not shared:
            return None
        intent, matters = shared[0], bot.values.said_back | bot.kept.keys()
        threads = [thread for thread in bot.advanced(map(Thread, self._openers), slots) if thread.node.name == intent]
        needs = {frozenset(thread.node.entities) for thread in threads}
        needed = {s for own in needs for e in own for s in bot.values.filled_by(*e[:2], intent, "", "")}
        if len(needs) != 1 or needed & matters or len({s.intent for s in self._ways.sayings(intent, start)}) > 1:
            return None
        given = {name for saying in self._ways.sayings(intent, start) for names in saying.fills for name in names}
        later = {node.name for node in bot.graph.nodes if node.kind == "user"} - {*shared}
        later |= {intent for node in bot.graph.nodes if node.name == intent and not any(node in own for own in firsts)}
        elsewhere = {n for other in later for s in self._ways.sayings(other, start) for names in s.fills for n in names}
        if (given & matters) - elsewhere - {slot for form in bot.domain.forms.values() for slot in form.slots}:
            return None
        slots = self._ways.implied(intent, start)
        outcome = bot.respond(start, [later for thread in threads for later in thread.onward()], slots, intent)
        bot.reached.update(thread.node for thread in threads)
        said = " ".join(line.text for line in outcome.lines)
        return None if outcome.stranded or not said.strip() or any(f"{{{name}" in said for name in given) else outcome

    def _opening(self) -> tuple[tuple[Line, ...], State]:
        bot, slots = self._bot, self._bot.first_slots()
        start = State(slots=frozenset(slots.items()))
        speaks_first = [head for head in bot.graph.heads if head.story.opens and head not in self._openers]
        if speaks_first and not self._openers:
            action = next(speaks_first[0].first_events())[0].name
            heads = [head for head in speaks_first if any(node.name == action for node, _ in head.first_events())]
            outcome: Outcome | None = bot.respond(start, list(map(Thread, heads)), slots, "")
        else:
            outcome = self._shared_opening(start)
        forms = bot.advanced(map(Thread, self._form_starters), slots)
        if outcome and (outcome.state or forms):
            state = outcome.state or start
            own = {thread.node.name for thread in state.threads}
            forms = [thread for thread in forms if not state.form and thread.node.name not in own]
            return outcome.lines, replace(state, threads=state.threads.union(forms))
        threads = [t for t in bot.advanced(map(Thread, self._openers), slots) if t.node.kind == "user"]
        line = bot.graph.nodes[0].line if bot.graph.nodes else 1
        if not threads and not forms:
            raise refusal(line, "no story gives the learner a turn. A story starts with a step like: - intent: greet")
        neutral = Line(NEUTRAL_OPENING, "opening", Variation(NEUTRAL_OPENING, line))
        return (neutral,), replace(start, threads=frozenset([*threads, *forms]))

    def paths(self) -> Paths:
        opening, first = self._opening()
        fixed = [rule for rule in self._rules if self._is_fixed(rule)]
        # A rule with a condition comes before one without, so all the rules for its intent are tried at each step.
        changing = {n.name for rule in self._rules if rule not in fixed for n, _ in rule.first_events()}
        fixed = [rule for rule in fixed if not any(node.name in changing for node, _ in rule.first_events())]
        rules = [Thread(rule) for rule in self._rules if rule not in fixed]
        anytime = self._ways.at(State(), list(map(Thread, fixed)))
        ways: dict[State, list[Way]] = {}
        waiting, seen = [first], {first}
        for state in waiting:
            ways[state] = self._ways.at(state, rules)
            for way in ways[state]:
                if way.outcome.state and way.outcome.state not in seen:
                    seen.add(way.outcome.state)
                    waiting.append(way.outcome.state)
            if len(waiting) > MAX_STATES:
                slots = ", ".join(f"`{name}`" for name in sorted(self._bot.kept))
                cause = f"They branch on {slots}: let fewer slots matter at once" if slots else "Use fewer checkpoints"
                raise refusal(
                    opening[-1].variation.line,
                    f"these stories can be in over {MAX_STATES:,} different states. {cause}, or part the stories.",
                )
        return Paths(opening, ways, anytime, self._ways.lines)
