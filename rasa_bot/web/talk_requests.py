"""Which talk a `start` message asks for, and whether this visitor may have it.

All of it reads files or records, so it is called in a thread.
"""

from dataclasses import dataclass

from components.learner_language.words import BadInput
from components.roleplay_script.roleplay import RolePlay
from components.tutoring.lesson import Profile
from components.tutoring.record import Record
from rasa_bot.authoring import catalogue, library
from rasa_bot.records import practice
from rasa_bot.records.names import is_guest, learner_name
from rasa_bot.records.store import REHEARSAL, RecordStore, Talk, new_sender_id
from rasa_bot.records.talk_rows import TalkIsGone
from rasa_bot.web import messages
from rasa_bot.web.access import AccessControl, Visitor
from rasa_bot.web.page_connection import Refusal, open_elsewhere


@dataclass(frozen=True)
class NewTalk:
    roleplay: RolePlay
    profile: Profile
    id: str


class TalkRequests:
    def __init__(self, records: RecordStore, access: AccessControl, cookie: str) -> None:
        self._records, self._access, self._cookie = records, access, cookie

    @property
    def _visitor(self) -> Visitor:
        """Read each time, since a sign-in can end while a talk is open."""
        return self._access.visitor(self._cookie)

    def _name(self, given: str | None) -> str:
        """Whoever gave a personal code talks under its name, whatever name the page sends."""
        visitor = self._visitor
        if not self._access.may_act_as(visitor, name := visitor.learner or learner_name(given)):
            raise BadInput(f"{name} is in a class. If that is you, give your personal code under “My progress”.")
        return name

    def _may_have(self, talk_id: str, last: Record) -> bool:
        visitor = self._visitor
        if talk_id.startswith(REHEARSAL):
            return visitor.role == "teacher"
        return visitor.role is not None and self._access.may_act_as(visitor, learner_name(last.lesson.profile.name))

    def profile(self, given: str | None) -> Profile:
        return self._records.profile(self._name(given))

    def stored(self, talk_id: str) -> Talk:
        if not (talks := self._records.talks(talk_id=talk_id)):
            raise TalkIsGone
        if not self._may_have(talk_id, talks[-1].records[-1]):
            raise Refusal("gone", "That talk is someone else's. If it is yours, sign in with your own code.")
        return talks[-1]

    def check_turn(self, talk_id: str, after: int) -> None:
        """Before each turn: the visitor still has the talk, and no other process has moved it on."""
        if (last := self._records.last_turn(talk_id)) is None:
            raise TalkIsGone
        _, record, _ = last
        if not self._may_have(talk_id, record):
            raise Refusal("signed_out", "You have been signed out. Sign in again to go on: your talk is kept.")
        if record.lesson.turn != after:
            raise open_elsewhere()

    def new(self, start: messages.Start) -> NewTalk:
        learner, settings, rehearsed = start.learner, start.settings, start.rehearsal or start.draft is not None
        if start.practise is not None and start.practise.review is not None:
            talk = self.stored(start.practise.review)
            roleplay = practice.of_talk(talk, start.practise.sentence)
            # The page's settings may be those of another name that was typed there.
            settings = settings if is_guest(talk.learner) else {}
            learner, rehearsed = talk.learner, talk.id.startswith(REHEARSAL)
        elif start.practise is not None:
            roleplay = self._due(learner, start.practise)
        else:
            roleplay = self._draft(start) if rehearsed else self._published(start.roleplay)
        profile = (Profile() if rehearsed else self.profile(learner)).with_settings(settings)
        return NewTalk(roleplay, profile, new_sender_id(REHEARSAL if rehearsed else None))

    def _due(self, learner: str | None, wanted: messages.Practise) -> RolePlay:
        visitor, talks = self._visitor, self._records.talks(self._name(learner))
        sees_all = visitor.role == "teacher" or visitor.learner is not None
        return practice.due_now([talk for talk in talks if sees_all or talk.id in wanted.known_talks])

    def _draft(self, start: messages.Start) -> RolePlay:
        if self._visitor.role != "teacher":
            raise Refusal("gone", "Only the teacher can rehearse a role-play.")
        if start.draft is None:
            return library.rehearsed(start.roleplay)
        return catalogue.open_draft(start.draft, start.roleplay).roleplay

    def _published(self, name: str) -> RolePlay:
        """Only by its name on the catalogue: a learner's text is never a path."""
        if (path := catalogue.all_files().get(name.lower())) is None:
            raise BadInput("There is no such role-play.")
        return catalogue.open_file(path).roleplay
