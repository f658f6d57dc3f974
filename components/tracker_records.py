"""The lesson as it stands in a Rasa tracker: the `Record` in the metadata of each of the tutor's lines.

No rewinding of the tracker removes those.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import msgspec
from rasa.shared.core.events import ActionExecuted, Restarted, SessionStarted
from rasa.shared.core.trackers import DialogueStateTracker

from components.roleplay_script.roleplay import RolePlay
from components.tutoring.lesson import Lesson
from components.tutoring.record import KEY, Record


def stored_records(tracker: DialogueStateTracker) -> Iterator[dict[str, Any]]:
    """This session's, newest first."""
    for event in reversed(tracker.events):
        if isinstance(event, Restarted | SessionStarted):
            return
        if isinstance(event, ActionExecuted) and (record := event.metadata.get(KEY)):
            yield record


def current_lesson(tracker: DialogueStateTracker) -> tuple[Lesson | None, RolePlay | None]:
    """The lesson, if there is one, and the role-play that is under way, if any is."""
    records = list(stored_records(tracker))
    if not records:
        return None, None
    lesson = msgspec.convert(records[0]["lesson"], Lesson)
    for record in takewhile(lambda record: not record["lesson"].get("done"), records):
        if "roleplay" in record:
            return lesson, msgspec.convert(record["roleplay"], RolePlay)
    return (Lesson(lesson.profile) if lesson.done else lesson), None


def talk_so_far(tracker: DialogueStateTracker) -> list[Record]:
    """The latest role-play's records, oldest first."""
    records = []
    for record in stored_records(tracker):
        records.append(msgspec.convert(record, Record))
        if "roleplay" in record:
            break
    return records[::-1]
