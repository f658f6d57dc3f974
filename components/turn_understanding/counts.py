"""The number that a word of a turn stands for."""

from collections.abc import Sequence

from components.learner_language.numbers import spoken
from components.learner_language.word_classes import SOUNDS_LIKE
from components.learner_language.words import plain

_NUMBERS = {tuple(spoken(str(n)).split()): n for n in (*range(1, 200), *range(200, 1001, 50))} | {
    ("couple",): 2,
    ("dozen",): 12,
    ("half", "a", "dozen"): 6,
    ("two", "dozen"): 24,
    ("hundred",): 100,
}
_LONGEST = max(map(len, _NUMBERS))


def counts(words: Sequence[str]) -> dict[int, int]:
    """For the first word of each number, that number. "To" may be a "two", if the model takes it for one."""
    keys, found, at = [plain(word) for word in words], {}, 0
    while at < len(keys):
        size = next((n for n in range(min(_LONGEST, len(keys) - at), 0, -1) if tuple(keys[at : at + n]) in _NUMBERS), 0)
        spellings = [tuple(keys[at : at + size]), *((other,) for other in SOUNDS_LIKE.get(keys[at], ()))]
        if number := next((_NUMBERS[spelling] for spelling in spellings if spelling in _NUMBERS), None):
            found[at] = number
        at += size or 1
    return found
