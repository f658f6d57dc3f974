"""The check that every request passes, signing in and out, and the teacher's secret."""

import asyncio
import re

from sanic import Blueprint, HTTPResponse, Request, response
from sanic.exceptions import NotFound

from components.learner_language.words import BadInput
from rasa_bot.records import codes
from rasa_bot.web.access import AccessControl, Role
from rasa_bot.web.forms import database_of, download, field, go_to, in_thread, page

pages = Blueprint("sign_in")
OPEN_PATHS = ("enter", "sign-out", "certificate.crt")
TOO_MANY = "Too many wrong codes. Wait a minute, and try again."
_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")


def _access(request: Request) -> AccessControl:
    return request.app.ctx.access_control


def _cookie(request: Request) -> str:
    return request.cookies.get(_access(request).cookie_name, "")


def _with_cookie(request: Request, reply: HTTPResponse, cookie: str) -> HTTPResponse:
    """A browser holds one sign-in, so the one that it had is ended. It is forgotten when the browser closes."""
    access = _access(request)
    access.sign_out(_cookie(request))
    flags = ["Path=/", "HttpOnly", "SameSite=Lax", *["Secure"] * access.on_network, *["Max-Age=0"] * (not cookie)]
    reply.headers.add("Set-Cookie", "; ".join([f"{access.cookie_name}={cookie}", *flags]))
    return reply


def _ask_for_code(request: Request, role: Role, message: str = "", status: int = 401, code: str = "") -> HTTPResponse:
    wanted = request.path + f"?{request.query_string}" * bool(request.query_string) if request.method == "GET" else ""
    then = field(request, "then") if request.path == "/enter" else wanted
    values = {"role": role, "message": message, "code": code, "then": then, "on_network": _access(request).on_network}
    return page(request, "enter.html", status, **values)


async def guard(request: Request) -> HTTPResponse | None:
    access = _access(request)
    if not access.is_ours(request.headers.get("Host", ""), request.headers.get("Origin")):
        return response.text("This server does not answer to that name or that page. See `uptake serve --name`.", 403)
    # By the route that was found, not by the path's spelling.
    path = request.route.path if request.route else ""
    if path in OPEN_PATHS or path.startswith("static/"):
        return None
    request.ctx.visitor = visitor = await asyncio.to_thread(access.visitor, _cookie(request))
    request.ctx.role, request.ctx.learner = visitor.role, visitor.learner
    if path.partition("/")[0] == "teacher" and visitor.role != "teacher":
        return _ask_for_code(request, "teacher")
    return _ask_for_code(request, "learner") if visitor.role is None else None


@pages.get("/enter")
async def code_form(request: Request) -> HTTPResponse:
    """A QR code leads here. The learner still presses the button, so that a mere link signs nobody in."""
    return _ask_for_code(request, "learner", status=200, code=request.args.get("code", "")[:40])


@pages.post("/enter")
@in_thread
def enter(request: Request) -> HTTPResponse:
    role: Role = "teacher" if field(request, "role") == "teacher" else "learner"
    tries, then = _access(request).wrong_codes(request.ip), field(request, "then")
    if tries.left < 1:
        return _ask_for_code(request, role, TOO_MANY, 429)
    if (cookie := _access(request).cookie_for(role, field(request, "code"))) is None:
        tries.take()
        return _ask_for_code(request, role, "That is not right. Please try again.")
    home = "/teacher" if role == "teacher" else "/"
    return _with_cookie(request, go_to(then if _OWN_PAGE.fullmatch(then) else home), cookie)


@pages.post("/sign-out")
@in_thread
def sign_out(request: Request) -> HTTPResponse:
    if _access(request).visitor("").role == "teacher":
        return go_to("/teacher/secret", "Set a secret first. Without one, anyone at this machine can open these pages.")
    return _with_cookie(request, go_to("/"), "")


@pages.get("/certificate.crt")
async def certificate(request: Request) -> HTTPResponse:
    if not request.app.ctx.certificate:
        raise NotFound("This server has no certificate of its own making.")
    return download(request.app.ctx.certificate, "uptake.crt", "application/x-x509-ca-cert")


def new_secret(request: Request) -> str:
    """From a form that asks for it twice."""
    codes.check_new_secret(secret := field(request, "secret"))
    if secret != field(request, "secret_again"):
        raise BadInput("The two secrets are not the same. Please type them again.")
    return secret


def as_teacher(request: Request, reply: HTTPResponse) -> HTTPResponse:
    """A new secret signs every teacher out, but whoever set it stays."""
    return _with_cookie(request, reply, _access(request).new_teacher_cookie())


@pages.get("/teacher/secret")
@in_thread
def secret_form(request: Request) -> HTTPResponse:
    return page(request, "secret.html", has_secret=codes.has_secret(database_of(request)))


@pages.post("/teacher/secret")
@in_thread
def change_secret(request: Request) -> HTTPResponse:
    has_secret, tries = codes.has_secret(database_of(request)), _access(request).wrong_codes(request.ip)
    try:
        if has_secret and tries.left < 1:
            raise BadInput(TOO_MANY)
        if has_secret and not _access(request).is_teachers_secret(field(request, "old_secret")):
            tries.take()
            raise BadInput("The present secret is not right.")
        codes.set_secret(database_of(request), new_secret(request))
    except BadInput as problem:
        return page(request, "secret.html", 400, has_secret=has_secret, problem=problem)
    return as_teacher(request, go_to("/teacher/classes", "The secret is set."))
