"""`uptake report`, `export` and `delete`."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from rich.table import Table
from rich.text import Text

from components.learner_language.words import BadInput
from rasa_bot.authoring.values import quoted
from rasa_bot.cli.review import show_transcript
from rasa_bot.records import classes, documents, learners, spreadsheets
from rasa_bot.records.charts import MEASURES
from rasa_bot.records.fluency import Fluency, corpus_fluency
from rasa_bot.records.misunderstood import misunderstood
from rasa_bot.records.overview import overview
from rasa_bot.records.progress import Progress, progress_of
from rasa_bot.records.selection import Selection, read_day
from rasa_bot.records.store import RecordStore
from rasa_bot.terminal import err, out, print_json, safe

COUNTS = ("Talks", "Turns", "Fixed alone", "Fixed after a prompt", "Was told", "Noted")


def _table(title: str, columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    table = Table(*columns, title=Text(safe(title), "bold"), title_justify="left")
    for row in rows:
        table.add_row(*(Text("" if cell is None else safe(cell)) for cell in row))
    if table.rows:
        out.print(table)


def _rates(fluency: Fluency) -> list[float | None]:
    return [getattr(fluency, measure) for measure in MEASURES]


def _show_learner(progress: Progress) -> None:
    for transcript in progress.transcripts:
        out.print(safe(f"{transcript.talk.roleplay.title}, {transcript.talk.began:%d %b %Y %H:%M}"), style="bold")
        show_transcript(transcript)
        out.print()
    _table(progress.learner, COUNTS, [progress.counts().values()])
    _table(
        "Errors",
        ("Type", "Times", "Lately"),
        ([*own, progress.trends[own[0]].in_words] for own in progress.errors.items()),
    )
    if progress.practised["sentences"]:
        _table("Practice", ("Sentences said again", "Right the first time"), [progress.practised.values()])
    _table("Words needed", ("Word or form",), ([word] for word in progress.words_needed))
    own = [[f"{t.talk.began:%d %b} {t.talk.roleplay.name}", *_rates(t.fluency)] for t in progress.transcripts]
    usual = [[f"Corpus, {level}", *_rates(fluency)] for level, fluency in corpus_fluency().items()]
    _table("Fluency", ("", *MEASURES.values()), own + usual)


def _show_class(records: RecordStore, selection: Selection) -> None:
    found = overview(records.database, selection)
    if not found.tallies:
        out.print("There are no records yet. Talk through a role-play first: uptake talk cafe --learner NAME")
    title = ", ".join(selection.in_words) or "The class"
    _table(title, ("Learner", *COUNTS), ([tally.learner, *tally.counts().values()] for tally in found.tallies))
    rows = ([error.type, error.count, *error.examples[0]] for error in found.commonest)
    _table("Commonest errors", ("Type", "Times", "For example", "We say"), rows)
    for step in misunderstood(records.database, selection, documents.roleplays_today()):
        out.print(safe(f"\nNot understood in {step.roleplay}, step {step.step}: {step.question}"), style="bold")
        for text, _ in step.answers.most_common():
            out.print(safe(f"  - {quoted(text)}"))


def _known(records: RecordStore, name: str) -> str:
    if not (found := learners.names(records.database, Selection(name))):
        raise BadInput(f"There are no records of {name}. `uptake report` lists the learners.")
    return found[0]


def _selection(records: RecordStore, options: Namespace) -> Selection:
    return Selection(
        None if options.learner is None else _known(records, options.learner),
        options.class_name and classes.find(records.database, options.class_name).name,
        options.roleplay,
        read_day(options.since),
        read_day(options.until),
    )


def _write_files(records: RecordStore, selection: Selection, options: Namespace) -> list[Path]:
    if options.completion and not selection.class_name:
        raise BadInput("--completion needs --class.")
    if options.html:
        options.html.write_text(documents.saved_page(records, selection), encoding="utf-8")
    if options.csv:
        options.csv.write_bytes(spreadsheets.as_csv(spreadsheets.report_rows(records, selection)))
    if options.xlsx:
        options.xlsx.write_bytes(spreadsheets.workbook(records, selection))
    if options.completion:
        options.completion.write_bytes(spreadsheets.as_csv(spreadsheets.completion_rows(records, selection)))
    return list(filter(None, (options.html, options.csv, options.xlsx, options.completion)))


def report(options: Namespace) -> None:
    records = RecordStore(options.endpoints)
    selection = _selection(records, options)
    written = _write_files(records, selection, options)
    if options.json:
        roleplays = documents.roleplays_today()
        for progress in progress_of(records, selection):
            missed = misunderstood(records.database, replace(selection, learner=progress.learner), roleplays)
            print_json(documents.learner_json(progress, missed))
    elif written:
        out.print(safe("Wrote " + " and ".join(map(str, written))))
    elif selection.learner is not None:
        _show_learner(next(progress_of(records, selection)))
    else:
        _show_class(records, selection)


def export(options: Namespace) -> None:
    records = RecordStore(options.endpoints)
    for talk in records.talks(_known(records, options.learner)):
        print_json({"learner": talk.learner, "began": talk.began, "records": talk.records})


def delete(options: Namespace) -> None:
    records = RecordStore(options.endpoints)
    name = _known(records, options.learner)
    if not options.yes:
        (tally,) = overview(records.database, Selection(name)).tallies
        err.print(safe(f"Delete all of {name}'s talks ({tally.talks}) for good? Type yes: "), end="")
        if sys.stdin.readline().strip().lower() != "yes":
            raise BadInput("Nothing was deleted.")
    learners.delete(records.database, options.learner)
    out.print(safe(f"Deleted the records of {name}."))
