"""What a page has sent that has not yet been dealt with, within the limits of size and rate."""

import asyncio
import time
from collections import deque
from itertools import islice

from rasa_bot.web import limits, messages
from rasa_bot.web.limits import Allowance
from rasa_bot.web.page_connection import Refusal

MIN_AUDIO_MESSAGE_SECS = 0.01


class Inbox:
    def __init__(self, rate: float | None) -> None:
        self._rate = rate or 1
        self._words = Allowance(limits.MESSAGES_PER_SEC, limits.MESSAGE_BURST)
        self._sound = Allowance(limits.AUDIO_SPEED, limits.AUDIO_BURST_SECS)
        self._waiting: deque[tuple[float, messages.Message | bytes]] = deque()
        self._changed, self.closed = asyncio.Event(), False

    def put(self, data: str | bytes) -> None:
        if isinstance(data, bytes):
            allowed = self._sound.take(max(len(data) / 2 / self._rate, MIN_AUDIO_MESSAGE_SECS))
        else:
            allowed = self._words.take()
        if not allowed or len(self._waiting) > limits.AUDIO_BURST_SECS / MIN_AUDIO_MESSAGE_SECS:
            raise Refusal("too_fast", "That was too much, too fast.")
        self._waiting.append((time.monotonic(), data if isinstance(data, bytes) else messages.decode(data)))
        self._changed.set()

    def close(self) -> None:
        self.closed = True
        self._changed.set()

    async def first(self) -> messages.Message | bytes | None:
        """It stays until it is dropped. None once the inbox is closed."""
        while not self._waiting and not self.closed:
            self._changed.clear()
            await self._changed.wait()
        return None if self.closed else self._waiting[0][1]

    def sound(self, most: int | None = None) -> list[bytes]:
        """The chunks that came before any other message."""
        chunks = []
        for _, message in islice(self._waiting, most):
            if not isinstance(message, bytes):
                break
            chunks.append(message)
        return chunks

    def drop(self, count: int) -> None:
        for _ in range(count):
            self._waiting.popleft()

    @property
    def delay_secs(self) -> float:
        return time.monotonic() - self._waiting[0][0] if self._waiting else 0.0
