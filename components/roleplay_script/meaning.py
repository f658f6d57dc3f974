"""What a learner meant, in a role-play's terms."""

from collections.abc import Sequence

from msgspec import Struct

from components.learner_language.inflection import inflect
from components.learner_language.numbers import spoken
from components.learner_language.word_classes import PREPOSITIONS
from components.roleplay_script.roleplay import Answer, RolePlay


class Value(Struct, frozen=True, omit_defaults=True):
    value: str
    """A choice's first name in the role-play, or a detail in its standard form."""
    count: int | None = None


Values = dict[str, tuple[Value, ...]]


class Meaning(Struct, frozen=True):
    step: int
    answer: int | None
    """From 0. None at a step that lists no answers."""
    choices: dict[str, str] = {}
    """The values as the tutor says them back: "two coffees and a tea"."""
    values: Values = {}
    early: "tuple[Meaning, ...]" = ()
    """Answers to later steps that came with it."""

    @classmethod
    def of(cls, step: int, answer: int | None, values: Values) -> "Meaning":
        return cls(
            step, answer, {choice: in_a_list(list(map(_counted, own))) for choice, own in values.items()}, values
        )

    def updated(self, later: "Meaning") -> "Meaning":
        """This answer, with the values that were given later."""
        return Meaning(self.step, self.answer, self.choices | later.choices, self.values | later.values, self.early)

    def includes(self, part: "Meaning") -> bool:
        """Whether `part` names only values that this does, and no other number of them."""
        return all(
            any(own.value == value.value and value.count in (None, own.count) for own in self.values.get(choice, ()))
            for choice, values in part.values.items()
            for value in values
        )

    def answer_in(self, roleplay: RolePlay) -> Answer | None:
        return None if self.answer is None else roleplay.steps[self.step].answers[self.answer]


def in_a_list(items: Sequence[str], last_word: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last_word} {items[-1]}" if len(items) > 1 else "".join(items)


def _counted(value: Value) -> str:
    """Only a name with "a" or "an" is surely of something that can be counted, in a line with room for a number."""
    article, *words = value.value.split()
    if not value.count or article.lower() not in ("a", "an") or not words:
        return value.value
    head = next((i - 1 for i, word in enumerate(words) if i and word in PREPOSITIONS), len(words) - 1)
    words[head] = (words[head].islower() and inflect(words[head], "NNS")) or words[head] + "s"
    return " ".join([spoken(str(value.count)), *words])
