"""The answer matcher: learners' own words in the role-plays, and CLINC150 beside Rasa's default pipeline."""

import argparse
import asyncio
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks import default_bot
from benchmarks.turns import sections
from components.answer_matching.similarity import best_intent, normal_words
from components.learner_language.analyzer import shared_analyzer
from components.learner_language.words import split_text
from components.tutoring import ladder
from components.tutoring.lesson import Lesson
from rasa_bot.authoring import shelf
from rasa_bot.authoring.reader import read_file
from training.corpora import written

EXAMPLES = 5


def own_words_of(half: str) -> list[str]:
    return [line.split(" ", 1)[1] for _, lines in sections("answers.txt", half) for line in lines]


def own_words(half: str) -> Iterator[tuple[str, str, bool, bool]]:
    """Where it was said, the words, whether they are off the topic, and whether the matcher was right."""
    for heading, lines in sections("answers.txt", half):
        name, label = heading.split()
        roleplay = read_file(shelf.BUILT_IN / f"{name}.yml").roleplay
        lesson = Lesson(step=[step.name for step in roleplay.steps].index(label))
        for meant, text in (line.split(" ", 1) for line in lines):
            found = ladder.understood(shared_analyzer().analyze(split_text(text)), roleplay, lesson)
            answer = "-" if found is None or found.answer is None else str(found.answer + 1)
            yield f"{heading}: {meant}, taken for {answer}", text, meant == "-", answer == meant


def clinc(data: Path) -> str:
    examples: dict[str, list[str]] = defaultdict(list)
    for text, intent in written.clinc(data, "train"):
        examples[intent] += [text][: EXAMPLES - len(examples[intent])]
    test = written.clinc(data, "test")
    plain = {intent: [" ".join(normal_words(text)) for text in texts] for intent, texts in examples.items()}
    ours = sum(best_intent(text, plain)[1] != intent for text, intent in test)

    async def count_errors(model: Path) -> int:
        agent = default_bot.load(model)
        return sum([(await agent.parse_message(text))["intent_ranking"][0]["name"] != intent for text, intent in test])

    with tempfile.TemporaryDirectory() as folder:
        theirs = asyncio.run(count_errors(default_bot.train_nlu(examples, Path(folder))))
    shares = f"Uptake {ours / len(test):.1%}, Rasa's default {theirs / len(test):.1%}"
    return f"CLINC150 errors: {shares}, ratio {ours / theirs:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=("dev", "test"))
    parser.add_argument("--data", type=Path, help="the folder of corpora, to run CLINC150 too")
    options = parser.parse_args()
    results = list(own_words(options.half))
    for where, text, _, right in results if options.half == "dev" else ():
        if not right:
            print(f"{where}: {text}")
    for title, off_topic in (("answers matched", False), ("off-topic turns refused", True)):
        hits = [right for _, _, off, right in results if off == off_topic]
        print(f"{title}: {sum(hits)}/{len(hits)} ({sum(hits) / len(hits):.1%})")
    if options.data:
        print(clinc(options.data))


if __name__ == "__main__":
    main()
