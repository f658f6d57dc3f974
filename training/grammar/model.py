"""The edit tagger: RoBERTa's first layers, a vocabulary cut down to lower-case English, and three heads."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer, models
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from components.grammar_checking.edits import ERROR_TYPES, UNKNOWN, encode
from training.batches import by_length
from training.encoder import EncoderLayer, PooledDropout
from training.grammar.labels import NO_ERROR, Tagged

PRETRAINED = "FacebookAI/roberta-base"
LAYERS, FROZEN_LAYERS = 10, 3
COMMON_PIECES = 24_000
MAX_PIECES = 256
ROW_PIECES = 56
TYPES = (NO_ERROR, *ERROR_TYPES)
IGNORED = -100


def small_vocabulary(met: set[str]) -> dict[str, int]:
    """Our pieces, with their rows in RoBERTa's table. A name keeps the row of its capitalised spelling."""
    pretrained = AutoTokenizer.from_pretrained(PRETRAINED).get_vocab()
    rows = {special: pretrained[special] for special in ("<pad>", "<s>", "</s>", "<unk>")}
    for piece, row in sorted(pretrained.items(), key=lambda item: item[1]):
        if re.fullmatch(r"Ġ[A-Za-z][a-z]*", piece) and (row < COMMON_PIECES or piece[1:].lower() in met):
            key = piece[1:].lower()
            # "Ġmay" stays the verb, but "Ġlondon" is rare enough to stand for "ĠLondon".
            if key not in rows or (piece[1].islower() and row < COMMON_PIECES and key != "i"):
                rows[key] = row
        elif re.fullmatch(r"[a-z]+|'[a-z]*|[-.]", piece) and row < COMMON_PIECES:
            rows["##" + piece] = row
    return rows


def tokenizer_of(pieces: Sequence[str]) -> Tokenizer:
    return Tokenizer(models.WordPiece({piece: i for i, piece in enumerate(pieces)}, unk_token="<unk>"))


@dataclass(frozen=True)
class Vocabulary:
    pieces: dict[str, int]
    changes: list[str]
    insertions: list[str]


class EditTagger(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        pretrained = AutoModel.from_pretrained(PRETRAINED, add_pooling_layer=False)
        embeddings = pretrained.embeddings
        self.pieces = nn.Embedding.from_pretrained(embeddings.word_embeddings.weight[list(vocabulary.pieces.values())])
        # RoBERTa's positions start at 2.
        places = embeddings.position_embeddings.weight[2 : 2 + MAX_PIECES] + embeddings.token_type_embeddings.weight
        self.places = nn.Embedding.from_pretrained(places)
        self.norm = embeddings.LayerNorm.requires_grad_(False)
        self.dropout = PooledDropout()
        self.layers = nn.ModuleList(EncoderLayer(layer, self.dropout) for layer in pretrained.encoder.layer[:LAYERS])
        self.layers[:FROZEN_LAYERS].requires_grad_(False)
        self.sizes = [len(vocabulary.changes), len(vocabulary.insertions), len(TYPES)]
        self.head = nn.Linear(self.pieces.embedding_dim, sum(self.sizes))
        self.ending = nn.Linear(2 * self.pieces.embedding_dim, 1).requires_grad_(False)
        with torch.no_grad():
            self.head.bias.zero_()
            for bias in self.head.bias.split(self.sizes):
                bias[0] = 4.0 + 3.0 * (len(bias) > len(TYPES))  # Most words are right.

    def states(self, pieces: Tensor, places: Tensor, precision: torch.dtype | None = None) -> Tensor:
        """A row may hold several sentences; each starts at place 0 and sees only itself."""
        states: Tensor = self.norm(self.pieces(pieces) + self.places(places))
        sentence = (places == 0).long().cumsum(1)
        apart = (sentence[:, None, :, None] != sentence[:, None, None, :]).to(precision or states.dtype) * -1e4
        for layer in self.layers:
            states = layer(states, apart)
        return states

    def labels(self, states: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.head(self.dropout(states)).float().split(self.sizes, dim=-1))

    def forward(self, pieces: Tensor, places: Tensor) -> tuple[Tensor, ...]:
        return self.labels(self.states(pieces, places))


def packed(examples: Sequence[Tagged], vocabulary: Vocabulary, rows_per_batch: int) -> Iterator[Tensor]:
    """Batches of shape (5, rows, pieces): ids, places, then the three labels. Little is lost to padding."""
    tokenizer = tokenizer_of(list(vocabulary.pieces))
    numbering = [{name: i for i, name in enumerate(n)} for n in (vocabulary.changes, vocabulary.insertions, TYPES)]
    filling: list[list[list[int]]] = []
    full: list[list[list[int]]] = []
    for example in examples:
        ids, starts = encode(tokenizer, example.words)
        if len(ids) > ROW_PIECES:
            continue
        cells = [[piece, place, IGNORED, IGNORED, IGNORED] for place, piece in enumerate(ids)]
        for start, *labels in zip(starts, example.changes, example.insertions, example.types, strict=True):
            for column, (label, numbers) in enumerate(zip(labels, numbering, strict=True), 2):
                if label is not None:
                    cells[start][column] = numbers[label if label in numbers else UNKNOWN]
        fitting = [row for row in filling if len(row) + len(cells) <= ROW_PIECES]
        if fitting:
            max(fitting, key=len).extend(cells)
        else:
            filling.append(cells)
        if len(filling) > 24:
            row = filling.pop(max(range(len(filling)), key=lambda i: len(filling[i])))
            full.append(row + [[0, 0, IGNORED, IGNORED, IGNORED]] * (ROW_PIECES - len(row)))
        if len(full) == rows_per_batch:
            yield torch.tensor(full).permute(2, 0, 1)
            full = []


def in_batches(
    vocabulary: Vocabulary, sentences: Sequence[list[str]]
) -> Iterator[tuple[list[int], Tensor, Tensor, list[list[int]]]]:
    """Sentences of one length together: their numbers, pieces, places, and where their words start."""
    tokenizer = tokenizer_of(list(vocabulary.pieces))
    encoded = [encode(tokenizer, words) for words in sentences]
    for numbers in by_length([len(ids) for ids, _ in encoded], 1000):
        pieces = torch.tensor([encoded[n][0] for n in numbers])
        yield numbers, pieces, torch.arange(pieces.shape[1]).expand_as(pieces), [encoded[n][1] for n in numbers]


@torch.no_grad()
def predict(
    model: EditTagger, vocabulary: Vocabulary, sentences: Sequence[list[str]]
) -> Iterator[tuple[int, list[Tensor]]]:
    """Each sentence's number, with each head's probabilities for its words and its end."""
    for numbers, pieces, places, starts in in_batches(vocabulary, sentences):
        outputs = model(pieces, places)
        for row, number in enumerate(numbers):
            yield number, [output[row, starts[row]].softmax(-1) for output in outputs]
