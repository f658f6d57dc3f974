"""STIR (Hough and Purver 2014): random forests over language-model features, for edit term, onset and start."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from nltk.lm import StupidBackoff
from nltk.lm.preprocessing import padded_everygram_pipeline
from sklearn.ensemble import RandomForestClassifier

from components.learner_language.words import Utterance
from training import scoring
from training.baselines.tags import EDIT, FLUENT, LOOK_BACK, Example, parts_of_speech, row
from training.grammar.sentence import Sentence

START = "<s>"
FOREST_SENTENCES = 30_000
COMMONEST_FOLLOWERS = 20


class LanguageModel:
    def __init__(self, sentences: list[list[str]]) -> None:
        self._model = StupidBackoff(order=3)
        self._model.fit(*padded_everygram_pipeline(3, sentences))
        self.log_chance, self._followers = cache(self._log_chance), cache(self._find_followers)
        self.entropy, self.divergence = cache(self._entropy), cache(self._divergence)

    def _log_chance(self, word: str, *context: str) -> float:
        return math.log2(max(self._model.score(word, context or None), 1e-7))

    def weighted_mean(self, first: str, second: str, word: str) -> float:
        """The trigram's log probability, set against how rare its last word is anyway."""
        return self.log_chance(word, first, second) / max(-self.log_chance(word), 0.1)

    def _find_followers(self, word: str) -> dict[str, float]:
        counts = self._model.counts[[word]]
        return {other: n / counts.N() for other, n in counts.most_common(COMMONEST_FOLLOWERS)}

    def _entropy(self, word: str) -> float:
        return -sum(chance * math.log2(chance) for chance in self._followers(word).values())

    def _divergence(self, word: str, other: str) -> float:
        theirs = self._followers(other)
        return sum(p * math.log2(p / theirs.get(next_word, 1e-4)) for next_word, p in self._followers(word).items())

    def onset_features(self, line: list[str], at: int) -> list[float]:
        """`line` starts with three marks."""
        now, before = self.weighted_mean(*line[at - 2 : at + 1]), self.weighted_mean(*line[at - 3 : at])
        boosts = [
            self.weighted_mean(line[at - n - 2], line[at - n - 1], line[at]) - now for n in (1, 2, 3) if at > n + 1
        ]
        return [
            self.log_chance(line[at], *line[at - 2 : at]),
            *(now, before - now, max(boosts)),
            *(self.entropy(line[at - 1]), self.divergence(line[at], line[at - 1])),
            *(line[at] == line[at - n] for n in (1, 2, 3)),
            line[at] in line[max(0, at - LOOK_BACK) : at],
        ]

    def start_features(self, line: list[str], start: int, onset: int) -> list[float]:
        excised = self.weighted_mean(line[start - 2], line[start - 1], line[onset])
        boost = excised - self.weighted_mean(*line[onset - 2 : onset + 1])
        return [excised, boost, self.divergence(line[start], line[onset]), line[start] == line[onset]]


def _forest(features: Sequence[Sequence[float]], labels: Sequence[bool]) -> RandomForestClassifier:
    return RandomForestClassifier(20, max_depth=4, max_features=0.5, random_state=0).fit(features, labels)


def _chances(forest: RandomForestClassifier, features: Sequence[Sequence[float]]) -> Iterator[float]:
    """One call for a whole corpus: a call costs as much as a thousand rows."""
    return iter(forest.predict_proba(features)[:, 1] if features else ())


class EditTerms:
    def __init__(self, train: Sequence[Example]) -> None:
        pairs = [(word.key, tag == EDIT) for one in train for word, tag in zip(one.said.words, one.tags, strict=True)]
        self._edits, self._all = Counter(word for word, edit in pairs if edit), Counter(word for word, _ in pairs)
        sample = train[:FOREST_SENTENCES]
        self._forest = _forest(
            self._features([one.said for one in sample]), [t == EDIT for one in sample for t in one.tags]
        )

    def _features(self, utterances: Sequence[Utterance]) -> list[list[float]]:
        rows = []
        for said in utterances:
            shares = [0.0, *(self._edits[word.key] / (self._all[word.key] + 0.5) for word in said.words)]
            rows += [[shares[i + 1], shares[i], i == 0] for i in range(len(said.words))]
        return rows

    def __call__(self, utterances: Sequence[Utterance]) -> list[list[bool]]:
        chances = _chances(self._forest, self._features(utterances))
        return [[next(chances) > 0.5 for _ in said.words] for said in utterances]


class Stir:
    def __init__(self, train: Sequence[Example], dev: Sequence[Example]) -> None:
        """The forests learn from sentences that the language models have not seen."""
        held_out = min(FOREST_SENTENCES, len(train) // 2)
        sample, fluent = train[:held_out], [one.fluent for one in train[held_out:]]
        self._models = LanguageModel(fluent), LanguageModel([Sentence(words).tags for words in fluent])
        self._edit_terms = EditTerms(train)
        onsets, starts, is_start = [], [], []
        for one in sample:
            places, lines = self._lines(one.said, [tag == EDIT for tag in one.tags])
            onsets += self._onset_features(places, lines)
            for rank, place in enumerate(places):
                if one.tags[place] != FLUENT:
                    starts += self._start_features(lines, rank)
                    is_start += [n == one.tags[place] for n in range(1, min(rank, LOOK_BACK) + 1)]
        self._onsets = _forest(onsets, [tag != FLUENT for one in sample for tag in one.tags if tag != EDIT])
        self._starts, self._threshold = _forest(starts, is_start), self._best_threshold(dev)

    @staticmethod
    def _lines(said: Utterance, edits: Sequence[bool]) -> tuple[list[int], list[list[str]]]:
        places = [i for i, edit in enumerate(edits) if not edit]
        words = [said.words[i] for i in places]
        return places, [[START] * 3 + line for line in ([word.key for word in words], parts_of_speech(words))]

    def _onset_features(self, places: list[int], lines: list[list[str]]) -> list[list[float]]:
        return [
            [
                *(
                    x
                    for model, line in zip(self._models, lines, strict=True)
                    for x in model.onset_features(line, i + 3)
                ),
                place - (places[i - 1] if i else place) > 1,
                i == 0,
            ]
            for i, place in enumerate(places)
        ]

    def _start_features(self, lines: list[list[str]], rank: int) -> list[list[float]]:
        pairs = list(zip(self._models, lines, strict=True))
        return [
            [n, *(x for model, line in pairs for x in model.start_features(line, rank + 3 - n, rank + 3))]
            for n in range(1, min(rank, LOOK_BACK) + 1)
        ]

    def _best_threshold(self, dev: Sequence[Example]) -> float:
        rows = [r for one in dev for r in self._onset_features(*self._lines(one.said, [t == EDIT for t in one.tags]))]
        chances = np.array(list(_chances(self._onsets, rows)))
        true = np.array([tag != FLUENT for one in dev for tag in one.tags if tag != EDIT])
        return float(
            max(
                np.arange(0.1, 0.7, 0.02),
                key=lambda t: (true & (chances > t)).sum() / (true.sum() + (chances > t).sum()),
            )
        )

    def __call__(self, utterances: Sequence[Utterance]) -> list[scoring.Row]:
        edits = self._edit_terms(utterances)
        read = [self._lines(said, flags) for said, flags in zip(utterances, edits, strict=True)]
        chances = _chances(self._onsets, [r for places, lines in read for r in self._onset_features(places, lines)])
        onsets = [
            (n, i)
            for n, (places, _) in enumerate(read)
            for i in range(len(places))
            if next(chances) > self._threshold and i
        ]
        chances = _chances(self._starts, [r for n, rank in onsets for r in self._start_features(read[n][1], rank)])
        tags = [[EDIT if edit else FLUENT for edit in flags] for flags in edits]
        for n, rank in onsets:
            tags[n][read[n][0][rank]] = 1 + int(np.argmax([next(chances) for _ in range(min(rank, LOOK_BACK))]))
        return [row(said.words, own) for said, own in zip(utterances, tags, strict=True)]
