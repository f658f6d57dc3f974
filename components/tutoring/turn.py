"""One learner's turn as the ladder sees it, and what all its rungs share."""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from components.learner_language.analysis import Analysis
from components.learner_language.faults import LIKELY, ErrorInClause, corrected, error_in_clause
from components.learner_language.questions import asks
from components.roleplay_script.roleplay import RolePlay
from components.turn_understanding.understanding import Understanding
from components.tutoring import feedback, script, targets
from components.tutoring.lesson import Correction, Lesson, Result, TutorTurn
from components.tutoring.phrases import mended_text
from components.tutoring.replies import Replies
from components.tutoring.wording import joined, wording


@dataclass
class LearnersTurn:
    lesson: Lesson
    roleplay: RolePlay | None
    heard: Analysis
    understood: Understanding
    default_level: str

    @property
    def level(self) -> str:
        return self.lesson.profile.settings.level or (self.roleplay.level if self.roleplay else self.default_level)

    @property
    def is_right(self) -> bool:
        """Only such a turn is praised."""
        return not any(error.raised or error.confidence >= LIKELY for error in self.heard.errors)

    @cached_property
    def faults(self) -> dict[int, ErrorInClause]:
        """The sure errors, by their numbers. Another language has none, and nor has a form that is being tried out."""
        understood, heard = self.understood, self.heard
        if understood.kind in ("foreign", "past", "participle", "plural", "comparative", "misheard"):
            return {}
        question = script.asked(self.lesson, self.roleplay) if self.roleplay else ""
        return {
            number: error_in_clause(heard, error, self.lesson.turn, question)
            for number, error in feedback.sure_errors(heard, self.roleplay).items()
            if not (understood.act == "thinking" and error.start >= len(heard.order) - 1)  # It is not finished yet.
        }

    @cached_property
    def errors(self) -> dict[int, Correction]:
        return {number: feedback.correction(fault, self.level, number) for number, fault in self.faults.items()}

    def line(self, name: str, **values: str) -> str:
        return wording().line(name, self.lesson.turn, **values)

    def replied(self, lesson: Lesson, understood: Understanding, move: TutorTurn) -> Result:
        """The move, followed by the role-play's reply."""
        if move.say and understood.reaction == "plain":  # "That's it! I see." is one word too many.
            understood = replace(understood, reaction=None)
        prompted, said = lesson.prompted, [word.shown for word in self.heard.fluent_words]
        lesson, move = replace(lesson, prompted=None), replace(move, understood=understood)
        if not self.roleplay:
            return lesson, move
        versions = [" ".join(said), mended_text(self.heard)]
        versions += [" ".join(corrected(prompted.sentence, (prompted.error, *prompted.others)))] if prompted else []
        if hint := targets.hint_for(versions, understood, lesson, self.roleplay):
            lesson, reply = replace(lesson, hinted=True), TutorTurn("help", hint, "hint")
        else:
            lesson, reply = Replies(lesson, self.roleplay).to(understood, asks(prompted.sentence if prompted else said))
        # Praise or a correction names the move, unless the tutor goes on to ask for something.
        named = reply if move.move == "continue" and (reply.move == "confirm" or hint or not move.say) else move
        # A turn that was prompted is listed as not understood by its own words, not by its retry's.
        unknown, say = reply.not_understood and not prompted, joined(move.say, reply.say)
        return lesson, replace(
            move, move=named.move, method=named.method or reply.method, say=say, not_understood=unknown
        )
