"""Fit the chance that a heard word was really said, on real learners and on synthetic voices making errors."""

import json
import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from rapidfuzz.distance import Levenshtein
from sklearn.linear_model import LogisticRegression

from audio.files import read_frames
from audio.fused_transcript import CONFIDENCE_WEIGHTS
from audio.sound import Samples
from components.learner_language.numbers import spoken
from components.learner_language.words import plain_words
from components.turn_analysis.analyzer import shared_analyzer
from rasa_bot.conversation.hearing import Hearing, Recognisers
from training import speech
from training.corpora import speechocean, written
from training.grammar.inject import Injector, vary

SYNTHETIC_TURNS = 160


def _recordings(data: Path, run: Path) -> Iterator[tuple[Iterable[Samples], list[str]]]:
    random.seed(0)
    for path, text in speechocean.clips(data, "dev"):
        yield read_frames(path), plain_words(text)
    lines, injector = [line for line in written.dialogue_lines(data) if 3 <= len(line.split()) <= 9], Injector([])
    for number, line in enumerate(random.sample(lines, SYNTHETIC_TURNS)):
        words, _ = injector.spoil(vary(plain_words(spoken(line))), 1)
        sound = speech.speak(" ".join(words) + ".", speech.VOICES[number % len(speech.VOICES)], run / "speech")
        yield speech.frames(speech.degraded(sound, random.choice(("clean", *speech.CONDITIONS)))), words


def _fit(recognisers: Recognisers, data: Path, run: Path) -> list[float]:
    evidence, right = [], []
    for frames, said in _recordings(data, run):
        hearing = Hearing(recognisers, shared_analyzer())
        hearing.listener.hear_all(frames)
        heard = [word.key for transcript in hearing.transcripts() for word in transcript.heard]
        evidence += [row for transcript in hearing.transcripts() for row in transcript.evidence()]
        edits = Levenshtein.editops(heard, said)
        # A word beside a lost one counts as wrong: there, a missing word is the recogniser's error.
        wrong = {edit.src_pos - (edit.src_pos == len(heard)) for edit in edits}
        right += [i not in wrong for i in range(len(heard))]
    model = LogisticRegression(C=3.0, fit_intercept=False, max_iter=1000).fit(evidence, right)
    return [round(float(weight), 3) for weight in model.coef_[0]]


def ship(data: Path, run: Path) -> None:
    recognisers = Recognisers.load()
    weights = {"both": _fit(recognisers, data, run), "alone": _fit(replace(recognisers, vosk=None), data, run)}
    CONFIDENCE_WEIGHTS.write_text(json.dumps(weights) + "\n")
