"""The one form of sound that the listeners take: mono, 16 kHz, in frames of 30 ms."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
FRAME_SECS = 0.03
FRAME_SAMPLES = round(RATE * FRAME_SECS)
SILENT_FRAME: Samples = np.zeros(FRAME_SAMPLES, np.float32)


class DeviceUnavailable(RuntimeError):
    """A microphone, loudspeaker or voice cannot be used; the message says what to do."""


def pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


class ChannelMixer:
    """The mean of a stream's channels. One that is wired the other way round is turned over, or it would cancel."""

    def __init__(self) -> None:
        self._likeness: NDArray[np.float64] | float = 0.0

    def __call__(self, channels: NDArray[Any]) -> Samples:
        channels = np.nan_to_num(channels, posinf=0, neginf=0).astype(np.float64)
        self._likeness = likeness = self._likeness + channels @ channels.T
        signs = np.where(likeness[likeness.diagonal().argmax()] < 0, -1, 1)
        mono: Samples = (signs @ channels / len(channels)).astype(np.float32)
        return mono


class Framer:
    """Turns a stream of chunks, of any size and rate, into frames."""

    def __init__(self, rate: float) -> None:
        self._resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, 1, quality="MQ")
        self._rest: Samples = np.zeros(0, np.float32)

    def frames(self, chunk: Samples, last: bool = False) -> Iterator[Samples]:
        chunk = np.nan_to_num(chunk, posinf=0, neginf=0)
        samples = np.concatenate(
            [self._rest, self._resampler.resample_chunk(chunk, last) if self._resampler else chunk]
        )
        if last:
            samples = np.pad(samples, (0, -len(samples) % FRAME_SAMPLES))
        whole = len(samples) - len(samples) % FRAME_SAMPLES
        self._rest = samples[whole:]
        return iter(samples[:whole].reshape(-1, FRAME_SAMPLES))
