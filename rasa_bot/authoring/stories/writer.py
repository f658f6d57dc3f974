"""Writes a role-play as a Rasa project that needs nothing of Uptake."""

import re
import sys
from pathlib import Path
from typing import Any

import yaml

from components.learner_language.words import BadInput
from components.roleplay_script.roleplay import RolePlay
from rasa_bot.authoring.stories.project import Project

# The curly quotes matter: in a file that is all ASCII, Rasa reads a backslash and a "u" as an escape.
_HEADING = "# Written by “uptake stories”. {}\n"


class _Block(str):
    pass


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: _Dumper, value: str) -> yaml.Node:
    """All but plain names are in quotes, so that no version of YAML takes them for anything but text."""
    style = "|" if isinstance(value, _Block) else None if re.fullmatch(r"[A-Za-z][\w ,]*", value) else '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(value), style)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(_Block, _text)


def project_files(roleplay: RolePlay) -> dict[str, str]:
    project = Project(roleplay)
    nlu = [
        {"intent": name, "examples": _Block("".join(f"- {example}\n" for example in examples))}
        for name, examples in project.examples().items()
    ]
    version = {"version": "3.1"}
    files = {
        "config.yml": ("Any pipeline will do, if RulePolicy stays.", project.config()),
        "domain.yml": ("A silent response, utter_wait_at_..., marks a step.", version | project.domain()),
        "data/nlu.yml": ("Examples that several answers share are an intent of their own.", version | {"nlu": nlu}),
        "data/rules.yml": ("The script: a rule for each answer at each step.", version | {"rules": project.rules()}),
        "data/stories.yml": ("Whole talks that follow the rules.", version | {"stories": project.stories()}),
    }
    return {
        name: _HEADING.format(about)
        + yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=sys.maxsize)
        for name, (about, data) in files.items()
    }


def write_project(roleplay: RolePlay, folder: Path) -> None:
    """Only into a new or empty folder: beside other files, Rasa would train on those too."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BadInput(f"{folder}: this is not an empty folder, and nothing is overwritten. Name a new one.")
    files = project_files(roleplay)
    (folder / "data").mkdir(parents=True)
    for name, text in files.items():
        with (folder / name).open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
