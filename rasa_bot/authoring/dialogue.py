"""A first draft of a role-play: from a coursebook's dialogue, or blank."""

import re
from collections import Counter
from dataclasses import dataclass

from components.learner_language.words import BadInput, plain_words
from rasa_bot.authoring.building import MAX_STEPS
from rasa_bot.authoring.lines import lines_of
from rasa_bot.authoring.nodes import Node
from rasa_bot.authoring.reader import MAX_BYTES
from rasa_bot.authoring.writer import write

_NAME = r"[^\W\d_][\w.'’-]*(?: [\w.'’-]+){0,2}"
_LAYOUTS = [
    re.compile(layout)
    for layout in (
        rf"[*_]*({_NAME}) ?(?:\([^()]*\))?[*_]* ?[:：](?!\d\d)[*_]*\s*(.*)",
        r"([A-D])[.)]?\s+(?:[-–—]\s+)?(?![a-z])(.*)",
        rf"({_NAME})(?: [-–—] |\s{{2,}})\s*(.*)",
        rf"({_NAME})(?<!\.)()",
    )
]
"""How books mark a turn: with a colon, with a letter, with a dash or a gap, or with the name on a line of its own."""
_HEADING = re.compile(r"(unit|lesson|dialogue|conversation|situation|setting|scene|title|exercise|task|listen|note)\b")
_DIRECTION = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@dataclass
class _Turn:
    speaker: str
    text: str


def _turns(pasted: str) -> tuple[str, list[_Turn]]:
    """What stands before the dialogue, and its turns."""
    # Copying from a page can put a whole dialogue on one line.
    for speaker in set(re.findall(r"(?m)(?:^|[.?!] )([A-Z][a-z]{0,15}): ", pasted[:2000])):
        if len(speaker) == 1 or pasted.count(f"{speaker}: ") > 1:
            pasted = re.sub(rf"(?<=[.?!]) (?={speaker}: )", "\n", pasted)
    lines = [line for line in lines_of(pasted.replace("**", "")) if line.whole]
    texts = [re.sub(r"^\d{1,3}[.)]?\s+(?=[^:]{1,30}:|[A-D] )", "", line.text) for line in lines]
    marks = max(([layout.fullmatch(text) for text in texts] for layout in _LAYOUTS), key=_count_turns)
    if not _count_turns(marks):
        # With only a dash before each turn, two speakers take turns.
        by_dashes = all(line.dash for line in lines)
        return "", [_Turn(str(number % 2), text) for number, text in enumerate(texts) if by_dashes]
    times = Counter(found[1].casefold() for found in marks if found)
    turns = [_Turn("", "")]
    for text, found in zip(texts, marks, strict=True):
        speaker = found[1].casefold() if found else ""
        # "It's Smith: S-M-I-T-H" is what the speaker on the line above says.
        is_awaited = turns[-1].speaker and not turns[-1].text and times[speaker] == 1 and len(speaker) > 1
        if not found or is_awaited:
            turns[-1].text += f" {text}"
        elif times[speaker] == 1 and _HEADING.match(speaker):  # "Unit 4: At the hotel" is no part of the dialogue.
            turns[0].text += f" {found[2]}"
        else:
            turns.append(_Turn(speaker, found[2]))
    return " ".join(turns[0].text.split()), [turn for turn in turns[1:] if turn.text.strip()]


def _count_turns(marks: list[re.Match[str] | None]) -> int:
    """None count unless there are two speakers. Without colons, one must come twice, or they may be any words."""
    found = [own for own in marks if own and not _HEADING.match(own[1].casefold())]
    speakers = {own[1].casefold() for own in found}
    is_sure = len(found) > len(speakers) or all(own.re is _LAYOUTS[0] or len(own[1]) == 1 for own in found)
    return len(found) if len(speakers) > 1 and is_sure else 0


def _said(key: str, text: str) -> Node:
    """Stage directions are not said. They are kept as a note."""
    directions = " ".join(_DIRECTION.findall(text))
    words = re.sub(r" (?=[.,?!])", "", " ".join(re.sub("[{}]", "", _DIRECTION.sub("", text)).split()))
    if re.fullmatch(r'["“][^"“”]*["”]', words):
        words = words[1:-1]
    return Node(key=key, text=words, note=directions and f"  # {directions}")


def _step(say: str, answer: str | None) -> Node:
    step = Node("mapping", children=[_said("say", say)], above=[""])
    if answer is None:
        step.children.append(Node(key="end", text="true"))
    elif plain_words((example := _said("", answer)).text):
        examples = Node("list", key="examples", children=[example])
        step.children.append(Node("list", key="answers", children=[Node("mapping", children=[examples])]))
    return step


def _file(title: str, setting: str, steps: list[Node]) -> str:
    about = [Node(key="title", text=title), Node(key="level", text="A2"), Node(key="setting", text=setting)]
    steps[0].above = []
    return write(Node("mapping", children=[*about, Node("list", key="steps", children=steps, above=[""])])).text


def blank(title: str) -> str:
    return _file(title, "", [_step("", ""), _step("Thank you. Goodbye!", None)])


def from_dialogue(title: str, pasted: str, learner_starts: bool) -> str:
    """The learner is the first speaker or the second. The tutor takes every other part."""
    if len(pasted) > MAX_BYTES // 5:
        raise BadInput(f"A dialogue may have {MAX_BYTES // 5:,} characters.")
    setting, turns = _turns(pasted)
    speakers = list(dict.fromkeys(turn.speaker for turn in turns))
    if len(speakers) < 2:
        raise BadInput('A dialogue needs two speakers. Start each turn with a name and a colon, as in "A: Hello."')
    learner = speakers[0 if learner_starts else 1]
    # The tutor's lines and the learner's, in turn. The tutor always speaks first and last.
    lines = [""]
    for turn in turns:
        if (turn.speaker == learner) != (len(lines) % 2 == 0):
            lines.append("")
        lines[-1] += f" {turn.text}"
    lines[0] = lines[0] or "Hello!"
    lines += ["Thank you. Goodbye!"] * (len(lines) % 2 == 0)
    if len(lines) > 2 * MAX_STEPS:
        raise BadInput(f"A role-play may have {MAX_STEPS:,} steps.")
    return _file(title, setting, list(map(_step, lines[::2], [*lines[1::2], None])))
