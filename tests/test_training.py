"""The corpus reader, and each model learning from a tiny made-up sample."""

import random
from importlib.util import find_spec

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.grammar_checking.edits import KEEP, apply_change
from tests.helpers import corpora, need, program
from training import scoring
from training.corpora import english, nict, said_freely, turns
from training.grammar.labels import corrected, tag
from training.recognised import aligned

MARKUP = "<F> </F> <R> </R> <SC> </SC> <.></.> <CO> </CO> <JP> </JP> </at> . i go".split() + ['<at crr="a">']
WORDS = st.lists(st.sampled_from("go went a the he is big".split()), max_size=4)


@pytest.fixture
def torch():
    need(find_spec("torch"), "the train group")
    import torch

    from training import loop

    loop.start(seed=0, threads=1)
    return torch


def test_the_reader_gives_nested_repairs_pauses_and_errors():
    turn = nict.parse_turn('<SC><R>I</R> I has</SC> <F>er</F> <.></.> I have <at crr="a"></at> cat.')
    assert [token.role for token in turn.tokens] == ["reparandum"] * 3 + ["edit"] + ["fluent"] * 3
    assert (turn.repairs, turn.tokens[4].pause, turn.errors) == (
        [(0, 1), (0, 4)],
        2.5,
        [nict.LabelledError(6, 6, "a", "at")],
    )


@given(st.lists(st.sampled_from(MARKUP), max_size=20))
def test_the_reader_keeps_its_places_within_any_markup(pieces):
    turn = nict.parse_turn(" ".join(pieces))
    assert [token.word for token in turn.tokens] == [piece for piece in pieces if piece.isalpha()]
    assert all(0 <= start < onset < len(turn.tokens) for start, onset in turn.repairs)
    assert all(0 <= error.start <= error.end <= len(turn.tokens) for error in turn.errors)


def test_the_reader_agrees_with_the_scorers_labels():
    ours = {(tuple(t.word for t in turn.tokens), tuple(turn.repairs)) for turn in nict.read_turns(corpora(), "dev")}
    rows = scoring.gold(corpora(), "dev", "turns")
    theirs = [
        (tuple(w["word"] for w in r["words"]), tuple(sorted((x["start"], x["onset"]) for x in r["repairs"])))
        for r in rows
    ]
    assert sum(turn in ours for turn in theirs) / len(theirs) > 0.98


@given(WORDS, WORDS)
def test_a_sentences_tags_give_its_correction(said, meant):
    tagged, result, at = tag(said, [nict.LabelledError(0, len(said), " ".join(meant), "other")]), [], 0
    while at <= len(said):
        result += [] if tagged.insertions[at] == KEEP else tagged.insertions[at].split()
        size, words = apply_change(tagged.changes[at], said, at) if at < len(said) else (1, [])
        result, at = result + words, at + size
    assert result == meant


@given(
    st.lists(st.sampled_from(["go", "uh", ",", "[a>the:art]", "[>to:prep]", "<I+>", "<go+ no>", "[", ">"]), max_size=9)
)
def test_a_marked_turn_keeps_its_places_or_is_refused(pieces):
    try:
        turn = english.parse_turn(" ".join(pieces))
    except ValueError:
        assert {"[", ">"} & set(pieces) or not pieces or pieces[-1] not in ("go", "uh", "[a>the:art]")
        return
    assert all(0 <= start < onset < len(turn.words) for start, onset in turn.repairs)
    assert all(turn.words[start:end] in ([], ["a"]) or "," in turn.words[start] for start, end, _, _ in turn.errors)


def test_a_details_span_is_its_marked_words():
    (turn,) = said_freely.parse("? When?\n{day} date | On {day}.\nNot today, [day next Friday] please")
    assert (turn.said, turn.said[slice(*turn.spans["day"])]) == ("Not today, next Friday please", "next Friday")


def test_all_the_written_files_are_well_formed():
    assert min(len(english.marked_turns()), len(said_freely.free_turns())) > 10_000


@given(WORDS, WORDS)
def test_the_differences_between_two_sentences_turn_one_into_the_other(said, meant):
    need(find_spec("torch"), "the train group")
    from training.grammar.written_turns import differences

    assert corrected(said, differences(said, meant)) == meant


def test_recognised_words_are_aligned_with_what_was_said():
    assert aligned("the i won coffee".split(), "i want a coffee".split()) == [None, 0, 1, 3]


def test_an_interval_is_wider_when_speakers_differ():
    true, speakers = {(n,) for n in range(40)}, [n // 4 for n in range(40)]
    alike, unlike = (
        scoring.interval(speakers, true, {(n,) for n in found}, 1.0) for found in (range(0, 40, 2), range(20))
    )
    assert unlike[0] < alike[0] == alike[1] < unlike[1]


def sentences(count):
    """Each has a filler or a repeated word."""
    for _ in range(count):
        words = [
            random.choice(group.split())
            for group in ("i we they", "like see want", "the my", "cat dog car bus", "now too")
        ]
        at = random.randrange(len(words))
        words.insert(at, random.choice(("<F>uh</F>", f"<R>{words[at]}</R>")))
        yield nict.parse_turn(" ".join(words) + ".")


@pytest.mark.parametrize("name", ["STIR", "baseline", "level"])
def test_a_disfluency_baseline_learns(torch, tmp_path, name):
    from training.baselines.deep import Deep
    from training.baselines.stir import Stir
    from training.baselines.tags import example, row

    train, test = (list(map(example, sentences(count))) for count in (1500, 60))
    system = Stir(train, train[:100]) if name == "STIR" else Deep(train, name, tmp_path, epochs=30)
    found = system([one.said for one in test])
    assert sum(mine == row(one.said.words, one.tags) for mine, one in zip(found, test, strict=True)) >= 54


def test_viterbi_forbids_a_repair_with_nothing_before_it(torch):
    import numpy as np

    from training.baselines.deep import viterbi

    assert viterbi(np.log(np.array([[0.2, 0.7, *[0.01] * 8], [0.1, 0.2, 0.6, *[0.01] * 7]]))) == [0, 1]


def agreement_errors(count):
    for _ in range(count):
        subject, verb = random.choice(("he", "she", "we", "they")), random.choice(("like", "want", "need"))
        said, right = verb + random.choice(("", "s")), verb + "s" * (subject in ("he", "she"))
        yield (
            [subject, said, random.choice(("tea", "it", "milk"))],
            [nict.LabelledError(1, 2, right, "agreement")] * (said != right),
        )


def test_the_error_detection_baseline_learns(torch, tmp_path):
    from training.baselines.knill import Detector, labelled

    examples = [labelled(*sentence) for sentence in agreement_errors(500)]
    detector = Detector([words for words, _ in examples], tmp_path)
    detector.fit(examples, epochs=40, rate=4e-3)
    assert [chances[1] > 0.5 for chances in detector.chances([["he", "like", "tea"], ["we", "like", "tea"]])] == [
        True,
        False,
    ]


def test_language_tool_finds_grammar_and_not_spelling(torch):
    from platformdirs import user_cache_path

    from training.baselines import language_tool

    program("mvn")
    found = language_tool.check(
        [["he", "want", "a", "tea"], ["i", "like", "cofee", "in", "london"]], user_cache_path("uptake-tests")
    )
    assert found == [[nict.LabelledError(1, 2, "wants", "other")], []]


def test_the_written_turns_can_all_be_read():
    steps = turns.written_steps()
    assert sum(len(step.turns) for step in steps) > 25_000
    order = turns.parse("# Shop\n? Yes?\n{x} a pen / a biro; ink\n: {x}.\n1 own x=a biro*2 | two biro | two biros")[0]
    assert order.turns == [
        turns.WrittenTurn("answer", "two biro", "two biros", "own", 0, (turns.WantedValue("x", "a pen", 2),))
    ]


@given(
    st.lists(st.text("#?{}x:|1 =*[]a", max_size=12) | st.sampled_from(["? a", ": a", "1 own | a", "revision 1 | a"]))
)
def test_a_file_of_turns_is_read_or_refused_by_line(lines):
    try:
        steps = turns.parse("\n".join(lines))
    except ValueError as error:
        assert str(error).startswith("line ")
    else:
        assert len(steps) == sum(line.strip().startswith("?") for line in lines)


def test_the_understanding_network_learns(torch, tmp_path):
    from training import loop
    from training.understanding import batches, examples, model, train

    pieces = model.vocabulary(set())
    tokenizer, network = model.tokenizer_of(pieces), model.UnderstandingNetwork(list(pieces.values()))
    batch = batches.batch_of(train.all_encoded(examples.written(turns.written_steps("shops-1")[:1])[:4], tokenizer))

    def loss(own):
        return batches.summed_loss(network(own.pieces, own.signals, own.mentioned), own)

    before = loss(batch).item()
    loop.train(network, [[batch]] * 12, loss, lambda _: 1e-4, tmp_path / "understanding.pt")
    assert loss(batch).item() < before / 2


def test_the_taggers_network_learns(torch, tmp_path):
    from tokenizers import Tokenizer

    from components.disfluency_tagging.features import Featurizer
    from training import loop
    from training.disfluency import heard, train
    from training.disfluency.model import PRETRAINED, DisfluencyNetwork

    featurize, network = Featurizer(Tokenizer.from_pretrained(PRETRAINED)), DisfluencyNetwork()
    (batch,) = train.batched(
        (*featurize(heard.transcribed(t, True), 4, True), train.labels_of(t)) for t in sentences(16)
    )
    before = train.loss(network, batch).item()
    loop.train(network, [[batch]] * 20, lambda own: train.loss(network, own), lambda _: 1e-3, tmp_path / "tagger.pt")
    assert train.loss(network, batch).item() < before / 3
