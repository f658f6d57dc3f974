"""Gives Rasa a project's own files, plus what the tutor needs: its line, the role-plays, their intents and slots."""

from pathlib import Path
from typing import Any

import msgspec
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import UserUttered
from rasa.shared.core.training_data.story_reader.yaml_story_reader import YAMLStoryReader
from rasa.shared.core.training_data.structures import StoryGraph
from rasa.shared.exceptions import RasaException
from rasa.shared.importers.rasa import RasaFileImporter
from rasa.shared.importers.utils import training_data_from_paths
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from components import rasa_names
from components.tutoring.record import LINE_SLOT, PLACEHOLDER_INTENT, ROLEPLAYS_RESPONSE, SAY_ACTION
from rasa_bot.authoring import catalogue
from rasa_bot.authoring.stories.files import keys_in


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
        folders = [catalogue.BUILT_IN, catalogue.own_folder()] * built_in + [project / "roleplays", project]
        given = [training_data_paths] if isinstance(training_data_paths, str) else training_data_paths or []
        # Stories outside a `roleplays` folder are the bot's own, and so is whatever Rasa was told to train on.
        trained_on = [Path(path).resolve() for path in (*given, domain_path) if path]
        self._files = {
            name: path
            for name, path in catalogue.files_in(folders, with_stories=built_in).items()
            if not ((path.is_dir() or keys_in(path)) and any(map(path.resolve().is_relative_to, trained_on)))
        }
        # Rasa's rules, with their examples and responses, may stand beside the role-plays.
        keys = {path: keys_in(path) for folder in folders[built_in:-1] for path in sorted(folder.glob("*.y*ml"))}
        beside = [str(path) for path, own in keys.items() if own and "stories" not in own]
        self._shared = [path for path in beside if "nlu" in keys[Path(path)]]
        self._shares = any("stories" in own and "nlu" not in own for own in keys.values())
        self._domains = [path for path in beside if Domain.is_domain_file(path)]
        super().__init__(config_file, domain_path, [*filter(None, given), *beside])

    def _own_examples(self, language: str | None = "en") -> TrainingData:
        """Less those that are only there for a role-play's stories: nothing would answer them between role-plays."""
        own = super().get_nlu_data(language)
        if not self._shares:
            return own
        # Not through `get_stories`, which asks for the domain, which asks for these examples.
        steps = (step for path in self._story_files for step in YAMLStoryReader().read_from_file(path))
        events = (event for step in steps for event in step.events)
        answered = {event.intent_name for event in events if isinstance(event, UserUttered)}
        unanswered = training_data_from_paths(self._shared, language or "en").intents - answered
        return own.filter_training_examples(lambda example: example.get("intent") not in unanswered)

    def get_domain(self) -> Domain:
        roleplays, broken = catalogue.playable(self._files)
        if broken:
            raise RasaException("\n".join(map(str, broken)))
        domain = super().get_domain()
        for path in self._domains:
            domain = domain.merge(Domain.from_file(path))
        choices = sorted(
            {choice for roleplay in roleplays.values() for choice in (*roleplay.choices, *roleplay.details)}
        )
        taken = {slot.name for slot in domain.slots}
        slots = [LINE_SLOT, rasa_names.ROLEPLAY_SLOT, rasa_names.STEP_SLOT, rasa_names.CHOICES_SLOT, *choices]
        ours = {
            "intents": ([] if self._own_examples().intent_examples else [PLACEHOLDER_INTENT])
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
        if not self._own_examples().intent_examples:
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
        own = self._own_examples(language)
        if own.intent_examples:
            return own
        return own.merge(TrainingData([Message.build(text, PLACEHOLDER_INTENT) for text in ("hello", "let's talk")]))
