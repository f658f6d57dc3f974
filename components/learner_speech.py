"""The Rasa NLU component: adds `analysis` to a message, and hands its fluent text on."""

import hashlib
from pathlib import Path
from typing import Any

import msgspec
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from components.learner_language.analysis import Analysis
from components.learner_language.analyzer import shared_analyzer
from components.learner_language.words import BadInput, Level, Word, check_size, plain, split_text
from components.tutoring.record import as_json

REFUSAL = "analysis_refused"


class _Metadata(msgspec.Struct):
    words: tuple[Word, ...] | None = None
    level: Level | None = None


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
        return cls()

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        return source_fingerprint()

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        return training_data

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            try:
                self._analyze(message)
            except (BadInput, msgspec.ValidationError) as error:
                message.set(REFUSAL, str(error), add_to_output=True)
                message.set("text", (message.get("text") or "").lstrip("/ "))
        return messages

    @staticmethod
    def _analyze(message: Message) -> None:
        text, given = message.get("text") or "", msgspec.convert(message.get("metadata") or {}, _Metadata)
        if given.words is None and text.startswith("/"):
            return  # A developer's command. Uptake's own channels always send `words`.
        words = split_text(text) if given.words is None else given.words
        check_size([word.word for word in words])
        analysis = shared_analyzer().analyze(words, given.level)
        fluent = _as_typed(text, analysis) if given.words is None else " ".join(w.shown for w in analysis.fluent_words)
        message.set("analysis", as_json(analysis), add_to_output=True)
        message.set("text", (fluent or text).lstrip("/ "))
