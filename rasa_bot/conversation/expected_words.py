"""What a learner is likely to say next, for the recogniser to lean towards. Grammar is never among it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from text_to_num import alpha2digit

from audio.leaning import Leaning
from components.learner_language.inflection import root
from components.learner_language.word_classes import FUNCTION_WORDS
from components.learner_language.words import plain
from components.roleplay_script.roleplay import PLACEHOLDER, RolePlay
from components.turn_understanding.mentions import model_words

THIS_STEP, ELSEWHERE, IN_PASSING = 1.0, 0.5, 0.25
SAID_ALONE = ("Yes.", "No.", "Huh?", "Uh-huh.", "Sorry?", "Pardon?", "Uh.", "Um.", "Uh-uh.")
MAX_PHRASES = 600


def _stem(word: str) -> str:
    """Without a regular ending. An irregular form has none to lose, and leaning to it would mend "buyed"."""
    return root(word) if word.startswith(root(word)[:-1]) else word


def _phrases(text: str, whole: bool) -> Iterator[str]:
    """Its runs of content words, or those words singly: "a piece of cake" gives "piece" and "cake"."""
    words = [plain(word) for word in model_words(PLACEHOLDER.sub("the", text))]
    for is_small, run in groupby(words, lambda word: word in FUNCTION_WORDS or "'" in word):
        own = list(run)
        for phrase in () if is_small else [own] if whole else [[word] for word in own]:
            forms = {_stem(phrase[-1]), re.sub("(?<=[^aeiou])y$", "ies", _stem(phrase[-1])), *phrase[-1:] * whole}
            for said in (" ".join([*phrase[:-1], form]) for form in forms):
                yield from (said, alpha2digit(said, "en", ordinal_threshold=0))


@lru_cache(maxsize=64)
def _leaning(names: tuple[tuple[str, float], ...], lines: tuple[str, ...]) -> Leaning:
    weights: dict[str, float] = {}
    named = ((phrase, weight) for name, weight in names for phrase in _phrases(name, whole=True))
    passing = ((word, IN_PASSING) for line in lines for word in _phrases(line, whole=False) if len(word) > 3)
    for phrase, weight in (*named, *passing):
        if not phrase.isdigit():
            weights[phrase] = max(weight, weights.get(phrase, 0.0))
    return Leaning(weights, SAID_ALONE)


def leaning_at(roleplay: RolePlay, step: int, last_line: str) -> Leaning:
    """Most to the step's own choices; less to the others and the teacher's words; least to the lines around."""
    answers = roleplay.steps[step].answers
    own = {choice for answer in answers for choice in answer.choices}
    names = [
        (name, THIS_STEP if choice in own else ELSEWHERE)
        for choice in sorted(roleplay.choices, key=lambda choice: choice not in own)
        for value in roleplay.choices[choice]
        for name in value
    ]
    names += [(word, ELSEWHERE) for word in roleplay.words]
    examples = [text for answer in answers for text in answer.examples]
    return _leaning(tuple(names[:MAX_PHRASES]), (last_line, *examples[:MAX_PHRASES]))
