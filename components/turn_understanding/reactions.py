"""A fitting word for what a learner tells: nobody answers "he died" with "Lucky you!"."""

from typing import Literal

from components.detail_finding.finder import shared_finder
from components.roleplay_script.meaning import Meaning
from components.roleplay_script.roleplay import RolePlay, sentences
from components.turn_understanding.answering import Answering

CLEAR = 0.8
TUTOR = "(tutor)"
FEWEST_WORDS = 3

Reaction = Literal["good", "bad", "plain"]


def _mood(question: str, text: str) -> Reaction:
    chances = shared_finder().mood(question, text)
    return "bad" if chances["bad"] >= CLEAR else "good" if chances["good"] >= CLEAR else "plain"


def reaction_to(turn: Answering, meaning: Meaning, roleplay: RolePlay, chosen: dict[str, str]) -> Reaction | None:
    """The word that takes the place of the answer's reply, if that is missing or does not fit."""
    answer, asked = meaning.answer_in(roleplay), turn.question.say
    target, is_open = roleplay.after(meaning.step, answer), not answer or not answer.examples
    if (
        target == meaning.step
        or (turn.best and turn.best.confidence == 1)
        or not (is_open or (answer and answer.reply))
    ):
        return None
    mood = _mood(asked, turn.text) if len(turn.text.split()) >= FEWEST_WORDS else "plain"
    if answer and answer.reply:
        if mood == "plain" or (mood == "good" and meaning.values):
            return None
        reply = roleplay.fill(answer.reply, chosen | meaning.choices)
        tone = _mood(TUTOR, reply)
        # "I see." has nothing in it to lose. A teacher who wrote sad examples has thought of the reply.
        is_bare = is_open and tone == "plain" and len(reply.split()) <= 4
        foreseen = any(_mood(asked, roleplay.fill(text, {})) == mood for text in answer.examples[:3])
        if tone == "bad" and mood == "good" and not foreseen:
            return "plain"  # One of the two is wrong, and cheering at bad news is the worst that could come of it.
        return mood if (tone not in (mood, "plain") and not foreseen) or is_bare else None
    following = sentences(roleplay.steps[target].say) if target < len(roleplay.steps) else []
    has_its_own = len(following) != 1 or not following[0].endswith("?")
    return mood if mood == "bad" or not has_its_own else None
