"""Moving a lesson through its role-play: the replies, the next lines and the examples."""

from msgspec.structs import replace

from components.learner_language.normal_form import normal_words
from components.learner_language.words import plain_words
from components.roleplay_script.meaning import Meaning, Value, Values
from components.roleplay_script.roleplay import PLACEHOLDER, Answer, RolePlay, sentences
from components.turn_understanding.understanding import Situation
from components.tutoring.lesson import Lesson
from components.tutoring.wording import joined, wording

POINTS_BACK = {"that", "those", "it", "them", "which"}


def question(lesson: Lesson, roleplay: RolePlay) -> str:
    step = roleplay.steps[lesson.step]
    return step.say if step.mend else roleplay.fill(step.say, lesson.choices)  # A learner's words are no template.


def question_alone(lesson: Lesson, roleplay: RolePlay) -> str:
    """For asking again, without the "Hello!" or "I see." that led up to it."""
    parts = sentences(question(lesson, roleplay))
    has_substance = (i for i, sentence in enumerate(parts) if len(sentence.split()) > 2)
    asked = next((i for i, sentence in enumerate(parts) if sentence.endswith("?")), next(has_substance, 0))
    # "Is that all right?" means nothing without what came before.
    points_back = asked and POINTS_BACK & set(plain_words(parts[asked]))
    first = next((i for i in range(asked) if len(parts[i].split()) > 2), asked) if points_back else asked
    return " ".join(parts[first:])


def question_after_bad_news(lesson: Lesson, roleplay: RolePlay) -> str:
    """Without the "Great!" or "I see." that the teacher put before it."""
    first, *rest = sentences(question(lesson, roleplay))
    return joined(*rest) if rest and len(first.split()) <= 3 and not first.endswith("?") else joined(first, *rest)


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
        (lesson.revisable, *lesson.skipped) if lesson.revisable else (),
        lesson.pending,
        requests,
        wording().line(f"confirm_{lesson.leaving}", 0) if lesson.leaving else "",
        mending,
    )


def arrive(lesson: Lesson, roleplay: RolePlay, step: int) -> tuple[Lesson, str]:
    if step >= len(roleplay.steps):
        return replace(lesson, done=True), ""
    lesson = replace(lesson, step=step, done=roleplay.steps[step].end, follow_up="", refused=(), hinted=False)
    return lesson, question(lesson, roleplay)


def _withdrawn(lesson: Lesson, roleplay: RolePlay, step: int) -> Lesson:
    """Without the answer that is being revised. The steps that were skipped after it will be skipped again."""
    given = [own for own in (lesson.revisable, *lesson.skipped) if own]
    at = next((at for at, own in enumerate(given) if own.step == step), None)
    if at is None:
        return lesson
    answer = given[at].answer_in(roleplay)
    return replace(
        lesson,
        choices={name: said for name, said in lesson.choices.items() if name not in given[at].choices},
        goals_met=tuple(goal for goal in lesson.goals_met if not answer or goal != answer.goal),
        early=(*lesson.early, *given[at + 1 :]),
    )


def with_goals(lesson: Lesson, *goals: str) -> Lesson:
    return replace(lesson, goals_met=tuple(dict.fromkeys((*lesson.goals_met, *filter(None, goals)))))


def _answered(meaning: Meaning, lesson: Lesson, roleplay: RolePlay) -> tuple[Lesson, str, int]:
    """The lesson with the answer's goals met, its reply, and the step that follows."""
    answer = meaning.answer_in(roleplay)
    target = roleplay.after(meaning.step, answer)
    lesson = with_goals(
        lesson, answer.goal if answer else "", roleplay.steps[meaning.step].goal * (target != meaning.step)
    )
    return lesson, roleplay.fill(answer.reply, lesson.choices) if answer else "", target


def _passed_over(lesson: Lesson, roleplay: RolePlay, step: int) -> tuple[Lesson, str, int]:
    """Past the steps that have been answered already, with their replies."""
    replies, skipped = list[str](), list[Meaning]()
    while early := next((own for own in lesson.early if own.step == step), None):
        chosen = lesson.choices | early.choices
        if any(name not in chosen for name in roleplay.needed_after(step, early.answer_in(roleplay))):
            break
        left = tuple(own for own in lesson.early if own.step != step)
        lesson, reply, step = _answered(early, replace(lesson, choices=chosen, early=left), roleplay)
        replies, skipped = [*replies, reply], [*skipped, early]
    return replace(lesson, skipped=tuple(skipped)), joined(*replies), step


def respond_to(meaning: Meaning, lesson: Lesson, roleplay: RolePlay, instead: str | None = None) -> tuple[Lesson, str]:
    """The role-play's answer to what the learner meant. `instead` takes the place of the answer's reply."""
    lesson = _withdrawn(lesson, roleplay, meaning.step) if meaning.step != lesson.step else lesson
    early = {own.step: own for own in (*lesson.early, *meaning.early) if own.step != meaning.step}
    chosen = {name: said for own in (*meaning.early, meaning) for name, said in own.choices.items()}
    # A value that is given again takes the place of one that was given early.
    kept = tuple(
        own for own in early.values() if all(chosen.get(name, said) == said for name, said in own.choices.items())
    )
    lesson = replace(lesson, step=meaning.step, choices=lesson.choices | chosen, early=kept, misses=0, checked=False)
    lesson, reply, target = _answered(meaning, lesson, roleplay)
    reply = reply if instead is None else instead
    if target == meaning.step and reply:
        return replace(lesson, follow_up=reply if "?" in reply else ""), reply
    lesson, passing, target = _passed_over(replace(lesson, revisable=replace(meaning, early=())), roleplay, target)
    lesson, line = arrive(lesson, roleplay, target)
    return lesson, joined(reply, passing, line)


def on_offer(lesson: Lesson, roleplay: RolePlay, choice: str) -> list[str]:
    """A choice's values, less those that the learner has turned down."""
    values = roleplay.values_of(choice)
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
    needed = (name for name in roleplay.needed_after(meaning.step, answer) if name not in lesson.choices)
    choices = dict.fromkeys((*(PLACEHOLDER.findall(" ".join(answer.examples)) if answer else ()), *needed))
    values: Values = {c: (Value(on_offer(lesson, roleplay, c)[0]),) for c in choices if c not in meaning.choices}
    return meaning.updated(Meaning.of(meaning.step, meaning.answer, values))


def example(lesson: Lesson, roleplay: RolePlay, begun: str = "") -> str | None:
    """Something that the learner could say here: one that starts as they have begun, or else one that leads on."""
    values = {
        choice: on_offer(lesson, roleplay, choice)[0] for choice in (*roleplay.choices, *roleplay.details)
    } | lesson.choices
    examples = [roleplay.fill(text, values) for answer in still_open(lesson, roleplay) for text in answer.examples]
    words = normal_words(begun)
    return next((text for text in examples if normal_words(text)[: len(words)] == words), next(iter(examples), None))
