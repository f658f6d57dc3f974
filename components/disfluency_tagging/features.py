"""What the tagger is told about each word. Training and serving both come here."""

import math
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from components.learner_language.inflection import root
from components.learner_language.words import Word, closing_mark, gap_secs, hesitations

ROLES = ("fluent", "edit", "reparandum")
WINDOW_WORDS = 36
PIECES = 4
KEYS = 7
"""Hashes of a word: itself, its root, its first one to four letters, and its last two."""
SIGNALS = 19
HESITATION_SIGNAL = 0


def usual_secs(word: str) -> float:
    """Roughly how long a word takes to say."""
    return 0.1 + 0.055 * len(word)


class Featurizer:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._pieces = tokenizer.model
        self._spelling = lru_cache(maxsize=50_000)(self._spell)

    def _spell(self, word: str) -> tuple[int, ...]:
        pieces = [
            piece.id
            for part in word.replace("'", " ' ").split("-")
            for chunk in part.split()
            for piece in self._pieces.tokenize(chunk)
        ]
        keys = (word, root(word.split("'")[0]), word[:1], word[:2], word[:3], word[:4], word[-2:])
        return *(pieces + [0] * PIECES)[:PIECES], *(zlib.crc32(key.encode(errors="replace")) >> 1 for key in keys)

    def __call__(
        self, words: Sequence[Word], level: int | None, opens_turn: bool
    ) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """For each word: its pieces and keys; and its signals of timing, confidence, speaker and typing."""
        signals, hesitant = [], hesitations(words)
        for i, word in enumerate(words):
            gap = gap_secs(words[i - 1], word) if i else 0.0
            stretch = 0.0
            if word.conf is not None and word.start is not None and word.end is not None:
                stretch = math.log(min(max(word.end - word.start, 0.03), 3.0) / usual_secs(word.key))
            # A recogniser's punctuation marks every pause, so only a typist's is read.
            typed, before = (word.shown, words[i - 1].shown if i else "") if word.conf is None else ("", "")
            signals.append(
                (
                    hesitant[i],
                    opens_turn and i == 0,
                    word.start is not None,
                    min(gap, 0.3) / 0.3,
                    min(gap, 1.0),
                    min(max(gap - 1.0, 0.0), 1.0),
                    gap > 3.2,
                    bool(word.laughter),
                    level is not None,
                    0.0 if level is None else (level - 5) / 3,
                    word.conf is not None,
                    0.0 if word.conf is None else 2 * (1 - word.conf),
                    stretch,
                    min(len(word.key), 8) / 4,
                    closing_mark(before) == ",",
                    closing_mark(before) in (".", "?"),
                    before.endswith(("..", "…", "-", "—", "–")),
                    typed[:1].isupper(),
                    typed[1:].isupper(),
                )
            )
        return np.array([self._spelling(word.key) for word in words], np.int64), np.array(signals, np.float32)
