"""The review at the end of a talk, saying its sentences again, and how they come back."""

from datetime import datetime, timedelta

import pytest

from rasa_bot.records import practice
from rasa_bot.records.progress import Progress
from rasa_bot.records.store import Talk
from tests.helpers import json_lines, talked, uptake

MONDAY = datetime(2026, 3, 2, 15).astimezone()
CAFE = "I wants a coffee\nI wants a coffee\nCan I have two muffin?\nmuffins\nto go\nby card\nno thanks\n"


def on_day(day, roleplay, *turns):
    review = talked(roleplay, *turns, correct="at-end")
    return Talk(str(day), MONDAY + timedelta(day), review.roleplay, list(review.records))


def due(talks, day):
    try:
        return practice.due_now(talks, (MONDAY + timedelta(day)).date())
    except practice.NothingToPractise:
        return None


def test_a_talk_ends_with_its_review_and_its_sentences_can_be_practised():
    lines = json_lines("talk", "cafe", "--text", "--learner", "Mina", typed=CAFE)
    assert ["review" in line for line in lines] == [False] * 7 + [True]
    review = [(row["said"], row["right"], row["type"], bool(row["why"])) for row in lines[-1]["review"]]
    assert review == [
        ("I wants a coffee", "I want a coffee", "agreement", True),
        ("Can I have two muffin?", "Can I have two muffins?", "plurals", True),
    ]
    typed = "I want a coffee\nCan I have two muffin?\nCan I have two muffins?\n"
    lines = json_lines("practise", "--text", "--learner", "mina", typed=typed)
    assert [(line["move"], line["done"]) for line in lines[1:]] == [
        ("continue", False),
        ("reformulate", False),
        ("continue", True),
    ]
    assert "nothing to practise today" in uptake("practise", "--text", "--learner", "Mina").stdout
    assert "I wants a coffee" in uptake("practise", "--text", "--last", "--learner", "Mina", typed="").stdout
    (row,) = json_lines("report")
    assert (row["talks"], row["finished"], row["practised"]) == (1, {"cafe": 1}, {"sentences": 2, "right": 1})
    assert [correction["right"] for correction in row["corrections"]] == [right for _, right, _, _ in review]


def test_the_terminal_shows_the_review_and_how_to_practise_it():
    shown = uptake("talk", "cafe", "--text", typed=CAFE).stdout.partition("Review")[2]
    assert all(part in shown for part in ("two *muffin?* [muffins]", 'After "I"', "uptake practise --last"))


def test_a_sentence_comes_back_on_later_days_until_it_is_known():
    talks, days = [on_day(0, "cafe", "I wants a coffee")], []
    for day in range(120):
        if drill := due(talks, day):
            talks.append(on_day(day, drill, "I want a coffee" if days else "I wants a coffee"))
            days.append(day)
            assert due(talks, day) is None
    gaps = [later - earlier for earlier, later in zip(days, days[1:], strict=False)]
    assert (len(days), gaps[0], gaps == sorted(gaps)) == (4, 1, True)
    assert due([*talks, on_day(120, "cafe", "I wants a coffee")], 120)


@pytest.mark.parametrize(
    ("said", "right"),
    [
        ("I was on the bus", True),
        ("was", True),
        ("I am on the bus", False),
        ("I like pizza", False),
        ("I on the bus", False),
    ],
)
def test_a_sentence_is_judged_as_the_answer_to_its_question(said, right):
    drill = practice.of_talk(on_day(0, "story", "I lost my keys", "I is on the bus yesterday"))
    assert "I is on the bus yesterday" in drill.steps[0].say
    assert talked(drill, said).records[-1].tutor.recalled is right


def test_a_learners_words_are_no_template():
    drill = practice.of_talk(on_day(0, "story", "I lost my keys", "He have a{thing}b and two {x} cars"))
    assert "a{thing}b" in talked(drill).records[0].tutor.say


def test_a_report_says_whether_a_type_of_error_is_getting_rarer():
    early = [on_day(day, "smalltalk", "My name is Ana", "My mother live in Peru and she work there") for day in (0, 1)]
    late = [on_day(day, "smalltalk", "My name is Ana", "My mother lives in Peru and she works there") for day in (7, 8)]
    directions = [
        Progress(talks).trends["agreement"].direction for talks in (early + late, late + early, early, early[:1])
    ]
    assert directions == ["rarer", "commoner", "steady", "too early"]
