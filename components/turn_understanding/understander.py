"""From the model's chances to one `Understanding`. It acts only when sure, and otherwise asks."""

from msgspec.structs import replace

from components.detail_finding.finder import shared_finder
from components.learner_language.analysis import Analysis
from components.learner_language.normal_form import content_roots, normal_words
from components.learner_language.word_classes import FUNCTION_WORDS, YES_AND_NO
from components.learner_language.words import is_hesitation
from components.roleplay_script.meaning import Meaning
from components.roleplay_script.roleplay import RolePlay, Step, openings, sentences
from components.turn_understanding import word_help
from components.turn_understanding.answering import FAIRLY_SURE, PLAINLY, SURE, Answering
from components.turn_understanding.best_answer import MOST_SURE
from components.turn_understanding.details import text_of
from components.turn_understanding.known_words import has_a_word
from components.turn_understanding.model import shared_model
from components.turn_understanding.model_input import turn_words
from components.turn_understanding.question import Question
from components.turn_understanding.reactions import reaction_to
from components.turn_understanding.retry import judge_retry
from components.turn_understanding.said_early import said_early
from components.turn_understanding.side_questions import side_question
from components.turn_understanding.understanding import Act, Pending, Situation, Understanding

MAY_BE_A_REVISION = JUST_POSSIBLE = 0.1
SAME_MEANING = 0.7
A_SPEECH = 25
"""Words. A longer turn is no request for help or for time."""

LABELS_OF: dict[Act, list[str]] = {
    "unlisted": ["unlisted"],
    "refusal": ["refusal"],
    "aside": "aside revision greeting thanks goodbye".split(),
    "help": "repeat slower faster stuck misheard why meaning word stop restart switch".split() + list(word_help.FORMS),
    "thinking": ["thinking", "unfinished"],
    "unrelated": ["unrelated", "foreign"],
}
IN_ROLE: tuple[Act, ...] = ("unlisted", "refusal", "aside")
COURTESIES = ("greeting", "thanks", "goodbye")
YES_OR_NO = (("Yes.", "Yes, that's right."), ("No.", "No, that's not what I meant."))


def understand(heard: Analysis, situation: Situation) -> Understanding:
    found = _understood(heard, situation)
    if not situation.mending:
        return found

    def means_the_same(text: str, other: str) -> bool:
        question = Question(situation.asked, ((other,),))
        return Answering(text, question).reading.answers.get(0, 0.0) >= SAME_MEANING

    return replace(found, retry=judge_retry(heard, *situation.mending, means_the_same))


def _understood(heard: Analysis, situation: Situation) -> Understanding:
    """Reads abandoned words too: the tagger may have struck out "no sugar" in "no sugar, no milk"."""
    text, roleplay = text_of(heard), situation.roleplay
    if not turn_words(text):
        return Understanding("unrelated", kind="silence")
    said = normal_words(text)
    for kind, phrases in situation.requests.items():
        if said in map(normal_words, phrases):
            return Understanding("help", kind=kind)
    if roleplay is None:
        return _no_listed_answer(Answering(text, Question(situation.asked)), {}, Meaning(0, None))
    turn = Answering(text, Question.at(roleplay, situation.step, situation.asked), heard)
    if (
        situation.leaving
        and (word := turn.to(Question(situation.leaving, YES_OR_NO)).sure)
        and not (turn.sure and turn.sure.values)
    ):
        return Understanding("help", kind="stay" if word.number else "leave", confidence=word.confidence)
    settled = situation.pending and _settles(turn, situation.pending, situation)
    found = settled or side_question(turn, situation, roleplay) or _at_the_step(turn, situation, roleplay)
    # "Mm-hmm" and "eh?" are spelt like "um". Taking a hesitation for either would cut in on the learner's thought.
    if all(map(is_hesitation, said)) and (found.confidence < PLAINLY or found.act not in ("answer", "help")):
        return Understanding("thinking", kind="unfinished")
    examples = (text for texts in turn.question.answers for text in texts)
    answer = found.meaning and not found.meaning.values and found.meaning.answer_in(roleplay)
    if (found.act in IN_ROLE or (answer and answer.examples)) and not has_a_word(text, examples):
        return Understanding("unrelated", kind="unrelated")
    return _completed(found, turn, situation, roleplay)


def _at_the_step(turn: Answering, situation: Situation, roleplay: RolePlay) -> Understanding:
    step, best = situation.step, turn.best
    if best and turn.sure:
        return Understanding("answer", best.meaning(step), confidence=best.confidence)
    answers, catch_all = roleplay.steps[step].answers, roleplay.steps[step].catch_all
    takes_anything = (catch_all is not None or not answers) and not _asks_back(turn, roleplay.steps[step])
    otherwise = _no_listed_answer(turn, roleplay.words, Meaning(step, catch_all) if takes_anything else None)
    if (
        takes_anything
        and otherwise.act != "answer"
        and otherwise.kind != "foreign"
        and len(turn.text.split()) > A_SPEECH
    ):
        otherwise = Understanding("answer", Meaning(step, catch_all), confidence=PLAINLY)  # However it tails off.
    # Where an answer catches everything else, only a value is worth a question.
    worth_asking = (
        best and best.confidence >= min(FAIRLY_SURE, otherwise.confidence) and (best.values or not takes_anything)
    )
    # "That isn't a choice" may be untrue of other words for an option, and a check costs the learner no more.
    if best and not best.values and otherwise.act == "unlisted" and best.confidence >= JUST_POSSIBLE:
        worth_asking = True
    # Without a "sorry, I meant", the step before is tried only when this one can make nothing of the turn.
    out_of_place = not worth_asking and otherwise.kind in ("unlisted", "unrelated")
    may_revise = out_of_place or turn.reading.labels["revision"] >= MAY_BE_A_REVISION
    revisions = (_revision(turn, last, situation, roleplay) for last in (situation.revisable if may_revise else ()))
    if revision := min(filter(None, revisions), key=lambda own: not own.meaning, default=None):
        return revision
    if best and worth_asking:
        return Understanding("unsure", best.meaning(step), confidence=best.confidence)
    return otherwise


def _asks_back(turn: Answering, step: Step) -> bool:
    """A question beside the point is no answer, even where any would do; unless questions are what the step is for."""
    texts = [*(text for answer in step.answers for text in answer.examples), *step.use]
    invites = any(text.endswith("?") or text == "questions" for text in texts) or {"ask", "question"} & content_roots(
        step.say
    )
    # What a step does not list is `unlisted` to the model, and an open step lists nothing.
    is_answer = sum(turn.reading.labels[label] for label in ("unlisted", "refusal")) + sum(
        turn.reading.answers.values()
    )
    # "I'm from Peru. And you?" is an aside to the model, but it has answered.
    only_asks = len(sentences(turn.text)) == 1 or turn.reading.labels["aside"] < FAIRLY_SURE
    return not invites and turn.asks and is_answer < 0.5 and only_asks and len(turn.text.split()) <= A_SPEECH


def _no_listed_answer(turn: Answering, words: dict[str, str], catch_all: Meaning | None) -> Understanding:
    """A turn is fair English, said in role, unless it is more likely than not something else."""
    reading = turn.reading
    chances = {act: sum(reading.labels[label] for label in labels) for act, labels in LABELS_OF.items()}
    needed = PLAINLY if catch_all else 0.5
    act = max((act for act in chances if act in IN_ROLE or chances[act] >= needed), key=chances.__getitem__)
    if act == "unlisted" and turn.asks and reading.labels["aside"] >= FAIRLY_SURE:
        act = "aside"  # Its reply suits both.
    if catch_all and act in IN_ROLE and max(reading.labels[kind] for kind in COURTESIES) < PLAINLY:
        return Understanding("answer", catch_all, confidence=round(sum(chances[act] for act in IN_ROLE), 3))
    # These two undo something, or say that it was not English.
    kinds = (kind for kind in LABELS_OF[act] if kind not in ("misheard", "foreign") or reading.labels[kind] >= SURE)
    kind = max(kinds, key=reading.labels.__getitem__)
    about = word_help.word_for(kind, reading, words)
    refused = turn.named() if act == "refusal" else ()
    return Understanding(act, None, kind, about, refused, round(min(chances[act], MOST_SURE), 3))


def _revision(turn: Answering, last: Meaning, situation: Situation, roleplay: RolePlay) -> Understanding | None:
    asked = roleplay.fill(roleplay.steps[last.step].say, situation.choices)
    question = Question.at(roleplay, last.step, asked)
    if not any(question.answers) or not (best := turn.to(question).sure):
        return _revised_in_own_words(turn, last, roleplay)
    meaning = best.meaning(last.step)
    if roleplay.after(last.step, meaning.answer_in(roleplay)) == last.step:
        return None
    if meaning.values and meaning.choices.keys() < last.choices.keys():  # The rest of the order stands.
        meaning = last.updated(meaning)
    if meaning.answer == last.answer and meaning.choices == last.choices:
        return Understanding("aside", kind="again", confidence=best.confidence)
    # The first reading could not see the step before, so it need not be sure now that the turn is known to fit there.
    act: Act = "revision" if turn.reading.labels["revision"] >= FAIRLY_SURE else "unsure"
    return Understanding(act, meaning, confidence=best.confidence)


def _revised_in_own_words(turn: Answering, last: Meaning, roleplay: RolePlay) -> Understanding | None:
    """Where any answer would do, so would any other."""
    step, chance = roleplay.steps[last.step], round(turn.reading.labels["revision"], 3)
    if chance < PLAINLY or (step.answers and step.catch_all is None):
        return None
    return Understanding("revision", Meaning(last.step, step.catch_all), confidence=min(chance, MOST_SURE))


def _settles(turn: Answering, pending: Pending, situation: Situation) -> Understanding | None:
    """None if the turn passes over what the tutor asked, and is to be read as any other."""
    act: Act = "answer" if pending.meaning.step == situation.step else "revision"
    if choice := pending.missing:
        details = tuple(detail for detail in turn.question.details if detail.name == choice)
        asked = Question(pending.line, ((f"{{{choice}}}.", f"{{{choice}}}, please."),), turn.question.choices, details)
        if not (given := turn.to(asked).sure):
            return None
        return Understanding(act, pending.meaning.updated(given.meaning(0)), confidence=given.confidence)
    if (word := turn.to(Question(pending.line, YES_OR_NO)).sure) is None:
        return None
    # A bare "yes" or "no" is for the tutor's check, even at a step with a yes and a no of its own.
    if set(normal_words(turn.text)) - FUNCTION_WORDS - YES_AND_NO:
        own = turn.best if turn.best and turn.best.confidence >= FAIRLY_SURE else None
        is_the_same = own and (situation.step, own.number) == (pending.meaning.step, pending.meaning.answer)
        agrees = own and word.number == 0 and (is_the_same or "yes" in openings(turn.question.answers[own.number]))
        if (own and not agrees) or turn.names_values_beyond(pending.meaning):
            return None
    if word.number == 0:
        return Understanding(act, pending.meaning, confidence=word.confidence)
    return Understanding("refusal", kind="denial", confidence=word.confidence)


def _completed(found: Understanding, turn: Answering, situation: Situation, roleplay: RolePlay) -> Understanding:
    """With what else the turn gives; and with the first value that the tutor would say back, but was never given."""
    if not (meaning := found.acted_on):
        return found
    if meaning.step == situation.step and not situation.pending:
        meaning = replace(meaning, early=said_early(turn, meaning, roleplay, situation.choices))
        found = replace(found, meaning=meaning, reaction=reaction_to(turn, meaning, roleplay, situation.choices))
    withdrawn = {
        name for last in situation.revisable if last.step == meaning.step != situation.step for name in last.choices
    }
    known = (situation.choices.keys() - withdrawn) | {name for own in (meaning, *meaning.early) for name in own.choices}
    needed = roleplay.needed_after(meaning.step, meaning.answer_in(roleplay))
    return replace(found, about=next((name for name in needed if name not in known), ""))


def warm_up() -> None:
    """Load the models now, not in the first turn."""
    shared_model().read(Question("Ready?", YES_OR_NO), ["yes"])
    shared_finder().mood("Ready?", "yes")
