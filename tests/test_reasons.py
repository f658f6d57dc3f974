"""Reasons and clauses, on errors that are written out: no weights are read."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.learner_language.analysis import GrammarError
from components.learner_language.clauses import clause_around
from components.learner_language.faults import ErrorInClause
from components.learner_language.rewriting import rewritten
from components.learner_language.words import plain
from components.tutoring.reasons import Change, reason, reason_name
from training.corpora.english import marked_turns, parse_turn

REASONS = """
one_thing | I am [>an:art] engineer
uncountable | I have two [luggages>luggage:pl]
uncountable_article | She gave me [a>:art] good advice
set_phrase | I run in [>the:art] morning
only_one | It is [>the:art] biggest room
name_with_the | I live in [>the:art] Netherlands
in_general | I like [the>:art] dogs
plural_after | Can I have two [muffin>muffins:pl]
irregular_plural | I have three [childs>children:pl]
many | How [much>many:pl] people came
third_person | She [work>works:agr] here
verb_for_more | My kids [loves>love:agr] swimming
verb_for_one | There [are>is:agr] a problem
past | Yesterday I [go>went:tense] home
finished_time | I [have seen>saw:tense] him yesterday
until_now | I [live>have lived:tense] here since May
if_no_will | If it [will rain>rains:tense] we will stay
state | I [am knowing>know:tense] him
irregular | We [taked>took:verb] photos
plain_verb | She didn't [went>go:verb]
no_to | I must [to>:verb] go
needs_to | I want [>to:verb] be a nurse
ing_after_verb | I enjoy [to swim>swimming:verb]
ing_after_preposition | I am good at [cook>cooking:verb]
participle | I have never [saw>seen:verb] it
needs_be | She [>is:verb] very kind
no_be | I [am>:verb] agree
question | Where [I can>can I:q] park
question_with_do | Where [>do:q] you live
indirect_question | Do you know where [is the bank>the bank is:q]
negative_with_do | I [no>don't:neg] like fish
double_negative | I don't know [nothing>anything:neg]
not_after_helper | You [not should>should not:neg] go
no_more | It is [more>:comp] cheaper
on_days | I work [in>on:prep] Monday
goes_with | It depends [of>on:prep] the price
straight_after | We discussed [about>:prep] the plan
needs_subject | [>It:pron] is cold
one_subject | My sister [she>:pron] lives here
age | I [have 25 years>am 25 years old:word]
feeling | I am [boring>bored:word]
how_often | I [go always>always go:order] by bus
other_words | I [made>took:word] a photo
"""


def faults_of(turn):
    errors = [
        GrammarError(a, b, " ".join(map(plain, right.split())), kind, 1, True) for a, b, right, kind in turn.errors
    ]
    return [ErrorInClause(0, tuple(turn.words), e, tuple(o for o in errors if o != e)) for e in errors]


@pytest.mark.parametrize(("name", "line"), [line.split(" | ") for line in REASONS.strip().splitlines()])
def test_a_common_error_gets_its_own_reason(name, line):
    (fault,) = faults_of(parse_turn(line))
    assert reason_name(Change.of(fault)) == name


@pytest.mark.parametrize("level", ["A1", "B2"])
def test_every_written_error_has_a_short_reason_with_no_gap_in_it(level):
    faults = [fault for turn in marked_turns("classic-*") for fault in faults_of(turn)]
    reasons = [reason(fault, level) for fault in faults if plain(" ".join(fault.words)) != plain(" ".join(fault.right))]
    assert [text for text in reasons if '""' in text or "{" in text or len(text.split()) > 30] == []


@pytest.mark.parametrize(
    "text",
    [
        "Well, I was worried, so [I *bring it to the police station] and they helped.",
        "[Yesterday, I *go to the park].",
        "[I bought bread and *egg and a cake] but my sister was not there",
        "[If it rains, we *stays at home]. That is all.",
        "I am late because [my bus *not come]",
        "Yes, [two *coffee], please.",
    ],
)
def test_the_clause_around_an_error_makes_sense_alone(text):
    pieces = text.split()
    words = [piece.translate(str.maketrans("", "", "[]*")) for piece in pieces]
    first, at, last = (next(i for i, piece in enumerate(pieces) if mark in piece) for mark in "[*]")
    breaks = [i + 1 for i, word in enumerate(words) if word[-1] in ",."]
    assert clause_around(words, breaks, at, at + 1) == range(first, last + 1)


@given(
    st.lists(st.sampled_from("I The Paris, went. and is? if no, you so".split()), min_size=1, max_size=30), st.data()
)
def test_a_clause_holds_its_error_and_a_rewriting_changes_only_its_own_words(words, data):
    start = data.draw(st.integers(0, len(words)))
    end = data.draw(st.integers(start, len(words)))
    clause = clause_around(words, data.draw(st.sets(st.integers(1, 30))), start, end)
    assert clause and clause.start <= start and end <= clause.stop <= len(words)
    new, keys = data.draw(st.lists(st.sampled_from(["a", "i", "went"]), max_size=2)), [*map(plain, words)]
    assert [*map(plain, rewritten(words, start, end, new))] == [*keys[:start], *new, *keys[end:]]
