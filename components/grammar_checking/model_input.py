"""How the grammar model reads words. Training and serving both come here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tokenizers import Tokenizer

from components.grammar_checking.edits import standard_spelling
from components.learner_language.words import closing_mark, plain

MAX_PIECES_PER_WORD = 4
QUESTION_WORDS = 14
"""Only the end of a longer line is read."""
SHAPES = 4
"""Lower case or capital, in the turn or in the question."""
INPUTS = ("pieces", "places", "shapes", "segments", "contexts")


class Sentence(NamedTuple):
    words: tuple[str, ...]
    """With their capitals and punctuation, if they have any."""
    question: str = ""
    """What the tutor said before them."""

    @property
    def keys(self) -> list[str]:
        return [plain(word) or word for word in self.words]


class Encoded(NamedTuple):
    pieces: list[int]
    capitals: list[int]
    starts: list[int]
    """Where each word starts. The closing piece counts as a last word."""


def encode(tokenizer: Tokenizer, words: Sequence[str]) -> Encoded:
    """A last full stop is left out: recognisers write one whether or not the sentence is over."""
    pieces, capitals, starts = [tokenizer.token_to_id("<s>")], [0], []
    shouted = all(word == word.upper() for word in words)
    for number, word in enumerate(words, 1):
        starts.append(len(pieces))
        own = [piece.id for piece in tokenizer.model.tokenize(standard_spelling(plain(word)) or "?")]
        pieces += own[:MAX_PIECES_PER_WORD]
        if (mark := closing_mark(word)) and (number < len(words) or mark == "?"):
            pieces.append(tokenizer.token_to_id(mark))
        capitals += [int(word != word.lower() and not shouted)] + [0] * (len(pieces) - starts[-1] - 1)
    return Encoded([*pieces, tokenizer.token_to_id("</s>")], [*capitals, 0], [*starts, len(pieces)])


def encode_question(tokenizer: Tokenizer, question: str) -> Encoded:
    pieces, capitals, starts = encode(tokenizer, [word for word in question.split() if plain(word)][-QUESTION_WORDS:])
    return Encoded(pieces[:-1], capitals[:-1], starts[:-1])


@dataclass
class Row:
    """Sentences side by side. Each sees itself and its question, which is there once for all that answer it."""

    tokenizer: Tokenizer
    cells: list[tuple[int, ...]] = field(default_factory=list)
    """One for each piece, with the columns of `INPUTS`."""
    _questions: dict[str, range] = field(default_factory=dict)

    def _append(self, encoded: Encoded, question: range, shape: int) -> range:
        first = len(self.cells)
        context = question.start if question else first
        pairs = enumerate(zip(encoded.pieces, encoded.capitals, strict=True), len(question))
        self.cells += [(piece, place, shape + capital, first, context) for place, (piece, capital) in pairs]
        return range(first, len(self.cells))

    def add(self, sentence: Sentence) -> list[int]:
        """Where its words, and its end, lie in the row."""
        if sentence.question and sentence.question not in self._questions:
            self._questions[sentence.question] = self._append(
                encode_question(self.tokenizer, sentence.question), range(0), 2
            )
        encoded = encode(self.tokenizer, sentence.words)
        own = self._append(encoded, self._questions.get(sentence.question, range(0)), 0)
        return [own[start] for start in encoded.starts]
