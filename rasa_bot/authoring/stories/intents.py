"""A role-play's examples as Rasa's intents.

Rasa's classifier does not know the step, so no example may have two intents. Examples that several answers share get
an intent of their own, and each of those answers takes it.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice

from components.learner_language.normal_form import normal_words
from components.roleplay_script.roleplay import PLACEHOLDER, RolePlay

MIN_FILLINGS = 4
_DETAILS = {
    "number": ("two", "3", "twelve", "25", "five", "one"),
    "price": ("ten pounds", "9.50", "five dollars", "20 euros", "fifty pounds"),
    "date": ("the third of May", "23 June", "next Friday", "tomorrow", "March 2nd", "Monday"),
    "time": ("half past seven", "7:30", "six o'clock", "9 pm", "a quarter to ten", "noon"),
    "digits": ("four seven one nine", "07700900123", "5512", "oh two oh eight"),
    "spelling": ("S, M, I, T, H", "N G U Y E N", "B, R, O, W, N", "A L I", "K O W A L S K I"),
    "name": ("Sam Taylor", "Maria", "Ahmed Khan", "Li Wei", "Anna", "Peter Novak"),
    "text": ("something", "a little help", "a quiet place", "more time", "the blue one"),
}
_BRACKETS = str.maketrans("[]{}", "()()")

Owner = tuple[int, int]
"""A step and its answer. An anytime answer has the step -1."""


class Names:
    """Names that Rasa accepts, each given once."""

    def __init__(self, *reserved: str) -> None:
        self._taken = set(reserved)

    def new(self, wanted: str, otherwise: str = "name") -> str:
        stem = re.sub(r"[^a-z0-9]+", "_", wanted.lower()).strip("_")[:60]
        stem = stem if stem[:1].isalpha() else f"{otherwise}_{stem}".rstrip("_")
        name, number = stem, 1
        while name in self._taken:
            name = f"{stem}_{(number := number + 1)}"
        self._taken.add(name)
        return name


@dataclass(frozen=True)
class Intents:
    examples: dict[str, list[str]]
    """With their entities marked."""
    of: dict[Owner, list[str]]


def _key(example: str) -> tuple[str, ...]:
    parts = PLACEHOLDER.split(example)
    return tuple(word for i, part in enumerate(parts) for word in ([f"{{{part}}}"] if i % 2 else normal_words(part)))


def _marked(text: str, value: str, entity: str) -> str:
    shown = text.translate(_BRACKETS)
    if shown == value:
        return f"[{shown}]({entity})"
    # Rasa takes the first closing bracket for the end of the mark.
    quoted = json.dumps(value, ensure_ascii=False).replace("}", "\\u007d")
    return f'[{shown}]{{"entity": "{entity}", "value": {quoted}}}'


class _Filler:
    def __init__(self, roleplay: RolePlay, slots: dict[str, str], examples: list[str]) -> None:
        pairs = {name: [(n, names[0]) for names in values for n in names] for name, values in roleplay.choices.items()}
        pairs |= {name: [(sample, sample) for sample in _DETAILS[kind]] for name, kind in roleplay.details.items()}
        self._slots, self._pairs = slots, pairs
        self._turns = {name: cycle(own) for name, own in pairs.items()}
        self._uses = {name: sum(f"{{{name}}}" in example for example in examples) for name in pairs}
        self._said = {_key(example) for example in examples}

    def filled(self, example: str) -> Iterator[str]:
        """Often enough for Rasa to learn the sentence, and to meet each name in one sentence or another."""
        parts = PLACEHOLDER.split(example)
        sizes = [(len(self._pairs[name]), self._uses[name]) for name in parts[1::2]]
        count = max((max(min(size, 6 * MIN_FILLINGS), -(-size // uses)) for size, uses in sizes), default=1)
        found: dict[str, bool] = {}
        fillings = {name: list(islice(self._turns[name], count + 1)) for name in parts[1::2]}
        for number in range(count):
            marked, plain, met = "", "", set[str]()
            for i, part in enumerate(parts):
                if i % 2:
                    text, value = fillings[part][number + (part in met)]
                    met.add(part)
                    if not plain:  # The tutor's own examples have a capital there.
                        text = text[:1].upper() + text[1:] if number % 2 or count < MIN_FILLINGS else text
                    marked, plain = marked + _marked(text, value, self._slots[part]), plain + text
                else:
                    marked, plain = marked + part.translate(_BRACKETS), plain + part
            key = tuple(normal_words(plain))
            found[marked.lstrip("/ ")] = len(parts) > 1 and key in self._said
            self._said.add(key)
        yield from [text for text, taken in found.items() if not taken] or list(found)[:1]


def intents_of(roleplay: RolePlay, slots: dict[str, str], labels: list[str], names: Names) -> Intents:
    answers = {(n, own): answer for n, step in enumerate(roleplay.steps) for own, answer in enumerate(step.answers)}
    answers |= {(-1, own): answer for own, answer in enumerate(roleplay.anytime)}
    texts: dict[tuple[str, ...], str] = {}
    owners = defaultdict[tuple[str, ...], dict[int, tuple[Owner, bool]]](dict)
    for owner, answer in answers.items():
        for number, example in enumerate(answer.examples):
            texts.setdefault(key := _key(example), example)
            owners[key].setdefault(owner[0], (owner, number == 0))  # At one step, the first answer that has it wins.
    groups = defaultdict[tuple[object, ...], list[tuple[str, ...]]](list)
    for key, own in owners.items():
        # A learner who is stuck is offered an answer's first example, so a shared one has to stay first.
        groups[tuple(own.values()) if len(own) > 1 else (next(iter(own.values()))[0],)].append(key)
    filler, examples = _Filler(roleplay, slots, list(texts.values())), {}
    intent_of: dict[tuple[str, ...], str] = {}
    for keys in groups.values():
        (step, number), _ = next(iter(owners[keys[0]].values()))
        own_name = f"{labels[step] if step >= 0 else 'anytime'}_{number + 1}"
        name = names.new(own_name if len(owners[keys[0]]) == 1 else " ".join(keys[0][:5]), "say")
        examples[name] = [text for key in keys for text in filler.filled(texts[key])]
        if len(examples[name]) == 1:  # Rasa wants two.
            only = examples[name][0]
            examples[name].append(only.rstrip(".?!") if only.endswith(tuple(".?!")) else f"{only}.")
        intent_of |= dict.fromkeys(keys, name)
    of = {
        owner: list(dict.fromkeys(intent_of[k] for k in map(_key, answer.examples) if owners[k][owner[0]][0] == owner))
        for owner, answer in answers.items()
    }
    return Intents(examples, of)
