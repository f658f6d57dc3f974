"""Transcribed sentences as a recogniser gives them back, with their labels carried over as Knill et al. carry them."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import msgspec
from rapidfuzz.distance import Levenshtein

from audio import vosk_model
from audio.listener import Listener
from audio.moonshine import Moonshine
from audio.sound import Samples
from audio.speech_detector import SpeechDetector
from components.learner_language.words import Word
from training import scoring, speech

GAP, SUBSTITUTION = 3, 4


def aligned(heard: Sequence[str], said: Sequence[str]) -> list[int | None]:
    """For each heard word, the place of the word that was said there, if any was."""
    cheapest = [
        [(GAP * float(i + j), 1, 0) if i else (GAP * float(j), 0, 1) for j in range(len(said) + 1)]
        for i in range(len(heard) + 1)
    ]
    for i, mine in enumerate(heard, 1):
        for j, theirs in enumerate(said, 1):
            pairing = 0 if mine == theirs else SUBSTITUTION + Levenshtein.normalized_distance(mine, theirs)
            steps = ((pairing, 1, 1), (GAP, 1, 0), (GAP, 0, 1))
            cheapest[i][j] = min((cheapest[i - a][j - b][0] + cost, a, b) for cost, a, b in steps)
    places: list[int | None] = [None] * len(heard)
    i, j = len(heard), len(said)
    while i and j:
        _, a, b = cheapest[i][j]
        i, j = i - a, j - b
        places[i : i + (a and b)] = [j] * (a and b)
    return places


def read_aloud(row: scoring.Row, number: int, run: Path) -> Samples:
    """flite's voices in turn, with a short break around each filler and before each repair."""
    onsets, words = {repair["onset"] for repair in row["repairs"]}, row["words"]
    breaks = [i + 1 in onsets or "edit" in {w["role"] for w in words[i : i + 2]} for i in range(len(words))]
    text = " ".join(word["word"] + "," * pause for word, pause in zip(words, breaks, strict=True))
    voice = speech.FLITE_VOICES[number % len(speech.FLITE_VOICES)]
    return speech.degraded(speech.speak(text, voice, run / "speech"), "clean")


def heard_by_vosk(rows: Sequence[scoring.Row], run: Path) -> list[list[Word]]:
    """Kept in the run's folder, since several measurements share it."""
    folder = vosk_model.find()
    assert folder, "This needs a Vosk model."
    kept = run / f"vosk-{hashlib.sha256(repr((folder.name, rows)).encode()).hexdigest()[:16]}.json"
    if not kept.exists():
        model, detector, found = vosk_model.load(folder), SpeechDetector(Moonshine()), []
        for number, row in enumerate(rows):
            listener = Listener(model, detector)
            listener.hear_all(speech.frames(read_aloud(row, number, run)))
            found.append([word for phrase in listener.phrases for word in phrase.words or ()])
        kept.write_bytes(msgspec.json.encode(found))
    return msgspec.json.decode(kept.read_bytes(), type=list[list[Word]])
