"""Adds a learner's turn to a draft, as an example of one of a step's answers."""

import re
from dataclasses import dataclass
from pathlib import Path

from components.learner_language.words import BadInput, plain_words
from components.model_runtime.user_files import read_text
from components.roleplay_script.roleplay import PLACEHOLDER
from components.turn_understanding.mentions import mentions, model_words
from rasa_bot.authoring import library
from rasa_bot.authoring.building import names_in, step_number
from rasa_bot.authoring.names import key_of
from rasa_bot.authoring.nodes import Node
from rasa_bot.authoring.reader import MAX_BYTES, outline
from rasa_bot.authoring.writer import write

MAX_LETTERS = 1000
NEW_ANSWER = "new"


@dataclass(frozen=True)
class StepInFile:
    root: Node
    node: Node

    @classmethod
    def find(cls, text: str, name: str | int) -> "StepInFile":
        """By its name as a report gives it, or by its place, from 0."""
        return cls.of(outline(text), name)

    @classmethod
    def of(cls, root: Node | None, name: str | int) -> "StepInFile":
        if root is None:
            raise BadInput("This role-play can be edited only as text. Open it, and add the example there.")
        steps = root.items("steps")
        number = name if isinstance(name, int) else step_number([own.text_of("name") for own in steps], name.strip())
        if number is None or not 0 <= number < len(steps):
            raise BadInput(f"This role-play no longer has the step {name}. Open it, and add the example there.")
        return cls(root, steps[number])

    @property
    def question(self) -> str:
        return self.node.text_of("say")

    @property
    def answers(self) -> dict[str, Node]:
        """By number, or as "anytime 1". One that catches everything else would stop doing so if given an example."""
        lists = {"": self.node.items("answers"), "anytime ": self.root.items("anytime")}
        return {
            f"{kind}{number}": own
            for kind, answers in lists.items()
            for number, own in enumerate(answers, 1)
            if own.items("examples")
        }

    def first_example(self, answer: str) -> str | None:
        return self.answers[answer].items("examples")[0].text if answer in self.answers else None

    def has_example(self, text: str) -> bool:
        return any(
            plain_words(own.text) in (plain_words(text), plain_words(_with_choices(text, answer, self.root)))
            for answer in self.answers.values()
            for own in answer.items("examples")
        )


class ReportedSteps:
    """The steps that one report names, as they are in the library now. Each file is read once."""

    def __init__(self) -> None:
        self._entries = library.entries()
        self._roots: dict[Path, Node | None] = {}

    def find(self, name: str, step: str | int, published: bool = False) -> StepInFile | None:
        """In the draft, if there is one. None where an example cannot be added."""
        entry = self._entries.get(key_of(name))
        if not entry or not (path := entry.published if published else entry.draft or entry.published):
            return None
        try:
            if path not in self._roots:
                self._roots[path] = outline(read_text(path, MAX_BYTES))
            return StepInFile.of(self._roots[path], str(step))
        except BadInput:
            return None


def is_as_played(entry: library.Entry, step: str, answer: str) -> bool:
    """Whether the draft has this step and answer where learners met them."""
    drafted = StepInFile.find(entry.text, step)
    if not (entry.draft and entry.published):
        return answer in drafted.answers
    try:
        played = StepInFile.find(read_text(entry.published, MAX_BYTES), step)
    except BadInput:
        return False
    is_same = (played.question, played.first_example(answer)) == (drafted.question, drafted.first_example(answer))
    return is_same and answer in drafted.answers


def _with_choices(text: str, answer: Node, root: Node) -> str:
    """Said to the letter, an example gives only the values that it names. So "a tea for me" is "{drink} for me".

    Among other values, as in "two coffees and a tea", it stays as it is: the others would be lost.
    """
    used = {name.strip().lower() for own in answer.items("examples") for name in PLACEHOLDER.findall(own.text)}
    for choice in (own for own in root.items("choices") if own.key.lower() in used):
        values = [names_in(value.text) for value in choice.children]
        if len(mentions(model_words(text), values)) != 1:
            continue
        names = sorted((name for value in values for name in value), key=len, reverse=True)
        pattern = rf"(?<![\w{{'’-])(?:{'|'.join(map(re.escape, names))})(?![\w}}'’-])"
        if len(found := list(re.finditer(pattern, text, re.IGNORECASE))) == 1:
            text = f"{text[: found[0].start()]}{{{choice.key}}}{text[found[0].end() :]}"
    return text


def _new_answer(step: Node) -> Node:
    """It goes before one that catches everything else. At a step that took any answer, the others still move on."""
    if (answers := step.get("answers")) is None:
        step.children.append(answers := Node("list", key="answers"))
    if not answers.children:
        answers.children.append(Node("mapping"))
    at = next((n for n, own in enumerate(answers.children) if not own.items("examples")), len(answers.children))
    answers.children.insert(at, Node("mapping", children=[Node("list", key="examples")]))
    return answers.children[at]


def add_example(name: str, step: str | int, answer: str, text: str) -> None:
    """Adding the same turn twice adds it once."""
    text = " ".join(re.sub("[{}]", " ", text).split())
    if not plain_words(text) or len(text) > MAX_LETTERS:
        raise BadInput(f"An example needs some words, and may have {MAX_LETTERS:,} characters.")
    with library.lock():
        before = library.find(name).text
        found = StepInFile.find(before, step)
        if answer != NEW_ANSWER and answer not in found.answers:
            raise BadInput(f"That step has no answer {answer} with examples.")
        others = found.answers.values() if answer == NEW_ANSWER else [found.answers[answer]]
        known = [plain_words(own.text) for other in others for own in other.items("examples")]
        chosen = _new_answer(found.node) if answer == NEW_ANSWER else found.answers[answer]
        if plain_words(text := _with_choices(text, chosen, found.root)) not in known:
            chosen.items("examples").append(Node(text=text))
            library.save(name, write(found.root).text, library.revision(before))
