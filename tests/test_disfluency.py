import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.disfluency_tagging.tagger import DisfluencyTagger, TagStream
from components.learner_language.words import Word, split_text
from components.turn_analysis.analyzer import shared_analyzer
from tests.helpers import analyze, raised

WORDS = st.lists(st.sampled_from("i want a uh the tea no go to um she".split()).map(Word), max_size=30)


@pytest.mark.parametrize(
    ("said", "fluent", "kind"),
    [
        ("I I want a ticket", "i want a ticket", "repetition"),
        ("she go uh she goes to work", "she goes to work", "correction"),
        ("a coffee uh no a tea", "a tea", "revision"),
        ("I want to fly to Paris no sorry to Rome", "i want to fly to rome", "revision"),
        ("come on Monday I mean on Tuesday", "come on tuesday", "revision"),
        ("I need two or rather three rooms", "i need three rooms", "revision"),
    ],
)
def test_a_repair_is_found_with_its_kind(said, fluent, kind):
    heard = analyze(said)
    assert (heard.fluent, [repair.kind for repair in heard.repairs]) == (fluent, [kind])


@pytest.mark.parametrize(
    "text",
    [
        "it was very very good",
        "she had had enough",
        "i like it",
        "no thanks",
        "do you know the way",
        "the room has no window",
        "there is no hot water",
        "i can wait outside",
        "i am sorry to hear that",
        "what does it mean",
    ],
)
def test_good_english_is_left_whole(text):
    assert analyze(text).fluent == text


@pytest.mark.parametrize(
    "text",
    [
        "Two coffees, two teas, please.",
        "No sugar, no milk.",
        "My sister works, my brother studies.",
        "I like to cook, watch movies and listen to the radio.",
        "Which movie or series do you like?",
        "My room number is two two five.",
        "I was born in twenty twenty.",
        "A N N A",
        "The film was so so.",
        "I took my son to the ER.",
        "I am from in Japan.",
    ],
)
def test_a_list_a_spelling_or_an_error_is_not_taken_for_a_repair(text):
    assert {word.role for word in analyze(text).words} == {"fluent"}


@pytest.mark.parametrize(
    ("said", "fluent", "mended"),
    [
        ("I wants uh I want a coffee", "i want a coffee", "I want"),
        ("yesterday I go to the dentist, went", "yesterday i went to the dentist", "went"),
    ],
)
def test_a_learner_who_mends_an_error_is_credited_and_not_corrected(said, fluent, mended):
    heard = analyze(said)
    assert (heard.fluent, [mend.mended for mend in heard.self_corrections], raised(said)) == (fluent, [mended], [])


def test_timing_and_confidence_show_a_misheard_filler():
    def role_of_on(secs, gap, conf):
        before = [Word(text, 0.3 * i, 0.3 * i + 0.3, 1.0) for i, text in enumerate("i would like".split())]
        on = Word("on", 0.9 + gap, 0.9 + gap + secs, conf)
        after = [
            Word(text, on.end + gap + 0.3 * i, on.end + gap + 0.3 * i + 0.3, 1.0)
            for i, text in enumerate(("monday", "please"))
        ]
        return shared_analyzer().analyze([*before, on, *after]).words[3].role

    assert (role_of_on(0.15, 0.0, 1.0), role_of_on(0.55, 0.6, 0.4)) == ("fluent", "edit")


def test_an_unfinished_sentence_is_not_complete():
    assert analyze("I would like to go to the").complete < 0.2 < 0.8 < analyze("I would like a coffee please").complete


@given(st.lists(st.tuples(WORDS, st.integers(0, 25)), max_size=5))
def test_adding_and_revoking_words_ends_where_tagging_them_at_once_does(changes):
    tagger, standing = shared_analyzer().tagger, []
    stream = TagStream(tagger)
    for added, revoked in changes:
        stream.extend(added)
        stream.tags()
        stream.revoke(revoked)
        standing = (standing + added)[: max(0, len(standing) + len(added) - revoked)]
        assert stream.tags() == tagger.tag(standing)


@given(WORDS)
def test_an_analysis_is_consistent(words):
    heard = shared_analyzer().analyze(words)
    assert [word.untagged for word in heard.words] == words
    assert sorted(heard.order) == [i for i, word in enumerate(heard.words) if word.role == "fluent"]
    assert all(0 <= r.start < r.onset < len(words) and heard.words[r.start].role == "reparandum" for r in heard.repairs)
    assert all(0 <= error.start <= error.end <= len(words) for error in heard.errors)


def test_each_new_word_of_a_long_turn_costs_one_reading():
    tagger = DisfluencyTagger()
    stream = TagStream(tagger)
    for word in split_text(" ".join(f"we saw {n} birds" for n in range(50))):
        stream.add(word)
        stream.tags()
    assert tagger.read.cache_info().misses <= 200
