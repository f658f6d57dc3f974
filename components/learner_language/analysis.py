"""What the models found in one turn. Its JSON form is the output of `uptake analyze`."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import astuple

from components.learner_language.words import Word

Role = Literal["fluent", "edit", "reparandum"]
RepairKind = Literal["repetition", "correction", "revision", "restart"]


class TaggedWord(Word, frozen=True, kw_only=True):
    role: Role

    @property
    def untagged(self) -> Word:
        return Word(*astuple(self)[:-1])


class Repair(Struct, frozen=True):
    start: int
    """The first abandoned word."""
    onset: int
    """The first word said in its place."""
    kind: RepairKind


def covered(start: int, end: int) -> range:
    """The places that an edit is about. A missing word is about the one after it."""
    return range(start, max(end, start + 1))


class GrammarError(Struct, frozen=True):
    start: int
    end: int
    correction: str
    type: str
    confidence: float
    raised: bool = field(name="raise")
    """Whether we are sure enough, of the grammar and of what was said, to bring it up."""

    def applied(self, words: Sequence[str]) -> list[str]:
        return [*words[: self.start], *self.correction.split(), *words[self.end :]]


class SelfCorrection(Struct, frozen=True):
    """An error that the learner mended without help."""

    said: str
    mended: str
    at: int | None = None
    """Where the mended words start, among the fluent ones."""
    clause: str = ""
    """The whole clause as it then stood, if it was good English."""


class Analysis(Struct, frozen=True):
    words: tuple[TaggedWord, ...]
    repairs: tuple[Repair, ...]
    errors: tuple[GrammarError, ...]
    fluent: str
    complete: float
    order: tuple[int, ...]
    """The fluent words' places in reading order: a word mended as an afterthought goes where it belongs."""
    self_corrections: tuple[SelfCorrection, ...]
    doubtful: tuple[int, ...] = ()
    """Places, counted among the fluent words, that the tutor should not hold up as good English."""
    breaks: tuple[int, ...] = ()
    """Places, counted in the same way, before which a writer would put punctuation."""

    @property
    def fluent_words(self) -> list[TaggedWord]:
        return [self.words[i] for i in self.order]

    @property
    def fluent_keys(self) -> list[str]:
        return [word.key for word in self.fluent_words]

    @property
    def fluent_errors(self) -> list[GrammarError]:
        """The errors, with places counted among the fluent words."""
        rank = {place: i for i, place in enumerate(self.order)}
        moved = []
        for error in self.errors:
            start = rank.get(error.start, len(self.order))
            end = start + sum(place in rank for place in range(error.start, error.end))
            moved.append(GrammarError(start, end, error.correction, error.type, error.confidence, error.raised))
        return moved
