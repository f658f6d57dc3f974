"""A detail's value as a person would say it back."""

import re

from num2words import num2words

from components.detail_values.amounts import currency_in
from components.detail_values.dates import MONTH
from components.detail_values.figures import in_figures
from components.detail_values.times import part_of_day

_NAME_PARTICLES = set("al and bin da de del della den der di dos du la le of on the upon van von".split())
_MARK_NAMES = {"+": "plus", "-": "hyphen", "'": "apostrophe", " ": "space", ".": "dot", "_": "underscore"}
_SECOND_PERSON = {
    "i am": "you are",
    "i was": "you were",
    "i wasn't": "you weren't",
    "i'm": "you're",
    **{f"{person}{verb}": f"you{verb}" for person in ("i", "we") for verb in ("'ve", "'ll", "'d", "")},
    "we're": "you're",
    "me": "you",
    "us": "you",
    "my": "your",
    "our": "your",
    "myself": "yourself",
    "ourselves": "yourselves",
    "of mine": "of yours",
}
_FIRST_PERSON = re.compile(rf"(?<![\w'-])(?!(?-i:US|ME))(?:{'|'.join(_SECOND_PERSON)})(?![\w'-]|\.\w)", re.IGNORECASE)


def _words(number: int | str, to: str = "cardinal") -> str:
    return num2words(int(number), to=to).replace(",", "")


def _figure_by_figure(figures: str) -> str:
    return " ".join(map(_words, figures))


def _number(value: str, span: str) -> str:
    found = re.fullmatch(r"(-?)([0-9]{1,12})(?:\.([0-9]+))?", value)
    if not found:
        return value
    sign, whole, decimals = "minus " * bool(found[1]), found[2], found[3]
    if decimals == "5" and int(whole):
        return f"{sign}{_words(whole)} and a half"
    if decimals:
        return f"{sign}{_words(whole)} point {_figure_by_figure(decimals)}"
    figures = in_figures(span)
    if re.search(r"\d(?:st|nd|rd|th)$", figures):
        return sign + _words(whole, "ordinal")
    return sign + _words(whole, "year" if re.match(r"(?:19|20) (?:\d\d|oh \d)$", figures) else "cardinal")


def _price(value: str, span: str) -> str:
    found = re.fullmatch(r"([0-9]{1,12})(?:\.([0-9]{2}))?", value)
    if not found:
        return value
    units, coins, currency = int(found[1]), int(found[2] or 0), currency_in(span)
    if currency and currency.hundredth and coins and not units:
        return f"{_words(coins)} {currency.hundredth if coins == 1 else currency.hundredths}"
    if currency and currency.one:
        said = f"{_words(units)} {currency.one if units == 1 else currency.many}"
        return f"{said} {_words(coins)}" if coins else said
    if not coins:
        return _words(units)
    # "One hundred fifty" would be heard as 150.
    if not 0 < units < 100:
        return f"{_words(units)} point {_figure_by_figure(found[2])}"
    return f"{_words(units)} {'oh ' * (coins < 10)}{_words(coins)}"


def _date(value: str) -> str:
    if found := re.fullmatch(rf"([0-9]{{1,2}}) ({MONTH})(?: ([0-9]{{4}}))?", value):
        year = f", {_words(found[3], 'year')}" if found[3] else ""
        return f"the {_words(found[1], 'ordinal')} of {found[2]}{year}"
    return re.sub(r"\b([0-9]{1,2})(?:st|nd|rd|th)\b", lambda day: _words(day[1], "ordinal"), value)


def _part_said(hour: int, span: str) -> str:
    # Up to 12:59, the value alone does not show whether the learner gave a part of the day.
    if 1 <= hour <= 12 and not part_of_day(span):
        return ""
    if hour == 0 or hour >= 22:
        return " at night"
    return " in the morning" if hour < 12 else " in the afternoon" if hour < 18 else " in the evening"


def _time(value: str, span: str) -> str:
    found = re.fullmatch(r"([01][0-9]|2[0-3]):([0-5][0-9])", value)
    if not found:
        return value
    hour, minute = int(found[1]), int(found[2])
    if value == "00:00":
        return "midnight"
    if value == "12:00" and (part_of_day(span) or re.search("noon|midday", span.lower())):
        return "noon"
    this_hour, next_hour = _words(hour % 12 or 12), _words(hour % 12 + 1)
    if minute == 0:
        said = f"{this_hour} o'clock"
    elif minute % 5:
        said = f"{this_hour} {'oh ' * (minute < 10)}{_words(minute)}"
    else:
        minutes = min(minute, 60 - minute)
        length = {15: "quarter", 30: "half"}.get(minutes) or _words(minutes)
        said = f"{length} past {this_hour}" if minute <= 30 else f"{length} to {next_hour}"
    return said + _part_said(hour, span)


def _digits(value: str) -> str:
    """In threes from the end. The first group takes what is left over, as a dialling code does."""
    code = value.removeprefix("+")
    first = len(code) if len(code) < 6 else 3 + len(code) % 3
    groups = [code[:first], *(code[start : start + 3] for start in range(first, len(code), 3))]
    return "plus " * value.startswith("+") + ", ".join(" ".join(group) for group in groups)


def _name(value: str) -> str:
    if value != value.lower() and all(word[0].isupper() or word in _NAME_PARTICLES for word in value.split()):
        return value
    words = [
        word
        if word != word.lower() or (0 < place < len(value.split()) - 1 and word in _NAME_PARTICLES)
        else re.sub(r"(?:^|(?<=-)|(?<=^[od]['’])|(?<=^mc))\w", lambda letter: letter[0].upper(), word)
        for place, word in enumerate(value.split())
    ]
    return " ".join(words)


def _text(value: str) -> str:
    """All of "I" and "my" are turned round, or none."""
    text = value.replace("’", "'")
    has_listener_or_quote = re.search(r'(?i)\byou|["“”]', text)
    # "My Fair Lady" and "Elizabeth I" are not about the learner.
    has_title = re.search(r"\b(?:My|Our|We) [A-Z]|\w (?:My|Me|Our|Us|We)\b|\b[A-Z]\w+ I$", text)
    if has_listener_or_quote or has_title or re.search(r"(?i)\b(?:the|from all of) us\b", text.replace("US", "")):
        return value
    turned = _FIRST_PERSON.sub(lambda found: _SECOND_PERSON.get(found[0].lower(), found[0]), text)
    # In "I fell and was hurt", the second verb would no longer agree.
    if re.search(r"(?i)\bi\b", text) and re.search(
        r"(?i)\b(?:and|but|you \w+ly|you never|you also) (?:am|was)", turned
    ):
        return value
    return turned


def read_back(kind: str, value: str, span: str = "") -> str:
    """Words that fit "So that's ...". `span` shows the currency, or the part of the day, that the learner named."""
    match kind:
        case "number":
            return _number(value, span)
        case "price":
            return _price(value, span)
        case "date":
            return _date(value)
        case "time":
            return _time(value, span)
        case "digits":
            return _digits(value)
        case "spelling":
            return ", ".join(_MARK_NAMES.get(letter, letter) for letter in value)
        case "name":
            return _name(value)
        case "text":
            return _text(value)
    return value
