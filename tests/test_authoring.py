import contextlib
import json
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import msgspec
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from components.roleplay_script.roleplay import RolePlay
from rasa_bot.authoring import catalogue
from rasa_bot.authoring.advice import advice
from rasa_bot.authoring.problems import BadRolePlay
from rasa_bot.authoring.reader import read, read_file
from tests.helpers import SAMPLES, json_lines, uptake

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
