"""The teacher's pages: reports, and the editor."""

import asyncio
import hashlib
import re
from pathlib import Path

import msgspec
from sanic import Blueprint, HTTPResponse, Request, response

from components.learner_language.words import BadInput
from components.model_runtime.user_files import read_text
from rasa_bot.authoring import catalogue
from rasa_bot.authoring.advice import advice
from rasa_bot.authoring.flowchart import flowchart
from rasa_bot.authoring.problems import BadRolePlay, Problem
from rasa_bot.authoring.reader import MAX_BYTES
from rasa_bot.authoring.stories.document import with_warnings
from rasa_bot.records import documents
from rasa_bot.records.progress import Progress, by_learner
from rasa_bot.rendering import render

pages = Blueprint("teacher", url_prefix="/teacher")


class Draft(msgspec.Struct):
    name: str
    text: str
    opened: str = ""
    version: str = ""
    """Of the file that the editor opened, so that saving never overwrites work that it has not seen."""


def _version(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


async def _learners(request: Request) -> tuple[list[Progress], bool]:
    learner = request.args.get("learner")
    talks = await asyncio.to_thread(request.app.ctx.records.talks, learner)
    if learner and not talks:
        raise BadInput(f"There are no records of {learner}.")
    return by_learner(talks), bool(learner)


@pages.get("/")
async def report(request: Request) -> HTTPResponse:
    return response.html(await asyncio.to_thread(documents.page, *await _learners(request), served=True))


@pages.get("/report.csv")
async def spreadsheet(request: Request) -> HTTPResponse:
    table = await asyncio.to_thread(documents.spreadsheet, *await _learners(request))
    return response.raw(table, headers={"Content-Disposition": "attachment"}, content_type="text/csv; charset=utf-8")


@pages.get("/roleplays")
async def editor(request: Request) -> HTTPResponse:
    # A Rasa project is several files, and the editor holds one.
    files = {name: path for name, path in catalogue.all_files().items() if path.is_file()}
    name = request.args.get("name", "").lower()
    text = read_text(files[name], MAX_BYTES) if name in files else catalogue.starter("my-role-play")
    shown = name if name in files else ""
    return response.html(render("editor.html", names=sorted(files), name=shown, text=text, version=_version(text)))


def _for_the_editor(problems: list[Problem]) -> list[Problem]:
    """Stories may take their responses from another file, whose lines the editor cannot go to."""
    return [Problem(1, f"in {own}", own.warning) if getattr(own, "file", "") else own for own in problems]


def _checked(draft: Draft) -> dict[str, object]:
    if len(draft.text.encode()) > MAX_BYTES:
        raise BadInput(f"A role-play may hold {MAX_BYTES // 1000} kB.")
    try:
        document = catalogue.open_draft(draft.text, draft.name)
    except BadRolePlay as error:
        verdict = "This cannot be played yet. Choose a problem to go to its line."
        return {"verdict": verdict, "problems": _for_the_editor(error.problems)}
    problems = with_warnings(document, advice(document))
    return {"verdict": "Ready to play.", "problems": _for_the_editor(problems), "picture": flowchart(document.roleplay)}


def _json(value: object) -> HTTPResponse:
    return response.raw(msgspec.json.encode(value), content_type="application/json")


@pages.post("/check")
async def check(request: Request) -> HTTPResponse:
    return _json(await asyncio.to_thread(_checked, msgspec.json.decode(request.body, type=Draft)))


def _place_for(draft: Draft) -> Path:
    """A built-in role-play is never changed: the teacher's copy takes its place."""
    existing = catalogue.all_files().get(draft.name.lower())
    if existing is None and not re.fullmatch(r"\w[\w -]{0,59}", draft.name):
        raise BadInput("Not saved. A name may have letters, digits, spaces and hyphens.")
    if existing and existing.parent != catalogue.BUILT_IN:
        if existing.is_dir() or draft.opened.lower() != draft.name.lower():
            raise BadInput(f"Not saved. There is already a role-play named {draft.name}: choose another name.")
        if _version(read_text(existing, MAX_BYTES)) != draft.version:
            raise BadInput("Not saved. The file has changed since you opened it: save yours under another name.")
        return existing
    path = catalogue.own_folder() / f"{draft.name}.yml"
    # Rasa's rules or responses may be there, which are no role-play and so not on the catalogue.
    if path.exists() and _version(read_text(path, MAX_BYTES)) != draft.version:
        raise BadInput(f"Not saved. There is already a file named {path.name}: choose another name.")
    return path


@pages.post("/save")
async def save(request: Request) -> HTTPResponse:
    """Unfinished work is saved too; learners are offered a role-play only when it can be played."""
    draft = msgspec.json.decode(request.body, type=Draft)
    draft.name = draft.name.strip()
    result, path = await asyncio.to_thread(_checked, draft), _place_for(draft)
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{path.name}.part")
    part.write_bytes(draft.text.encode())
    part.replace(path)
    saved = {"verdict": f"Saved. {result['verdict']}", "name": draft.name.lower(), "version": _version(draft.text)}
    return _json(result | saved)
