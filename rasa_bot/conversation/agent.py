"""The Rasa agent, in this process. Importing this module imports Rasa, which takes seconds."""

import asyncio
import contextlib
import hashlib
import io
import os
import tarfile
import tempfile
from collections.abc import Sequence
from pathlib import Path

import rasa_bot.silence_rasa  # noqa: F401

# isort: split
import rasa
from filelock import FileLock
from platformdirs import user_cache_path
from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.core.lock_store import LockStore
from rasa.utils.endpoints import read_endpoint_config

from audio.voice import Voice
from components.learner_language.analysis import Analysis
from components.learner_language.words import Word
from components.roleplay_script.roleplay import RolePlay
from components.turn_understanding.understanding import Understanding
from components.tutoring import ladder
from components.tutoring.lesson import Lesson, Profile, Result
from components.tutoring.record import KEY, Instructions, Record, as_json
from components.tutoring.review import Review
from components.tutoring.wording import wording
from rasa_bot.conversation.hearing import Recognisers
from rasa_bot.conversation.tracker_store import RecordsTrackerStore
from rasa_bot.conversation.turn_taker import Turn, TurnTaker, taker_at, typed_turn
from rasa_bot.records.store import RecordStore
from rasa_bot.records.talk_rows import TalkIsGone

CONFIG = """
recipe: default.v1
assistant_id: uptake
language: en
pipeline: [name: components.learner_speech.LearnerSpeechAnalyzer]
policies: [name: components.feedback_policy.FeedbackPolicy]
importers: [name: rasa_bot.importer.TutorImporter]
"""
DOMAIN = "session_config: {session_expiration_time: 0, carry_over_slots_to_new_session: true}"


def _prepare(archive: Path) -> None:
    """The model only names the two components: role-plays arrive with each conversation, so it is made once."""
    from rasa.model_training import train

    with (
        tempfile.TemporaryDirectory(dir=archive.parent) as scratch,
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        config, domain = Path(scratch) / "config.yml", Path(scratch) / "domain.yml"
        config.write_text(CONFIG)
        domain.write_text(DOMAIN)
        os.environ["RASA_CACHE_DIRECTORY"] = scratch
        Path(train(str(domain), str(config), [], scratch).model).replace(archive)


def load_agent(records: RecordStore) -> Agent:
    wording()  # A slip in the teacher's own wording is named now, not in a learner's turn.
    importer = Path(__file__).parents[1] / "importer.py"
    key = hashlib.sha256((CONFIG + DOMAIN + rasa.__version__).encode() + importer.read_bytes()).hexdigest()[:12]
    archive = user_cache_path("uptake", ensure_exists=True) / f"rasa-{key}.tar.gz"
    with FileLock(archive.with_suffix(".lock")):
        if not archive.exists():
            _prepare(archive)
        locks = LockStore.create(
            read_endpoint_config(str(records.endpoints), "lock_store") if records.endpoints else None
        )
        try:
            agent = Agent.load(archive, lock_store=locks)
        except (EOFError, OSError, tarfile.TarError):
            _prepare(archive)
            agent = Agent.load(archive, lock_store=locks)
    # Rasa's default wrapper would carry on in memory when a turn cannot be stored, and the lesson would be lost.
    agent.tracker_store = agent.processor.tracker_store = RecordsTrackerStore(agent.domain, records)
    return agent


class Conversation:
    """One run of one role-play."""

    def __init__(self, agent: Agent, roleplay: RolePlay, lesson: Lesson, sender_id: str) -> None:
        self._agent, self.roleplay, self.lesson, self.sender_id = agent, roleplay, lesson, sender_id
        self._records: RecordStore = agent.tracker_store.records

    @classmethod
    async def start(
        cls, agent: Agent, roleplay: RolePlay, profile: Profile, sender_id: str
    ) -> tuple["Conversation", Record]:
        conversation = cls(agent, roleplay, Lesson(profile), sender_id)
        return conversation, await conversation._send("", Instructions(roleplay, profile))

    @property
    def level(self) -> int:
        return self.lesson.corpus_level(self.roleplay)

    def review(self) -> Review:
        if not (talks := self._records.talks(talk_id=self.sender_id)):
            raise TalkIsGone
        return Review(self.roleplay, talks[0].records)

    def typed_turn(self, words: Sequence[Word]) -> Turn:
        return typed_turn(words, self.lesson, self.roleplay)

    def taker(self, recognisers: Recognisers, voice: Voice | None) -> TurnTaker:
        return taker_at(lambda: self.lesson, self.roleplay, recognisers, voice)

    def foresee(self, heard: Analysis, understood: Understanding) -> Result:
        """What the policy will answer. Nothing is stored."""
        return ladder.respond(self.lesson, self.roleplay, heard, understood)

    async def commit(self, turn: Turn) -> Record:
        told = Instructions(heard=turn.heard, understood=turn.understood, after_turn=self.lesson.turn)
        return await self._send(" ".join(word.shown for word in turn.heard.words), told)

    async def _send(self, text: str, told: Instructions) -> Record:
        message = UserMessage(text, sender_id=self.sender_id, metadata={KEY: as_json(told)}, input_channel=KEY)
        record = await asyncio.to_thread(self._handle, message)
        self.lesson = record.lesson
        return record

    def _handle(self, message: UserMessage) -> Record:
        """Rasa's graph, its lock store and the database all block, so they get an event loop of their own."""
        asyncio.run(self._agent.handle_message(message))
        if (last := self._records.last_turn(self.sender_id)) is None:
            raise TalkIsGone
        return last[1]
