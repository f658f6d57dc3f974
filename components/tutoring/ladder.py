"""The feedback ladder: from where the lesson stands and what was heard and meant, to the tutor's move.

It runs no model. Without a role-play it gives feedback only, and leaves the answering to someone else's Rasa stories.
"""

from dataclasses import dataclass

from msgspec.structs import replace

from components.learner_language.analysis import Analysis
from components.roleplay_script.roleplay import RolePlay
from components.turn_understanding.understanding import Understanding
from components.tutoring import feedback, helping, script
from components.tutoring.lesson import (
    TURNS_BETWEEN_CORRECTIONS,
    Correction,
    Lesson,
    Profile,
    Prompted,
    Result,
    TutorTurn,
)
from components.tutoring.phrases import asks, error_in_clause, quotable
from components.tutoring.replies import Replies
from components.tutoring.wording import joined, wording

MAX_REMEMBERED = 30
SILENCES_BEFORE_TELLING = 2


def opening(roleplay: RolePlay, profile: Profile) -> Result:
    lesson, line = script.arrive(Lesson(profile), roleplay, 0)
    return _closed(replace(lesson, last_said=line), TutorTurn("continue", line))


def respond(
    lesson: Lesson, roleplay: RolePlay | None, heard: Analysis, understood: Understanding, default_level: str = "A2"
) -> Result:
    turn = _Turn(replace(lesson, turn=lesson.turn + 1), roleplay, heard, understood, default_level)
    lesson, move = turn.answers_the_prompt() or turn.is_about_the_lesson() or turn.has_an_error() or turn.carry_on()
    return _closed(lesson, move if move.understood else replace(move, understood=understood))


def _closed(lesson: Lesson, move: TutorTurn) -> Result:
    if not lesson.done:
        return lesson, move
    summary = script.summary(lesson)
    return lesson, replace(move, say=joined(move.say, summary), summary=summary)


def _recorded(lesson: Lesson, correction: Correction) -> Lesson:
    profile = lesson.profile
    errors, prompts = (
        profile.errors | {correction.type: profile.errors.get(correction.type, 0) + 1},
        dict(profile.prompts),
    )
    if correction.prompt:
        fixed, tried = prompts.get(correction.prompt, (0, 0))
        prompts[correction.prompt] = (fixed + (correction.outcome == "fixed"), tried + 1)
    corrections = (*lesson.corrections, correction)[-MAX_REMEMBERED:]
    return replace(lesson, profile=replace(profile, errors=errors, prompts=prompts), corrections=corrections)


@dataclass
class _Turn:
    lesson: Lesson
    roleplay: RolePlay | None
    heard: Analysis
    understood: Understanding
    default_level: str

    @property
    def level(self) -> str:
        return self.lesson.profile.settings.level or (self.roleplay.level if self.roleplay else self.default_level)

    def line(self, name: str) -> str:
        return wording().line(name, self.lesson.turn)

    def replied(self, lesson: Lesson, understood: Understanding, move: TutorTurn) -> Result:
        """The move, followed by the role-play's reply."""
        words = lesson.prompted.sentence if lesson.prompted else [word.shown for word in self.heard.fluent_words]
        lesson, move = replace(lesson, prompted=None), replace(move, understood=understood)
        if not self.roleplay:
            return lesson, move
        lesson, reply = Replies(lesson, self.roleplay).to(understood, asks(words))
        # Praise or a correction names the move, unless the tutor goes on to ask what was meant.
        named = reply if move.move == "continue" and (reply.move == "confirm" or not move.say) else move
        # A turn that was prompted is listed as not understood by its own words, not by its retry's.
        unknown = reply.not_understood and not self.lesson.prompted
        say = joined(move.say, reply.say)
        return lesson, replace(
            move, move=named.move, method=named.method or reply.method, say=say, not_understood=unknown
        )

    def latest(self, prompted: Prompted, mends_it: bool) -> Understanding:
        """A retry is often a part only, so the first turn's meaning stands unless the learner plainly changes it."""
        first, now = prompted.understanding, self.understood.acted_on
        if not now or (now.answer is None and first.meaning):
            return first
        is_whole = len(self.heard.order) >= len(prompted.sentence) - 1
        if not first.acted_on:
            return self.understood if is_whole or (now.values and not mends_it) else first
        if now.values and not first.acted_on.includes(now):
            same_answer = (now.step, now.answer) == (first.acted_on.step, first.acted_on.answer)
            return replace(first, meaning=first.acted_on.updated(now)) if same_answer else self.understood
        changes_answer = not mends_it and not now.values and feedback.is_new(prompted, self.heard)
        return self.understood if changes_answer else first

    def reformulated(self, prompted: Prompted, understood: Understanding) -> Result:
        method, line = feedback.reformulation(prompted.fault, self.lesson.profile, self.level, self.lesson.turn)
        told = feedback.correction(prompted.fault, "told", prompted.method)
        if self.understood.kind == "why" and told.why:
            method, line = "explanation", wording().line("explanation", 0, right=told.right, why=told.why)
        return self.replied(_recorded(self.lesson, told), understood, TutorTurn("reformulate", line, method, told))

    def answers_the_prompt(self) -> Result | None:
        if not (prompted := self.lesson.prompted):
            return None
        uptake, act = feedback.uptake(prompted, self.heard), self.understood.act
        if uptake == "other" and (act in ("help", "thinking") or not self.heard.order):
            return self.stalls(prompted)
        rephrased = uptake == "other" and feedback.says_it_another_way(prompted, self.heard)
        understood = self.latest(prompted, mends_it=uptake != "other")
        if uptake != "fixed" and not rephrased:
            return self.reformulated(prompted, understood)
        fixed = feedback.correction(prompted.fault, "fixed", prompted.method)
        own = [quotable(word, not i) for i, word in enumerate(self.heard.fluent_words)]
        if rephrased or (0 <= len(own) - len(fixed.right.split()) <= 2 and not self.heard.doubtful):
            fixed = replace(fixed, right=feedback.as_said(own), why="" if rephrased else fixed.why)
        move = TutorTurn("continue", self.line("rephrased" if rephrased else "fixed"), correction=fixed)
        return self.replied(_recorded(self.lesson, fixed), understood, move)

    def stalls(self, prompted: Prompted) -> Result:
        """After a prompt, the learner is silent or asks for something. One who cannot mend the error is told."""
        lesson, kind = self.lesson, self.understood.kind
        if kind == "misheard":
            move = TutorTurn("help", self.line("misheard"), "misheard", withdraws=prompted.fault.turn)
            return self.replied(lesson, prompted.understanding, move)
        if kind in helping.SAYING_AGAIN:
            return helping.said_again(kind, lesson, prompted.line)
        if kind == "meaning" and self.roleplay:
            return helping.explained(self.understood.about, Replies(lesson, self.roleplay), prompted.line)
        if kind == "thinking" and self.heard.order:
            return lesson, TutorTurn("bridge", self.line("wait"), "wait")
        if kind == "silence" and self.roleplay and prompted.silences < SILENCES_BEFORE_TELLING:
            move = TutorTurn("retry", joined(self.line("not_heard"), prompted.line), "not heard")
            return replace(lesson, prompted=replace(prompted, silences=prompted.silences + 1)), move
        return self.reformulated(prompted, prompted.understanding)

    def is_about_the_lesson(self) -> Result | None:
        """Such a turn is not corrected, and nor is one that makes no sense."""
        if not self.roleplay or self.understood.act not in ("help", "thinking", "unrelated"):
            return None
        replies = Replies(self.lesson, self.roleplay)
        if self.understood.act == "unrelated":
            return replies.to(self.understood)
        return helping.helped(self.understood, replies, self.heard.fluent)

    def credited(self) -> Lesson:
        return replace(
            self.lesson,
            self_corrections=(*self.lesson.self_corrections, *self.heard.self_corrections)[-MAX_REMEMBERED:],
        )

    def has_an_error(self) -> Result | None:
        lesson, mended, understood = self.credited(), self.heard.self_corrections, self.understood
        if not (error := feedback.error_to_raise(self.heard, self.roleplay, lesson.profile)):
            return None
        fault = error_in_clause(self.heard, error, lesson.turn)
        rest = TURNS_BETWEEN_CORRECTIONS.get(lesson.profile.settings.correct)
        if rest is None or lesson.answers_since_correction < rest:
            noted = feedback.correction(fault, "noted")
            lesson = replace(_recorded(lesson, noted), answers_since_correction=lesson.answers_since_correction + 1)
            return self.replied(
                lesson, understood, TutorTurn("continue", "", correction=noted, self_corrections=mended)
            )
        method, line = feedback.prompt(
            fault, lesson.profile, self.level, sum(lesson.profile.errors.values()), len(self.heard.order)
        )
        prompted = Prompted(fault, tuple(self.heard.fluent_keys), error, method, line, understood=understood)
        unknown = understood.act in ("unsure", "unlisted", "refusal", "aside")
        move = TutorTurn("prompt", line, method, self_corrections=mended, not_understood=unknown)
        return replace(lesson, prompted=prompted, answers_since_correction=0), move

    def carry_on(self) -> Result:
        lesson, mended = self.credited(), self.heard.self_corrections
        lesson = replace(lesson, answers_since_correction=lesson.answers_since_correction + 1)
        praise = self.line("self_corrected") if mended and lesson.profile.settings.correct != "at-end" else ""
        return self.replied(lesson, self.understood, TutorTurn("continue", praise, self_corrections=mended))
