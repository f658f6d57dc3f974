"""Reports as JSON, as a spreadsheet, and as a page."""

import csv
import io
from collections.abc import Iterator, Sequence
from datetime import date

import msgspec

from components.grammar_checking.edits import ERROR_TYPES
from rasa_bot.authoring.values import quoted
from rasa_bot.markup import marked
from rasa_bot.records.charts import MEASURES, fluency_charts
from rasa_bot.records.fluency import fluency_of
from rasa_bot.records.progress import OUTCOMES, Progress, Transcript, commonest_errors, misunderstood
from rasa_bot.records.store import Talk
from rasa_bot.rendering import render


def learner_json(progress: Progress) -> dict[str, object]:
    return {
        "learner": progress.learner,
        **progress.counts(),
        "finished": progress.finished,
        "settings": progress.settings,
        "errors": progress.errors,
        "trends": progress.trends,
        "practised": progress.practised,
        "corrections": progress.corrections(),
        "words_needed": progress.words_needed,
        "not_understood": [
            {"roleplay": step.roleplay, "step": step.step, "answers": list(step.answers)}
            for step in misunderstood([progress])
        ],
        "fluency": [
            {"began": t.talk.began, "roleplay": t.talk.roleplay.name, **msgspec.structs.asdict(t.fluency)}
            for t in progress.transcripts
        ],
    }


def _class_rows(learners: Sequence[Progress]) -> Iterator[list[object]]:
    counts = ("talks", "turns", "self_corrected", "fixed_after_prompt", "told", "noted")
    yield ["learner", *counts, *ERROR_TYPES, *MEASURES, "words_needed"]
    for progress in learners:
        fluency, errors = fluency_of(e.heard for e in progress.exchanges if e.heard), progress.errors
        # Whole numbers, because a decimal point reads as a date or as text in much of the world.
        rates = (None if (rate := getattr(fluency, measure)) is None else round(rate) for measure in MEASURES)
        by_type = (errors.get(error_type, 0) for error_type in ERROR_TYPES)
        yield [progress.learner, *progress.counts().values(), *by_type, *rates, ", ".join(progress.words_needed)]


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
                start = (progress.learner, f"{talk.began:%Y-%m-%d %H:%M}", talk.roleplay.title)
                yield [*start, said, alone, *map("; ".join, error), exchange.tutor.move, exchange.tutor.say]


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def spreadsheet(learners: Sequence[Progress], one_learner: bool) -> bytes:
    """A row for each turn of one learner, or for each learner of a class."""
    text = io.StringIO()
    rows = _turn_rows(learners[0]) if one_learner else _class_rows(learners)
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel spoils every accent.


def page(learners: Sequence[Progress], one_learner: bool, served: bool = False) -> str:
    """A served page links to the others. A saved one stands alone, so a class's holds each learner's too."""
    return render(
        "report.html",
        learners=learners,
        one_learner=one_learner,
        served=served,
        today=date.today(),
        commonest=commonest_errors(learners),
        misunderstood=misunderstood(learners),
        charts_of=fluency_charts,
        outcomes=OUTCOMES,
        marked=marked,
        quoted=quoted,
    )


def review_page(talk: Talk) -> str:
    return render("review.html", talk=talk, review=Transcript(talk), outcomes=OUTCOMES, marked=marked)
