"""Rasa's stories as role-plays, and role-plays as Rasa projects."""

import asyncio
import importlib.util
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml

from components.learner_language.words import BadInput
from components.tutoring import ladder
from components.tutoring.lesson import Profile
from rasa_bot.authoring import catalogue, checking, library
from rasa_bot.authoring.problems import BadRolePlay
from rasa_bot.authoring.stories.document import with_warnings
from rasa_bot.authoring.stories.writer import write_project
from tests.helpers import BIN, ROOT, SAMPLES, built_in, json_lines, play, uptake

STORIES = SAMPLES / "stories"
RASA_INIT = Path(importlib.util.find_spec("rasa").origin).parent / "cli" / "initial_project"
RULES_ONLY = """nlu:
- intent: hours
  examples: |
    - when does the school open
    - what are your opening hours
intents: [hours]
responses:
  utter_hours: [{text: We open at nine.}]
rules:
- rule: hours
  steps: [{intent: hours}, {action: utter_hours}]
"""


def steps(text):
    """`greet` is an intent, `!hi` a response, `>name` a checkpoint, and anything in braces stands as it is."""
    kinds = {"!": lambda name: {"action": f"utter_{name}"}, ">": lambda name: {"checkpoint": name}}
    return [
        yaml.safe_load(step) if step[0] == "{" else kinds[step[0]](step[1:]) if step[0] in kinds else {"intent": step}
        for step in text.split(" / ")
    ]


def written(*stories, say=(), nlu=(), path="test.yml", **rest):
    """Unless they are given, a response says its own name and an intent's example is its name."""
    parsed = [steps(story) for story in stories]
    every = [step for own in (*parsed, *(rule["steps"] for rule in rest.get("rules", ()))) for step in own]
    responses = {s["action"]: s["action"][6:] for s in every if s.get("action", "").startswith("utter_")} | dict(say)
    examples = {step["intent"]: [step["intent"]] for step in every if "intent" in step} | dict(nlu)
    data = {
        "stories": [{"story": f"number {n}", "steps": own} for n, own in enumerate(parsed, 1)],
        "responses": {n: own if isinstance(own, list) else [{"text": own}] for n, own in responses.items() if own},
        "nlu": [
            {"intent": name, "examples": "".join(f"- {e}\n" for e in own)} for name, own in examples.items() if own
        ],
    }
    Path(path).write_text(yaml.safe_dump(data | rest, sort_keys=False))
    return Path(path)


def opened(path):
    return catalogue.open_file(Path(path)).roleplay


def warnings(path):
    return " ".join(map(str, with_warnings(catalogue.open_file(path), [])))


def refused(path):
    with pytest.raises(BadRolePlay) as refusal:
        catalogue.open_file(path)
    return str(refusal.value)


def in_role(line):
    """Without the review that follows the last line."""
    return line.partition(" That's the end.")[0]


def talk(path, *turns):
    """The tutor's lines, with "END" after the last if the role-play is over."""
    roleplay = opened(path)
    moves, lesson = play(roleplay, *turns)
    return [ladder.opening(roleplay, Profile())[1].say, *(in_role(move.say) for move in moves), *["END"] * lesson.done]


def from_entity(entity, kind="text", **rest):
    return {"type": kind, "mappings": [{"type": "from_entity", "entity": entity}], **rest}


def test_rasa_inits_project_is_checked_mapped_and_played():
    shutil.copytree(RASA_INIT, "mood")
    assert "mood" in [row["name"] for row in json_lines("list")]
    assert "domain.yml: line 17: warning: the `image` of `utter_cheer_up`" in " ".join(
        uptake("check", "mood").stderr.split()
    )
    uptake("map", "mood")
    assert "Did that help you?" in Path("mood.svg").read_text()
    lines = json_lines("talk", "mood", "--text", typed="are you a bot?\nI am sad\nyes\n")
    assert [in_role(line["say"]) for line in lines] == [
        "Hey! How are you?",
        "I am a bot, powered by Rasa. How are you?",
        "Here is something to cheer you up: Did that help you?",
        "Great, carry on!",
    ]
    assert lines[-1]["done"]
    assert opened("mood/data/stories.yml").steps == opened("mood").steps


def test_stories_get_the_whole_ladder():
    moves, _ = play(opened(STORIES / "drinks.yml"), "I wants some tea", "I want some tea", "Sorry?", "yes")
    assert [move.move for move in moves] == ["prompt", "continue", "help", "continue"]
    assert in_role(moves[-1].say) == "Here is your tea, with sugar."


def test_try_takes_a_step_by_its_responses_name():
    (line,) = json_lines("try", STORIES / "drinks.yml", "ask_order", "Could you give me a tea?")
    assert (line["understood"]["act"], line["say"]) == ("answer", "Do you take sugar?")


@pytest.mark.parametrize(
    ("turns", "last"),
    [
        (["I want some espresso.", "Yes, please."], "Here is your coffee, with sugar."),
        (["Can I see the menu?", "What do you have?", "I want some tea.", "Maybe later."], "Here is your tea."),
        (["Is there wifi?", "I want some OJ.", "A large one"], "One large glass. Here is your juice."),
        (["I want some lemonade.", "small"], "One small glass. Here is your lemonade."),
    ],
)
def test_branches_on_values_loops_synonyms_buttons_and_conditional_responses(turns, last):
    lines = talk(STORIES / "drinks.yml", *turns)
    assert (lines[0], lines[-2:]) == ("Good morning! What can I get you?", [last, "END"])
    assert warnings(STORIES / "drinks.yml") == ""


def test_a_form_becomes_steps_that_skip_what_is_known_and_can_be_left():
    table = STORIES / "table.yml"
    assert opened(table).details == {"people": "number"}
    assert talk(table, "I'd like to book a table for six.", "Thai food, please.", "Yes, please.", "A quiet table.")[
        1:
    ] == [
        "What kind of food?",
        "Would you like to sit outside?",
        "Do you have any wishes?",
        "Thai food for six, in the garden.",
        "END",
    ]
    stop = "I want to cancel the booking."
    assert talk(table, "I'd like to book a table.", stop, "Yes, please.", stop, "No, thanks.")[1:] == [
        *["What kind of food?", "Shall we go on?"] * 2,
        "It is cancelled.",
        "END",
    ]


def test_two_slots_of_one_entity_keep_their_own_values():
    slots = {
        name: {"mappings": [{"type": "from_entity", "entity": "city", "conditions": [{"active_loop": "trip"}]}]}
        for name in ("start", "goal")
    }
    path = written(
        "greet / {action: trip} / {active_loop: trip} / {active_loop: null} / !done",
        say={"utter_ask_start": "From?", "utter_ask_goal": "To?", "utter_done": "From {start} to {goal}."},
        nlu={"inform": ["[Rome](city)", "[Paris](city)"]},
        slots=slots,
        forms={"trip": {"required_slots": ["start", "goal"]}},
    )
    assert talk(path, "Paris", "Rome") == ["From?", "To?", "From Paris to Rome.", "END"]


def test_different_openings_get_a_neutral_line_and_so_does_one_whose_value_is_said_back():
    assert talk(written("buy / !sold", "sell / !bought"), "sell") == ["Hello! How can I help you?", "bought", "END"]
    path = written(
        "order / !sure / thanks / !bye",
        say={"utter_sure": "Sure, {drink}."},
        nlu={"order": ["I want [tea](drink)", "I want [milk](drink)"]},
    )
    assert talk(path, "I want milk") == ["Hello! How can I help you?", "Sure, milk."]


ORDERS = {"order": ["I want [tea](drink)", "I want [milk](drink)", "I want [soup](drink)"]}


def test_a_value_that_is_only_an_example_does_not_narrow_a_story():
    path = written(
        "greet / !what / {intent: order, entities: [drink: tea]} / !large / yes / !big",
        "greet / !what / {intent: order, entities: [drink: milk]} / !large / no / !small",
        nlu=ORDERS,
    )
    assert list(opened(path).choices) == ["drink"]
    assert talk(path, "I want tea", "no")[-2] == talk(path, "I want soup", "no")[-2] == "small"


def test_a_value_that_no_story_takes_is_not_on_offer_and_is_named():
    path = written(
        "greet / !what / {intent: order, entities: [drink: tea]} / !hot",
        "greet / !what / {intent: order, entities: [drink: milk]} / !cold",
        nlu=ORDERS,
    )
    assert [talk(path, f"I want {drink}")[1] for drink in ("tea", "milk")] == ["hot", "cold"]
    assert "when `drink` is `soup`" in warnings(path)
    assert "END" not in talk(path, "I want soup")


def test_a_reply_that_names_one_value_is_not_given_to_another():
    say = {"utter_serve": "Here is your tea."}
    path = written("greet / !what / {intent: order, entities: [drink: tea]} / !serve", nlu=ORDERS, say=say)
    assert list(opened(path).choices.values()) == [(("tea",),)]


def test_a_checkpoints_condition_reads_a_slot_from_turns_ago():
    path = written(
        "greet / !what / order / !sure / yes / >fork",
        "{checkpoint: fork, slot_was_set: [drink: tea]} / !hot",
        "{checkpoint: fork, slot_was_set: [drink: milk]} / !cold",
        nlu=ORDERS,
        slots={"drink": from_entity("drink", "categorical", values=["tea", "milk"])},
    )
    assert [talk(path, f"I want {drink}", "yes")[2] for drink in ("tea", "milk")] == ["hot", "cold"]


def test_each_step_takes_the_examples_with_its_own_entity():
    path = written(
        "greet / !where / {intent: inform, entities: [city]} / !who / {intent: inform, entities: [name]} / !bye",
        nlu={"inform": ["In [Rome](city)", "I am [Ann](name)"]},
    )
    roleplay = opened(path)
    assert [step.answers[0].examples for step in roleplay.steps[:2]] == [("In {city}",), ("I am {name}",)]
    assert roleplay.details == {"name": "name"}


def test_rules_with_conditions_retrieval_intents_and_end_to_end_turns():
    rules = [
        {"rule": "faq", "steps": steps("faq / !faq")},
        {"rule": "cost", "condition": [{"slot_was_set": ["drink"]}], "steps": steps("cost / !two")},
        {"rule": "no cost yet", "steps": steps("cost / !depends")},
    ]
    path = written(
        'greet / !what / order / !more / {user: "That is all"} / {bot: "Bye now."}',
        say={"utter_faq": "", "utter_faq/wifi": "It is free."},
        nlu=ORDERS | {"faq": [], "faq/wifi": ["Is there wifi?"]},
        rules=rules,
    )
    assert [(answer.examples, answer.reply) for answer in opened(path).anytime] == [
        (("Is there wifi?",), "It is free.")
    ]
    assert talk(path, "cost", "I want tea", "cost", "That is all")[1:] == ["depends", "more", "two", "Bye now.", "END"]


def test_a_loop_without_an_end_gets_one():
    path = written("greet / !ask / >top", ">top / news / !none / >top")
    assert talk(path, "news", "Goodbye.") == ["ask", "none", "Goodbye!", "END"]
    assert "no story ends" in warnings(path)


def test_what_is_left_out_is_named():
    path = written("greet / !a / yes / !b", "greet / !a / yes / !c", ">nowhere / no / !d", responces={})
    for part in ("`number 2` has `utter_c`", "`number 3` is never played", "Did you mean `responses`?"):
        assert part in warnings(path)


FORM = {"forms": {"f": {"required_slots": ["drink"]}}, "nlu": ORDERS}


@pytest.mark.parametrize(
    ("story", "rest", "named"),
    [
        ("greet / !a / yes / {action: action_search}", {}, "`action_search`, in the story `number 1`, needs an action"),
        ("greet / !a / yes / {action: action_back}", {}, "`action_back`, in the story `number 1`, cannot be played"),
        ("greet / !a / yes / {action: restart}", {}, "`restart`, in the story `number 1`, needs an action"),
        ("greet / !hello / yes / !helo", {"say": {"utter_helo": ""}}, "Did you mean `utter_hello`?"),
        ("greet / !a / yes / !b", {"nlu": {"yes": []}}, "the intent `yes`, in the story `number 1`, has no examples"),
        ("greet / !a / yes / !b", {"say": {"utter_b": "{total}"}}, "there is no slot or marked entity `total`"),
        (
            "greet / !a / yes / !b",
            {"say": {"utter_b": "{x}"}, "slots": {"x": {"mappings": [{"type": "custom", "action": "action_x"}]}}},
            "the slot `x` is set by `action_x`",
        ),
        ("greet / {action: f}", FORM, "Add a response `utter_ask_drink`"),
        ("greet / {action: f}", FORM | {"actions": ["validate_f"]}, "`validate_f`, which needs an action server"),
        ("greet / !a / >x / !b / >x", {}, "would never stop talking"),
        ("greet / !a / {intnet: yes}", {}, "Did you mean `intent:`?"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(story, rest, named):
    assert named in refused(written(story, **rest))


def test_a_problem_has_its_file_and_line():
    shutil.copytree(RASA_INIT, "bot")
    stories = Path("bot/data/stories.yml")
    stories.write_text(stories.read_text().replace("utter_cheer_up", "action_find_joke", 1))
    result = json_lines("check", "bot", status=1)[0]
    assert [(problem["file"], problem["line"]) for problem in result["problems"]] == [("data/stories.yml", 17)]


def test_an_environment_variable_in_a_file_is_never_read(monkeypatch):
    monkeypatch.setenv("drink", "secret")
    path = written("greet / !what / order / !cost", nlu=ORDERS, say={"utter_cost": "It is ${drink}"})
    assert talk(path, "I want tea")[1] == "It is $tea"


def branching_on(count, at_once):
    """Questions of three values each, whose answers matter at once or only in the last lines."""
    slots = [f"s{n}" for n in range(count)]
    asked = [f"!ask{s} / give{s}" + (f" / !tell{s}" if at_once else "") for s in slots]
    say = {
        f"utter_tell{s}": [{"text": v, "condition": [{"type": "slot", "name": s, "value": v}]} for v in "abc"]
        for s in slots
    }
    story = " / ".join(["greet", *asked, *(f"!tell{s}" for s in slots if not at_once), "!bye"])
    return written(story, say=say, nlu={f"give{s}": [f"[{v}]({s})" for v in "abc"] for s in slots})


def test_a_slot_is_forgotten_once_nothing_reads_it():
    assert len(opened(branching_on(30, at_once=True)).steps) == 31


def test_a_graph_that_explodes_is_refused_quickly():
    started = time.process_time()
    assert "states. They branch on `s0`" in refused(branching_on(30, at_once=False))
    bomb = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))
    Path("bomb.yml").write_text(f"a0: &a0 [x]\n{bomb}stories: *a40\n")
    assert "parts, with repeats written out" in refused(Path("bomb.yml"))
    assert time.process_time() - started < 10


def test_listing_imports_rasa_only_for_stories_and_passes_over_a_bots_own_files():
    built = len(list(catalogue.BUILT_IN.glob("*.yml")))
    shutil.copytree(RASA_INIT, ".", dirs_exist_ok=True)
    code = "import sys; from rasa_bot.authoring import catalogue as c; print(len(c.playable(c.all_files())[0]))"
    done = subprocess.run([sys.executable, "-c", f"{code}; print('rasa' in sys.modules)"], capture_output=True)
    assert done.stdout.split() == [str(built).encode(), b"False"]
    shutil.copytree(RASA_INIT, "other")
    Path("other/data/more.yml").write_text("stories: [{story: x, steps: [{action: action_x}]}]")
    listed = uptake("list")
    assert (len(listed.stdout.splitlines()), listed.stderr) == (built, "")
    assert opened(".").steps[0].say == "Hey! How are you?"


def test_a_project_does_not_hide_the_role_play_that_it_was_written_from():
    write_project(built_in("cafe"), Path("cafe"))
    assert [catalogue.locate(name) for name in ("cafe", "./cafe")] == [catalogue.BUILT_IN / "cafe.yml", Path("cafe")]


def test_in_a_rasa_bot_stories_are_role_plays_and_rules_answer_between_them(home):
    import rasa_bot.silence_rasa  # noqa: F401

    for name in ("config.yml", "domain.yml"):
        shutil.copy(ROOT / name, name)
    folder = home / "roleplays"
    folder.mkdir(parents=True)
    (folder / "hours.yml").write_text(RULES_ONLY)
    drinks = yaml.safe_load((STORIES / "drinks.yml").read_text())
    (folder / "examples.yml").write_text(yaml.safe_dump({"nlu": drinks.pop("nlu")}))
    (folder / "drinks.yml").write_text(yaml.safe_dump(drinks))
    subprocess.run([BIN / "rasa", "train"], check=True, capture_output=True)
    lines = bot_says("hello", "when does the school open", "drinks", "Sorry?", "I want some tea.", "no")
    expected = ["drinks: Drinks", "We open at nine.", "What can I get you?", "get you?", "sugar?", "Here is your tea."]
    assert [part for part, line in zip(expected, lines, strict=True) if part not in line] == []


def test_a_bots_own_stories_stay_its_own():
    import rasa_bot.silence_rasa  # noqa: F401
    from rasa_bot.importer import TutorImporter

    shutil.copytree(RASA_INIT, ".", dirs_exist_ok=True)
    shutil.copy(STORIES / "drinks.yml", ".")
    importer = TutorImporter("config.yml", "domain.yml", ["data"])
    assert importer.get_domain().responses["utter_uptake_roleplays"][0]["custom"]["json"] == "[]"
    assert "sad path 2" in [step.block_name for step in importer.get_stories().story_steps]


def test_the_editor_checks_stories_and_overwrites_no_other_rasa_file(home):
    folder = home / "roleplays"
    shutil.copytree(RASA_INIT, folder / "mood")
    (folder / "hours.yml").write_text(RULES_ONLY)
    text = Path(shutil.copy(STORIES / "drinks.yml", folder)).read_text()
    library.save("drinks", edited := f"{text}# edited\n", library.revision(text))
    assert [own for own in checking.check(edited, "drinks").problems if "recogniser" not in own.message] == []
    library.publish("drinks", library.revision(edited))
    for name in ("hours", "mood"):
        with pytest.raises(BadInput, match=f"already a role-play named {name}"):
            library.create(name, text)
    assert [(folder / name).read_text() for name in ("drinks.yml", "hours.yml")] == [f"{text}# edited\n", RULES_ONLY]


def script(roleplay):
    """All that a talk depends on. Rasa's examples cannot hold square brackets, nor start with a slash."""

    def answer(own):
        examples = [text.translate(str.maketrans("[]", "()")).lstrip("/") for text in own.examples]
        return examples[:1], set(examples), own.reply, own.goal

    return [
        *((s.say, s.name, s.end, s.use, s.hint, s.long, s.goal) for s in roleplay.steps),
        *([(own and answer(own), to) for own, to in roleplay.exits(n)] for n in range(len(roleplay.steps))),
        *map(answer, roleplay.anytime),
        (roleplay.title, roleplay.level, roleplay.setting, roleplay.focus, roleplay.words),
        (roleplay.choices, roleplay.details),
    ]


@pytest.mark.parametrize(
    "path",
    [*sorted(catalogue.BUILT_IN.glob("*.yml")), *sorted(STORIES.glob("*.yml")), catalogue.STARTER],
    ids=lambda path: path.stem,
)
def test_a_written_project_reads_back_as_the_same_role_play(path):
    write_project(opened(path), Path("project"))
    assert script(opened("project")) == script(opened(path))
    assert warnings(Path("project")) == ""


def test_nothing_is_overwritten():
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("mine")
    for place in ("mine", "mine/notes.txt"):
        with pytest.raises(BadInput, match="nothing is overwritten"):
            write_project(built_in("cafe"), Path(place))
    assert [(path.name, path.read_text()) for path in Path("mine").iterdir()] == [("notes.txt", "mine")]


def bot_says(*turns):
    from rasa.core.agent import Agent

    agent = Agent.load("models")
    replies = [asyncio.run(agent.handle_text(turn, sender_id="learner")) for turn in turns]
    return [" ".join(message["text"] for message in reply) for reply in replies]


def test_rasa_validates_draws_and_trains_a_written_project_and_its_bot_follows_the_script(monkeypatch):
    import rasa_bot.silence_rasa  # noqa: F401

    monkeypatch.setenv("BROWSER", "true")  # Or `rasa visualize` opens one.
    uptake("stories", STORIES / "odd-text.yml", ".")
    assert "components" not in Path("config.yml").read_text()
    for command in ("data validate --fail-on-warnings", "visualize", "train"):
        done = subprocess.run([BIN / "rasa", *command.split()], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    assert "utter_default_2" in Path("graph.html").read_text()
    turns = ["hello", "no", "What's that: a joke or not?", "Again.", "I want 9.50 and 9.50.", "no", "Again."]
    assert bot_says(*turns) == [
        "no",
        "true",
        "Who knows?",
        "no",
        "So: 9.50 (really) [ok] at 10:30 It is in C:\\users\\new, for $that. 100% crème brûlée?",
        "1e3",
        "~",
    ]
