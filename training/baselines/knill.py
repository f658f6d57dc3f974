"""Knill et al. (2019): a word-and-character BiLSTM that labels each word correct or incorrect."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from gensim.models import Word2Vec
from torch import Tensor, nn
from torch.nn import functional

from training import loop
from training.batches import by_length
from training.corpora.nict import LabelledError
from training.encoder import PooledDropout

Labelled = tuple[list[str], list[bool]]
WORD_WIDTH, LETTER_WIDTH, WIDTH, HIDDEN = 300, 50, 200, 50
LETTERS, BATCH_WORDS = 10, 800


def labelled(words: list[str], errors: Sequence[LabelledError]) -> Labelled:
    """A missing word marks the next one."""
    wrong = {i for e in errors for i in range(e.start, e.end) or [min(e.start, len(words) - 1)]}
    return words, [i in wrong for i in range(len(words))]


class Network(nn.Module):
    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.words, self.letters = nn.Embedding.from_pretrained(vectors, freeze=False), nn.Embedding(128, LETTER_WIDTH)
        self.speller = nn.LSTM(LETTER_WIDTH, LETTER_WIDTH, batch_first=True, bidirectional=True)
        self.reader = nn.LSTM(WORD_WIDTH + 2 * LETTER_WIDTH, WIDTH, batch_first=True, bidirectional=True)
        self.dropout = PooledDropout(0.3)
        self.head = nn.Sequential(nn.Linear(2 * WIDTH, HIDDEN), nn.Tanh(), nn.Linear(HIDDEN, 2))

    def forward(self, inputs: Tensor) -> Tensor:
        spellings, places = inputs[..., 1:].flatten(0, 1).unique(dim=0, return_inverse=True)
        spelt = torch.cat(tuple(self.speller(self.letters(spellings))[1][0]), -1)[places.view(inputs.shape[:2])]
        states = self.reader(self.dropout(torch.cat([self.words(inputs[..., 0]), spelt], -1)))[0]
        scores: Tensor = self.head(self.dropout(states)).float()
        return scores


class Detector:
    def __init__(self, text: list[list[str]], run: Path) -> None:
        """`text` pretrains the word embeddings."""
        common = [word for word, n in Counter(word for words in text for word in words).most_common(10_000) if n > 1]
        vectors = Word2Vec(text, vector_size=WORD_WIDTH, min_count=2, workers=1, epochs=4).wv
        self._numbers, self._run = {word: i for i, word in enumerate(common, 1)}, run
        self.network = Network(
            torch.from_numpy(np.concatenate([np.zeros((1, WORD_WIDTH), np.float32), vectors[common]]))
        )

    def _inputs(self, sentences: Sequence[list[str]]) -> Tensor:
        def numbered(word: str) -> list[int]:
            return [self._numbers.get(word, 0), *word[-LETTERS:].rjust(LETTERS).encode("ascii", "replace")]

        return torch.tensor([[numbered(word) for word in words] for words in sentences])

    def fit(self, examples: Sequence[Labelled], epochs: int, rate: float) -> None:
        def loss_of(batch: list[int]) -> Tensor:
            scores = self.network(self._inputs([examples[i][0] for i in batch])).flatten(0, 1)
            labels = torch.tensor([wrong for i in batch for wrong in examples[i][1]]).long()
            return functional.cross_entropy(scores, labels, reduction="sum") / BATCH_WORDS

        steps = [[batch] for _ in range(epochs) for batch in by_length([len(w) for w, _ in examples], BATCH_WORDS)]
        loop.train(self.network, steps, loss_of, lambda _: rate, self._run / "knill.pt")

    @torch.no_grad()
    def chances(self, sentences: Sequence[list[str]]) -> list[list[float]]:
        """That each word is incorrect."""
        self.network.eval()
        found: list[list[float]] = [[] for _ in sentences]
        for batch in by_length([len(words) for words in sentences], BATCH_WORDS):
            scores = self.network(self._inputs([sentences[n] for n in batch])).softmax(-1)[..., 1]
            for n, own in zip(batch, scores.tolist(), strict=True):
                found[n] = own
        return found
