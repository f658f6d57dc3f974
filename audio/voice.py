"""The tutor's voice."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

import numpy as np

from audio.files import read_chunks
from audio.sound import DeviceUnavailable, Samples
from audio.voice_worker import has_natural_voice
from components.learner_language.words import BadInput

VOICE_RATE = 22_050
KEPT_LINES = 64
WORKER = "from audio.voice_worker import main; main()"
TIMEOUT_SECS, FIRST_START_SECS = 10.0, 600.0
CURE = "On Debian or Ubuntu: sudo apt install espeak-ng. Or use the natural voice: uv run --extra natural-voice uptake"


class Voice:
    """Piper's voice if it is installed, or else the system's through pyttsx3."""

    def __init__(self, kind: str | None = None, timeout_secs: float = TIMEOUT_SECS) -> None:
        self.kind = kind or os.environ.get("UPTAKE_VOICE") or ("natural" if has_natural_voice() else "system")
        self._timeout_secs = timeout_secs
        # One thread talks to the worker, so a line that is being prepared is waited for, not made twice.
        self._queue, self._cached = ThreadPoolExecutor(1), lru_cache(maxsize=KEPT_LINES)(self._synthesise)
        self._start()

    def _start(self) -> None:
        self._worker = subprocess.Popen(
            [
                sys.executable,
                "-c",
                f"import sys; sys.path[0] = {str(Path(__file__).parents[1])!r}; {WORKER}",
                self.kind,
            ],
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
            self._worker.kill()
            self._worker.communicate()
            raise DeviceUnavailable(f"The voice is not working ({answer or 'it stopped answering'}). {CURE}")

    def prepare(self, text: str, speed: float = 1.0) -> Future[Samples]:
        """Start on a line that may soon be wanted."""
        return self._queue.submit(self._cached, text, speed)

    def synthesise(self, text: str, speed: float = 1.0) -> Samples:
        return self.prepare(text, speed).result()

    def _synthesise(self, text: str, speed: float) -> Samples:
        with tempfile.TemporaryDirectory() as folder:
            if self._worker.poll() is not None and self._ready:
                self._start()
            if not self._ready:
                self._ready = True
                self._await_answer(FIRST_START_SECS if self.kind == "natural" else 3 * self._timeout_secs)
            path = Path(folder) / "line.wav"
            # Brackets are commands to some engines.
            print(
                json.dumps([text.translate(str.maketrans("<>[]", "    ")), speed, str(path)]), file=self._worker.stdin
            )
            self._await_answer(self._timeout_secs + len(text) / 50)
            try:
                return np.concatenate([np.zeros(1, np.float32), *read_chunks(path, VOICE_RATE)])
            except BadInput as error:
                raise DeviceUnavailable(f"The voice made no sound. {CURE}") from error

    def close(self) -> None:
        self._queue.shutdown(wait=False, cancel_futures=True)
        self._worker.kill()
        self._worker.wait()
