"""A learner at the server's WebSocket, without a browser."""

import asyncio
import contextlib
import json
from typing import Any

from websockets.exceptions import ConnectionClosed
from websockets.legacy.client import connect

Message = dict[str, Any]
TIMEOUT_SECS = 60


class Client:
    """Each has an event loop of its own, so that many can run in threads."""

    def __init__(self, address: str, **options: Any) -> None:
        self._address, self._options = address.replace("http", "ws", 1) + "/webhooks/uptake/talk", options
        self._loop = asyncio.new_event_loop()
        self.opened: Message = {}

    def __enter__(self) -> "Client":
        async def opening() -> Any:
            return await connect(self._address, max_size=None, compression=None, close_timeout=0.2, **self._options)

        self._socket = self._loop.run_until_complete(opening())
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.run_until_complete(self._socket.close())
        self._loop.close()

    def send(self, *messages: Message | str | bytes) -> None:
        with contextlib.suppress(ConnectionClosed):  # The server's last words say why.
            for message in messages:
                self._loop.run_until_complete(
                    self._socket.send(json.dumps(message) if isinstance(message, dict) else message)
                )

    def receive(self, *types: str, secs: float = TIMEOUT_SECS) -> Message:
        """The next message of one of these types. The tutor's sound has the type `speech`."""

        async def receiving() -> Message:
            while True:
                data = await self._socket.recv()
                message: Message = {"type": "speech", "wav": data} if isinstance(data, bytes) else json.loads(data)
                self.opened = message if message["type"] == "opened" else self.opened
                if message["type"] in types:
                    return message

        return self._loop.run_until_complete(asyncio.wait_for(receiving(), secs))

    def start(self, roleplay: str, **wanted: object) -> Message:
        self.send({"type": "start", "roleplay": roleplay, "voice": False, **wanted})
        return self.receive("turn", "refused")

    def say(self, text: str) -> Message:
        self.send({"type": "text", "text": text})
        return self.receive("turn", "refused")
