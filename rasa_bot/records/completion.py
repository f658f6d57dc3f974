"""Who has done which assignment."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, NamedTuple

import sqlalchemy as sql

from rasa_bot.records import learners as known_learners
from rasa_bot.records.database import Database
from rasa_bot.records.names import name_key
from rasa_bot.records.selection import Selection
from rasa_bot.records.tables import assignments, classes, learners, members, talks

Status = Literal["finished", "finished late", "started", "not started"]


@dataclass(frozen=True)
class Assignment:
    id: int
    roleplay: str
    title: str
    starts: date
    due: date | None


@dataclass(frozen=True)
class Attempt:
    """How far one learner has come with one assignment."""

    assignment: Assignment
    status: Status = "not started"
    day: date | None = None
    """When they first finished it; or else when they last tried."""
    goals_met: int = 0
    """In their best talk."""
    goals: int = 0
    finished_before: date | None = None
    """They finished this role-play before it was set, which does not count."""

    @property
    def roleplay(self) -> str:
        return self.assignment.roleplay

    @property
    def due(self) -> date | None:
        return self.assignment.due

    @property
    def finished(self) -> bool:
        return self.status in ("finished", "finished late")


@dataclass(frozen=True)
class Grid:
    assignments: list[Assignment]
    rows: dict[str, list[Attempt]]
    """By learner, with an attempt for each assignment."""

    def count(self, assignment: Assignment) -> int:
        """Of those who have finished it."""
        column = self.assignments.index(assignment)
        return sum(row[column].finished for row in self.rows.values())


class _Result(NamedTuple):
    """Of one talk. The better of two is the greater."""

    finished: bool
    goals_met: int
    goals: int


def _attempt(assignment: Assignment, played: Mapping[date, _Result]) -> Attempt:
    """`played` holds the learner's best talk in that role-play on each day. A talk's day is that of its last turn."""
    finished = [day for day, result in played.items() if result.finished]
    before = max((day for day in finished if day < assignment.starts), default=None)
    if not (counted := [day for day in played if day >= assignment.starts]):
        return Attempt(assignment, finished_before=before)
    best = max(played[day] for day in counted)
    day = min((day for day in finished if day >= assignment.starts), default=max(counted))
    late = assignment.due is not None and day > assignment.due
    status: Status = "started" if not best.finished else "finished late" if late else "finished"
    return Attempt(assignment, status, day, best.goals_met, best.goals, before)


def _grid(database: Database, wanted: Sequence[Any], who: Selection, names: Sequence[str]) -> Grid:
    columns = (assignments.c[name] for name in ("id", "roleplay", "title", "starts", "due"))
    listed = sql.select(*columns).where(*wanted).order_by(assignments.c.starts.desc(), assignments.c.id.desc())
    results = talks.c.roleplay, talks.c.last_turn_at, talks.c.finished, talks.c.goals_met, talks.c.goals
    tried = sql.select(learners.c.name, *results).join_from(talks, learners)
    played: dict[tuple[str, str], dict[date, _Result]] = defaultdict(dict)
    with database.reading() as connection:
        found = [Assignment(*row) for row in connection.execute(listed)]
        of_these = talks.c.roleplay.in_({assignment.roleplay for assignment in found})
        for name, roleplay, at, *standing in connection.execute(tried.where(of_these, *who.of_played_talks)).all():
            days, day, result = played[name, roleplay], date.fromtimestamp(at), _Result(*standing)
            days[day] = max(result, days.get(day, result))
    return Grid(found, {name: [_attempt(own, played[name, own.roleplay]) for own in found] for name in names})


def class_grid(database: Database, selection: Selection) -> Grid:
    """The latest assignment first. The selection's dates choose the assignments that were open between them."""
    this_class = sql.select(classes.c.id).where(classes.c.key == name_key(selection.class_name or ""))
    wanted = [assignments.c.class_id.in_(this_class)]
    if selection.roleplay:
        wanted.append(assignments.c.roleplay == selection.roleplay.lower())
    if selection.since:
        wanted.append(assignments.c.due.is_(None) | (assignments.c.due >= selection.since))
    if selection.until:
        wanted.append(assignments.c.starts <= selection.until)
    who = Selection(class_name=selection.class_name)
    return _grid(database, wanted, who, known_learners.names(database, who))


def assigned_to(database: Database, name: str) -> list[Attempt]:
    """In all of a learner's classes: what is still to do, soonest first, and then what is finished."""
    who = Selection(name)
    joined = sql.select(members.c.class_id).join(learners).where(*who.of_learners)
    wanted = assignments.c.class_id.in_(joined), assignments.c.starts <= date.today()
    rows = _grid(database, wanted, who, known_learners.names(database, who)).rows.values()
    attempts = [attempt for row in rows for attempt in row]
    to_do = sorted((own for own in attempts if not own.finished), key=lambda own: own.due or date.max)
    return to_do + [own for own in attempts if own.finished]
