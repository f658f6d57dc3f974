"""A Rasa intent classifier that needs no training time: the likeness of a text to each intent's examples."""

import json
from collections import defaultdict
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from components.learner_language.normal_form import normal_words
from components.turn_understanding.similarity import best_intent
from components.tutoring.record import PLACEHOLDER_INTENT

NEAR_ENOUGH = 0.5


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class ExampleIntentClassifier(GraphComponent):
    def __init__(self, storage: ModelStorage, resource: Resource) -> None:
        self._storage, self._resource = storage, resource
        self._examples: dict[str, list[str]] = defaultdict(list)

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "ExampleIntentClassifier":
        return cls(model_storage, resource)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> "ExampleIntentClassifier":
        classifier = cls(model_storage, resource)
        with model_storage.read_from(resource) as folder:
            classifier._examples = json.loads((folder / "examples.json").read_text())
        best_intent("hello", classifier._examples)  # Embeds the examples now, not in the first turn.
        return classifier

    def train(self, training_data: TrainingData) -> Resource:
        for example in training_data.intent_examples:
            if example.get("intent") != PLACEHOLDER_INTENT:
                self._examples[example.get("intent")].append(" ".join(normal_words(example.get("text"))))
        with self._storage.write_to(self._resource) as folder:
            (folder / "examples.json").write_text(json.dumps(self._examples))
        return self._resource

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages if self._examples else ():
            if message.get("understood"):  # In a role-play, which has intents of its own.
                continue
            score, name = best_intent(message.get("text"), self._examples)
            if score >= NEAR_ENOUGH:
                message.set("intent", {"name": name, "confidence": min(score, 1.0)}, add_to_output=True)
        return messages
