"""Keeps the records with a role-play that is renamed."""

import sqlalchemy as sql

from rasa_bot.records.database import Database
from rasa_bot.records.tables import assignments, talks


def rename(database: Database, name: str, new_name: str) -> None:
    """It stays set for its classes, and whoever has finished it still has."""
    name, new_name = name.lower(), new_name.lower()
    if name == new_name:
        return
    other = assignments.alias()
    # A removed role-play of the new name may have been set for the same class from the same day.
    is_set_already = sql.exists().where(
        other.c.roleplay == new_name, other.c.class_id == assignments.c.class_id, other.c.starts == assignments.c.starts
    )
    with database.writing() as connection:
        connection.execute(assignments.delete().where(assignments.c.roleplay == name, is_set_already))
        for table in (assignments, talks):
            connection.execute(table.update().where(table.c.roleplay == name), {"roleplay": new_name})
