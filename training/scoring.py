"""Runs the corpus's own scorer on a system in this process, and adds bootstrap intervals over speakers."""

import gzip
import json
import runpy
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from components.learner_language.words import Utterance, Word
from components.turn_analysis.analyzer import Analyzer
from components.tutoring.record import as_json

Row = dict[str, Any]
System = Callable[[Sequence[Utterance]], list[Row]]
"""From utterances to lines like those of `uptake analyze --json`."""

WORD_SECS = 0.35
RESAMPLINGS = 2000


def gold(data: Path, split: str, unit: str = "utterances") -> list[Row]:
    with gzip.open(data / "nict-jle" / f"{split}.{unit}.jsonl.gz") as file:
        return [json.loads(line) for line in file]


def with_error_labels(rows: list[Row]) -> list[Row]:
    return [row for row in rows if "errors" in row and any(word["role"] == "fluent" for word in row["words"])]


def utterance(words: list[Row], level: int | None) -> Utterance:
    """Timed as the scorer times them."""
    timed, clock = [], 0.0
    for word in words:
        start, clock = clock + word["pause"], clock + word["pause"] + WORD_SECS
        timed.append(Word(word["word"], round(start, 2), round(clock, 2), None, word["laughter"]))
    return Utterance(tuple(timed), level)


def shipped(analyzer: Analyzer, threads: int = 2) -> System:
    def analyze(utterances: Sequence[Utterance]) -> list[Row]:
        with ThreadPoolExecutor(threads) as pool:
            groups = pool.map(analyzer.analyze_all, (utterances[i : i + 100] for i in range(0, len(utterances), 100)))
            return [as_json(analysis) for group in groups for analysis in group]

    return analyze


def interval(speakers: Sequence[int], true: set[Any], found: set[Any], beta: float) -> list[float]:
    """The middle 95% of the F score when speakers are drawn again. Each item starts with its row's number."""
    names = {speaker: i for i, speaker in enumerate(sorted(set(speakers)))}
    counts = np.zeros((len(names), 3))
    for column, items in enumerate((true & found, true, found)):
        np.add.at(counts[:, column], [names[speakers[item[0]]] for item in items], 1)
    hits, real, claimed = counts[np.random.default_rng(0).integers(len(names), size=(RESAMPLINGS, len(names)))].sum(1).T
    scores = (1 + beta**2) * hits / np.maximum(beta**2 * real + claimed, 1e-9)
    return [round(float(edge), 3) for edge in np.percentile(scores, [2.5, 97.5])]


class Scorer:
    def __init__(self, path: Path) -> None:
        """`path` is score.py."""
        self.parts: dict[str, Any] = runpy.run_path(str(path))["score"].__globals__
        self._f_score = self.parts["f_score"]
        self.parts["analyze"] = lambda system, pairs: system([utterance(*pair) for pair in pairs])

    def __call__(self, task: str, system: System, rows: list[Row]) -> Row:
        rows = with_error_labels(rows) if task == "grammar" else rows

        def with_interval(true: set[Any], found: set[Any], beta: float = 1.0) -> Row:
            speakers = [row["speaker"] for row in rows]
            return {**self._f_score(true, found, beta), "interval": interval(speakers, true, found, beta)}

        # `streaming` numbers its rows in a sample of its own.
        self.parts["f_score"] = self._f_score if task == "streaming" else with_interval
        result: Row = self.parts["TASKS"][task](system, rows)
        return result
