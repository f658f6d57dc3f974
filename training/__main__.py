"""Rebuild the shipped weights from the corpora. Steps that have finished in the run's folder are passed over."""

import argparse
import importlib
from pathlib import Path

STEPS = {
    "tagger": (
        "disfluency.train:first_stage",
        "disfluency.train:second_stage",
        "disfluency.train:third_stage",
        "disfluency.ship:ship",
    ),
    "grammar": (
        "grammar.train:choose_vocabulary",
        "grammar.train:first_stage",
        "grammar.train:second_stage",
        "grammar.train:third_stage",
        "grammar.train:fourth_stage",
        "grammar.train:fifth_stage",
        "grammar.endings:fit",
        "grammar.ship:ship",
        "grammar.calibrate:calibrate",
        "grammar.endings:calibrate",
    ),
    "understanding": (
        "understanding.train:choose_vocabulary",
        "understanding.train:first_stage",
        "understanding.train:second_stage",
        "understanding.train:third_stage",
        "understanding.train:fourth_stage",
        "understanding.train:average",
        "understanding.ship:ship",
    ),
    "details": ("details.train:first_stage", "details.train:second_stage", "details.train:ship"),
    "hearing": ("speech_detector:ship", "confidence:ship"),
    "tables": ("word_levels:ship", "corpus_figures:ship"),
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=list(STEPS))
    parser.add_argument("--run", type=Path, default=Path("runs"), help="for checkpoints (%(default)s)")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    from training import loop

    options.run.mkdir(parents=True, exist_ok=True)
    for part in options.only:
        for seed, step in enumerate(STEPS[part], 1):
            module, function = step.split(":")
            if not (finished := options.run / f"{module}.{function}.done").exists():
                print(step, flush=True)
                loop.start(seed, options.threads)
                getattr(importlib.import_module(f"training.{module}"), function)(options.data, options.run)
                finished.touch()


if __name__ == "__main__":
    main()
