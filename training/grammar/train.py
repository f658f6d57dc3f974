"""Train the grammar model in stages, from plentiful made-up errors to scarce real ones."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from components.grammar_checking.edits import KEEP, UNKNOWN
from components.learner_language.words import plain
from training import loop
from training.grammar import model as tagger
from training.grammar import written_turns
from training.grammar.calibrate import dev_sentences
from training.grammar.data import Sources, mixture
from training.grammar.labels import NO_ERROR, Tagged, tag
from training.grammar.model import SOME_ERROR, Batch, EditTagger, Vocabulary, packed, predict

ROWS_PER_BATCH = 22
LAYER_RATE_DECAY = 0.9
MET_TIMES = 4
"""How often a replacement or an insertion must be met to get a tag."""
GOOD_FLAGGED = 0.015


def choose_vocabulary(data: Path, run: Path) -> None:
    sources = Sources(data)
    sample = mixture({sources.injected: 200_000, sources.labelled: 70_000, sources.essays: 50_000})
    sample += [tag(turn.words, turn.errors) for turn in sources.written]
    sample += [tag(*sentence) for sentence in sources.model_labelled]
    met = {word for sentences, _ in sources.correct.values() for words in sentences for word in words}
    met.update(plain(word) for example in sample for word in example.words)

    def common(tags: Iterator[str | None]) -> list[str]:
        counted = Counter(name for name in tags if name and name not in (KEEP, UNKNOWN)).most_common()
        return [KEEP, UNKNOWN, *(name for name, n in counted if n >= MET_TIMES)]

    vocabulary = Vocabulary(
        tagger.small_vocabulary(met),
        common(name for example in sample for name in example.changes),
        common(name for example in sample for name in example.insertions),
    )
    (run / "grammar-vocabulary.json").write_text(json.dumps(asdict(vocabulary)))


def load(run: Path, checkpoint: str | None) -> tuple[EditTagger, Vocabulary]:
    vocabulary = Vocabulary(**json.loads((run / "grammar-vocabulary.json").read_text()))
    model = EditTagger(vocabulary)
    if checkpoint:
        loop.restore(model, run / checkpoint)
    return model.eval(), vocabulary


def load_latest(run: Path) -> tuple[EditTagger, Vocabulary]:
    return load(run, max(run.glob("grammar-?.pt")).name)


def _chances(model: EditTagger, vocabulary: Vocabulary, dev: list[Tagged]) -> Iterator[list[tuple[float, bool]]]:
    """For each word of each sentence: the chance of an error, and whether there is one."""
    for number, (_, _, types, *_) in predict(model, vocabulary, [example.sentence for example in dev]):
        labels = dev[number].types
        yield [(1 - chance, label != NO_ERROR) for chance, label in zip(types[:, 0].tolist(), labels, strict=True)]


def progress(model: EditTagger, vocabulary: Vocabulary, speech: list[Tagged], turns: list[Tagged]) -> str:
    """On dev: the best word-level F0.5 in speech, and the faulty turns found when few good ones are flagged."""
    scored = sorted((word for words in _chances(model, vocabulary, speech) for word in words), reverse=True)
    hits = torch.tensor([wrong for _, wrong in scored]).cumsum(0)
    scores = 1.25 * hits / (0.25 * hits[-1] + torch.arange(1, len(hits) + 1))
    peaks = [(*max(words), any(wrong for _, wrong in words)) for words in _chances(model, vocabulary, turns)]
    limit = torch.tensor([chance for chance, _, faulty in peaks if not faulty]).quantile(1 - GOOD_FLAGGED)
    found = torch.tensor([bool(chance > limit) and wrong for chance, wrong, faulty in peaks if faulty]).float().mean()
    return f"dev F0.5 {scores.max():.3f} at {scored[int(scores.argmax())][0]:.2f}, turns {found:.3f} at {limit:.2f}"


def dev_examples(data: Path) -> tuple[list[Tagged], list[Tagged]]:
    speech = [tag(words, errors, whole_spans=True) for words, errors in dev_sentences(data) if len(words) > 1]
    turns = written_turns.split(dev=True)[::2]
    return speech, [replace(tag(turn.words, turn.errors), question=turn.question) for turn in turns]


def _type_loss(scores: Tensor, labels: Tensor) -> Tensor:
    logs = scores.log_softmax(-1)
    return functional.nll_loss(torch.cat([logs, logs[:, 1:SOME_ERROR].logsumexp(-1, keepdim=True)], -1), labels)


def _fit(data: Path, run: Path, stage: int, examples: list[Tagged], rate: float, last_rate_share: float) -> None:
    model, vocabulary = load(run, f"grammar-{stage - 1}.pt" if stage > 1 else None)
    dev, numbered = dev_examples(data), tagger.numbered_labels(examples, vocabulary)

    def loss_of(batch: Batch) -> Tensor:
        changes, insertions, types, links, breaks = model.labels(batch.word_states(model))
        labels = torch.tensor([word for number in batch.numbers for word in numbered[number]]).T
        grouping = functional.cross_entropy(torch.cat([links, breaks]), labels[3:].flatten(), reduction="sum")
        editing = functional.cross_entropy(changes, labels[0]) + functional.cross_entropy(insertions, labels[1])
        return editing + _type_loss(types, labels[2]) + 0.4 * grouping / len(links)

    def rate_of(name: str) -> float:
        if not name.startswith("layers"):
            return 12 * rate
        return float(rate * LAYER_RATE_DECAY ** (len(model.layers) - 1 - int(name.split(".")[1])))

    steps = [[batch] for batch in packed([example.sentence for example in examples], vocabulary, ROWS_PER_BATCH)]
    checkpoint = run / f"grammar-{stage}.pt"
    loop.train(model, steps, loss_of, rate_of, checkpoint, last_rate_share, lambda: progress(model, vocabulary, *dev))


def first_stage(data: Path, run: Path) -> None:
    """Errors made by program, which teach the tags."""
    sources = Sources(data)
    examples = mixture(
        {sources.injected: 2_000_000, sources.rare_errors: 700_000, sources.essays: 350_000, sources.labelled: 450_000}
    )
    _fit(data, run, 1, examples, rate=1.2e-4, last_rate_share=0.15)


def second_stage(data: Path, run: Path) -> None:
    """Errors as learners make them."""
    sources = Sources(data)
    examples = mixture(
        {
            sources.role_plays: 1_300_000,
            sources.corrected_speech: 330_000,
            sources.labelled: 60_000,
            sources.essays: 60_000,
        }
    )
    _fit(data, run, 2, examples, rate=1e-4, last_rate_share=0.3)


def third_stage(data: Path, run: Path) -> None:
    """More of the real learners' speech, and the rare errors once more."""
    sources = Sources(data)
    real = {sources.corrected_speech: 240_000, sources.labelled: 40_000, sources.essays: 15_000}
    examples = mixture({sources.role_plays: 200_000, sources.rare_errors: 30_000} | real)
    _fit(data, run, 3, examples, rate=7e-5, last_rate_share=0.25)


def fourth_stage(data: Path, run: Path) -> None:
    """In speech, the corpus's own labels have the last word: people mark fewer errors than a model does."""
    sources = Sources(data)
    examples = mixture({sources.role_plays: 220_000, sources.contrasts: 50_000, sources.labelled: 140_000})
    _fit(data, run, 4, examples, rate=3e-5, last_rate_share=0.0)


def fifth_stage(data: Path, run: Path) -> None:
    """The contrasts once more, with enough of the rest that it is not forgotten."""
    sources = Sources(data)
    examples = mixture({sources.role_plays: 100_000, sources.contrasts: 70_000, sources.labelled: 70_000})
    _fit(data, run, 5, examples, rate=3e-5, last_rate_share=0.0)
