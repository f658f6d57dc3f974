"""The main paths in Firefox, through Mozilla's Marionette: Playwright drives only its own build."""

import json
import os
import subprocess
from functools import partial
from pathlib import Path

import pytest
from marionette_driver.errors import MarionetteException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.helpers import free_port, program, running, serving, wait_for
from tests.stored_talks import WHOLE

PREFERENCES = {
    "media.navigator.permission.disabled": True,  # Allows the microphone without asking.
    "media.cubeb.sandbox": False,
    "media.autoplay.default": 1,  # As for users: no sound from an untouched page.
}


class Page:
    def __init__(self, firefox):
        self.firefox = firefox

    def texts(self, selector):
        shown = "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
        try:
            return self.firefox.execute_script(f"{shown}.map(e => (e.value || e.innerText).trim())", [selector]) or []
        except MarionetteException:  # Another page is loading.
            return []

    def expect(self, selector, words):
        try:
            wait_for(lambda: any(words in text for text in self.texts(selector)))
        except AssertionError:
            pytest.fail(f"{words!r} is not in {selector}, in {self.texts('body')}")

    def find(self, selector):
        return self.firefox.find_element("css selector", selector)

    def press(self, words):
        self.expect("button, a, summary", words)
        found = self.firefox.find_elements("xpath", f'(//button | //a | //summary)[contains(., "{words}")]')
        next(element for element in found if element.is_displayed()).click()

    def fill(self, **fields):
        """By their names, and sends the form."""
        for name, text in fields.items():
            wait_for(partial(self.texts, f"[name={name}]"))
            (field := self.find(f"[name={name}]")).send_keys(text)
        field.send_keys(Keys.ENTER)

    def type_turn(self, text):
        count = len(wait_for(lambda: self.texts("#lines .tutor")))
        self.find("#text").send_keys(text + Keys.ENTER)
        wait_for(lambda: len(self.texts("#lines .tutor")) > count)

    def photograph(self, name):
        if folder := os.environ.get("UPTAKE_SCREENSHOTS"):
            (Path(folder) / f"firefox-{name}.png").write_bytes(self.firefox.screenshot(format="binary", full=False))


@pytest.fixture(scope="module")
def firefox(room, tmp_path_factory):
    profile, port = tmp_path_factory.mktemp("firefox"), free_port()
    preferences = PREFERENCES | {"marionette.port": port}
    (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in preferences.items()))
    command = [program("firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile", profile]
    with running(*command, env=room.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        firefox = Marionette("127.0.0.1", port)
        firefox.start_session({"acceptInsecureCerts": True})
        yield firefox


@pytest.fixture
def page(firefox, server):
    firefox.navigate(server.address)
    yield Page(firefox)
    firefox.execute_script("localStorage.clear(); sessionStorage.clear()")
    firefox.navigate("about:blank")


def test_a_learner_speaks_and_after_a_reload_is_heard_without_touching_the_page(page, room):
    page.press("Quick")
    page.expect("#state", "Listening")
    room.say("I would like a coffee, please.")
    page.expect("#lines .tutor", "OK, a coffee.")
    page.firefox.refresh()
    page.expect("#state", "Listening")
    page.photograph("speaking")
    room.say("Because I am very tired today.")
    page.expect("#review", "very tired")


def test_a_learner_types_reloads_goes_back_and_says_a_sentence_again(page):
    page.find("[name=learner]").send_keys("Farid")
    page.press("Settings")
    for value in ("type", "at-end"):
        page.find(f"option[value={value}]").click()
    page.press("Quick")
    page.type_turn("I wants a coffee")
    page.expect("#goals .met", "Order a drink")
    page.find("#text").send_keys("Because I")
    page.firefox.refresh()
    page.expect("#text", "Because I")
    page.type_turn(" am tired.")
    page.firefox.refresh()
    page.expect("#summary", "I want a coffee")
    page.expect("#review", "Because I am tired.")
    page.photograph("review")
    page.press("Say it again")
    page.expect("#back, #lines .tutor", "I wants a coffee")
    page.expect("#state", "Your turn")
    page.type_turn("I want a coffee")
    page.press("Choose another role-play")
    page.expect("#settings-now", "I type · level: the role-play's · wait 5 seconds · correct me at the end")
    assert page.texts("[name=learner]") == ["Farid"]
    page.press("At the café")
    page.expect("#speaker", "Farid")
    page.find("#text").send_keys("a tea")
    page.press("Role-plays")
    page.press("Go on with")
    page.expect("#text", "a tea")
    page.type_turn(", please")
    page.firefox.go_back()
    page.expect("h1", "Let's talk")
    page.firefox.go_back()
    page.expect("#lines .you", "a tea, please")
    assert page.texts("#text") == [""]


def test_a_teacher_makes_a_class_and_a_learner_with_a_code_does_what_is_set(firefox, home):
    home.mkdir()
    page, secret = Page(firefox), "three plain words"
    with serving(home, "--name", "localhost", env={"UPTAKE_TEACHER_SECRET": "from-the-server"}) as (_, address):
        firefox.navigate(f"{address}/teacher/classes")
        page.fill(code="from-the-server")
        page.fill(name="7B", secret=secret, secret_again=secret)
        page.expect("h1", "7B")
        page.find("[name=names]").send_keys("Émile\n007")
        page.press("Add")
        page.expect(".notice", "Added 2 learners.")
        page.find("[name=roleplay] [value=cafe]").click()
        page.find("form[action$=assignments] button").click()
        page.expect(".grid", "0 of 2 finished")
        class_page = firefox.get_url()
        page.press("Personal codes")
        code = wait_for(lambda: page.texts(".codes code"))[1]
        page.press("Sign out")
        page.expect("h1", "Welcome")
        page.fill(code=code)
        page.expect("#due", "To do")
        page.press("Settings")
        page.find("option[value=type]").click()
        page.press("At the café")
        for text in WHOLE:
            page.type_turn(text)
        firefox.navigate(class_page)
        page.fill(code=secret)
        page.expect(".grid tbody tr:last-child", "3\xa0of\xa04\xa0goals")
        page.photograph("class")
