"""Tables of our own. Format 1 had only Rasa's, from which `format_1.py` moves the talks."""

from typing import Any

from alembic import op
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    Text,
    UniqueConstraint,
    text,
)

revision, down_revision = "2", None


def _required(**kinds: Any) -> list[Any]:
    return [Column(name, kind, nullable=False) for name, kind in kinds.items()]


def _owner(name: str, table: str, **options: Any) -> Any:
    return Column(name, Integer, ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def _create_with_id(name: str, *columns: Any) -> None:
    op.create_table(name, Column("id", Integer, primary_key=True), *columns, sqlite_autoincrement=True)


def upgrade() -> None:
    _create_with_id(
        "uptake_learners",
        *_required(name=Text, key=Text, settings=JSON),
        Column("code", Text, unique=True),
        UniqueConstraint("key"),
    )
    _create_with_id("uptake_scripts", *_required(digest=Text, script=LargeBinary), UniqueConstraint("digest"))
    _create_with_id(
        "uptake_talks",
        Column("token", Text, nullable=False, unique=True),
        _owner("learner_id", "uptake_learners", index=True),
        Column("script_id", Integer, ForeignKey("uptake_scripts.id"), nullable=False, index=True),
        *_required(roleplay=Text, title=Text, is_practice=Boolean, began=Float, last_turn_at=Float, turns=Integer),
        *_required(finished=Boolean, goals=Integer, goals_met=Integer, remembered=JSON),
    )
    op.create_table(
        "uptake_turns",
        _owner("talk_id", "uptake_talks", primary_key=True),
        Column("number", Integer, primary_key=True),
        *_required(at=Float, record=LargeBinary, said=Text, undone=Boolean),
        *(Column(name, Text) for name in ("word_needed", "step", "question")),
        *_required(words=Integer, fillers=Integer, repairs=Integer, timed_words=Integer, pauses=Integer, secs=Float),
    )
    op.create_index(
        "uptake_turns_not_understood",
        "uptake_turns",
        ["talk_id", "step", "question", "said", "undone"],
        sqlite_where=text("question IS NOT NULL"),
        postgresql_where=text("question IS NOT NULL"),
    )
    op.create_table(
        "uptake_corrections",
        _owner("talk_id", "uptake_talks", primary_key=True),
        Column("turn", Integer, primary_key=True),
        Column("number", Integer, primary_key=True),
        *_required(outcome=Text),
        Column("type", Text),
        *_required(said=Text, mended=Text),
    )
    _create_with_id("uptake_classes", *_required(name=Text, key=Text), UniqueConstraint("key"))
    op.create_table(
        "uptake_members",
        _owner("class_id", "uptake_classes", primary_key=True),
        _owner("learner_id", "uptake_learners", primary_key=True, index=True),
    )
    _create_with_id(
        "uptake_assignments",
        _owner("class_id", "uptake_classes", nullable=False),
        *_required(roleplay=Text, title=Text, starts=Date),
        Column("due", Date),
        UniqueConstraint("class_id", "roleplay", "starts"),
    )
    op.create_table(
        "uptake_sign_ins",
        Column("digest", Text, primary_key=True),
        _owner("learner_id", "uptake_learners"),
        *_required(expires=Float),
    )
    op.create_table("uptake_values", Column("name", Text, primary_key=True), *_required(value=Text))
