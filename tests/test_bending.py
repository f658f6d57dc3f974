"""Role-plays that bend: details, side questions, early answers, leaving and news. With the real models."""

import pytest

from components.roleplay_script.roleplay import Answer, RolePlay, Step
from components.tutoring.lesson import Lesson
from rasa_bot.authoring.problems import BadRolePlay
from rasa_bot.authoring.reader import read, read_file
from tests.helpers import SAMPLES, json_lines, play, talked

HOTEL = read_file(SAMPLES / "hotel.yml").roleplay


def at(step, *turns, **settings):
    number = next(n for n, own in enumerate(HOTEL.steps) if own.name == step)
    return play(HOTEL, *turns, lesson=Lesson(step=number, choices={"arrival": "Monday"} if number else {}), **settings)


@pytest.mark.parametrize(
    ("step", "said", "value", "reply"),
    [
        ("arrival", "we are coming on june the twenty third", "23 June", "on the twenty-third of June."),
        ("arrival", "Not Thursday, next Friday.", "next Friday", "You arrive next Friday."),
        ("nights", "twenty-one nights", "21", "twenty-one nights"),
        ("nights", "for two uh no three nights please", "3", "three nights"),
        ("hour", "about half past seven in the evening", "19:30", "half past seven in the evening"),
        ("guest", "Hello, I'm Thanh Nguyen.", "Thanh Nguyen", "Thank you, Thanh Nguyen."),
        ("letters", "n g u y e n", "NGUYEN", "N, G, U, Y, E, N"),
        ("phone", "it's oh seven seven double oh nine oh oh one two three", "07700900123", "1 2 3"),
        ("budget", "no more than nine pounds fifty", "9.50", "nine pounds fifty"),
        ("wish", "some flowers would be nice", "some flowers", "write down some flowers."),
    ],
)
def test_a_detail_is_found_read_and_said_back(step, said, value, reply):
    (move,), _ = at(step, said)
    assert [own.value for own in move.understood.wanted[next(iter(move.understood.wanted))]] == [value]
    assert reply.lower() in move.say.lower()


def test_a_request_where_anything_is_on_offer_is_not_refused():
    assert "isn't a choice" not in at("wish", "Could I have an extra pillow, please?")[0][0].say


def test_a_detail_survives_a_prompt_and_can_be_revised():
    (prompt, reply, revised), _ = at("arrival", "I arrive in 14 March", "on", "Sorry, I meant the fifteenth of March")
    assert (prompt.move, "the fourteenth of March" in reply.say) == ("prompt", True)
    assert "the fifteenth of March. For how many nights?" in revised.say


@pytest.mark.parametrize("said", ["On the thirty-first of February.", "I don't know yet.", "Is the pool open?"])
def test_no_value_is_said_back_that_was_not_given(said):
    _, lesson = at("arrival", said)
    assert (lesson.step, lesson.choices) == (0, {})


def test_a_reply_asks_for_any_value_that_it_needs():
    steps = (
        Step(
            "Ready?", answers=(Answer(("Yes, I am.",), "Then it's {nights} nights."), Answer(("For {nights} nights.",)))
        ),
        Step("Bye.", end=True),
    )
    (ask, reply), _ = play(RolePlay("x", "X", steps, details={"nights": "number"}), "Yes, I am.", "four")
    assert (ask.say, reply.say.startswith("Then it's four nights.")) == ("And how many nights?", True)


def test_a_detail_that_was_given_early_is_not_asked_for():
    (reply,), _ = at("arrival", "I arrive on the third of May and I will stay for four nights")
    assert reply.say == "You arrive on the third of May. So that's four nights. Which room would you like?"


@pytest.mark.parametrize(
    ("said", "step"), [("Two return tickets to Oxford", 2), ("A ticket to Oxford for tomorrow", 1)]
)
def test_an_option_that_was_named_early_is_not_asked_again(said, step):
    (reply,), lesson = play("train", said)
    assert (lesson.step, "Single or return?" in reply.say) == (step, step == 1)


@pytest.mark.parametrize(
    ("said", "shows"),
    [("Sorry, I meant a single", "A single to Oxford."), ("Sorry, I meant to London", "A return to London.")],
)
def test_either_part_of_such_a_turn_can_be_revised(said, shows):
    assert shows in play("train", "A return ticket to Oxford, please", said)[0][-1].say


@pytest.mark.parametrize(
    ("said", "reply"),
    [("do you have wi-fi in the rooms", "Yes, it's free."), ("How much is a room?", "Every room is ninety pounds.")],
)
def test_a_side_question_is_answered_at_any_step_and_is_no_miss(said, reply):
    moves, lesson = at("nights", *[said] * 4)
    assert {move.say for move in moves} == {f"{reply} For how many nights?"}
    assert (moves[0].understood.summary(), lesson.step) == ({"act": "anytime", "answer": None, "values": {}}, 1)


@pytest.mark.parametrize("said", ["Hello!", "Thank you very much."])
def test_a_greeting_or_thanks_is_not_taken_for_an_open_answer(said):
    moves, lesson = play("story", *[said] * 3, lesson=Lesson(step=1))
    assert (lesson.step, all("Where were you" in move.say for move in moves)) == (1, True)


@pytest.mark.parametrize("said", ["I want to stop now", "Goodbye!", "Can we do a different role-play?"])
def test_leaving_is_confirmed_first_and_is_not_finishing(said):
    assert not talked(HOTEL, said, "No").records[-1].lesson.done
    review = talked(HOTEL, said, "Sorry?", "Yes, please")
    assert (review.records[1].tutor.move, review.records[-1].lesson.done, review.finished) == ("confirm", True, False)


def test_starting_again_forgets_the_answers_and_keeps_the_errors():
    review = talked("cafe", "I wants a tea", "want", "Can we start again?", "yes")
    lesson = review.records[-1].lesson
    assert (lesson.step, lesson.choices, lesson.goals_met, len(review.corrections)) == (0, {}, (), 1)


def test_another_role_play_follows_in_the_terminal_and_goals_are_ticked():
    typed = "Is there wifi?\nI'd like to try another role-play\nyes\ncafe\n"
    lines = json_lines("talk", SAMPLES / "hotel.yml", "--text", typed=typed)
    assert [line["goals"] for line in lines[:2]] == [{"Ask about the wifi": False}, {"Ask about the wifi": True}]
    assert lines[-1]["say"] == "Good morning! What can I get you?"


@pytest.mark.parametrize(
    ("said", "shows"), [("I had a dog but he died", "sorry to hear"), ("I have a dog at home", "love to have")]
)
def test_bad_news_never_gets_a_cheerful_reply(said, shows):
    pets = Step(
        "Do you have any pets?", answers=(Answer(("Yes, I have {pet}.",), "Oh, I would love to have {pet}!"), Answer())
    )
    (reply,), _ = play(RolePlay("x", "X", (pets, Step("Bye.", end=True)), choices={"pet": (("a dog",),)}), said)
    assert shows in reply.say


@pytest.mark.parametrize(
    ("said", "word"),
    [("I lost my job on Monday.", "sorry"), ("I passed my driving test!", "great"), ("I went to work.", "OK")],
)
def test_an_open_answer_gets_a_fitting_word(said, word):
    steps = (Step("How was your week?"), Step("What are your plans?"), Step("Bye.", end=True))
    assert word in play(RolePlay("x", "X", steps), said)[0][0].say


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("details:\n  nights: numbr\n", "Did you mean"),
        ("details:\n  size: number\nchoices:\n  size: [big]\n", "stands twice"),
        ("anytime:\n  - reply: Yes.\n", "needs `examples` and a `reply`"),
        ("anytime:\n  - examples: [Wifi?]\n    reply: Yes.\n    end: true\n", "leaves the learner at their step"),
        ("steps:\n  - say: Hi\n    use: past continuous\n  - say: Bye\n    end: true\n", "not a structure"),
        ("steps:\n  - say: Hi\n    hint: Try.\n  - say: Bye\n    end: true\n", "Add a line: use"),
    ],
)
def test_a_slip_in_the_newer_keys_is_named(text, message):
    with pytest.raises(BadRolePlay, match=message):
        read(text if "steps" in text else f"{text}steps:\n  - say: Bye\n    end: true\n", "x", "x.yml")


def test_an_example_that_opens_with_one_of_the_newer_keys_is_still_an_example():
    text = "steps:\n- say: Why?\n  answers:\n  - examples:\n    - Goal: to learn\n    - use: the bus\n"
    text += "- say: Bye\n  end: true\n"
    assert read(text, "x", "x.yml").roleplay.steps[0].answers[0].examples == ("Goal: to learn", "use: the bus")


@pytest.mark.parametrize(
    ("said", "is_asked"),
    [("A return to London for tomorrow", True), ("A return to London, coming back on Sunday", False)],
)
def test_a_date_answers_a_step_on_a_branch_only_if_it_is_said_to_be_for_that(said, is_asked):
    assert ("When are you coming back?" in play("train", said)[0][0].say) == is_asked


def test_an_option_beside_a_later_questions_verb_answers_it():
    moves, _ = play("cafe", "A tea, please", "No, thanks", "Here, and I'll pay by card")
    assert moves[-1].say.endswith("Just tap here, please. Would you like a receipt?")


def test_a_value_that_is_taken_back_gives_way_to_the_next():
    assert at("nights", "Four. No, wait, make it five.")[0][0].understood.meaning.choices == {"nights": "five"}


def test_a_question_that_holds_a_value_books_nothing():
    assert at("nights", "is it cheaper if i stay five nights")[1].step == 1


@pytest.mark.parametrize(
    ("said", "step"), [("Do you mean my first job or my last one?", 0), ("I'm a nurse. And you?", 1)]
)
def test_a_question_back_is_no_open_answer(said, step):
    steps = (Step("Tell me about your job."), Step("What are your plans?"), Step("Bye.", end=True))
    assert play(RolePlay("x", "X", steps), said)[1].step == step
