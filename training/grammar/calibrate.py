"""Set the shipped grammar model's confidence and its two thresholds, on the dev speakers."""

from pathlib import Path

import msgspec
import numpy as np
from sklearn.linear_model import LogisticRegression

from components.grammar_checking.checker import WEIGHTS, Candidate, GrammarChecker
from components.learner_language.words import plain_words
from training.corpora import nict, written
from training.grammar.inject import Injector, vary
from training.grammar.labels import fluent_part

# The labels miss some errors and give one correction of several, so both shares are floors.
WANTED_PRECISION, WANTED_SAME_CORRECTION = 0.86, 0.725
REQUESTS_WEIGHT = 0.3
DETECTION_THRESHOLDS = np.arange(0.35, 0.76, 0.02)

Sentence = tuple[list[str], list[nict.LabelledError]]


def dev_sentences(data: Path) -> list[Sentence]:
    turns = nict.read_turns(data, "dev", "LearnerErrortagged")
    parts = (fluent_part(part) for turn in turns for part in turn.sentences() if part.usable)
    return [(words, errors) for words, errors in parts if words]


def _marked(words: list[str], error: Candidate | nict.LabelledError) -> set[int]:
    return set(range(error.start, error.end)) or {min(error.start, len(words) - 1)}


def _detection_threshold(checker: GrammarChecker, dev: list[Sentence]) -> float:
    counts = np.zeros((len(DETECTION_THRESHOLDS), 3))
    for words, errors in dev:
        true = {i for error in errors for i in _marked(words, error)}
        for row, threshold in zip(counts, DETECTION_THRESHOLDS, strict=True):
            checker.settings.detect_above = threshold
            found = {i for candidate in checker.candidates(words) for i in _marked(words, candidate)}
            row += (len(true & found), len(true), len(found))
    scores = 1.25 * counts[:, 0] / (0.25 * counts[:, 1] + counts[:, 2])
    print(f"dev detection F0.5 {scores.max():.3f}")
    # The curve is flat and noisy near its top.
    return round(float(DETECTION_THRESHOLDS[1 + np.convolve(scores, np.ones(3), "valid").argmax()]), 2)


def _judged(checker: GrammarChecker, sentences: list[Sentence]) -> tuple[list[list[float]], list[bool], list[bool]]:
    """For each candidate: its evidence, whether it is on a labelled error, and if it is the labelled correction."""
    evidence, on_error, same = [], [], []
    checker = checker.prepared_for(words for words, _ in sentences)
    for words, errors in sentences:
        rights = [[*words[: e.start], *e.correction.split(), *words[e.end :]] for e in errors]
        for found in checker.candidates(words):
            evidence.append(found.evidence)
            same.append([*words[: found.start], *found.correction, *words[found.end :]] in rights)
            on_error.append(same[-1] or any(_marked(words, found) & _marked(words, e) for e in errors))
    return evidence, on_error, same


def _requests(data: Path) -> list[Sentence]:
    """Unseen short requests with errors put in, for the types that dev has too few of. Half are left correct."""
    injector, lines = Injector([]), [text for text, _ in written.clinc(data, "val")]
    return [injector.spoil(vary(plain_words(line)), number % 2) for number, line in enumerate(lines)]


def calibrate(data: Path, run: Path) -> None:
    checker, dev = GrammarChecker(), dev_sentences(data)
    settings = checker.settings
    settings.detect_above = _detection_threshold(checker, dev)
    (evidence, on_error, same), (more_evidence, more_on_error, more_same) = (
        _judged(checker, dev),
        _judged(checker, _requests(data)),
    )
    weights = [1.0] * len(same) + [REQUESTS_WEIGHT] * len(more_same)
    # Half a mark for another correction than the labelled one, which is often as good.
    model = LogisticRegression(C=0.15, fit_intercept=False).fit(
        2 * (evidence + more_evidence), same + more_same + on_error + more_on_error, 2 * weights
    )
    settings.calibration = [round(float(weight), 3) for weight in model.coef_[0]]
    confidence = model.predict_proba(evidence)[:, 1]
    order, raised = np.argsort(-confidence), np.arange(1, len(evidence) + 1)
    precision, same_share = (np.array(hits)[order].cumsum() / raised for hits in (on_error, same))
    last = np.flatnonzero((precision >= WANTED_PRECISION) & (same_share >= WANTED_SAME_CORRECTION)).max(initial=0)
    settings.raise_above = round(float(confidence[order[last]]), 3)
    recall = precision[last] * raised[last] / sum(len(errors) for _, errors in dev)
    print(f"raised above {settings.raise_above}: {precision[last]:.3f}, {same_share[last]:.3f}, recall {recall:.3f}")
    (WEIGHTS / "settings.json").write_bytes(msgspec.json.encode(settings))
