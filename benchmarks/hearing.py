"""Hearing: real learners' recordings, and the role-play turns spoken by synthetic voices in good and bad conditions."""

import argparse
import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from audio.files import read_frames
from benchmarks.turns import Case, cases, is_flagged
from components.learner_language.analysis import Analysis
from components.learner_language.words import plain_words, split_text
from components.turn_analysis.analyzer import shared_analyzer
from rasa_bot.conversation.hearing import Hearing, Recognisers
from training import speech
from training.corpora import speechocean

RUN = Path("runs")


def _corrects_unsaid_words(heard: Analysis, said: list[str]) -> bool:
    """As `score.py misheard` judges it: the error's words, with one on each side, must be in the text."""
    padded = ["^", *(word.word for word in heard.words), "$"]
    places = (" ".join(padded[error.start : error.end + 2]) for error in heard.errors if error.raised)
    return any(f" {place} " not in f" ^ {' '.join(said)} $ " for place in places)


def learners(recognisers: Recognisers, data: Path, half: str, threads: int) -> dict[str, float]:
    def hear(clip: tuple[Path, str]) -> tuple[int, ...]:
        hearing, said = Hearing(recognisers, shared_analyzer()), plain_words(clip[1])
        heard = hearing.recording(read_frames(clip[0]))
        first = [word.key for phrase in hearing.listener.phrases for word in phrase.words or ()]
        distances = (Levenshtein.distance(said, words) for words in ([word.word for word in heard.words], first))
        return len(said), *distances, is_flagged(heard), _corrects_unsaid_words(heard, said)

    with ThreadPoolExecutor(threads) as pool:
        rows = list(pool.map(hear, speechocean.clips(data, half)))
    words, wrong, vosk_wrong, corrected, misheard = map(sum, zip(*rows, strict=True))
    rates = {"word_errors": wrong / words} | ({"vosk_word_errors": vosk_wrong / words} if recognisers.vosk else {})
    return {"clips": len(rows), "corrected": corrected, "misheard": misheard} | {
        k: round(v, 3) for k, v in rates.items()
    }


def spoken_turns(recognisers: Recognisers, turns: Sequence[Case], condition: str, threads: int) -> list[Analysis]:
    sounds = [
        speech.speak(case.text, speech.VOICES[n % len(speech.VOICES)], RUN / "speech") for n, case in enumerate(turns)
    ]
    with ThreadPoolExecutor(threads) as pool:
        frames = (speech.frames(speech.degraded(sound, condition)) for sound in sounds)
        return list(pool.map(lambda own: Hearing(recognisers, shared_analyzer()).recording(own), frames))


def counts(turns: Sequence[Case], analyses: Sequence[Analysis]) -> dict[str, str]:
    pairs = list(zip(turns, analyses, strict=True))
    typed = [
        (c, a) for c, a in pairs if c.corrected and c.rightly_raised(shared_analyzer().analyze(split_text(c.text)))
    ]
    shares = {
        "still_raised": [is_flagged(analysis) and case.rightly_raised(analysis) for case, analysis in typed],
        "miscorrected": [is_flagged(a) and not case.rightly_raised(a) for case, a in pairs if case.corrected],
        "good_turns_flagged": [is_flagged(analysis) for case, analysis in pairs if not case.corrected],
    }
    return {name: f"{sum(hits)}/{len(hits)} ({sum(hits) / len(hits):.1%})" for name, hits in shares.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=("dev", "test"))
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    both, turns = Recognisers.load(), cases(options.half)
    for name, recognisers in (("both listeners", both), ("Moonshine alone", replace(both, vosk=None))):
        print(
            name,
            "real learners",
            json.dumps(learners(recognisers, options.data, options.half, options.threads)),
            flush=True,
        )
        for condition in speech.CONDITIONS if recognisers.vosk else ("clean",):
            print(
                name,
                condition,
                json.dumps(counts(turns, spoken_turns(recognisers, turns, condition, options.threads))),
                flush=True,
            )


if __name__ == "__main__":
    main()
