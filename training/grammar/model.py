"""The edit tagger: RoBERTa's first layers, a vocabulary cut down to English, and a head for each label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer, models
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from components.grammar_checking.edits import ERROR_TYPES, UNKNOWN
from components.grammar_checking.model_input import SHAPES, Row, Sentence, encode, encode_question
from training.encoder import EncoderLayer, PooledDropout
from training.grammar.labels import ANY_TYPE, BREAKS, LINKS, NO_ERROR, Tagged

PRETRAINED = "FacebookAI/roberta-base"
LAYERS, FROZEN_LAYERS = 10, 3
COMMON_PIECES = 24_000
MAX_PIECES = 256
ROW_PIECES, OPEN_ROWS = 80, 24
TYPES = (NO_ERROR, *ERROR_TYPES)
IGNORED = -100
SOME_ERROR = len(TYPES)
"""The label of an error whose type is not known."""


def small_vocabulary(met: set[str]) -> dict[str, int]:
    """Our pieces, with their rows in RoBERTa's table. A name keeps the row of its capitalised spelling."""
    pretrained = AutoTokenizer.from_pretrained(PRETRAINED).get_vocab()
    rows = {special: pretrained[special] for special in ("<pad>", "<s>", "</s>", "<unk>", ".", ",", "?")}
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
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(SHAPES, self.pieces.embedding_dim), freeze=False)
        self.norm = embeddings.LayerNorm.requires_grad_(False)
        self.dropout = PooledDropout()
        self.layers = nn.ModuleList(EncoderLayer(layer, self.dropout) for layer in pretrained.encoder.layer[:LAYERS])
        self.layers[:FROZEN_LAYERS].requires_grad_(False)
        self.sizes = [len(vocabulary.changes), len(vocabulary.insertions), len(TYPES), len(LINKS)]
        self.head = nn.Linear(self.pieces.embedding_dim, sum(self.sizes))
        self.breaks = nn.Linear(self.pieces.embedding_dim, 2)
        self.ending = nn.Linear(2 * self.pieces.embedding_dim, 1).requires_grad_(False)
        with torch.no_grad():
            self.head.bias.zero_()
            for bias in self.head.bias.split(self.sizes):
                bias[0] = 4.0 + 3.0 * (len(bias) > len(TYPES))  # Most words are right.

    def states(self, rows: Tensor, precision: torch.dtype | None = None) -> Tensor:
        """The last axis of `rows` holds the columns of `INPUTS`."""
        pieces, places, shapes, segments, contexts = rows.unbind(-1)
        states: Tensor = self.norm(self.pieces(pieces) + self.places(places))
        others = segments[:, None, None, :]
        unseen = (segments[:, None, :, None] != others) & (contexts[:, None, :, None] != others)
        apart = unseen.to(precision or states.dtype) * -1e4
        for number, layer in enumerate(self.layers):
            # Shapes join above the frozen layers, so that training need not go back through those.
            states = layer(states + self.shapes(shapes) if number == FROZEN_LAYERS else states, apart)
        return states

    def labels(self, states: Tensor) -> tuple[Tensor, ...]:
        states = self.dropout(states)
        return *self.head(states).float().split(self.sizes, dim=-1), self.breaks(states).float()


@dataclass
class Batch:
    rows: Tensor
    starts: list[list[int]]
    """For each sentence, where its words and its end lie when the rows are laid end to end."""
    numbers: list[int]

    def word_states(self, model: EditTagger) -> Tensor:
        return model.states(self.rows).flatten(0, 1)[[start for own in self.starts for start in own]]


def _rows(sentences: Sequence[Sentence], tokenizer: Tokenizer) -> Iterator[tuple[Row, dict[int, list[int]]]]:
    """Each sentence goes into the fullest row that it fits, or best into one that already has its question."""
    filling: list[tuple[Row, dict[int, list[int]], set[str]]] = []
    for number, sentence in enumerate(sentences):
        size = len(encode(tokenizer, sentence.words).pieces)
        asked = len(encode_question(tokenizer, sentence.question).pieces) if sentence.question else 0
        if size + asked > ROW_PIECES:
            continue
        fitting = [r for r in filling if len(r[0].cells) + size + asked * (sentence.question not in r[2]) <= ROW_PIECES]
        if not fitting:
            filling.append((Row(tokenizer), {}, {""}))
        row, starts, questions = max(
            fitting or filling[-1:], key=lambda r: (sentence.question in r[2], len(r[0].cells))
        )
        starts[number] = row.add(sentence)
        questions.add(sentence.question)
        if len(filling) > OPEN_ROWS:
            yield filling.pop(max(range(len(filling)), key=lambda i: len(filling[i][0].cells)))[:2]
    yield from (left[:2] for left in filling)


def packed(sentences: Sequence[Sentence], vocabulary: Vocabulary, rows_per_batch: int) -> Iterator[Batch]:
    """Little is lost to padding. A sentence that is longer than a row is left out."""
    rows = list(_rows(sentences, tokenizer_of(list(vocabulary.pieces))))
    padding = (0, 0, 0, -1, -1)
    for first in range(0, len(rows), rows_per_batch):
        own = rows[first : first + rows_per_batch]
        cells = torch.tensor([row.cells + [padding] * (ROW_PIECES - len(row.cells)) for row, _ in own])
        starts = [[i * ROW_PIECES + at for at in ats] for i, (_, held) in enumerate(own) for ats in held.values()]
        yield Batch(cells, starts, [number for _, held in own for number in held])


def numbered_labels(examples: Sequence[Tagged], vocabulary: Vocabulary) -> list[list[list[int]]]:
    """For each example and each of its words: the number of each head's label."""
    names = (vocabulary.changes, vocabulary.insertions, (*TYPES, ANY_TYPE), LINKS, BREAKS)
    numberings = [{name: i for i, name in enumerate(own)} for own in names]
    return [
        [
            [
                IGNORED if label is None else numbers[label if label in numbers else UNKNOWN]
                for label, numbers in zip(labels, numberings, strict=True)
            ]
            for labels in zip(own.changes, own.insertions, own.types, own.links, own.breaks, strict=True)
        ]
        for own in examples
    ]


@torch.no_grad()
def predict(
    model: EditTagger, vocabulary: Vocabulary, sentences: Sequence[Sentence]
) -> Iterator[tuple[int, list[Tensor]]]:
    """Each sentence's number, with each head's probabilities for its words and its end."""
    for batch in packed(sentences, vocabulary, 20):
        sizes = [len(starts) for starts in batch.starts]
        outputs = [output.softmax(-1).split(sizes) for output in model.labels(batch.word_states(model))]
        yield from ((number, [output[i] for output in outputs]) for i, number in enumerate(batch.numbers))
