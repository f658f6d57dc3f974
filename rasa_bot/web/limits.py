"""How much one server takes. Each limit lies well above real use."""

import time

MAX_CONNECTIONS = 200
MAX_CONNECTIONS_PER_ADDRESS = 120
"""A whole class may come through one router."""
MAX_MESSAGE_BYTES = 1_000_000
MESSAGES_PER_SEC, MESSAGE_BURST = 5, 30
AUDIO_SPEED, AUDIO_BURST_SECS = 2, 60
"""Seconds of sound for each second that passes."""
WRONG_CODES_PER_MINUTE, WRONG_CODE_BURST = 10, 30
FIRST_MESSAGE_SECS, IDLE_SECS = 10, 1800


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
