"""Typed lessons through the real models and the ladder."""

import pytest

from components.learner_language.words import plain_words
from components.roleplay_script.roleplay import RolePlay, Step
from components.tutoring import ladder, script, wording
from components.tutoring.lesson import Profile
from rasa_bot.authoring import catalogue
from rasa_bot.cli.trying import lesson_at
from tests.helpers import built_in, play

NAMES = sorted(path.stem for path in catalogue.BUILT_IN.glob("*.yml"))


def moves(*arguments, **settings):
    return [turn.move for turn in play(*arguments, **settings)[0]]


def test_an_error_is_prompted_without_the_answer_and_the_step_waits():
    (prompt,), lesson = play("cafe", "I wants a coffee")
    assert (prompt.move, lesson.step) == ("prompt", 0)
    assert "want" not in plain_words(prompt.say)


@pytest.mark.parametrize("fix", ["I want a coffee", "want", "oh sorry, I want", "I'd like a coffee please"])
def test_a_fix_is_acknowledged_and_served(fix):
    (_, reply), _ = play("cafe", "I wants a coffee", fix)
    assert (reply.move, reply.correction.outcome) == ("continue", "fixed")
    assert "Certainly, a coffee." in reply.say


@pytest.mark.parametrize("again", ["I wants a coffee", "I don't know", "um"])
def test_a_learner_who_cannot_fix_it_is_told_in_their_own_person_and_served(again):
    (_, reply), _ = play("cafe", "I wants a coffee", again)
    assert reply.move == "reformulate"
    assert "I want a coffee" in reply.say
    assert "Certainly, a coffee." in reply.say


def test_a_self_correction_is_served_at_once_and_credited():
    (reply,), _ = play("cafe", "I wants uh I want a coffee")
    assert (reply.move, len(reply.self_corrections)) == ("continue", 1)


def test_a_recast_turns_i_into_you():
    said = "Yesterday I lose my phone"
    (_, reply), _ = play("story", said, said)
    assert (reply.method, "you lost your phone" in reply.say) == ("recast", True)


def test_a_recurring_error_is_explained():
    said = "I wants a coffee"
    (_, reply), _ = play("cafe", said, said, profile=Profile(errors={"agreement": 3}))
    assert (reply.method, 'After "I", we say "want".' in reply.say) == ("explanation", True)


@pytest.mark.parametrize("method", ["clarification", "repetition", "elicitation", "clue"])
def test_the_prompt_that_has_worked_for_a_learner_is_chosen(method):
    (prompt,), _ = play("cafe", "My friend want a coffee", profile=Profile(prompts={method: (20, 20)}))
    assert prompt.method == method


@pytest.mark.parametrize(
    ("said", "focus", "right"),
    [
        ("He have two brother", "plurals", "brothers"),
        ("He have two brother", "agreement", "has"),
        ("I have two brother and they can to swim", "modals", ""),
        ("I have two brother and they have went home", "present perfect", "gone"),
        ("I have two brother. If it will rain, they will stay at home.", "conditionals", "rains"),
    ],
)
def test_the_role_plays_focus_is_raised_first(said, focus, right):
    _, lesson = play(RolePlay("x", "X", (Step("Tell me more."), Step("Bye.", end=True)), focus=(focus,)), said)
    assert lesson.prompted.error.correction == right


@pytest.mark.parametrize("turns", [["a coffee uh no a tea"], ["a coffee", "sorry, I meant a tea"], ["not coffee, tea"]])
def test_the_last_choice_is_the_one_served(turns):
    replies, lesson = play("cafe", *turns)
    assert ("Certainly, a tea." in replies[-1].say, lesson.choices, lesson.step) == (True, {"drink": "a tea"}, 1)


@pytest.mark.parametrize(
    ("said", "move", "shows"),
    [
        ("Sorry?", "help", "What can I get you?"),
        ("could you speak more slowly please", "help", "What can I get you?"),
        ("What does receipt mean?", "help", "the paper that shows what you paid"),
        ("I don't know", "help", "I'd like a coffee, please."),
        ("how do you say the paper that you get when you pay", "bridge", "receipt"),
        ("I go... goed... what is it?", "bridge", "went"),
    ],
)
def test_help_stays_at_the_step(said, move, shows):
    (reply,), lesson = play("cafe", said)
    assert (reply.move, shows in reply.say, lesson.step) == (move, True, 0)


def test_nobody_is_stuck_for_more_than_three_turns():
    (first, second, third), lesson = play("cafe", *["elephants live in Africa"] * 3)
    assert [turn.move for turn in (first, second, third)] == ["retry"] * 3
    assert ("I'd like a coffee" in first.say, "I'd like a coffee" in second.say, lesson.step) == (False, True, 1)


def test_not_heard_and_not_understood_sound_different():
    (silence, nonsense), _ = play("cafe", "", "elephants live in Africa")
    assert (silence.method, nonsense.method) == ("not heard", "not understood")


def test_feedback_can_be_saved_for_the_end():
    replies, _ = play("cafe", "I wants a coffee", "no thanks", "to go", "by card", "no thanks", correct="at-end")
    assert {reply.move for reply in replies} == {"continue"}
    assert "I want a coffee" in replies[-1].summary


def test_corrections_can_be_rationed():
    turns = ("I wants a coffee", "want", "I wants a muffin")
    assert (moves("cafe", *turns)[-1], moves("cafe", *turns, correct="sometimes")[-1]) == ("prompt", "continue")


@pytest.mark.parametrize("name", NAMES)
def test_every_example_of_a_built_in_role_play_is_understood_and_not_corrected(name):
    roleplay, failures = built_in(name), []
    for number, step in enumerate(roleplay.steps):
        for own, answer in enumerate(step.answers):
            for example in answer.examples:
                (move,), _ = play(roleplay, roleplay.fill(example, {}), lesson=lesson_at(roleplay, number))
                meaning = move.understood.meaning
                if not (
                    meaning and meaning.answer == own and (move.move == "continue" or move.method in ("which", "hint"))
                ):
                    failures.append((example, move.say))
    assert failures == []


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("follows_examples", [True, False])
def test_every_built_in_role_play_ends_with_a_summary(name, follows_examples):
    roleplay = built_in(name)
    lesson, move = ladder.opening(roleplay, Profile())
    while not lesson.done:
        assert lesson.turn < 40
        said = (script.example(lesson, roleplay) or "It was nice.") if follows_examples else ""
        (move,), lesson = play(roleplay, said, lesson=lesson)
    assert move.summary in move.say


def test_a_teacher_can_change_the_wording(home):
    home.mkdir()
    (home / "wording.yml").write_text("lines:\n  fixed: [Bravo!]\n")
    wording.wording.cache_clear()
    try:
        assert play("cafe", "I wants a coffee", "want")[0][1].say.startswith("Bravo!")
    finally:
        wording.wording.cache_clear()


def test_another_good_correction_than_ours_is_accepted():
    (_, reply), _ = play("invitation", "sorry I must to work", "I must work")
    assert (reply.move, reply.correction.outcome, reply.correction.right) == ("continue", "fixed", "I must work")


def test_a_learner_may_change_their_answer_after_a_prompt():
    assert play("cafe", "I wants a coffee", "I want a tea")[1].choices == {"drink": "a tea"}
