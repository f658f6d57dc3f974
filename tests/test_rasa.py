"""`rasa train` and `rasa shell` in the checkout, and the tutor as a plugin in someone else's project."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import BIN, ROOT, SAMPLES, free_port, json_lines

NATIVE_STORY = """version: "3.1"
intents: [opening_hours]
responses:
  utter_hours: [{text: We open at nine.}]
nlu:
- intent: opening_hours
  examples: |
    - when does the school open
    - what are your opening hours
rules:
- rule: hours
  steps: [{intent: opening_hours}, {action: utter_hours}]
"""


def rasa(*arguments, cwd, typed=""):
    done = subprocess.run([BIN / "rasa", *map(str, arguments)], cwd=cwd, input=typed, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_rasa_shell_gives_the_same_tutor_with_a_teachers_role_plays_and_stories(tmp_path, home):
    for name in ("config.yml", "domain.yml"):
        shutil.copy(ROOT / name, tmp_path)
    (home / "roleplays").mkdir(parents=True)
    shutil.copy(SAMPLES / "roleplay-format-1.yml", home / "roleplays" / "market.yml")
    (home / "roleplays" / "hours.yml").write_text(NATIVE_STORY)
    rasa("train", cwd=tmp_path)
    turns = ["I wants a coffee", "I wants a coffee", "I wants uh I want a muffin", "to go", "by card", "no"]
    typed = "\n".join(["hello", "what time does the school open", "cafe", *turns, "market", "/stop\n"])
    shown = " ".join(rasa("shell", "-i", "127.0.0.1", "-p", free_port(), cwd=tmp_path, typed=typed).split())
    expected = ["market: My role-play", "We open at nine."]
    expected += [turn["say"] for turn in json_lines("talk", "cafe", "--text", typed="\n".join(turns))]
    for line in [*expected, "Hello! What would you like?"]:
        assert line in shown
        shown = shown.partition(line)[2]


def test_parse_data_and_the_tracker_show_intents_entities_and_slots(tmp_path):
    import rasa_bot.silence_rasa  # noqa: F401

    for name in ("config.yml", "domain.yml"):
        shutil.copy(ROOT / name, tmp_path)
    rasa("train", cwd=tmp_path)
    from rasa.core.agent import Agent

    agent = Agent.load(tmp_path / "models")

    def after(text):
        asyncio.run(agent.handle_text(text, sender_id="developer"))
        return asyncio.run(agent.tracker_store.retrieve("developer"))

    after("cafe")
    tracker = after("Anything but coffee.")
    assert (tracker.latest_message.intent_name, tracker.latest_message.entities) == ("uptake_refusal", [])
    tracker = after(text := "Um, two hot chocolates, please.")
    message, slots = tracker.latest_message, tracker.current_slot_values()
    (entity,) = message.entities
    assert (message.intent_name, message.intent_name in agent.domain.intents) == ("cafe_order_1", True)
    assert (entity["entity"], entity["value"], entity["count"]) == ("drink", "a hot chocolate", 2)
    assert text[entity["start"] : entity["end"]] == "hot chocolates"
    assert message.parse_data["understood"]["answer"] == 1
    assert [slots[name] for name in ("drink", "food", "uptake_step")] == ["two hot chocolates", None, "food"]


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    """An ordinary project, with its own `components` package, trained by `rasa train`."""
    import rasa_bot.silence_rasa  # noqa: F401

    project = shutil.copytree(SAMPLES / "plugin", tmp_path_factory.mktemp("plugin") / "project")
    rasa("train", cwd=project)
    from rasa.core.agent import Agent

    import components

    components.__path__.append(str(project / "components"))
    agent = Agent.load(next((project / "models").iterdir()))

    def converse(*turns):
        sender = repr(turns)
        replies = [asyncio.run(agent.handle_text(turn, sender_id=sender)) for turn in turns]
        return [" ".join(message["text"] for message in reply) for reply in replies]

    converse.agent, converse.project = agent, project
    return converse


def test_good_english_meets_only_the_projects_own_bot(plugin):
    assert plugin("hello", "I want a pizza", "yes", "/greet") == ["Hi!", "A large one?", "Ordered.", "Hi!"]


@pytest.mark.parametrize("second", ["I want a pizza", "want", "I wants a pizza"])
def test_a_story_resumes_after_feedback(plugin, second):
    _, prompt, reply, last = plugin("hello", "I wants a pizza", second, "yes")
    assert ("Try" in prompt, reply.endswith(" A large one?"), last) == (True, True, "Ordered.")


def test_a_story_resumes_after_credit_for_a_self_correction(plugin):
    _, reply, last = plugin("hello", "I wants uh I want a pizza", "yes")
    assert (reply.endswith(" A large one?"), last) == (True, "Ordered.")


def test_a_rule_resumes_after_feedback(plugin):
    _, reply = plugin("I needs your opening hours", "need")
    assert reply.endswith(" We open at nine.")


def test_a_form_resumes_with_the_mended_answer(plugin):
    *_, reply, last = plugin("I'd like to complain", "I wants hot food", "I wants hot food", "Mina")
    assert (reply.endswith(" What is your name?"), last) == (True, "Thanks, Mina. Noted: I want hot food")


def test_later_components_get_the_fluent_words_as_typed_and_the_analysis(plugin):
    parsed = asyncio.run(plugin.agent.parse_message("Um, I want a salad uh no a Pizza!"))
    assert (parsed["seen_by_ours"], parsed["analysis"]["fluent"]) == ("I want a Pizza!", "i want a pizza")


def test_words_in_the_metadata_are_used_with_their_confidence(plugin):
    from rasa.core.channels.channel import UserMessage

    words = [{"word": word, "conf": 0.3} for word in "i wants a pizza".split()]
    for text, metadata in (("hello", None), ("i wants a pizza", {"words": words, "level": 4})):
        replies = asyncio.run(plugin.agent.handle_message(UserMessage(text, sender_id="spoken", metadata=metadata)))
    assert [reply["text"] for reply in replies] == ["A large one?"]


def test_the_projects_components_folder_merges_with_or_without_an_init_file(plugin, tmp_path):
    shutil.copytree(plugin.project / "components", "components")
    both = [sys.executable, "-c", "import components.witness, components.roleplay_script.roleplay"]
    assert subprocess.run(both).returncode == 0
    Path("components/__init__.py").unlink()
    assert subprocess.run(both).returncode == 0
