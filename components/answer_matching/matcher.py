"""Which of a step's answers a learner's own words mean, if any."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from components.answer_matching.choices import Mention, chosen, mentions
from components.answer_matching.polarity import NEGATORS, NEITHER, NO, YES, opening, polarity
from components.answer_matching.similarity import likeness, normal_words
from components.learner_language.inflection import root
from components.learner_language.word_classes import (
    ARTICLES,
    FUNCTION_WORDS,
    HELPING_VERBS,
    PREPOSITIONS,
    QUESTION_WORDS,
    words_of,
)
from components.tutoring.roleplay import PLACEHOLDER, Answer, RolePlay

FITS = 0.35
BEATS_CATCH_ALL = 0.5
OWN_WORD = 0.08
"""For a word that only this answer's examples have."""
COURTESIES = re.compile(
    r"\b(please|thanks|thank you( very much)?|hello|hi|good (morning|afternoon|evening)|excuse me|well|oh)\b"
)

_EMPTY_WORDS = FUNCTION_WORDS | NEGATORS | words_of("like want need go get take one yes very there please thank good")
_REQUEST = re.compile(r"\b(can|could|may|shall) (i|we)\b|\b(can|could|would|will) you (?!tell)|(how|what) about")
_INDIRECT_QUESTION = re.compile(
    r"\b(tell me|know|wonder|wondering|ask) (what|where|when|how|which|if|whether|about|the)\b"
)


@dataclass(frozen=True)
class Match:
    answer: int | None
    """None at a step without answers."""
    score: float
    """How like the examples the words are. An answer without examples scores 0."""
    choices: dict[str, str] = field(default_factory=dict)


def _plain(words: Sequence[str]) -> str:
    """Courtesies say nothing about which answer it is, unless they are all there is."""
    text = " ".join(words)
    return " ".join(COURTESIES.sub("", text).split()) or text


def _asks(text: str) -> bool:
    """A question, as against a statement or a request."""
    words = re.sub(r"^((yes|no|okay|ok|and|but|so|sorry|i am not sure|at|in|on|to|from|for) )+", "", text).split()
    if _INDIRECT_QUESTION.search(text) and "not know" not in text:
        return True
    return len(words) > 1 and words[0] in QUESTION_WORDS | HELPING_VERBS and not _REQUEST.match(" ".join(words))


@lru_cache(maxsize=4096)
def _example(text: str) -> str:
    return _plain(normal_words(text))


def _key_words(texts: Sequence[str]) -> set[str]:
    return {root(word) for text in texts for word in _example(PLACEHOLDER.sub("", text)).split()} - _EMPTY_WORDS


def _is_bare(words: Sequence[str], found: Sequence[Mention]) -> bool:
    """Whether the words name a choice and little else: "two teas, please"."""
    rest = [word for i, word in enumerate(words) if not any(m.start <= i < m.end for m in found)]
    rest = COURTESIES.sub("", " ".join(rest)).split()
    return (
        len([word for word in rest if word not in ARTICLES | PREPOSITIONS | {"and", "just", "yes", "okay", "maybe"}])
        <= 1
    )


def _score(
    words: Sequence[str], answer: Answer, roleplay: RolePlay, known: dict[str, str], rivals: Sequence[Answer]
) -> tuple[float, dict[str, str]]:
    found = mentions(words, roleplay, answer.choices)
    values, text = chosen(words, found, answer.examples), _plain(words)
    # An example with a choice is only for a learner who makes it, and is read with their value in it.
    if found and not values and all(polarity(_example(e).split()) == NO for e in answer.examples):
        values = {mention.choice: mention.value for mention in found}
    usable = [example for example in answer.examples if values or not PLACEHOLDER.search(example)]
    if not usable:
        return 0.0, {}
    examples = [_example(roleplay.fill(example, known | values)) for example in usable]
    score = likeness(text, examples)
    if text in examples:
        return 1.1, values
    if values:
        score = max(score + 0.08, 0.8 * _is_bare(words, found) * (not all(map(_asks, examples))))
    if all(_asks(example) != _asks(text) for example in examples):
        score -= 0.1
    if _key_words([text]) & _key_words(answer.examples) - _key_words([e for rival in rivals for e in rival.examples]):
        score += OWN_WORD
    return score + _polarity_effect(
        words, examples, rivals, roleplay, any(m.refused for m in found) and bool(values)
    ), values


def _polarity_effect(
    words: Sequence[str], examples: Sequence[str], rivals: Sequence[Answer], roleplay: RolePlay, set_aside: bool
) -> float:
    """`set_aside` says that the negation only turns down another choice: "not coffee, tea"."""
    said, theirs = polarity(words), {polarity(example.split()) for example in examples}
    if set_aside or _asks(_plain(words)):
        return 0.0
    others = [_example(roleplay.fill(example, {})).split() for rival in rivals for example in rival.examples]
    contested = any(polarity(other) == said and not _asks(" ".join(other)) for other in others)
    if said not in theirs:
        return -0.3 if contested or opening(words) != NEITHER else -0.2 if said == NO else -0.1
    if opening(words) != NEITHER and any(opening(example.split()) == said for example in examples):
        return 0.25
    return 0.12 if theirs == {NO} or (opening(words) == YES and any(opening(other) == NO for other in others)) else 0.0


def scores(words: Sequence[str], roleplay: RolePlay, step: int, known: dict[str, str]) -> list[Match]:
    answers = roleplay.steps[step].answers
    return [
        Match(i, *_score(words, answer, roleplay, known, [other for other in answers if other is not answer]))
        for i, answer in enumerate(answers)
        if answer.examples
    ]


def match(text: str, roleplay: RolePlay, step: int, known: dict[str, str]) -> Match | None:
    """`known` holds the choices made so far."""
    words, answers = normal_words(text), roleplay.steps[step].answers
    catch_all = next((i for i, answer in enumerate(answers) if not answer.examples), None)
    best = max(scores(words, roleplay, step, known), key=lambda found: found.score, default=None)
    if best and best.score >= (FITS if catch_all is None else BEATS_CATCH_ALL):
        return best
    return Match(catch_all, 0.0) if catch_all is not None or not answers else None
