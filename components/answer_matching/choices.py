"""Finding a role-play's choices among a learner's words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA

from components.answer_matching.polarity import NEGATORS
from components.answer_matching.similarity import normal_words
from components.learner_language.inflection import dictionary_lemmas, lemma
from components.learner_language.word_classes import ARTICLES, FUNCTION_WORDS, SOUNDS_LIKE
from components.tutoring.roleplay import RolePlay

_OPTIONAL_OPENERS = ARTICLES | {"some", "my", "in", "on", "at", "by", "to", "for", "with"}
_BETWEEN_NEGATOR_AND_CHOICE = ARTICLES | {
    "want",
    "like",
    "need",
    "have",
    "drink",
    "eat",
    "any",
    "really",
    "on",
    "by",
    "to",
    "in",
    "at",
}


@dataclass(frozen=True)
class Mention:
    choice: str
    value: str
    start: int
    end: int
    refused: bool
    """As in "not coffee"."""


@lru_cache(maxsize=8192)
def _core(name: str) -> tuple[str, ...]:
    words = normal_words(name)
    while len(words) > 1 and words[0] in _OPTIONAL_OPENERS:
        words = words[1:]
    return tuple(words)


def _is_spelling_of(said: str, wanted: str) -> bool:
    if said == wanted or said in (wanted + "s", wanted + "es"):
        return True
    if said in FUNCTION_WORDS or wanted in FUNCTION_WORDS:
        return False
    if wanted in SOUNDS_LIKE.get(said, ()):
        return True
    if (single := lemma(said, "NOUN")) and single == lemma(wanted, "NOUN"):
        return True
    return len(wanted) > 4 and not dictionary_lemmas(said) and OSA.distance(said, wanted, score_cutoff=1) <= 1


def _refused(words: Sequence[str], start: int) -> bool:
    before = [word for word in words[max(0, start - 5) : start] if word not in _BETWEEN_NEGATOR_AND_CHOICE]
    if before[-2:] == ["instead", "of"]:
        return True
    # In "no, a tea" the "no" answers something else.
    answers_no = before[-1:] == ["no"] and (words[start - 1] != "no" or start == 1)
    return bool(before) and before[-1] in NEGATORS and not answers_no


def mentions(words: Sequence[str], roleplay: RolePlay, wanted: Collection[str]) -> list[Mention]:
    """In the order spoken. The longest name wins: "orange juice" is not "an orange"."""
    found = [
        Mention(choice, names[0], start, start + len(core), _refused(words, start))
        for choice in sorted(wanted)
        for names in roleplay.choices[choice]
        for core in map(_core, names)
        for start in range(len(words) - len(core) + 1)
        if core and all(map(_is_spelling_of, words[start : start + len(core)], core))
    ]
    kept: list[Mention] = []
    for mention in sorted(
        found, key=lambda m: (m.start - m.end, " ".join(words[m.start : m.end]) not in m.value.lower())
    ):
        rivals = [other for other in kept if other.start < mention.end and mention.start < other.end]
        # Two choices may share values ("from {start} to {end}"); the matcher tells them apart.
        if all(
            (other.start, other.end) == (mention.start, mention.end) and other.choice != mention.choice
            for other in rivals
        ):
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.start)


def chosen(words: Sequence[str], found: Sequence[Mention], examples: Sequence[str] = ()) -> dict[str, str]:
    """Each choice's last value. A name that fits two choices goes to the one that it follows the same word as."""
    values: dict[str, str] = {}
    for start in sorted({mention.start for mention in found}):
        here = [mention for mention in found if mention.start == start and not mention.refused]
        lead = next((word for word in reversed(words[:start]) if word not in ARTICLES), "^")
        here.sort(
            key=lambda m: (not any(f" {lead} {{{m.choice}}}" in f" {e.lower()}" for e in examples), m.choice in values)
        )
        if here:
            values[here[0].choice] = here[0].value
    return values
