"""Time every interface, with Rasa's default bot beside it in the same run. Use an idle machine."""

import argparse
import asyncio
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from audio.files import duration_secs, read_frames
from audio.sound import SILENT_FRAME
from audio.voice_worker import has_natural_voice
from benchmarks import default_bot, live
from benchmarks.turns import cases
from benchmarks.understanding import own_words_of
from components.disfluency_tagging.tagger import DisfluencyTagger, TagStream
from components.grammar_checking.checker import GrammarChecker
from components.grammar_checking.model_input import Sentence
from components.learner_language.words import plain_words, split_text
from components.tutoring.lesson import Profile
from rasa_bot.authoring import catalogue
from rasa_bot.conversation.agent import Conversation, load_agent
from rasa_bot.conversation.hearing import Recognisers
from rasa_bot.records.store import RecordStore, new_sender_id
from training import scoring
from training.corpora import speechocean

BIN, ROOT = Path(sys.executable).parent, Path(__file__).parents[1]
Figures = dict[str, object]


def timed(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def spread(secs: Sequence[float]) -> str:
    return "{:.1f} ms median, {:.1f} ms at the 95th percentile".format(*1000 * np.percentile(secs, [50, 95]))


def command(*words: object, typed: str = "", cwd: Path | None = None) -> float:
    line = [str(BIN / str(words[0])), *map(str, words[1:])]
    return timed(lambda: subprocess.run(line, input=typed, cwd=cwd, check=True, capture_output=True, text=True))


def _until_line(*words: object, cwd: Path | None = None) -> float:
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(list(map(str, words)), cwd=cwd, **pipes) as process:
        secs = timed(lambda: process.stdout and process.stdout.readline())
        process.kill()
    return secs


@cache
def _trained(scratch: Path, which: str) -> tuple[Path, float]:
    (folder := scratch / which).mkdir()
    if which == "default":
        default_bot.write_project(catalogue.playable(catalogue.files_in([catalogue.BUILT_IN]))[0].values(), folder)
    for name in ("config.yml", "domain.yml") if which == "uptake" else ():
        shutil.copy(ROOT / name, folder)
    data = ["--data", "data.yml"] if which == "default" else []
    return folder, command("rasa", "train", *data, cwd=folder)


def start(data: Path, scratch: Path) -> Figures:
    folder, training = _trained(scratch, "default")
    first_reply = (
        "import asyncio; from rasa.core.agent import Agent; import rasa_bot.silence_rasa;"
        "print(asyncio.run(Agent.load('models').handle_text('cafe')), flush=True)"
    )
    theirs = _until_line(sys.executable, "-c", first_reply, cwd=folder)
    command("uptake", "talk", "cafe", "--text")
    ours = _until_line(BIN / "uptake", "talk", "cafe", "--text", "--json")
    (edited := scratch / "edited.yml").write_text(catalogue.starter("edited"))
    playable = _until_line(BIN / "uptake", "talk", edited, "--text", "--json")
    return {
        "start to the first line": f"{ours:.1f} s, {ours / theirs:.2f} of the default bot's {theirs:.0f} s",
        "edit to playable": f"{playable:.1f} s, {playable / (training + theirs):.3f} of its {training + theirs:.0f} s",
        "--help": f"{command('uptake', '--help'):.2f} s",
        "list": f"{command('uptake', 'list'):.2f} s",
        "analyze, one line": f"{command('uptake', 'analyze', '-', typed='She have a dog.'):.2f} s",
    }


def typed_turns(data: Path, scratch: Path) -> Figures:
    """Both agents as `rasa shell` runs them, six turns to a role-play. No sentence is typed twice."""
    run, texts = asyncio.new_event_loop().run_until_complete, own_words_of("test")[:120]

    def play(agent: Any) -> list[float]:
        times = []
        for number, text in enumerate(texts):
            if number % 6 == 0:
                run(agent.handle_text("/restart", sender_id="learner"))
                run(agent.handle_text("cafe", sender_id="learner"))
            times.append(timed(run, agent.handle_text(text, sender_id="learner")))
        return times

    default, tutor = (default_bot.load(_trained(scratch, which)[0] / "models") for which in ("default", "uptake"))
    theirs, whole = play(default), play(tutor)
    conversation, _ = run(
        Conversation.start(load_agent(RecordStore()), live.open_questions(20), Profile(), new_sender_id(None))
    )

    def say(text: str) -> None:
        run(conversation.commit(conversation.typed_turn(split_text(text))))

    stored = [timed(say, f"{text} now") for text in texts[:12]]
    long_turn = timed(say, " ".join(" ".join(texts * 2).split()[:1000]))
    peer = np.median(theirs)
    return {
        "default bot": spread(theirs),
        "with all three models": f"{spread(whole)}: {np.median(whole) / peer:.2f} of the default bot's",
        "and stored in SQLite": f"{spread(stored)}: {np.median(stored) / peer:.2f}",
        "role-plays 16 to 20, against 1 to 5": f"{np.median(whole[-30:]) / np.median(whole[:30]):.2f}",
        "a turn of 1,000 words": f"{long_turn:.2f} s",
    }


def models(data: Path, scratch: Path) -> Figures:
    words, checker = plain_words(" ".join(case.text for case in cases("test")))[:1000], GrammarChecker()
    stream = TagStream(DisfluencyTagger())
    each = [timed(stream.add, word) + timed(stream.tags) for word in split_text(" ".join(words))]
    turns = [timed(checker.check, Sentence(tuple(words[i : i + 12]))) for i in range(0, 984, 12)]
    return {
        "tagger, a word, in a turn of 1,000": spread(each),
        "checker, a turn of 12 words with errors": spread(turns),
    }


def bulk(data: Path, scratch: Path) -> Figures:
    """Ten times the test split is the training split's sentences, so that nothing comes from a cache."""
    from training.baselines.tags import examples

    test = [scoring.utterance(row["words"], row["level"]) for row in scoring.gold(data, "test")]
    figures: Figures = {}
    for utterances in (test, [one.said for one in examples(data, "train")[: 10 * len(test)]]):
        (path := scratch / "bulk.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(utterances))
        count = sum(len(said.words) for said in utterances)
        figures[f"analyze, {count:,} words"] = (
            f"{count / command('uptake', 'analyze', '--json', path):,.0f} words a second"
        )
    return figures


def listening(data: Path, scratch: Path) -> Figures:
    """An hour of real learners' recordings, with their waits, through the whole tutor as fast as it goes."""
    run, agent, recognisers = asyncio.new_event_loop().run_until_complete, load_agent(RecordStore()), Recognisers.load()
    clips, heard_secs, speech_secs, peaks = [path for path, _ in speechocean.clips(data)], 0.0, 0.0, list[float]()
    began = time.process_time()
    while heard_secs < 3600:
        conversation, _ = run(Conversation.start(agent, live.open_questions(30), Profile(), new_sender_id(None)))
        taker = conversation.taker(recognisers, None)
        for path in clips[len(peaks) * 10 % len(clips) :][:10]:
            frames = list(read_frames(path))
            for frame in frames + [SILENT_FRAME] * round(1.5 * len(frames)):
                taker.feed(frame)
                if (turn := taker.decide()) and not conversation.lesson.done:
                    run(conversation.commit(turn))
                    taker.reset()
            speech_secs += duration_secs(path)
        heard_secs += taker.hearing.listener.clock_secs
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6)
    return {
        "listening": f"{(time.process_time() - began) / speech_secs:.2f} of the recordings' length, on one core",
        "peak memory after 10, 30 and 60 minutes": [f"{peaks[len(peaks) * n // 6 - 1]:.2f} GB" for n in (1, 3, 6)],
    }


def microphone(data: Path, scratch: Path) -> Figures:
    figures: Figures = {}
    for kind in ["system"] + ["natural"] * has_natural_voice():
        decided, last_word = zip(*live.at_the_terminal(kind, 20), strict=True)
        figures |= {
            f"{kind} voice, from the decision": spread(decided),
            f"{kind} voice, from the last word": spread(last_word),
        }
    return figures


def server(data: Path, scratch: Path) -> Figures:
    with live.serving() as (address, _):
        return {
            "1 typing": spread(live.typing(address, 1, 10, 0.3)),
            "100 typing, a turn every 10 s each": spread(live.typing(address, 100, 4, 10)),
        }


PARTS = {part.__name__: part for part in (listening, start, typed_turns, models, bulk, microphone, server)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("only", nargs="*", help=f"any of: {', '.join(PARTS)}")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["UPTAKE_HOME"] = scratch
        for name in options.only or PARTS:
            for measure, figure in PARTS[name](options.data, Path(scratch)).items():
                print(f"{measure}: {figure}", flush=True)


if __name__ == "__main__":
    main()
