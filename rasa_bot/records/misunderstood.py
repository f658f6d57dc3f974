"""The answers that the tutor did not understand, or had to confirm, under the questions that they answered."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import sqlalchemy as sql

from components.learner_language.words import plain_words
from components.roleplay_script.roleplay import RolePlay, Step
from rasa_bot.records.database import Database
from rasa_bot.records.selection import Selection
from rasa_bot.records.tables import talks, turns


@dataclass
class Misunderstood:
    roleplay: str
    step: str | int
    """Its name or number today; or when it was played, if the role-play no longer has it."""
    question: str
    today: Step | None
    answers: Counter[str] = field(default_factory=Counter)

    def is_example(self, text: str) -> bool:
        """Whether the teacher has added it since."""
        examples = (example for answer in self.today.answers for example in answer.examples) if self.today else ()
        return plain_words(text) in map(plain_words, examples)


def _step_today(roleplay: RolePlay, label: str | int, question: str) -> int | None:
    """Steps may have been added or moved since. A step is known by its line or its name, never by its number alone."""
    same_line = [number for number, step in enumerate(roleplay.steps) if step.say == question]
    same_name = [number for number, step in enumerate(roleplay.steps) if step.name == str(label)]
    both = [number for number in same_line if str(roleplay.label(number)) == str(label)]
    return next(iter(both or same_name or same_line), None)


def misunderstood(
    database: Database, selection: Selection, roleplays: Mapping[str, RolePlay], most: int | None = None
) -> list[Misunderstood]:
    """`roleplays` are today's. With `most`, only so many answers: the commonest, and of those the latest."""
    columns = talks.c.roleplay, turns.c.step, turns.c.question, turns.c.said
    times, latest = sql.func.count(), sql.func.max(turns.c.talk_id)
    counted = (
        sql.select(*columns, times)
        .join_from(turns, talks)
        .where(turns.c.question.is_not(None), ~turns.c.undone, turns.c.said != "", *selection.of_played_talks)
        .group_by(*columns)
        .order_by(times.desc(), latest.desc(), turns.c.said)
    )
    with database.reading() as connection:
        rows = connection.execute(counted.limit(most)).all()
    steps: dict[tuple[str, bool, int, str], Misunderstood] = {}
    for name, stored_label, question, said, count in rows:
        label, roleplay = int(stored_label) if stored_label.isdecimal() else stored_label, roleplays.get(name)
        if roleplay and (number := _step_today(roleplay, label, question)) is not None:
            step = roleplay.steps[number]
            key, fresh = (name, False, number, ""), Misunderstood(name, roleplay.label(number), step.say, step)
        else:
            key, fresh = (name, True, 0, question), Misunderstood(name, label, question, None)
        steps.setdefault(key, fresh).answers[said] += count
    return [steps[key] for key in sorted(steps)]
