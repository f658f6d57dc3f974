"""From the words that give a detail to its value."""

import re

from components.detail_values.amounts import read_number, read_price
from components.detail_values.characters import read_digits, read_spelling
from components.detail_values.dates import read_date
from components.detail_values.times import read_time
from components.learner_language.words import is_hesitation

# No number, date or code is longer, and the limit keeps every reader quick.
_LONGEST_SPAN = 300
_CONTEXT_LETTERS = 80
# A name that is given in two clauses has the second one's opening inside it, or a sentence's end.
_CLAUSE_OPENING = re.compile(r"(?i),? (?:and )?(?:my|the) (?:\w+ ){1,2}is\b")
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3})(?<!Mrs|rof)[.!?] .*")


def _own_words(span: str, is_name: bool) -> str | None:
    def is_pause(word: str) -> bool:
        # Capitals set "ER", and the surname "Um", apart from a pause.
        return is_hesitation(word.lower()) and not (word.isupper() or (is_name and word.istitle()))

    words = " ".join(word for word in span.split() if not is_pause(word.strip(".,…!?"))).strip(" .,;:…!?")
    return words if any(map(str.isalnum, words)) else None


def value_of(kind: str, span: str, after: str = "", before: str = "") -> str | None:
    """None when the words give no one sure value, since asking again is better than a wrong one.

    `before` and `after` are the rest of the turn: a span may stop short of "pm" or "pence".
    """
    if kind == "name":
        return _own_words(_SENTENCE_END.sub("", _CLAUSE_OPENING.sub("", span)), is_name=True)
    if kind == "text":
        return _own_words(span, is_name=False)
    if len(span) > _LONGEST_SPAN:
        return None
    after, before = after[:_CONTEXT_LETTERS], before[-_CONTEXT_LETTERS:]
    # The span stopped short: "two" of "two hundred".
    if kind in ("number", "price") and re.match(r"(?i) (?:hundred|thousand|million|dozen|and a half)\b", after):
        return None
    match kind:
        case "number":
            return read_number(span)
        case "price":
            return read_price(span, after)
        case "date":
            return read_date(span)
        case "time":
            return read_time(span, after, before)
        case "digits":
            return read_digits(span)
        case "spelling":
            return read_spelling(span)
    return None
