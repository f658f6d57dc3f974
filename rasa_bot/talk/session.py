"""`uptake talk`: sets up whichever devices there are, and runs a role-play to its end."""

import asyncio
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TypeVar

from audio.devices import Loudspeaker, Microphone
from audio.files import duration_secs
from audio.sound import DeviceUnavailable
from components.learner_language.analyzer import shared_analyzer
from components.learner_language.words import BadInput
from components.tutoring import menu
from components.tutoring.lesson import Profile
from components.tutoring.roleplay import RolePlay
from rasa_bot.authoring import shelf
from rasa_bot.authoring.reader import read_file
from rasa_bot.records.store import RecordStore, new_sender_id
from rasa_bot.talk.hearing import NO_VOSK_NOTICE, Ears
from rasa_bot.talk.inputs import Keyboard, Recorded, Spoken, Typed
from rasa_bot.talk.mouth import Mouth
from rasa_bot.talk.screen import Screen
from rasa_bot.talk.turn_taker import taker_for
from rasa_bot.terminal import err, notice, out, safe

Device = TypeVar("Device")

HELP = 'You can always say "Sorry?", "Slower, please" or "I don\'t know". Ctrl-C stops.'


@dataclass(frozen=True)
class _Devices:
    keyboard: Keyboard
    microphone: Microphone | None
    ears: Ears | None
    mouth: Mouth
    screen: Screen


def _pick(keyboard: Keyboard, as_json: bool) -> RolePlay | None:
    roleplays, broken = shelf.playable(shelf.all_files())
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
    roleplay = read_file(shelf.locate(options.roleplay)).roleplay if options.roleplay else _pick(keyboard, options.json)
    if roleplay is None:
        return
    for path in options.audio or ():
        duration_secs(path)
    if options.say_to and options.say_to.exists() and not options.say_to.is_dir():
        raise BadInput(f"{options.say_to}: this is a file, and --say-to needs a folder")
    records, screen = RecordStore(options.endpoints), Screen(roleplay, options.json)
    profile = _profile(records, options)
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
        mouth = Mouth(options.say_to or speaker)
        cleanup.callback(mouth.close)
        cleanup.callback(screen.clear)
        how = (
            "Type your turns."
            if not microphone
            else "Press Enter, speak, and press Enter again."
            if options.push_to_talk
            else 'Speak when the tutor stops. Take your time; Enter means "I\'ve finished".'
        )
        screen.setting(profile, f"{how}\n{HELP}")
        ears = Ears.load() if microphone or options.audio else None
        if ears and not ears.vosk:
            notice(NO_VOSK_NOTICE)
        _converse(roleplay, profile, records, _Devices(keyboard, microphone, ears, mouth, screen), options)


def _converse(
    roleplay: RolePlay, profile: Profile, records: RecordStore, devices: _Devices, options: Namespace
) -> None:
    from rasa_bot.talk.tutor import Conversation, load_agent

    mouth, screen, run = devices.mouth, devices.screen, asyncio.new_event_loop().run_until_complete
    conversation, record = run(Conversation.start(load_agent(records), roleplay, profile, new_sender_id(profile.name)))
    source: Typed | Recorded | Spoken = Typed(devices.keyboard, screen)
    if devices.ears:
        taker = taker_for(conversation, devices.ears, mouth.voice if devices.microphone else None)
        if devices.microphone:
            source = Spoken(
                devices.microphone, devices.keyboard, taker, screen, shared_analyzer().tagger, options.push_to_talk
            )
        else:
            source = Recorded(options.audio, taker)
    screen.turn(record, None, echo=False)
    mouth.say(mouth.prepare(record.tutor.say, record.lesson))
    while not conversation.lesson.done:
        try:
            if (turn := source.next_turn()) is None:
                return
        except DeviceUnavailable as error:
            screen.clear()
            notice(f"{error}\nYou can type your turns instead.")
            source = Typed(devices.keyboard, screen)
            continue
        record = run(conversation.say(turn.words))
        sound = mouth.prepare(record.tutor.say, record.lesson)
        if source.went_on():
            conversation.take_back()
            continue
        screen.turn(record, turn.waited_secs, source.echo)
        mouth.say(sound)
