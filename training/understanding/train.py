"""Training the understanding model."""

import json
import random
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer

from components.learner_language.words import plain_words
from components.turn_understanding.model_input import LABELS
from training import loop
from training.corpora import written
from training.corpora.turns import written_steps
from training.understanding import examples
from training.understanding.batches import Encoded, batch_of, encoded, in_batches, log_chances, summed_loss
from training.understanding.examples import Example
from training.understanding.model import UnderstandingNetwork, tokenizer_of, vocabulary

PIECES_PER_BATCH, BATCHES_PER_STEP, USUAL_BATCH = 800, 3, 16
BARE_SHARE, MENDED_SHARE = 0.25, 0.2
RATE, LAYER_DECAY = 9e-5, 0.9
HEAD_RATE = 3e-4
OWN_RATES = {"entailment": RATE, "entails": RATE, "relations": 2e-2, "head_likeness": 2e-2} | dict.fromkeys(
    ("signals", "parts", "head_labels", "head_about"), 1e-3
)
HARD = ("short", "two-ways", "orders")
VOCABULARY = "understanding-vocabulary.json"
STAGES = [f"understanding-{number}.pt" for number in (1, 2, 3, 4, 5)]


def all_encoded(items: Sequence[Example], tokenizer: Tokenizer, bare_share: float = 0.0) -> list[Encoded]:
    return [found for example in items if (found := encoded(example, tokenizer, bare_share))]


def choose_vocabulary(data: Path, run: Path) -> None:
    turns = examples.written(examples.split(written_steps(), dev=False)) + examples.circa(data, dev=False)
    texts = [text for turn in turns for text in (turn.said, turn.question.say)] + written.dialogue_lines(data)
    (run / VOCABULARY).write_text(json.dumps(vocabulary({word for text in texts for word in plain_words(text)})))


def load_latest(run: Path, stages: Sequence[str] = STAGES) -> tuple[UnderstandingNetwork, Tokenizer]:
    pieces = json.loads((run / VOCABULARY).read_text())
    model = UnderstandingNetwork(list(pieces.values()))
    if trained := [run / name for name in stages if (run / name).exists()]:
        loop.restore(model, trained[-1])
    return model.eval(), tokenizer_of(pieces)


@torch.no_grad()
def accuracy(model: UnderstandingNetwork, items: Sequence[Encoded]) -> str:
    """Of the likeliest answer with its values, or of none; by kind of turn."""
    hits: dict[str, list[bool]] = defaultdict(list)
    for group in in_batches(items, 2000):
        batch = batch_of(group)
        scores = model(batch.pieces, batch.signals, batch.mentioned)
        chances = log_chances(scores, batch).exp()[:, len(LABELS) :]
        values_right = ((scores.wanted > 0) == batch.wanted).logical_or(batch.wanted < 0).all(-1)
        for item, own, right, with_values in zip(
            group, chances, batch.right[:, len(LABELS) :], values_right, strict=True
        ):
            acts = own.max() > 1 - own.sum()
            hit = bool(acts and right[own.argmax()] and with_values if right.any() else not acts)
            for name in {item.example.kind, "circa" if item.example.kind == "circa" else "written"}:
                hits[name].append(hit)
    return ", ".join(f"{name} {sum(own) / len(own):.3f}" for name, own in sorted(hits.items()) if len(own) >= 40)


def _rate(name: str, share: float) -> float:
    if layer := re.match(r"layers\.(\d+)", name):
        return share * RATE * LAYER_DECAY ** (5 - int(layer[1]))
    return share * OWN_RATES.get(name.partition(".")[0], HEAD_RATE)


def _turns(data: Path, keeps: Callable[[Example], bool], copies: int) -> list[Example]:
    """Requests for help are few, and of many kinds, so each comes in `copies`, at different steps."""
    steps = examples.split(written_steps(), dev=False)
    general = [step for step in steps if step.setting == examples.ANYWHERE]
    placed = [step for step in steps if step.setting != examples.ANYWHERE]
    turns = examples.written(placed, MENDED_SHARE) + examples.derived(placed) + examples.circa(data, dev=False)
    return [turn for turn in turns if keeps(turn)] + examples.moved(general, placed, copies)


def _stage(data: Path, run: Path, number: int, turns: list[Example], rates: tuple[float, float]) -> None:
    """`rates` are the shares of the full rate at which it starts and ends."""
    model, tokenizer = load_latest(run, STAGES[: number - 1])
    batches = in_batches(all_encoded(turns, tokenizer, BARE_SHARE), PIECES_PER_BATCH)

    def loss_of(items: list[Encoded]) -> torch.Tensor:
        batch = batch_of(items)
        return summed_loss(model(batch.pieces, batch.signals, batch.mentioned), batch) / USUAL_BATCH

    steps = [batches[i : i + BATCHES_PER_STEP] for i in range(0, len(batches), BATCHES_PER_STEP)]
    loop.train(model, steps, loss_of, lambda name: _rate(name, rates[0]), run / STAGES[number - 1], rates[1] / rates[0])
    dev = examples.written(examples.split(written_steps(), dev=True)) + examples.circa(data, dev=True)[::2]
    print(accuracy(model.eval(), all_encoded(dev, tokenizer)), flush=True)


def _in_second_stage(turn: Example) -> bool:
    return zlib.crc32(turn.said.encode()) % 5 < 2


def first_stage(data: Path, run: Path) -> None:
    _stage(data, run, 1, _turns(data, lambda _: True, copies=1), (1.0, 0.6))


def second_stage(data: Path, run: Path) -> None:
    _stage(data, run, 2, _turns(data, _in_second_stage, copies=3), (0.6, 0.4))


def third_stage(data: Path, run: Path) -> None:
    """The rest of a second pass, with the hardest kinds of step once more."""
    hard = examples.split([step for name in HARD for step in written_steps(f"{name}-*")], dev=False)
    turns = _turns(data, lambda turn: not _in_second_stage(turn), copies=2) + examples.written(hard)
    _stage(data, run, 3, turns, (0.4, 0.0))


def fourth_stage(data: Path, run: Path) -> None:
    """Turns that have nothing to do with the step, among a little of the rest."""
    turns = [
        turn for turn in _turns(data, lambda _: True, copies=2) if random.random() < 0.09 or turn.kind == "greeting"
    ]
    turns += examples.off_topic(examples.split(written_steps(), dev=False), 1800)
    shares = {"greeting": 0.5, "off topic": 0.25, "circa": 0.0}
    turns = [examples.greeted(turn) if random.random() < shares.get(turn.kind, 0.1) else turn for turn in turns]
    _stage(data, run, 4, turns, (0.15, 0.0))


def average(data: Path, run: Path) -> None:
    """The third stage takes a stray sentence for an answer, and the fourth an indirect answer for a stray sentence."""
    third, fourth = (torch.load(run / name) for name in STAGES[2:4])
    torch.save({name: (third[name] + fourth[name]) / 2 for name in third}, run / STAGES[4])
