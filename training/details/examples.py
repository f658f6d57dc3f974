"""The detail model's examples: model-written turns, real callers' bookings, and customers' dialogues."""

import gzip
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from components.learner_language.numbers import spoken
from training.corpora.english import is_dev
from training.corpora.said_freely import Asked, FreeTurn, free_turns

BOOKING = {
    "date": ("date", ("date", "day", "arrival"), ("On {}, please.", "I'd like to come on {}.", "It's for {}.")),
    "time": ("time", ("time", "hour"), ("At {}, please.", "We'll come at {}.", "Is {} possible?")),
    "people": ("number", ("people", "guests", "party"), ("For {} people.", "There are {} of us.", "A table for {}.")),
    "first_name": ("name", ("first_name", "given_name"), ("My first name is {}.", "I'm called {}.")),
    "last_name": ("name", ("last_name", "surname", "family_name"), ("My surname is {}.", "My last name is {}.")),
}
"""RESTAURANTS-8K's slots, each with its kind, and names and examples that a teacher might give it."""
BOOKING_QUESTIONS = {
    "": ("How can I help you?", "Is there anything else?", "Hello, what can I do for you?"),
    "date": ("Which day is it for?", "What date would you like?"),
    "time": ("What time would you like?", "And at what time?"),
    "people": ("For how many people?", "How many of you will there be?"),
    "first_name": ("What is your first name?",),
    "last_name": ("What is your surname?", "And your last name?"),
    "first_name last_name": ("What name is it under?", "Can I take your name, please?"),
}
_COUNTED = re.compile(r"(\d+|[a-z]+(?:-[a-z]+)?) (?:people|persons?|guests?|adults?|diners|of us)$", re.IGNORECASE)
_KIND_OF_SLOT = (
    ("date", "date"),
    ("time", "time"),
    ("amount", "price"),
    ("name|city|location|origin|^to$|^from$", "name"),
)


def _rows(data: Path, name: str) -> Iterator[Any]:
    with gzip.open(data / "understanding" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def booking(row: Any, whole_name: bool = False) -> FreeTurn:
    """As in our own labels, a number's span leaves out the thing that is counted."""
    said, asked = row["said"], []
    spans: dict[str, tuple[int, int]] = {}
    given = {slot: (start, end) for slot, start, end in row["spans"]}
    if "people" in given and (counted := _COUNTED.fullmatch(said[slice(*given["people"])])):
        given["people"] = (given["people"][0], given["people"][0] + len(counted[1]))
    names = [given[slot] for slot in ("first_name", "last_name") if slot in given]
    whole_name = whole_name and (len(names) < 2 or names[1][0] - names[0][1] == 1)
    for slot, (kind, known_as, examples) in BOOKING.items():
        if not (whole_name and kind == "name"):
            name = random.choice(known_as)
            asked.append(Asked(name, kind, random.choice(examples).replace("{}", f"{{{name}}}")))
            spans |= {name: given[slot]} if slot in given else {}
    if whole_name:
        asked.append(Asked("name", "name", random.choice(("My name is {name}.", "It's {name}.", "Under {name}."))))
        spans |= {"name": (names[0][0], names[-1][1])} if names else {}
    questions = BOOKING_QUESTIONS.get(" ".join(sorted(row["asked_for"]))) or BOOKING_QUESTIONS[row["asked_for"][0]]
    return FreeTurn(random.choice(questions), said, tuple(asked), spans)


def bookings(data: Path, split: str) -> list[Any]:
    """Dev is a twelfth of the training file."""
    if split == "test":
        return list(_rows(data, "restaurants-test"))
    return [row for row in _rows(data, "restaurants-train") if is_dev(row["said"]) == (split == "dev")]


def dialogues(data: Path) -> list[FreeTurn]:
    """Another customer's line, with its value taken out, stands for the teacher's example."""
    rows = [row for row in _rows(data, "sgd") if row["split"] == "train"]
    examples: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for slot, start, end in row["spans"]:
            examples[row["service"]][slot].append(f"{row['said'][:start]}{{{slot}}}{row['said'][end:]}")
    turns = []
    for row in rows:
        spans = {slot: (start, end) for slot, start, end in row["spans"]}
        if spans or random.random() < 0.15:
            asked = (
                Asked(
                    slot,
                    next((kind for named, kind in _KIND_OF_SLOT if re.search(named, slot)), "text"),
                    random.choice(own),
                )
                for slot, own in examples[row["service"]].items()
                if slot in spans or random.random() < 0.6
            )
            turns.append(FreeTurn(row["asked"] or "", row["said"], tuple(asked), spans))
    return [turn for turn in turns if turn.asked]


def written(dev: bool, files: str = "*") -> list[FreeTurn]:
    return [turn for turn in free_turns(files) if is_dev(turn.question) == dev]


def as_spoken(turn: FreeTurn) -> FreeTurn:
    """In lower case, with its numbers in words, and with no punctuation."""
    edges = sorted({0, len(turn.said), *(edge for span in turn.spans.values() for edge in span)})
    said, starts, ends = "", {}, {}
    for start, end in zip(edges, edges[1:], strict=False):
        words = re.sub(r"[,.?!]", "", spoken(turn.said[start:end].lower())).strip()
        said += " " * bool(said and words)
        starts[start], ends[end] = len(said), len(said) + len(words)
        said += words
    return replace(
        turn, said=said, spans={name: (starts[start], ends[end]) for name, (start, end) in turn.spans.items()}
    )


def varied(turn: FreeTurn, strangers: list[Asked]) -> FreeTurn:
    """A role-play has other details too, in any order, and a step may ask for only some of these."""
    asked = [detail for detail in turn.asked if random.random() < (0.93 if detail.name in turn.spans else 0.7)]
    kinds = {detail.kind for detail in turn.asked}
    unlike = [
        detail
        for detail in random.sample(strangers, 2)
        if detail.kind not in kinds and detail.kind in ("digits", "spelling", "price")
    ]
    asked = (
        list({detail.name: detail for detail in (*unlike[:1], *(asked or turn.asked))}.values()) if turn.asked else []
    )
    turn = replace(turn, asked=tuple(random.sample(asked, len(asked))))
    return as_spoken(turn) if random.random() < 0.2 and not re.search(r"\d{5}|/|\b0\d", turn.said) else turn
