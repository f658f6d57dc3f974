"""Phone numbers, codes and spellings, which are said a character at a time."""

import re
import unicodedata

from components.detail_values.figures import SMALL, in_figures
from components.learner_language.words import is_hesitation

# Each letter's names as a recogniser writes them, and last its word in the radio alphabet.
_LETTER_NAMES = (
    "a ay aye alfa alpha|b be bee bravo|c see sea cee charlie|d dee delta|e ee echo|f ef eff foxtrot|g gee golf|"
    "h aitch haitch hotel|i eye india|j jay juliett juliet|k kay kilo|l el ell elle lima|m em mike|n en november|"
    "o oh owe oscar|p pee pea papa|q cue queue quebec|r are ar romeo|s es ess sierra|t tee tea tango|"
    "u you yu uniform|v vee victor|w whisky whiskey|x ex xray|y why wye yankee|z zed zee zulu"
)
_LETTERS = {name: names[0].upper() for names in _LETTER_NAMES.split("|") for name in names.split()}
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
_MARKS = {"hyphen": "-", "dash": "-", "apostrophe": "'", "space": " ", "dot": ".", "underscore": "_"}
_SPARE = {"capital", "small", "letter", "then", "and"}
_COMMON_WORDS = set("no so or is it my to of in on at as we me he do if up us am an by go".split())
_CLUE = re.compile(r"\b([^\W\d]+),? (?:for|as in|as|like in|like|of) ([^\W\d]{2,})", re.IGNORECASE)


def _clued_letter(found: re.Match[str]) -> str:
    """ "N for November" is N. The letter of "M for November" was misheard or is mistaken, so it is left unread."""
    letter = _LETTERS.get(found[1].lower(), "")
    return letter if letter == found[2][0].upper() else found[0]


def _words(span: str) -> list[str]:
    span = re.sub(r"(?i)\bx-ray\b", "xray", unicodedata.normalize("NFKC", span))
    span = re.sub(r"(?i)\bdouble[ -](?:you|u)\b", "W", span)
    words = re.findall(r"[^\W_]+|\+", span)
    said = [word for word in words if word.isupper() or word.lower() in _LETTERS or not is_hesitation(word.lower())]
    return [word for word in _CLUE.sub(_clued_letter, " ".join(said)).split() if word.lower() != "capital"]


def _repeated(pieces: list[str]) -> str | None:
    """Joins the pieces, writing out each "double" and "triple"."""
    written, times = "", 1
    for piece in pieces:
        if times > 1 and piece in _REPEATS:
            return None
        if piece in _REPEATS:
            times = _REPEATS[piece]
        else:
            written, times = written + piece[0] * times + piece[1:], 1
    return written if written and times == 1 else None


def read_spelling(span: str) -> str | None:
    typed = span.strip(" .,!?").replace("’", "'")
    if re.fullmatch(r"(?:[^\W\d_]')?[^\W\d_]{2,}(?:-[^\W\d_]{3,})?", typed) and not typed.lower().startswith("double"):
        return None if is_hesitation(typed.lower()) else typed.upper()
    words = _words(typed.replace("'", " apostrophe "))
    pieces, whole = [], []
    for word in words:
        key = word.lower()
        if key in _REPEATS:
            pieces.append(key)
        elif word.isalpha() and (len(word) == 1 or (word.isupper() and len(word) == 2 and key not in _LETTERS)):
            pieces.append(word.upper())
        elif key in _LETTERS or key in _MARKS:
            pieces.append(_LETTERS.get(key) or _MARKS[key])
        elif key not in _SPARE:
            whole.append(word)
    letters = _repeated(pieces)
    # The name may be said beside its letters. Any other word may be a misheard letter.
    if not whole or "".join(whole).upper() == letters:
        return letters if letters and any(map(str.isalpha, letters)) else None
    is_typed_name = whole == words and all(word.isalpha() and word[0].isupper() for word in words)
    return " ".join(words).upper() if is_typed_name else None


def _in_groups(words: list[str]) -> list[str]:
    """Number words as figures. "Nine hundred one two" is 900 1 2, and "nine hundred and one" is 901.

    Unsure figures are a "?", which no code may hold.
    """
    units = "|".join(word for word, number in SMALL.items() if number < 10)
    said = " ".join(words)
    # With more groups to follow, "eight hundred twenty ..." may go on from 800 or from 820.
    if re.search(r"hundred (?!and)\w+(?:ty|teen) \w+ \w", said):
        return ["?"]
    groups = re.split(rf"(?:(?<=hundred)|(?<=thousand)) (?=(?:{units})\b)", said)
    return [figure for group in groups for figure in in_figures(group).split()]


def read_digits(span: str) -> str | None:
    pieces: list[str] = []
    spoken: list[str] = []
    words = _words(span)
    for place, word in enumerate(words):
        key = word.lower()
        # A recogniser may write "to" for two. Between two long numbers, it is the word.
        if key in ("to", "too", "for") and all(w.lower() in SMALL or len(w) == 1 for w in words[:place][-1:]):
            key = "four" if key == "for" else "two"
        if key in SMALL or key in ("hundred", "thousand") or (key == "and" and spoken):
            spoken.append(key)
            continue
        pieces += _in_groups(spoken)
        spoken = []
        if key in _REPEATS:
            pieces.append(key)
        elif key in ("+", "plus"):
            pieces.append("+")
        elif key in ("oh", "o", "nought"):
            pieces.append("o" if key == "o" else "0")
        elif key in _LETTERS:
            pieces.append(_LETTERS[key])
        elif word.isupper() or not word.isalpha() or _is_initials(key):
            pieces.append(word.upper())
        elif key not in (*_SPARE, "dash", "hyphen", "space", "slash", "dot"):
            return None
    code = _repeated([piece for piece in pieces + _in_groups(spoken) if piece != "and"]) or ""
    # A lone "o" is a letter only in a code that has others.
    code = code.replace("o", "O" if re.search("[A-Z]", code) else "0")
    is_spelt = any(map(str.isdigit, code)) or span.isupper() or all(len(word) == 1 for word in words)
    return code if is_spelt and re.fullmatch(r"\+[0-9]+|[0-9A-Z]+", code) else None


def _is_initials(word: str) -> bool:
    return word not in _COMMON_WORDS and (len(word) == 2 or (len(word) < 5 and not re.search("[aeiouy]", word[1:])))
