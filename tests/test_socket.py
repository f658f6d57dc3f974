"""The WebSocket as docs/reference.md describes it, and the queue of those who want to speak."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as some

from audio.sound import RATE, pcm
from benchmarks.client import Client
from components.learner_language.words import BadInput
from rasa_bot.web import limits
from rasa_bot.web.socket_session import TOLD_LATE_AFTER_SECS
from rasa_bot.web.speaking_queue import ALWAYS_HEARD, JUDGED_EVERY_SECS, PLACE_KEPT_SECS, SpeakingQueue
from tests.helpers import serving, sound
from tests.learners_server import frozen


def chunks(*parts):
    whole = pcm(sound(*parts))
    return [whole[at : at + RATE // 10] for at in range(0, len(whole), RATE // 10)]


def test_a_turn_sent_twice_is_taken_once(server):
    with Client(server.address) as client:
        assert client.start("cafe")["number"] == 0
        client.send(*[{"type": "text", "text": "a tea", "after": 0}] * 2)
        assert client.receive("turn")["number"] == 1
        assert client.receive("turn", "notice")["reason"] == "not_taken"
        assert client.say("a muffin")["number"] == 2


def test_sound_that_comes_in_a_rush_ends_the_turn_where_it_would_have_ended(server):
    with Client(server.address) as client:
        client.start("quick", rate=RATE)
        client.send({"type": "listen"}, *chunks("I would like a coffee, please.", 6))
        turn = client.receive("turn")
    assert turn["say"] == "OK, a coffee. Why?"
    assert 0.8 <= turn["waited_secs"] < 0.9


def test_a_learner_whose_sound_waits_is_told_and_still_answered(server):
    with Client(server.address) as client:
        client.start("quick", rate=RATE, push_to_talk=True)
        client.send({"type": "listen"}, *chunks(*["I would like a coffee, please.", 0.5] * 8))
        while not client.receive("hearing")["words"]:
            pass
        with frozen(server.process):
            time.sleep(TOLD_LATE_AFTER_SECS)
            client.send(bytes(RATE // 10), {"type": "finished"})
        assert client.receive("notice", "turn")["reason"] == "late"
        assert [word for word, _ in client.receive("turn")["heard"]].count("like") == 8


def test_a_talk_that_went_on_in_another_process_takes_no_answer_to_its_old_question(server):
    with serving(server.home) as (_, elsewhere), Client(server.address) as first, Client(elsewhere) as second:
        first.start("cafe")
        second.start("cafe", resume=first.opened["talk"])
        second.say("a tea")
        assert first.say("a coffee")["reason"] == "elsewhere"
        assert second.say("a muffin")["number"] == 2


class Clock:
    secs = 0.0

    def __call__(self):
        return self.secs


def positions(queue, learners):
    return [queue.position(learner) for learner in learners]


def pass_a_period(queue, clock, late_of_20):
    for chunk in range(20):
        queue.note_delay(2.0 if chunk < late_of_20 else 0.05)
    clock.secs += JUDGED_EVERY_SECS


def test_places_go_in_order_and_are_freed_by_leaving_or_by_long_silence():
    queue = SpeakingQueue(2, clock := Clock())
    assert positions(queue, "abcdba") == [0, 0, 1, 2, 0, 0]
    queue.leave("a")
    assert positions(queue, "dc") == [1, 0]
    clock.secs += PLACE_KEPT_SECS - 1
    positions(queue, "cd")
    clock.secs += 2
    assert positions(queue, "db") == [0, 1]


def test_while_hearing_is_late_the_newest_wait_and_afterwards_they_come_back():
    queue, learners = SpeakingQueue(16, clock := Clock()), range(10)
    positions(queue, learners)
    for late_of_20, heard in ((1, 10), (10, 8), (10, 6), (0, 7), *[(20, n) for n in (5, 4, 3, 2, ALWAYS_HEARD)]):
        pass_a_period(queue, clock, late_of_20)
        assert positions(queue, learners) == [0] * heard + list(range(1, 11 - heard))
    clock.secs += 60
    assert positions(queue, range(17)) == [0] * 16 + [1]


@given(some.integers(1, 5), some.lists(some.tuples(some.integers(0, 8), some.integers(0, 20)), max_size=25))
def test_someone_is_always_heard_and_never_more_than_the_limit(most, events):
    queue = SpeakingQueue(most, clock := Clock())
    for leaving, late_of_20 in events:
        queue.leave(leaving)
        pass_a_period(queue, clock, late_of_20)
        assert 1 <= positions(queue, range(9)).count(0) <= most


@pytest.mark.parametrize("given", ["0", "-1", "many", "1.5"])
def test_a_bad_number_of_speakers_is_named(monkeypatch, given):
    monkeypatch.setenv("UPTAKE_SPEAKERS", given)
    with pytest.raises(BadInput, match="UPTAKE_SPEAKERS"):
        limits.max_speakers()
