"""Where role-plays are kept."""

import re
from collections.abc import Sequence
from pathlib import Path

from components.learner_language.words import BadInput
from components.model_runtime.user_files import home, read_text
from components.roleplay_script.roleplay import RolePlay
from rasa_bot.authoring.problems import suggestion
from rasa_bot.authoring.reader import MAX_BYTES, name_of, read_file

BUILT_IN = Path(__file__).parents[1] / "roleplays"
STARTER = Path(__file__).with_name("starter.yml")
_FILE_NAME = re.compile(r"[^.~].*\.ya?ml(\.txt)?", re.IGNORECASE)
_RASA_KEYS = re.compile(r"^(stories|rules|nlu|responses|intents|pipeline):", re.MULTILINE)


def own_folder() -> Path:
    return home() / "roleplays"


def is_rasa_file(path: Path) -> bool:
    return bool(_RASA_KEYS.search(path.read_text(encoding="utf-8", errors="replace")))


def _is_roleplay(path: Path) -> bool:
    """A folder named `roleplays` holds role-plays and Rasa's own files; any other may hold anything."""
    try:
        text = read_text(path, MAX_BYTES)
    except BadInput:
        return path.parent.name == "roleplays"
    looks_like_one = all(
        re.search(pattern, text, re.MULTILINE | re.IGNORECASE) for pattern in (r"^steps\s*:", r"\bsay\s*:")
    )
    return not _RASA_KEYS.search(text) and (looks_like_one or path.parent.name == "roleplays")


def files_in(folders: Sequence[Path]) -> dict[str, Path]:
    """By name. A later folder's file takes the place of an earlier one's."""
    return {
        name_of(path).lower(): path
        for folder in folders
        if folder.is_dir()
        for path in sorted(folder.iterdir())
        if _FILE_NAME.fullmatch(path.name) and path.is_file() and _is_roleplay(path)
    }


def all_files() -> dict[str, Path]:
    return files_in([BUILT_IN, own_folder(), Path("roleplays"), Path()])


def playable(files: dict[str, Path]) -> tuple[dict[str, RolePlay], list[BadInput]]:
    """Easiest first. One broken file does not keep a class from the others."""
    roleplays, broken = {}, []
    for name, path in files.items():
        try:
            roleplays[name] = read_file(path).roleplay
        except BadInput as error:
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
    raise BadInput(f"{name}: there is no such file or role-play. {suggestion(key, files)}")


def starter(name: str) -> str:
    title = re.sub(r"[-_]+", " ", name)
    return STARTER.read_text(encoding="utf-8").replace("My role-play", title[:1].upper() + title[1:], 1)
