"""The ladder alone, on analyses and understandings that are written out: no weights are read."""

import subprocess
import sys

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from components.learner_language.analysis import Analysis, GrammarError, TaggedWord
from components.roleplay_script.meaning import Meaning, Value
from components.roleplay_script.roleplay import Answer, RolePlay, Step
from components.turn_understanding.understanding import Retry, Understanding
from components.tutoring import ladder
from components.tutoring.lesson import Lesson, Profile

SHOP = RolePlay(
    "shop",
    "Shop",
    choices={"fruit": (("a pear",), ("a plum",), ("a box of figs",)), "bag": (("a paper bag",), ("a net",))},
    steps=(
        Step(
            "Hello! What would you like?",
            answers=(
                Answer(("I'd like {fruit}.",), "Here is {fruit}."),
                Answer(("{fruit} in {bag}.",), "Here is {fruit} in {bag}."),
            ),
        ),
        Step("Card or cash?", answers=(Answer(("By card.",), "Tap here."), Answer(("In cash.",), "Your change."))),
        Step("A receipt?", answers=(Answer(("Yes, please.",), "Here."), Answer(("No, thanks.",), "All right."))),
        Step("Enjoy {fruit}!", end=True),
    ),
)
NO_ANSWERS = [
    Understanding("unlisted"),
    Understanding("refusal"),
    Understanding("aside"),
    Understanding("unrelated"),
    Understanding("unrelated", kind="silence"),
]
MENDED = Understanding("unrelated", retry=Retry("fixed", whole=True))
DENIAL = Understanding("refusal", kind="denial")


def heard(text):
    """A word written as "wants>want" is a raised error."""
    said = [word.partition(">") for word in text.split()]
    words = tuple(TaggedWord(word.lower().strip("?"), written=word, role="fluent") for word, _, _ in said)
    errors = tuple(GrammarError(i, i + 1, new, "agreement", 0.9, True) for i, (_, _, new) in enumerate(said) if new)
    return Analysis(words, (), errors, " ".join(word.word for word in words), 1.0, tuple(range(len(words))), ())


def fruit(*values, act="answer", answer=0, about=""):
    named = tuple(Value(*value) if isinstance(value, tuple) else Value(value) for value in values)
    return Understanding(act, Meaning.of(0, answer, {"fruit": named}), about=about)


def play(*turns, lesson=None):
    """A turn is an understanding, or words with theirs."""
    lesson, moves = lesson or ladder.opening(SHOP, Profile())[0], []
    for turn in turns:
        text, understood = turn if isinstance(turn, tuple) else ("" if turn.kind == "silence" else "some words", turn)
        lesson, move = ladder.respond(lesson, SHOP, heard(text), understood)
        moves.append(move)
    return moves, lesson


def test_the_ladder_loads_no_model():
    code = "import sys, components.tutoring.ladder; sys.exit(bool({'onnxruntime', 'rasa'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_counts_and_several_values_are_said_back():
    (reply,), _ = play(fruit(("a box of figs", 2), "a pear", ("a plum", 21)))
    assert reply.say.startswith("Here is two boxes of figs, a pear and twenty one plums.")


def test_a_likely_answer_is_confirmed_before_it_is_acted_on():
    (check,), lesson = play(fruit("a plum", act="unsure"))
    assert (check.move, "a plum?" in check.say, lesson.step, lesson.choices) == ("confirm", True, 0, {})
    assert check.understood.summary() == {"act": "unsure", "answer": None, "values": {}}


def test_a_value_that_was_denied_or_refused_is_never_offered():
    refusal = Understanding("refusal", refused=("a plum",))
    moves, lesson = play(fruit("a pear", act="unsure"), DENIAL, refusal, Understanding("aside"))
    assert "I'd like a box of figs." in moves[2].say
    assert ("Let's say a box of figs." in moves[3].say, lesson.choices) == (True, {"fruit": "a box of figs"})


def test_a_doubt_between_yes_and_no_is_not_put_as_a_yes_or_no_question():
    (check,), lesson = play(Understanding("unsure", Meaning(2, 1)), lesson=Lesson(step=2))
    assert (check.move, check.say, lesson.pending) == ("confirm", "Sorry, is that a yes or a no? A receipt?", None)


def test_a_value_that_the_reply_needs_is_asked_for():
    (question,), lesson = play(fruit("a plum", answer=1, about="bag"))
    assert (question.say, lesson.step) == ("Which one: a paper bag or a net?", 0)
    assert question.understood.summary()["answer"] is None


@pytest.mark.parametrize("miss", NO_ANSWERS, ids=lambda miss: miss.kind or miss.act)
def test_the_second_miss_gets_an_example_and_the_third_an_open_proposal(miss):
    (first, second, third), lesson = play(miss, miss, miss)
    assert ["I'd like a pear." in move.say for move in (first, second)] == [False, True]
    assert ("Let's say a pear. Card or cash?" in third.say, lesson.step) == (True, 1)


def test_fair_english_is_not_called_a_failure_and_each_act_has_its_own_reply():
    lines = [play(miss)[0][0].say for miss in NO_ANSWERS]
    assert len(set(lines)) == len(lines)
    assert not any(word in line for line in lines[:3] for word in ("understand", "what you mean", "hear"))
    assert "a pear, a plum or a box of figs" in lines[0]


def test_moving_on_never_claims_an_answer_that_was_not_given():
    moves, _ = play(*[Understanding("aside")] * 3, lesson=Lesson(step=1))
    assert ("Tap here." in moves[-1].say, moves[-1].understood.summary()["answer"]) == (False, None)


def test_asking_for_time_is_no_miss():
    moves, lesson = play(*[Understanding("thinking", kind="thinking")] * 5)
    assert ({move.method for move in moves}, lesson.step, lesson.misses) == ({"wait"}, 0, 0)


@pytest.mark.parametrize("act", ["aside", "unlisted", "refusal"])
def test_an_error_is_prompted_first_and_the_reply_follows_the_retry(act):
    (prompt, reply), lesson = play(("he want>wants it", Understanding(act)), ("wants", MENDED))
    assert (prompt.move, reply.correction.outcome, reply.understood.act, lesson.misses) == ("prompt", "fixed", act, 1)


@pytest.mark.parametrize("act", ["help", "thinking", "unrelated"])
def test_a_turn_about_the_lesson_or_about_nothing_is_not_prompted(act):
    assert play(("he want>wants it", Understanding(act)))[0][0].move != "prompt"


def test_a_retry_that_says_only_a_part_keeps_the_whole_order():
    order = fruit(("a plum", 2), "a pear")
    _, lesson = play(("two plum>plums and a pear", order), ("plums", replace(fruit("a plum"), retry=MENDED.retry)))
    assert lesson.choices == {"fruit": "two plums and a pear"}


def test_a_revision_takes_the_place_of_the_last_answer():
    (_, reply), lesson = play(fruit("a pear"), fruit("a plum", act="revision"))
    assert ("Here is a plum. Card or cash?" in reply.say, lesson.choices) == (True, {"fruit": "a plum"})
    assert reply.understood.summary()["answer"] is None


def test_a_prompt_that_the_first_release_stored_can_still_be_answered():
    stored = msgspec.to_builtins(play(("I wants>want a plum", fruit("a plum")))[1])
    del stored["prompted"]["understood"], stored["prompted"]["noted"], stored["undo"]
    stored["prompted"]["meaning"] = {"step": 0, "answer": 0, "choices": {"fruit": "a plum"}}
    (reply,), _ = play(("want", MENDED), lesson=msgspec.convert(stored, Lesson))
    assert "Here is a plum." in reply.say


@given(st.data())
def test_however_a_learner_misses_they_reach_the_end_and_are_served_nothing_unannounced(data):
    lesson, _ = ladder.opening(SHOP, Profile())
    while not lesson.done:
        assert lesson.turn < 30
        guess = fruit("a plum", act="unsure") if lesson.step == 0 else Understanding("unsure", Meaning(lesson.step, 1))
        understood = data.draw(st.sampled_from([*NO_ANSWERS, DENIAL, guess, Understanding("help", kind="stuck")]))
        text = "" if understood.kind == "silence" else data.draw(st.sampled_from(["it is fine", "he want>wants it"]))
        before, (lesson, move) = lesson, ladder.respond(lesson, SHOP, heard(text), understood)
        assert move.say and "Here is" not in move.say
        assert lesson.choices == before.choices or f"Let's say {lesson.choices['fruit']}." in move.say
        assert msgspec.json.decode(msgspec.json.encode(lesson), type=Lesson) == lesson
