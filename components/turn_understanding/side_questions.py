"""What a role-play can answer at any step: its `anytime` answers, and the questions that other steps stay for."""

from dataclasses import replace

from msgspec.structs import replace as with_fields

from components.roleplay_script.roleplay import PLACEHOLDER, Answer, RolePlay, sentences
from components.turn_understanding.answering import SURE, Answering
from components.turn_understanding.best_answer import as_answer, example_said
from components.turn_understanding.similarity import likeness_to_each
from components.turn_understanding.understanding import Situation, Understanding

NEAR, NEARER_BY = 0.35, 0.1
MAX_STEPS_AWAY = 30
CONSIDERED = 3


def _side_answers(roleplay: RolePlay, here: int) -> list[Answer]:
    """The nearest step's first. A reply loses the question that brought the learner back to its own step."""
    answers = list(roleplay.anytime)
    others = sorted(range(len(roleplay.steps)), key=lambda step: (abs(step - here), step < here))[
        1 : MAX_STEPS_AWAY + 1
    ]
    for step in others:
        for answer in (answer for answer, target in roleplay.exits(step) if answer and target == step):
            questions = tuple(text for text in answer.examples if text.endswith("?"))
            reply = " ".join(text for text in sentences(answer.reply) if not text.endswith("?"))
            if questions and reply:
                answers.append(with_fields(answer, examples=questions, reply=reply))
    return answers


def side_question(turn: Answering, situation: Situation, roleplay: RolePlay) -> Understanding | None:
    """The nearest few are read beside the step's own answers, which win a tie."""
    own, answers = turn.question.answers, _side_answers(roleplay, situation.step)
    if not answers or (turn.best and turn.best.confidence == 1):
        return None

    step = roleplay.steps[situation.step]
    if (step.catch_all is not None or not step.answers) and not turn.asks and turn.reading.labels["aside"] < SURE:
        # A story about a hotel is near to every question about one.
        answers = [answer for answer in answers if not all(text.endswith("?") for text in answer.examples)]

    def nearness(examples: tuple[str, ...]) -> float:
        filled = [roleplay.fill(text, {}) for text in examples]
        return float(likeness_to_each(turn.text, filled).max()) if filled else 0.0

    needed = max([NEAR, *(nearness(texts) + NEARER_BY for texts in own if turn.sure)])
    ranked = sorted(((nearness(answer.examples), answer) for answer in answers), key=lambda pair: -round(pair[0], 2))
    if not (near := [answer for score, answer in ranked[:CONSIDERED] if score >= needed]):
        return None
    beside = turn.to(replace(turn.question, answers=(*own, *(answer.examples for answer in near))))
    best = example_said(
        turn.text, replace(beside.question, choices=roleplay.choices | dict.fromkeys(roleplay.details, ()))
    )
    if not best:
        # Two steps may answer the same question, and then share its chance.
        chances = {number: chance for number, chance in beside.reading.answers.items() if number >= len(own)}
        if sum(chances.values()) < SURE:
            return None
        number = min(number for number, chance in chances.items() if chance > max(chances.values()) / 2)
        best = replace(
            as_answer(number, beside.reading, beside.question, True), confidence=round(sum(chances.values()), 3)
        )
    if best.number < len(own):
        return None
    answer, known = near[best.number - len(own)], situation.choices | best.meaning(situation.step).choices
    if not set(PLACEHOLDER.findall(answer.reply)) <= known.keys():
        return None
    said = with_fields(answer, examples=(), reply=roleplay.fill(answer.reply, known), next=None)
    return Understanding("anytime", side_answer=said, confidence=best.confidence)
