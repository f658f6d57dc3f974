"""How the detail model reads a turn. Training and serving both come here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tokenizers import Tokenizer

from components.detail_values.kinds import KINDS

QUESTION_PIECES, TURN_PIECES, DETAIL_PIECES = 22, 110, 14
MOODS = ("plain", "good", "bad")
QUESTION, TURN, CAPITAL, DETAIL, FIRST_KIND = range(5)
PARTS = FIRST_KIND + len(KINDS)
"""What a piece belongs to. A detail's first piece has a part for its kind."""


class Detail(NamedTuple):
    name: str
    kind: str
    example: str
    """A teacher's, with `{name}` in it."""


@dataclass(frozen=True)
class ModelInput:
    pieces: list[int]
    parts: list[int]
    heads: list[int]
    """Each detail's first piece, from which the model points at its words."""
    characters: dict[int, tuple[int, int]]
    """For each of the turn's pieces, where it lies in the text."""


def _worded(detail: Detail) -> str:
    before, _, after = detail.example.partition(f"{{{detail.name}}}")
    words = [detail.name.replace("_", " "), ":", *before.split()[-4:], "[MASK]", *after.split()[:2]]
    return " ".join(words).replace("{", "").replace("}", "")


def model_input(tokenizer: Tokenizer, question: str, text: str, details: Sequence[Detail]) -> ModelInput:
    opening, parting = tokenizer.token_to_id("[CLS]"), tokenizer.token_to_id("[SEP]")
    pieces = [opening, *tokenizer.encode(question, add_special_tokens=False).ids[-QUESTION_PIECES:], parting]
    parts, heads, turn = [QUESTION] * len(pieces), [], tokenizer.encode(text, add_special_tokens=False)
    characters = dict(enumerate(turn.offsets[:TURN_PIECES], len(pieces)))
    pieces += turn.ids[:TURN_PIECES]
    parts += [CAPITAL if text[start:end][:1].isupper() else TURN for start, end in characters.values()]
    for detail in details:
        heads.append(len(pieces))
        own = tokenizer.encode(_worded(detail), add_special_tokens=False).ids[:DETAIL_PIECES]
        pieces += [parting, *own]
        parts += [FIRST_KIND + KINDS.index(detail.kind), *[DETAIL] * len(own)]
    return ModelInput([*pieces, parting], [*parts, QUESTION], heads, characters)
