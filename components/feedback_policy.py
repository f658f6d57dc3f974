"""The Rasa policy: runs the feedback ladder and the role-plays, with no action server and no model."""

from typing import Any

import msgspec
from rasa.core.policies.policy import Policy, PolicyPrediction, SupportedData
from rasa.engine.graph import ExecutionContext
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.constants import ACTION_BACK_NAME, ACTION_EXTRACT_SLOTS, ACTION_LISTEN_NAME, IS_EXTERNAL
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, Event, SlotSet, UserUttered
from rasa.shared.core.generator import TrackerWithCachedStates
from rasa.shared.core.trackers import DialogueStateTracker

from components import roleplay_turns, story_feedback, story_resumption
from components.learner_language.analysis import Analysis
from components.learner_speech import REFUSAL, UNDERSTANDING, source_fingerprint
from components.tracker_records import current_lesson
from components.turn_after_prompt import TurnAfterPrompt
from components.turn_understanding.understanding import Understanding
from components.tutoring import menu
from components.tutoring.lesson import Lesson, Profile, Settings
from components.tutoring.record import (
    FORMAT,
    KEY,
    LINE_SLOT,
    PLACEHOLDER_INTENT,
    SAY_ACTION,
    Instructions,
    Record,
    as_json,
)

THEN = "uptake_then"
"""In the metadata of one of our actions: what must follow it."""
LISTEN, WITHDRAW, FILL_SLOTS, RESUME = "listen", "withdraw", "fill slots", "resume"


def _metadata(record: Record | None, then: str = LISTEN) -> dict[str, Any]:
    return ({KEY: as_json(record)} if record else {}) | ({} if then == LISTEN else {THEN: then})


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
        if isinstance(last, UserUttered):
            return self._answer(tracker, domain, last)
        then = last and last.metadata.get(THEN, LISTEN if last.action_name == SAY_ACTION else None)
        if then == LISTEN:
            return self._act(domain, ACTION_LISTEN_NAME)
        if then == WITHDRAW:
            events, hidden = story_resumption.withdrawal(tracker)
            prediction = self._act(domain, ACTION_LISTEN_NAME, events)
            prediction.hide_rule_turn = hidden
            return prediction
        if then == FILL_SLOTS:  # Rasa's own action, so that every kind of mapping and validation holds.
            return self._act(domain, ACTION_EXTRACT_SLOTS, metadata={THEN: RESUME})
        if then == RESUME:
            return self._act(domain, ACTION_BACK_NAME, story_resumption.resumption(tracker))
        return self._abstain(domain)

    def _act(
        self, domain: Domain, action: str, events: list[Event] | None = None, metadata: dict[str, Any] | None = None
    ) -> PolicyPrediction:
        chances = self._default_predictions(domain)
        chances[domain.index_for_action(action)] = 1.0
        # Without `is_no_user_prediction`, a form overrules us.
        return self._prediction(chances, optional_events=events, is_no_user_prediction=True, action_metadata=metadata)

    def _abstain(self, domain: Domain, record: Record | None = None) -> PolicyPrediction:
        events = story_resumption.unspoken(_metadata(record)) if record else None
        return self._prediction(self._default_predictions(domain), events=events)

    def _say(
        self,
        domain: Domain,
        line: str,
        record: Record | None = None,
        first: list[Event] | None = None,
        then: str = LISTEN,
    ) -> PolicyPrediction:
        # Rasa takes "0[" in a slot for a fault in its template.
        events = [*(first or []), SlotSet(LINE_SLOT, line.replace("0[", "0 ["))]
        return self._act(domain, SAY_ACTION, events, _metadata(record, then))

    def _answer(self, tracker: DialogueStateTracker, domain: Domain, message: UserUttered) -> PolicyPrediction:
        lesson, roleplay = current_lesson(tracker)
        if refusal := message.parse_data.get(REFUSAL):
            return self._say(domain, f"I can't take that turn: {refusal}.", then=LISTEN if roleplay else WITHDRAW)
        if "analysis" not in message.parse_data:
            # A command passes over a prompt. An event from outside, such as a reminder, is not the learner's.
            if lesson and lesson.prompted and not roleplay and not message.metadata.get(IS_EXTERNAL):
                return self._abstain(domain, story_feedback.prompt_dropped(lesson))
            return self._abstain(domain)
        told = msgspec.convert(message.metadata.get(KEY, {}), Instructions)
        if told.start:
            return self._say(domain, *roleplay_turns.opening(tracker, told.start, told.profile, introduced=False))
        heard = msgspec.convert(message.parse_data["analysis"], Analysis)
        understood = msgspec.convert(message.parse_data.get(UNDERSTANDING, {"act": "answer"}), Understanding)
        if lesson and roleplay:
            return self._say(domain, *roleplay_turns.reply(tracker, domain, lesson, roleplay, heard, understood))
        lesson = lesson or Lesson(self._new_profile())
        if lesson.prompted:
            turn = TurnAfterPrompt(story_resumption.prompted_turn(tracker), lesson.prompted, message, heard, understood)
            if not turn.is_new_turn:
                return self._give(tracker, domain, story_feedback.on_retry(lesson, turn))
        if chosen := self._from_the_menu(tracker, domain, message, lesson, heard):
            return chosen
        respond = story_feedback.on_new_turn if lesson.prompted else story_feedback.on_turn
        feedback = respond(lesson, message, heard)
        if lesson.prompted or feedback.record.tutor.say or feedback.record.tutor.errors:
            return self._give(tracker, domain, feedback)
        return self._abstain(domain)

    def _from_the_menu(
        self, tracker: DialogueStateTracker, domain: Domain, message: UserUttered, lesson: Lesson, heard: Analysis
    ) -> PolicyPrediction | None:
        """Start the role-play that is named, or list them all for a turn that the project has no intent for."""
        if tracker.active_loop_name or not (roleplays := roleplay_turns.catalogue(domain)):
            return None
        unclaimed = message.intent_name in (None, PLACEHOLDER_INTENT)
        if roleplay := menu.named(heard.fluent, roleplays, by_number=unclaimed):
            return self._say(domain, *roleplay_turns.opening(tracker, roleplay, lesson.profile, introduced=True))
        record = story_feedback.prompt_dropped(lesson) if lesson.prompted else None
        return self._say(domain, menu.menu(roleplays), record) if unclaimed else None

    def _give(
        self, tracker: DialogueStateTracker, domain: Domain, feedback: story_feedback.Feedback
    ) -> PolicyPrediction:
        """Say the tutor's line, if there is one, and leave the tracker with only what the bot is to act on."""
        record, line = feedback.record, feedback.record.tutor.say
        if record.lesson.prompted:
            return self._say(domain, line, record, then=WITHDRAW)
        if feedback.substitute:
            events = story_resumption.substitution(tracker, feedback.substitute)
            return self._say(domain, line, record, events, then=FILL_SLOTS)
        return self._say(domain, line, record, then=RESUME) if line else self._abstain(domain, record)
