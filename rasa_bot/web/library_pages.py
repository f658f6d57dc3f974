"""The teacher's library of role-plays. These are plain pages and forms."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from urllib.parse import quote, unquote, urlsplit

from sanic import Blueprint, HTTPResponse, Request

from components.learner_language.words import BadInput, split_text
from components.roleplay_script.roleplay import RolePlay
from components.turn_analysis.analyzer import shared_analyzer
from rasa_bot.authoring import catalogue, dialogue, examples, housekeeping, library, versions
from rasa_bot.authoring.library import Entry
from rasa_bot.authoring.names import without_signs
from rasa_bot.records import roleplay_names
from rasa_bot.web.forms import database_of, download, field, go_to, in_thread, page

LIBRARY = "/teacher/roleplays"
REPORTS = ("/teacher", "/teacher/not-understood")
pages = Blueprint("teacher_library", url_prefix=LIBRARY)


@dataclass(frozen=True)
class Row:
    entry: Entry
    played: RolePlay | None
    """What learners get, if they get anything."""


def _library(request: Request, error: BadInput | None = None) -> HTTPResponse:
    entries = library.entries()
    played, _ = catalogue.playable({key: own.published for key, own in entries.items() if own.published})
    rows = [Row(entry, played.get(key)) for key, entry in sorted(entries.items())]
    return page(
        request,
        "library.html",
        200 if error is None else 404 if isinstance(error, library.Missing) else 400,
        own=[row for row in rows if row.entry.draft or row.entry.own_file],
        built_in=[row for row in rows if not (row.entry.draft or row.entry.own_file)],
        removals=housekeeping.removals(),
        just_removed=request.args.get("removed", ""),
        message=str(error or ""),
        typed={} if field(request, "action") else request.form,
    )


def or_library(handler: Callable[..., HTTPResponse]) -> Callable[..., Awaitable[HTTPResponse]]:
    """A refusal is shown on the library's page, where what was typed is still there."""

    @in_thread
    @wraps(handler)
    def handle(request: Request, **parts: str) -> HTTPResponse:
        try:
            return handler(request, **{key: unquote(part) for key, part in parts.items()})
        except BadInput as error:
            return _library(request, error)

    return handle


def _to_editor(name: str, done: str = "") -> HTTPResponse:
    return go_to(f"{LIBRARY}/{quote(name, safe='')}" + f"?done={done}" * bool(done))


@pages.get("/")
@in_thread
def show(request: Request) -> HTTPResponse:
    return _library(request)


@pages.post("/")
@or_library
def add(request: Request) -> HTTPResponse:
    """A new role-play, an uploaded one, or one that was removed."""
    if (file := request.files.get("file")) is not None:
        return _to_editor(housekeeping.upload(file.name, file.body).name, "uploaded")
    if removal_id := field(request, "put_back"):
        return go_to(LIBRARY, f"{housekeeping.put_back(removal_id).name} is back.")
    typed, pasted = " ".join(field(request, "name").split()), field(request, "dialogue")
    name, title = library.new_name(without_signs(typed)), typed[:1].upper() + typed[1:]
    if not pasted.strip():
        return _to_editor(library.create(name, dialogue.blank(title)).name)
    text = dialogue.from_dialogue(title, pasted, learner_starts=field(request, "learner") == "first")
    return _to_editor(library.create(name, text).name, "pasted")


@pages.post("/<name>")
@or_library
def change(request: Request, name: str) -> HTTPResponse:
    match field(request, "action"):
        case "copy":
            return _to_editor(housekeeping.copy(name).name, "copied")
        case "rename":
            new_name = housekeeping.rename(name, field(request, "name")).name
            roleplay_names.rename(database_of(request), name, new_name)
            return go_to(LIBRARY, f"{name} is now named {new_name}.")
        case "remove":
            return go_to(f"{LIBRARY}?removed={housekeeping.remove(name).id}")
        case "restore":
            library.restore(name, field(request, "version"))
            return _to_editor(name, "restored")
        case "restore-built-in":
            housekeeping.restore_built_in(name)
            return _to_editor(name, "built-in")
        case "discard":
            library.discard_draft(name)
            return _to_editor(name, "discarded")
    raise BadInput("The library has no such action.")


@pages.get("/<name>/download")
@or_library
def file(request: Request, name: str) -> HTTPResponse:
    entry, version = library.find(name), request.args.get("version")
    path = library.find_version(entry, version).path if version else entry.file
    return download(path.read_bytes(), f"{entry.name}.yml", "application/yaml")


@pages.get("/<name>/versions")
@or_library
def earlier(request: Request, name: str) -> HTTPResponse:
    entry = library.find(name)
    now = entry.file.read_bytes()
    kept = [(own, versions.changes(now, own.path.read_bytes())) for own in versions.versions_of(entry.key)]
    return page(request, "versions.html", entry=entry, versions=kept)


def _report_of(request: Request) -> str:
    """The one that the teacher came from, with its filters."""
    address = urlsplit(field(request, "report") or request.headers.get("Referer", ""))
    return address.path + f"?{address.query}" * bool(address.query) if address.path in REPORTS else REPORTS[0]


@pages.post("/<name>/examples")
@or_library
def add_example(request: Request, name: str) -> HTTPResponse:
    """From a report. The teacher is asked if the answer is not given or has moved, or if the turn has an error."""
    step, answer, text = (field(request, key) for key in ("step", "answer", "text"))
    entry, report = library.find(name), _report_of(request)
    if not field(request, "chosen"):
        found = examples.StepInFile.find(entry.text, step)
        # An example is never corrected, so one with an error would teach it.
        is_faulty = bool(shared_analyzer().analyze(split_text(text), question=found.question).fluent_errors)
        if is_faulty or not examples.is_as_played(entry, step, answer):
            asked = {"step": step, "text": text, "report": report, "is_faulty": is_faulty}
            return page(request, "choose_answer.html", entry=entry, found=found, **asked)
    examples.add_example(name, step, answer, text)
    if answer == examples.NEW_ANSWER:
        return _to_editor(name, "added")
    notice = f"The example is in the draft of {entry.name}. Learners get it when you publish that."
    return go_to(report + f"#{quote(field(request, 'place'))}" * bool(field(request, "place")), notice)
