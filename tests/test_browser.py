"""The pages in Chromium, with a recording as the microphone. UPTAKE_SCREENSHOTS names a folder for pictures."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers import program, recording, serving

expect.set_options(timeout=60_000)
PHONE = {"viewport": {"width": 375, "height": 700}, "device_scale_factor": 2}


@pytest.fixture(scope="module")
def address(recognisers, tmp_path_factory):
    program("espeak-ng")
    with serving(tmp_path_factory.mktemp("browser")) as (_, address):
        yield address


@pytest.fixture
def open_page(address, tmp_path):
    problems = []

    def opened(path="/", microphone=None, **context):
        fake = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
        flags = [*fake, f"--use-file-for-fake-audio-capture={microphone}%noloop"] if microphone else []
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=flags)
        page = browser.new_context(**({"viewport": {"width": 900, "height": 720}} | context)).new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("request", lambda request: request.url.startswith(address) or problems.append(request.url))
        page.goto(address + path)
        return page

    with sync_playwright() as playwright:
        yield opened
    assert problems == []


def photograph(page, name):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page is wider than the screen"
    if folder := os.environ.get("UPTAKE_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)


def type_turn(page, text):
    count = page.locator("#lines .tutor").count()
    page.keyboard.type(text)
    page.keyboard.press("Enter")
    expect(page.locator("#lines .tutor")).to_have_count(count + 1)
    return page.locator("#lines .tutor").last


def test_a_learner_speaks_sees_their_words_and_is_answered(open_page, tmp_path):
    page = open_page(microphone=recording(tmp_path / "turn.wav", 9, "I would like", 2.5, "a coffee, please.", 30))
    photograph(page, "choose")
    page.get_by_role("button", name="At the café").click()
    for state in ("The tutor is speaking", "Listening", "Take your time"):
        expect(page.locator("#state")).to_have_text(state)
    expect(page.locator("#live")).to_contain_text("I would like")
    expect(page.locator("#lines .tutor").last).to_contain_text("Certainly, a coffee.")
    expect(page.locator("#lines .you")).to_have_count(1)
    for button in ("Replay", "Slower"):
        expect(page.locator("#state")).to_have_text("Listening")
        page.get_by_role("button", name=button).click()
        expect(page.locator("#state")).to_have_text("The tutor is speaking")
    expect(page.locator("#state")).to_have_text("Listening")
    page.get_by_role("button", name="I've finished").click()
    expect(page.locator("#lines .you").last).to_have_text("(nothing heard)")


def test_a_learner_on_a_phone_does_it_all_by_keyboard_and_the_teacher_reads_it(open_page):
    page = open_page(**PHONE)
    page.get_by_label("Your name").focus()
    page.keyboard.type("<b>Mina</b>")
    for key in ("Tab", "Enter", "Tab", "t", *["Tab"] * 7, "Enter"):  # Settings, "type", the third role-play.
        page.keyboard.press(key)
    expect(page.locator("#lines .tutor")).to_have_text("Good morning! What can I get you?")
    type_turn(page, "I wants a coffee uh no a tea")
    expect(page.locator("#lines s")).to_have_text(["a", "coffee"])
    expect(type_turn(page, "I want a tea")).to_contain_text("Certainly, a tea.")
    photograph(page, "phone")
    page.reload()
    expect(page.locator("#lines .tutor")).to_have_count(3)
    type_turn(page, "I wants a muffin")
    page.get_by_role("button", name="That's not what I said").click()
    expect(page.locator("#lines .tutor").last).to_contain_text("Would you like anything to eat?")
    page.get_by_label("Type your turn").focus()
    for text in ("a muffin", "<img src=x> elephants", "to go", "by card", "no thanks"):
        type_turn(page, text)
    expect(page.locator("#summary")).to_contain_text("You fixed this yourself: I want a tea.")

    page = open_page("/teacher")
    expect(page.locator("pre")).to_contain_text("elephants")
    photograph(page, "class")
    page.get_by_role("link", name="<b>Mina</b>").click()
    expect(page.locator(".transcript .error")).to_have_text(["wants"])
    photograph(page, "report")


def test_a_review_survives_a_reload_and_its_sentences_can_be_said_again(open_page):
    page = open_page(**PHONE)
    page.get_by_label("Your name").fill("Omar")
    page.get_by_text("Settings").click()
    page.get_by_label("I will").select_option("type")
    page.get_by_label("Correct me").select_option("at-end")
    page.get_by_role("button", name="At the café").dblclick()
    expect(page.locator("#lines .tutor")).to_have_count(1)
    page.get_by_label("Type your turn").focus()
    for text in ("What does receipt mean?", "I wants a coffee", "Can I have two muffin?", "to go", "by card", "no"):
        type_turn(page, text)
    for _ in range(2):
        expect(page.locator(".sentence .correction")).to_have_text(["I want a coffee", "Can I have two muffins?"])
        expect(page.locator("#review")).to_contain_text("the paper that shows what you paid")
        page.reload()
    photograph(page, "review")
    page.get_by_role("link", name="Say it again").last.click()
    expect(page.locator("#lines .tutor")).to_contain_text("two muffin")
    expect(type_turn(page, "Can I have two muffin?")).to_contain_text("Not yet.")
    type_turn(page, "Can I have two muffins?")
    photograph(page, "again")
    page.get_by_role("link", name="Back to the review").click()
    page.get_by_role("link", name="Role-plays").click()
    page.get_by_label("Your name").fill("omar")
    page.get_by_role("button", name="Practise my own sentences").click()
    expect(page.locator("#lines .tutor")).to_contain_text("I wants a coffee")
    expect(page.locator("#summary")).to_be_hidden()


def test_a_teacher_edits_checks_rehearses_and_saves(open_page):
    page = open_page("/teacher/roleplays")
    expect(page.locator("#paths svg")).to_be_visible()
    photograph(page, "editor")
    source = page.get_by_label("The role-play", exact=True)
    good = source.input_value().replace("Hello! What would you like?", "Fresh fruit!")
    source.fill(good.replace("next: ask", "next: aks"))
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator("#problems")).to_contain_text("Did you mean `next: ask`?")
    source.fill(good)
    with page.expect_popup() as rehearsal:
        page.get_by_role("button", name="Rehearse").click()
    expect(rehearsal.value.locator("#lines .tutor")).to_have_text("Fresh fruit!")
    expect(type_turn(rehearsal.value, "some bananas please")).to_contain_text("Here are your bananas.")
    expect(rehearsal.value.locator("#goals .met")).to_have_text("Buy some fruit")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#verdict")).to_contain_text("Saved.")
    page.get_by_role("link", name="Reports").click()
    expect(page.locator("main")).not_to_contain_text("bananas")
    page.get_by_role("link", name="Uptake").click()
    expect(page.get_by_role("button", name="My role play")).to_be_visible()
