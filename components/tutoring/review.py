"""A whole talk, looked back on. The learner's review and the teacher's report are both drawn from here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from components.learner_language.analysis import Analysis, GrammarError, SelfCorrection
from components.learner_language.faults import ErrorInClause, error_in_clause
from components.roleplay_script.roleplay import RolePlay
from components.tutoring import feedback, script
from components.tutoring.lesson import Correction, TutorTurn
from components.tutoring.record import Record


@dataclass
class Exchange:
    """A learner's turn, with the tutor's answer and whatever came of the errors in it."""

    turn: int
    heard: Analysis | None
    tutor: TutorTurn
    question: str = ""
    undone: bool = False
    """The learner said that this was misheard, so nothing in it counts."""
    found: dict[int, Correction] = field(default_factory=dict)
    """By their numbers among the errors that were heard."""

    @property
    def corrections(self) -> list[Correction]:
        return [self.found[number] for number in sorted(self.found)]

    @property
    def errors(self) -> list[GrammarError]:
        return [self.heard.errors[number] for number in self.found if number >= 0] if self.heard else []

    @property
    def self_corrections(self) -> tuple[SelfCorrection, ...]:
        return () if self.undone else self.tutor.self_corrections

    @property
    def sentences(self) -> list[tuple[ErrorInClause, list[Correction]]]:
        """Each faulty clause once, with its errors."""
        grouped: dict[tuple[str, ...], tuple[ErrorInClause, list[Correction]]] = {}
        for number in sorted(self.found) if self.heard else ():
            if self.heard and number >= 0:
                fault = error_in_clause(self.heard, self.heard.fluent_errors[number], self.turn, self.question)
                grouped.setdefault(fault.words, (fault, []))[1].append(self.found[number])
        return list(grouped.values())

    def note(self, correction: Correction) -> None:
        """The first release stored no number, and spoke of the surest error of its type."""
        number = correction.number
        if number is None:
            errors = self.heard.errors if self.heard else ()
            fitting = [n for n, error in enumerate(errors) if error.raised and error.type == correction.type]
            number = max(fitting, key=lambda n: errors[n].confidence, default=-1)
        self.found[number] = correction


@dataclass
class Review:
    roleplay: RolePlay
    records: Sequence[Record]

    @property
    def level(self) -> str:
        return self.records[0].lesson.profile.settings.level or self.roleplay.level

    @cached_property
    def exchanges(self) -> list[Exchange]:
        undone = {turn for record in self.records for turn in record.tutor.undoes}
        withdrawn = {record.tutor.withdraws for record in self.records}
        by_turn: dict[int, Exchange] = {}
        for before, record in zip([self.records[0], *self.records], self.records, strict=False):
            turn, tutor = record.lesson.turn, record.tutor
            by_turn[turn] = Exchange(
                turn, record.heard, tutor, script.asked(before.lesson, self.roleplay), turn in undone
            )
            for correction in () if turn in undone else tutor.errors or filter(None, [tutor.correction]):
                if correction.turn not in withdrawn:
                    by_turn[correction.turn].note(correction)
        if (unanswered := self.records[-1].lesson.prompted) and not unanswered.noted:
            by_turn[unanswered.fault.turn].note(feedback.correction(unanswered.fault, self.level))
        return list(by_turn.values())

    @property
    def corrections(self) -> list[Correction]:
        return [correction for exchange in self.exchanges for correction in exchange.corrections]

    @property
    def sentences(self) -> list[tuple[ErrorInClause, list[Correction]]]:
        return [sentence for exchange in self.exchanges for sentence in exchange.sentences]

    @property
    def self_corrections(self) -> list[SelfCorrection]:
        return [mend for exchange in self.exchanges for mend in exchange.self_corrections]

    @property
    def words_needed(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (e.tutor.word_needed for e in self.exchanges if not e.undone))))

    @property
    def goals(self) -> dict[str, bool]:
        return {goal: goal in self.records[-1].lesson.goals_met for goal in self.roleplay.goals}

    @property
    def finished(self) -> bool:
        return self.records[-1].lesson.done and not self.records[-1].lesson.left

    def as_json(self) -> list[dict[str, str]]:
        fields = ("said", "right", "type", "why", "outcome")
        return [{name: getattr(correction, name) for name in fields} for correction in self.corrections]

    def as_text(self) -> str:
        """For a channel that has only plain text, such as `rasa shell`."""
        return "\n".join(f'- You said "{c.said}". We say "{c.right}". {c.why}'.rstrip() for c in self.corrections)
