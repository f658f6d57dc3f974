"""Digits as they are said."""

import re
from itertools import groupby

from num2words import num2words

_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_NUMBER = re.compile(r"([$£€]?)(\d{1,12}(?:,\d{3}){0,3})(?:([:.])(\d{1,6}))?(st|nd|rd|th|%|(?<=0)'?s\b)?")
_AS_ONE_NUMBER = 1_000_000
"""Without commas, a longer row of digits is a telephone's or an account's."""


def _one_by_one(digits: str, zero: str = "oh", doubles: bool = False) -> str:
    runs = ((zero if digit == "0" else num2words(digit), len(list(run))) for digit, run in groupby(digits))
    return " ".join(f"double {name}" if doubles and count == 2 else " ".join([name] * count) for name, count in runs)


def _whole_numbers(digits: str, is_amount: bool) -> list[str]:
    number, plain = int(digits.replace(",", "")), "," not in digits
    cardinal = num2words(number)
    rows = [_one_by_one(digits, zero, doubles) for doubles in (False, True) for zero in ("oh", "zero")] if plain else []
    if len(digits) > 1 and plain and (digits[0] == "0" or (number >= _AS_ONE_NUMBER and number % 1000)):
        return rows
    in_pairs = [num2words(number, to="year")] * (plain and len(digits) in (3, 4))
    amounts = [cardinal, cardinal.replace(" and ", " "), re.sub("^one ", "a ", cardinal)]
    is_year = 1900 <= number < 2100 and not is_amount
    return [*in_pairs * is_year, *amounts, *in_pairs, *rows * (number >= 100 and not is_amount)]


def _ways(found: re.Match[str]) -> list[str]:
    """The commonest first."""
    currency, digits, mark, rest, ending = found.groups()
    if ending in ("st", "nd", "rd", "th"):
        return [num2words(int(digits.replace(",", "")), to="ordinal")]
    wholes = _whole_numbers(digits, bool(currency or mark or ending == "%"))
    if ending in ("s", "'s"):
        return [re.sub("y$", "ie", wholes[0]) + "s"]
    part = num2words(int(rest)) if rest and int(rest) else ""
    if currency:
        name = _CURRENCIES[currency]
        units = (name, name + "s") if digits == "1" else (name + "s", name)
        small = "pence" if currency == "£" else "cents"
        tails = [f"{unit} {part}" for unit in units] + [part, f"{units[0]} and {part} {small}"] * bool(part)
    elif not part:
        tails = [""] + ["o'clock"] * (mark == ":")
    else:
        as_on_a_clock = [f"oh {part}" if rest[0] == "0" else part] * (len(rest) == 2)
        tails = as_on_a_clock + [f"point {_one_by_one(rest)}"] * (mark == "." or not as_on_a_clock)
    return [f"{whole} {tail}" + " percent" * (ending == "%") for whole in dict.fromkeys(wholes) for tail in tails]


def _tidy(text: str) -> str:
    return " ".join(re.sub(r" +([,.?!])", r"\1", re.sub(r"  *-(?=\w)", " ", text)).split())


def _as_words(way: str) -> str:
    return " " + re.sub(r"[,-]", " ", way) + " "


def spoken(text: str) -> str:
    """ "$5 at 7:30" is "five dollars at seven thirty"."""
    return _tidy(_NUMBER.sub(lambda found: _as_words(_ways(found)[0]), text))


def readings(text: str) -> list[str]:
    """The ways in which the first number in the text may have been said, the commonest first."""
    if not (found := _NUMBER.search(text)):
        return [text]
    before, after = text[: found.start()], text[found.end() :]
    return list(dict.fromkeys(spoken(before + _as_words(way) + after) for way in _ways(found)))
