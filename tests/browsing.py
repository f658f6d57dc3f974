"""What the tests in Chromium share. UPTAKE_SCREENSHOTS names a folder for pictures."""

import os
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import expect

expect.set_options(timeout=60_000)
DESKTOP = {"viewport": {"width": 1100, "height": 760}}
PHONE = {"viewport": {"width": 320, "height": 568}, "device_scale_factor": 2}


@contextmanager
def page_opener(browser):
    """Each page is in a browser profile of its own. None may raise an error, or ask anything of another server."""
    problems = []

    def opened(address, path="/", script="", **options):
        context = contexts.enter_context(browser.new_context(**(DESKTOP | options)))
        context.add_init_script(script)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("console", lambda message: "Content Security" in message.text and problems.append(message.text))
        context.on("request", lambda request: request.url.startswith(address) or problems.append(request.url))
        page = context.new_page()
        page.goto(address + path)
        return page

    with ExitStack() as contexts:
        yield opened
    assert problems == []


def photograph(page, name):
    """Also checks that nothing runs off the screen, or out of its button."""
    if folder := os.environ.get("UPTAKE_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")
    spilt = """all => all.filter(e => e.checkVisibility() && !e.matches(".scrolls *"))
        .filter(e => e.getBoundingClientRect().right > innerWidth
            || e.matches("button, #scroller") && e.scrollWidth > e.clientWidth).map(e => e.outerHTML.slice(0, 80))"""
    assert page.locator("body *").evaluate_all(spilt) == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def begin(page, title="At the café", name=None, **settings):
    """A talk, typed unless `input` says otherwise."""
    if name is not None:
        page.get_by_label("Your name").fill(name)
    page.locator("summary").click()
    for setting, value in ({"input": "type"} | settings).items():
        page.locator(f"[name={setting}]").select_option(value)
    press(page, title)
    expect(page.locator("#lines .tutor")).to_have_count(1)
    return page


def type_turn(page, text):
    count = page.locator("#lines .tutor").count()
    page.get_by_label("Type your turn").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#lines .tutor")).to_have_count(count + 1)
    return page.locator("#lines .tutor").last


def enter(page, code):
    page.locator("[name=code]").fill(code)
    page.keyboard.press("Enter")
    return page
