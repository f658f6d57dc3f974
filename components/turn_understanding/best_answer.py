"""The listed answer that a turn most likely means, with its values and how sure that is."""

from dataclasses import dataclass
from functools import lru_cache
from math import prod

from components.learner_language.normal_form import normal_words
from components.roleplay_script.meaning import Value, Values
from components.roleplay_script.roleplay import PLACEHOLDER
from components.turn_understanding.model import Reading
from components.turn_understanding.question import Question

MOST_SURE = 0.999
"""Only an example that is said to the letter is certain."""


@dataclass(frozen=True)
class BestAnswer:
    number: int
    values: Values
    confidence: float


def best_answer(reading: Reading, question: Question) -> BestAnswer | None:
    if not reading.answers:
        return None
    number = max(reading.answers, key=reading.answers.__getitem__)
    own = [value for value in reading.values if value.candidate.choice in question.choices_of(number)]
    wanted = [value for value in own if value.wanted > 0.5]
    if not wanted and question.needs_a_value(number):
        if not own:
            return None
        wanted = [max(own, key=lambda value: value.wanted)]
    values: Values = {}
    for value in sorted(wanted, key=lambda value: value.candidate.places[-1:]):
        choice = value.candidate.choice
        values[choice] = (*values.get(choice, ()), Value(value.candidate.names[0], value.count))
    together = prod(value.wanted if value in wanted else 1 - value.wanted for value in own)
    return BestAnswer(number, values, round(min(reading.answers[number] * together, MOST_SURE), 3))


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
