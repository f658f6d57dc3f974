"""When to speak. All times are on the audio's own clock."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from audio.sound import Samples
from audio.voice import Voice
from components.learner_language.analysis import Analysis
from components.learner_language.analyzer import shared_analyzer
from components.learner_language.word_classes import ARTICLES, CONJUNCTIONS, words_of
from components.learner_language.words import MAX_TURN_WORDS, Word, is_hesitation
from components.tutoring import feedback, ladder
from components.tutoring.lesson import Lesson
from components.tutoring.requests import find_request
from components.tutoring.roleplay import RolePlay
from rasa_bot.talk.hearing import Ears, Hearing
from rasa_bot.talk.mouth import speed_for

if TYPE_CHECKING:
    from rasa_bot.talk.tutor import Conversation

PROMPT_SECS = 0.8
SELF_CORRECTION_SECS = 2.0
CLEARLY_FITS, FITS_WELL, NEARLY_COMPLETE = 0.75, 0.5, 0.25
SHORT_WORDS, MAX_EXPECTED = 3, 24
# Shorter sounds with no words in them are coughs and chairs, and get no reply.
WORDLESS_SPEECH_SECS = 1.0
MAX_TURN_SECS = 240.0
LEADS_ON = ARTICLES | CONJUNCTIONS - {"so", "then", "when"} | words_of("my your our their")


@dataclass(frozen=True)
class Fit:
    """How the words stand to the lesson."""

    answers: bool
    """The tutor could respond to them."""
    clearly: bool
    """They are a whole answer, however short: "a tea"."""
    probably: bool = False
    """They are like one of the step's examples, and may well be finished."""
    expected: tuple[str, ...] = ()
    """If they fit nothing, the short answers that would."""


def _short_answers(roleplay: RolePlay, step: int) -> tuple[str, ...]:
    answers = roleplay.steps[step].answers
    names = [
        values[0] for answer in answers for choice in sorted(answer.choices) for values in roleplay.choices[choice]
    ]
    examples = [text.partition(", please")[0] for answer in answers for text in answer.examples if "{" not in text]
    phrases = [*names, *(name.partition(" ")[2] for name in names if name.partition(" ")[0] in ARTICLES), *examples]
    return tuple(dict.fromkeys(text for text in phrases if 0 < len(text.split()) <= SHORT_WORDS))[:MAX_EXPECTED]


def fit_of(heard: Analysis, roleplay: RolePlay, lesson: Lesson) -> Fit:
    if lesson.prompted and feedback.uptake(lesson.prompted, heard) == "fixed":
        # A learner who is saying the whole sentence again may pause after the mended word.
        return Fit(True, heard.fluent_keys == lesson.prompted.error.correction.split())
    request = find_request(heard, roleplay)
    if request:
        return Fit(True, request.kind not in ("word", "stuck") or bool(request.about))
    found = ladder.understood(heard, roleplay, lesson)
    if found is None:
        return Fit(
            bool(lesson.prompted), False, expected=() if lesson.prompted else _short_answers(roleplay, lesson.step)
        )
    short = (len(heard.order) <= SHORT_WORDS and bool(found.choices)) or found.score > 1
    # A sentence that fits well needs less to show that it is over.
    nearly = heard.complete >= NEARLY_COMPLETE
    return Fit(True, found.score >= CLEARLY_FITS and (short or nearly), found.score >= FITS_WELL and nearly)


def wait_secs(heard: Analysis, fit: Fit, patience_secs: float) -> float:
    last = heard.words[-1] if heard.words else None
    unfinished = last is None or is_hesitation(last.key) or last.key in LEADS_ON or not heard.order
    whole = heard.complete >= 0.5 or fit.clearly
    if unfinished or not (whole or fit.probably):
        return max(patience_secs, SELF_CORRECTION_SECS * bool(heard.errors))
    # A patient setting lengthens the window too. Words that fit nothing may be only the start of an answer.
    return (
        max(SELF_CORRECTION_SECS, 0.4 * patience_secs) if heard.errors or not (whole and fit.answers) else PROMPT_SECS
    )


@dataclass(frozen=True)
class Turn:
    words: tuple[Word, ...]
    waited_secs: float | None = None


class TurnTaker:
    def __init__(self, hearing: Hearing, patience_secs: float, fit: Callable[[Analysis], Fit]) -> None:
        self.hearing, self._patience_secs, self._fit = hearing, patience_secs, fit
        self.heard: Analysis | None = None
        """The turn as far as its last pause."""
        self._considered, self._wait_secs, self._speech_end = (0, False), 0.0, 0.0

    def feed(self, frame: Samples) -> None:
        self.hearing.listener.feed(frame)

    @property
    def words(self) -> list[Word]:
        """For the screen: the settled words, then the first listener's guess at the rest."""
        later = self.hearing.listener.phrases[self._considered[0] :]
        settled = [word.untagged for word in self.heard.words] if self.heard else []
        return [
            *settled,
            *(word for phrase in later for word in phrase.words or ()),
            *self.hearing.listener.provisional_words,
        ]

    def _consider(self) -> None:
        phrases = self.hearing.listener.phrases
        if self._considered == (len(phrases), self.hearing.lost_audio):
            return
        self._considered, earlier = (len(phrases), self.hearing.lost_audio), self.heard
        self.heard = self.hearing.analysis()
        if phrases and (
            earlier is None
            or [w.key for w in earlier.words] != [w.key for w in self.heard.words]
            or phrases[-1].end - phrases[-1].start > 0.25
        ):
            self._speech_end = phrases[-1].end
        fit = self._fit(self.heard) if self.heard.order else Fit(False, False)
        may_be_misheard = fit.expected and len(self.heard.words) <= SHORT_WORDS and len(phrases) == 1
        if may_be_misheard and self.hearing.accounts()[0].listen_for(fit.expected):
            self.heard = self.hearing.analysis()
            fit = self._fit(self.heard)
        self._wait_secs = wait_secs(self.heard, fit, self._patience_secs)

    def decide(self, push_to_talk: bool = False) -> Turn | None:
        """The learner's turn, if it is over. Call this once all the sound so far has been fed."""
        listener = self.hearing.listener
        if not listener.phrases:
            return None
        if listener.clock_secs - listener.phrases[0].start > MAX_TURN_SECS:
            return self.finish()
        if listener.stirring:
            return None
        self._consider()
        if push_to_talk or listener.clock_secs - self._speech_end < self._wait_secs - 1e-6:
            return None
        if not self.words and sum(phrase.end - phrase.start for phrase in listener.phrases) < WORDLESS_SPEECH_SECS:
            self.reset()
            return None
        return self.finish()

    def finish(self) -> Turn:
        """End the turn now, as when the learner says that they have finished."""
        listener = self.hearing.listener
        listener.end_phrase()
        self._consider()
        waited = listener.clock_secs - self._speech_end if listener.phrases else 0.0
        return Turn(tuple(self.words[:MAX_TURN_WORDS]), round(waited, 2))

    @property
    def in_pause(self) -> bool:
        return bool(self.hearing.listener.phrases) and not self.hearing.listener.in_phrase

    @property
    def went_on(self) -> bool:
        """Whether there has been speech since the turn was judged over."""
        listener = self.hearing.listener
        has_room = not listener.phrases or listener.clock_secs - listener.phrases[0].start < MAX_TURN_SECS
        return has_room and (listener.in_phrase or len(listener.phrases) > self._considered[0])

    def reset(self) -> None:
        self.hearing.forget()
        self.heard, self._considered = None, (0, False)


def taker_for(conversation: "Conversation", ears: Ears, voice: Voice | None) -> TurnTaker:
    def fit(heard: Analysis) -> Fit:
        """Called at each pause. The likely reply is given its voice during the wait."""
        found = fit_of(heard, conversation.roleplay, conversation.lesson)
        if voice and (found.answers or heard.complete >= 0.5):
            lesson, move = conversation.foresee(heard)
            voice.prepare(move.say, speed_for(lesson))
        return found

    hearing = Hearing(ears, shared_analyzer(), conversation.level)
    return TurnTaker(hearing, conversation.lesson.profile.settings.patience_secs, fit)
