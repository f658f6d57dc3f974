"""Trying one turn at a step, for a teacher: the lesson that it starts from, and what was understood, in words."""

from components.roleplay_script.roleplay import RolePlay
from components.turn_understanding.understanding import Understanding
from components.tutoring.lesson import Lesson

ACTS_WITHOUT_MEANING = {
    "anytime": "a question that the role-play answers at any step",
    "unlisted": "a fair answer that is not listed",
    "refusal": "only what they don't want",
    "aside": "a question or remark beside the point",
    "help": "a request for help",
    "thinking": "still thinking",
    "unrelated": "nothing that makes sense here",
}


def lesson_at(roleplay: RolePlay, step: int) -> Lesson:
    """As if the earlier steps had been answered, each choice with its first value."""
    earlier, own = (
        {n for s in steps for a in s.answers for n in a.choices}
        for steps in (roleplay.steps[:step], roleplay.steps[step : step + 1])
    )
    return Lesson(step=step, choices={name: roleplay.values_of(name)[0] for name in sorted(earlier - own)})


def in_words(understood: Understanding, roleplay: RolePlay) -> str:
    if not (meaning := understood.meaning):
        return ACTS_WITHOUT_MEANING[understood.act] + (
            f" ({understood.kind})" if understood.kind not in (None, understood.act) else ""
        )
    if (answer := meaning.answer_in(roleplay)) is None or meaning.answer is None:
        return "an answer; any will do here"
    like = f'"{answer.examples[0]}"' if answer.examples else "which catches everything else"
    values = "".join(f"; {choice}: {said}" for choice, said in meaning.choices.items())
    return f"{'probably ' * (understood.act == 'unsure')}answer {meaning.answer + 1}, {like}{values}"
