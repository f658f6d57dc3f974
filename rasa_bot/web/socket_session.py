"""One learner's WebSocket: their side of the same loop, listener and turn-taker as the terminal's."""

import asyncio
from collections import deque
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np

from audio.files import wav_bytes
from audio.sound import DeviceUnavailable, Framer, Samples
from audio.voice import VOICE_RATE, Voice
from components.disfluency_tagging.tagger import TagStream
from components.learner_language.words import BadInput, Word, split_text
from components.turn_analysis.analyzer import shared_analyzer
from components.tutoring.lesson import SLOWER
from components.tutoring.record import Record
from rasa_bot.conversation.agent import Conversation
from rasa_bot.conversation.hearing import Recognisers
from rasa_bot.conversation.loop import converse
from rasa_bot.conversation.turn_taker import Turn
from rasa_bot.markup import marked, tagged
from rasa_bot.web import limits, messages
from rasa_bot.web.limits import Allowance

MIN_AUDIO_MESSAGE_SECS = 0.01


@dataclass(frozen=True)
class SharedSpeech:
    """What all of a server's learners share."""

    recognisers: Recognisers
    voice: Voice


def turn_message(record: Record, waited_secs: float | None = None) -> dict[str, object]:
    return {
        "type": "turn",
        "heard": marked(record.heard) if record.heard else None,
        "move": record.tutor.move,
        "say": record.tutor.say.removesuffix(record.tutor.summary or "").strip(),
        "summary": record.tutor.summary,
        "waited_secs": waited_secs,
        "goals_met": record.lesson.goals_met,
        "done": record.lesson.done,
        "left": record.lesson.left,
    }


async def send(socket: Any, message: dict[str, object]) -> None:
    await socket.send(msgspec.json.encode(message).decode())


class SocketSession:
    def __init__(self, socket: Any, speech: SharedSpeech, conversation: Conversation, start: messages.Start) -> None:
        self._socket, self._conversation, self._start = socket, conversation, start
        self._voice = speech.voice if start.voice else None
        self._taker = conversation.taker(speech.recognisers, self._voice)
        self._framer, self._tags = Framer(start.rate or 16_000), TagStream(shared_analyzer().tagger, conversation.level)
        self._inbox: deque[messages.Message | bytes] = deque()
        self._arrived = asyncio.Event()
        self._listening, self._ended_by_key, self._last_line = False, False, ""
        self._shown: object = None

    async def run(self, last: Record) -> None:
        """Until the role-play ends. The page may leave sooner, which cancels this."""
        tasks = [asyncio.create_task(work) for work in (self._receive(), converse(self._conversation, self, last))]
        try:
            finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finished.pop().result()
        finally:
            for task in tasks:
                task.cancel()

    async def _receive(self) -> None:
        words = Allowance(limits.MESSAGES_PER_SEC, limits.MESSAGE_BURST)
        sound = Allowance(limits.AUDIO_SPEED, limits.AUDIO_BURST_SECS)
        while (data := await self._socket.recv(limits.IDLE_SECS)) is not None:
            if isinstance(data, bytes):
                allowed = sound.take(max(len(data) / 2 / (self._start.rate or 1), MIN_AUDIO_MESSAGE_SECS))
            else:
                allowed = words.take()
            if not allowed or len(self._inbox) > limits.AUDIO_BURST_SECS / MIN_AUDIO_MESSAGE_SECS:
                raise BadInput("That was too much, too fast. Please start again.")
            self._inbox.append(data if isinstance(data, bytes) else messages.decode(data))
            self._arrived.set()
        raise BadInput("The talk was left for a long time, and has been closed.")

    async def next_turn(self) -> Turn | tuple[Word, ...]:
        while True:
            while not self._inbox:
                self._arrived.clear()
                await self._arrived.wait()
            self._ended_by_key = not isinstance(self._inbox[0], bytes)
            if (turn := await (self._obey(self._inbox.popleft()) if self._ended_by_key else self._hear())) is not None:
                return turn

    def _sound_so_far(self) -> bytes:
        chunks = []
        while self._inbox and isinstance(chunk := self._inbox[0], bytes):
            chunks.append(chunk[: len(chunk) // 2 * 2])
            self._inbox.popleft()
        return b"".join(chunks)

    def _feed(self, sound: bytes) -> None:
        for frame in self._framer.frames(np.frombuffer(sound, "<i2") / np.float32(32768)):
            self._taker.feed(frame)

    def _decide(self, sound: bytes) -> tuple[Turn | None, dict[str, object]]:
        self._feed(sound)
        turn, words = self._taker.decide(self._start.push_to_talk), self._taker.words
        self._tags.update(words)
        state = "waiting" if self._taker.in_pause else "listening"
        return turn, {"type": "hearing", "state": state, "words": tagged(words, self._tags.tags().roles)}

    async def _hear(self) -> Turn | None:
        sound = self._sound_so_far()
        if not self._listening:
            return None
        turn, shown = await asyncio.to_thread(self._decide, sound)
        if not turn and shown != self._shown:
            self._shown = shown
            await send(self._socket, shown)
        return turn

    async def _obey(self, message: messages.Message | bytes) -> Turn | tuple[Word, ...] | None:
        match message:
            case messages.Listen():
                self._taker.reset()
                self._listening, self._shown = True, None
            case messages.Finished() if self._listening:
                return await asyncio.to_thread(self._taker.finish)
            case messages.Again(slower):
                self._listening = False
                speed = self._conversation.lesson.speed * (SLOWER if slower else 1.0)
                await self._play(await self.voiced(self._last_line, speed))
            case messages.Text(text):
                try:
                    return split_text(text)
                except BadInput as error:
                    await send(self._socket, {"type": "notice", "text": f"That turn was not taken: {error}."})
                    await self._play(None)
        return None

    async def went_on(self) -> bool:
        if self._ended_by_key:
            return False
        await asyncio.to_thread(self._feed, self._sound_so_far())
        return self._taker.went_on

    async def deliver(self, record: Record, waited_secs: float | None, sound: Samples | None) -> None:
        self._listening, self._last_line = False, record.tutor.say
        await send(self._socket, turn_message(record, waited_secs))
        await self._play(sound)

    async def voiced(self, line: str, speed: float) -> Samples | None:
        if self._voice is None:
            return None
        try:
            return await asyncio.to_thread(self._voice.synthesise, line, speed)
        except DeviceUnavailable as error:
            self._voice = None
            await send(self._socket, {"type": "notice", "text": f"The tutor's lines will only be shown. {error}"})
            return None

    async def _play(self, sound: Samples | None) -> None:
        if sound is None:
            await send(self._socket, {"type": "silent"})
        else:
            await self._socket.send(wav_bytes(sound, VOICE_RATE))
