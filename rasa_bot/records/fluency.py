"""How fluently someone spoke, and how the corpus's learners of each level did."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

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


class SpeechCounts(NamedTuple):
    """Of one turn, or summed over many."""

    words: int = 0
    fillers: int = 0
    repairs: int = 0
    timed_words: int = 0
    pauses: int = 0
    secs: float = 0.0

    @property
    def fluency(self) -> Fluency:
        words, fillers, repairs, timed_words, pauses, secs = self
        rate = round(60 * timed_words / secs) if secs > 0 else None
        return Fluency(
            words, rate, per_hundred(pauses, timed_words), per_hundred(fillers, words), per_hundred(repairs, words)
        )


def speech_counts(heard: Analysis) -> SpeechCounts:
    words = heard.words
    counts = SpeechCounts(len(words), sum(word.role == "edit" for word in words), len(heard.repairs))
    if not words or (start := words[0].start) is None or (end := words[-1].end) is None:
        return counts
    pauses = sum(gap_secs(a, b) >= PAUSE_SECS for a, b in zip(words, words[1:], strict=False))
    return counts._replace(timed_words=len(words), pauses=pauses, secs=end - start)


def fluency_of(turns: Iterable[Analysis]) -> Fluency:
    return SpeechCounts(*map(sum, zip(*map(speech_counts, turns), strict=True))).fluency


@cache
def corpus_fluency() -> dict[str, Fluency]:
    """By CEFR level."""
    return msgspec.json.decode(CORPUS_FLUENCY.read_bytes(), type=dict[str, Fluency])
