"""`uptake analyze`: recordings and transcripts in, one analysis for each utterance out."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import msgspec
from rich.progress import track

from components.learner_language.analysis import Analysis
from components.learner_language.faults import error_in_clause
from components.learner_language.words import BadInput, Utterance, check_size, split_text
from components.model_runtime.user_files import decode, read_text
from components.turn_analysis.analyzer import shared_analyzer
from components.tutoring import feedback
from rasa_bot.cli.batch import MAX_TEXT_BYTES, in_order, numbered_lines, recognisers
from rasa_bot.markup import marked
from rasa_bot.terminal import drawn, err, out, print_json, safe

PROGRESS_AFTER_SECS = 60
WORDS_PER_JOB = 1000
TEXT_SUFFIXES, JSON_SUFFIXES = (".txt", ".text", ".md"), (".jsonl", ".ndjson", ".json")

Job = Callable[[], list[Analysis]]


def _utterance(line: str, is_json: bool) -> Utterance:
    utterance = msgspec.json.decode(line, type=Utterance, strict=False) if is_json else Utterance(split_text(line))
    check_size([word.word for word in utterance.words])
    return utterance


def _utterances(text: str, source: object, is_json: bool) -> list[Utterance]:
    """The whole file is checked before any of it is analysed."""
    utterances = []
    for number, line in numbered_lines(text):
        try:
            utterances.append(_utterance(line, is_json))
        except (BadInput, msgspec.MsgspecError, RecursionError) as error:
            shape = ' Each line should be like {"words": [{"word": "hello"}]}.' * (not isinstance(error, BadInput))
            raise BadInput(f"{source}: line {number}: {error}.{shape}") from error
    return utterances


def _recording(path: Path) -> Job:
    from audio.files import duration_secs, read_frames
    from audio.sound import FRAME_SECS, Samples
    from rasa_bot.conversation.hearing import Hearing

    secs, listeners = duration_secs(path), recognisers()
    frames: Iterable[Samples] = read_frames(path)
    if secs > PROGRESS_AFTER_SECS and err.is_terminal:
        frames = track(frames, safe(path.name), total=secs / FRAME_SECS, console=err, transient=True)
    return lambda: [Hearing(listeners, shared_analyzer()).recording(frames)]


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
            found = feedback.correction(error_in_clause(analysis, error), "B1")
            out.print(safe(f'    {found.type}: "{found.right}". {found.why}'.rstrip()), style="yellow")


def analyze(options: Namespace) -> None:
    for analysis in chain.from_iterable(in_order(_jobs(options.files))):
        print_json(analysis) if options.json else _show(analysis)
