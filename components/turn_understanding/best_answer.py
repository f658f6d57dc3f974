"""The listed answer that a turn most likely means, with its values and how sure that is."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import prod

from components.learner_language.normal_form import normal_words
from components.roleplay_script.meaning import Meaning, Value, Values
from components.roleplay_script.roleplay import PLACEHOLDER, openings
from components.turn_understanding.model import Reading
from components.turn_understanding.question import Question

MOST_SURE = 0.999
"""Only an example that is said to the letter is certain."""


@dataclass(frozen=True)
class BestAnswer:
    number: int
    values: Values
    confidence: float
    said_back: dict[str, str] = field(default_factory=dict)
    """Its details, as the tutor says them."""

    def meaning(self, step: int) -> Meaning:
        return Meaning.of(step, self.number, self.values).updated(Meaning(step, self.number, self.said_back))


def as_answer(number: int, reading: Reading, question: Question, may_lack_values: bool = False) -> BestAnswer:
    """The values that are wanted if the turn is this answer, and how sure those are."""
    choices = set(question.choices_of(number)) - {detail.name for detail in question.details if may_lack_values}
    own = [value for value in reading.values if value.candidate.choice in choices]
    wanted = [value for value in own if value.wanted > 0.5]
    if not wanted and question.needs_a_value(number) and not may_lack_values:
        if not own:
            return BestAnswer(number, {}, 0.0)
        wanted = [max(own, key=lambda value: value.wanted)]
    values: Values = {}
    for value in sorted(wanted, key=lambda value: value.candidate.places[-1:]):
        choice = value.candidate.choice
        values[choice] = (*values.get(choice, ()), Value(value.candidate.names[0], value.count))
    return BestAnswer(number, values, prod(value.wanted if value in wanted else 1 - value.wanted for value in own))


def best_answer(reading: Reading, question: Question) -> BestAnswer | None:
    """An answer like "{drink} and {food}", given only a drink, hands its chance to "{drink}" if the step has that."""
    each, chances = [as_answer(number, reading, question) for number in reading.answers], dict(reading.answers)
    whole = [answer for answer in each if answer.values.keys() == set(question.choices_of(answer.number))]
    for answer in each:
        twins = [other for other in whole if answer.values and other.values == answer.values]
        if twins and answer not in whole:
            chances[max(twins, key=lambda other: chances[other.number]).number] += chances.pop(answer.number)
    likeliest = max(chances, key=chances.__getitem__, default=None)
    if likeliest is not None and not reading.values and "no" in openings(question.answers[likeliest]):
        chances[likeliest] += reading.labels["refusal"]  # Where there is nothing else to pick, a refusal is the no.
    sure = [
        replace(answer, confidence=round(min(chances[answer.number] * answer.confidence, MOST_SURE), 3))
        for answer in each
        if answer.number in chances
    ]
    return max(sure, key=lambda answer: answer.confidence, default=None)


@lru_cache(maxsize=20_000)
def _spaced(text: str) -> str:
    return "".join(f" {word}" for word in normal_words(text))


def _values_in(said: str, parts: list[str], question: Question) -> Values | None:
    """`parts` are an example's texts and its choices' names, in turn."""
    if not said.startswith(opening := _spaced(parts[0])):
        return None
    said = said.removeprefix(opening)
    if len(parts) == 1:
        return None if said else {}
    fitting = [
        (len(n), names) for names in question.choices[parts[1]] for n in map(_spaced, names) if said.startswith(n)
    ]
    size, names = max(fitting, default=(0, ()))
    if not size or (later := _values_in(said[size:], parts[2:], question)) is None:
        return None
    return later | {parts[1]: tuple(dict.fromkeys((Value(names[0]), *later.get(parts[1], ()))))}


def example_said(text: str, question: Question) -> BestAnswer | None:
    """An example that is said to the letter always means its answer, so a teacher can mend any misunderstanding."""
    said = _spaced(text)
    for number, examples in enumerate(question.answers if said else ()):
        for example in examples:
            if (values := _values_in(said, PLACEHOLDER.split(example), question)) is not None:
                return BestAnswer(number, values, 1.0)
    return None
