"""Reads and deletes what Rasa's SQL tracker store has written, without importing Rasa."""

import hashlib
import os
import unicodedata
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
import sqlalchemy as sql

from components.learner_language.words import BadInput
from components.model_runtime.user_files import home, read_text
from components.roleplay_script.roleplay import RolePlay
from components.tutoring.lesson import Profile
from components.tutoring.record import FORMAT, KEY, SAY_ACTION, Record

GUEST = "Guest"
REHEARSAL = f"{KEY}-rehearsal-"
"""The prefix of talks that no report shows."""
MAX_NAME_LETTERS = 80
EVENTS = sql.table("events", *map(sql.column, ("id", "sender_id", "timestamp", "action_name", "data")))


def learner_name(given: str | None) -> str:
    name = " ".join(unicodedata.normalize("NFC", GUEST if given is None else given).split())
    if not 0 < len(name) <= MAX_NAME_LETTERS or not name.replace("\u200c", "").replace("\u200d", "").isprintable():
        raise BadInput(f"A learner's name needs 1 to {MAX_NAME_LETTERS} printable characters.")
    return name


def _prefix(name: str | None) -> str:
    """ "Mina" and "mina" are one learner. The hash keeps a name from being read as a pattern."""
    return f"{KEY}-{hashlib.sha256(learner_name(name).casefold().encode()).hexdigest()[:20]}-"


def new_sender_id(name: str | None, prefix: str | None = None) -> str:
    return (prefix or _prefix(name)) + uuid.uuid4().hex


@dataclass
class Talk:
    """One run of one role-play."""

    id: str
    began: datetime
    roleplay: RolePlay
    records: list[Record] = field(default_factory=list)

    @property
    def learner(self) -> str:
        return self.records[0].lesson.profile.name or GUEST


class _Event(msgspec.Struct):
    metadata: dict[str, msgspec.Raw] = {}


class _Version(msgspec.Struct):
    format: int


def _record(data: str) -> Record | None:
    if (raw := msgspec.json.decode(data, type=_Event).metadata.get(KEY)) is None:
        return None
    if (version := msgspec.json.decode(raw, type=_Version).format) > FORMAT:
        raise BadInput(f"These records are in format {version}, from a newer release. Update Uptake to open them.")
    return msgspec.json.decode(raw, type=Record)


class RecordStore:
    """SQLite in the user's folder, or the SQL tracker store that Rasa's `endpoints.yml` names."""

    def __init__(self, endpoints: Path | None = None) -> None:
        self.endpoints = endpoints
        self.rasa_arguments: dict[str, Any] = _tracker_store(endpoints) or {
            "dialect": "sqlite",
            "db": str(home() / "records.db"),
        }
        given = self.rasa_arguments
        host, _, port = str(given.get("host") or "").partition(":")
        address = sql.engine.URL.create(
            given.get("dialect", "sqlite"),
            given.get("username"),
            given.get("password") and str(given["password"]),
            host or None,
            int(port) if port else given.get("port"),
            given.get("db", "rasa.db"),
            given.get("query") or {},
        )
        self._file = Path(address.database) if address.get_backend_name() == "sqlite" else None
        self._engine = sql.create_engine(
            given["host"] if "://" in str(given.get("host")) else address, pool_pre_ping=not self._file
        )

    def create(self) -> None:
        """Only the user may read their records, and a reader never blocks a tutor."""
        if self._file:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.touch(0o600)
            self._engine.execute("PRAGMA journal_mode=WAL")

    def _exists(self) -> bool:
        return (self._file is None or self._file.exists()) and bool(sql.inspect(self._engine).has_table("events"))

    def _of(self, name: str) -> Any:
        prefix = _prefix(name)
        return EVENTS.c.sender_id.between(prefix + "0" * 32, prefix + "f" * 32)

    def _lines(self, *conditions: Any) -> Any:
        return sql.select(EVENTS.c.sender_id, EVENTS.c.timestamp, EVENTS.c.data).where(
            EVENTS.c.action_name == SAY_ACTION, *conditions
        )

    def profile(self, name: str | None) -> Profile:
        name = learner_name(name)
        latest = self._lines(self._of(name)).order_by(EVENTS.c.id.desc()).limit(1)
        row = self._engine.execute(latest).first() if self._exists() else None
        record = _record(row.data) if row else None
        return record.lesson.profile if record else Profile(name)

    def talks(self, learner: str | None = None, talk_id: str | None = None) -> list[Talk]:
        """Oldest first, without the replies that were never given."""
        wanted = ~EVENTS.c.sender_id.startswith(REHEARSAL) if learner is None else self._of(learner)
        if talk_id is not None:
            wanted = EVENTS.c.sender_id == talk_id
        talks: list[Talk] = []
        latest: dict[str, Talk] = {}
        for sender, timestamp, record in self._read(self._lines(wanted).order_by(EVENTS.c.id)):
            if record.roleplay:
                talks.append(Talk(sender, datetime.fromtimestamp(timestamp).astimezone(), record.roleplay))
                latest[sender] = talks[-1]
            if talk := latest.get(sender):
                talk.records[len(talk.records) - record.replaces_last :] = [record]
        return talks

    def _read(self, query: Any) -> Iterator[tuple[str, float, Record]]:
        for row in self._engine.execute(query) if self._exists() else ():
            if record := _record(row.data):
                yield row.sender_id, row.timestamp, record

    def delete(self, learner: str) -> bool:
        if not self._exists():
            return False
        with self._engine.begin() as connection:
            deleted = connection.execute(sql.delete(EVENTS).where(self._of(learner))).rowcount
        if self._file:  # SQLite would keep the deleted text in its free pages.
            with self._engine.connect() as connection:
                connection.execute("VACUUM")
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return bool(deleted)


def _tracker_store(endpoints: Path | None) -> dict[str, Any] | None:
    if endpoints is None:
        return None
    try:
        found = (
            msgspec.yaml.decode(os.path.expandvars(read_text(endpoints)), type=dict[str, dict[str, Any] | None] | None)
            or {}
        )
    except msgspec.MsgspecError as error:
        raise BadInput(f"{endpoints}: {error}") from error
    if not (store := found.get("tracker_store")):
        return None
    if str(store.pop("type", "")).lower() != "sql":
        raise BadInput(f"{endpoints}: Uptake keeps its records in a tracker store with `type: SQL`.")
    return {"host": store.pop("url", None), **store}
