"""The editor and the library in Chromium, served as on a school's network."""

import re
import time
from datetime import date

import pytest
from playwright.sync_api import expect, sync_playwright

from rasa_bot.authoring import catalogue, library, versions
from rasa_bot.authoring.reader import read
from rasa_bot.records import classes, completion, talk_rows
from rasa_bot.records.store import RecordStore, new_sender_id
from tests.browsing import page_opener, photograph
from tests.helpers import SAMPLES, program, serving, talked

SECRET, LIBRARY = "only-the-teacher", "/teacher/roleplays"
MARKET = catalogue.starter("market")


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("editor")
    with (
        serving(folder, "--name", "localhost", env={"UPTAKE_TEACHER_SECRET": SECRET}) as (_, address),
        sync_playwright() as playwright,
    ):
        yield folder, address, playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def page(school, monkeypatch):
    """Signed in. The test and the server share a home folder."""
    folder, address, browser = school
    monkeypatch.setenv("UPTAKE_HOME", str(folder))
    with page_opener(browser) as open_page:
        page = open_page(address, "/teacher", base_url=address, ignore_https_errors=True)
        page.context.set_default_timeout(60_000)
        sign_in(page)
        yield page


def sign_in(page):
    page.get_by_label("The teacher's secret").fill(SECRET)
    page.keyboard.press("Enter")
    expect(page.get_by_label("The teacher's secret")).to_have_count(0)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def field(within, name):
    return within.get_by_label(name, exact=True).first


def part(within, *names):
    for name in names:
        within = within.get_by_role("group", name=name, exact=True)
    return within


def saved(page):
    expect(page.locator("#saving")).to_contain_text("Draft saved.")


def opened(page, name, text=MARKET):
    """A role-play that is published, in the editor."""
    if name not in library.entries():
        library.create(name, text)
        library.publish(name, library.revision(text))
    page.goto(f"{LIBRARY}/{name}")
    expect(page.locator("#saving")).not_to_have_text("Opening…")
    return page


def create(page, name):
    page.goto(LIBRARY)
    page.get_by_label("The name of a new role-play").fill(name)
    page.get_by_role("button", name="Create").dblclick()


def publish(page):
    press(page, "Publish")
    expect(page.locator("#saving")).to_contain_text("Published.")


def played(name):
    return catalogue.playable(catalogue.all_files())[0].get(name)


def talk(learner, name, turn):
    """A real talk of one turn, in the server's records."""
    timed = [(time.time(), record) for record in talked(played(name), turn).records]
    with RecordStore().database.writing() as connection:
        talk_rows.begin(connection, new_sender_id(), talk_rows.learner_id(connection, learner), timed)


def kept(name):
    return "".join(version.path.read_text(encoding="utf-8") for version in versions.versions_of(name))


def test_a_teacher_writes_every_part_of_a_role_play_in_the_form(page):
    create(page, "Guest house")
    field(page, "Level").select_option("B1")
    field(page, "Setting").fill("Book a room: ask about #1.")
    page.get_by_label("plurals").check()
    for table, one in (("Words", "word"), ("Choices", "choice"), ("Details", "detail")):
        page.locator("summary", has_text=table).click()
        press(page, f"Add a {one}")
        page.keyboard.type({"word": "suite", "choice": "room", "detail": "nights"}[one])
    field(page, "What it means").fill("two rooms")
    field(page, "Value 1").fill("a single / a small one")
    page.keyboard.press("Enter")
    page.keyboard.type("a suite")
    field(page, "Its kind").select_option("number")

    first = part(page, "Step 1")
    expect(first.locator(".problem")).to_have_text("Write what the tutor says.")
    field(first, "The tutor says").fill("Which room?")
    press(first, "Add an answer")
    page.keyboard.type("I'd like ")
    press(page, "{room}")
    page.keyboard.type(" for {nights} nights.")
    field(first, "The tutor replies").fill("Fine, {rom}.")
    expect(field(first, "The tutor replies")).to_have_accessible_description(re.compile("Did you mean {room}"))
    field(first, "The tutor replies").fill("Fine, {room}.")
    part(first, "Answer 1").locator("summary").click()
    field(part(first, "Answer 1"), "Goal").fill("Book a room")
    press(first, "Add an answer")
    page.keyboard.type("What do you have?")
    field(part(first, "Answer 2"), "Then go to").select_option(label="Stay at this step")

    press(page, "Add a step")
    page.keyboard.type("Tell me about your trip.")
    second = part(page, "Step 2")
    second.locator("summary").click()
    field(second, "Word or structure 1").fill("past tense")
    field(second, "Hint").fill("Say what you did.")
    field(second, "A long turn").check()
    press(page, "Add an anytime answer")
    page.keyboard.type("Is there wifi?")
    field(part(page, "Anytime answer 1"), "The tutor replies").fill("Yes.")
    expect(page.locator("#flowchart:not(.stale)")).to_contain_text("Tell me about your trip.")
    assert not re.search(r"YAML|uptake |[Ll]ine \d|\w+: true", page.locator("#editor").inner_text())
    photograph(page, "editor-form")
    assert played("guest house") is None
    publish(page)
    assert library.find("guest house").text == GUEST_HOUSE
    assert played("guest house") == read(GUEST_HOUSE, "Guest house", "").roleplay


GUEST_HOUSE = """title: Guest house
level: B1
setting: "Book a room: ask about #1."
focus: [plurals]
words:
  suite: two rooms
choices:
  room:
    - a single / a small one
    - a suite
details:
  nights: number

steps:
  - say: Which room?
    answers:
      - examples:
          - I'd like {room} for {nights} nights.
        reply: Fine, {room}.
        goal: Book a room
      - examples:
          - What do you have?
        next: 1

  - say: Tell me about your trip.
    use:
      - past tense
    hint: Say what you did.
    long: true

  - say: Thank you. Goodbye!
    end: true
anytime:
  - examples:
      - Is there wifi?
    reply: Yes.
"""


def test_paths_and_notes_follow_a_step_that_is_moved_renamed_or_removed(page):
    opened(page, "moving", text := MARKET.replace("reply: Great.", "reply: Great.\n        next: 3"))
    press(page, "Move step 3 up")
    field(part(page, "Step 1"), "Name").fill("fruit")
    saved(page)
    moved = library.find("moving").text
    assert re.findall(r"next: \w+", moved) == ["next: fruit", "next: 2"]
    assert moved.index("# With no answers") < moved.index("Do you need a bag?")
    press(page, "Remove step 2")
    expect(part(page, "Step 2", "Answer 2").locator(".problem")).to_contain_text("That step is not there.")
    for _ in range(3):
        press(page, "Undo")
    expect(page.locator("#saving")).to_contain_text("Published.")
    assert library.find("moving").text == text


def test_a_pasted_dialogue_is_tried_taught_and_rehearsed(page):
    page.goto(LIBRARY)
    page.get_by_text("Start from a dialogue").click()
    page.get_by_label("Paste a dialogue").fill("A: Tea or coffee?\nB: Tea, please.\nA: <b>Here</b> you are.")
    page.get_by_label("The name of a new role-play").fill("tea")
    press(page, "Create")
    field(page, "Try an answer").fill("I would like some tea.")
    page.keyboard.press("Enter")
    expect(page.locator(".tried")).to_contain_text('Understood: answer 1, "Tea, please."')
    expect(page.locator(".tried")).to_contain_text("<b>Here</b> you are.")
    page.get_by_role("button", name="Add as an example").dblclick()
    expect(field(page, "Example 2")).to_have_value("I would like some tea.")
    assert library.rehearsed("tea").steps[0].answers[0].examples == ("Tea, please.", "I would like some tea.")
    field(page, "The tutor says").fill("Tea?")
    press(page, "Rehearse")
    expect(page.locator("#lines .tutor")).to_have_text("Tea?")
    expect(page.locator("#rehearsal")).to_contain_text("Rehearsal.")
    page.get_by_role("link", name="Back to the editor").click()
    expect(field(page, "The tutor says")).to_have_value("Tea?")
    assert played("tea") is None


def test_a_tried_side_question_is_added_to_its_anytime_answer(page):
    opened(page, "wifi", GUEST_HOUSE)
    field(page, "Try an answer").fill("Do you have wifi here?")
    page.keyboard.press("Enter")
    expect(field(page, "The answer to add it to")).to_have_value("anytime 1")
    press(page, "Add as an example of")
    expect(field(part(page, "Anytime answer 1"), "Example 2")).to_have_value("Do you have wifi here?")
    expect(field(part(page, "Anytime answer 1"), "Example 2")).to_be_in_viewport()


def test_one_click_in_a_report_adds_a_turn_but_never_one_with_an_error(page):
    opened(page, "reported")
    turns = ("Elephants live in Africa.", "The moon is far away.", "My uncle have two boats.")
    for turn in turns:
        talk("Mina", "reported", turn)
    page.goto(report := "/teacher?roleplay=reported")
    plain, other, faulty = (page.locator(".not-understood li", has_text=turn[:-1]) for turn in turns)
    plain.get_by_role("button", name="What do you have?").dblclick()
    expect(plain).to_contain_text("It is in the draft.")
    expect(plain).to_be_in_viewport()
    assert report in page.url
    photograph(page, "editor-report")

    press(faulty, "What do you have?")
    expect(page.get_by_role("alert")).to_contain_text("The tutor finds an error in this turn")
    page.get_by_label("The learner said").fill('My uncle has: "two" boats. # 2')
    photograph(page, "editor-choose")
    page.get_by_role("button", name="Answer 2: What do you have?").click()
    expect(page.get_by_role("status")).to_contain_text("The example is in the draft of reported.")
    assert page.url.endswith(report)

    other.get_by_role("button", name="something else").click()
    page.get_by_role("button", name="A new answer").click()
    field(part(page, "Step 1", "Answer 3"), "The tutor replies").fill("So it is.")
    assert len(played("reported").steps[0].answers) == 2
    publish(page)
    _, menu, new = played("reported").steps[0].answers
    assert [own.rstrip(".") for own in menu.examples[2:]] == [turns[0][:-1], 'My uncle has: "two" boats. # 2']
    assert (new.examples[0].rstrip("."), new.reply) == (turns[1][:-1], "So it is.")
    page.goto(report)
    expect(plain).to_contain_text("It is an example now.")


def test_a_renamed_role_play_stays_set_for_its_class_with_its_talks(page):
    opened(page, "homework")
    database = RecordStore().database
    class_id = classes.create(database, "7B")
    classes.enrol(database, class_id, ["Omar"])
    classes.assign(database, class_id, "homework", "Market", date.today(), None)
    talk("Omar", "homework", "Some apples, please.")
    page.goto(LIBRARY)
    field(page, "Rename homework").click()
    page.locator("details[open]").get_by_label("New name").fill("Week 1")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("homework is now named Week 1.")
    assert [(own.roleplay, own.status) for own in completion.assigned_to(database, "Omar")] == [("week 1", "started")]


def test_the_library_copies_renames_removes_downloads_uploads_and_restores(page, tmp_path):
    page.goto(LIBRARY)
    page.get_by_role("button", name="Copy train", exact=True).dblclick()
    expect(page.locator("h1")).to_have_text("train copy")
    assert "train copy 2" not in library.entries()
    publish(page)
    field(page, "Title").fill("Second thoughts")
    page.get_by_role("link", name="Earlier versions").click()
    expect(page.locator("del")).to_have_text("Title: Second thoughts")
    photograph(page, "editor-versions")
    page.locator("li", has_text="Published").get_by_role("button", name="Restore").click()
    expect(field(page, "Title")).to_have_value(re.compile("copy"))
    assert "Second thoughts" in kept("train copy")

    page.goto(LIBRARY)
    field(page, "Rename train copy").click()
    page.locator("details[open]").get_by_label("New name").fill("station")
    page.keyboard.press("Enter")
    press(page, "Remove station")
    expect(page.get_by_role("status")).to_contain_text("station is removed")
    assert played("station") is None
    photograph(page, "editor-library")
    press(page, "Undo")
    with page.expect_download() as download:
        field(page, "Download station").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    page.get_by_text("Upload a file").click()
    page.get_by_label("A role-play's file").set_input_files(file)
    press(page, "Upload")
    expect(page.locator("h1")).to_have_text("station 2")
    assert library.find("station 2").text == library.find("station").text

    field(opened(page, "grocer"), "Title").fill("Ours")
    publish(page)
    page.goto(LIBRARY)
    page.locator("li", has_text="Ours").get_by_role("button", name="Restore the built-in").click()
    expect(page.locator("#news")).to_be_visible()
    assert played("grocer").title != "Ours"


def test_stories_open_as_text_with_numbered_lines(page):
    text = (SAMPLES / "stories" / "drinks.yml").read_text(encoding="utf-8")
    opened(page, "stories", text)
    expect(page.locator("#why-text")).to_have_text("Rasa's stories are edited as text.")
    field(page, "The role-play's text").fill(f"{text}stories: []\n")
    last = str(text.count("\n") + 1)
    expect(page.locator("#numbers .error")).to_have_text(last)
    page.get_by_role("button", name=f"Line {last}").click()
    assert page.evaluate("getSelection().toString()") == "stories: []"


def test_going_back_shows_the_newer_version_and_does_not_erase_it(page):
    opened(page, "back")
    press(page, "Text")
    field(page, "The role-play's text").fill(MARKET.replace("Market", "Older"))
    page.get_by_role("link", name="Reports").click()
    page.wait_for_url("**/teacher")
    other = opened(page.context.new_page(), "back")
    expect(field(other, "Title")).to_have_value("Older")
    field(other, "Title").fill("Newer")
    saved(other)
    page.go_back()
    expect(field(page, "Title")).to_have_value("Newer")
    field(page, "Setting").fill("Later still.")
    publish(page)
    assert (played("back").title, played("back").setting) == ("Newer", "Later still.")


@pytest.mark.parametrize(
    ("choice", "wins", "loses"), [("Keep mine", "Mine", "Theirs"), ("Load the newer one", "Theirs", "Mine")]
)
def test_when_two_windows_edit_the_teacher_chooses_and_both_are_kept(page, choice, wins, loses):
    opened(page, name := wins.lower())
    library.save(name, MARKET.replace("Market", "Theirs"), library.revision(MARKET))
    field(page, "Title").fill("Mine")
    expect(page.locator("#refusal")).to_contain_text("Not saved. This role-play was changed in another window")
    press(page, "Publish")
    press(page, choice)
    saved(page)
    expect(field(page, "Title")).to_have_value(wins)
    assert (library.rehearsed(name).title, played(name).title, f"title: {loses}" in kept(name)) == (
        wins,
        "Market",
        True,
    )


@pytest.mark.parametrize("steps", ["steps", "Steps"])
def test_a_draft_with_rules_stays_on_the_list_and_keeps_its_name(page, steps):
    create(page, name := f"rules {steps == 'steps'}")
    press(page, "Text")
    field(page, "The role-play's text").fill(text := f"rules: be polite\n{steps}:\n- say: Bye\n  end: true\n")
    expect(page.locator("#findings")).to_contain_text("Line 1: rules is not a key")
    saved(page)
    create(page, name)
    expect(page.get_by_role("alert")).to_contain_text("There is already a role-play named")
    page.get_by_role("link", name=name, exact=True).click()
    expect(field(page, "The role-play's text")).to_have_value(text)


def test_a_new_role_play_cannot_take_a_built_in_name_and_the_pasted_dialogue_stays(page):
    page.goto(LIBRARY)
    page.get_by_text("Start from a dialogue").click()
    page.get_by_label("Paste a dialogue").fill("A: Hi.\nB: Hello.")
    page.get_by_label("The name of a new role-play").fill("Cafe")
    press(page, "Create")
    expect(page.get_by_role("alert")).to_contain_text("There is a built-in role-play named Cafe.")
    expect(page.get_by_label("Paste a dialogue")).to_have_value("A: Hi.\nB: Hello.")
    assert library.find("cafe") == library.Entry("cafe", catalogue.BUILT_IN / "cafe.yml")


def test_an_unfinished_edit_leaves_learners_the_working_one_and_its_refusal_is_in_view_on_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 600})
    opened(page, "unfinished")
    field(part(page, "Step 4"), "The tutor says").fill("")
    saved(page)
    press(page, "Publish")
    expect(page.locator("#refusal")).to_contain_text("Not published.")
    expect(part(page, "Step 4").locator(".problem")).to_be_in_viewport(ratio=1)
    expect(page.locator("#refusal")).to_be_in_viewport(ratio=1)
    photograph(page, "editor-phone")
    assert played("unfinished").steps[3].say == "Thank you. Goodbye!"


def test_a_double_click_publishes_once_and_complains_of_nothing(page):
    field(opened(page, "twice"), "Title").fill("Twice")
    page.get_by_role("button", name="Publish").dblclick()
    expect(page.locator("#saving")).to_contain_text("Published.")
    publish(page)
    page.wait_for_load_state("networkidle")
    expect(page.locator("#refusal")).to_be_hidden()
    assert kept("twice").count("title: Twice") == 1


def test_saved_is_never_shown_over_unsaved_edits_which_outlive_the_page(page):
    field(opened(page, "offline"), "Title").fill("First")
    saved(page)
    page.route("**/editor/draft", lambda route: route.abort())
    field(page, "Title").fill("Second")
    assert "Draft saved" not in page.locator("#saving").inner_text()
    expect(page.locator("#refusal")).to_have_text("Not saved. The tutor's server cannot be reached.")
    context = page.context
    page.close()
    expect(field(opened(context.new_page(), "offline"), "Title")).to_have_value("Second")


def test_a_lapsed_sign_in_is_named_and_the_edits_are_saved_after_signing_in(page):
    opened(page, "lapsed")
    page.context.clear_cookies()
    field(page, "Title").fill("Still here")
    expect(page.locator("#refusal")).to_have_text("Not saved. You are signed out.Sign in again, in a new tab")
    with page.context.expect_page() as other:
        page.get_by_role("link", name="Sign in again").click()
    sign_in(other.value)
    saved(page)
    assert library.rehearsed("lapsed").title == "Still here"


def test_a_new_role_play_keeps_in_its_title_the_signs_that_a_file_may_not_have(page):
    create(page, "Unit 4: How much is it?")
    expect(field(page, "Title")).to_have_value("Unit 4: How much is it?")
    expect(page.locator("h1")).to_have_text("Unit 4 How much is it")


@pytest.mark.parametrize("name", ["होटल बुकिंग", "ร้านกาแฟ", "two  spaces", "Tom & Jo's"])
def test_a_name_in_any_script_saves_and_opens_again(page, name):
    create(page, name)
    field(page, "The tutor says").fill("Hello!")
    publish(page)
    page.goto(LIBRARY)
    page.get_by_role("link", name=name, exact=True).click()
    expect(field(page, "The tutor says")).to_have_value("Hello!")
    assert played(" ".join(name.lower().split())).steps[0].say == "Hello!"
