"""Is someone speaking? webrtcvad says whether it sounds like a voice; it must also stand out from the room."""

from collections import deque

import numpy as np
import webrtcvad

from audio.sound import FRAME_SAMPLES, FRAME_SECS, RATE, Samples, pcm

FLOOR_SECS = 3.0
ABOVE_FLOOR_DB = 5.0
DIGITAL_SILENCE_DB = -110.0
USUAL_FLOOR_DB = -55.0

_WINDOW = np.hanning(FRAME_SAMPLES).astype(np.float32)
# Hum and rumble lie below this band, and swing too much from frame to frame to have a floor.
_VOICE_BAND = slice(round(250 * FRAME_SECS), round(4000 * FRAME_SECS))


def loudness_db(frame: Samples) -> float:
    power = np.abs(np.fft.rfft(frame * _WINDOW)[_VOICE_BAND]) ** 2
    return float(10 * np.log10(power.sum() * 5.3 / FRAME_SAMPLES**2 + 1e-13))


class VoiceActivity:
    def __init__(self) -> None:
        self._vad = webrtcvad.Vad(1)
        self._recent: deque[float] = deque(maxlen=round(FLOOR_SECS / FRAME_SECS))
        self.floor_db = DIGITAL_SILENCE_DB
        self.level_db = DIGITAL_SILENCE_DB

    def is_speech(self, frame: Samples) -> bool:
        self.level_db = loudness_db(frame)
        # A muted microphone says nothing about the room.
        if self.level_db > DIGITAL_SILENCE_DB:
            self._recent.append(self.level_db)
            self.floor_db = sorted(self._recent)[len(self._recent) // 12]
        # webrtcvad misses a quiet voice, so a quiet room is turned up to a usual one.
        gain = min(
            10 ** (max(0.0, USUAL_FLOOR_DB - self.floor_db) / 20), 30.0, 0.9 / max(float(np.abs(frame).max()), 1e-6)
        )
        voiced = self._vad.is_speech(pcm(frame * max(gain, 1.0)), RATE)
        return bool(voiced) and self.level_db > self.floor_db + ABOVE_FLOOR_DB
