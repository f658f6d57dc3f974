"""From a listener's phrases to words that can be trusted: an error stands only if the sound supports it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import vosk
from msgspec.structs import replace

from audio import vosk_model
from audio.fused_transcript import FusedTranscript
from audio.leaning import NO_LEANING, Leaning
from audio.listener import Listener
from audio.moonshine import Moonshine
from audio.phrase import Phrase
from audio.sound import Samples
from audio.speech_detector import SpeechDetector
from components.learner_language.analysis import Analysis, GrammarError
from components.turn_analysis.analyzer import Analyzer

NO_VOSK_NOTICE = (
    "Vosk's speech model could not be downloaded, so Moonshine is listening alone: "
    "your words appear when you pause. The next start tries the download again."
)
# Phrases are heard together, for context, until there is this much speech.
STRETCH_SECS = 6.0
INVENTED_BELOW, INVENTED_WORDS = 0.4, 3
"""Moonshine makes English of any language. Of a turn with so low a mean confidence, hardly a word was said."""


@dataclass(frozen=True)
class Recognisers:
    """The recognisers, which every learner in this process shares."""

    vosk: vosk.Model | None
    moonshine: Moonshine
    detector: SpeechDetector

    @classmethod
    def load(cls, notify: Callable[[str], object] = lambda _: None) -> "Recognisers":
        moonshine, folder = Moonshine(), vosk_model.find()
        if not folder:
            notify(NO_VOSK_NOTICE)
        return cls(vosk_model.load(folder) if folder else None, moonshine, SpeechDetector(moonshine))


def _stretches(phrases: Sequence[Phrase]) -> list[tuple[Phrase, ...]]:
    stretches: list[list[Phrase]] = []
    for phrase in phrases:
        if stretches and sum(other.end - other.start + 0.5 for other in stretches[-1]) < STRETCH_SECS:
            stretches[-1].append(phrase)
        else:
            stretches.append([phrase])
    return [tuple(stretch) for stretch in stretches]


class Hearing:
    """One learner's microphone or recording, a turn at a time."""

    def __init__(
        self,
        recognisers: Recognisers,
        analyzer: Analyzer,
        level: int | None = None,
        leaning: Callable[[], Leaning] = lambda: NO_LEANING,
    ) -> None:
        self.listener, self.level, self._leaning = Listener(recognisers.vosk, recognisers.detector), level, leaning
        self._moonshine, self._analyzer = recognisers.moonshine, analyzer
        self._transcripts: dict[tuple[Phrase, ...], FusedTranscript] = {}
        self.lost_audio = False

    def forget(self, voice_too: bool = False) -> None:
        self.listener.forget(voice_too)
        self._transcripts, self.lost_audio = {}, False

    def transcripts(self, finished_only: bool = False) -> list[FusedTranscript]:
        stretches = _stretches(self.listener.phrases)[: -1 if finished_only else None]
        known, self._transcripts = self._transcripts, {}
        for number, stretch in enumerate(stretches, 1):
            self._transcripts[stretch] = known.get(stretch) or FusedTranscript(
                stretch, self._moonshine, self._leaning()
            )
            if number < len(stretches) - 1:
                self._transcripts[stretch].rest()
        return list(self._transcripts.values())

    def analysis(self, question: str = "") -> Analysis:
        """The turn so far. A word is marked `unconfirmed` if an error in it may be our mishearing."""
        places = [(transcript, at) for transcript in self.transcripts() for _, at in transcript.words]
        words = [word for transcript in self._transcripts.values() for word, _ in transcript.words]
        confs = [word.conf or 0.0 for word, (_, at) in zip(words, places, strict=True) if at is not None]
        if len(confs) >= INVENTED_WORDS and sum(confs) < INVENTED_BELOW * len(confs):
            words = []
        if self.lost_audio:
            words = [replace(word, unconfirmed=True) for word in words]
        while True:
            analysis = self._analyzer.analyze(words, self.level, question)
            unsupported = [e for e in analysis.errors if e.raised and _support(e, places) <= 0]
            if not unsupported:
                return analysis
            for error in unsupported:
                at = min(error.start, max(analysis.order))
                words[at] = replace(words[at], unconfirmed=True)

    def listen_to(self, frames: Iterable[Samples]) -> None:
        heard = 0
        for frame in frames:
            self.listener.feed(frame)
            if len(self.listener.phrases) > heard + 8:  # Keep up, so that progress is true.
                heard = len(self.listener.phrases)
                self.transcripts(finished_only=True)
        self.listener.end_phrase()

    def recording(self, frames: Iterable[Samples]) -> Analysis:
        self.listen_to(frames)
        return self.analysis()


def _support(error: GrammarError, places: list[tuple[FusedTranscript, int | None]]) -> float:
    inside = [
        (transcript, at) for transcript, at in places[error.start : max(error.end, error.start + 1)] if at is not None
    ]
    if error.start == len(places):
        transcript = places[-1][0]
        return transcript.support(len(transcript.heard), len(transcript.heard), error.correction.split())
    if not inside or inside[0][0] is not inside[-1][0]:
        return 0.0
    transcript, start = inside[0]
    return transcript.support(start, inside[-1][1] + 1 if error.end > error.start else start, error.correction.split())
