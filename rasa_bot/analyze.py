"""`uptake analyze`: recordings and transcripts in, one analysis for each utterance out."""

import os
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from rich.progress import track

from components.learner_language.analysis import Analysis
from components.learner_language.analyzer import shared_analyzer
from components.learner_language.home import decode, read_text
from components.learner_language.words import BadInput, Utterance, check_size, split_text
from components.tutoring import feedback
from components.tutoring.phrases import fault_in
from rasa_bot.markup import marked
from rasa_bot.terminal import drawn, err, notice, out, print_json, safe

if TYPE_CHECKING:
    from rasa_bot.talk.hearing import Ears

MAX_TEXT_BYTES = 200_000_000
PROGRESS_AFTER_SECS = 60
WORDS_PER_JOB = 1000
THREADS = min(4, os.cpu_count() or 1)
TEXT_SUFFIXES, JSON_SUFFIXES = (".txt", ".text", ".md"), (".jsonl", ".ndjson", ".json")

Job = Callable[[], list[Analysis]]


def _utterance(line: str, is_json: bool) -> Utterance:
    utterance = msgspec.json.decode(line, type=Utterance, strict=False) if is_json else Utterance(split_text(line))
    check_size([word.word for word in utterance.words])
    return utterance


def _utterances(text: str, source: object, is_json: bool) -> list[Utterance]:
    """The whole file is checked before any of it is analysed."""
    utterances = []
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        try:
            utterances += [_utterance(line, is_json)] if line.strip() else []
        except (BadInput, msgspec.MsgspecError, RecursionError) as error:
            shape = ' Each line should be like {"words": [{"word": "hello"}]}.' * (not isinstance(error, BadInput))
            raise BadInput(f"{source}: line {number}: {error}.{shape}") from error
    return utterances


@cache
def _ears() -> "Ears":
    from rasa_bot.talk.hearing import NO_VOSK_NOTICE, Ears

    ears = Ears.load()
    if not ears.vosk:
        notice(NO_VOSK_NOTICE)
    return ears


def _recording(path: Path) -> Job:
    from audio.files import duration_secs, read_frames
    from audio.sound import FRAME_SECS, Samples
    from rasa_bot.talk.hearing import Hearing

    secs, ears = duration_secs(path), _ears()
    frames: Iterable[Samples] = read_frames(path)
    if secs > PROGRESS_AFTER_SECS and err.is_terminal:
        frames = track(frames, safe(path.name), total=secs / FRAME_SECS, console=err, transient=True)
    return lambda: [Hearing(ears, shared_analyzer()).recording(frames)]


def _groups(utterances: list[Utterance]) -> Iterator[list[Utterance]]:
    group, size = list[Utterance](), 0
    for utterance in utterances:
        group.append(utterance)
        size += 1 + len(utterance.words)
        if size > WORDS_PER_JOB:
            yield group
            group, size = [], 0
    yield group


def _jobs(names: list[str]) -> Iterator[Job]:
    analyze_all = shared_analyzer().analyze_all
    for name in names:
        path = Path(name)
        if name == "-":
            utterances = _utterances(
                decode(sys.stdin.buffer.read(MAX_TEXT_BYTES), "standard input"), "standard input", False
            )
        elif path.suffix.lower() in TEXT_SUFFIXES + JSON_SUFFIXES:
            utterances = _utterances(read_text(path, MAX_TEXT_BYTES), path, path.suffix.lower() in JSON_SUFFIXES)
        else:
            yield _recording(path)
            continue
        yield from (partial(analyze_all, group) for group in _groups(utterances))


def _in_order(jobs: Iterator[Job]) -> Iterator[Analysis]:
    """The models release the interpreter's lock, so threads use every core."""
    running: deque[Future[list[Analysis]]] = deque()
    pool = ThreadPoolExecutor(THREADS)
    try:
        try:
            for job in jobs:
                running.append(pool.submit(job))
                if len(running) > 4 * THREADS:
                    yield from running.popleft().result()
        except BadInput:
            yield from (
                found for job in running for found in job.result()
            )  # The good files before a bad one are not lost.
            raise
        yield from (found for job in running for found in job.result())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _show(analysis: Analysis) -> None:
    out.print(
        drawn(marked(analysis, [error for error in analysis.errors if error.raised]))
        if analysis.words
        else "(no words)"
    )
    for mend in analysis.self_corrections:
        out.print(safe(f'    fixed alone: "{mend.said}" became "{mend.mended}"'), style="green")
    for error in analysis.fluent_errors:
        if error.raised:
            found = feedback.correction(fault_in(analysis, error, 0), "noted")
            out.print(safe(f'    {found.type}: "{found.right}". {found.why}'.rstrip()), style="yellow")


def analyze(options: Namespace) -> None:
    for analysis in _in_order(_jobs(options.files)):
        print_json(analysis) if options.json else _show(analysis)
