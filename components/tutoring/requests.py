"""Turns that are about the lesson, not in it: asking for help, for a word, or to take something back."""

import re
from dataclasses import dataclass
from typing import Literal, cast

from components.answer_matching.choices import chosen, mentions
from components.answer_matching.polarity import negated
from components.answer_matching.similarity import likeness_to_each, normal_words
from components.learner_language.analysis import Analysis
from components.learner_language.inflection import inflect, is_made_up_form, lemma, root, same_word
from components.learner_language.word_classes import FUNCTION_WORDS, HELPING_VERBS, words_of
from components.learner_language.words import is_hesitation, plain_words
from components.tutoring.lesson import Meaning
from components.tutoring.roleplay import RolePlay
from components.tutoring.wording import wording

Kind = Literal["repeat", "slower", "stuck", "misheard", "meaning", "word", "form"]

IS_A_REQUEST = 0.76
SAME_MEANING = 0.4
EXPLICIT = 1.05
"""The score of a request in so many words: only an example said to the letter fits better."""

_COURTESY = re.compile(r"\b(please|teacher|oh|well)\b|^(i am )?sorry (?=\w)|^excuse me (?=\w)")
_MEANING = re.compile(
    r"what (?:does|do|is) (?:the word )?(.+?) (?:mean|means|meaning)\b"
    r"|(?:the meaning of|what means|what mean|mean by) (.+)"
    r"|^what (.+?) means?$|not (?:know|understand) the word (.+)|can you explain (?:the word )?(.+)"
)
_WHAT_IS = re.compile(r"what (?:is|are) (?:an? |the )?(.+)|not (?:know|understand) (.+)")
_WORD_SEARCH = re.compile(
    r"how (?:do|can|should|would) (?:you|i|we) (?:say|call)|how to say|how (?:you |i )?say|what do (?:you|we) call"
    r"|what is (?:the|a) (?:english )?(?:word|name) (?:for|of the thing)|what is it called"
    r"|(?:forgot|forget|not know|not remember) the (?:word|name)"
    r"|what is the word|\bthe thing (?=that|for|you|to|which|where)"
)
_ASKS_FOR_FORM = re.compile(
    r"\b(?:(past participle)|(past)(?: tense| form)?|(plural)(?: form)?) (?:of|for) (?:to )?(\w+)"
)
_UNSURE = re.compile(
    r"\b(what is (it|that|the form)|which (is|one)|is (it|that) (right|correct)|not (know|sure|remember)|how (do|to))\b"
)
_REVISES = words_of("sorry meant mean actually instead wait change changed no rather")
_AROUND_A_REVISION = (
    _REVISES | FUNCTION_WORDS | words_of("not please oh make mind want like prefer said say think take get better okay")
)


@dataclass(frozen=True)
class Request:
    kind: Kind
    score: float
    about: str = ""
    """The word to explain or supply, if we know it."""


def _known_word(text: str, roleplay: RolePlay) -> str | None:
    asked = [root(word) for word in plain_words(text) if word not in ("a", "an", "the", "to")]
    return next(
        (
            entry
            for entry in roleplay.words
            if [root(w) for w in normal_words(entry) if w not in ("a", "an", "the", "to")] == asked
        ),
        None,
    )


def _described_word(description: str, roleplay: RolePlay) -> str:
    if not roleplay.words or not set(description.split()) - FUNCTION_WORDS:
        return ""
    entries = list(roleplay.words)
    scores = likeness_to_each(description, [f"{meaning}" for meaning in roleplay.words.values()])
    scores = (
        scores + likeness_to_each(description, [f"{word}: {meaning}" for word, meaning in roleplay.words.items()])
    ) / 2
    return entries[int(scores.argmax())] if scores.max() >= SAME_MEANING else ""


def _form_sought(words: list[str], text: str, heard: Analysis) -> str | None:
    if asked := _ASKS_FOR_FORM.search(text):
        return inflect(asked[4], "VBN" if asked[1] else "VBD" if asked[2] else "NNS")
    if not _UNSURE.search(text):
        return None
    if made_up := next((word for word in reversed(words) if is_made_up_form(word)), None):
        participle = {"have", "has"} & set(words[: words.index(made_up)])
        form = "JJR" if made_up.endswith("er") else "NNS" if made_up.endswith("s") else "VBN" if participle else "VBD"
        return inflect(made_up, form)
    tries = [
        (a, b)
        for i, a in enumerate(words)
        for b in words[i + 1 : i + 3]
        if a != b and a not in HELPING_VERBS and same_word(a, b)
    ]
    if not tries:
        return None
    mended = next((e.correction for e in heard.errors if e.raised and same_word(e.correction, tries[-1][0])), None)
    in_the_past = {"yesterday", "ago", "last"} & set(words) and lemma(tries[-1][0], "VERB")
    return mended or (inflect(tries[-1][0], "VBD") if in_the_past else None)


def find_request(heard: Analysis, roleplay: RolePlay | None) -> Request | None:
    """Reads abandoned words too: a search for a word looks much like a restart."""
    words = normal_words(" ".join(word.key for word in heard.words if not is_hesitation(word.key)))
    whole = " ".join(_COURTESY.sub("", " ".join(words)).split())
    if form := _form_sought(words, whole, heard):
        return Request("form", EXPLICIT, form)
    if roleplay and (request := _about_a_word(whole, roleplay)):
        return request
    best = None
    for text in {whole, " ".join(_COURTESY.sub("", " ".join(normal_words(heard.fluent))).split())} - {""}:
        for kind, lines in wording().requests.items():
            examples = [" ".join(_COURTESY.sub("", " ".join(normal_words(line))).split()) for line in lines]
            for example, score in zip(examples, likeness_to_each(text, examples).tolist(), strict=True):
                # A one-word request must be said to the letter, and "I know" is not "I don't know".
                fits = (" " in example or text == example) and negated(text.split()) == negated(example.split())
                if fits and score >= (best.score if best else IS_A_REQUEST):
                    best = Request(cast(Kind, kind), score)
    return best


def _about_a_word(text: str, roleplay: RolePlay) -> Request | None:
    if asked := _MEANING.search(text):
        word = next(filter(None, asked.groups()))
        if word not in ("you", "it", "that", "this"):
            return Request("meaning", EXPLICIT, _known_word(word, roleplay) or "")
        return Request("stuck", EXPLICIT)
    if (asked := _WHAT_IS.search(text)) and (known := _known_word(next(filter(None, asked.groups())), roleplay)):
        return Request("meaning", 0.9, known)
    if search := _WORD_SEARCH.search(text):
        description = text[search.end() :].replace("in english", "").strip() or text[: search.start()].strip()
        word = _described_word(description, roleplay)
        if not search[0].startswith("the thing"):
            return Request("word", EXPLICIT, word)
        return Request("word", 0.7, word) if word else None
    return None


def revised_choices(heard: Analysis, roleplay: RolePlay, answered: Meaning | None) -> dict[str, str]:
    """The choices that "sorry, I meant a tea" changes."""
    if answered is None or not answered.choices or not _REVISES & {word.key for word in heard.words}:
        return {}
    words = normal_words(heard.fluent)
    found = mentions(words, roleplay, answered.choices.keys())
    rest = [word for i, word in enumerate(words) if not any(mention.start <= i < mention.end for mention in found)]
    if len([word for word in rest if word not in _AROUND_A_REVISION]) > 1:
        return {}
    return {choice: value for choice, value in chosen(words, found).items() if value != answered.choices[choice]}
