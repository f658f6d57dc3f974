"""The built-in role-plays on turns written without their answers. It prints each reply, to be read and judged."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from components.learner_language.words import split_text
from components.tutoring import ladder, script
from components.tutoring.lesson import Profile, Settings
from rasa_bot.authoring import catalogue
from rasa_bot.conversation.trial import lesson_at
from rasa_bot.conversation.turn_taker import typed_turn


def main() -> None:
    """Corrections are saved for the end, so that every turn gets the role-play's own reply."""
    roleplays, _ = catalogue.playable(catalogue.files_in([catalogue.BUILT_IN]))
    acts, heading = Counter[str](), ""
    for line in (Path(__file__).parent / "data" / "off_script.txt").read_text(encoding="utf-8").splitlines():
        if not line.strip() or line.startswith("#"):
            continue
        name, label, said = (part.strip() for part in line.split("|", 2))
        roleplay = roleplays[name]
        step = next(number for number, own in enumerate(roleplay.steps) if own.name == label)
        lesson = replace(lesson_at(roleplay, step), profile=Profile(settings=Settings(correct="at-end")))
        if heading != (heading := f"{name}, {label}: {script.question(lesson, roleplay)}"):
            print(f"\n{heading}")
        turn = typed_turn(split_text(said), lesson, roleplay)
        _, move = ladder.respond(lesson, roleplay, turn.heard, turn.understood)
        acts[turn.understood.act] += 1
        print(f"  {said} => [{turn.understood.act}] {move.before_summary}")
    print(dict(acts.most_common()))


if __name__ == "__main__":
    main()
