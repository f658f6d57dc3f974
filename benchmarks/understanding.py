"""The understanding model as the tutor uses it, on settings that it was not trained on: accuracy, thresholds, time."""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.turns import sections
from components.learner_language.words import split_text
from components.turn_understanding.answering import FAIRLY_SURE, SURE
from components.turn_understanding.best_answer import BestAnswer, best_answer, example_said
from components.turn_understanding.model import shared_model
from components.turn_understanding.model_input import turn_words
from rasa_bot.authoring import catalogue
from rasa_bot.authoring.reader import read_file
from rasa_bot.cli.trying import lesson_at
from rasa_bot.conversation.turn_taker import typed_turn
from training.corpora.turns import written_steps
from training.understanding import examples
from training.understanding.examples import Example


def own_words_of(half: str) -> list[str]:
    return [line.split(" ", 1)[1] for _, lines in sections("answers.txt", half) for line in lines]


def own_words(half: str) -> Iterator[tuple[str, str, str]]:
    """At steps of the built-in role-plays: the words, the answer that is meant, and the one that is acted on."""
    for heading, lines in sections("answers.txt", half):
        name, label = heading.split()
        roleplay = read_file(catalogue.BUILT_IN / f"{name}.yml").roleplay
        lesson = lesson_at(roleplay, [step.name for step in roleplay.steps].index(label))
        for meant, text in (line.split(" ", 1) for line in lines):
            meaning = typed_turn(split_text(text), lesson, roleplay).understood.acted_on
            answer = meaning and meaning.answer_in(roleplay)
            # An answer that catches everything else stands for none of the listed ones.
            yield (
                text,
                meant,
                str(roleplay.steps[lesson.step].answers.index(answer) + 1 if answer and answer.examples else "-"),
            )


@dataclass(frozen=True)
class Result:
    example: Example
    best: BestAnswer | None
    label: str
    """The likeliest, if it is no answer."""
    secs: float

    @property
    def is_meant(self) -> bool:
        values = {(choice, v.value) for choice, own in (self.best.values if self.best else {}).items() for v in own}
        meant = {(value.choice, value.value) for value in self.example.values or ()}
        return self.best is not None and self.best.number in self.example.labels and values == meant

    def verdict(self, threshold: float) -> str:
        if self.best and self.best.confidence >= threshold:
            return "right" if self.is_meant else "wrong"
        return "asked again" if isinstance(self.example.labels[0], int) else "right"


def result(example: Example) -> Result:
    said, began = example.said.replace("[", "").replace("]", ""), time.perf_counter()
    reading = shared_model().read(example.question, turn_words(said))
    best = example_said(said, example.question) or best_answer(reading, example.question)
    return Result(example, best, max(reading.labels, key=reading.labels.__getitem__), time.perf_counter() - began)


def shares(results: list[Result], threshold: float) -> str:
    verdicts = [one.verdict(threshold) for one in results]
    return ", ".join(f"{name} {verdicts.count(name) / len(verdicts):.1%}" for name in ("right", "wrong", "asked again"))


def on_dev(data: Path) -> None:
    written = list(map(result, examples.written(examples.split(written_steps(), dev=True))))
    circa, kinds = list(map(result, examples.circa(data, dev=True))), defaultdict(list)
    for threshold in sorted({0.5, 0.6, 0.7, 0.8, 0.9, SURE}):
        print(f"acting at {threshold}: written {shares(written, threshold)}; Circa {shares(circa, threshold)}")
    for one in written:
        kinds[one.example.kind].append(one)
    for kind, own in sorted(kinds.items()):
        named = [one.label in one.example.labels for one in own if not isinstance(one.example.labels[0], int)]
        print(
            f"{kind} ({len(own)}): {shares(own, SURE)}"
            + f"; named rightly {sum(named) / max(1, len(named)):.0%}" * bool(named)
        )
    checks = [one.is_meant for one in written if one.best and FAIRLY_SURE <= one.best.confidence < SURE]
    print(f"confirmed: {len(checks) / len(written):.1%} of turns, of which {np.mean(checks):.0%} were meant")
    counted = [
        value.count == next(v.count for v in one.best.values[value.choice] if v.value == value.value)
        for one in written
        for value in one.example.values or ()
        if one.best and one.is_meant and value.count
    ]
    print(f"counts right: {sum(counted)} of {len(counted)}")
    median, slow = 1000 * np.percentile([one.secs for one in written], [50, 95])
    print(f"one core: {median:.0f} ms median, {slow:.0f} ms at the 95th percentile")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=("dev", "test"), help="of the turns at the built-in role-plays")
    parser.add_argument("--data", type=Path, help="the folder of corpora, to score the dev settings and Circa too")
    options = parser.parse_args()
    results = list(own_words(options.half))
    for text, meant, taken in results if options.half == "dev" else ():
        if meant != taken:
            print(f"{meant}, taken for {taken}: {text}")
    right, wrong = sum(a == b for _, a, b in results), sum(b not in (a, "-") for _, a, b in results)
    print(f"built-in role-plays, of {len(results)}: {right} right, {wrong} wrong")
    if options.data:
        on_dev(options.data)


if __name__ == "__main__":
    main()
