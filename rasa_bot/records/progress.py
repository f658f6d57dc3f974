"""What one learner's stored talks add up to, with their transcripts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from components.learner_language.analysis import SelfCorrection
from components.tutoring.lesson import Correction, Settings
from components.tutoring.review import Exchange, Review
from rasa_bot.records import learners
from rasa_bot.records.fluency import Fluency, fluency_of
from rasa_bot.records.names import GUEST
from rasa_bot.records.selection import Selection
from rasa_bot.records.store import RecordStore, Talk
from rasa_bot.records.trends import Trend, trends

OUTCOMES = {"fixed": "fixed after a prompt", "told": "was told", "noted": "noted"}


class Transcript(Review):
    def __init__(self, talk: Talk) -> None:
        super().__init__(talk.roleplay, talk.records)
        self.talk = talk

    @cached_property
    def fluency(self) -> Fluency:
        return fluency_of(record.heard for record in self.records if record.heard)


@dataclass
class Progress:
    talks: list[Talk]
    """One learner's role-plays and practices."""
    learner: str = GUEST
    settings: Settings = Settings()

    @cached_property
    def transcripts(self) -> list[Transcript]:
        return [Transcript(talk) for talk in self.talks if talk.is_played]

    @property
    def finished(self) -> dict[str, int]:
        return dict(Counter(transcript.roleplay.name for transcript in self.transcripts if transcript.finished))

    @property
    def practised(self) -> dict[str, int]:
        practices = (Review(talk.roleplay, talk.records) for talk in self.talks if talk.roleplay.is_practice)
        tries = [e.tutor.recalled for own in practices for e in own.exchanges if not e.undone]
        return {"sentences": len(tries) - tries.count(None), "right": tries.count(True)}

    @cached_property
    def trends(self) -> dict[str, Trend]:
        return trends(self.transcripts)

    @cached_property
    def exchanges(self) -> list[Exchange]:
        return [exchange for transcript in self.transcripts for exchange in transcript.exchanges]

    @property
    def turns(self) -> int:
        return sum(exchange.heard is not None for exchange in self.exchanges)

    @property
    def self_corrections(self) -> list[SelfCorrection]:
        return [mend for exchange in self.exchanges for mend in exchange.self_corrections]

    def corrections(self, outcome: str | None = None) -> list[Correction]:
        found = (correction for exchange in self.exchanges for correction in exchange.corrections)
        return [correction for correction in found if outcome in (None, correction.outcome)]

    @property
    def errors(self) -> dict[str, int]:
        return dict(Counter(correction.type for correction in self.corrections()).most_common())

    @property
    def words_needed(self) -> list[str]:
        return list(dict.fromkeys(word for transcript in self.transcripts for word in transcript.words_needed))

    def counts(self) -> dict[str, int]:
        return {
            "talks": len(self.transcripts),
            "turns": self.turns,
            "self_corrected": len(self.self_corrections),
            "fixed_after_prompt": len(self.corrections("fixed")),
            "told": len(self.corrections("told")),
            "noted": len(self.corrections("noted")),
        }


def progress_of(records: RecordStore, selection: Selection) -> Iterator[Progress]:
    """One learner at a time, so that a whole school's turns are never in memory together."""
    found = learners.names(records.database, selection)
    if selection.learner is not None and not found:
        raise learners.UnknownLearner(selection.learner)
    for name in found:
        yield Progress(records.selected(replace(selection, learner=name)), name, records.profile(name).settings)
