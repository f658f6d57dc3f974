"""Fluent turns that look like repairs: lists, parallel clauses, digits, spellings and learners' errors."""

import gzip
import json
import random
import re
import string
from pathlib import Path

from components.learner_language.words import hesitations, plain, split_text
from training.corpora.english import MarkedTurn
from training.corpora.nict import Token, Turn
from training.corpora.turns import written_steps
from training.corpora.written import SENTENCE_END
from training.disfluency.invented import from_text

DIGITS = "zero one two three four five six seven eight nine".split()
TENS = "ten eleven twelve fifteen nineteen twenty twenty twenty thirty forty fifty sixty".split()
BEFORE_NUMBERS = (
    "||it's|It is|Yes, it's|my number is|The code is|Room|I live at number|you can call me on|The flight is|"
    "my card ends in|the postcode is|Extension|It was in|since|we arrived at|it costs|The score was|Sure,"
).split("|")
BEFORE_LETTERS = "|||it's|That's|You spell it|Yes,|my surname is|It is written|The code is|with|OK, it's".split("|")
AFTER = ("", "", "", "", "", "I think", "please", "thank you", "and that's all")
BEFORE_NAMES = "I work in the|we went to the|She studies at|Where is the|he is a doctor in an|it's called".split("|")
NAMES_LIKE_FILLERS = ("ER", "ER", "ER", "UM", "UH", "HM", "AH", "MM", "ERM")
MAY_HOLD_A_REPAIR = re.compile(
    r"\b([\w']+(?: [\w']+){0,3}),? (?:(?:uh|um|er|erm),? )?\1\b|\.\.|…|—| - |-\s|\b(?:huh|hm)\b"
    r"|\w,? (?:sorry|i meant?|wait|actually|(?:uh|um|er|erm|oh|ah),? no)\b|, no,",
    re.IGNORECASE,
)


def _with_fillers(turn: Turn) -> Turn:
    """As in the interviews, an opening "oh" or "well" is a filler too."""
    hesitant = hesitations(split_text(" ".join(token.written for token in turn.tokens)))
    for at, token in enumerate(turn.tokens):
        following = "".join(other.word for other in turn.tokens[at + 1 : at + 2])
        opens = token.word in ("oh", "well") and not at and following not in (*DIGITS, "oh", "done", "double")
        if hesitant[at] or opens:
            token.role = "edit"
    spoken = [at for at, token in enumerate(turn.tokens) if token.role != "edit"]
    moved = ([next((at for at in spoken if at >= edge), 0) for edge in repair] for repair in turn.repairs)
    turn.repairs = [(start, onset) for start, onset in moved if start < onset]
    return turn


def fluent(text: str) -> Turn:
    return _with_fillers(from_text(text))


def from_marked(turn: MarkedTurn) -> Turn:
    tokens = [
        Token(plain(word), role, starts_sentence=not at or turn.words[at - 1][-1] in ".?!", written=word)
        for at, (word, role) in enumerate(zip(turn.words, turn.roles, strict=True))
    ]
    return _with_fillers(Turn(tokens, list(turn.repairs)))


def without_repairs() -> list[str]:
    """The understanding model's turns have no repairs marked, so those that may hold one are left out."""
    return [
        turn.said
        for step in written_steps()
        for turn in step.turns
        if turn.label in ("answer", "unlisted", "open", "refusal", "aside")
        and turn.kind not in ("repair", "retry", "misheard")
        and not MAY_HOLD_A_REPAIR.search(turn.said)
    ]


def essay_lines(data: Path) -> list[str]:
    with gzip.open(data / "realec" / "exam.jsonl.gz", "rt", encoding="utf-8") as file:
        lines = [line for essay in file for line in SENTENCE_END.split(json.loads(essay)["text"])]
    return [line for line in lines if 4 < len(line.split()) < 26 and plain(line)]


def _with_doubles(items: list[str], count: int) -> list[str]:
    said = [random.choice(items)]
    while len(said) < count:
        said.append(random.choices((random.choice(items), said[-1], said[-2:][0]), (6, 3, 1))[0])
    return said


def recited() -> Turn:
    """A number or a spelling, in which a word may well come twice; or a name that is spelt like a filler."""
    kind = random.random()
    if kind < 0.06:
        before, said = random.choice(BEFORE_NAMES), [random.choice(NAMES_LIKE_FILLERS)]
    elif kind < 0.45:
        before, said = random.choice(BEFORE_LETTERS), _with_doubles(list(string.ascii_uppercase), random.randint(3, 8))
    else:
        items = random.choice((DIGITS, DIGITS, [*DIGITS[1:], "oh"], list(string.digits), TENS))
        before = random.choice(BEFORE_NUMBERS)
        said = _with_doubles(items, 2 if items is TENS else random.choice((3, 3, 4, 4, 6, 9)))
        said += random.choice(([], [random.choice(DIGITS[1:])])) if items is TENS else []
    text = f"{before} {random.choice((' ', ' ', ' ', ', ')).join(said)} {random.choice(AFTER)}".strip()
    return from_text(text + random.choice(("", ".")))
