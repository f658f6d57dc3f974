"""Sounds that are not speech: recorded ones, and music, typing, coughs and hums made by program."""

import random
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import signal

from audio.files import read_chunks
from audio.sound import RATE, Samples

CAFE = "coffee-shop"


@cache
def recorded(data: Path) -> dict[str, Samples]:
    """By name. The café is long, and the others last five seconds."""
    return {path.stem: np.concatenate(list(read_chunks(path, RATE))) for path in sorted((data / "noise").glob("*.ogg"))}


def _hiss(count: int, low: float, high: float) -> NDArray[np.float64]:
    band = signal.butter(2, (low, min(high, 7900)), "bandpass", fs=RATE, output="sos")
    hiss: NDArray[np.float64] = signal.sosfilt(band, np.random.default_rng(random.getrandbits(32)).normal(size=count))
    return hiss / hiss.std()


def _events(secs: float, gap_secs: Callable[[], float], event: Callable[[], NDArray[np.float64]]) -> Samples:
    sound, at = np.zeros(round(secs * RATE)), 0
    while at < len(sound):
        own = event()[: len(sound) - at]
        sound[at : at + len(own)] += own
        at += round(gap_secs() * RATE)
    return (0.3 * sound / np.abs(sound).max()).astype(np.float32)


def _burst(secs: float, low: float, high: float, attack_secs: float = 0.001) -> NDArray[np.float64]:
    time = np.arange(round(secs * RATE)) / RATE
    return _hiss(len(time), low, high) * np.minimum(1, time / attack_secs) * np.exp(-5 * time / secs)


def typing(secs: float) -> Samples:
    low, length = random.uniform(150, 2000), random.uniform(0.02, 0.12)
    return _events(secs, lambda: random.uniform(0.05, 0.25), lambda: _burst(length, low, low * random.uniform(2, 8)))


def coughs(secs: float) -> Samples:
    """Breath through a throat's resonances, after a rough start of the voice."""
    resonances, pitch = (
        [random.uniform(*band) for band in ((350, 800), (1100, 2000), (2300, 3500))],
        random.uniform(120, 400),
    )

    def cough() -> NDArray[np.float64]:
        length, attack = random.uniform(0.2, 0.6), random.choice((0.003, 0.02, 0.1))
        breath = sum(_burst(length, 0.75 * hertz, 1.25 * hertz, attack) * random.random() for hertz in resonances)
        rasp = signal.square(2 * np.pi * pitch * np.arange(round(length * RATE)) / RATE)
        return np.asarray(breath * (1 + random.random() * rasp))

    return _events(secs, lambda: random.choice((0.25, 0.4, 1.2)), cough)


def music(secs: float) -> Samples:
    def part(lowest: int) -> Samples:
        overtones = [random.random() / number ** random.uniform(0.5, 2) for number in range(1, random.randint(2, 12))]
        decay, vibrato, length = (
            random.choice((0, 1, 3, 8)),
            random.choice((0, 0, 0.002)),
            beat * random.choice((1, 2, 4)),
        )

        def note() -> NDArray[np.float64]:
            time = np.arange(round(length * RATE * 1.2)) / RATE
            hertz = 440 * 2 ** ((lowest + random.choice((0, 2, 4, 5, 7, 9, 11, 12))) / 12)
            turns = 2 * np.pi * hertz * (time + vibrato * np.sin(35 * time) / 5)
            tone = sum(size * np.sin(n * turns) for n, size in enumerate(overtones, 1) if n * hertz < RATE / 2)
            return np.asarray(tone * np.exp(-decay * time) * np.minimum(1, np.minimum(time, time[::-1]) * 60))

        return _events(secs, lambda: length, note) * np.float32(random.uniform(0.3, 1))

    beat, key = random.uniform(0.12, 0.35), random.randint(-6, 6)
    drums = _events(
        secs, lambda: beat * 2, lambda: _burst(0.15, *random.choice(((40, 150), (200, 5000), (5000, 7900))))
    )
    parts = [part(key + random.choice((-24, -12, -12, 0, 0))) for _ in range(random.randint(1, 4))]
    return np.asarray(sum(parts) + drums * random.randint(0, 1), np.float32) / 2


def hum(secs: float) -> Samples:
    count, low = round(secs * RATE), random.uniform(30, 1000)
    mains = signal.sawtooth(2 * np.pi * random.choice((50, 60, 100, 120)) * np.arange(count) / RATE) * random.random()
    return (0.03 * (_hiss(count, low, low * random.uniform(2, 30)) + mains)).astype(np.float32)


MADE_UP = (typing, coughs, music, hum)
