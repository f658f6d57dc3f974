"""Examples as tensors, and what the model loses on them."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from components.turn_understanding.counts import counts
from components.turn_understanding.model_input import LABELS, ModelInput, model_input, turn_words
from training.understanding.examples import Example
from training.understanding.model import Scores

UNKNOWN = -1


@dataclass(frozen=True)
class Encoded:
    example: Example
    given: ModelInput
    about: range


@dataclass(frozen=True)
class Batch:
    pieces: Tensor
    signals: Tensor
    mentioned: Tensor
    offered: Tensor
    """Over the labels and then the segments: which of them take part in the softmax."""
    right: Tensor
    wanted: Tensor
    numbers: Tensor
    """The pieces that may say how many."""
    counts: Tensor
    about: Tensor


def encoded(example: Example, tokenizer: Tokenizer, bare_share: float = 0.0) -> Encoded | None:
    """None if the example's answer is not among those that are read. `bare_share` lose their punctuation."""
    said = re.sub(r"[,.?!;]", " ", example.said) if random.random() < bare_share else example.said
    words, inside = turn_words(re.sub(r"[\[\]]", "", said)), re.search(r"\[(.*)\]", said)
    given = model_input(tokenizer, example.question, words)
    if not words or not any(label in LABELS or label in given.answers for label in example.labels):
        return None
    start = len(turn_words(said[: inside.start()])) if inside else 0
    return Encoded(example, given, range(start, start + len(turn_words(inside[1])) if inside else 0))


def batch_of(items: Sequence[Encoded]) -> Batch:
    segments, length = (max(item.given.mentioned.shape[axis] for item in items) for axis in (0, 1))
    pieces, mentioned = (
        np.zeros((len(items), 4, length), np.int64),
        np.zeros((len(items), segments, length), np.float32),
    )
    pieces[:, 3], signals = -1, np.zeros((len(items), length, 3), np.float32)
    offered, right = (np.zeros((len(items), len(LABELS) + segments), bool) for _ in range(2))
    wanted, counted = (np.full((len(items), segments), UNKNOWN) for _ in range(2))
    numbers, about = np.zeros((len(items), length), bool), np.full((len(items), length), UNKNOWN)
    for row, item in enumerate(items):
        given, example = item.given, item.example
        height, width = given.mentioned.shape
        pieces[row, :, :width], mentioned[row, :height, :width] = given.pieces, given.mentioned
        signals[row, :width] = given.signals
        columns: list[int | str | None] = [*LABELS, None, None, *given.answers]
        offered[row, : len(columns)] = [column is not None for column in columns]
        right[row, : len(columns)] = [column in example.labels for column in columns]
        if item.about or example.labels == ("word",):
            about[row, given.word_starts] = [i in item.about for i in range(len(given.word_starts))]
        said = {at: n for at, n in counts(given.words).items() if at < len(given.word_starts)}
        numbers[row, [0, *(given.word_starts[at] for at in said)]] = True
        for segment, candidate in enumerate(given.values, 2 + len(given.answers)):
            if not isinstance(answer := example.labels[0], int) or candidate.choice not in example.question.choices_of(
                answer
            ):
                continue
            value = next(
                (v for v in example.values or () if (v.choice, v.value) == (candidate.choice, candidate.names[0])), None
            )
            wanted[row, segment] = value is not None
            near = candidate.places[0] if candidate.places else 0
            sayers = sorted((at for at in said if value and said[at] == value.count), key=lambda at: abs(at + 1 - near))
            if value and said and (sayers or not value.count):
                counted[row, segment] = given.word_starts[sayers[0]] if sayers else 0
    return Batch(*map(torch.from_numpy, (pieces, signals, mentioned, offered, right, wanted, numbers, counted, about)))


def in_batches(items: Sequence[Encoded], pieces_per_batch: int) -> list[list[Encoded]]:
    """Examples of about one length together, in random order."""
    batches: list[list[Encoded]] = [[]]
    for item in sorted(random.sample(list(items), len(items)), key=lambda item: item.given.pieces.shape[1]):
        if (len(batches[-1]) + 1) * item.given.pieces.shape[1] > pieces_per_batch and batches[-1]:
            batches.append([])
        batches[-1].append(item)
    return random.sample(batches, len(batches))


def log_chances(scores: Scores, batch: Batch) -> Tensor:
    return torch.cat([scores.labels, scores.answers], -1).masked_fill(~batch.offered, -1e4).log_softmax(-1)


def summed_loss(scores: Scores, batch: Batch) -> Tensor:
    def binary(logits: Tensor, targets: Tensor) -> Tensor:
        known = targets != UNKNOWN
        return functional.binary_cross_entropy_with_logits(logits[known], targets[known].float(), reduction="sum")

    meaning = -log_chances(scores, batch).masked_fill(~batch.right, -1e4).logsumexp(-1).sum()
    pointers = scores.counts.masked_fill(~batch.numbers[:, None], -1e4).flatten(0, 1)
    counted = functional.cross_entropy(pointers, batch.counts.flatten(), ignore_index=UNKNOWN, reduction="sum")
    return meaning + binary(scores.wanted, batch.wanted) + 0.7 * counted + 0.2 * binary(scores.about, batch.about)
