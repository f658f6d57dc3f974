"""Train the detail model, and put it into the package."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from components.detail_finding.finder import WEIGHTS, spans_of
from components.detail_finding.model_input import CAPITAL, MOODS, TURN, Detail, ModelInput, model_input
from training import loop
from training.corpora.said_freely import FreeTurn
from training.details import examples
from training.details.model import PRETRAINED, DetailNetwork
from training.export import RoundedRows, export, round_row_wise

EPOCHS, DIALOGUES_AN_EPOCH = 5, 3000
BATCH_TURNS, RATE = 32, 2.2e-4
HARD_FILES, HARD_EPOCHS = ("rivals-*", "news-plain-*"), 4
IGNORED = -100


def _tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_pretrained(PRETRAINED)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


@dataclass
class Example:
    turn: FreeTurn
    given: ModelInput

    @classmethod
    def of(cls, turn: FreeTurn, tokenizer: Tokenizer) -> "Example":
        details = [Detail(own.name, own.kind, own.example) for own in turn.asked]
        return cls(turn, model_input(tokenizer, turn.question, turn.said, details))

    @property
    def edges(self) -> list[list[int]]:
        spans = (self.turn.spans.get(detail.name, (0, 0)) for detail in self.turn.asked)
        inside = ([at for at, (a, b) in self.given.characters.items() if a < end and start < b] for start, end in spans)
        return [[places[0], places[-1]] if places else [0, 0] for places in inside] or [[IGNORED, IGNORED]]


def _padded(rows: Sequence[Sequence[object]], padding: int = 0) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=padding)


def _inputs(batch: Sequence[Example]) -> list[Tensor]:
    givens = [example.given for example in batch]
    return [
        _padded([g.pieces for g in givens]),
        _padded([g.parts for g in givens]),
        _padded([g.heads or [0] for g in givens]),
    ]


def _batches(turns: Sequence[FreeTurn], tokenizer: Tokenizer) -> list[list[Example]]:
    """Turns of about one length go together, so that little is padded."""
    ordered = sorted(
        (Example.of(turn, tokenizer) for turn in turns), key=lambda e: len(e.given.pieces) + random.uniform(0, 8)
    )
    batches = [ordered[i : i + BATCH_TURNS] for i in range(0, len(ordered), BATCH_TURNS)]
    return random.sample(batches, len(batches))


def _loss(model: DetailNetwork, batch: list[Example]) -> Tensor:
    pieces, parts, heads = _inputs(batch)
    edges, moods = model(pieces, parts, heads)
    outside = (parts != TURN) & (parts != CAPITAL) & (torch.arange(parts.shape[1]) > 0)
    scores, wanted = edges.masked_fill(outside[:, None, None], -1e4), _padded([e.edges for e in batch], IGNORED)
    told = torch.tensor([MOODS.index(e.turn.mood) if e.turn.mood else IGNORED for e in batch])
    pointing = functional.cross_entropy(scores.flatten(0, 2), wanted.flatten(), reduction="sum")
    return (0.5 * pointing + functional.cross_entropy(moods, told, reduction="sum", label_smoothing=0.05)) / len(batch)


@torch.no_grad()
def _progress(model: DetailNetwork, batches: list[list[Example]]) -> str:
    hits, spans, moods = 0, 0, []
    for batch in batches:
        for example, edges, mood in zip(batch, *model(*_inputs(batch)), strict=True):
            turn = example.turn
            pairs = zip(turn.asked, spans_of(example.given, edges.numpy()), strict=False)
            found = {(detail.name, (span.start, span.end)) for detail, span in pairs if span}
            hits, spans = hits + len(found & set(turn.spans.items())), spans + len(found) + len(turn.spans)
            moods += [MOODS[int(mood.argmax())] == turn.mood] if turn.mood else []
    return f"F {2 * hits / spans:.3f}" + (f", news {sum(moods) / len(moods):.3f}" if moods else "")


def _epoch(data: Path) -> list[FreeTurn]:
    rows = (row for row in examples.bookings(data, "train") if row["spans"] or random.random() < 0.5)
    bookings = [examples.booking(row, random.random() < 0.3) for row in rows]
    return [*examples.written(dev=False), *bookings, *random.sample(examples.dialogues(data), DIALOGUES_AN_EPOCH)]


def first_stage(data: Path, run: Path) -> None:
    _fit(DetailNetwork(), [_epoch(data) for _ in range(EPOCHS)], RATE, data, run / "details-1.pt")


def second_stage(data: Path, run: Path) -> None:
    """More of what the first most often got wrong: a value beside a rival, and news that only looks bad."""
    model, hard = DetailNetwork(), [turn for files in HARD_FILES for turn in examples.written(False, files)]
    loop.restore(model, run / "details-1.pt")
    epochs = [[*hard, *random.sample(_epoch(data), 3 * len(hard) // 2)] for _ in range(HARD_EPOCHS)]
    _fit(model, epochs, RATE / 2, data, run / "details-2.pt")


def _fit(model: DetailNetwork, epochs: list[list[FreeTurn]], rate: float, data: Path, checkpoint: Path) -> None:
    tokenizer, steps = _tokenizer(), []
    strangers = list(dict.fromkeys(detail for turn in examples.written(dev=False) for detail in turn.asked))
    for turns in epochs:
        steps += [[batch] for batch in _batches([examples.varied(turn, strangers) for turn in turns], tokenizer)]
    dev = {
        "bookings": _batches([examples.booking(row) for row in examples.bookings(data, "dev")], tokenizer),
        "written": _batches(examples.written(dev=True), tokenizer),
    }
    loop.train(
        model,
        steps,
        lambda batch: _loss(model, batch),
        lambda name: rate * (1 if name.startswith(("layers", "norm")) else 5),
        checkpoint,
        report=lambda: "dev: " + "; ".join(f"{name} {_progress(model, batches)}" for name, batches in dev.items()),
    )


class Served(nn.Module):
    def __init__(self, network: DetailNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, pieces: Tensor, parts: Tensor, heads: Tensor) -> tuple[Tensor, Tensor]:
        edges, moods = self.network(pieces[None], parts[None], heads[None])
        return edges[0], moods[0].softmax(-1)


def ship(data: Path, run: Path) -> None:
    network, tokenizer = DetailNetwork(), _tokenizer()
    loop.restore(network, run / "details-2.pt")
    served = Served(network).eval()
    samples = [
        [part[0] for part in _inputs([Example.of(turn, tokenizer)])] for turn in examples.written(dev=False)[::100]
    ]
    round_row_wise(served, lambda: [served(*sample) for sample in samples])
    for name in ("pieces", "places"):
        network.set_submodule(name, RoundedRows(attrgetter(name)(network)))
    inputs = {name: (part, (0,)) for name, part in zip(("pieces", "parts", "heads"), samples[0], strict=True)}
    export(served, inputs, ["edges", "mood"], WEIGHTS / "details.onnx", ["MatMul"])
    tokenizer.save(str(WEIGHTS / "tokenizer.json"), pretty=False)
