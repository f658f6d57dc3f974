"""`uptake report`, `export` and `delete`."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

from components.learner_language.words import BadInput
from rasa_bot.authoring.values import quoted
from rasa_bot.cli.review import show_transcript
from rasa_bot.records import documents
from rasa_bot.records.charts import MEASURES
from rasa_bot.records.fluency import Fluency, corpus_fluency
from rasa_bot.records.progress import Progress, by_learner, commonest_errors, misunderstood
from rasa_bot.records.store import RecordStore, Talk
from rasa_bot.terminal import err, out, print_json, safe

COUNTS = ("Talks", "Turns", "Fixed alone", "Fixed after a prompt", "Was told", "Noted")


def _talks(options: Namespace) -> list[Talk]:
    talks = RecordStore(options.endpoints).talks(options.learner)
    if options.learner is not None and not talks:
        raise BadInput(f"There are no records of {options.learner}. `uptake report` lists the learners.")
    return talks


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


def _show_class(learners: list[Progress]) -> None:
    _table("The class", ("Learner", *COUNTS), ([p.learner, *p.counts().values()] for p in learners))
    rows = ([name, len(found), found[-1].said, found[-1].right] for name, found in commonest_errors(learners)[:5])
    _table("Commonest errors", ("Type", "Times", "For example", "We say"), rows)
    for step in misunderstood(learners):
        out.print(safe(f"\nNot understood in {step.roleplay}, step {step.step}: {step.question}"), style="bold")
        for text, _ in step.answers.most_common():
            out.print(safe(f"  - {quoted(text)}"))


def report(options: Namespace) -> None:
    learners, one_learner = by_learner(_talks(options)), options.learner is not None
    if options.html:
        options.html.write_text(documents.page(learners, one_learner), encoding="utf-8")
    if options.csv:
        options.csv.write_bytes(documents.spreadsheet(learners, one_learner))
    if options.json:
        for progress in learners:
            print_json(documents.learner_json(progress))
    elif options.html or options.csv:
        out.print(safe("Wrote " + " and ".join(str(path) for path in (options.html, options.csv) if path)))
    elif not learners:
        out.print("There are no records yet. Talk through a role-play first: uptake talk cafe --learner NAME")
    elif one_learner:
        _show_learner(learners[0])
    else:
        _show_class(learners)


def export(options: Namespace) -> None:
    for talk in _talks(options):
        print_json({"learner": talk.learner, "began": talk.began, "records": talk.records})


def delete(options: Namespace) -> None:
    talks = _talks(options)
    if not options.yes:
        err.print(safe(f"Delete all of {talks[0].learner}'s talks ({len(talks)}) for good? Type yes: "), end="")
        if sys.stdin.readline().strip().lower() != "yes":
            raise BadInput("Nothing was deleted.")
    RecordStore(options.endpoints).delete(options.learner)
    out.print(safe(f"Deleted the records of {talks[0].learner}."))
