"""The `uptake` command, as a learner runs it."""

import json
import os
import signal
import subprocess
import sys
import wave
from pathlib import Path

import pytest

from audio.files import wav_bytes
from audio.sound import RATE
from tests.helpers import BIN, corpora, json_lines, need, program, recording, running, sound, uptake, without_vosk
from training import speech
from training.corpora import speechocean

ANSWERS = ("No, thank you.", "To take away, please.", "By credit card, please.", "No, thank you.")


def test_a_typed_talk_runs_the_ladder_to_the_end_without_noise():
    typed = ["I wants a coffee", "I wants a coffee", "", "/restart", "no", "go " * 1001, "🙂", *ANSWERS, "never read"]
    done = uptake("talk", "cafe", "--text", "--json", typed="\n".join(typed))
    turns = [json.loads(line) for line in done.stdout.splitlines()]
    assert [turn["move"] for turn in turns] == [
        "continue",
        "prompt",
        "reformulate",
        "confirm",
        "help",
        "retry",
        *["continue"] * 4,
    ]
    assert (turns[0]["heard"], turns[0]["step"], turns[3]["heard"]["fluent"]) == (None, "order", "restart")
    assert [(turn["done"], turn["waited_secs"]) for turn in turns[-2:]] == [(False, None), (True, None)]
    assert done.stderr.splitlines() == ["That turn was not taken: a turn may have 1,000 words, and this one has 1,001."]


def test_with_no_microphone_the_bare_command_says_so_and_carries_on_typed():
    done = uptake("--microphone", "no such device", "--loudspeaker", "none", typed="cafe\na coffee uh no a tea\n")
    assert "You can type your turns instead." in done.stderr
    assert "~a~ ~coffee~ (uh) (no) a tea" in done.stdout
    assert "Certainly, a tea." in done.stdout


@pytest.mark.parametrize("has_vosk", [True, False])
def test_recordings_are_heard_and_answered_aloud(recognisers, tmp_path, has_vosk):
    program("espeak-ng")
    clips = [
        recording(tmp_path / f"{i}.wav", text) for i, text in enumerate(("I would like a coffee, please.", *ANSWERS))
    ]
    done = uptake(
        "talk", "cafe", "--json", "--say-to", "said", "--audio", *clips, env={} if has_vosk else without_vosk(tmp_path)
    )
    turns = [json.loads(line) for line in done.stdout.splitlines()]
    assert ([turn["move"] for turn in turns], turns[-1]["done"]) == (["continue"] * 6, True)
    assert done.stderr.count("Moonshine is listening alone") == (not has_vosk)
    assert len(replies := sorted(Path("said").iterdir())) == 6
    for path in replies:
        with wave.open(str(path)) as reply:
            assert reply.getnframes() > reply.getframerate()


def test_real_learners_recordings_are_heard_and_lead_to_the_end(recognisers):
    clips = [path for path, _ in speechocean.clips(corpora(), "dev")[::7]]
    turns = json_lines("talk", "cafe", "--audio", *clips, "--loudspeaker", "none")
    assert turns[-1]["done"]
    assert sum(len(turn["heard"]["words"]) for turn in turns[1:]) > 3 * len(turns)


@pytest.fixture
def room(tmp_path):
    """A PulseAudio null sink as both loudspeaker and microphone: the tutor's own voice comes back to it."""
    (tmp_path / ".asoundrc").write_text("pcm.!default { type pulse }\nctl.!default { type pulse }\n")
    env = {"PULSE_SERVER": f"unix:{tmp_path}/pulse", "PULSE_RUNTIME_PATH": str(tmp_path), "HOME": str(tmp_path)}
    modules = [
        "module-null-sink sink_name=room rate=48000",
        f"module-native-protocol-unix auth-anonymous=1 socket={tmp_path}/pulse",
    ]
    command = [program("pulseaudio"), "-n", "--exit-idle-time=-1", *(f"--load={module}" for module in modules)]
    with running(*command, env=os.environ | env, stderr=subprocess.DEVNULL) as server:
        from huggingface_hub.constants import HF_HOME

        from tests.helpers import wait_for

        wait_for((tmp_path / "pulse").exists)
        yield server, os.environ | env | {"HF_HOME": HF_HOME, "XDG_CACHE_HOME": str(Path.home() / ".cache")}


def test_a_talk_through_real_devices_reaches_the_end_and_the_tutor_never_hears_itself(recognisers, room, tmp_path):
    program("espeak-ng")
    from audio.voice import VOICE_RATE, Voice

    voice, (_, env), turns = Voice(), room, []
    Path("short.yml").write_text(
        "choices:\n  drink: [a coffee, a tea]\nsteps:\n- say: Coffee or tea?\n  answers:\n"
        "  - examples: ['I want {drink}']\n    reply: One moment.\n- say: Why?\n- say: Here is {drink}.\n  end: true\n"
    )
    with running(
        BIN / "uptake", "talk", "short.yml", "--json", env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as tutor:
        for text in ("I would like a coffee, please.", "Because I am very tired today.", None):
            turns.append(json.loads(tutor.stdout.readline()))
            if text:
                tutors_line_secs = len(voice.synthesise(turns[-1]["say"])) / VOICE_RATE
                (tmp_path / "turn.wav").write_bytes(wav_bytes(sound(tutors_line_secs + 3, text), RATE))
                subprocess.run([program("paplay"), tmp_path / "turn.wav"], env=env, check=True)
        assert tutor.wait(60) == 0
    voice.close()
    assert [turn["heard"]["fluent"] for turn in turns[1:]] == [
        "i would like a coffee please",
        "because i am very tired today",
    ]
    assert "Here is a coffee." in turns[-1]["say"]


def test_when_the_microphone_goes_the_talk_carries_on_typed(recognisers, room):
    server, env = room
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with running(
        BIN / "uptake", "talk", "cafe", "--json", "--loudspeaker", "none", env=env, text=True, **pipes
    ) as tutor:
        tutor.stdout.readline()
        server.kill()
        assert any("You can type your turns instead." in line for line in tutor.stderr)
        assert "Certainly, a tea." in tutor.communicate("a tea\n", 60)[0]


def test_the_doctor_names_a_cure_for_what_is_wrong(recognisers, room):
    report = uptake("doctor", env=room[1], status=1).stdout
    assert "is silent. Unmute it" in report
    assert all(f"ok      {part}" in report for part in ("Voice", "Vosk", "Models", "Records"))


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_talk_that_is_stopped_keeps_its_turns(stop):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A suite that runs in the background ignores Ctrl-C, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with running(BIN / "uptake", "talk", "cafe", "--text", "--json", "--learner", "Mina", text=True, **pipes) as tutor:
        print("a tea\nno thanks", file=tutor.stdin, flush=True)
        for _ in range(3):
            tutor.stdout.readline()
        tutor.send_signal(stop)
        tutor.wait(30)
        assert "Traceback" not in tutor.stderr.read()
    assert [(row["learner"], row["turns"]) for row in json_lines("report")] == [("Mina", 2)]


def test_two_tutors_can_run_at_once_from_the_first_start():
    command = [BIN / "uptake", "talk", "cafe", "--text", "--learner"]
    tutors = [subprocess.Popen([*command, name], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) for name in "AB"]
    for tutor in tutors:
        tutor.stdin.write("\n".join(["a tea", *ANSWERS]).encode())
        tutor.stdin.close()
    assert [tutor.wait(200) for tutor in tutors] == [0, 0]
    assert [row["turns"] for row in json_lines("report")] == [5, 5]


def test_a_lesson_opens_no_connection(recognisers, tmp_path):
    """strace sees the native libraries' calls too."""
    clip = recording(tmp_path / "turn.wav", "I would like a coffee, please.")
    trace = [
        program("strace"),
        "-f",
        "-qq",
        "--seccomp-bpf",
        "-e",
        "trace=connect,sendto,sendmsg,execve",
        "-o",
        "calls",
    ]
    subprocess.run(
        [*trace, BIN / "uptake", "talk", "cafe", "--audio", clip, "--say-to", "said"], check=True, capture_output=True
    )
    calls = Path("calls").read_text()
    assert "execve" in calls
    assert "AF_INET" not in calls


def test_analyze_takes_text_json_and_recordings_in_order(recognisers, tmp_path):
    Path("a.txt").write_text("She go, uh, she goes to work.\r\n\r\nHello\r\n", encoding="utf-16")
    Path("b.jsonl").write_text('{"words": [{"word": "Hi", "start": 0.1, "end": 0.4}], "level": null}\n')
    Path("c.wav").write_bytes(wav_bytes(speech.silence(1), RATE))
    first, *rest = json_lines("analyze", "a.txt", "b.jsonl", "c.wav", "-", typed="I wants tea")
    assert first["repairs"] == [{"start": 0, "onset": 3, "kind": "correction"}]
    assert [row["fluent"] for row in rest] == ["hello", "Hi", "", "i wants tea"]
    assert (rest[1]["words"][0]["start"], rest[3]["errors"][0]["raise"]) == (0.1, True)


def test_the_light_commands_do_not_import_rasa():
    modules = (
        f"rasa_bot.{name}"
        for name in ("cli.main", "cli.analyze", "cli.doctor", "cli.records", "cli.trying", "authoring.advice")
    )
    code = f"import sys, {', '.join(modules)}; sys.exit('rasa' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_natural_voice_speaks_at_the_rate_asked():
    from audio.voice import Voice
    from audio.voice_worker import has_natural_voice

    need(has_natural_voice(), "the natural-voice extra")
    voice = Voice("natural")
    usual, slow = (len(voice.synthesise("Good morning! What can I get you?", speed)) for speed in (1.0, 0.6))
    voice.close()
    assert slow > 1.2 * usual > 20_000
