"""What many learners' talks add up to. The database does the sums, so no turn is decoded."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime

import sqlalchemy as sql
from sqlalchemy.engine import Connection

from rasa_bot.records.database import Database
from rasa_bot.records.fluency import Fluency, SpeechCounts
from rasa_bot.records.names import alphabetical
from rasa_bot.records.selection import Selection, local_time
from rasa_bot.records.tables import corrections, learners, talks, turns
from rasa_bot.records.talk_rows import ALONE

COUNTED_OUTCOMES = {"self_corrected": ALONE, "fixed_after_prompt": "fixed", "told": "told", "noted": "noted"}
COMMONEST_TYPES, EXAMPLES, EXAMPLES_AMONG = 5, 2, 30


@dataclass
class Tally:
    """One learner's row."""

    learner: str
    talks: int = 0
    turns: int = 0
    finished: int = 0
    last_came: datetime | None = None
    outcomes: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)

    def counts(self) -> dict[str, int]:
        outcomes = {name: self.outcomes[outcome] for name, outcome in COUNTED_OUTCOMES.items()}
        return {"talks": self.talks, "turns": self.turns, **outcomes}


@dataclass(frozen=True)
class CommonError:
    type: str
    count: int
    examples: list[tuple[str, str]]
    """The latest that differ: what was said, and what we say."""


@dataclass(frozen=True)
class Overview:
    tallies: list[Tally]
    commonest: list[CommonError]


def _tallies(connection: Connection, selection: Selection) -> list[Tally]:
    named = connection.execute(sql.select(learners.c.id, learners.c.name).where(*selection.of_learners))
    found, played, owner = {row.id: Tally(row.name) for row in named}, selection.of_played_talks, talks.c.learner_id
    finished = sql.func.count(sql.case((talks.c.finished, 1)))
    sums = sql.select(
        owner, sql.func.count(), sql.func.sum(talks.c.turns), finished, sql.func.max(talks.c.last_turn_at)
    )
    for learner_id, *counts, last in connection.execute(sums.where(*played).group_by(owner)):
        tally = found[learner_id]
        tally.talks, tally.turns, tally.finished = counts
        tally.last_came = local_time(last)
    kinds = owner, corrections.c.outcome, corrections.c.type
    by_kind = sql.select(*kinds, sql.func.count()).join_from(corrections, talks).group_by(*kinds).order_by(*kinds)
    for learner_id, outcome, error_type, count in connection.execute(by_kind.where(*played)):
        found[learner_id].outcomes[outcome] += count
        if error_type:
            found[learner_id].errors[error_type] += count
    return sorted(found.values(), key=lambda tally: alphabetical(tally.learner))


def _examples(connection: Connection, selection: Selection, error_type: str) -> list[tuple[str, str]]:
    latest = (
        sql.select(corrections.c.said, corrections.c.mended)
        .join_from(corrections, talks)
        .where(corrections.c.type == error_type, *selection.of_played_talks)
        .order_by(corrections.c.talk_id.desc(), corrections.c.turn.desc())
        .limit(EXAMPLES_AMONG)
    )
    return list(dict.fromkeys(map(tuple, connection.execute(latest))))[:EXAMPLES]


def overview(database: Database, selection: Selection) -> Overview:
    with database.reading() as connection:
        tallies = _tallies(connection, selection)
        commonest = [
            CommonError(kind, count, _examples(connection, selection, kind))
            for kind, count in sum((tally.errors for tally in tallies), Counter[str]()).most_common(COMMONEST_TYPES)
        ]
    return Overview(tallies, commonest)


def speech_and_words(database: Database, selection: Selection) -> tuple[dict[str, Fluency], dict[str, list[str]]]:
    """By learner: their fluency over all their turns, and the words that they needed. This reads every turn's row."""
    own = sql.select(learners.c.name).select_from(turns.join(talks).join(learners)).where(*selection.of_played_talks)
    sums = own.add_columns(*(sql.func.sum(turns.c[name]) for name in SpeechCounts._fields)).group_by(learners.c.name)
    needed = own.add_columns(turns.c.word_needed).where(turns.c.word_needed.is_not(None), ~turns.c.undone)
    fluency: dict[str, Fluency] = defaultdict(lambda: SpeechCounts().fluency)
    words: dict[str, list[str]] = defaultdict(list)
    with database.reading() as connection:
        for name, *counts in connection.execute(sums):
            fluency[name] = SpeechCounts(*counts).fluency
        for name, word in connection.execute(needed.order_by(talks.c.began, turns.c.number)):
            words[name] += [] if word in words[name] else [word]
    return fluency, words


def roleplays_played(database: Database) -> list[str]:
    with database.reading() as connection:
        return sorted(connection.scalars(sql.select(talks.c.roleplay).where(*Selection().of_played_talks).distinct()))
