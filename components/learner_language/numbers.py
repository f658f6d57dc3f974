"""Digits as they are said."""

import re

from num2words import num2words

_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_NUMBER = re.compile(r"([$£€]?)(\d{1,12}(?:,\d{3}){0,3})(?:([:.])(\d{1,6}))?(st|nd|rd|th|%)?")


def _said(found: re.Match[str]) -> str:
    currency, digits, mark, rest, ending = found.groups()
    number = int(digits.replace(",", ""))
    is_year = len(digits) == 4 and 1900 <= number < 2100 and not currency
    words = [num2words(number, to="ordinal" if ending and ending != "%" else "year" if is_year else "cardinal")]
    if currency:
        words.append(_CURRENCIES[currency] + "s" * (number != 1))
    if rest and int(rest):
        words.append(num2words(int(rest)) if mark == ":" or len(rest) == 2 else f"point {num2words(int(rest))}")
    return " " + re.sub(r"[,-]", " ", " ".join(words)) + " percent" * (ending == "%") + " "


def spoken(text: str) -> str:
    """ "$5 at 7:30" is "five dollars at seven thirty"."""
    return " ".join(re.sub(r" ([,.?!])", r"\1", _NUMBER.sub(_said, text)).split())
