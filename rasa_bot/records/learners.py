"""Finding, renaming, merging and deleting learners, and moving a talk between them."""

import time
from typing import Any

import sqlalchemy as sql
from sqlalchemy.engine import Connection

from components.learner_language.words import BadInput
from rasa_bot.records import format_1, talk_rows
from rasa_bot.records.database import Database, insert
from rasa_bot.records.names import alphabetical, is_guest, learner_name, name_key
from rasa_bot.records.selection import Selection
from rasa_bot.records.tables import learners, members, sign_ins, talks

TALKS_DELETED_AT_ONCE = 20


class UnknownLearner(BadInput):
    def __init__(self, name: str) -> None:
        super().__init__(f"There are no records of {name}.")


def names(database: Database, selection: Selection | None = None) -> list[str]:
    with database.reading() as connection:
        found = connection.scalars(sql.select(learners.c.name).where(*(selection or Selection()).of_learners))
        return sorted(found, key=alphabetical)


def find(connection: Connection, name: str) -> Any:
    """The learner's row, locked until the transaction ends, so that no talk of theirs begins meanwhile."""
    named = learners.c.key == name_key(learner_name(name))
    if (row := connection.execute(sql.select(learners).where(named).with_for_update()).first()) is None:
        raise UnknownLearner(name)
    return row


def rename(database: Database, name: str, new_name: str) -> str:
    new_name = learner_name(new_name)
    with database.writing() as connection:
        learner = find(connection, name)
        other = learners.c.key == name_key(new_name), learners.c.id != learner.id
        if taken := connection.scalar(sql.select(learners.c.name).where(*other)):
            raise BadInput(f"There is already a learner named {taken}. If the two are one person, merge them.")
        if is_guest(new_name):
            raise BadInput(f"{new_name} is the name for everyone who gives none. Choose another.")
        renamed = {"name": new_name, "key": name_key(new_name)}
        connection.execute(learners.update().where(learners.c.id == learner.id), renamed)
    return new_name


def merge(database: Database, name: str, into: str) -> str:
    """The one that remains keeps their name, settings and code, and gains the other's talks and classes."""
    with database.writing() as connection:
        leaving, kept = find(connection, name), find(connection, into)
        if leaving.id == kept.id:
            raise BadInput("Choose another learner to merge this one into.")
        connection.execute(talks.update().where(talks.c.learner_id == leaving.id), {"learner_id": kept.id})
        joined = connection.scalars(sql.select(members.c.class_id).where(members.c.learner_id == leaving.id)).all()
        if joined and is_guest(kept.name):
            raise BadInput(f"{leaving.name} is in a class, and {kept.name} cannot be.")
        for class_id in joined:
            member = {"class_id": class_id, "learner_id": kept.id}
            connection.execute(insert(connection, members).on_conflict_do_nothing(), member)
        if kept.code is None:  # The other's printed code, and their browser, then go on working.
            connection.execute(sign_ins.update().where(sign_ins.c.learner_id == leaving.id), {"learner_id": kept.id})
        connection.execute(learners.delete().where(learners.c.id == leaving.id))
        connection.execute(learners.update().where(learners.c.id == kept.id), {"code": kept.code or leaving.code})
    return kept.name


def move_talk(database: Database, talk_id: str, to: str) -> str:
    """A name that is new makes a new learner."""
    with database.writing() as connection:
        owner = talk_rows.learner_id(connection, learner_name(to))
        moving = talks.update().where(talks.c.token == talk_id, talks.c.learner_id.is_not(None))
        if not connection.execute(moving, {"learner_id": owner}).rowcount:
            raise BadInput("That talk is no longer here.")
        return find(connection, to).name


def delete(database: Database, name: str) -> None:
    """A few talks at a time, with a rest after each few, so that those who are talking never wait for long."""
    while True:
        began = time.monotonic()
        with database.writing() as connection:
            learner = find(connection, name)
            some = sql.select(talks.c.id).where(talks.c.learner_id == learner.id).limit(TALKS_DELETED_AT_ONCE)
            if not (ids := connection.scalars(some).all()):
                connection.execute(learners.delete().where(learners.c.id == learner.id))
                for spelling in {learner.name, learner_name(name)}:
                    format_1.delete_events(connection, spelling)
                break
            talk_rows.delete(connection, talks.c.id.in_(ids))
        time.sleep(min(0.1, 2 * (time.monotonic() - began)))
    database.empty_log()
