"""The words that a recogniser should lean towards, and the bonus that a transcript earns for having them."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

WORD_NATS, LETTER_NATS = 2.0, 0.6
ENDINGS = ("", "s", "es", "'s", "d", "ed", "ing")
MAX_PHRASE_WORDS = 6

_BETWEEN_WORDS = re.compile(r"(?:[^\w']|_)+|(?<=\d)(?=[a-z])")


def _words(text: str) -> list[str]:
    return [word for word in _BETWEEN_WORDS.split(text.lower()) if word]


class Leaning:
    """A phrase earns the same with any ending, so that the sound alone decides between "muffin" and "muffins"."""

    def __init__(self, phrases: Mapping[str, float], alone: Sequence[str] = ()) -> None:
        """Each phrase has a weight, which is 1 for one of the step's own choices. `alone` are short whole turns."""
        self.alone = alone
        self._whole: dict[str, float] = {}
        self._begun: dict[str, float] = {}
        for phrase, weight in phrases.items():
            words = _words(phrase)[:MAX_PHRASE_WORDS]
            text = " ".join(words)
            nats = weight * sum(WORD_NATS + LETTER_NATS * min(len(word), 8) for word in words)
            for ending in ENDINGS if words else ():
                self._whole[text + ending] = max(nats, self._whole.get(text + ending, 0.0))
                for size in range(1, len(text + ending) + 1):
                    begun, share = (text + ending)[:size], min(1.0, (size + 2) / len(text))
                    self._begun[begun] = max(nats * share, self._begun.get(begun, 0.0))
        self._earned = lru_cache(maxsize=4096)(self._earned_by)

    def __bool__(self) -> bool:
        return bool(self._whole)

    def _earned_by(self, words: tuple[str, ...]) -> float:
        """No word counts twice, and nor does a phrase: a recogniser would loop on it."""
        sizes = range(1, min(len(words), MAX_PHRASE_WORDS) + 1)
        return max((self._ending_in(words, size, self._whole) for size in sizes), default=0.0)

    def _ending_in(self, words: tuple[str, ...], size: int, table: dict[str, float]) -> float:
        before, last = words[:-size], " ".join(words[-size:])
        is_new = last in table and (table is self._begun or f" {last} " not in f" {' '.join(before)} ")
        return self._earned(before) + table[last] * is_new if is_new else self._earned(before) * (size == 1)

    def bonus(self, text: str, finished: bool = True) -> float:
        """In nats. An unfinished text is lent a share of the phrase that it may be starting."""
        if not self:
            return 0.0
        words = tuple(_words(text))
        sizes = () if finished else range(1, min(len(words), MAX_PHRASE_WORDS) + 1)
        return max([self._earned(words), *(self._ending_in(words, size, self._begun) for size in sizes)])


NO_LEANING = Leaning({})
