"""Who is listened to, when more learners want to speak than the processor can hear in time.

Learners stand in the order in which they first wanted to speak, and the first so many are heard. That number falls
while hearing is late, and rises again when it is not. The queue is asked only as a turn begins, so nobody is cut off.
"""

import time
from collections.abc import Callable, Hashable

LATE_SECS = 0.7
"""Sound that waits longer than this to be heard holds up its reply."""
JUDGED_EVERY_SECS, MAX_LATE_SHARE = 3.0, 0.1
KEPT_SHARE, ALWAYS_HEARD = 0.8, 2
PLACE_KEPT_SECS = 90.0
"""A microphone that was left open in silence gives up its place."""


class SpeakingQueue:
    def __init__(self, most: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most = self._places = most
        self._clock, self._judged_at = clock, clock()
        self._last_active: dict[Hashable, float] = {}
        self._chunks = self._late_chunks = 0

    def keep_place(self, learner: Hashable) -> None:
        self._last_active[learner] = self._clock()

    def leave(self, learner: Hashable) -> None:
        self._last_active.pop(learner, None)

    def position(self, learner: Hashable) -> int:
        """0 if they may speak now, 1 if they are next, and so on."""
        now = self._clock()
        self._last_active = {other: at for other, at in self._last_active.items() if now - at < PLACE_KEPT_SECS}
        self.keep_place(learner)
        self._judge()
        return max(0, list(self._last_active).index(learner) + 1 - self._places)

    def note_delay(self, secs: float) -> None:
        """For each chunk of sound that comes: how long its learner's oldest unheard sound has waited."""
        self._chunks += 1
        self._late_chunks += secs > LATE_SECS
        self._judge()

    def _judge(self) -> None:
        if not (periods := int((self._clock() - self._judged_at) / JUDGED_EVERY_SECS)):
            return
        if self._late_chunks > MAX_LATE_SHARE * self._chunks:
            places = max(ALWAYS_HEARD, int(KEPT_SHARE * min(self._places, len(self._last_active))))
        else:
            places = self._places + periods
        self._places, self._judged_at = min(places, self._most), self._clock()
        self._chunks = self._late_chunks = 0
