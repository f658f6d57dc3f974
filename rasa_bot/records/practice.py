"""Which of a learner's own sentences to bring back, and when. The schedule is worked out from their talks alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timezone

from fsrs import Card, Rating, Scheduler

from components.learner_language.faults import ErrorInClause
from components.learner_language.words import BadInput
from components.roleplay_script.roleplay import RolePlay
from components.tutoring.practice import roleplay_of
from components.tutoring.review import Review
from rasa_bot.records.store import Talk

SENTENCES_AT_ONCE, MAX_SENTENCES = 10, 100
DAYS_RIGHT_TO_LEARN = 3
# A sentence comes back on another day, never minutes later.
SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


class NothingToPractise(BadInput):
    pass


@dataclass
class Sentence:
    fault: ErrorInClause
    made: datetime
    due: date
    card: Card = field(default_factory=lambda: Card(card_id=0))
    days_right: set[date] = field(default_factory=set)
    """Since it was last wrong."""

    def tried(self, when: datetime, right: bool) -> None:
        rating = Rating.Good if right else Rating.Again
        self.card, _ = SCHEDULER.review_card(self.card, rating, when.astimezone(timezone.utc))
        self.due = self.card.due.astimezone().date()
        self.days_right = self.days_right | {when.date()} if right else set()


def unlearnt(talks: Sequence[Talk]) -> list[Sentence]:
    """`talks` are one learner's, oldest first. A sentence that is said wrongly again in a role-play starts anew."""
    sentences: dict[tuple[str, ...], Sentence] = {}
    for talk in talks:
        review = Review(talk.roleplay, talk.records)
        for fault, _ in review.sentences:
            sentences[tuple(fault.keys)] = Sentence(fault, talk.began, talk.began.date())
        undone = {exchange.turn for exchange in review.exchanges if exchange.undone}
        for before, record in zip(talk.records, talk.records[1:], strict=False):
            mend, right = talk.roleplay.steps[before.lesson.step].mend, record.tutor.recalled
            if mend and right is not None and record.lesson.turn not in undone and tuple(mend.keys) in sentences:
                sentences[tuple(mend.keys)].tried(talk.began, right)
    return [sentence for sentence in sentences.values() if len(sentence.days_right) < DAYS_RIGHT_TO_LEARN]


def due_now(talks: Sequence[Talk], today: date | None = None) -> RolePlay:
    """Those that have been tried before come first, so that new ones never crowd them out."""
    if not (sentences := unlearnt(talks)):
        raise NothingToPractise("There is nothing to practise. Sentences come here when the tutor corrects them.")
    if not (due := [sentence for sentence in sentences if sentence.due <= (today or date.today())]):
        soonest = min(sentence.due for sentence in sentences)
        raise NothingToPractise(
            f"There is nothing to practise today. Come back on {soonest:%A} {soonest.day} {soonest:%B}."
        )
    due.sort(key=lambda sentence: (sentence.card.last_review is None, -sentence.made.timestamp()))
    level = Review(talks[-1].roleplay, talks[-1].records).level
    return roleplay_of([sentence.fault for sentence in due[:SENTENCES_AT_ONCE]], level)


def of_talk(talk: Talk, only: int | None = None) -> RolePlay:
    review = Review(talk.roleplay, talk.records)
    faults = [fault for number, (fault, _) in enumerate(review.sentences) if only in (None, number)]
    if not faults:
        raise NothingToPractise("There is nothing to practise from that talk.")
    return roleplay_of(list({fault.words: fault for fault in faults}.values())[:MAX_SENTENCES], review.level)


def of_last_talk(talks: Sequence[Talk]) -> RolePlay:
    if not (played := [talk for talk in talks if talk.is_played]):
        raise NothingToPractise("There is nothing to practise yet. Talk through a role-play first.")
    return of_talk(played[-1])
