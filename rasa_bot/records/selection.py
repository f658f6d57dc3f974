"""Which learners and talks a report is about."""

from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

import sqlalchemy as sql

from components.learner_language.words import BadInput
from rasa_bot.records.names import learner_name, name_key
from rasa_bot.records.tables import classes, learners, members, talks

FIRST_DAY, LAST_DAY = date(2000, 1, 1), date(2999, 12, 31)


def read_day(text: str | None) -> date | None:
    """Only with the year first, because 01/02 is two different days."""
    if not text or not text.strip():
        return None
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        day = date.min
    if not FIRST_DAY <= day <= LAST_DAY:
        raise BadInput(f'"{text[:40]}" is not a date that can be used. Write it like {date.today()}.')
    return day


def start_of(day: date) -> float:
    """Days are those of this machine's time zone."""
    return datetime.combine(day, time.min).timestamp()


def end_of(day: date) -> float:
    return datetime.combine(day, time.max).timestamp()


def local_time(secs: float) -> datetime:
    return datetime.fromtimestamp(secs).astimezone()


@dataclass(frozen=True)
class Selection:
    learner: str | None = None
    class_name: str | None = None
    roleplay: str | None = None
    since: date | None = None
    until: date | None = None
    """Both days are included. A talk belongs to the day on which it began."""

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise BadInput(f"The first day, {self.since}, is after the last, {self.until}.")

    @property
    def of_learners(self) -> list[Any]:
        conditions = [] if self.learner is None else [learners.c.key == name_key(learner_name(self.learner))]
        if self.class_name:
            named = classes.c.key == name_key(self.class_name)
            conditions.append(learners.c.id.in_(sql.select(members.c.learner_id).join(classes).where(named)))
        return conditions

    @property
    def of_talks(self) -> list[Any]:
        """Rehearsals are never among them."""
        conditions = [talks.c.learner_id.is_not(None)]
        if own := self.of_learners:
            conditions.append(talks.c.learner_id.in_(sql.select(learners.c.id).where(*own).correlate(None)))
        if self.roleplay:
            conditions.append(talks.c.roleplay == self.roleplay.lower())
        if self.since:
            conditions.append(talks.c.began >= start_of(self.since))
        if self.until:
            conditions.append(talks.c.began <= end_of(self.until))
        return conditions

    @property
    def of_played_talks(self) -> list[Any]:
        """As `Talk.is_played`."""
        return [*self.of_talks, ~talks.c.is_practice, talks.c.turns > 0]

    @property
    def in_words(self) -> list[str]:
        """All but the learner, for a heading or a file's name."""
        days = (f"from {self.since}" if self.since else None, f"to {self.until}" if self.until else None)
        return list(filter(None, (self.class_name, self.roleplay, *days)))
