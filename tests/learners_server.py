"""Fixtures for the tests of the learner's page and its WebSocket, which share one server."""

import signal
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from tests.helpers import program, serving
from tests.sound_server import sound_server

# Its lines are short, since a test has to listen to them.
SHORT = """title: Quick
choices:
  drink: [a coffee, a tea]
steps:
- say: Hello!
  goal: Order a drink
  answers:
  - examples: ["I would like {drink}, please."]
    reply: OK, {drink}.
- say: Why?
- say: Bye!
  end: true
"""


@contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


@pytest.fixture(scope="session", name="server")
def learners_server(recognisers, tmp_path_factory):
    """It listens to one learner at a time."""
    program("espeak-ng")
    home = tmp_path_factory.mktemp("learners")
    (home / "roleplays").mkdir()
    (home / "roleplays" / "quick.yml").write_text(SHORT)
    with serving(home, env={"UPTAKE_SPEAKERS": "1"}) as (process, address):
        yield SimpleNamespace(process=process, address=address, home=home)


@pytest.fixture(scope="session")
def room(tmp_path_factory):
    with sound_server(tmp_path_factory.mktemp("room")) as room:
        yield room
