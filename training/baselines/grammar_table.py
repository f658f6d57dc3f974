"""Error detectors side by side: on fluent words, on words as spoken, and on recogniser output."""

import copy
import random
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from components.grammar_checking.model_input import Sentence
from components.learner_language.words import Utterance, Word
from components.turn_analysis.analyzer import shared_analyzer
from training import scoring
from training.baselines import language_tool
from training.baselines.knill import Detector, Labelled, labelled
from training.corpora import nict, written
from training.grammar.labels import REALEC_TYPES, fluent_part
from training.recognised import aligned, heard_by_vosk
from training.scoring import Row, Scorer

RECOGNISED = {"train": 900, "dev": 250, "test": 500}
THRESHOLDS = np.arange(0.04, 0.97, 0.02)


def _rows(data: Path, split: str) -> list[Row]:
    if split != "train":
        return scoring.with_error_labels(scoring.gold(data, split))
    parts = (p for turn in nict.read_turns(data, split, "LearnerErrortagged") for p in turn.sentences() if p.usable)
    rows = [
        {
            "speaker": part.speaker,
            "words": [asdict(token) for token in part.tokens],
            "repairs": [{"start": start, "onset": onset} for start, onset in part.repairs],
            "errors": [asdict(error) for error in part.errors],
        }
        for part in parts
    ]
    return scoring.with_error_labels(rows)


def _labelled(row: Row, scorer: Scorer, fluent_only: bool) -> Labelled:
    wrong = {i for error in row["errors"] for i in scorer.parts["marked"](row["words"], error)}
    kept = [i for i, word in enumerate(row["words"]) if word["role"] == "fluent" or not fluent_only]
    return [row["words"][i]["word"] for i in kept], [i in wrong for i in kept]


def _carried_over(heard: list[Word], said: Labelled) -> Labelled:
    """A misrecognised word counts as correct, since it must get no feedback."""
    words = [word.key for word in heard]
    pairs = zip(words, aligned(words, said[0]), strict=True)
    return words, [at is not None and said[0][at] == word and said[1][at] for word, at in pairs]


def _curve(chances: list[list[float]], examples: Sequence[Labelled]) -> np.ndarray:
    """Precision, recall and F0.5 at each threshold."""
    true = np.array([wrong for _, labels in examples for wrong in labels])
    found = np.array([chance for own in chances for chance in own]) > THRESHOLDS[:, None]
    hits, claimed = (found & true).sum(1), np.maximum(found.sum(1), 1)
    return np.stack([hits / claimed, hits / true.sum(), 1.25 * hits / (0.25 * true.sum() + claimed)], 1)


def _result(chances: Callable[[str], list[list[float]]], sets: dict[str, list[Labelled]], speakers: list[int]) -> Row:
    """On test, at the threshold that was best on dev."""
    best, test = int(_curve(chances("dev"), sets["dev"])[:, 2].argmax()), chances("test")
    curve = _curve(test, sets["test"])
    true = {(n, i) for n, (_, labels) in enumerate(sets["test"]) for i, wrong in enumerate(labels) if wrong}
    found = {(n, i) for n, own in enumerate(test) for i, chance in enumerate(own) if chance > THRESHOLDS[best]}
    figures = dict(zip("prf", curve[best].round(3).tolist(), strict=True))
    return figures | {"interval": scoring.interval(speakers, true, found, 0.5), "curve": curve[:, :2].round(3).tolist()}


def _our_chances(words: Sequence[Word]) -> list[float]:
    """As the tutor reads: the tagger, then the grammar model on the words that it leaves."""
    analyzer, chances = shared_analyzer(), [0.0] * len(words)
    order = [i for i, role in enumerate(analyzer.tagger.tag(words).roles) if role == "fluent"]
    reading = analyzer.checker.read(Sentence(tuple(words[i].key for i in order)))
    for place, chance in zip(order, reading.wrong, strict=False):
        chances[place] = float(chance)
    return chances


class _Sets:
    """The labelled sentences of each split: fluent, as spoken, and a sample of them as Vosk heard them."""

    def __init__(self, data: Path, run: Path, scorer: Scorer, splits: Sequence[str]) -> None:
        self._rows = {split: _rows(data, split) for split in splits}
        self.sets = {
            name: {
                split: [_labelled(row, scorer, name == "fluent") for row in own] for split, own in self._rows.items()
            }
            for name in ("fluent", "as spoken")
        }
        self._sample = {
            split: random.Random(0).sample([row for row in own if 4 <= len(row["words"]) <= 20], RECOGNISED[split])
            for split, own in self._rows.items()
        }
        self._heard = {split: heard_by_vosk(own, run) for split, own in self._sample.items()}
        said = {split: [_labelled(row, scorer, False) for row in own] for split, own in self._sample.items()}
        self.sets["recognised"] = {split: list(map(_carried_over, self._heard[split], said[split])) for split in splits}

    def measure(self, detector: Detector | None, name: str) -> Row:
        """With no detector, Uptake."""

        def chances(split: str) -> list[list[float]]:
            if detector:
                return detector.chances([words for words, _ in self.sets[name][split]])
            typed = ([Word(word) for word in words] for words, _ in self.sets[name][split])
            return [_our_chances(words) for words in (self._heard[split] if name == "recognised" else typed)]

        rows = (self._sample if name == "recognised" else self._rows)["test"]
        return _result(chances, self.sets[name], [row["speaker"] for row in rows])


def uptake(data: Path, run: Path, scorer: Scorer) -> Row:
    sets = _Sets(data, run, scorer, ("dev", "test"))
    return {name: sets.measure(None, name) for name in sets.sets}


def knill(data: Path, run: Path, scorer: Scorer) -> Row:
    sets = _Sets(data, run, scorer, list(RECOGNISED))

    def tuned(detector: Detector, name: str) -> Detector:
        detector = copy.deepcopy(detector)
        detector.fit(sets.sets[name]["train"], epochs=5, rate=1.5e-3)
        return detector

    essays = [labelled(*sentence) for sentence in written.realec(data, set(REALEC_TYPES)) if 0 < len(sentence[0]) <= 50]
    speech = [fluent_part(part)[0] for turn in nict.read_turns(data, "train") for part in turn.sentences()]
    base = Detector([words for words, _ in essays] + speech, run)
    base.fit(essays, epochs=3, rate=3e-3)
    on_speech = tuned(base, "as spoken")
    detectors = {
        "written text": dict.fromkeys(sets.sets, base),
        "fine-tuned": {"fluent": tuned(base, "fluent"), "as spoken": on_speech, "recognised": on_speech},
        "fine-tuned on recogniser output": {"recognised": tuned(on_speech, "recognised")},
    }
    return {f"{how}, {name}": sets.measure(d, name) for how, own in detectors.items() for name, d in own.items()}


def against_language_tool(data: Path, run: Path, scorer: Scorer) -> Row:
    """Both get the same fluent sentences. Each of LanguageTool's findings counts as raised."""
    rows = []
    for row in _rows(data, "test"):
        kept = [i for i, word in enumerate(row["words"]) if word["role"] == "fluent"]
        errors = [{**e, **{edge: sum(i < e[edge] for i in kept) for edge in ("start", "end")}} for e in row["errors"]]
        rows.append({**row, "words": [row["words"][i] for i in kept], "errors": errors})
    sentences = [[word["word"] for word in row["words"]] for row in rows]
    found = dict(zip(map(tuple, sentences), language_tool.check(sentences, run), strict=True))

    def system(utterances: Sequence[Utterance]) -> list[Row]:
        return [
            {"errors": [{**asdict(e), "raise": True} for e in found[tuple(w.word for w in u.words)]]}
            for u in utterances
        ]

    return {
        "LanguageTool": scorer("grammar", system, rows),
        "Uptake": scorer("grammar", scoring.shipped(shared_analyzer()), rows),
    }
