"""The `uptake` command. Each subcommand imports what it needs when it runs, so that the light ones start at once."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path

INTERRUPTED = 130


def _between(low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= float(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low:g} to {high:g}")
        return float(text)

    return number


def _add_talking_options(talk: argparse.ArgumentParser) -> None:
    source = talk.add_mutually_exclusive_group()
    source.add_argument("--text", action="store_true", help="type the turns, one a line")
    source.add_argument("--audio", nargs="+", type=Path, metavar="FILE", help="recordings stand in for the microphone")
    source.add_argument("--push-to-talk", action="store_true", help="for noisy rooms: Enter starts and ends each turn")
    talk.add_argument("--say-to", type=Path, metavar="FOLDER", help="write the tutor's speech as WAV files")
    talk.add_argument("--learner", metavar="NAME", help="whose records and settings to use")
    kept = talk.add_argument_group("settings that are remembered for each learner")
    kept.add_argument(
        "--level",
        type=str.upper,
        choices=("A1", "A2", "B1", "B2", "C1", "C2", "AUTO"),
        help="AUTO is each role-play's own",
    )
    kept.add_argument("--patience", type=_between(1, 30), metavar="SECS", help="the wait inside a sentence (5)")
    kept.add_argument(
        "--correct", choices=("always", "often", "sometimes", "at-end"), help="how often to correct (always)"
    )
    kept.add_argument("--speed", type=_between(0.5, 2), help="the tutor's speaking rate (1)")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "uptake", description="An offline spoken English tutor. With no command, pick a role-play and talk."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(
        name: str, function: str, about: str, json: bool = False, records: bool = False
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about[0].upper() + about[1:] + ".")
        sub.set_defaults(function=function)
        if json:
            sub.add_argument("--json", action="store_true", help="print JSON lines")
        if records:
            sub.add_argument(
                "--endpoints", type=Path, metavar="FILE", help="Rasa's endpoints.yml, for a shared database"
            )
        return sub

    talk = command("talk", "cli.talk:talk", "talk through a role-play", json=True, records=True)
    talk.add_argument("roleplay", nargs="?", help="a name from `uptake list`, a file, or a Rasa project's folder")
    practise = command(
        "practise", "cli.talk:practise", "say your own past errors again, correctly", json=True, records=True
    )
    practise.add_argument(
        "--last", action="store_true", help="all of the last talk's sentences, not those that are due"
    )
    for sub in (talk, practise):
        _add_talking_options(sub)

    analyze = command(
        "analyze", "cli.analyze:analyze", "mark the repairs and errors in recordings or transcripts", json=True
    )
    analyze.add_argument(
        "files", nargs="+", metavar="FILE", help="a recording, .txt or .jsonl; - is text on standard input"
    )

    command("list", "cli.roleplays:list_all", "list the role-plays", json=True)
    command("new", "cli.roleplays:new", "start a role-play file").add_argument("name")
    command("check", "cli.roleplays:check", "find the problems in role-play files", json=True).add_argument(
        "files", nargs="+", metavar="FILE"
    )
    trial = command("try", "cli.trying:try_turns", "show what the tutor would make of a turn at a step", json=True)
    trial.add_argument("roleplay", help="a name from `uptake list`, or a file; or a .jsonl file of cases")
    trial.add_argument("step", nargs="?", help="the step's name or number")
    trial.add_argument("turns", nargs="*", metavar="TURN", help="what the learner says, in quotes")
    paths = command("map", "cli.roleplays:draw", "draw a role-play's paths")
    paths.add_argument("roleplay")
    paths.add_argument("--output", type=Path, metavar="FILE", help="the SVG file to write (NAME.svg)")
    stories = command("stories", "cli.roleplays:stories", "write a role-play as an ordinary Rasa project")
    stories.add_argument("roleplay", help="a name from `uptake list`, or a file")
    stories.add_argument("folder", type=Path, help="a new or empty folder")
    command("schema", "cli.roleplays:schema", "print the JSON Schema of role-play files, for editors")

    report = command("report", "cli.records:report", "report on one learner, or on the class", json=True, records=True)
    report.add_argument("learner", nargs="?")
    report.add_argument("--html", type=Path, metavar="FILE", help="write one printable page")
    report.add_argument("--csv", type=Path, metavar="FILE", help="write a table as CSV")
    report.add_argument("--xlsx", type=Path, metavar="FILE", help="write a spreadsheet")
    report.add_argument("--completion", type=Path, metavar="FILE", help="write who has done each assignment, as CSV")
    report.add_argument("--class", dest="class_name", metavar="NAME", help="only this class")
    report.add_argument("--roleplay", metavar="NAME", help="only this role-play")
    report.add_argument("--from", dest="since", metavar="YYYY-MM-DD", help="only talks from this day on")
    report.add_argument("--to", dest="until", metavar="YYYY-MM-DD", help="only talks up to this day")
    command(
        "export", "cli.records:export", "print all of a learner's records as JSON lines", records=True
    ).add_argument("learner")
    delete = command("delete", "cli.records:delete", "delete all of a learner's records", records=True)
    delete.add_argument("learner")
    delete.add_argument("--yes", action="store_true", help="do not ask first")

    serve = command("serve", "web.server:serve", "open the tutor and the teacher's pages in a browser", records=True)
    serve.add_argument("--port", type=lambda text: int(_between(0, 65535)(text)), default=8765, help="(8765)")
    serve.add_argument(
        "--host", default="127.0.0.1", help="any other address opens it to a network, with HTTPS and codes"
    )
    serve.add_argument("--name", action="append", default=[], help="a further host name that learners will type")
    serve.add_argument("--certificate", nargs=2, type=Path, metavar=("CERT", "KEY"), help="the school's own, in PEM")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.add_argument("--new-secret", action="store_true", help="replace a forgotten teacher's secret, and print it")

    doctor = command(
        "doctor", "cli.doctor:doctor", "check the microphone, voice and models, and name each cure", records=True
    )
    for sub in (talk, practise, doctor):
        sub.add_argument("--microphone", metavar="DEVICE", help="a number or name from `uptake doctor`")
        sub.add_argument("--loudspeaker", metavar="DEVICE")
    return parser


def main() -> int:
    arguments = sys.argv[1:]
    options = _parser().parse_args(
        arguments
        if arguments and (arguments[0][0:1] != "-" or arguments[0] in ("-h", "--help"))
        else ["talk", *arguments]
    )
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):  # Idle maths threads spin, and take a core.
        os.environ.setdefault(variable, "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console that has no "é" still shows the rest.
    module, function = options.function.split(":")
    try:
        return getattr(importlib.import_module(f"rasa_bot.{module}"), function)(options) or 0
    except KeyboardInterrupt:
        print(
            "\nStopped. Every finished turn is saved." if function in ("talk", "practise", "serve") else "\nStopped.",
            file=sys.stderr,
        )
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        from rasa_bot.failures import plain_message
        from rasa_bot.terminal import err, safe

        if (message := plain_message(error)) is None:
            raise
        err.print(safe(message), style="red")
        return 1
