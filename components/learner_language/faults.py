"""An error with the words around it, as it is quoted, stored and tried again."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from components.learner_language.analysis import Analysis, GrammarError
from components.learner_language.clauses import clause_around
from components.learner_language.rewriting import as_inside_a_sentence, opens_sentence, rewritten
from components.learner_language.word_classes import PREPOSITIONS, with_capital
from components.learner_language.words import closing_mark, plain

LIKELY = 0.4
"""A correction that is not sure enough to bring up is still made in a sentence that is held up as right."""


class ErrorInClause(Struct, frozen=True, omit_defaults=True):
    """`words` are as they were said, and the errors' places count among them."""

    turn: int
    words: tuple[str, ...]
    error: GrammarError
    others: tuple[GrammarError, ...] = ()
    question: str = ""
    """The tutor's line that the words answered."""

    @property
    def keys(self) -> list[str]:
        return [plain(word) for word in self.words]

    @property
    def right(self) -> list[str]:
        return corrected(self.words, (self.error, *self.others))

    @property
    def right_place(self) -> range:
        """Where the correction stands in `right`."""
        earlier = [other for other in self.others if (other.start, other.end) < (self.error.start, self.error.end)]
        start = self.error.start + sum(len(e.correction.split()) - (e.end - e.start) for e in earlier)
        return range(start, start + len(self.error.correction.split()))


def corrected(words: Sequence[str], errors: Iterable[GrammarError]) -> list[str]:
    result = list(words)
    for error in sorted(errors, key=lambda error: (error.start, error.end), reverse=True):
        result = rewritten(result, error.start, error.end, error.correction.split())
    return result


def moved(error: GrammarError, by: int) -> GrammarError:
    return replace(error, start=error.start + by, end=error.end + by)


def quoted(words: Sequence[str], breaks: Sequence[int], clause: range) -> tuple[str, ...]:
    """With a capital only for a name, and no punctuation but inner commas and a question's mark."""
    shown, shouted = [], all(word == word.upper() for word in words)
    for at in clause:
        key, place = plain(words[at]), words[at].lower().find(plain(words[at]))
        own = key if shouted or place < 0 else words[at][place : place + len(key)]
        own = as_inside_a_sentence(own) if opens_sentence(words, at) else own if own != key else with_capital(key)
        mark = closing_mark(words[at])
        shown.append(own + ("?" * (mark == "?") if at == clause[-1] else "," * bool(mark and at + 1 in breaks)))
    return tuple(shown)


def error_in_clause(heard: Analysis, error: GrammarError, turn: int = 0, question: str = "") -> ErrorInClause:
    """`error` is one of the `fluent_errors`."""
    words, errors = [word.shown for word in heard.fluent_words], heard.fluent_errors
    clause = clause_around(words, heard.breaks, error.start, error.end)
    for other in errors:  # A clause never ends inside another error.
        if other.start < clause.stop and clause.start < other.end:
            clause = range(min(clause.start, other.start), max(clause.stop, other.end))
    others = [other for other in errors if other != error and (other.raised or other.confidence >= LIKELY)]
    # A closing phrase that is wrong in a way that we cannot mend is left off.
    unknown = [e.start for e in errors if e != error and e not in others and error.end < e.start < clause.stop]
    phrases = [
        at
        for at in range(error.end + 2, min(unknown, default=0) + 1)
        if plain(words[at - (at == len(words))]) in PREPOSITIONS
    ]
    clause = range(clause.start, max(phrases, default=clause.stop))
    ends_turn = clause.stop == len(words)
    inside = [e for e in others if clause.start <= e.start < clause.stop + ends_turn and e.end <= clause.stop]
    return ErrorInClause(
        turn,
        quoted(words, heard.breaks, clause),
        moved(error, -clause.start),
        tuple(moved(other, -clause.start) for other in inside),
        question,
    )


def sound_clause(heard: Analysis, at: int) -> tuple[str, ...] | None:
    """The clause around a fluent word, if nothing in it may be wrong."""
    words = [word.shown for word in heard.fluent_words]
    clause = clause_around(words, heard.breaks, at, at + 1)
    doubts = [*heard.doubtful, *(error.start for error in heard.fluent_errors)]
    sound = not any(min(place, len(words) - 1) in clause for place in doubts)
    return quoted(words, heard.breaks, clause) if sound else None
