"""An analysis as a run of marked pieces, which the terminal and the pages each draw in their own way."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from components.learner_language.analysis import Analysis, GrammarError, Role
from components.learner_language.words import Word

Mark = Literal["fluent", "edit", "reparandum", "error", "correction"]


class Piece(NamedTuple):
    text: str
    mark: Mark


def tagged(words: Sequence[Word], roles: Sequence[Role]) -> list[Piece]:
    return [Piece(word.shown, role) for word, role in zip(words, roles, strict=True)]


def marked(heard: Analysis, errors: Sequence[GrammarError] = ()) -> list[Piece]:
    pieces = tagged(heard.words, [word.role for word in heard.words])
    for error in sorted(errors, key=lambda error: (error.start, error.end), reverse=True):
        wrong = [Piece(text, "error" if mark == "fluent" else mark) for text, mark in pieces[error.start : error.end]]
        pieces[error.start : error.end] = wrong + ([Piece(error.correction, "correction")] if error.correction else [])
    return pieces
