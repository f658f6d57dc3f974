"""Real Vosk, Moonshine and models, on synthetic speech."""

import hashlib
import http.server
import io
import subprocess
import threading
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from audio import vosk_model
from audio.files import read_frames
from audio.sound import FRAME_SAMPLES, RATE, Framer
from audio.timing import spread
from components.turn_analysis.analyzer import shared_analyzer
from components.turn_understanding.model import shared_model
from components.tutoring.lesson import Lesson, Profile
from rasa_bot.conversation.hearing import Hearing
from rasa_bot.conversation.turn_taker import taker_at
from tests.helpers import built_in, program, recording, sound
from training import speech


@pytest.fixture(params=["both listeners", "Moonshine alone"])
def listeners(request, recognisers):
    return recognisers if request.param == "both listeners" else replace(recognisers, vosk=None)


def new_taker(recognisers, roleplay="cafe", step=0, patience=5.0):
    lesson = Lesson(Profile().with_settings({"patience_secs": patience}), step=step)
    return taker_at(lambda: lesson, built_in(roleplay), recognisers)


def turns_in(samples, taker, push_to_talk=False):
    turns = []
    for frame in speech.frames(samples):
        taker.feed(frame)
        if turn := taker.decide(push_to_talk):
            turns.append((turn.heard, turn.waited_secs))
            taker.reset()
    return turns


def corrections(heard):
    return [error.correction for error in heard.errors if error.raised]


def test_a_clean_turn_is_answered_after_a_short_wait(listeners):
    ((heard, waited),) = turns_in(sound("I would like a coffee, please.", 6), new_taker(listeners))
    assert (heard.fluent, corrections(heard)) == ("i would like a coffee please", [])
    assert 0.75 <= waited <= 0.9


def test_an_error_gets_the_self_correction_window_and_is_then_raised(listeners):
    ((heard, waited),) = turns_in(sound("Yesterday I go to the dentist.", 6), new_taker(listeners, "doctor", 1))
    assert corrections(heard) == ["went"]
    assert 1.9 <= waited <= 2.1


@pytest.mark.parametrize("fix", ["Yesterday I went to the dentist.", "Went."])
def test_an_error_a_silence_and_its_fix_are_one_credited_turn(listeners, fix):
    said = sound("Yesterday I go to the dentist.", 1.3, fix, 6)
    ((heard, _),) = turns_in(said, new_taker(listeners, "doctor", 1))
    assert (heard.fluent, corrections(heard)) == ("yesterday i went to the dentist", [])
    assert len(heard.self_corrections) == 1


def test_a_learner_who_stops_to_think_is_waited_for_as_long_as_their_patience(listeners):
    said = sound("I'd like", 3, "a coffee.", 6)
    ((heard, _),) = turns_in(said, new_taker(listeners))
    assert (heard.fluent_keys[:2], heard.fluent_keys[-1], corrections(heard)) == (["i'd", "like"], "coffee", [])
    assert len(turns_in(said, new_taker(listeners, patience=2.0))) == 2


def test_a_short_answer_that_fits_gets_no_long_wait(listeners):
    ((_, waited),) = turns_in(sound("A tea.", 6), new_taker(listeners))
    assert waited <= 0.9


def test_a_learner_who_asks_for_time_gets_their_whole_patience(recognisers):
    ((heard, _),) = turns_in(sound("Let me think.", 3.5, "A coffee, please.", 6), new_taker(recognisers))
    assert heard.fluent.endswith("coffee please")


def test_a_turn_is_understood_once_for_each_pause(recognisers, monkeypatch):
    model, questions = shared_model(), []
    read = model.read
    monkeypatch.setattr(model, "read", lambda question, words: questions.append(question) or read(question, words))
    turns = turns_in(sound("Could I get a hot chocolate?", 6), new_taker(recognisers))
    assert (len(turns), len(questions)) == (1, 1)


def test_steady_noise_neither_starts_a_turn_nor_holds_one_open(listeners):
    said = sound(5, "I would like a coffee, please.", 8)
    turns = turns_in(said + speech.noise(len(said), 0.006), new_taker(listeners))
    assert [(heard.fluent, waited <= 0.9) for heard, waited in turns] == [("i would like a coffee please", True)]


def test_with_push_to_talk_only_the_learner_ends_the_turn(recognisers):
    taker = new_taker(recognisers)
    assert turns_in(sound("I would like a coffee, please.", 7), taker, push_to_talk=True) == []
    assert taker.finish().heard.words[-1].word == "please"


def test_speech_after_the_decision_is_noticed(recognisers):
    taker = new_taker(recognisers)
    for frame in speech.frames(sound("I would like a coffee, please.", 1)):
        taker.feed(frame)
    assert (bool(taker.decide()), taker.went_on) == (True, False)
    for frame in speech.frames(sound("And a muffin.")):
        taker.feed(frame)
    assert taker.went_on
    assert " ".join(word.word for word in taker.finish().heard.words) == "i would like a coffee please and a muffin"


def test_a_turn_that_lost_audio_gets_no_correction(recognisers):
    hearing = Hearing(recognisers, shared_analyzer())
    hearing.lost_audio = True
    heard = hearing.recording(speech.frames(sound("Yesterday I go to the dentist.")))
    assert (len(heard.errors), corrections(heard)) == (1, [])
    assert all(word.unconfirmed for word in heard.words) and max(word.conf for word in heard.words) > 0.9


@pytest.mark.parametrize("level", [0.0, 0.05])
def test_silence_and_noise_give_no_words(listeners, level):
    assert Hearing(listeners, shared_analyzer()).recording(speech.frames(speech.noise(4 * RATE, level))).words == ()


@pytest.mark.parametrize(
    "form", ["-r 44100 -c 2 a.wav", "-r 8000 -b 8 a.wav", "-r 48000 -b 24 a.flac", "-e float a.wav", "a.ogg", "a.aiff"]
)
def test_recordings_in_any_usual_form_read_alike(recognisers, tmp_path, form):
    subprocess.run(
        [program("sox"), recording(tmp_path / "plain.wav", "I would like a coffee, please."), *form.split()], check=True
    )
    heard = Hearing(recognisers, shared_analyzer()).recording(read_frames(tmp_path / form.split()[-1]))
    assert heard.fluent == "i would like a coffee please"
    assert heard.words[0].start == pytest.approx(0.5, abs=0.2)


@given(st.lists(st.integers(0, 2000), max_size=8))
def test_framing_loses_no_sound_however_it_is_chunked(sizes):
    samples, framer = np.arange(sum(sizes), dtype=np.float32), Framer(RATE)
    frames = [frame for chunk in np.split(samples, np.cumsum(sizes, dtype=int)) for frame in framer.frames(chunk)]
    frames += framer.frames(samples[:0], last=True)
    assert all(len(frame) == FRAME_SAMPLES for frame in frames)
    assert np.array_equal(np.concatenate([samples[:0], *frames])[: len(samples)], samples)


@given(
    st.lists(st.text("ab,", min_size=1, max_size=6), max_size=9), st.lists(st.integers(0, 99), unique=True, max_size=8)
)
def test_estimated_times_are_one_for_each_word_and_in_order(words, edges):
    edges = [edge / 10 for edge in sorted(edges)]
    times = [edge for span in spread(words, list(zip(edges[::2], edges[1::2], strict=False)), 0, 10) for edge in span]
    assert (len(times), times) == (2 * len(words), sorted(times))


def test_an_interrupted_download_leaves_nothing_and_the_next_one_works(tmp_path):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as model:
        model.writestr("model/am/final.mdl", "weights")

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(archive.getvalue()[: 40 if "cut" in self.path else None])

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address, folder = f"http://127.0.0.1:{server.server_port}", tmp_path / "cache" / "model"
        checksum = hashlib.sha256(archive.getvalue()).hexdigest()
        with pytest.raises(ValueError, match="SHA256"):
            vosk_model.download(f"{address}/cut", checksum, folder)
        assert list(folder.parent.iterdir()) == []
        vosk_model.download(f"{address}/whole", checksum, folder)
        server.shutdown()
    assert (folder / "am" / "final.mdl").read_text() == "weights"
