"""Moves talks out of Rasa's table of events, where format 1 kept them.

A talk enters our tables in the transaction that deletes its events. So at any moment it is whole in one place or the
other, an interrupted move goes on at the next start, and no copy is left for a deletion to miss.

The same table may hold the conversations of someone's own Rasa bot. Role-plays in those are copied, and never deleted.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
import sqlalchemy as sql
from sqlalchemy.engine import Connection

from components.tutoring.record import FORMAT, KEY, SAY_ACTION, Record
from rasa_bot.records import talk_rows
from rasa_bot.records.database import Database, NewerRecords, read_value, write_value
from rasa_bot.records.names import GUEST
from rasa_bot.records.tables import talks
from rasa_bot.terminal import notice

EVENTS = sql.table("events", *map(sql.column, ("id", "sender_id", "timestamp", "action_name", "data")))
OUR_SENDER = re.compile(rf"{KEY}-(?:[0-9a-f]{{20}}|(rehearsal))-[0-9a-f]{{32}}")
SENDERS_AT_ONCE = 100
READ_UP_TO, NEEDS_COMPACTING = "last event read", "needs compacting"


class _Event(msgspec.Struct):
    metadata: dict[str, msgspec.Raw] = {}


class _Version(msgspec.Struct):
    format: int


def _record(data: str) -> Record | None:
    if (raw := msgspec.json.decode(data, type=_Event).metadata.get(KEY)) is None:
        return None
    if (version := msgspec.json.decode(raw, type=_Version).format) > FORMAT:
        raise NewerRecords(version)
    return msgspec.json.decode(raw, type=Record)


def _talks(events: Sequence[Any], after: int) -> list[list[talk_rows.Timed]]:
    """Those with an event after this one, without the replies that were never given."""
    found: list[list[talk_rows.Timed]] = []
    last_event: dict[int, int] = {}
    for event in events:
        if record := _record(event.data):
            found += [[]] if record.roleplay else []
            if found:
                found[-1][max(0, len(found[-1]) - record.replaces_last) :] = [(event.timestamp, record)]
                last_event[len(found) - 1] = event.id
    return [talk for number, talk in enumerate(found) if last_event[number] > after]


def _copy(connection: Connection, token: str, records: Sequence[talk_rows.Timed], is_rehearsal: bool) -> None:
    if (turns := connection.scalar(sql.select(talks.c.turns).where(talks.c.token == token))) is None:
        profile = records[-1][1].lesson.profile
        name, settings = (profile.name, profile.settings) if profile.name else (GUEST, None)
        owner = None if is_rehearsal else talk_rows.learner_id(connection, name, settings)
        talk_rows.begin(connection, token, owner, records)
    elif later := records[turns + 1 :]:
        talk_rows.append(connection, token, turns + 1, later)


def _move(connection: Connection, senders: Sequence[str], after: int) -> None:
    events, moved = defaultdict(list), []
    lines = sql.select(EVENTS).where(EVENTS.c.sender_id.in_(senders), EVENTS.c.action_name == SAY_ACTION)
    for event in connection.execute(lines.order_by(EVENTS.c.id)):
        events[event.sender_id].append(event)
    for sender in senders:
        try:
            found = _talks(events[sender], after)
        except msgspec.MsgspecError as error:
            notice(f"The talk {sender} is damaged ({error}). It stays in the table `events`, and no report shows it.")
            continue
        ours = OUR_SENDER.fullmatch(sender)
        for records in found:
            # Our own keep their ids, so that links to their reviews still work. Another sender's may be easy to guess.
            token = hashlib.sha256(f"{sender} {records[0][0]}".encode()).hexdigest()
            _copy(connection, sender if ours and records is found[-1] else token, records, bool(ours and ours[1]))
        moved += [sender] if ours else []
    if moved:
        connection.execute(sql.delete(EVENTS).where(EVENTS.c.sender_id.in_(moved)))
        write_value(connection, NEEDS_COMPACTING, "yes")


def move_talks(database: Database) -> None:
    with database.reading() as connection:
        if not sql.inspect(connection).has_table("events"):
            return
        after = int(read_value(connection, READ_UP_TO) or 0)
        newest = connection.scalar(sql.select(sql.func.max(EVENTS.c.id)))
        unread = sql.select(EVENTS.c.sender_id).where(EVENTS.c.id > after).group_by(EVENTS.c.sender_id)
        senders = connection.scalars(unread.order_by(sql.func.min(EVENTS.c.id))).all()
    if len(senders) > SENDERS_AT_ONCE:
        notice(f"Bringing {len(senders):,} talks into the new format. If this is stopped, it goes on next time.")
    for start in range(0, len(senders), SENDERS_AT_ONCE):
        with database.writing(alone=True) as connection:
            _move(connection, senders[start : start + SENDERS_AT_ONCE], after)
    if senders:
        with database.writing(alone=True) as connection:
            # Of those that remain, since SQLite uses a deleted event's id again.
            last_kept = connection.scalar(sql.select(sql.func.max(EVENTS.c.id)).where(EVENTS.c.id <= newest))
            write_value(connection, READ_UP_TO, str(last_kept or 0))
    _compact(database)


def _compact(database: Database) -> None:
    with database.reading() as connection:
        if not read_value(connection, NEEDS_COMPACTING):
            return
    with suppress(sql.exc.OperationalError):  # It needs room on the disk, and can wait for another start.
        database.compact()
        with database.writing() as connection:
            write_value(connection, NEEDS_COMPACTING, "")


def delete_events(connection: Connection, name: str) -> None:
    """A learner's that could not be moved, or that an older release has written since."""
    if sql.inspect(connection).has_table("events"):
        prefix = f"{KEY}-{hashlib.sha256(name.casefold().encode()).hexdigest()[:20]}-"
        connection.execute(sql.delete(EVENTS).where(EVENTS.c.sender_id.between(prefix + "0" * 32, prefix + "f" * 32)))
