"""Many learners speaking at once to one server: how late its replies are, what that costs, and who is told to wait."""

import argparse
import asyncio
import json
import os
import random
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import psutil
import soxr
from websockets.legacy.client import connect

from audio.sound import RATE, pcm
from benchmarks import live
from benchmarks.turns import cases
from training import speech

BROWSER_RATE, CHUNK_SECS = 48_000, 0.05
CHUNK_BYTES = 2 * round(BROWSER_RATE * CHUNK_SECS)
SPEAKING_SHARE, THINKING_SECS, ASK_AGAIN_SECS = 0.4, 1.0, 3.0
ROOM_NOISE = 10 ** (-60 / 20)


@dataclass(frozen=True)
class SpokenTurn:
    sound: bytes
    """A moment's thought, the words, and then the room alone for longer than the tutor ever waits."""
    speech_secs: float


@dataclass
class Tally:
    late_secs: list[float] = field(default_factory=list)
    """From the last word to the reply's sound, less the wait that the turn-taker chose."""
    told_after_secs: list[float] = field(default_factory=list)
    """For each learner who had to queue: from asking to speak to being told."""
    speech_secs: float = 0.0


def spoken_turns(count: int, seed: int) -> list[SpokenTurn]:
    """Good English and bad, since an error is checked against the sound."""
    turns = []
    for text in random.Random(seed).sample([case.text for case in cases("test") if len(case.text.split()) > 4], count):
        words = speech.speak(text, "rms", Path("runs/speech"))
        loud = np.flatnonzero(np.abs(words) > 0.01)
        whole = np.concatenate([speech.silence(THINKING_SECS), words[loud[0] : loud[-1]], speech.silence(8)])
        sound = soxr.resample(whole + speech.noise(len(whole), ROOM_NOISE), RATE, BROWSER_RATE)
        turns.append(SpokenTurn(pcm(sound), (loud[-1] - loud[0]) / RATE))
    return turns


async def _next(socket: Any, *types: str) -> dict[str, Any]:
    while True:
        data = await socket.recv()
        message: dict[str, Any] = {"type": "speech"} if isinstance(data, bytes) else json.loads(data)
        if message["type"] == "refused":
            raise RuntimeError(message["text"])
        if message["type"] in types:
            return message


async def _stream(socket: Any, sound: bytes, began: float) -> None:
    for number, at in enumerate(range(0, len(sound), CHUNK_BYTES), 1):
        await asyncio.sleep(began + number * CHUNK_SECS - time.monotonic())
        await socket.send(sound[at : at + CHUNK_BYTES])


async def _take_the_floor(socket: Any) -> float | None:
    """Asks as the page does, until it may speak. If it had to queue, how soon it was told."""
    asked, told_after = time.monotonic(), None
    while True:
        await socket.send('{"type": "listen"}')
        if (await _next(socket, "hearing", "notice"))["type"] == "hearing":
            return told_after
        told_after = told_after or time.monotonic() - asked
        await asyncio.sleep(ASK_AGAIN_SECS)


async def _learner(address: str, turns: Sequence[SpokenTurn], tally: Tally) -> None:
    await asyncio.sleep(random.uniform(0, 5))
    start = {"type": "start", "roleplay": "questions", "draft": live.questions(len(turns)), "rate": BROWSER_RATE}
    async with connect(f"ws{address[4:]}/webhooks/uptake/talk", max_size=None, compression=None) as socket:
        await socket.send(json.dumps(start))
        await _next(socket, "speech")
        queued = []
        for turn in turns:
            queued.append(await _take_the_floor(socket))
            streaming = asyncio.create_task(_stream(socket, turn.sound, began := time.monotonic()))
            reply = await asyncio.wait_for(_next(socket, "turn"), 120)
            streaming.cancel()
            await _next(socket, "speech")
            tally.late_secs.append(time.monotonic() - began - THINKING_SECS - turn.speech_secs - reply["waited_secs"])
            tally.speech_secs += turn.speech_secs
            if reply["done"]:
                break
            await asyncio.sleep(began + turn.speech_secs / SPEAKING_SHARE - time.monotonic())
    tally.told_after_secs += [secs for secs in queued if secs][:1]


def _processor_secs(server: psutil.Process) -> np.ndarray:
    """Used so far by the server with its voice, its event loop, this program, and the whole machine."""
    loop, machine = min(server.threads(), key=lambda thread: thread.id), psutil.cpu_times()
    served = sum(sum(process.cpu_times()[:4]) for process in (server, *server.children(recursive=True)))
    return np.array(
        [served, loop.user_time + loop.system_time, time.process_time(), machine.user + machine.nice + machine.system]
    )


def measure(address: str, server: psutil.Process, learners: int, count: int, seed: int) -> dict[str, str]:
    tally, turns = Tally(), [spoken_turns(count, seed + learner) for learner in range(learners)]

    async def all_at_once() -> None:
        await asyncio.gather(*(_learner(address, own, tally) for own in turns))

    before, began = _processor_secs(server), time.monotonic()
    asyncio.run(all_at_once())
    (served, loop, own, machine), secs = _processor_secs(server) - before, time.monotonic() - began
    late, told = np.percentile(tally.late_secs, [50, 95, 100]), tally.told_after_secs
    return {
        f"{len(tally.late_secs)} replies, late by": "{:.2f} s median, {:.2f} s for 95%, {:.2f} s at most".format(*late),
        "told to wait": f"{len(told)}, within {max(told):.2f} s" if told else "nobody",
        "processor seconds for a second of speech": f"{served / tally.speech_secs:.3f}",
        "of those, on the event loop": f"{loop / tally.speech_secs:.3f}",
        "cores used by the server": f"{served / secs:.2f}",
        "cores used by the simulated learners": f"{own / secs:.2f}",
        "cores used by other programs": f"{max(0, machine - served - own) / secs:.2f}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("learners", type=int, nargs="*", default=[1, 12, 40], help="how many, for each run")
    parser.add_argument("--turns", type=int, default=10, help="of each learner")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["UPTAKE_HOME"], live.serving() as (address, pid):
        measure(address, psutil.Process(pid), 1, 2, seed=-1)  # The first turns are slow.
        for run, learners in enumerate(options.learners):
            print(f"{learners} speaking")
            for name, figure in measure(address, psutil.Process(pid), learners, options.turns, 1000 * run).items():
                print(f"  {name}: {figure}", flush=True)


if __name__ == "__main__":
    main()
