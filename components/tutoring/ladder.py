"""The feedback ladder: from where the lesson stands and what was heard, to the tutor's move.

Without a role-play, the ladder gives feedback only, and leaves the answering to someone else's Rasa stories.
"""

from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from components.answer_matching.matcher import Match, match
from components.learner_language.analysis import Analysis
from components.learner_language.word_classes import ARTICLES, CONJUNCTIONS, FUNCTION_WORDS
from components.tutoring import feedback, script
from components.tutoring.lesson import (
    TURNS_BETWEEN_CORRECTIONS,
    Correction,
    Lesson,
    Meaning,
    Profile,
    Prompted,
    TutorTurn,
)
from components.tutoring.phrases import fault_in, quotable
from components.tutoring.requests import Request, find_request, revised_choices
from components.tutoring.roleplay import RolePlay
from components.tutoring.wording import joined, wording

MISSES_BEFORE_MOVING_ON = 3
MAX_REMEMBERED = 30
TRAILS_OFF = 0.15

Result = tuple[Lesson, TutorTurn]


def opening(roleplay: RolePlay, profile: Profile) -> Result:
    lesson, line = script.arrive(Lesson(profile), roleplay, 0)
    return _closed(replace(lesson, last_said=line), TutorTurn("continue", line))


def respond(lesson: Lesson, roleplay: RolePlay | None, heard: Analysis, default_level: str = "A2") -> Result:
    turn = _Turn(replace(lesson, turn=lesson.turn + 1), roleplay, heard, default_level)
    lesson, move = (
        turn.nothing_heard()
        or turn.answers_the_prompt()
        or turn.revises_the_last_turn()
        or turn.asks_for_help()
        or turn.fits_no_answer()
        or turn.has_an_error()
        or turn.carry_on()
    )
    return _closed(lesson, move)


def understood(heard: Analysis, roleplay: RolePlay, lesson: Lesson) -> Match | None:
    """Errors must not hide the meaning, so the corrected words are tried too."""
    mended = heard.fluent_keys
    for error in reversed(heard.fluent_errors):
        mended = error.applied(mended) if error.confidence > 0.5 else mended
    texts = dict.fromkeys((" ".join(heard.fluent_keys), " ".join(mended)))
    matches = [found for text in texts if text and (found := match(text, roleplay, lesson.step, lesson.choices))]
    return max(matches, key=lambda found: found.score, default=None)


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
    default_level: str

    @property
    def level(self) -> str:
        return self.lesson.profile.settings.level or (self.roleplay.level if self.roleplay else self.default_level)

    @cached_property
    def match(self) -> Match | None:
        return understood(self.heard, self.roleplay, self.lesson) if self.roleplay else None

    @cached_property
    def meaning(self) -> Meaning | None:
        return Meaning(self.lesson.step, self.match.answer, self.match.choices) if self.match else None

    @cached_property
    def request(self) -> Request | None:
        request = find_request(self.heard, self.roleplay)
        fits_an_example_better = (
            request and self.match and self.match.score > request.score and not self.lesson.prompted
        )
        return None if fits_an_example_better else request

    def line(self, name: str, **values: str) -> str:
        return wording().line(name, self.lesson.turn, **values)

    def example(self, begun: str = "") -> str:
        text = script.example(self.lesson, self.roleplay, begun) if self.roleplay else None
        return self.line("example", example=text) if text else self.line("anything")

    def answered(self, lesson: Lesson, meaning: Meaning | None, move: TutorTurn) -> Result:
        """The move, followed by the role-play's answer."""
        lesson, reply = replace(lesson, prompted=None), ""
        if self.roleplay and meaning:
            lesson, reply = script.respond_to(meaning, lesson, self.roleplay)
        return lesson, replace(move, say=joined(move.say, reply))

    def missed(self, move: TutorTurn) -> Result:
        """Nobody stays stuck: the third miss moves the role-play on."""
        lesson = replace(self.lesson, misses=self.lesson.misses + 1)
        if lesson.misses < MISSES_BEFORE_MOVING_ON or not self.roleplay:
            return lesson, move
        if lesson.prompted:
            return self.reformulated(lesson.prompted)
        answers, way = self.roleplay.steps[lesson.step].answers, self.roleplay.way_on(lesson.step)
        meaning = Meaning(lesson.step, answers.index(way) if way else None)
        lesson, line = script.respond_to(meaning, lesson, self.roleplay, with_reply=False)
        return lesson, replace(move, say=joined(self.line("move_on"), line), method="move on")

    def reformulated(self, prompted: Prompted) -> Result:
        method, line = feedback.reformulation(prompted.fault, self.lesson.profile, self.level, self.lesson.turn)
        told = feedback.correction(prompted.fault, "told", prompted.method)
        return self.answered(
            _recorded(self.lesson, told), self.latest(prompted), TutorTurn("reformulate", line, method, told)
        )

    def latest(self, prompted: Prompted) -> Meaning | None:
        """A learner may change their order while mending it."""
        first, now = prompted.meaning, self.meaning
        if first and now and now.answer == first.answer:
            return replace(first, choices=first.choices | now.choices)
        return now if first and now and not now.choices.items() <= first.choices.items() else first

    def nothing_heard(self) -> Result | None:
        if not self.roleplay or self.heard.order or (self.heard.words and self.request):
            return None
        if self.heard.words and not self.lesson.prompted:  # Only "um": they are stuck, not silent.
            return self.missed(TutorTurn("bridge", joined(self.line("go_on"), self.example()), "example"))
        if self.heard.words and self.lesson.prompted:
            return self.reformulated(self.lesson.prompted)
        again = self.lesson.prompted.line if self.lesson.prompted else script.question_alone(self.lesson, self.roleplay)
        return self.missed(TutorTurn("retry", joined(self.line("not_heard"), again), "not heard"))

    def answers_the_prompt(self) -> Result | None:
        if not (prompted := self.lesson.prompted):
            return None
        uptake, kind = feedback.uptake(prompted, self.heard), self.request.kind if self.request else None
        if uptake == "other" and kind == "misheard":
            move = TutorTurn("help", self.line("misheard"), "misheard", withdraws=prompted.fault.turn)
            return self.answered(self.lesson, prompted.meaning, move)
        if uptake == "other" and kind in ("repeat", "slower", "meaning"):
            return None
        rephrased = uptake == "other" and not kind and feedback.says_it_another_way(prompted, self.heard)
        if uptake != "fixed" and not rephrased:
            return self.reformulated(prompted)
        fixed = feedback.correction(prompted.fault, "fixed", prompted.method)
        own = [quotable(word, not i) for i, word in enumerate(self.heard.fluent_words)]
        if rephrased or (0 <= len(own) - len(fixed.right.split()) <= 2 and not self.heard.doubtful):
            fixed = replace(fixed, right=feedback.as_said(own), why="" if rephrased else fixed.why)
        move = TutorTurn("continue", self.line("rephrased" if rephrased else "fixed"), correction=fixed)
        return self.answered(_recorded(self.lesson, fixed), self.latest(prompted), move)

    def revises_the_last_turn(self) -> Result | None:
        last = self.lesson.answered
        if not self.roleplay or not last or not (changed := revised_choices(self.heard, self.roleplay, last)):
            return None
        if (
            self.match
            and self.match.choices
            and not {"meant", "mean", "sorry", "instead"} & {w.key for w in self.heard.words}
        ):
            return None  # This step asks for such a choice too.
        move = TutorTurn("continue", self.line("revised"), "revision")
        return self.answered(self.lesson, replace(last, choices=last.choices | changed), move)

    def asks_for_help(self) -> Result | None:
        lesson, roleplay = self.lesson, self.roleplay
        if not (roleplay or lesson.prompted):
            return None
        if not (request := self.request):
            return self.trails_off()
        ask = lesson.prompted.line if lesson.prompted else script.question_alone(lesson, roleplay) if roleplay else ""
        whole = ask if lesson.prompted else lesson.last_said or ask
        match request.kind:
            case "repeat":
                return lesson, TutorTurn("help", whole, "repeat")
            case "slower":
                return replace(lesson, slow=True), TutorTurn("help", joined(self.line("slower"), whole), "slower")
            case "meaning" if roleplay and request.about:
                line = self.line("meaning", word=request.about, meaning=roleplay.words[request.about])
                return lesson, TutorTurn("help", joined(line, ask), "meaning", word_needed=request.about)
            case "meaning":
                return lesson, TutorTurn("help", joined(self.line("meaning_unknown"), self.example()), "meaning")
            case "word" | "form" if request.about:
                line = self.line(f"{request.kind}_found", word=request.about)
                return lesson, TutorTurn("bridge", line, request.kind, word_needed=request.about)
            case "word":
                return self.missed(TutorTurn("bridge", joined(self.line("word_unknown"), self.example()), "example"))
            case "misheard":
                return self.takes_it_back()
        return self.missed(TutorTurn("help", joined(ask, self.example()), "example"))

    def trails_off(self) -> Result | None:
        """The sentence was never finished, and what there is of it is no answer."""
        dangles = self.heard.fluent_keys[-1] in ARTICLES | CONJUNCTIONS | {"to", "my"} and len(self.heard.order) < 5
        if self.heard.complete >= 0.5 or (
            self.match and (self.match.choices or not (dangles and self.heard.complete < TRAILS_OFF))
        ):
            return None
        leads_on = self.heard.complete < TRAILS_OFF and self.heard.fluent_keys[-1] in FUNCTION_WORDS | {"like", "want"}
        if self.heard.words[-1].conf is None and not leads_on:
            return None  # Whoever types has pressed Enter.
        return self.missed(TutorTurn("bridge", joined(self.line("go_on"), self.example(self.heard.fluent)), "example"))

    def takes_it_back(self) -> Result:
        """Withdraw a correction just given; with none, it was the answer that we misheard, so ask again."""
        lesson, last = self.lesson, self.lesson.corrections[-1:]
        withdraws = None
        if last and lesson.answers_since_correction == 0:
            errors = lesson.profile.errors | {last[0].type: lesson.profile.errors[last[0].type] - 1}
            lesson = replace(
                lesson, corrections=lesson.corrections[:-1], profile=replace(lesson.profile, errors=errors)
            )
            lesson, withdraws = replace(lesson, answers_since_correction=1), last[0].turn
        elif lesson.answered and not lesson.misses:
            choices = {name: value for name, value in lesson.choices.items() if name not in lesson.answered.choices}
            lesson = replace(lesson, step=lesson.answered.step, choices=choices, answered=None)
        ask = script.question(lesson, self.roleplay) if self.roleplay else ""
        return replace(lesson, last_said=ask), TutorTurn(
            "help", joined(self.line("misheard"), ask), "misheard", withdraws=withdraws
        )

    def fits_no_answer(self) -> Result | None:
        if self.match or not self.roleplay:
            return None
        again = self.example() if self.lesson.misses else script.question_alone(self.lesson, self.roleplay)
        line = joined(self.line("not_understood"), again)
        return self.missed(TutorTurn("retry", line, "not understood", not_understood=True))

    def credited(self) -> Lesson:
        return replace(
            self.lesson,
            self_corrections=(*self.lesson.self_corrections, *self.heard.self_corrections)[-MAX_REMEMBERED:],
        )

    def has_an_error(self) -> Result | None:
        lesson, mended = self.credited(), self.heard.self_corrections
        if not (error := feedback.error_to_raise(self.heard, self.roleplay, lesson.profile)):
            return None
        fault = fault_in(self.heard, error, lesson.turn)
        rest = TURNS_BETWEEN_CORRECTIONS.get(lesson.profile.settings.correct)
        if rest is None or lesson.answers_since_correction < rest:
            noted = feedback.correction(fault, "noted")
            lesson = replace(_recorded(lesson, noted), answers_since_correction=lesson.answers_since_correction + 1)
            return self.answered(
                lesson, self.meaning, TutorTurn("continue", "", correction=noted, self_corrections=mended)
            )
        method, line = feedback.prompt(
            fault, lesson.profile, self.level, sum(lesson.profile.errors.values()), len(self.heard.order)
        )
        prompted = Prompted(fault, tuple(self.heard.fluent_keys), error, method, line, self.meaning)
        lesson = replace(lesson, prompted=prompted, misses=0, answers_since_correction=0)
        return lesson, TutorTurn("prompt", line, method, self_corrections=mended)

    def carry_on(self) -> Result:
        lesson, mended = self.credited(), self.heard.self_corrections
        lesson = replace(lesson, answers_since_correction=lesson.answers_since_correction + 1)
        praise = self.line("self_corrected") if mended and lesson.profile.settings.correct != "at-end" else ""
        return self.answered(lesson, self.meaning, TutorTurn("continue", praise, self_corrections=mended))
