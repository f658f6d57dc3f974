"""What a teacher would check: retries, what is quoted, taking back, the review and targets. With the real models."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.learner_language.mending import contains
from components.learner_language.words import plain_words
from components.roleplay_script.roleplay import Answer, RolePlay, Step
from components.tutoring.wording import wording
from rasa_bot.records.progress import Progress
from rasa_bot.records.store import Talk
from tests.helpers import built_in, play, talked

CHAT = RolePlay("chat", "Chat", (*[Step("Tell me more.")] * 4, Step("Goodbye.", end=True)))
HOLIDAY = (
    "last summer i go to spain with my family and we stay in a small hotel it was very beautiful and the people was "
    "friendly we taked a lot of photos and my brother buyed many souvenir but it start to rain so we must to come back"
)
PRAISE = [line for name in ("fixed", "rephrased", "self_corrected") for line in wording().lines[name]]


def is_praised(move):
    return any(line in move.say for line in PRAISE)


def one_step(**keys):
    return RolePlay("one", "One", (Step("I am always tired. Any advice?", **keys), Step("Thanks.", end=True)))


@pytest.mark.parametrize(
    ("first", "retry"),
    [
        ("I wants a coffee please", "I a coffee please"),
        ("You not should watch TV", "You should watch TV"),
        ("I would like eat a cake", "I would like eating a cake"),
        ("Yesterday I go to school", "I go to school"),
        ("I wants a coffee", "a coffee"),
    ],
)
def test_a_retry_that_is_wrong_or_dodges_the_error_is_not_credited(first, retry):
    (_, reply), _ = play(CHAT, first, retry)
    assert (is_praised(reply), reply.correction.outcome) == (False, "told")


@pytest.mark.parametrize(
    ("first", "retry"),
    [
        ("You not should watch TV", "You shouldn't watch TV"),
        ("I must to go now", "I have to go now"),
        ("I have two brother", "I have one brother"),
        ("Yesterday I go to school", "oh sorry, I mean went"),
        ("I wants a coffee", "Could I have a coffee?"),
    ],
)
def test_any_good_way_of_mending_it_is_credited(first, retry):
    (_, reply), _ = play(CHAT, first, retry)
    assert (is_praised(reply), reply.correction.outcome) == (True, "fixed")


@pytest.mark.parametrize("retry", ["He has two brother", "He have two brothers"])
def test_a_part_fix_is_acknowledged_as_one_whichever_part_it_is(retry):
    review = talked(CHAT, "He have two brother", retry)
    reply = review.records[-1].tutor
    assert (reply.method, is_praised(reply), "He has two brothers" in reply.say) == ("partly", False, True)
    assert sorted(correction.outcome for correction in review.corrections) == ["fixed", "told"]


def test_a_correction_that_is_said_back_does_not_answer_the_next_question():
    (_, told, said_back), lesson = play("cafe", "I wants a coffee", "I wants a coffee", "I want a coffee")
    assert (told.move, said_back.method, is_praised(said_back)) == ("reformulate", "said after", True)
    assert (lesson.step, lesson.misses) == (play("cafe", "I want a coffee")[1].step, 0)


def test_a_change_of_mind_after_a_prompt_is_followed_and_not_called_a_fix():
    (_, reply), lesson = play("cafe", "I wants a coffee", "I don't want anything hot")
    assert (is_praised(reply), lesson.choices) == (False, {})


def test_a_prompt_in_a_long_turn_names_its_clause_and_the_review_has_every_error():
    review = talked(CHAT, HOLIDAY)
    (quote,) = re.findall(r"^You said: (.*?)\.", review.records[-1].tutor.say)
    assert contains(plain_words(HOLIDAY), plain_words(quote)) and 4 <= len(quote.split()) <= 10
    assert len(review.corrections) == sum(error.raised for error in review.records[-1].heard.errors) >= 6
    assert "We took a lot of photos" in [correction.right for correction in review.corrections]


@pytest.mark.parametrize("aside", ["I don't understand what you says", "Elephants lives in Africa", "Where is toilet?"])
def test_an_error_in_a_turn_that_is_no_answer_is_not_lost(aside):
    review = talked("cafe", aside, *["a tea", "no thanks", "to go", "by card", "no thanks"] * 2)
    assert (review.finished, len(review.corrections)) == (True, 1)
    assert "no corrections" not in review.records[-1].tutor.say


def test_the_summary_quotes_a_self_correction_in_its_clause():
    review = talked(one_step(), "I thinks uh I think that you need more sleep")
    assert "yourself: I think that you need more sleep." in review.records[-1].tutor.summary


@pytest.mark.parametrize("between", [[], ["want"], ["I wants a coffee"], ["want", "Sorry?"]])
def test_why_is_answered_after_any_prompt_or_correction(between):
    replies, _ = play("cafe", "I wants a coffee", *between, "Why is it wrong?")
    assert 'After "I", we say "want".' in replies[-1].say


@pytest.mark.parametrize(
    "before", [["What does receipt mean?"], ["I wants a tea"] * 2, ["a tea", "no", "to go", "How much is it?"]]
)
def test_sorry_and_slower_repeat_the_last_thing_said(before):
    (*_, last, again, slower), lesson = play("cafe", *before, "Sorry?", "Slower, please")
    assert (again.say, slower.say.endswith(last.say), lesson.speed < 1) == (last.say, True, True)


def test_faster_is_faster():
    assert [play("cafe", *turns)[1].speed for turns in (["Faster, please"], ["Slower", "Faster"])] == [1.2, 1.0]


@pytest.mark.parametrize("correct", ["always", "at-end"])
@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize("tries", [1, 2])
def test_thats_not_what_i_said_undoes_the_last_turn_and_no_more(correct, times, tries):
    earlier = ["He have a car"] * 2 if correct == "always" else ["He have a car"]
    disputed = ["I have two brother"] * (tries if correct == "always" else 1)
    before = talked(CHAT, *earlier, correct=correct)
    after = talked(CHAT, *earlier, *disputed, *["That's not what I said."] * times, correct=correct)
    assert after.corrections == before.corrections != []
    for part in ("profile", "step", "corrections", "errors_found", "prompted"):
        assert getattr(after.records[-1].lesson, part) == getattr(before.records[-1].lesson, part)


@pytest.mark.parametrize(
    ("said", "shows"), [("Hmm, good question. Let me think.", "wait"), ("Estaba en el autobús", "not understood")]
)
def test_an_open_step_takes_neither_thought_nor_spanish_for_an_answer(said, shows):
    (reply,), lesson = play(CHAT, said)
    assert (reply.method, lesson.step) == (shows, 0)


def test_an_open_answer_can_be_revised():
    (*_, reply), lesson = play("story", "I lost my keys", "I was on the bus", "Sorry, I meant on the train")
    assert (reply.understood.act, lesson.step, "when did you realise?" in reply.say) == ("revision", 2, True)


@pytest.mark.parametrize(
    ("use", "without", "with_it"),
    [
        (("should", "shouldn't"), "Go to bed early.", "You should not drink coffee."),
        (("past tense",), "I have slept badly too.", "I slept badly too."),
        (("present perfect",), "I have a good bed.", "My doctor's given me some advice."),
        (("future",), "I am going to bed.", "I'm going to call a doctor."),
        (("comparatives",), "Ask your teacher.", "Go to bed earlier."),
        (("questions",), "Sleep when you can.", "how much do you sleep"),
    ],
)
def test_an_answer_without_the_target_gets_the_hint_once(use, without, with_it):
    (hint, onward), lesson = play(one_step(use=use), without, without)
    assert (hint.method, onward.move, lesson.done) == ("hint", "continue", True)
    assert play(one_step(use=use), with_it)[1].done


def test_an_error_is_prompted_before_the_teachers_own_hint():
    step = one_step(use=("should",), hint='Give advice with "should".')
    (prompt, reply), lesson = play(step, "My mother drink tea", "My mother drinks tea")
    assert (prompt.move, reply.say.endswith('Give advice with "should".'), lesson.done) == ("prompt", True, False)
    assert play(step, "You should to sleep", "You should sleep")[1].done


def test_a_long_turn_is_heard_out_and_its_errors_wait_for_the_review():
    review = talked(one_step(long=True), HOLIDAY + " and then we were going to the")
    last = review.records[-1].tutor
    assert (last.move, review.finished, len(review.corrections) >= 6) == ("continue", True, True)
    assert len(last.summary.split()) < 45


def test_a_goal_is_met_by_its_answer_and_not_by_moving_on():
    advise = one_step(answers=(Answer(("Go to bed early.",), goal="Give advice"),))
    assert talked(advise, "You could go to bed early").goals == {"Give advice": True}
    assert talked(advise, "", "", "").goals == {"Give advice": False}


TURNS = st.sampled_from(
    [
        *("a tea please", "no thanks", "to go", "by card", "I was on the bus.", "Yes, I did.", "", "um", HOLIDAY),
        *("I wants a coffee", "I want a coffee", "want", "I a coffee", "He have two brother", "He has two brother"),
        *("He has two brothers", "I goes uh I go to work and she like it", "I lose uh I lost my phone"),
        *("Where is toilet?", "Sorry?", "Why?", "That's not what I said.", "I don't know", "no lo sé, señor"),
    ]
)


@settings(max_examples=40)
@given(st.sampled_from(["cafe", "story"]), st.sampled_from(["always", "often", "at-end"]), st.lists(TURNS, max_size=12))
def test_every_talk_ends_praises_only_good_english_quotes_truly_and_counts_alike(name, correct, turns):
    review = talked(name, *turns, *[""] * 40, correct=correct)
    lesson, last = review.records[-1].lesson, review.records[-1].tutor
    assert lesson.done
    said = {record.lesson.turn: record.heard.fluent_keys for record in review.records if record.heard}
    for record in review.records[1:]:
        assert not (is_praised(record.tutor) and any(error.raised for error in record.heard.errors))
        for quote in re.findall(r"You said: (.*?)[.?]", record.tutor.say):
            assert any(contains(words, plain_words(quote)) for words in said.values())
        forms = [c.right.rstrip("?") for earlier in review.records for c in earlier.tutor.errors]
        assert all(quote in forms for quote in re.findall(r"We say: (.*?)[.?]", record.tutor.say))
    for correction in review.corrections:
        assert contains(said[correction.turn], plain_words(correction.said)) and correction.said != correction.right
    report = Progress([Talk("id", None, built_in(name), list(review.records))])
    count = len(review.corrections)
    assert count == lesson.errors_found == sum(report.errors.values()) == len(review.as_json())
    assert re.findall(r"review: (\d+)", last.summary) in ([], [str(count)])
    assert ("no corrections" in last.summary) == (count == 0)
