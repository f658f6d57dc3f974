"""The peer: `rasa init`'s pipeline and policies, trained on our role-plays or on a set of examples."""

import contextlib
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import rasa_bot.silence_rasa  # noqa: F401

# isort: split
import yaml

from components.roleplay_script.roleplay import PLACEHOLDER, RolePlay

CONFIG = "recipe: default.v1\nassistant_id: default\nlanguage: en\npipeline: null\npolicies: null\n"


def _nlu(examples: Mapping[str, Sequence[str]]) -> list[dict[str, str]]:
    return [{"intent": name, "examples": "".join(f"- {text}\n" for text in texts)} for name, texts in examples.items()]


def _write(folder: Path, data: dict[str, Any]) -> None:
    (folder / "config.yml").write_text(CONFIG)
    (folder / "data.yml").write_text(yaml.safe_dump({"version": "3.1", **data}))


def train_nlu(examples: Mapping[str, Sequence[str]], folder: Path) -> Path:
    from rasa.model_training import train_nlu

    _write(folder, {"nlu": _nlu(examples)})
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        return Path(train_nlu(str(folder / "config.yml"), str(folder / "data.yml"), str(folder)))


def write_project(roleplays: Iterable[RolePlay], folder: Path) -> None:
    """Each answer is an intent with its examples, and a story from the step's line to the next."""
    examples: dict[str, list[str]] = {}
    responses: dict[str, str] = {}
    stories = []
    for roleplay in roleplays:
        name = roleplay.name
        examples[f"start_{name}"] = [name, f"let's play {name}", roleplay.title]
        stories.append({"story": name, "steps": [{"intent": f"start_{name}"}, {"action": f"utter_{name}_0"}]})
        for number, step in enumerate(roleplay.steps):
            responses[f"utter_{name}_{number}"] = roleplay.fill(step.say, {})
            for own, (answer, target) in enumerate(roleplay.exits(number)):
                if answer and answer.examples and target < len(roleplay.steps):
                    intent = f"{name}_{number}_{own}"
                    examples[intent] = [roleplay.fill(text, {}) for text in answer.examples]
                    responses[f"utter_{intent}"] = PLACEHOLDER.sub("that", answer.reply) or "OK."
                    said = [{"action": f"utter_{name}_{number}"}, {"intent": intent}, {"action": f"utter_{intent}"}]
                    stories.append({"story": intent, "steps": [*said, {"action": f"utter_{name}_{target}"}]})
    _write(folder, {"nlu": _nlu(examples), "stories": stories})
    domain = {"intents": list(examples), "responses": {name: [{"text": text}] for name, text in responses.items()}}
    (folder / "domain.yml").write_text(yaml.safe_dump({"version": "3.1", **domain}))


def load(model: Path) -> Any:
    from rasa.core.agent import Agent

    return Agent.load(model)
