"""The Rasa agent, in this process. Importing this module imports Rasa, which takes seconds."""

import contextlib
import hashlib
import io
import os
import tarfile
import tempfile
from collections.abc import Sequence
from pathlib import Path

import rasa_bot.talk.quiet  # noqa: F401

# isort: split
import msgspec
import rasa
from filelock import FileLock
from platformdirs import user_cache_path
from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.core.lock_store import LockStore
from rasa.core.tracker_store import SQLTrackerStore, TrackerStore
from rasa.shared.core.events import ActionExecuted
from rasa.utils.endpoints import read_endpoint_config

from components.learner_language.analysis import Analysis
from components.learner_language.analyzer import shared_analyzer
from components.learner_language.words import CORPUS_LEVELS, Word, check_size
from components.tutoring import ladder
from components.tutoring.lesson import Lesson, Profile
from components.tutoring.record import KEY, Instructions, Record, as_json
from components.tutoring.roleplay import RolePlay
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
        self._agent, self.roleplay, self.sender_id = agent, roleplay, sender_id
        self.lesson = self._before = lesson
        self._replaces_last = False

    @classmethod
    async def start(
        cls, agent: Agent, roleplay: RolePlay, profile: Profile, sender_id: str
    ) -> tuple["Conversation", Record]:
        conversation = cls(agent, roleplay, Lesson(profile), sender_id)
        return conversation, await conversation._send((), Instructions(roleplay, profile))

    @property
    def level(self) -> int:
        return CORPUS_LEVELS[self.lesson.profile.settings.level or self.roleplay.level]

    def foresee(self, heard: Analysis) -> ladder.Result:
        """What the policy would answer. Nothing is stored, and the models' results stay cached for the real turn."""
        return ladder.respond(self.lesson, self.roleplay, heard)

    def foresee_words(self, words: Sequence[Word]) -> ladder.Result:
        return self.foresee(shared_analyzer().analyze(words, self.level))

    async def say(self, words: Sequence[Word]) -> Record:
        check_size([word.word for word in words])
        told, self._replaces_last = Instructions(replaces_last=self._replaces_last), False
        return await self._send(words, told)

    def take_back(self) -> None:
        """The last reply will not be given, and the next turn stands in for the last."""
        self.lesson, self._replaces_last = self._before, True

    async def _send(self, words: Sequence[Word], told: Instructions) -> Record:
        metadata = as_json({"words": words, "level": self.level, KEY: told})
        text = " ".join(word.shown for word in words)
        await self._agent.handle_message(
            UserMessage(text, sender_id=self.sender_id, metadata=metadata, input_channel=KEY)
        )
        tracker = await self._agent.tracker_store.retrieve(self.sender_id)
        stored = next(
            e.metadata[KEY] for e in reversed(tracker.events) if isinstance(e, ActionExecuted) and KEY in e.metadata
        )
        record = msgspec.convert(stored, Record)
        self._before, self.lesson = self.lesson, record.lesson
        return record
