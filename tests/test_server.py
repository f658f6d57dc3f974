"""A real `uptake serve` on loopback: who gets in, and its limits."""

import json
import ssl
from contextlib import ExitStack

import pytest
import requests
import websockets

from benchmarks.client import Client
from tests.helpers import serving

CODES = {"UPTAKE_CLASS_CODE": "bluebird", "UPTAKE_TEACHER_SECRET": "only-the-teacher"}
DRAFT = "steps:\n- say: Hello\n- say: Bye\n  end: true\n"


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("local")) as (_, address):
        yield address


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """As on a network, with HTTPS and codes, though it listens only on loopback."""
    home = tmp_path_factory.mktemp("school")
    with serving(home, "--name", "localhost", env=CODES) as (_, address):
        yield address, str(next(home.glob("certificate-*.pem")))


def entered(school, role, code):
    session = requests.Session()
    session.trust_env, session.verify = False, school[1]
    session.status = session.post(f"{school[0]}/enter", {"role": role, "code": code}).status_code
    return session


def client_of(school, session):
    cookie = "; ".join(f"{name}={value}" for name, value in session.cookies.items())
    return Client(school[0], ssl=ssl.create_default_context(cafile=school[1]), extra_headers={"Cookie": cookie})


def test_by_default_it_listens_on_loopback_only(local):
    assert local.startswith("http://127.0.0.1:")
    assert requests.get(local).headers["Content-Security-Policy"].startswith("default-src 'self'")


@pytest.mark.parametrize("headers", [{"Host": "other.example"}, {"Origin": "http://other.example"}, {"Origin": "null"}])
def test_another_host_or_origin_is_refused(local, headers):
    assert [requests.get(local + path, headers=headers).status_code for path in ("/", "/teacher")] == [403, 403]


def test_another_sites_page_cannot_open_the_websocket(local):
    with pytest.raises(websockets.InvalidStatusCode, match="403"), Client(local, origin="http://other.example"):
        pass


def test_a_learners_slash_is_text_and_a_role_play_is_never_a_path(local):
    with Client(local) as client:
        client.start("cafe")
        turn = client.say('/restart{"a": 1}')
        assert [text for text, _ in turn["heard"]] == ['/restart{"a":', "1}"]
        assert turn["move"] in ("help", "retry", "confirm")  # Each leaves the learner at the step.
        assert "Certainly, a tea." in client.say("a tea")["say"]
    with Client(local) as client:
        assert client.start("../roleplays/cafe.yml") == {"type": "refused", "text": "There is no such role-play."}


@pytest.mark.parametrize(
    ("message", "count", "cause"),
    [("{", 1, "cannot be read"), ('{"type": "listen"}', 60, "too fast"), (bytes(900_000), 4, "too fast")],
    ids=["broken", "messages", "sound"],
)
def test_broken_or_flooding_messages_close_the_talk(local, message, count, cause):
    with Client(local) as client:
        client.start("cafe", rate=16_000)
        client.send(*[message] * count)
        assert cause in client.receive("refused")["text"]


def test_size_and_connections_are_limited(local):
    assert requests.post(f"{local}/teacher/roleplays/cafe/editor/check", b" " * 1_100_000).status_code == 413
    with ExitStack() as stack:
        clients = [stack.enter_context(Client(local)) for _ in range(121)]
        assert "full" in clients[-1].receive("refused")["text"]


def test_on_a_network_each_page_needs_its_code(school):
    stranger, learner = entered(school, "learner", "wrong"), entered(school, "learner", " BlueBird ")
    impostor, teacher = entered(school, "teacher", "bluebird"), entered(school, "teacher", "only-the-teacher")
    paths = ("/", "/teacher", "/teacher/", "/teacher/report.csv", "/teacher/roleplays")
    statuses = [
        [who.get(school[0] + path).status_code for path in paths] for who in (stranger, impostor, learner, teacher)
    ]
    assert statuses == [[401] * 5, [401] * 5, [200, 401, 401, 401, 401], [200] * 5]
    assert learner.post(f"{school[0]}/teacher/roleplays", {"name": "x"}).status_code == 401
    with pytest.raises(websockets.InvalidStatusCode, match="401"), client_of(school, stranger):
        pass


def test_a_learner_cannot_reach_anothers_talk_or_play_a_draft(school):
    session = entered(school, "learner", "bluebird")
    with client_of(school, session) as first:
        first.start("cafe", learner="Mina")
        first.say("a quixotic coffee")
    with client_of(school, session) as second:
        assert "quixotic" not in json.dumps([second.start("cafe", learner="Mina"), second.opened])
    for wanted in (
        {"resume": first.opened["talk"][:-32]},
        {"resume": first.opened["talk"][:-1] + "%"},
        {"draft": DRAFT},
    ):
        with client_of(school, session) as other:
            assert other.start("cafe", **wanted)["type"] == "refused"


def test_guessing_codes_is_slowed(school):
    assert [entered(school, "teacher", str(n)).status for n in range(40)][-1] == 429
