"""Model-made corrections to NICT JLE's training sentences. `training/english` holds them without the text."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from training.corpora import nict
from training.corpora.english import FOLDER, TYPES


def _error(text: str) -> nict.LabelledError:
    start, end, code, *correction = text.split()
    return nict.LabelledError(int(start), int(end), " ".join(correction), TYPES[code])


def read(data: Path) -> Iterator[tuple[list[str], list[nict.LabelledError]]]:
    """Fluent words as the transcriber wrote them, with their errors."""
    rows = (line.split("\t") for line in (FOLDER / "nict.tsv").read_text(encoding="utf-8").splitlines())
    errors = {(int(speaker), int(number)): [_error(text) for text in own] for speaker, number, *own in rows}
    said: Counter[int] = Counter()
    for sentence in (part for turn in nict.read_turns(data, "train") for part in turn.sentences()):
        if (own := errors.get((sentence.speaker, said[sentence.speaker]))) is not None:
            yield [token.written for token in sentence.tokens if token.role == "fluent"], own
        said[sentence.speaker] += 1
