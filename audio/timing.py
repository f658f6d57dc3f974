"""Times for words that only the second listener heard, which gives none."""

from collections.abc import Sequence

Span = tuple[float, float]
PUNCTUATION_PULL = 0.12


def _divide(words: Sequence[str], span: Span) -> list[Span]:
    sizes = [len(word) + 2 for word in words]
    edges = [span[0] + (span[1] - span[0]) * sum(sizes[:i]) / sum(sizes) for i in range(len(words) + 1)]
    return [(round(start, 2), round(end, 2)) for start, end in zip(edges, edges[1:], strict=False)]


def spread(words: Sequence[str], speech: Sequence[Span], start: float, end: float) -> list[Span]:
    """Share out the speech between `start` and `end` by the words' lengths. Pauses go at punctuation if it is near."""
    end = max(start, end)
    spans = [(max(a, start), min(b, end)) for a, b in speech if min(b, end) - max(a, start) > 0.1] or [(start, end)]
    times: list[Span] = []
    for i, span in enumerate(spans):
        rest = words[len(times) :]
        if not rest:
            break
        share = (span[1] - span[0]) / (sum(b - a for a, b in spans[i:]) or 1)
        sizes = [len(word) + 2 for word in rest]
        misfits = [
            abs(sum(sizes[: n + 1]) / sum(sizes) - share)
            - PUNCTUATION_PULL * (n + 1 < len(rest) and word[-1] in ",.?!")
            for n, word in enumerate(rest)
        ]
        times += _divide(rest if i == len(spans) - 1 else rest[: misfits.index(min(misfits)) + 1], span)
    return times
