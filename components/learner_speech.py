"""The Rasa NLU component: analyses and understands a message, and hands its fluent text on."""

import hashlib
from pathlib import Path
from typing import Any

import msgspec
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.events import BotUttered
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from components import rasa_names
from components.learner_language.analysis import Analysis
from components.learner_language.words import BadInput, Level, Word, check_size, plain, split_text
from components.roleplay_script.roleplay import RolePlay
from components.tracker_records import current_lesson
from components.turn_analysis.analyzer import shared_analyzer
from components.turn_understanding.understander import understand, warm_up
from components.tutoring import script
from components.tutoring.lesson import Lesson
from components.tutoring.record import KEY, SAY_ACTION, Instructions, as_json

REFUSAL, UNDERSTANDING = "analysis_refused", f"{KEY}_understanding"


class _Metadata(msgspec.Struct):
    words: tuple[Word, ...] | None = None
    level: Level | None = None
    told: Instructions = msgspec.field(default=Instructions(), name=KEY)


def source_fingerprint() -> str:
    """Rasa's training cache sees only a component's own class, not the code that it calls."""
    sources = sorted(Path(__file__).parent.glob("*/*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _as_typed(text: str, analysis: Analysis) -> str:
    """The fluent words with their capitals and punctuation, and any symbols that stood between them."""
    if len(analysis.order) == len(analysis.words):
        return text
    groups: list[list[str]] = []
    for piece in text.split():
        if plain(piece):
            groups.append([piece])
        elif groups:
            groups[-1].append(piece)
    return " ".join(piece for i in analysis.order for piece in groups[i])


def _question(tracker: DialogueStateTracker | None, lesson: Lesson | None, roleplay: RolePlay | None) -> str:
    """In a project's own stories, it is the bot's last line that was not ours."""
    if lesson and roleplay:
        return script.asked(lesson, roleplay)
    events = reversed(tracker.events) if tracker else ()
    lines = (e.text for e in events if isinstance(e, BotUttered) and e.metadata.get("utter_action") != SAY_ACTION)
    return next(lines, None) or ""


def _read(message: Message, tracker: DialogueStateTracker | None) -> None:
    """Uptake's own channels have done both jobs already, off the event loop, and send the results along."""
    text, given = message.get("text") or "", msgspec.convert(message.get("metadata") or {}, _Metadata)
    told, is_typed = given.told, given.words is None and given.told.heard is None
    if is_typed and text.startswith("/"):
        return  # A developer's command.
    lesson, roleplay = current_lesson(tracker) if tracker and not told.start else (None, None)
    if (heard := told.heard) is None:
        words = split_text(text) if given.words is None else given.words
        check_size([word.word for word in words])
        level = given.level or (lesson.corpus_level(roleplay) if lesson and roleplay else None)
        heard = shared_analyzer().analyze(words, level, _question(tracker, lesson, roleplay))
    fluent = _as_typed(text, heard) if is_typed else " ".join(word.shown for word in heard.fluent_words)
    message.set("analysis", as_json(heard), add_to_output=True)
    message.set("text", (fluent or text).lstrip("/ "))
    if not lesson or not (roleplay or lesson.prompted):
        return
    understood = told.understood if told.after_turn == lesson.turn else None
    understood = understood or understand(heard, script.situation(lesson, roleplay))
    message.set(UNDERSTANDING, as_json(understood), add_to_output=True)
    if roleplay:
        message.set("understood", as_json(understood.summary()), add_to_output=True)
        message.set("intent", rasa_names.intent(understood, roleplay), add_to_output=True)
        message.set("entities", rasa_names.entities(understood, roleplay, text), add_to_output=True)


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=False)
class LearnerSpeechAnalyzer(GraphComponent):
    """Put it first in the pipeline."""

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "LearnerSpeechAnalyzer":
        return cls()

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> "LearnerSpeechAnalyzer":
        shared_analyzer().analyze(split_text("hello"))  # The shell gives up on a slow first turn.
        warm_up()
        return cls()

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        return source_fingerprint()

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        return training_data

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        for message in messages:
            try:
                _read(message, tracker)
            except (BadInput, msgspec.ValidationError) as error:
                message.set(REFUSAL, str(error), add_to_output=True)
                message.set("text", (message.get("text") or "").lstrip("/ "))
        return messages
