"""From a sentence and its corrections to one change, one insertion and one type for each word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from components.grammar_checking.edits import DELETE, FORM, KEEP, SWAP, UNKNOWN
from components.grammar_checking.model_input import Sentence
from components.learner_language.inflection import FORMS, inflect, same_word
from components.learner_language.words import closing_mark, plain, plain_words
from training.corpora.nict import LabelledError, Turn

NO_ERROR, ANY_TYPE = "none", "any"
LINKS = ("new error", "same error")
"""Whether an edit belongs with the one before it."""
BREAKS = ("runs on", "break")
"""Whether punctuation would stand before a word."""
MAX_SWAPPED = 3
# Their forms are too irregular for a tag that says only "past" or "plural".
SPELT_OUT = {"am", "is", "are", "was", "were", "could", "would", "more", "most"}


def _by_tag(tags_by_type: dict[str, str]) -> dict[str, str]:
    return {tag: error_type for error_type, tags in tags_by_type.items() for tag in tags.split()}


NICT_TYPES = _by_tag(
    {
        "articles": "at",
        "plurals": "n_num n_cnt n_inf aj_agr aj_qnt",
        "agreement": "v_agr",
        "tense": "v_tns v_asp",
        "verb forms": "v_fml v_fin v_inf v_vo v_cmp mo_lxc",
        "prepositions": "prp_lxc1 prp_lxc2 prp_cmp",
        "pronouns": "pn_lxc pn_agr pn_cs pn_inf rel_lxc",
        "questions": "v_qst itr_lxc",
        "negation": "v_ng",
        "comparatives": "aj_inf aj_us av_us aj_cmp",
        "word order": "o_odr av_pst",
        "word choice": "v_lxc n_lxc aj_lxc av_lxc con_lxc o_lxc o_je",
    }
)
REALEC_TYPES = _by_tag(
    {
        "articles": "Articles Determiners",
        "plurals": "Noun_number Countable_uncountable Quantifiers",
        "agreement": "Agreement_errors",
        "tense": "Tense_choice Tense",
        "verb forms": "Tense_form Voice Modals Infinitive_constr Verb_Inf Verb_pattern Gerund_phrase "
        "Verb_Bare_Inf Verb_Inf_Gerund Verb_Gerund Verb_object_bare",
        "prepositions": "Prepositions Prepositional_verb Prepositional_noun Prepositional_adjective Transitive",
        "pronouns": "Pronouns",
        "questions": "Interrogative",
        "negation": "Negation",
        "comparatives": "Comparative_adj Superlative_adj Comparative_constr Comparative_adv",
        "word order": "Word_order",
        "word choice": "Category_confusion Often_confused",
        "other": "Possessive Confusion_of_structures",
    }
)


@dataclass
class Tagged:
    """Each list of labels has one more entry than there are words, for the end. None is not trained on."""

    words: list[str]
    changes: list[str | None]
    insertions: list[str | None]
    types: list[str | None]
    links: list[str | None]
    breaks: list[str | None]
    question: str = ""

    @property
    def sentence(self) -> Sentence:
        return Sentence(tuple(self.words), self.question)


def _change(said: str, meant: str, error_type: str) -> str:
    if said == meant:
        return KEEP
    if not SPELT_OUT & {said, meant}:
        # "books" is a noun or a verb, and the error's type says which.
        for form in FORMS["NOUN"] if error_type == "plurals" else (*FORMS["VERB"], *FORMS["ADJ"], *FORMS["NOUN"]):
            if inflect(said, form) == meant:
                return FORM + form
    return meant


@lru_cache(maxsize=200_000)
def _align(said: tuple[str, ...], meant: tuple[str, ...]) -> tuple[float, tuple[tuple[str, str], ...]]:
    """The cheapest pairing of words; an empty string stands for none."""
    if not said or not meant:
        return len(said) + len(meant), (*((word, "") for word in said), *(("", word) for word in meant))
    pairing = 0 if said[0] == meant[0] else 0.5 if same_word(said[0], meant[0]) else 1.4
    options = []
    for cost, taken, given in ((pairing, 1, 1), (1, 1, 0), (1, 0, 1)):
        rest_cost, rest = _align(said[taken:], meant[given:])
        options.append((cost + rest_cost, (("".join(said[:taken]), "".join(meant[:given])), *rest)))
    return min(options, key=lambda option: option[0])


def _swap(said: list[str], meant: list[str]) -> str | None:
    for moved in range(1, min(len(said), MAX_SWAPPED + 1)):
        if said[moved:] + said[:moved] == meant and len(said) - moved <= MAX_SWAPPED:
            return f"{SWAP}{moved} {len(said) - moved}"
    return None


def tag(words: list[str], errors: Sequence[LabelledError], whole_spans: bool = False) -> Tagged:
    """Errors carry our own types. With `whole_spans`, a span's unchanged words count as wrong too."""
    size = len(words) + 1
    tagged = Tagged(words, [KEEP] * size, [KEEP] * size, [NO_ERROR] * size, [None] * size, [None] * size)
    for error in errors:
        said, meant, at = [plain(w) for w in words[error.start : error.end]], plain_words(error.correction), error.start
        if said == meant:
            continue
        touched = set(range(error.start, error.end)) if whole_spans else set()
        if swap := _swap(said, meant):
            tagged.changes[at] = swap
            touched.update(range(error.start, error.end))
        else:
            for old, new in _align(tuple(said), tuple(meant))[1]:
                if old != new:
                    touched.add(at)
                if old:
                    tagged.changes[at] = _change(old, new, error.tag) if new else DELETE
                    at += 1
                else:
                    earlier = tagged.insertions[at]
                    tagged.insertions[at] = new if earlier == KEEP else f"{earlier} {new}"
        if not said and at < len(words) and closing_mark(error.correction):
            tagged.insertions[at] = UNKNOWN  # Words are put in after punctuation, and these belong before it.
        for place in touched:
            tagged.types[place] = error.tag
            tagged.links[place] = None if error.tag == ANY_TYPE else LINKS[place > min(touched)]
    return tagged


def with_breaks(example: Tagged, written: list[str]) -> Tagged:
    """`written` are the same words as they were first written. Only a careful writer's punctuation is learnt."""
    if written[0][0].isupper() and closing_mark(written[-1]):
        example.breaks[1:-1] = [BREAKS[bool(closing_mark(word))] for word in written[:-1]]
    return example


def fluent_part(turn: Turn) -> tuple[list[str], list[LabelledError]]:
    """A transcribed turn without its disfluencies, and its errors under our types."""
    kept = [i for i, token in enumerate(turn.tokens) if token.role == "fluent"]
    errors = []
    for error in turn.errors:
        start, end = sum(i < error.start for i in kept), sum(i < error.end for i in kept)
        if start < end or error.start == error.end:
            errors.append(LabelledError(start, end, error.correction, NICT_TYPES.get(error.tag, "other")))
    return [turn.tokens[i].word for i in kept], errors


def corrected(words: list[str], errors: Sequence[LabelledError]) -> list[str]:
    result = list(words)
    for error in sorted(errors, key=lambda error: (error.start, error.end), reverse=True):
        result[error.start : error.end] = error.correction.split()
    return result
