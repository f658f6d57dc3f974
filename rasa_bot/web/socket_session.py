"""One learner's WebSocket: their side of the same loop, listener and turn-taker as the terminal's."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from audio.files import wav_bytes
from audio.sound import RATE, DeviceUnavailable, Samples
from audio.voice import VOICE_RATE, Voice
from components.learner_language.words import BadInput, Word, split_text
from components.tutoring.lesson import SLOWER
from components.tutoring.record import Record
from rasa_bot.conversation.agent import Conversation
from rasa_bot.conversation.hearing import Recognisers
from rasa_bot.conversation.loop import converse
from rasa_bot.conversation.turn_taker import Turn
from rasa_bot.markup import Piece
from rasa_bot.web import limits, messages
from rasa_bot.web.inbox import Inbox
from rasa_bot.web.page_connection import PageConnection, Refusal, turn_message
from rasa_bot.web.speaking_queue import SpeakingQueue
from rasa_bot.web.streamed_speech import StreamedSpeech

CHUNKS_AT_ONCE = 10
TOLD_LATE_AFTER_SECS = 2.0
LAST_TURN_SECS = 20.0
"""How long a turn that is under way may take to be stored, once its page has left."""


@dataclass(frozen=True)
class SharedSpeech:
    """What all of a server's learners share."""

    recognisers: Recognisers
    voice: Voice
    queue: SpeakingQueue = field(default_factory=lambda: SpeakingQueue(limits.max_speakers()))


class SocketSession:
    def __init__(
        self,
        page: PageConnection,
        shared: SharedSpeech,
        conversation: Conversation,
        start: messages.Start,
        check_turn: Callable[[int], None],
    ) -> None:
        """`check_turn` raises if an answer to the tutor's turn of that number may no longer be stored."""
        self._page, self._conversation, self._check_turn = page, conversation, check_turn
        self._voice = shared.voice if start.voice and not conversation.lesson.done else None
        self._queue, self._inbox = shared.queue, Inbox(start.rate)
        taker = conversation.taker(shared.recognisers, self._voice)
        self._speech = StreamedSpeech(taker, start.rate or RATE, conversation.level, start.push_to_talk)
        self._listening = self._ended_by_key = self._told_late = False
        self._last_line = ""
        self._shown: object = None

    async def run(self, last: Record) -> None:
        """Until the role-play or the connection ends. A turn that is under way is stored first."""
        receiving = asyncio.create_task(self._receive())
        talking = asyncio.create_task(converse(self._conversation, self, last))
        try:
            endings: list[asyncio.Future[Any]] = [talking, self._page.ended]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            self._inbox.close()
            if (await asyncio.wait([talking], timeout=LAST_TURN_SECS))[0]:
                talking.result()
            if self._page.ended.done() and (why := self._page.ended.result()):
                raise why
        finally:
            self._queue.leave(self)
            receiving.cancel()
            talking.cancel()

    async def _receive(self) -> None:
        try:
            while (data := await self._page.receive(limits.IDLE_SECS)) is not None:
                self._inbox.put(data)
                if self._listening and isinstance(data, bytes):
                    await self._note_delay(self._inbox.delay_secs)
            raise Refusal("idle", "This talk was left for a long time, so it is paused.")
        except asyncio.CancelledError:
            if not self._inbox.closed:
                self._page.end()
        except Exception as error:
            self._page.end(error)

    async def _note_delay(self, secs: float) -> None:
        self._queue.note_delay(secs)
        if secs > TOLD_LATE_AFTER_SECS and not self._told_late:
            self._told_late = True
            await self._page.notify("late", "The tutor is busy, and will answer late. You need not say it again.")

    async def next_turn(self) -> Turn | tuple[Word, ...] | None:
        while (message := await self._inbox.first()) is not None:
            self._ended_by_key = not isinstance(message, bytes)
            turn = await (self._hear() if isinstance(message, bytes) else self._obey(message))
            if turn is not None:
                await asyncio.to_thread(self._check_turn, self._conversation.lesson.turn)
                return turn
        return None

    async def _hear(self) -> Turn | None:
        chunks = self._inbox.sound(CHUNKS_AT_ONCE)
        if not self._listening:
            self._inbox.drop(len(chunks))
            return None
        heard = await asyncio.to_thread(self._speech.hear, chunks)
        self._inbox.drop(heard.chunks_used)
        await self._show(heard.words, heard.in_pause)
        if heard.advice:
            await self._page.notify("noisy", heard.advice)
        return heard.turn

    async def _show(self, words: list[Piece], in_pause: bool) -> None:
        if (words, in_pause) != self._shown:
            self._shown = words, in_pause
            self._queue.keep_place(self)
            await self._page.send({"type": "hearing", "state": "waiting" if in_pause else "listening", "words": words})

    async def _obey(self, message: messages.Message) -> Turn | tuple[Word, ...] | None:
        self._inbox.drop(1)
        match message:
            case messages.Listen():
                await self._listen()
            case messages.Finished() if self._listening:
                return await asyncio.to_thread(self._speech.taker.finish)
            case messages.Again(slower):
                self._listening = False
                speed = self._conversation.lesson.speed * (SLOWER if slower else 1.0)
                await self._play(await self.voiced(self._last_line, speed))
            case messages.Text(text, after):
                try:
                    if after not in (None, self._conversation.lesson.turn):
                        raise BadInput("it does not answer the tutor's last line")
                    return split_text(text)
                except BadInput as error:
                    await self._page.notify("not_taken", f"That turn was not taken: {error}.")
                    await self._play(None)
        return None

    async def _listen(self) -> None:
        self._speech.taker.reset()
        position = self._queue.position(self)
        self._listening, self._told_late, self._shown = not position, False, None
        if position:
            place = "next" if position == 1 else f"number {position} in the queue"
            await self._page.notify("busy", f"Too many people are speaking just now. You are {place}. You can type.")
        else:
            await self._show([], in_pause=False)

    async def went_on(self) -> bool:
        if self._ended_by_key:
            return False
        chunks = self._inbox.sound()
        went_on = await asyncio.to_thread(self._speech.went_on, chunks)
        self._inbox.drop(len(chunks))
        return went_on

    async def deliver(self, record: Record, waited_secs: float | None, sound: Samples | None) -> None:
        self._listening, self._last_line = False, record.tutor.say
        await self._page.send(turn_message(record, waited_secs))
        await self._play(sound)

    async def voiced(self, line: str, speed: float) -> Samples | None:
        if self._voice is None or self._inbox.closed:
            return None
        try:
            return await asyncio.to_thread(self._voice.synthesise, line, speed)
        except DeviceUnavailable as error:
            self._voice = None
            await self._page.notify("no_voice", f"The tutor's lines will only be shown. {error}")
            return None

    async def _play(self, sound: Samples | None) -> None:
        if sound is None:
            await self._page.send({"type": "silent"})
        else:
            await self._page.send(await asyncio.to_thread(wav_bytes, sound, VOICE_RATE))
