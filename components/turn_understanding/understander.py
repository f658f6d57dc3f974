"""From the model's chances to one `Understanding`. It acts only when sure, and otherwise asks."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property

from msgspec.structs import replace

from components.learner_language.analysis import Analysis
from components.learner_language.normal_form import content_roots, normal_words
from components.learner_language.word_classes import FUNCTION_WORDS, YES_AND_NO
from components.learner_language.words import is_hesitation
from components.roleplay_script.meaning import Meaning
from components.roleplay_script.roleplay import PLACEHOLDER, RolePlay, openings
from components.turn_understanding import word_help
from components.turn_understanding.best_answer import MOST_SURE, BestAnswer, best_answer, example_said
from components.turn_understanding.known_words import has_a_word
from components.turn_understanding.model import Reading, UnderstandingModel
from components.turn_understanding.model_input import turn_words
from components.turn_understanding.question import Question
from components.turn_understanding.retry import judge_retry
from components.turn_understanding.understanding import Act, Pending, Situation, Understanding

# Set on the dev turns.
SURE, FAIRLY_SURE = 0.7, 0.35
# Where any answer would do, a turn must be plainly something else not to be taken for one.
PLAINLY = 0.8
MAY_BE_A_REVISION = 0.1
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
YES_OR_NO = (("Yes.", "Yes, that's right."), ("No.", "No, that's not what I meant."))


@dataclass
class _Turn:
    """One turn as the answer to one question. The model runs only if its reading is needed."""

    text: str
    question: Question

    @cached_property
    def reading(self) -> Reading:
        return shared_model().read(self.question, turn_words(self.text))

    @cached_property
    def best(self) -> BestAnswer | None:
        return example_said(self.text, self.question) or best_answer(self.reading, self.question)

    @property
    def sure(self) -> BestAnswer | None:
        return self.best if self.best and self.best.confidence >= SURE else None

    def names_values_beyond(self, meaning: Meaning) -> bool:
        """As in "yes, and a muffin", or "no, the tea"."""
        meant = {value.value for values in meaning.values.values() for value in values}
        return any(v.candidate.places and v.candidate.names[0] not in meant for v in self.reading.values)

    def named(self) -> tuple[str, ...]:
        """The values that it names; and the first example of each answer whose own words it uses."""
        said, answers = content_roots(self.text), [texts for texts in self.question.answers if texts]
        roots = [content_roots(PLACEHOLDER.sub("", " ".join(texts))) for texts in answers]
        shared = Counter(word for own in roots for word in own)
        examples = [
            texts[0] for texts, own in zip(answers, roots, strict=True) if any(shared[w] == 1 for w in own & said)
        ]
        return (*(value.candidate.names[0] for value in self.reading.values if value.candidate.places), *examples)

    def to(self, question: Question) -> "_Turn":
        return _Turn(self.text, question)


def understand(heard: Analysis, situation: Situation) -> Understanding:
    found = _understood(heard, situation)
    if not situation.mending:
        return found

    def means_the_same(text: str, other: str) -> bool:
        question = Question(situation.asked, ((other,),))
        return _Turn(text, question).reading.answers.get(0, 0.0) >= SAME_MEANING

    return replace(found, retry=judge_retry(heard, *situation.mending, means_the_same))


def _understood(heard: Analysis, situation: Situation) -> Understanding:
    """Reads abandoned words too: the tagger may have struck out "no sugar" in "no sugar, no milk"."""
    text, roleplay = " ".join(word.shown for word in heard.words), situation.roleplay
    if not turn_words(text):
        return Understanding("unrelated", kind="silence")
    said = normal_words(text)
    for kind, phrases in situation.requests.items():
        if said in map(normal_words, phrases):
            return Understanding("help", kind=kind)
    if roleplay is None:
        return _no_listed_answer(_Turn(text, Question(situation.asked)), {}, Meaning(0, None))
    turn = _Turn(text, Question.at(roleplay, situation.step, situation.asked))
    settled = situation.pending and _settles(turn, situation.pending, situation)
    found = settled or _at_the_step(turn, situation, roleplay)
    # "Mm-hmm" and "eh?" are spelt like "um". Taking a hesitation for either would cut in on the learner's thought.
    if all(map(is_hesitation, said)) and (found.confidence < PLAINLY or found.act not in ("answer", "help")):
        return Understanding("thinking", kind="unfinished")
    examples = (text for texts in turn.question.answers for text in texts)
    answer = found.meaning and not found.meaning.values and found.meaning.answer_in(roleplay)
    if answer and answer.examples and not has_a_word(text, examples):
        return Understanding("unrelated", kind="unrelated")
    return _with_missing_value(found, situation, roleplay)


def _at_the_step(turn: _Turn, situation: Situation, roleplay: RolePlay) -> Understanding:
    step, best = situation.step, turn.best
    if best and turn.sure:
        return Understanding("answer", Meaning.of(step, best.number, best.values), confidence=best.confidence)
    answers, catch_all = roleplay.steps[step].answers, roleplay.steps[step].catch_all
    takes_anything = catch_all is not None or not answers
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
    # Without a "sorry, I meant", the step before is tried only when this one can make nothing of the turn.
    out_of_place = not worth_asking and otherwise.kind in ("unlisted", "unrelated")
    may_revise = out_of_place or turn.reading.labels["revision"] >= MAY_BE_A_REVISION
    if may_revise and situation.revisable and (revision := _revision(turn, situation.revisable, situation, roleplay)):
        return revision
    if best and worth_asking:
        return Understanding("unsure", Meaning.of(step, best.number, best.values), confidence=best.confidence)
    return otherwise


def _no_listed_answer(turn: _Turn, words: dict[str, str], catch_all: Meaning | None) -> Understanding:
    """A turn is fair English, said in role, unless it is more likely than not something else."""
    reading = turn.reading
    chances = {act: sum(reading.labels[label] for label in labels) for act, labels in LABELS_OF.items()}
    needed = PLAINLY if catch_all else 0.5
    act = max((act for act in chances if act in IN_ROLE or chances[act] >= needed), key=chances.__getitem__)
    if catch_all and act in IN_ROLE:
        return Understanding("answer", catch_all, confidence=round(sum(chances[act] for act in IN_ROLE), 3))
    # These two undo something, or say that it was not English.
    kinds = (kind for kind in LABELS_OF[act] if kind not in ("misheard", "foreign") or reading.labels[kind] >= SURE)
    kind = max(kinds, key=reading.labels.__getitem__)
    about = word_help.word_for(kind, reading, words)
    refused = turn.named() if act == "refusal" else ()
    return Understanding(act, None, kind, about, refused, round(min(chances[act], MOST_SURE), 3))


def _revision(turn: _Turn, last: Meaning, situation: Situation, roleplay: RolePlay) -> Understanding | None:
    asked = roleplay.fill(roleplay.steps[last.step].say, situation.choices)
    question = Question.at(roleplay, last.step, asked)
    if not any(question.answers) or not (best := turn.to(question).sure):
        return _revised_in_own_words(turn, last, roleplay)
    meaning = Meaning.of(last.step, best.number, best.values)
    if roleplay.after(last.step, meaning.answer_in(roleplay)) == last.step:
        return None
    if meaning.values and meaning.choices.keys() < last.choices.keys():  # The rest of the order stands.
        meaning = last.updated(meaning)
    if meaning.answer == last.answer and meaning.choices == last.choices:
        return Understanding("aside", kind="again", confidence=best.confidence)
    # The first reading could not see the step before, so it need not be sure now that the turn is known to fit there.
    act: Act = "revision" if turn.reading.labels["revision"] >= FAIRLY_SURE else "unsure"
    return Understanding(act, meaning, confidence=best.confidence)


def _revised_in_own_words(turn: _Turn, last: Meaning, roleplay: RolePlay) -> Understanding | None:
    """Where any answer would do, so would any other."""
    step, chance = roleplay.steps[last.step], round(turn.reading.labels["revision"], 3)
    if chance < PLAINLY or (step.answers and step.catch_all is None):
        return None
    return Understanding("revision", Meaning(last.step, step.catch_all), confidence=min(chance, MOST_SURE))


def _settles(turn: _Turn, pending: Pending, situation: Situation) -> Understanding | None:
    """None if the turn passes over what the tutor asked, and is to be read as any other."""
    act: Act = "answer" if pending.meaning.step == situation.step else "revision"
    if choice := pending.missing:
        asked = Question(pending.line, ((f"{{{choice}}}.", f"{{{choice}}}, please."),), turn.question.choices)
        if not (given := turn.to(asked).sure):
            return None
        return Understanding(act, pending.meaning.updated(Meaning.of(0, 0, given.values)), confidence=given.confidence)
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


def _with_missing_value(found: Understanding, situation: Situation, roleplay: RolePlay) -> Understanding:
    """A reply must not say back a value that was never given."""
    if not (meaning := found.acted_on) or not (answer := meaning.answer_in(roleplay)):
        return found
    needed = [choice for choice in PLACEHOLDER.findall(answer.reply) if choice in answer.choices]
    return replace(found, about=next((c for c in needed if c not in situation.choices | meaning.choices), ""))


def warm_up() -> None:
    """Load the models now, not in the first turn."""
    shared_model().read(Question("Ready?", YES_OR_NO), ["yes"])


@cache
def shared_model() -> UnderstandingModel:
    """The one copy in this process."""
    return UnderstandingModel()
