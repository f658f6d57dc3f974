"""When to speak. All times are on the audio's own clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from audio.leaning import Leaning
from audio.phrase import Phrase
from audio.prosody import ending_of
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
from rasa_bot.conversation.expected_words import leaning_at
from rasa_bot.conversation.hearing import Hearing, Recognisers
from rasa_bot.conversation.waiting import Fit, fit_of, wait_secs

TOO_NOISY = "It is hard to hear you over the room. Move closer to the microphone, or use push-to-talk."
# A shorter sound with no words in it gets no reply.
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
        self._considered: tuple[Phrase, ...] = ()
        self._had_lost_audio, self._wait_secs, self._speech_end = False, 0.0, 0.0
        self._has_said_too_noisy = False

    def feed(self, frame: Samples) -> None:
        self.hearing.listener.feed(frame)

    @property
    def _unconsidered(self) -> list[Phrase]:
        since = self._considered[-1].end if self._considered else -1.0
        return [phrase for phrase in self.hearing.listener.phrases if phrase.start >= since]

    def notice(self) -> str | None:
        """Once in a talk, if the room is too noisy."""
        if self._has_said_too_noisy or not self.hearing.listener.too_noisy:
            return None
        self._has_said_too_noisy = True
        return TOO_NOISY

    @property
    def words(self) -> list[Word]:
        """For the screen: the settled words, then the first listener's guess at the rest."""
        later = self._unconsidered
        settled = [word.untagged for word in self._turn.heard.words] if self._turn else []
        return [
            *settled,
            *(word for phrase in later for word in phrase.words or ()),
            *self.hearing.listener.provisional_words,
        ]

    def _consider(self) -> Turn:
        """Hear, analyse and understand the turn, once for each pause."""
        phrases, earlier = tuple(self.hearing.listener.phrases), self._turn
        if earlier and (self._considered, self._had_lost_audio) == (phrases, self.hearing.lost_audio):
            return earlier
        self._considered, self._had_lost_audio = phrases, self.hearing.lost_audio
        heard = self.hearing.analysis(self._question())
        if phrases and (
            earlier is None
            or [w.key for w in earlier.heard.words] != [w.key for w in heard.words]
            or phrases[-1].end - phrases[-1].start > 0.25
        ):
            self._speech_end = phrases[-1].end
        understood, fit = self._judge(heard)
        ending = ending_of(phrases[-1]) if phrases else "unclear"
        self._turn, self._wait_secs = Turn(heard, understood), wait_secs(heard, fit, self._patience_secs, ending)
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
        if push_to_talk or listener.silent_until - self._speech_end < self._wait_secs - 1e-6:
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
        if not listener.phrases:  # Perhaps it was they whom we took for a neighbour.
            listener.forget(voice_too=True)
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
        return has_room and (listener.in_phrase or bool(self._unconsidered))

    def reset(self, voice_too: bool = False) -> None:
        self.hearing.forget(voice_too)
        self._turn, self._considered = None, ()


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

    def leaning() -> Leaning:
        lesson = current()
        return leaning_at(roleplay, lesson.step, lesson.last_said or script.asked(lesson, roleplay))

    hearing = Hearing(recognisers, shared_analyzer(), current().corpus_level(roleplay), leaning)
    return TurnTaker(
        hearing, current().profile.settings.patience_secs, judge, lambda: script.asked(current(), roleplay)
    )
