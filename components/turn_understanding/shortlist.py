"""The answers and values that lie nearest to a turn, worded for the model, which reads only these."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from components.roleplay_script.roleplay import PLACEHOLDER
from components.turn_understanding.mentions import Names, mentions, model_words
from components.turn_understanding.question import Question
from components.turn_understanding.similarity import likeness_to_each

MAX_ANSWERS, MAX_EXAMPLES, EXAMPLE_WORDS = 6, 2, 14
NAMED_VALUES, UNNAMED_VALUES, UNNAMED_BESIDE_NAMED = 16, 5, 2
LEAD_WORDS, FILLED_VALUES = 5, 2


class Part(IntEnum):
    """What a word of the model's input belongs to. A value or choice is named if the turn has its words."""

    QUESTION = 0
    TURN = 1
    MENTION = 2
    ANSWER = 3
    NAMED_CHOICE = 4
    UNNAMED_CHOICE = 5
    NAMED_VALUE = 6
    UNNAMED_VALUE = 7


@dataclass(frozen=True)
class Segment:
    words: list[tuple[str, Part]]
    likeness: float = 0.0
    """To the turn, by the sentence embeddings."""


@dataclass(frozen=True)
class Candidate:
    choice: str
    names: Names
    places: tuple[int, ...]
    """The turn's words that name it."""
    likeness: float


def candidates(words: list[str], question: Question) -> list[Candidate]:
    """The values that are named, then the nearest of the others."""
    choices = dict.fromkeys(name for i in range(len(question.answers)) for name in question.choices_of(i))
    pairs = [(choice, names) for choice in choices for names in question.choices[choice]]
    if not pairs:
        return []
    places = mentions(words, [names for _, names in pairs])
    likenesses = likeness_to_each(" ".join(words), [names[0] for _, names in pairs]).tolist()
    each = [
        Candidate(choice, names, tuple(places.get(names, ())), likeness)
        for (choice, names), likeness in zip(pairs, likenesses, strict=True)
    ]
    named = [candidate for candidate in each if candidate.places][-NAMED_VALUES:]
    unnamed = sorted((candidate for candidate in each if not candidate.places), key=lambda c: -c.likeness)
    return named + unnamed[: UNNAMED_BESIDE_NAMED if named else UNNAMED_VALUES]


def answer_segments(text: str, question: Question, values: Sequence[Candidate]) -> dict[int, Segment]:
    """By number: the nearest examples of the nearest answers, with the likeliest values in them."""

    def filling(choice: str) -> tuple[list[str], Part]:
        own = [candidate for candidate in values if candidate.choice == choice]
        if named := [candidate.names[0] for candidate in own if candidate.places]:
            return named[:FILLED_VALUES], Part.NAMED_CHOICE
        return [candidate.names[0] for candidate in own[:FILLED_VALUES]] or [choice], Part.UNNAMED_CHOICE

    def words_of(example: str) -> list[tuple[str, Part]]:
        own = []
        for i, piece in enumerate(PLACEHOLDER.split(example.rstrip(".?! "))):
            names, part = filling(piece) if i % 2 else ([piece], Part.ANSWER)
            own += [(word, part) for word in model_words(" or ".join(names))]
        return [*own[:EXAMPLE_WORDS], ("?" if example.endswith("?") else ".", Part.ANSWER)]

    ranked = {}
    for number, examples in enumerate(question.answers):
        filled = [PLACEHOLDER.sub(lambda found: filling(found[1])[0][0], example) for example in examples]
        if filled:
            ranked[number] = sorted(zip(likeness_to_each(text, filled).tolist(), examples, strict=True), reverse=True)
    kept = sorted(sorted(ranked, key=lambda number: -ranked[number][0][0])[:MAX_ANSWERS])
    return {
        n: Segment([word for _, example in ranked[n][:MAX_EXAMPLES] for word in words_of(example)], ranked[n][0][0])
        for n in kept
    }


def _in_its_role(candidate: Candidate, question: Question) -> list[str]:
    """The value, among the words that stand beside it in an example: "I'd like a ticket to Leeds"."""
    sides = [
        (parts[i - 1].split(), parts[i + 1].split())
        for parts in (PLACEHOLDER.split(example) for examples in question.answers for example in examples)
        for i in range(1, len(parts), 2)
        if parts[i] == candidate.choice
    ]
    before, after = max(sides, key=lambda words: min(len(words[0]) + len(words[1]), LEAD_WORDS))
    return [*before[-LEAD_WORDS:], candidate.names[0], *after[: LEAD_WORDS - len(before) if len(before) < 2 else 0]]


def value_segment(candidate: Candidate, question: Question, values: Sequence[Candidate]) -> Segment:
    if any(other.names == candidate.names and other is not candidate for other in values):
        words = [candidate.choice.replace("_", " ") + ":", *_in_its_role(candidate, question)]
    else:
        words = _in_its_role(candidate, question) if candidate.places else [" or ".join(candidate.names[:2])]
    part = Part.NAMED_VALUE if candidate.places else Part.UNNAMED_VALUE
    return Segment([(word, part) for word in model_words(" ".join(words))[:EXAMPLE_WORDS]], candidate.likeness)
