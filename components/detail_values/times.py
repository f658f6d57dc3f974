"""Times of day."""

import re

from components.detail_values.dates import WEEKDAY
from components.detail_values.figures import in_figures, tokens

_PART = r"(?P<part>[ap] ?m(?! i\b)|morning|afternoon|evening|tonight|night)\b"
_DAY_WORDS = rf"in|the|at|of|on|this|next|today|tomorrow|{WEEKDAY.lower()}"
_IN_SPAN = re.compile(rf"\b(?:(?:{_DAY_WORDS}) )*{_PART}")
# Only a part of the day that is next to the time counts: in "nine to five pm" it belongs to the five.
_AFTER = re.compile(rf"(?:(?:{_DAY_WORDS}|o'clock|sharp|please|for \w+ people) )*{_PART}")
_BEFORE = re.compile(
    rf"(?P<denied>\b(?:good|not|no|\w+n't|cannot) (?:\w+ ){{0,3}})?\b{_PART}"
    r"(?: (?:at|around|about|by|for|from|maybe|please|for \w+ people))*$"
)
_SPARE = re.compile(rf"\b(?:at|around|about|by|sharp|exactly|ish|o'? ?clock|minutes?|mins?|a|on|{_DAY_WORDS})\b")
# The hours, of 24, that each part of the day may hold. Learners say "twelve in the morning" for noon and for midnight.
_HOURS = {
    "am": range(12),
    "pm": range(12, 24),
    "morning": range(1, 12),
    "afternoon": range(12, 20),
    "evening": range(16, 24),
    "night": (*range(18, 24), *range(6)),
}


def part_of_day(span: str, after: str = "", before: str = "") -> str | None:
    found = _IN_SPAN.search(" ".join(tokens(span))) or _AFTER.match(" ".join(tokens(after)))
    if not found:
        found = _BEFORE.search(" ".join(tokens(before)))
        if not found or found["denied"] or found["part"].endswith("m"):
            return None
    return found["part"].replace(" ", "").removeprefix("to")


def _hour_and_minutes(figures: str) -> tuple[int, int] | None:
    """The hour that was named, and the minutes past it, which are negative for "ten to six"."""
    figures = re.sub(r"^half (?=\d)", "30 past ", figures)
    figures = re.sub(r"^(\d\d?) (?:and )?(?=half$|quarter$)", r"\1 ", figures)
    figures = figures.replace("half", "30").replace("quarter", "15")
    if found := re.fullmatch(r"(\d\d?) (past|after|to|till|before) (\d\d?)", figures):
        minutes, hour = int(found[1]), int(found[3])
        if found[2] in ("past", "after"):
            return (hour, minutes) if minutes < 60 else None
        # "Two to three" is more likely a range.
        return (hour, -minutes) if minutes in (5, 10) or 12 < minutes < 30 else None
    figures = re.sub(r"^(?:oh|0) (?=\d)| (?:hours?|hrs|h)$", "", figures)
    figures = re.sub(r" (?:oh?|0) (oh?|\d)$", lambda last: " 0" + re.sub("oh?", "0", last[1]), figures)
    found = re.fullmatch(r"(\d\d?)(?:(?:[.:,]| (?:h |hours? |and |point )?)?([0-5]\d))?", figures)
    return (int(found[1]), int(found[2] or 0)) if found else None


def read_time(span: str, after: str, before: str) -> str | None:
    if re.search(r"(?i)\bbetween\b", f"{' '.join(before.split()[-1:])} {span}") and " and " in span:
        return None  # "Between nine and eleven" is not 9:11.
    part = part_of_day(span, after, before)
    figures = in_figures(re.sub(r"(?i)\b(twenty)[ -](?=hundred)", "20 ", span)).replace("20 hundred", "2000")
    figures = " ".join(_SPARE.sub("", _IN_SPAN.sub("", figures)).split())
    named = re.search(r"(?:\b12(?::00)? )?\b(noon|midday|midnight)$", figures)
    if named:
        figures = figures[: named.start()] + ("0" if named[1] == "midnight" else "12")
    clock = _hour_and_minutes({"to": "2", "too": "2", "for": "4", "ate": "8"}.get(figures, figures))
    if not clock or clock[0] > 24:
        return None
    named_hour, minutes = clock
    hour, minute = divmod((named_hour * 60 + minutes) % (24 * 60), 60)
    if named:
        return f"{hour:02}:{minute:02}"
    on_clock_face = 1 <= named_hour <= 12
    if part:
        # "Ten to twelve pm" is said for both ends of the day.
        if part in ("am", "pm") and named_hour == 12 and minutes < 0:
            return None
        fitting = [h for h in ((hour % 12, hour % 12 + 12) if on_clock_face else (hour,)) if h in _HOURS[part]]
        return f"{fitting[0]:02}:{minute:02}" if fitting else None
    return f"{hour or 12 if on_clock_face else hour:02}:{minute:02}"
