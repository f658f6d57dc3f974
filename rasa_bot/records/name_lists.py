"""A class's names, from a list as teachers paste it or as a school's system saves it."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from anyascii import anyascii

from components.learner_language.words import BadInput
from components.model_runtime.user_files import decode
from rasa_bot.records.names import learner_name

MAX_ROWS, MAX_COLUMNS, MAX_UNPACKED_BYTES, TITLE_ROWS = 5000, 100, 20_000_000, 10
SEPARATORS = "\t;,|"
HEADINGS = {
    "first": "first name|first|given name|given names|forename|forenames|prenom|vorname|nombre",
    "last": "last name|last|family name|surname|nom|nachname|apellido|apellidos",
    "whole": "name|names|full name|student name|pupil name|learner name|display name",
    "person": "student|students|pupil|pupils|learner|learners",
}
"""Without their spaces, capitals, accents and punctuation, headings are matched to these."""
_LIST_MARK = re.compile(r"^\s*(?:\d{1,3}[.)]|[-*•–])\s+(?=\S)")
_ADDRESS = re.compile(r"<?[^\s@<>]+@[^\s@<>]+\.\w+>?")

Row = Sequence[str]


@dataclass(frozen=True)
class NameList:
    names: list[str]
    is_plain: bool
    """Each line was one name. Otherwise columns or headings were guessed at, and the teacher should look first."""


def _heading(cell: str) -> str | None:
    letters = re.sub(r"[^a-z]", "", anyascii(cell).lower()) if not re.search(r"\d", cell) else ""
    return next((kind for kind, own in HEADINGS.items() if letters in own.replace(" ", "").split("|")), None)


def _name_columns(row: Row) -> list[int]:
    at = {kind: column for column, cell in reversed(list(enumerate(row))) if (kind := _heading(cell))}
    # Beside a first name or a surname, a column headed "Name" holds the other.
    choices = [("first", "last"), ("first", "whole"), ("whole", "last"), ("whole",), ("person",), ("first",), ("last",)]
    return next(([at[kind] for kind in kinds] for kinds in choices if set(kinds) <= set(at)), [])


def _find_header(rows: Sequence[Row]) -> tuple[int, list[int]] | None:
    """The widest row near the top that has a heading for names. A title such as "Students" may stand above it."""
    found = [(number, columns) for number, row in enumerate(rows[:TITLE_ROWS]) if (columns := _name_columns(row))]
    return max(found, key=lambda own: sum(map(bool, rows[own[0]])), default=None)


def _joined(parts: Sequence[str]) -> str:
    """A "Name" column may hold the whole name after all."""
    whole = (part for part in parts if all(set(other.split()) < set(part.split()) for other in parts if other != part))
    return next(whole, " ".join(parts)) if len(set(parts)) > 1 else " ".join(parts)


def _without_header(row: Row) -> str:
    """Row numbers, ids, dates and addresses are passed over, unless they are all there is."""
    cells = [cell for cell in row if cell]
    return " ".join([cell for cell in cells if not re.search(r"[\d@]", cell)] or cells[:1])


def _from_rows(rows: Iterable[Row], is_plain: bool) -> NameList:
    table = [[cell.strip() for cell in row] for row in islice(rows, MAX_ROWS + 1)]
    if len(table) > MAX_ROWS:
        raise BadInput(f"A list of names may have {MAX_ROWS:,} lines.")
    names, (above, columns) = [], _find_header(table) or (-1, [])
    for number, row in enumerate(table[above + 1 :], above + 2):
        text = _joined([row[at] for at in columns if at < len(row) and row[at]]) if columns else _without_header(row)
        text = _LIST_MARK.sub("", text)
        if name := (_ADDRESS.sub("", text).strip() or text).strip(" ,;"):
            try:
                names.append(learner_name(name))
            except BadInput as error:
                raise BadInput(f"Line {number}: {error}") from error
    if not names:
        raise BadInput("There are no names in that list. Put one on each line.")
    return NameList(names, is_plain and not columns)


def _split(lines: Sequence[str], separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise BadInput(f"That list cannot be read: {error}.") from error


def from_text(text: str, is_csv: bool = False) -> NameList:
    lines = [line for line in text.splitlines(keepends=True) if not re.fullmatch(r"sep=.\s*", line)]
    top = [line for line in lines if line.strip()][:TITLE_ROWS]
    separator = max(SEPARATORS, key=lambda own: sum(own in line for line in top))
    if len(top) == 1 and top[0].count(separator) > 1 and not is_csv:
        return _from_rows(([name] for name in _split(top, separator)[0]), False)
    rows = _split(lines, separator)
    header = _find_header(rows)
    is_table = len(rows[header[0]]) > 1 if header else is_csv or (separator != "," and separator in "".join(top))
    if is_table:
        return _from_rows(rows, False)
    # "Lopez, Ana" on a line of its own is one name.
    return _from_rows(([row[0]] if len(row := _split([line], "\t")[0]) == 1 else [line] for line in lines), not is_csv)


def _from_workbook(data: bytes, file_name: str) -> NameList:
    import openpyxl  # Slow to import, and seldom needed.

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise BadInput(f"{file_name} is too large for a list of names. Copy the names, and paste them.")
        sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).active
        cells = sheet.iter_rows(max_row=MAX_ROWS, max_col=MAX_COLUMNS, values_only=True)
        rows = [["" if cell is None else str(cell) for cell in row] for row in cells]
    except BadInput:
        raise
    except Exception as error:  # A damaged workbook can fail in any way.
        raise BadInput(f"{file_name} cannot be read. Save it as .xlsx or CSV, or paste the names.") from error
    return _from_rows(rows, False)


def from_file(data: bytes, file_name: str) -> NameList:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _from_workbook(data, file_name)
    try:
        text = decode(data, file_name)
    except BadInput as error:
        raise BadInput(f"{error} A spreadsheet can be saved as .xlsx, or you can paste the names.") from error
    return NameList(from_text(text, file_name.lower().endswith(".csv")).names, False)
