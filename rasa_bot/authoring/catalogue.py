"""Where role-plays are kept."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from components.learner_language.words import BadInput
from components.model_runtime.user_files import home, read_text
from components.roleplay_script.roleplay import RolePlay
from rasa_bot.authoring.problems import suggestion
from rasa_bot.authoring.reader import MAX_BYTES, Document, name_of, read, read_file
from rasa_bot.authoring.stories import files as rasa_files
from rasa_bot.authoring.stories.reader import read_project, read_stories

BUILT_IN = Path(__file__).parents[1] / "roleplays"
STARTER = Path(__file__).with_name("starter.yml")
_FILE_NAME = re.compile(r"[^.~].*\.ya?ml(\.txt)?", re.IGNORECASE)


def own_folder() -> Path:
    return home() / "roleplays"


def open_file(path: Path) -> Document:
    """A role-play in Uptake's format, a file of Rasa's stories, or a Rasa project's folder."""
    if path.is_dir():
        return read_project(path, _name(path))
    if rasa_files.keys_in(path):
        return read_stories(read_text(path, rasa_files.MAX_FILE_BYTES), name_of(path), path)
    return read_file(path)


def open_draft(text: str, name: str) -> Document:
    """The text of either kind of file, as if it were saved under this name."""
    if not rasa_files.rasa_keys(text):
        return read(text, name, name)
    kept = all_files().get(name.lower())
    is_own = kept is not None and kept.is_file() and kept.parent != BUILT_IN
    return read_stories(text, name, kept if kept and is_own else own_folder() / "the draft")


def _name(path: Path) -> str:
    return Path(os.path.abspath(path)).name if path.is_dir() else name_of(path)


def _is_roleplay(path: Path, with_stories: bool) -> bool:
    """A folder named `roleplays` holds role-plays and Rasa's own files; any other may hold anything."""
    meant = path.parent.name == "roleplays"
    if os.path.isdir(path):
        return (meant or with_stories) and path.name[0] != "." and rasa_files.is_project_with_stories(path)
    if not _FILE_NAME.fullmatch(path.name) or not path.is_file():
        return False
    if keys := rasa_files.keys_in(path):
        return "stories" in keys and (meant or (with_stories and "responses" in keys))
    try:
        text = read_text(path, MAX_BYTES)
    except BadInput:
        return meant
    return meant or all(re.search(shape, text, re.MULTILINE | re.IGNORECASE) for shape in (r"^steps\s*:", r"\bsay\s*:"))


def files_in(folders: Sequence[Path], with_stories: bool = True) -> dict[str, Path]:
    """By name. A later folder's file takes the place of an earlier one's, but a project never takes a file's.

    Without `with_stories`, Rasa's stories count only in a folder named `roleplays`.
    """
    paths = [path for folder in folders if folder.is_dir() for path in sorted(folder.iterdir())]
    found = [path for path in paths if _is_roleplay(path, with_stories)]
    return {_name(path).lower(): path for path in sorted(found, key=Path.is_file)}


def all_files() -> dict[str, Path]:
    return files_in([BUILT_IN, own_folder(), Path("roleplays"), Path()])


def playable(files: dict[str, Path]) -> tuple[dict[str, RolePlay], list[BadInput]]:
    """Easiest first. One broken file does not keep a class from the others."""
    roleplays, broken = {}, []
    for name, path in files.items():
        try:
            roleplays[name] = open_file(path).roleplay
        except BadInput as error:
            # A Rasa project that merely lies in this folder is someone's bot, and may never have been meant for us.
            if not path.is_dir() or path.parent.name == "roleplays":
                broken.append(error)
    return dict(sorted(roleplays.items(), key=lambda item: (item[1].level, item[0]))), broken


def locate(name: str) -> Path:
    if Path(name).is_file():
        return Path(name)
    files = all_files()
    key = name_of(Path(name)).lower()
    found = files.get(key) or files.get(key.replace("é", "e"))
    # A missing "cafe.yml" is not the built-in one.
    if found and Path(name).name == name and (found.parent != BUILT_IN or not Path(name).suffix):
        return found
    if name and Path(name).is_dir():
        return Path(name)
    raise BadInput(f"{name}: there is no such file or role-play. {suggestion(key, files)}")


def starter(name: str) -> str:
    title = re.sub(r"[-_]+", " ", name)
    return STARTER.read_text(encoding="utf-8").replace("My role-play", title[:1].upper() + title[1:], 1)
