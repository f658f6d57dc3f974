"""Finds, corrects and types the errors in fluent words."""

import copy
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec
import numpy as np

from components.grammar_checking.edits import (
    ERROR_TYPES,
    KEEP,
    UNKNOWN,
    apply_change,
    difference,
    standard_spelling,
)
from components.grammar_checking.matching_forms import article_for, in_form_of, with_right_articles
from components.grammar_checking.reader import Reader, Reading, Sentence
from components.learner_language.analysis import GrammarError, covered
from components.model_runtime.sessions import weighed

WEIGHTS = Path(__file__).parent / "weights"
CHUNK_WORDS, CHUNK_CONTEXT = 28, 6
TAGS_TRIED = 6
WORTH_A_SECOND_LOOK, STILL_WRONG = 0.25, 0.4
EITHER_WOULD_DO = 0.05
DOUBTFUL, SURELY_WRONG = 0.25, 0.8
NEAR, REACH = 2, 5
"""Words within which edits bear on each other; a question's two verbs may lie further apart."""


class Settings(msgspec.Struct):
    """What training leaves beside the weights."""

    changes: list[str]
    insertions: list[str]
    detect_above: float
    """The chance of error at which a word is listed: the best F0.5 on dev."""
    raise_above: float
    calibration: list[float]
    """Logistic weights that turn `Candidate.evidence` into a confidence."""
    ending: list[float]
    """The same, for `ending_evidence` and the chance that a turn is over."""


@dataclass
class Candidate:
    start: int
    end: int
    correction: list[str]
    type: str
    wrong: float
    """The chance that something is wrong here."""
    fix: float
    """The chance that this is the correction."""
    left: float = 1.0
    """The chance that something here is still wrong afterwards."""
    settled: bool = False
    """It needs no second look."""

    @property
    def evidence(self) -> list[float]:
        chances = (min(max(chance, 1e-3), 1 - 1e-3) for chance in (self.wrong, self.fix, self.left))
        return [1.0, *(math.log(chance / (1 - chance)) for chance in chances), *(self.type == t for t in ERROR_TYPES)]


class GrammarChecker:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._reader = Reader(weights)
        self.settings = msgspec.json.decode((weights / "settings.json").read_bytes(), type=Settings)
        self._read_ahead: dict[Sentence, Reading] = {}

    def read(self, words: Sentence) -> Reading:
        return self._read_ahead.get(words) or self._reader.read(words)

    def prepared_for(self, turns: Iterable[Sequence[str]]) -> "GrammarChecker":
        """A checker that has read these turns, and their corrections, many at a time."""
        checker = copy.copy(self)
        chunks = [tuple(words[read]) for words in turns for read, _ in _chunks(len(words))]
        checker._read_ahead = self._reader.read_all(chunks)
        found = ((chunk, checker._first_look(chunk)) for chunk in dict.fromkeys(chunks))
        checker._read_ahead |= self._reader.read_all(
            _corrected(chunk, edits) for chunk, edits in found if _promising(edits)
        )
        return checker

    def knows(self, word: str) -> bool:
        """Whether a word is common enough to be one piece of the model's vocabulary."""
        return self._reader.tokenizer.token_to_id(word) is not None

    def check(self, words: Sequence[str]) -> list[GrammarError]:
        return [
            GrammarError(
                edit.start, edit.end, " ".join(edit.correction), edit.type, self._confidence(edit), self._is_sure(edit)
            )
            for edit in self.candidates(words)
        ]

    def _confidence(self, edit: Candidate) -> float:
        return weighed(edit.evidence, self.settings.calibration)

    def _is_sure(self, edit: Candidate) -> bool:
        """However sure the error, a correction that leaves bad English behind is not given."""
        return self._confidence(edit) >= self.settings.raise_above and edit.left < SURELY_WRONG

    def candidates(self, words: Sequence[str]) -> list[Candidate]:
        found: list[Candidate] = []
        for read, own in _chunks(len(words)):
            for candidate in self._in_chunk(tuple(words[read])):
                candidate.start, candidate.end = candidate.start + read.start, candidate.end + read.start
                if candidate.start in own and (not found or found[-1].end <= candidate.start):
                    found.append(candidate)
        return found

    def doubtful(self, words: Sequence[str]) -> list[int]:
        """The places that may well be wrong, whether or not they are listed as errors."""
        chances = ((read.start, own, self.read(tuple(words[read])).wrong) for read, own in _chunks(len(words)))
        return [at for first, own, wrong in chances for at in own if wrong[at - first] > DOUBTFUL]

    def ending_odds(self, words: Sequence[str]) -> float:
        return self.read(tuple(words[_chunks(len(words))[-1][0]] if words else ())).ending

    def _in_chunk(self, words: Sentence) -> list[Candidate]:
        found = self._first_look(words)
        if not _promising(found):
            return found
        self._look_again(words, found)
        return [edit for group in _neighbours(found) for edit in self._best_version(words, group)]

    def _first_look(self, words: Sentence) -> list[Candidate]:
        reading, found = self.read(words), list[Candidate]()
        for at in np.flatnonzero(reading.wrong > self.settings.detect_above).tolist():
            if (not found or at >= found[-1].end) and (edit := self._edit_at(words, reading, at)):
                if found and _one_error(found[-1], edit):
                    edit = _merged(found.pop(), edit, words)
                found.append(edit)
        for edit in found:
            edit.start, edit.end, edit.correction = with_right_articles(words, edit.start, edit.end, edit.correction)
        return [edit for edit in found if edit.correction != list(words[edit.start : edit.end])]

    def _look_again(self, words: Sentence, found: list[Candidate]) -> None:
        """Read the corrected sentence: a fix that leaves its neighbourhood wrong is half a fix, or a bad one."""
        before, wrong, grown = self.read(words).wrong, self.read(_corrected(words, found)).wrong, 0
        for edit, limit in zip(found, [*(other.start for other in found[1:]), len(words)], strict=True):
            start = edit.start + grown
            grown += len(edit.correction) - (edit.end - edit.start)
            newly_wrong = (wrong[at + grown] - before[at] for at in range(edit.end, min(limit, edit.end + REACH)))
            edit.left = (
                0.0
                if edit.settled
                else float(max([wrong[max(0, start - 1) : edit.end + grown + 1].max(), *newly_wrong]))
            )

    def _best_version(self, words: Sentence, group: list[Candidate]) -> list[Candidate]:
        """Neighbouring edits that leave their place wrong may be rivals ("this shoes"), or need one more step."""
        best, left = max(group, key=lambda edit: edit.fix), max(edit.left for edit in group)
        partly_sure = len({self._is_sure(edit) for edit in group}) > 1  # The sure ones would be given alone.
        if (left <= STILL_WRONG and not partly_sure) or best.fix <= WORTH_A_SECOND_LOOK:
            return group
        once, after = _corrected(words, [best]), best.start + len(best.correction)
        further = [
            edit
            for edit in self._first_look(once)
            if (edit.type == best.type and best.start - NEAR <= edit.start < after + REACH)
            or (
                edit.wrong > SURELY_WRONG and edit.type != "articles" and edit.start <= after and best.start <= edit.end
            )
        ]
        version = replace(best, fix=min(edit.fix for edit in (best, *further)))
        if further:
            version.start, version.end, version.correction = difference(words, _corrected(once, further))
            version.type = min(best, *further, key=lambda edit: edit.start).type
        if version.correction or version.start < version.end:  # Or else the model goes round in a circle.
            self._look_again(words, [version])
            if version.left <= STILL_WRONG:
                taken = set(covered(version.start, version.end))
                apart = [e for e in group if e is not best and taken.isdisjoint(covered(e.start, e.end))]
                return sorted([version, *apart], key=lambda e: e.start) if left <= STILL_WRONG else [version]
        for edit in group:
            edit.left = max(edit.left, version.left)
        return group

    def _edit_at(self, words: Sentence, reading: Reading, at: int) -> Candidate | None:
        """The likeliest way to mend a word that the model finds wrong."""
        chances = reading.insertions[at]
        best = 2 + int(chances[2:].argmax())  # Past KEEP and UNKNOWN.
        inserted, insert_chance = self.settings.insertions[best].split(), float(chances[best])
        size, changed, change_chance = self._best_change(words, reading, at)
        keep_chance = float(reading.changes[at, 0])
        options = [
            (insert_chance * keep_chance, 0, inserted),
            (change_chance * float(chances[0]), size, changed),
            (insert_chance * change_chance, size, inserted + changed),
        ]
        fix, size, correction = max(options, key=lambda option: option[0])
        if any(standard_spelling(word) != word for word in words[at : at + size] if not word.isalpha()):
            return None  # Digits are never ours to change.
        error_type = ERROR_TYPES[int(reading.types[at, 1:].argmax())]
        following = words[at + 1 : at + 2]
        if (
            size == 1
            and following
            and {words[at], article_for(following[0])} == {"a", "an"}
            and set(correction) <= {"a", "an"}
        ):
            # "A orange juice" may lose its article or change it. Either would do, and changing it is the least.
            other = article_for(following[0])
            if reading.changes[at, self.settings.changes.index(other)] > EITHER_WOULD_DO:
                wrong = max(float(reading.wrong[at]), 0.95)
                return Candidate(at, at + 1, [other], "articles", wrong, wrong, left=0.0, settled=True)
        if error_type == "word choice" and size == len(correction) == 1:
            correction = [in_form_of(words[at], correction[0])]
        return Candidate(at, at + size, correction, error_type, float(reading.wrong[at]), fix)

    def _best_change(self, words: Sentence, reading: Reading, at: int) -> tuple[int, list[str], float]:
        """Tags that give the same words add up: "went" is both a form of "go" and a word of its own."""
        totals: dict[tuple[int, tuple[str, ...]], float] = {}
        for number in np.argsort(-reading.changes[at])[:TAGS_TRIED] if at < len(words) else ():
            tag = self.settings.changes[number]
            result = None if tag in (KEEP, UNKNOWN) else apply_change(tag, words, at)
            if result and result[1] != [standard_spelling(word) for word in words[at : at + result[0]]]:
                key = result[0], tuple(result[1])
                totals[key] = totals.get(key, 0.0) + float(reading.changes[at, number])
        if not totals:
            return 0, [], 0.0
        size, changed = max(totals, key=totals.__getitem__)
        return size, list(changed), totals[size, changed]


def _chunks(count: int) -> list[tuple[slice, range]]:
    """A long turn is read in overlapping chunks, so that only the last is read again as it grows.

    For each: the words that it reads, and the places that it judges.
    """
    chunks, own = [], 0
    while own < count:
        last = min(count, own + CHUNK_WORDS + CHUNK_CONTEXT)
        own_end = count + 1 if last == count else own + CHUNK_WORDS
        chunks.append((slice(max(0, own - CHUNK_CONTEXT), last), range(own, own_end)))
        own = own_end
    return chunks


def _promising(edits: Sequence[Candidate]) -> bool:
    return any(edit.fix > WORTH_A_SECOND_LOOK for edit in edits)


def _corrected(words: Sequence[str], edits: Sequence[Candidate]) -> tuple[str, ...]:
    result = list(words)
    for edit in reversed(edits):
        result[edit.start : edit.end] = edit.correction
    return tuple(result)


def _neighbours(edits: Sequence[Candidate]) -> list[list[Candidate]]:
    groups: list[list[Candidate]] = []
    for edit in edits:
        if groups and edit.start - groups[-1][-1].end < (REACH if edit.type == "questions" else NEAR):
            groups[-1].append(edit)
        else:
            groups.append([edit])
    return groups


def _one_error(first: Candidate, second: Candidate) -> bool:
    """Whether two edits make sense only together, as in "where he lives" and "more cheap"."""
    between = second.start - first.end
    if first.start == first.end and second.correction[:1] == first.correction:
        return False  # Two places for one missing word.
    if first.type == second.type == "questions":
        return between <= 3
    return first.type == second.type and between <= (first.start == first.end and first.type == "verb forms")


def _merged(first: Candidate, second: Candidate, words: Sequence[str]) -> Candidate:
    correction = [*first.correction, *words[first.end : second.start], *second.correction]
    wrong, fix = max(first.wrong, second.wrong), min(first.fix, second.fix)
    return Candidate(first.start, second.end, correction, first.type, wrong, fix)
