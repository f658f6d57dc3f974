"""The web application: the access check that every request passes, and the learner's pages."""

import asyncio
from pathlib import Path

import rasa_bot.silence_rasa  # noqa: F401

# isort: split
import msgspec
from rasa.core.channels.channel import register
from sanic import HTTPResponse, Request, Sanic, response
from sanic.exceptions import SanicException

from rasa_bot.authoring import catalogue
from rasa_bot.conversation.agent import load_agent
from rasa_bot.failures import plain_message
from rasa_bot.records import documents
from rasa_bot.records.store import RecordStore
from rasa_bot.rendering import render
from rasa_bot.terminal import err
from rasa_bot.web import limits, teacher
from rasa_bot.web.access import COOKIE, AccessControl, Role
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


def _ask_for_code(role: Role, message: str = "", status: int = 401) -> HTTPResponse:
    return response.html(render("enter.html", role=role, message=message), status)


async def _guard(request: Request) -> HTTPResponse | None:
    access_control: AccessControl = request.app.ctx.access_control
    if not access_control.is_ours(request.headers.get("Host", ""), request.headers.get("Origin")):
        return response.text("This server does not answer to that name or that page. See `uptake serve --name`.", 403)
    request.ctx.role = role = access_control.role_of(request.cookies.get(COOKIE, ""))
    # By the route that was found, not by the path's spelling.
    route = request.route.name if request.route else ""
    if f".{teacher.pages.name}." in route and role != "teacher":
        return _ask_for_code("teacher")
    return _ask_for_code("learner") if role is None and not route.endswith(".enter") else None


async def _add_headers(request: Request, reply: HTTPResponse) -> None:
    reply.headers.update(HEADERS)


async def _explain(request: Request, error: Exception) -> HTTPResponse:
    if isinstance(error, SanicException | msgspec.MsgspecError | RecursionError):
        return response.text(str(error), getattr(error, "status_code", 400))
    if message := plain_message(error):
        return response.text(message, 400)
    err.print_exception()
    return response.text("Something went wrong. The server's window says what.", 500)


async def enter(request: Request) -> HTTPResponse:
    access_control: AccessControl = request.app.ctx.access_control
    role: Role = "teacher" if request.form.get("role") == "teacher" else "learner"
    tries = access_control.wrong_codes(request.ip)
    if tries.left < 1:
        return _ask_for_code(role, "Too many wrong codes. Wait a minute, and try again.", 429)
    if (cookie := access_control.cookie_for(role, request.form.get("code", ""))) is None:
        tries.take()
        return _ask_for_code(role, "That is not right. Please try again.")
    kept = {"Set-Cookie": f"{COOKIE}={cookie}; Path=/; Secure; HttpOnly; SameSite=Strict"}
    return response.redirect("/teacher" if role == "teacher" else "/", kept, 303)


async def choose(request: Request) -> HTTPResponse:
    roleplays, _ = await asyncio.to_thread(catalogue.playable, catalogue.all_files())
    return response.html(render("talk.html", roleplays=roleplays))


async def review(request: Request, talk_id: str) -> HTTPResponse:
    """A talk's id is unguessable, and only that talk's page was ever told it."""
    talks = await asyncio.to_thread(request.app.ctx.records.talks, talk_id=talk_id)
    if not talks or talks[-1].roleplay.is_practice:
        return response.text("That talk is no longer here.", 404)
    return response.html(await asyncio.to_thread(documents.review_page, talks[-1]))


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
    app.register_middleware(_guard, "request")
    app.register_middleware(_add_headers, "response")
    app.error_handler.add(Exception, _explain)
    app.add_route(choose, "/")
    app.add_route(review, "/review/<talk_id>")
    app.add_route(enter, "/enter", ["POST"])
    app.add_route(script, "/static/<name>")
    app.blueprint(teacher.pages)
    register([TutorChannel(app.ctx.agent, records, speech)], app, route="/webhooks/")
    return app
