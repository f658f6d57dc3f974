"""The mistakes that learners of many first languages make, as ways to spoil a correct sentence.

Each function looks at one place, and yields how many words there to replace, with what, and how usual that is.
They only make training data: the tutor's judgement is the model's.
"""

from collections.abc import Callable, Iterator

from components.learner_language.inflection import inflect, regular
from components.learner_language.word_classes import words_of
from training.grammar.sentence import (
    BE,
    DETERMINERS,
    DO,
    HAVE,
    MODALS,
    POSSESSIVES,
    SUBJECTS,
    THIRD_PERSON,
    WH,
    Sentence,
)

Mistakes = Iterator[tuple[int, str | None, float]]

UNCOUNTABLE = words_of(
    "information advice furniture luggage baggage homework money news equipment bread music weather traffic "
    "knowledge research help rice milk water cash sugar housework accommodation progress software fun parking "
    "internet seating work luck jewelry evidence stuff snow rain sightseeing"
)
MANY = words_of("many several few these those both various")
FREQUENCY = words_of("always usually often never")
PAST_TIME = words_of("yesterday ago last")
OBJECTS = words_of("me him her us them")
TAKES_GERUND = words_of("enjoy enjoyed enjoys finish finished mind avoid keep consider suggest miss practice")
CALENDAR = words_of(
    "january february april june july august september october november december night "
    "monday tuesday wednesday thursday friday saturday sunday"
)
PLAIN_VERBS = words_of("agree like want need have live work go think know prefer understand come study play feel")


def _table(text: str) -> dict[str, list[str]]:
    """Right words, a colon, and the wrong ones that stand in for them; "_" joins words, and "0" is nothing."""
    rows = (row.split(":") for row in text.split(";"))
    return {
        right.strip().replace("_", " "): [word.replace("_", " ").strip("0") for word in wrong.split()]
        for right, wrong in rows
    }


CONFUSED = {
    "articles": _table("an: a a"),
    "plurals": _table("many: much; these: this; those: that; how_much: how_many; few: little; too_much: too_many"),
    "agreement": _table(
        "is: are; are: is is am; am: is are; was: were; were: was; has: have; doesn't: don't; don't: doesn't;"
        "does: do; isn't: aren't; aren't: isn't; hasn't: haven't; i'm: i_is i_are; he's: he_are; she's: she_are;"
        "they're: they_is; we're: we_is; weren't: wasn't; everyone_is: everyone_are"
    ),
    "verb forms": _table(
        "interested: interesting; bored: boring; excited: exciting; interesting: interested; boring: bored;"
        "exciting: excited; tired: tiring; surprised: surprising; confused: confusing; was_born: born am_born;"
        "i'm: i; he's: he; she's: she; they're: they; be: 0 is are; have_to: have must_to; i'd_like: i'd_likes"
    ),
    "prepositions": _table(
        "in: on at to 0 of; on: in in at 0 of to; at: in on to 0; to: at in for 0 0; for: to 0 of since during;"
        "of: 0 for from; with: to 0 by of; about: 0 of on; from: of 0 to; by: with in on; since: from for;"
        "listen_to: listen; listening_to: listening; wait_for: wait; waiting_for: waiting; depends_on: depends_of "
        "depends_from; good_at: good_in good_on; married_to: married_with; interested_in: interested_on "
        "interested_about interested_for interested_to; afraid_of: afraid_from afraid_to; on_foot: by_foot;"
        "looking_for: looking; look_at: look look_to; arrive_at: arrive_to; arrive_in: arrive_to; arrived_at: "
        "arrived_to; arrived_in: arrived_to; discuss: discuss_about; discussed: discussed_about; enter: enter_to;"
        "married: married_with; near: near_from near_of; visit: visit_to; visited: visited_to; call: call_to;"
        "called: called_to; ask: ask_to; asked: asked_to; told: told_to; tell: tell_to; help: help_to;"
        "yesterday: in_yesterday; tomorrow: in_tomorrow on_tomorrow; abroad: to_abroad in_abroad"
    ),
    "pronouns": _table(
        "i: me my; he: him his; she: her; we: us; they: them their; me: i my; him: he his; them: they their;"
        "us: we our; my: me i mine; his: he him; their: they them; our: we us; your: you yours; her: she hers;"
        "mine: my; yours: your; who: which what; which: who what; myself: me; it's: is; it_is: is; it_was: was"
    ),
    "negation": _table(
        "don't: no not no not; doesn't: no not; didn't: no not; can't: no_can don't_can not_can; do_not: no not;"
        "i'm_not: i_no i_don't i'm_no i_not; isn't: no doesn't not; is_not: no_is not is_no; haven't: don't not;"
        "i_don't: i'm_not; never: don't_never; won't: don't_will will_no; am_not: don't no"
    ),
    "comparatives": _table(
        "better: gooder more_good more_better; best: goodest most_good most_best; worse: badder more_bad more_worse;"
        "worst: baddest most_bad; than: that as from of; the_most: the_more; the_best: the_better"
    ),
    "word choice": _table(
        "make: do; made: did; making: doing; tell: say; told: said; said: told; say: tell; lend: borrow;"
        "borrow: lend; teach: learn; taught: learned; well: good; very: much; another: other; other: another;"
        "listen: hear; watch: look; watching: looking; take: make do; took: made did; speak: say tell; fun: funny;"
        "ago: before; there_is: it_has have; there_are: have it_has; really_like: very_like; too: too_much;"
        "missed: lost; miss: lose; tall: high; wearing: putting; most: almost; slowly: slowy; lot_of: lot"
    ),
}


def articles(s: Sentence, i: int) -> Mistakes:
    word, before = s.word(i), s.word(i - 1)
    end = s.phrase_end(i)
    # A short answer may leave its article out: "Large coffee, please."
    in_clause = any(tag.startswith("VB") for tag in s.tags[:i]) or before in BE
    if word in ("a", "an", "the") and (in_clause or s.tag(end or 0).startswith("VB")):
        yield 1, "", 2.0 if word == "the" else 5.0
    if word == "a":
        yield 1, "an", 0.7
    if end and s.tag(i - 1).startswith(("VB", "IN", "TO")) and word not in DETERMINERS | SUBJECTS | OBJECTS:
        head = s.word(end - 1)
        if s.tag(i) in ("NN", "NNS", "JJ") and (head in UNCOUNTABLE or s.tag(end - 1) == "NNS"):
            yield 0, "an" if word[0] in "aeiou" else "a", 3.0
        if s.tag(i) in ("NNP", "NN") or word in ("next", "last") or word in POSSESSIVES:
            yield 0, "the", 1.0
    if word == "some" and s.word(i + 1) in UNCOUNTABLE:
        yield 1, "an" if s.word(i + 1)[0] in "aeiou" else "a", 6.0
    if s.tag(i) == "JJ" and end is None and before in BE:
        yield 0, "a", 0.5


def plurals(s: Sentence, i: int) -> Mistakes:
    word, tag = s.word(i), s.tag(i)
    first = i - 1 - s.tag(i - 1).startswith(("JJ", "NN")) * (s.word(i - 1) not in MANY)
    single = inflect(word, "NN")
    if s.tag(i + 1).startswith("NN"):
        return
    if tag == "NNS" and single:
        counted = s.word(first) in MANY or s.tag(first) == "CD" or "of" in s.words[max(0, i - 3) : i]
        yield 1, single, 6.0 if counted else 1.5
        if single != word and regular(single, "s") != word and word != inflect(word, "VBZ"):
            yield 1, regular(single, "s"), 12.0
            yield 1, word + "s", 8.0
    if word in UNCOUNTABLE and word != "news":
        yield 1, regular(word, "s"), 3.0
    elif tag == "NN" and s.word(first) in ("a", "an", "one", "every", "each", "another", "this"):
        yield 1, inflect(word, "NNS"), 1.5 if s.word(first) in ("every", "each", "one") else 0.4
    if word == "much" and s.word(i + 1) in UNCOUNTABLE:
        yield 1, "many", 10.0


def agreement(s: Sentence, i: int) -> Mistakes:
    word, before = s.word(i), s.before(i)
    if word in BE or "'" in word:
        return
    if s.tag(i) == "VBZ":
        yield 1, inflect(word, "VB"), 6.0
    helped = bool({s.word(i - 2), s.word(i - 3)} & (MODALS | DO))
    if s.tag(i) == "VB" and not helped and (before in SUBJECTS - THIRD_PERSON or s.tag(i - 1) == "NNS"):
        yield 1, inflect(word, "VBZ"), 1.5


def tense(s: Sentence, i: int) -> Mistakes:
    word, before, words = s.word(i), s.before(i), set(s.words)
    dated = bool(words & PAST_TIME)
    plural = before in SUBJECTS - THIRD_PERSON or s.tag(i - 1) == "NNS"
    if s.tag(i) == "VBD" and (dated or s.tags.count("VBD") > 1):
        weight = 8.0 if dated else 2.0
        if word in ("was", "were"):
            yield 1, "am" if before == "i" else "is" if word == "was" else "are", weight
        else:
            yield 1, inflect(word, "VB"), weight
            if not plural:
                yield 1, inflect(word, "VBZ"), weight / 2
        if dated and word != "did" and (participle := inflect(word, "VBN")):
            yield 1, f"{'have' if plural else 'has'} {participle}", 1.5
            yield 1, f"will {inflect(word, 'VB')}", 0.3
    if word == "didn't" and dated:
        yield 1, "don't" if plural else "doesn't", 6.0
    if word in ("have", "has") and s.tag(i + 1) == "VBN" and words & {"since", "for"}:
        weight = 10.0 if "since" in words else 2.0
        be = "is" if word == "has" else "am" if before == "i" else "are"
        yield 2, be if s.word(i + 1) == "been" else inflect(s.word(i + 1), "VB" if word == "have" else "VBZ"), weight
    if word == "will" and s.tag(i + 1) == "VB" and words & {"tomorrow", "next"}:
        yield 2, inflect(s.word(i + 1), "VBD"), 4.0
    if s.tag(i) == "VB" and before in SUBJECTS and s.word(i - 2) in ("if", "when") and words & {"will", "i'll"}:
        yield 0, "will", 3.0
    habit = "every" in words or word in ("want", "need", "know", "like", "understand", "prefer")
    if s.tag(i) == "VB" and s.word(i - 1) == "i" and s.word(i - 2) not in MODALS | DO and habit:
        yield 1, f"am {inflect(word, 'VBG')}", 0.15


def verb_forms(s: Sentence, i: int) -> Mistakes:
    word, tag, before = s.word(i), s.tag(i), s.before(i)
    helper = s.word(i - 2) if before in SUBJECTS else before
    base = inflect(word, "VB")
    if word == "to" and s.tag(i + 1) == "VB":
        yield 1, "", 2.5
        yield 1, "for", 0.4
        yield 1, "for to", 0.1
        yield 2, inflect(s.word(i + 1), "VBG"), 1.0 if before in ("want", "like", "decided", "hope") else 0.0
    if word in ("am", "is", "are", "was") and s.tag(i - 1).startswith(("PRP", "NN")) and s.word(i + 1) not in SUBJECTS:
        yield 1, "", 2.0
    if base is None or not tag.startswith("VB") or "'" in word:
        return
    if tag == "VB" and (helper in MODALS | DO or before == "to"):
        for form, weight in (("VBZ", 0.5), ("VBD", 4.0 if helper.startswith("did") else 0.4), ("VBG", 0.6)):
            yield 1, inflect(word, form), weight * (6 if form == "VBZ" and helper.startswith("does") else 1)
        if helper in MODALS:
            yield 0, "to", 1.5
    elif tag == "VB" and s.word(i - 2) in ("let", "make", "made"):
        yield 0, "to", 3.0
    elif word in PLAIN_VERBS and before in SUBJECTS - THIRD_PERSON:
        yield 0, "am" if before == "i" else "are", 6.0 if word == "agree" else 0.5
        yield 1, inflect(word, "VBG"), 0.2
    if tag == "VBG" and (helper in BE or s.tag(i - 1) in ("IN", "TO") or before in TAKES_GERUND | {"go", "went"}):
        yield 1, base, 3.0
        if helper not in BE and before != "to":
            yield 1, f"to {base}", 8.0 if before in TAKES_GERUND else 0.7
    if tag == "VBN" and helper in BE | HAVE:
        yield 1, base, 3.0
        yield 1, inflect(word, "VBD"), 5.0
    if tag in ("VBD", "VBN") and base != "be" and not word.endswith("ed") and word not in ("learnt", "burnt", "did"):
        yield 1, regular(base, "ed"), 4.0
        if base[-1] in "tmn" and base[-2] in "iu" and base[-3:-2] not in "aeiou":
            yield 1, f"{base}{base[-1]}ed", 4.0
    if tag == "VBD" and before in SUBJECTS and base != "be":
        yield 1, f"was {base}", 0.6


def prepositions(s: Sentence, i: int) -> Mistakes:
    word, moved = s.word(i), inflect(s.word(i - 1), "VB") in ("go", "come", "get", "return", "walk")
    if moved and word in ("home", "there", "here", "shopping", "swimming", "downtown", "back"):
        yield 0, "to", 8.0
    if word in ("next", "last", "every", "this") and s.tag(i - 1).startswith(("NN", "VB")):
        yield 0, "in", 0.5
        yield 0, "on", 0.3
    if moved and word == "to" and s.tag(i + 1) != "VB":
        yield 1, "", 4.0
    following = s.word(i + 1)
    if word in ("in", "on", "at") and (following in CALENDAR or s.word(i + 2) in ("o'clock", "pm", "am", "morning")):
        yield from ((1, other, 3.0) for other in ("in", "on", "at") if s.tag(i + 2) != "CD")
    if word == "by" and following in ("bus", "train", "car", "taxi", "plane", "bike", "bicycle", "subway"):
        yield from ((1, other, 4.0) for other in ("with", "in", "on"))


def pronouns(s: Sentence, i: int) -> Mistakes:
    if s.word(i) == "it" and s.word(i - 1) in ("like", "love", "enjoy", "enjoyed", "bought", "take", "want", "put"):
        yield 1, "", 1.0


def questions(s: Sentence, i: int) -> Mistakes:
    word, end = s.word(i), s.phrase_end(i + 1)
    opening = next((at for at in range(max(0, i - 3), i) if s.word(at) in WH), None)
    direct = opening is not None and not any(tag.startswith(("VB", "PRP")) for tag in s.tags[opening:i])
    if end and (direct or i == 0):
        subject, verb = " ".join(s.words[i + 1 : end]), s.word(end)
        if word in ("do", "does", "did") and (s.tag(end) == "VB" or verb == inflect(verb, "VB")):
            if direct:
                form = inflect(verb, {"do": "VB", "does": "VBZ", "did": "VBD"}[word])
                yield end + 1 - i, f"{subject} {form}", 4.0
                yield 1, "", 2.0 * (word != "do")
                yield end + 1 - i, f"{form} {subject}", 1.0 * (subject != "you")
            if word != "do":
                form = inflect(verb, "VBZ" if word == "does" else "VBD")
                yield end + 1 - i, f"{word} {subject} {form}", 4.0
            yield 1, "are" if word == "do" and subject != "i" else "is", 1.0 * (word != "did")
        elif word in BE | MODALS and "'" not in word:
            if direct:
                yield end - i, f"{subject} {word}", 3.0
                yield 1, "", 1.0 * (word in BE)
            if word == "are" and subject == "you":
                yield 1, "do", 1.5
            if word == "can":
                yield end - i, f"do {subject} can", 0.3
    embedded = s.word(i - 1) in WH | {"time", "much"} and set(s.words[max(0, i - 4) : i]) & {"know", "me", "wonder"}
    if embedded and (end := s.phrase_end(i)):
        subject, verb = " ".join(s.words[i:end]), s.word(end)
        if verb in BE | MODALS:
            yield end + 1 - i, f"{verb} {subject}", 15.0
        elif s.tag(end) == "VBZ":
            yield end + 1 - i, f"does {subject} {inflect(verb, 'VB')}", 10.0


def negation(s: Sentence, i: int) -> Mistakes:
    negative = {"any": "no", "anything": "nothing", "anyone": "nobody", "anybody": "nobody", "anywhere": "nowhere"}
    if s.word(i) in negative and any(w.endswith("n't") or w in ("not", "never") for w in s.words[max(0, i - 4) : i]):
        yield 1, negative[s.word(i)], 10.0
    if s.word(i) == "didn't" and s.tag(i + 1) == "VB":
        yield 2, f"not {inflect(s.word(i + 1), 'VBD')}", 1.0


def comparatives(s: Sentence, i: int) -> Mistakes:
    word, tag, following = s.word(i), s.tag(i), s.word(i + 1)
    base = inflect(word, "JJ")
    if word in ("more", "most") and s.tag(i + 1) == "JJ" and len(following) > 5:
        yield 2, regular(following, "er" if word == "more" else "est"), 2.0
        yield 1, "", 2.0 * (s.word(i + 2) == "than")
    elif tag in ("JJR", "JJS", "RBR") and base and base != word and word not in ("more", "most", "less", "least"):
        grade = "most" if tag == "JJS" else "more"
        yield 0, grade, 4.0
        yield 1, f"{grade} {base}", 3.0
        yield 1, base, 3.0 * (following == "than")
        yield 1, inflect(word, "JJS"), 1.0 * (following == "than")
        yield 1, inflect(word, "JJR"), 1.0 * (tag == "JJS" and s.word(i + 2) in ("in", "of"))
    if word == "as" and s.tag(i + 1) == "JJ" and s.word(i + 2) == "as":
        yield 3, f"as {following} than", 2.0


def word_order(s: Sentence, i: int) -> Mistakes:
    word, following = s.word(i), s.word(i + 1)
    swapped = f"{following} {word}"
    if s.tag(i) == "JJ" and s.tag(i + 1) in ("NN", "NNS") and not s.tag(i + 2).startswith("NN"):
        yield 2, swapped, 1.0 if s.tag(i - 1).startswith(("DT", "CD", "VB", "PRP$")) else 0.0
    if word in FREQUENCY and s.tag(i + 1).startswith("VB") and following not in BE:
        yield 2, swapped, 8.0
    if word in SUBJECTS and following in ("always", "never"):
        yield 2, swapped, 3.0
    if following == "enough" and s.tag(i) == "JJ":
        yield 2, swapped, 10.0
    end = s.phrase_end(i)
    if end and end - i <= 3 and s.tag(i - 1).startswith("VB") and s.word(i - 1) not in BE | DO:
        thing = " ".join(s.words[i:end])
        for adverb in ("very much", "very well", "a lot", "well", "every day", "yesterday", "tomorrow"):
            size = len(adverb.split())
            if s.words[end : end + size] == adverb.split() and s.word(i - 1) != "thank":
                yield end + size - i, f"{adverb} {thing}", 8.0


def word_choice(s: Sentence, i: int) -> Mistakes:
    word, following = s.word(i), s.word(i + 1)
    if word in ("am", "is", "i'm") and s.word(i + 2) == "years" and s.word(i + 3) == "old":
        have = {"am": "have", "is": "has", "i'm": "i have"}[word]
        yield 4, f"{have} {following} years", 15.0
        yield 1, have, 10.0
    if word in ("am", "i'm") and following in ("hungry", "thirsty", "cold", "hot", "afraid"):
        yield 1, "have" if word == "am" else "i have", 5.0
    if word in ("do", "did", "doing") and s.word(i + 1) in ("my", "some", "homework", "the", "exercise"):
        yield 1, {"do": "make", "did": "made", "doing": "making"}[word], 3.0 * (i > 0 and s.word(i - 1) not in WH)
    if inflect(word, "VB") in ("make", "take") and {
        "mistake",
        "mistakes",
        "decision",
        "photo",
        "photos",
        "pictures",
        "shower",
        "reservation",
        "friends",
    } & set(s.words[i + 1 : i + 4]):
        form = s.tag(i) if s.tag(i).startswith("VB") else "VB"
        yield 1, inflect("do" if inflect(word, "VB") == "make" else "make", form), 6.0
    if word in ("tell", "told") and following in OBJECTS:
        yield 1, "say" if word == "tell" else "said", 4.0
    if s.tag(i) == "RB" and word.endswith("ly") and inflect(word[:-2], "JJ") and word != "really":
        yield 1, word[:-2], 1.0


def other(s: Sentence, i: int) -> Mistakes:
    word = s.word(i)
    if word.endswith("'s") and s.word(i - 1) in POSSESSIVES and s.tag(i + 1).startswith("NN"):
        yield 1, word[:-2], 3.0


# How often each type is chosen where a sentence allows it. Types that few sentences allow weigh most.
MISTAKES: dict[str, tuple[Callable[[Sentence, int], Mistakes], float]] = {
    "articles": (articles, 1.0),
    "plurals": (plurals, 1.0),
    "agreement": (agreement, 1.0),
    "tense": (tense, 2.5),
    "verb forms": (verb_forms, 0.8),
    "prepositions": (prepositions, 0.9),
    "pronouns": (pronouns, 0.3),
    "questions": (questions, 1.1),
    "negation": (negation, 2.5),
    "comparatives": (comparatives, 3.0),
    "word order": (word_order, 0.8),
    "word choice": (word_choice, 0.6),
    "other": (other, 2.0),
}
