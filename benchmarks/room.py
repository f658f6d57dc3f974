"""Hearing in a room: noises, a classmate, music and typing, and how soon the reply comes."""

import argparse
import json
import random
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from audio.files import read_chunks
from audio.sound import RATE, Samples
from benchmarks.live import open_questions
from components.learner_language.words import plain_words
from components.turn_analysis.analyzer import shared_analyzer
from components.tutoring.lesson import Lesson
from rasa_bot.conversation.hearing import Hearing, Recognisers
from rasa_bot.conversation.turn_taker import TurnTaker, taker_at
from training import noises, speech
from training.corpora import speechocean
from training.speech_detector import is_held_out

LEAD_SECS, TAIL_SECS, LATE_SECS = 1.0, 8.0, 0.5
TURNS = 60


def whole(path: Path) -> Samples:
    return np.concatenate(list(read_chunks(path, RATE)))


def without_silence(sound: Samples) -> Samples:
    power = np.convolve(sound**2, np.ones(480) / 480, "same")
    loud = np.flatnonzero(power > power.max() / 1000)
    return sound[loud[0] : loud[-1]]


def mixed(voice: Samples, other: Samples, below_db: float, tail_secs: float = TAIL_SECS) -> Samples:
    """The other sound begins before the voice, and goes on after it."""
    padded = np.concatenate([speech.silence(LEAD_SECS), voice, speech.silence(tail_secs)])
    other = np.resize(other, len(padded))
    gain = without_silence(voice).std() / other.std() * 10 ** (-below_db / 20)
    return np.asarray(padded + gain * other, np.float32)


def first_reply(sound: Samples, taker: TurnTaker) -> tuple[float, list[str]]:
    """When the tutor would first speak, and the words that it would have heard."""
    for frame in speech.frames(sound):
        taker.feed(frame)
        if turn := taker.decide():
            return taker.hearing.listener.clock_secs, [word.key for word in turn.heard.words]
    return np.inf, []


def noises_with_words(recognisers: Recognisers, data: Path) -> dict[str, str]:
    """The detector was trained on seven clips of each kind, and on made-up sounds like these."""
    recorded = noises.recorded(data)
    groups = {
        "recorded, trained on": [s for name, s in recorded.items() if not is_held_out(name) and name != noises.CAFE],
        "recorded, held out": [sound for name, sound in recorded.items() if is_held_out(name)],
        "made up": [make(5.0) for make in noises.MADE_UP for _ in range(10)],
    }

    def has_words(sound: Samples) -> bool:
        return bool(Hearing(recognisers, shared_analyzer()).recording(speech.frames(sound)).words)

    return {name: f"{sum(map(has_words, sounds))} of {len(sounds)}" for name, sounds in groups.items()}


def amid(recognisers: Recognisers, data: Path, half: str, threads: int) -> Iterable[tuple[str, dict[str, float]]]:
    """Real learners' sentences. The classmate is another of them, who never stops."""
    clips, roleplay = speechocean.clips(data, half), open_questions(1)
    own = random.sample(clips, TURNS)
    voices = [without_silence(whole(path)) for path, _ in own]

    def classmate(path: Path) -> tuple[Samples, list[str]]:
        speaker = random.choice([p for p, _ in clips if p.name[:5] != path.name[:5]]).name[:5]
        theirs = [(p, text) for p, text in clips if p.name.startswith(speaker)][:6]
        sound = np.concatenate([without_silence(whole(p)) for p, _ in theirs])
        return sound, plain_words(" ".join(text for _, text in theirs))

    def replies(sounds: Sequence[Samples]) -> list[tuple[float, list[str]]]:
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(lambda sound: first_reply(sound, taker_at(Lesson, roleplay, recognisers)), sounds))

    quiet = replies([mixed(voice, speech.noise(RATE, 1.0), 45) for voice in voices])
    rooms: dict[str, tuple[Callable[[Path], tuple[Samples, list[str]]], int]] = {
        "classmate 15 dB below": (classmate, 15),
        "classmate 20 dB below": (classmate, 20),
        "classmate 10 dB below": (classmate, 10),
        "music 10 dB below": (lambda _: (noises.music(15.0), []), 10),
        "typing 10 dB below": (lambda _: (noises.typing(15.0), []), 10),
    }
    for name, (make, below_db) in rooms.items():
        others = [make(path) for path, _ in own]
        found = replies([mixed(voice, other, below_db) for voice, (other, _) in zip(voices, others, strict=True)])
        rows = [
            (
                at < np.inf,
                # Where other words are heard, another wait may be right; but never one shorter than the turn.
                min(calm_at, LEAD_SECS + len(voice) / RATE) - LATE_SECS <= at <= calm_at + LATE_SECS,
                not set(words) & (set(theirs) - set(calm) - set(plain_words(text))) and len(words) <= len(calm) + 2,
            )
            for (at, words), (calm_at, calm), (_, theirs), (_, text), voice in zip(
                found, quiet, others, own, voices, strict=True
            )
        ]
        answered, in_time, unmixed = np.mean(rows, 0).round(2).tolist()
        both = round(float(np.mean([row[1] and row[2] for row in rows])), 2)
        yield name, {"answered": answered, "in_time": in_time, "no_word_taken": unmixed, "both": both}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=("dev", "test"))
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--threads", type=int, default=2)
    options, recognisers = parser.parse_args(), Recognisers.load()
    random.seed(1)
    print("noises that give words", json.dumps(noises_with_words(recognisers, options.data)), flush=True)
    for name, figures in amid(recognisers, options.data, options.half, options.threads):
        print(name, json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
