"""From a file of Rasa's stories, or a project's folder, to a role-play, or to the problems in it."""

import importlib
import os
import sys
from pathlib import Path

from components.learner_language.words import BadInput
from components.model_runtime.user_files import read_text
from rasa_bot.authoring.problems import BadRolePlay, Refused
from rasa_bot.authoring.stories import files
from rasa_bot.authoring.stories.document import StoriesDocument, placed
from rasa_bot.authoring.stories.source import Notes, parse

MAX_PROJECT_LETTERS = 5_000_000


def read_project(folder: Path, name: str) -> StoriesDocument:
    if not files.is_project(folder):
        raise BadInput(f"{folder}: this folder is not a Rasa project, which has a domain.yml and a `data` folder.")
    return _read([], files.project_files(folder), folder, name, folder, with_rules=True)


def read_stories(text: str, name: str, path: Path) -> StoriesDocument:
    """Responses and examples may also come from the files around `path`."""
    others = files.companions(path, files.rasa_keys(text))
    in_project = files.project_around(path) is not None
    return _read([text], others, path.parent, name, path, with_rules=in_project)


def _read(
    given: list[str], paths: list[Path], folder: Path, name: str, source: object, with_rules: bool
) -> StoriesDocument:
    # Under Rasa's own commands, its logging and cache stay as their user set them.
    if "rasa" not in sys.modules:
        importlib.import_module("rasa_bot.silence_rasa")
    from rasa_bot.authoring.stories.conversion import converted

    if len(paths) > files.MAX_FILES:
        raise BadInput(f"{source}: a project may have {files.MAX_FILES} files, and this one has {len(paths)}.")
    texts = list(given)
    for path in paths:
        texts.append(read_text(path, files.MAX_FILE_BYTES))
        if sum(map(len, texts)) > MAX_PROJECT_LETTERS:
            raise BadInput(f"{source}: a project's files may hold {MAX_PROJECT_LETTERS / 1e6:g} MB in all.")
    labels = [""] * len(given) + [Path(os.path.relpath(path, folder)).as_posix() for path in paths]
    notes, document = Notes(), None
    try:
        parsed = [(parse(text, number), with_rules or number < len(given)) for number, text in enumerate(texts)]
        document = converted(parsed, name, notes)
    except Refused as refused:
        notes.problems.add(refused.args[0])
    if document is None or not notes.playable:
        raise BadRolePlay(source, placed((own for own in notes.problems if not own.warning), labels or [""]))
    return StoriesDocument(document.roleplay, document.lines, document.answer_lines, labels, sorted(notes.problems))
