"""How much one server takes. Each limit lies well above real use."""

import os
import time

from components.learner_language.words import BadInput

MAX_CONNECTIONS = 200
MAX_CONNECTIONS_PER_ADDRESS = 120
"""A whole class may come through one router."""
MAX_MESSAGE_BYTES = 1_000_000
MESSAGES_PER_SEC, MESSAGE_BURST = 5, 30
AUDIO_SPEED, AUDIO_BURST_SECS = 2, 60
"""Seconds of sound for each second that passes."""
WRONG_CODES_PER_MINUTE, WRONG_CODE_BURST = 10, 30
FIRST_MESSAGE_SECS, IDLE_SECS = 10, 1800
SPEAKERS_PER_CORE, CORES_PER_PROCESS = 8, 4


def max_speakers() -> int:
    """How many learners one process listens to at once, while it keeps up."""
    if given := os.environ.get("UPTAKE_SPEAKERS", "").strip():
        if not given.isdecimal() or int(given) < 1:
            raise BadInput(f"UPTAKE_SPEAKERS must be a whole number from 1, not {given!r}.")
        return int(given)
    return SPEAKERS_PER_CORE * min(os.cpu_count() or 1, CORES_PER_PROCESS)


class Allowance:
    """A token bucket."""

    def __init__(self, per_sec: float, burst: float) -> None:
        self._per_sec, self._burst = per_sec, burst
        self._left, self._at = burst, time.monotonic()

    @property
    def left(self) -> float:
        return min(self._burst, self._left + (time.monotonic() - self._at) * self._per_sec)

    def take(self, amount: float = 1) -> bool:
        self._left, self._at = self.left - amount, time.monotonic()
        return self._left >= 0
