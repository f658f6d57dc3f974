"""The format of a role-play file. This is its only description: the reader, the schema and the form come from it."""

from dataclasses import dataclass, field
from typing import Annotated

from components.detail_values.kinds import KINDS
from components.grammar_checking.edits import ERROR_TYPES
from components.learner_language.structures import FOCUSED_STRUCTURES, STRUCTURES
from components.learner_language.words import CORPUS_LEVELS
from rasa_bot.authoring.nodes import Node
from rasa_bot.authoring.shapes import About, shape_of

FORMAT = 1
FOCUSES = (*ERROR_TYPES, *FOCUSED_STRUCTURES)

Prose = Annotated[str, About(holds="prose")]
Spoken = Annotated[str, About(holds="spoken")]
Examples = Annotated[list[Annotated[Spoken, About("example")]], About("The learner says")]
Reply = Annotated[Spoken, About("The tutor replies")]
Goal = Annotated[Prose, About("Goal", "On the learner's checklist, and ticked by this answer.", usual=False)]
Next = Annotated[str, About("Then go to", short="where to go next", holds="step")]
End = Annotated[bool, About("The role-play ends once this is said", short="the end")]


@dataclass(kw_only=True)
class Part:
    node: Node

    def has(self, key: str) -> bool:
        return self.node.get(key) is not None

    def line_of(self, key: str = "") -> int:
        return (self.node.get(key) or self.node).line


@dataclass(kw_only=True)
class WrittenAnswer(Part):
    examples: Annotated[
        Examples, About(help="About three examples, in good English. With none, this answer catches everything else.")
    ] = field(default_factory=list)
    reply: Reply = ""
    goal: Goal = ""
    next: Next = ""
    end: Annotated[End, About(usual=False)] = False


@dataclass(kw_only=True)
class AnytimeAnswer(Part):
    examples: Annotated[Examples, About(help="About three examples, in good English.")]
    reply: Reply
    goal: Goal = ""
    next: Annotated[Next, About(offered=False)] = ""
    end: Annotated[End, About(offered=False)] = False


@dataclass(kw_only=True)
class WrittenStep(Part):
    name: Annotated[str, About("Name", "Reports and paths call the step this.", usual=False)] = ""
    say: Annotated[Spoken, About("The tutor says")]
    goal: Annotated[Goal, About(help="On the learner's checklist, and ticked by any answer that leads on.")] = ""
    use: Annotated[
        list[Annotated[str, About("word or structure", suggestions=tuple(STRUCTURES))]],
        About("Language to use", "An answer with none of these gets a hint, once.", usual=False),
    ] = field(default_factory=list)
    hint: Annotated[Spoken, About("Hint", "Without one, the tutor words its own.", usual=False)] = ""
    long: Annotated[
        bool, About("A long turn", "The tutor listens to the end; feedback comes in the review.", usual=False)
    ] = False
    answers: Annotated[
        list[Annotated[WrittenAnswer, About("answer")]], About("Answers", "With none, any answer moves on.")
    ] = field(default_factory=list)
    next: Annotated[Next, About("After this step, go to", "Unless the answer says otherwise.", usual=False)] = ""
    end: End = False


@dataclass(kw_only=True)
class WrittenRolePlay(Part):
    format: Annotated[str, About("Format", "The version of the file format.", usual=False)] = str(FORMAT)
    title: Annotated[Prose, About("Title", "Shown in the list of role-plays.")] = ""
    level: Annotated[str, About("Level", options=tuple(CORPUS_LEVELS))] = "A2"
    setting: Annotated[Prose, About("Setting", "Where the learner is, and what to do.")] = ""
    focus: Annotated[
        list[Annotated[str, About("focus", options=FOCUSES)]],
        About("Focus", "Errors of these types are corrected first."),
    ] = field(default_factory=list)
    words: Annotated[
        dict[str, Annotated[Prose, About("word", "What it means")]],
        About("Words", "Explained on request, and offered to a learner who describes one."),
    ] = field(default_factory=dict)
    choices: Annotated[
        dict[str, Annotated[list[Annotated[Prose, About("value")]], About("choice")]],
        About(
            "Choices",
            'Things to choose from. A choice named drink is written {drink} in a line. "/" gives a value other names.',
        ),
    ] = field(default_factory=dict)
    details: Annotated[
        dict[str, Annotated[str, About("detail", "Its kind", options=KINDS)]],
        About("Details", "Said freely, like a number or a date, and written like a choice: {nights}."),
    ] = field(default_factory=dict)
    steps: Annotated[list[Annotated[WrittenStep, About("step")]], About("Steps")]
    anytime: Annotated[
        list[Annotated[AnytimeAnswer, About("anytime answer")]],
        About("At any time", "Answers that fit at every step, and leave the learner at it."),
    ] = field(default_factory=list)


FILE = shape_of(Annotated[WrittenRolePlay, About("role-play")])
LABELS = FILE.labels()
KEYS = set(LABELS)
LATER_KEYS = {"use", "hint", "long", "goal", "details", "anytime"}
"""The first release did not have these, so in its files "Goal: to learn English" is text."""
