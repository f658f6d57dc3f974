"""Telling the learner from the others in the room: whoever is at the microphone is much the loudest.

Only a few levels in decibels are kept, for as long as the talk lasts.
"""

from collections import deque
from collections.abc import Sequence
from heapq import nlargest

from audio.phrase import SILENT
from audio.sound import FRAME_SECS

FAINT_BELOW_DB = 11.0
PEAK_FRAMES = 6
REMEMBERED_SPEECH_SECS = 4.0
COMPANY_LASTS_SECS = 60.0
# A learner who has leant back, or who shouted once, must be heard again.
SINKS_AFTER_SECS, SINKS_DB_PER_SEC = 15.0, 0.15


def peak_db(levels: Sequence[float]) -> float:
    """A level that several frames reach, which a click does not."""
    return min(nlargest(PEAK_FRAMES, (level for level in levels if level > SILENT)), default=SILENT)


class OwnVoice:
    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=round(REMEMBERED_SPEECH_SECS / FRAME_SECS))
        self._level_db = self._company_at = SILENT
        self._heard_at = 0.0

    def heard(self, levels: Sequence[float], clock_secs: float) -> None:
        """The levels of a phrase that was the learner's. One soft word says nothing of their usual voice."""
        spoken = [level for level in levels if level > SILENT]
        if peak_db(spoken) < self._level_db - FAINT_BELOW_DB and clock_secs - self._heard_at > SINKS_AFTER_SECS:
            self._levels.clear()
        self._levels.extend(spoken)
        self._level_db, self._heard_at = peak_db(self._levels), clock_secs

    def faint_below_db(self, clock_secs: float, levels: Sequence[float] = ()) -> float:
        """`levels` are those of speech that is still going on, which may be the first of the learner's."""
        sunk = SINKS_DB_PER_SEC * max(0.0, clock_secs - self._heard_at - SINKS_AFTER_SECS)
        return max(self._level_db - sunk, peak_db(levels)) - FAINT_BELOW_DB

    def notice_company(self, clock_secs: float) -> None:
        self._company_at = clock_secs

    def has_company(self, clock_secs: float) -> bool:
        return clock_secs - self._company_at < COMPANY_LASTS_SECS
