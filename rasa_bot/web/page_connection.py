"""The far end of one WebSocket, and what is sent to it."""

import asyncio
import contextlib
from typing import Any, Literal

import msgspec
from sanic.exceptions import ServerError, WebsocketClosed

from components.learner_language.words import BadInput
from components.tutoring.record import Record
from rasa_bot.markup import marked

NoticeReason = Literal["not_taken", "no_voice", "busy", "late", "noisy"]
RefusalReason = Literal["full", "too_fast", "idle", "elsewhere", "signed_out", "gone"]
LINGER_SECS = 1.0


class Refusal(BadInput):
    """Ends the connection, for a reason that a page can act on. The talk itself is kept."""

    def __init__(self, reason: RefusalReason, text: str) -> None:
        super().__init__(text)
        self.reason = reason


def open_elsewhere() -> Refusal:
    return Refusal("elsewhere", "This talk has gone on in another tab or window.")


def turn_message(record: Record, waited_secs: float | None = None) -> dict[str, object]:
    return {
        "type": "turn",
        "number": record.lesson.turn,
        "heard": marked(record.heard) if record.heard else None,
        "move": record.tutor.move,
        "say": record.tutor.before_summary.strip(),
        "summary": record.tutor.summary,
        "waited_secs": waited_secs,
        "goals_met": record.lesson.goals_met,
        "done": record.lesson.done,
        "left": record.lesson.left,
    }


class PageConnection:
    def __init__(self, socket: Any) -> None:
        self._socket, self._refused = socket, False
        self.ended: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        """Holds why, unless the page simply left."""

    def end(self, why: Exception | None = None) -> None:
        if not self.ended.done():
            self.ended.set_result(why)

    async def receive(self, secs: float) -> str | bytes | None:
        """None if nothing came in that time."""
        try:
            data: str | bytes | None = await self._socket.recv(secs)
        except WebsocketClosed:
            raise asyncio.CancelledError from None  # As Sanic does when the page leaves during the wait.
        return data

    async def send(self, message: dict[str, object] | bytes) -> None:
        """A page that has left is no reason to drop the turn that it sent."""
        with contextlib.suppress(WebsocketClosed, ServerError):
            if not self.ended.done() or self.ended.result():
                await self._socket.send(
                    message if isinstance(message, bytes) else msgspec.json.encode(message).decode()
                )

    async def notify(self, reason: NoticeReason, text: str) -> None:
        await self.send({"type": "notice", "reason": reason, "text": text})

    async def refuse(self, text: str, reason: RefusalReason | None = None) -> None:
        self._refused = True
        await self.send({"type": "refused", "text": text} | ({"reason": reason} if reason else {}))

    async def linger(self) -> None:
        """Closing while the page still sends resets the connection, and a refusal that it has not read is lost."""
        if self._refused:
            await asyncio.sleep(LINGER_SECS)
