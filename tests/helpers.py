"""What the tests share: the real command, the real models, and synthetic speech."""

import contextlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from audio.files import wav_bytes
from audio.sound import RATE
from components.learner_language.words import split_text
from components.turn_analysis.analyzer import shared_analyzer
from components.tutoring import ladder
from components.tutoring.lesson import Profile
from components.tutoring.record import FORMAT, Record
from components.tutoring.review import Review
from rasa_bot.authoring import catalogue
from rasa_bot.authoring.reader import read_file
from rasa_bot.conversation.turn_taker import typed_turn
from training import speech

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
SAMPLES = Path(__file__).with_name("data")


def need(present, what):
    """In CI a missing part fails the test; elsewhere it skips it."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return present


def program(name):
    return need(shutil.which(name), name)


def corpora():
    folder = os.environ.get("UPTAKE_DATA")
    return Path(need(folder and Path(folder).is_dir() and folder, "the corpora (UPTAKE_DATA)"))


def uptake(*arguments, typed="", env=None, status=0):
    command = [BIN / "uptake", *map(str, arguments)]
    done = subprocess.run(
        command, input=typed, capture_output=True, text=True, env=os.environ | (env or {}), timeout=240
    )
    assert "Traceback" not in done.stderr
    assert done.returncode == status, done.stderr
    return done


def json_lines(*arguments, **options):
    return [json.loads(line) for line in uptake(*arguments, "--json", **options).stdout.splitlines()]


def analyze(text, question=""):
    return shared_analyzer().analyze(split_text(text), question=question)


def raised(text, question=""):
    heard = analyze(text, question)
    return [(" ".join(heard.fluent_keys[e.start : e.end]), e.correction) for e in heard.fluent_errors if e.raised]


def built_in(name):
    return read_file(catalogue.BUILT_IN / f"{name}.yml").roleplay


def play(roleplay, *turns, profile=None, lesson=None, **settings):
    """The tutor's move after each turn, and the lesson at the end."""
    roleplay = built_in(roleplay) if isinstance(roleplay, str) else roleplay
    lesson = lesson or ladder.opening(roleplay, (profile or Profile()).with_settings(settings))[0]
    moves = []
    for text in turns:
        assert not lesson.done, f"the role-play ended before {text!r}"
        turn = typed_turn(split_text(text), lesson, roleplay)
        lesson, move = ladder.respond(lesson, roleplay, turn.heard, turn.understood)
        moves.append(move)
    return moves, lesson


def talked(roleplay, *turns, **settings):
    """The review of a talk, which stops when the role-play or the turns end."""
    roleplay = built_in(roleplay) if isinstance(roleplay, str) else roleplay
    lesson, move = ladder.opening(roleplay, Profile().with_settings(settings))
    records = [Record(FORMAT, move, lesson, roleplay=roleplay)]
    for text in turns:
        if not lesson.done:
            turn = typed_turn(split_text(text), lesson, roleplay)
            lesson, move = ladder.respond(lesson, roleplay, turn.heard, turn.understood)
            records.append(Record(FORMAT, move, lesson, turn.heard))
    return Review(roleplay, records)


def sound(*parts, voice="rms"):
    """Text is spoken, without the voice's own silence around it; a number is so many seconds of silence."""
    program("flite")

    def trimmed(samples):
        loud = np.flatnonzero(np.abs(samples) > 0.01)
        return samples[loud[0] : loud[-1]]

    pieces = [trimmed(speech.speak(part, voice)) if isinstance(part, str) else speech.silence(part) for part in parts]
    return np.concatenate([speech.silence(0.5), *pieces])


def recording(path, *parts):
    path.write_bytes(wav_bytes(sound(*parts), RATE))
    return path


def without_vosk(tmp_path):
    """The environment of a user whose download of Vosk's model fails."""
    from huggingface_hub.constants import HF_HOME

    return {
        "UPTAKE_VOSK_MODEL": "",
        **dict.fromkeys(("https_proxy", "HTTPS_PROXY"), "unusable://"),  # Refused before any connection is made.
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
        "HOME": str(tmp_path),
        "HF_HOME": HF_HOME,
    }


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, secs=60):
    deadline = time.monotonic() + secs
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return result


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def serving(home, *arguments, env=None, within=()):
    """A real `uptake serve`: its process, and its address. `within` is a command that runs it."""
    environment = os.environ | {"UPTAKE_HOME": str(home)} | (env or {})
    if not environment.get("UPTAKE_VOSK_MODEL"):
        environment |= without_vosk(home)
    command = *within, BIN / "uptake", "serve", "--port", 0, *arguments
    with running(*command, env=environment, stdout=subprocess.PIPE, text=True, cwd=home) as process:
        yield process, re.search(r"https?://[^/]+", process.stdout.readline())[0]
