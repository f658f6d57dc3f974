import pytest
from msgspec.structs import replace

from benchmarks.turns import cases, is_flagged
from components.learner_language.normal_form import normal_words
from components.learner_language.words import Utterance, Word, split_text
from components.roleplay_script.roleplay import RolePlay, Step
from components.turn_analysis.analyzer import shared_analyzer
from components.tutoring.phrases import mended_text
from tests.helpers import analyze, play, raised


@pytest.mark.parametrize(
    ("text", "said", "correction", "error_type"),
    [
        ("I wants a coffee", "wants", "want", "agreement"),
        ("I have headache", "", "a", "articles"),
        ("I want a orange juice", "a", "an", "articles"),
        ("I have three childs", "childs", "children", "plurals"),
        ("Yesterday she goes to work", "goes", "went", "tense"),
        ("I buyed a new phone", "buyed", "bought", "verb forms"),
        ("I can to swim", "to", "", "verb forms"),
        ("I no like fish", "no", "don't", "negation"),
        ("This one is more cheaper", "more", "", "comparatives"),
    ],
)
def test_a_plain_error_is_raised_with_its_correction_and_type(text, said, correction, error_type):
    assert raised(text) == [(said, correction)]
    assert [error.type for error in analyze(text).errors if error.raised] == [error_type]


@pytest.mark.parametrize(
    "text",
    [
        "Two nights.",
        "By card please",
        "I'D LIKE 2 COFFEES!!!",
        "i dont want a reciept",
        "I would like a cofee",
        "My family are on holiday at the weekend.",
        "She is in hospital.",
        "I have gotten used to it.",
        "Your welcome",
        "Je voudrais un café",
        "🙂🙂",
        "I would like the steak.",
        "I want my steak rare.",
        "I'm a large.",
        "I have pain in my chest.",
        "Arsenal are my favourite team.",
        "I gave her her ticket.",
    ],
)
def test_good_english_typing_and_other_languages_are_not_corrected(text):
    assert raised(text) == []


@pytest.mark.parametrize(
    ("said", "right"),
    [
        ("I'm interested to open an account.", "I'm interested in opening an account."),
        ("I have 25 years.", "I am 25."),
        ("I will to be more careful.", "I will be more careful."),
        ("You don't should go.", "You shouldn't go."),
        ("Can I have two muffin?", "Can I have two muffins?"),
        ("I am from in Japan.", "I am from Japan."),
    ],
)
def test_a_classic_error_is_corrected_whole(said, right):
    assert normal_words(mended_text(analyze(said))) == normal_words(right)


def test_a_tense_is_judged_by_the_tutors_question():
    said = "I am on the bus and I am sleeping."
    assert (raised(said, "Where were you?"), raised(said, "Where are you?")) == ([("am", "was")] * 2, [])


def test_the_development_turns_stay_within_their_bounds():
    results = [(case, analyze(case.text)) for case in cases("dev")]
    caught = [case.rightly_raised(heard) for case, heard in results if case.corrected]
    flagged = [is_flagged(heard) for case, heard in results if not case.corrected]
    assert sum(caught) / len(caught) >= 0.75
    assert sum(flagged) / len(flagged) <= 0.015


@pytest.mark.parametrize("doubted", range(3))
def test_an_error_beside_a_doubtful_word_is_listed_but_not_raised(doubted):
    words = [
        replace(word, conf=0.4 if i == doubted else 0.99) for i, word in enumerate(split_text("she want a coffee"))
    ]
    assert [error.raised for error in shared_analyzer().analyze(words).errors] == [False]


@pytest.mark.parametrize(
    "heard", ["i need to tickets", "i want to by a ticket", "i would like a some water", "can i have to jacket please"]
)
def test_a_homophone_or_a_misheard_filler_causes_no_correction(heard):
    words = [Word(text, 0.3 * i, 0.3 * i + 0.3, 1.0) for i, text in enumerate(heard.split())]
    assert not is_flagged(shared_analyzer().analyze(words))


def test_an_error_late_in_a_long_turn_keeps_its_place():
    heard = analyze("we went to the park and it was sunny " * 9 + "and I buyed an ice cream")
    assert [heard.words[error.start].word for error in heard.errors if error.raised] == ["buyed"]


@pytest.mark.parametrize("text", ["she don't works here", "the heating don't works"])
def test_a_two_word_fix_is_given_whole(text):
    (_, told), _ = play(RolePlay("x", "X", (Step("Yes?"), Step("Bye.", end=True))), text, text)
    assert "doesn't work" in told.say


def test_turns_read_together_come_out_as_they_do_alone():
    utterances = [Utterance(split_text(case.text)) for case in cases("dev")[::4]] + [Utterance(())]
    alone = [shared_analyzer().analyze(said.words) for said in utterances]
    assert shared_analyzer().analyze_all(utterances) == alone
