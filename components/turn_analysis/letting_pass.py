"""Reasons to let an error pass: it may be a mishearing, a homophone, a filler or a typing slip."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import OSA

from components.disfluency_tagging.features import usual_secs
from components.grammar_checking.checker import GrammarChecker
from components.grammar_checking.edits import standard_spelling
from components.grammar_checking.model_input import Sentence
from components.learner_language.analysis import GrammarError
from components.learner_language.inflection import dictionary_lemmas, inflect, is_made_up_form, root, same_word
from components.learner_language.word_classes import DETERMINERS, FUNCTION_WORDS, HELPING_VERBS, SOUNDS_LIKE, words_of
from components.learner_language.word_levels import is_everyday_verb
from components.learner_language.words import SURE_OF_WORD, Word, gap_secs, is_break

SOUND_BELOW = 0.08
GOES_TO = words_of("go come get walk drive back way")
NUMBER_LIKE = {word for number in ("one", "two", "four", "eight") for word in SOUNDS_LIKE[number]}
FILLER_LIKE = words_of("a an on and the of for am are or her up in")


def stands(error: GrammarError, words: Sequence[Word], checker: GrammarChecker) -> bool:
    """Whether the error is surely the learner's grammar. `words` are the fluent ones."""
    near = range(max(0, error.start - 1), min(len(words), error.end + 1))
    if not all(_is_surely_heard(words[i]) for i in near):
        return False
    keys = [word.key for word in words]
    said, meant = keys[error.start : error.end], error.correction.split()
    # An article or a number depends on the word beside it.
    resting_on = near if error.type in ("articles", "plurals", "agreement") else range(error.start, error.end)
    if _is_spelling(said, meant, words[error.start : error.end]) or any(
        _is_typo(words[i], checker) for i in resting_on
    ):
        return False
    if all(words[i].conf is None for i in near):
        return True  # The model has learnt to read past a typist's homophones.
    if NUMBER_LIKE.intersection(said) and DETERMINERS.intersection(meant):
        return False  # Where "a" belongs, a number does too: "to ticket" was "two ticket".
    return not any(_is_sound(other, at, checker) for other, at in _other_readings(words, error))


def _is_surely_heard(word: Word) -> bool:
    return not word.unconfirmed and (word.conf is None or word.conf >= SURE_OF_WORD)


def _is_spelling(said: list[str], meant: list[str], words: Sequence[Word]) -> bool:
    """Whether the correction sounds the same, or is another word a keystroke away."""
    if "".join(said).replace("'", "").replace("-", "") == "".join(meant).replace("'", "").replace("-", ""):
        return True
    if len(said) != 1 or len(meant) != 1:
        return False
    old, new = said[0], meant[0]
    related = same_word(old, new) or {old, new} <= FUNCTION_WORDS | {"no", "not"}
    return new in SOUNDS_LIKE.get(old, ()) or (words[0].conf is None and not related and OSA.distance(old, new) == 1)


def _is_typo(word: Word, checker: GrammarChecker) -> bool:
    """An unknown word: we cannot tell what was meant, nor what should stand beside it."""
    parts = standard_spelling(word.key).replace("n't", "").split("'")[0].split("-")
    return not all(checker.knows(part) or dictionary_lemmas(part) or is_made_up_form(part) for part in parts)


def _may_be_filler(words: Sequence[Word], at: int) -> bool:
    word = words[at]
    if word.conf is None or word.key not in FILLER_LIKE:
        return False
    drawn_out = (word.end or 0.0) - (word.start or 0.0) > 1.8 * usual_secs(word.key)
    apart = (
        at + 1 == len(words) or gap_secs(word, words[at + 1]) > 0.15 or (at > 0 and is_break(words[at - 1], word, 0.25))
    )
    return word.key == "a" or drawn_out or apart  # "a" and "uh" are one sound.


def _could_be_meant(other: str, keys: list[str], at: int, error: GrammarError) -> bool:
    """The model finds no fault in "I can too swim" or "I'd like to ticket", but nobody means them."""
    before, after = "".join(keys[max(0, at - 1) : at]), "".join(keys[at + 1 : at + 2])
    if other == "too" and error.type == "verb forms":
        return not after
    if other == "two" and error.type != "plurals":
        return after != inflect(after, "VB")
    if other == "know" and error.type == "negation":
        return not is_everyday_verb(after) and after not in HELPING_VERBS
    if other in ("to", "too") and error.type == "plurals":
        return other == "to" and (is_everyday_verb(after) or root(before) in GOES_TO)
    return True


def _other_readings(words: Sequence[Word], error: GrammarError) -> Iterator[tuple[list[str], int]]:
    keys = [word.key for word in words]
    first, last = max(0, error.start - 8), error.end + 8
    for at in range(max(0, error.start - 1), min(len(keys), max(error.end, error.start + 1))):
        readings = [[other] for other in SOUNDS_LIKE.get(keys[at], ()) if _could_be_meant(other, keys, at, error)]
        for reading in readings + ([[]] if _may_be_filler(words, at) else []):
            yield [*keys[first:at], *reading, *keys[at + 1 : last]], at - first


def _is_sound(words: list[str], at: int, checker: GrammarChecker) -> bool:
    return not words or bool(checker.read(Sentence(tuple(words))).wrong[max(0, at - 1) : at + 3].max() < SOUND_BELOW)
