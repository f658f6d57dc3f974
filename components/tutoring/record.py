"""One tutor turn as it is stored, in the metadata of Rasa's event for the tutor's line.

Stored records must open in every later release: add fields with defaults, and migrate for anything else.
"""

from typing import Any

import msgspec

from components.learner_language.analysis import Analysis
from components.roleplay_script.roleplay import RolePlay
from components.turn_understanding.understanding import Understanding
from components.tutoring.lesson import Lesson, Profile, TutorTurn

FORMAT = 1
KEY = "uptake"
SAY_ACTION, LINE_SLOT = "utter_uptake", "uptake_line"
ROLEPLAYS_RESPONSE = "utter_uptake_roleplays"
PLACEHOLDER_INTENT = "uptake_turn"


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    format: int
    tutor: TutorTurn
    lesson: Lesson
    """As it stands after the turn."""
    heard: Analysis | None = None
    roleplay: RolePlay | None = None
    """On the opening turn only, whole, so that later edits to its file do not change the record."""
    replaces_last: bool = False
    """Only the first release wrote this: the last record's reply was never given."""


class Instructions(msgspec.Struct, frozen=True, omit_defaults=True):
    """What Uptake's own channels may put in a message's metadata, under `KEY`."""

    start: RolePlay | None = None
    profile: Profile = Profile()
    heard: Analysis | None = None
    understood: Understanding | None = None
    after_turn: int = 0
    """The lesson's turn when `understood` was made. At any other it is made again."""


def as_json(value: object) -> Any:
    """Only lists, dicts and plain values, which is all that Rasa can store."""
    return msgspec.json.decode(msgspec.json.encode(value))
