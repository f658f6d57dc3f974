"""Reports as JSON, and as pages."""

from collections.abc import Sequence
from datetime import date

import msgspec

from components.roleplay_script.roleplay import RolePlay
from rasa_bot.authoring import catalogue
from rasa_bot.markup import marked
from rasa_bot.records.charts import MEASURES, fluency_charts
from rasa_bot.records.misunderstood import Misunderstood, misunderstood
from rasa_bot.records.overview import overview
from rasa_bot.records.progress import OUTCOMES, Progress, Transcript, progress_of
from rasa_bot.records.selection import Selection
from rasa_bot.records.store import RecordStore, Talk
from rasa_bot.rendering import render

REPORT_PARTS = {"charts_of": fluency_charts, "measures": MEASURES, "outcomes": OUTCOMES, "marked": marked}
"""What the templates of reports and reviews call on."""


def roleplays_today() -> dict[str, RolePlay]:
    return catalogue.playable(catalogue.all_files())[0]


def learner_json(progress: Progress, not_understood: Sequence[Misunderstood]) -> dict[str, object]:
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
            {"roleplay": step.roleplay, "step": step.step, "question": step.question, "answers": list(step.answers)}
            for step in not_understood
        ],
        "fluency": [
            {"began": t.talk.began, "roleplay": t.talk.roleplay.name, **msgspec.structs.asdict(t.fluency)}
            for t in progress.transcripts
        ],
    }


def saved_page(records: RecordStore, selection: Selection) -> str:
    """It stands alone, so a class's holds each learner's too."""
    whole_class = selection.learner is None
    return render(
        "report.html",
        selection=selection,
        overview=overview(records.database, selection) if whole_class else None,
        misunderstood=misunderstood(records.database, selection, roleplays_today()) if whole_class else [],
        learners=progress_of(records, selection),
        served=False,
        today=date.today(),
        **REPORT_PARTS,
    )


def review_page(talk: Talk) -> str:
    return render("review.html", talk=talk, review=Transcript(talk), **REPORT_PARTS)
