"""The first listener: cuts a stream of frames into the learner's phrases, and has Vosk hear each as it is spoken.

A sound opens a phrase if webrtcvad takes it for a voice. It stays in the phrase only if the speech detector agrees,
and, where others are talking, if it is as loud as the learner.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import vosk

from audio.activity import VoiceActivity
from audio.own_voice import OwnVoice, peak_db
from audio.phrase import MARGIN_FRAMES, SILENT, Phrase, syllables
from audio.sound import FRAME_SECS, Samples
from audio.speech_detector import SpeechDetector
from audio.vosk_stream import VoskStream
from components.learner_language.words import Word

ONSET_FRAMES, ONSET_WINDOW = 3, 5
PAUSE_FRAMES = 13
LONG_PHRASE_SECS, MAX_PHRASE_SECS = 14.0, 20.0
# An open phrase is checked for speech, more often while there is noise about. Its newest frames cannot be judged yet.
CHECK_FRAMES, NOISY_CHECK_FRAMES, CHECKED_FRAMES, TOO_NEW_FRAMES = 30, 10, 53, 4
NOISE_LASTS_SECS = 10.0
# So much faint talk is someone else's. After loud talk it takes more, since a learner who is thinking trails off.
COMPANY_FRAMES, TRAILING_FRAMES, COMPANY_SYLLABLES = 25, 60, 3
RECENT_PHRASES, REVISED_SECS = 3, 60.0
UNHEARD_TALK_SECS, DROWNED_DB = 8.0, 9.0


@dataclass
class _OpenPhrase:
    first_frame_at: float
    is_suspect: bool
    """It began amid noise, and has not yet proved to be speech."""
    frames: list[Samples] = field(default_factory=list)
    levels: list[float] = field(default_factory=list)
    speech: list[float] = field(default_factory=list)
    """The same levels, less those that the detector has so far found to be noise."""
    checked: int = 0


def _is_talk(levels: Sequence[float], frames: int = COMPANY_FRAMES) -> bool:
    spoken = [at for at, level in enumerate(levels) if level > SILENT]
    return bool(spoken) and spoken[-1] - spoken[0] + 1 >= frames and syllables(levels) >= COMPANY_SYLLABLES


def _has_faint_talk(levels: Sequence[float], faint_below_db: float) -> bool:
    """Before the loud voice, after it, or without it."""
    loud = [at for at, level in enumerate(levels) if level > faint_below_db]
    if not loud:
        return _is_talk(levels)
    return _is_talk(levels[: loud[0]]) or _is_talk(levels[loud[-1] + 1 :], TRAILING_FRAMES)


class Listener:
    def __init__(self, model: vosk.Model | None, detector: SpeechDetector) -> None:
        self._vosk, self._detector = model and VoskStream(model), detector
        self._activity, self._voice = VoiceActivity(), OwnVoice()
        # Vosk loses a short first word unless it hears what came before.
        self._lead: deque[tuple[Samples, float]] = deque(maxlen=MARGIN_FRAMES)
        self._open: _OpenPhrase | None = None
        self._frames = self._faint_frames = 0
        self._noise_at = SILENT
        self.phrases: list[Phrase] = []
        self.too_noisy = False
        """Whether the room has, at some time, kept us from telling when the learner speaks."""

    @property
    def clock_secs(self) -> float:
        return self._frames * FRAME_SECS

    @property
    def in_phrase(self) -> bool:
        return self._open is not None and not self._open.is_suspect

    @property
    def _is_noisy(self) -> bool:
        return self.clock_secs - self._noise_at < NOISE_LASTS_SECS

    def _gate_db(self, levels: Sequence[float] = ()) -> float:
        """Only a louder frame can be the learner's."""
        has_company = self._voice.has_company(self.clock_secs)
        return self._voice.faint_below_db(self.clock_secs, levels) if has_company else SILENT

    @property
    def stirring(self) -> bool:
        """Whether speech has begun, or may be about to."""
        about_to = any(level > self._gate_db() for _, level in list(self._lead)[-2:]) and not self._is_noisy
        return self.in_phrase or about_to

    @property
    def silent_until(self) -> float:
        """Amid noise, the newest sound has yet to be judged."""
        unjudged = self._open and next((at for at, level in enumerate(self._open.speech) if level > SILENT), None)
        return self._open.first_frame_at + unjudged * FRAME_SECS if self._open and unjudged else self.clock_secs

    @property
    def provisional_words(self) -> list[Word]:
        """Vosk's guess at the phrase being spoken. It may change, or get shorter."""
        return self._vosk.provisional_words if self._vosk and self.in_phrase else []

    def feed(self, frame: Samples) -> None:
        level = self._activity.level_db if self._activity.is_speech(frame) else SILENT
        self._frames += 1
        if self._open:
            self._add(self._open, frame, level)
            self._follow(self._open)
            return
        self._lead.append((frame, level))
        gate = self._gate_db()
        self._faint_frames += SILENT < level <= gate
        self.too_noisy |= not self.phrases and self._faint_frames * FRAME_SECS > UNHEARD_TALK_SECS
        if sum(own > gate for _, own in list(self._lead)[-ONSET_WINDOW:]) >= ONSET_FRAMES:
            self._begin()

    def hear_all(self, frames: Iterable[Samples]) -> None:
        for frame in frames:
            self.feed(frame)
        self.end_phrase()

    def _begin(self) -> None:
        self._open = _OpenPhrase(self.clock_secs - len(self._lead) * FRAME_SECS, self._is_noisy)
        self._open.checked = len(self._lead)
        if self._vosk:
            self._vosk.begin(self._open.first_frame_at)
        while self._lead:
            frame, level = self._lead.popleft()
            self._add(self._open, frame, level if len(self._lead) < ONSET_WINDOW else SILENT)

    def _add(self, phrase: _OpenPhrase, frame: Samples, level: float) -> None:
        phrase.frames.append(frame)
        phrase.levels.append(level)
        phrase.speech.append(level)
        if self._vosk:
            self._vosk.feed(frame)

    def _check(self, phrase: _OpenPhrase) -> None:
        first, phrase.checked = max(0, len(phrase.frames) - CHECKED_FRAMES), len(phrase.frames)
        is_speech = self._detector.speech_in(phrase.frames[first:])
        noise = [at for at, own in enumerate(is_speech[:-TOO_NEW_FRAMES], first) if not own]
        if sum(phrase.speech[at] > SILENT for at in noise) >= NOISY_CHECK_FRAMES:
            self._noise_at = self.clock_secs
        for at in noise:
            phrase.speech[at] = SILENT
        phrase.is_suspect &= peak_db(phrase.speech[:-TOO_NEW_FRAMES]) <= self._gate_db()

    def _follow(self, phrase: _OpenPhrase) -> None:
        def has_faint_talk() -> bool:
            return _has_faint_talk(phrase.speech, self._voice.faint_below_db(self.clock_secs, phrase.speech))

        if len(phrase.frames) - phrase.checked >= (NOISY_CHECK_FRAMES if self._is_noisy else CHECK_FRAMES):
            self._check(phrase)
        if not self._voice.has_company(self.clock_secs) and has_faint_talk():
            self._check(phrase)  # The loud part may be a cough, and the faint part a hum.
            if has_faint_talk():
                self._notice_company(self._voice.faint_below_db(self.clock_secs, phrase.speech))
        gate, secs = self._gate_db(phrase.speech), len(phrase.frames) * FRAME_SECS
        judged = phrase.speech[: phrase.checked - TOO_NEW_FRAMES] if self._is_noisy else phrase.speech
        has_paused = len(judged) >= PAUSE_FRAMES + MARGIN_FRAMES and max(judged[-PAUSE_FRAMES:]) <= gate
        has_paused = has_paused or max(phrase.speech[-PAUSE_FRAMES:]) <= gate
        self.too_noisy |= secs > MAX_PHRASE_SECS
        if has_paused or secs > (MAX_PHRASE_SECS if phrase.speech[-1] > gate else LONG_PHRASE_SECS):
            self.end_phrase()

    def _notice_company(self, faint_below_db: float) -> None:
        """What was taken for the learner's before they spoke up is now known to be someone else's."""
        self._voice.notice_company(self.clock_secs)
        self.phrases = [
            own
            for phrase in self.phrases
            if (
                own := phrase.without_company(faint_below_db) if self.clock_secs - phrase.end < REVISED_SECS else phrase
            )
        ]

    def end_phrase(self) -> None:
        opened, self._open = self._open, None
        if opened is None:
            return
        words = tuple(self._vosk.finish()) if self._vosk else None
        is_speech = self._detector.speech_in(opened.frames)
        levels = tuple(level if own else SILENT for level, own in zip(opened.levels, is_speech, strict=True))
        # If speech is beginning amid noise, the next phrase must have its start.
        self._lead.extend((frame, SILENT) for frame in opened.frames[-TOO_NEW_FRAMES * 2 :])
        if max(levels) == SILENT:
            self._noise_at = self.clock_secs
            return
        self._keep(Phrase(opened.first_frame_at, np.concatenate(opened.frames), levels, words, self._activity.floor_db))

    def _keep(self, phrase: Phrase) -> None:
        clock, faint = self.clock_secs, self._voice.faint_below_db(self.clock_secs, phrase.levels)
        recent = [*self.phrases[-RECENT_PHRASES:], phrase]
        goes_on_faintly = self._voice.has_company(clock) and sum(v > SILENT for v in phrase.levels[-PAUSE_FRAMES:]) > 6
        if goes_on_faintly or any(_has_faint_talk(own.levels, faint) for own in recent):
            self._notice_company(faint)
        if own := phrase.without_company(faint) if self._voice.has_company(clock) else phrase.trimmed():
            self.phrases.append(own)
            self._voice.heard(own.levels, clock)
            self.too_noisy |= own.clearance_db < DROWNED_DB

    def forget(self, voice_too: bool = False) -> None:
        """Start a new turn. What was learnt about the room is kept."""
        if self._open and self._vosk:
            self._vosk.finish()
        self._open, self.phrases, self._faint_frames = None, [], 0
        self._lead.clear()
        if voice_too:
            self._voice = OwnVoice()
