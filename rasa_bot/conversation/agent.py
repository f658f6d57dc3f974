"""The Rasa agent, in this process. Importing this module imports Rasa, which takes seconds."""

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
import msgspec
import rasa
from filelock import FileLock
from platformdirs import user_cache_path
from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.core.lock_store import LockStore
from rasa.core.tracker_store import SQLTrackerStore, TrackerStore
from rasa.utils.endpoints import read_endpoint_config

from audio.voice import Voice
from components.learner_language.analysis import Analysis
from components.learner_language.words import Word
from components.roleplay_script.roleplay import RolePlay
from components.tracker_records import stored_records, talk_so_far
from components.turn_understanding.understanding import Understanding
from components.tutoring import ladder
from components.tutoring.lesson import Lesson, Profile, Result
from components.tutoring.record import KEY, Instructions, Record, as_json
from components.tutoring.review import Review
from rasa_bot.conversation.hearing import Recognisers
from rasa_bot.conversation.turn_taker import Turn, TurnTaker, taker_at, typed_turn
from rasa_bot.records.store import RecordStore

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
    importer = Path(__file__).parents[1] / "importer.py"
    key = hashlib.sha256((CONFIG + DOMAIN + rasa.__version__).encode() + importer.read_bytes()).hexdigest()[:12]
    archive = user_cache_path("uptake", ensure_exists=True) / f"rasa-{key}.tar.gz"
    with FileLock(archive.with_suffix(".lock")):  # Also keeps two tutors from making the same table at once.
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
        records.create()
        store: TrackerStore = SQLTrackerStore(agent.domain, **records.rasa_arguments)
    # Rasa's default wrapper would carry on in memory when a turn cannot be stored, and the lesson would be lost.
    agent.tracker_store = agent.processor.tracker_store = store
    return agent


class Conversation:
    """One run of one role-play."""

    def __init__(self, agent: Agent, roleplay: RolePlay, lesson: Lesson, sender_id: str) -> None:
        self._agent, self.roleplay, self.lesson, self.sender_id = agent, roleplay, lesson, sender_id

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
        """Of the talk as far as the last turn that was committed here."""
        return Review(self.roleplay, talk_so_far(self._tracker))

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
        await self._agent.handle_message(message)
        self._tracker = await self._agent.tracker_store.retrieve(self.sender_id)
        record = msgspec.convert(next(stored_records(self._tracker)), Record)
        self.lesson = record.lesson
        return record
