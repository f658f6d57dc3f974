"""Hearing the learner and not the room, and leaning to the role-play's words."""

import random
import subprocess
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from audio.files import read_frames
from audio.leaning import Leaning
from audio.phrase import SILENT, Phrase, syllables
from audio.sound import FRAME_SAMPLES, RATE
from benchmarks.room import mixed
from components.learner_language.numbers import readings, spoken
from components.turn_analysis.analyzer import shared_analyzer
from rasa_bot.conversation.expected_words import leaning_at
from rasa_bot.conversation.hearing import Hearing
from tests.helpers import built_in, corpora, program, recording, sound
from tests.test_listening import new_taker, turns_in
from training import noises, speech
from training.speech_detector import is_held_out

ORDER = "I would like a coffee, please."
CLASSMATE = "My brother works in the city and he takes the train every morning because the roads are always busy"


def heard_in(recognisers, samples):
    return Hearing(recognisers, shared_analyzer()).recording(speech.frames(samples))


@pytest.mark.parametrize("make", noises.MADE_UP, ids=lambda make: make.__name__)
def test_a_noise_answers_nothing(recognisers, make):
    random.seed(5)
    assert turns_in(np.concatenate([speech.silence(1), make(4.0), speech.silence(7)]), new_taker(recognisers)) == []


def test_recorded_noises_that_the_detector_never_met_give_next_to_no_words(recognisers):
    sounds = [own for name, own in noises.recorded(corpora()).items() if is_held_out(name)]
    assert sum(bool(heard_in(recognisers, own).words) for own in sounds) <= 1 < len(sounds)


@pytest.mark.parametrize(
    ("other", "below_db"),
    [(lambda: sound(CLASSMATE, voice="slt"), 15), (lambda: noises.music(9.0), 10), (lambda: noises.typing(9.0), 10)],
    ids=["classmate", "music", "typing"],
)
def test_the_room_neither_holds_the_turn_nor_adds_to_it(recognisers, other, below_db):
    random.seed(5)
    taker = new_taker(recognisers)
    ((heard, waited),) = turns_in(mixed(sound(ORDER), other(), below_db, 6.0), taker)
    assert (heard.fluent, waited < 1.4) == ("i would like a coffee please", True)


def test_a_learner_who_has_grown_faint_is_told_once_and_is_heard_after_ending_a_turn(recognisers):
    taker, faint = new_taker(recognisers), sound(CLASSMATE, 0.3, CLASSMATE, 0.3, CLASSMATE) / np.float32(8)
    assert (len(turns_in(sound(0.5, ORDER, 2), taker)), taker.notice()) == (1, None)
    assert turns_in(faint, taker) == []
    assert "push-to-talk" in taker.notice() and taker.notice() is None
    assert taker.finish().heard.words == ()
    taker.reset()
    ((heard, _),) = turns_in(sound(0.5, ORDER, 3) / np.float32(8), taker)
    assert heard.fluent.endswith("coffee please")


def test_a_soft_word_in_a_quiet_room_is_still_the_learners(recognisers):
    said = np.concatenate([sound(0.5, "Yesterday I go to the dentist.", 1.0), sound("Went.", 6) / np.float32(5)])
    ((heard, _),) = turns_in(said, new_taker(recognisers, "doctor", 1))
    assert heard.fluent == "yesterday i went to the dentist"


@pytest.mark.parametrize(
    ("language", "text"),
    [("es", "Necesito una habitación para dos noches"), ("de", "Ich suche den Bahnhof, können Sie mir helfen")],
)
def test_another_language_does_not_become_english(recognisers, language, text):
    subprocess.run([program("espeak-ng"), "-v", language, "-s", "150", "-w", "foreign.wav", text], check=True)
    assert Hearing(recognisers, shared_analyzer()).recording(read_frames(Path("foreign.wav"))).words == ()


@pytest.mark.parametrize(("said", "act"), [("Huh?", "help"), ("Uh-huh.", "answer")])
def test_huh_and_uh_huh_are_turns(recognisers, said, act):
    taker = new_taker(recognisers, "cafe", 5)
    turn = next(
        own for frame in speech.frames(sound(0.5, said, 6, voice="slt")) if taker.feed(frame) or (own := taker.decide())
    )
    assert (turn.understood.act, turn.waited_secs < 1) == (act, True)


def test_channels_that_would_cancel_are_heard(recognisers, tmp_path):
    plain = recording(tmp_path / "plain.wav", ORDER)
    subprocess.run([program("sox"), plain, "both.wav", "remix", "1", "1i"], check=True)
    heard = Hearing(recognisers, shared_analyzer()).recording(read_frames(Path("both.wav")))
    assert heard.fluent == "i would like a coffee please"


def test_one_vosk_recogniser_keeps_the_clock_over_many_phrases(recognisers):
    hearing = Hearing(recognisers, shared_analyzer())
    hearing.listen_to(speech.frames(sound(1, ORDER, 3, ORDER, 5, ORDER, 1)))
    phrases = hearing.listener.phrases
    assert [phrase.words[0].start for phrase in phrases] == pytest.approx([own.start for own in phrases], abs=0.2)
    assert len(phrases) == 3


@pytest.mark.parametrize(
    "said",
    [
        "i was born in the nineteen nineties",
        "the train leaves at seven oh five",
        "i only have a five dollar note",
        "it costs five dollars",
        "my room number is two two five",
    ],
)
def test_digits_come_back_as_they_were_said(recognisers, said):
    heard = [word.key for word in heard_in(recognisers, sound(0.5, said, 0.5)).words]
    assert [{"o": "oh", "to": "two"}.get(word, word) for word in heard] == said.split()


@given(st.text("0123456789$:.,%s ", max_size=14))
def test_every_reading_of_a_number_is_in_words_and_the_first_is_the_usual_one(text):
    assert not any(letter.isdigit() for way in readings(text) for letter in way)
    assert readings(text)[0].split() == spoken(text).split()


def test_leaning_is_to_words_and_not_to_their_articles_or_endings():
    leaning = leaning_at(built_in("cafe"), 0, "What would you like?")
    bonuses = {leaning.bonus(text) for text in ("Two muffins.", "Two muffin.", "A muffin.", "muffin")}
    assert len(bonuses) == 1 and bonuses.pop() > leaning.bonus("Two puffins.") == 0


@given(st.lists(st.sampled_from(["iced", "mocha", "tea", "teapot", "a"]), max_size=8))
def test_only_whole_phrases_earn_a_bonus_and_each_once(words):
    leaning, text = Leaning({"iced mocha": 1.0, "tea": 0.5}), " ".join(words)
    earned = sum(leaning.bonus(phrase) for phrase in ("iced mocha", "tea") if f" {phrase} " in f" {text} ")
    assert leaning.bonus(text) == pytest.approx(earned)


@given(st.lists(st.sampled_from([SILENT, -50.0, -20.0]), min_size=1, max_size=60))
def test_cutting_out_company_keeps_every_loud_frame_at_its_time(levels):
    phrase = Phrase(3.0, np.ones(len(levels) * FRAME_SAMPLES, np.float32), tuple(levels), None, -70.0)
    if (own := phrase.without_company(-30.0)) is None:
        assert levels.count(-20.0) < 3
        return
    assert (own.levels.count(-20.0), len(own.samples)) == (levels.count(-20.0), len(own.levels) * FRAME_SAMPLES)
    first = own.first_frame_at + own.levels.index(-20.0) * FRAME_SAMPLES / RATE
    assert first == pytest.approx(3.0 + levels.index(-20.0) * FRAME_SAMPLES / RATE)
    assert syllables(own.levels) <= syllables(levels) + 1


def test_an_unlisted_word_is_not_forced_onto_a_listed_one(recognisers):
    ((heard, _),) = turns_in(sound(0.5, "Can I have a toffee and a cookie?", 6), new_taker(recognisers))
    assert heard.fluent.endswith("cookie") and "coffee" not in heard.fluent
