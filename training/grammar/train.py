"""Train the grammar model in stages, from plentiful made-up errors to scarce real ones."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from components.grammar_checking.edits import KEEP, UNKNOWN
from training import loop
from training.grammar.calibrate import dev_sentences
from training.grammar.data import Sources, mixture
from training.grammar.labels import NO_ERROR, Tagged, tag
from training.grammar.model import TYPES, EditTagger, Vocabulary, packed, predict, small_vocabulary

ROWS_PER_BATCH = 30
LAYER_RATE_DECAY = 0.9


def _vocabulary(sources: Sources) -> Vocabulary:
    sample = mixture({sources.injected: 500_000, sources.labelled: 140_000, sources.essays: 100_000})
    met = Counter(word for sentences, _ in sources.correct.values() for words in sentences for word in words)
    met.update(word for words in sources.unlabelled for word in words)

    def common(tags: Iterator[str | None]) -> list[str]:
        return [KEEP, UNKNOWN, *(name for name, n in Counter(tags).most_common() if name and name != KEEP and n >= 8)]

    return Vocabulary(
        small_vocabulary(set(met)),
        common(name for example in sample for name in example.changes),
        common(name for example in sample for name in example.insertions),
    )


def load(run: Path, checkpoint: str | None) -> tuple[EditTagger, Vocabulary]:
    vocabulary = Vocabulary(**json.loads((run / "grammar-vocabulary.json").read_text()))
    model = EditTagger(vocabulary)
    if checkpoint:
        loop.restore(model, run / checkpoint)
    return model.eval(), vocabulary


def load_latest(run: Path) -> tuple[EditTagger, Vocabulary]:
    return load(run, max(run.glob("grammar-?.pt")).name)


def _detection(model: EditTagger, vocabulary: Vocabulary, dev: list[Tagged]) -> str:
    """The best word-level F0.5 on dev, to follow training by."""
    scored = [
        (1 - float(chance), label != NO_ERROR)
        for number, (_, _, types) in predict(model, vocabulary, [example.words for example in dev])
        for chance, label in zip(types[:, 0], dev[number].types, strict=True)
    ]
    hits = torch.tensor([wrong for _, wrong in sorted(scored, reverse=True)]).cumsum(0)
    scores = 1.25 * hits / (0.25 * hits[-1] + torch.arange(1, len(hits) + 1))
    return f"dev F0.5 {scores.max():.3f} at {sorted(scored, reverse=True)[int(scores.argmax())][0]:.2f}"


def _fit(
    model: EditTagger,
    vocabulary: Vocabulary,
    examples: list[Tagged],
    data: Path,
    checkpoint: Path,
    rate: float,
    last_rate_share: float,
) -> None:
    dev = [tag(words, errors, whole_spans=True) for words, errors in dev_sentences(data) if len(words) > 1]

    def loss_of(batch: Tensor) -> Tensor:
        outputs = model(batch[0], batch[1])
        losses = [
            functional.cross_entropy(o.flatten(0, 1), y.flatten()) for o, y in zip(outputs, batch[2:], strict=True)
        ]
        return torch.stack(losses).sum()

    def rate_of(name: str) -> float:
        if name.startswith("head"):
            return 8 * rate
        return float(rate * LAYER_RATE_DECAY ** (len(model.layers) - 1 - int(name.split(".")[1])))

    steps = [[batch] for batch in packed(examples, vocabulary, ROWS_PER_BATCH)]
    random.shuffle(steps)
    loop.train(model, steps, loss_of, rate_of, checkpoint, last_rate_share, lambda: _detection(model, vocabulary, dev))


def first_stage(data: Path, run: Path) -> None:
    sources = Sources(data)
    (run / "grammar-vocabulary.json").write_text(json.dumps(asdict(_vocabulary(sources))))
    model, vocabulary = load(run, None)
    examples = mixture({sources.injected: 1_250_000, sources.essays: 210_000, sources.labelled: 150_000})
    _fit(model, vocabulary, examples, data, run / "grammar-1.pt", rate=1.2e-4, last_rate_share=0.25)


def _self_labelled(
    model: EditTagger, vocabulary: Vocabulary, sentences: list[list[str]]
) -> tuple[list[Tagged], list[list[str]]]:
    """The model's own labels for learners' sentences, where it is sure; and the sentences that it finds correct."""
    examples, correct = [], []
    for number, (changes, insertions, types) in predict(model.to(loop.fast_dtype()), vocabulary, sentences):
        example = Tagged(sentences[number], [], [], [])
        for change, insertion, kind in zip(changes, insertions, types, strict=True):
            wrong, sure = 1 - float(kind[0]), float(change.max() * insertion.max()) > 0.5
            known = wrong < 0.2 or wrong > 0.5
            example.types.append((TYPES[1 + int(kind[1:].argmax())] if wrong > 0.5 else NO_ERROR) if known else None)
            example.changes.append(vocabulary.changes[int(change.argmax())] if known and sure else None)
            example.insertions.append(vocabulary.insertions[int(insertion.argmax())] if known and sure else None)
        if float(types[:, 0].min()) > 0.75:
            correct.append(example.words)
        else:
            examples.append(example)
    return examples, correct


def second_stage(data: Path, run: Path) -> None:
    sources = Sources(data)
    own, correct = _self_labelled(*load(run, "grammar-1.pt"), sources.unlabelled)
    sources.correct["learners"] = (correct, 4.0)
    examples = own + mixture(
        {sources.injected: 750_000, sources.rare_errors: 650_000, sources.essays: 100_000, sources.labelled: 170_000}
    )
    random.shuffle(examples)
    _fit(*load(run, "grammar-1.pt"), examples, data, run / "grammar-2.pt", rate=9e-5, last_rate_share=0.15)


def third_stage(data: Path, run: Path) -> None:
    """Mostly real learners' speech, from an average of the first two stages, which does better than either."""
    sources, (model, vocabulary) = Sources(data), load(run, None)
    first, second = (torch.load(run / f"grammar-{stage}.pt") for stage in (1, 2))
    model.load_state_dict({name: 0.3 * first[name] + 0.7 * second[name] for name in second}, strict=False)
    examples = mixture(
        {sources.labelled: 130_000, sources.rare_errors: 70_000, sources.injected: 50_000, sources.essays: 40_000}
    )
    _fit(model, vocabulary, examples, data, run / "grammar-3.pt", rate=3e-5, last_rate_share=0.0)
