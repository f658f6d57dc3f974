"""What a learner did with an error when they tried again. The two models judge it, in its place in the first try."""

from collections.abc import Callable, Sequence

from rapidfuzz.distance import Levenshtein

from components.grammar_checking.checker import shared_checker
from components.grammar_checking.model_input import Sentence
from components.learner_language.analysis import Analysis, GrammarError, covered
from components.learner_language.clauses import clause_around, has_subject_and_verb, is_verb
from components.learner_language.faults import ErrorInClause, corrected, error_in_clause, moved, quoted
from components.learner_language.inflection import root
from components.learner_language.rewriting import rewritten
from components.learner_language.word_classes import (
    ARTICLES,
    ASIDES,
    FUNCTION_WORDS,
    HELPING_VERBS,
    NEGATIVES,
    PREPOSITIONS,
    PRONOUNS,
    expanded,
)
from components.learner_language.words import plain
from components.turn_understanding.understanding import Retry

LEAD_INS = (["i", "mean"], ["i", "meant"], ["it's"], ["it", "is"], ["is", "it"], ["it", "should", "be"], ["maybe"])
SLACK, CONTEXT = 3, 12
"""Words by which a retry may be longer or shorter than what it replaces; and words that are read on each side."""

SameMeaning = Callable[[str, str], bool]


def _bare(said: list[str], first: list[str]) -> list[str]:
    """Without the "oh sorry, I mean" around it."""
    start, end = 0, len(said)
    while start < end and said[start] in ASIDES and (said[start] != "no" or "no" not in first):
        start += 1
    for lead in LEAD_INS:
        if said[start : start + len(lead)] == lead and expanded(lead)[0] not in first[:1] and start + len(lead) < end:
            start += len(lead)
    while end > start and said[end - 1] in ("please", "sorry", "thanks", "okay", "ok", "right"):
        end -= 1
    return said[start:end]


def _inside(errors: Sequence[GrammarError], span: range) -> list[GrammarError]:
    return [error for error in errors if span.start <= error.start and error.end <= span.stop]


def _replaced(said: list[str], first: ErrorInClause) -> range | None:
    """The words of the first try that the retry says again, if it is near enough to any."""
    keys, error, errors = first.keys, first.error, (first.error, *first.others)
    old, spelt = keys[error.start : error.end], expanded(said)
    if len(said) == len(old) == 1 and any(
        {*said, *old} <= kind for kind in (ARTICLES, PREPOSITIONS, HELPING_VERBS, PRONOUNS)
    ):
        return range(error.start, error.end)
    roots = [root(word) for word in spelt]

    def distances(span: range) -> tuple[int, int]:
        mended = keys[span.start : span.stop]
        for own in sorted(_inside(errors, span), key=lambda own: -own.start):
            # A dropped word shows only beside the word before it, or as in "cheaper" for "more cheaper".
            if own.correction or span.start < own.start or len(said) == 1 or not own.start:
                mended = moved(own, -span.start).applied(mended)
        versions = [expanded(keys[span.start : span.stop]), expanded(mended)]
        return (
            min(Levenshtein.distance(roots, [root(word) for word in version]) for version in versions),
            min(Levenshtein.distance(spelt, version) for version in versions),
        )

    if len(said) > 2 * CONTEXT:  # The whole turn, said again.
        spans = [range(len(keys))]
    else:
        sizes = range(max(0, len(said) - SLACK), len(said) + SLACK + 1)
        spans = [range(start, start + size) for size in sizes for start in range(len(keys) - size + 1)]
    scored = {span: distances(span) for span in spans}
    best = min(scored, key=lambda span: (scored[span], not _inside([error], span), -len(span)), default=None)
    return best if best is not None and scored[best][0] <= len(spelt) // 3 + (len(spelt) == 2) else None


def _reads(words: Sequence[str], first: Sequence[str], error: GrammarError, with_fix: bool) -> bool:
    """Whether the error's place reads as it did, or as we would mend it, between the same neighbours."""
    before, after = ["^", *first][error.start], [*first, "$"][error.end]
    middle = error.correction.split() if with_fix else first[error.start : error.end]
    return f" {' '.join(expanded([before, *middle, after]))} " in f" {' '.join(expanded(['^', *words, '$']))} "


def _is_negative(words: Sequence[str]) -> bool:
    return bool(NEGATIVES & set(expanded([plain(word) for word in words])))


def _has_a_verb(words: Sequence[str]) -> bool:
    keys = [plain(word) for word in words]
    return any(is_verb(keys, at) for at in range(len(keys)))


def _keeps_meaning(now: Sequence[str], clause: ErrorInClause, means_the_same: SameMeaning) -> bool:
    if _is_negative(now) != _is_negative(clause.right):
        return False
    content = [
        {root(key) for key in expanded([plain(w) for w in own])} - FUNCTION_WORDS
        for own in (now, clause.right, clause.words)
    ]
    return content[0] in content[1:] or means_the_same(" ".join(now), " ".join(clause.right))


def _in_place(said: list[str], span: range, first: ErrorInClause, clause: ErrorInClause, same: SameMeaning) -> Retry:
    keys, error, grown = first.keys, first.error, len(said) - len(span)
    words = rewritten(first.words, span.start, span.stop, said)
    now = [plain(word) for word in words]
    if expanded(now) == expanded(keys):
        return Retry("same" if _inside([error], span) else "other")
    window = range(max(0, span.start - CONTEXT), span.stop + grown + CONTEXT)
    sentence = Sentence(tuple(words[window.start : window.stop]), first.question)
    left = [moved(found, window.start) for found in shared_checker().check(sentence)]
    breaks = [at + window.start for at in shared_checker().breaks(sentence)]
    # What is left of the first try's other errors does not count against a change beside them.
    known = {keys[at] for other in first.others for at in covered(other.start, other.end) if at < len(keys)}
    doubts = {at + window.start for at in shared_checker().doubtful(sentence)}
    doubts = {at for at in doubts if at >= len(now) or now[at] not in known}
    blocks = Levenshtein.opcodes(keys, now)
    changes = [block for block in blocks if block.tag != "equal"]

    def place_now(own: GrammarError) -> range:
        def at(place: int) -> int:
            block = next((b for b in blocks if b.src_start <= place < b.src_end), None)
            return len(now) if block is None else min(block.dest_start + place - block.src_start, block.dest_end)

        start = at(own.start - 1) + 1 if own.start else 0
        return covered(min(start, at(own.start)), at(own.end))

    def is_clear(places: range) -> bool:
        return doubts.isdisjoint(range(places.start - 1, places.stop + 1))

    def is_mended(own: GrammarError) -> bool:
        touched = any(b.src_start <= own.end + 1 and own.start - 1 <= b.src_end for b in changes)
        return _reads(now, keys, own, True) or (touched and is_clear(place_now(own)))

    mended = tuple(other.start for other in first.others if not _reads(now, keys, other, False) and is_mended(other))
    sound = all(is_clear(covered(block.dest_start, block.dest_end)) for block in changes)
    place = place_now(error)
    around = clause_around(words, breaks, min(place.start, len(now) - 1), min(place.stop, len(now)))
    inside = [moved(found, -around.start) for found in _inside(left, around)]
    own_words = quoted(words, breaks, around)
    if _reads(now, keys, error, True):
        return Retry("fixed", mended, () if inside else own_words, whole=not inside)
    has_lost_its_verb = _has_a_verb(clause.right) and not _has_a_verb(own_words)
    if is_mended(error) and sound and not has_lost_its_verb:
        if not _keeps_meaning(corrected(own_words, inside), clause, same):
            return Retry("changed")
        return Retry("fixed", mended, () if inside else own_words, whole=not inside)
    unchanged = _reads(now, keys, error, False)
    # They may have seen an error that we did not: another form of one word, which leaves good English there.
    reformed = all(
        b.tag == "replace"
        and [*map(root, keys[b.src_start : b.src_end])] == [*map(root, now[b.dest_start : b.dest_end])]
        for b in changes
    )
    return Retry(
        "same" if unchanged else "wrong", mended, mended_another=bool(mended) or (unchanged and sound and reformed)
    )


def judge_retry(heard: Analysis, first: ErrorInClause, clause: ErrorInClause, means_the_same: SameMeaning) -> Retry:
    """`first` is the whole faulty turn, and `clause` the part of it that holds the error."""
    if not (said := _bare(heard.fluent_keys, first.keys)):
        return Retry("other")
    span = _replaced(said, first)
    found = Retry("other") if span is None else _in_place(said, span, first, clause, means_the_same)
    is_a_clause = has_subject_and_verb(said) and _has_a_verb(said)
    if found.outcome in ("fixed", "changed", "same") or found.mended_another or not is_a_clause:
        return found
    if span is not None and said == first.keys[span.start : span.stop]:
        return found  # A part that was right already.
    if heard.errors:
        again = (error_in_clause(heard, error) for error in heard.fluent_errors)
        return (
            found
            if span is not None or not any(own.error.type == first.error.type for own in again)
            else Retry("wrong")
        )
    words = quoted([word.shown for word in heard.fluent_words], heard.breaks, range(len(heard.order)))
    start = next(at for at in range(len(words)) if heard.fluent_keys[at : at + len(said)] == said)
    own = (*words[start : start + len(said) - 1], words[start + len(said) - 1].rstrip(","))
    return Retry("rephrased", (), own, whole=True) if _keeps_meaning(own, clause, means_the_same) else Retry("changed")
