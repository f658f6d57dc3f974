"""A role-play as the contents of a Rasa project.

Rules hold the script, one for each answer: after this step's line, this intent leads to that reply and the next line.
Stories joined by checkpoints would say the same, but Rasa trains on every path through them, and a role-play has
millions. So the stories are whole talks that between them take every answer.
"""

from dataclasses import dataclass
from typing import Any

from components.roleplay_script.roleplay import PLACEHOLDER, Answer, RolePlay
from rasa_bot.authoring.stories.domain import METADATA_KEY
from rasa_bot.authoring.stories.intents import Names, intents_of

MAX_STORIES, MAX_STORY_TURNS = 40, 4000
_RESERVED = "nlu_fallback restart back session_start out_of_scope start".split()
_OPENINGS = ("Let's start the role-play.", "Start the role-play, please.", "I am ready to begin the role-play.")
_NOT_CAUGHT = "that"
"""Without it, Rasa says "None" for a detail that it did not catch."""
_NOT_UNDERSTOOD = "Sorry, I didn't understand. Could you say that another way?"

Data = dict[str, Any]


@dataclass(frozen=True)
class _Turn:
    name: str
    intents: list[str]
    actions: list[str]
    target: int


def _action(name: str) -> Data:
    return {"action": name}


def _said(intents: list[str]) -> Data:
    return {"intent": intents[0]} if len(intents) == 1 else {"or": [{"intent": name} for name in intents]}


class Project:
    def __init__(self, roleplay: RolePlay) -> None:
        self._roleplay = roleplay
        slots, labels = Names("requested_slot", "session_started_metadata"), Names("default", "restart", "back")
        self._slots = {name: slots.new(name, "slot") for name in (*roleplay.choices, *roleplay.details)}
        self._labels = [labels.new(str(roleplay.label(number)), "step") for number in range(len(roleplay.steps))]
        self._intents = intents_of(roleplay, self._slots, self._labels, Names(*_RESERVED))
        self._all_intents = ["start", *self._intents.examples, "nlu_fallback"]
        self._responses: dict[str, list[Data]] = {}
        self._response_names = labels
        for number in range(len(roleplay.steps)):
            self._respond(self._labels[number], roleplay.steps[number].say, self._about_step(number))
        self._anytime = [
            self._respond(labels.new(f"anytime_{number}"), answer.reply, {"anytime": True, "goal": answer.goal})
            for number, answer in enumerate(roleplay.anytime, 1)
        ]
        self._waits = [self._wait_at(number) for number in range(len(roleplay.steps))]
        self._turns = [self._turns_at(number) for number in range(len(roleplay.steps))]

    def _text(self, line: str) -> str:
        parts = PLACEHOLDER.split(line)
        own = [p.replace("{", "{{").replace("}", "}}") for p in parts]
        own[1::2] = [f"{{{self._slots[name]}}}" for name in parts[1::2]]
        # Rasa takes "0[" beside a slot for a fault in its template.
        return "".join(own).replace("0[", "0 [") if len(parts) > 1 else "".join(own)

    def _respond(self, name: str, line: str, metadata: Data) -> str:
        noted = {key: value for key, value in metadata.items() if value}
        self._responses[f"utter_{name}"] = [
            {"text": self._text(line)} | ({"metadata": {METADATA_KEY: noted}} if noted else {})
        ]
        return f"utter_{name}"

    def _about_step(self, number: int) -> Data:
        roleplay, step = self._roleplay, self._roleplay.steps[number]
        whole = {
            "title": roleplay.title,
            "level": roleplay.level,
            "setting": roleplay.setting,
            "focus": list(roleplay.focus),
            "words": roleplay.words,
            "details": {self._slots[name]: kind for name, kind in roleplay.details.items()},
            "names": {slot: name for name, slot in self._slots.items() if slot != name},
        }
        own = {"use": list(step.use), "hint": self._text(step.hint), "long": step.long, "goal": step.goal}
        return {"step": number + 1, "name": step.name} | own | ({} if number else whole)

    def _wait_at(self, number: int) -> str | None:
        """A silent response that marks the step, where some reply leaves the learner at it without its line."""
        roleplay = self._roleplay
        stays = any(answer and answer.reply and target == number for answer, target in roleplay.exits(number))
        if roleplay.steps[number].end or not (stays or any(own.reply.endswith("?") for own in roleplay.anytime)):
            return None
        return self._respond(self._response_names.new(f"wait_at_{self._labels[number]}"), "", {})

    def _arrival(self, number: int) -> list[str]:
        if number >= len(self._roleplay.steps):
            return ["action_restart"]
        last = "action_restart" if self._roleplay.steps[number].end else self._waits[number]
        return [f"utter_{self._labels[number]}", *filter(None, [last])]

    def _turns_at(self, number: int) -> list[_Turn]:
        roleplay, label, wait = self._roleplay, self._labels[number], self._waits[number]
        exits = roleplay.exits(number)
        taken = {name for own in range(len(exits)) for name in self._intents.of.get((number, own), ())}
        asides = []
        for own, (answer, reply) in enumerate(zip(roleplay.anytime, self._anytime, strict=True) if exits else ()):
            intents = [name for name in self._intents.of[-1, own] if name not in taken]
            back = [wait] if wait and answer.reply.endswith("?") else self._arrival(number)
            asides.append(_Turn(f"{label}, anytime {own + 1}", intents, [reply, *back], number))
        taken |= {name for turn in asides for name in turn.intents}
        turns = []
        for own, (given, target) in enumerate(exits):
            answer = given or Answer()
            others = [name for name in reversed(self._all_intents) if name not in taken]
            intents = self._intents.of[number, own] if answer.examples else others
            actions = [wait] if wait and target == number and answer.reply else self._arrival(target)
            if intents and (answer.reply or answer.goal):
                metadata = {"goal": answer.goal, "reply": target == len(roleplay.steps)}
                name = self._response_names.new(f"{label}_reply_{own + 1}")
                actions = [self._respond(name, answer.reply, metadata), *actions]
            turns.append(_Turn(f"{label}, {f'answer {own + 1}' if given else 'any answer'}", intents, actions, target))
        return [turn for turn in (*turns, *asides) if turn.intents]

    def domain(self) -> Data:
        choices = {
            self._slots[name]: {"type": "categorical", "values": [n[0] for n in values], "initial_value": values[0][0]}
            for name, values in self._roleplay.choices.items()
        }
        slots = {
            slot: choices.get(slot, {"type": "text", "initial_value": _NOT_CAUGHT})
            | {"influence_conversation": False, "mappings": [{"type": "from_entity", "entity": slot}]}
            for slot in self._slots.values()
        }
        entities = [{slot: {"influence_conversation": False}} for slot in slots]
        return {
            "intents": self._all_intents[:-1],
            **({"entities": entities, "slots": slots} if slots else {}),
            "responses": self._responses | {"utter_default": [{"text": _NOT_UNDERSTOOD}]},
            "session_config": {"session_expiration_time": 60, "carry_over_slots_to_new_session": False},
        }

    def examples(self) -> dict[str, list[str]]:
        return {"start": list(_OPENINGS), **self._intents.examples}

    def rules(self) -> list[Data]:
        first = list(map(_action, self._arrival(0)))
        openings = {
            "any message opens the talk": [_said(self._all_intents[:-1]), *first],
            "so does one that is not understood": [_said(["nlu_fallback"]), _action("utter_default"), *first],
        }
        return [{"rule": name, "conversation_start": True, "steps": steps} for name, steps in openings.items()] + [
            {
                "rule": turn.name,
                "steps": [_action(self._arrival(number)[-1]), _said(turn.intents), *map(_action, turn.actions)],
            }
            for number, turns in enumerate(self._turns)
            for turn in turns
        ]

    def _towards(self, start: int, untaken: set[str]) -> list[_Turn]:
        """The fewest turns that end with an untaken one, or else with the role-play."""
        routes, endings = {start: list[_Turn]()}, []
        waiting = [start]
        for number in waiting:
            turns = self._turns[number] if number < len(self._turns) else []
            endings += [] if turns else [routes[number]]
            # One that stays comes first, while the talk is still here.
            if new := sorted((t for t in turns if t.name in untaken), key=lambda turn: turn.target != number):
                return [*routes[number], new[0]]
            for turn in turns:
                if turn.target not in routes:
                    routes[turn.target] = [*routes[number], turn]
                    waiting.append(turn.target)
        return endings[0] if endings else []

    def stories(self) -> list[Data]:
        untaken = {turn.name for turns in self._turns for turn in turns}
        stories, length = list[Data](), 0
        while not stories or (untaken and len(stories) < MAX_STORIES and length < MAX_STORY_TURNS):
            steps, number = [_said(["start"]), *map(_action, self._arrival(0))], 0
            while route := self._towards(number, untaken):
                for turn in route:
                    steps += [_said(turn.intents[:1]), *map(_action, turn.actions)]
                    untaken.discard(turn.name)
                number, length = route[-1].target, length + len(route)
            stories.append({"story": f"talk {len(stories) + 1}", "steps": steps})
        return stories

    def config(self) -> Data:
        """Nothing here is a neural network, so training takes seconds."""
        entities = [
            {"name": "CRFEntityExtractor", "split_entities_by_comma": False, "L1_c": 0.01, "L2_c": 0.01},
            {"name": "EntitySynonymMapper"},
        ]
        return {
            "recipe": "default.v1",
            "assistant_id": Names().new(self._roleplay.name, "roleplay"),
            "language": "en",
            "pipeline": [
                {"name": "WhitespaceTokenizer"},
                {"name": "CountVectorsFeaturizer"},
                {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "min_ngram": 1, "max_ngram": 4},
                *(entities if self._slots else []),  # After the featurizers: without features, it finds nothing.
                {"name": "LogisticRegressionClassifier", "max_iter": 1000},
            ],
            "policies": [{"name": "RulePolicy"}, {"name": "MemoizationPolicy", "max_history": 3}],
        }
