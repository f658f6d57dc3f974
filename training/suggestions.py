"""Fit the chance that a listed word was said where something else was heard."""

import json
import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from sklearn.linear_model import LogisticRegression

from audio.files import read_chunks
from audio.fused_transcript import CONFIDENCE_WEIGHTS
from audio.leaning import Leaning
from audio.sound import RATE, Samples
from components.learner_language.inflection import root
from components.learner_language.numbers import spoken
from components.learner_language.word_classes import FUNCTION_WORDS
from components.learner_language.words import plain_words
from components.turn_analysis.analyzer import shared_analyzer
from rasa_bot.conversation.expected_words import ELSEWHERE, THIS_STEP, leaning_to
from rasa_bot.conversation.hearing import Hearing, Recognisers
from training import speech
from training.corpora import speechocean, turns

WITH_VALUES, WITHOUT_VALUES, OTHER_WORDS = 450, 200, 20
WITH_RIVAL = 0.5


@dataclass(frozen=True)
class Trial:
    sound: Samples
    said: list[str]
    leaning: Leaning


def content_words(text: str) -> list[str]:
    return sorted({w for w in plain_words(text) if len(w) > 3 and w not in FUNCTION_WORDS and "'" not in w})


def rival_of(word: str, said: Sequence[str], vocabulary: Sequence[str]) -> str:
    """The word that is spelt most like it, and was not said."""
    nearest = process.extract(word, vocabulary, scorer=Levenshtein.normalized_distance, limit=30)
    return next(other for other, _, _ in nearest if root(other) not in map(root, said))


def _trials(data: Path, run: Path) -> Iterator[Trial]:
    """Real learners, of whose words some are listed; and synthetic voices at role-plays' steps."""
    steps = [step for step in turns.written_steps() if step.choices]
    names = [name for step in steps for values in step.choices.values() for value in values for name in value]
    vocabulary = content_words(spoken(" ".join(names)))
    for path, text in speechocean.clips(data, "dev") * 2:
        said, own = plain_words(text), random.sample(content_words(text), len(content_words(text)))
        listed = [*own[:2], *(rival_of(word, said, vocabulary) for word in own[2:3])]
        weighed = [(word, THIS_STEP) for word in (*listed, *random.sample(vocabulary, OTHER_WORDS // 2))]
        weighed += [(word, ELSEWHERE) for word in random.sample(vocabulary, OTHER_WORDS)]
        yield Trial(np.concatenate(list(read_chunks(path, RATE))), said, leaning_to(tuple(weighed), ()))
    short = [(step, turn) for step in steps for turn in step.turns if turn.said.isascii() and len(turn.said) < 60]
    chosen = random.sample([pair for pair in short if pair[1].values and pair[1].kind != "misheard"], WITH_VALUES)
    chosen += random.sample([pair for pair in short if pair[1].label in ("unlisted", "aside")], WITHOUT_VALUES)
    for number, (step, turn) in enumerate(chosen):
        said = plain_words(spoken(turn.said))
        listed = [name for values in step.choices.values() for value in values for name in value]
        unlisted = [word for word in content_words(turn.said) if word not in content_words(" ".join(listed))]
        if unlisted and random.random() < WITH_RIVAL:
            listed.append(rival_of(random.choice(unlisted), said, vocabulary))
        lines = (step.say, *(example for answer in step.answers for example in answer))
        sound = speech.speak(turn.said, speech.VOICES[number % len(speech.VOICES)], run / "speech")
        leaning = leaning_to(tuple((name, THIS_STEP) for name in listed), lines)
        yield Trial(speech.degraded(sound, random.choice(speech.CONDITIONS)), said, leaning)


def _examples(trial: Trial, recognisers: Recognisers) -> list[tuple[list[float], bool]]:
    """A suggestion is right if the words that it brings were said, and were missing."""
    hearing = Hearing(recognisers, shared_analyzer(), leaning=lambda: trial.leaning)
    hearing.listener.hear_all(speech.frames(trial.sound))
    said, rows = [root(word) for word in trial.said], []
    for own in (own for transcript in hearing.transcripts() for own in transcript.suggestions):
        brought = {root(word) for word in own.words if word not in FUNCTION_WORDS} - {*map(root, own.replaced)}
        rows.append((own.evidence, bool(brought) and brought <= {*said}))
    return rows


def examples(data: Path, run: Path) -> list[tuple[list[float], bool]]:
    """One in five is heard without Vosk."""
    both, trials = Recognisers.load(), list(_trials(data, run))
    listeners = [both if number % 5 else replace(both, vosk=None) for number in range(len(trials))]
    with ThreadPoolExecutor(2) as pool:
        return [row for rows in pool.map(_examples, trials, listeners) for row in rows]


def ship(data: Path, run: Path) -> None:
    evidence, right = zip(*examples(data, run), strict=True)
    model = LogisticRegression(C=3.0, fit_intercept=False, max_iter=1000).fit(evidence, right)
    weights = json.loads(CONFIDENCE_WEIGHTS.read_text()) | {"suggestion": model.coef_[0].round(3).tolist()}
    CONFIDENCE_WEIGHTS.write_text(json.dumps(weights) + "\n")
