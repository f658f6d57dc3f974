"""What a turn is taken to mean, and what must be known to say so. Nothing here runs a model."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from components.learner_language.faults import ErrorInClause
from components.roleplay_script.meaning import Meaning, Values
from components.roleplay_script.roleplay import Answer, RolePlay

Act = Literal[
    "answer", "revision", "unsure", "anytime", "unlisted", "refusal", "aside", "help", "thinking", "unrelated"
]


class Retry(Struct, frozen=True, omit_defaults=True):
    """What a turn did with the error that it was asked to mend."""

    outcome: Literal["fixed", "rephrased", "same", "wrong", "changed", "other"]
    """`wrong` is a new try that fails; `changed` is good English that says something else; `other` is no try at all."""
    also_mended: tuple[int, ...] = ()
    """The first try's other errors that are gone, by where they started."""
    words: tuple[str, ...] = ()
    """The clause as it now reads, if it is good English."""
    whole: bool = False
    """Nothing else in the clause is wrong."""
    mended_another: bool = False


class Understanding(Struct, frozen=True, omit_defaults=True):
    act: Act
    meaning: Meaning | None = None
    """Of an answer or a revision; or, when unsure, the likeliest."""
    kind: str | None = None
    """Which help, aside or the like: "slower", "thanks", "foreign"."""
    about: str = ""
    """The word to explain or supply, if we know it; or the choice whose value an answer lacks."""
    refused: tuple[str, ...] = ()
    """What a refusal names, and the tutor should not suggest: values, and answers by their first example."""
    confidence: float = 1.0
    retry: Retry | None = None
    side_answer: Answer | None = None
    """For `anytime`: the reply, with its values in it, and the goal."""
    reaction: Literal["good", "bad", "plain"] | None = None
    """The kind of news, if the tutor's own word for it is to take the reply's place."""

    @property
    def acted_on(self) -> Meaning | None:
        return self.meaning if self.act in ("answer", "revision") and not self.about else None

    @property
    def wanted(self) -> Values:
        return self.meaning.values if self.meaning and self.act != "unsure" else {}

    def summary(self) -> dict[str, object]:
        """As `--json` and Rasa's parse data show it."""
        own = self.acted_on.answer if self.acted_on and self.act == "answer" else None
        return {"act": self.act, "answer": None if own is None else own + 1, "values": self.wanted}


class Pending(Struct, frozen=True):
    """A meaning that waits for the learner's word: that it is right, or the value that it lacks."""

    line: str
    meaning: Meaning
    missing: str | None = None


@dataclass(frozen=True)
class Situation:
    """Where the talk stands when the learner speaks."""

    asked: str
    roleplay: RolePlay | None = None
    step: int = 0
    choices: dict[str, str] = field(default_factory=dict)
    revisable: tuple[Meaning, ...] = ()
    """The last answer, then any that were given early and have just been used."""
    pending: Pending | None = None
    requests: dict[str, list[str]] = field(default_factory=dict)
    """A teacher's own phrases for each kind of help."""
    leaving: str = ""
    """The tutor's line, if it has asked whether the learner really wants to leave."""
    mending: tuple[ErrorInClause, ErrorInClause] | None = None
    """The error that the learner has been asked to mend: in its whole turn, and in its clause."""
