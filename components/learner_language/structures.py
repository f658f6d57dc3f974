"""The structures that a teacher can ask for, as far as the words themselves show them."""

from collections.abc import Callable, Iterator, Sequence

from components.learner_language.inflection import dictionary_lemmas, inflect, lemma, root
from components.learner_language.normal_form import normal_words
from components.learner_language.word_classes import (
    ASIDES,
    CONJUNCTIONS,
    DETERMINERS,
    HELPING_VERBS,
    MODALS,
    QUESTION_WORDS,
    SUBJECTS,
    words_of,
)
from components.learner_language.word_levels import is_everyday_verb

BE = words_of("am is are was were be been being")
FUTURE_TIME = words_of("tomorrow tonight next later soon")
BETWEEN_VERBS = SUBJECTS | words_of("not never ever just already always still also only really recently all both")


def is_form(word: str, form: str) -> bool:
    """Whether a verb is in `form`, a Penn Treebank tag. A regular ending counts where English has both: "learnt"."""
    if "VERB" not in dictionary_lemmas(word):
        return False
    base = lemma(word, "VERB")
    if form in ("VBD", "VBN") and word != base and word.endswith(("ed", "t")):
        return True
    return inflect(word, form) == word or (form == "VBN" and word == "gotten")


def _chains(words: Sequence[str], helpers: frozenset[str], form: str) -> Iterator[range]:
    """Each helping verb with the verb that it leads to. In a question the subject stands between them."""
    for at in (at for at, word in enumerate(words) if word in helpers):
        verb = at + 1 + 2 * (at < 2 and "".join(words[at + 1 : at + 2]) in DETERMINERS)
        while verb < len(words) and words[verb] in BETWEEN_VERBS:
            verb += 1
        if verb < len(words) and is_form(words[verb], form):
            yield range(at, verb + 1)


def _past(words: Sequence[str]) -> Iterator[range]:
    participles = {chain[-1] for chain in _chains(words, BE | {"have", "has"}, "VBN")}
    for at, word in enumerate(words):
        before = words[at - 1] if at else ""
        # "Put" and "read" look the same in the past.
        unchanged = inflect(word, "VB") == word and before not in SUBJECTS
        is_past = (
            is_form(word, "VBD")
            and not unchanged
            and at not in participles
            and before not in DETERMINERS - {"that", "this"}
        )
        if word in ("was", "were", "did", "had") or (is_past and word not in MODALS):
            yield range(at, at + 1)


def _present_perfect(words: Sequence[str]) -> Iterator[range]:
    chains = _chains(words, words_of("have has 's"), "VBN")
    yield from (c for c in chains if words[c[-1]] != "got" and not (c.start and words[c.start - 1] in MODALS))


def _future(words: Sequence[str]) -> Iterator[range]:
    for at, word in enumerate(words):
        verb = "".join(words[at + 2 : at + 3])  # "Bed" and "school" are verbs only to a dictionary.
        is_verb = is_form(verb, "VB") and (is_everyday_verb(verb) or "NOUN" not in dictionary_lemmas(verb))
        planned = word == "going" and words[at + 1 : at + 2] == ["to"] and is_verb
        if word in ("will", "shall", "gonna") or planned:
            yield range(at, at + 1)
    if FUTURE_TIME & set(words):
        yield from _chains(words, words_of("am is are 's"), "VBG")


def _comparatives(words: Sequence[str]) -> Iterator[range]:
    for at, word in enumerate(words):
        kinds, following = dictionary_lemmas(word), "".join(words[at + 1 : at + 2])
        graded = any(word not in kinds[kind] for kind in ("ADJ", "ADV") if kind in kinds)
        with_more = word in ("more", "less", "most", "least") and dictionary_lemmas(following).keys() & {"ADJ", "ADV"}
        if (
            graded
            or with_more
            or word in ("than", "better", "worse")
            or (word == "as" and "as" in words[at + 2 : at + 4])
        ):
            yield range(at, at + 1)


def _questions(words: Sequence[str]) -> Iterator[range]:
    for at, word in enumerate(words[:-1]):
        opens = not at or words[at - 1] in ASIDES | CONJUNCTIONS | {"me"}
        inverted = word in HELPING_VERBS and words[at + 1] in SUBJECTS | {"there"} and (opens or words[at + 1] != "it")
        asks = word in QUESTION_WORDS | HELPING_VERBS and opens and not (word == "when" and words[at + 1] in SUBJECTS)
        if inverted or asks:
            yield range(at, at + 2)


def _modals(words: Sequence[str]) -> Iterator[range]:
    obliged = (
        at for at, word in enumerate(words) if word in ("have", "has", "ought") and words[at + 1 : at + 2] == ["to"]
    )
    yield from (range(at, at + 2) for at in obliged)
    yield from (
        range(at, at + 2 + ("not" in words[at + 1 : at + 2])) for at, word in enumerate(words) if word in MODALS
    )


def _conditionals(words: Sequence[str]) -> Iterator[range]:
    """An answer may leave the "if" to the question: "I would buy a boat"."""
    imagined = any(word == "would" and words[at + 1 : at + 2] != ["like"] for at, word in enumerate(words))
    if imagined or {"if", "unless"} & set(words):
        yield range(len(words))


STRUCTURES: dict[str, Callable[[Sequence[str]], Iterator[range]]] = {
    "past tense": _past,
    "present perfect": _present_perfect,
    "future": _future,
    "comparatives": _comparatives,
    "questions": _questions,
    "modals": _modals,
    "conditionals": _conditionals,
}
FOCUSED_STRUCTURES = ("modals", "present perfect", "conditionals")
"""A role-play's `focus` takes these beside the types of error."""


def _spelt(text: str) -> list[str]:
    """ "He's" may be "he is" or "he has", so it stays apart from both."""
    return [
        word
        for piece in text.lower().replace("’", "'").split()
        for stem in [piece.strip(",.?!")]
        for word in ([*normal_words(stem[:-2]), "'s"] if stem.endswith("'s") else normal_words(piece))
    ]


def uses(text: str, target: str) -> bool:
    """`target` is one of `STRUCTURES`, or else the very words. A lone verb or noun counts in any of its forms."""
    if find := STRUCTURES.get(target):
        return (target == "questions" and "?" in text) or any(True for _ in find(_spelt(text)))
    said, wanted = normal_words(text), normal_words(target)
    if wanted and wanted[0] == root(wanted[0]) and wanted[0] not in MODALS:
        said = [wanted[0] if root(word) == wanted[0] else word for word in said]
    return f" {' '.join(wanted)} " in f" {' '.join(said)} "


def shown_by(right: Sequence[str], place: range) -> list[str]:
    """The `FOCUSED_STRUCTURES` that the words at `place` of a good clause are part of."""
    first, last = (len(_spelt(" ".join(right[:at]))) for at in (place.start, place.stop))
    words, touched = _spelt(" ".join(right)), set(range(first, max(last, first + 1)))
    return [name for name in FOCUSED_STRUCTURES if any(touched & set(own) for own in STRUCTURES[name](words))]
