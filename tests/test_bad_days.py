import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest

from audio.sound import DeviceUnavailable
from audio.voice import Voice
from components.disfluency_tagging.tagger import WEIGHTS, DisfluencyTagger
from components.model_runtime.sessions import ModelUnavailable
from tests.helpers import BIN, json_lines, program, uptake

BOMB = "a: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{b}: &{b} [{', '.join(['*' + a] * 9)}]\n" for a, b in zip("abcdefghi", "bcdefghij", strict=True)
)
BAD_FILES = {
    "bomb.yml": (BOMB, "line 1"),
    "flow-bomb.yml": ("{" + BOMB.replace("\n", ",\n") + "}", "line 2"),
    "deep.yml": ("steps: " + "[\n" * 100_000, "line"),
    "huge.yml": ("say: hello\n" * 100_000, "0.5 MB"),
    "quotes.yml": ('steps:\n- say: "' + "a\n" * 200_000, "line"),
    "word.yml": ("PK\x03\x04", "word processor"),
    "broken.jsonl": ('{"words": []}\n{"words": [', "line 2"),
    "deep.jsonl": ('{"x": ' + "[" * 1_000_000, "line 1"),
    "typed.jsonl": ('{"words": [{"word": 5}]}', "line 1"),
    "level.jsonl": ('{"words": [], "level": 12}', "line 1"),
    "long.txt": ("hello\n" + "go " * 2_000_000, "line 2"),
    "letters.txt": ("a" * 5_000_000, "line 1"),
    "noise.wav": ("RIFF and no more", "not a recording"),
    "list.m3u8": ("#EXTM3U\n#EXTINF:1,\nother.wav\n", "not a recording"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_by_name_within_caps_on_memory_and_time(name):
    text, cause = BAD_FILES[name]
    Path(name).write_text(text)
    command = [BIN / "uptake", "check" if name.endswith(".yml") else "analyze", name]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=capped)
    assert (done.returncode, done.stderr.startswith(name), cause in done.stderr) == (1, True, True), done.stderr[:300]


def test_a_model_file_that_is_cut_short_is_named(tmp_path):
    (tmp_path / "tagger.onnx").write_bytes((WEIGHTS / "tagger.onnx").read_bytes()[:100_000])
    with pytest.raises(ModelUnavailable, match="tagger.onnx is missing or damaged"):
        DisfluencyTagger(tmp_path)


def test_a_folder_that_is_no_vosk_model_is_named(tmp_path):
    assert (
        "is not a whole Vosk model"
        in uptake(
            "doctor", "--microphone=none", "--loudspeaker=none", env={"UPTAKE_VOSK_MODEL": str(tmp_path)}, status=1
        ).stdout
    )


def test_a_voice_that_hangs_is_given_up_and_the_next_line_is_spoken():
    program("espeak-ng")
    voice = Voice("system", timeout_secs=2)
    voice.synthesise("Hello.")
    os.kill(voice._worker.pid, signal.SIGSTOP)
    with pytest.raises(DeviceUnavailable, match="stopped answering"):
        voice.synthesise("Are you there?")
    assert len(voice.synthesise("Good morning.")) > 10_000
    voice.close()


def test_a_full_disk_stops_the_talk_plainly_and_loses_no_answered_turn():
    uptake("talk", "cafe", "--text")

    def no_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    command = [BIN / "uptake", "talk", "cafe", "--text", "--json"]
    done = subprocess.run(
        command, input="What do you have?\n" * 200, capture_output=True, text=True, preexec_fn=no_room
    )
    assert (done.returncode, done.stderr.startswith("The records cannot be read or saved")) == (1, True), done.stderr
    assert json_lines("report")[0]["turns"] == len(done.stdout.splitlines()) - 1 > 0


def test_a_damaged_rasa_model_is_made_again(tmp_path):
    from huggingface_hub.constants import HF_HOME

    env = {"XDG_CACHE_HOME": str(tmp_path), "HF_HOME": HF_HOME}
    uptake("talk", "cafe", "--text", env=env)
    (archive,) = (tmp_path / "uptake").glob("*.tar.gz")
    archive.write_bytes(archive.read_bytes()[:500])
    assert "Certainly, a tea." in uptake("talk", "cafe", "--text", typed="a tea", env=env).stdout
