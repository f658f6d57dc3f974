"""A page's stream of sound, on its way to the turn-taker. These methods are slow, and are called in a thread."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from audio.sound import Framer
from components.disfluency_tagging.tagger import TagStream
from components.turn_analysis.analyzer import shared_analyzer
from rasa_bot.conversation.turn_taker import Turn, TurnTaker
from rasa_bot.markup import Piece, tagged


@dataclass(frozen=True)
class Heard:
    chunks_used: int
    turn: Turn | None
    """If it is over."""
    words: list[Piece]
    in_pause: bool
    advice: str | None


class StreamedSpeech:
    def __init__(self, taker: TurnTaker, rate: float, level: int, push_to_talk: bool) -> None:
        self.taker, self._push_to_talk = taker, push_to_talk
        self._framer, self._tags = Framer(rate), TagStream(shared_analyzer().tagger, level)

    def _feed(self, chunk: bytes) -> None:
        for frame in self._framer.frames(np.frombuffer(chunk, "<i2", len(chunk) // 2) / np.float32(32768)):
            self.taker.feed(frame)

    def hear(self, chunks: Sequence[bytes]) -> Heard:
        """Decides after each chunk, so that a busy server ends a turn at the same place as an idle one."""
        used, turn = 0, None
        while used < len(chunks) and turn is None:
            self._feed(chunks[used])
            used, turn = used + 1, self.taker.decide(self._push_to_talk)
        self._tags.update(words := self.taker.words)
        advice = None if self._push_to_talk else self.taker.notice()
        return Heard(used, turn, tagged(words, self._tags.tags().roles), self.taker.in_pause, advice)

    def went_on(self, chunks: Sequence[bytes]) -> bool:
        for chunk in chunks:
            self._feed(chunk)
        return self.taker.went_on
