"""Where role-plays are kept."""

import os
import re
import threading
import time
from collections.abc import Sequence
from functools import lru_cache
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
# A file's times move in ticks, so a change this soon after another might leave no mark.
_SETTLED_NS = 30_000_000
_MAX_REMEMBERED = 2000
# When a class arrives at once, one of them reads the files and the rest wait for that.
_READING = threading.Lock()


def own_folder() -> Path:
    return home() / "roleplays"


def hidden_folder() -> Path:
    """Holds an empty file for each built-in role-play that the teacher has removed."""
    return home() / "hidden"


def _stamp(path: Path | str) -> tuple[int, ...]:
    """Differs whenever the file may have changed."""
    now = time.time_ns()
    try:
        found = os.stat(path)
    except OSError:
        return (now,)
    is_fresh = abs(now - max(found.st_mtime_ns, found.st_ctime_ns)) < _SETTLED_NS
    return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns, now * is_fresh


def open_file(path: Path) -> Document:
    """A role-play in Uptake's format, a file of Rasa's stories, or a Rasa project's folder."""
    if path.is_dir():
        return read_project(path, _name(path))
    if rasa_files.keys_in(path):
        return read_stories(read_text(path, rasa_files.MAX_FILE_BYTES), name_of(path), path)
    return read_file(path)


def open_draft(text: str, name: str) -> Document:
    """The text of either kind of file, as if it were saved under this name."""
    if "stories" not in rasa_files.rasa_keys(text):
        return read(text, name, name)
    kept = all_files().get(name.lower())
    is_own = kept is not None and kept.is_file() and kept.parent != BUILT_IN
    return read_stories(text, name, kept if kept and is_own else own_folder() / "the draft")


def _name(path: Path) -> str:
    return Path(os.path.abspath(path)).name if path.is_dir() else name_of(path)


@lru_cache(_MAX_REMEMBERED)
def _keys_in(path: Path, stamp: object) -> set[str]:
    return rasa_files.keys_in(path)


@lru_cache(_MAX_REMEMBERED)
def _listed_as(folder: Path, file_name: str, with_stories: bool, stamp: object) -> tuple[str, Path] | None:
    """A folder named `roleplays` holds role-plays and Rasa's own files; any other may hold anything."""
    path, meant = folder / file_name, folder.name == "roleplays"
    if keys := rasa_files.keys_in(path):
        is_roleplay = "stories" in keys and (meant or (with_stories and "responses" in keys))
    else:
        is_roleplay = meant or _has_steps(path)
    return (name_of(path).lower(), path) if is_roleplay else None


def _has_steps(path: Path) -> bool:
    try:
        text = read_text(path, MAX_BYTES)
    except BadInput:
        return False
    return all(re.search(shape, text, re.MULTILINE | re.IGNORECASE) for shape in (r"^steps\s*:", r"\bsay\s*:"))


def files_in(folders: Sequence[Path], with_stories: bool = True) -> dict[str, Path]:
    """By name. A later folder's file takes the place of an earlier one's, but a project never takes a file's.

    Without `with_stories`, Rasa's stories count only in a folder named `roleplays`.
    """
    projects, files = {}, {}
    for folder in filter(Path.is_dir, folders):
        for name in sorted(name for name in os.listdir(folder) if name[0] != "."):
            place = os.path.join(folder, name)
            if _FILE_NAME.fullmatch(name) and os.path.isfile(place):
                if listed := _listed_as(folder, name, with_stories, _stamp(place)):
                    files[listed[0]] = listed[1]
            elif (with_stories or folder.name == "roleplays") and _is_project(place):
                projects[name.lower()] = folder / name
    return projects | files


def _is_project(place: str) -> bool:
    return os.path.isdir(os.path.join(place, "data")) and rasa_files.is_project_with_stories(Path(place))


def all_files() -> dict[str, Path]:
    files = files_in([BUILT_IN, own_folder(), Path("roleplays"), Path()])
    hidden = os.listdir(hidden_folder()) if hidden_folder().is_dir() else []
    return {name: path for name, path in files.items() if name not in hidden or path.parent != BUILT_IN}


def _stamps(path: Path) -> object:
    """Of every file that this role-play may be read from. Stories take their responses from those around them."""
    stamp = _stamp(path)
    if os.path.isdir(path):
        near = rasa_files.project_files(path)
    elif _keys_in(path, stamp):
        near = [*sorted(path.parent.glob("*.y*ml")), *rasa_files.domain_files(path.absolute().parent.parent)]
        near += rasa_files.project_files(project) if (project := rasa_files.project_around(path)) else []
    else:
        return stamp
    return stamp, tuple((file, _stamp(file)) for file in near)


@lru_cache(_MAX_REMEMBERED)
def _opened(path: Path, stamps: object) -> RolePlay | BadInput:
    try:
        return open_file(path).roleplay
    except BadInput as error:
        return error.with_traceback(None)


def playable(files: dict[str, Path]) -> tuple[dict[str, RolePlay], list[BadInput]]:
    """Easiest first. One broken file does not keep a class from the others. Only what has changed is read again."""
    roleplays, broken = {}, []
    for name, path in files.items():
        stamps = _stamps(path)
        with _READING:
            found = _opened(path, stamps)
        if isinstance(found, RolePlay):
            roleplays[name] = found
        # A Rasa project that merely lies in this folder is someone's bot, and may never have been meant for us.
        elif not path.is_dir() or path.parent.name == "roleplays":
            broken.append(found)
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
