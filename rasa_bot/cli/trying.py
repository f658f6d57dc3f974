"""`uptake try`: what the tutor would make of a turn, as a new learner's first try at a step. Nothing is recorded."""

from argparse import Namespace
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import msgspec
from rich.text import Text

from audio.files import duration_secs, read_frames
from components.learner_language.words import BadInput, Word, split_text
from components.model_runtime.user_files import read_text
from components.roleplay_script.roleplay import RolePlay
from components.turn_analysis.analyzer import shared_analyzer
from components.turn_understanding.understander import warm_up
from components.tutoring import ladder
from components.tutoring.lesson import Lesson, TutorTurn
from components.tutoring.record import FORMAT, Record
from components.tutoring.review import Review
from rasa_bot.authoring import catalogue
from rasa_bot.authoring.problems import suggestion
from rasa_bot.cli.batch import MAX_TEXT_BYTES, in_order, numbered_lines, recognisers
from rasa_bot.cli.screen import LEARNER, TUTOR, turn_json
from rasa_bot.conversation.trial import in_words, lesson_at
from rasa_bot.conversation.turn_taker import taker_at, typed_turn
from rasa_bot.markup import marked
from rasa_bot.terminal import drawn, out, print_json, safe

MEANS = Text("Means  ", "bold")


class _Line(msgspec.Struct):
    roleplay: str
    step: str | int
    say: str | None = None
    audio: str | None = None


@dataclass(frozen=True)
class Case:
    roleplay: RolePlay
    step: int
    said: tuple[Word, ...] | Path


@cache
def _roleplay(name: str, folder: Path) -> RolePlay:
    beside = folder / name
    is_there = beside.is_file() or (beside.is_dir() and name.lower() not in catalogue.all_files())
    return catalogue.open_file(beside if is_there else catalogue.locate(name)).roleplay


def _step(roleplay: RolePlay, given: str) -> int:
    names = {str(n + 1): n for n in range(len(roleplay.steps))}
    named = {step.name.casefold(): n for n, step in enumerate(roleplay.steps) if step.name}
    if (number := (names | named).get(given.strip().casefold())) is None:
        labels = ", ".join(str(roleplay.label(n)) for n in range(min(20, len(roleplay.steps))))
        hint = suggestion(given, named)
        raise BadInput(f"{roleplay.name} has no step `{given}`. {hint if hint.endswith('?') else f'It has: {labels}.'}")
    if roleplay.steps[number].end:
        raise BadInput(f"the step `{given}` ends {roleplay.name}, so the learner says nothing there")
    return number


def _case(line: _Line, folder: Path) -> Case:
    roleplay = _roleplay(line.roleplay, folder)
    if (line.say is None) == (line.audio is None):
        raise BadInput("a case needs either `say` or `audio`")
    if line.audio is None:
        return Case(roleplay, _step(roleplay, str(line.step)), split_text(line.say or ""))
    duration_secs(folder / line.audio)
    return Case(roleplay, _step(roleplay, str(line.step)), folder / line.audio)


def _cases_in(path: Path) -> list[Case]:
    """The whole file is checked before any of it is tried."""
    cases = []
    for number, line in numbered_lines(read_text(path, MAX_TEXT_BYTES)):
        try:
            cases.append(_case(msgspec.json.decode(line, type=_Line), path.parent))
        except (BadInput, msgspec.MsgspecError, RecursionError) as error:
            shape = ' Each line should be like {"roleplay": "cafe", "step": "order", "say": "A tea."}.'
            raise BadInput(
                f"{path}: line {number}: {error}{'' if isinstance(error, BadInput) else '.' + shape}"
            ) from error
    return cases


def tried(case: Case) -> Record:
    roleplay, lesson = case.roleplay, lesson_at(case.roleplay, case.step)
    if isinstance(case.said, Path):
        taker = taker_at(lambda: lesson, roleplay, recognisers())
        taker.hearing.listen_to(read_frames(case.said))
        turn = taker.finish()
    else:
        turn = typed_turn(case.said, lesson, roleplay)
    after, move = ladder.respond(lesson, roleplay, turn.heard, turn.understood)
    return Record(FORMAT, move, after, turn.heard)


def try_turns(options: Namespace) -> None:
    if options.step is None and Path(options.roleplay).suffix.lower() in (".jsonl", ".ndjson", ".json"):
        cases = _cases_in(Path(options.roleplay))
    elif options.turns:
        cases = [_case(_Line(options.roleplay, options.step, text), Path()) for text in options.turns]
    else:
        raise BadInput('Give a role-play, a step and a turn, as in: uptake try cafe order "A tea, please"')
    # The models are loaded once, before the threads start.
    shared_analyzer()
    warm_up()
    if any(isinstance(case.said, Path) for case in cases):
        recognisers()
    jobs = (partial(tried, case) for case in cases)
    for case, record in zip(cases, in_order(jobs), strict=True):
        if options.json:
            opening = Record(FORMAT, TutorTurn("continue", ""), Lesson(step=case.step))
            review = Review(case.roleplay, [opening, record]) if record.lesson.done else None
            print_json(turn_json(record, case.roleplay, None, review))
        elif record.heard and record.tutor.understood:
            out.print(Text.assemble(LEARNER, drawn(marked(record.heard))))
            out.print(Text.assemble(MEANS, safe(in_words(record.tutor.understood, case.roleplay))))
            out.print(Text.assemble(TUTOR, safe(record.tutor.before_summary), "\n"))
