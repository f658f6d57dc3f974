"""Put learners' errors into correct sentences, and vary those sentences' subjects and times."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from components.learner_language.inflection import inflect
from components.learner_language.word_classes import expanded
from training.corpora.nict import LabelledError
from training.grammar.labels import corrected
from training.grammar.mistakes import CALENDAR, CONFUSED, MISTAKES, PAST_TIME
from training.grammar.sentence import BE, DO, MODALS, NUMBERS, SUBJECTS, WH, Sentence

Option = tuple[int, int, str, str, float]
"""Where, how many words, the wrong words, the error's type, and its weight."""

PEOPLE = "mother father sister brother friend wife husband son daughter boss teacher uncle aunt neighbour".split()
SINGULAR_SUBJECTS = ("he", "she") * 6 + tuple(f"my {who}" for who in PEOPLE)
PLURAL_SUBJECTS = ("we", "they", "we", "they", "my parents", "my friends", "the children", "many people")
PAST_TIMES = ("yesterday",) * 5 + tuple(
    f"last {when}" for when in "week night year month weekend summer sunday saturday friday".split()
)


class Injector:
    def __init__(self, labelled: Iterable[tuple[list[str], list[LabelledError]]]) -> None:
        """Beside the written-out mistakes, use those that the labelled learners made more than once."""
        made: Counter[tuple[str, str, str]] = Counter()
        seen: Counter[str] = Counter()
        for words, errors in labelled:
            seen.update(corrected(words, errors))
            for error in errors:
                if error.tag in ("prepositions", "word choice", "verb forms") and " " not in error.correction:
                    made[error.correction, " ".join(words[error.start : error.end]), error.tag] += 1
        self._confusions: dict[str, list[tuple[str, str, float]]] = defaultdict(list)
        for (right, wrong, error_type), count in made.items():
            if right and count > 1 + (error_type == "word choice"):
                self._confusions[right].append((wrong, error_type, min(2.0, 15 * count / (seen[right] + 20))))
        for error_type, table in CONFUSED.items():
            for right, wrongs in table.items():
                weight = (5.0 if " " in right else 2.0) * MISTAKES[error_type][1] / len(wrongs)
                self._confusions[right] += [(wrong, error_type, weight) for wrong in wrongs]

    def _options(self, sentence: Sentence) -> Iterator[Option]:
        for i, word in enumerate(sentence.words):
            for error_type, (mistakes, share) in MISTAKES.items():
                for size, wrong, weight in mistakes(sentence, i):
                    if wrong is not None and "None" not in wrong:
                        yield i, size, wrong, error_type, weight * share
            if word == "to" and sentence.tag(i + 1) == "VB":
                continue
            for right in (word, f"{word} {sentence.word(i + 1)}"):
                for wrong, error_type, weight in self._confusions.get(right, ()):
                    yield i, len(right.split()), wrong, error_type, weight

    def spoil(self, words: list[str], count: int) -> tuple[list[str], list[LabelledError]]:
        """The words with up to `count` errors, and the corrections that undo them."""
        options = [
            (at, size, wrong, error_type, weight)
            for at, size, wrong, error_type, weight in (self._options(Sentence(words)) if count else ())
            if weight > 0 and wrong.split() != words[at : at + size]
        ]
        chosen: list[Option] = []
        # A sentence that offers only unlikely mistakes is mostly left alone.
        while options and len(chosen) < count and random.random() * 5 < sum(option[4] for option in options):
            chosen.append(random.choices(options, [option[4] for option in options])[0])
            start, end = chosen[-1][0], chosen[-1][0] + max(1, chosen[-1][1])
            options = [option for option in options if option[0] >= end or option[0] + max(1, option[1]) <= start]
        spoilt: list[str] = []
        errors, done = [], 0
        for at, size, wrong, error_type, _ in sorted(chosen):
            spoilt += words[done:at]
            right = " ".join(words[at : at + size])
            errors.append(LabelledError(len(spoilt), len(spoilt) + len(wrong.split()), right, error_type))
            spoilt += wrong.split()
            done = at + size
        return spoilt + words[done:], errors


def _with_other_subject(s: Sentence) -> list[str] | None:
    """Customers speak only of themselves; learners also speak of other people."""
    at = next((i for i, word in enumerate(s.words[:5]) if word in ("i", "you")), None)
    if at is None or set(s.words[at + 1 :]) & {"i", "you", "my", "your", "me", "and", "myself", "please", "i'm"}:
        return None
    single = random.random() < 0.7
    subject = random.choice(SINGULAR_SUBJECTS if single else PLURAL_SUBJECTS).split()
    asking = s.word(at - 1) in DO | BE | MODALS | {"have"}
    if not asking and at and s.word(at - 1) not in ("yes", "no", "and", "but", "so", "because"):
        return None
    verb_at = at - 1 if asking else at + 1 + (s.tag(at + 1) == "RB")
    verb, words = s.word(verb_at), list(s.words)
    if verb in ("am", "are", "was", "were"):
        words[verb_at] = ("are", "is")[single] if verb in ("am", "are") else ("were", "was")[single]
    elif verb in ("don't", "haven't"):
        words[verb_at] = {"don't": "doesn't", "haven't": "hasn't"}[verb] if single else verb
    elif s.tag(verb_at) == "VB":
        words[verb_at] = (inflect(verb, "VBZ") if single else None) or verb
    elif s.tag(verb_at) not in ("VBD", "MD") and verb != "didn't":
        return None
    return words[:at] + subject + words[at + 1 :]


def _in_the_past(s: Sentence) -> list[str] | None:
    """Date a past event, or turn a wish into one: "I want to buy a ticket" gives "I bought a ticket yesterday"."""
    words = list(s.words)
    timed = PAST_TIME | {"next", "today", "tomorrow", "now", "tonight", "this", "when", "will", "please", "march"}
    if s.word(0) not in SUBJECTS | {"i'd"} or set(words) & timed or len(words) > 12:
        return None
    to = words.index("to") if "to" in words[:4] else None
    if to and s.word(to - 1) in ("like", "want", "need") and s.tag(to + 1) == "VB":
        if any(tag in ("VB", "VBZ", "MD") for tag in s.tags[to + 2 :]) or words[to + 1] == "know":
            return None
        words = ["i", inflect(words[to + 1], "VBD") or words[to + 1], *words[to + 2 :]]
    elif s.tag(1) != "VBD" and s.word(1) != "didn't":
        return None
    ago = f"{random.choice(sorted(NUMBERS))} {random.choice(('days', 'weeks', 'months', 'years'))} ago"
    when = random.choice((*PAST_TIMES, ago, ago, ago)).split()
    return when + words if random.random() < 0.5 else words + when


def _short_answer(s: Sentence) -> list[str] | None:
    """A phrase alone is good English in answer to a question: "by train", "two nights, please"."""
    starts = [i for i in range(1, len(s.words)) if s.tag(i - 1).startswith(("VB", "IN", "TO")) and s.word(i) not in WH]
    start = random.choice(starts or [0])
    end = s.phrase_end(start)
    if not start or end is None or end - start == 1 and not s.tag(start).startswith("NN"):
        return None
    if s.tag(start - 1) in ("IN", "TO") and s.word(start - 1) not in ("of", "if", "that") and random.random() < 0.6:
        start -= 1
    elif s.word(start) in ("a", "an", "the") and random.random() < 0.3:
        start += 1
    return random.choice(([], [], [], ["just"], ["yes"])) + s.words[start:end] + random.choice(([], ["please"]))


def _with_owner(s: Sentence) -> list[str] | None:
    at = next((i for i, word in enumerate(s.words) if word == "my" and s.tag(i + 1) == "NN"), None)
    return None if at is None else [*s.words[: at + 1], f"{random.choice(PEOPLE)}'s", *s.words[at + 1 :]]


def _still_going_on(s: Sentence) -> list[str] | None:
    """ "I live in Osaka" gives "I have lived in Osaka since May"."""
    words = expanded(s.words)
    verb = inflect(s.word(1), "VB") if words == s.words else "be"
    simple = not any(tag.startswith(("VB", "MD", "CC", "W")) for tag in s.tags[2:]) and 2 < len(words) < 8
    lasting = verb in ("live", "work", "study", "be", "know", "play", "teach", "have")
    if s.word(0).split("'")[0] not in ("i", "we", "he", "she") or not simple or not lasting or "'ll" in s.word(0):
        return None
    if set(words) & (PAST_TIME | {"now", "not", "for", "since", "years", "would", "to"}):
        return None
    since = ("2015", "2020", "may", "june", "monday", "friday", "last year", "last week", "january", "i was a child")
    length = f"for {random.choice(sorted(NUMBERS))} {random.choice(('days', 'weeks', 'months', 'years'))}"
    when = random.choice((f"since {random.choice(since)}", f"since {random.choice(since)}", length))
    return [
        words[0],
        "has" if words[0] in ("he", "she") else "have",
        inflect(verb or "", "VBN") or "",
        *words[2:],
        *when.split(),
    ]


def _about_others(s: Sentence) -> list[str] | None:
    """Objects other than "me"."""
    if "me" not in s.words or s.word(0) not in ("can", "could", "please", "would"):
        return None
    other = random.choice(("us", "him", "her", "them"))
    return None if {"i", "my", "i'm"} & set(s.words) else [other if word == "me" else word for word in s.words]


def _at_another_time(s: Sentence) -> list[str] | None:
    """Nearly every customer's date is in March."""
    when = next((i for i, word in enumerate(s.words) if word in ("today", "tomorrow", "tonight")), None)
    if when is None or s.tag(when - 1) in ("IN", "TO", "VBZ", "RBR") or when + 1 < len(s.words):
        return None
    word, hour = random.choice(sorted(CALENDAR - {"night"})), random.choice(("two", "five", "seven", "ten"))
    dated = ["on" if word.endswith("day") else "in", word]
    return s.words[:when] + random.choice((dated, dated, ["at", hour, "o'clock"]))


def _with_none(s: Sentence) -> list[str] | None:
    """ "I don't have any money" gives "I have no money"."""
    text = " ".join(s.words)
    shorter = re.sub(
        r"\b(?:do(es)?n't|do(es)? not) have (?:any|an?)\b", lambda m: "has no" if any(m.groups()) else "have no", text
    )
    return shorter.split() if shorter != text else None


def vary(words: list[str]) -> list[str]:
    changes = (
        (_still_going_on, 0.25),
        (_in_the_past, 0.4),
        (_with_other_subject, 0.25),
        (_with_owner, 0.12),
        (_about_others, 0.3),
        (_at_another_time, 0.4),
        (_with_none, 0.4),
        (_short_answer, 0.08),
    )
    for change, share in changes:
        if random.random() < share:
            words = change(Sentence(words)) or words
    return words
