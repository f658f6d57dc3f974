"""Words in, analysis out: the one road that typed, recorded and live speech all take."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from msgspec.structs import astuple, replace

from components.disfluency_tagging.kinds import mended_length, repair_kind
from components.disfluency_tagging.tagger import NOTHING_YET, DisfluencyTagger
from components.grammar_checking.checker import GrammarChecker, shared_checker
from components.grammar_checking.model_input import Sentence
from components.learner_language.analysis import (
    Analysis,
    GrammarError,
    Repair,
    Role,
    SelfCorrection,
    TaggedWord,
    covered,
)
from components.learner_language.inflection import root
from components.learner_language.mending import span_fixed_by, span_in_another_form
from components.learner_language.word_classes import FUNCTION_WORDS, GRAMMAR_WORDS, with_capital
from components.learner_language.words import Utterance, Word, is_break, is_hesitation
from components.model_runtime.sessions import weighed
from components.turn_analysis.letting_pass import stands
from components.turn_analysis.second_opinion import without_lists

AFTERTHOUGHT_WORDS = 5
AFTERTHOUGHT_REACH = 25
AFTERTHOUGHT_PAUSE_SECS = 0.4
CUE_WORDS = {"no", "sorry", "mean", "meant", "oh", "wait", "oops"}


@dataclass
class _Structure:
    roles: list[Role]
    repairs: list[tuple[int, int]]
    order: list[int]
    complete: float
    unsure: set[int]


class Analyzer:
    def __init__(self) -> None:
        self.tagger, self.checker = DisfluencyTagger(), shared_checker()

    def analyze(self, words: Sequence[Word], level: int | None = None, question: str = "") -> Analysis:
        """`question` is the tutor's line that the words answer."""
        return self._checked(words, self._structure(tuple(words), level), self.checker, question)

    def analyze_all(self, utterances: Sequence[Utterance]) -> list[Analysis]:
        """The same as one by one, and faster."""
        pairs = [(said.words, self._structure(said.words, said.level)) for said in utterances]
        checker = self.checker.prepared_for(_sentence(words, found.order) for words, found in pairs)
        return [self._checked(words, found, checker) for words, found in pairs]

    @staticmethod
    def _checked(words: Sequence[Word], found: _Structure, checker: GrammarChecker, question: str = "") -> Analysis:
        fluent = [words[i] for i in found.order]
        turn = _sentence(words, found.order, question)
        errors, ending = checker.check(turn), ending_evidence(found.complete, found.roles, checker.ending_odds(turn))
        for i, error in enumerate(errors):
            # A repair that the tagger missed looks like an error.
            maybe_mended = any(
                found.order[at] in found.unsure for at in covered(error.start, error.end) if at < len(fluent)
            )
            taggers_doing = maybe_mended or _was_set_aside(error, words, found.order)
            if error.raised and (taggers_doing or not stands(error, fluent, checker)):
                errors[i] = replace(error, raised=False)
        described = [_describe(words, found, start, onset, errors) for start, onset in sorted(found.repairs)]
        return Analysis(
            words=tuple(TaggedWord(*astuple(word), role=role) for word, role in zip(words, found.roles, strict=True)),
            repairs=tuple(repair for repair, _ in described),
            errors=tuple(placed for error in errors if (placed := _among_all_words(error, found.order))),
            fluent=" ".join(word.word for word in fluent),
            complete=weighed(ending, checker.settings.ending),
            order=tuple(found.order),
            self_corrections=tuple(mend for _, mend in described if mend),
            doubtful=tuple(checker.doubtful(turn)),
            breaks=tuple(checker.breaks(turn)),
        )

    def _tagged(self, words: Sequence[Word], level: int | None, offset: int = 0) -> _Structure:
        tags = self.tagger.tag(words, level)
        if words[0].start is None:
            tags = without_lists(tags, words, self.checker)
        order = [offset + i for i, role in enumerate(tags.roles) if role == "fluent"]
        return _Structure(
            list(tags.roles),
            [(offset + a, offset + b) for a, b in tags.repairs],
            order,
            tags.complete,
            {offset + i for i in tags.unsure},
        )

    def _structure(self, words: tuple[Word, ...], level: int | None) -> _Structure:
        """The tagger's reading, except that an afterthought replaces only the words that it mends."""
        whole, done = _Structure([], [], [], NOTHING_YET, set()), 0
        for cut, onset, end in _fragments(words):
            if cut - done >= 2 and (part := self._with_afterthought(words, level, done, cut, onset, end)):
                whole = _joined(whole, part)
                done = end
        return _joined(whole, self._tagged(words[done:], level, done)) if done < len(words) else whole

    def _with_afterthought(
        self, words: tuple[Word, ...], level: int | None, first: int, cut: int, onset: int, end: int
    ) -> _Structure | None:
        fragment = [word.key for word in words[onset:end]]
        near = {root(word.key) for word in words[max(first, cut - AFTERTHOUGHT_REACH) : cut]}
        # A lone "in" or "the" mends something only if nothing follows it.
        small = all(word in FUNCTION_WORDS for word in fragment)
        if not (end == len(words) if small else all(root(w) in near or w in GRAMMAR_WORDS for w in fragment)):
            return None
        part = self._tagged(words[first:cut], level, first)
        skipped = max(0, len(part.order) - AFTERTHOUGHT_REACH)
        sentence = [words[i].key for i in part.order[skipped:]]
        errors = self.checker.check(_sentence(words, part.order[skipped:]))
        fixes = (span_fixed_by(fragment, sentence, error) for error in errors)
        span = next(filter(None, fixes), None) or (None if small else span_in_another_form(fragment, sentence))
        # What mends the very last words is an ordinary repair, which the tagger knows best.
        if span is None or (span[1] >= len(sentence) and (small or end < len(words))) or span[0] == span[1]:
            return None
        mended = part.order[skipped + span[0] : skipped + span[1]]
        for place in mended:
            part.roles[place - first] = "reparandum"
        part.roles += ["edit" if i < onset else "fluent" for i in range(cut, end)]
        part.order[skipped + span[0] : skipped + span[1]] = range(onset, end)
        part.repairs.append((mended[0], onset))
        if small and fragment[-1] in GRAMMAR_WORDS:  # It may yet be the start of more.
            part.complete = self._tagged(words[first:end], level).complete
        return part


def _sentence(words: Sequence[Word], order: Sequence[int], question: str = "") -> Sentence:
    return Sentence(tuple(words[i].shown for i in order), question)


def ending_evidence(taggers_odds: float, roles: Sequence[Role], checkers_odds: float) -> list[float]:
    """Where there is no filler, one may have been dropped, and with it the best sign of a learner thinking."""
    return [1.0, "edit" in roles, taggers_odds, checkers_odds]


def _fragments(words: Sequence[Word]) -> list[tuple[int, int, int]]:
    """Short stretches set off by pauses, punctuation or cues: where the break starts, then their start and end."""
    aside = [is_hesitation(word.key) or word.key in CUE_WORDS for word in words]
    for i in range(len(words) - 1):
        aside[i] = aside[i] or (words[i].key == "i" and words[i + 1].key in ("mean", "meant"))
    stretches: list[list[int]] = []
    for i, word in enumerate(words):
        if aside[i]:
            continue
        if i and not aside[i - 1] and not is_break(words[i - 1], word, AFTERTHOUGHT_PAUSE_SECS):
            stretches[-1][1] = i + 1
        else:
            stretches.append([i, i + 1])
    pairs = zip(stretches, stretches[1:], strict=False)
    return [(before[1], start, end) for before, (start, end) in pairs if end - start <= AFTERTHOUGHT_WORDS]


def _joined(first: _Structure, second: _Structure) -> _Structure:
    return _Structure(
        first.roles + second.roles,
        first.repairs + second.repairs,
        first.order + second.order,
        second.complete,
        first.unsure | second.unsure,
    )


def _was_set_aside(error: GrammarError, words: Sequence[Word], order: list[int]) -> bool:
    """Whether the missing word may be one that the tagger took out, or that was heard as "uh"."""
    edges = [-1, *order, len(words)]
    aside = words[edges[error.start] + 1 : edges[error.start + 1]] if error.start == error.end else ()
    sounds_like_a_filler = error.correction in ("a", "an") and any(word.conf is not None for word in aside)
    return sounds_like_a_filler or error.correction in (word.key for word in aside)


def _among_all_words(error: GrammarError, order: list[int]) -> GrammarError | None:
    places = order[error.start : error.end]
    if places != sorted(places):  # It straddles an afterthought, so no one span of the turn holds it.
        return None
    start = order[error.start] if error.start < len(order) else max(order) + 1
    return replace(error, start=start, end=places[-1] + 1 if places else start)


def _describe(
    words: Sequence[Word], found: _Structure, start: int, onset: int, errors: list[GrammarError]
) -> tuple[Repair, SelfCorrection | None]:
    """A repair with its kind, and the credit for it if it mended the learner's English."""
    inner = {i for a, b in found.repairs if start <= a and b < onset for i in range(a, b)}
    said = [words[i].key for i in range(start, onset) if found.roles[i] == "reparandum" and i not in inner]
    later = [i for i in range(onset, min(len(words), onset + len(said) + 12)) if found.roles[i] != "edit"]
    redone = {i for a, b in found.repairs if a > onset for i in range(a, b)}
    after = [words[i].key for i in later if i not in redone]
    has_cue = any(found.roles[i] == "edit" and not is_hesitation(words[i].key) for i in range(start, onset))
    kind = repair_kind(said, after, has_cue)
    size = mended_length(said, after) if kind == "correction" and found.roles[onset] == "fluent" else None
    if size:
        at = found.order.index(onset)
        if not any(error.start < at + size and at < max(error.end, error.start + 1) for error in errors):
            return Repair(start, onset, kind), SelfCorrection(
                " ".join(map(with_capital, said)), " ".join(map(with_capital, after[:size])), at
            )
    return Repair(start, onset, kind), None


@cache
def shared_analyzer() -> Analyzer:
    """The one copy of the models in this process."""
    return Analyzer()
