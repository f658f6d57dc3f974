"""How long a silence must last before the tutor speaks, given what has been said."""

from dataclasses import dataclass

from audio.prosody import Ending
from components.learner_language.analysis import Analysis
from components.learner_language.word_classes import ARTICLES, CONJUNCTIONS, words_of
from components.learner_language.words import is_hesitation
from components.roleplay_script.roleplay import RolePlay
from components.turn_understanding.understanding import Understanding
from components.tutoring.lesson import Lesson

PROMPT_SECS = 0.8
SELF_CORRECTION_SECS = 2.0
LONG_TURN_SECS = 4.0
VERY_SURE, NEARLY_COMPLETE, POSSIBLY_COMPLETE = 0.9, 0.25, 0.1
SHORT_WORDS = 3
LEADS_ON = ARTICLES | CONJUNCTIONS - {"so", "then", "when"} | words_of("my your our their")


@dataclass(frozen=True)
class Fit:
    """How the words stand to the lesson."""

    answers: bool
    """The tutor could act on them."""
    clearly: bool = False
    """They are a whole answer, however short: "a tea", "uh-huh"."""
    probably: bool = False
    """They give one of the step's answers, and may well be finished."""
    thinking: bool = False
    """The learner has asked for time."""
    has_the_floor: bool = False
    """It is a long turn, in which a finished sentence is no sign of the end."""


def fit_of(heard: Analysis, understood: Understanding, lesson: Lesson, roleplay: RolePlay) -> Fit:
    if understood.retry and understood.retry.outcome in ("fixed", "rephrased"):
        # A learner who is saying the whole sentence again may pause after the mended word.
        return Fit(True, bool(lesson.prompted and heard.fluent_keys == lesson.prompted.error.correction.split()))
    if understood.act == "help":
        is_whole = understood.kind not in ("word", "stuck") or bool(understood.about)
        return Fit(True, is_whole and understood.confidence >= VERY_SURE, probably=is_whole and bool(heard.order))
    if roleplay.steps[lesson.step].long and not lesson.pending:
        return Fit(True, has_the_floor=True)
    if understood.kind in ("thinking", "silence") or (understood.act == "thinking" and not heard.order):
        return Fit(False, thinking=True)
    if understood.kind == "denial":  # What they did mean may follow.
        return Fit(False, clearly=True)
    if not (meaning := understood.acted_on):
        return Fit(bool(understood.retry))
    if not (answer := meaning.answer_in(roleplay)) or not answer.examples:
        return Fit(True)
    short, nearly = len(heard.order) <= SHORT_WORDS, heard.complete >= NEARLY_COMPLETE
    # An example said to the letter needs nothing more to show that it is over, and an answer with its value little.
    whole = (short or nearly) if meaning.values else (short and nearly) or not heard.order or bool(lesson.pending)
    return Fit(True, understood.confidence == 1 or (understood.confidence >= VERY_SURE and whole), nearly)


def wait_secs(heard: Analysis, fit: Fit, patience_secs: float, ending: Ending = "unclear") -> float:
    if fit.has_the_floor:
        return max(patience_secs, LONG_TURN_SECS)
    last = heard.words[-1].key if heard.words else ""
    # "Uh-huh" and "mm-hmm" are spelt like hesitations, and are whole answers.
    unfinished = (is_hesitation(last) or last in LEADS_ON) if heard.order else not fit.clearly
    whole = heard.complete >= 0.5 or fit.clearly
    probably = fit.probably or (ending == "closed" and heard.complete >= POSSIBLY_COMPLETE)
    if unfinished or fit.thinking or not (whole or probably):
        return max(patience_secs, SELF_CORRECTION_SECS * bool(heard.errors))
    # Words that fit nothing may be only the start of an answer, and a voice that stays level is going on.
    if heard.errors or not (whole and fit.answers) or (ending == "held" and len(heard.order) > SHORT_WORDS):
        return max(SELF_CORRECTION_SECS, 0.4 * patience_secs)  # A patient setting lengthens this window too.
    return PROMPT_SECS
