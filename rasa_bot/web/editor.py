"""The editor of one role-play: its page, and what the page asks of the server."""

from typing import Any
from urllib.parse import unquote

import msgspec
from sanic import Blueprint, HTTPResponse, Request, response

from components.learner_language.words import BadInput, split_text
from components.roleplay_script.roleplay import RolePlay
from components.turn_understanding.understanding import Understanding
from components.tutoring import ladder
from rasa_bot.authoring import checking, examples, library
from rasa_bot.authoring.file_format import FILE
from rasa_bot.authoring.nodes import Node
from rasa_bot.authoring.problems import BadRolePlay
from rasa_bot.conversation.trial import in_words, lesson_at
from rasa_bot.conversation.turn_taker import typed_turn
from rasa_bot.web.forms import in_thread, page
from rasa_bot.web.library_pages import or_library

pages = Blueprint("teacher_editor", url_prefix="/teacher/roleplays")
STATUSES: dict[type[Exception], int] = {library.Missing: 404, library.Conflict: 409, library.FileChanged: 412}


class Edit(msgspec.Struct):
    content: str | Node
    """From the text view, or from the form."""
    seen: str | None = ""
    """The revision that was edited. None replaces whatever is there."""


class Publishing(msgspec.Struct):
    seen: str
    over_changed_file: bool = False


class Trial(msgspec.Struct):
    step: int
    """From 0."""
    text: str
    answer: str = ""
    """To add the text to."""
    seen: str = ""


def _state(name: str, with_content: bool = True) -> dict[str, object]:
    entry = library.find(name)
    text = entry.text
    state = {"revision": library.revision(text), "published": bool(entry.published), "drafted": bool(entry.draft)}
    return state | ({"text": text, "form": checking.form_of(text)} if with_content else {})


def _save(name: str, edit: Edit) -> object:
    text = edit.content if isinstance(edit.content, str) else checking.written(edit.content).text
    # The revision that is sent back must be this text's, not that of a save which came just after.
    with library.lock():
        library.save(name, text, edit.seen)
        return _state(name, with_content=False)


def _check(name: str, edit: Edit) -> object:
    return checking.check(edit.content, name)


def _publish(name: str, asked: Publishing) -> object:
    with library.lock():
        library.publish(name, asked.seen, asked.over_changed_file)
        return _state(name, with_content=False)


def _answer_meant(understood: Understanding, roleplay: RolePlay, step: int) -> str | None:
    """By the name under which an example is added to it."""
    if side := understood.side_answer:
        return next((f"anytime {n}" for n, own in enumerate(roleplay.anytime, 1) if own.reply == side.reply), None)
    meaning = understood.meaning
    return str(meaning.answer + 1) if meaning and meaning.step == step and meaning.answer is not None else None


def _try(name: str, trial: Trial) -> object:
    roleplay = library.rehearsed(name)
    if not 0 <= trial.step < len(roleplay.steps) or roleplay.steps[trial.step].end:
        raise BadInput("The learner says nothing at this step.")
    lesson = lesson_at(roleplay, trial.step)
    turn = typed_turn(split_text(trial.text), lesson, roleplay)
    move = ladder.respond(lesson, roleplay, turn.heard, turn.understood)[1]
    understood = move.understood or turn.understood
    return {
        "means": in_words(understood, roleplay),
        "say": move.before_summary,
        "answer": _answer_meant(understood, roleplay, trial.step),
        "faulty": any(error.raised for error in turn.heard.fluent_errors),
    }


def _add_tried(name: str, trial: Trial) -> object:
    with library.lock():
        library.check_seen(library.find(name), trial.seen)
        examples.add_example(name, trial.step, trial.answer, trial.text)
        return _state(name)


def _playable(name: str, _: object) -> object:
    return library.rehearsed(name).title


ACTIONS: dict[str, tuple[Any, type]] = {
    "draft": (_save, Edit),
    "check": (_check, Edit),
    "publish": (_publish, Publishing),
    "playable": (_playable, dict),
    "try": (_try, Trial),
    "add-tried": (_add_tried, Trial),
}


def _answer(work: Any, *arguments: object) -> HTTPResponse:
    try:
        result = work(*arguments)
    except tuple(STATUSES) as error:
        return response.text(str(error), STATUSES[type(error)])
    except BadRolePlay:
        return response.text("This role-play cannot be played yet. Mend its problems first.", 422)
    return response.raw(msgspec.json.encode(result), content_type="application/json")


@pages.get("/<name>")
@or_library
def editor(request: Request, name: str) -> HTTPResponse:
    _state(name, with_content=False)  # A file that cannot be opened is explained in the library.
    shape = msgspec.json.encode(FILE).decode()
    return page(request, "editor.html", entry=library.find(name), shape=shape, done=request.args.get("done", ""))


@pages.get("/<name>/editor/state")
@in_thread
def state(request: Request, name: str) -> HTTPResponse:
    return _answer(_state, unquote(name))


@pages.post("/<name>/editor/<action>")
@in_thread
def act(request: Request, name: str, action: str) -> HTTPResponse:
    if action not in ACTIONS:
        return response.text("The editor has no such action.", 404)
    work, asked = ACTIONS[action]
    return _answer(work, unquote(name), msgspec.json.decode(request.body, type=asked))
