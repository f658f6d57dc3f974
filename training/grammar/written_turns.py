"""The model-written turns as examples of grammar: those with their errors marked, and those with a good form."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from components.grammar_checking.model_input import Sentence
from components.learner_language.rewriting import rewritten
from components.learner_language.words import hesitations, plain, plain_words, split_text
from training.corpora import english
from training.corpora.nict import LabelledError
from training.corpora.turns import NEED_BRACKETS, written_steps
from training.disfluency.look_alikes import MAY_HOLD_A_REPAIR
from training.grammar.labels import ANY_TYPE, MAX_SWAPPED

NOT_ENGLISH = ("unrelated", "foreign", "unfinished", *NEED_BRACKETS)
MOST_CHANGED = 0.6


@dataclass(frozen=True)
class LabelledTurn:
    words: list[str]
    """Fluent, and as they were written."""
    errors: list[LabelledError]
    question: str = ""

    @property
    def sentence(self) -> Sentence:
        return Sentence(tuple(self.words), self.question)


def _fluent(text: str) -> list[str]:
    words = split_text(text.replace("[", "").replace("]", ""))
    return [word.shown for word, hesitant in zip(words, hesitations(words), strict=True) if not hesitant]


def differences(said: list[str], meant: list[str]) -> list[LabelledError]:
    """Each stretch that differs is an error. A word that is dropped and put in again nearby makes one error."""
    old, new = [plain(word) for word in said], [plain(word) for word in meant]
    spans: list[list[int]] = []
    for kind, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        before = spans[-1] if spans else None
        if (
            before
            and start - before[1] <= MAX_SWAPPED
            and sorted(old[before[0] : end]) == sorted(new[before[2] : last])
        ):
            before[1], before[3] = end, last
        else:
            spans.append([start, end, first, last])
    return [LabelledError(start, end, " ".join(meant[first:last]), ANY_TYPE) for start, end, first, last in spans]


def with_good_forms() -> Iterator[LabelledTurn]:
    for step in written_steps():
        for turn in step.turns:
            if turn.label in NOT_ENGLISH or turn.kind in ("repair", "retry") or MAY_HOLD_A_REPAIR.search(turn.said):
                continue
            said = _fluent(turn.said)
            errors = differences(said, _fluent(turn.fixed)) if turn.fixed else []
            reworded = sum(e.end - e.start for e in errors) > max(3, MOST_CHANGED * len(said))
            if said and turn.kind != "misheard" and not reworded:
                yield LabelledTurn(said, errors, step.say)


def with_marks(files: str = "*") -> Iterator[LabelledTurn]:
    for turn in english.marked_turns(files):
        hesitant = hesitations(split_text(" ".join(turn.words)))
        kept = [at for at, role in enumerate(turn.roles) if role == "fluent" and not hesitant[at]]
        errors = [
            LabelledError(sum(at < start for at in kept), sum(at < end for at in kept), right, kind)
            for start, end, right, kind in turn.errors
            if plain_words(" ".join(turn.words[start:end])) != plain_words(right)
        ]
        if kept:
            yield LabelledTurn([turn.words[at] for at in kept], errors, turn.question)


def in_good_english(turn: LabelledTurn) -> LabelledTurn:
    words = list(turn.words)
    for error in reversed(turn.errors):
        words = rewritten(words, error.start, error.end, plain_words(error.correction))
    return LabelledTurn(words, [], turn.question)


def split(dev: bool) -> list[LabelledTurn]:
    return [turn for turn in (*with_good_forms(), *with_marks()) if english.is_dev(turn.question) == dev]
