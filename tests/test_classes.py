"""Classes, reports and mending the records, on SQLite and on PostgreSQL."""

import sqlite3
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from components.learner_language.words import BadInput
from components.tutoring.lesson import Profile, Settings
from rasa_bot.failures import plain_message
from rasa_bot.records import classes, codes, completion, learners, practice, talk_rows
from rasa_bot.records.fluency import fluency_of
from rasa_bot.records.misunderstood import misunderstood
from rasa_bot.records.overview import overview, speech_and_words
from rasa_bot.records.progress import progress_of
from rasa_bot.records.selection import Selection, read_day
from rasa_bot.records.store import RecordStore, new_sender_id
from tests.helpers import built_in, talked
from tests.stored_talks import BEGUN, STUCK, WHOLE, played, store

TURNS = (
    "I wants a coffee",
    "I want a coffee",
    "That's not what I said",
    "I wants uh I want a tea",
    "Can I have two muffin?",
    "What does receipt mean?",
    "Why?",
    *STUCK,
)


def ago(days):
    return date.today() - timedelta(days)


def a_class(records, *names, name="7B"):
    class_id = classes.create(records.database, name)
    classes.enrol(records.database, class_id, names)
    return class_id


def talks_of(records, **wanted):
    return {tally.learner: tally.talks for tally in overview(records.database, Selection(**wanted)).tallies}


def test_the_grid_says_who_has_done_this_weeks_role_play(records):
    class_id = a_class(records, "Today", "Long ago", "Stuck", "Other", "Opened", "Absent", "On time")
    classes.assign(records.database, class_id, "cafe", "At the café", ago(5), ago(1))
    store(records, "today", WHOLE), store(records, "Long ago", WHOLE, days_ago=40), store(records, "Stuck", STUCK)
    store(records, "Other", ("My name is Ana",), "smalltalk"), store(records, "Opened", ()), store(records, "X", WHOLE)
    store(records, "On time", WHOLE, days_ago=1), store(records, "On time", BEGUN)
    grid = completion.class_grid(records.database, Selection(class_name="7b"))
    assert {name: (own.status, own.day, own.goals_met, own.finished_before) for name, (own,) in grid.rows.items()} == {
        "Absent": ("not started", None, 0, None),
        "Long ago": ("not started", None, 0, ago(40)),
        "On time": ("finished", ago(1), 3, None),
        "Opened": ("not started", None, 0, None),
        "Other": ("not started", None, 0, None),
        "Stuck": ("started", ago(0), 0, None),
        "Today": ("finished late", ago(0), 3, None),
    }
    for wanted in ({"roleplay": "smalltalk"}, {"since": ago(0)}, {"until": ago(6)}):
        assert completion.class_grid(records.database, Selection(class_name="7B", **wanted)).assignments == []


def test_a_learner_sees_what_is_open_in_all_their_classes_soonest_first(records):
    first, second, other = a_class(records, "Mina"), a_class(records, "mina", name="Club"), a_class(records, name="8")
    for class_id, roleplay, starts, due in (
        (first, "cafe", 3, 1),
        (first, "hotel", 0, None),
        (second, "doctor", 0, -2),
        (second, "doctor", 0, -3),
        (second, "later", -1, -9),
        (other, "theirs", 0, None),
    ):
        classes.assign(records.database, class_id, roleplay, roleplay, ago(starts), due and ago(due))
    store(records, "Mina", WHOLE)
    assert [(own.roleplay, own.due, own.finished) for own in completion.assigned_to(records.database, "MINA")] == [
        ("doctor", ago(-3), False),
        ("hotel", None, False),
        ("cafe", ago(1), True),
    ]
    with pytest.raises(BadInput, match="before"):
        classes.assign(records.database, first, "cafe", "", ago(0), ago(1))


def test_reports_are_filtered_by_class_role_play_and_days(records):
    a_class(records, "Ana", "Ben")
    store(records, "Ana", WHOLE, days_ago=10), store(records, "Ana", ("My name is Ana",), "smalltalk")
    store(records, "Cem", STUCK), store(records, "Ben", ())
    assert talks_of(records) == {"Ana": 2, "Ben": 0, "Cem": 1}
    assert talks_of(records, class_name="7B") == {"Ana": 2, "Ben": 0}
    assert talks_of(records, roleplay="Cafe") == {"Ana": 1, "Ben": 0, "Cem": 1}
    assert talks_of(records, since=ago(10), until=ago(10)) == {"Ana": 1, "Ben": 0, "Cem": 0}
    assert talks_of(records, class_name="7B", roleplay="cafe", since=ago(9)) == {"Ana": 0, "Ben": 0}
    assert misunderstood(records.database, Selection(class_name="7B", roleplay="cafe"), {}) == []
    with pytest.raises(BadInput, match="Write it like"):
        read_day("01/02/2027")


def test_the_databases_sums_agree_with_the_review_after_every_turn(records):
    @settings(max_examples=12)
    @given(st.lists(st.sampled_from(TURNS), min_size=3, max_size=9))
    def check(turns):
        opening, *later = played(tuple(turns))
        name = talk_id = new_sender_id()
        records.begin_talk(talk_id, replace(opening, lesson=replace(opening.lesson, profile=Profile(name))))
        for number, record in enumerate(later, 1):
            records.add_turn(talk_id, number, record)
            (progress,), (tally,) = (
                progress_of(records, own := Selection(name)),
                overview(records.database, own).tallies,
            )
            assert (tally.counts(), tally.errors) == (progress.counts(), progress.errors)
            assert records.profile(name) == replace(record.lesson.profile, name=name)
        fluency, words = speech_and_words(records.database, own)
        assert (fluency[name], words[name]) == (fluency_of(own.heard for own in later), progress.words_needed)
        missed = [own for own in progress.exchanges if own.tutor.not_understood and not own.undone]
        assert sum(step.answers.total() for step in misunderstood(records.database, own, {})) == len(missed)

    check()


def test_a_turn_is_stored_once_if_two_pages_send_it(records):
    talk_id = store(records, "Mina", BEGUN)
    with pytest.raises(BadInput, match="another page"):
        records.add_turn(talk_id, 1, played(STUCK)[1])
    assert [len(talk.records) for talk in records.talks()] == [2]


def test_a_misunderstood_answer_stays_under_its_question_when_a_step_is_inserted(records):
    cafe = built_in("cafe")
    before = replace(cafe, steps=tuple(replace(step, name=None) for step in cafe.steps))
    after = replace(before, steps=(replace(before.steps[0], say="Tea or coffee?"), *before.steps))
    for roleplay, text in ((before, STUCK[0]), (after, "Penguins swim in the sea")):
        with records.database.writing() as connection:
            timed = [(0, record) for record in talked(roleplay, text).records]
            talk_rows.begin(connection, new_sender_id(), talk_rows.learner_id(connection, "Mina"), timed)
    found = misunderstood(records.database, Selection(), {"cafe": after})
    assert [(step.step, step.question, list(step.answers)) for step in found] == [
        (1, "Tea or coffee?", ["Penguins swim in the sea"]),
        (2, "Good morning! What can I get you?", [STUCK[0]]),
    ]


def test_one_name_is_one_learner_however_it_is_typed_and_accents_sort_in_place(records):
    names = ["Zoe", "O'Brien", "o’brien", "Émile", "E\u0301MILE", "Emile", "Pupil 10", "Pupil 2", "Łucja", "Al\u200b"]
    result = classes.enrol(records.database, a_class(records), names)
    assert result.repeated == ["o’brien", "ÉMILE"]
    assert learners.names(records.database) == [
        "Al",
        "Emile",
        "Émile",
        "Łucja",
        "O'Brien",
        "Pupil 2",
        "Pupil 10",
        "Zoe",
    ]


def test_a_server_remembers_nothing_of_guests_but_a_terminal_does(records):
    opening, server = played(())[0], RecordStore(records.endpoints, remembers_guest=False)
    for own, patience in ((records, 8), (server, 3)):
        profile = Profile("Guest", Settings(patience_secs=patience))
        own.begin_talk(new_sender_id(), replace(opening, lesson=replace(opening.lesson, profile=profile)))
    assert [own.profile(None).settings.patience_secs for own in (records, server)] == [8, 5]


def test_renaming_merging_and_moving_take_the_talks_and_what_was_learnt_from_them(records):
    database, class_id = records.database, a_class(records, "Mina Kim", "Omar")
    store(records, "Mnia", WHOLE), store(records, "Mina Kim", BEGUN)
    talk_id, (code, _) = store(records, "Guest", WHOLE), (own.code for own in classes.members_of(database, class_id))
    with pytest.raises(BadInput, match="merge them"):
        learners.rename(database, "Mnia", "omar")
    learners.rename(database, "Mnia", "Mina"), learners.merge(database, "Mina Kim", "mina")
    learners.move_talk(database, talk_id, "MINA")
    assert talks_of(records) == {"Guest": 0, "Mina": 3, "Omar": 0}
    assert (records.profile("Mina").errors, records.profile("Guest").errors) == ({"agreement": 2}, {})
    assert classes.members_of(database, class_id)[0] == classes.Member("Mina", code)
    assert {talk.learner for talk in records.talks()} == {"Mina"}


def test_removing_a_class_keeps_the_talks_and_ends_the_codes(records):
    class_id = a_class(records, "Ana", "Ben", "Cem")
    a_class(records, "Cem", name="Club"), store(records, "Ana", BEGUN)
    assert codes.sign_in(records.database, "token", classes.members_of(records.database, class_id)[0].code.upper())
    classes.delete(records.database, class_id)
    assert (talks_of(records), codes.signed_in(records.database, "token")) == ({"Ana": 1, "Cem": 0}, None)
    assert [codes.has_code(records.database, name) for name in ("Ana", "Cem")] == [False, True]


def test_deleting_a_learner_takes_their_practices_sentences_and_their_code(records):
    a_class(records, "Mina"), store(records, "Mina", WHOLE), store(records, "Omar", BEGUN)
    opening = talked(practice.of_last_talk(records.talks("Mina"))).records[0]
    records.begin_talk(new_sender_id(), replace(opening, lesson=replace(opening.lesson, profile=Profile("Mina"))))
    learners.delete(records.database, "mina")
    with records.database.reading() as connection:
        tables = ("learners", "scripts", "talks", "turns", "corrections", "members")
        counts = [connection.exec_driver_sql(f"SELECT count(*) FROM uptake_{own}").scalar() for own in tables]
    assert counts == [1, 1, 1, 2, 0, 0]


def test_a_zero_byte_in_a_turn_or_an_id_is_no_failure(records):
    store(records, "Mina", ("Elephants li\0ve in Africa",))
    assert (records.talks(talk_id="\0"), records.talks()[0].records[1].heard.words[1].shown) == ([], "li\0ve")


def test_a_full_disk_is_called_that():
    with pytest.raises(sqlite3.OperationalError) as failure:
        sqlite3.connect("small.db").executescript("PRAGMA max_page_count = 1; CREATE TABLE more (text)")
    assert "the disk is full. Free some space" in plain_message(failure.value)
