"""Train the disfluency tagger on windows of interviews, questions and invented role-play turns."""

import copy
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from components.disfluency_tagging.features import ROLES, WINDOW_WORDS, Featurizer
from components.learner_language.words import Word
from training import loop
from training.batches import by_length
from training.corpora import english, nict, written
from training.disfluency import heard, invented, look_alikes
from training.disfluency.model import PRETRAINED, DisfluencyNetwork
from training.grammar.data import named
from training.grammar.inject import Injector
from training.grammar.labels import fluent_part

RATE_SHARES = {"encoder": 0.14, "norm": 0.14, "hashed": 3.3}
BATCH_WORDS, BATCHES_PER_STEP = 480, 3
IGNORED = -100

Window = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Spelling, signals, and for each word its role, its pointer, whether it ends the turn and how much that counts."""
Shares = tuple[float, int, int, int]
"""The arguments of `Data.epoch`."""


def labels_of(turn: nict.Turn) -> np.ndarray:
    pointers = list(range(len(turn.tokens)))
    for start, onset in sorted(turn.repairs, reverse=True):
        pointers[onset] = start
    rows = []
    for token, following, pointer in zip(turn.tokens, [*turn.tokens[1:], None], pointers, strict=True):
        if following is None:
            complete, weight = turn.finished, 1.0 if turn.finished else 0.3
        elif following.starts_sentence:
            complete, weight = True, 0.1
        else:
            complete, weight = False, 2.0 if following.pause else 0.1
        rows.append((ROLES.index(token.role), pointer, complete, weight))
    return np.array(rows, np.float32)


def _spans(turn: nict.Turn) -> Iterator[tuple[int, int]]:
    """Cut a turn as the tagger meets it: in sentences, in long windows, up to a pause, or up to any word."""
    tokens, start = turn.tokens, 0
    while start < len(tokens):
        ends = range(start + 1, min(start + WINDOW_WORDS, len(tokens)) + 1)
        sentence_ends = [end for end in ends if end == len(tokens) or tokens[end].starts_sentence]
        pauses = [end for end in ends if end < len(tokens) and tokens[end].pause]
        # Ends are chosen by what can be seen, never by a label, which would bias the last word's tags.
        echoes = [
            end
            for end in ends
            if any(t.word[:2] == tokens[end - 1].word[:2] for t in tokens[max(start, end - 6) : end - 1])
        ]
        choices = (sentence_ends[:1], sentence_ends[-1:], pauses, echoes, list(ends))
        end = random.choice(random.choices(choices, (3, 3, 2.5, 1, 1))[0] or sentence_ends[-1:] or ends[-1:])
        yield start, end
        opening = max((i for i in range(start, min(end + 1, len(tokens))) if tokens[i].starts_sentence), default=start)
        start = (
            end
            if end == len(tokens)
            else opening
            if opening > start or (end - start < 10 and random.random() < 0.6)
            else max(start + 1, end - 4)
        )


class Data:
    def __init__(self, data: Path) -> None:
        self._featurize = Featurizer(Tokenizer.from_pretrained(PRETRAINED))
        self._interviews = [*nict.read_turns(data, "train"), *nict.read_turns(data, "train", "Native")]
        for token in (token for turn in self._interviews for token in turn.tokens):
            token.word = named(token.word) if token.word == "xxx" else token.word
        fluent = [token.word for turn in self._interviews for token in turn.tokens if token.role == "fluent"]
        counts = Counter(fluent)
        self._recogniser = heard.Recogniser(word for word in fluent if counts[word] > 1)
        pairs = written.disfl_qa(data, "train")
        self._questions = [turn for pair in pairs if (turn := invented.from_disfl_qa(*pair))]
        lines = written.dialogue_lines(data) + [text for text, _ in written.clinc(data, "train")]
        lines += [" ".join(meant) for _, meant in pairs] * 3
        lines += [
            " ".join(fluent_part(t)[0])
            for t in nict.read_turns(data, "train", side="A")
            if t.usable and t.finished and len(t.tokens) > 4
        ]
        self._inventor = invented.Inventor(lines, Injector([]))
        self._plain, self._essays = look_alikes.without_repairs(), look_alikes.essay_lines(data)
        self._marked = [turn for turn in english.marked_turns() if not english.is_dev(turn.question)]
        self._hard = [turn for turn in english.marked_turns("repairs-*") if not english.is_dev(turn.question)]

    def windows(
        self,
        turn: nict.Turn,
        words: list[Word],
        level: int | None,
        spans: Iterator[tuple[int, int]] | list[tuple[int, int]],
    ) -> Iterator[Window]:
        labels = labels_of(turn)
        for start, end in spans:
            part = labels[start:end].copy()
            part[:, 1] = np.where(part[:, 1] < start, IGNORED, part[:, 1] - start)
            opens = start == 0 or (turn.tokens[start].starts_sentence and random.random() < 0.7)
            yield *self._featurize(words[start:end], level, opens), part

    def _varied(
        self, turn: nict.Turn, heard_share: float, typed_share: float, whole_share: float = 0.0
    ) -> Iterator[Window]:
        if random.random() < heard_share:
            turn, words = self._recogniser.hear(turn)
        else:
            turn = heard.without_fillers(turn) if random.random() < 0.12 else turn
            timed = random.random() > typed_share
            words = heard.transcribed(turn, timed) if timed or random.random() < 0.45 else heard.typed(turn)
        if words:
            whole = len(words) <= WINDOW_WORDS and random.random() < whole_share
            level = turn.level if random.random() < 0.75 else None
            yield from self.windows(turn, words, level, [(0, len(words))] if whole else _spans(turn))

    def epoch(
        self, interview_share: float, question_passes: int, invented_turns: int, hard_passes: int
    ) -> Iterator[Window]:
        for turn in self._interviews:
            if random.random() < interview_share * (1 if len(turn.tokens) > 2 else 0.3):
                yield from self._varied(turn, heard_share=0.15, typed_share=0.07)
        for turn in self._questions * question_passes:
            yield from self._varied(copy.deepcopy(turn), heard_share=0.1, typed_share=0.85, whole_share=0.95)
        for _ in range(invented_turns):
            yield from self._varied(self._inventor.turn(), heard_share=0.35, typed_share=0.7, whole_share=0.7)
        for turn in self._written(invented_turns // 2, hard_passes):
            yield from self._varied(invented.hesitant(turn), heard_share=0.3, typed_share=0.85, whole_share=0.85)

    def _written(self, count: int, hard_passes: int) -> Iterator[nict.Turn]:
        """Role-play turns and essays, of which most are fluent, however they look."""
        marked = random.sample(self._marked, min(count, len(self._marked))) + self._hard * hard_passes
        yield from map(look_alikes.from_marked, marked)
        for _ in range(count):
            lines = random.choices(self._plain, k=random.choice((1, 1, 1, 2)))
            yield look_alikes.fluent(" ".join(lines))
        yield from map(look_alikes.fluent, random.sample(self._essays, count // 6))
        yield from (look_alikes.recited() for _ in range(count // 4))


def batched(windows: Iterator[Window]) -> list[list[Tensor]]:
    """Windows of one length go together, so that nothing is padded."""
    found = list(windows)
    groups = ([found[n] for n in numbers] for numbers in by_length([len(window[0]) for window in found], BATCH_WORDS))
    return [[torch.from_numpy(np.stack(part)) for part in zip(*group, strict=True)] for group in groups]


def loss(model: DisfluencyNetwork, batch: list[Tensor]) -> Tensor:
    spelling, signals, labels = batch
    role, pointer, complete, weight = labels.unbind(-1)
    total = torch.zeros(())
    for revised, (roles, pointers, ends) in enumerate(model(spelling, signals)):
        tagging = functional.cross_entropy(pointers.flatten(0, 1), pointer.long().flatten(), reduction="sum")
        tagging += 0.5 * functional.cross_entropy(roles.flatten(0, 1), role.long().flatten(), reduction="sum")
        ending = functional.binary_cross_entropy_with_logits(ends, complete, weight, reduction="none")
        # The two-way reader can see whether more words follow, so only its last word says anything.
        total += tagging + ending[:, -1].sum() if revised else 0.5 * (tagging + ending.sum())
    return total / BATCH_WORDS


@torch.no_grad()
def _dev_scores(model: DisfluencyNetwork, batches: list[list[Tensor]]) -> str:
    counts = torch.zeros(2, 3)
    for spelling, signals, labels in batches:
        place, truth = torch.arange(spelling.shape[1]), labels[..., 1].long()
        for row, (_, pointers, _) in enumerate(model(spelling, signals)):
            chances = pointers.softmax(-1)
            found, real = chances.diagonal(dim1=1, dim2=2) < 0.5, truth != place
            start = chances.tril(-1).argmax(-1)
            counts[row] += torch.stack(
                [(found & real).sum(), (found & real & (start == truth)).sum(), (found.sum() + real.sum()) / 2]
            )
    first, final = (counts[:, :2] / counts[:, 2:]).tolist()
    return f"dev onset F {final[0]:.3f}, repair F {final[1]:.3f}, first guess {first[0]:.3f}"


def _fit(model: DisfluencyNetwork, data: Path, checkpoint: Path, epochs: list[Shares], rate: float) -> None:
    source = Data(data)
    sentences = [part for turn in nict.read_turns(data, "dev") for part in turn.sentences() if part.usable]
    dev = batched(
        window
        for part in sentences
        for window in source.windows(
            part, heard.transcribed(part, True), part.level, [(0, min(len(part.tokens), WINDOW_WORDS))]
        )
    )
    batches = [batch for shares in epochs for batch in batched(source.epoch(*shares))]
    steps = [batches[i : i + BATCHES_PER_STEP] for i in range(0, len(batches), BATCHES_PER_STEP)]
    loop.train(
        model,
        steps,
        lambda batch: loss(model, batch),
        lambda name: rate * next((share for part, share in RATE_SHARES.items() if name.startswith(part)), 1.0),
        checkpoint,
        report=lambda: _dev_scores(model, dev),
    )


def first_stage(data: Path, run: Path) -> None:
    _fit(DisfluencyNetwork(), data, run / "disfluency-1.pt", [(1.0, 1, 30_000, 0)] * 4, rate=1.8e-3)


def second_stage(data: Path, run: Path) -> None:
    model = DisfluencyNetwork()
    loop.restore(model, run / "disfluency-1.pt")
    _fit(model, data, run / "disfluency-2.pt", [(1.0, 1, 20_000, 1)] * 3, rate=1.2e-3)


def third_stage(data: Path, run: Path) -> None:
    """More of what role-plays need, and less of the interviews."""
    model = DisfluencyNetwork()
    loop.restore(model, run / "disfluency-2.pt")
    _fit(model, data, run / "disfluency-3.pt", [(0.6, 1, 16_000, 3)] * 2, rate=6e-4)
