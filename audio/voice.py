"""The tutor's voice."""

import json
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import numpy as np

from audio.files import read_chunks
from audio.sound import DeviceUnavailable, Samples
from audio.voice_worker import has_natural_voice
from components.learner_language.words import BadInput

VOICE_RATE = 22_050
TIMEOUT_SECS, FIRST_START_SECS = 10.0, 600.0
CURE = "On Debian or Ubuntu: sudo apt install espeak-ng. Or use the natural voice: uv run --extra natural-voice uptake"


class Voice:
    """Piper's voice if it is installed, or else the system's through pyttsx3."""

    def __init__(self, kind: str | None = None, timeout_secs: float = TIMEOUT_SECS) -> None:
        self.kind = kind or ("natural" if has_natural_voice() else "system")
        self._timeout_secs, self._lock = timeout_secs, threading.Lock()
        self._start()

    def _start(self) -> None:
        self._worker = subprocess.Popen(
            [sys.executable, "-c", f"import sys; sys.path[0] = {str(Path(__file__).parents[1])!r}; from audio.voice_worker import main; main()", self.kind],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            bufsize=1,
            start_new_session=True,  # Ctrl-C is for the tutor, which then closes this.
        )
        self._ready = False

    def _await_answer(self, secs: float) -> None:
        assert self._worker.stdout
        watchdog = threading.Timer(secs, self._worker.kill)
        watchdog.daemon = True
        watchdog.start()
        answer = self._worker.stdout.readline().strip()
        watchdog.cancel()
        if answer != "ok":
            self.close()
            raise DeviceUnavailable(f"The voice is not working ({answer or 'it stopped answering'}). {CURE}")

    def synthesise(self, text: str, speed: float = 1.0) -> Samples:
        with self._lock, tempfile.TemporaryDirectory() as folder:
            if self._worker.poll() is not None and self._ready:
                self._start()
            if not self._ready:
                self._ready = True
                self._await_answer(FIRST_START_SECS if self.kind == "natural" else 3 * self._timeout_secs)
            path = Path(folder) / "line.wav"
            # Brackets are commands to some engines.
            print(json.dumps([text.translate(str.maketrans("<>[]", "    ")), speed, str(path)]), file=self._worker.stdin)
            self._await_answer(self._timeout_secs + len(text) / 50)
            try:
                return np.concatenate([np.zeros(1, np.float32), *read_chunks(path, VOICE_RATE)])
            except BadInput as error:
                raise DeviceUnavailable(f"The voice made no sound. {CURE}") from error

    def close(self) -> None:
        self._worker.kill()
        self._worker.communicate()
