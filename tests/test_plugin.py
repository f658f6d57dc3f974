"""The tutor as a plugin in someone else's project: a bot with forms, entities and a cancel rule, and `rasa init`'s."""

import asyncio
import json
import shutil
import subprocess
import sys
import threading
import uuid
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import rasa_bot.silence_rasa  # noqa: F401

# isort: split
import pytest
import rasa
import yaml
from rasa.core.agent import Agent
from rasa.core.channels.channel import CollectingOutputChannel, UserMessage
from rasa.model_training import train
from rasa.shared.core.events import ActionExecuted, SlotSet, UserUttered
from rasa.utils.endpoints import EndpointConfig

import components
from components.parsed_text import ParsedText
from components.tracker_records import stored_records
from tests.helpers import BIN, SAMPLES

PARIS = "I want go to Paris"


class Talk:
    """One conversation. For each turn, `ours` has what the tutor said, and `bots` what the project's bot did."""

    def __init__(self, agent, *turns):
        self.agent, self.sender, self.ours, self.bots = agent, uuid.uuid4().hex, [], []
        for turn in turns:
            self.say(turn)

    def say(self, text, metadata=None):
        before = len(self.tracker.events) if self.bots else 0
        replies = asyncio.run(self.agent.handle_message(UserMessage(text, sender_id=self.sender, metadata=metadata)))
        lines = [reply["text"] for reply in replies if "text" in reply]
        events = list(self.tracker.events)[before:]
        ours = [e.value for e in events if isinstance(e, SlotSet) and e.key == "uptake_line"]
        assert lines[: len(ours)] == ours
        self.ours.append(" ".join(ours))
        self.bots.append(" ".join(lines[len(ours) :]))

    @property
    def tracker(self):
        return asyncio.run(self.agent.tracker_store.retrieve(self.sender))

    @property
    def slots(self):
        return {name: value for name, value in self.tracker.current_slot_values().items() if value is not None}

    @property
    def moves(self):
        return [record["tutor"] for record in stored_records(self.tracker)][::-1]

    @property
    def story(self):
        """What the bot's policies and actions go by."""
        kinds = (ActionExecuted, UserUttered, SlotSet)
        events = (event for event in self.tracker.applied_events() if isinstance(event, kinds))
        return [(e.as_story_string(), getattr(e, "text", ""), getattr(e, "hide_rule_turn", False)) for e in events]


def trained(project, config, **options):
    (project / "config.yml").write_text(yaml.safe_dump(config))
    files = (str(project / name) for name in ("domain.yml", "config.yml", "data", uuid.uuid4().hex))
    return Agent.load(train(*files).model, **options)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """An ordinary project, with its own `components` package."""
    folder = shutil.copytree(SAMPLES / "plugin", tmp_path_factory.mktemp("plugin") / "project")
    components.__path__ = [*components.__path__, str(folder / "components")]
    return folder


@pytest.fixture(scope="module")
def bot(project):
    done = subprocess.run([BIN / "rasa", "train"], cwd=project, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return Agent.load(project / "models")


@pytest.fixture(scope="module")
def bot_alone(project, tmp_path_factory):
    config = yaml.safe_load((project / "config.yml").read_text())
    config |= {"pipeline": config["pipeline"][1:], "policies": config["policies"][1:], "importers": []}
    return trained(shutil.copytree(SAMPLES / "plugin", tmp_path_factory.mktemp("alone") / "project"), config)


@pytest.fixture(scope="module")
def moodbots(tmp_path_factory):
    """`rasa init`'s own bot and Rasa's default configuration: with the plugin, and without."""
    import tensorflow

    package = Path(rasa.__file__).parent
    folder = shutil.copytree(package / "cli" / "initial_project", tmp_path_factory.mktemp("init") / "project")
    config = yaml.safe_load((package / "engine" / "recipes" / "config_files" / "default_config.yml").read_text())
    for part in (*config["pipeline"], *config["policies"]):
        if "epochs" in part:
            part |= {"epochs": 20 if part in config["pipeline"] else 5, "learning_rate": 0.005, "random_seed": 1}
    config["assistant_id"] = "moodbot"
    ours = {
        "pipeline": [{"name": "components.learner_speech.LearnerSpeechAnalyzer"}, *config["pipeline"]],
        "policies": [{"name": "components.feedback_policy.FeedbackPolicy"}, *config["policies"]],
        "importers": [{"name": "rasa_bot.importer.TutorImporter"}],
    }
    tensorflow.config.run_functions_eagerly(True)  # For so little data, compiling graphs takes most of the time.
    yield trained(folder, config | ours), trained(folder, config)
    tensorflow.config.run_functions_eagerly(False)


def assert_the_same(talk, other):
    assert (talk.bots, talk.slots, talk.story) == (other.bots, other.slots, other.story)


@pytest.mark.parametrize(
    "turns",
    [
        ("hello", "I want a pizza", "yes", "/greet"),
        ("I want to visit my sister", "Rome", "on Monday", "goodbye"),
        ("I want to go to Paris", "when do you open", "Friday"),
        ("I want to go to New York", "cancel that", "hello"),
        ("I'd like to complain", "Um, the fish & chips were cold!", "Mina"),
    ],
)
def test_good_english_meets_only_the_projects_own_bot(bot, bot_alone, turns):
    talk = Talk(bot, *turns)
    assert all(talk.bots) and not any(talk.ours)
    assert_the_same(talk, Talk(bot_alone, *turns))


@pytest.mark.parametrize(
    "turns",
    [("hello", "I wants uh I want a pizza", "yes"), ("I'd like to complain", "I wants uh I want hot food", "Mina")],
)
def test_credit_for_a_self_correction_changes_nothing_for_the_bot(bot, bot_alone, turns):
    talk = Talk(bot, *turns)
    assert [bool(line) for line in talk.ours] == [False, True, False]
    assert_the_same(talk, Talk(bot_alone, *turns))


@pytest.mark.parametrize("retry", ["I want a pizza", "want", "I wants a pizza"])
def test_a_story_resumes_after_feedback(bot, retry):
    talk = Talk(bot, "hello", "I wants a pizza", retry, "yes")
    assert talk.bots == ["Hi!", "", "A large one?", "Ordered."]
    assert talk.story == Talk(bot, "hello", "I want a pizza", "yes").story


def test_a_rule_resumes_after_feedback(bot):
    assert Talk(bot, "I needs your opening hours", "need").bots == ["", "We open at nine."]


@pytest.mark.parametrize(
    "retry", ["want", "to go", "I want to go", PARIS, "I don't know", "help", "why?", "yes", "OK, thank you", "blah"]
)
def test_a_fragment_the_same_error_or_a_request_for_help_resumes_with_the_first_turn_corrected(bot, retry):
    talk = Talk(bot, PARIS, retry)
    message = talk.tracker.latest_message
    (city,) = message.entities
    assert (talk.bots, message.text, message.intent_name) == (["", "Which day?"], "I want to go to Paris", "book")
    assert (message.text[city["start"] : city["end"]], talk.slots["city"]) == ("Paris", "Paris")
    assert all(talk.ours)


def test_the_prompt_stays_open_while_the_learner_thinks_or_asks_for_it_again(bot):
    talk = Talk(bot, PARIS, "wait", "sorry?")
    assert (talk.ours[2], talk.slots) == (talk.ours[0], {})
    talk.say("to go")
    assert (talk.bots, talk.slots["city"]) == (["", "", "", "Which day?"], "Paris")


def test_a_whole_retry_is_the_turn_that_the_bot_acts_on(bot, bot_alone):
    turns = ("I want to go to Rome", "Friday")
    talk, alone = Talk(bot, f"{PARIS} on Monday", *turns), Talk(bot_alone, *turns)
    assert talk.moves[1]["correction"]["outcome"] == "fixed"
    assert (talk.bots, talk.story) == (["", "Which day?", "Booked: Rome, Friday."], alone.story)


@pytest.mark.parametrize("first", [PARIS, "I want go to New York"])
@pytest.mark.parametrize("retry", ["I want go to Rome", "to go to Rome", "go to Rome", "to Rome", "Rome", "no, Rome"])
def test_a_retry_that_changes_a_value_leaves_nothing_of_the_old_one(bot, first, retry):
    talk = Talk(bot, first, retry)
    message = talk.tracker.latest_message
    (city,) = message.entities
    assert (message.text, message.text[city["start"] : city["end"]]) == ("I want to go to Rome", "Rome")
    assert (talk.bots[1], talk.slots["city"]) == ("Which day?", "Rome")
    assert first.split()[-1] not in talk.ours[1]


def test_a_fragment_keeps_the_values_that_it_does_not_change(bot):
    assert Talk(bot, f"{PARIS} on Monday", "to go to Rome").bots == ["", "Booked: Rome, Monday."]


@pytest.mark.parametrize("retry", ["to go to Lisbon", "to Lisbon", "Lisbon"])
def test_a_new_value_that_the_bot_does_not_know_still_removes_the_old_one(bot, retry):
    assert "city" not in Talk(bot, PARIS, retry).slots


def test_a_retry_of_one_clause_keeps_the_others(bot):
    talk = Talk(bot, "I am free on Monday, and I want go to Paris", "I want to go to Rome")
    assert talk.bots == ["", "Booked: Rome, Monday."]


@pytest.mark.parametrize(
    ("retry", "noted"),
    [
        ("I wants hot food", "I want hot food"),
        ("want", "I want hot food"),
        ("I want hot food, please!", "I want hot food, please!"),
        ("I want fresh food", "I want fresh food"),
        ("I wants fresh fish & chips", "I want fresh fish & chips"),
        ("want fresh food", "I want fresh food"),
        ("The soup was cold", "The soup was cold"),
    ],
)
def test_a_forms_text_slot_holds_what_the_learner_ended_up_saying(bot, retry, noted):
    talk = Talk(bot, "I'd like to complain", "I wants hot food", retry, "Mina")
    assert talk.bots[1:] == ["", "What is your name?", f"Thanks, Mina. Noted: {noted}"]


def test_a_forms_entity_slot_holds_the_retrys_value(bot):
    talk = Talk(bot, "I want to go to Rome", "I wants to go on Monday", "I want to go on Friday")
    assert talk.bots == ["Which day?", "", "Booked: Rome, Friday."]


@pytest.mark.parametrize("before", [(), ("I want to visit my sister",), ("I'd like to complain",)])
@pytest.mark.parametrize("turn", ["cancel that", "stop", "never mind", "/cancel"])
def test_a_cancellation_reaches_the_bot_as_if_nothing_had_come_before_it(bot, bot_alone, before, turn):
    talk = Talk(bot, *before, PARIS, turn, "hello")
    assert (talk.bots[-3:], talk.ours[-2:]) == (["", "Cancelled.", "Hi!"], ["", ""])
    alone = Talk(bot_alone, *before, turn, "hello")
    assert (talk.slots, talk.story) == (alone.slots, alone.story)


@pytest.mark.parametrize(
    ("turn", "reply"),
    [("goodbye", "Bye!"), ("hello", "Hi!"), ("what are your opening hours", "We open at nine."), ("/restart", "")],
)
def test_any_other_new_turn_reaches_the_bot_and_closes_the_prompt(bot, turn, reply):
    talk = Talk(bot, PARIS, turn)
    assert (talk.bots[1], talk.ours[1], talk.slots) == (reply, "", {})
    talk.say("I want to visit my sister")
    assert (talk.bots[2], talk.ours[2]) == ("Where to?", "")


@pytest.mark.parametrize("turn", ["I needs your opening hours", "I wants to cancel"])
def test_an_error_in_the_new_turn_is_only_noted(bot, bot_alone, turn):
    talk, alone = Talk(bot, PARIS, turn), Talk(bot_alone, turn)
    assert (talk.ours[1], [error["outcome"] for error in talk.moves[1]["errors"]]) == ("", ["noted"])
    assert (talk.bots[1:], talk.story) == (alone.bots, alone.story)
    talk.say("I wants a pizza")
    assert talk.moves[-1]["move"] == "prompt"


def test_a_turn_that_is_still_to_be_retried_has_set_no_slot(bot):
    talk = Talk(bot, "hello", PARIS)
    assert (talk.moves[0]["move"], talk.slots, talk.story) == ("prompt", {}, Talk(bot, "hello").story)


def test_a_reminder_leaves_the_prompt_open(bot):
    talk = Talk(bot, PARIS)
    asyncio.run(bot.trigger_intent("greet", [], channel := CollectingOutputChannel(), talk.tracker))
    talk.say("to go")
    assert ([line["text"] for line in channel.messages], talk.bots[1]) == (["Hi!"], "Which day?")


def test_a_learner_who_was_misheard_has_the_prompt_and_its_correction_withdrawn(bot, bot_alone):
    talk = Talk(bot, PARIS, "That's not what I said")
    assert (talk.moves[1]["undoes"], "to go" in talk.ours[1]) == ([1], False)
    assert talk.story == Talk(bot_alone, PARIS).story


def test_a_turn_that_is_refused_leaves_the_story_where_it_was(bot):
    talk = Talk(bot, "I want a pizza", "Paris " * 1001, "yes")
    assert ("1,000 words" in talk.ours[1], talk.bots, talk.slots) == (True, ["A large one?", "", "Ordered."], {})


class ActionServer(BaseHTTPRequestHandler):
    """Its one action adds each message to a slot."""

    def do_POST(self):
        tracker = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["tracker"]
        log = [*(tracker["slots"]["log"] or []), tracker["latest_message"]["text"]]
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"events": [{"event": "slot", "name": "log", "value": log}]}).encode())


def test_a_custom_slot_mapping_keeps_only_the_turns_that_the_bot_acted_on(project, tmp_path):
    folder = shutil.copytree(SAMPLES / "plugin", tmp_path / "project")
    domain = yaml.safe_load((folder / "domain.yml").read_text()) | {"actions": ["action_log"]}
    domain["slots"]["log"] = {"type": "any", "mappings": [{"type": "custom", "action": "action_log"}]}
    (folder / "domain.yml").write_text(yaml.safe_dump(domain))
    with HTTPServer(("127.0.0.1", 0), ActionServer) as server:
        endpoint = EndpointConfig(f"http://127.0.0.1:{server.server_port}/webhook")
        agent = trained(folder, yaml.safe_load((folder / "config.yml").read_text()), action_endpoint=endpoint)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        talk = Talk(agent, PARIS, "goodbye", "I wants a pizza", "want", "yes", "I needs your opening hours")
        server.shutdown()
    assert talk.slots["log"] == ["goodbye", "I want a pizza", "yes"]


def test_a_new_value_takes_the_place_and_role_of_the_one_after_the_same_word():
    def city(text, name, **role):
        return {"entity": "city", "value": name, "start": text.index(name), "end": text.index(name) + len(name)} | role

    text = "From New York to Paris, please"
    first = ParsedText.of(text, [city(text, "New York", role="from"), city(text, "Paris", role="to")])
    retry = ParsedText.of("from Rome!", [city("from Rome!", "Rome")])
    merged, text = first.with_values(retry, retry.mentions), "From Rome to Paris, please"
    assert (merged.text, merged.entities) == (text, [city(text, "Rome", role="from"), city(text, "Paris", role="to")])


def test_later_components_get_the_fluent_words_as_typed_and_the_analysis(bot):
    parsed = asyncio.run(bot.parse_message("Um, I want a salad uh no a Pizza!"))
    assert (parsed["seen_by_ours"], parsed["analysis"]["fluent"]) == ("I want a Pizza!", "i want a pizza")


def test_words_in_the_metadata_are_used_with_their_confidence(bot):
    talk = Talk(bot, "hello")
    talk.say(text := "i wants a pizza", {"words": [{"word": word, "conf": 0.3} for word in text.split()], "level": 4})
    assert (talk.ours[1], talk.bots[1]) == ("", "A large one?")


def test_the_bots_actions_still_get_the_messages_metadata(bot):
    talk = Talk(bot)
    talk.say(PARIS, {"customer": 7})
    talk.say("to go", {"customer": 7})
    assert (talk.bots[1], talk.tracker.latest_message.metadata["customer"]) == ("Which day?", 7)


def test_the_projects_components_folder_merges_with_or_without_an_init_file(project):
    shutil.copytree(project / "components", "components")
    both = [sys.executable, "-c", "import components.witness, components.roleplay_script.roleplay"]
    assert subprocess.run(both).returncode == 0
    Path("components/__init__.py").unlink()
    assert subprocess.run(both).returncode == 0


CHEER_UP = "Here is something to cheer you up: Did that help you?"


@pytest.mark.parametrize(
    ("turns", "last"),
    [
        (("hello", "I am feeling very good"), "Great, carry on!"),
        (("hi", "I am sad", "yes"), "Great, carry on!"),
        (("good morning", "are you a bot?", "My day was horrible.", "not really"), "Bye"),
        (("hello", "I feels uh I feel very sad", "no"), "Bye"),
    ],
)
def test_rasa_inits_bot_talks_as_it_does_without_the_plugin(moodbots, turns, last):
    talk, alone = (Talk(agent, *turns) for agent in moodbots)
    assert talk.bots[-1] == last
    assert_the_same(talk, alone)


@pytest.mark.parametrize("retry", ["feel", "I feel very sad", "I feels very sad", "I don't know"])
def test_rasa_inits_story_resumes_after_feedback(moodbots, retry):
    talk = Talk(moodbots[0], "hello", "I feels very sad", retry, "yes")
    assert talk.bots[1:] == ["", CHEER_UP, "Great, carry on!"]
    assert talk.story == Talk(moodbots[1], "hello", "I feel very sad", "yes").story


@pytest.mark.parametrize("retry", ["I am feeling very good", "I feels amazing", "feel great", "great"])
def test_rasa_inits_story_takes_the_path_of_the_retrys_intent(moodbots, retry):
    talk = Talk(moodbots[0], "hello", "I feels very sad", retry)
    assert (talk.bots[1:], "sad" in talk.ours[2]) == (["", "Great, carry on!"], False)


@pytest.mark.parametrize(("turn", "reply"), [("goodbye", "Bye"), ("are you a bot?", "I am a bot, powered by Rasa.")])
def test_rasa_inits_rules_get_a_turn_that_follows_a_prompt(moodbots, turn, reply):
    talk = Talk(moodbots[0], "hello", "I feels very sad", turn, "I am sad")
    assert (talk.bots[1:], talk.ours[2]) == (["", reply, CHEER_UP], "")
