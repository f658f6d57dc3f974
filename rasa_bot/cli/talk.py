"""`uptake talk` and `practise`: set up whichever devices there are, and run a role-play to its end."""

import asyncio
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, TypeVar

from audio.devices import Loudspeaker, Microphone
from audio.files import duration_secs
from audio.sound import DeviceUnavailable, Samples
from components.learner_language.words import BadInput, Word
from components.roleplay_script.roleplay import RolePlay
from components.turn_analysis.analyzer import shared_analyzer
from components.tutoring import menu
from components.tutoring.lesson import Lesson, Profile
from components.tutoring.record import Record
from components.tutoring.review import Review
from rasa_bot.authoring import catalogue
from rasa_bot.cli.inputs import Keyboard, Recorded, Spoken, Typed
from rasa_bot.cli.screen import Screen
from rasa_bot.cli.speech_output import SpeechOutput
from rasa_bot.conversation.hearing import Recognisers
from rasa_bot.conversation.loop import converse
from rasa_bot.conversation.turn_taker import Turn
from rasa_bot.records import practice
from rasa_bot.records.names import learner_name
from rasa_bot.records.store import RecordStore, new_sender_id
from rasa_bot.terminal import err, notice, out, safe

Device = TypeVar("Device")

HELP = 'You can always say "Sorry?", "Slower, please" or "I don\'t know". Ctrl-C stops.'


@dataclass
class TerminalLearner:
    source: Typed | Recorded | Spoken
    keyboard: Keyboard
    screen: Screen
    speech: SpeechOutput
    review: Callable[[], Review]

    async def next_turn(self) -> Turn | tuple[Word, ...] | None:
        try:
            return await self.source.next_turn()
        except DeviceUnavailable as error:
            self.screen.clear()
            notice(f"{error}\nYou can type your turns instead.")
            self.source = Typed(self.keyboard, self.screen)
            return await self.source.next_turn()

    async def voiced(self, line: str, speed: float) -> Samples | None:
        return self.speech.prepare(line, speed)

    async def went_on(self) -> bool:
        return await self.source.went_on()

    async def deliver(self, record: Record, waited_secs: float | None, sound: Samples | None) -> None:
        self.screen.turn(record, waited_secs, self.source.echo, self.review() if record.lesson.done else None)
        self.speech.say(sound)


def _pick(keyboard: Keyboard, as_json: bool) -> RolePlay | None:
    roleplays, broken = catalogue.playable(catalogue.all_files())
    for error in broken:
        notice(error)
    offered, console = list(roleplays.values()), err if as_json else out
    console.print(safe(menu.menu(offered)))
    while (line := keyboard.line(wait=True)) is not None:
        if roleplay := menu.named(line, offered, by_number=True):
            return roleplay
        console.print("Type a name or a number from the list.")
    return None


def _profile(records: RecordStore, options: Namespace) -> Profile:
    """What the tutor remembers of this learner, with any settings that were given now."""
    given = {
        "level": options.level,
        "patience_secs": options.patience,
        "correct": options.correct,
        "speed": options.speed,
    }
    return records.profile(options.learner).with_settings(given)


def _or_notice(open_device: Callable[[], Device], instead: str) -> Device | None:
    try:
        return open_device()
    except DeviceUnavailable as error:
        notice(f"{error}\n{instead}")
        return None


def talk(options: Namespace) -> None:
    keyboard = Keyboard()
    roleplay = (
        catalogue.open_file(catalogue.locate(options.roleplay)).roleplay
        if options.roleplay
        else _pick(keyboard, options.json)
    )
    while roleplay is not None:
        lesson = _play(roleplay, RecordStore(options.endpoints), keyboard, options)
        roleplay = _pick(keyboard, options.json) if lesson.left == "switch" and not options.audio else None


def practise(options: Namespace) -> None:
    records = RecordStore(options.endpoints)
    talks = records.talks(learner_name(options.learner))
    try:
        roleplay = practice.of_last_talk(talks) if options.last else practice.due_now(talks)
    except practice.NothingToPractise as nothing:
        (err if options.json else out).print(safe(nothing))
        return
    _play(roleplay, records, Keyboard(), options)


def _play(roleplay: RolePlay, records: RecordStore, keyboard: Keyboard, options: Namespace) -> Lesson:
    for path in options.audio or ():
        duration_secs(path)
    if options.say_to and options.say_to.exists() and not options.say_to.is_dir():
        raise BadInput(f"{options.say_to}: this is a file, and --say-to needs a folder")
    screen, profile = Screen(roleplay, options.json), _profile(records, options)
    with ExitStack() as cleanup:
        live = not options.text and not options.audio
        microphone = (
            _or_notice(lambda: Microphone(options.microphone), "You can type your turns instead.") if live else None
        )
        if microphone:
            cleanup.callback(microphone.close)
        speaks = not options.text and not options.say_to
        speaker = (
            _or_notice(lambda: Loudspeaker(options.loudspeaker), "The tutor's lines will only be shown.")
            if speaks
            else None
        )
        speech = SpeechOutput(options.say_to or speaker)
        cleanup.callback(speech.close)
        cleanup.callback(screen.clear)
        how = (
            "Type your turns."
            if not microphone
            else "Press Enter, speak, and press Enter again."
            if options.push_to_talk
            else 'Speak when the tutor stops. Take your time; Enter means "I\'ve finished".'
        )
        screen.setting(profile, f"{how}\n{HELP}")
        recognisers = Recognisers.load(notice) if microphone or options.audio else None
        from rasa_bot.conversation.agent import Conversation, load_agent

        async def run(agent: Any) -> Lesson:
            conversation, opening = await Conversation.start(agent, roleplay, profile, new_sender_id())
            source: Typed | Recorded | Spoken = Typed(keyboard, screen)
            if recognisers and microphone:
                taker = conversation.taker(recognisers, speech.voice)
                source = Spoken(microphone, keyboard, taker, screen, shared_analyzer().tagger, options.push_to_talk)
            elif recognisers:
                source = Recorded(options.audio, conversation.taker(recognisers, None))
            await converse(
                conversation, TerminalLearner(source, keyboard, screen, speech, conversation.review), opening
            )
            return conversation.lesson

        return asyncio.run(run(load_agent(records)))
