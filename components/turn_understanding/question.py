"""A line of the tutor's, with the answers that are listed for it."""

from dataclasses import dataclass, field

from components.detail_finding.model_input import Detail
from components.roleplay_script.roleplay import PLACEHOLDER, RolePlay
from components.turn_understanding.mentions import Names

MAX_DETAILS = 16


def details_from(roleplay: RolePlay, step: int) -> tuple[Detail, ...]:
    """Each with its first example from this step on. Those of the steps before come last."""
    found: dict[str, Detail] = {}
    for own in (*roleplay.steps[step:], *roleplay.steps[:step]) if roleplay.details else ():
        for text in (text for answer in own.answers for text in answer.examples):
            for name in (name for name in PLACEHOLDER.findall(text) if name in roleplay.details):
                found.setdefault(name, Detail(name, roleplay.details[name], text))
    unasked = (Detail(name, kind, f"{{{name}}}") for name, kind in roleplay.details.items() if name not in found)
    return (*found.values(), *unasked)[:MAX_DETAILS]


@dataclass(frozen=True)
class Question:
    say: str
    answers: tuple[tuple[str, ...], ...] = ()
    """Each answer's examples."""
    choices: dict[str, tuple[Names, ...]] = field(default_factory=dict)
    details: tuple[Detail, ...] = ()
    """The step's own first, then the others, which a learner may give early."""

    @classmethod
    def at(cls, roleplay: RolePlay, step: int, say: str) -> "Question":
        answers = tuple(answer.examples for answer in roleplay.steps[step].answers)
        return cls(say, answers, roleplay.choices, details_from(roleplay, step))

    def choices_of(self, answer: int) -> list[str]:
        return list(dict.fromkeys(name for text in self.answers[answer] for name in PLACEHOLDER.findall(text)))

    def needs_a_value(self, answer: int) -> bool:
        return bool(self.answers[answer]) and all(PLACEHOLDER.search(text) for text in self.answers[answer])
