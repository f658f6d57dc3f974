"""Typed and spoken numbers in one form, so that each reader needs one set of patterns."""

import re
import unicodedata
from collections.abc import Sequence

from num2words import num2words
from text_to_num import text2num

from components.learner_language.words import is_hesitation

SCALES = ("hundred", "thousand", "million", "billion")
SMALL = {num2words(number): number for number in (*range(20), *range(20, 100, 10))}
_ORDINALS = {num2words(text2num(word, "en"), to="ordinal"): word for word in (*SMALL, *SCALES) if word != "zero"}
_RESPELT = {
    "fourty": "forty",
    "ninty": "ninety",
    "nineth": "ninth",
    "twelth": "twelfth",
    "nought": "zero",
}
_LONGEST_NUMBER_WORDS = 20
_TOKEN = re.compile(r"[0-9]+(?:[.,:/-][0-9]+)*(?:(?:st|nd|rd|th)\b)?|[^\W0-9_]+(?:'[a-z]+)?|[$£€¥₹¢]|(?<!\S)-(?=[0-9])")


def tokens(text: str) -> list[str]:
    """Lower-case words, figures and currency signs, without hesitations."""
    text = unicodedata.normalize("NFKC", text.replace("½", " and a half")).lower().replace("’", "'")
    # Learners say "two hundreds", but "hundreds" alone is no number.
    text = re.sub(r"(?<=\w) (hundred|thousand|million)s\b(?! of)", r" \1", text)
    return [_RESPELT.get(token, token) for token in _TOKEN.findall(text) if not is_hesitation(token)]


def whole_number(words: Sequence[str]) -> int | None:
    """The one number that all the words make."""
    if not words or words[0] == "and" or words[-1] == "and" or ("zero" in words and len(words) > 1):
        return None
    # "And" belongs after a scale: "twenty and five" may be two numbers.
    if any(word == "and" and words[place - 1] not in SCALES for place, word in enumerate(words)):
        return None
    try:
        return text2num(" ".join(word for word in words if word != "and"), "en")
    except ValueError:
        return None


def _leading_number(words: Sequence[str]) -> tuple[str, int]:
    """The longest number that the words begin with, and how many it takes; or else the first word."""
    run: list[str] = []
    for word in words:
        if word not in SMALL and word not in SCALES and word not in _ORDINALS and (word != "and" or not run):
            break
        run.append(_ORDINALS.get(word, word))
        if word in _ORDINALS:
            break
    for length in range(len(run), 0, -1):
        if (number := whole_number(run[:length])) is not None:
            return num2words(number, to="ordinal_num") if words[length - 1] in _ORDINALS else str(number), length
    return words[0], 1


def in_figures(text: str) -> str:
    """ "June, uh, twenty-third twenty twenty seven" is "june 23rd 20 27"."""
    words = tokens(re.sub(r"(?i)\ba(?=[ -](?:hundred|thousand|million|billion))", "one", text))
    written: list[str] = []
    place = 0
    while place < len(words):
        # In "2 thousand" the scale multiplies a figure, which is left to `amount`.
        if words[place] in SCALES and written and written[-1][-1].isdigit():
            figure, length = words[place], 1
        else:
            figure, length = _leading_number(words[place : place + _LONGEST_NUMBER_WORDS])
        written.append(figure)
        place += length
    return " ".join(written)
