"""Handing a conversation back to a project's own stories, rules and forms after a correction."""

import copy
from collections.abc import Sequence
from itertools import takewhile

from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.events import ActionExecuted, Event, SlotSet, UserUtteranceReverted, UserUttered

from components.tutoring.record import LINE_SLOT


def resumption(applied: Sequence[Event], turns: int, mended: str) -> list[Event]:
    """Events that, followed by `action_back`, leave the tracker as if the last `turns` had been one correct turn.

    A prediction's events are logged before its action, so only an action that undoes itself leaves no trace.
    `action_back` takes two turns with it, and is given two empty ones.
    """
    at = [i for i, event in enumerate(applied) if isinstance(event, UserUttered)][-turns]
    faulty = applied[at]
    assert isinstance(faulty, UserUttered)
    slots = [
        e for e in takewhile(lambda e: not isinstance(e, ActionExecuted), applied[at + 1 :]) if isinstance(e, SlotSet)
    ]
    parsed = copy.deepcopy(faulty.parse_data) | {"text": mended}
    events: list[Event] = [UserUtteranceReverted() for _ in range(turns)]
    # Rasa hides a rule's turn from stories by a mark on the `action_listen` that ends it.
    hidden = any(isinstance(event, ActionExecuted) and event.hide_rule_turn for event in applied[at - 1 : at])
    events += [
        ActionExecuted(ACTION_LISTEN_NAME, hide_rule_turn=hidden),
        UserUttered(mended, faulty.intent, faulty.entities, parsed, input_channel=faulty.input_channel),
    ]
    events += [
        SlotSet(slot.key, mended if slot.value == faulty.text else slot.value)
        for slot in slots
        if slot.key != LINE_SLOT
    ]
    return events + [event for _ in range(2) for event in (ActionExecuted(ACTION_LISTEN_NAME), UserUttered(""))]
