"""Gives Rasa a project's own files, plus what the tutor needs: its line, its slot and the role-plays."""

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

from components.tutoring.record import LINE_SLOT, PLACEHOLDER_INTENT, ROLEPLAYS_RESPONSE, SAY_ACTION
from rasa_bot.authoring import shelf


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
        self._folders = [shelf.BUILT_IN, shelf.own_folder()] * built_in + [project / "roleplays", project]
        given = [training_data_paths] if isinstance(training_data_paths, str) else training_data_paths or []
        # Rasa's own stories may stand beside the role-plays.
        beside = [
            str(path)
            for folder in self._folders[built_in:-1]
            for path in sorted(folder.glob("*.y*ml"))
            if shelf.is_rasa_file(path)
        ]
        self._domains = [path for path in beside if Domain.is_domain_file(path)]
        super().__init__(config_file, domain_path, [*filter(None, given), *beside])

    def get_domain(self) -> Domain:
        roleplays, broken = shelf.playable(shelf.files_in(self._folders))
        if broken:
            raise RasaException("\n".join(map(str, broken)))
        ours = {
            "intents": [] if super().get_nlu_data().intent_examples else [PLACEHOLDER_INTENT],
            "slots": {LINE_SLOT: {"type": "any", "influence_conversation": False, "mappings": [{"type": "custom"}]}},
            "responses": {
                SAY_ACTION: [{"text": f"{{{LINE_SLOT}}}"}],
                ROLEPLAYS_RESPONSE: [{"custom": {"json": msgspec.json.encode(list(roleplays.values())).decode()}}],
            },
        }
        domain = super().get_domain()
        for path in self._domains:
            domain = domain.merge(Domain.from_file(path))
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
