"""The Rasa policy: runs the feedback ladder and the role-plays, with no action server and no model."""

from typing import Any

import msgspec
from rasa.core.policies.policy import Policy, PolicyPrediction, SupportedData
from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.constants import ACTION_BACK_NAME, ACTION_LISTEN_NAME, ACTION_SESSION_START_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, Event, SessionStarted, SlotSet, UserUttered
from rasa.shared.core.generator import TrackerWithCachedStates
from rasa.shared.core.trackers import DialogueStateTracker

from components import rasa_names
from components.learner_language.analysis import Analysis
from components.learner_language.words import CORPUS_LEVELS
from components.learner_speech import REFUSAL, UNDERSTANDING, source_fingerprint
from components.roleplay_script.roleplay import RolePlay
from components.story_resumption import resumption
from components.tracker_records import current_lesson, stored_records, talk_so_far
from components.turn_understanding.understanding import Understanding
from components.tutoring import ladder, menu, phrases
from components.tutoring.lesson import Lesson, Profile, Settings
from components.tutoring.record import (
    FORMAT,
    KEY,
    LINE_SLOT,
    PLACEHOLDER_INTENT,
    ROLEPLAYS_RESPONSE,
    SAY_ACTION,
    Instructions,
    Record,
    as_json,
)
from components.tutoring.review import Review

RESUME = "uptake_resume"


def _slots_set(tracker: DialogueStateTracker, lesson: Lesson, roleplay: RolePlay) -> list[Event]:
    """For those of the domain's slots that have changed."""
    values = rasa_names.slots(lesson, roleplay).items()
    return [SlotSet(name, value) for name, value in values if name in tracker.slots and tracker.get_slot(name) != value]


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.POLICY_WITHOUT_END_TO_END_SUPPORT, is_trainable=True)
class FeedbackPolicy(Policy):
    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"priority": 7, "level": None}

    @staticmethod
    def supported_data() -> SupportedData:
        return SupportedData.ML_AND_RULE_DATA

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        return source_fingerprint()

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> "FeedbackPolicy":
        return cls(config, model_storage, resource, execution_context)

    def train(self, training_trackers: list[TrackerWithCachedStates], domain: Domain, **kwargs: Any) -> Resource:
        self._new_profile()  # Refuses a wrong `level` now, not in the first lesson.
        with self._model_storage.write_to(self._resource) as folder:
            (folder / "format").write_text(str(FORMAT))
        return self._resource

    def _new_profile(self) -> Profile:
        return Profile(settings=msgspec.convert({"level": self.config["level"]}, Settings))

    def predict_action_probabilities(
        self, tracker: DialogueStateTracker, domain: Domain, rule_only_data: dict[str, Any] | None = None, **kwargs: Any
    ) -> PolicyPrediction:
        last = next((e for e in reversed(tracker.events) if isinstance(e, ActionExecuted | UserUttered)), None)
        if isinstance(last, UserUttered) and REFUSAL in last.parse_data:
            return self._say(domain, f"I can't take that turn: {last.parse_data[REFUSAL]}.")
        if isinstance(last, UserUttered) and "analysis" in last.parse_data:
            return self._answer(tracker, domain, last)
        if isinstance(last, ActionExecuted) and last.action_name == SAY_ACTION:
            if resume := last.metadata.get(RESUME):
                return self._act(domain, ACTION_BACK_NAME, resumption(tracker.applied_events(), *resume))
            return self._act(domain, ACTION_LISTEN_NAME)
        return self._prediction(self._default_predictions(domain))

    def _act(
        self, domain: Domain, action: str, events: list[Event] | None = None, metadata: dict[str, Any] | None = None
    ) -> PolicyPrediction:
        chances = self._default_predictions(domain)
        chances[domain.index_for_action(action)] = 1.0
        # Without `is_no_user_prediction`, a form overrules us.
        return self._prediction(chances, optional_events=events, is_no_user_prediction=True, action_metadata=metadata)

    def _say(
        self,
        domain: Domain,
        line: str,
        record: Record | None = None,
        first: list[Event] | None = None,
        resume: tuple[int, str] | None = None,
    ) -> PolicyPrediction:
        metadata = ({KEY: as_json(record)} if record else {}) | ({RESUME: list(resume)} if resume else {})
        # Rasa takes "0[" in a slot for a fault in its template.
        return self._act(domain, SAY_ACTION, [*(first or []), SlotSet(LINE_SLOT, line.replace("0[", "0 ["))], metadata)

    def _answer(self, tracker: DialogueStateTracker, domain: Domain, message: UserUttered) -> PolicyPrediction:
        told = msgspec.convert(message.metadata.get(KEY, {}), Instructions)
        if told.start:
            return self._open(tracker, domain, told.start, told.profile, "")
        lesson, roleplay = current_lesson(tracker)
        heard = msgspec.convert(message.parse_data["analysis"], Analysis)
        # What a turn means in a project's own stories is for that project to say.
        understood = msgspec.convert(message.parse_data.get(UNDERSTANDING, {"act": "answer"}), Understanding)
        if lesson is None or roleplay is None:
            lesson = lesson or Lesson(self._new_profile())
            return self._outside_a_roleplay(tracker, domain, message, lesson, heard, understood)
        lesson, move = ladder.respond(lesson, roleplay, heard, understood)
        slots = _slots_set(tracker, lesson, roleplay)
        record, line = Record(FORMAT, move, lesson, heard), move.say
        if lesson.done and message.input_channel != KEY:  # Uptake's own channels show the review themselves.
            line = "\n".join(filter(None, (line, Review(roleplay, [*talk_so_far(tracker), record]).as_text())))
        return self._say(domain, line, record, slots)

    def _open(
        self, tracker: DialogueStateTracker, domain: Domain, roleplay: RolePlay, profile: Profile, setting: str
    ) -> PolicyPrediction:
        lesson, move = ladder.opening(roleplay, profile)
        events = _slots_set(tracker, lesson, roleplay)
        if any(stored_records(tracker)):  # Each earlier turn slows Rasa down, so each role-play gets a session.
            kept = [
                SlotSet(name, slot.value) for name, slot in tracker.slots.items() if slot.value != slot.initial_value
            ]
            events = [ActionExecuted(ACTION_SESSION_START_NAME), SessionStarted(), *kept, *events]
        return self._say(
            domain,
            "\n".join(filter(None, (setting, move.say))),
            Record(FORMAT, move, lesson, roleplay=roleplay),
            events,
        )

    def _outside_a_roleplay(
        self,
        tracker: DialogueStateTracker,
        domain: Domain,
        message: UserUttered,
        lesson: Lesson,
        heard: Analysis,
        understood: Understanding,
    ) -> PolicyPrediction:
        """Start the role-play that is named, list them all, or give feedback around the project's own stories."""
        catalogue = domain.responses[ROLEPLAYS_RESPONSE][0]["custom"]["json"]
        if (
            not lesson.prompted
            and not tracker.active_loop_name
            and (roleplays := msgspec.json.decode(catalogue, type=list[RolePlay]))
        ):
            unclaimed = message.intent_name in (None, PLACEHOLDER_INTENT)
            if roleplay := menu.named(heard.fluent, roleplays, by_number=unclaimed):
                return self._open(tracker, domain, roleplay, lesson.profile, roleplay.setting)
            if unclaimed:
                return self._say(domain, menu.menu(roleplays))
        level = next((name for name, n in CORPUS_LEVELS.items() if n >= (message.metadata.get("level") or 4)), "A2")
        prompted = lesson.prompted
        lesson, move = ladder.respond(lesson, None, heard, understood, level)
        record = Record(FORMAT, move, lesson, heard)
        if prompted and not lesson.prompted:
            faulty = [e for e in tracker.applied_events() if isinstance(e, UserUttered)][
                prompted.fault.turn - lesson.turn - 1
            ]
            said = msgspec.convert(faulty.parse_data["analysis"], Analysis)
            mended = faulty.text or "" if move.undoes else phrases.mended_text(said)
            return self._say(domain, move.say, record, resume=(lesson.turn - prompted.fault.turn + 1, mended))
        if lesson.prompted:
            return self._say(domain, move.say, record)
        if move.say:  # Credit for a self-correction.
            return self._say(domain, move.say, record, resume=(1, message.parse_data["text"]))
        return self._prediction(self._default_predictions(domain))
