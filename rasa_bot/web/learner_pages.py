"""The learner's pages: the role-plays, a talk's review, and what is due beside their own progress."""

import asyncio

from sanic import Blueprint, HTTPResponse, Request, response
from sanic.exceptions import NotFound

from rasa_bot.records import completion, documents, learners
from rasa_bot.records.names import GUEST
from rasa_bot.records.progress import progress_of
from rasa_bot.records.selection import Selection
from rasa_bot.rendering import render
from rasa_bot.web.forms import database_of, in_thread, page

pages = Blueprint("learner")


def _front_page(request: Request) -> str:
    learner = request.ctx.learner
    due = completion.assigned_to(database_of(request), learner) if learner else []
    return render("talk.html", roleplays=documents.roleplays_today(), learner=learner, due=due)


@pages.get("/")
async def choose(request: Request) -> HTTPResponse:
    return response.html(await asyncio.to_thread(_front_page, request))


def _review(request: Request, talk_id: str) -> str:
    talk = next(iter(request.app.ctx.records.talks(talk_id=talk_id)), None)
    if talk is None or talk.roleplay.is_practice:
        raise NotFound("That talk is no longer here.")
    if not request.app.ctx.access_control.may_act_as(request.ctx.visitor, talk.learner):
        raise NotFound("That talk is someone else's. If it is yours, sign in with your own code.")
    return documents.review_page(talk)


@pages.get("/review/<talk_id>")
async def review(request: Request, talk_id: str) -> HTTPResponse:
    """A talk's id is unguessable, and only its learner and the teacher are ever told it."""
    return response.html(await asyncio.to_thread(_review, request, talk_id))


@pages.get("/me")
@in_thread
def own_page(request: Request) -> HTTPResponse:
    """A name alone shows what is due, and only on the server's own machine. The rest needs the personal code."""
    database, by_name = database_of(request), not request.app.ctx.access_control.on_network
    asked = request.ctx.learner or ((request.args.get("learner", "").strip() or GUEST) if by_name else "")
    name = next(iter(learners.names(database, Selection(asked))), None) if asked else None
    sees_all = bool(request.ctx.learner) or request.ctx.role == "teacher"
    return page(
        request,
        "me.html",
        asked="" if asked == GUEST else asked,
        name=name,
        by_name=by_name,
        sees_all=sees_all,
        signed_in=bool(request.ctx.learner),
        due=completion.assigned_to(database, name) if name else [],
        learner=next(progress_of(request.app.ctx.records, Selection(name))) if name and sees_all else None,
        **documents.REPORT_PARTS,
    )
