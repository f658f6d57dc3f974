"""The web application: its pages, and what every request passes through."""

from pathlib import Path

import rasa_bot.silence_rasa  # noqa: F401

# isort: split
import msgspec
from rasa.core.channels.channel import register
from sanic import HTTPResponse, Request, Sanic, response
from sanic.exceptions import SanicException

from rasa_bot.conversation.agent import load_agent
from rasa_bot.failures import plain_message
from rasa_bot.records.store import RecordStore
from rasa_bot.rendering import render
from rasa_bot.terminal import err
from rasa_bot.web import class_pages, editor, learner_pages, library_pages, limits, sign_in, teacher
from rasa_bot.web.access import AccessControl
from rasa_bot.web.channel import TutorChannel
from rasa_bot.web.socket_session import SharedSpeech

SCRIPTS = {path.name: path for path in Path(__file__).with_name("static").glob("*.js")}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; form-action 'self'; "
        "base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


async def _add_headers(request: Request, reply: HTTPResponse) -> None:
    reply.headers.update(HEADERS)


async def _explain(request: Request, error: Exception) -> HTTPResponse:
    if isinstance(error, SanicException | msgspec.MsgspecError | RecursionError):
        message, status = str(error), getattr(error, "status_code", 400)
    elif plain := plain_message(error):
        message, status = plain, 400
    else:
        err.print_exception()
        message, status = "Something went wrong. The server's window says what.", 500
    if "text/html" in request.headers.get("Accept", ""):
        return response.html(render("problem.html", message=message), status)
    return response.text(message, status)


async def script(request: Request, name: str) -> HTTPResponse:
    if name not in SCRIPTS:
        return response.text("There is no such script.", 404)
    return response.raw(SCRIPTS[name].read_bytes(), content_type="text/javascript; charset=utf-8")


def build(access_control: AccessControl, records: RecordStore, speech: SharedSpeech) -> Sanic:
    app = Sanic("uptake", configure_logging=False)
    app.config.update(
        REQUEST_MAX_SIZE=limits.MAX_MESSAGE_BYTES,
        WEBSOCKET_MAX_SIZE=limits.MAX_MESSAGE_BYTES,
        MOTD=False,
        ACCESS_LOG=False,
    )
    app.ctx.access_control, app.ctx.records, app.ctx.agent = access_control, records, load_agent(records)
    app.register_middleware(sign_in.guard, "request")
    app.register_middleware(_add_headers, "response")
    app.error_handler.add(Exception, _explain)
    app.add_route(script, "/static/<name>")
    app.blueprint([sign_in.pages, learner_pages.pages, class_pages.pages, teacher.pages])
    app.blueprint([editor.pages, library_pages.pages])
    register([TutorChannel(app.ctx.agent, records, speech)], app, route="/webhooks/")
    return app
