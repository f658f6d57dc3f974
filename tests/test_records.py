import asyncio
import csv
import io
from dataclasses import replace
from pathlib import Path

import pytest

from components.learner_language.words import split_text
from components.tutoring.lesson import Profile
from rasa_bot.conversation.loop import converse
from rasa_bot.records import learners
from rasa_bot.records.store import RecordStore, new_sender_id
from rasa_bot.records.talk_rows import TalkIsGone
from tests.helpers import built_in, json_lines, uptake
from tests.stored_talks import found_on_disk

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
def agent():
    from rasa_bot.conversation.agent import load_agent

    return load_agent(RecordStore())


@pytest.fixture
def begin(agent):
    """Opens the café for a learner, and gives a function that says their turns."""
    from rasa_bot.conversation.agent import Conversation

    def opened(learner):
        start = Conversation.start(agent, built_in("cafe"), RecordStore().profile(learner), new_sender_id())
        conversation, _ = asyncio.run(start)
        return lambda text: asyncio.run(conversation.commit(conversation.typed_turn(split_text(text))))

    return opened


@pytest.fixture
def talk(agent):
    from rasa_bot.conversation.agent import Conversation

    async def run(learner, turns, settings):
        profile = RecordStore().profile(learner).with_settings(settings)
        conversation, record = await Conversation.start(agent, built_in("cafe"), profile, new_sender_id())
        learner = Scripted(conversation, turns)
        await converse(conversation, learner, record)
        return learner.delivered[-1]

    return lambda learner, *turns, **settings: asyncio.run(run(learner, turns, settings))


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


def test_a_reply_that_was_never_given_is_never_stored(talk):
    talk("B", "a quixotic coffee", None)
    assert [(row["talks"], row["turns"]) for row in json_lines("report")] == [(0, 0)]
    assert "quixotic" not in uptake("export", "B").stdout


def test_rasa_runs_no_model_on_a_turn_that_arrives_understood(monkeypatch):
    from components import learner_speech
    from rasa_bot.conversation.agent import Conversation, load_agent

    async def run(agent):
        conversation, _ = await Conversation.start(agent, built_in("cafe"), Profile(), new_sender_id())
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
    assert found_on_disk(home, "ilhelmina", "quixotic", "Omar", "a tea") == ["Omar", "a tea"]


def test_a_learner_who_is_deleted_in_mid_talk_is_told_and_nothing_more_is_stored(begin, home):
    say = begin("Wilhelmina")
    say("a tea")
    learners.delete(RecordStore().database, "Wilhelmina")
    with pytest.raises(TalkIsGone):
        say("I wants a quixotic muffin")
    assert (RecordStore().talks(), found_on_disk(home, "ilhelmina", "quixotic")) == ([], [])


def test_a_learner_who_is_renamed_in_mid_talk_goes_on_under_the_new_name(begin):
    say = begin("Mnia")
    say("a tea")
    learners.rename(RecordStore().database, "Mnia", "Mina")
    say("no thanks")
    assert [(row["learner"], row["turns"]) for row in json_lines("report")] == [("Mina", 2)]
    assert "Mnia" not in uptake("export", "Mina").stdout


def test_two_talks_at_once_both_count(begin):
    first, second = begin("Mina"), begin("Mina")
    for text in ("I wants a coffee", "I want a coffee"):
        first(text), second(text)
    profile = RecordStore().profile("Mina")
    assert (profile.errors, list(profile.prompts.values())) == ({"agreement": 2}, [(2, 2)])


def test_rasa_is_given_no_more_of_a_long_talk_than_of_a_short_one(begin, agent):
    say, sizes = begin("Mina"), set()
    for _ in range(6):
        say("What do you have?")
        sizes.add(len(asyncio.run(agent.tracker_store.retrieve(RecordStore().talks()[0].id)).events))
    assert len(sizes) == 1
