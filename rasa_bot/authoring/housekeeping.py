"""Copying, uploading, renaming and removing role-plays in the library, and putting them back."""

import shutil
import time
from datetime import datetime
from pathlib import Path

import msgspec

from components.learner_language.words import BadInput
from components.model_runtime.user_files import decode, home
from rasa_bot.authoring import catalogue, library, versions
from rasa_bot.authoring.library import Entry, Missing
from rasa_bot.authoring.names import checked_name, free_name, key_of
from rasa_bot.authoring.reader import name_of, outline
from rasa_bot.authoring.writer import write

_NOTE = "removed.json"


class Removal(msgspec.Struct):
    id: str
    name: str
    published: str | None
    """Where the teacher's own file was."""

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(int(self.id) / 1e9)

    @property
    def folder(self) -> Path:
        return home() / "removed" / self.id


def copy(name: str) -> Entry:
    with library.lock():
        entry = library.find(name)
        text = entry.text
        # Learners choose by the title.
        if (root := outline(text)) and (title := root.get("title")):
            title.text += " (copy)"
            text = write(root).text
        return library.create(free_name(f"{entry.name[:40]} copy", library.taken_names()), text)


def upload(file_name: str, data: bytes) -> Entry:
    """It is a draft under a name of its own, so it replaces nothing."""
    text = decode(data, file_name)
    if not text.strip() or "\0" in text:
        raise BadInput(f"{file_name} is {'not a text file' if text.strip() else 'empty'}.")
    with library.lock():
        return library.create(free_name(name_of(Path(file_name)), library.taken_names()), text)


def _move(source: Path | None, target: Path) -> None:
    if source and source.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        # Versions that are there already belong to a file that was deleted by hand. They are kept too.
        if source.is_dir() and target.exists() and not source.samefile(target):
            shutil.copytree(source, target, dirs_exist_ok=True)
            shutil.rmtree(source)
        else:
            shutil.move(source, target)


def _parts(entry: Entry) -> dict[str, Path]:
    return {"draft.yml": entry.draft_path, "draft.base": entry.base_path, "versions": versions.folder_of(entry.key)}


def _editable(name: str) -> Entry:
    if (entry := library.find(name)).is_project:
        raise BadInput(f"{entry.name} is a Rasa project. Rename or remove its folder instead.")
    return entry


def rename(name: str, typed_name: str) -> Entry:
    with library.lock():
        entry = _editable(name)
        if entry.has_built_in:
            raise BadInput("A built-in role-play keeps its name. Copy it, and rename the copy.")
        is_same = key_of(checked_name(typed_name)) == entry.key
        renamed = Entry(checked_name(typed_name) if is_same else library.new_name(typed_name))
        if own := entry.own_file:
            target = own.with_name(f"{renamed.name}.yml")
            if target.exists() and not target.samefile(own):
                raise BadInput(f"There is already a file named {target.name}. Choose another name.")
            own.rename(target)
        for source, target in zip(_parts(entry).values(), _parts(renamed).values(), strict=True):
            if source != target:
                _move(source, target)
        return renamed


def remove(name: str) -> Removal:
    with library.lock():
        entry = _editable(name)
        removal = Removal(str(time.time_ns()), entry.name, str(entry.own_file.absolute()) if entry.own_file else None)
        versions.write_whole(removal.folder / _NOTE, msgspec.json.encode(removal))
        for kept_as, path in _parts(entry).items():
            _move(path, removal.folder / kept_as)
        _move(entry.own_file, removal.folder / "published.yml")
        if entry.has_built_in:
            versions.write_whole(catalogue.hidden_folder() / entry.key, b"")
        return removal


def removals() -> list[Removal]:
    """Newest first."""
    notes = sorted((home() / "removed").glob(f"*/{_NOTE}"), reverse=True)
    return [msgspec.json.decode(note.read_bytes(), type=Removal) for note in notes]


def put_back(removal_id: str) -> Entry:
    with library.lock():
        if (removal := next((own for own in removals() if own.id == removal_id), None)) is None:
            raise Missing("That role-play has been put back already.")
        entry, published = Entry(removal.name), Path(removal.published) if removal.published else None
        if entry.key in library.entries() or (published and published.exists()):
            raise BadInput(f"There is another role-play named {entry.name} now. Rename or remove that one first.")
        if published:
            _move(removal.folder / "published.yml", published)
        for kept_as, path in _parts(entry).items():
            _move(removal.folder / kept_as, path)
        (catalogue.hidden_folder() / entry.key).unlink(missing_ok=True)
        shutil.rmtree(removal.folder)
        return entry


def restore_built_in(name: str) -> None:
    """Learners get the built-in one at once. The teacher's own stays among the versions."""
    with library.lock():
        entry = _editable(name)
        if not entry.has_built_in:
            raise BadInput(f"{entry.name} is not a built-in role-play.")
        if entry.own_file:
            versions.keep(entry.key, entry.own_file.read_bytes(), "published")
            entry.own_file.unlink()
        library.keep_draft(entry)
        library.drop_draft(entry)
