"""Every example in the README and the docs, as it stands there."""

import json
import pydoc
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import msgspec
import pytest
import yaml

from components.tutoring.wording import Wording, built_in, over_built_in
from rasa_bot.authoring import catalogue
from rasa_bot.authoring.schema import json_schema
from rasa_bot.cli.main import _parser
from rasa_bot.records.endpoints import database_address
from tests.helpers import ROOT, SAMPLES, json_lines, recording, uptake

DRINKS = SAMPLES / "stories" / "drinks.yml"
PAGES = {page.stem: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(language, page):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)


def examples(language):
    return [
        pytest.param(block, id=f"{page}-{number}")
        for page in PAGES
        for number, block in enumerate(blocks(language, page), 1)
    ]


def uptake_commands(block):
    lines = (shlex.split(line.removeprefix("uv run "), comments=True) for line in block.splitlines())
    return [words[1:] for words in lines if words[:1] == ["uptake"]]


def test_no_example_is_of_a_kind_that_goes_untested():
    kinds = {kind for text in PAGES.values() for kind in re.findall(r"^```(.*)", text, re.MULTILINE)[::2]}
    assert kinds <= {"yaml", "json", "sh", "python", "mermaid"}


@pytest.mark.parametrize("text", examples("yaml"))
def test_a_file_works_as_it_stands(text, monkeypatch):
    data, file = yaml.safe_load(text), Path("example.yml")
    file.write_text(text, encoding="utf-8")
    if data.keys() <= built_in().keys():
        assert over_built_in(file) != msgspec.convert(built_in(), Wording)
    elif "tracker_store" in data:
        monkeypatch.setenv("DB_PASSWORD", "secret")
        address = database_address(file)[0]
        assert (address.host, address.password) == (data["tracker_store"]["url"], "secret")
    elif "pipeline" in data:
        assert all(pydoc.locate(own["name"]) for part in data.values() for own in part)
    elif "responses" in data:
        stories = yaml.safe_load(DRINKS.read_text(encoding="utf-8"))
        stories["responses"] |= data["responses"] | {"utter_serve": [{"text": "That is for {people}."}]}
        stories["slots"]["people"] = {"type": "text", "mappings": [{"type": "from_entity", "entity": "people"}]}
        roleplay = catalogue.open_draft(yaml.safe_dump(stories), "example").roleplay
        assert (roleplay.title, roleplay.level, roleplay.details) == ("Drinks", "A1", {"people": "number"})
    else:
        jsonschema.validate(data, json_schema())
        assert catalogue.open_file(file).reading_warnings == []


@pytest.mark.parametrize("text", examples("json"))
def test_json_is_read_or_written_as_shown(text):
    shown = [json.loads(line) for line in text.splitlines()]
    Path("example.jsonl").write_text(text, encoding="utf-8")
    if "words" in shown[0]:
        assert [line["words"][0]["word"] for line in json_lines("analyze", "example.jsonl")] == ["she"]
    elif "step" in shown[0]:
        uptake("new", "market")
        recording(Path("turn.wav"), "I would like a coffee, please.")
        assert [line["understood"]["answer"] for line in json_lines("try", "example.jsonl")] == [1, 1]
    else:
        assert [line["understood"] for line in json_lines("try", "cafe", 1, "Two coffees and a tea, please.")] == shown


@pytest.mark.parametrize("block", [own for own in examples("sh") if uptake_commands(own.values[0])])
def test_commands_have_the_options_that_are_shown(block):
    assert all(_parser().parse_args(command) for command in uptake_commands(block) if command)


def test_the_commands_for_writing_a_role_play_run_in_their_order():
    printed = [uptake(*command).stdout for command in uptake_commands(*blocks("sh", "teachers"))]
    expected = ["Wrote market.yml", "ready to play", "Two kilos, please", "Hello! What would you like?"]
    assert all(words in own for words, own in zip(expected, printed, strict=True))


def test_the_commands_for_stories_run():
    shutil.copy(DRINKS, ".")
    uptake("stories", DRINKS, "my-bot")
    for command in (own for block in blocks("sh", "stories") for own in uptake_commands(block)):
        assert uptake(*command, *["--text"] * (command[0] == "talk")).stdout


def test_a_projects_own_components_package_does_not_hide_ours():
    Path("components").mkdir()
    Path("components/__init__.py").write_text(*blocks("python", "rasa"))
    subprocess.run([sys.executable, "-c", "import components.learner_language.words"], check=True)
