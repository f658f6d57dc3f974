"""What the editor shows beside a draft: its problems, each at its line or at its field, and its paths."""

from msgspec import Struct

from components.learner_language.words import BadInput
from rasa_bot.authoring import catalogue
from rasa_bot.authoring.advice import advice
from rasa_bot.authoring.conforming import conform
from rasa_bot.authoring.file_format import FILE
from rasa_bot.authoring.flowchart import flowchart
from rasa_bot.authoring.nodes import Node
from rasa_bot.authoring.problems import BadRolePlay, Problem
from rasa_bot.authoring.reader import checked_bytes, outline
from rasa_bot.authoring.stories.document import with_warnings
from rasa_bot.authoring.stories.files import rasa_keys
from rasa_bot.authoring.writer import Written, write

MAX_FORM_PARTS = 3000


class Shown(Struct):
    message: str
    warning: bool
    at: int
    """Its line in the text view; in the form, the id of its node, or 0."""


class Checked(Struct):
    problems: list[Shown]
    paths: str | None = None
    """None while it cannot be played."""


def form_of(text: str) -> Node | str:
    """The draft as the form edits it, or why only the text view can."""
    if "stories" in rasa_keys(text):
        return "Rasa's stories are edited as text."
    if (root := outline(text)) is None:
        return "The form cannot show this file yet, because some lines are unclear. Mend those first."
    is_small = sum(1 for _ in root.walk()) <= MAX_FORM_PARTS
    return root if is_small else "This role-play is too large for the form, so it is edited as text."


def written(form: Node, spread: bool = False) -> Written:
    problems: list[Problem] = []
    conform(form, FILE, problems)
    if problems:
        raise BadInput(f"The form does not fit this release of Uptake. Reload the page. ({problems[0].message})")
    return write(form, spread)


def _problems_and_paths(text: str, name: str) -> tuple[list[Problem], str | None]:
    checked_bytes(text)
    try:
        document = catalogue.open_draft(text, name)
    except BadRolePlay as error:
        return error.problems, None
    return with_warnings(document, advice(document)), flowchart(document.roleplay)


def _at_its_line(problem: Problem) -> Shown:
    """Stories may take their responses from another file, whose lines the editor cannot go to."""
    if getattr(problem, "file", ""):
        return Shown(f"in {problem}", problem.warning, 0)
    return Shown(problem.message, problem.warning, problem.line)


def check(draft: str | Node, name: str) -> Checked:
    if isinstance(draft, str):
        problems, paths = _problems_and_paths(draft, name)
        return Checked(list(map(_at_its_line, problems)), paths)
    file = written(draft, spread=True)
    problems, paths = _problems_and_paths(file.text, name)
    at = {line: node.id for line, node in file.nodes.items()}
    return Checked([Shown(own.in_form or own.message, own.warning, at.get(own.line, 0)) for own in problems], paths)
