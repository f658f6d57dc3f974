"""What a learner's stored talks add up to. Every form of report is drawn from here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from components.learner_language.analysis import Analysis, SelfCorrection
from components.tutoring import feedback
from components.tutoring.lesson import Correction, TutorTurn
from components.tutoring.phrases import error_in_clause
from rasa_bot.markup import Piece, marked
from rasa_bot.records.fluency import Fluency, fluency_of
from rasa_bot.records.store import Talk

OUTCOMES = {"fixed": "fixed after a prompt", "told": "was told", "noted": "noted"}


@dataclass
class Exchange:
    """A learner's turn, with the tutor's answer and whatever came of an error in it."""

    heard: Analysis | None
    tutor: TutorTurn
    correction: Correction | None = None

    @property
    def pieces(self) -> list[Piece]:
        """Only the error that was brought up is marked: the others were never put to the learner."""
        if self.heard is None:
            return []
        heard, brought_up = self.heard, self.correction and (self.correction.type, self.correction.said)
        pairs = zip(heard.errors, heard.fluent_errors, strict=True)
        own = [
            placed
            for placed, error in pairs
            if error.raised and (error.type, " ".join(error_in_clause(heard, error, 0).words)) == brought_up
        ]
        return marked(heard, own)


@dataclass
class Transcript:
    talk: Talk

    @cached_property
    def exchanges(self) -> list[Exchange]:
        by_turn = {record.lesson.turn: Exchange(record.heard, record.tutor) for record in self.talk.records}
        corrections = [record.tutor.correction for record in self.talk.records]
        if unanswered := self.talk.records[-1].lesson.prompted:
            corrections.append(feedback.correction(unanswered.fault, "noted", unanswered.method))
        withdrawn = {record.tutor.withdraws for record in self.talk.records}
        for correction in corrections:
            if correction and correction.turn not in withdrawn:
                by_turn[correction.turn].correction = correction
        for turn, exchange in by_turn.items():
            if turn in withdrawn and exchange.heard:
                exchange.heard = replace(exchange.heard, errors=())
        return list(by_turn.values())

    @property
    def level(self) -> str:
        return self.talk.records[0].lesson.profile.settings.level or self.talk.roleplay.level

    @cached_property
    def fluency(self) -> Fluency:
        return fluency_of(record.heard for record in self.talk.records if record.heard)


@dataclass
class Progress:
    transcripts: list[Transcript]

    @property
    def learner(self) -> str:
        return self.transcripts[0].talk.learner

    @cached_property
    def exchanges(self) -> list[Exchange]:
        return [exchange for transcript in self.transcripts for exchange in transcript.exchanges]

    @property
    def turns(self) -> int:
        return sum(exchange.heard is not None for exchange in self.exchanges)

    @property
    def self_corrections(self) -> list[SelfCorrection]:
        return [mend for exchange in self.exchanges for mend in exchange.tutor.self_corrections]

    def corrections(self, outcome: str | None = None) -> list[Correction]:
        found = (exchange.correction for exchange in self.exchanges)
        return [correction for correction in found if correction and outcome in (None, correction.outcome)]

    @property
    def errors(self) -> dict[str, int]:
        return dict(Counter(correction.type for correction in self.corrections()).most_common())

    @property
    def words_needed(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (exchange.tutor.word_needed for exchange in self.exchanges))))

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
    grouped: dict[str, list[Transcript]] = defaultdict(list)
    for talk in talks:
        grouped[talk.learner.casefold()].append(Transcript(talk))
    return [Progress(grouped[name]) for name in sorted(grouped)]


def commonest_errors(learners: Sequence[Progress]) -> list[tuple[str, list[Correction]]]:
    by_type: dict[str, list[Correction]] = defaultdict(list)
    for correction in (correction for learner in learners for correction in learner.corrections()):
        by_type[correction.type].append(correction)
    return sorted(by_type.items(), key=lambda item: -len(item[1]))


def misunderstood(learners: Sequence[Progress]) -> list[Misunderstood]:
    """For each step, the answers that fitted none of its examples."""
    steps: dict[tuple[str, int], Misunderstood] = {}
    for talk in (transcript.talk for learner in learners for transcript in learner.transcripts):
        for before, record in zip(talk.records, talk.records[1:], strict=False):
            if record.tutor.not_understood and record.heard:
                roleplay, step = talk.roleplay, before.lesson.step
                fresh = Misunderstood(roleplay.name, roleplay.label(step), roleplay.steps[step].say)
                text = " ".join(word.shown for word in record.heard.fluent_words)
                steps.setdefault((roleplay.name, step), fresh).answers[text] += 1
    return [steps[key] for key in sorted(steps)]
