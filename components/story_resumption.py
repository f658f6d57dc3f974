"""Tracker events that keep the tutor's lines out of the way of a project's own stories, rules and forms.

A prediction's events are logged before its action, so only an action that undoes itself leaves no trace.
"""

import copy
from typing import Any

from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.events import (
    ActionExecuted,
    ActionReverted,
    BotUttered,
    Event,
    SlotSet,
    UserUtteranceReverted,
    UserUttered,
)
from rasa.shared.core.trackers import DialogueStateTracker

from components.tutoring.record import KEY, LINE_SLOT, SAY_ACTION


def reworded(message: UserUttered, text: str, entities: list[dict[str, Any]]) -> UserUttered:
    return _copied(message, text, entities, {"text": text, "entities": list(entities)})


def _copied(message: UserUttered, text: str, entities: list[dict[str, Any]], parsed: dict[str, Any]) -> UserUttered:
    """A new event, since Rasa writes on those that it logs."""
    return UserUttered(
        text,
        copy.deepcopy(message.intent),
        copy.deepcopy(entities),
        copy.deepcopy(message.parse_data | parsed),
        input_channel=message.input_channel,
        message_id=message.message_id,
        metadata=message.metadata,
    )


def repeated(message: UserUttered) -> UserUttered:
    return _copied(message, message.text, message.entities, {})


def prompted_turn(tracker: DialogueStateTracker) -> UserUttered:
    """The message that got the latest prompt. It is rewound, but still among the events."""
    found = False
    for event in reversed(tracker.events):
        if found and isinstance(event, UserUttered):
            return event
        if isinstance(event, ActionExecuted) and KEY in event.metadata:
            found = found or event.metadata[KEY]["tutor"]["move"] == "prompt"
    raise LookupError("no turn of this conversation got a prompt")


def _latest_turn(tracker: DialogueStateTracker) -> tuple[list[Event], UserUttered, list[Event]]:
    """All that a rewind takes: from the action before the message, which is mostly a listen; the message; the rest."""
    applied = tracker.applied_events()
    at = max(i for i, event in enumerate(applied) if isinstance(event, UserUttered))
    start = max((i for i in range(at) if isinstance(applied[i], ActionExecuted)), default=0)
    return [copy.copy(event) for event in applied[start:at]], applied[at], applied[at + 1 :]


def withdrawal(tracker: DialogueStateTracker) -> tuple[list[Event], bool]:
    """Events that, followed by `action_listen`, leave nothing of the latest turn; and that action's `hide_rule_turn`.

    Rasa hides a rule's turn from stories by that mark on the `action_listen` that ends it.
    """
    before, _, _ = _latest_turn(tracker)
    if before and isinstance(listen := before[0], ActionExecuted) and listen.action_name == ACTION_LISTEN_NAME:
        return [UserUtteranceReverted(), *before[1:]], listen.hide_rule_turn
    return [UserUtteranceReverted(), *before], False


def substitution(tracker: DialogueStateTracker, message: UserUttered) -> list[Event]:
    """Events that put `message`, with no slots filled yet, in the latest turn's place."""
    return [UserUtteranceReverted(), *_latest_turn(tracker)[0], message]


def resumption(tracker: DialogueStateTracker) -> list[Event]:
    """Events that, followed by `action_back`, leave the latest turn as if its slots had only just been filled.

    `action_back` takes two turns with it, and is given two empty ones.
    """
    _, message, after = _latest_turn(tracker)
    filled = [
        copy.copy(event)
        for event in after
        if (isinstance(event, SlotSet) and event.key != LINE_SLOT)
        or (isinstance(event, BotUttered) and event.metadata.get("utter_action") != SAY_ACTION)
    ]
    empty = [event for _ in range(2) for event in (ActionExecuted(ACTION_LISTEN_NAME), UserUttered(""))]
    return [*substitution(tracker, repeated(message)), *filled, *empty]


def unspoken(metadata: dict[str, Any]) -> list[Event]:
    """Events that store a record and undo themselves, so that they can go before one of the bot's own actions."""
    return [ActionExecuted(SAY_ACTION, metadata=metadata), ActionReverted()]
