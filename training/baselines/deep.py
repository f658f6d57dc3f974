"""DEEP (Hough and Schlangen 2015, 2017), and the five steps by which Skidmore (2022) adapts it to learners."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from gensim.models import FastText, Word2Vec
from torch import Tensor, nn
from torch.nn import functional

from components.learner_language.inflection import root
from components.learner_language.words import Utterance, gap_secs
from training import loop, scoring
from training.baselines.stir import EditTerms
from training.baselines.tags import EDIT, FLUENT, LOOK_BACK, TAGS, Example, parts_of_speech, row
from training.batches import by_length

STEPS = ("baseline", "lemmas", "pauses and laughter", "fastText", "edit terms first", "level")
WIDTH, WINDOW, MAX_TAGS = 50, 3, 64
FLAGS = 4 + 9
BATCH_WORDS = 1000


class Network(nn.Module):
    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.words, self.parts = nn.Embedding.from_pretrained(vectors, freeze=False), nn.Embedding(MAX_TAGS, 16)
        self.reader = nn.LSTM(WINDOW * (WIDTH + 16 + FLAGS), WIDTH, batch_first=True)
        self.tags = nn.Linear(WIDTH, TAGS)

    def forward(self, inputs: Tensor) -> Tensor:
        words = self.words(inputs[..., 0])
        each = torch.cat([words, self.parts(inputs[..., 1]), inputs[..., 2:].to(words.dtype)], -1)
        window = torch.cat([functional.pad(each, (0, 0, back, 0))[:, : each.shape[1]] for back in range(WINDOW)], -1)
        scores: Tensor = self.tags(self.reader(window)[0]).float()
        return scores


def viterbi(log_chances: np.ndarray) -> list[int]:
    """The likeliest legal tags. The state is how many words there are for a repair to point back to."""
    best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}
    for scores in log_chances.tolist():
        following: dict[int, tuple[float, list[int]]] = {}
        for behind, (total, tags) in best.items():
            spoken = max(range(behind + 1), key=scores.__getitem__)
            for tag, state in ((EDIT, behind), (spoken, min(behind + 1, LOOK_BACK))):
                if state not in following or total + scores[tag] > following[state][0]:
                    following[state] = total + scores[tag], [*tags, tag]
        best = following
    return max(best.values())[1]


class Deep:
    def __init__(self, train: Sequence[Example], step: str, run: Path, epochs: int = 3) -> None:
        """With every step up to and including `step`."""
        self._steps = STEPS[: STEPS.index(step) + 1]
        self._edit_terms = EditTerms(train) if "edit terms first" in self._steps else None
        counts = Counter(self._form(word.key) for one in train for word in one.said.words)
        self._numbers = {word: i for i, word in enumerate(["<unknown>", *(w for w, n in counts.items() if n > 1)])}
        self._parts: dict[str, int] = {}
        learner = FastText if "fastText" in self._steps else Word2Vec
        size = {"bucket": 50_000} if learner is FastText else {}
        cleaned = [[self._form(word) for word in one.fluent] for one in train]
        vectors = learner(cleaned, vector_size=WIDTH, min_count=2, workers=1, epochs=3, **size).wv
        table = np.stack(
            [vectors[word] if word in vectors else np.random.normal(0, 0.3, WIDTH) for word in self._numbers]
        )
        self._network = Network(torch.from_numpy(table).float())
        inputs, labels = [], []
        for one in train:
            kept = self._kept([tag == EDIT for tag in one.tags])
            inputs.append(self._inputs(one.said, kept))
            labels.append(torch.tensor([one.tags[i] for i in kept]))

        def loss_of(batch: list[int]) -> Tensor:
            scores = self._network(torch.stack([inputs[i] for i in batch]))
            return (
                functional.cross_entropy(scores.flatten(0, 1), torch.cat([labels[i] for i in batch]), reduction="sum")
                / BATCH_WORDS
            )

        steps = [[batch] for _ in range(epochs) for batch in by_length([len(tags) for tags in labels], BATCH_WORDS)]
        loop.train(self._network, steps, loss_of, lambda _: 6e-3, run / "deep.pt")

    def _form(self, word: str) -> str:
        return root(word) if "lemmas" in self._steps else word

    def _kept(self, edits: Sequence[bool]) -> list[int]:
        return [i for i, edit in enumerate(edits) if not (edit and self._edit_terms)]

    def _inputs(self, said: Utterance, kept: list[int]) -> Tensor:
        rows, words = [], said.words
        level = [("level" in self._steps and said.level == n) for n in range(1, 10)]
        for place, before, part in zip(kept, [-1, *kept], parts_of_speech([words[i] for i in kept]), strict=False):
            since = range(max(1, before + 1), place + 1)
            pause = max((gap_secs(words[i - 1], words[i]) for i in since), default=0.0)
            heard = [0 < pause < 3, pause >= 3, bool(words[place].laughter)]
            flags = [*(flag and "pauses and laughter" in self._steps for flag in heard), place - before > 1, *level]
            number = self._numbers.get(self._form(words[place].key), 0)
            rows.append([number, self._parts.setdefault(part, len(self._parts) % MAX_TAGS), *flags])
        return torch.tensor(rows, dtype=torch.long)

    @torch.no_grad()
    def __call__(self, utterances: Sequence[Utterance]) -> list[scoring.Row]:
        edits = self._edit_terms(utterances) if self._edit_terms else [[False] * len(u.words) for u in utterances]
        kept, tags = [self._kept(flags) for flags in edits], [[EDIT if e else FLUENT for e in flags] for flags in edits]
        for batch in by_length([len(places) for places in kept], BATCH_WORDS):
            scores = self._network(torch.stack([self._inputs(utterances[n], kept[n]) for n in batch])).log_softmax(-1)
            for n, own in zip(batch, scores.numpy(), strict=True):
                for place, tag in zip(kept[n], viterbi(own), strict=True):
                    tags[n][place] = tag
        return [row(said.words, own) for said, own in zip(utterances, tags, strict=True)]
