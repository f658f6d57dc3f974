"""Turn the CEFR-J Wordlist into the table of checksums that `uptake check` looks words up in."""

import csv
from pathlib import Path

import numpy as np

from components.learner_language.word_levels import LEVELS, TABLE, checksum


def ship(data: Path, run: Path) -> None:
    lowest: dict[int, int] = {}
    with next((data / "cefrj").glob("*.csv")).open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            spellings = [spelling.strip().lower() for spelling in row["headword"].split("/")]
            for key in map(checksum, spellings + [f"to {word}" for word in spellings if row["pos"] == "verb"]):
                lowest[key] = min(lowest.get(key, len(LEVELS)), LEVELS.index(row["CEFR"]))
    lowest[checksum("goodbye")] = 0  # The list has only "bye".
    np.save(TABLE, np.array(sorted(lowest.items()), np.uint32))
