"""The details that a turn gives: the model finds their words, and these are read as values."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate

from components.detail_finding.finder import Span, shared_finder
from components.detail_finding.model_input import Detail
from components.detail_values.reading import value_of
from components.detail_values.saying import read_back
from components.learner_language.analysis import Analysis, Repair
from components.learner_language.words import is_hesitation
from components.roleplay_script.meaning import Value
from components.roleplay_script.roleplay import PLACEHOLDER
from components.turn_understanding.best_answer import MOST_SURE, BestAnswer, as_answer
from components.turn_understanding.model import Reading
from components.turn_understanding.question import Question

EXAMPLE_LETTERS, EXAMPLE_VALUES, VALUE_WORDS = 150, 3, 5
NO_ANSWER = ("repeat", "slower", "faster", "stuck", "misheard", "why", "meaning", "word", "thinking", "revision")
NO_WORDS_OF_THEIR_OWN = (*NO_ANSWER, "foreign", "greeting", "thanks", "goodbye", "stop", "restart", "switch")


@dataclass(frozen=True)
class GivenDetail:
    words: str
    said_back: str
    start: int
    end: int
    kind: str
    value: str
    confidence: float


def text_of(heard: Analysis) -> str:
    return " ".join(word.shown for word in heard.words)


def _starts(heard: Analysis) -> list[int]:
    return list(accumulate((len(word.shown) + 1 for word in heard.words), initial=0))


def _has_cue(heard: Analysis, repair: Repair) -> bool:
    return any(word.role == "edit" and not is_hesitation(word.key) for word in heard.words[repair.start : repair.onset])


def _meant_words(heard: Analysis, span: Span, kind: str) -> str:
    """The span without what was taken back; and, if it is the learner's own words, in good English."""
    text, starts = text_of(heard), _starts(heard)
    inside = [at for at in range(len(heard.words)) if starts[at] < span.end and span.start < starts[at + 1] - 1]
    texts = {at: text[max(starts[at], span.start) : min(starts[at + 1] - 1, span.end)] for at in inside}
    for repair in heard.repairs:
        # "Two two five" only looks like a repair.
        if repair.onset in texts and (_has_cue(heard, repair) or kind == "text"):
            texts |= {at: "" for at in range(repair.start, repair.onset) if at in texts}
    for error in heard.errors if kind == "text" else ():
        if error.raised and error.start in texts and error.end <= inside[-1] + 1:
            kept = texts[error.start] if error.start == error.end else ""
            texts |= dict.fromkeys(range(error.start, error.end), "") | {error.start: f"{error.correction} {kept}"}
    return " ".join(" ".join(texts.values()).split())


def _last_said(question: str, heard: Analysis, detail: Detail, span: Span) -> Span:
    """A value that ends in words which were taken back ("four, no, five") gives way to one that follows them."""
    text, starts = text_of(heard), _starts(heard)
    for repair in heard.repairs:
        onset = starts[repair.onset]
        taken_back = starts[repair.start] < span.end <= onset and _has_cue(heard, repair)
        if taken_back and (later := shared_finder().find(question, text[onset:], (detail,)).get(detail.name)):
            span = Span(onset + later.start, onset + later.end, max(span.confidence, later.confidence))
    return span


def _in_an_example(text: str, question: Question) -> dict[str, Span]:
    """An example that is said to the letter shows where its details are, if their words read as values."""
    kinds = {detail.name: detail.kind for detail in question.details if detail.kind not in ("name", "text")}
    for example in (own for examples in question.answers for own in examples if len(text) <= EXAMPLE_LETTERS):
        parts = PLACEHOLDER.split(example)
        names, frames = parts[1::2], [r"\W*".join(re.findall(r"\w+", part)) for part in parts[::2]]
        if not kinds.keys() & {*names} or len(names) > EXAMPLE_VALUES or not any(frames):
            continue
        pattern = r"\W*?([\w$£€+].*?)\b\W*".join(frames)
        if found := re.fullmatch(rf"\W*{pattern}\W*", text, re.IGNORECASE):
            own = {name: n for n, name in enumerate(names, 1) if name in kinds}
            if all(len(found[n].split()) <= VALUE_WORDS and value_of(kinds[name], found[n]) for name, n in own.items()):
                return {name: Span(*found.span(n), MOST_SURE) for name, n in own.items()}
    return {}


def given_details(question: Question, heard: Analysis) -> dict[str, GivenDetail]:
    """Words that two details claim go to the step's own, or else to the surer."""
    text, details = text_of(heard), question.details
    spans, kinds = shared_finder().find(question.say, text, details), {own.name: own.kind for own in details}
    spans |= _in_an_example(text, question)
    spans = {own.name: _last_said(question.say, heard, own, spans[own.name]) for own in details if own.name in spans}
    found: dict[str, GivenDetail] = {}
    asked_for = {name for number in range(len(question.answers)) for name in question.choices_of(number)}
    for name, span in sorted(spans.items(), key=lambda item: (item[0] not in asked_for, -item[1].confidence)):
        words = _meant_words(heard, span, kinds[name])
        value = value_of(kinds[name], words, text[span.end :], text[: span.start])
        rivals = (own for own in found.values() if own.start < span.end and span.start < own.end)
        if value is not None and not any(
            own.kind == kinds[name] or "text" not in (own.kind, kinds[name]) for own in rivals
        ):
            said_back = read_back(kinds[name], value, words)
            found[name] = GivenDetail(
                text[span.start : span.end], said_back, span.start, span.end, kinds[name], value, span.confidence
            )
    return found


def with_details(best: BestAnswer, question: Question, given: dict[str, GivenDetail]) -> BestAnswer:
    """The answer with the details that its examples have room for."""
    own = {name: given[name] for name in question.choices_of(best.number) if name in given}
    values = best.values | {name: (Value(detail.value),) for name, detail in own.items()}
    return replace(best, values=values, said_back={name: detail.said_back for name, detail in own.items()})


def answer_by_details(
    reading: Reading, question: Question, given: dict[str, GivenDetail], is_question: bool
) -> BestAnswer | None:
    """The answer with room for most of what was given. The understanding model has seen few dates and no spellings,
    so it says only which of several that is, and whether the turn is an answer at all."""
    room = {
        n: set(question.choices_of(n)) for n in range(len(question.answers)) if given.keys() & {*question.choices_of(n)}
    }
    if not room:
        return None
    chosen = {value.candidate.choice for value in reading.values if value.wanted > 0.5} | given.keys()
    number = max(room, key=lambda n: (len(room[n] & chosen), -len(room[n] - chosen), reading.answers.get(n, 0.0)))
    own = [given[name] for name in room[number] if name in given]
    rivals = sum(chance for n, chance in reading.answers.items() if n != number and room.get(n) == room[number])
    if rivals > reading.answers.get(number, 0.0) / 4:  # They differ in their other words, which the model must judge.
        return None
    is_free = all(detail.kind in ("name", "text") for detail in own)
    doubt = sum(reading.labels[label] for label in (NO_WORDS_OF_THEIR_OWN if is_free else NO_ANSWER))
    doubt += reading.labels["aside"] * is_question  # "Is it cheaper for five nights?" books nothing.
    listed = as_answer(number, reading, question, may_lack_values=True)
    confidence = min(detail.confidence for detail in own) * (1 - doubt) * listed.confidence
    return with_details(replace(listed, confidence=round(min(confidence, MOST_SURE), 3)), question, given)
