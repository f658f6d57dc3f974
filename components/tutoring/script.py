"""Moving a lesson through its role-play: the replies, the next lines and the examples."""

import re

from msgspec.structs import replace

from components.learner_language.normal_form import normal_words
from components.learner_language.words import plain_words
from components.roleplay_script.meaning import Meaning, Value, Values
from components.roleplay_script.roleplay import PLACEHOLDER, Answer, RolePlay
from components.turn_understanding.understanding import Situation
from components.tutoring.lesson import Lesson
from components.tutoring.wording import joined, wording

POINTS_BACK = {"that", "those", "it", "them", "which"}


def question(lesson: Lesson, roleplay: RolePlay) -> str:
    step = roleplay.steps[lesson.step]
    return step.say if step.mend else roleplay.fill(step.say, lesson.choices)  # A learner's words are no template.


def question_alone(lesson: Lesson, roleplay: RolePlay) -> str:
    """For asking again, without the "Hello!" or "I see." that led up to it."""
    sentences = re.split(r"(?<=[.?!]) ", question(lesson, roleplay))
    asked = next((i for i, sentence in enumerate(sentences) if sentence.endswith("?")), 0)
    # "Is that all right?" means nothing without what came before.
    points_back = asked and POINTS_BACK & set(plain_words(sentences[asked]))
    first = next((i for i in range(asked) if len(sentences[i].split()) > 2), asked) if points_back else asked
    return " ".join(sentences[first:])


def asked(lesson: Lesson, roleplay: RolePlay) -> str:
    """The line that the learner's next turn answers. A prompt about their English does not take its place."""
    mend = roleplay.steps[lesson.step].mend
    return mend.question if mend else lesson.follow_up or question(lesson, roleplay)


def situation(lesson: Lesson, roleplay: RolePlay | None) -> Situation:
    """What the learner's next turn is to be understood against."""
    prompted, requests = lesson.prompted, wording().requests
    mending = (prompted.whole_turn, prompted.fault) if prompted else None
    if roleplay is None:
        return Situation(prompted.line if prompted else "", requests=requests, mending=mending)
    if mend := roleplay.steps[lesson.step].mend:
        return Situation(mend.question, requests=requests, mending=(mend, mend))
    return Situation(
        asked(lesson, roleplay),
        roleplay,
        lesson.step,
        lesson.choices,
        lesson.revisable,
        lesson.pending,
        requests,
        mending,
    )


def arrive(lesson: Lesson, roleplay: RolePlay, step: int) -> tuple[Lesson, str]:
    if step >= len(roleplay.steps):
        return replace(lesson, done=True), ""
    lesson = replace(lesson, step=step, done=roleplay.steps[step].end, follow_up="", refused=(), hinted=False)
    return lesson, question(lesson, roleplay)


def respond_to(meaning: Meaning, lesson: Lesson, roleplay: RolePlay, with_reply: bool = True) -> tuple[Lesson, str]:
    """The role-play's answer to what the learner meant."""
    answer, revised = meaning.answer_in(roleplay), lesson.revisable if meaning.step != lesson.step else None
    kept = {name: said for name, said in lesson.choices.items() if not revised or name not in revised.choices}
    if revised and (earlier := revised.answer_in(roleplay)):
        lesson = replace(lesson, goals_met=tuple(goal for goal in lesson.goals_met if goal != earlier.goal))
    lesson = replace(lesson, step=meaning.step, choices=kept | meaning.choices, misses=0, checked=False)
    reply = roleplay.fill(answer.reply, lesson.choices) if answer and with_reply else ""
    target = roleplay.after(meaning.step, answer)
    if with_reply:  # Without one, the tutor has answered for the learner.
        goals = (answer.goal if answer else "", roleplay.steps[meaning.step].goal * (target != meaning.step))
        lesson = replace(lesson, goals_met=tuple(dict.fromkeys((*lesson.goals_met, *filter(None, goals)))))
    if target == meaning.step and reply:
        return replace(lesson, follow_up=reply if "?" in reply else ""), reply
    lesson, line = arrive(replace(lesson, revisable=meaning), roleplay, target)
    return lesson, joined(reply, line)


def on_offer(lesson: Lesson, roleplay: RolePlay, choice: str) -> list[str]:
    """A choice's values, less those that the learner has turned down."""
    values = [names[0] for names in roleplay.choices[choice]]
    return [value for value in values if value not in lesson.refused] or values


def still_open(lesson: Lesson, roleplay: RolePlay) -> list[Answer]:
    """The step's answers, best to suggest first: one that leads on, and has not been turned down."""
    onward = [answer for answer, target in roleplay.exits(lesson.step) if target != lesson.step]
    ordered = [a for a in (roleplay.way_on(lesson.step), *onward, *roleplay.steps[lesson.step].answers) if a]
    return sorted(ordered, key=lambda a: not a.choices and bool(set(a.examples[:1]) & set(lesson.refused)))


def proposal(lesson: Lesson, roleplay: RolePlay) -> Meaning:
    """What the tutor settles on for a learner who is stuck."""
    if lesson.pending and lesson.pending.missing:
        meaning = lesson.pending.meaning
    else:
        way = roleplay.way_on(lesson.step)
        meaning = Meaning(lesson.step, roleplay.steps[lesson.step].answers.index(way) if way else None)
    answer = meaning.answer_in(roleplay)
    choices = dict.fromkeys(PLACEHOLDER.findall(" ".join(answer.examples)) if answer else ())
    values: Values = {c: (Value(on_offer(lesson, roleplay, c)[0]),) for c in choices if c not in meaning.choices}
    return meaning.updated(Meaning.of(meaning.step, meaning.answer, values))


def example(lesson: Lesson, roleplay: RolePlay, begun: str = "") -> str | None:
    """Something that the learner could say here: one that starts as they have begun, or else one that leads on."""
    values = {choice: on_offer(lesson, roleplay, choice)[0] for choice in roleplay.choices} | lesson.choices
    examples = [roleplay.fill(text, values) for answer in still_open(lesson, roleplay) for text in answer.examples]
    words = normal_words(begun)
    return next((text for text in examples if normal_words(text)[: len(words)] == words), next(iter(examples), None))
