"""Reports as tables, and tables as .xlsx or CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime

from components.grammar_checking.edits import ERROR_TYPES
from rasa_bot.records import completion, overview
from rasa_bot.records.charts import MEASURES
from rasa_bot.records.progress import OUTCOMES, Progress, progress_of
from rasa_bot.records.selection import Selection
from rasa_bot.records.store import RecordStore

Rows = Iterable[Sequence[object]]
MAX_CELL_LETTERS, MAX_COLUMN_WIDTH = 32_767, 45
# Also after a semicolon or a tab, where a spreadsheet that is set to those would begin a new cell.
_FORMULA_START = re.compile(r"(^|[;\t])(?=[\s\"]*[=+\-@＝＋－＠])")


def _class_rows(records: RecordStore, selection: Selection) -> Iterator[list[object]]:
    yield ["learner", "talks", "turns", *overview.COUNTED_OUTCOMES, *ERROR_TYPES, *MEASURES, "words_needed", "finished"]
    fluency, words = overview.speech_and_words(records.database, selection)
    for tally in overview.overview(records.database, selection).tallies:
        name, by_type = tally.learner, (tally.errors[error_type] for error_type in ERROR_TYPES)
        # Whole numbers, because a decimal point reads as a date or as text in much of the world.
        rates = (None if (rate := getattr(fluency[name], measure)) is None else round(rate) for measure in MEASURES)
        yield [name, *tally.counts().values(), *by_type, *rates, ", ".join(words[name]), tally.finished]


def _turn_rows(progress: Progress) -> Iterator[list[object]]:
    yield ["learner", "date", "roleplay", "said", "fixed_alone", "error", "correction", "outcome", "move", "tutor"]
    for transcript in progress.transcripts:
        talk = transcript.talk
        for exchange in transcript.exchanges:
            if exchange.heard:
                said, fixes = " ".join(word.shown for word in exchange.heard.words), exchange.corrections
                alone = "; ".join(f"{mend.said} → {mend.mended}" for mend in exchange.self_corrections)
                error = (
                    [fix.type for fix in fixes],
                    [fix.right for fix in fixes],
                    [OUTCOMES[fix.outcome] for fix in fixes],
                )
                start = (progress.learner, talk.began.replace(tzinfo=None), talk.roleplay.title)
                yield [*start, said, alone, *map("; ".join, error), exchange.tutor.move, exchange.tutor.say]


def report_rows(records: RecordStore, selection: Selection) -> Rows:
    """A row for each turn of one learner, or for each learner of many."""
    if selection.learner is None:
        return _class_rows(records, selection)
    return _turn_rows(next(progress_of(records, selection)))


def completion_rows(records: RecordStore, selection: Selection) -> Iterator[list[object]]:
    """A row for each learner, and the earliest assignment first, as in a gradebook."""
    grid, columns = completion.class_grid(records.database, selection), ("status", "date", "goals met", "goals")
    names = [f"{own.title} (from {own.starts}{f', due {own.due}' if own.due else ''})" for own in grid.assignments]
    yield ["learner", "class", "finished", "set", *(f"{name}: {own}" for name in reversed(names) for own in columns)]
    for learner, attempts in grid.rows.items():
        row: list[object] = [learner, selection.class_name, sum(own.finished for own in attempts), len(attempts)]
        for own in reversed(attempts):
            row += [own.status, own.day, own.goals_met, own.goals] if own.day else [own.status, None, None, None]
        yield row


def _csv_cell(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M}"
    return _FORMULA_START.sub(r"\1'", cell) if isinstance(cell, str) else cell


def as_csv(rows: Rows, separator: str = ",") -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel spoils every accent.


def _as_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """Text is marked as text, so 007 stays 007, 1/2 is no date, and nothing is a formula."""
    from openpyxl import Workbook  # Slow to import, and seldom needed.
    from openpyxl.styles import Alignment, Font

    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row_number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(row_number, column)
                if isinstance(value, str) and value:
                    cell.value = re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", value)[:MAX_CELL_LETTERS]
                    cell.data_type, cell.number_format = "s", "@"
                elif value != "":
                    cell.value = value
        for heading, *cells in sheet.columns:
            heading.font, heading.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
            widest = max([min(len(heading.value), 20), *(len(str(cell.value or "")) for cell in cells[:200])])
            sheet.column_dimensions[heading.column_letter].width = min(widest + 3, MAX_COLUMN_WIDTH)
        sheet.freeze_panes = "B2"
    book.save(saved)
    return saved.getvalue()


def workbook(records: RecordStore, selection: Selection) -> bytes:
    sheets = {"Learners" if selection.learner is None else "Turns": report_rows(records, selection)}
    if selection.class_name and selection.learner is None:
        sheets = {"Completion": completion_rows(records, selection), **sheets}
    return _as_xlsx(sheets)


def file_name(kind: str, selection: Selection, ending: str) -> str:
    """Such as "7B completion 2027-01-04.csv", with nothing that a file system refuses."""
    parts = selection.learner, *selection.in_words, kind, date.today()
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*%]', "-", " ".join(str(part) for part in parts if part))
    return f"{name.lstrip('.')}.{ending}"
