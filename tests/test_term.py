"""A teacher and her class in Chromium: from another machine, and on two processes with PostgreSQL and Redis."""

import csv
import io
import re
import shlex
import subprocess
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest
import redis
from playwright.sync_api import expect, sync_playwright

from rasa_bot.records import classes
from rasa_bot.records.store import RecordStore
from tests.browsing import PHONE, begin, enter, page_opener, photograph, press, type_turn
from tests.helpers import json_lines, program, serving
from tests.networks import SERVER_ADDRESS, load_balancer, two_machines
from tests.stored_talks import BEGUN, STUCK, WHOLE, store

CODES = {"UPTAKE_CLASS_CODE": "bluebird", "UPTAKE_TEACHER_SECRET": "from-the-server"}
SECRET, TODAY = "three plain words", date.today()


@pytest.fixture
def launch():
    """Opens pages in a new browser, which runs within the command that is given."""

    def launched(*within):
        starter = Path(f"chromium-{len(list(Path().glob('chromium-*')))}").resolve()
        starter.write_text(f'#!/bin/sh\nexec {shlex.join([*within, program("chromium")])} "$@"\n')
        starter.chmod(0o700)
        return browsers.enter_context(page_opener(playwright.chromium.launch(executable_path=starter)))

    with sync_playwright() as playwright, ExitStack() as browsers:
        yield launched


@pytest.fixture
def across_a_network(home, launch):
    """The teacher sits at the server, and the learners are on another machine."""
    home.mkdir()
    with two_machines() as (server, far), serving(home, "--host", "0.0.0.0", env=CODES, within=server) as (_, address):
        assert address.startswith(f"https://{SERVER_ADDRESS}:")
        own_address = address.replace(SERVER_ADDRESS, "localhost")
        teacher = launch(*server)(own_address, "/teacher", ignore_https_errors=True)
        yield SimpleNamespace(address=address, teacher=teacher, open=launch(*far), records=RecordStore(), processes=[])


@pytest.fixture
def on_two_processes(home, endpoints, redis_port, launch):
    home.mkdir()
    endpoints.write_text(f"{endpoints.read_text()}lock_store: {{type: redis, url: 127.0.0.1, port: {redis_port}}}\n")
    with ExitStack() as stack:
        options = "--name", "school.localhost", "--endpoints", endpoints
        processes, addresses = zip(
            *(stack.enter_context(serving(home, *options, env=CODES)) for _ in "ab"), strict=True
        )
        port = stack.enter_context(load_balancer([int(own.rpartition(":")[2]) for own in addresses]))
        address, opened = f"https://school.localhost:{port}", launch()
        teacher = opened(address, "/teacher", ignore_https_errors=True)
        yield SimpleNamespace(
            address=address, teacher=teacher, open=opened, records=RecordStore(endpoints), processes=processes
        )
    assert redis.Redis("127.0.0.1", redis_port).info("commandstats")["cmdstat_set"]["calls"] > len(WHOLE)
    assert json_lines("report") == []


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def expect_notice(page, words):
    expect(page.locator(".notice").first).to_contain_text(words)


def expect_grid(page, rows):
    found = page.locator(".screen-only .grid tbody tr")
    expect(found).to_have_text([re.compile(f"^\\s*{name}\\s.*{cell}", re.DOTALL) for name, cell in rows.items()])


def make_class(page, name, secret=None):
    follow(page, "Classes")
    page.get_by_label("The class's name").fill(name)
    for label in ("The teacher's secret", "The same again") if secret else ():
        page.get_by_label(label).fill(secret)
    page.get_by_role("button", name="Make the class").dblclick()
    expect(page.locator("h1")).to_have_text(name)


def add_names(page, text):
    page.get_by_label("Names, one on each line").fill(text)
    press(page, "Add")
    expect_notice(page, "Added")


def assign(page, roleplay, due):
    page.get_by_label("Role-play to set").select_option(roleplay)
    page.get_by_label("Due", exact=True).fill(str(due))
    press(page, "Set")
    expect_notice(page, "is set.")


def download(page, link):
    with page.expect_download() as started:
        follow(page, link)
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def printed_text(page):
    page.pdf(path="printed.pdf", format="A4")
    return subprocess.check_output([program("pdftotext"), "-layout", "printed.pdf", "-"], text=True)


def printed_links(page):
    """Read from the printed sheet's QR codes, by the learner's name beside each."""
    text = printed_text(page)
    subprocess.run([program("pdftoppm"), "-r", "150", "-gray", "-singlefile", "printed.pdf", "printed"], check=True)
    links = subprocess.check_output([program("zbarimg"), "-q", "--raw", "--nodbus", "printed.pgm"], text=True).split()
    names, codes = (page.locator(f".codes {part}").all_inner_texts() for part in ("b", "code"))
    assert all(code in text for code in codes)
    return {
        name: next(link for link in links if link.endswith(code.replace("-", "")))
        for name, code in zip(names, codes, strict=True)
    }


def mend(page, class_page, learner):
    page.goto(class_page)
    follow(page, learner)
    page.get_by_text("Rename, merge or remove this learner").click()


@pytest.mark.parametrize("setting", ["across_a_network", "on_two_processes"])
def test_a_teacher_runs_a_class(setting, request):
    school = request.getfixturevalue(setting)
    page = enter(school.teacher, CODES["UPTAKE_TEACHER_SECRET"])
    make_class(page, "7/B", SECRET)
    class_page = page.url
    add_names(page, "Zoe\nAna O’Brien\n007\nana o'brien")
    expect_notice(page, "twice in the list: ana o'brien")
    table = "First name;Surname;Born\r\nÉmile;Roux;1/2/2012\r\n".encode("utf-8-sig")
    page.get_by_label("Or a file").set_input_files({"name": "list.csv", "mimeType": "text/csv", "buffer": table})
    press(page, "Add")
    expect(page.get_by_label("Names, one on each line")).to_have_value("Émile Roux")
    press(page, "Add")
    assign(page, "cafe", TODAY + timedelta(7))
    follow(page, "Personal codes")
    photograph(page, "codes")
    links = printed_links(page)

    def scanned(name):
        assert links[name].startswith(school.address)
        own = school.open(school.address, links[name].removeprefix(school.address), ignore_https_errors=True, **PHONE)
        press(own, "Enter")
        return begin(own)

    ana, emile = scanned("Ana O’Brien"), scanned("Émile Roux")
    for text in WHOLE:
        type_turn(ana, text)
    type_turn(emile, *STUCK)
    scanned("Zoe")
    store(school.records, "007", WHOLE, days_ago=40)
    store(school.records, "Emil", BEGUN)
    follow(ana, "Choose another role-play")
    follow(ana, "My progress")
    expect(ana.locator(".grid")).to_contain_text("Finished")
    photograph(ana, "phone-progress")
    ana.locator("a[href^='/review']").click()
    expect(ana.locator(".sentence .correction")).to_have_text("I want a coffee")
    assert ana.goto(f"{school.address}/teacher").status == 401

    page.goto(class_page)
    rows = {"007": "before it was set", "Ana O’Brien": "Finished.*3.of.4.goals", "Émile Roux": "Started"}
    expect_grid(page, rows | {"Zoe": "Not started"})
    photograph(page, "class")
    name, saved = download(page, "Gradebook CSV")
    assert name == f"7-B completion {TODAY}.csv"
    statuses = [row[4] for row in csv.reader(io.StringIO(saved.decode("utf-8-sig")))][1:]
    assert statuses == ["not started", "finished", "started", "not started"]
    name, saved = download(page, "Spreadsheet")
    assert (name, openpyxl.load_workbook(io.BytesIO(saved)).active["A2"].value) == (f"7-B report {TODAY}.xlsx", "007")

    follow(page, "Reports")
    expect(page.locator(".tallies tbody th")).to_have_text(["007", "Ana O’Brien", "Emil", "Émile Roux", "Zoe"])
    photograph(page, "report")
    page.get_by_label("Class").select_option("7/B")
    page.get_by_label("From").fill(str(TODAY))
    press(page, "Show")
    talks = page.locator(".tallies tbody td:nth-of-type(1)")
    expect(talks).to_have_text(["0", "1", "1", "0"])
    page.get_by_label("Role-play").select_option("hotel")
    press(page, "Show")
    expect(talks).to_have_text(["0"] * 4)

    mend(page, class_page, "Zoe")
    page.get_by_label("Name", exact=True).fill("Zoë")
    press(page, "Rename")
    expect_notice(page, "Zoe is now Zoë.")
    mend(page, page.url.partition("?")[0], "Emil")
    photograph(page, "learner")
    page.get_by_label("This is the same person as").select_option("Émile Roux")
    page.get_by_label("Put all these talks under that name").check()
    press(page, "Merge")
    expect(page.locator("main")).to_contain_text("2 turns in 2 talks")
    page.get_by_text("Move this talk to another learner").first.click()
    page.get_by_label("Whose talk is it?").first.fill("zoë")
    page.keyboard.press("Enter")
    expect_notice(page, "The talk is now in the record of Zoë.")

    for killed in school.processes[:1]:
        killed.kill()
    expect(type_turn(emile, "a tea")).to_contain_text("Certainly, a tea.")
    mend(page, class_page, "Émile Roux")
    page.get_by_label("Delete this learner").check()
    press(page, "Delete")
    expect_notice(page, "Deleted the records of Émile Roux.")
    emile.get_by_label("Type your turn").fill("a muffin")
    emile.keyboard.press("Enter")
    expect(emile.locator("#notice")).to_contain_text(re.compile("no longer here|Sign in again"))
    assert {talk.learner for talk in school.records.talks()} == {"007", "Ana O’Brien", "Zoë"}

    page.goto(class_page)
    del rows["Émile Roux"]
    expect_grid(page, rows | {"Zoë": "Started"})
    press(page, "Sign out")
    expect(page.locator("h1")).to_have_text("Welcome")
    page.go_back()
    expect(page.locator("h1")).to_have_text("For teachers")
    expect(enter(page, SECRET).locator("h1")).to_have_text("7/B")


@pytest.fixture
def at_one_machine(home, launch):
    home.mkdir()
    with serving(home) as (_, address):
        opened = launch()
        yield lambda path, **options: opened(address, path, **options)


def test_at_one_machine_the_first_class_brings_a_secret_and_its_pages_fit_phones_and_paper(at_one_machine):
    records, long_name = RecordStore(), "Wolfeschlegelsteinhausenbergerdorff" * 2
    store(records, "Guest", WHOLE)
    alone = at_one_machine("/")
    follow(alone, "My progress")
    expect(alone.locator("main")).to_contain_text(f"{len(WHOLE)} turns in 1 talk.")

    page = at_one_machine("/teacher", **PHONE)
    make_class(page, "Monday", SECRET)
    assert alone.reload().status == 200
    expect(alone.locator("main")).not_to_contain_text("1 talk")
    assert [at_one_machine(path).locator("h1").inner_text() for path in ("/teacher", "/teacher/report.csv")] == [
        "For teachers"
    ] * 2
    add_names(page, f"{long_name}\nMina")
    assign(page, "cafe", TODAY)
    (made,) = classes.all_classes(records.database)
    for week in range(1, 12):
        classes.assign(records.database, made.id, "hotel", f"Week{week:02}", TODAY - timedelta(weeks=week), None)
    store(records, long_name, WHOLE)
    store(records, "Mina", ("uh I would like a tea", *STUCK))
    page.reload()
    photograph(page, "phone-class")
    text = printed_text(page)
    assert [week for week in range(1, 12) if f"Week{week:02}" not in text] == []

    follow(page, "Report")
    photograph(page, "phone-report")
    assert re.search(rf"\s1\s+{TODAY.day}.{TODAY:%b}", printed_text(page)), "the last columns are cut off"
    follow(page, "Mina")
    page.get_by_text("Rename, merge or remove this learner").click()
    photograph(page, "phone-learner")
    (mina,) = json_lines("report", "Mina")
    assert (fillers := f"{mina['fluency'][0]['fillers']:g}") != "0"
    expect(page.locator("figure", has_text="Fillers").locator("text.value")).to_have_text(fillers)
    assert printed_text(page).count(fillers) >= 2

    learner = at_one_machine("/me?learner=mina")
    expect(learner.locator(".grid")).to_contain_text("At the café")
    expect(learner.locator("main")).not_to_contain_text("1 talk")
    code = next(own.code for own in classes.members_of(records.database, made.id) if own.name == "Mina")
    expect(enter(learner, code.upper()).locator("main")).to_contain_text("2 turns in 1 talk.")
