"""An understanding and a lesson in Rasa's terms: intents, entities and slots."""

import re
from collections.abc import Iterable
from typing import Any, get_args

from components.roleplay_script.roleplay import RolePlay
from components.turn_understanding.mentions import mentions, model_words
from components.turn_understanding.understanding import Act, Understanding
from components.tutoring.lesson import Lesson
from components.tutoring.record import KEY

ROLEPLAY_SLOT, STEP_SLOT, CHOICES_SLOT = f"{KEY}_roleplay", f"{KEY}_step", f"{KEY}_choices"
EXTRACTOR = "LearnerSpeechAnalyzer"


def _answer_intent(roleplay: RolePlay, step: int, answer: int | None) -> str:
    name = f"{roleplay.name}_{roleplay.label(step)}" + ("" if answer is None else f"_{answer + 1}")
    return re.sub(r"\W+", "_", name)


def all_intents(roleplays: Iterable[RolePlay]) -> list[str]:
    answers = [
        _answer_intent(roleplay, number, answer)
        for roleplay in roleplays
        for number, step in enumerate(roleplay.steps)
        for answer in (() if step.end else range(len(step.answers)) or [None])
    ]
    return list(
        dict.fromkeys([*(f"{KEY}_{act}" for act in get_args(Act) if act not in ("answer", "revision")), *answers])
    )


def intent(understood: Understanding, roleplay: RolePlay) -> dict[str, Any]:
    """An answer is named by its role-play, step and number: `cafe_order_1`. Anything else is named by its act."""
    meaning = understood.meaning if understood.act != "unsure" else None
    name = _answer_intent(roleplay, meaning.step, meaning.answer) if meaning else f"{KEY}_{understood.act}"
    return {"name": name, "confidence": understood.confidence}


def entities(understood: Understanding, roleplay: RolePlay, text: str) -> list[dict[str, Any]]:
    """The values that are wanted. A detail, and a value that is only implied, span the whole text."""
    pairs = [(word, piece.span()) for piece in re.finditer(r"\w(?:\S*\w)?", text) for word in model_words(piece[0])]
    found = []
    for choice, values in understood.wanted.items():
        named = mentions([word for word, _ in pairs], roleplay.choices.get(choice, ()))
        for value in values:
            places = next((own for names, own in named.items() if names[0] == value.value), [])
            last = [place for n, place in enumerate(places) if places[-1] - place == len(places) - 1 - n]
            start, end = (pairs[last[0]][1][0], pairs[last[-1]][1][1]) if last else (0, len(text))
            entity = {"entity": choice, "value": value.value, "start": start, "end": end, "extractor": EXTRACTOR}
            found.append(entity | ({"count": value.count} if value.count else {}))
    return found


def slots(lesson: Lesson, roleplay: RolePlay) -> dict[str, Any]:
    """Each choice holds what the tutor has acted on, as it says it back."""
    own = {ROLEPLAY_SLOT: roleplay.name, STEP_SLOT: roleplay.label(lesson.step), CHOICES_SLOT: lesson.choices or None}
    return {choice: lesson.choices.get(choice) for choice in (*roleplay.choices, *roleplay.details)} | own
