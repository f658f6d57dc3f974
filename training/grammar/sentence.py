"""A correct sentence with rough parts of speech, into which errors are put."""

from functools import cache

from textblob.en import lexicon

from components.learner_language.inflection import dictionary_lemmas, inflect
from components.learner_language.word_classes import words_of

SUBJECTS = words_of("i you we they he she it")
THIRD_PERSON = words_of("he she it")
MODALS = words_of("can could will would should must might may can't won't couldn't wouldn't shouldn't i'll we'll i'd")
DO = words_of("do does did don't doesn't didn't")
BE = words_of("am is are was were be been i'm it's he's she's we're they're you're that's isn't aren't wasn't")
HAVE = words_of("have has had i've we've they've you've haven't hasn't")
WH = words_of("what where when why how which who")
POSSESSIVES = words_of("my your his her our their its")
DETERMINERS = words_of("a an the every each another some any no") | POSSESSIVES
ADVERBS = words_of("really also just always usually often never sometimes still not please ever already only")
NUMBERS = words_of("two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty")


@cache
def _usual_tag(word: str) -> str:
    if word in NUMBERS or word.isdigit():
        return "CD"
    return "PRP" if word in SUBJECTS else str(lexicon.get(word) or "NNP")


def _can_be(word: str, word_class: str) -> bool:
    return word_class in dictionary_lemmas(word)


def _tag_in_context(word: str, earlier: list[str], tags: list[str]) -> str:
    """A word's commonest tag, unless the words before it show that it is a noun or a verb."""
    tag = _usual_tag(word).replace("VBP", "VB")
    before = [other for other in earlier[-4:] if other not in ADVERBS]
    last, asking = "".join(before[-1:]), len(before) > 1 and before[-2] in MODALS | DO
    if word in ADVERBS or word in MODALS:
        return "RB" if word in ADVERBS else "MD"
    if tag.startswith("VB") and tag not in ("VBG", "VBN") and last in DETERMINERS and _can_be(word, "NOUN"):
        return "NNS" if tag == "VBZ" else "NN"
    if tag in ("VBD", "VBN"):
        after_helper = last in BE | HAVE or (len(before) > 1 and before[-2] in BE | HAVE and last in SUBJECTS)
        has_subject = last in SUBJECTS or (tag == "VBD" and bool(tags))
        return "VBD" if has_subject and not after_helper else "VBN"
    if (tag in ("NN", "NNS", "JJ") or word == "like") and _can_be(word, "VERB"):
        subject = last in SUBJECTS - {"it", "you"} or (last in SUBJECTS and (asking or len(before) == 1))
        wants = last == "to" and len(before) > 1 and before[-2] in ("want", "like", "need", "have", "wants", "how")
        if word == inflect(word, "VB") and (subject or wants or last in MODALS | DO - {"do", "does", "did"}):
            return "VB"
        if word == inflect(word, "VBZ") and last in THIRD_PERSON:
            return "VBZ"
    return tag


class Sentence:
    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.tags: list[str] = []
        for i, word in enumerate(words):
            self.tags.append(_tag_in_context(word, words[:i], self.tags))

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def tag(self, at: int) -> str:
        return self.tags[at] if 0 <= at < len(self.tags) else ""

    def before(self, at: int) -> str:
        """The nearest earlier word that is not an adverb."""
        return next((word for word in reversed(self.words[:at]) if word not in ADVERBS), "")

    def phrase_end(self, at: int) -> int | None:
        """Where a pronoun or a simple noun phrase that starts at `at` ends."""
        if self.word(at) in SUBJECTS | {"there", "me", "him", "them", "us"}:
            return at + 1
        end = at + (self.word(at) in DETERMINERS | {"this", "that", "these", "those"})
        while self.tag(end).startswith(("JJ", "CD")):
            end += 1
        if not self.tag(end).startswith("NN"):
            return at + 1 if self.word(at) in ("this", "that") else None
        while self.tag(end).startswith("NN"):
            end += 1
        return end
