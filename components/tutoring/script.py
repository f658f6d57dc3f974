"""Moving a lesson through its role-play: the replies, the next lines, the examples and the closing summary."""

import re

from msgspec.structs import replace

from components.learner_language.normal_form import normal_words
from components.learner_language.words import plain_words
from components.roleplay_script.meaning import Meaning, Value, Values
from components.roleplay_script.roleplay import PLACEHOLDER, Answer, RolePlay
from components.turn_understanding.understanding import Situation
from components.tutoring.lesson import Lesson
from components.tutoring.wording import joined, listed, wording

SUMMARY_ITEMS = 3
POINTS_BACK = {"that", "those", "it", "them", "which"}


def question(lesson: Lesson, roleplay: RolePlay) -> str:
    return roleplay.fill(roleplay.steps[lesson.step].say, lesson.choices)


def question_alone(lesson: Lesson, roleplay: RolePlay) -> str:
    """For asking again, without the "Hello!" or "I see." that led up to it."""
    sentences = re.split(r"(?<=[.?!]) ", question(lesson, roleplay))
    asked = next((i for i, sentence in enumerate(sentences) if sentence.endswith("?")), 0)
    # "Is that all right?" means nothing without what came before.
    points_back = asked and POINTS_BACK & set(plain_words(sentences[asked]))
    first = next((i for i in range(asked) if len(sentences[i].split()) > 2), asked) if points_back else asked
    return " ".join(sentences[first:])


def situation(lesson: Lesson, roleplay: RolePlay | None) -> Situation:
    """What the learner's next turn is to be understood against."""
    if roleplay is None:
        return Situation(lesson.prompted.line if lesson.prompted else "", requests=wording().requests)
    asked = lesson.follow_up or question(lesson, roleplay)
    return Situation(asked, roleplay, lesson.step, lesson.choices, lesson.revisable, lesson.pending, wording().requests)


def arrive(lesson: Lesson, roleplay: RolePlay, step: int) -> tuple[Lesson, str]:
    if step >= len(roleplay.steps):
        return replace(lesson, done=True), ""
    lesson = replace(lesson, step=step, done=roleplay.steps[step].end, follow_up="", refused=())
    return lesson, question(lesson, roleplay)


def respond_to(meaning: Meaning, lesson: Lesson, roleplay: RolePlay, with_reply: bool = True) -> tuple[Lesson, str]:
    """The role-play's answer to what the learner meant."""
    answer, revised = meaning.answer_in(roleplay), lesson.revisable if meaning.step != lesson.step else None
    kept = {name: said for name, said in lesson.choices.items() if not revised or name not in revised.choices}
    lesson = replace(
        lesson, step=meaning.step, choices=kept | meaning.choices, answered=meaning, misses=0, checked=False
    )
    reply = roleplay.fill(answer.reply, lesson.choices) if answer and with_reply else ""
    target = roleplay.after(meaning.step, answer)
    if target == meaning.step and reply:
        return replace(lesson, follow_up=reply if "?" in reply else ""), reply
    lesson, line = arrive(replace(lesson, revisable=meaning), roleplay, target)
    return replace(lesson, last_said=joined(reply, line)), joined(reply, line)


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


def summary(lesson: Lesson) -> str:
    lines, everything = wording(), lesson.profile.settings.correct == "at-end"
    fixed = [mend.mended for mend in lesson.self_corrections] + [
        c.right for c in lesson.corrections if c.outcome == "fixed"
    ]
    practise = [c.right for c in lesson.corrections if c.outcome != "fixed"]
    if everything:
        practise = [f'{c.right} (not "{c.said}")' for c in lesson.corrections]
    return joined(
        lines.line("summary_end", lesson.turn),
        lines.line("summary_fixed", lesson.turn, items=listed(fixed[-SUMMARY_ITEMS:])) if fixed else None,
        lines.line("summary_practise", lesson.turn, items=listed(practise if everything else practise[-SUMMARY_ITEMS:]))
        if practise
        else None,
        lines.line("summary_clean", lesson.turn) if not fixed and not practise else None,
    )
