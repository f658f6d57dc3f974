"""What the shipped model makes of learners' turns, and `uptake try`."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.learner_language.words import split_text
from components.roleplay_script.meaning import Meaning, Value
from components.turn_understanding.counts import counts
from components.turn_understanding.mentions import mentions, model_words
from components.turn_understanding.understanding import Pending
from components.tutoring import wording
from components.tutoring.lesson import Lesson
from rasa_bot.authoring.reader import read
from rasa_bot.conversation.turn_taker import typed_turn
from tests.helpers import built_in, json_lines, play, recording, uptake

TRIP = """choices:
  start: [Leeds, York, Hull, Derby]
  end: [Leeds, York, Hull, Derby]
steps:
- say: Where are you travelling?
  answers:
  - examples: ["From {start} to {end}.", "I'm going to {end} from {start}."]
    reply: From {start} to {end}.
- say: Bye.
  end: true
"""


def understood(name, step, text):
    roleplay = built_in(name) if isinstance(name, str) else name
    number = [roleplay.label(n) for n in range(len(roleplay.steps))].index(step)
    return typed_turn(split_text(text), Lesson(step=number), roleplay).understood


@pytest.mark.parametrize(
    ("name", "step", "text", "not_answer"),
    [
        ("cafe", "pay", "I don't have cash.", 2),
        ("cafe", "order", "Anything but coffee.", 1),
        ("cafe", "food", "I'm allergic to cake.", 1),
        ("cafe", "pay", "To take away, please.", 2),
        ("train", "seat", "Not the window, please, I get sick.", 1),
    ],
)
def test_a_word_that_is_only_named_is_not_acted_on(name, step, text, not_answer):
    found = understood(name, step, text).summary()
    assert (found["answer"] != not_answer, found["values"]) == (True, {})


@pytest.mark.parametrize(
    ("name", "step", "text", "choices"),
    [
        ("train", "where", "To Oxford from London.", {"city": "Oxford"}),
        ("cafe", "order", "an OJ", {"drink": "an orange juice"}),
        ("cafe", "order", "Two coffees and a tea, please.", {"drink": "two coffees and a tea"}),
        ("cafe", "order", "3 lattes please", {"drink": "three lattes"}),
    ],
)
def test_the_values_that_are_wanted_are_found_with_their_numbers(name, step, text, choices):
    assert understood(name, step, text).acted_on.choices == choices


def test_two_choices_with_the_same_values_are_told_apart_and_a_missing_one_is_asked_for():
    trip = read(TRIP, "trip", "trip").roleplay
    assert understood(trip, 1, "to Hull please, leaving from York").meaning.choices == {"start": "York", "end": "Hull"}
    (question, reply), _ = play(trip, "I want to go to Derby", "York")
    assert (question.method, reply.say.startswith("From York to Derby.")) == ("which", True)


@pytest.mark.parametrize(
    ("text", "act", "kind"),
    [
        ("Huh?", "help", "repeat"),
        ("Hmm, let me think.", "thinking", "thinking"),
        ("Where are the toilets?", "aside", "aside"),
        ("I'd like a beer.", "unlisted", "unlisted"),
        ("I don't like tea.", "refusal", "refusal"),
        ("quiero algo para beber por favor", "unrelated", "foreign"),
    ],
)
def test_each_act_is_known(text, act, kind):
    found = understood("cafe", "order", text)
    assert (found.act, found.kind) == (act, kind)


def test_turning_down_a_proposal_is_its_no():
    assert understood("landlord", "visit", "Sorry, Thursday is not good for me.").summary()["answer"] == 2
    assert understood("travel", "kind", "I hate the beach, I prefer something more active.").summary()["answer"] != 1


def test_an_example_that_is_said_to_the_letter_keeps_its_values_and_numbers():
    said = "Two coffees and a tea for us."
    text = "choices:\n  drink: [a coffee, a tea]\nsteps:\n- say: What would you like?\n  answers:\n"
    text += f"  - examples: ['I want {{drink}}.', {said}]\n- say: Bye.\n  end: true\n"
    found = understood(read(text, "two", "two").roleplay, 1, said)
    assert found.meaning.choices == {"drink": "two coffees and a tea"}


def test_an_answer_that_was_turned_down_is_not_the_example():
    replies, _ = play("travel", "not the mountains", "no beach either")
    assert replies[-1].say.endswith("I'd like to visit a city.")


def test_uh_huh_is_yes_and_i_am_is_not_im_not():
    assert understood("cafe", "receipt", "Uh-huh.").summary()["answer"] == 1
    step = built_in("smalltalk").label(2)
    assert [understood("smalltalk", step, text).summary()["answer"] for text in ("I am", "I'm not")] == [1, 2]


def test_forgetting_a_name_in_a_story_is_no_request_for_a_word():
    assert play("story", "I forgot the name of the street but I was near the station")[0][0].move == "continue"


@pytest.mark.parametrize(
    ("word", "shows", "choices"),
    [
        ("Yes.", "Good choice, a muffin.", {"food": "a muffin"}),
        ("uh-huh", "Good choice, a muffin.", {"food": "a muffin"}),
        ("No.", "Would you like anything to eat?", {}),
        ("No, a sandwich.", "Good choice, a sandwich.", {"food": "a sandwich"}),
    ],
)
def test_yes_or_no_settles_a_check(word, shows, choices):
    pending = Pending("Did you say a muffin?", Meaning.of(1, 0, {"food": (Value("a muffin"),)}))
    (reply,), lesson = play("cafe", word, lesson=Lesson(step=1, pending=pending))
    assert (shows in reply.say, lesson.choices, lesson.pending) == (True, choices, None)


def test_another_answer_after_a_check_is_never_taken_for_a_yes():
    lesson = Lesson(step=4, pending=Pending("Do you mean: In cash?", Meaning(4, 1)))
    assert "Just tap here" in play("cafe", "card", lesson=lesson)[0][0].say


def test_an_answer_without_choices_can_be_revised():
    replies, lesson = play("cafe", "a tea", "no thanks", "for here", "Sorry, I meant to take away")
    assert ("I'll get it ready for you." in replies[-1].say, lesson.step) == (True, 4)


def test_learners_own_words_at_the_built_in_role_plays():
    from benchmarks.understanding import own_words

    results = list(own_words("dev"))
    assert sum(meant == taken for _, meant, taken in results) / len(results) >= 0.88
    assert sum(taken not in (meant, "-") for _, meant, taken in results) / len(results) <= 0.04


def test_a_teachers_own_phrase_for_help_works(home):
    home.mkdir()
    (home / "wording.yml").write_text("requests:\n  repeat: [Noch einmal!]\n")
    wording.wording.cache_clear()
    try:
        assert play("cafe", "noch einmal")[0][0].method == "repeat"
    finally:
        wording.wording.cache_clear()


def test_a_step_with_many_answers_and_values_is_understood():
    answers = "".join(f"  - examples: [Tell me about room {n}.]\n" for n in range(200))
    values = ", ".join(f"item {n}" for n in range(500))
    text = f"choices:\n  thing: [{values}, a ladder]\nsteps:\n- say: Yes?\n  answers:\n{answers}"
    text += "  - examples: ['I need {thing}.']\n- say: Bye.\n  end: true\n"
    assert understood(read(text, "big", "big").roleplay, 1, "could I borrow a ladder").meaning.choices == {
        "thing": "a ladder"
    }


@given(
    st.lists(st.sampled_from("tea no ? £5 é 中 - I'd { } 7:30 … <s> </s> coffees".split() + ["x" * 200]), max_size=150)
)
def test_any_text_is_understood_as_something_that_the_step_has(pieces):
    found = understood("cafe", "order", " ".join(pieces))
    assert 0 <= found.confidence <= 1
    assert found.meaning is None or set(found.meaning.choices) <= found.meaning.answer_in(built_in("cafe")).choices


def test_the_longest_name_wins_and_numbers_are_read_whole():
    values = [("an orange",), ("orange juice",), ("a lemon",)]
    assert mentions(model_words("Orange-juice, 2 lemons"), values) == {("orange juice",): [0, 1], ("a lemon",): [3]}
    assert counts(model_words("21 eggs and half a dozen rolls")) == {0: 21, 4: 6}


def test_try_shows_a_teacher_the_meaning_and_the_reply_and_records_nothing(home):
    shown = uptake("try", "cafe", "order", "Two teas, please", "Anything but coffee.").stdout
    assert all(
        part in shown for part in ("answer 1", "drink: two teas", "Certainly, two teas.", "what they don't want")
    )
    assert not home.exists()


def test_try_takes_cases_with_text_and_recordings_in_order(recognisers, tmp_path):
    (folder := tmp_path / "cases").mkdir()
    (folder / "trip.yml").write_text(TRIP)
    recording(folder / "a.wav", "I would like a coffee, please.")
    cases = [
        {"roleplay": "trip.yml", "step": 1, "say": "From Hull to York", "note": "ignored"},
        {"roleplay": "cafe", "step": "order", "audio": "a.wav"},
        {"roleplay": "cafe", "step": "order", "say": "I wants a tea"},
        {"roleplay": "cafe", "step": "order", "say": ""},
    ]
    (folder / "all.jsonl").write_text("\r\n\r\n".join(map(json.dumps, cases)), encoding="utf-8-sig")
    rows = json_lines("try", folder / "all.jsonl")
    assert [(row["move"], row["understood"]["answer"]) for row in rows] == [
        ("continue", 1),
        ("continue", 1),
        ("prompt", 1),
        ("retry", None),
    ]
    assert rows[1]["understood"] == {"act": "answer", "answer": 1, "values": {"drink": [{"value": "a coffee"}]}}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"roleplay": "cafe", "step": "odrer", "say": "hi"}', "`order`"),
        ('{"roleplay": "cafe", "step": "goodbye", "say": "hi"}', "ends cafe"),
        ('{"roleplay": "cafe", "step": "order"}', "`say` or `audio`"),
        ('{"roleplay": "gone.yml", "step": 1, "say": "hi"}', "no such file"),
        ('{"roleplay": "cafe", "step": 1, "audio": "gone.wav"}', "gone.wav"),
        ("[", "Each line should be like"),
    ],
)
def test_a_bad_case_is_refused_by_its_line(line, cause):
    Path("cases.jsonl").write_text('{"roleplay": "cafe", "step": "order", "say": "a tea"}\n' + line)
    done = uptake("try", "cases.jsonl", "--json", status=1)
    assert (done.stdout, done.stderr.startswith("cases.jsonl: line 2"), cause in done.stderr) == ("", True, True)
