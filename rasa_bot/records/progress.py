"""What a learner's stored talks add up to. Every form of report is drawn from here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from components.learner_language.analysis import SelfCorrection
from components.tutoring.lesson import Correction, Settings
from components.tutoring.review import Exchange, Review
from rasa_bot.records.fluency import Fluency, fluency_of
from rasa_bot.records.store import Talk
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

    @property
    def learner(self) -> str:
        return self.talks[0].learner

    @property
    def settings(self) -> Settings:
        return self.talks[-1].records[-1].lesson.profile.settings

    @cached_property
    def transcripts(self) -> list[Transcript]:
        return [Transcript(talk) for talk in self.talks if not talk.roleplay.is_practice]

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


@dataclass
class Misunderstood:
    roleplay: str
    step: str | int
    question: str
    answers: Counter[str] = field(default_factory=Counter)


def by_learner(talks: Iterable[Talk]) -> list[Progress]:
    grouped: dict[str, list[Talk]] = defaultdict(list)
    for talk in talks:
        grouped[talk.learner.casefold()].append(talk)
    return [Progress(grouped[name]) for name in sorted(grouped)]


def commonest_errors(learners: Sequence[Progress]) -> list[tuple[str, list[Correction]]]:
    by_type: dict[str, list[Correction]] = defaultdict(list)
    for correction in (correction for learner in learners for correction in learner.corrections()):
        by_type[correction.type].append(correction)
    return sorted(by_type.items(), key=lambda item: -len(item[1]))


def misunderstood(learners: Sequence[Progress]) -> list[Misunderstood]:
    """For each step, the answers that fitted none of its examples."""
    steps: dict[tuple[str, int], Misunderstood] = {}
    for transcript in (transcript for learner in learners for transcript in learner.transcripts):
        undone = {exchange.turn for exchange in transcript.exchanges if exchange.undone}
        for before, record in zip(transcript.records, transcript.records[1:], strict=False):
            if record.tutor.not_understood and record.heard and record.lesson.turn not in undone:
                roleplay, step = transcript.roleplay, before.lesson.step
                fresh = Misunderstood(roleplay.name, roleplay.label(step), roleplay.steps[step].say)
                text = " ".join(word.shown for word in record.heard.fluent_words)
                steps.setdefault((roleplay.name, step), fresh).answers[text] += 1
    return [steps[key] for key in sorted(steps)]
