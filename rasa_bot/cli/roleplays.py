"""`uptake list`, `new`, `check`, `map`, `stories` and `schema`."""

import json
import re
from argparse import Namespace
from pathlib import Path

from components.learner_language.words import BadInput
from rasa_bot.authoring import catalogue
from rasa_bot.authoring.problems import BadRolePlay
from rasa_bot.authoring.reader import name_of
from rasa_bot.authoring.schema import json_schema
from rasa_bot.authoring.stories.document import with_warnings
from rasa_bot.terminal import err, notice, out, print_json, safe


def list_all(options: Namespace) -> None:
    files = catalogue.all_files()
    roleplays, broken = catalogue.playable(files)
    width = max(len(roleplay.name) for roleplay in roleplays.values())
    for key, roleplay in roleplays.items():
        if options.json:
            print_json(
                {
                    "name": roleplay.name,
                    "title": roleplay.title,
                    "level": roleplay.level,
                    "setting": roleplay.setting,
                    "file": str(files[key].resolve()),
                }
            )
        else:
            out.print(safe(f"{roleplay.name:{width}}  {roleplay.level}  {roleplay.title}"))
    for error in broken:
        notice(error)


def new(options: Namespace) -> None:
    given = Path(options.name)
    name = name_of(given)
    if not re.match(r"\w", name):
        raise BadInput(f"{options.name}: a role-play's name must start with a letter or a digit")
    path = given if given.suffix.lower() in (".yml", ".yaml") else given.with_name(f"{name}.yml")
    if path.exists():
        raise BadInput(f"{path}: this file exists already. Choose another name.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(catalogue.starter(name), encoding="utf-8")
    shown = f'"{path}"' if " " in str(path) else path
    out.print(safe(f"Wrote {path}\nEdit it, then:\n  uptake check {shown}\n  uptake talk {shown} --text"))


def check(options: Namespace) -> int:
    from components.tutoring.wording import over_built_in
    from rasa_bot.authoring.advice import advice

    failed = False
    for name in options.files:
        try:
            if Path(name).name == "wording.yml":
                over_built_in(Path(name))
                problems = []
            else:
                document = catalogue.open_file(catalogue.locate(name))
                problems = with_warnings(document, advice(document))
        except BadRolePlay as error:
            problems = error.problems
        except BadInput as error:
            failed = True
            err.print(safe(error), style="red")
            continue
        playable = all(problem.warning for problem in problems)
        failed = failed or not playable
        for problem in problems:
            err.print(safe(f"{name}: {problem}"), style="yellow" if problem.warning else "red")
        if options.json:
            listed = [{key: value for key, value in vars(own).items() if key != "in_form"} for own in problems]
            print_json({"file": name, "playable": playable, "problems": listed})
        elif playable:
            out.print(safe(f"{name}: ready to play"), style="green")
    return int(failed)


def draw(options: Namespace) -> None:
    from rasa_bot.authoring.flowchart import flowchart

    roleplay = catalogue.open_file(catalogue.locate(options.roleplay)).roleplay
    path = options.output or Path(f"{roleplay.name}.svg")
    path.write_text(flowchart(roleplay), encoding="utf-8")
    out.print(safe(f"Wrote {path}. Open it in a browser."))


def stories(options: Namespace) -> None:
    from rasa_bot.authoring.stories.writer import write_project

    write_project(catalogue.open_file(catalogue.locate(options.roleplay)).roleplay, options.folder)
    out.print(safe(f"Wrote a Rasa project in {options.folder}. There, run:\n  rasa train\n  rasa shell -i 127.0.0.1"))


def schema(options: Namespace) -> None:
    print(json.dumps(json_schema(), indent=2))
