"""What the tests of the records share: real PostgreSQL and Redis, and talks that were had on other days."""

import lzma
import os
import shutil
import subprocess
import tempfile
import time
from functools import cache
from pathlib import Path

import pytest

from rasa_bot.records import talk_rows
from rasa_bot.records.database import Database
from rasa_bot.records.store import RecordStore, new_sender_id
from tests.helpers import SAMPLES, free_port, need, program, running, talked, wait_for

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
WHOLE = ("I wants a coffee", "I want a coffee", "no thanks", "to go", "by card", "no thanks")
BEGUN = ("a tea",)
STUCK = ("Elephants live in Africa",)


@pytest.fixture(scope="session")
def postgres_port():
    debians = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    initdb, port = need(debians or shutil.which("initdb"), "PostgreSQL"), free_port()
    as_user = {"user": "postgres", "cwd": "/"} if os.geteuid() == 0 else {}  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if as_user:
            shutil.chown(folder, "postgres")
        subprocess.run([initdb, "-N", "-U", "uptake", "-E", "UTF8", folder], check=True, capture_output=True, **as_user)
        tools = Path(initdb).parent
        with running(tools / "postgres", "-F", "-D", folder, "-p", port, "-k", folder, **QUIET, **as_user) as postgres:
            ready = [tools / "pg_isready", "-h", "127.0.0.1", "-p", str(port)]
            wait_for(lambda: subprocess.run(ready, **QUIET).returncode == 0)
            yield port
            postgres.send_signal(2)
            postgres.wait(30)


@pytest.fixture
def redis_port():
    with running(program("redis-server"), "--port", port := free_port(), "--bind", "127.0.0.1", "--save", "", **QUIET):
        yield port


@pytest.fixture
def endpoints(postgres_port, tmp_path):
    """An `endpoints.yml` that names an empty database, or at first one that is not there yet."""
    store = f"type: SQL, dialect: postgresql, url: 127.0.0.1, port: {postgres_port}, username: uptake"
    path = tmp_path / "endpoints.yml"
    path.write_text(f"tracker_store: {{{store}, login_db: postgres, db: school}}\n")
    yield path
    with Database(path).writing() as connection:
        connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")


@pytest.fixture(params=["sqlite", "postgresql"])
def records(request):
    return RecordStore(request.getfixturevalue("endpoints") if request.param == "postgresql" else None)


@cache
def played(turns, roleplay="cafe"):
    return list(talked(roleplay, *turns).records)


def store(records, learner, turns, roleplay="cafe", days_ago=0):
    """A real talk, as if it had been had then. Its id."""
    talk_id, when = new_sender_id(), time.time() - days_ago * 86400
    with records.database.writing() as connection:
        timed = [(when, record) for record in played(turns, roleplay)]
        talk_rows.begin(connection, talk_id, talk_rows.learner_id(connection, learner), timed)
    return talk_id


def old_dump(name):
    path = SAMPLES / name
    return (lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()).decode()


def found_on_disk(home, *texts):
    on_disk = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    return [text for text in texts if text.encode() in on_disk]
