"""Finds the errors in fluent words, and reads each correction again to see that it leaves good English."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec

from components.grammar_checking.candidates import Candidate, Settings, proposed
from components.grammar_checking.edits import difference
from components.grammar_checking.model_input import Sentence
from components.grammar_checking.reader import Reader, Reading
from components.learner_language.analysis import GrammarError, covered
from components.learner_language.rewriting import rewritten
from components.model_runtime.sessions import weighed

WEIGHTS = Path(__file__).parent / "weights"
CHUNK_WORDS, CHUNK_CONTEXT = 32, 8
WORTH_A_SECOND_LOOK, STILL_WRONG = 0.3, 0.4
VERSIONS_TRIED = 2
DOUBTFUL, SURELY_WRONG = 0.3, 0.8
NEAR, REACH = 2, 5
"""Words within which edits bear on each other; a question's two verbs may lie further apart."""


class GrammarChecker:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._reader = Reader(weights)
        self.settings = msgspec.json.decode((weights / "settings.json").read_bytes(), type=Settings)
        self._read_ahead: dict[Sentence, Reading] = {}

    def read(self, sentence: Sentence) -> Reading:
        return self._read_ahead.get(sentence) or self._reader.read(sentence)

    def prepared_for(self, turns: Iterable[Sentence]) -> "GrammarChecker":
        """A checker that has read these turns, and their corrections, many at a time."""
        checker = copy.copy(self)
        chunks = [chunk for turn in turns for chunk, _, _ in _chunks(turn)]
        checker._read_ahead = self._reader.read_all(chunks)
        found = ((chunk, checker._first_look(chunk)) for chunk in dict.fromkeys(chunks))
        checker._read_ahead |= self._reader.read_all(
            _corrected(chunk, edits) for chunk, edits in found if _promising(edits)
        )
        return checker

    def knows(self, word: str) -> bool:
        """Whether a word is common enough to be one piece of the model's vocabulary."""
        return self._reader.tokenizer.token_to_id(word) is not None

    def check(self, turn: Sentence) -> list[GrammarError]:
        return [
            GrammarError(
                edit.start, edit.end, " ".join(edit.correction), edit.type, self._confidence(edit), self._is_sure(edit)
            )
            for edit in self.candidates(turn)
        ]

    def _confidence(self, edit: Candidate) -> float:
        return weighed(edit.evidence, self.settings.calibration)

    def _is_sure(self, edit: Candidate) -> bool:
        """However sure the error, a correction that leaves bad English behind is not given."""
        return self._confidence(edit) >= self.settings.raise_above and edit.left < SURELY_WRONG

    def candidates(self, turn: Sentence) -> list[Candidate]:
        found: list[Candidate] = []
        for chunk, first, own in _chunks(turn):
            for candidate in self._in_chunk(chunk):
                candidate.start, candidate.end = candidate.start + first, candidate.end + first
                if candidate.start in own and (not found or found[-1].end <= candidate.start):
                    found.append(candidate)
        return found

    def doubtful(self, turn: Sentence) -> list[int]:
        """The places that may well be wrong, whether or not they are listed as errors."""
        chances = ((first, own, self.read(chunk).wrong) for chunk, first, own in _chunks(turn))
        return [at for first, own, wrong in chances for at in own if wrong[at - first] > DOUBTFUL]

    def breaks(self, turn: Sentence) -> list[int]:
        """The words before which a writer would put punctuation."""
        chances = ((first, own, self.read(chunk).breaks) for chunk, first, own in _chunks(turn))
        return [
            at for first, own, breaks in chances for at in own if 0 < at < len(turn.words) and breaks[at - first] > 0.5
        ]

    def ending_odds(self, turn: Sentence) -> float:
        return self.read(_chunks(turn)[-1][0] if turn.words else turn).ending

    def _in_chunk(self, sentence: Sentence) -> list[Candidate]:
        found = self._first_look(sentence)
        if not _promising(found):
            return found
        self._look_again(sentence, found)
        return [edit for group in _neighbours(found) for edit in self._best_version(sentence, group)]

    def _first_look(self, sentence: Sentence) -> list[Candidate]:
        return proposed(sentence.keys, self.read(sentence), self.settings)

    def _look_again(self, sentence: Sentence, found: list[Candidate]) -> None:
        """Read the corrected sentence: a fix that leaves its neighbourhood wrong is half a fix, or a bad one."""
        before, wrong, grown = self.read(sentence).wrong, self.read(_corrected(sentence, found)).wrong, 0
        for edit, limit in zip(found, [*(other.start for other in found[1:]), len(sentence.words)], strict=True):
            start = edit.start + grown
            grown += len(edit.correction) - (edit.end - edit.start)
            newly_wrong = (wrong[at + grown] - before[at] for at in range(edit.end, min(limit, edit.end + REACH)))
            edit.left = float(max([wrong[max(0, start - 1) : edit.end + grown + 1].max(), *newly_wrong]))

    def _best_version(self, sentence: Sentence, group: list[Candidate]) -> list[Candidate]:
        """Neighbouring edits that leave their place wrong may be rivals ("this shoes"), or need one more step."""
        left = max(edit.left for edit in group)
        partly_sure = len({self._is_sure(edit) for edit in group}) > 1  # The sure ones would be given alone.
        if left <= STILL_WRONG and not partly_sure:
            return group
        seeds = sorted(((part, edit) for edit in group for part in edit.parts or (edit,)), key=lambda own: -own[0].fix)
        for seed, source in seeds[: VERSIONS_TRIED if left > STILL_WRONG else 1]:
            if seed.fix > WORTH_A_SECOND_LOOK and (version := self._carried_on(sentence, seed)).left <= STILL_WRONG:
                taken = set(covered(version.start, version.end))
                apart = [e for e in group if e is not source and taken.isdisjoint(covered(e.start, e.end))]
                return sorted([version, *apart], key=lambda e: e.start) if left <= STILL_WRONG else [version]
        for edit in group:
            edit.left = max(edit.left, STILL_WRONG)
        return group

    def _carried_on(self, sentence: Sentence, seed: Candidate) -> Candidate:
        """One edit, with whatever the model then changes beside it."""
        once, after = _corrected(sentence, [seed]), seed.start + len(seed.correction)
        further = [
            edit
            for edit in self._first_look(once)
            if (edit.type == seed.type and seed.start - NEAR <= edit.start < after + REACH)
            or (edit.start <= after and seed.start <= edit.end)
        ]
        version = replace(seed, fix=min(edit.fix for edit in (seed, *further)), left=1.0)
        if further:
            version.start, version.end, version.correction = difference(sentence.keys, _corrected(once, further).keys)
            version.type = min(seed, *further, key=lambda edit: edit.start).type
        if version.correction or version.start < version.end:  # Or else the model goes round in a circle.
            self._look_again(sentence, [version])
        return version


@cache
def shared_checker() -> GrammarChecker:
    """The one copy in this process."""
    return GrammarChecker()


def _chunks(turn: Sentence) -> list[tuple[Sentence, int, range]]:
    """A long turn is read in overlapping chunks, so that only the last is read again as it grows.

    With each come its first word's place, and the places that it judges.
    """
    chunks, own, count = [], 0, len(turn.words)
    while own < count:
        first, last = max(0, own - CHUNK_CONTEXT), min(count, own + CHUNK_WORDS + CHUNK_CONTEXT)
        own_end = count + 1 if last == count else own + CHUNK_WORDS
        chunks.append((Sentence(turn.words[first:last], turn.question), first, range(own, own_end)))
        own = own_end
    return chunks


def _promising(edits: Sequence[Candidate]) -> bool:
    return any(own.fix > WORTH_A_SECOND_LOOK for edit in edits for own in (edit, *edit.parts))


def _corrected(sentence: Sentence, edits: Sequence[Candidate]) -> Sentence:
    words = list(sentence.words)
    for edit in reversed(edits):
        words = rewritten(words, edit.start, edit.end, edit.correction)
    return Sentence(tuple(words), sentence.question)


def _neighbours(edits: Sequence[Candidate]) -> list[list[Candidate]]:
    groups: list[list[Candidate]] = []
    for edit in edits:
        if groups and edit.start - groups[-1][-1].end < (REACH if edit.type == "questions" else NEAR):
            groups[-1].append(edit)
        else:
            groups.append([edit])
    return groups
