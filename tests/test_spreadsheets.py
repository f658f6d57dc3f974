"""The spreadsheets, as LibreOffice opens them."""

import os
import subprocess
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pytest

from rasa_bot.records import classes, spreadsheets
from rasa_bot.records.selection import Selection
from rasa_bot.records.store import RecordStore
from tests.helpers import program, uptake
from tests.stored_talks import BEGUN, WHOLE, store

NAMES = ["007", "11/2", "=1+1", "Ana;=1+1", "Émile, 明"]
# LibreOffice's codes: the separator, the quote, UTF-8, the first line, the language, and "quoted fields are text".
LOCALES = {"en_US": (",", "44,34,76,1,,1033,true"), "de_DE": (";", "59,34,76,1,,1031,true")}


def opened(file, locale, csv_options=None):
    """Each sheet's cells, after LibreOffice has read the file and saved what it made of it."""
    command = [program("soffice"), f"-env:UserInstallation={Path(locale).resolve().as_uri()}", "--headless"]
    command += [f"--infilter=CSV:{csv_options}"] if csv_options else []
    command += ["--convert-to", "xlsx", "--outdir", "opened", file]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"LC_ALL": f"{locale}.UTF-8"})
    book = openpyxl.load_workbook(Path("opened", file).with_suffix(".xlsx"))
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row), "a cell is a formula"
    return [list(sheet.values) for sheet in book]


@pytest.mark.parametrize("locale", LOCALES)
def test_names_stay_text_and_numbers_stay_numbers(locale):
    records, (separator, csv_options), today = RecordStore(), LOCALES[locale], date.today()
    class_id = classes.create(records.database, "7/B")
    classes.enrol(records.database, class_id, NAMES)
    classes.assign(records.database, class_id, "cafe", "At the café", today, today)
    store(records, "007", WHOLE), store(records, "11/2", BEGUN)

    uptake("report", "--class", "7/b", "--xlsx", "class.xlsx")
    completion, learners = opened("class.xlsx", locale)
    assert [row[0] for row in completion[1:]] == [row[0] for row in learners[1:]] == NAMES
    assert completion[1] == ("007", "7/B", 1, 1, "finished", datetime(*today.timetuple()[:3]), 3, 4)
    assert learners[1][:5] == ("007", 1, len(WHOLE), 0, 1)

    rows = spreadsheets.completion_rows(records, Selection(class_name="7/B"))
    Path("gradebook.csv").write_bytes(spreadsheets.as_csv(rows, separator))
    (sheet,) = opened("gradebook.csv", locale, csv_options)
    assert sheet[0][4] == f"At the café (from {today}, due {today}): status"
    assert [row[:5] for row in sheet[1:3]] == [("007", "7/B", 1, 1, "finished"), ("11/2", "7/B", 0, 1, "started")]
    assert sheet[-1][0] == NAMES[-1]


def test_a_files_name_says_what_is_in_it():
    name = spreadsheets.file_name("report", Selection(None, "7/B", "cafe", date(2027, 1, 4)), "xlsx")
    assert name == f"7-B cafe from 2027-01-04 report {date.today()}.xlsx"
