"""Where the learner's turns come from: a keyboard, recordings, or a microphone."""

import asyncio
import os
import queue
import sys
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

from audio.devices import Microphone
from audio.files import read_frames
from audio.sound import SILENT_FRAME, Samples
from components.disfluency_tagging.tagger import DisfluencyTagger
from components.learner_language.words import BadInput, Word, split_text
from rasa_bot.cli.screen import Screen
from rasa_bot.conversation.turn_taker import Turn, TurnTaker
from rasa_bot.terminal import notice

MAX_LINE_BYTES = 1_000_000
FRAMES_PER_JOB = 100


class Keyboard:
    """Standard input's lines, read in the background so that Enter can end a spoken turn."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(maxsize=100)
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        # Unbuffered: Python cannot exit while a thread holds a buffer's lock.
        with open(os.dup(sys.stdin.fileno()), "rb", buffering=0) as source:
            while line := source.readline(MAX_LINE_BYTES):
                self._lines.put(line.decode("utf-8-sig", "replace").strip())
        self._lines.put(None)

    def line(self, wait: bool) -> str | None:
        """None at the end of the input, or if nothing has been entered and we are not to wait."""
        try:
            line = self._lines.get(wait)
        except queue.Empty:
            return None
        if line is None:
            self._lines.put(None)
        return line


def _typed_words(line: str) -> tuple[Word, ...] | None:
    try:
        return split_text(line)
    except BadInput as error:
        notice(f"That turn was not taken: {error}.")
        return None


class Typed:
    echo = not sys.stdin.isatty()

    def __init__(self, keyboard: Keyboard, screen: Screen) -> None:
        self._keyboard, self._screen = keyboard, screen

    async def next_turn(self) -> tuple[Word, ...] | None:
        while True:
            if not self.echo:
                self._screen.prompt()
            if (line := self._keyboard.line(wait=True)) is None:
                return None
            if line and (words := _typed_words(line)) is not None:
                return words

    async def went_on(self) -> bool:
        return False


class Recorded:
    echo = True

    def __init__(self, paths: Sequence[Path], taker: TurnTaker) -> None:
        self._taker, self._steps = taker, (step for path in paths for step in self._steps_in(path))

    def _frames(self, path: Path) -> Iterator[Samples]:
        yield from read_frames(path)
        while self._taker.hearing.listener.stirring or self._taker.hearing.listener.phrases:
            yield SILENT_FRAME

    def _steps_in(self, path: Path) -> Iterator[Turn | bool]:
        """Each turn, and True now and then, so that no job is too long for Ctrl-C to wait for."""
        has_turn = False
        self._taker.reset(voice_too=True)  # Another recording may have another level.
        for number, frame in enumerate(self._frames(path), 1):
            self._taker.feed(frame)
            if turn := self._taker.decide():
                has_turn = True
                self._taker.reset()
                yield turn
            elif number % FRAMES_PER_JOB == 0:
                yield True
        if not has_turn:  # It is still a turn, which the tutor says that it could not hear.
            yield self._taker.finish()
            self._taker.reset()

    async def next_turn(self) -> Turn | None:
        while step := await asyncio.to_thread(next, self._steps, False):
            if isinstance(step, Turn):
                return step
        return None

    async def went_on(self) -> bool:
        return False


class Spoken:
    echo = True

    def __init__(
        self,
        microphone: Microphone,
        keyboard: Keyboard,
        taker: TurnTaker,
        screen: Screen,
        tagger: DisfluencyTagger,
        push_to_talk: bool,
    ) -> None:
        self._microphone, self._keyboard, self._taker = microphone, keyboard, taker
        self._screen, self._tagger, self._push_to_talk = screen, tagger, push_to_talk
        self._in_turn = self._ended_by_key = False

    def _show(self, state: str) -> None:
        self._screen.hearing(self._taker.words, state, self._tagger, self._taker.hearing.level)

    def _catch_up(self, wait: bool) -> None:
        for frame in self._microphone.frames(wait):
            self._taker.feed(frame)
        if self._microphone.lost_audio():
            self._taker.hearing.lost_audio = True

    def _hear(self, line: str | None) -> Turn | None:
        self._catch_up(wait=True)
        return self._taker.finish() if line == "" else self._taker.decide(self._push_to_talk)

    async def next_turn(self) -> Turn | tuple[Word, ...] | None:
        line: str | None = None
        if not self._in_turn:
            self._taker.reset(voice_too=self._push_to_talk)
            while (line := self._keyboard.line(wait=False)) == "":
                pass  # Enter, pressed while the tutor spoke, starts and ends nothing.
            if self._push_to_talk and line is None:
                self._show("press Enter, then speak")
                if (line := self._keyboard.line(wait=True)) is None:
                    return None
            self._microphone.listen()
        self._in_turn = True
        while True:
            line = line or self._keyboard.line(wait=False)
            self._ended_by_key = line is not None
            if line and (words := _typed_words(line)) is not None:
                self._stop_listening()
                return words
            if turn := await asyncio.to_thread(self._hear, line):
                return turn
            line = None
            if not self._push_to_talk and (advice := self._taker.notice()):
                notice(f"{advice} For that, start again with --push-to-talk.")
            self._show("take your time" if self._taker.in_pause else "listening")

    def _stop_listening(self) -> None:
        self._microphone.mute()
        self._in_turn = False

    async def went_on(self) -> bool:
        """Whether the learner has spoken again while the reply was being made. If not, the reply may begin."""
        if not self._ended_by_key:
            self._catch_up(wait=False)
            if self._taker.went_on:
                return True
        self._stop_listening()
        return False
