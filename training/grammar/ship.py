"""Put a trained grammar model into the package."""

from pathlib import Path

import msgspec
import torch
from torch import Tensor, nn

from components.grammar_checking.checker import WEIGHTS, Settings
from training.export import export
from training.grammar.model import EditTagger, tokenizer_of
from training.grammar.train import load_latest


class Served(nn.Module):
    def __init__(self, tagger: EditTagger) -> None:
        super().__init__()
        self.tagger = tagger

    def forward(self, pieces: Tensor, starts: Tensor) -> tuple[Tensor, ...]:
        states = self.tagger.states(pieces, torch.arange(pieces.shape[1])[None])[0]
        chances = (scores.softmax(-1) for scores in self.tagger.labels(states.index_select(0, starts)))
        return *chances, self.tagger.ending(states[-2:].flatten())


def ship(data: Path, run: Path) -> None:
    """Its thresholds and weightings are neutral until the two `calibrate` steps have set them."""
    model, vocabulary = load_latest(run)
    model.ending.load_state_dict(torch.load(run / "grammar-ending.pt"))
    inputs = {"pieces": (torch.tensor([[1, 20, 30, 40, 2]]), 1), "starts": (torch.tensor([1, 2, 4]), 0)}
    export(Served(model), inputs, ["changes", "insertions", "types", "ending"], WEIGHTS / "checker.onnx")
    tokenizer_of(list(vocabulary.pieces)).save(str(WEIGHTS / "tokenizer.json"), pretty=False)
    settings = Settings(vocabulary.changes, vocabulary.insertions, 0.5, 0.5, [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.5, 0.5])
    (WEIGHTS / "settings.json").write_bytes(msgspec.json.encode(settings))
