import contextlib
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import msgspec
import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from components.learner_language.words import BadInput
from components.roleplay_script.roleplay import RolePlay
from components.tutoring.wording import built_in, over_built_in
from rasa_bot.authoring import catalogue
from rasa_bot.authoring.advice import advice
from rasa_bot.authoring.nodes import Node
from rasa_bot.authoring.problems import BadRolePlay
from rasa_bot.authoring.reader import outline, read, read_file
from rasa_bot.authoring.writer import write
from tests.helpers import ROOT, SAMPLES, json_lines, uptake

CLEAN = """title: Café
focus: [articles, plurals]
choices:
  drink: [a coffee, a tea]
steps:
  - name: order
    say: Hello
    answers:
      - examples: ["I'd like {drink}"]
        reply: Fine
  - say: Bye
    end: true
"""


def parsed(text):
    return read(text, "test", "test.yml").roleplay


def problems(text):
    with pytest.raises(BadRolePlay) as refusal:
        parsed(text)
    return [str(problem) for problem in refusal.value.problems]


@pytest.mark.parametrize(
    "line",
    [
        "Here's the problem: we're closed.",
        "{drink}, good choice!",
        "no",
        "10:30",
        "9.50",
        "007",
        '"Large" or "small"?',
        "*Hi* & bye",
    ],
)
def test_every_value_is_text_as_typed(line):
    assert parsed(CLEAN.replace("Hello", line)).steps[0].say == line


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("say: Hello", "say:Hello"),
        ("say: Hello", "Say: Hello  # a note"),
        ("title", "Title"),
        ("title", "```yaml\ntitle"),
        ("{drink}", "{Drink}"),
        ("[articles, plurals]", "articles, plurals"),
        ('"I\'d like {drink}"', "“I'd like {drink}”"),
        ('"I\'d like {drink}"', "'I'd like {drink}'"),
        ("  - ", "  • "),
        ("  - ", "  – "),
        ("  ", "\t"),
        (" ", "\u00a0"),
        ("\n", "\r\n"),
        ("    say: Hello", "     say: Hello"),
        ("      - examples", "        examples"),
        ("say: Hello", "say:: Hello"),
        ("  - ", "  • - "),
    ],
)
def test_a_file_as_a_teacher_types_it_reads_like_a_clean_one(clean, typed):
    assert parsed(CLEAN.replace(clean, typed)) == parsed(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_notepad_saves_it_reads_like_a_clean_one(encoding):
    Path("test.yml.txt").write_text(CLEAN, encoding=encoding)
    assert read_file(Path("test.yml.txt")).roleplay == parsed(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed", "line", "fix"),
    [
        ("Hello", "Go to desk #4", 7, '"Go to desk #4"'),
        ("answers", "anwsers", 8, "`answers:`"),
        ("like {drink}", "like {drinks}", 9, "`{drink}`"),
        ("like {drink}", "like (drink)", 9, "`{drink}`"),
        ('["I\'d like {drink}"]', "[Yes, please., No, thanks.]", 9, '["Yes, please.", "No, thanks."]'),
        ("say: Hello", "say: Hello\n    say: Again", 8, "twice"),
        ("reply: Fine", "next: ordre", 10, "`next: order`"),
        ("  - say: Bye", "  - name: order\n    say: Bye", 11, "also named"),
        ("reply: Fine", "next: order", 11, "unreachable"),
        ("    end: true\n", "", 11, "no way to end"),
        ("plurals", "plural nouns", 2, "`plurals`"),
        ("Café", "CafÃ©", 1, "UTF-8"),
    ],
)
def test_a_problem_is_given_with_its_line_and_its_fix(clean, typed, line, fix):
    assert any(p.startswith(f"line {line}:") and fix in p for p in problems(CLEAN.replace(clean, typed)))


def test_check_lists_every_problem_at_once():
    Path("bad.yml").write_text(CLEAN.replace("title", "titel").replace("{drink}", "{food}").replace("Bye", "Desk #4"))
    lines = uptake("check", "bad.yml", status=1).stderr.splitlines()
    assert [line.split(":")[:2] for line in lines] == [["bad.yml", f" line {n}"] for n in (1, 9, 11)]


def test_warnings_leave_a_file_playable(recognisers):
    alike = '      - examples: ["Yes, please", "Zorblax"]\n      - examples: ["yes please!"]\n'
    Path("odd.yml").write_text(CLEAN.replace("Hello", "Let us negotiate").replace("        reply: Fine\n", alike))
    warnings = uptake("check", "odd.yml").stderr
    assert all(part in warnings for part in ("`negotiate` is a B1 word", "too alike", "does not know `zorblax`"))


@pytest.mark.parametrize(
    "path", [*sorted(catalogue.BUILT_IN.glob("*.yml")), catalogue.STARTER], ids=lambda path: path.stem
)
def test_built_in_role_plays_fit_the_schema_and_their_level(path):
    from rasa_bot.authoring.schema import json_schema

    jsonschema.validate(yaml.safe_load(path.read_text(encoding="utf-8")), json_schema())
    assert [str(problem) for problem in advice(read_file(path)) if "recogniser" not in problem.message] == []


def test_the_schema_refuses_an_unknown_key():
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"steps": [{"say": "Hi", "anwsers": []}]}, json.loads(uptake("schema").stdout))


def test_a_new_role_play_is_listed_checked_and_drawn_and_never_overwritten():
    uptake("new", "market")
    assert "market" in [row["name"] for row in json_lines("list")]
    assert "ready to play" in uptake("check", "market.yml").stdout
    Path("market.yml").write_text(CLEAN.replace("Hello", "<b>Hi</b> & bye"))
    assert "exists already" in uptake("new", "market", status=1).stderr
    uptake("map", "market")
    assert "<b>Hi</b> & bye" in list(ElementTree.parse("market.svg").getroot().itertext())


def test_a_broken_file_in_the_teachers_folder_does_not_hide_the_others(home):
    (home / "roleplays").mkdir(parents=True)
    (home / "roleplays" / "good.yml").write_text(CLEAN)
    (home / "roleplays" / "broken.yml").write_text("steps: [")
    done = uptake("list")
    assert ("good" in done.stdout, "broken.yml: line 1" in done.stderr) == (True, True)


def test_a_role_play_of_format_1_still_reads_whole():
    stored = msgspec.json.decode((SAMPLES / "roleplay-format-1.json").read_bytes(), type=RolePlay)
    assert read_file(SAMPLES / "roleplay-format-1.yml").roleplay == stored


def test_prose_of_format_1_may_run_on_with_a_word_that_became_a_key():
    setting = "setting: You are in a café.\n  Goal: order a drink.\nfocus"
    roleplay = parsed(CLEAN.replace("focus", setting).replace("Hello", "Hello.\n      Hint: be polite."))
    assert roleplay.setting == "You are in a café. Goal: order a drink."
    assert (roleplay.steps[0].say, roleplay.steps[0].hint) == ("Hello. Hint: be polite.", "")
    assert parsed(CLEAN.replace("Hello", "Hello.\n      goal: Order")).steps[0].goal == "Order"
    assert parsed(CLEAN.replace("focus", "  details:\n  cups: number\nfocus")).details == {"cups": "number"}


@given(
    st.lists(
        st.sampled_from(
            [*CLEAN.splitlines(), "", "- ", "\t", "a: &a [x]", "b: *a", "? x", "|", '"', "[", "{", "say: >"]
        )
        | st.text(max_size=12),
        max_size=14,
    )
)
def test_any_text_gives_a_role_play_or_problems_with_lines(lines):
    try:
        assert parsed("\n".join(lines)).steps
    except BadRolePlay as refusal:
        assert refusal.problems
        assert all(problem.line >= 1 for problem in refusal.problems)


@given(st.text("abc 019:,.!?'\"-[]*&%@#/", min_size=1, max_size=20))
def test_a_line_is_never_silently_changed(line):
    line = " ".join(f"Go {line}".split())
    with contextlib.suppress(BadRolePlay):
        say = parsed(CLEAN.replace("Hello", line)).steps[0].say
        assert say == line or line.removeprefix(say).startswith(" #")


EXAMPLES = 'examples: ["I\'d like {drink}"]'
FILES = [*sorted(catalogue.BUILT_IN.glob("*.yml")), catalogue.STARTER, SAMPLES / "roleplay-format-1.yml"]


def warnings(text):
    return [str(problem) for problem in read(text, "test", "test.yml").reading_warnings]


@pytest.mark.parametrize(
    "lines",
    [
        ["", "A tea.", "One coffee"],
        ["", "1. A tea.", "2. One coffee"],
        ["", "1) A tea.", "2) One coffee"],
        ["", "a) A tea.", "b) One coffee"],
        ["", '"A tea.",', '"One coffee"'],
        ["", '- "A tea.",', '- "One coffee"'],
        ["  # a note", "- A tea.", "- One coffee"],
        [" |", "A tea.", "One coffee"],
        [" |", "- A tea.", "- One coffee"],
        [" A tea.", "- One coffee"],
        [" “A tea.”, “One coffee”"],
        [" [", '"A tea.",  # a note', '"One coffee",', "]"],
    ],
)
def test_examples_one_a_line_are_several(lines):
    text = CLEAN.replace(EXAMPLES, "examples:" + "\n          ".join(lines))
    assert (parsed(text).steps[0].answers[0].examples, warnings(text)) == (("A tea.", "One coffee"), [])


@pytest.mark.parametrize(
    ("clean", "typed", "line", "words"),
    [
        ("  reply: Fine", "  - reply: Very good.", 10, "Remove this one"),
        (EXAMPLES, "examples:\n          - A tea\n          - goal: x\n          - next: 2", 12, "a dash starts"),
        (EXAMPLES, "examples: 1. A tea 2. A coffee", 9, "numbered"),
        ("[a coffee, a tea]", "(a coffee, a tea)", 4, "drink: [a coffee, a tea]"),
        ("[a coffee, a tea]", "{a coffee, a tea}", 4, "drink: [a coffee, a tea]"),
        ("[a coffee, a tea]", "a coffee, a tea]", 4, "must start with `[`"),
        ("[a coffee, a tea]", "[a coffee, a tea", 4, "must end with `]`"),
        ("[a coffee, a tea]", "[a coffee (hot, black), a tea]", 4, "no partner"),
        ("[a coffee, a tea]", '["a coffee, a tea]', 4, "quotation mark"),
        ("[\"I'd", "\"I'd", 9, "must start with `[`"),
        ("Hello", '"Hello', 7, 'say: "Hello"'),
        ("Hello", "“Hello", 7, 'say: "Hello"'),
        ("Hello", "'Hello", 7, 'say: "Hello"'),
        ("Hello", 'Hello"', 7, 'say: "Hello"'),
        ("reply: Fine", "reply Very good.", 10, "Write: reply: Very good."),
        ("reply: Fine", "reply Very good: thanks.", 10, "colon is missing"),
        ("reply: Fine", "Very good.", 10, "reply: Very good."),
        ("title: Café", "title At the hotel", 1, "Write: title: At the hotel"),
        (EXAMPLES, "examples\n          - A tea", 9, "Write: - examples:"),
        ("Hello", "[Hello", 7, "say: Hello"),
        ("Hello", "Hello]", 7, "say: Hello"),
        ("  drink: [", "drink: [", 4, "indent it under `choices:`"),
        ("drink: [", "drink; [", 4, "drink: [a coffee, a tea]"),
        ("    say: Hello", "  - say: Hello", 7, "a dash starts a new step"),
        ("reply: Fine", 'next: "2', 10, "quotation mark"),
        ("answers:", "answers", 8, "Write: answers:"),
        ("steps:", "steps", 5, "Write: steps:"),
        ("end: true", "end true", 12, "Write: end: true"),
        ("say: Bye", "Bye", 11, "- say: Bye"),
        ("drink: [", "drink [", 4, "drink: [a coffee, a tea]"),
        ("    answers:\n", "", 8, "`answers:`"),
        ("steps:", "rules:\n  - Be polite\nsteps:", 5, "`rules` is not a key"),
        ("say: Hello", "say:\n      - Hello", 8, "one piece of text"),
        ("answers:\n      - " + EXAMPLES + "\n        reply: Fine", "answers: *others", 8, "Write that part out"),
    ],
)
def test_a_slip_is_named_once_at_its_own_line(clean, typed, line, words):
    (problem,) = problems(CLEAN.replace(clean, typed))
    assert problem.startswith(f"line {line}: ")
    assert words in problem


@pytest.mark.parametrize(
    ("clean", "typed", "line", "words"),
    [
        ("Hello", "Here is room # 12. Good night!", 7, 'only "Here is room"'),
        ("Fine", '["Fine", "Good"]', 10, "square brackets are said too"),
        ("choices:", "words:\n  tea: a drink\n    Example: hot tea\nchoices:", 5, '"a drink Example: hot tea"'),
        (" [a coffee, a tea]", "\n    - a coffee, a tea", 5, '"a coffee, a tea" is one value'),
        ("Hello", "Hello\n    use:\n      - should, must", 9, "is one phrase to use"),
        ("Fine", "Press # to go on.", 10, 'only "Press"'),
        ("  reply: Fine", "- reply: Very good.", 10, "remove the dash"),
        ("  reply: Fine", "- goal: Order", 10, "remove the dash"),
        (EXAMPLES, "examples: A tea.\n          A coffee.", 10, '"A tea. A coffee."'),
    ],
)
def test_what_may_be_meant_as_it_stands_still_plays_with_a_warning(clean, typed, line, words):
    (warning,) = warnings(CLEAN.replace(clean, typed))
    assert warning.startswith(f"line {line}: warning: ")
    assert words in warning


def test_an_empty_reply_says_that_the_next_answer_is_meant_to_catch_the_rest():
    text = CLEAN.replace("reply: Fine", 'reply: ""\n      - reply: Fine')
    assert (warnings(text), write(outline(text)).text) == ([], text)


@pytest.mark.parametrize("line", ["'Tis the season", 'It is 12"', "[smiles] Hello :)", "Hi :]", "Say: cheese"])
def test_a_lone_mark_that_belongs_is_said(line):
    assert parsed(CLEAN.replace("Hello", line)).steps[0].say == line


def test_a_smiley_is_not_a_bracket():
    text = CLEAN.replace(EXAMPLES, "examples: [Hi there, Sure :)]")
    assert parsed(text).steps[0].answers[0].examples == ("Hi there", "Sure :)")


def test_notes_may_stand_anywhere_and_be_many():
    noted = "".join(f"{line}   # a note\n" + "# more\n" * 101 for line in CLEAN.splitlines())
    assert (parsed(noted), warnings(noted)) == (parsed(CLEAN), [])


@pytest.mark.parametrize(
    "style", [{}, {"width": 30}, {"default_flow_style": None}, {"default_style": '"', "width": 40}, {"indent": 4}]
)
def test_a_file_that_a_program_wrote_reads_the_same(style):
    text = (SAMPLES / "hotel.yml").read_text(encoding="utf-8")
    data = yaml.load(text, yaml.BaseLoader)
    assert parsed(yaml.dump(data, **style)) == parsed(json.dumps(data)) == parsed(text)
    assert parsed(f"# A note.\n---\n{json.dumps(data, indent=2)}") == parsed(text)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_file_that_is_written_again_plays_the_same_and_keeps_its_notes(path):
    text = path.read_text(encoding="utf-8")
    again = write(outline(text)).text
    assert parsed(again) == parsed(write(outline(text), spread=True).text) == parsed(text)
    assert re.findall(r" *# .*", again) == re.findall(r" *# .*", text)


@given(
    st.lists(
        st.sampled_from([*"ab1 :#'\"“”[](),.-*&|>\\!?", "reply", "say: ", "steps", " # ", "- "]), min_size=1, max_size=8
    ).map(lambda parts: " ".join("".join(parts).split())),
    st.booleans(),
)
@settings(max_examples=500)
def test_whatever_is_typed_in_the_form_is_what_the_file_holds(typed, on_one_line):
    assume(typed)
    root = outline(CLEAN)
    step, choice = root.items("steps")[0], root.items("choices")[0]
    examples = step.items("answers")[0].get("examples")
    choice.key = step.get("say").text = typed
    for texts in (choice, examples):
        texts.children, texts.enclosed = [Node(text=typed), Node(text="b")], on_one_line
    text = write(root).text
    assert [(node.key, node.text) for node in outline(text).walk()] == [(node.key, node.text) for node in root.walk()]
    strict = yaml.load(text, yaml.BaseLoader)
    assert (strict["choices"], strict["steps"][0]["say"]) == ({typed: [typed, "b"]}, typed)


def own_wording(text):
    Path("wording.yml").write_text(text, encoding="utf-8")
    return over_built_in(Path("wording.yml"))


def test_any_part_of_the_wording_may_be_given_alone():
    own = own_wording(
        "types:\n  articles:\n    clues: A or the?\n  plurals:\n    prompts: [clue]\nlines:\n  fixed: Yes\n"
    )
    usual = built_in()["types"]
    assert (own.types["articles"].prompts, own.types["articles"].clues) == (usual["articles"]["prompts"], ["A or the?"])
    assert (own.types["plurals"].prompts, own.types["plurals"].clues) == (["clue"], usual["plurals"]["clues"])
    assert own.lines["fixed"] == ["Yes"]


def test_a_whole_copy_of_the_wording_loads_and_so_does_a_name_from_an_earlier_release():
    whole = (ROOT / "components" / "tutoring" / "wording.yml").read_text(encoding="utf-8")
    assert own_wording(whole.replace("\nreasons:\n", "\nreasons:\n  preposition: Old.\n")).lines == built_in()["lines"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lines:\n  fixd: [Bravo!]\n", "line 2: .*Did you mean `fixed`"),
        ("# Ours.\nlnes:\n  fixed: [Bravo!]\n", "line 2: .*Did you mean `lines`"),
        ("types:\n  articles:\n    clus: [A or the]\n", "line 3: .*Did you mean `clues`"),
        ("types:\n  articles:\n    prompts: [repitition]\n", "line 3: .*Did you mean `repetition`"),
        ("lines:\n  repetition: ['{wrnog}?']\n", "line 2: .*Did you mean `wrong`"),
        ("fixed: [Bravo!]\n", "line 1: .*under a line `lines:`"),
        ("lines:\n  fixed:\n", "line 2: .*at least one line"),
        ("lines:\n  fixed:\n    - Good: go on\n", "line 3: .*in quotes"),
        ("lines:\n  fixed: [Good\n  hint: x: y\n", "line 3: .*does not fit"),
    ],
)
def test_a_slip_in_the_wording_is_named_at_its_line(text, message):
    with pytest.raises(BadInput, match=message):
        own_wording(text)


def test_check_takes_the_wording_too():
    Path("wording.yml").write_text("lines:\n  fixd: [Bravo!]\n")
    assert "wording.yml: line 2" in uptake("check", "wording.yml", status=1).stderr


def test_checking_loads_vosk_once(recognisers, monkeypatch):
    monkeypatch.setattr("vosk.Model", None)
    assert any("`zorblax`" in own.message for own in advice(read(CLEAN.replace("I'd", "Zorblax"), "x", "x")))
