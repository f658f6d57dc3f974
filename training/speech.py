"""Sentences spoken by synthetic voices, in good conditions and bad. Needs flite, and Piper for its voices."""

import hashlib
import subprocess
import tempfile
import wave
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soxr

from audio.files import read_chunks
from audio.sound import RATE, Framer, Samples
from components.model_runtime.sessions import fetch

FLITE_VOICES = ("slt", "rms", "awb")
PIPER_VOICES = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
VOICES = ("ljspeech", "slt", "john", "rms", "cori", "awb")
CONDITIONS = ("clean", "noise", "quiet", "telephone")
NOISE_BELOW_SPEECH_DB, QUIET_DB, HISS_DB = 10, -30, -75


@cache
def _piper(voice: str) -> Any:
    from piper import PiperVoice

    model, settings = (fetch("rhasspy/piper-voices", PIPER_VOICES[voice] + ending) for ending in ("", ".json"))
    return PiperVoice.load(model, settings)


def _write(text: str, voice: str, path: Path) -> None:
    if voice in FLITE_VOICES:
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
    else:
        with wave.open(str(path), "wb") as file:
            _piper(voice).synthesize_wav(text, file)


def speak(text: str, voice: str = "slt", kept_in: Path | None = None) -> Samples:
    """Piper never says a thing the same way twice, so measurements keep its sound in a folder."""
    with tempfile.TemporaryDirectory() as scratch:
        path = (kept_in or Path(scratch)) / f"{voice}-{hashlib.sha256(text.encode()).hexdigest()[:16]}.wav"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            _write(text, voice, path)
        return np.concatenate(list(read_chunks(path, RATE)))


def silence(secs: float) -> Samples:
    return np.zeros(round(secs * RATE), np.float32)


def noise(count: int, level: float) -> Samples:
    """Pink, like a fan or a street."""
    spectrum = np.fft.rfft(np.random.default_rng(count).normal(size=count))
    pink = np.fft.irfft(spectrum / np.sqrt(np.maximum(np.fft.rfftfreq(count, 1 / RATE), 100)), count)
    samples: Samples = (pink * level / pink.std()).astype(np.float32)
    return samples


def degraded(speech: Samples, condition: str) -> Samples:
    """With half a second of the room before the speech."""
    samples = np.concatenate([silence(0.5), speech, silence(0.3)])
    if condition == "noise":
        return samples + noise(len(samples), float(speech.std()) * 10 ** (-NOISE_BELOW_SPEECH_DB / 20))
    if condition == "quiet":
        return samples * np.float32(10 ** (QUIET_DB / 20)) + noise(len(samples), 10 ** (HISS_DB / 20))
    if condition == "telephone":
        spectrum, hertz = np.fft.rfft(samples), np.fft.rfftfreq(len(samples), 1 / RATE)
        band = np.fft.irfft(spectrum * ((hertz > 300) & (hertz < 3400)), len(samples)).astype(np.float32)
        samples = soxr.resample(soxr.resample(band, RATE, 8000), 8000, RATE)
    return samples


def frames(samples: Samples) -> Iterator[Samples]:
    return Framer(RATE).frames(samples, last=True)
