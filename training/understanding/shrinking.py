"""Making the pretrained encoder small enough to ship, before it is trained."""

from collections import Counter
from collections.abc import Callable, Iterable

import torch
from tokenizers import Tokenizer, models
from torch import Tensor, nn
from torch.nn import functional

from training.encoder import EncoderLayer
from training.understanding.model import PRETRAINED

PIECES, NEURONS = 18_000, 2304
RIDGE = 0.01


def kept_rows(texts: Iterable[str]) -> list[int]:
    """The pieces that the texts use most, after those that can spell any word; then the commonest of the rest."""
    tokenizer = Tokenizer.from_pretrained(PRETRAINED)
    tokenizer.no_padding()
    used = Counter(row for encoded in tokenizer.encode_batch(list(texts)) for row in encoded.ids)
    usable = {
        row: piece
        for piece, row in tokenizer.get_vocab().items()
        if piece.isascii() and not piece.startswith("[unused")
    }
    needed = {row for row, piece in usable.items() if len(piece.removeprefix("##")) == 1 or piece[0] in "<["}
    return sorted(sorted(usable, key=lambda row: (row not in needed, -min(used[row], 2), row))[:PIECES])


def tokenizer_of(rows: list[int]) -> Tokenizer:
    pretrained = Tokenizer.from_pretrained(PRETRAINED)
    tokenizer = Tokenizer(
        models.WordPiece({pretrained.id_to_token(r): i for i, r in enumerate(rows)}, unk_token="[UNK]")
    )
    tokenizer.normalizer, tokenizer.pre_tokenizer = pretrained.normalizer, pretrained.pre_tokenizer
    tokenizer.add_special_tokens(["<s>", "</s>"])
    return tokenizer


def narrowed(layer: EncoderLayer) -> None:
    """Give a layer the shape that `prune` leaves it in, so that a checkpoint fits."""
    learns = layer.widen.weight.requires_grad
    layer.widen = nn.Linear(layer.width, NEURONS).requires_grad_(learns)
    layer.narrow = nn.Linear(NEURONS, layer.width).requires_grad_(learns)


@torch.no_grad()
def prune(layers: list[EncoderLayer], exercise: Callable[[], object]) -> None:
    """Drop the feed-forward neurons that matter least, and refit the others to stand in for them."""
    products = {layer: torch.zeros(2 * (layer.narrow.in_features + 1,)) for layer in layers}

    def noting(layer: EncoderLayer) -> Callable[[nn.Module, tuple[Tensor]], None]:
        def note(_: nn.Module, inputs: tuple[Tensor]) -> None:
            active = functional.pad(inputs[0].flatten(0, 1), (0, 1), value=1.0)
            products[layer] += (active.T @ active).float()

        return note

    for layer in layers:
        layer.narrow.register_forward_pre_hook(noting(layer))
    exercise()
    for layer, product in products.items():
        widen, narrow, moments = layer.widen, layer.narrow, (product / product[-1, -1]).double()
        spread = (moments.diagonal() - moments[-1] ** 2)[:-1]
        kept = (spread * narrow.weight.double().square().sum(0)).topk(NEURONS).indices.sort().values
        columns = torch.cat([kept, torch.tensor([len(moments) - 1])])
        outward = torch.cat([narrow.weight, narrow.bias[:, None]], 1).double().T
        ridge = RIDGE * spread.mean() * torch.eye(len(columns)).double()
        fitted = torch.linalg.solve(
            moments[columns][:, columns] + ridge, moments[columns] @ outward + ridge @ outward[columns]
        )
        narrowed(layer)
        layer.widen.weight.copy_(widen.weight[kept])
        layer.widen.bias.copy_(widen.bias[kept])
        layer.narrow.weight.copy_(fitted[:-1].T)
        layer.narrow.bias.copy_(fitted[-1])
