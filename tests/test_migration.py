"""Format 1 opens whole. Each sample is the dump of a database that an earlier version of `uptake talk` wrote."""

import asyncio
import json
import signal
import sqlite3
import subprocess
from contextlib import closing

import msgspec
import pytest
import sqlalchemy as sql
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from benchmarks.records import SAMPLE_TURNS, write_format_1
from components.learner_language.words import split_text
from components.tutoring.lesson import Settings
from components.tutoring.record import Record
from rasa_bot.records import format_1, learners, tables
from rasa_bot.records.database import Database
from rasa_bot.records.overview import overview
from rasa_bot.records.selection import Selection
from rasa_bot.records.store import RecordStore
from tests.helpers import BIN, json_lines, running, uptake, wait_for
from tests.stored_talks import found_on_disk, old_dump

DUMPS = ("records-0.1.0.sql.xz", "records-after-0.1.0.sql.xz", "records-with-practice.sql.xz")
COLUMNS = "id, sender_id, timestamp, action_name, data"


def old_events(dump):
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        database.executescript(old_dump(dump))
        return [dict(row) for row in database.execute(f"SELECT {COLUMNS} FROM events ORDER BY id")]


def in_sqlite(home, script):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "records.db")) as database:
        database.executescript(script)


def put_events(records, events):
    database = Database(records.endpoints)
    database.upgrade()
    with database.writing() as connection:
        columns = "id INTEGER PRIMARY KEY, sender_id TEXT, timestamp FLOAT, action_name TEXT, data TEXT"
        connection.exec_driver_sql(f"CREATE TABLE IF NOT EXISTS events ({columns})")
        connection.execute(format_1.EVENTS.insert(), events)


def events_left(database):
    with database.reading() as connection:
        return connection.scalar(sql.select(sql.func.count()).select_from(format_1.EVENTS))


def as_stored(events):
    """Each sender's records, read straight from the events. The two spellings of O'Brien have become one."""
    talks = {}
    for event in events:
        if event["action_name"] == "utter_uptake":
            record = json.loads(event["data"].replace("O\\u2019Brien", "O'Brien"))["metadata"]["uptake"]
            talks.setdefault(event["sender_id"], []).append(msgspec.convert(record, Record))
    return talks


@pytest.mark.parametrize("dump", DUMPS)
def test_every_record_comes_through_unchanged(records, dump):
    put_events(records, events := old_events(dump))
    assert {talk.id: talk.records for talk in records.talks()} == as_stored(events)
    assert learners.names(records.database) == ["Émile", "Guest", "O'Brien"]
    settings = records.talks("O'Brien")[-1].records[-1].lesson.profile.settings
    assert records.profile("o’brien").settings == settings != Settings()
    assert events_left(records.database) == 0


def test_the_first_releases_report_is_what_it_was(home):
    in_sqlite(home, old_dump("records-format-1.sql"))
    (row,) = json_lines("report")
    counts = {"learner": "Mina", "turns": 9, "self_corrected": 1, "fixed_after_prompt": 1, "told": 1}
    assert {key: row[key] for key in counts} == counts
    assert (row["errors"], row["words_needed"]) == ({"agreement": 2}, ["receipt"])
    (missed,) = row["not_understood"]
    assert (missed["roleplay"], missed["step"], missed["answers"]) == ("cafe", "pay", ["Elephants live in Africa"])
    assert len(json.loads(uptake("export", "mina").stdout)["records"]) == 10
    learner, whole_class = uptake("report", "Mina").stdout, uptake("report").stdout
    assert all(part in learner for part in ("I *wants* [want] a coffee", 'After "I", we say "want".', "Corpus, A2"))
    assert '  - "Elephants live in Africa"' in whole_class


def test_a_talk_from_the_first_release_can_be_gone_on_with(home):
    from rasa_bot.conversation.agent import Conversation, load_agent

    in_sqlite(home, old_dump(DUMPS[0]))
    (talk,) = (records := RecordStore()).talks("Guest")
    conversation = Conversation(load_agent(records), talk.roleplay, talk.records[-1].lesson, talk.id)
    record = asyncio.run(conversation.commit(conversation.typed_turn(split_text("No, thanks."))))
    assert ("take away" in record.tutor.say, len(records.talks("Guest")[0].records)) == (True, 3)


def test_a_migration_that_is_killed_goes_on_and_two_may_run_at_once(home):
    home.mkdir()
    write_format_1(home / "records.db", 450 * SAMPLE_TURNS)

    def senders_left():
        with closing(sqlite3.connect(home / "records.db", timeout=60)) as database:
            return database.execute("SELECT count(DISTINCT sender_id) FROM events").fetchone()[0]

    with running(BIN / "uptake", "report", stderr=subprocess.DEVNULL) as first:
        wait_for(lambda: senders_left() < 450)
        first.send_signal(signal.SIGKILL)
        first.wait()
    assert 0 < senders_left() < 450
    both = [subprocess.Popen([BIN / "uptake", "report"], stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait(200) for process in both] == [0, 0]
    tallies = overview(RecordStore().database, Selection()).tallies
    assert {(tally.talks, tally.turns, tally.errors.total()) for tally in tallies} == {(15, 15 * SAMPLE_TURNS, 30)}
    assert sum(path.stat().st_size for path in home.iterdir()) < 3000 * 450 * SAMPLE_TURNS


def test_a_failure_part_way_changes_nothing(records, monkeypatch):
    put_events(records, events := old_events(DUMPS[2]))
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(format_1, "write_value", None)  # It is called after the events are deleted.
        records.talks()
    assert events_left(Database(records.endpoints)) == len(events)
    assert {talk.id: talk.records for talk in records.talks()} == as_stored(events)


def test_deleting_reaches_what_the_migration_left_even_a_damaged_talk(home):
    damage = """UPDATE events SET data = replace(data, '"tutor"', '"toot"') WHERE data LIKE '%"She"%';"""
    in_sqlite(home, old_dump(DUMPS[2]) + damage)
    assert "is damaged" in uptake("report").stderr
    assert found_on_disk(home, "quixotic", "muffin", "Brien") == ["quixotic", "muffin", "Brien"]
    for name in ("émile", "O’Brien"):
        uptake("delete", name, "--yes")
    assert found_on_disk(home, "quixotic", "mile", "muffin", "Brien", "Guest") == ["Guest"]


def test_another_bots_role_plays_are_copied_as_they_grow_and_its_events_stay(records):
    events = old_events(DUMPS[2])
    events = [event | {"sender_id": "default"} for event in events if event["sender_id"] == events[0]["sender_id"]]
    put_events(records, events[:30])
    (begun,) = records.talks()
    put_events(records, events[30:])
    (talk,) = RecordStore(records.endpoints).talks()
    assert (talk.records, talk.id, len(begun.records) < 9) == (as_stored(events)["default"], begun.id, True)
    learners.delete(records.database, talk.learner)
    assert (RecordStore(records.endpoints).talks(), events_left(records.database)) == ([], len(events))


def test_records_from_a_newer_release_are_refused_plainly(home):
    newer = """UPDATE events SET data = replace(data, '"format": 1', '"format": 2');"""
    in_sqlite(home, old_dump("records-format-1.sql") + newer)
    assert "Update Uptake" in uptake("report", status=1).stderr
    in_sqlite(home, "DROP TABLE events; UPDATE uptake_version SET version_num = '99'")
    assert "Update Uptake" in uptake("report", status=1).stderr


def test_the_revisions_make_the_tables_that_the_code_expects(records):
    with records.database.reading() as connection:
        options = {"version_table": tables.VERSION_TABLE, "include_name": lambda name, *_: name != "sqlite_sequence"}
        context = MigrationContext.configure(connection, opts=options)
        assert (context.get_current_revision(), compare_metadata(context, tables.METADATA)) == (tables.REVISION, [])
