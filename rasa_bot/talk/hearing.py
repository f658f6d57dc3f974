"""From a listener's phrases to words that can be trusted: an error stands only if the sound supports it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import vosk
from msgspec.structs import replace

from audio import vosk_model
from audio.account import Account
from audio.listener import Listener, Phrase
from audio.moonshine import Moonshine
from audio.sound import Samples
from components.learner_language.analysis import Analysis, GrammarError
from components.learner_language.analyzer import Analyzer
from components.learner_language.words import Word

NO_VOSK_NOTICE = (
    "Vosk's speech model could not be downloaded, so Moonshine is listening alone: "
    "your words appear when you pause. `uptake doctor` tries the download again."
)
# Phrases are heard together, for context, until there is this much speech.
STRETCH_SECS = 6.0
UNCONFIRMED = 0.6
"""The most confidence that a word keeps when the sound fits its correction as well."""


@dataclass(frozen=True)
class Ears:
    """The recognisers, which every learner in this process shares."""

    vosk: vosk.Model | None
    moonshine: Moonshine

    @classmethod
    def load(cls) -> "Ears":
        moonshine, folder = Moonshine(), vosk_model.find()
        return cls(vosk_model.load(folder) if folder else None, moonshine)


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

    def __init__(self, ears: Ears, analyzer: Analyzer, level: int | None = None) -> None:
        self.listener, self.level = Listener(ears.vosk), level
        self._moonshine, self._analyzer = ears.moonshine, analyzer
        self._accounts: dict[tuple[Phrase, ...], Account] = {}
        self.lost_audio = False

    def forget(self) -> None:
        self.listener.forget()
        self._accounts, self.lost_audio = {}, False

    def accounts(self, finished_only: bool = False) -> list[Account]:
        stretches = _stretches(self.listener.phrases)[: -1 if finished_only else None]
        known, self._accounts = self._accounts, {}
        for number, stretch in enumerate(stretches, 1):
            self._accounts[stretch] = known.get(stretch) or Account(stretch, self._moonshine)
            if number < len(stretches) - 1:
                self._accounts[stretch].rest()
        return list(self._accounts.values())

    def analysis(self) -> Analysis:
        """The turn so far. Each verdict is left in the words' `conf`, so the words alone give this analysis again."""
        places = [(account, at) for account in self.accounts() for _, at in account.words]
        words = [word for account in self._accounts.values() for word, _ in account.words]
        if self.lost_audio:
            words = [_doubted(word) for word in words]
        while True:
            analysis = self._analyzer.analyze(words, self.level)
            unsupported = [e for e in analysis.errors if e.raised and _support(e, places) <= 0]
            if not unsupported:
                return analysis
            for error in unsupported:
                at = min(error.start, max(analysis.order))
                words[at] = _doubted(words[at])

    def recording(self, frames: Iterable[Samples]) -> Analysis:
        heard = 0
        for frame in frames:
            self.listener.feed(frame)
            if len(self.listener.phrases) > heard + 8:  # Keep up, so that progress is true.
                heard = len(self.listener.phrases)
                self.accounts(finished_only=True)
        self.listener.end_phrase()
        return self.analysis()


def _doubted(word: Word) -> Word:
    return replace(word, conf=min(word.conf or 0.0, UNCONFIRMED))


def _support(error: GrammarError, places: list[tuple[Account, int | None]]) -> float:
    inside = [(account, at) for account, at in places[error.start : max(error.end, error.start + 1)] if at is not None]
    if error.start == len(places):
        account = places[-1][0]
        return account.support(len(account.heard), len(account.heard), error.correction.split())
    if not inside or inside[0][0] is not inside[-1][0]:
        return 0.0
    account, start = inside[0]
    return account.support(start, inside[-1][1] + 1 if error.end > error.start else start, error.correction.split())
