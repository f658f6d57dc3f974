"""Numbers and prices."""

import re
from dataclasses import dataclass
from decimal import Decimal

from components.detail_values.figures import in_figures, tokens

_TIMES = {"dozen": 12, "hundred": 100, "thousand": 1000, "k": 1000, "grand": 1000, "million": 10**6, "billion": 10**9}
_TOO_LARGE = 10**12
_HEDGE = re.compile(r"^(?:(?:about|around|just|only|maybe|exactly|the|number) )+| (?:only|please)$")
# These are numbers only when they are the whole span. The last few are a recogniser's spellings.
_ALONE = {
    word: number
    for number, words in [
        (0, "none"),
        (1, "a|an|single|a single|once|me|myself|alone|won"),
        (2, "couple|a couple|a couple of|couple of|pair|a pair|a pair of|both|twice|to|too"),
        (3, "tree"),
        (4, "for|fore"),
        (8, "ate"),
    ]
    for word in words.split("|")
}


@dataclass(frozen=True)
class Currency:
    one: str
    many: str
    hundredth: str = ""
    hundredths: str = ""


_POUND, _DOLLAR = Currency("pound", "pounds", "penny", "pence"), Currency("dollar", "dollars", "cent", "cents")
_EURO, _RUPEE = Currency("euro", "euros", "cent", "cents"), Currency("rupee", "rupees")
_CURRENCIES = {
    **dict.fromkeys("£ pound pounds quid gbp".split(), _POUND),
    **dict.fromkeys("$ dollar dollars buck bucks usd".split(), _DOLLAR),
    **dict.fromkeys("€ euro euros eur".split(), _EURO),
    **dict.fromkeys("₹ rupee rupees".split(), _RUPEE),
    **dict.fromkeys("kr krone krona".split(), Currency("crown", "crowns")),
    **dict.fromkeys("franc francs chf".split(), Currency("franc", "francs")),
    **{word: Currency(word, word) for word in "yen yuan won baht rand lira kroner kronor reais naira zloty".split()},
    **{
        word + ending: Currency(word, word + "s")
        for word in "peso dirham dinar riyal rouble ruble crown shekel shilling".split()
        for ending in ("", "s")
    },
}
_COINS = {
    **dict.fromkeys("p pee pence pences penny pennies".split(), _POUND),
    **dict.fromkeys("c ¢ cent cents".split(), Currency("", "", "cent", "cents")),
}
_SIGNS = "$£€¥₹"


def amount(figures: str) -> Decimal | None:
    """One quantity, from `in_figures`: "1,200", "2 and a half", "3 point 5 million"."""
    if figures == "half 1000000":
        return Decimal(500_000)
    figures = re.sub(r"^(?:a )?half(?: an?)?\b", "0.5", figures)
    figures = re.sub(r"^(?:a )?(?=dozen|grand)", "1 ", figures)
    figures = re.sub(r"^(\d+) and (?:a )?half", r"\1.5", figures)
    if spoken := re.fullmatch(r"(\d+) (?:point|comma|dot)((?: (?:\d+|oh))+)", figures):
        decimals = spoken[2].replace("oh", "0").replace(" ", "")
        # In "one point five million", the last two words were read as one number.
        scale = re.search(r"(?<=[1-9])(?:000)+$", decimals)
        figures = f"{spoken[1]}.{decimals}"
        if scale:
            return Decimal(figures) * 10 ** len(scale[0])
    if re.fullmatch(r"[1-9]\d{0,2}(?: \d{3})? 000", figures):
        figures = figures.replace(" ", "")
    # "1.200" is not matched: it is twelve hundred in much of the world.
    found = re.fullmatch(rf"(\d+|[1-9]\d{{0,2}}(?:,\d{{3}})+)(?:[.,](\d\d?))?(?: ({'|'.join(_TIMES)}))?", figures)
    if not found:
        return None
    return Decimal(f"{found[1].replace(',', '')}.{found[2] or 0}") * _TIMES.get(found[3], 1)


def read_number(span: str) -> str | None:
    figures = _HEDGE.sub("", in_figures(span))
    if figures in _ALONE:
        return str(_ALONE[figures])
    # A room is said figure by figure, and a year in pairs. "Two three" may be a range, or a change of mind.
    if re.fullmatch(r"[1-9](?: (?:\d|oh?)){2,5}|(?:19|20) (?:[1-9]\d|oh \d)", figures):
        return re.sub("oh?", "0", figures).replace(" ", "")
    sign, figures = ("-", figures.split(" ", 1)[1]) if figures.startswith(("- ", "minus ")) else ("", figures)
    number = amount(re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", figures))
    return None if number is None or number >= _TOO_LARGE else f"{sign}{number.normalize():f}"


def currency_in(span: str) -> Currency | None:
    words = tokens(span)
    return next((names[word] for names in (_CURRENCIES, _COINS) for word in words if word in names), None)


def _price(figures: str) -> Decimal | None:
    """`figures` has "UNIT" for any currency, and "COIN" for its hundredth."""
    if coins := re.fullmatch(r"(\d{1,3}) COIN", figures):
        return Decimal(coins[1]) / 100
    if halved := re.fullmatch(r"(\d+) UNIT and (?:a )?half", figures):
        return Decimal(halved[1]) + Decimal("0.5")
    # "Twenty thirty pounds" is a range.
    if (tens := re.fullmatch(r"(\d)0 (\d)0 UNIT", figures)) and int(tens[2]) - int(tens[1]) == 1:
        return None
    parts = (
        re.fullmatch(r"([\d,]+) UNIT (?:and )?(?:oh )?(\d\d?)(?: COIN)?", figures)
        or re.fullmatch(r"(\d+) (?:and )?(\d\d?) COIN", figures)
        or re.fullmatch(r"(?:UNIT )?(\d\d?) (?:(?:oh|0) (?=\d\b)|(?=\d\d))(\d\d?)(?: UNIT)?", figures)
    )
    if parts:
        units = amount(parts[1])
        return None if units is None else units + Decimal(parts[2]) / 100
    return amount(re.sub(r"^UNIT | UNIT$|(?<=\.\d\d) COIN$", "", figures))


def read_price(span: str, after: str) -> str | None:
    words = _HEDGE.sub("", in_figures(span)).split()
    if len({_CURRENCIES[word] for word in words if word in _CURRENCIES}) > 1:
        return None
    if words and words[-1].isdigit():
        words += [word for word in tokens(after)[:1] if word in _COINS]
    figures = " ".join(
        "UNIT" if word in _CURRENCIES or word in _SIGNS else "COIN" if word in _COINS else word for word in words
    )
    figures = re.sub(r"\b(?:us|american|canadian|australian|british|swiss) (?=UNIT)", "", figures)
    figures = re.sub(r"^(\w+)(?= UNIT)", lambda word: str(_ALONE.get(word[1], word[1])), figures)
    figures = re.sub(r"^(?:a )?(fiver|tenner)$", lambda note: "5" if note[1] == "fiver" else "10", figures)
    # No price has three decimals, so the dot in "1.200" marks the thousands.
    figures = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+\b", lambda whole: whole[0].replace(".", ""), figures)
    price = _price(figures)
    if price is None or price >= _TOO_LARGE:
        return None
    return f"{price:.2f}".removesuffix(".00")
