"""The tutor's reply, in role, to each thing that a learner may mean. Grammar is the ladder's concern."""

from dataclasses import dataclass

from msgspec.structs import replace

from components.learner_language.inflection import inflect
from components.roleplay_script.meaning import Meaning, in_a_list
from components.roleplay_script.roleplay import PLACEHOLDER, RolePlay, openings
from components.turn_understanding.understanding import Pending, Understanding
from components.tutoring import script
from components.tutoring.lesson import Leaving, Lesson, Result, TutorTurn
from components.tutoring.wording import joined, wording

MISSES_BEFORE_MOVING_ON = 3
MAX_OFFERED, MAX_OFFERED_ANSWERS = 7, 3


@dataclass(frozen=True)
class Replies:
    lesson: Lesson
    roleplay: RolePlay

    def line(self, name: str, **values: str) -> str:
        return wording().line(name, self.lesson.turn, **values)

    @property
    def question(self) -> str:
        """What the tutor is waiting for an answer to."""
        return self.lesson.pending.line if self.lesson.pending else script.question_alone(self.lesson, self.roleplay)

    def example(self, begun: str = "") -> str:
        text = script.example(self.lesson, self.roleplay, begun)
        return self.line("example", example=text) if text else self.line("anything")

    def missed(self, move: TutorTurn, example: bool = True) -> Result:
        """Nobody stays stuck: the second miss also gets an example, and the third moves the role-play on."""
        lesson = replace(self.lesson, misses=self.lesson.misses + 1, follow_up="")
        if lesson.misses < MISSES_BEFORE_MOVING_ON:
            # A check that went unanswered is dropped, but a value is asked for until it comes.
            lesson = replace(lesson, pending=lesson.pending if lesson.pending and lesson.pending.missing else None)
            return lesson, replace(move, say=joined(move.say, self.example() if example and lesson.misses > 1 else ""))
        meaning = script.proposal(lesson, self.roleplay)
        values = in_a_list(list(meaning.choices.values()))
        lesson, line = script.respond_to(meaning, replace(lesson, pending=None), self.roleplay, instead="")
        lesson = replace(lesson, goals_met=self.lesson.goals_met)  # It was the tutor who answered.
        opening = self.line("move_on_with", values=values) if values else self.line("move_on")
        return lesson, replace(move, say=joined(opening, line), method="move on")

    def to(self, understood: Understanding, is_question: bool = False) -> Result:
        """For every act but `help` and `thinking`."""
        lesson, meaning = self.lesson, understood.meaning
        if meaning and understood.act == "unsure":
            return self._confirm(meaning)
        if meaning and understood.about:
            line = self._which(understood.about)
            return self._ask(Pending(line, meaning, understood.about), TutorTurn("confirm", line, "which"))
        if meaning:
            word = self.line(f"{understood.reaction}_news") if understood.reaction else None
            lesson, line = script.respond_to(meaning, replace(lesson, pending=None), self.roleplay, word)
            if understood.reaction == "bad" and not lesson.done and not lesson.skipped:
                line = joined(word, script.question_after_bad_news(lesson, self.roleplay))
            if understood.act == "revision":
                return lesson, TutorTurn("continue", joined(self.line("revised"), line), "revision")
            return lesson, TutorTurn("continue", line)
        if side := understood.side_answer:
            line = side.reply if side.reply.endswith("?") and not lesson.pending else joined(side.reply, self.question)
            return script.with_goals(lesson, side.goal), TutorTurn("continue", line, "anytime")
        if understood.kind in ("greeting", "thanks"):
            return lesson, TutorTurn("retry", joined(self.line(understood.kind), self.question), understood.act)
        if understood.kind == "goodbye":
            return self.asks_before("stop")
        refused = understood.refused
        if lesson.pending and not lesson.pending.missing:
            checked = tuple(value.value for values in lesson.pending.meaning.values.values() for value in values)
            refused = checked if understood.kind == "denial" and len(checked) == 1 else refused
            lesson = replace(lesson, pending=None)
        lesson = replace(lesson, refused=tuple(dict.fromkeys((*lesson.refused, *refused))))
        return Replies(lesson, self.roleplay)._no_answer(understood, is_question)

    @property
    def _awaits_a_detail(self) -> bool:
        pending, answers = self.lesson.pending, self.roleplay.steps[self.lesson.step].answers
        awaited = {pending.missing} if pending else {name for answer in answers for name in answer.choices}
        return bool(awaited) and awaited <= self.roleplay.details.keys()

    def _no_answer(self, understood: Understanding, is_question: bool) -> Result:
        act, kind = understood.act, understood.kind
        if kind == "silence":
            return self.missed(TutorTurn("retry", joined(self.line("not_heard"), self.question), "not heard"))
        # Where anything is on offer, an answer's words were not understood, unless it plainly asks for another thing.
        if act == "unlisted" and self._awaits_a_detail and not (is_question and understood.confidence > 0.5):
            move = TutorTurn("retry", joined(self.line("not_caught"), self.question), act, not_understood=True)
            return self.missed(move)
        if act == "unlisted":
            offer, gives_examples = self._offer()
            move = TutorTurn("retry", joined(self.line("unlisted"), offer), act, not_understood=True)
            return self.missed(move, example=not gives_examples)
        if kind in ("again", "denial"):
            return self.missed(TutorTurn("retry", joined(self.line(kind), self.question), act))
        name = "foreign" if kind == "foreign" else "not_understood" if act == "unrelated" else act
        line = joined(self.line("aside_question" if act == "aside" and is_question else name), self.question)
        method = "not understood" if act == "unrelated" else act
        return self.missed(TutorTurn("retry", line, method, not_understood=True))

    def asks_before(self, leaving: Leaving) -> Result:
        line = wording().line(f"confirm_{leaving}", 0)
        return replace(self.lesson, leaving=leaving), TutorTurn("confirm", line, leaving)

    def _which(self, name: str) -> str:
        if not (kind := self.roleplay.details.get(name)):
            return self.line("which", values=self._values(name))
        words = name.replace("_", " ").replace("-", " ")
        if kind == "number" and (words != inflect(words, "NN") and words == inflect(words, "NNS")):
            return self.line("how_many", things=words)
        if kind in ("date", "time") and list(self.roleplay.details.values()).count(kind) == 1:
            return self.line(f"which_{kind}")
        is_named = kind not in ("date", "time") or {kind, "day"} & {*words.split()}
        return self.line("which_detail", detail=words if is_named else f"{words} {kind}")

    def _values(self, choice: str, most: int = MAX_OFFERED) -> str:
        return in_a_list(script.on_offer(self.lesson, self.roleplay, choice)[:most], "or")

    def _offer(self) -> tuple[str, bool]:
        """What there is at this step: its values, or else its ways on; and whether those are examples already."""
        lesson, exits = self.lesson, self.roleplay.exits(self.lesson.step)
        onward = [answer for answer, target in exits if answer and answer.examples and target != lesson.step]
        named = PLACEHOLDER.findall(" ".join(text for answer in onward for text in answer.examples))
        choices = dict.fromkeys(name for name in named if name in self.roleplay.choices)
        if lesson.pending:
            return lesson.pending.line, False
        if choices:
            most = max(2, MAX_OFFERED // len(choices) + (len(choices) > 1))
            lists = list(dict.fromkeys(self._values(choice, most) for choice in choices))
            return self.line("offer", values="; and ".join(lists[:MAX_OFFERED_ANSWERS])), False
        if not onward:
            return self.question, False
        first, *others = (self.roleplay.fill(answer.examples[0], {}) for answer in onward[:MAX_OFFERED_ANSWERS])
        return joined(self.line("example", example=first), *(self.line("or", example=text) for text in others)), True

    def _confirm(self, meaning: Meaning) -> Result:
        answer, answers = meaning.answer_in(self.roleplay), self.roleplay.steps[meaning.step].answers
        assert answer
        move = TutorTurn("confirm", "", not_understood=meaning.step == self.lesson.step)
        sides = openings(answer.examples) & {"yes", "no"}
        other_side = any(openings(other.examples) & ({"yes", "no"} - sides) for other in answers)
        if meaning.choices:
            line = self.line("confirm_values", values=in_a_list(list(meaning.choices.values())))
        elif sides and other_side and meaning.step == self.lesson.step:
            # Nobody knows what "no" means after "Do you mean no?", so the step's own yes and no settle it.
            line = joined(self.line("yes_or_no"), script.question_alone(self.lesson, self.roleplay))
            return self._ask(None, replace(move, say=line, method="yes or no"))
        else:
            plain = [text for text in answer.examples if not PLACEHOLDER.search(text)]
            text = min(plain, key=lambda text: bool(openings([text]) & {"yes", "no"}))
            line = self.line("confirm_answer", example=text.rstrip(".!? "))
        return self._ask(Pending(line, meaning), replace(move, say=line))

    def _ask(self, pending: Pending | None, move: TutorTurn) -> Result:
        """A first question is the tutor's doubt, not the learner's miss. Later ones count, so that they end."""
        before = self.lesson.pending
        progress = bool(pending and pending.missing and (not before or before.missing != pending.missing))
        misses = self.lesson.misses + (self.lesson.checked and not progress)
        if misses >= MISSES_BEFORE_MOVING_ON:
            return self.missed(replace(move, move="retry"))
        return replace(self.lesson, pending=pending, misses=misses, checked=True, follow_up=""), move
