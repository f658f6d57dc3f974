"""Where the learner's turns come from: a keyboard, recordings, or a microphone."""

import os
import queue
import sys
import threading
from collections.abc import Iterator, Sequence
from itertools import repeat
from pathlib import Path

from audio.devices import Microphone
from audio.files import read_frames
from audio.sound import SILENT_FRAME, Samples
from components.disfluency_tagging.tagger import DisfluencyTagger
from components.learner_language.words import BadInput, split_text
from rasa_bot.talk.screen import Screen
from rasa_bot.talk.turn_taker import Turn, TurnTaker
from rasa_bot.terminal import notice

MAX_LINE_BYTES = 1_000_000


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


def _typed_turn(line: str) -> Turn | None:
    try:
        return Turn(split_text(line))
    except BadInput as error:
        notice(f"That turn was not taken: {error}.")
        return None


class Typed:
    echo = not sys.stdin.isatty()

    def __init__(self, keyboard: Keyboard, screen: Screen) -> None:
        self._keyboard, self._screen = keyboard, screen

    def next_turn(self) -> Turn | None:
        while True:
            if not self.echo:
                self._screen.prompt()
            if (line := self._keyboard.line(wait=True)) is None:
                return None
            if line and (turn := _typed_turn(line)):
                return turn

    def went_on(self) -> bool:
        return False


class Recorded:
    echo = True

    def __init__(self, paths: Sequence[Path], taker: TurnTaker) -> None:
        self._taker, self._turns = taker, (turn for path in paths for turn in self._turns_in(path))

    def _decided(self, frames: Iterator[Samples]) -> Iterator[Turn]:
        for frame in frames:
            self._taker.feed(frame)
            if turn := self._taker.decide():
                self._taker.reset()
                yield turn

    def _turns_in(self, path: Path) -> Iterator[Turn]:
        """A recording with nothing in it is still a turn, which the tutor says that it could not hear."""
        turn, listener = None, self._taker.hearing.listener
        for turn in self._decided(read_frames(path)):
            yield turn
        while listener.stirring or listener.phrases:
            for turn in self._decided(repeat(SILENT_FRAME, 1)):
                yield turn
        if turn is None:
            yield Turn((), 0.0)

    def next_turn(self) -> Turn | None:
        return next(self._turns, None)

    def went_on(self) -> bool:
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

    def next_turn(self) -> Turn | None:
        if not self._in_turn:
            self._taker.reset()
            line: str | None = ""
            while line == "":  # Enter, pressed while the tutor spoke, starts and ends nothing.
                line = self._keyboard.line(wait=False)
            if self._push_to_talk and line is None:
                self._show("press Enter, then speak")
                if (line := self._keyboard.line(wait=True)) is None:
                    return None
            if line and (typed := _typed_turn(line)):
                self._ended_by_key = True
                return typed
            self._microphone.listen()
        self._in_turn = True
        while True:
            self._catch_up(wait=True)
            line = self._keyboard.line(wait=False)
            self._ended_by_key = line is not None
            turn = (
                self._taker.finish()
                if line == ""
                else _typed_turn(line)
                if line
                else self._taker.decide(self._push_to_talk)
            )
            if turn:
                return turn
            self._show("take your time" if self._taker.in_pause else "listening")

    def went_on(self) -> bool:
        """Whether the learner has spoken again while the reply was being made. If not, the reply may begin."""
        if not self._ended_by_key:
            self._catch_up(wait=False)
            if self._taker.went_on:
                return True
        self._microphone.mute()
        self._in_turn = False
        return False
