"""The teacher's reports, their spreadsheets, and mending the records: names, and whose talk is whose."""

from urllib.parse import urlencode

from sanic import Blueprint, HTTPResponse, Request

from rasa_bot.authoring.examples import ReportedSteps
from rasa_bot.records import classes, codes, completion, documents, learners, overview, spreadsheets
from rasa_bot.records.misunderstood import misunderstood
from rasa_bot.records.progress import progress_of
from rasa_bot.records.selection import Selection, read_day
from rasa_bot.web.forms import check_confirmed, database_of, download, field, go_to, in_thread, page

pages = Blueprint("teacher", url_prefix="/teacher")
CSV, XLSX = "text/csv; charset=utf-8", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
ANSWERS_IN_REPORT, ANSWERS_IN_LIST, TRANSCRIPTS_SHOWN = 15, 500, 50


def selection_of(request: Request, class_name: str | None = None) -> Selection:
    asked = request.args.get
    class_name = class_name or (asked("class") and classes.find(database_of(request), asked("class")).name)
    return Selection(asked("learner"), class_name, asked("roleplay"), read_day(asked("from")), read_day(asked("to")))


def filters(request: Request, selection: Selection) -> dict[str, object]:
    """For the form that chooses them, and for the links that keep them."""
    chosen = {
        "class": selection.class_name,
        "roleplay": selection.roleplay,
        "from": selection.since,
        "to": selection.until,
    }
    titles = {name: name for name in (*overview.roleplays_played(database_of(request)), selection.roleplay) if name}
    return {
        "selection": selection,
        "query": urlencode({name: value for name, value in chosen.items() if value}),
        "classes": classes.all_classes(database_of(request)),
        "titles": titles | {name: own.title for name, own in documents.roleplays_today().items()},
    }


def _learner_report(request: Request, selection: Selection) -> HTTPResponse:
    database = database_of(request)
    progress = next(progress_of(request.app.ctx.records, selection))
    return page(
        request,
        "learner.html",
        learner=progress,
        served=True,
        most_transcripts=TRANSCRIPTS_SHOWN,
        own_classes=classes.all_classes(database, progress.learner),
        due=completion.assigned_to(database, progress.learner),
        others=[name for name in learners.names(database) if name != progress.learner],
        **filters(request, selection),
        **documents.REPORT_PARTS,
    )


@pages.get("/")
@in_thread
def report(request: Request) -> HTTPResponse:
    database, selection = database_of(request), selection_of(request)
    if selection.learner is not None:
        return _learner_report(request, selection)
    return page(
        request,
        "report.html",
        overview=overview.overview(database, selection),
        misunderstood=misunderstood(database, selection, documents.roleplays_today(), ANSWERS_IN_REPORT),
        most_answers=ANSWERS_IN_REPORT,
        reported_steps=ReportedSteps(),
        learners=[],
        served=True,
        **filters(request, selection),
    )


@pages.get("/not-understood")
@in_thread
def not_understood(request: Request) -> HTTPResponse:
    selection = selection_of(request)
    found = misunderstood(database_of(request), selection, documents.roleplays_today(), ANSWERS_IN_LIST)
    values = {
        "misunderstood": found,
        "most_answers": ANSWERS_IN_LIST,
        "served": True,
        "reported_steps": ReportedSteps(),
    }
    return page(request, "not_understood.html", **values, **filters(request, selection))


def _csv_download(request: Request, rows: spreadsheets.Rows, kind: str, selection: Selection) -> HTTPResponse:
    table = spreadsheets.as_csv(rows, ";" if request.args.get("separator") == "semicolon" else ",")
    return download(table, spreadsheets.file_name(kind, selection, "csv"), CSV)


@pages.get("/report.csv")
@in_thread
def report_csv(request: Request) -> HTTPResponse:
    selection = selection_of(request)
    return _csv_download(request, spreadsheets.report_rows(request.app.ctx.records, selection), "report", selection)


@pages.get("/report.xlsx")
@in_thread
def report_xlsx(request: Request) -> HTTPResponse:
    selection = selection_of(request)
    book = spreadsheets.workbook(request.app.ctx.records, selection)
    return download(book, spreadsheets.file_name("report", selection, "xlsx"), XLSX)


@pages.get("/completion.csv")
@in_thread
def completion_csv(request: Request) -> HTTPResponse:
    if not (selection := selection_of(request)).class_name:
        raise classes.UnknownClass
    rows = spreadsheets.completion_rows(request.app.ctx.records, selection)
    return _csv_download(request, rows, "completion", selection)


def _go_to_learner(name: str, notice: str) -> HTTPResponse:
    return go_to(f"/teacher?{urlencode({'learner': name})}", notice)


@pages.post("/learners/rename")
@in_thread
def rename(request: Request) -> HTTPResponse:
    name = learners.rename(database_of(request), field(request, "learner"), field(request, "name"))
    return _go_to_learner(name, f"{field(request, 'learner')} is now {name}.")


@pages.post("/learners/merge")
@in_thread
def merge(request: Request) -> HTTPResponse:
    check_confirmed(request)
    name = learners.merge(database_of(request), field(request, "learner"), field(request, "into"))
    return _go_to_learner(name, f"The talks of {field(request, 'learner')} are now here.")


@pages.post("/learners/delete")
@in_thread
def delete(request: Request) -> HTTPResponse:
    check_confirmed(request)
    learners.delete(database_of(request), field(request, "learner"))
    return go_to("/teacher", f"Deleted the records of {field(request, 'learner')}.")


@pages.post("/learners/code")
@in_thread
def renew_code(request: Request) -> HTTPResponse:
    codes.renew_code(database_of(request), name := field(request, "learner"))
    return _go_to_learner(name, "The old code no longer works. The new one is on the class's sheet of codes.")


@pages.post("/talks/move")
@in_thread
def move_talk(request: Request) -> HTTPResponse:
    name = learners.move_talk(database_of(request), field(request, "talk"), field(request, "to"))
    return _go_to_learner(field(request, "learner") or name, f"The talk is now in the record of {name}.")
