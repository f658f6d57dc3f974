"""Which files and folders hold Rasa's stories, and which files belong together. This is quick, and imports no Rasa."""

import os
import re
from itertools import islice
from pathlib import Path

from components.learner_language.words import BadInput
from components.model_runtime.user_files import read_text

MAX_FILE_BYTES, MAX_FILES = 2_000_000, 200
_MAX_FOLDERS = 1000
_DOMAINS = ("domain.yml", "domain.yaml", "domain")
_KEY = re.compile(r"""^["']?(stories|rules|nlu|responses|intents|slots|forms|pipeline|steps)["']? *:""", re.MULTILINE)


def rasa_keys(text: str) -> set[str]:
    """Rasa's keys at the top of a file. One with `steps` there is in Uptake's own format."""
    keys = set(_KEY.findall(text))
    return set() if "steps" in keys else keys


def keys_in(path: Path) -> set[str]:
    try:
        return rasa_keys(read_text(path, MAX_FILE_BYTES))
    except BadInput:
        return set()


def _yaml_files(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path] if os.path.isfile(path) else []
    found = (Path(folder, name) for folder, _, names in islice(os.walk(path), _MAX_FOLDERS) for name in names)
    return sorted(file for file in found if file.suffix in (".yml", ".yaml") and _is_data(file))


def _is_data(path: Path) -> bool:
    """Rasa does not train on test stories either."""
    return not path.name.startswith((".", "test_")) and os.path.isfile(path)


def domain_files(folder: Path) -> list[Path]:
    return [file for name in _DOMAINS for file in _yaml_files(folder / name)]


def project_files(folder: Path) -> list[Path]:
    return [*domain_files(folder), *_yaml_files(folder / "data")]


def is_project(folder: Path) -> bool:
    return any(os.path.exists(folder / name) for name in _DOMAINS) and os.path.isdir(folder / "data")


def is_project_with_stories(folder: Path) -> bool:
    return is_project(folder) and any("stories" in keys_in(file) for file in _yaml_files(folder / "data")[:MAX_FILES])


def project_around(path: Path) -> Path | None:
    """The project in whose `data` folder this file lies."""
    return next((up.parent for up in path.absolute().parents if up.name == "data" and is_project(up.parent)), None)


def companions(path: Path, keys: set[str]) -> list[Path]:
    """Where stories without responses or examples of their own find them: in their project, or beside them."""
    if {"responses", "nlu"} <= keys:
        return []
    if project := project_around(path):
        near = project_files(project)
    else:
        near = sorted(file for file in path.parent.glob("*.y*ml") if _is_data(file))
        near += domain_files(path.absolute().parents[1]) if path.absolute().parent.name == "roleplays" else []
    return [
        file
        for file in near
        if file.absolute() != path.absolute() and (own := keys_in(file)) and not own & {"stories", "pipeline"}
    ]
