"""A role-play's turns in Rasa: the tutor's line, the record to store with it, and the events that go before it."""

import msgspec
from rasa.shared.core.constants import ACTION_SESSION_START_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, Event, SessionStarted, SlotSet
from rasa.shared.core.trackers import DialogueStateTracker

from components import rasa_names
from components.learner_language.analysis import Analysis
from components.roleplay_script.roleplay import RolePlay
from components.tracker_records import stored_records, talk_so_far
from components.turn_understanding.understanding import Understanding
from components.tutoring import ladder, menu
from components.tutoring.lesson import Lesson, Profile
from components.tutoring.record import FORMAT, KEY, ROLEPLAYS_RESPONSE, Record
from components.tutoring.review import Review

Spoken = tuple[str, Record, list[Event]]


def catalogue(domain: Domain) -> list[RolePlay]:
    return msgspec.json.decode(domain.responses[ROLEPLAYS_RESPONSE][0]["custom"]["json"], type=list[RolePlay])


def _lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def _slots_set(tracker: DialogueStateTracker, lesson: Lesson, roleplay: RolePlay) -> list[Event]:
    """For those of the domain's slots that have changed."""
    values = rasa_names.slots(lesson, roleplay).items()
    return [SlotSet(name, value) for name, value in values if name in tracker.slots and tracker.get_slot(name) != value]


def _choices_cleared(tracker: DialogueStateTracker) -> list[Event]:
    """An earlier role-play's. A slot that the project's own bot has filled since then is the bot's."""
    chosen = (tracker.get_slot(rasa_names.CHOICES_SLOT) or {}).items()
    return [SlotSet(name, None) for name, value in chosen if name in tracker.slots and tracker.get_slot(name) == value]


def opening(tracker: DialogueStateTracker, roleplay: RolePlay, profile: Profile, introduced: bool) -> Spoken:
    """Uptake's own channels show the setting and the goals themselves. Others get them `introduced` in the line."""
    lesson, move = ladder.opening(roleplay, profile)
    events = [*_choices_cleared(tracker), *_slots_set(tracker, lesson, roleplay)]
    if any(stored_records(tracker)):  # Each earlier turn slows Rasa down, so each role-play gets a session.
        kept = [SlotSet(name, slot.value) for name, slot in tracker.slots.items() if slot.value != slot.initial_value]
        events = [ActionExecuted(ACTION_SESSION_START_NAME), SessionStarted(), *kept, *events]
    introduction = (roleplay.setting, *(f"[ ] {goal}" for goal in roleplay.goals)) if introduced else ()
    return _lines(*introduction, move.say), Record(FORMAT, move, lesson, roleplay=roleplay), events


def reply(
    tracker: DialogueStateTracker,
    domain: Domain,
    lesson: Lesson,
    roleplay: RolePlay,
    heard: Analysis,
    understood: Understanding,
) -> Spoken:
    lesson, move = ladder.respond(lesson, roleplay, heard, understood)
    record, line = Record(FORMAT, move, lesson, heard), move.say
    # Uptake's own channels show the review and the other role-plays themselves.
    if lesson.done and tracker.latest_message.input_channel != KEY:
        others = catalogue(domain) if lesson.left == "switch" else []
        review = Review(roleplay, [*talk_so_far(tracker), record])
        line = _lines(line, review.as_text(), menu.menu(others) if others else "")
    return line, record, _slots_set(tracker, lesson, roleplay)
