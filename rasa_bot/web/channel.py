"""The Rasa channel: a WebSocket for each talk, at /webhooks/uptake/talk."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from rasa.core.agent import Agent
from rasa.core.channels.channel import InputChannel, UserMessage
from sanic import Blueprint, Request

from components.learner_language.words import BadInput
from components.roleplay_script.roleplay import RolePlay
from components.tutoring.lesson import Profile
from components.tutoring.record import KEY, Record
from rasa_bot.authoring import catalogue
from rasa_bot.conversation.agent import Conversation
from rasa_bot.failures import plain_message
from rasa_bot.records import practice
from rasa_bot.records.store import REHEARSAL, RecordStore, Talk, learner_name, new_sender_id
from rasa_bot.web import limits, messages
from rasa_bot.web.socket_session import SharedSpeech, SocketSession, send, turn_message


class TutorChannel(InputChannel):
    def __init__(self, agent: Agent, records: RecordStore, speech: SharedSpeech) -> None:
        self._agent, self._records, self._speech = agent, records, speech
        self._connections: Counter[str] = Counter()

    @classmethod
    def name(cls) -> str:
        return KEY

    def blueprint(self, on_new_message: Callable[[UserMessage], Awaitable[Any]]) -> Blueprint:
        routes = Blueprint(KEY)

        @routes.websocket("/talk")
        async def talk(request: Request, socket: Any) -> None:
            await self._talk(request, socket)

        return routes

    async def _talk(self, request: Request, socket: Any) -> None:
        address = request.ip
        self._connections[address] += 1
        try:
            full = self._connections.total() > limits.MAX_CONNECTIONS
            if full or self._connections[address] > limits.MAX_CONNECTIONS_PER_ADDRESS:
                raise BadInput("The tutor is full. Please try again in a few minutes.")
            start = messages.decode(await socket.recv(limits.FIRST_MESSAGE_SECS) or "")
            if not isinstance(start, messages.Start):
                raise BadInput("The first message must be `start`.")
            conversation, history = await self._open(start, request.ctx.role == "teacher")
            roleplay = conversation.roleplay
            about: dict[str, object] = {
                "talk": conversation.sender_id,
                "title": roleplay.title,
                "setting": roleplay.setting,
            }
            about |= {"goals": roleplay.goals, "practice": roleplay.is_practice}
            earlier = [turn_message(record) for record in history[:-1]]
            await send(socket, {"type": "opened", **about, "earlier": earlier})
            await SocketSession(socket, self._speech, conversation, start).run(history[-1])
        except (msgspec.MsgspecError, RecursionError) as error:
            await send(socket, {"type": "refused", "text": f"That message cannot be read: {error}."})
        except Exception as error:
            if (message := plain_message(error)) is None:
                raise
            await send(socket, {"type": "refused", "text": message})
        finally:
            self._connections -= Counter([address])

    def _talk_by_id(self, talk_id: str) -> Talk:
        if not (talks := self._records.talks(talk_id=talk_id)):
            raise BadInput("That talk is no longer here. Please start again.")
        return talks[-1]

    def _practice(self, wanted: messages.Practise, learner: str | None, is_teacher: bool) -> tuple[RolePlay, str]:
        if wanted.review is not None:
            talk = self._talk_by_id(wanted.review)
            return practice.of_talk(talk, wanted.sentence), talk.learner
        talks = self._records.talks(name := learner_name(learner))
        return practice.due_now([talk for talk in talks if is_teacher or talk.id in wanted.known_talks]), name

    async def _open(self, start: messages.Start, is_teacher: bool) -> tuple[Conversation, list[Record]]:
        if start.resume is not None:
            talk = await asyncio.to_thread(self._talk_by_id, start.resume)
            return Conversation(self._agent, talk.roleplay, talk.records[-1].lesson, talk.id), talk.records
        if start.practise is not None:
            roleplay, learner = await asyncio.to_thread(self._practice, start.practise, start.learner, is_teacher)
            profile = self._records.profile(learner).with_settings(start.settings)
            rehearsed = (start.practise.review or "").startswith(REHEARSAL)
            sender_id = new_sender_id(profile.name, REHEARSAL if rehearsed else None)
        elif start.draft is None:
            # Only by its name on the catalogue: a learner's text is never a path.
            if (path := catalogue.all_files().get(start.roleplay.lower())) is None:
                raise BadInput("There is no such role-play.")
            roleplay = catalogue.open_file(path).roleplay
            profile = self._records.profile(start.learner).with_settings(start.settings)
            sender_id = new_sender_id(profile.name)
        elif is_teacher:
            roleplay, profile = catalogue.open_draft(start.draft, start.roleplay).roleplay, Profile()
            sender_id = new_sender_id(None, REHEARSAL)
        else:
            raise BadInput("Only the teacher can rehearse a new role-play.")
        conversation, record = await Conversation.start(self._agent, roleplay, profile, sender_id)
        return conversation, [record]
