"""A step's `use`: the words or the structure that the teacher wants to hear."""

from collections.abc import Sequence

from components.learner_language.structures import STRUCTURES, uses
from components.roleplay_script.meaning import in_a_list
from components.roleplay_script.roleplay import RolePlay
from components.turn_understanding.understanding import Understanding
from components.tutoring.lesson import Lesson
from components.tutoring.wording import wording


def hint_for(texts: Sequence[str], understood: Understanding, lesson: Lesson, roleplay: RolePlay) -> str | None:
    """For the first answer that would lead on without the target. `texts` are all the forms that it was said in."""
    step, meaning = roleplay.steps[lesson.step], understood.acted_on
    if not step.use or lesson.hinted or lesson.pending or not meaning or understood.act != "answer":
        return None
    if roleplay.after(lesson.step, meaning.answer_in(roleplay)) == lesson.step:
        return None
    if any(uses(text, target) for text in texts for target in step.use):
        return None
    if step.hint:
        return roleplay.fill(step.hint, lesson.choices)
    names = [wording().structures[target] if target in STRUCTURES else f'"{target}"' for target in step.use]
    return wording().line("hint", lesson.turn, target=in_a_list(names, "or"))
