"""One page at a time has a talk: the one that opened it last."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rasa_bot.web.page_connection import PageConnection, open_elsewhere


class OpenTalks:
    def __init__(self) -> None:
        self._holders: dict[str, tuple[PageConnection, asyncio.Event]] = {}

    @asynccontextmanager
    async def held_by(self, page: PageConnection, talk_id: str) -> AsyncIterator[None]:
        """Waits until the page before has had its last turn stored, so that this one is shown it."""
        while talk_id in self._holders:
            earlier, released = self._holders[talk_id]
            earlier.end(open_elsewhere())
            await released.wait()
        self._holders[talk_id] = page, asyncio.Event()
        try:
            yield
        finally:
            self._holders.pop(talk_id)[1].set()
