"""Set the shipped grammar model's confidence and its two thresholds, on dev."""

from pathlib import Path

import msgspec
import numpy as np
from rapidfuzz.distance import Levenshtein
from sklearn.linear_model import LogisticRegression

from components.grammar_checking.candidates import Candidate
from components.grammar_checking.checker import SURELY_WRONG, WEIGHTS, GrammarChecker
from components.grammar_checking.model_input import Sentence
from components.learner_language.word_classes import expanded
from components.learner_language.words import plain_words
from training.corpora import nict
from training.grammar import written_turns
from training.grammar.labels import corrected, fluent_part
from training.grammar.written_turns import LabelledTurn

GOOD_FLAGGED = 0.007
"""Of good turns. It is well under what we allow, since real turns are less like the training turns than dev is."""
DETECTION_THRESHOLDS = np.arange(0.3, 0.86, 0.03)


def dev_sentences(data: Path) -> list[tuple[list[str], list[nict.LabelledError]]]:
    turns = nict.read_turns(data, "dev", "LearnerErrortagged")
    parts = (fluent_part(part) for turn in turns for part in turn.sentences() if part.usable)
    return [(words, errors) for words, errors in parts if words]


def _marked(words: list[str], error: Candidate | nict.LabelledError) -> set[int]:
    return set(range(error.start, error.end)) or {min(error.start, len(words) - 1)}


def _detection_threshold(checker: GrammarChecker, data: Path) -> float:
    counts, dev = np.zeros((len(DETECTION_THRESHOLDS), 3)), dev_sentences(data)
    checker = checker.prepared_for(Sentence(tuple(words)) for words, _ in dev)
    for words, errors in dev:
        true = {i for error in errors for i in _marked(words, error)}
        for row, threshold in zip(counts, DETECTION_THRESHOLDS, strict=True):
            checker.settings.detect_above = threshold
            found = {i for candidate in checker.candidates(Sentence(tuple(words))) for i in _marked(words, candidate)}
            row += (len(true & found), len(true), len(found))
    scores = 1.25 * counts[:, 0] / (0.25 * counts[:, 1] + counts[:, 2])
    print(f"dev detection F0.5 {scores.max():.3f}")
    # The curve is flat and noisy near its top.
    return round(float(DETECTION_THRESHOLDS[1 + np.convolve(scores, np.ones(3), "valid").argmax()]), 2)


def helps(turn: LabelledTurn, edit: Candidate) -> bool:
    """Whether an edit brings the turn nearer to its good form."""

    def distance(words: list[str]) -> int:
        texts = (words, corrected(turn.words, turn.errors))
        said, right = (expanded(plain_words(" ".join(text))) for text in texts)
        return Levenshtein.distance(said, right)

    return distance([*turn.words[: edit.start], *edit.correction, *turn.words[edit.end :]]) < distance(turn.words)


def calibrate(data: Path, run: Path) -> None:
    """Confidence is fitted on the written turns, whose labels are complete. The corpus's miss many errors."""
    checker, turns = GrammarChecker(), written_turns.split(dev=True)
    settings = checker.settings
    settings.raise_above = 0.5
    settings.detect_above = _detection_threshold(checker, data)
    checker = checker.prepared_for(turn.sentence for turn in turns)
    found = [(number, edit) for number, turn in enumerate(turns) for edit in checker.candidates(turn.sentence)]
    evidence, right = [edit.evidence for _, edit in found], [helps(turns[number], edit) for number, edit in found]
    model = LogisticRegression(C=0.15, fit_intercept=False).fit(evidence, right)
    settings.calibration = [round(float(weight), 3) for weight in model.coef_[0]]
    surest = np.zeros(len(turns))
    confidences = model.predict_proba(evidence)[:, 1] * [edit.left < SURELY_WRONG for _, edit in found]
    np.maximum.at(surest, [number for number, _ in found], confidences)
    faulty = np.array([bool(turn.errors) for turn in turns])
    # However few good turns are flagged, a correction must be likelier right than wrong.
    settings.raise_above = max(0.5, round(float(np.quantile(surest[~faulty], 1 - GOOD_FLAGGED)), 3))
    print(f"raised above {settings.raise_above}: {(surest[faulty] >= settings.raise_above).mean():.3f} of faulty turns")
    (WEIGHTS / "settings.json").write_bytes(msgspec.json.encode(settings))
