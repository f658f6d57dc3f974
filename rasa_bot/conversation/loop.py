"""The one loop that runs a talk, for the terminal, recordings and the browser alike."""

import asyncio
from typing import TYPE_CHECKING, Protocol

from audio.sound import Samples
from components.learner_language.words import Word
from components.tutoring.record import Record
from rasa_bot.conversation.turn_taker import Turn

if TYPE_CHECKING:
    from rasa_bot.conversation.agent import Conversation


class Learner(Protocol):
    """The far side of a talk."""

    async def next_turn(self) -> Turn | tuple[Word, ...] | None:
        """A spoken turn, which was understood at its last pause; or typed words; or None if they have left."""

    async def voiced(self, line: str, speed: float) -> Samples | None:
        """The line as sound, if it is to be spoken."""

    async def went_on(self) -> bool:
        """Whether they have spoken again since their turn was judged over."""

    async def deliver(self, record: Record, waited_secs: float | None, sound: Samples | None) -> None:
        """Show and speak the tutor's turn."""


async def converse(conversation: "Conversation", learner: Learner, last: Record) -> None:
    """From the tutor's `last` turn to the end. A turn reaches Rasa and the records only when its reply is given."""
    await learner.deliver(last, None, await learner.voiced(last.tutor.say, last.lesson.speed))
    while not conversation.lesson.done and (turn := await learner.next_turn()) is not None:
        if not isinstance(turn, Turn):
            turn = await asyncio.to_thread(conversation.typed_turn, turn)
        lesson, move = await asyncio.to_thread(conversation.foresee, turn.heard, turn.understood)
        sound = await learner.voiced(move.say, lesson.speed)
        if turn.waited_secs is not None and await learner.went_on():
            continue
        record = await conversation.commit(turn)
        if record.tutor.say != move.say:  # The talk is open in another page too, and has moved on there.
            sound = await learner.voiced(record.tutor.say, record.lesson.speed)
        await learner.deliver(record, turn.waited_secs, sound)
