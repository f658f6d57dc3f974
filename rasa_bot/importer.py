"""Gives Rasa a project's own files, plus what the tutor needs: its line, the role-plays, their intents and slots."""

from pathlib import Path
from typing import Any

import msgspec
from rasa.shared.core.domain import Domain
from rasa.shared.core.training_data.story_reader.yaml_story_reader import YAMLStoryReader
from rasa.shared.core.training_data.structures import StoryGraph
from rasa.shared.exceptions import RasaException
from rasa.shared.importers.rasa import RasaFileImporter
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from components import rasa_names
from components.tutoring.record import LINE_SLOT, PLACEHOLDER_INTENT, ROLEPLAYS_RESPONSE, SAY_ACTION
from rasa_bot.authoring import catalogue


class TutorImporter(RasaFileImporter):
    def __init__(
        self,
        config_file: str | None = None,
        domain_path: str | None = None,
        training_data_paths: list[str] | str | None = None,
        built_in: bool = False,
        **kwargs: Any,
    ) -> None:
        """`built_in` adds Uptake's role-plays, and those in the user's folder, to the project's own."""
        project = Path(config_file or "config.yml").parent
        self._folders = [catalogue.BUILT_IN, catalogue.own_folder()] * built_in + [project / "roleplays", project]
        given = [training_data_paths] if isinstance(training_data_paths, str) else training_data_paths or []
        # Rasa's own stories may stand beside the role-plays.
        beside = [
            str(path)
            for folder in self._folders[built_in:-1]
            for path in sorted(folder.glob("*.y*ml"))
            if catalogue.is_rasa_file(path)
        ]
        self._domains = [path for path in beside if Domain.is_domain_file(path)]
        super().__init__(config_file, domain_path, [*filter(None, given), *beside])

    def get_domain(self) -> Domain:
        roleplays, broken = catalogue.playable(catalogue.files_in(self._folders))
        if broken:
            raise RasaException("\n".join(map(str, broken)))
        domain = super().get_domain()
        for path in self._domains:
            domain = domain.merge(Domain.from_file(path))
        choices = sorted({choice for roleplay in roleplays.values() for choice in roleplay.choices})
        taken = {slot.name for slot in domain.slots}
        slots = [LINE_SLOT, rasa_names.ROLEPLAY_SLOT, rasa_names.STEP_SLOT, rasa_names.CHOICES_SLOT, *choices]
        ours = {
            "intents": ([] if super().get_nlu_data().intent_examples else [PLACEHOLDER_INTENT])
            + (rasa_names.all_intents(roleplays.values()) if roleplays else []),
            "entities": [choice for choice in choices if choice not in domain.entities],
            "slots": {
                name: {"type": "any", "influence_conversation": False, "mappings": [{"type": "custom"}]}
                for name in slots
                if name not in taken
            },
            "responses": {
                SAY_ACTION: [{"text": f"{{{LINE_SLOT}}}"}],
                ROLEPLAYS_RESPONSE: [{"custom": {"json": msgspec.json.encode(list(roleplays.values())).decode()}}],
            },
        }
        return domain.merge(Domain.from_dict(ours))

    def get_stories(self, exclusion_percentage: int | None = None) -> StoryGraph:
        """Rasa trains no policy without a story, and warns of responses that none uses. This rule never applies."""
        rule = {"rule": "Uptake's responses", "steps": [{"action": ROLEPLAYS_RESPONSE}, {"action": SAY_ACTION}]}
        rules = [rule]
        if not super().get_nlu_data().intent_examples:
            rules.append(
                {"rule": "Uptake's intent", "steps": [{"intent": PLACEHOLDER_INTENT}, {"action": "action_listen"}]}
            )
        return (
            super()
            .get_stories(exclusion_percentage)
            .merge(StoryGraph(YAMLStoryReader().read_from_parsed_yaml({"version": "3.1", "rules": rules})))
        )

    def get_nlu_data(self, language: str | None = "en") -> TrainingData:
        """Nor does it build the pipeline without an example."""
        own = super().get_nlu_data(language)
        if own.intent_examples:
            return own
        return own.merge(TrainingData([Message.build(text, PLACEHOLDER_INTENT) for text in ("hello", "let's talk")]))
