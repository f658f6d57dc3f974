"""The points of a report's charts; the templates draw them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rasa_bot.records.fluency import corpus_fluency
from rasa_bot.records.progress import Transcript

MEASURES = {
    "words_per_minute": "Words a minute",
    "pauses": "Long pauses per 100 words",
    "fillers": "Fillers per 100 words",
    "repairs": "Repairs per 100 words",
}
LEFT, RIGHT, TOP, BOTTOM = 34, 270, 10, 130
LEGIBLE_GAP, LEGIBLE_VALUES = 11, 10


@dataclass(frozen=True)
class Chart:
    title: str
    top: float
    points: list[tuple[float, float, str]]
    """Across, down, and what the point says."""
    levels: list[tuple[float, float, str]]
    """The corpus: the height of each level's line, the height of its label, and the label."""
    dates: tuple[str, str]
    values: list[tuple[float, float, str]]
    """Written above the points, for paper: the last one's, and as many more as there is room for."""


def _chart(measure: str, transcripts: Sequence[Transcript]) -> Chart | None:
    values = [(t.talk.began, value) for t in transcripts if (value := getattr(t.fluency, measure)) is not None]
    if not values:
        return None
    usual = {level: value for level, f in corpus_fluency().items() if (value := getattr(f, measure)) is not None}
    top = max(5, 5 * -(-1.15 * max(*(value for _, value in values), *usual.values(), 0) // 5))

    def down(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / top, 1)

    points = [
        (round(LEFT + (RIGHT - LEFT) * (i + 0.5) / len(values), 1), down(value), f"{when:%d %b %Y}: {value:g}")
        for i, (when, value) in enumerate(values)
    ]
    levels: list[tuple[float, float, str]] = []
    for level, value in sorted(usual.items(), key=lambda item: item[1]):
        label_at = min(down(value), levels[-1][1] - LEGIBLE_GAP) if levels else down(value)
        levels.append((down(value), label_at, f"{level} {value:g}"))
    written = [(x, y - 7, f"{value:g}") for (x, y, _), (_, value) in zip(points, values, strict=True)]
    dates = f"{values[0][0]:%d %b}", f"{values[-1][0]:%d %b}"
    return Chart(MEASURES[measure], top, points, levels, dates, written[:: -math.ceil(len(written) / LEGIBLE_VALUES)])


def fluency_charts(transcripts: Sequence[Transcript]) -> list[Chart]:
    return [chart for measure in MEASURES if (chart := _chart(measure, transcripts))]
