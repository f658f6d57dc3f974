"""What the server-rendered pages share: running off the event loop, reading a form, and answering it."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial, wraps
from typing import Any
from urllib.parse import quote, unquote

from anyascii import anyascii
from sanic import HTTPResponse, Request, response

from components.learner_language.words import BadInput
from rasa_bot.records.database import Database
from rasa_bot.rendering import render

NOTICE_COOKIE, MAX_NOTICE_BYTES = "uptake-notice", 1000
# Few, and apart from those that the talks use, so that no number of reports can leave a learner without a thread.
_THREADS = ThreadPoolExecutor(3, "pages")


def in_thread(handler: Callable[..., HTTPResponse]) -> Callable[..., Awaitable[HTTPResponse]]:
    @wraps(handler)
    async def handle(request: Request, **parts: Any) -> HTTPResponse:
        return await asyncio.get_running_loop().run_in_executor(_THREADS, partial(handler, request, **parts))

    return handle


def database_of(request: Request) -> Database:
    return request.app.ctx.records.database


def field(request: Request, name: str) -> str:
    return request.form.get(name) or ""


def check_confirmed(request: Request) -> None:
    if not field(request, "sure"):
        raise BadInput("Nothing was changed. This cannot be undone, so tick the box if you are sure.")


def page(request: Request, template: str, status: int = 200, /, **values: object) -> HTTPResponse:
    """With the notice that the last form left, once."""
    notice = unquote(request.cookies.get(NOTICE_COOKIE, ""))
    reply = response.html(render(template, notice=notice, today=date.today(), **values), status)
    if notice:
        reply.headers.add("Set-Cookie", f"{NOTICE_COOKIE}=; Path=/; Max-Age=0")
    return reply


def go_to(address: str, notice: str = "") -> HTTPResponse:
    """After a form, so that a reload does not send it again."""
    reply = response.redirect(address, status=303)
    if notice:
        text = quote(notice.encode()[:MAX_NOTICE_BYTES].decode(errors="ignore"), safe="")
        reply.headers.add("Set-Cookie", f"{NOTICE_COOKIE}={text}; Path=/; Max-Age=30; HttpOnly; SameSite=Strict")
    return reply


def download(content: bytes, name: str, content_type: str) -> HTTPResponse:
    plain = "".join(letter if letter.isalnum() or letter in " .-" else "_" for letter in anyascii(name))
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
    return response.raw(content, headers={"Content-Disposition": disposition}, content_type=content_type)
