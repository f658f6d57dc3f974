"""One turn as the answer to one question. A model runs only if its reading is needed."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from components.learner_language.analysis import Analysis
from components.learner_language.normal_form import content_roots
from components.learner_language.questions import asks
from components.roleplay_script.meaning import Meaning
from components.roleplay_script.roleplay import PLACEHOLDER, sentences
from components.turn_understanding.best_answer import BestAnswer, as_answer, best_answer, example_said
from components.turn_understanding.counts import counts
from components.turn_understanding.details import GivenDetail, answer_by_details, given_details, with_details
from components.turn_understanding.mentions import mentions, model_words
from components.turn_understanding.model import Reading, shared_model
from components.turn_understanding.model_input import turn_words
from components.turn_understanding.question import Question

# Set on the dev turns.
SURE, FAIRLY_SURE = 0.7, 0.35
# Where any answer would do, a turn must be plainly something else not to be taken for one.
PLAINLY = 0.8


@dataclass
class Answering:
    text: str
    question: Question
    heard: Analysis | None = None
    """What `text` is the words of. It is needed only for details."""

    @cached_property
    def details(self) -> dict[str, GivenDetail]:
        question = self.question
        return given_details(question, self.heard) if self.heard and question.details else {}

    @cached_property
    def asks(self) -> bool:
        """Whether it ends with a question."""
        return asks("".join(sentences(self.text)[-1:]).split())

    @cached_property
    def _with_given_details(self) -> Question:
        """A detail is read as a choice whose only value is the one that was given, if any was."""
        given = {
            d.name: ((self.details[d.name].words,),) if d.name in self.details else () for d in self.question.details
        }
        return replace(self.question, choices=self.question.choices | given)

    @cached_property
    def reading(self) -> Reading:
        return shared_model().read(self._with_given_details, turn_words(self.text))

    def _as_example(self) -> BestAnswer | None:
        """An example settles the answer, but may name more than its braces hold: "Two coffees and a tea"."""
        question, words = self._with_given_details, model_words(self.text)
        if not (found := example_said(self.text, question)):
            return None
        listed = [
            names for choice in question.choices_of(found.number) for names in self.question.choices.get(choice, ())
        ]
        if len(mentions(words, listed)) <= sum(map(len, found.values.values())) and not (listed and counts(words)):
            return found
        # Beside its own words, the model would take the turn's numbers for a fixed part of the example.
        with_braces = replace(question, answers=(tuple(filter(PLACEHOLDER.search, question.answers[found.number])),))
        reading = shared_model().read(with_braces, turn_words(self.text))
        fuller = replace(as_answer(0, reading, with_braces, may_lack_values=True), number=found.number)
        if fuller.values == found.values or not fuller.meaning(0).includes(found.meaning(0)):
            return found
        return replace(fuller, confidence=1.0 if fuller.confidence >= SURE else max(fuller.confidence, FAIRLY_SURE))

    @cached_property
    def best(self) -> BestAnswer | None:
        question = self._with_given_details
        found = self._as_example() or best_answer(self.reading, question)
        if not self.details:
            return found
        needs_none = (
            found and found.confidence >= SURE and not self.details.keys() & {*question.choices_of(found.number)}
        )
        if found and (found.confidence == 1 or needs_none):
            return with_details(found, question, self.details)
        by_details = answer_by_details(self.reading, question, self.details, self.asks)
        return by_details or (found and with_details(found, question, self.details))

    @property
    def sure(self) -> BestAnswer | None:
        return self.best if self.best and self.best.confidence >= SURE else None

    def names_values_beyond(self, meaning: Meaning) -> bool:
        """As in "yes, and a muffin", or "no, the tea"."""
        meant = {value.value for values in meaning.values.values() for value in values}
        listed = (
            v.candidate for v in self.reading.values if v.candidate.places and v.candidate.choice not in self.details
        )
        return bool({*(own.names[0] for own in listed), *(own.value for own in self.details.values())} - meant)

    def named(self) -> tuple[str, ...]:
        """The values that it names; and the first example of each answer whose own words it uses."""
        examples = (self.question.answers[number][0] for number in own_words_used(self.text, self.question))
        return (*(value.candidate.names[0] for value in self.reading.values if value.candidate.places), *examples)

    def to(self, question: Question) -> "Answering":
        return Answering(self.text, question, self.heard)


def own_words_used(text: str, question: Question) -> dict[int, set[str]]:
    """For each answer, those of the text's words that stand in its examples and in no other's."""
    roots = [content_roots(PLACEHOLDER.sub("", " ".join(texts))) for texts in question.answers]
    shared, said = Counter(word for own in roots for word in own), content_roots(text)
    used = {number: {word for word in own & said if shared[word] == 1} for number, own in enumerate(roots)}
    return {number: words for number, words in used.items() if words}
