"""Usage that is standard in British, American or everyday spoken English, though the model's data mark it wrong.

These only ever keep the tutor quiet.
"""

import re
from collections.abc import Sequence

from components.learner_language.analysis import GrammarError

_SERVED = "coffee|tea|beer|water|juice|wine|coke|soda|lemonade|sugar|soup|salad|pizza|cream|chocolate|espresso"
_ACCEPTED = {
    "agreement": (
        r"(team|family|government|staff|police|band|company|class|crew|audience|committee|council|couple|group|public"
        r"|management|club|crowd|army|majority) (all |also |always |never )?(are|were|have|do|\w+n't|\w+[^s ])",
        r"there's (\w+ )?\w+",
        r"(if|wish) (i|he|she|it|there) were",
        r"(none|neither|either) of (\w+ ){1,2}\w+",
    ),
    "plurals": (
        rf"(?<!\ba )(?<!one )({_SERVED})s",
        r"(kinds|sorts|types) of \w+",
        r"(sport|sports|maths|math|fruit|accommodation|accommodations)",
        r"(on|for) (holiday|vacation)",
    ),
    "articles": (
        rf"an? (\w+ )?({_SERVED})",
        r"(in|to|from|at|into) (the )?(hospital|university|college|church|prison|future)",
        r"(have|has|had|got) (a |an |the )?(flu|toothache|backache|earache|stomachache|stomach ache)",
        r"(play|plays|played|playing) (the )?(piano|guitar|violin|drums|flute)",
        r"in (the )?(spring|summer|autumn|fall|winter)",
    ),
    "prepositions": (
        r"(at|on) (the )?weekends?",
        r"different (to|from|than) \w+",
        r"(in|on) (the|my|our|this) (street|team)",
        r"(write|wrote|writing) (to )?(me|you|him|her|us|them)",
        r"((meet|met) with|(talk|talked|speak|spoke) (with|to)) \w+",
        r"(monday|tuesday|wednesday|thursday|friday) (through|to) \w+day",
        r"(stay|stayed|staying|am|is|are|be) (at )?home",
    ),
    "verb forms": (
        r"(gotten|learnt|burnt|dreamt|spelt|smelt|spilt|spoilt|dove|snuck)",
        r"(go|come) (get|see|have|find|buy|check|visit|take|eat|pick)",
        r"(help|helps|helped) (me |you |him |her |us |them )?(to )?(?!\w+(ing|ed)\b)\w+",
        r"(wanna|gonna|gotta) \w+",
    ),
    "tense": (r"(just|already) (\w+ed|ate|had|did|got|saw|left|came|went|bought|paid|told)", r"did \w+ (\w+ ){1,3}yet"),
    "pronouns": (r"(than|as|it's|is) (me|him|her|us|them)$", r"me (too|neither)"),
}
_PATTERNS = {kind: [re.compile(rf"(?<!\S)(?:{p})(?!\S)") for p in patterns] for kind, patterns in _ACCEPTED.items()}


def is_accepted(error: GrammarError, words: Sequence[str]) -> bool:
    """Whether the error lies within one of the accepted phrases."""
    if error.type == "articles" and {error.correction, *words[error.start : error.end]} == {"a", "an"}:
        return False
    text = " ".join(words)
    start = len(" ".join([*words[: error.start], ""]))
    end = start + len(" ".join(words[error.start : error.end]))
    found = (match for pattern in _PATTERNS.get(error.type, ()) for match in pattern.finditer(text))
    # A word that is missing before the phrase is not part of it.
    return any(match.start() + (start == end) <= start and end <= match.end() for match in found)
