"""What the voice says of a turn's end: it falls and fades when it is finished, and stays level when it is not."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from audio.phrase import SILENT, Phrase
from audio.sound import FRAME_SAMPLES, RATE

Ending = Literal["closed", "held", "unclear"]

LOWEST_HERTZ, HIGHEST_HERTZ = 65, 500
PERIODIC = 0.55
HEARD_FRAMES, LAST_FRAMES, HELD_FRAMES = 100, 4, 12
FALL_SEMITONES, FADE_DB = 2.0, 3.0
LEVEL_SEMITONES, LEVEL_DB = 1.5, 6.0


def _semitones(frames: NDArray[np.float32]) -> NDArray[np.float64]:
    """Each frame's pitch, by autocorrelation; not a number where it has none."""
    echoes = np.fft.irfft(np.abs(np.fft.rfft(frames - frames.mean(1, keepdims=True), 2 * FRAME_SAMPLES)) ** 2)
    lags = np.arange(RATE // HIGHEST_HERTZ, RATE // LOWEST_HERTZ)
    best = lags[echoes[:, lags].argmax(1)]
    likeness = echoes[np.arange(len(frames)), best] / (echoes[:, 0] + 1e-12) / (1 - best / FRAME_SAMPLES)
    return np.where((likeness > PERIODIC) & (best > lags[0]), 12 * np.log2(RATE / best), np.nan)


def ending_of(phrase: Phrase) -> Ending:
    spoken = np.flatnonzero(np.array(phrase.levels) > SILENT)[-HEARD_FRAMES:]
    pitches = _semitones(phrase.samples.reshape(-1, FRAME_SAMPLES)[spoken])
    voiced = spoken[~np.isnan(pitches)]
    pitches, levels = pitches[~np.isnan(pitches)], np.array(phrase.levels)[voiced]
    if len(voiced) < 2 * LAST_FRAMES:
        return "unclear"
    is_drawn_out = len(voiced) > HELD_FRAMES and voiced[-1] - voiced[-HELD_FRAMES] < HELD_FRAMES
    if (
        is_drawn_out
        and np.ptp(pitches[-HELD_FRAMES:-1]) < LEVEL_SEMITONES
        and np.ptp(levels[-HELD_FRAMES:-2]) < LEVEL_DB
    ):
        return "held"
    fall, fade = (np.median(own) - np.median(own[-LAST_FRAMES:]) for own in (pitches, levels))
    return "closed" if fall > FALL_SEMITONES and fade > FADE_DB else "unclear"
