"""Transactions on SQLite or PostgreSQL, and the tables' upgrades. What differs between the two is all here."""

import os
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from filelock import FileLock
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import Connection

from components.learner_language.words import BadInput
from rasa_bot.records import tables
from rasa_bot.records.endpoints import database_address

WAIT_FOR_WRITER_SECS = 60
EMPTYING_TRIES, EMPTYING_WAIT_MS = 100, 20
UPGRADE_LOCK = 0x757074616B65
"""PostgreSQL names its locks by numbers. This one spells "uptake"."""


class NewerRecords(BadInput):
    def __init__(self, version: object) -> None:
        super().__init__(f"These records are in format {version}, from a newer release. Update Uptake to open them.")


def insert(connection: Connection, table: Any) -> Any:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)


def read_value(connection: Connection, name: str) -> str | None:
    return connection.scalar(sql.select(tables.values.c.value).where(tables.values.c.name == name))


def write_value(connection: Connection, name: str, value: str) -> None:
    row = insert(connection, tables.values).values(name=name, value=value)
    connection.execute(row.on_conflict_do_update(index_elements=["name"], set_={"value": value}))


def _set_up_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # The driver's own transactions would leave out changes to the tables.
    for pragma in ("foreign_keys=ON", "secure_delete=ON", "journal_size_limit=4000000"):
        connection.execute(f"PRAGMA {pragma}")


class Database:
    def __init__(self, endpoints: Path | None = None) -> None:
        self._address, self._login_db = database_address(endpoints)
        self._file = Path(self._address.database) if self._address.get_backend_name() == "sqlite" else None
        if self._file:
            options = {"timeout": WAIT_FOR_WRITER_SECS, "check_same_thread": False}
            self._engine = sql.create_engine(
                self._address, future=True, poolclass=sql.pool.QueuePool, max_overflow=-1, connect_args=options
            )
            sql.event.listen(self._engine, "connect", _set_up_sqlite)
        else:
            schema = os.environ.get("POSTGRESQL_SCHEMA")  # As for Rasa.
            search_path = {"options": f"-csearch_path={schema}"} if schema else {}
            self._engine = sql.create_engine(self._address, future=True, pool_pre_ping=True, connect_args=search_path)
        weakref.finalize(self, self._engine.dispose)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Sees the records as they stood at one moment, and holds nobody up."""
        with self._engine.connect() as connection:
            if self._file:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self, alone: bool = False) -> Iterator[Connection]:
        """All or nothing. Those that write `alone` take turns, as every writer to SQLite does."""
        with self._engine.begin() as connection:
            if self._file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif alone:
                connection.execute(sql.select(sql.func.pg_advisory_xact_lock(UPGRADE_LOCK)))
            yield connection

    def upgrade(self) -> None:
        """Makes the database, or brings its tables up to date."""
        if self._file:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            if not self._file.exists():
                self._file.touch(0o600)  # Only the user may read their records.
        elif self._login_db:
            self._create_on_server()
        with FileLock(f"{self._file}.lock") if self._file else nullcontext():
            if self._file:
                self._run("PRAGMA journal_mode=WAL")  # A reader then never blocks a tutor.
            if self._revision() != tables.REVISION:
                self._migrate()

    def _create_on_server(self) -> None:
        server = sql.create_engine(
            self._address.set(database=self._login_db), future=True, isolation_level="AUTOCOMMIT"
        )
        with server.connect() as connection:
            connection.execute(sql.select(sql.func.pg_advisory_lock(UPGRADE_LOCK)))
            name = self._address.database
            if not connection.scalar(sql.text("SELECT 1 FROM pg_database WHERE datname = :name"), {"name": name}):
                connection.exec_driver_sql(f"CREATE DATABASE {server.dialect.identifier_preparer.quote(name)}")
        server.dispose()

    def _revision(self) -> str | None:
        with self.reading() as connection:
            if not sql.inspect(connection).has_table(tables.VERSION_TABLE):
                return None
            revision = connection.scalar(sql.text(f"SELECT version_num FROM {tables.VERSION_TABLE}"))
        if revision and (not revision.isdecimal() or int(revision) > int(tables.REVISION)):
            raise NewerRecords(revision)
        return revision

    def _migrate(self) -> None:
        from alembic import command, config  # Slow to import, and seldom needed.

        settings = config.Config()
        settings.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        with self.writing(alone=True) as connection:
            settings.attributes["connection"] = connection
            command.upgrade(settings, "head")

    def _run(self, statement: str) -> None:
        with self._engine.connect() as connection:
            connection.exec_driver_sql(statement)

    def compact(self) -> None:
        """Gives SQLite's empty pages back to the disk. It keeps every writer waiting, so it is only for a migration."""
        if self._file:
            self._run("VACUUM")
            self.empty_log()

    def empty_log(self) -> None:
        """SQLite's log still holds what was deleted. Tutors wait while it waits for a reader, so each try is short."""
        if not self._file:
            return
        with self._engine.connect() as connection:
            connection.detach()  # Its short wait must not go back to the pool.
            connection.exec_driver_sql(f"PRAGMA busy_timeout={EMPTYING_WAIT_MS}")
            for _ in range(EMPTYING_TRIES):
                connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()
                if not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                    return
                time.sleep(5 * EMPTYING_WAIT_MS / 1000)
