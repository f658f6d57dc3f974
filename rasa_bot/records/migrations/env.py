"""Alembic runs this, inside the transaction that `Database` has begun."""

from alembic import context

from rasa_bot.records.tables import METADATA, VERSION_TABLE

context.configure(
    context.config.attributes["connection"],
    target_metadata=METADATA,
    version_table=VERSION_TABLE,
    transactional_ddl=True,
)
context.run_migrations()
