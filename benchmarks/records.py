"""Time a term's records: their migration, the teacher's pages, and a learner who talks meanwhile.

The records are copies of one real typed talk in format 1, with every event that Rasa stored for it.
"""

import argparse
import contextlib
import lzma
import os
import shutil
import sqlite3
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import numpy as np
import psutil
import requests

from benchmarks import live
from benchmarks.client import Client
from rasa_bot.authoring import catalogue
from rasa_bot.records import classes
from rasa_bot.records.store import RecordStore

SAMPLE = Path(__file__).parents[1] / "tests" / "data" / "records-with-practice.sql.xz"
SAMPLE_LEARNER, SAMPLE_TURNS, SAMPLE_ROLEPLAY = "O'Brien", 9, "cafe"
LEARNERS, ROLEPLAYS, WEEKS = 30, 50, 12
QUESTIONS = 100


def write_format_1(path: Path, turns: int) -> None:
    """Spread over the learners and the weeks. No two talks have the same answer that was not understood."""
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.executescript(lzma.decompress(SAMPLE.read_bytes()).decode())
        first = "SELECT sender_id FROM events ORDER BY id LIMIT 1"
        columns = "type_name, intent_name, action_name, data"
        events = database.execute(f"SELECT {columns} FROM events WHERE sender_id = ({first}) ORDER BY id").fetchall()
        database.execute("DELETE FROM events")
        talks = turns // SAMPLE_TURNS
        for talk in range(talks):
            name, sender = f"Learner {talk % LEARNERS}", f"uptake-{talk % LEARNERS:020x}-{os.urandom(16).hex()}"
            when = time.time() - WEEKS * 7 * 86400 * (1 - talk / talks)
            rows = (
                (sender, when, *event, data.replace(SAMPLE_LEARNER, name).replace("Africa", f"Africa{talk}"))
                for *event, data in events
            )
            database.executemany(f"INSERT INTO events (sender_id, timestamp, {columns}) VALUES (?,?,?,?,?,?)", rows)


def _disk(home: Path) -> int:
    return sum(path.stat().st_size for path in home.glob("records.db*"))


def migrate(home: Path, turns: int) -> None:
    write_format_1(home / "records.db", turns)
    before, began = _disk(home), (time.perf_counter(), time.process_time())
    database = RecordStore().database
    print(f"migration: {time.perf_counter() - began[0]:.0f} s, {time.process_time() - began[1]:.0f} s of processor")
    print(f"disk for a typed turn: {_disk(home) / turns / 1000:.2f} kB, and {before / turns / 1000:.1f} kB in format 1")
    class_id = classes.create(database, "7B")
    classes.enrol(database, class_id, [f"Learner {number}" for number in range(LEARNERS)])
    for week in range(WEEKS):
        starts = date.today() - timedelta(weeks=week)
        classes.assign(database, class_id, SAMPLE_ROLEPLAY, "At the café", starts, starts + timedelta(6))


def add_roleplays() -> None:
    """Copies of the built-in ones, and a long one."""
    built_in = sorted(catalogue.BUILT_IN.glob("*.yml"))
    catalogue.own_folder().mkdir()
    for number in range(ROLEPLAYS - len(built_in) - 1):
        shutil.copy(built_in[number % len(built_in)], catalogue.own_folder() / f"copy{number}.yml")
    (catalogue.own_folder() / "long.yml").write_text(live.questions(QUESTIONS))


def _processor_secs(pid: int) -> float:
    return sum(psutil.Process(pid).cpu_times()[:2])


def _megabytes(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 1e6


def _get(url: str, times: int = 1) -> None:
    for _ in range(times):
        requests.get(url).raise_for_status()


def pages(address: str, pid: int) -> None:
    _get(address)
    began = _processor_secs(pid)
    with ThreadPoolExecutor(LEARNERS) as pool:
        list(pool.map(_get, [address] * LEARNERS))
    print(f"{LEARNERS} front pages, with {ROLEPLAYS} role-plays: {_processor_secs(pid) - began:.2f} s of processor")
    for path in ("/teacher", "/teacher/classes/1", "/teacher/report.xlsx?class=7B", "/teacher?learner=Learner 1"):
        secs, memory, began = [], _megabytes(pid), _processor_secs(pid)
        for _ in range(5):
            secs.append(requests.get(address + path).elapsed.total_seconds())
        used, grown = (_processor_secs(pid) - began) / len(secs), _megabytes(pid) - memory
        print(f"{path}: {np.median(secs):.2f} s, {used:.2f} s of processor, {grown:.0f} MB more after five")


def _turns(address: str, roleplay: str, texts: Iterable[str]) -> Generator[float, None, None]:
    """Seconds from each typed turn to its reply. They keep within the server's rate."""
    with Client(address) as client:
        client.start(roleplay, learner="Talking")
        for text in texts:
            began = time.perf_counter()
            assert client.say(text)["type"] == "turn"
            yield time.perf_counter() - began
            time.sleep(0.2)


def _meanwhile(address: str, what: str, work: Callable[[], object]) -> None:
    worker, secs = threading.Thread(target=work), []
    # No two are alike, or they would be answered from a cache.
    texts = (f"I would like {np.random.randint(10**4)} apples." for _ in range(QUESTIONS))
    with contextlib.closing(_turns(address, "long", texts)) as turns:
        next(turns)
        worker.start()
        for turn_secs in turns:
            secs.append(turn_secs)
            if not worker.is_alive():
                break
    worker.join()
    print(f"a turn {what}: {1000 * np.median(secs):.0f} ms median, {1000 * max(secs):.0f} ms at most, of {len(secs)}")


def talking(address: str, pid: int) -> None:
    def delete() -> None:
        for number in range(3):
            form = {"learner": f"Learner {number}", "sure": "yes"}
            requests.post(f"{address}/teacher/learners/delete", form, allow_redirects=False).raise_for_status()

    _meanwhile(address, "alone", lambda: time.sleep(6))
    for path in ("/teacher", "/teacher/report.xlsx?learner=Learner 1"):
        _meanwhile(address, f"during {path}", partial(_get, address + path, 8))
    _meanwhile(address, "while three learners are deleted", delete)
    used = np.diff([_processor_secs(pid) for _ in _turns(address, SAMPLE_ROLEPLAY, ["What do you have?"] * 301)])
    print(f"a talk's turns 251 to 300, against 1 to 50: {used[-50:].sum() / used[:50].sum():.2f} of the processor time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=144_000)
    with tempfile.TemporaryDirectory() as os.environ["UPTAKE_HOME"]:
        migrate(Path(os.environ["UPTAKE_HOME"]), parser.parse_args().turns)
        add_roleplays()
        with live.serving() as (address, pid):
            pages(address, pid)
            talking(address, pid)


if __name__ == "__main__":
    main()
