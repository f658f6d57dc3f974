"""Rebuild one published system and score it on the test speakers. The figures go to RUN/NAME.json too."""

import argparse
import json
import random
from pathlib import Path

from training import corpus_figures, loop, scoring
from training.baselines import grammar_table
from training.baselines.deep import STEPS, Deep
from training.baselines.stir import Stir
from training.baselines.tags import Example, examples
from training.scoring import Row, Scorer


def _train(data: Path) -> list[Example]:
    found = examples(data, "train")
    return random.sample(found, len(found))


def stir(data: Path, run: Path, scorer: Scorer) -> Row:
    return {"STIR": scorer("disfluency", Stir(_train(data), examples(data, "dev")), scoring.gold(data, "test"))}


def deep(data: Path, run: Path, scorer: Scorer) -> Row:
    train, test = _train(data), scoring.gold(data, "test")
    return {step: scorer("disfluency", Deep(train, step, run), test) for step in STEPS}


def corpus(data: Path, run: Path, scorer: Scorer) -> Row:
    return corpus_figures.analysis(data)


SYSTEMS = {
    "stir": stir,
    "deep": deep,
    "knill": grammar_table.knill,
    "uptake": grammar_table.uptake,
    "languagetool": grammar_table.against_language_tool,
    "corpus": corpus,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.baselines", description=__doc__)
    parser.add_argument("name", choices=SYSTEMS)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("scorer", type=Path, help="score.py")
    parser.add_argument("--run", type=Path, default=Path("runs"))
    options = parser.parse_args()
    options.run.mkdir(parents=True, exist_ok=True)
    loop.start(seed=1, threads=1)
    results = SYSTEMS[options.name](options.data, options.run, Scorer(options.scorer))
    (options.run / f"{options.name}.json").write_text(json.dumps(results))
    for name, figures in results.items():
        print(name, json.dumps({key: value for key, value in figures.items() if key != "curve"}))


if __name__ == "__main__":
    main()
