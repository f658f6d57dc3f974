"""The Rasa channel: a WebSocket for each talk, at /webhooks/uptake/talk, and a learner's settings beside it."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import msgspec
from rasa.core.agent import Agent
from rasa.core.channels.channel import InputChannel, UserMessage
from sanic import Blueprint, HTTPResponse, Request, response

from components.learner_language.words import BadInput
from components.tutoring.record import KEY, Record
from rasa_bot.conversation.agent import Conversation
from rasa_bot.failures import plain_message
from rasa_bot.records.store import REHEARSAL, RecordStore
from rasa_bot.records.talk_rows import TalkIsGone
from rasa_bot.terminal import err
from rasa_bot.web import limits, messages
from rasa_bot.web.open_talks import OpenTalks
from rasa_bot.web.page_connection import PageConnection, Refusal, turn_message
from rasa_bot.web.socket_session import SharedSpeech, SocketSession
from rasa_bot.web.talk_requests import TalkRequests


def _opened_message(conversation: Conversation, earlier: list[Record]) -> dict[str, object]:
    roleplay = conversation.roleplay
    return {
        "type": "opened",
        "talk": conversation.sender_id,
        "learner": conversation.lesson.profile.name,
        "roleplay": roleplay.name,
        "title": roleplay.title,
        "setting": roleplay.setting,
        "goals": roleplay.goals,
        "practice": roleplay.is_practice,
        "rehearsal": conversation.sender_id.startswith(REHEARSAL),
        "earlier": [turn_message(record) for record in earlier],
    }


class TutorChannel(InputChannel):
    def __init__(self, agent: Agent, records: RecordStore, speech: SharedSpeech) -> None:
        self._agent, self._records, self._speech = agent, records, speech
        self._connections: Counter[str] = Counter()
        self._open_talks = OpenTalks()

    @classmethod
    def name(cls) -> str:
        return KEY

    def blueprint(self, on_new_message: Callable[[UserMessage], Awaitable[Any]]) -> Blueprint:
        routes = Blueprint(KEY)

        @routes.websocket("/talk")
        async def talk(request: Request, socket: Any) -> None:
            page = PageConnection(socket)
            try:
                # Sanic cancels this handler when the page leaves, which must not cut a turn off half stored.
                await asyncio.shield(self._serve(page, request.ip, self._requests(request)))
                await page.linger()
            finally:
                page.end()

        @routes.get("/settings")
        async def settings(request: Request) -> HTTPResponse:
            profile = await asyncio.to_thread(self._requests(request).profile, request.args.get("learner"))
            return response.json(msgspec.to_builtins(profile.settings))

        return routes

    def _requests(self, request: Request) -> TalkRequests:
        access = request.app.ctx.access_control
        return TalkRequests(self._records, access, request.cookies.get(access.cookie_name, ""))

    async def _serve(self, page: PageConnection, address: str, requests: TalkRequests) -> None:
        self._connections[address] += 1
        try:
            full = self._connections.total() > limits.MAX_CONNECTIONS
            if full or self._connections[address] > limits.MAX_CONNECTIONS_PER_ADDRESS:
                raise Refusal("full", "The tutor is full. Please try again in a few minutes.")
            start = messages.decode(await page.receive(limits.FIRST_MESSAGE_SECS) or "")
            if not isinstance(start, messages.Start):
                raise BadInput("The first message must be `start`.")
            await self._talk(page, start, requests)
        except Refusal as refusal:
            await page.refuse(str(refusal), refusal.reason)
        except TalkIsGone as error:
            await page.refuse(str(error), "gone")
        except (msgspec.MsgspecError, RecursionError) as error:
            await page.refuse(f"That message cannot be read: {error}.")
        except Exception as error:
            if (message := plain_message(error)) is None:
                err.print_exception()
            await page.refuse(message or "Something went wrong. The server's window says what.")
        finally:
            self._connections -= Counter([address])

    async def _talk(self, page: PageConnection, start: messages.Start, requests: TalkRequests) -> None:
        if start.resume is None:
            new = await asyncio.to_thread(requests.new, start)
            talk_id = new.id
        else:  # Someone who may not have the talk does not take it from its page.
            talk_id = (await asyncio.to_thread(requests.stored, start.resume)).id
        async with self._open_talks.held_by(page, talk_id):
            if start.resume is None:
                conversation, opening = await Conversation.start(self._agent, new.roleplay, new.profile, talk_id)
                history = [opening]
            else:
                talk = await asyncio.to_thread(requests.stored, talk_id)
                history = talk.records
                conversation = Conversation(self._agent, talk.roleplay, history[-1].lesson, talk_id)
            await page.send(await asyncio.to_thread(_opened_message, conversation, history[:-1]))
            check_turn = partial(requests.check_turn, talk_id)
            session = await asyncio.to_thread(SocketSession, page, self._speech, conversation, start, check_turn)
            await session.run(history[-1])
