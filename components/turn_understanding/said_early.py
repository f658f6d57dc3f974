"""Answers to later steps that a turn gives along with its own: "Two return tickets to Oxford"."""

from collections.abc import Iterator
from itertools import pairwise

from components.learner_language.inflection import root
from components.learner_language.normal_form import content_roots, normal_words
from components.learner_language.word_classes import MODALS, SUBJECTS
from components.roleplay_script.meaning import Meaning, Value
from components.roleplay_script.roleplay import PLACEHOLDER, Answer, RolePlay, Step, openings
from components.turn_understanding.answering import Answering, own_words_used
from components.turn_understanding.details import GivenDetail
from components.turn_understanding.mentions import mentions
from components.turn_understanding.model_input import turn_words
from components.turn_understanding.question import Question

# Passing over a question on a guess is worse than asking it.
VERY_SURE = 0.85
LEAST_SHARE = 0.2
STEPS_AHEAD = 10
WORDS_BEFORE = 2


def _ahead(roleplay: RolePlay, meaning: Meaning) -> list[int]:
    steps = [roleplay.after(meaning.step, meaning.answer_in(roleplay))]
    for step in steps:
        if step < len(roleplay.steps) and len(steps) < STEPS_AHEAD:
            steps += [target for target in dict.fromkeys(t for _, t in roleplay.exits(step)) if target not in steps]
    # A step that is there for its form, or for a long turn, is always asked.
    inside = (step for step in steps if step != meaning.step and step < len(roleplay.steps))
    return [step for step in inside if not roleplay.steps[step].use and not roleplay.steps[step].long]


def _onward(roleplay: RolePlay, step: int) -> Iterator[tuple[int, Answer]]:
    exits = enumerate(roleplay.exits(step))
    return ((number, answer) for number, (answer, target) in exits if answer and answer.examples and target != step)


def _comes_anyway(roleplay: RolePlay, meaning: Meaning, step: int) -> bool:
    """Whether every way on leads through the step."""
    reached = roleplay.reached_from(roleplay.after(meaning.step, meaning.answer_in(roleplay)), not_past=step)
    return not any(own == len(roleplay.steps) or roleplay.steps[own].end for own in reached)


def _is_for(turn: Answering, detail: GivenDetail, step: Step) -> bool:
    """A date could be for anything: "a return to London for tomorrow" does not say when they are coming back."""
    before = " ".join(turn.text[: detail.start].split()[-WORDS_BEFORE:])
    own = " ".join([step.say, *(text for answer in step.answers for text in answer.examples)])
    return detail.kind not in ("date", "time") or bool(content_roots(before) & content_roots(PLACEHOLDER.sub("", own)))


def _by_values(turn: Answering, meaning: Meaning, roleplay: RolePlay, step: int) -> Meaning | None:
    """The step asks only for details that were volunteered, or for one of several values that the answer took."""
    given = {name: own for name, own in turn.details.items() if own.confidence >= VERY_SURE and own.kind != "text"}
    extra = {
        name: own
        for name, own in given.items()
        if name not in meaning.values
        and (_comes_anyway(roleplay, meaning, step) or _is_for(turn, own, roleplay.steps[step]))
    }
    known = meaning.updated(
        Meaning(
            step,
            None,
            {n: own.said_back for n, own in extra.items()},
            {n: (Value(own.value),) for n, own in extra.items()},
        )
    )
    offers_more = any("no" in openings(answer.examples) for answer in roleplay.steps[step].answers)
    taken = meaning.values.keys() if len(meaning.values) > 1 and not offers_more else set()
    fitting = [
        (number, names)
        for number, answer in _onward(roleplay, step)
        for names in (set(PLACEHOLDER.findall(text)) for text in answer.examples)
        if names and names <= extra.keys() | taken
    ]
    if not fitting:
        return None
    number, names = max(fitting, key=lambda pair: len(pair[1]))
    return Meaning(
        step, number, {n: known.choices[n] for n in sorted(names)}, {n: known.values[n] for n in sorted(names)}
    )


def _verbs(text: str) -> set[str]:
    """In "I must return to Oxford" nobody has asked for a return."""
    pairs = pairwise(normal_words(text))
    return {root(word) for before, word in pairs if before in SUBJECTS | MODALS | {"to"}}


def _by_words(turn: Answering, meaning: Meaning, roleplay: RolePlay, step: int, asked: str) -> Meaning | None:
    """Spare words name a value, or an option that is in the question or beside its verb; and the model agrees."""
    own, question = meaning.answer_in(roleplay), Question.at(roleplay, step, asked)
    wanted = [
        names
        for choice, values in meaning.values.items()
        for names in roleplay.choices.get(choice, ())
        if names[0] in (v.value for v in values)
    ]
    used = content_roots(" ".join([*(own.examples if own else ()), *(name for names in wanted for name in names)]))
    words, options = turn_words(turn.text), own_words_used(turn.text, question)

    def is_named(number: int, answer: Answer) -> bool:
        values = [
            names for choice in answer.choices - meaning.values.keys() for names in roleplay.choices.get(choice, ())
        ]
        if answer.choices:
            return any(names not in wanted for names in mentions(words, values))
        spare = options.get(number, set()) - used - (_verbs(turn.text) - _verbs(asked))
        takes_up_the_question = (content_roots(turn.text) - used) & content_roots(asked) & _verbs(asked)
        return bool(spare & content_roots(asked) or (spare and takes_up_the_question))

    named = {number for number, answer in _onward(roleplay, step) if is_named(number, answer)}
    there = turn.to(question)
    best = there.best if named else None
    if not best or best.number not in named or best.values.keys() & meaning.values.keys():
        return None
    # The rest of the turn answers another question, which makes the whole look like something that is not on offer.
    if best.confidence < VERY_SURE * (1 if best.values else max(LEAST_SHARE, 1 - there.reading.labels["unlisted"])):
        return None
    said = {
        names[0]
        for choice in best.values
        for names in mentions(words, roleplay.choices.get(choice, ()))
        if names not in wanted
    }
    return best.meaning(step) if all(v.value in said for values in best.values.values() for v in values) else None


def said_early(turn: Answering, meaning: Meaning, roleplay: RolePlay, chosen: dict[str, str]) -> tuple[Meaning, ...]:
    """Not from an open answer, whose words may be about anything, nor from an example that has no words to spare."""
    answer = meaning.answer_in(roleplay)
    if not answer or not answer.examples or roleplay.after(meaning.step, answer) == meaning.step:
        return ()
    early: list[Meaning] = []
    known, has_spare_words = chosen | meaning.choices, not turn.best or turn.best.confidence < 1
    for step in _ahead(roleplay, meaning):
        asked = roleplay.fill(roleplay.steps[step].say, known)
        found = _by_values(turn, meaning, roleplay, step)
        found = found or (_by_words(turn, meaning, roleplay, step, asked) if has_spare_words else None)
        reply = PLACEHOLDER.findall(own.reply) if found and (own := found.answer_in(roleplay)) else ()
        is_new = found and not any(found.values and found.values.keys() == other.values.keys() for other in early)
        if found and is_new and set(reply) <= (known | found.choices).keys():
            early.append(found)
            known |= found.choices
    return tuple(early)
