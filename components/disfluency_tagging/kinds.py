"""What kind of repair it is, found by comparing the abandoned words with those said instead."""

from collections.abc import Sequence

from components.learner_language.analysis import RepairKind
from components.learner_language.inflection import same_word
from components.learner_language.word_classes import GRAMMAR_WORDS, PERSONS, expanded

OPPOSITES = ({"to", "from"}, {"more", "less"}, {"this", "that"}, {"these", "those"}, {"can", "must"})


def _alike(first: str, second: str) -> bool:
    return same_word(first, second) or any({first, second} <= person for person in PERSONS)


def _content(words: Sequence[str]) -> list[str]:
    return ["not" if word == "no" else word for word in expanded(list(words)) if word not in GRAMMAR_WORDS]


def _repeats(said: Sequence[str], after: Sequence[str]) -> bool:
    """The last abandoned word may be a fragment, as in "medi medical" and "I, I'm"."""
    if len(after) < len(said) or list(said[:-1]) != list(after[: len(said) - 1]):
        return False
    last, again = said[-1], after[len(said) - 1]
    return last == again or (again.startswith(last) and not _alike(last, again) and (last, again) != ("a", "an"))


def mended_length(said: Sequence[str], after: Sequence[str]) -> int | None:
    """How many words of `after` say the same as `said` in another form, if they do."""
    meant = _content(said)
    sizes = sorted(range(max(1, len(said) - 2), min(len(after), len(said) + 3) + 1), key=lambda n: abs(n - len(said)))
    for size in sizes:
        again = after[:size]
        if any(pair == set(said) ^ set(again) for pair in OPPOSITES):
            return None
        unmatched = _content(again)
        if len(unmatched) != len(meant):
            continue
        for word in meant:
            if match := next((other for other in unmatched if _alike(word, other)), None):
                unmatched.remove(match)
        if not unmatched:
            return size
    return None


def repair_kind(said: Sequence[str], after: Sequence[str], has_cue: bool) -> RepairKind:
    """`has_cue` says that the learner announced it, with "no" or "I mean" and the like."""
    if not said or _repeats(said, after):
        return "repetition"
    if mended_length(said, after):
        return "correction"
    shares_a_word = any(_alike(word, other) for word, other in zip(said, after, strict=False))
    return "revision" if has_cue or shares_a_word or len(_content(said)) == len(said) == 1 else "restart"
