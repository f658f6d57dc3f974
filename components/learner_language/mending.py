"""Where a few words, said on their own, belong in a sentence said before: "yesterday I go home ... went"."""

from collections.abc import Sequence

from components.learner_language.analysis import GrammarError
from components.learner_language.inflection import same_word
from components.learner_language.word_classes import HELPING_VERBS, expanded


def _changed(sentence: Sequence[str], error: GrammarError) -> range:
    """The words of the corrected sentence that show the fix. A dropped word shows in the word after it."""
    size = len(error.correction.split())
    start = error.start if size or error.end < len(sentence) else error.start - 1
    return range(start, start + max(size, 1))


def span_fixed_by(fragment: Sequence[str], sentence: Sequence[str], error: GrammarError) -> tuple[int, int] | None:
    """The words of `sentence` that `fragment` says again, with `error` corrected."""
    right, changed = error.applied(sentence), _changed(sentence, error)
    grown = len(right) - len(sentence)
    for start in range(max(0, changed.stop - len(fragment)), changed.start + 1):
        if right[start : start + len(fragment)] == list(fragment):
            return start, start + len(fragment) - grown
    return None


def span_in_another_form(fragment: Sequence[str], sentence: Sequence[str]) -> tuple[int, int] | None:
    """The latest words of `sentence` that `fragment` repeats, with at least one in a new form."""
    if all(word in HELPING_VERBS for word in fragment):  # More likely the sentence going on.
        return None
    for start in reversed(range(len(sentence) - len(fragment) + 1)):
        said = list(sentence[start : start + len(fragment)])
        if said != list(fragment) and all(map(same_word, said, fragment)):
            return start, start + len(fragment)
    return None


def contains(words: Sequence[str], part: Sequence[str]) -> bool:
    """Whether `part` stands in `words`, taking "I'm" and "I am" for the same."""
    return bool(part) and f" {' '.join(expanded(list(part)))} " in f" {' '.join(expanded(list(words)))} "
