"""`uptake serve`."""

import asyncio
import gc
import socket
import sys
import webbrowser
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from ssl import SSLContext
from typing import Any

from audio.voice import Voice
from components.learner_language.words import BadInput
from rasa_bot.conversation.hearing import Recognisers
from rasa_bot.records.codes import has_secret, random_code, set_secret
from rasa_bot.records.store import RecordStore
from rasa_bot.terminal import notice, out
from rasa_bot.web.access import LOOPBACK_NAMES, AccessControl, is_loopback, load_codes
from rasa_bot.web.addresses import ServerAddresses
from rasa_bot.web.certificate import own_certificate, public_part, server_context

# More threads than cores, so that one learner's long phrase does not hold up another's next frame.
THREADS = 24
# A turn gives up the interpreter at every query and model call, and each time waits this long for a report's thread.
SWITCH_THREADS_SECS = 0.0005


def _bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise BadInput(f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port.") from error


def serve(options: Namespace) -> None:
    listening, records = _bind(options.host, options.port), RecordStore(options.endpoints, remembers_guest=False)
    everywhere = listening.getsockname()[0] in ("0.0.0.0", "::")
    names = [*options.name, socket.gethostname() if everywhere else options.host]
    codes = load_codes() if options.name or options.certificate or not is_loopback(listening.getsockname()[0]) else None
    self_signed = own_certificate([*names, *LOOPBACK_NAMES]) if codes and not options.certificate else None
    tls = server_context(*options.certificate or [self_signed]) if codes else None
    access_control = AccessControl(names, codes, records.database)
    if new_secret := random_code(20) if options.new_secret else None:
        set_secret(records.database, new_secret)
    port = listening.getsockname()[1]
    addresses = ServerAddresses("https" if tls else "http", options.name, None if everywhere else options.host, port)

    def announce() -> None:
        address, *others = addresses.all()
        out.print(f"Learners: {address}/\nTeachers: {address}/teacher")
        if everywhere and others:
            out.print(f"Also at: {', '.join(others)}")
        if codes:
            out.print(f"Class code: {codes.learner}")
        if secret := new_secret or access_control.server_secret():
            out.print(f"Teacher's secret: {secret}")
        elif has_secret(records.database):
            out.print("The teacher's secret is the one that was set in the page. --new-secret replaces it.")
        out.print("Ctrl-C stops the server.")
        if not options.no_browser and out.is_terminal:
            webbrowser.open(address)

    with closing(Voice()) as voice:
        recognisers = Recognisers.load(notice)
        from rasa_bot.web.app import build
        from rasa_bot.web.socket_session import SharedSpeech

        app = build(access_control, records, SharedSpeech(recognisers, voice))
        app.ctx.addresses, app.ctx.certificate = addresses, self_signed and public_part(self_signed)
        sys.setswitchinterval(SWITCH_THREADS_SECS)
        gc.freeze()  # Every full collection would go through all of Rasa's objects, while all the learners wait.
        asyncio.run(_run(app, listening, tls, announce))


async def _run(app: Any, listening: socket.socket, tls: SSLContext | None, announce: Any) -> None:
    from sanic.server.protocols.websocket_protocol import WebSocketProtocol

    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
    server = await app.create_server(sock=listening, ssl=tls, protocol=WebSocketProtocol, return_asyncio_server=True)
    await server.startup()
    announce()
    await server.serve_forever()
