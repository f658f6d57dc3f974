"""Batches of sentences of one length, so that nothing is padded."""

import random
from collections import defaultdict
from collections.abc import Sequence


def by_length(lengths: Sequence[int], words_per_batch: int) -> list[list[int]]:
    """The sentences' numbers, shuffled. Empty sentences are left out."""
    groups: dict[int, list[int]] = defaultdict(list)
    for number in random.sample(range(len(lengths)), len(lengths)):
        groups[lengths[number]].append(number)
    groups.pop(0, None)
    sizes = {length: max(1, words_per_batch // length) for length in groups}
    batches = [group[i : i + sizes[n]] for n, group in groups.items() for i in range(0, len(group), sizes[n])]
    return random.sample(batches, len(batches))
