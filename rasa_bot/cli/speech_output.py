"""The tutor's lines as sound: played, written to files, or left out when the voice fails."""

from pathlib import Path

from audio.devices import Loudspeaker
from audio.files import wav_bytes
from audio.sound import DeviceUnavailable, Samples
from audio.voice import VOICE_RATE, Voice
from rasa_bot.terminal import notice


class SpeechOutput:
    def __init__(self, place: Path | Loudspeaker | None) -> None:
        self._place, self.voice = place, Voice() if place else None
        self._written = 0
        if isinstance(place, Path):
            place.mkdir(parents=True, exist_ok=True)

    def prepare(self, line: str, speed: float) -> Samples | None:
        try:
            return self.voice.synthesise(line, speed) if self.voice else None
        except DeviceUnavailable as error:
            self._give_up(error)
            return None

    def say(self, sound: Samples | None) -> None:
        if sound is None:
            return
        if isinstance(self._place, Path):
            while (path := self._place / f"tutor-{self._written:03}.wav").exists():  # An earlier talk's are kept.
                self._written += 1
            path.write_bytes(wav_bytes(sound, VOICE_RATE))
        elif self._place:
            try:
                self._place.play(sound, VOICE_RATE)
            except DeviceUnavailable as error:
                self._give_up(error)

    def _give_up(self, error: DeviceUnavailable) -> None:
        notice(f"{error}\nThe tutor's lines will only be shown.")
        self.close()

    def close(self) -> None:
        if self.voice:
            self.voice.close()
        self.voice = None
