"""Warnings about a role-play that can be played, but may not go well."""

from collections.abc import Iterator
from itertools import combinations

from audio import vosk_model
from components.learner_language.inflection import dictionary_lemmas, root
from components.learner_language.normal_form import normal_words
from components.learner_language.word_levels import LEVELS, level_of
from components.learner_language.words import plain
from components.roleplay_script.roleplay import PLACEHOLDER, RolePlay
from components.turn_understanding.model import shared_model
from components.turn_understanding.model_input import turn_words
from components.turn_understanding.question import Question
from components.turn_understanding.similarity import likeness_to_each
from rasa_bot.authoring.problems import MAX_LISTED, Problem
from rasa_bot.authoring.reader import Document

ALIKE, MISTAKEN = 0.75, 0.3
MAX_COMPARED = 30


def advice(document: Document) -> list[Problem]:
    found = sorted({*_alike_answers(document), *_hard_words(document), *_unknown_words(document)})
    return sorted([*document.reading_warnings, *found][:MAX_LISTED])


def _fits_both(text: str, roleplay: RolePlay, step: int, own: int, other: int) -> bool:
    """The likeness is quick, and the model then tells "bigger" from "smaller"."""
    here = roleplay.steps[step]
    pair = (here.answers[own].examples[:MAX_COMPARED], here.answers[other].examples[:MAX_COMPARED])
    if not pair[1] or likeness_to_each(text, [roleplay.fill(example, {}) for example in pair[1]]).max() < ALIKE:
        return False
    question = Question(
        roleplay.fill(here.say, {}),
        pair,
        roleplay.choices | {name: (tuple(roleplay.values_of(name)),) for name in roleplay.details},
    )
    return shared_model().read(question, turn_words(text)).answers[1] >= MISTAKEN


def _alike_answers(document: Document) -> Iterator[Problem]:
    roleplay = document.roleplay
    for number, (step, lines) in enumerate(zip(roleplay.steps, document.answer_lines, strict=True)):
        for first, second in combinations(range(len(step.answers[:MAX_COMPARED])), 2):
            if step.answers[first].choices != step.answers[second].choices:
                continue  # They are told apart by those.
            alike = (
                text
                for own, other in ((second, first), (first, second))
                for example in step.answers[own].examples[:MAX_COMPARED]
                if _fits_both(text := roleplay.fill(example, {}), roleplay, number, own, other)
            )
            if example := next(alike, None):
                why = (
                    f'are too alike to tell apart: "{example}" fits both. '
                    "Join them, or give each examples that differ more."
                )
                message = f"this answer and the one at line {lines[first]} {why}"
                yield Problem(lines[second], message, True, in_form=f"this answer and answer {first + 1} {why}")


def _common_words(line: str) -> list[str]:
    """Without names, which have a capital inside a sentence."""
    pieces = PLACEHOLDER.sub("x", line).replace("-", " ").split()
    opens = [True, *(piece.endswith(tuple(".?!:")) for piece in pieces)]
    return [plain(piece) for piece, first in zip(pieces, opens, strict=False) if first or piece == piece.lower()]


def _tutor_lines(roleplay: RolePlay) -> list[str]:
    return [answer.reply for answer in roleplay.anytime] + [
        line for step in roleplay.steps for line in (step.say, step.hint, *(a.reply for a in step.answers))
    ]


def _hard_words(document: Document) -> Iterator[Problem]:
    roleplay = document.roleplay
    met = {root(word) for entry in roleplay.words for word in normal_words(entry)}
    for line in _tutor_lines(roleplay):
        for word in _common_words(line):
            level = level_of(word)
            unlisted = level is None and bool(dictionary_lemmas(word)) and LEVELS.index(roleplay.level) < 2
            if root(word) not in met and (unlisted or LEVELS.index(level or "A1") > LEVELS.index(roleplay.level)):
                met.add(root(word))
                kind = f"a {level} word" if level else "not in the CEFR-J list of words up to B2"
                message = f"`{word}` is {kind}, above this role-play's level, {roleplay.level}."
                in_text, in_form = (f"{message} Explain it under {at}, or use another." for at in ("`words:`", "Words"))
                yield Problem(document.lines[line], in_text, True, in_form=in_form)


def _unknown_words(document: Document) -> Iterator[Problem]:
    if (folder := vosk_model.installed()) is None:
        return
    roleplay, model, met = document.roleplay, vosk_model.load(folder), set()
    examples = [text for step in roleplay.steps for answer in step.answers for text in answer.examples]
    for line in examples + [name for values in roleplay.choices.values() for names in values for name in names]:
        for word in normal_words(PLACEHOLDER.sub("", line)):
            if word not in met and model.vosk_model_find_word(word) < 0:
                met.add(word)
                message = f"the speech recogniser does not know `{word}`, and may mishear it. Check its spelling."
                yield Problem(document.lines[line], message, warning=True)
