"""Dates. None is worked out from today's date: "next Friday" stays "next Friday"."""

import re
from datetime import date
from string import capwords

from dateutil.parser import parserinfo
from num2words import num2words

from components.detail_values.figures import in_figures, tokens

# Only dateutil's names are used. Its parser guesses: "31 June" may become June 2031.
_MONTHS = [names[-1] for names in parserinfo.MONTHS]
_WEEKDAYS = [names[-1] for names in parserinfo.WEEKDAYS]
_FULL_NAMES = {
    **{name.lower(): names[-1] for names in (*parserinfo.MONTHS, *parserinfo.WEEKDAYS) for name in names},
    **{word.lower(): word for word in ("Christmas", "Easter", "Eve", "Halloween", "Thanksgiving", "Valentine's")},
    "tues": "Tuesday",
    "thur": "Thursday",
    "thurs": "Thursday",
    "febuary": "February",
    "wensday": "Wednesday",
    **dict.fromkeys(("tommorow", "tomorow", "tommorrow"), "tomorrow"),
}
_LEAP_YEAR = 2000
MONTH = f"(?:{'|'.join(_MONTHS)})"
WEEKDAY = f"(?:{'|'.join(_WEEKDAYS)})"

_DAY = r"(?:the )?(?:day )?(?P<day>\d\d?)(?:st|nd|rd|th)?(?: day)?"
_YEAR = r"(?: (?:of |in )?(?P<year>\d{4}|(?:19|20) (?:\d\d|oh \d))|(?<!\d) [3-9]\d)?(?: (?:this|next) year)?"
_ON_WEEKDAY = rf"(?:(?:this |next )?{WEEKDAY} )?"
_PART = "(?:morning|afternoon|evening|night|lunchtime)"
_WITH_MONTH = [
    rf"{_ON_WEEKDAY}{order}{_YEAR}(?: {WEEKDAY})?"
    for order in (rf"{_DAY} (?:of |in )?(?P<month>{MONTH})", rf"(?P<month>{MONTH}) {_DAY}")
]
_UNIT = "(?:day|week|fortnight|month|year)"
_LENGTH = rf"(?:\d{{1,3}}|a|a couple of) {_UNIT}(?:s|'s)?"
_WHICH = "(?:this coming|the coming|this|next|last|the following)"
_SEASON = "(?:spring|summer|autumn|fall|winter)"
_PERIOD = rf"(?:(?:{_WHICH}|the) (?:week|weekend|month|year|{_SEASON})|(?:{_WHICH} )?{MONTH}(?: \d{{4}}| next year)?)"
_NAMED_DAY = rf"(?:today|tomorrow|yesterday|(?:{_WHICH} )?{WEEKDAY})"
_AS_SAID = "|".join(
    [
        rf"(?:the day (?:after|before) )?{_NAMED_DAY}(?: (?:in the |at )?{_PART})?",
        rf"now|right now|tonight|(?:this|last) {_PART}|{_SEASON}",
        rf"(?:the (?:start|beginning|middle|end) of |early |mid |late )?{_PERIOD}",
        rf"(?:the (?:\d(?:st|nd|rd|th)|last) (?:day|week|weekend|{WEEKDAY}) (?:of|in) ){_PERIOD}",
        rf"{WEEKDAY} (?:of )?{_WHICH} week|{_WHICH} week (?:on )?{WEEKDAY}|(?:the )?(?:week|{WEEKDAY}) after next",
        rf"{WEEKDAY} week|Thanksgiving|Valentine's day|black Friday",
        rf"(?:in|after|within) {_LENGTH}(?: time)?|{_LENGTH} (?:ago|later|(?:from|on) (?:now|{_NAMED_DAY}))",
        rf"(?:{_WHICH} )?(?:Christmas(?: Eve| day)?|Easter(?: {WEEKDAY})?|Halloween|new year(?:'s)?(?: Eve| day)?)",
    ]
)


def _checked(day: int, month: int, year: int | None) -> str | None:
    try:
        date(_LEAP_YEAR if year is None else year, month, day)
    except ValueError:
        return None
    if year is None:
        return f"{day} {_MONTHS[month - 1]}"
    return f"{day} {_MONTHS[month - 1]} {year}" if 1900 <= year < 2100 else None


def _numeric(figures: str) -> str | None:
    if found := re.fullmatch(r"(\d{4})[./-](\d\d?)[./-](\d\d?)", figures):
        return _checked(int(found[3]), int(found[2]), int(found[1]))
    if found := re.fullmatch(rf"{_ON_WEEKDAY}(?:the )?(\d\d?)[./-](\d\d?)(?:[./-](\d{{4}}|\d\d))?", figures):
        first, second = int(found[1]), int(found[2])
        # A year of two figures has no sure century, so it is left out.
        year = int(found[3]) if found[3] and len(found[3]) == 4 else None
        return _checked(second, first, year) if second > 12 else _checked(first, second, year)
    return None


def _with_month(figures: str) -> str | None:
    for pattern in _WITH_MONTH:
        if found := re.fullmatch(pattern, figures):
            year = int(found["year"].replace("oh", "0").replace(" ", "")) if found["year"] else None
            return _checked(int(found["day"]), _MONTHS.index(found["month"]) + 1, year)
    return None


def _day_alone(figures: str, typed: bool) -> str | None:
    found = re.fullmatch(rf"({_ON_WEEKDAY}){_DAY}(?: (?:of )?(?P<which>this|next|last|the) month)?", figures)
    if not found or not 1 <= int(found["day"]) <= 31:
        return None
    day = num2words(int(found["day"]), to="ordinal_num" if typed else "ordinal")
    return f"{found[1]}the {day}" + (f" of {found['which']} month" if found["which"] else "")


def _capitalised(words: str) -> str:
    return " ".join(_FULL_NAMES.get(word, word) for word in words.split())


def _in_good_english(words: str) -> str:
    """The tutor says these words back, so a learner's slips in them must not stay."""
    words = re.sub(r"^the (?=next|last \w+$)", "", words)
    words = re.sub(
        r"^(?=day (?:after|before)|(?:start|beginning|middle|end) of|last \w+ of|weekend$|week after)", "the ", words
    )
    words = re.sub(r"^after tomorrow", "the day after tomorrow", words)
    words = re.sub(r"^today (?=morning|afternoon|evening)", "this ", words)
    words = re.sub(r"^(?:today|this) night", "tonight", words)
    return re.sub(r"^yesterday night", "last night", words)


def _agreeing(length: re.Match[str]) -> str:
    return f"{length[1]} {length[2]}" + "s" * (length[1] not in ("a", "one", "1"))


def read_date(span: str) -> str | None:
    said = _capitalised(" ".join(tokens(span)))
    said = re.sub(rf"^(?:on|at|from|until|till|by|for|in(?! (?!the )(?:\w+ ){{1,3}}{_UNIT})) ", "", said)
    said = _in_good_english(said)
    figures = _capitalised(in_figures(said))
    if exact := _numeric(figures) or _with_month(figures) or _day_alone(figures, bool(re.search(r"\d", said))):
        return exact
    if not re.fullmatch(_AS_SAID, figures):
        return None
    if re.search(_LENGTH, figures):
        said = re.sub(rf"(\w+) ({_UNIT})(?:s|'s)?(?: time)?", _agreeing, said)
    return re.sub(r"new year\S*(?: day)?|(?:Christmas|Valentine's) day|black", lambda feast: capwords(feast[0]), said)
