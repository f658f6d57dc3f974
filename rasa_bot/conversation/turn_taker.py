"""When to speak. All times are on the audio's own clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from audio.sound import Samples
from audio.voice import Voice
from components.learner_language.analysis import Analysis
from components.learner_language.words import Word
from components.roleplay_script.roleplay import RolePlay
from components.turn_analysis.analyzer import shared_analyzer
from components.turn_understanding.understander import understand
from components.turn_understanding.understanding import Understanding
from components.tutoring import ladder, script
from components.tutoring.lesson import Lesson
from rasa_bot.conversation.hearing import Hearing, Recognisers
from rasa_bot.conversation.waiting import SHORT_WORDS, Fit, fit_of, wait_secs

# Shorter sounds with no words in them are coughs and chairs, and get no reply.
WORDLESS_SPEECH_SECS = 1.0
MAX_TURN_SECS = 240.0


@dataclass(frozen=True)
class Turn:
    heard: Analysis
    understood: Understanding
    waited_secs: float | None = None
    """None if it was typed."""


def typed_turn(words: Sequence[Word], lesson: Lesson, roleplay: RolePlay) -> Turn:
    heard = shared_analyzer().analyze(words, lesson.corpus_level(roleplay), script.asked(lesson, roleplay))
    return Turn(heard, understand(heard, script.situation(lesson, roleplay)))


class TurnTaker:
    def __init__(
        self,
        hearing: Hearing,
        patience_secs: float,
        judge: Callable[[Analysis], tuple[Understanding, Fit]],
        question: Callable[[], str] = str,
    ) -> None:
        self.hearing, self._patience_secs, self._judge = hearing, patience_secs, judge
        self._question = question
        self._turn: Turn | None = None
        """The turn as far as its last pause."""
        self._considered, self._wait_secs, self._speech_end = (0, False), 0.0, 0.0

    def feed(self, frame: Samples) -> None:
        self.hearing.listener.feed(frame)

    @property
    def words(self) -> list[Word]:
        """For the screen: the settled words, then the first listener's guess at the rest."""
        later = self.hearing.listener.phrases[self._considered[0] :]
        settled = [word.untagged for word in self._turn.heard.words] if self._turn else []
        return [
            *settled,
            *(word for phrase in later for word in phrase.words or ()),
            *self.hearing.listener.provisional_words,
        ]

    def _consider(self) -> Turn:
        """Hear, analyse and understand the turn, once for each pause."""
        phrases, earlier = self.hearing.listener.phrases, self._turn
        if earlier and self._considered == (len(phrases), self.hearing.lost_audio):
            return earlier
        self._considered, heard = (len(phrases), self.hearing.lost_audio), self.hearing.analysis(self._question())
        if phrases and (
            earlier is None
            or [w.key for w in earlier.heard.words] != [w.key for w in heard.words]
            or phrases[-1].end - phrases[-1].start > 0.25
        ):
            self._speech_end = phrases[-1].end
        understood, fit = self._judge(heard)
        may_be_misheard = fit.expected and len(heard.words) <= SHORT_WORDS and len(phrases) == 1
        if may_be_misheard and self.hearing.transcripts()[0].listen_for(fit.expected):
            understood, fit = self._judge(heard := self.hearing.analysis(self._question()))
        self._turn, self._wait_secs = Turn(heard, understood), wait_secs(heard, fit, self._patience_secs)
        return self._turn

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
        turn = self._consider()
        waited = listener.clock_secs - self._speech_end if listener.phrases else 0.0
        return replace(turn, waited_secs=round(waited, 2))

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
        self._turn, self._considered = None, (0, False)


def taker_at(
    current: Callable[[], Lesson], roleplay: RolePlay, recognisers: Recognisers, voice: Voice | None = None
) -> TurnTaker:
    """`current` gives the lesson as it stands."""

    def judge(heard: Analysis) -> tuple[Understanding, Fit]:
        """The likely reply is given its voice during the wait."""
        lesson = current()
        understood = understand(heard, script.situation(lesson, roleplay))
        fit = fit_of(heard, understood, lesson, roleplay)
        if voice and heard.words and (fit.answers or heard.complete >= 0.5):
            after, move = ladder.respond(lesson, roleplay, heard, understood)
            voice.prepare(move.say, after.speed)
        return understood, fit

    hearing = Hearing(recognisers, shared_analyzer(), current().corpus_level(roleplay))
    return TurnTaker(
        hearing, current().profile.settings.patience_secs, judge, lambda: script.asked(current(), roleplay)
    )
