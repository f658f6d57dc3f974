"""Classes, their learners, and the role-plays that are set for them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

import sqlalchemy as sql
from sqlalchemy.engine import Connection

from components.learner_language.words import BadInput
from rasa_bot.records import learners as known_learners
from rasa_bot.records import talk_rows
from rasa_bot.records.codes import new_personal_code
from rasa_bot.records.database import Database, insert
from rasa_bot.records.names import alphabetical, checked_name, is_guest, learner_name, name_key
from rasa_bot.records.tables import assignments, classes, learners, members, sign_ins, talks

MAX_LEARNERS_IN_CLASS, MAX_ASSIGNMENTS = 1000, 200


@dataclass(frozen=True)
class Class:
    id: int
    name: str
    size: int


@dataclass(frozen=True)
class Member:
    name: str
    code: str


@dataclass
class Enrolment:
    """What came of a list of names."""

    added: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)
    """Those of them who already had talks or another class, and who may be another person of the same name."""
    repeated: list[str] = field(default_factory=list)
    """Those who were in the class already, or twice in the list."""


class UnknownClass(BadInput):
    def __init__(self) -> None:
        super().__init__("There is no such class.")


def all_classes(database: Database, learner: str | None = None) -> list[Class]:
    size = sql.select(sql.func.count()).where(members.c.class_id == classes.c.id).correlate(classes).scalar_subquery()
    found = sql.select(classes.c.id, classes.c.name, size)
    if learner is not None:
        joined = sql.select(members.c.class_id).join(learners).where(learners.c.key == name_key(learner))
        found = found.where(classes.c.id.in_(joined))
    with database.reading() as connection:
        return sorted((Class(*row) for row in connection.execute(found)), key=lambda own: alphabetical(own.name))


def find(database: Database, wanted: int | str) -> Class:
    """By its id or its name."""
    for found in all_classes(database):
        if found.id == wanted or (isinstance(wanted, str) and name_key(found.name) == name_key(wanted)):
            return found
    raise UnknownClass


def _lock(connection: Connection, class_id: int) -> None:
    if connection.scalar(sql.select(classes.c.id).where(classes.c.id == class_id).with_for_update()) is None:
        raise UnknownClass


def _free_name(connection: Connection, given: str, class_id: int | None = None) -> dict[str, str]:
    name = checked_name(given, "A class's")
    if connection.scalar(sql.select(classes.c.id).where(classes.c.key == name_key(name))) not in (None, class_id):
        raise BadInput(f"There is already a class named {name}.")
    return {"name": name, "key": name_key(name)}


def create(database: Database, name: str) -> int:
    with database.writing(alone=True) as connection:
        return connection.execute(classes.insert(), _free_name(connection, name)).inserted_primary_key[0]


def rename(database: Database, class_id: int, name: str) -> None:
    with database.writing(alone=True) as connection:
        connection.execute(classes.update().where(classes.c.id == class_id), _free_name(connection, name, class_id))


def _tidy_former_members(connection: Connection, learner_ids: Sequence[int]) -> None:
    """Whoever is left in no class has no code. If they have no talks either, nothing of them is left to keep."""
    in_no_class = learners.c.id.in_(learner_ids), ~sql.exists().where(members.c.learner_id == learners.c.id)
    connection.execute(
        sign_ins.delete().where(sign_ins.c.learner_id.in_(sql.select(learners.c.id).where(*in_no_class)))
    )
    connection.execute(learners.update().where(*in_no_class), {"code": None})
    connection.execute(learners.delete().where(*in_no_class, ~sql.exists().where(talks.c.learner_id == learners.c.id)))


def delete(database: Database, class_id: int) -> None:
    """Its learners' talks stay."""
    with database.writing() as connection:
        former = connection.scalars(sql.select(members.c.learner_id).where(members.c.class_id == class_id)).all()
        connection.execute(classes.delete().where(classes.c.id == class_id))
        _tidy_former_members(connection, former)


def members_of(database: Database, class_id: int) -> list[Member]:
    listed = sql.select(learners.c.name, learners.c.code).join(members).where(members.c.class_id == class_id)
    with database.reading() as connection:
        return sorted((Member(*row) for row in connection.execute(listed)), key=lambda own: alphabetical(own.name))


def enrol(database: Database, class_id: int, given: Sequence[str]) -> Enrolment:
    names, result = [learner_name(name) for name in given], Enrolment()
    if any(map(is_guest, names)):
        raise BadInput("Guest is the name for everyone who gives none, and cannot be in a class.")
    with database.writing(alone=True) as connection:
        _lock(connection, class_id)
        known = set(connection.scalars(sql.select(learners.c.key)))
        inside = set(connection.scalars(sql.select(learners.c.key).join(members).where(members.c.class_id == class_id)))
        if len(inside | set(map(name_key, names))) > MAX_LEARNERS_IN_CLASS:
            raise BadInput(f"A class may have {MAX_LEARNERS_IN_CLASS:,} learners.")
        joining = []
        for name in names:
            if name_key(name) in inside:
                result.repeated.append(name)
                continue
            inside.add(name_key(name))
            result.added.append(name)
            result.known += [name] if name_key(name) in known else []
            joining.append(talk_rows.learner_id(connection, name))
        if joining:
            connection.execute(members.insert(), [{"class_id": class_id, "learner_id": own} for own in joining])
            without = learners.update().where(learners.c.id == sql.bindparam("learner"), learners.c.code.is_(None))
            connection.execute(without, [{"learner": own, "code": new_personal_code()} for own in joining])
    return result


def leave(database: Database, class_id: int, name: str) -> None:
    with database.writing() as connection:
        learner = known_learners.find(connection, name)
        connection.execute(members.delete().where(members.c.class_id == class_id, members.c.learner_id == learner.id))
        _tidy_former_members(connection, [learner.id])


def _check_days(starts: date, due: date | None) -> None:
    if due and due < starts:
        raise BadInput(f"The due date, {due}, is before the day from which talks count, {starts}.")


def assign(database: Database, class_id: int, roleplay: str, title: str, starts: date, due: date | None) -> None:
    """Talks count from the day `starts`, so the same role-play can be set again later in the term."""
    _check_days(starts, due)
    with database.writing() as connection:
        _lock(connection, class_id)
        if connection.scalar(sql.select(sql.func.count()).where(assignments.c.class_id == class_id)) >= MAX_ASSIGNMENTS:
            raise BadInput(f"A class may have {MAX_ASSIGNMENTS} assignments. Remove an old one first.")
        same = {"class_id": class_id, "roleplay": roleplay, "starts": starts}
        row = insert(connection, assignments).values(**same, title=title, due=due)
        connection.execute(row.on_conflict_do_update(index_elements=list(same), set_={"due": due}))


def change_days(database: Database, class_id: int, assignment_id: int, starts: date, due: date | None) -> None:
    _check_days(starts, due)
    this = assignments.c.class_id == class_id, assignments.c.id == assignment_id
    try:
        with database.writing() as connection:
            if not connection.execute(assignments.update().where(*this), {"starts": starts, "due": due}).rowcount:
                raise BadInput("That assignment has been removed.")
    except sql.exc.IntegrityError as error:
        raise BadInput(f"That role-play is already set from {starts}.") from error


def unassign(database: Database, class_id: int, assignment_id: int) -> None:
    with database.writing() as connection:
        this = assignments.c.class_id == class_id, assignments.c.id == assignment_id
        connection.execute(assignments.delete().where(*this))
