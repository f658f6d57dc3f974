"""Rasa's tracker store, over Uptake's own records."""

import rasa_bot.silence_rasa  # noqa: F401

# isort: split
import msgspec
from rasa.core.tracker_store import TrackerStore
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted
from rasa.shared.core.trackers import DialogueStateTracker

from components.tutoring.record import KEY, SAY_ACTION, Record, as_json
from rasa_bot.records.store import RecordStore

STORED_AS = f"{KEY}_stored_as"
"""In the metadata of the line that a tracker was given to start from: its number in the talk."""


class RecordsTrackerStore(TrackerStore):
    """A tracker gets only the last record, which holds the whole lesson, so no turn costs more than the first."""

    def __init__(self, domain: Domain, records: RecordStore) -> None:
        super().__init__(domain)
        self.records = records

    async def retrieve(self, sender_id: str) -> DialogueStateTracker | None:
        if (last := self.records.last_turn(sender_id)) is None:
            return None
        number, record, roleplay = last
        metadata = {KEY: as_json(msgspec.structs.replace(record, roleplay=roleplay)), STORED_AS: number}
        events = [ActionExecuted(SAY_ACTION, metadata=metadata), ActionExecuted(ACTION_LISTEN_NAME)]
        return DialogueStateTracker.from_events(sender_id, events, self.domain.slots)

    async def save(self, tracker: DialogueStateTracker) -> None:
        """A turn of a talk that has been deleted finds no line to follow, and is not stored."""
        number = None
        for event in tracker.events:
            if not isinstance(event, ActionExecuted) or KEY not in event.metadata:
                continue
            if STORED_AS in event.metadata:
                number = event.metadata[STORED_AS]
            elif (record := msgspec.convert(event.metadata[KEY], Record)).roleplay:
                self.records.begin_talk(tracker.sender_id, record)
            elif number is not None:
                self.records.add_turn(tracker.sender_id, number + 1, record)
