"""Put a trained grammar model into the package."""

from operator import attrgetter
from pathlib import Path

import msgspec
import torch
from torch import Tensor, nn

from components.grammar_checking.candidates import Settings
from components.grammar_checking.checker import WEIGHTS
from components.grammar_checking.edits import ERROR_TYPES
from components.grammar_checking.reader import pack
from training.export import RoundedRows, export, round_row_wise
from training.grammar import written_turns
from training.grammar.model import EditTagger, tokenizer_of
from training.grammar.train import load_latest


class Served(nn.Module):
    def __init__(self, tagger: EditTagger) -> None:
        super().__init__()
        self.tagger = tagger

    def forward(self, row: Tensor, starts: Tensor, ends: Tensor) -> tuple[Tensor, ...]:
        # In single precision, the last bit depends on where in the row a sentence lies, and rounding magnifies it.
        states = self.tagger.states(row[None], torch.float64)[0]
        chances = (scores.softmax(-1) for scores in self.tagger.labels(states.index_select(0, starts)))
        last_two = torch.cat([states.index_select(0, ends - 1), states.index_select(0, ends)], -1)
        return *chances, self.tagger.ending(last_two)


def ship(data: Path, run: Path) -> None:
    """Its thresholds and weightings are neutral until the two `calibrate` steps have set them."""
    model, vocabulary = load_latest(run)
    model.ending.load_state_dict(torch.load(run / "grammar-ending.pt"))
    served, tokenizer = Served(model).eval(), tokenizer_of(list(vocabulary.pieces))
    lines = [turn.sentence for turn in written_turns.split(dev=False)[::400]]
    samples = [
        {name: torch.from_numpy(part) for name, part in pack(tokenizer, lines[i : i + 4]).items()}
        for i in range(0, len(lines), 4)
    ]
    round_row_wise(served, lambda: [served(**sample) for sample in samples])
    for name in ("pieces", "places"):
        model.set_submodule(name, RoundedRows(attrgetter(name)(model)))
    inputs = {name: (part, (0,)) for name, part in samples[0].items()}
    outputs = ["changes", "insertions", "types", "links", "breaks", "ending"]
    export(served, inputs, outputs, WEIGHTS / "checker.onnx", ["MatMul"])
    tokenizer.save(str(WEIGHTS / "tokenizer.json"), pretty=False)
    settings = Settings(
        vocabulary.changes,
        vocabulary.insertions,
        0.5,
        0.5,
        [0.0, 0.0, 1.0, 0.0, 0.0, *(0.0 for _ in ERROR_TYPES)],
        [0.0, 0.0, 0.5, 0.5],
    )
    (WEIGHTS / "settings.json").write_bytes(msgspec.json.encode(settings))
