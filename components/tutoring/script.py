"""Moving through a role-play: its replies, its next lines, its examples and its closing summary."""

import re

from msgspec.structs import replace

from components.answer_matching.similarity import likeness_to_each, normal_words
from components.learner_language.words import plain_words
from components.tutoring.lesson import Lesson, Meaning
from components.tutoring.roleplay import Answer, RolePlay
from components.tutoring.wording import joined, listed, wording

SUMMARY_ITEMS = 3
POINTS_BACK = {"that", "those", "it", "them", "which"}


def answer_of(meaning: Meaning, roleplay: RolePlay) -> Answer | None:
    return None if meaning.answer is None else roleplay.steps[meaning.step].answers[meaning.answer]


def question(lesson: Lesson, roleplay: RolePlay) -> str:
    return roleplay.fill(roleplay.steps[lesson.step].say, lesson.choices)


def question_alone(lesson: Lesson, roleplay: RolePlay) -> str:
    """For asking again, without the "Hello!" or "I see." that led up to it."""
    sentences = re.split(r"(?<=[.?!]) ", question(lesson, roleplay))
    asked = next((i for i, sentence in enumerate(sentences) if sentence.endswith("?")), 0)
    # "Is that all right?" means nothing without what came before.
    points_back = asked and POINTS_BACK & set(plain_words(sentences[asked]))
    return " ".join(sentences[0 if points_back else asked :])


def arrive(lesson: Lesson, roleplay: RolePlay, step: int) -> tuple[Lesson, str]:
    if step >= len(roleplay.steps):
        return replace(lesson, done=True), ""
    lesson = replace(lesson, step=step, done=roleplay.steps[step].end)
    return lesson, question(lesson, roleplay)


def respond_to(meaning: Meaning, lesson: Lesson, roleplay: RolePlay, with_reply: bool = True) -> tuple[Lesson, str]:
    """The role-play's answer to what the learner meant."""
    answer = answer_of(meaning, roleplay)
    lesson = replace(
        lesson, step=meaning.step, choices=lesson.choices | meaning.choices, answered=meaning, misses=0, prompted=None
    )
    reply = roleplay.fill(answer.reply, lesson.choices) if answer and with_reply else ""
    target = roleplay.after(meaning.step, answer)
    if target == meaning.step and reply:
        return lesson, reply
    lesson, line = arrive(lesson, roleplay, target)
    return replace(lesson, last_said=joined(reply, line)), joined(reply, line)


def example(lesson: Lesson, roleplay: RolePlay, begun: str = "") -> str | None:
    """Something that the learner could say here: the nearest to what they have begun, or one that leads on."""
    answers, onward = roleplay.steps[lesson.step].answers, roleplay.way_on(lesson.step)
    ordered = [onward, *answers] if onward else answers
    examples = [roleplay.fill(text, lesson.choices) for answer in ordered for text in answer.examples]
    if not examples or not begun:
        return examples[0] if examples else None
    words = normal_words(begun)
    continuing = [text for text in examples if normal_words(text)[: len(words)] == words]
    return continuing[0] if continuing else examples[int(likeness_to_each(begun, examples).argmax())]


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
