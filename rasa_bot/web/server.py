"""`uptake serve`."""

import asyncio
import socket
import webbrowser
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from ssl import SSLContext
from typing import Any

from audio.voice import Voice
from components.learner_language.words import BadInput
from rasa_bot.conversation.hearing import Recognisers
from rasa_bot.records.store import RecordStore
from rasa_bot.terminal import notice, out
from rasa_bot.web.access import LOOPBACK_NAMES, AccessControl, is_loopback, load_codes
from rasa_bot.web.certificate import own_certificate, server_context

# More threads than cores, so that one learner's long phrase does not hold up another's next frame.
THREADS = 24


def _bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise BadInput(f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port.") from error


def serve(options: Namespace) -> None:
    listening, records = _bind(options.host, options.port), RecordStore(options.endpoints)
    everywhere = listening.getsockname()[0] in ("0.0.0.0", "::")
    names = [*options.name, socket.gethostname() if everywhere else options.host]
    codes = load_codes() if options.name or options.certificate or not is_loopback(listening.getsockname()[0]) else None
    tls = server_context(*options.certificate or [own_certificate([*names, *LOOPBACK_NAMES])]) if codes else None
    shown = f"[{names[0]}]" if ":" in names[0] else names[0]
    address = f"{'https' if tls else 'http'}://{shown}:{listening.getsockname()[1]}"

    def announce() -> None:
        out.print(f"Learners: {address}/\nTeachers: {address}/teacher")
        if codes:
            out.print(f"Class code: {codes.learner}\nTeacher's secret: {codes.teacher}")
        out.print("Ctrl-C stops the server.")
        if not options.no_browser and out.is_terminal:
            webbrowser.open(address)

    with closing(Voice()) as voice:
        recognisers = Recognisers.load(notice)
        from rasa_bot.web.app import build
        from rasa_bot.web.socket_session import SharedSpeech

        asyncio.run(
            _run(
                build(AccessControl(names, codes), records, SharedSpeech(recognisers, voice)), listening, tls, announce
            )
        )


async def _run(app: Any, listening: socket.socket, tls: SSLContext | None, announce: Any) -> None:
    from sanic.server.protocols.websocket_protocol import WebSocketProtocol

    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
    server = await app.create_server(sock=listening, ssl=tls, protocol=WebSocketProtocol, return_asyncio_server=True)
    await server.startup()
    announce()
    await server.serve_forever()
