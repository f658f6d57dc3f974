"""The tables of the records. A change here needs a revision in `migrations/versions`, and `REVISION` must name it.

Their names have a prefix, because a school's database may also hold a Rasa bot's own tables. Times are Unix seconds.
"""

from typing import Any

import sqlalchemy as sql
from sqlalchemy import JSON, Boolean, Column, Date, Float, ForeignKey, Index, Integer, LargeBinary, Table

REVISION, VERSION_TABLE = "2", "uptake_version"
METADATA = sql.MetaData()


class Text(sql.TypeDecorator):
    """PostgreSQL refuses a text that holds a zero byte."""

    impl, cache_ok = sql.Text, True

    def process_bind_param(self, value: str | None, dialect: Any) -> str | None:
        return value and value.replace("\0", "\ufffd")


def _required(name: str, kind: Any, **options: Any) -> Any:
    return Column(name, kind, nullable=False, **options)


def _owner(name: str, table: Any, **options: Any) -> Any:
    """The row is deleted with the one that it belongs to."""
    return Column(name, Integer, ForeignKey(table.c.id, ondelete="CASCADE"), **options)


def _table(name: str, *columns: Any) -> Any:
    """Ids are never used twice, so that a stale page cannot act on another row."""
    return Table(name, METADATA, Column("id", Integer, primary_key=True), *columns, sqlite_autoincrement=True)


learners = _table(
    "uptake_learners",
    _required("name", Text),
    _required("key", Text, unique=True),
    _required("settings", JSON),
    Column("code", Text, unique=True),
)

# Each version of a role-play that has been played, once, so that later edits to its file change no record.
scripts = _table("uptake_scripts", _required("digest", Text, unique=True), _required("script", LargeBinary))

talks = _table(
    "uptake_talks",
    _required("token", Text, unique=True),  # The talk's id outside the database, which cannot be guessed.
    _owner("learner_id", learners, index=True),  # A rehearsal has none.
    Column("script_id", Integer, ForeignKey(scripts.c.id), nullable=False, index=True),
    _required("roleplay", Text),
    _required("title", Text),
    _required("is_practice", Boolean),
    _required("began", Float),
    _required("last_turn_at", Float),
    _required("turns", Integer),  # The learner's. With none, the role-play was only opened.
    _required("finished", Boolean),
    _required("goals", Integer),
    _required("goals_met", Integer),
    _required("remembered", JSON),  # What this talk adds to the learner's profile.
)

turns = Table(
    "uptake_turns",
    METADATA,
    _owner("talk_id", talks, primary_key=True),
    Column("number", Integer, primary_key=True),  # The tutor's opening is 0.
    _required("at", Float),
    _required("record", LargeBinary),  # The whole turn. The other columns repeat what reports add up.
    _required("said", Text),
    _required("undone", Boolean),
    Column("word_needed", Text),
    Column("step", Text),  # This and the question are set only if the turn was not understood.
    Column("question", Text),
    *(_required(name, Integer) for name in ("words", "fillers", "repairs", "timed_words", "pauses")),
    _required("secs", Float),
)
_NOT_UNDERSTOOD = turns.c.question.is_not(None)
Index(
    "uptake_turns_not_understood",
    *(turns.c[name] for name in ("talk_id", "step", "question", "said", "undone")),
    sqlite_where=_NOT_UNDERSTOOD,
    postgresql_where=_NOT_UNDERSTOOD,
)

corrections = Table(
    "uptake_corrections",
    METADATA,
    _owner("talk_id", talks, primary_key=True),
    Column("turn", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    _required("outcome", Text),  # An `Outcome`, or "alone" for a self-correction, which has no type.
    Column("type", Text),
    _required("said", Text),
    _required("mended", Text),
)

classes = _table("uptake_classes", _required("name", Text), _required("key", Text, unique=True))

members = Table(
    "uptake_members",
    METADATA,
    _owner("class_id", classes, primary_key=True),
    _owner("learner_id", learners, primary_key=True, index=True),
)

assignments = _table(
    "uptake_assignments",
    _owner("class_id", classes, nullable=False),
    _required("roleplay", Text),
    _required("title", Text),
    _required("starts", Date),
    Column("due", Date),
    sql.UniqueConstraint("class_id", "roleplay", "starts"),
)

sign_ins = Table(
    "uptake_sign_ins",
    METADATA,
    Column("digest", Text, primary_key=True),
    _owner("learner_id", learners),  # A teacher has none.
    _required("expires", Float),
)

# Single values, such as the hash of the teacher's secret.
values = Table("uptake_values", METADATA, Column("name", Text, primary_key=True), _required("value", Text))
