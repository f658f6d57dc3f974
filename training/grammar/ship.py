"""Put a trained grammar model into the package."""

from pathlib import Path

import msgspec
import torch
from torch import Tensor, nn

from components.grammar_checking.checker import WEIGHTS, Settings
from training.export import export
from training.grammar.model import EditTagger, tokenizer_of
from training.grammar.train import load


class Served(nn.Module):
    def __init__(self, tagger: EditTagger) -> None:
        super().__init__()
        self.tagger = tagger

    def forward(self, pieces: Tensor, starts: Tensor) -> tuple[Tensor, ...]:
        outputs = self.tagger(pieces, torch.arange(pieces.shape[1])[None])
        return tuple(output[0].index_select(0, starts).softmax(-1) for output in outputs)


def ship(data: Path, run: Path) -> None:
    model, vocabulary = load(run, max(run.glob("grammar-?.pt")).name)
    inputs = {"pieces": (torch.tensor([[1, 20, 30, 40, 2]]), 1), "starts": (torch.tensor([1, 2, 4]), 0)}
    export(Served(model), inputs, ["changes", "insertions", "types"], WEIGHTS / "checker.onnx")
    tokenizer_of(list(vocabulary.pieces)).save(str(WEIGHTS / "tokenizer.json"), pretty=False)
    settings = Settings(vocabulary.changes, vocabulary.insertions, 0.45, 0.7, [0.0, 0.0, 1.0, 0.0])
    (WEIGHTS / "settings.json").write_bytes(msgspec.json.encode(settings))
