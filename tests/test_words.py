import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.grammar_checking.edits import difference
from components.grammar_checking.matching_forms import in_form_of, with_right_articles
from components.learner_language.inflection import is_made_up_form
from components.learner_language.numbers import spoken
from components.learner_language.word_levels import level_of
from components.learner_language.words import BadInput, plain, split_text

WORDS = st.lists(st.sampled_from("a b c".split()), max_size=6)


def test_punctuation_is_lost_only_at_a_words_edges():
    assert [word.word for word in split_text('"I’d like it, at 10:30!" …')] == ["i'd", "like", "it", "at", "10:30"]


@given(st.text(max_size=60))
def test_split_words_are_plain_and_keep_what_was_written(text):
    words = split_text(text)
    assert all(word.word and word.word == plain(word.shown) for word in words)
    assert [word.shown for word in words] == [piece for piece in text.split() if plain(piece)]


def test_a_turn_may_have_a_thousand_words_and_no_more():
    assert len(split_text("go " * 1000)) == 1000
    with pytest.raises(BadInput, match="1,001"):
        split_text("go " * 1001)


def test_digits_are_read_as_they_are_said():
    assert spoken("$5 at 7:30 on the 2nd") == "five dollars at seven thirty on the second"


@pytest.mark.parametrize(
    ("word", "made_up"), [("buyed", True), ("childs", True), ("gooder", True), ("stoped", False), ("seed", False)]
)
def test_a_made_up_form_is_not_a_misspelling(word, made_up):
    assert is_made_up_form(word) == made_up


@pytest.mark.parametrize(
    ("words", "edit", "tidied"),
    [
        ("i want orange", (2, 2, ["a"]), (2, 2, ["an"])),
        ("wait hour", (1, 1, ["a"]), (1, 1, ["an"])),
        ("at university", (1, 1, ["an"]), (1, 1, ["a"])),
        ("a car old", (1, 3, ["old", "car"]), (0, 3, ["an", "old", "car"])),
    ],
)
def test_a_correction_leaves_the_right_article(words, edit, tidied):
    assert with_right_articles(words.split(), *edit) == tidied


def test_another_verb_keeps_the_tense():
    assert (in_form_of("said", "tell"), in_form_of("do", "make")) == ("told", "make")


@given(WORDS, WORDS)
def test_a_difference_turns_one_sentence_into_the_other(said, meant):
    start, end, new = difference(said, meant)
    assert said[:start] + new + said[end:] == meant


def test_a_words_level_is_that_of_its_base_form():
    assert (level_of("children"), level_of("negotiated"), level_of("zzz")) == ("A1", "B1", None)
