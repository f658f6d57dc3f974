"""A talk as rows. Each turn is kept whole, and what reports add up is written beside it."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import msgspec
import sqlalchemy as sql
from msgspec.structs import replace
from sqlalchemy.engine import Connection

from components.learner_language.words import BadInput
from components.roleplay_script.roleplay import RolePlay
from components.tutoring.lesson import Lesson, Profile, Settings
from components.tutoring.record import Record
from components.tutoring.review import Review
from rasa_bot.records.database import insert
from rasa_bot.records.fluency import SpeechCounts, speech_counts
from rasa_bot.records.names import name_key
from rasa_bot.records.tables import corrections, learners, scripts, talks, turns

ALONE = "alone"
"""The outcome of a self-correction."""
Timed = tuple[float, Record]

_decode_record = msgspec.json.Decoder(Record).decode


class TalkIsGone(BadInput):
    def __init__(self) -> None:
        super().__init__("That talk is no longer here. Please start again.")


def _named(lesson: Lesson, name: str | None) -> Lesson:
    undo = lesson.undo and replace(lesson.undo, lesson=_named(lesson.undo.lesson, name))
    return replace(lesson, profile=replace(lesson.profile, name=name), undo=undo)


def _packed(record: Record) -> bytes:
    """Without the learner's name, which may be changed, and the role-play, which many talks share."""
    return zlib.compress(msgspec.json.encode(replace(record, lesson=_named(record.lesson, None), roleplay=None)))


def unpacked_record(packed: bytes, name: str | None = None) -> Record:
    record = _decode_record(zlib.decompress(packed))
    return replace(record, lesson=_named(record.lesson, name))


@lru_cache(maxsize=64)
def unpacked_script(packed: bytes) -> RolePlay:
    return msgspec.json.decode(zlib.decompress(packed), type=RolePlay)


def _profile_counts(profile: Profile) -> Counter[str]:
    counts = Counter({f"error {kind}": count for kind, count in profile.errors.items()})
    for method, (fixed, tried) in profile.prompts.items():
        counts.update({f"fixed {method}": fixed, f"tried {method}": tried})
    return counts


def profile_from(name: str, settings: dict[str, Any], remembered: Iterable[dict[str, int]]) -> Profile:
    """Each talk holds only what it added, so two talks at once both count, and a talk that is moved takes its share."""
    counts: Counter[str] = Counter()
    for added in remembered:
        counts.update(added)

    def counted(prefix: str) -> dict[str, int]:
        return {key.removeprefix(prefix): count for key, count in (+counts).items() if key.startswith(prefix)}

    prompts = {method: (counts[f"fixed {method}"], tried) for method, tried in counted("tried ").items()}
    return Profile(name, msgspec.convert(settings, Settings), counted("error "), prompts)


def learner_id(connection: Connection, name: str, settings: Settings | None = None) -> int:
    """A new name is a new learner. `settings` take the place of those that they had."""
    row = {"name": name, "key": name_key(name), "settings": msgspec.to_builtins(settings or Settings())}
    changed = {"settings": row["settings"]} if settings else {"key": row["key"]}
    connection.execute(insert(connection, learners).on_conflict_do_update(index_elements=["key"], set_=changed), row)
    return connection.scalar(sql.select(learners.c.id).where(learners.c.key == row["key"]))


def _script_id(connection: Connection, roleplay: RolePlay) -> int:
    encoded = msgspec.json.encode(roleplay)
    digest = hashlib.sha256(encoded).hexdigest()
    find = sql.select(scripts.c.id).where(scripts.c.digest == digest).with_for_update(read=True, key_share=True)
    if (known := connection.scalar(find)) is not None:
        return known
    row = {"digest": digest, "script": zlib.compress(encoded)}
    connection.execute(insert(connection, scripts).on_conflict_do_nothing(), row)
    return connection.scalar(find)


def begin(connection: Connection, token: str, owner: int | None, records: Sequence[Timed]) -> None:
    """The first of `records` is the tutor's opening, with the role-play."""
    began, opening = records[0]
    roleplay = opening.roleplay
    assert roleplay
    row = {
        "token": token,
        "learner_id": owner,
        "script_id": _script_id(connection, roleplay),
        "roleplay": roleplay.name.lower(),
        "title": roleplay.title,
        "is_practice": roleplay.is_practice,
        "began": began,
        "goals": len(roleplay.goals),
        **_standing(roleplay, 0, {}, opening, records),
    }
    (talk_id,) = connection.execute(talks.insert(), row).inserted_primary_key
    _write_turns(connection, talk_id, roleplay, 0, opening, records)
    _write_corrections(connection, talk_id, Review(roleplay, [record for _, record in records]))


def append(connection: Connection, token: str, number: int, records: Sequence[Timed]) -> None:
    """`number` is that of the first of `records`. The cost does not depend on how many came before."""
    found = sql.select(talks.c.id, talks.c.turns, talks.c.remembered, scripts.c.script).join_from(talks, scripts)
    if (talk := connection.execute(found.where(talks.c.token == token).with_for_update(of=talks)).first()) is None:
        raise TalkIsGone
    if talk.turns != number - 1:
        raise BadInput("That talk has just gone on in another page. Load this page again to catch up.")
    roleplay, (before,) = unpacked_script(talk.script), _records(connection, talk.id, number - 1, number)
    standing = _standing(roleplay, number, talk.remembered, before, records)
    connection.execute(talks.update().where(talks.c.id == talk.id), standing)
    _write_turns(connection, talk.id, roleplay, number, before, records)
    # A turn may settle or take back an earlier one's errors, so the review is made again from as far back as that.
    start, latest = number - 1, [before, *(record for _, record in records)]
    while start and (missing := latest[0].lesson.turn - min(_turns_touched(latest))) > 0:
        start, end = max(0, start - missing), start
        latest = _records(connection, talk.id, start, end) + latest
    outdated = corrections.c.talk_id == talk.id, corrections.c.turn >= latest[0].lesson.turn
    connection.execute(corrections.delete().where(*outdated))
    _write_corrections(connection, talk.id, Review(roleplay, latest))


def _records(connection: Connection, talk_id: int, start: int, end: int) -> list[Record]:
    wanted = sql.select(turns.c.record).where(turns.c.talk_id == talk_id, turns.c.number.between(start, end - 1))
    return [unpacked_record(packed) for packed in connection.scalars(wanted.order_by(turns.c.number))]


def _turns_touched(records: Iterable[Record]) -> Iterator[int]:
    for record in records:
        tutor, prompted = record.tutor, record.lesson.prompted
        yield from (record.lesson.turn, *tutor.undoes, *filter(None, [tutor.withdraws]))
        yield from (own.turn for own in (*tutor.errors, tutor.correction, prompted and prompted.fault) if own)


def _standing(
    roleplay: RolePlay, number: int, remembered: dict[str, int], before: Record, records: Sequence[Timed]
) -> dict[str, object]:
    at, last = records[-1]
    review, added = Review(roleplay, [last]), Counter(remembered)
    added.update(_profile_counts(last.lesson.profile))
    added.subtract(_profile_counts(before.lesson.profile))
    return {
        "last_turn_at": at,
        "turns": number + len(records) - 1,
        "finished": review.finished,
        "goals_met": sum(review.goals.values()),
        "remembered": {key: count for key, count in added.items() if count},
    }


def _write_turns(
    connection: Connection, talk_id: int, roleplay: RolePlay, first: int, before: Record, records: Sequence[Timed]
) -> None:
    rows, undone = [], []
    for number, (at, record) in enumerate(records, first):
        heard, step = record.heard, before.lesson.step
        missed = heard is not None and record.tutor.not_understood
        rows.append(
            {
                "talk_id": talk_id,
                "number": number,
                "at": at,
                "record": _packed(record),
                "said": " ".join(word.shown for word in heard.fluent_words) if heard else "",
                "undone": False,
                "word_needed": record.tutor.word_needed or None,
                "step": str(roleplay.label(step)) if missed else None,
                "question": roleplay.steps[step].say if missed else None,
                **(speech_counts(heard) if heard else SpeechCounts())._asdict(),
            }
        )
        undone += [number - (record.lesson.turn - turn) for turn in record.tutor.undoes]
        before = record
    connection.execute(turns.insert(), rows)
    if undone:
        connection.execute(
            turns.update().where(turns.c.talk_id == talk_id, turns.c.number.in_(undone)), {"undone": True}
        )


def _write_corrections(connection: Connection, talk_id: int, review: Review) -> None:
    rows = []
    for exchange in review.exchanges:
        found: list[tuple[str, str | None, str, str]] = [
            (fix.outcome, fix.type, fix.said, fix.right) for fix in exchange.corrections
        ]
        found += [(ALONE, None, mend.said, mend.mended) for mend in exchange.self_corrections]
        rows += [(talk_id, exchange.turn, number, *own) for number, own in enumerate(found)]
    if rows:
        connection.execute(corrections.insert(), [dict(zip(corrections.c.keys(), row, strict=True)) for row in rows])


def delete(connection: Connection, *conditions: Any) -> None:
    """With the role-plays that no other talk needs: a practice's is made of the learner's own sentences."""
    played = connection.scalars(sql.select(talks.c.script_id).where(*conditions).distinct()).all()
    connection.execute(talks.delete().where(*conditions))
    unused = ~sql.exists().where(talks.c.script_id == scripts.c.id)
    connection.execute(scripts.delete().where(scripts.c.id.in_(played), unused))
