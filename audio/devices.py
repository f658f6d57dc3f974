"""The microphone and the loudspeaker, through sounddevice, each at its own rate."""

import atexit
import contextlib
import queue
import threading
from collections.abc import Callable, Iterator
from itertools import takewhile
from types import ModuleType
from typing import Any

import numpy as np
import soxr

from audio.sound import FRAME_SECS, DeviceUnavailable, Framer, Samples

STALLED_SECS = 3.0
BACKLOG_SECS = 8.0
ECHO_SECS = 0.2
"""How long a room rings after the tutor stops."""


def _sounddevice() -> ModuleType:
    try:
        import sounddevice
    except OSError as error:
        raise DeviceUnavailable(
            "PortAudio is missing, so there is no microphone or loudspeaker. "
            "On Debian or Ubuntu: sudo apt install libportaudio2"
        ) from error
    module: ModuleType = sounddevice
    return module


def _guarded(call: Callable[[], object], device: str, secs: float = STALLED_SECS) -> None:
    """PortAudio may wait for ever on a device that has gone, so it is called from a thread that can be left behind."""
    failures: queue.Queue[Exception | None] = queue.Queue()

    def run() -> None:
        try:
            call()
            failures.put(None)
        except _sounddevice().PortAudioError as error:
            failures.put(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        failure = failures.get(timeout=secs)
    except queue.Empty:
        atexit.unregister(_sounddevice()._exit_handler)  # It would wait in the same way.
        raise DeviceUnavailable(f"The {device} has stopped. Was it unplugged?") from None
    if failure:
        raise DeviceUnavailable(f"The {device} has stopped ({failure}). Is it unplugged, or in use?") from failure


def _device(name: str | None) -> str | int | None:
    return int(name) if name and name.isdigit() else name


def device_list() -> str:
    return str(_sounddevice().query_devices())


class Microphone:
    def __init__(self, device: str | None = None) -> None:
        sounddevice = _sounddevice()
        self._chunks: queue.Queue[Samples] = queue.Queue(round(BACKLOG_SECS / FRAME_SECS))
        self._deaf_chunks, self._lost, self._listening = 0, False, False
        try:
            found = sounddevice.query_devices(_device(device), "input")
            rate = found["default_samplerate"]
            self._stream = sounddevice.InputStream(
                rate, round(rate * FRAME_SECS), found["index"], channels=1, dtype="int16", callback=self._enqueue
            )
        except (sounddevice.PortAudioError, ValueError) as error:
            raise DeviceUnavailable(
                f"No microphone can be used ({error}). Plug one in, or choose one with --microphone: "
                "`uptake doctor` lists them."
            ) from error
        self.name, self._framer = str(found["name"]), Framer(rate)

    def _enqueue(self, samples: Any, _count: int, _time: Any, status: Any) -> None:
        if not self._listening:
            return
        self._lost = self._lost or status.input_overflow
        try:
            self._chunks.put(samples[:, 0] / np.float32(32768), timeout=0.5)
        except queue.Full:
            self._lost = True

    def mute(self) -> None:
        """While the tutor speaks. It is by time, never by text: a learner may well repeat the tutor."""
        self._listening = False
        with contextlib.suppress(queue.Empty):
            while True:
                self._chunks.get_nowait()

    def listen(self) -> None:
        self._deaf_chunks = round((self._stream.latency + ECHO_SECS) / FRAME_SECS) if self._stream.active else 0
        self._listening, self._lost = True, False
        _guarded(self._stream.start, "microphone")

    def lost_audio(self) -> bool:
        lost, self._lost = self._lost, False
        return lost

    def frames(self, wait: bool = True) -> Iterator[Samples]:
        """All that has been caught since the last call, after waiting for some if `wait`."""
        for _ in range(max(self._chunks.qsize(), wait)):
            try:
                chunk = self._chunks.get(timeout=STALLED_SECS)
            except queue.Empty:
                raise DeviceUnavailable("The microphone has stopped. Was it unplugged?") from None
            self._deaf_chunks -= 1
            if self._deaf_chunks < 0:
                yield from self._framer.frames(chunk)

    def close(self) -> None:
        self.mute()
        with contextlib.suppress(DeviceUnavailable):
            _guarded(self._stream.close, "microphone")


class Loudspeaker:
    def __init__(self, device: str | None = None) -> None:
        self._sounddevice = _sounddevice()
        try:
            found = self._sounddevice.query_devices(_device(device), "output")
        except (self._sounddevice.PortAudioError, ValueError) as error:
            raise DeviceUnavailable(f"No loudspeaker can be used ({error}). `uptake doctor` lists them.") from error
        self.name, self._index, self._rate = str(found["name"]), found["index"], found["default_samplerate"]

    def play(self, samples: Samples, rate: int) -> None:
        """Returns when the sound has been heard."""
        over, ended = threading.Event(), threading.Event()

        def write() -> None:
            try:
                with self._sounddevice.OutputStream(self._rate, None, self._index, 1, "float32") as stream:
                    pieces = np.array_split(soxr.resample(samples, rate, self._rate), 1 + 5 * len(samples) // rate)
                    for piece in takewhile(lambda _: not over.is_set(), pieces):
                        stream.write(piece)
            finally:
                ended.set()

        try:
            _guarded(write, "loudspeaker", len(samples) / rate + 2 * STALLED_SECS)
        finally:  # On Ctrl-C the stream must be closed before PortAudio is.
            over.set()
            ended.wait(1)
