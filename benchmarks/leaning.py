"""What leaning to a role-play's words gains, and its two dangers: forcing a word, and tidying an error away."""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import SupportsFloat

import numpy as np
from rapidfuzz.distance import Levenshtein

from audio.leaning import NO_LEANING, Leaning
from audio.sound import Samples
from benchmarks.room import whole
from components.learner_language.inflection import root
from components.learner_language.word_classes import FUNCTION_WORDS
from components.learner_language.words import plain_words
from components.turn_analysis.analyzer import shared_analyzer
from rasa_bot.authoring import catalogue
from rasa_bot.conversation.expected_words import leaning_at
from rasa_bot.conversation.hearing import Hearing, Recognisers
from training import speech
from training.corpora import speechocean

OTHER_WORDS, FAULTY_ORDERS = 30, 90


def content_words(text: str) -> list[str]:
    return sorted({w for w in plain_words(text) if len(w) > 3 and w not in FUNCTION_WORDS and "'" not in w})


def _heard(recognisers: Recognisers, sounds: Sequence[Samples], leanings: Sequence[Leaning]) -> list[list[str]]:
    def hear(sound: Samples, leaning: Leaning) -> list[str]:
        hearing = Hearing(recognisers, shared_analyzer(), leaning=lambda: leaning)
        hearing.listener.hear_all(speech.frames(sound))
        return [word.key for transcript in hearing.transcripts() for word in transcript.heard]

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(hear, sounds, leanings))


def on_learners(recognisers: Recognisers, data: Path, half: str) -> dict[str, float]:
    """Of each sentence, one word is listed. For another, the corpus's word that is spelt most like it is listed."""
    vocabulary = sorted({word for _, text in speechocean.clips(data) for word in content_words(text)})
    clips = [(path, text) for path, text in speechocean.clips(data, half) if len(content_words(text)) > 1]
    draw, sounds, rows = random.Random(0), [whole(path) for path, _ in clips], []
    for _, text in clips:
        listed, unlisted = draw.sample(content_words(text), 2)
        others = [word for word in vocabulary if root(word) not in map(root, plain_words(text))]
        rival = min(others, key=lambda word: Levenshtein.normalized_distance(word, unlisted))
        rows.append((listed, [rival, *draw.sample(others, OTHER_WORDS)], plain_words(text)))
    figures: dict[str, SupportsFloat] = {}
    for name, weight in (("without", 0.0), ("with", 1.0)):
        leanings = [Leaning(dict.fromkeys([own, *others], weight)) if weight else NO_LEANING for own, others, _ in rows]
        pairs = list(zip(rows, _heard(recognisers, sounds, leanings), strict=True))
        figures |= {
            f"listed_word_heard_{name}": np.mean([own in heard for (own, _, _), heard in pairs]),
            f"unsaid_listed_word_heard_{name}": np.mean(
                [bool({*others} & {*heard}) for (_, others, _), heard in pairs]
            ),
            f"word_errors_{name}": sum(Levenshtein.distance(said, heard) for (_, _, said), heard in pairs)
            / sum(len(said) for _, _, said in rows),
        }
    return {name: round(float(value), 3) for name, value in figures.items()}


def _faulty_orders() -> Iterator[tuple[str, str, Leaning]]:
    """A built-in example's value without its article, or with a number and no plural ending; and those words."""
    for roleplay in catalogue.playable(catalogue.files_in([catalogue.BUILT_IN]))[0].values():
        for number, step in enumerate(roleplay.steps):
            for choice in sorted({name for answer in step.answers for name in answer.choices} & {*roleplay.choices}):
                for article, _, thing in (value.partition(" ") for value in roleplay.values_of(choice)):
                    for words in (f"want {thing}", f"two {thing} please") if article in ("a", "an") else ():
                        text = f"I {words}." if words.startswith("want") else f"Can I have {words}?"
                        yield text, words.lower(), leaning_at(roleplay, number, step.say)


def on_errors(recognisers: Recognisers, half: str) -> dict[str, float]:
    every = list({order[0]: order for order in _faulty_orders()}.values())
    # The two kinds of error come in turn, and each half must have both.
    random.Random(0).shuffle(every)
    orders = every[half == "test" :: 2][:FAULTY_ORDERS]
    voices = speech.FLITE_VOICES
    sounds = [speech.degraded(speech.speak(text, voices[n % 3]), "clean") for n, (text, _, _) in enumerate(orders)]
    figures = {"orders": float(len(orders))}
    for name, leanings in (("without", [NO_LEANING] * len(orders)), ("with", [own for _, _, own in orders])):
        pairs = zip(orders, _heard(recognisers, sounds, leanings), strict=True)
        kept = [f" {words} " in f" {' '.join(heard)} " for (_, words, _), heard in pairs]
        figures[f"error_kept_{name}"] = round(float(np.mean(kept)), 3)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=("dev", "test"))
    parser.add_argument("data", type=Path, help="the folder of corpora")
    options, recognisers = parser.parse_args(), Recognisers.load()
    print("real learners", json.dumps(on_learners(recognisers, options.data, options.half)), flush=True)
    print("spoken errors", json.dumps(on_errors(recognisers, options.half)))


if __name__ == "__main__":
    main()
