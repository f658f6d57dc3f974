"""The teacher's classes: their names, their assignments, who has done which, and the sheet of codes."""

from collections.abc import Sequence
from datetime import date
from urllib.parse import urlsplit

import segno
from sanic import Blueprint, HTTPResponse, Request

from components.learner_language.words import BadInput
from components.roleplay_script.meaning import in_a_list
from rasa_bot.records import classes, codes, completion, documents, name_lists
from rasa_bot.records.names import checked_name
from rasa_bot.records.selection import read_day
from rasa_bot.web import sign_in
from rasa_bot.web.access import LOOPBACK_NAMES
from rasa_bot.web.forms import check_confirmed, database_of, field, go_to, in_thread, page
from rasa_bot.web.teacher import filters, selection_of

pages = Blueprint("teacher_classes", url_prefix="/teacher/classes")
NAMES_IN_NOTICE = 8


def _go_to_class(class_id: int, notice: str) -> HTTPResponse:
    return go_to(f"/teacher/classes/{class_id}", notice)


def _list_page(request: Request, status: int = 200, **values: object) -> HTTPResponse:
    found, has_secret = classes.all_classes(database_of(request)), codes.has_secret(database_of(request))
    return page(request, "classes.html", status, classes=found, has_secret=has_secret, **values)


@pages.get("/")
@in_thread
def all_classes(request: Request) -> HTTPResponse:
    return _list_page(request)


@pages.post("/")
@in_thread
def create(request: Request) -> HTTPResponse:
    database = database_of(request)
    try:
        name = checked_name(field(request, "name"), "A class's")
        if is_first := not codes.has_secret(database):
            codes.set_secret(database, sign_in.new_secret(request))
        reply = _go_to_class(classes.create(database, name), "The class is made. Now add its learners.")
    except BadInput as problem:
        return _list_page(request, 400, problem=problem, name=field(request, "name"))
    return sign_in.as_teacher(request, reply) if is_first else reply


def _class_page(request: Request, class_id: int, status: int = 200, **values: object) -> HTTPResponse:
    this = classes.find(database_of(request), class_id)
    selection = selection_of(request, this.name)
    values |= {"grid": completion.class_grid(database_of(request), selection), "roleplays": documents.roleplays_today()}
    return page(request, "class.html", status, this=this, **values, **filters(request, selection))


@pages.get("/<class_id:int>")
@in_thread
def one_class(request: Request, class_id: int) -> HTTPResponse:
    return _class_page(request, class_id)


@pages.post("/<class_id:int>/rename")
@in_thread
def rename(request: Request, class_id: int) -> HTTPResponse:
    classes.rename(database_of(request), class_id, field(request, "name"))
    return _go_to_class(class_id, "The class is renamed.")


@pages.post("/<class_id:int>/delete")
@in_thread
def delete(request: Request, class_id: int) -> HTTPResponse:
    check_confirmed(request)
    classes.delete(database_of(request), class_id)
    return go_to("/teacher/classes", "The class is removed. Its learners' talks are still in the reports.")


def _some(names: Sequence[str]) -> str:
    more = len(names) - NAMES_IN_NOTICE
    return in_a_list([*names[:NAMES_IN_NOTICE], *([f"{more} more"] if more > 0 else [])])


def _enrolled(result: classes.Enrolment) -> str:
    lines = [f"Added {len(result.added)} learner{'' if len(result.added) == 1 else 's'}."]
    if result.repeated:
        lines.append(f"Already in the class, or twice in the list: {_some(result.repeated)}.")
    if result.known:
        lines.append(f"Known already, and keeping their records: {_some(result.known)}.")
    if result.repeated or result.known:
        lines.append("One name is one learner, so tell two people apart with an initial.")
    return "\n".join(lines)


@pages.post("/<class_id:int>/learners")
@in_thread
def add_learners(request: Request, class_id: int) -> HTTPResponse:
    """What was read from a table is shown first, as a plain list that the teacher can mend."""
    pasted, file = field(request, "names"), request.files.get("file")
    try:
        lists = [name_lists.from_file(file.body, file.name)] if file and file.body else []
        lists += [name_lists.from_text(pasted)] if pasted.strip() or not lists else []
        names = [name for found in lists for name in found.names]
        if not all(found.is_plain for found in lists):
            return _class_page(request, class_id, names="\n".join(names), names_read=len(names))
        return _go_to_class(class_id, _enrolled(classes.enrol(database_of(request), class_id, names)))
    except BadInput as problem:
        return _class_page(request, class_id, 400, names=pasted, problem=problem)


@pages.post("/<class_id:int>/leave")
@in_thread
def leave(request: Request, class_id: int) -> HTTPResponse:
    classes.leave(database_of(request), class_id, name := field(request, "learner"))
    return _go_to_class(class_id, f"{name} is no longer in this class. Any talks of theirs are still in the reports.")


def _days(request: Request) -> tuple[date, date | None]:
    return read_day(field(request, "starts")) or date.today(), read_day(field(request, "due"))


@pages.post("/<class_id:int>/assignments")
@in_thread
def assign(request: Request, class_id: int) -> HTTPResponse:
    if (roleplay := documents.roleplays_today().get(name := field(request, "roleplay").lower())) is None:
        raise BadInput("There is no such role-play, or it cannot be played yet.")
    classes.assign(database_of(request), class_id, name, roleplay.title, *_days(request))
    return _go_to_class(class_id, f"“{roleplay.title}” is set.")


@pages.post("/<class_id:int>/assignments/<assignment_id:int>")
@in_thread
def change_assignment(request: Request, class_id: int, assignment_id: int) -> HTTPResponse:
    if field(request, "remove"):
        classes.unassign(database_of(request), class_id, assignment_id)
        return _go_to_class(class_id, "The assignment is removed. Its talks are still in the reports.")
    classes.change_days(database_of(request), class_id, assignment_id, *_days(request))
    return _go_to_class(class_id, "The dates are changed.")


def _qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri()


def _addresses(request: Request) -> list[str]:
    """The teacher's own comes first. It is known to work, unless it means only this machine."""
    host = request.headers["Host"]
    in_use = [] if urlsplit(f"//{host}").hostname in LOOPBACK_NAMES else [f"https://{host}"]
    return list(dict.fromkeys([*in_use, *request.app.ctx.addresses.all()]))


@pages.get("/<class_id:int>/codes")
@in_thread
def code_sheet(request: Request, class_id: int) -> HTTPResponse:
    this, addresses = classes.find(database_of(request), class_id), _addresses(request)
    address = asked if (asked := request.args.get("address")) in addresses else addresses[0]
    on_network = request.app.ctx.access_control.on_network
    members = classes.members_of(database_of(request), class_id)
    cards = [(member, on_network and _qr_code(f"{address}/enter?code={member.code}")) for member in members]
    return page(
        request, "codes.html", this=this, address=address, addresses=addresses, cards=cards, on_network=on_network
    )
