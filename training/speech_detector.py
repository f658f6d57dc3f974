"""Train the speech detector: real learners and synthetic voices, amid noises and without them, and noises alone."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import signal
from sklearn.neural_network import MLPClassifier

from audio.activity import loudness_db
from audio.files import read_chunks
from audio.moonshine import STATE_SECS, Moonshine
from audio.sound import FRAME_SECS, RATE, Samples
from audio.speech_detector import WEIGHTS, features
from training import noises, speech
from training.corpora import speechocean, turns

MIXTURES, SYNTHETIC_TURNS = 2600, 120
SHORT_TURNS = "Yes. No. Huh? Uh-huh. Umm. Uh. Hmm. Er. Oh. Two. Eight. Six. Tea. Sure. OK. Hi! What? Why? A. I. Cash."
STATES_KEPT = 36
UNCLEAR = -1


def is_held_out(name: str) -> bool:
    """The last three clips of each kind of sound are left for measuring."""
    return name[-1] in "789"


def voices(data: Path, run: Path) -> list[Samples]:
    real = [np.concatenate(list(read_chunks(path, RATE))) for path, _ in speechocean.clips(data, "dev")]
    written = [turn.said for step in turns.written_steps() for turn in step.turns if turn.said.isascii()]
    texts = SHORT_TURNS.split() * 4 + random.sample([t for t in written if 5 < len(t) < 50], SYNTHETIC_TURNS)
    speakers = speech.VOICES[:4] + speech.VOICES[5:]
    return real * 2 + [speech.speak(text, speakers[n % 5], run / "speech") for n, text in enumerate(texts)]


def _in_a_room(sound: Samples) -> Samples:
    """Another pitch and pace, another microphone, and perhaps an echo."""
    sound = soxr.resample(sound, RATE * random.uniform(0.8, 1.3), RATE)
    if random.random() < 0.3:
        band = (random.uniform(80, 400), random.uniform(2500, 7000))
        sound = signal.sosfilt(signal.butter(3, band, "bandpass", fs=RATE, output="sos"), sound)
    if random.random() < 0.3:
        echo = np.random.default_rng(len(sound)).normal(size=4000) * np.exp(-np.arange(4000) / random.uniform(200, 900))
        sound = sound + random.uniform(0.005, 0.04) * signal.fftconvolve(sound, echo)[: len(sound)]
    return np.asarray(sound, np.float32)


def _piece(sound: Samples, count: int) -> Samples:
    """Any `count` samples of it, which may run past either end."""
    padded = np.pad(sound, (count // 2, max(count // 2, count - len(sound))))
    start = random.randint(0, len(padded) - count)
    return padded[start : start + count]


def _levels(sound: Samples) -> NDArray[np.float64]:
    return np.array([loudness_db(frame) for frame in speech.frames(sound)])


def _mixture(spoken: Sequence[Samples], sounds: Sequence[Samples]) -> tuple[Samples, NDArray[np.int_]]:
    """With a label for each frame. The faint edges of speech get none."""
    count = round(random.choice((0.7, 1.0, 1.6, 1.6, 2.5, 4.0)) * RATE)
    source = random.choice(sounds) if random.random() < 0.6 else random.choice(noises.MADE_UP)(4.0)
    noise = _piece(_in_a_room(source), count)
    floor = speech.noise(count, 10 ** random.uniform(-5, -2.5))
    if random.random() < 0.5:
        return noise + floor, np.zeros(len(_levels(noise)), int)
    whole = _in_a_room(random.choice(spoken))
    voice, peak = _piece(whole, count), _levels(whole).max()
    below = random.uniform(2, 25) if random.random() < 0.65 else 100
    gain = np.float32(min(30, 10 ** ((peak - below - _levels(noise).max()) / 20)))
    levels = _levels(voice)
    is_near = sliding_window_view(np.pad(levels > peak - 32, 6), 13).any(-1)
    return voice + gain * noise + floor, np.where(levels > peak - min(20, below + 8), 1, np.where(is_near, UNCLEAR, 0))


def examples(spoken: Sequence[Samples], sounds: Sequence[Samples]) -> Iterator[tuple[NDArray[np.float32], int]]:
    moonshine = Moonshine()
    for _ in range(MIXTURES):
        sound, labels = _mixture(spoken, sounds)
        states = features(moonshine.encode(sound))
        frames = ((np.arange(len(states)) + 1) * STATE_SECS / FRAME_SECS).astype(int)
        known = [at for at, frame in enumerate(frames) if frame < len(labels) and labels[frame] != UNCLEAR]
        yield from ((states[at], labels[frames[at]]) for at in random.sample(known, min(len(known), STATES_KEPT)))


def fit(spoken: Sequence[Samples], sounds: Sequence[Samples], path: Path) -> None:
    rows, labels = (np.array(own) for own in zip(*examples(spoken, sounds), strict=True))
    mean, spread = rows.mean(0), rows.std(0)
    model = MLPClassifier((48,), alpha=0.05, batch_size=256, max_iter=12, random_state=0)
    model.fit((rows - mean) / spread, labels)
    hidden = model.coefs_[0] / spread[:, None]
    weights = {
        "hidden": hidden,
        "hidden_bias": model.intercepts_[0] - mean @ hidden,
        "output": model.coefs_[1],
        "output_bias": model.intercepts_[1],
    }
    np.savez(path, **{name: own.astype(np.float32) for name, own in weights.items()})


def ship(data: Path, run: Path) -> None:
    sounds = [sound for name, sound in noises.recorded(data).items() if not is_held_out(name) and name != noises.CAFE]
    fit(voices(data, run), sounds, WEIGHTS)
