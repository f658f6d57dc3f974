"""The stored talks: writing their turns, and reading them back whole. It does not import Rasa."""

import secrets
import time
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from msgspec.structs import replace

from components.roleplay_script.roleplay import RolePlay
from components.tutoring.lesson import Profile
from components.tutoring.record import KEY, Record
from rasa_bot.records import format_1, talk_rows
from rasa_bot.records.database import Database
from rasa_bot.records.names import GUEST, is_guest, learner_name, name_key
from rasa_bot.records.selection import Selection, local_time
from rasa_bot.records.tables import learners, scripts, talks, turns

REHEARSAL = f"{KEY}-rehearsal-"
"""The prefix of talks that no report shows."""
REHEARSAL_KEPT_SECS = 24 * 3600


def new_sender_id(prefix: str | None = None) -> str:
    return (prefix or f"{KEY}-") + secrets.token_hex(16)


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

    @property
    def is_played(self) -> bool:
        """Neither a practice nor a role-play that was only opened counts as a talk."""
        return len(self.records) > 1 and not self.roleplay.is_practice


class RecordStore:
    def __init__(self, endpoints: Path | None = None, remembers_guest: bool = True) -> None:
        """At a terminal the guest is one person. On a server it is anyone, so nothing of them is remembered."""
        self.endpoints, self._remembers_guest, self._database = endpoints, remembers_guest, Database(endpoints)

    @cached_property
    def database(self) -> Database:
        """Made, or brought up to date, when it is first needed."""
        self._database.upgrade()
        format_1.move_talks(self._database)
        return self._database

    def _remembers(self, name: str) -> bool:
        return self._remembers_guest or not is_guest(name)

    def profile(self, name: str | None) -> Profile:
        name = learner_name(name)
        with self.database.reading() as connection:
            learner = connection.execute(sql.select(learners).where(learners.c.key == name_key(name))).first()
            if learner is None or not self._remembers(name):
                return Profile(name)
            remembered = connection.scalars(sql.select(talks.c.remembered).where(talks.c.learner_id == learner.id))
            return talk_rows.profile_from(learner.name, learner.settings, remembered)

    def begin_talk(self, talk_id: str, opening: Record) -> None:
        profile, now = opening.lesson.profile, time.time()
        name, owner = learner_name(profile.name), None
        with self.database.writing() as connection:
            if talk_id.startswith(REHEARSAL):
                old = talks.c.last_turn_at < now - REHEARSAL_KEPT_SECS
                talk_rows.delete(connection, talks.c.learner_id.is_(None), old)
            else:
                owner = talk_rows.learner_id(connection, name, profile.settings if self._remembers(name) else None)
            talk_rows.begin(connection, talk_id, owner, [(now, opening)])

    def add_turn(self, talk_id: str, number: int, record: Record) -> None:
        with self.database.writing() as connection:
            talk_rows.append(connection, talk_id, number, [(time.time(), record)])

    def last_turn(self, talk_id: str) -> tuple[int, Record, RolePlay] | None:
        """Its number and its record, with the talk's role-play."""
        last = (turns.c.talk_id == talks.c.id) & (turns.c.number == talks.c.turns)
        found = sql.select(talks.c.turns, turns.c.record, scripts.c.script, learners.c.name).select_from(
            talks.join(turns, last).join(scripts).outerjoin(learners)
        )
        with self.database.reading() as connection:
            row = connection.execute(found.where(talks.c.token == talk_id)).first()
        if row is None:
            return None
        return row.turns, talk_rows.unpacked_record(row.record, row.name), talk_rows.unpacked_script(row.script)

    def talks(self, learner: str | None = None, talk_id: str | None = None) -> list[Talk]:
        """Oldest first, with the role-plays that were only opened."""
        return self.selected(Selection(learner)) if talk_id is None else self._read([talks.c.token == talk_id])

    def selected(self, selection: Selection) -> list[Talk]:
        return self._read(selection.of_talks)

    def _read(self, conditions: list[Any]) -> list[Talk]:
        columns = talks.c.id, talks.c.token, talks.c.began, talks.c.script_id, learners.c.name
        heads = sql.select(*columns).select_from(talks.outerjoin(learners)).order_by(talks.c.began, talks.c.id)
        played = scripts.c.id.in_(sql.select(talks.c.script_id).where(*conditions))
        rows = sql.select(turns.c.talk_id, turns.c.record).join(talks).order_by(turns.c.talk_id, turns.c.number)
        packed = defaultdict(list)
        with self.database.reading() as connection:
            found = connection.execute(heads.where(*conditions)).all()
            versions = connection.execute(sql.select(scripts.c.id, scripts.c.script).where(played)).all()
            for talk_id, record in connection.execute(rows.where(*conditions)):
                packed[talk_id].append(record)
        roleplays, whole = {row.id: talk_rows.unpacked_script(row.script) for row in versions}, []
        for talk in found:
            opening, *later = (talk_rows.unpacked_record(record, talk.name) for record in packed.pop(talk.id))
            roleplay = roleplays[talk.script_id]
            whole.append(
                Talk(talk.token, local_time(talk.began), roleplay, [replace(opening, roleplay=roleplay), *later])
            )
        return whole
