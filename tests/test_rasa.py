"""`rasa train` and `rasa shell` in the checkout."""

import asyncio
import shutil
import subprocess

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
KIOSK = """title: At the kiosk
setting: You are at a kiosk.
choices:
  item: [a map, a stamp]
steps:
  - say: What would you like?
    answers:
      - examples: ["{item}, please.", "I'd like {item}."]
        goal: Buy something
  - say: Here you are.
    answers:
      - examples: ["Thank you.", "Thanks a lot."]
        goal: Say thanks
  - say: Goodbye!
    end: true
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


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    """The checkout's model, with two role-plays of the project's own."""
    import rasa_bot.silence_rasa  # noqa: F401

    project = tmp_path_factory.mktemp("checkout")
    for name in ("config.yml", "domain.yml"):
        shutil.copy(ROOT / name, project)
    (project / "roleplays").mkdir()
    shutil.copy(SAMPLES / "roleplay-format-1.yml", project / "roleplays" / "market.yml")
    (project / "roleplays" / "kiosk.yml").write_text(KIOSK)
    (project / "roleplays" / "hours.yml").write_text(NATIVE_STORY)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UPTAKE_HOME", str(project / "home"))
        rasa("train", cwd=project)
    from rasa.core.agent import Agent

    return Agent.load(project / "models")


def talk(agent, *turns):
    """The reply to each turn of a new conversation, and its slots at the end."""
    replies = [asyncio.run(agent.handle_text(turn, sender_id=repr(turns))) for turn in turns]
    slots = asyncio.run(agent.tracker_store.retrieve(repr(turns))).current_slot_values()
    return ["\n".join(message["text"] for message in reply) for reply in replies], slots


def test_the_goals_follow_the_setting_as_a_checklist(agent):
    (opening,), _ = talk(agent, "kiosk")
    assert opening.splitlines() == [
        "You are at a kiosk.",
        "[ ] Buy something",
        "[ ] Say thanks",
        "What would you like?",
    ]


def test_a_role_play_starts_without_the_choices_of_an_earlier_one(agent):
    kiosk = ("kiosk", "A map, please.", "Thank you.")
    assert talk(agent, *kiosk)[1]["item"] == "a map"
    slots = talk(agent, *kiosk, "market")[1]
    assert (slots["uptake_roleplay"], slots["item"], slots["uptake_choices"]) == ("market", None, None)


@pytest.mark.parametrize(("wish", "listed"), [("Can we do a different role-play?", True), ("I want to stop.", False)])
def test_the_menu_follows_a_role_play_that_was_left_for_another(agent, wish, listed):
    (*_, last, opening), _ = talk(agent, "kiosk", wish, "Yes.", "market")
    assert ("market: My role-play" in last, opening.endswith("Hello! What would you like?")) == (listed, True)


def test_a_role_play_can_be_named_in_place_of_a_retry(agent):
    (prompt, opening), _ = talk(agent, "I needs your opening hours", "kiosk")
    assert ("nine" in prompt, opening.startswith("You are at a kiosk.")) == (False, True)


def test_parse_data_and_the_tracker_show_intents_entities_and_slots(agent):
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
