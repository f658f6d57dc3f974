"""Put a trained tagger into the package."""

from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from components.disfluency_tagging.features import Featurizer
from components.disfluency_tagging.tagger import WEIGHTS
from components.learner_language.words import split_text
from training import loop
from training.disfluency.model import PRETRAINED, DisfluencyNetwork
from training.export import export


class Served(nn.Module):
    def __init__(self, network: DisfluencyNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, spelling: Tensor, signals: Tensor) -> tuple[Tensor, ...]:
        (_, first_guesses, _), (roles, pointers, complete) = self.network(spelling, signals)
        return roles.softmax(-1), first_guesses.softmax(-1), pointers.softmax(-1), complete


def ship(data: Path, run: Path) -> None:
    network, tokenizer = DisfluencyNetwork(), Tokenizer.from_pretrained(PRETRAINED)
    loop.restore(network, run / "disfluency-3.pt")
    spelling, signals = (
        torch.from_numpy(part)[None] for part in Featurizer(tokenizer)(split_text("i uh i see it"), 4, True)
    )
    inputs = {"spelling": (spelling, (1,)), "signals": (signals, (1,))}
    export(Served(network), inputs, ["roles", "first_guesses", "pointers", "complete"], WEIGHTS / "tagger.onnx")
    Tokenizer(tokenizer.model).save(str(WEIGHTS / "tokenizer.json"), pretty=False)
