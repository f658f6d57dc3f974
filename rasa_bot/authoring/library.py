"""A teacher's role-plays. Drafts are kept apart from what learners play, and nothing is replaced unseen."""

import hashlib
import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

from filelock import FileLock

from components.learner_language.words import BadInput
from components.model_runtime.user_files import decode, home, read_text
from components.roleplay_script.roleplay import RolePlay
from rasa_bot.authoring import catalogue, versions
from rasa_bot.authoring.names import checked_name, key_of
from rasa_bot.authoring.reader import MAX_BYTES, checked_bytes, name_of
from rasa_bot.authoring.versions import write_whole

KEEP_DRAFT_EVERY = timedelta(minutes=10)


class Missing(BadInput):
    """There is no such role-play."""


class Conflict(BadInput):
    """Going on would replace work that the teacher has not seen."""


class FileChanged(Conflict):
    """The published file is not the one from which the draft was begun."""


@dataclass(frozen=True)
class Entry:
    name: str
    published: Path | None = None
    draft: Path | None = None

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def own_file(self) -> Path | None:
        return self.published if self.published and self.published.parent != catalogue.BUILT_IN else None

    @property
    def has_built_in(self) -> bool:
        return (catalogue.BUILT_IN / f"{self.key}.yml").is_file()

    @property
    def is_project(self) -> bool:
        return self.published is not None and self.published.is_dir()

    @property
    def file(self) -> Path:
        """What the editor opens."""
        path = self.draft or self.published
        if path is None or self.is_project:
            raise BadInput(f"{self.name} is a Rasa project of several files. Edit those in their folder.")
        return path

    @property
    def text(self) -> str:
        return read_text(self.file, MAX_BYTES)

    @property
    def draft_path(self) -> Path:
        return self.draft or home() / "drafts" / f"{self.name}.yml"

    @property
    def base_path(self) -> Path:
        """Holds the revision of the published file from which the draft was begun."""
        return self.draft_path.with_suffix(".base")


def lock() -> FileLock:
    """Several servers may share one home folder. A thread that holds this may take it again."""
    home().mkdir(parents=True, exist_ok=True)
    return FileLock(home() / "library.lock", is_singleton=True)


def revision(text: str | bytes) -> str:
    return hashlib.sha256(text if isinstance(text, bytes) else text.encode()).hexdigest()


def _is_unlisted_roleplay(path: Path) -> bool:
    """A stray line such as `rules:` makes the catalogue take a role-play for a file of Rasa's."""
    return path.is_file() and bool(re.search(rb"(?im)^[\s-]*say *:", path.read_bytes()[:MAX_BYTES]))


def entries() -> dict[str, Entry]:
    """By key."""
    found = {
        key_of(key): Entry(path.name if path.is_dir() else name_of(path), path)
        for key, path in catalogue.all_files().items()
    }
    for path in catalogue.own_folder().glob("[!.]*.yml"):
        if key_of(path.stem) not in found and _is_unlisted_roleplay(path):
            found[key_of(path.stem)] = Entry(path.stem, path)
    for path in (home() / "drafts").glob("[!.]*.yml"):
        found[key_of(path.stem)] = replace(found.get(key_of(path.stem), Entry(path.stem)), draft=path)
    return found


def find(name: str) -> Entry:
    if (entry := entries().get(key_of(name))) is None:
        raise Missing(f"There is no role-play named {name}. It may have been renamed or removed.")
    return entry


def taken_names() -> set[str]:
    """As keys. Removed built-in ones count, and so do Rasa's own files in the teacher's folder."""
    folders = (catalogue.BUILT_IN, catalogue.own_folder())
    return {*entries(), *(key_of(name_of(path)) for folder in folders for path in folder.glob("*"))}


def new_name(typed: str) -> str:
    name = checked_name(typed)
    if key_of(name) in taken_names():
        what = "a built-in role-play" if Entry(name).has_built_in else "already a role-play"
        raise BadInput(f"There is {what} named {name}. Choose another name.")
    return name


def rehearsed(name: str) -> RolePlay:
    """The draft if there is one, or else what learners play."""
    entry = find(name)
    if entry.published and not entry.draft:
        return catalogue.open_file(entry.published).roleplay
    return catalogue.open_draft(entry.text, entry.name).roleplay


def _encoded(text: str) -> bytes:
    data = checked_bytes(text)
    decode(data, "This text")  # What could not be opened again is not saved.
    return data


def create(typed_name: str, text: str) -> Entry:
    with lock():
        entry = Entry(new_name(typed_name))
        write_whole(entry.draft_path, _encoded(text))
        return replace(entry, draft=entry.draft_path)


def drop_draft(entry: Entry) -> None:
    entry.draft_path.unlink(missing_ok=True)
    entry.base_path.unlink(missing_ok=True)


def keep_draft(entry: Entry) -> None:
    if entry.draft:
        versions.keep(entry.key, entry.draft.read_bytes(), "draft")


def _set_draft(entry: Entry, data: bytes) -> None:
    if entry.published and entry.published.read_bytes() == data:
        drop_draft(entry)
        return
    if entry.own_file and not entry.draft:
        write_whole(entry.base_path, revision(entry.own_file.read_bytes()).encode())
    write_whole(entry.draft_path, data)


def _is_due_for_keeping(entry: Entry, data: bytes) -> bool:
    """Now and then, and before an edit that throws much of it away."""
    latest = versions.versions_of(entry.key)[:1]
    is_recent = latest and datetime.now() - latest[0].when < KEEP_DRAFT_EVERY
    return not is_recent or len(data) < 0.8 * entry.file.stat().st_size


def save(name: str, text: str, seen: str | None) -> None:
    """`seen` is the revision that was edited. None replaces whatever is there, which is kept as a version."""
    data = _encoded(text)
    with lock():
        try:
            entry = find(name)
        except Missing:
            if seen is not None:
                raise
            create(name, text)
            return
        current = entry.text
        if current == text:
            return
        if seen is not None and seen != revision(current):
            versions.keep(entry.key, data, "unsaved")
            raise Conflict("This role-play was changed in another window, or outside the editor.")
        if seen is None or _is_due_for_keeping(entry, data):
            keep_draft(entry)
        _set_draft(entry, data)


def check_seen(entry: Entry, seen: str) -> str:
    """Its text."""
    if revision(text := entry.text) != seen:
        raise Conflict("This role-play was changed in another window. Reload the page, and look at it first.")
    return text


def publish(name: str, seen: str, over_changed_file: bool = False) -> None:
    """A draft that cannot be played raises its problems."""
    with lock():
        entry = find(name)
        text = check_seen(entry, seen)
        if not entry.draft:
            return
        catalogue.open_draft(text, entry.name)
        path = entry.own_file or catalogue.own_folder() / f"{entry.name}.yml"
        before = path.read_bytes() if path.exists() else None
        base = entry.base_path.read_text() if entry.base_path.exists() else None
        if before is not None and revision(before) != base and not over_changed_file:
            raise FileChanged(f"The file {path.name} was changed outside the editor after this draft was begun.")
        if before is not None:
            versions.keep(entry.key, before, "published")
        write_whole(path.resolve(), text.encode())
        if before is not None and entry.key not in map(key_of, catalogue.all_files()):
            write_whole(path.resolve(), before)
            raise BadInput(f"Learners would not be offered this as {path}. Move that file to a `roleplays` folder.")
        versions.keep(entry.key, text.encode(), "published")
        drop_draft(entry)


def find_version(entry: Entry, version_id: str) -> versions.Version:
    if (version := next((own for own in versions.versions_of(entry.key) if own.id == version_id), None)) is None:
        raise Missing("That version is no longer here.")
    return version


def restore(name: str, version_id: str) -> None:
    """It becomes the draft."""
    with lock():
        entry = find(name)
        data = find_version(entry, version_id).path.read_bytes()
        keep_draft(entry)
        _set_draft(entry, data)


def discard_draft(name: str) -> None:
    with lock():
        entry = find(name)
        if entry.published is None:
            raise BadInput(f"{entry.name} has never been published, so its draft is all there is. Remove it instead.")
        keep_draft(entry)
        drop_draft(entry)
