"""A PulseAudio server of a test's own, which gives a browser a real microphone and loudspeaker."""

import contextlib
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.helpers import program, recording, running, wait_for


@dataclass
class SoundServer:
    folder: Path
    env: dict[str, str]

    def say(self, *parts, gain=1.0):
        """Into the microphone, in real time."""
        path = recording(self.folder / "turn.wav", *parts)
        volume = f"--volume={round(65536 * gain ** (1 / 3))}"  # PulseAudio's scale is cubic.
        subprocess.run([program("paplay"), "--device=mouth", volume, path], env=self.env, check=True)


@contextlib.contextmanager
def sound_server(folder):
    env = os.environ | {"PULSE_SERVER": f"unix:{folder}/pulse", "PULSE_RUNTIME_PATH": str(folder), "HOME": str(folder)}
    modules = [
        "module-null-sink sink_name=loudspeaker norewinds=1",
        "module-null-sink sink_name=mouth rate=48000 channels=1 norewinds=1",
        "module-remap-source master=mouth.monitor source_name=microphone",  # Browsers do not offer a monitor.
        f"module-native-protocol-unix auth-anonymous=1 socket={folder}/pulse",
    ]
    command = [program("pulseaudio"), "-n", "--exit-idle-time=-1", *(f"--load={module}" for module in modules)]
    with running(*command, env=env, stderr=subprocess.DEVNULL):
        wait_for((folder / "pulse").exists)
        for kind, name in (("sink", "loudspeaker"), ("source", "microphone")):
            subprocess.run([program("pactl"), f"set-default-{kind}", name], env=env, check=True)
        yield SoundServer(folder, env)
