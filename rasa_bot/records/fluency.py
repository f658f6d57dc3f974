"""How fluently someone spoke, and how the corpus's learners of each level did."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec

from components.learner_language.analysis import Analysis
from components.learner_language.words import gap_secs

CORPUS_FLUENCY = Path(__file__).with_name("corpus_fluency.json")
PAUSE_SECS = 2.0
"""The shortest pause that the corpus marks."""


class Fluency(msgspec.Struct, frozen=True):
    """Counts are per 100 words. Typed turns have no rate and no pauses, and neither has the corpus a rate."""

    words: int
    words_per_minute: float | None
    pauses: float | None
    fillers: float | None
    repairs: float | None


def per_hundred(count: int, words: int) -> float | None:
    return round(100 * count / words, 1) if words else None


def fluency_of(turns: Iterable[Analysis]) -> Fluency:
    words = fillers = repairs = timed_words = pauses = 0
    secs = 0.0
    for heard in turns:
        words, repairs = words + len(heard.words), repairs + len(heard.repairs)
        fillers += sum(word.role == "edit" for word in heard.words)
        if heard.words and (start := heard.words[0].start) is not None and (end := heard.words[-1].end) is not None:
            timed_words, secs = timed_words + len(heard.words), secs + end - start
            pauses += sum(gap_secs(a, b) >= PAUSE_SECS for a, b in zip(heard.words, heard.words[1:], strict=False))
    rate = round(60 * timed_words / secs) if secs > 0 else None
    return Fluency(
        words, rate, per_hundred(pauses, timed_words), per_hundred(fillers, words), per_hundred(repairs, words)
    )


@cache
def corpus_fluency() -> dict[str, Fluency]:
    """By CEFR level."""
    return msgspec.json.decode(CORPUS_FLUENCY.read_bytes(), type=dict[str, Fluency])
