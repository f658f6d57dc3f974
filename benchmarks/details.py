"""The shipped detail model: its spans on real callers' turns and on model-written ones, and good and bad news."""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from components.detail_finding.finder import shared_finder
from components.detail_finding.model_input import Detail
from components.detail_values.reading import value_of
from components.turn_understanding.reactions import CLEAR
from training.corpora.said_freely import FreeTurn
from training.details import examples


def span_scores(turns: Sequence[FreeTurn]) -> str:
    """A span counts only if both its edges are right. A value counts if it reads as the labelled span's does."""
    counts: Counter[tuple[str, str]] = Counter()
    for turn in turns:
        found = shared_finder().find(turn.question, turn.said, [Detail(d.name, d.kind, d.example) for d in turn.asked])
        for detail in turn.asked:
            span = found.get(detail.name)
            edges = [span and (span.start, span.end), turn.spans.get(detail.name)]
            values = [own and value_of(detail.kind, turn.said[own[0] : own[1]], turn.said[own[1] :]) for own in edges]
            for name, (ours, true) in ((detail.kind, edges), ("all", edges), ("values", values)):
                counts[name, "hits"] += 2 * (bool(true) and ours == true)
                counts[name, "spans"] += bool(ours) + bool(true)
    names = sorted({name for name, _ in +counts})
    return ", ".join(f"{name} {counts[name, 'hits'] / counts[name, 'spans']:.3f}" for name in names)


def news(turns: Sequence[FreeTurn]) -> str:
    moods = ((turn.mood, shared_finder().mood(turn.question, turn.said)) for turn in turns)
    pairs = Counter((true, next((m for m in ("good", "bad") if own[m] >= CLEAR), "plain")) for true, own in moods)
    return ", ".join(f"{true} as {ours} {count}" for (true, ours), count in sorted(pairs.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=("dev", "test"))
    parser.add_argument("data", type=Path, help="the folder of corpora")
    options, written = parser.parse_args(), examples.written(dev=True)
    random.seed(0)
    print(
        "RESTAURANTS-8K, F:", span_scores([examples.booking(r) for r in examples.bookings(options.data, options.split)])
    )
    print("model-written dev, F:", span_scores([turn for turn in written if turn.asked]))
    print("model-written dev, news:", news([turn for turn in written if turn.mood]))


if __name__ == "__main__":
    main()
