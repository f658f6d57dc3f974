import asyncio
import csv
import io
import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest

from components.learner_language.words import split_text
from components.tutoring.lesson import Profile
from rasa_bot.conversation.loop import converse
from rasa_bot.records.store import RecordStore, new_sender_id
from tests.helpers import SAMPLES, built_in, json_lines, uptake

HOSTILE = "=<script>alert(1)</script> Zoë"


class Scripted:
    """A learner who speaks these turns. None says that they went on before the reply came."""

    def __init__(self, conversation, turns):
        self.conversation, self.turns, self.delivered = conversation, list(turns), []

    async def next_turn(self):
        return (
            replace(self.conversation.typed_turn(split_text(self.turns.pop(0))), waited_secs=1) if self.turns else None
        )

    async def voiced(self, line, speed):
        return None

    async def went_on(self):
        return self.turns[:1] == [None] and not self.turns.pop(0)

    async def deliver(self, record, waited_secs, sound):
        self.delivered.append(record)


@pytest.fixture
def talk():
    from rasa_bot.conversation.agent import Conversation, load_agent

    agent = load_agent(RecordStore())

    async def run(learner, turns, settings):
        profile = RecordStore().profile(learner).with_settings(settings)
        conversation, record = await Conversation.start(agent, built_in("cafe"), profile, new_sender_id(learner))
        learner = Scripted(conversation, turns)
        await converse(conversation, learner, record)
        return learner.delivered[-1]

    return lambda learner, *turns, **settings: asyncio.run(run(learner, turns, settings))


@pytest.fixture
def stored_sample(home):
    home.mkdir()
    with sqlite3.connect(home / "records.db") as database:
        database.executescript((SAMPLES / "records-format-1.sql").read_text(encoding="utf-8"))
    database.close()


def test_records_of_format_1_open_whole(stored_sample):
    (row,) = json_lines("report")
    counts = {"learner": "Mina", "turns": 9, "self_corrected": 1, "fixed_after_prompt": 1, "told": 1}
    assert {key: row[key] for key in counts} == counts
    assert (row["errors"], row["words_needed"]) == ({"agreement": 2}, ["receipt"])
    assert row["not_understood"] == [{"roleplay": "cafe", "step": "pay", "answers": ["Elephants live in Africa"]}]
    assert len(json_lines_of_export()[0]["records"]) == 10


def json_lines_of_export():
    import json

    return [json.loads(line) for line in uptake("export", "mina").stdout.splitlines()]


def test_the_terminal_reports_mark_and_explain(stored_sample):
    learner, whole_class = uptake("report", "Mina").stdout, uptake("report").stdout
    assert all(part in learner for part in ("I *wants* [want] a coffee", 'After "I", we say "want".', "Corpus, A2"))
    assert '  - "Elephants live in Africa"' in whole_class


def test_records_from_a_newer_release_are_refused_plainly(stored_sample, home):
    with sqlite3.connect(home / "records.db") as database:
        database.execute("""UPDATE events SET data = replace(data, '"format": 1', '"format": 2')""")
    assert "Update Uptake" in uptake("report", status=1).stderr


def test_the_tutor_remembers_settings_and_recurring_errors(talk):
    talk("Mina", "I wants a coffee", "I wants a coffee", patience_secs=8, level="B1")
    profile = RecordStore().profile("mina")
    assert (profile.settings.patience_secs, profile.settings.level, profile.errors) == (8, "B1", {"agreement": 1})
    assert talk("MINA", "I wants a tea", "I wants a tea").tutor.method == "explanation"
    assert RecordStore().profile("Omar").errors == {}


def test_a_withdrawn_correction_and_a_reply_never_given_leave_the_record(talk):
    talk("A", "I wants a coffee", "I wants a coffee", "that's not what I said")
    assert talk("B", "I wants a coffee", None, "I wants uh I want a tea").lesson.choices == {"drink": "a tea"}
    rows = json_lines("report")
    assert [(row["turns"], row["told"], row["errors"]) for row in rows] == [(3, 0, {}), (1, 0, {})]


def test_a_reply_that_was_never_given_is_never_stored(talk, home):
    talk("B", "a quixotic coffee", None)
    assert [row["turns"] for row in json_lines("report")] == [0]
    assert b"quixotic" not in b"".join(path.read_bytes() for path in home.iterdir())


def test_rasa_runs_no_model_on_a_turn_that_arrives_understood(monkeypatch):
    from components import learner_speech
    from rasa_bot.conversation.agent import Conversation, load_agent

    async def run(agent):
        conversation, _ = await Conversation.start(agent, built_in("cafe"), Profile(), new_sender_id(None))
        turn = conversation.typed_turn(split_text("could I get a latte"))
        for name in ("understand", "shared_analyzer"):
            monkeypatch.delattr(learner_speech, name)
        return await conversation.commit(turn)

    assert asyncio.run(run(load_agent(RecordStore()))).lesson.choices == {"drink": "a latte"}


def test_a_learners_text_stays_text_in_the_page_and_the_spreadsheet(talk):
    talk(HOSTILE, '=HYPERLINK("x") <img src=x>')
    for learner in ([], [HOSTILE]):
        uptake("report", *learner, "--html", "r.html", "--csv", "r.csv")
        page, table = Path("r.html").read_text(encoding="utf-8"), Path("r.csv").read_bytes()
        assert ("<script" in page, "<img" in page, "&lt;script&gt;" in page, "http" in page) == (
            False,
            False,
            True,
            False,
        )
        header, row = csv.reader(io.StringIO(table.decode("utf-8-sig")))
        assert (table[:3], len(row), row[0]) == (b"\xef\xbb\xbf", len(header), f"'{HOSTILE}")
        assert not any(cell.startswith("=") for cell in row)


def test_deleting_a_learner_leaves_no_trace_and_spares_the_others(talk, home):
    talk("Wilhelmina", "a quixotic coffee")
    talk("Omar", "a tea")
    assert "Nothing was deleted" in uptake("delete", "wilhelmina", typed="no\n", status=1).stderr
    uptake("delete", "wilhelmina", typed="yes\n")
    assert [row["learner"] for row in json_lines("report")] == ["Omar"]
    on_disk = b"".join(path.read_bytes() for path in home.iterdir())
    assert (b"Wilhelmina" in on_disk, b"quixotic" in on_disk, b"Omar" in on_disk) == (False, False, True)
