"""Tags words as they arrive, by re-reading a bounded window."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from components.disfluency_tagging.features import ROLES, WINDOW_WORDS, Featurizer
from components.learner_language.analysis import Role
from components.learner_language.words import Word, hesitations
from components.model_runtime.sessions import open_model

WEIGHTS = Path(__file__).parent / "weights"

# A window moves on by STRIDE words. It settles the tags of words that have LOOK_AHEAD words after them.
STRIDE, LOOK_AHEAD = 16, 8
# The guess made as a word arrives stands unless later words speak clearly against it, so that tags do not flicker.
GUESS_ABOVE, KEEP_ABOVE, ADD_ABOVE = 0.24, 0.1, 0.85
# A typist can delete, so seldom repairs without a cue. To strike out meant words is twice as bad as to miss a repair.
TYPED_ABOVE = 2 / 3
LOYALTY = 6.0
POSSIBLE_ABOVE = 0.1
NOTHING_YET = -20.0


@dataclass(frozen=True)
class Tags:
    roles: tuple[Role, ...]
    repairs: tuple[tuple[int, int], ...]
    """Each reparandum's first word, with its repair's first word."""
    complete: float
    """The log odds that the turn is over if silence follows."""
    unsure: frozenset[int] = frozenset()
    """The words of repairs that may be there, but were not tagged."""


@dataclass(frozen=True)
class _Reading:
    edits: list[bool]
    repairs: list[tuple[int, int]]
    complete: float
    unsure: list[int]


class DisfluencyTagger:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._session = open_model(weights / "tagger.onnx")
        self._featurize = Featurizer(Tokenizer.from_file(str(weights / "tokenizer.json")))
        self.read = lru_cache(maxsize=2048)(self._read)

    def _read(self, words: tuple[Word, ...], level: int | None, opens_turn: bool) -> _Reading:
        spelling, signals = self._featurize(words, level, opens_turn)
        given = {"spelling": spelling[None], "signals": signals[None]}
        roles, guesses, pointers, complete = (output[0] for output in self._session.run(None, given))
        edit_chances = roles[:, ROLES.index("edit")]
        edits = [bool(chance > 0.5) or spelt for chance, spelt in zip(edit_chances, hesitations(words), strict=True)]
        guessed, repairs = 1 - guesses.diagonal() > GUESS_ABOVE, []
        unannounced = np.array(
            [word.start is None and not after_edit for word, after_edit in zip(words, [False, *edits], strict=False)]
        )
        needed = np.where(guessed, np.where(unannounced, TYPED_ABOVE, KEEP_ABOVE), ADD_ABOVE)
        for onset in np.flatnonzero(1 - pointers.diagonal() > needed).tolist():
            starts = [i for i in range(onset) if not edits[i]]
            if starts and not edits[onset]:
                chances = pointers[onset].copy()
                chances[max(starts, key=guesses[onset].__getitem__)] *= LOYALTY if guessed[onset] else 1
                repairs.append((max(starts, key=chances.__getitem__), onset))
        tagged = {onset for _, onset in repairs}
        possible = set(np.flatnonzero(1 - pointers.diagonal() > POSSIBLE_ABOVE).tolist()) - tagged
        unsure = [i for onset in possible for i in range(int(pointers[onset, :onset].argmax()), onset + 1)]
        return _Reading(edits, repairs, float(complete[-1]), unsure)

    def tag(self, words: Iterable[Word], level: int | None = None) -> Tags:
        stream = TagStream(self, level)
        stream.extend(words)
        return stream.tags()


class TagStream:
    """One turn. However its words were added and revoked, its tags are those of the words that now stand."""

    def __init__(self, tagger: DisfluencyTagger, level: int | None = None) -> None:
        self._tagger, self._level = tagger, level
        self._words: list[Word] = []
        self._settled = [Tags((), (), NOTHING_YET)]
        """The tags before any window, then after each full one."""

    def add(self, word: Word) -> None:
        self._words.append(word)

    def extend(self, words: Iterable[Word]) -> None:
        self._words.extend(words)

    def revoke(self, count: int = 1) -> None:
        """Take back the latest words, as when a recogniser changes its mind."""
        del self._words[max(0, len(self._words) - count) :]
        del self._settled[self._last_window + 1 :]

    def update(self, words: Sequence[Word]) -> None:
        """Follow a recogniser's newest guess at the whole turn."""
        pairs = enumerate(zip(self._words, words, strict=False))
        same = next((i for i, (old, new) in pairs if old != new), min(len(words), len(self._words)))
        self.revoke(len(self._words) - same)
        self.extend(words[same:])

    @property
    def _last_window(self) -> int:
        return max(0, -((WINDOW_WORDS - len(self._words)) // STRIDE))

    def _through(self, window: int, keep: int) -> Tags:
        first, before = window * STRIDE, self._settled[window]
        reading = self._tagger.read(tuple(self._words[first : first + WINDOW_WORDS]), self._level, first == 0)
        roles, repairs = list(before.roles), list(before.repairs)
        own = range(len(roles) - first, min(keep, len(reading.edits)))
        roles += ["edit" if reading.edits[i] else "fluent" for i in own]
        for start, onset in reading.repairs:
            if onset in own and (abandoned := [i for i in range(first + start, first + onset) if roles[i] != "edit"]):
                repairs.append((abandoned[0], first + onset))
                for i in abandoned:
                    roles[i] = "reparandum"
        unsure = before.unsure | {first + i for i in reading.unsure if i in own}
        return Tags(tuple(roles), tuple(repairs), reading.complete, unsure)

    def tags(self) -> Tags:
        if not self._words:
            return self._settled[0]
        while len(self._settled) <= self._last_window:
            self._settled.append(self._through(len(self._settled) - 1, WINDOW_WORDS - LOOK_AHEAD))
        return self._through(self._last_window, WINDOW_WORDS)
