"""The shipped tagger and grammar model on transcripts: every task of the scorer, ablations, and Disfl-QA."""

import argparse
import json
import random
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec import structs

from components.disfluency_tagging.tagger import DisfluencyTagger
from components.learner_language.words import Utterance, Word
from components.turn_analysis.analyzer import shared_analyzer
from rasa_bot.conversation.hearing import Hearing, Recognisers
from training import scoring, speech
from training.corpora import written
from training.recognised import aligned, heard_by_vosk, read_aloud
from training.scoring import Row, Scorer, System

SPOKEN_SENTENCES = 300
ABLATIONS: dict[str, Callable[[Utterance], Utterance]] = {
    "nothing": lambda said: said,
    "pauses": lambda said: Utterance(tuple(Word(w.word, laughter=w.laughter) for w in said.words), said.level),
    "laughter": lambda said: Utterance(tuple(structs.replace(w, laughter=False) for w in said.words), said.level),
    "level": lambda said: Utterance(said.words),
    "all three": lambda said: Utterance(tuple(Word(w.word) for w in said.words)),
}


def tagger_only(tagger: DisfluencyTagger, change: Callable[[Utterance], Utterance] = ABLATIONS["nothing"]) -> System:
    """Without the grammar model's time, and without afterthoughts, which need it."""

    def row(said: Utterance) -> Row:
        tags = tagger.tag(said.words, said.level)
        repairs = [{"start": start, "onset": onset} for start, onset in tags.repairs]
        return {"words": [{"role": role} for role in tags.roles], "repairs": repairs}

    return lambda utterances: [row(change(said)) for said in utterances]


def disfl_qa(data: Path) -> Row:
    def is_subsequence(part: list[str], whole: list[str]) -> bool:
        rest = iter(whole)
        return all(word in rest for word in part)

    pairs = [(said, meant) for said, meant in written.disfl_qa(data, "dev") if is_subsequence(meant, said)]
    found = (shared_analyzer().analyze([Word(word) for word in said]).fluent_keys == meant for said, meant in pairs)
    return {"questions": len(pairs), "right": round(sum(found) / len(pairs), 3)}


def _carried_over(row: Row, heard: Sequence[Word]) -> Row:
    """The labels on the heard words. A repair that lost its onset or its whole reparandum is no longer there."""
    places = aligned([word.key for word in heard], [word["word"] for word in row["words"]])
    roles = ["fluent" if at is None else row["words"][at]["role"] for at in places]
    repairs = []
    for repair in row["repairs"]:
        abandoned = [
            i for i, at in enumerate(places) if at in range(repair["start"], repair["onset"]) and roles[i] != "edit"
        ]
        if abandoned and repair["onset"] in places:
            repairs.append({"start": abandoned[0], "onset": places.index(repair["onset"])})
    words = [
        {"word": w.key, "role": role, "pause": 0.0, "laughter": False} for w, role in zip(heard, roles, strict=True)
    ]
    return {"speaker": row["speaker"], "level": row["level"], "words": words, "repairs": repairs}


def _given(found: list[Row], _: Sequence[Utterance]) -> list[Row]:
    return found


def spoken(rows: list[Row], scorer: Scorer, run: Path) -> Row:
    sample, recognisers = (
        random.Random(0).sample([r for r in rows if 4 <= len(r["words"]) <= 20], SPOKEN_SENTENCES),
        Recognisers.load(),
    )
    both = [
        Hearing(recognisers, shared_analyzer()).recording(speech.frames(read_aloud(r, n, run)))
        for n, r in enumerate(sample)
    ]
    hearings = {"Vosk": heard_by_vosk(sample, run), "both": [[word.untagged for word in heard.words] for heard in both]}
    results = {"transcript": scorer("disfluency", tagger_only(shared_analyzer().tagger), sample)}
    for name, heard in hearings.items():
        gold = [_carried_over(row, words) for row, words in zip(sample, heard, strict=True)]
        found = tagger_only(shared_analyzer().tagger)(
            [Utterance(tuple(w), r["level"]) for w, r in zip(heard, sample, strict=True)]
        )
        kept = sum(len(row["repairs"]) for row in gold) / sum(len(row["repairs"]) for row in sample)
        results[name] = scorer("disfluency", partial(_given, found), gold) | {"repairs_still_there": round(kept, 3)}
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=("dev", "test"))
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("scorer", type=Path, help="score.py")
    parser.add_argument("only", nargs="*", help="names of figures; all by default")
    options, run = parser.parse_args(), Path("runs")
    scorer, analyzer = Scorer(options.scorer), shared_analyzer()
    sentences, turns = (scoring.gold(options.data, options.split, unit) for unit in ("utterances", "turns"))
    system = scoring.shipped(analyzer)

    def ablated(change: Callable[[Utterance], Utterance]) -> Row:
        found = scorer("disfluency", tagger_only(analyzer.tagger, change), sentences)
        return {"rps": found["rps"]["f"], "rm": found["rm"]["f"]}

    figures: dict[str, Callable[[], Row]] = {
        "sentences": lambda: scorer("disfluency", system, sentences),
        "turns": lambda: scorer("disfluency", system, turns),
        "streaming": lambda: scorer("streaming", system, sentences),
        "turn-end": lambda: scorer("turn-end", system, turns),
        "grammar": lambda: scorer("grammar", system, sentences),
        "disfl-qa": lambda: disfl_qa(options.data),
        "without": lambda: {name: ablated(change) for name, change in ABLATIONS.items()},
        "spoken": lambda: spoken(sentences, scorer, run),
    }
    for name in options.only or figures:
        print(name, json.dumps(figures[name]()), flush=True)


if __name__ == "__main__":
    main()
