"""A line of the tutor's, with the answers that are listed for it."""

from dataclasses import dataclass, field

from components.roleplay_script.roleplay import PLACEHOLDER, RolePlay
from components.turn_understanding.mentions import Names


@dataclass(frozen=True)
class Question:
    say: str
    answers: tuple[tuple[str, ...], ...] = ()
    """Each answer's examples."""
    choices: dict[str, tuple[Names, ...]] = field(default_factory=dict)

    @classmethod
    def at(cls, roleplay: RolePlay, step: int, say: str) -> "Question":
        return cls(say, tuple(answer.examples for answer in roleplay.steps[step].answers), roleplay.choices)

    def choices_of(self, answer: int) -> list[str]:
        return list(dict.fromkeys(name for text in self.answers[answer] for name in PLACEHOLDER.findall(text)))

    def needs_a_value(self, answer: int) -> bool:
        return bool(self.answers[answer]) and all(PLACEHOLDER.search(text) for text in self.answers[answer])
