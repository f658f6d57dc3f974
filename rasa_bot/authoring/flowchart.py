"""A role-play's paths as an SVG picture: the steps from top to bottom, and an arrow from each answer."""

from dataclasses import dataclass
from textwrap import shorten, wrap

from components.roleplay_script.roleplay import Answer, RolePlay
from rasa_bot.rendering import render

LETTERS, LINE_HEIGHT, ROW_HEIGHT, GAP, LANE = 58, 19, 24, 26, 14
BOX_WIDTH = 470


@dataclass(frozen=True)
class Box:
    top: int
    label: str
    lines: list[str]
    rows: list[str]
    end: bool

    def row_middle(self, row: int) -> int:
        return self.top + 36 + LINE_HEIGHT * len(self.lines) + ROW_HEIGHT * row + ROW_HEIGHT // 2

    @property
    def height(self) -> int:
        return 42 + LINE_HEIGHT * len(self.lines) + ROW_HEIGHT * len(self.rows)


def _row(answer: Answer | None, stays: bool) -> str:
    text = "any answer" if answer is None else answer.examples[0] if answer.examples else "anything else"
    return shorten(text, LETTERS - 8, placeholder="…") + "  ↺ stays" * stays


def flowchart(roleplay: RolePlay) -> str:
    boxes, top = [], 52
    for number, step in enumerate(roleplay.steps):
        rows = [_row(answer, target == number) for answer, target in roleplay.exits(number)]
        boxes.append(Box(top, str(roleplay.label(number)), wrap(step.say, LETTERS, max_lines=4), rows, step.end))
        top += boxes[-1].height + GAP
    ways = [(i, row, to) for i in range(len(boxes)) for row, (_, to) in enumerate(roleplay.exits(i)) if to != i]
    if any(to == len(boxes) for _, _, to in ways):
        boxes.append(Box(top, "the end", [], [], True))
        top += boxes[-1].height + GAP
    # All the arrows into one step share a lane, and a lane is used again where it is free.
    reach: dict[int, tuple[int, int]] = {}
    for step_number, row, to in ways:
        heights = (*reach.get(to, ()), boxes[step_number].row_middle(row), boxes[to].top + 16)
        reach[to] = min(heights), max(heights)
    lanes: dict[int, int] = {}
    free_from: list[int] = []
    for to, (high, low) in sorted(reach.items(), key=lambda item: item[1]):
        lanes[to] = next((lane for lane, bottom in enumerate(free_from) if bottom < high), len(free_from))
        free_from[lanes[to] : lanes[to] + 1] = [low]
    arrows = [(boxes[i].row_middle(row), 24 + LANE * lanes[to], boxes[to].top + 16, to < i) for i, row, to in ways]
    width = BOX_WIDTH + 60 + LANE * len(free_from)
    return render("paths.svg", title=roleplay.title, boxes=boxes, arrows=arrows, box=BOX_WIDTH, size=(width, top))
