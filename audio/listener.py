"""The first listener: cuts a stream of frames into phrases, and has Vosk hear each as it is spoken."""

import json
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import vosk

from audio.activity import VoiceActivity
from audio.sound import FRAME_SECS, RATE, Samples, pcm
from components.learner_language.words import Word

# Vosk loses a short first word unless it hears what came before.
LEAD_FRAMES = 14
ONSET_FRAMES, ONSET_WINDOW = 3, 5
PHRASE_PAUSE_SECS = 0.39
LONG_PHRASE_SECS, MAX_PHRASE_SECS = 14.0, 20.0
PARTIAL_EVERY_FRAMES = 5
STEADY_DB = 5.0


@dataclass(frozen=True, eq=False)
class Phrase:
    """Speech between two pauses. Times are on the listener's clock."""

    start: float
    end: float
    samples: Samples
    """With a little of the silence on each side."""
    words: tuple[Word, ...] | None
    """Vosk's; None without a Vosk model."""
    clearance_db: float
    """How far the voice stood above the room."""


@dataclass
class _OpenPhrase:
    first_frame_at: float
    start: float
    recogniser: vosk.KaldiRecognizer | None
    frames: list[Samples] = field(default_factory=list)
    levels: list[float] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    partial: list[Word] = field(default_factory=list)

    def feed(self, frame: Samples) -> None:
        self.frames.append(frame)
        if not self.recogniser:
            return
        if self.recogniser.AcceptWaveform(pcm(frame)):
            self.keep(self.recogniser.Result())
        elif len(self.frames) % PARTIAL_EVERY_FRAMES == 0:
            self.partial = [Word(word) for word in json.loads(self.recogniser.PartialResult())["partial"].split()]

    def keep(self, result: str) -> None:
        self.partial = []
        for found in json.loads(result).get("result", []):
            if found["word"][0] not in "[<":  # Vosk's marks for noise and for words that it lacks.
                start, end = (round(self.first_frame_at + found[edge], 2) for edge in ("start", "end"))
                self.words.append(Word(found["word"], start, end, min(1.0, found["conf"])))


class Listener:
    def __init__(self, model: vosk.Model | None) -> None:
        self._model, self.activity = model, VoiceActivity()
        self._lead: deque[tuple[Samples, bool]] = deque(maxlen=LEAD_FRAMES)
        self._open: _OpenPhrase | None = None
        self._frames = 0
        self._last_speech = 0.0
        self.phrases: list[Phrase] = []

    @property
    def clock_secs(self) -> float:
        return self._frames * FRAME_SECS

    @property
    def in_phrase(self) -> bool:
        return self._open is not None

    @property
    def stirring(self) -> bool:
        """Whether speech has begun, or may be about to."""
        return self.in_phrase or any(speech for _, speech in list(self._lead)[-2:])

    @property
    def provisional_words(self) -> list[Word]:
        """Vosk's guess at the phrase being spoken. It may change, or get shorter."""
        return [*self._open.words, *self._open.partial] if self._open else []

    def feed(self, frame: Samples) -> None:
        speech = self.activity.is_speech(frame)
        self._frames += 1
        if self._open is None:
            self._lead.append((frame, speech))
            latest = [was_speech for _, was_speech in self._lead][-ONSET_WINDOW:]
            if sum(latest) >= ONSET_FRAMES:
                self._begin(self.clock_secs - (len(latest) - latest.index(True)) * FRAME_SECS)
            return
        self._open.feed(frame)
        if speech:
            self._last_speech = self.clock_secs
            self._open.levels.append(self.activity.level_db)
        length = self.clock_secs - self._open.start
        if self.clock_secs - self._last_speech >= PHRASE_PAUSE_SECS - 1e-6 or length > (
            MAX_PHRASE_SECS if speech else LONG_PHRASE_SECS
        ):
            self.end_phrase()

    def hear_all(self, frames: Iterable[Samples]) -> None:
        for frame in frames:
            self.feed(frame)
        self.end_phrase()

    def _begin(self, start: float) -> None:
        recogniser = vosk.KaldiRecognizer(self._model, RATE) if self._model else None
        if recogniser:
            recogniser.SetWords(True)
        self._open = _OpenPhrase(self.clock_secs - len(self._lead) * FRAME_SECS, start, recogniser)
        self._open.levels.append(self.activity.level_db)
        self._last_speech = self.clock_secs
        while self._lead:
            self._open.feed(self._lead.popleft()[0])

    def end_phrase(self) -> None:
        phrase, self._open = self._open, None
        if phrase is None:
            return
        low, high = np.percentile(phrase.levels, [15, 90])
        if high - low < STEADY_DB and self._last_speech - phrase.start > 1.5:
            return  # A fan came on, and passed for a voice until it became the floor.
        if phrase.recogniser:
            phrase.keep(phrase.recogniser.FinalResult())
        words = tuple(phrase.words) if phrase.recogniser else None
        clearance = float(high - self.activity.floor_db)
        self.phrases.append(Phrase(phrase.start, self._last_speech, np.concatenate(phrase.frames), words, clearance))

    def forget(self) -> None:
        """Start a new turn. What was learnt about the room is kept."""
        self._open, self.phrases = None, []
        self._lead.clear()
