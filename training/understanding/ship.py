"""Put a trained understanding model into the package."""

import random
from pathlib import Path

import torch
from torch import Tensor, nn

from components.turn_understanding.model import WEIGHTS
from training.corpora.turns import written_steps
from training.export import RoundedRows, export, round_row_wise
from training.understanding import examples
from training.understanding.model import Scores, UnderstandingNetwork
from training.understanding.train import all_encoded, load_latest


class Served(nn.Module):
    def __init__(self, network: UnderstandingNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, pieces: Tensor, signals: Tensor, mentioned: Tensor) -> tuple[Tensor, ...]:
        return tuple(scores[0] for scores in self.network(pieces[None], signals[None], mentioned[None]))


def ship(data: Path, run: Path, folder: Path = WEIGHTS) -> None:
    network, tokenizer = load_latest(run)
    served, turns = Served(network).eval(), examples.written(examples.split(written_steps(), dev=False))
    samples = [
        [torch.from_numpy(part) for part in (item.given.pieces, item.given.signals, item.given.mentioned)]
        for item in all_encoded(random.sample(turns, 60), tokenizer)
    ]
    round_row_wise(served, lambda: [served(*sample) for sample in samples])
    for name in ("pieces", "places"):
        network.set_submodule(name, RoundedRows(getattr(network, name)))
    inputs = {"pieces": (samples[0][0], (1,)), "signals": (samples[0][1], (0,)), "mentioned": (samples[0][2], (0, 1))}
    export(served, inputs, list(Scores._fields), folder / "understanding.onnx", ["MatMul"])
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
