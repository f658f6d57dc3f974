"""A turn's words with the entities that a project's own NLU found in them, which follow the words as they change."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any

from rapidfuzz.distance import Levenshtein

from components.learner_language.analysis import GrammarError
from components.learner_language.inflection import root
from components.learner_language.rewriting import as_inside_a_sentence, opens_sentence, rewritten
from components.learner_language.words import CORE, plain

SLACK = 3
"""Words by which a fragment may be longer or shorter than what it says again."""

Entity = dict[str, Any]


def _overlap(first: range, second: range) -> bool:
    return first.start < second.stop and second.start < first.stop


@dataclass(frozen=True)
class Mention:
    places: range
    written: str
    entity: Entity


@dataclass(frozen=True)
class ParsedText:
    words: tuple[str, ...]
    """As written. A symbol that stands alone goes with a word beside it, so that places count as in an analysis."""
    mentions: tuple[Mention, ...] = ()

    @classmethod
    def of(cls, text: str, entities: Iterable[Entity]) -> "ParsedText":
        starts = [piece.start() for piece in re.finditer(r"\S+", text) if plain(piece[0])]
        bounds = [0, *starts[1:], len(text)] if starts else []
        spans = [range(start, end) for start, end in zip(bounds, bounds[1:], strict=False)]
        mentions = []
        for entity in entities:
            letters = range(entity.get("start") or 0, entity.get("end") or len(text))
            if places := [at for at, span in enumerate(spans) if _overlap(span, letters)]:
                mentions.append(Mention(range(places[0], places[-1] + 1), text[letters.start : letters.stop], entity))
        return cls(tuple(text[span.start : span.stop].strip() for span in spans), tuple(mentions))

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def keys(self) -> list[str]:
        return [plain(word) for word in self.words]

    @property
    def entities(self) -> list[Entity]:
        """With `start` and `end` counted in `text`."""
        found = []
        for mention in sorted(self.mentions, key=lambda mention: mention.places.start):
            offset = sum(len(word) + 1 for word in self.words[: mention.places.start])
            own = " ".join(self.words[mention.places.start : mention.places.stop])
            place = re.search(rf"(?<!\w){re.escape(mention.written)}(?!\w)", own, re.IGNORECASE) or CORE.search(own)
            start, end = place.span() if place else (0, len(own))
            found.append(mention.entity | {"start": offset + start, "end": offset + end})
        return found

    def corrected(self, errors: Iterable[GrammarError]) -> "ParsedText":
        result = self
        for error in sorted(errors, key=lambda error: (error.start, error.end), reverse=True):
            result = result._edited(range(error.start, error.end), error.correction.split(), keeps_values=True)
        return result

    def with_values(self, other: "ParsedText", values: Iterable[Mention]) -> "ParsedText":
        """Each of `other`'s `values` takes the place of the likeliest one of its kind here."""
        result, swapped = self, list[Entity]()
        for value in values:
            if old := result._counterpart(value, other, swapped):
                new = [other._inside(at) for at in value.places]
                result = result._edited(old.places, new, keeps_values=False)
                # "Rome" alone cannot show that it is the destination.
                roles = {name: old.entity[name] for name in ("role", "group") if name in old.entity}
                swapped.append(roles | value.entity)
                placed = Mention(range(old.places.start, old.places.start + len(new)), value.written, swapped[-1])
                result = replace(result, mentions=(*result.mentions, placed))
        return result

    def with_forms(self, words: Sequence[str]) -> "ParsedText":
        """`words` are a part of this text, said again with other grammar."""
        result, keys = self, [plain(word) for word in words]
        for own, theirs in self._differences(keys):
            result = result._edited(own, keys[theirs.start : theirs.stop], keeps_values=True)
        return result

    def with_words(self, other: "ParsedText", new: Collection[str], kept: Collection[str]) -> "ParsedText":
        """`other` is a part of this text, said again. Take what holds a `new` root, except in place of `kept` words."""
        result, keys, other_keys = self, self.keys, other.keys
        for own, theirs in self._differences(other_keys):
            if any(root(other_keys[at]) in new for at in theirs) and not (own and all(keys[at] in kept for at in own)):
                result = result._edited(own, [other._inside(at) for at in theirs], keeps_values=False)
        return result

    def with_mentions(self, other: "ParsedText", values: Iterable[Mention]) -> "ParsedText":
        """Mark those of `other`'s `values` whose words stand here, and are not marked yet."""
        mentions, keys = list(self.mentions), self.keys
        for value in values:
            words = other.keys[value.places.start : value.places.stop]
            spans = (range(at, at + len(words)) for at in range(len(keys)) if keys[at : at + len(words)] == words)
            if (span := next(spans, None)) and not any(_overlap(span, mention.places) for mention in mentions):
                mentions.append(replace(value, places=span))
        return replace(self, mentions=tuple(mentions))

    def _inside(self, at: int) -> str:
        """A word as it would stand inside another sentence."""
        word = self.words[at].rstrip(".,;:!?…")
        is_value = any(at in mention.places for mention in self.mentions)
        return as_inside_a_sentence(word) if opens_sentence(self.words, at) and not is_value else word

    def _counterpart(self, value: Mention, other: "ParsedText", taken: list[Entity]) -> Mention | None:
        """By the word before it, as in "from London to Paris", and then by its role."""
        before, role = ["", *other.keys][value.places.start], value.entity.get("role")
        kin = [m for m in self.mentions if m.entity["entity"] == value.entity["entity"] and m.entity not in taken]

        def likeness(own: Mention) -> tuple[bool, bool, int]:
            return ["", *self.keys][own.places.start] == before, own.entity.get("role") == role, own.places.start

        return max(kin, key=likeness, default=None)

    def _differences(self, part: Sequence[str]) -> list[tuple[range, range]]:
        """Each with its places here and in `part`. The last comes first, so that an edit moves none of the others."""
        span = self._said_again(part)
        blocks = SequenceMatcher(None, self.keys[span.start : span.stop], part, autojunk=False).get_opcodes()
        return [
            (range(span.start + start, span.start + end), range(*theirs))
            for tag, start, end, *theirs in reversed(blocks)
            if tag != "equal"
        ]

    def _said_again(self, part: Sequence[str]) -> range:
        roots, said = [root(key) for key in self.keys], [root(key) for key in part]
        sizes = range(max(1, min(len(said), len(roots)) - SLACK), len(said) + SLACK + 1)
        spans = [range(at, at + size) for size in sizes for at in range(len(roots) - size + 1)]

        def likeness(span: range) -> tuple[int, bool, int, int]:
            holds_a_value = any(_overlap(span, mention.places) for mention in self.mentions)
            return -Levenshtein.distance(roots[span.start : span.stop], said), holds_a_value, len(span), span.start

        return max(spans, key=likeness, default=range(0))

    def _edited(self, places: range, new: Sequence[str], keeps_values: bool) -> "ParsedText":
        if not keeps_values:  # Nothing is left of "New York" when "Rome" takes the place of "New".
            hit = [places, *(mention.places for mention in self.mentions if _overlap(places, mention.places))]
            places = range(min(own.start for own in hit), max(own.stop for own in hit))
        grown, mentions = len(new) - len(places), []
        for mention in self.mentions:
            start, stop = mention.places.start, mention.places.stop
            if stop <= places.start:
                mentions.append(mention)
            elif start >= places.stop:
                mentions.append(replace(mention, places=range(start + grown, stop + grown)))
            elif keeps_values and (left := range(min(start, places.start), max(stop, places.stop) + grown)):
                mentions.append(replace(mention, places=left))
        return ParsedText(tuple(rewritten(self.words, places.start, places.stop, new)), tuple(mentions))
