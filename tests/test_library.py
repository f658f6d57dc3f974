"""Drafts, publishing, versions, and the rest of the teacher's library, on real files."""

import os
import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.learner_language.words import BadInput
from rasa_bot.authoring import catalogue, dialogue, examples, housekeeping, library, versions
from rasa_bot.authoring.problems import BadRolePlay
from rasa_bot.authoring.reader import outline, read
from tests.helpers import SAMPLES, built_in

MARKET = catalogue.starter("market")


def played():
    return catalogue.playable(catalogue.all_files())[0]


def seen(name):
    return library.revision(library.find(name).text)


def edit(name, old, new):
    library.save(name, library.find(name).text.replace(old, new), seen(name))


def published(name="market", text=MARKET):
    library.create(name, text)
    library.publish(name, seen(name))


def kept(name):
    return [(own.kind, own.path.read_text(encoding="utf-8")) for own in versions.versions_of(name)]


def test_learners_get_only_what_is_published_and_a_rehearsal_gets_the_draft():
    library.create("Market", MARKET)
    assert "market" not in played()
    library.publish("market", seen("market"))
    edit("market", "Hello!", "Hi!")
    assert (played()["market"].steps[0].say[:3], library.rehearsed("MARKET").steps[0].say[:3]) == ("Hel", "Hi!")
    edit("market", "next: ask", "next: aks")
    with pytest.raises(BadRolePlay):
        library.publish("market", seen("market"))
    assert library.find("market").published.read_text(encoding="utf-8") == MARKET


def test_of_saves_from_one_revision_one_wins_and_the_others_are_kept():
    library.create("market", MARKET)
    texts, revision = [f"{MARKET}# {number}\n" for number in range(8)], seen("market")
    with ThreadPoolExecutor(8) as threads:
        saves = [threads.submit(library.save, "market", text, revision) for text in texts]
    assert [type(save.exception()) for save in saves].count(library.Conflict) == 7
    assert {library.find("market").text, *(text for _, text in kept("market"))} >= set(texts)


def test_a_file_that_was_changed_by_hand_is_not_published_over_unseen():
    published()
    edit("market", "Hello!", "Hi!")
    library.find("market").published.write_text(by_hand := MARKET.replace("Great", "Fine"), encoding="utf-8")
    with pytest.raises(library.FileChanged):
        library.publish("market", seen("market"))
    library.publish("market", seen("market"), over_changed_file=True)
    assert ("published", by_hand) in kept("market")


def test_an_emptied_draft_can_be_restored():
    library.create("market", MARKET)
    edit("market", "Hello!", "Hi!")
    edit("market", "Great", "Fine")
    best = library.find("market").text
    library.save("market", "", seen("market"))
    library.restore("market", versions.versions_of("market")[0].id)
    assert library.find("market").text == best


def test_a_version_is_told_from_the_draft_in_the_words_of_the_form():
    then = MARKET.replace("Do you need a bag?", "A bag?").replace('"I have a bag."', '"No."')
    assert versions.changes(MARKET.encode(), MARKET.encode()) == ([], [])
    has, _ = versions.changes(MARKET.encode(), then.encode())
    assert has == ["The tutor says: A bag?", 'The learner says: "No, thanks.", "No."']


def test_removing_is_undone_with_the_draft_and_the_versions():
    published()
    edit("market", "Hello!", "Hi!")
    before = library.find("market"), library.find("market").text, kept("market")
    removal = housekeeping.remove("market")
    assert ("market" in played(), "market" in library.entries(), kept("market")) == (False, False, [])
    library.create("market", "other")
    with pytest.raises(BadInput, match="another role-play"):
        housekeeping.put_back(removal.id)
    housekeeping.rename("market", "other")
    housekeeping.put_back(removal.id)
    assert (library.find("market"), library.find("market").text, kept("market")) == before


def test_a_built_in_one_is_changed_removed_and_restored_but_its_file_is_never_touched():
    original = built_in("cafe")
    edit("cafe", "At the café", "Ours")
    library.publish("cafe", seen("cafe"))
    removal = housekeeping.remove("cafe")
    assert "cafe" not in played()
    housekeeping.put_back(removal.id)
    assert played()["cafe"].title == "Ours"
    housekeeping.restore_built_in("cafe")
    assert played()["cafe"] == original == built_in("cafe")
    assert "Ours" in kept("cafe")[0][1]


def test_renaming_takes_everything_along_and_replaces_nothing():
    published()
    edit("market", "Hello!", "Hi!")
    with pytest.raises(BadInput, match="built-in"):
        housekeeping.rename("market", "CAFE")
    for old, new in (("market", "stall"), ("stall", "Stall")):
        housekeeping.rename(old, new)
    library.publish("stall", seen("stall"))
    assert (played()["stall"].name, "market" in library.entries()) == ("Stall", False)
    assert ("published", MARKET) in kept("stall")


def test_copies_and_uploads_take_names_of_their_own():
    made = [housekeeping.copy("cafe"), housekeeping.copy("cafe")]
    made += [housekeeping.upload(name, MARKET.encode("utf-16")) for name in ("cafe.yml.txt", "../a.b.YML", "?.yml")]
    assert [entry.name for entry in made] == ["cafe copy", "cafe copy 2", "cafe 2", "a b", "role-play"]
    assert (library.rehearsed("cafe copy").title, made[2].text) == ("At the café (copy)", MARKET)
    with pytest.raises(BadInput, match="word processor"):
        housekeeping.upload("cafe.docx", b"PK\x03\x04")


@pytest.mark.parametrize("name", ["", "../outside", ".hidden", "a/b", "a\\b", "a\0", "NUL", "x" * 61, "Cafe"])
def test_a_name_that_is_unsafe_or_taken_is_refused(name, home):
    with pytest.raises(BadInput):
        library.create(name, MARKET)
    assert list(home.parent.rglob("*.yml")) == []


def test_files_that_were_saved_by_hand_open_whatever_their_names(home):
    (home / "roleplays").mkdir(parents=True)
    for name in ("two  spaces", unicodedata.normalize("NFD", "Marché")):
        (home / "roleplays" / f"{name}.yml").write_text(MARKET, encoding="utf-8")
    (home / "roleplays" / "stray.yml").write_text("rules: be polite\nSteps:\n- say: Hi\n")
    assert [library.find(name).text[:3] for name in ("two  spaces", "marché", "stray")] == ["# A", "# A", "rul"]


def test_an_added_example_names_its_choice_and_changes_one_line():
    published()
    for _ in range(2):
        examples.add_example("market", "ASK", "1", 'Mandarins: the "sweet" ones # please')
    added = '          - "{fruit}: the \\"sweet\\" ones # please"\n'
    assert library.find("market").text == MARKET.replace("buy {fruit}.\n", f"buy {{fruit}}.\n{added}")


def test_an_added_example_with_several_values_does_not_come_to_mean_one():
    edit("cafe", "At the café", "Ours")
    examples.add_example("cafe", 0, "1", said := "Two coffees and a tea for us.")
    assert library.rehearsed("cafe").steps[0].answers[0].examples[-1] == said


def test_a_new_answer_at_an_open_step_leaves_other_answers_moving_on():
    published()
    examples.add_example("market", "3", examples.NEW_ANSWER, "I hate fruit.")
    assert [answer.examples for answer in library.rehearsed("market").steps[2].answers] == [("I hate fruit.",), ()]
    with pytest.raises(BadInput, match="no answer 2"):
        examples.add_example("market", "3", "2", "Apples.")


def test_an_answer_that_the_draft_has_moved_is_not_taken_by_its_number():
    published()
    edit("market", "Hello!", "Hello!  ")
    assert examples.is_as_played(library.find("market"), "2", "1")
    edit("market", '      - examples: ["Yes, please."', '      - examples: [Maybe]\n      - examples: ["Yes, please."')
    assert not examples.is_as_played(library.find("market"), "2", "1")


def lines_of(pasted, learner_starts=False):
    steps = read(dialogue.from_dialogue("Shop", pasted, learner_starts), "shop", "shop").roleplay.steps
    return [line for step in steps for line in (step.say, *(answer.examples[0] for answer in step.answers))]


@pytest.mark.parametrize(
    "pasted",
    [
        "A: Can I help you?\nB: Yes: a coat, by 10:30.\nA: Here you are.",
        "A: Can I help you? B: Yes: a coat, by 10:30. A: Here you are.",
        "Unit 4: Shops\r\n\r\n1 Shop assistant: Can I\r\nhelp you?\r\n2 Mr. Li: (smiles) Yes: a coat, by 10:30.\r\n"
        "3 SHOP ASSISTANT: “Here you are.”",
        "- **A:** Can I help you?\n- **B:** Yes: a coat,\n- **B:** by 10:30.\n- **C:** Here you are.",
        "A\tCan I help you?\nB\tYes: a coat, by 10:30.\nA\tHere you are.",
        "A Can I help you?\nB Yes: a coat, by 10:30.\nA Here you are.",
        "Listen and repeat:\nA: Can I help you?\nB: Yes: a coat, by 10:30.\nA: Here you are.\nNote: be polite.",
        "Act it out:\nA: Can I help you?\nB: Yes: a coat, by 10:30.\nA: Here you are.",
        "Assistant:\nCan I help you?\nCustomer:\nYes: a coat, by 10:30.\nAssistant:\nHere you are.",
        "Assistant\nCan I help you?\nCustomer\nYes: a coat, by 10:30.\nAssistant\nHere you are.",
        "Tom – Can I help you?\nAnn – Yes: a coat, by 10:30.\nTom – Here you are.",
        "– Can I help you?\n– Yes: a coat, by 10:30.\n– Here you are.",
    ],
)
def test_a_pasted_dialogue_becomes_a_draft_that_plays(pasted):
    assert lines_of(pasted) == ["Can I help you?", "Yes: a coat, by 10:30.", "Here you are."]


def test_the_tutor_opens_and_closes_a_dialogue_that_the_learner_would():
    assert lines_of("A: Hi.\nB: Yes?\nA: Bye.", True) == ["Hello!", "Hi.", "Yes?", "Bye.", "Thank you. Goodbye!"]


@given(st.lists(st.sampled_from(["A: ", "B: ", "\n", "(", ")", "{x}", "# ", '"', "Hi. "]) | st.text(max_size=4)))
def test_any_paste_gives_a_draft_that_opens_in_the_form_or_a_message(parts):
    try:
        assert outline(dialogue.from_dialogue("Shop", "".join(parts), False))
    except BadInput as refusal:
        assert "two speakers" in str(refusal)


def test_only_a_file_that_has_changed_is_read_again():
    path = Path("market.yml")
    path.write_text(MARKET, encoding="utf-8")
    time.sleep(0.1)
    before, times = played(), path.stat()
    assert all(roleplay is before[name] for name, roleplay in played().items())
    path.write_text(MARKET.replace("Hello", "Hallo"), encoding="utf-8")
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert (played()["market"].steps[0].say[:5], played()["cafe"] is before["cafe"]) == ("Hallo", True)


def test_stories_are_read_again_when_the_responses_beside_them_change():
    import yaml

    Path("roleplays").mkdir()
    whole = yaml.safe_load((SAMPLES / "stories" / "drinks.yml").read_text(encoding="utf-8"))
    responses = whole.pop("responses")
    Path("roleplays/drinks.yml").write_text(yaml.dump(whole))
    for line in ("First?", "Second?"):
        Path("roleplays/said.yml").write_text(yaml.dump({"responses": dict.fromkeys(responses, [{"text": line}])}))
        time.sleep(0.1)
        assert played()["drinks"].steps[0].say.startswith(line)
