"""Is the turn over? The grammar model's reading of the last words is a second opinion beside the tagger's."""

import random
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from torch import nn

from components.grammar_checking.checker import WEIGHTS
from components.grammar_checking.model_input import Sentence
from components.learner_language.word_classes import ARTICLES, CONJUNCTIONS, HELPING_VERBS, PREPOSITIONS
from components.learner_language.words import Word, plain, plain_words
from components.turn_analysis.analyzer import Analyzer, ending_evidence
from training import loop
from training.corpora import nict, written
from training.disfluency.heard import transcribed, without
from training.grammar import written_turns
from training.grammar.data import restyled
from training.grammar.inject import Injector, vary
from training.grammar.model import packed
from training.grammar.train import load_latest

LAST_WORDS, ROLE_PLAY_TURNS = 16, 4000
CUT_OFF, CUT_OFF_WITHOUT_FILLERS = 0.056, 0.09
LEADING_ON = ARTICLES | CONJUNCTIONS | HELPING_VERBS | PREPOSITIONS | {"like", "want", "need", "my"}


def _stops(data: Path, split: str) -> Iterator[tuple[nict.Turn, bool]]:
    """Turns up to each long pause inside a sentence, and whole ones."""
    for turn in (turn for turn in nict.read_turns(data, split) if turn.usable):
        pauses = [i for i, token in enumerate(turn.tokens) if i and token.pause and not token.starts_sentence]
        yield from ((turn.part(0, i), False) for i in pauses)
        if turn.finished and any(token.role == "fluent" for token in turn.tokens):
            yield turn, True


def _perhaps_cut(words: list[str], question: str = "") -> tuple[Sentence, bool]:
    """A recogniser may give a question mark to half a question too."""
    cuts = [i for i in range(1, len(words)) if words[i - 1].lower() in LEADING_ON]
    if not cuts or random.random() > 0.25:
        return Sentence(tuple(words[-LAST_WORDS:]), question), True
    *begun, last = words[: random.choice(cuts)][-LAST_WORDS:]
    return Sentence((*begun, last + "?" * (words[-1].endswith("?") and random.random() < 0.5)), question), False


def _examples(data: Path) -> Iterator[tuple[Sentence, bool]]:
    for turn, ended in _stops(data, "train"):
        words = [token.written for token in turn.tokens if token.role == "fluent"][-LAST_WORDS:]
        if not ended or random.random() < (0.6 if len(words) > 2 else 0.12):
            yield Sentence(tuple(words if random.random() < 0.25 else map(plain, words))), ended
    injector = Injector([])
    for line in random.sample(written.dialogue_lines(data), ROLE_PLAY_TURNS // 2):
        yield _perhaps_cut(injector.spoil(vary(plain_words(line)), random.randint(0, 1))[0])
    for own in random.sample(written_turns.split(dev=False), ROLE_PLAY_TURNS):
        yield _perhaps_cut(restyled(own.words), own.question if random.random() < 0.7 else "")


@torch.no_grad()
def fit(data: Path, run: Path) -> None:
    model, vocabulary = load_latest(run)
    sentences, ended = zip(*_examples(data), strict=True)
    states = np.zeros((len(sentences), model.ending.in_features), np.float32)
    model.to(loop.fast_dtype())
    for batch in packed(sentences, vocabulary, 20):
        last_two = [[starts[-1] - 1, starts[-1]] for starts in batch.starts]
        states[batch.numbers] = model.states(batch.rows).flatten(0, 1)[torch.tensor(last_two)].flatten(1).float()
    probe = LogisticRegression(C=0.003, max_iter=200).fit(states, ended)
    head = nn.Linear(model.ending.in_features, 1)
    head.weight[:], head.bias[:] = torch.from_numpy(probe.coef_), torch.from_numpy(probe.intercept_)
    torch.save(head.state_dict(), run / "grammar-ending.pt")


def calibrate(data: Path, run: Path) -> None:
    """Weigh the two opinions, and set where 0.5 lies: few of dev's thinking pauses may be cut off."""
    analyzer, stops = Analyzer(), list(_stops(data, "dev"))

    def evidence(turn: nict.Turn) -> list[float]:
        words: list[Word] = transcribed(turn, timed=True)
        tags = analyzer.tagger.tag(words, turn.level)
        fluent = tuple(word.key for word, role in zip(words, tags.roles, strict=True) if role == "fluent")
        return ending_evidence(tags.complete, tags.roles, analyzer.checker.ending_odds(Sentence(fluent)))

    def bare(turn: nict.Turn) -> nict.Turn:
        return without(turn, {i for i, token in enumerate(turn.tokens) if token.role == "edit"})

    rows, ended = np.array([evidence(turn) for turn, _ in stops]), np.array([ended for _, ended in stops])
    bare_pauses = np.array([evidence(bare(turn)) for turn, ended in stops if not ended and bare(turn).tokens])
    opinions = LogisticRegression().fit(rows[:, 2:], ended).coef_[0]
    constant = -np.quantile(bare_pauses[:, 2:] @ opinions, 1 - CUT_OFF_WITHOUT_FILLERS)
    options = ([constant, bonus, *opinions] for bonus in np.arange(3, -3, -0.02))
    weights = next((w for w in options if (rows[~ended] @ w >= 0).mean() <= CUT_OFF), [constant, 0.0, *opinions])
    print(
        f"dev: {(rows[~ended] @ weights >= 0).mean():.3f} cut off, {(rows[ended] @ weights >= 0).mean():.3f} ends known"
    )
    analyzer.checker.settings.ending = [round(float(weight), 3) for weight in weights]
    (WEIGHTS / "settings.json").write_bytes(msgspec.json.encode(analyzer.checker.settings))
