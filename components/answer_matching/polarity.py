"""Yes or no. Embeddings put "I am" and "I'm not" side by side."""

import re
from collections.abc import Sequence
from itertools import pairwise

from components.learner_language.word_classes import FUNCTION_WORDS, words_of

YES, NO, NEITHER = 1, -1, 0

NEGATORS = words_of("no not never nothing nobody none neither nope nah without")
_AFTER_ALSO = FUNCTION_WORDS - {"much", "many", "few", "little"} | {"please", "thanks", "thank"}
_AGREES = re.compile(
    r"(yes|yeah|yep|yup|sure|of course|certainly|definitely|absolutely|okay|ok|all right|alright|why not|no problem)\b"
    r"(?! (i am afraid )?not\b)"
)
_REFUSES = re.compile(r"(no|nope|nah|not really|not yet|never|unfortunately|(i am )?(so |really )?(sorry|afraid))\b")
_OPENERS = re.compile(r"^((oh|well|hmm|actually|hello|hi|thanks|thank you|so) )+")
_NOT_NEGATIVE = re.compile(
    r"\b(not bad|not too bad|not mind|not wait|why not|why do not|no problem|no worries|or not)\b"
)


def opening(words: Sequence[str]) -> int:
    """Whether the words begin by agreeing or refusing. Contractions must be spelt out."""
    text = _OPENERS.sub("", " ".join(words))
    if _AGREES.match(text):
        return NO if re.search(r"\bbut (i|we) (\w+ )?(not|have to|must|am busy)\b", text) else YES
    return NO if _REFUSES.match(text) and not text.startswith("sorry") else NEITHER


def negated(words: Sequence[str]) -> bool:
    """ "Too late" says no as well."""
    rest = _NOT_NEGATIVE.sub("", " ".join(words)).split()
    return bool(NEGATORS & set(rest) - {"without"}) or any(
        a == "too" and b not in _AFTER_ALSO for a, b in pairwise(rest)
    )


def polarity(words: Sequence[str]) -> int:
    """A plain statement counts as yes."""
    return opening(words) or (NO if negated(words) else YES)
