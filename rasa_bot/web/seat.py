"""One learner's WebSocket: their sound goes to the same listener and turn-taker as the terminal's."""

import asyncio
from collections import deque
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np

from audio.files import wav_bytes
from audio.sound import DeviceUnavailable, Framer
from audio.voice import VOICE_RATE, Voice
from components.disfluency_tagging.tagger import TagStream
from components.learner_language.analyzer import shared_analyzer
from components.learner_language.words import BadInput, split_text
from components.tutoring.record import Record
from rasa_bot.markup import marked, tagged
from rasa_bot.talk.hearing import Ears
from rasa_bot.talk.mouth import SLOWER, speed_for
from rasa_bot.talk.turn_taker import Turn, taker_for
from rasa_bot.talk.tutor import Conversation
from rasa_bot.web import limits, messages
from rasa_bot.web.limits import Allowance

MIN_AUDIO_MESSAGE_SECS = 0.01


@dataclass(frozen=True)
class Room:
    """What all of a server's learners share."""

    ears: Ears
    voice: Voice


def turn_message(record: Record, waited_secs: float | None = None) -> dict[str, object]:
    return {
        "type": "turn",
        "heard": marked(record.heard) if record.heard else None,
        "move": record.tutor.move,
        "say": record.tutor.say.removesuffix(record.tutor.summary or "").strip(),
        "summary": record.tutor.summary,
        "waited_secs": waited_secs,
        "done": record.lesson.done,
    }


async def send(socket: Any, message: dict[str, object]) -> None:
    await socket.send(msgspec.json.encode(message).decode())


class Seat:
    def __init__(self, socket: Any, room: Room, conversation: Conversation, start: messages.Start) -> None:
        self._socket, self._conversation, self._start = socket, conversation, start
        self._voice = room.voice if start.voice else None
        self._taker = taker_for(conversation, room.ears, self._voice)
        self._framer, self._tags = Framer(start.rate or 16_000), TagStream(shared_analyzer().tagger, conversation.level)
        self._inbox: deque[messages.Message | bytes] = deque()
        self._arrived = asyncio.Event()
        self._listening, self._last_line = False, ""
        self._shown: object = None

    async def run(self, last: Record) -> None:
        """Until the role-play ends. The page may leave sooner, which cancels this."""
        await self._deliver(last, None, await self._speech(last.tutor.say))
        tasks = [asyncio.create_task(work) for work in (self._receive(), self._work())]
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

    async def _work(self) -> None:
        while not self._conversation.lesson.done:
            while not self._inbox:
                self._arrived.clear()
                await self._arrived.wait()
            if isinstance(self._inbox[0], bytes):
                await self._hear()
            else:
                await self._obey(self._inbox.popleft())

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

    async def _hear(self) -> None:
        sound = self._sound_so_far()
        if not self._listening:
            return
        turn, shown = await asyncio.to_thread(self._decide, sound)
        if turn:
            await self._answer(turn, may_go_on=True)
        elif shown != self._shown:
            self._shown = shown
            await send(self._socket, shown)

    async def _obey(self, message: messages.Message | bytes) -> None:
        match message:
            case messages.Listen():
                self._taker.reset()
                self._listening, self._shown = True, None
            case messages.Finished() if self._listening:
                await self._answer(await asyncio.to_thread(self._taker.finish))
            case messages.Again(slower):
                self._listening = False
                await self._play(await self._speech(self._last_line, SLOWER if slower else 1.0))
            case messages.Text(text):
                try:
                    words = split_text(text)
                except BadInput as error:
                    await send(self._socket, {"type": "notice", "text": f"That turn was not taken: {error}."})
                    return await self._play(None)
                # Rasa's graph runs on the event loop; this leaves it only cached results to fetch.
                await asyncio.to_thread(self._conversation.foresee_words, words)
                await self._answer(Turn(words))
        return None

    async def _answer(self, turn: Turn, may_go_on: bool = False) -> None:
        record = await self._conversation.say(turn.words)
        speech = await self._speech(record.tutor.say)
        if may_go_on:
            await asyncio.to_thread(self._feed, self._sound_so_far())
            if self._taker.went_on:
                return self._conversation.take_back()
        return await self._deliver(record, turn.waited_secs, speech)

    async def _deliver(self, record: Record, waited_secs: float | None, speech: bytes | None) -> None:
        self._listening, self._last_line = False, record.tutor.say
        await send(self._socket, turn_message(record, waited_secs))
        await self._play(speech)

    async def _speech(self, line: str, pace: float = 1.0) -> bytes | None:
        if self._voice is None:
            return None
        try:
            sound = await asyncio.to_thread(self._voice.synthesise, line, pace * speed_for(self._conversation.lesson))
        except DeviceUnavailable as error:
            self._voice = None
            await send(self._socket, {"type": "notice", "text": f"The tutor's lines will only be shown. {error}"})
            return None
        return wav_bytes(sound, VOICE_RATE)

    async def _play(self, speech: bytes | None) -> None:
        await (self._socket.send(speech) if speech else send(self._socket, {"type": "silent"}))
