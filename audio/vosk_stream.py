"""One learner's Vosk recogniser. Making another would rebuild its graph, so this one hears every phrase."""

import json

import vosk

from audio.sound import FRAME_SECS, RATE, Samples, pcm
from components.learner_language.words import Word

PARTIAL_EVERY_FRAMES = 5


class VoskStream:
    def __init__(self, model: vosk.Model) -> None:
        self._recogniser = vosk.KaldiRecognizer(model, RATE)
        self._recogniser.SetWords(True)
        self._frames, self._skipped_secs = 0, 0.0
        self._words: list[Word] = []
        self._partial: list[Word] = []

    @property
    def provisional_words(self) -> list[Word]:
        return [*self._words, *self._partial]

    def begin(self, clock_secs: float) -> None:
        """Vosk's times count only the sound that it was fed."""
        self._skipped_secs = clock_secs - self._frames * FRAME_SECS

    def feed(self, frame: Samples) -> None:
        self._frames += 1
        if self._recogniser.AcceptWaveform(pcm(frame)):
            self._keep(self._recogniser.Result())
        elif self._frames % PARTIAL_EVERY_FRAMES == 0:
            self._partial = [Word(word) for word in json.loads(self._recogniser.PartialResult())["partial"].split()]

    def finish(self) -> list[Word]:
        self._keep(self._recogniser.FinalResult())
        words, self._words = self._words, []
        return words

    def _keep(self, result: str) -> None:
        self._partial = []
        for found in json.loads(result).get("result", []):
            if found["word"][0] not in "[<":  # Vosk's marks for noise and for words that it lacks.
                start, end = (round(self._skipped_secs + found[edge], 2) for edge in ("start", "end"))
                self._words.append(Word(found["word"], start, end, min(1.0, found["conf"])))
