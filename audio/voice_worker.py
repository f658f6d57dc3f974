"""Turns lines into WAV files, in a process of its own: speech engines can hang, and they print.

Each request is a JSON line on standard input; each answer, on standard output, is "ok" or what went wrong.
"""

import json
import os
import sys
import threading
import wave
from collections.abc import Callable
from importlib.util import find_spec

WORDS_PER_MINUTE = 150
PIPER_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"

Synthesiser = Callable[[str, float, str], None]


def system_voice() -> Synthesiser:
    import pyttsx3

    english = None
    if sys.platform != "linux":  # eSpeak starts in English; other systems start in their user's language.
        voices = pyttsx3.Engine().getProperty("voices")
        english = next(
            (v.id for v in voices if any(tag in f"{v.id}{v.languages}".lower() for tag in ("en-", "en_"))), None
        )

    def synthesise(text: str, speed: float, path: str) -> None:
        # A used engine may stay silent, and `runAndWait` may return before the file is written.
        engine, finished = pyttsx3.Engine(), threading.Event()
        engine.connect("finished-utterance", lambda **_: finished.set())
        if english:
            engine.setProperty("voice", english)
        engine.setProperty("rate", round(WORDS_PER_MINUTE * speed))
        engine.save_to_file(text, path)
        engine.runAndWait()
        finished.wait()

    return synthesise


def natural_voice() -> Synthesiser:
    from piper import PiperVoice, SynthesisConfig

    from components.model_runtime.sessions import fetch

    voice = PiperVoice.load(
        fetch("rhasspy/piper-voices", PIPER_VOICE), fetch("rhasspy/piper-voices", f"{PIPER_VOICE}.json")
    )

    def synthesise(text: str, speed: float, path: str) -> None:
        with wave.open(path, "wb") as file:
            voice.synthesize_wav(text, file, SynthesisConfig(length_scale=1.1 / speed))

    return synthesise


def has_natural_voice() -> bool:
    return find_spec("piper") is not None


def main() -> None:
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    try:
        synthesise = natural_voice() if sys.argv[1] == "natural" else system_voice()
        print("ok", file=answers)
        for line in sys.stdin:
            synthesise(*json.loads(line))
            print("ok", file=answers)
    except Exception as error:  # Whatever an engine raises is reported to the tutor, which carries on without it.
        print(" ".join(f"{error}".split()) or type(error).__name__, file=answers)


if __name__ == "__main__":
    main()
