"""`uptake doctor`: tries each part for real, and names the cure for any that fails."""

import shutil
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing

from audio import vosk_model
from audio.activity import DIGITAL_SILENCE_DB, loudness_db
from audio.devices import Loudspeaker, Microphone, device_list
from audio.moonshine import Moonshine
from audio.sound import FRAME_SECS, DeviceUnavailable
from audio.voice import VOICE_RATE, Voice
from components.learner_language.words import BadInput, split_text
from components.model_runtime.sessions import ModelUnavailable
from components.model_runtime.user_files import home
from components.turn_analysis.analyzer import shared_analyzer
from components.turn_understanding.understander import warm_up
from rasa_bot.failures import plain_message
from rasa_bot.records.store import RecordStore
from rasa_bot.terminal import out, safe

LISTEN_SECS = 3
TOO_QUIET_DB, CLIPPED = -50, 0.99
MIN_FREE_BYTES = 50_000_000


def _microphone(options: Namespace) -> str:
    with closing(Microphone(options.microphone)) as microphone:
        out.print(f"        Say something, for {LISTEN_SECS} seconds...")
        microphone.listen()
        frames = list(microphone.frames())
        while len(frames) < LISTEN_SECS / FRAME_SECS:
            frames += microphone.frames()
    loudest = max(map(loudness_db, frames))
    if loudest <= DIGITAL_SILENCE_DB:
        raise DeviceUnavailable(f"{microphone.name} is silent. Unmute it, or allow this terminal to use it.")
    if loudest < TOO_QUIET_DB:
        raise DeviceUnavailable(f"{microphone.name} is very quiet ({loudest:.0f} dB). Move closer, or turn it up.")
    if sum(abs(frame).max() > CLIPPED for frame in frames) > len(frames) / 10:
        raise DeviceUnavailable(f"{microphone.name} is too loud, and distorts. Turn it down.")
    return f"{microphone.name}, {loudest:.0f} dB at its loudest"


def _voice(options: Namespace) -> str:
    with closing(Voice()) as voice:
        sound = voice.synthesise("Hello. This is your tutor.")
    speaker = Loudspeaker(options.loudspeaker)
    speaker.play(sound, VOICE_RATE)
    return f"the {voice.kind} voice, played on {speaker.name}"


def _first_listener(options: Namespace) -> str:
    if (folder := vosk_model.find()) is None:
        raise ModelUnavailable(
            f"Could not download {vosk_model.ADDRESS}, so Moonshine will listen alone. Connect and try again, "
            "or unpack any English Vosk model and set UPTAKE_VOSK_MODEL to its folder."
        )
    vosk_model.load(folder)
    return str(folder)


def _other_models(options: Namespace) -> str:
    Moonshine()
    warm_up()
    shared_analyzer().analyze(split_text("hello"))
    return "Moonshine, the tagger, the grammar checker and the understanding model"


def _records(options: Namespace) -> str:
    RecordStore(options.endpoints).profile(None)
    if not options.endpoints and shutil.disk_usage(home()).free < MIN_FREE_BYTES:
        raise BadInput(f"The disk that holds {home()} is nearly full. Free some space, or set UPTAKE_HOME.")
    return str(options.endpoints or home())


CHECKS: dict[str, Callable[[Namespace], str]] = {
    "Devices": lambda _: f"\n{device_list()}",
    "Microphone": _microphone,
    "Voice": _voice,
    "Vosk": _first_listener,
    "Models": _other_models,
    "Records": _records,
}


def doctor(options: Namespace) -> int:
    failed = False
    for name, check in CHECKS.items():
        try:
            out.print(safe(f"ok      {name}: {check(options)}"))
        except Exception as error:
            if (message := plain_message(error)) is None:
                raise
            failed = True
            out.print(safe(f"PROBLEM {name}: {message}"), style="red")
    return int(failed)
