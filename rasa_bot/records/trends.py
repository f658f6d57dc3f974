"""Whether each type of error is getting rarer: a learner's later talks beside their earlier ones."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from components.tutoring.review import Review

MIN_WORDS, MIN_ERRORS = 10, 2
"""In each half, and in both together. With less there is nothing to compare."""


class Trend(Struct, frozen=True):
    direction: Literal["rarer", "steady", "commoner", "too early"]
    earlier: float | None = None
    later: float | None = None
    """Errors in a hundred words."""

    @property
    def in_words(self) -> str:
        if self.direction == "too early":
            return "too early to say"
        name = "no clear change" if self.direction == "steady" else f"getting {self.direction}"
        return f"{name}: {self.earlier:g}, then {self.later:g} in 100 words"


def _words(review: Review) -> int:
    return sum(len(e.heard.order) for e in review.exchanges if e.heard and not e.undone)


def _trend(errors: tuple[int, int], words: tuple[int, int]) -> Trend:
    if min(words) < MIN_WORDS or sum(errors) < MIN_ERRORS:
        return Trend("too early")
    # A change counts if it is more than one standard deviation from errors that fall evenly over all the words.
    share = words[1] / sum(words)
    excess = (errors[1] - sum(errors) * share) / math.sqrt(sum(errors) * share * (1 - share))
    earlier, later = (round(100 * count / size, 1) for count, size in zip(errors, words, strict=True))
    return Trend("rarer" if excess < -1 else "commoner" if excess > 1 else "steady", earlier, later)


def trends(reviews: Sequence[Review]) -> dict[str, Trend]:
    """The talks are parted where half of the words have been said."""
    so_far = [0, *accumulate(map(_words, reviews))]
    cut = min(range(len(so_far)), key=lambda at: abs(2 * so_far[at] - so_far[-1]))
    earlier, later = (
        Counter(c.type for own in half for c in own.corrections) for half in (reviews[:cut], reviews[cut:])
    )
    words = so_far[cut], so_far[-1] - so_far[cut]
    return {kind: _trend((earlier[kind], later[kind]), words) for kind in earlier + later}
