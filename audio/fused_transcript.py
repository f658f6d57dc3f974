"""The best account of a stretch of speech: Moonshine's words, with Vosk's timings, fillers and objections."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np
from rapidfuzz.distance import Levenshtein, Opcode

from audio.leaning import NO_LEANING, Leaning
from audio.likeness import likeness
from audio.moonshine import Encoded, Moonshine, Piece
from audio.phrase import Phrase
from audio.timing import Span, spread
from components.learner_language.inflection import dictionary_lemmas
from components.learner_language.numbers import readings
from components.learner_language.rewriting import rewritten
from components.learner_language.word_classes import FUNCTION_WORDS
from components.learner_language.words import Word, is_hesitation, plain, plain_words
from components.model_runtime.sessions import weighed

CONFIDENCE_WEIGHTS = Path(__file__).with_name("confidence.json")
SURE_FILLER = 0.6
# Moonshine tidies what it hears. Words that Vosk is sure of win unless Moonshine finds them this much less likely.
OBJECTION_NATS = 2.5
WORTH_HEARING, MAX_OBJECTIONS, MAX_OBJECTION_WORDS = 0.4, 3, 4
MAX_READINGS, SAME_AS_VOSK_NATS, COMMONEST_NATS = 6, 1.5, 1.0
NOT_WORDS_BELOW = -2.2
# Expected words replace heard ones that sound like them and were not a mere guess, if their bonus outweighs the sound.
MAX_SUGGESTIONS, SOUNDS_ALIKE, GUESSED_BELOW, MARGIN_NATS = 6, 0.5, -3.0, 0.5
LONE_UNSURE_BELOW, LONE_NATS = 0.6, 3.5
CLEARLY_HEARD, HABIT_SHARE = 0.3, 0.5


@dataclass
class Heard:
    text: str
    log_chance: float
    vosk: Word | None = None
    """The same word in Vosk's transcript."""

    @property
    def key(self) -> str:
        return plain(self.text)


def _split(pieces: Sequence[Piece]) -> list[Heard]:
    return [
        Heard(text, piece.log_chance)
        for piece in pieces
        for text in re.sub(r"(?<=\w)(-|\.\.\.|—)(?=\w)", " ", piece.text).split()
        if plain(text) and text.isascii()
    ]


def _differences(first: Sequence[str], second: Sequence[str]) -> list[tuple[int, int, int, int]]:
    """The spans of each between the words that they share, the last first."""
    same = [block for block in Levenshtein.opcodes(first, second) if block.tag == "equal"]
    edges = [(0, 0), *(edge for b in same for edge in ((b.src_start, b.dest_start), (b.src_end, b.dest_end)))]
    pairs = zip(edges[::2], [*edges[1::2], (len(first), len(second))], strict=True)
    return [(start, end, since, until) for (start, since), (end, until) in pairs if start < end or since < until][::-1]


def _rewritten(heard: Sequence[Heard], start: int, end: int, new: Sequence[str]) -> list[str]:
    """The words as Moonshine would write them with one span replaced, so that only the words differ."""
    return rewritten([word.text for word in heard], start, end, new)


class FusedTranscript:
    def __init__(self, phrases: Sequence[Phrase], moonshine: Moonshine, leaning: Leaning = NO_LEANING) -> None:
        self.phrases, self._moonshine = tuple(phrases), moonshine
        self._has_vosk = phrases[0].words is not None
        first = [word for phrase in phrases for word in phrase.words or ()]
        self._fillers = [word for word in first if is_hesitation(word.key) and (word.conf or 0) >= SURE_FILLER]
        self._first = [word for word in first if not is_hesitation(word.key)]
        self._likelihoods: dict[str, float] = {}
        pieces = self._transcribe(leaning)
        # A second search is needed only if leaning made a difference.
        has_leant = bool(leaning) and not all(piece.is_likeliest for piece in pieces)
        leant = _split(self._with_numbers_in_words(pieces))
        self.heard = _split(self._with_numbers_in_words(self._transcribe(NO_LEANING))) if has_leant else leant
        expected = [word.key for word in leant]
        mean_log_chance = float(np.mean([word.log_chance for word in self.heard] or [0.0]))
        if not self._first and mean_log_chance < NOT_WORDS_BELOW:
            self.heard = []
        self._hear_objections()
        self._hear_suggestions(expected, leaning)
        self._hear_as_lone_word(leaning)
        for block in self._agreements():
            for mine, theirs in zip(
                self.heard[block.src_start : block.src_end], self._first[block.dest_start :], strict=False
            ):
                mine.vosk = theirs

    @cached_property
    def _encoded(self) -> Encoded:
        return self._moonshine.encode(np.concatenate([phrase.samples for phrase in self.phrases]))

    def _transcribe(self, leaning: Leaning) -> list[Piece]:
        return self._moonshine.transcribe(self._encoded, sum(own.end - own.start for own in self.phrases), leaning)

    def rest(self) -> None:
        """Free the encoded sound, which is made again if it is needed."""
        self.__dict__.pop("_encoded", None)

    def _likelihood(self, texts: Sequence[str]) -> float:
        text = " ".join(texts)
        if text not in self._likelihoods:
            self._likelihoods[text] = self._moonshine.log_likelihood(self._encoded, text)
        return self._likelihoods[text]

    def _with_numbers_in_words(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Moonshine writes "$5" for both "five dollars" and "five dollar". The sound and Vosk say which it was."""
        texts, first = [piece.text for piece in pieces], [word.key for word in self._first]

        def with_reading(at: int, reading: str) -> list[str]:
            return [*texts[:at], reading, *(readings(text)[0] for text in texts[at + 1 :])]

        def vosks_objection(words: list[str]) -> float:
            return SAME_AS_VOSK_NATS * Levenshtein.distance(plain_words(" ".join(words)), first) if first else 0.0

        for at, piece in enumerate(pieces):
            ways = {way: with_reading(at, way) for way in readings(piece.text)}
            against = {
                way: vosks_objection(words) + COMMONEST_NATS * bool(n) for n, (way, words) in enumerate(ways.items())
            }
            tried = sorted(ways, key=against.__getitem__)[:MAX_READINGS]
            texts[at] = (
                max(tried, key=lambda way: self._likelihood(ways[way]) - against[way]) if tried[1:] else tried[0]
            )
        return [replace(piece, text=text) for text, piece in zip(texts, pieces, strict=True)]

    def support(self, start: int, end: int, other: Sequence[str]) -> float:
        """By how many nats the sound favours heard words `start` to `end` over `other`."""
        return self._likelihood([word.text for word in self.heard]) - self._likelihood(
            _rewritten(self.heard, start, end, other)
        )

    def _agreements(self) -> list[Opcode]:
        blocks = Levenshtein.opcodes([word.key for word in self.heard], [word.key for word in self._first])
        return [block for block in blocks if block.tag == "equal"]

    def _replace(self, start: int, end: int, new: Sequence[str], log_chance: float) -> None:
        texts = _rewritten(self.heard, start, end, new)
        self.heard[start:end] = [Heard("", log_chance) for _ in new]
        for word, text in zip(self.heard, texts, strict=True):
            word.text = text

    def _hear_objections(self) -> None:
        matched, tried = self._agreements(), 0
        for start, end, first, last in _differences([w.key for w in self.heard], [w.key for w in self._first]):
            theirs = [word.key for word in self._first[first:last]]
            sure = min((word.conf or 0.0 for word in self._first[first:last]), default=WORTH_HEARING)
            small = max(end - start, len(theirs)) <= MAX_OBJECTION_WORDS
            if not (matched and small and sure >= WORTH_HEARING and tried < MAX_OBJECTIONS):
                continue
            tried += 1
            if (against := self.support(start, end, theirs)) < OBJECTION_NATS * sure:
                self._replace(start, end, theirs, -math.log1p(math.exp(against)))

    def _habit(self, start: int, end: int, other: Sequence[str]) -> float:
        """By how many nats Moonshine would favour `other` with no sound to go by."""
        unheard = self._encoded.mean(1, keepdims=True)
        texts = _rewritten(self.heard, start, end, other), [word.text for word in self.heard]
        theirs, ours = (self._moonshine.log_likelihood(unheard, " ".join(words)) for words in texts)
        return theirs - ours

    def _hear_suggestions(self, expected: list[str], leaning: Leaning) -> None:
        """A search that leans finds listed words in anything, so each of its changes is weighed on its own."""
        first = {word.key for word in self._first}
        for start, end, since, until in _differences([word.key for word in self.heard], expected)[:MAX_SUGGESTIONS]:
            keys, new = [word.key for word in self.heard], expected[since:until]
            gain = leaning.bonus(" ".join([*keys[:start], *new, *keys[end:]])) - leaning.bonus(" ".join(keys))
            log_chance = sum(word.log_chance for word in self.heard[start:end])
            is_alike = likeness(keys[start:end], new) >= SOUNDS_ALIKE and log_chance >= GUESSED_BELOW
            if gain <= 0 or not is_alike:
                continue
            margin = gain + SAME_AS_VOSK_NATS * first.issuperset(new) - self.support(start, end, new)
            are_words = all(key in FUNCTION_WORDS or dictionary_lemmas(key) for key in keys[start:end])
            if margin > MARGIN_NATS and are_words and math.exp(log_chance) > CLEARLY_HEARD:
                # If it wrote "toffee" though it expected "coffee" anyway, the sound was surer than it seems.
                margin -= HABIT_SHARE * max(0.0, self._habit(start, end, new))
            if margin > MARGIN_NATS:
                self._replace(start, end, new, -1.0 - math.log1p(math.exp(-margin)))

    def _hear_as_lone_word(self, leaning: Leaning) -> None:
        """Moonshine has no habit of writing "uh-huh" alone, and makes "ahead" of it."""
        said = " ".join(word.key for word in self.heard)
        is_unsure = math.exp(sum(word.log_chance for word in self.heard)) < LONE_UNSURE_BELOW
        if not (leaning.alone and 0 < len(self.heard) <= 2 and is_unsure) or leaning.bonus(said) or is_hesitation(said):
            return
        best = max(leaning.alone, key=lambda text: self._likelihood([text]))
        if (against := self._likelihood([word.text for word in self.heard]) - self._likelihood([best])) < LONE_NATS:
            self.heard = _split([Piece(best, -math.log1p(math.exp(against - LONE_NATS)), False)])

    def evidence(self) -> list[list[float]]:
        """For each word, what bears on whether it was said. Nothing here is particular to one Vosk model."""
        agreed = [word.vosk is not None for word in self.heard]
        chances = [math.exp(word.log_chance) for word in self.heard]
        clearance = min(40.0, min(phrase.clearance_db for phrase in self.phrases))
        # An error is unlikely to Moonshine however clearly it is said, so the worst word does not judge the rest.
        others = sorted(word.log_chance for word in self.heard)[len(self.heard) > 1 :]
        return [
            [
                1.0,
                -math.log(1.02 - chance),
                clearance / 40,
                agreed[i],
                sum(agreed) / max(len(agreed), len(self._first)),
                max(sum(others) / len(others), -2.0),
                min(chances[max(0, i - 1) : i + 2]),
                max(self.heard[i].log_chance, -3.0),
                sum(other > 0.9 for other in chances) / len(chances),
            ]
            for i, chance in enumerate(chances)
        ]

    def _times(self) -> list[Span]:
        speech = [(phrase.start, phrase.end) for phrase in self.phrases]
        times: list[Span] = []
        for i, word in enumerate([*self.heard, None]):
            if word and not word.vosk:
                continue
            own = (word.vosk.start or 0.0, word.vosk.end or 0.0) if word and word.vosk else (speech[-1][1],) * 2
            since = times[-1][1] if times else min(speech[0][0], own[0])
            # Vosk misheard these words, but it knows when they were said.
            misheard = [(w.start or 0.0, w.end or 0.0) for w in self._first if since <= (w.start or 0.0) < own[0]]
            texts = [other.text for other in self.heard[len(times) : i]]
            times += misheard if len(misheard) == len(texts) else spread(texts, speech, since, own[0])
            times.append(own)
        return times[:-1]

    @cached_property
    def words(self) -> list[tuple[Word, int | None]]:
        """Every word, with its place in `heard`; a filler that only Vosk heard has none."""
        weights = confidence_weights()["both" if self._has_vosk else "alone"]
        confs = [weighed(row, weights) for row in self.evidence()]
        words: list[tuple[Word, int | None]] = [
            (Word(word.key, *span, conf, written=None if word.text == word.key else word.text), i)
            for i, (word, span, conf) in enumerate(zip(self.heard, self._times(), confs, strict=True))
        ]
        for filler in self._fillers:
            middle = ((filler.start or 0.0) + (filler.end or 0.0)) / 2
            if not any((word.start or 0.0) <= middle <= (word.end or 0.0) for word, _ in words):
                words.insert(sum((word.start or 0.0) < middle for word, _ in words), (filler, None))
        return words


@cache
def confidence_weights() -> dict[str, list[float]]:
    return msgspec.json.decode(CONFIDENCE_WEIGHTS.read_bytes(), type=dict[str, list[float]])
