"""From the grammar model's chances for each word to the edits that it proposes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec
import numpy as np

from components.grammar_checking.edits import ERROR_TYPES, KEEP, UNKNOWN, apply_change, standard_spelling
from components.grammar_checking.matching_forms import in_form_of, with_right_articles
from components.grammar_checking.reader import Reading
from components.learner_language.word_classes import expanded

TAGS_TRIED = 6
A_RIVAL = 0.3
MAX_WORDS_BETWEEN = 4
"""Between two edits of one error, as in "where he lives"."""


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
    others: float = 0.0
    """The chance that the sentence has another error. One seldom comes alone."""
    parts: tuple["Candidate", ...] = ()
    """The single edits that it is made of. The model may have meant them as rivals: "it is" or "it's" for "is"."""

    @property
    def evidence(self) -> list[float]:
        chances = (min(max(chance, 1e-3), 1 - 1e-3) for chance in (self.wrong, self.fix, self.left))
        odds = (math.log(chance / (1 - chance)) for chance in chances)
        return [1.0, *odds, self.others, *(self.type == kind for kind in ERROR_TYPES)]


def proposed(words: Sequence[str], reading: Reading, settings: Settings) -> list[Candidate]:
    found: list[Candidate] = []
    for at in np.flatnonzero(reading.wrong > settings.detect_above).tolist():
        if (not found or at >= found[-1].end) and (edit := _edit_at(words, reading, at, settings)):
            if found and reading.joined[at] > 0.5 and _may_be_one_error(found[-1], edit):
                edit = _merged(found.pop(), edit, words)
            if found and _say_the_same(found[-1], edit):
                edit = max(found.pop(), edit, key=lambda own: own.fix)
            found.append(edit)
    for whole in found:
        for edit in (whole, *whole.parts):
            edit.start, edit.end, edit.correction = with_right_articles(words, edit.start, edit.end, edit.correction)
            edit.others = max((other.wrong for other in found if other is not whole), default=0.0)
    return [edit for edit in found if edit.correction != list(words[edit.start : edit.end])]


def _edit_at(words: Sequence[str], reading: Reading, at: int, settings: Settings) -> Candidate | None:
    """The likeliest way to mend a word that the model finds wrong."""
    chances = reading.insertions[at]
    best = 2 + int(chances[2:].argmax())  # Past KEEP and UNKNOWN.
    inserted, insert_chance = settings.insertions[best].split(), float(chances[best])
    size, changed, change_chance = _best_change(words, reading, at, settings)
    options = [
        (insert_chance * float(reading.changes[at, 0]), 0, inserted),
        (change_chance * float(chances[0]), size, changed),
        (insert_chance * change_chance, size, inserted + changed),
    ]
    fix, size, correction = max(options, key=lambda option: option[0])
    numbers = [word for word in words[at : at + size] if any(letter.isdigit() for letter in word)]
    if not set(numbers) <= set(correction):
        return None  # Digits are never ours to change.
    error_type = ERROR_TYPES[int(reading.types[at, 1:].argmax())]
    if error_type == "word choice" and size == len(correction) == 1:
        correction = [in_form_of(words[at], correction[0])]
    edit = Candidate(at, at + size, correction, error_type, float(reading.wrong[at]), fix)
    if changed != correction != inserted and min(insert_chance, change_chance) > A_RIVAL:
        edit.parts = (
            replace(edit, end=at, correction=inserted, fix=insert_chance),
            replace(edit, correction=changed, fix=change_chance),
        )
    return edit


def _best_change(words: Sequence[str], reading: Reading, at: int, settings: Settings) -> tuple[int, list[str], float]:
    """Tags that give the same words add up: "went" is both a form of "go" and a word of its own."""
    totals: dict[tuple[int, tuple[str, ...]], float] = {}
    for number in np.argsort(-reading.changes[at])[:TAGS_TRIED] if at < len(words) else ():
        tag = settings.changes[number]
        result = None if tag in (KEEP, UNKNOWN) else apply_change(tag, words, at)
        if result and result[1] != [standard_spelling(word) for word in words[at : at + result[0]]]:
            key = result[0], tuple(result[1])
            totals[key] = totals.get(key, 0.0) + float(reading.changes[at, number])
    if not totals:
        return 0, [], 0.0
    size, changed = max(totals, key=totals.__getitem__)
    return size, list(changed), totals[size, changed]


def _say_the_same(first: Candidate, second: Candidate) -> bool:
    """Neighbours that each put in the same word are rivals: "I'm" for "I", and "am" for "have"."""
    last = expanded(first.correction)[-1:]
    return first.end == second.start and bool(last) and last == expanded(second.correction)[:1]


def _may_be_one_error(first: Candidate, second: Candidate) -> bool:
    two_places_for_one_word = first.start == first.end and second.correction[:1] == first.correction
    return second.start - first.end <= MAX_WORDS_BETWEEN and not two_places_for_one_word


def _merged(first: Candidate, second: Candidate, words: Sequence[str]) -> Candidate:
    correction = [*first.correction, *words[first.end : second.start], *second.correction]
    wrong, fix = max(first.wrong, second.wrong), min(first.fix, second.fix)
    parts = (*(first.parts or (first,)), *(second.parts or (second,)))
    return Candidate(first.start, second.end, correction, first.type, wrong, fix, parts=parts)
