"""The turn after a prompt: credit for what the learner mended, and the form of what they did not."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

from msgspec.structs import replace

from components.learner_language.analysis import GrammarError
from components.learner_language.mending import contains
from components.learner_language.words import plain
from components.turn_understanding.understanding import Retry, Understanding
from components.tutoring import feedback, helping, noting
from components.tutoring.lesson import Correction, Leaving, Lesson, Outcome, Prompted, Result, TutorTurn
from components.tutoring.phrases import as_text
from components.tutoring.replies import Replies
from components.tutoring.turn import LearnersTurn
from components.tutoring.wording import joined

SILENCES_BEFORE_TELLING = 2
CHANGE_OF_MIND = {"actually", "instead", "rather", "changed"}


def _edit(words: list[str], error: GrammarError) -> tuple[str, str]:
    """What tells an error that is made again from a new one."""
    return " ".join(words[error.start : max(error.end, error.start + 1)]), error.correction


@dataclass
class Retrying:
    turn: LearnersTurn
    prompted: Prompted

    @property
    def retry(self) -> Retry:
        return self.turn.understood.retry or Retry("other")

    @cached_property
    def repeated(self) -> dict[int, Correction]:
        """Those of this turn's errors that the first try had too, each with the first try's."""
        first, now = self.prompted.whole_turn, self.turn.heard
        at = dict(self.prompted.noted) or {first.error.start: self.own}
        earlier = {_edit(first.keys, e): at[e.start] for e in (first.error, *first.others) if e.start in at}
        edits = {number: _edit(now.fluent_keys, now.fluent_errors[number]) for number in self.turn.faults}
        return {number: earlier[edit] for number, edit in edits.items() if edit in earlier}

    @cached_property
    def own(self) -> Correction:
        prompted = self.prompted
        noted = dict(prompted.noted).get(prompted.error.start) or feedback.correction(prompted.fault, self.turn.level)
        return replace(noted, prompt=prompted.method)

    @property
    def new_errors(self) -> list[Correction]:
        """A failed try at the same place is still the first error."""
        fresh = (number for number in self.turn.errors if number not in self.repeated)
        failed = self.retry.outcome == "wrong"
        return [self.turn.errors[n] for n in fresh if not (failed and self.turn.errors[n].type == self.own.type)]

    def respond(self) -> Result:
        turn, outcome = self.turn, self.retry.outcome
        asks_for_help = turn.understood.act in ("help", "thinking") and outcome in ("other", "changed")
        if asks_for_help or not turn.heard.order:
            return self._stalls()
        understood = self._meant()
        if outcome in ("fixed", "rephrased"):
            return self._credited(understood)
        if outcome == "changed" and understood.acted_on and understood != self.prompted.understanding:
            return self._ended("noted", understood, TutorTurn("continue", turn.line("revised")))
        return self._told(understood)

    def _meant(self) -> Understanding:
        """A retry is often a part only, so the first turn's meaning stands unless the learner plainly changes it."""
        first, latest, said = self.prompted.understanding, self.turn.understood, self.turn.heard.fluent_keys
        now, outcome = latest.acted_on, self.retry.outcome
        if outcome == "changed" and (
            latest.act in ("refusal", "unlisted") or (latest.act == "unsure" and latest.meaning != first.meaning)
        ):
            return latest
        if not now or (now.answer is None and first.meaning):
            return first
        if not first.acted_on:
            is_whole = len(said) >= len(self.prompted.sentence) - 1
            return latest if is_whole or (now.values and outcome in ("other", "changed")) else first
        same_answer = (now.step, now.answer) == (first.acted_on.step, first.acted_on.answer)
        if now.values and not first.acted_on.includes(now):
            return replace(first, meaning=first.acted_on.updated(now)) if same_answer else latest
        is_new = len(said) > 1 and not contains([plain(word) for word in self.prompted.sentence], said)
        if same_answer or now.values or not is_new or outcome not in ("other", "changed"):
            return first
        # "You not should go", retried as "You should go", may be a slip and not a new answer.
        slipped = self.own.type == "negation" and not CHANGE_OF_MIND & set(said) and said[0] not in ("yes", "no")
        has_examples = self.turn.roleplay and (answer := now.answer_in(self.turn.roleplay)) and answer.examples
        return (replace(latest, act="unsure") if has_examples else first) if slipped else latest

    def _ended(
        self, outcome: Outcome, understood: Understanding, move: TutorTurn, spoken_of: Correction | None = None
    ) -> Result:
        """`spoken_of` is another error of this turn or the first, whose form the tutor has just given."""
        own, retry = replace(self.own, outcome=outcome), self.retry
        if retry.words and outcome == "fixed":
            right = as_text(retry.words)
            own = replace(
                own, right=right, why=own.why if contains(list(map(plain, retry.words)), self._our_form) else ""
            )
        if spoken_of and spoken_of.key == own.key:
            own = replace(own, right=spoken_of.right)
        outcomes = [own]
        for start, other in self.prompted.noted:
            same_clause = other.said == own.said and other.key != own.key
            if start in retry.also_mended or (same_clause and retry.whole):
                outcomes.append(replace(other, outcome="fixed", right=own.right if same_clause else other.right))
            elif (same_clause and move.move == "reformulate") or (spoken_of and other.key == spoken_of.key):
                outcomes.append(replace(other, outcome="told"))
        found = [replace(e, outcome="told") if spoken_of and e.said == spoken_of.said else e for e in self.new_errors]
        lesson = noting.remembered(noting.settled(noting.noted(self.turn.lesson, found), outcomes), own)
        lesson = replace(lesson, explainable=spoken_of or (own if own.why else self.own))
        return self.turn.replied(lesson, understood, replace(move, correction=own, errors=(*outcomes, *found)))

    @property
    def _our_form(self) -> list[str]:
        error, keys = self.prompted.fault.error, self.prompted.fault.keys
        return error.applied(keys)[max(0, error.start - 1) : error.start + len(error.correction.split()) + 1]

    def _credited(self, understood: Understanding) -> Result:
        turn = self.turn
        if turn.is_right:
            praise = turn.line("fixed" if self.retry.outcome == "fixed" else "rephrased")
            return self._ended("fixed", understood, TutorTurn("continue", praise))
        if not turn.errors:
            return self._ended("fixed", understood, TutorTurn("continue", turn.line("acknowledged")))
        return self._partly("fixed", understood)

    def _partly(self, outcome: Outcome, understood: Understanding) -> Result:
        """The form is given in the retry's own words, which have the learner's fix in them."""
        turn = self.turn
        number = max(turn.faults, key=lambda number: turn.faults[number].error.confidence)
        left = turn.errors[number]
        move = TutorTurn("reformulate", joined(turn.line("partly"), feedback.explanation(left)), "partly")
        first = self.repeated.get(number)
        return self._ended(
            outcome, understood, move, replace(left, turn=first.turn, number=first.number) if first else left
        )

    def _told(self, understood: Understanding) -> Result:
        turn, lesson = self.turn, self.turn.lesson
        if self.retry.mended_another and any(first.key == self.own.key for first in self.repeated.values()):
            return self._partly("told", understood)
        if turn.understood.kind == "why" or self.retry.mended_another:
            method, line = "explanation", feedback.explanation(self.own)
        else:
            method, line = feedback.reformulation(
                self.prompted.fault, self.own, lesson.profile, turn.level, lesson.turn
            )
        if self.retry.mended_another:
            method, line = "partly", joined(turn.line("partly"), line)
        return self._ended("told", understood, TutorTurn("reformulate", line, method))

    def _stalls(self) -> Result:
        """The learner is silent or asks for something. One who cannot mend the error is told."""
        turn, prompted, lesson, kind = self.turn, self.prompted, self.turn.lesson, self.turn.understood.kind
        if kind == "misheard" and turn.roleplay:
            return helping.taken_back(lesson, turn.roleplay)
        if kind == "misheard":  # The project's own story goes on from the turn as it was heard.
            before = replace(lesson.undo.lesson, turn=lesson.turn) if lesson.undo else lesson
            move = TutorTurn("help", turn.line("misheard"), "misheard", undoes=(prompted.fault.turn,))
            return turn.replied(before, prompted.understanding, move)
        if kind in helping.SAYING_AGAIN:
            return self._waits(helping.said_again(kind, lesson, lesson.last_said or prompted.line))
        if kind == "meaning" and turn.roleplay:
            return self._waits(helping.explained(turn.understood.about, Replies(lesson, turn.roleplay), prompted.line))
        if kind in ("stop", "restart", "switch") and turn.roleplay:
            lesson = replace(noting.remembered(lesson, replace(self.own, prompt=None)), prompted=None)
            return Replies(lesson, turn.roleplay).asks_before(cast(Leaving, kind))
        if kind == "thinking" and turn.heard.order:
            return self._waits((lesson, TutorTurn("bridge", turn.line("wait"), "wait")))
        if kind == "silence" and turn.roleplay and prompted.silences < SILENCES_BEFORE_TELLING:
            move = TutorTurn("retry", joined(turn.line("not_heard"), prompted.line), "not heard")
            return replace(lesson, prompted=replace(prompted, silences=prompted.silences + 1)), move
        return self._told(prompted.understanding)

    def _waits(self, result: tuple[Lesson, TutorTurn]) -> Result:
        return noting.noted(result[0], self.new_errors), replace(result[1], errors=tuple(self.new_errors))
