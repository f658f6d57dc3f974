"""Learners in real time: speaking at the terminal's microphone path, and typing to the server."""

import asyncio
import contextlib
import json
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, cast

import numpy as np

from audio.sound import FRAME_SECS, RATE, SILENT_FRAME, Samples
from audio.voice import Voice
from benchmarks.client import Client
from benchmarks.turns import cases
from benchmarks.understanding import own_words_of
from components.roleplay_script.roleplay import RolePlay
from components.turn_analysis.analyzer import shared_analyzer
from components.tutoring.lesson import Profile
from rasa_bot.authoring.reader import read
from rasa_bot.cli.inputs import Spoken
from rasa_bot.cli.screen import Screen
from rasa_bot.conversation.hearing import Recognisers
from rasa_bot.conversation.turn_taker import Turn
from rasa_bot.records.store import RecordStore, new_sender_id
from training import speech


def questions(count: int) -> str:
    """No line comes twice, so that no reply's sound can have been kept from an earlier one."""
    answers = [{"examples": ["I'd like a coffee.", "Can I have some tea?"], "reply": "Certainly."}, {"reply": "I see."}]
    steps = [
        {"say": f"Question {random.randrange(1000)}. What would you like?", "answers": answers} for _ in range(count)
    ]
    return json.dumps({"steps": [*steps, {"say": "Goodbye.", "end": True}]}, indent=1)


def open_questions(count: int) -> RolePlay:
    return read(questions(count), "questions", "questions").roleplay


def clean_turns(count: int, seed: int = 0) -> list[Samples]:
    """Each ends with its last word."""
    texts = [case.text for case in cases("test") if case.kind == "correct" and len(case.text.split()) > 4]
    sounds = (speech.speak(text, "rms", Path("runs/speech")) for text in random.Random(seed).sample(texts, count))
    return [np.concatenate([speech.silence(0.5), s[: np.flatnonzero(np.abs(s) > 0.01)[-1]]]) for s in sounds]


class _PacedMicrophone:
    """Gives a turn's frames no sooner than they would be spoken, and then silence."""

    def speak(self, sound: Samples) -> None:
        self._frames, self._given = list(speech.frames(sound)), 0
        self._began = time.monotonic()
        self.last_word_at = self._began + len(sound) / RATE

    def frames(self, wait: bool) -> Iterator[Samples]:
        time.sleep(max(0.0, self._began + (self._given + 1) * FRAME_SECS - time.monotonic()) * wait)
        while self._began + (self._given + 1) * FRAME_SECS <= time.monotonic():
            self._given += 1
            yield self._frames[self._given - 1] if self._given <= len(self._frames) else SILENT_FRAME

    def listen(self, wait: bool = False) -> None:
        """No key is pressed, no sound is lost, and there is nothing to open or shut."""

    mute = lost_audio = line = listen


def at_the_terminal(voice_kind: str, count: int) -> list[tuple[float, float]]:
    """For each turn, the seconds until the reply's sound is ready: from the decision, and from the last word."""
    from rasa_bot.conversation.agent import Conversation, load_agent

    roleplay, run, microphone = open_questions(count), asyncio.new_event_loop().run_until_complete, _PacedMicrophone()
    conversation, _ = run(Conversation.start(load_agent(RecordStore()), roleplay, Profile(), new_sender_id(None)))
    with contextlib.closing(Voice(voice_kind)) as voice:
        voice.synthesise("Hello.")
        devices, taker = cast(Any, microphone), conversation.taker(Recognisers.load(), voice)
        source, times = Spoken(devices, devices, taker, Screen(roleplay, True), shared_analyzer().tagger, False), []
        for sound in clean_turns(count):
            microphone.speak(sound)
            turn, decided = run(source.next_turn()), time.monotonic()
            assert isinstance(turn, Turn)
            voice.synthesise(run(conversation.commit(turn)).tutor.say)
            run(source.went_on())
            times.append((time.monotonic() - decided, time.monotonic() - microphone.last_word_at))
    return times


@contextlib.contextmanager
def serving() -> Iterator[tuple[str, int]]:
    """A server with the system's voice: its address, and its process id."""
    line = [str(Path(sys.executable).with_name("uptake")), "serve", "--port", "0"]
    environment = os.environ | {"UPTAKE_VOICE": "system"}
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield re.findall(r"http://[^/]+", server.stdout.readline() if server.stdout else "")[0], server.pid
        finally:
            server.terminate()


def _typist(address: str, texts: Sequence[str], every_secs: float) -> list[float]:
    time.sleep(random.uniform(0, every_secs))
    delays = []
    with Client(address) as client:
        client.start("questions", draft=questions(len(texts)))
        for text in texts:
            time.sleep(random.uniform(0.5, 1.5) * every_secs)
            began = time.monotonic()
            client.say(text)
            delays.append(time.monotonic() - began)
    return delays


def typing(address: str, learners: int, count: int, every_secs: float) -> list[float]:
    """No two learners type quite the same words, which would be answered from a cache."""
    texts, places = own_words_of("test"), [case.text.split()[-1] for case in cases("test")]
    with ThreadPoolExecutor(learners) as pool:
        own = ([f"{random.choice(texts)} and {random.choice(places)}" for _ in range(count)] for _ in range(learners))
        jobs = [pool.submit(_typist, address, turns, every_secs) for turns in own]
        return [delay for job in jobs for delay in job.result()]
