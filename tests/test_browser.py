"""The learner's page in Chromium, with a real microphone."""

import json
import re
from contextlib import ExitStack
from datetime import date, timedelta
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from rasa_bot.records import classes, codes
from rasa_bot.records.store import RecordStore
from rasa_bot.web import limits
from tests.browsing import DESKTOP, PHONE, begin, enter, page_opener, photograph, press, type_turn
from tests.helpers import free_port, json_lines, program, serving, uptake
from tests.learners_server import SHORT, frozen


@pytest.fixture(scope="module")
def browser(room):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), env=room.env)


@pytest.fixture
def open_page(server, browser):
    with page_opener(browser) as opened:
        yield lambda path="/", address=server.address, **options: opened(address, path, **options)


def expect_state(page, words):
    expect(page.locator("#state")).to_have_text(words)


def expect_turns(page, *turns):
    expect(page.locator("#lines .you")).to_have_text(list(turns))


# Speaking


def test_a_learner_speaks_sees_their_words_and_is_answered(open_page, room):
    page = open_page(permissions=["microphone"])
    photograph(page, "choose")
    press(page, "Quick")
    expect_state(page, "Listening")
    room.say("I would like")
    expect_state(page, "Take your time")
    expect(page.locator("#live")).to_contain_text("I would like")
    photograph(page, "speaking")
    room.say("a coffee, please.")
    expect(page.locator("#lines .tutor").last).to_contain_text("OK, a coffee.")
    expect(page.locator("#lines .you")).to_have_count(1)
    for button in ("Replay", "Slower"):
        expect_state(page, "Listening")
        press(page, button)
        expect_state(page, "The tutor is speaking")
    expect_state(page, "Listening")
    press(page, "I've finished")
    expect(page.locator("#lines .you").last).to_have_text("(nothing heard)")


def test_after_a_reload_it_listens_untouched_and_keeps_a_half_spoken_turn(open_page, room):
    page = begin(open_page(permissions=["microphone"]), "Quick", input="speak", patience_secs="12")
    expect_state(page, "Listening")
    room.say("I would like")
    expect(page.locator("#live")).to_contain_text("I would like")
    # Playwright's looking at a page counts as a touch, so only the network is watched.
    with page.expect_websocket() as socket:
        page.reload(wait_until="commit")
    socket.value.wait_for_event("framesent", lambda payload: isinstance(payload, bytes))
    room.say("Can I have a cup of tea, please?")
    socket.value.wait_for_event("framereceived", lambda payload: "OK, a tea" in str(payload))
    expect(page.get_by_label("Type your turn")).to_have_value(re.compile("^I would like"))


def test_while_the_browser_holds_sound_back_the_page_says_so_and_does_not_claim_to_listen(open_page):
    iphone = """navigator.audioSession = {};
        window.AudioContext = class extends AudioContext { constructor() { super(); window.context = this; } };"""
    page = begin(open_page(permissions=["microphone"], script=iphone), "Quick", input="speak")
    assert page.evaluate("navigator.audioSession.type") == "play-and-record"
    expect_state(page, "Listening")
    page.evaluate("context.suspend()")
    expect_state(page, "The sound is off")
    press(page, "Turn it on")
    expect_state(page, "The tutor is speaking")
    expect_state(page, "Listening")
    assert begin(open_page(script=iphone)).evaluate("navigator.audioSession.type") == "playback"


def test_a_refused_microphone_is_asked_for_again(open_page, room):
    page = open_page(permissions=[], script="navigator.permissions.query = () => Promise.reject()", **PHONE)
    begin(page, "Quick", input="push")
    expect(page.locator("#notice")).to_contain_text("The microphone is not allowed.")
    expect_state(page, "Your turn")
    photograph(page, "phone-microphone")
    page.context.grant_permissions(["microphone"])
    press(page, "Use the microphone")
    expect(page.locator("#notice")).to_be_hidden()
    page.get_by_role("button", name="Speak").dblclick(delay=100)
    room.say("A tea, please.", 0.5)
    expect(page.locator("#live")).to_contain_text("please")
    press(page, "I've finished")
    expect(page.locator("#lines .tutor")).to_have_text(["Hello!", "OK, a tea. Why?"])


def test_an_unanswered_request_for_the_microphone_does_not_block_typing(open_page):
    unanswered = """const devices = navigator.mediaDevices ?? {}, ask = devices.getUserMedia;
        const answered = new Promise((resolve) => (window.answer = resolve));
        devices.getUserMedia = (wanted) => answered.then(() => ask.call(devices, wanted));"""
    page = begin(open_page(permissions=["microphone"], script=unanswered), "Quick", input="speak")
    expect(page.locator("#notice")).to_contain_text("Your browser is asking")
    expect(type_turn(page, "a tea")).to_contain_text("OK, a tea.")
    page.evaluate("answer()")
    expect_state(page, "Listening")
    expect(page.locator("#notice")).to_be_hidden()


def test_a_learner_who_cannot_be_heard_over_the_room_is_offered_push_to_talk(open_page, room):
    page = begin(open_page(permissions=["microphone"], **PHONE), "Quick", input="speak")
    expect_state(page, "Listening")
    room.say("A coffee, please.")
    expect(page.locator("#lines .tutor").last).to_contain_text("OK, a coffee.")
    expect_state(page, "Listening")
    room.say(*["My brother works in the city and he takes the train every morning"] * 4, gain=1 / 8)
    expect(page.locator("#notice")).to_contain_text("It is hard to hear you")
    photograph(page, "phone-noisy")
    press(page, "Use push-to-talk")
    expect(page.locator("#notice")).to_be_hidden()
    page.get_by_role("button", name="Speak").click()
    room.say("Because I am very tired.", 0.5, gain=1 / 8)
    press(page, "I've finished")
    expect(page.locator("#lines .you").last).to_contain_text("tired")


def test_beyond_capacity_a_learner_is_told_can_type_and_is_heard_when_a_place_is_free(open_page):
    other = begin(open_page(permissions=["microphone"]), "Quick", input="speak")
    expect_state(other, "Listening")
    page = begin(open_page(permissions=["microphone"], **PHONE), "Quick", input="speak")
    expect_state(page, "Waiting to speak")
    expect(page.locator("#notice")).to_contain_text("You are next.")
    photograph(page, "phone-busy")
    expect(type_turn(page, "a tea")).to_contain_text("OK, a tea.")
    expect_state(page, "Waiting to speak")
    other.close()
    expect_state(page, "Listening")
    expect(page.locator("#notice")).to_be_hidden()


# A whole talk


def test_a_learner_on_a_phone_does_it_all_by_keyboard_and_the_teacher_reads_it(open_page):
    page = open_page(**PHONE)
    expect(name := page.get_by_label("Your name")).to_be_visible()
    name.focus()
    page.keyboard.type("<b>Mina</b>")
    for key in ("Tab", "Tab", "Enter", "Tab", "t"):
        page.keyboard.press(key)
    photograph(page, "phone-choose")
    while "At the café" not in page.locator(":focus").inner_text():
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#lines .tutor")).to_have_text("Good morning! What can I get you?")
    expect(page.get_by_label("Type your turn")).to_be_focused()
    type_turn(page, "I wants a coffee uh no a tea")
    expect(page.locator("#lines s")).to_have_text(["a", "coffee"])
    expect(type_turn(page, "I want a tea")).to_contain_text("Certainly, a tea.")
    photograph(page, "phone-talk")
    type_turn(page, "I wants a muffin")
    page.get_by_role("button", name="That's not what I said").press("Enter")
    expect(page.locator("#lines .tutor").last).to_contain_text("Would you like anything to eat?")
    for text in ("a muffin", "<img src=x> elephants", "to go", "by card", "no thanks"):
        type_turn(page, text)
    expect(page.locator("#summary")).to_contain_text("You fixed this yourself: I want a tea.")
    expect(page.locator("#summary")).to_be_focused()
    expect(page.locator("#review")).to_contain_text("<img src=x> elephants")
    photograph(page, "phone-summary")
    page.locator("#review .sentence").first.scroll_into_view_if_needed()
    photograph(page, "phone-review")

    page = open_page("/teacher")
    page.get_by_role("link", name="<b>Mina</b>").first.click()
    expect(page.locator(".transcript .error")).to_have_text(["wants"])


def test_the_summary_and_review_survive_a_reload_and_their_sentences_can_be_said_again(open_page):
    page = begin(open_page(), name="Omar", correct="at-end")
    for text in ("What does receipt mean?", "I wants a coffee", "Can I have two muffin?", "to go"):
        type_turn(page, text)
    expect(page.locator("#goals .met")).to_have_text(["Order a drink or some food", "Say where you want to have it"])
    photograph(page, "talk")
    for text in ("by card", "no"):
        type_turn(page, text)
    summary = page.locator("#summary-text").inner_text()
    assert "I want a coffee" in summary
    page.reload()
    expect(page.locator("#summary-text")).to_have_text(summary)
    expect(page.locator(".sentence .correction")).to_have_text(["I want a coffee", "Can I have two muffins?"])
    expect(page.locator("#review")).to_contain_text("the paper that shows what you paid")
    photograph(page, "review")
    page.get_by_role("link", name="Say it again").last.click()
    expect(page.locator("#lines .tutor")).to_contain_text("two muffin")
    expect(type_turn(page, "Can I have two muffin?")).to_contain_text("Not yet.")
    type_turn(page, "Can I have two muffins?")
    page.reload()
    expect(page.locator("#summary")).to_be_visible()
    photograph(page, "again")
    page.get_by_role("link", name="Back to the review").click()
    page.get_by_role("link", name="Role-plays").click()
    press(page, "Practise my own sentences")
    expect(page.locator("#lines .tutor")).to_contain_text("I wants a coffee")
    expect(page.locator("#summary")).to_be_hidden()


def test_a_learner_starts_again_switches_and_stops_under_the_same_name_and_mode(open_page):
    page = begin(open_page(), name="Noor")
    type_turn(page, "a tea")
    expect(page.locator("#goals .met")).to_have_count(1)
    type_turn(page, "Can we start again?")
    expect(type_turn(page, "yes")).to_contain_text("What can I get you?")
    expect(page.locator("#goals .met")).to_have_count(0)
    type_turn(page, "Another role-play, please.")
    page.get_by_label("Type your turn").fill("yes")
    page.keyboard.press("Enter")
    for _ in range(2):
        press(page, "Quick")
        expect(page.locator("#speaker")).to_have_text("Noor")
        expect_state(page, "Your turn")
        expect(page.locator("#act")).to_be_hidden()
        press(page, "Stop")
        expect(page.locator("#lines .tutor").last).to_have_text("Do you want to stop here?")
        type_turn(page, "yes")
        page.get_by_role("link", name="Choose another role-play").click()
    press(page, "Practise my own sentences")
    expect(page.locator("#choose-notice")).to_contain_text("There is nothing to practise.")


def test_settings_show_their_values_and_an_unnamed_learners_stay_in_their_browser(open_page, server):
    def expect_shown(page, words):
        expect(page.locator("#settings-now")).to_contain_text(words)

    usual = "level: the role-play's · wait 5 seconds · correct me always · speed: normal"
    home = {"UPTAKE_HOME": str(server.home)}
    uptake("talk", "quick", "--text", "--learner", "Lena", "--patience", 7, "--level", "B1", typed="a tea", env=home)
    page = open_page()
    expect_shown(page, usual)
    page.get_by_label("Your name").fill("lena")
    expect_shown(page, "level: B1 · wait 7 seconds")
    type_turn(begin(page, "Quick", speed="0.8"), "a tea")
    (row,) = json_lines("report", "Lena", env=home)
    assert row["settings"] == {"level": "B1", "patience_secs": 7, "correct": "always", "speed": 0.8}
    page.go_back()
    expect_shown(page, "I type · level: B1 · wait 7 seconds · correct me always · speed: slow")
    page.get_by_label("Your name").fill("")
    expect_shown(page, usual)

    assert "Certainly" in type_turn(begin(page, correct="at-end"), "I wants a coffee").inner_text()
    other = open_page()
    expect_shown(other, usual)
    assert "Certainly" not in type_turn(begin(other), "I wants a coffee").inner_text()
    page.get_by_role("link", name="Role-plays").click()
    expect_shown(page, "correct me at the end")
    press(page, "A2 You are in a café")
    expect(page.locator("#lines .tutor")).to_have_count(1)
    assert "Certainly" in type_turn(page, "I wants a coffee").inner_text()


def test_a_link_to_a_role_play_shows_the_name_first_and_the_page_works_without_storage(open_page):
    forbidden = """for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });"""
    page = open_page("/?roleplay=Quick", script=forbidden)
    expect(page.get_by_role("button", name="Quick")).to_be_focused()
    type_turn(begin(page, "Quick"), "a tea")
    page.reload()
    expect_turns(page, "a tea")
    expect(open_page("/?talk=lost").locator("#choose-notice")).to_contain_text("no longer here")


# Never losing a word


def test_half_typed_text_survives_a_reload_and_back_never_brings_sent_text_back(open_page):
    page = begin(open_page())
    box = page.get_by_label("Type your turn")
    box.fill("I would like a")
    page.reload()
    expect(box).to_have_value("I would like a")
    expect(page.locator("#lines .tutor")).to_have_count(1)
    page.get_by_role("link", name="Role-plays").click()
    press(page, "Go on with “At the café”")
    expect(box).to_have_value("I would like a")
    expect(page.locator("#lines .tutor")).to_have_count(1)
    type_turn(page, "I would like a tea")
    page.go_back()
    expect(page.get_by_label("Your name")).to_be_visible()
    page.go_back()
    expect_turns(page, "I would like a tea")
    expect(box).to_have_value("")


def test_a_turn_shows_while_its_reply_is_pending_and_is_taken_once(open_page, server):
    page = begin(open_page())
    box = page.get_by_label("Type your turn")
    with frozen(server.process):
        box.fill("a tea")
        page.get_by_role("button", name="Send").dblclick()
        expect(page.locator("#live")).to_have_text("a tea")
        expect_state(page, "The tutor is thinking")
        box.fill("a muffin")
        box.press("Enter")
        page.evaluate("setTimeout(() => location.reload())")
    expect_turns(page, "a tea")
    expect(box).to_have_value("a muffin")
    page.get_by_role("button", name="That's not what I said").hover()
    for count in (1, 2):  # The reply comes between the two clicks.
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator("#lines .tutor")).to_have_count(3)
    type_turn(page, "a coffee")
    expect_turns(page, "a tea", "That's not what I said.", "a coffee")


def test_a_turn_whose_reply_was_lost_is_not_sent_again(open_page):
    def relay(socket):
        def pass_on(message):
            if "Certainly" in str(message) and not dropped:
                dropped.append(socket.close())
            else:
                socket.send(message)

        socket.connect_to_server().on_message(pass_on)

    page, dropped = open_page(), []
    page.route_web_socket("**/talk", relay)
    page.reload()
    type_turn(begin(page), "A tea, please!")
    type_turn(page, "no thanks")
    assert dropped
    expect_turns(page, "A tea, please!", "no thanks")


def test_a_second_tab_takes_the_talk_and_the_first_never_answers_an_unseen_question(open_page):
    first = begin(open_page())
    second = first.context.new_page()
    second.goto(first.url)
    expect(first.locator("#notice")).to_contain_text("another tab")
    expect(second.locator("#lines .tutor")).to_have_count(1)
    type_turn(second, "a tea")
    first.get_by_label("Type your turn").fill("a coffee")
    first.keyboard.press("Enter")
    press(first, "Go on here")
    expect(first.locator("#notice")).to_contain_text("your last turn was not sent")
    expect(first.get_by_label("Type your turn")).to_have_value("a coffee")
    expect_turns(first, "a tea")
    expect_state(second, "Paused")


def test_a_refusal_reaches_a_page_that_is_still_sending(open_page):
    page = begin(open_page())
    type_turn(page, "a tea")
    for _ in range(15):  # It is a race between the refusal and the connection's end.
        page.reload()
        expect_turns(page, "a tea")
        page.locator("#replay").evaluate("button => { for (let n = 0; n < 60; n++) button.click(); }")
        expect(page.locator("#notice")).to_contain_text("too fast")


def test_a_refusal_loses_neither_the_talk_nor_the_words(open_page, server):
    page = begin(open_page(**PHONE))
    type_turn(page, "a tea")
    box = page.get_by_label("Type your turn")
    box.fill("word " * 1001)
    box.press("Enter")
    expect(page.locator("#notice")).to_contain_text("a turn may have 1,000 words")
    expect(box).to_have_value(("word " * 1001).strip())
    box.fill("a muffin")
    talk, crowd = page.url, open_page()
    page.goto(server.address)
    connect = """async count => { for (let n = 0; n < count; n++)
        await new Promise(opened => new WebSocket("/webhooks/uptake/talk").onopen = opened); }"""
    crowd.evaluate(connect, limits.MAX_CONNECTIONS_PER_ADDRESS)
    page.goto(talk)
    expect(page.locator("#notice")).to_contain_text("The tutor is full.")
    crowd.close()
    press(page, "Try again")
    expect_turns(page, "a tea")
    page.locator("#replay").evaluate("button => { for (let n = 0; n < 60; n++) button.click(); }")
    expect(page.locator("#notice")).to_contain_text("too fast")
    box.press("Enter")
    expect(page.locator("#live.unsent")).to_have_text("a muffin")
    photograph(page, "phone-refused")
    press(page, "Try again")
    expect_turns(page, "a tea", "a muffin")


# On a network


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """With HTTPS and codes, though it listens only on loopback. `start` brings it back after it has been killed."""
    home, port = tmp_path_factory.mktemp("school"), free_port()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UPTAKE_HOME", str(home))
        records = RecordStore()
    class_id, today = classes.create(records.database, "Monday"), date.today()
    classes.enrol(records.database, class_id, ["Ana O’Brien", "Bo"])
    for name, days in (("cafe", 7), ("hotel", -2), ("grocer", None)):
        due = days and today + timedelta(days)
        classes.assign(records.database, class_id, name, name, today - timedelta(9), due)

    def start(code):
        started = serving(home, "--name", "localhost", "--port", port, env={"UPTAKE_CLASS_CODE": code})
        school.class_code, (school.process, school.address) = code, servers.enter_context(started)

    def code_of(name):
        return next(own.code for own in classes.members_of(records.database, class_id) if own.name == name)

    with ExitStack() as servers:
        school = SimpleNamespace(start=start, code_of=code_of, records=records)
        start("bluebird")
        yield school


@pytest.fixture
def sign_in(open_page, school):
    return lambda code, **options: enter(open_page(address=school.address, ignore_https_errors=True, **options), code)


def test_a_learner_with_a_code_sees_what_is_due_and_talks_under_their_own_name_only(sign_in, school):
    as_bo = """const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) { send.call(this, data.replace("Ana O’Brien", "Bo")); };"""
    page = sign_in(school.code_of("Ana O’Brien"), script=as_bo, **PHONE)
    expect(page.locator("#due small")).to_have_text([re.compile("^Was due on"), re.compile("^Due on"), "To do"])
    expect(page.get_by_label("Your name")).to_have_count(0)
    photograph(page, "phone-due")
    begin(page)
    for text in ("I want a coffee and a muffin", "to go", "by card", "no thanks"):
        type_turn(page, text)
    talk = page.url
    page.get_by_role("link", name="Choose another role-play").click()
    expect(page.locator("#due button").last).to_contain_text(re.compile("At the café.*Finished", re.DOTALL))
    page.set_viewport_size(DESKTOP["viewport"])
    photograph(page, "due")
    page.get_by_role("link", name="My progress").click()
    expect(page.locator("h1")).to_have_text("Ana O’Brien")
    assert [talk.learner for talk in school.records.talks()] == ["Ana O’Brien"]

    for code in (school.code_of("Bo"), school.class_code):
        other = sign_in(code)
        expect(other.locator("#choose")).to_be_visible()
        other.goto(talk)
        expect(other.locator("#choose-notice")).to_contain_text("someone else's")
    other.get_by_label("Your name").fill("ana o'brien")
    press(other, "At the café")
    expect(other.locator("#choose-notice")).to_contain_text("give your personal code")
    other.goto(f"{school.address}/?roleplay=cafe&rehearsal=1")
    expect(other.locator("#notice")).to_have_text("Only the teacher can rehearse a role-play.")


def test_a_sign_in_that_ends_in_mid_talk_is_asked_for_again_and_the_turn_is_kept(sign_in, school):
    page = begin(sign_in(school.code_of("Bo")))
    codes.renew_code(school.records.database, "Bo")
    page.get_by_label("Type your turn").fill("a tea")
    page.keyboard.press("Enter")
    expect_state(page, "Signed out")
    assert len(school.records.talks("Bo")[-1].records) == 1
    press(page, "Sign in again")
    expect_turns(enter(page, school.code_of("Bo")), "a tea")


def test_a_turn_outlasts_the_server_and_a_changed_code_asks_for_the_new_one(sign_in, school):
    pages = by_class_code, by_own_code = begin(sign_in(school.class_code)), begin(sign_in(school.code_of("Bo")))
    with frozen(school.process):
        for page in pages:
            page.get_by_label("Type your turn").fill("a tea")
            page.keyboard.press("Enter")
        school.process.kill()
    expect_state(page, "Connecting again…")
    expect(page.locator("#live.unsent")).to_have_text("a tea")
    expect(page.locator("#notice")).to_contain_text("The tutor cannot be reached.")
    school.start("redrobin")
    expect_turns(by_own_code, "a tea")
    press(by_class_code, "Sign in again")
    expect_turns(enter(by_class_code, "redrobin"), "a tea")


# The teacher


def test_a_rehearsal_plays_the_draft_is_marked_and_stays_out_of_the_records(open_page, server):
    (server.home / "drafts").mkdir(exist_ok=True)
    (server.home / "drafts" / "quick.yml").write_text(SHORT.replace("Hello!", "Hello from the draft!"))
    page = open_page("/?roleplay=quick&rehearsal=1", permissions=[])
    expect(page.locator("#lines .tutor")).to_have_text("Hello from the draft!")
    type_turn(page, "a tea")
    page.reload()
    expect_turns(page, "a tea")
    expect(page.locator("#rehearsal")).to_contain_text("Rehearsal.")
    expect(page.get_by_role("link", name="Back to the editor")).to_have_attribute("href", "/teacher/roleplays/quick")
    photograph(page, "rehearsal")
    type_turn(page, "Because I am quixotic.")
    expect(page.locator("#review")).to_contain_text("quixotic")
    assert "quixotic" not in json.dumps(json_lines("report", env={"UPTAKE_HOME": str(server.home)}))
    page = open_page("/?roleplay=missing&rehearsal=1")
    expect(page.locator("#notice")).to_contain_text("There is no role-play named missing.")
    expect(page.get_by_role("link", name="Back to the editor")).to_be_visible()
    (server.home / "drafts" / "missing.yml").write_text(SHORT)
    press(page, "Try again")
    expect(page.locator("#lines .tutor")).to_have_count(1)
    type_turn(page, "a tea")
    page.get_by_role("link", name="Rehearse again").click()
    expect(page.locator("#lines .tutor")).to_have_text(["Hello!"])
