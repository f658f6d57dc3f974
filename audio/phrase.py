"""Speech between two pauses, with the sound around it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from audio.sound import FRAME_SAMPLES, FRAME_SECS, RATE, Samples
from components.learner_language.words import Word

SILENT = -math.inf
"""The level of a frame in which nobody speaks."""
MARGIN_FRAMES = 14
TIGHT_FRAMES_BEFORE, TIGHT_FRAMES_AFTER, FADE_SECS = 5, 7, 0.1
SYLLABLE_DB = 6.0


def syllables(levels: Sequence[float]) -> int:
    """Roughly: how often the level rises from a dip. A drawn-out "um" has one."""
    count, low, high = 0, SILENT, None
    for level in levels:
        if high is None and level > low + SYLLABLE_DB:
            count, high = count + 1, level
        elif high is not None and level < high - SYLLABLE_DB:
            low, high = level, None
        low, high = min(low, level), None if high is None else max(high, level)
    return count


@dataclass(frozen=True, eq=False)
class Phrase:
    first_frame_at: float
    """On the listener's clock, as all times are."""
    samples: Samples
    levels: tuple[float, ...]
    """Of each frame, in decibels."""
    words: tuple[Word, ...] | None
    """Vosk's; None without a Vosk model."""
    floor_db: float

    @cached_property
    def _spoken(self) -> list[int]:
        return [at for at, level in enumerate(self.levels) if level > SILENT]

    @property
    def start(self) -> float:
        return self.first_frame_at + self._spoken[0] * FRAME_SECS

    @property
    def end(self) -> float:
        return self.first_frame_at + (self._spoken[-1] + 1) * FRAME_SECS

    @property
    def clearance_db(self) -> float:
        """How far the voice stood above the room."""
        return float(np.percentile([self.levels[at] for at in self._spoken], 90)) - self.floor_db

    def _part(self, first: int, last: int) -> "Phrase":
        first, last = max(0, first), min(len(self.levels), last)
        since, until = (self.first_frame_at + at * FRAME_SECS for at in (first, last))
        words = self.words and tuple(w for w in self.words if since <= ((w.start or 0) + (w.end or 0)) / 2 <= until)
        samples = self.samples[first * FRAME_SAMPLES : last * FRAME_SAMPLES]
        return Phrase(since, samples, self.levels[first:last], words, self.floor_db)

    def trimmed(self) -> "Phrase":
        return self._part(self._spoken[0] - MARGIN_FRAMES, self._spoken[-1] + MARGIN_FRAMES)

    def without_company(self, faint_below_db: float) -> "Phrase | None":
        """Cut close around the loud voice, if there is one, so that a neighbour's next word stays outside."""
        loud = [at for at, level in enumerate(self.levels) if level > faint_below_db]
        if len(loud) < 3:
            return None
        first, last = loud[0] - TIGHT_FRAMES_BEFORE, loud[-1] + 1 + TIGHT_FRAMES_AFTER
        if first <= 0 and last >= len(self.levels):
            return self
        part = self._part(first, last)
        fade = np.minimum(1, np.arange(len(part.samples), dtype=np.float32) / np.float32(FADE_SECS * RATE))
        # A voice fades at its end, so the wait would be short if it ran from the last loud frame.
        inside = (level if at >= loud[0] else SILENT for at, level in enumerate(part.levels, max(0, first)))
        return replace(part, samples=part.samples * fade * fade[::-1], levels=tuple(inside))
