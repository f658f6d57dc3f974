"""`ExampleIntentClassifier` on CLINC150, beside Rasa's default pipeline."""

import argparse
import asyncio
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks import default_bot
from components.learner_language.normal_form import normal_words
from components.turn_understanding.similarity import best_intent
from training.corpora import written

EXAMPLES = 5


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
    parser.add_argument("data", type=Path, help="the folder of corpora")
    print(clinc(parser.parse_args().data))


if __name__ == "__main__":
    main()
