import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

os.environ["RASA_TELEMETRY_ENABLED"] = "false"
os.environ["UPTAKE_VOICE"] = "system"

pytest_plugins = ["tests.learners_server", "tests.stored_talks"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's records or role-plays."""
    monkeypatch.setenv("UPTAKE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def recognisers():
    from audio import vosk_model
    from rasa_bot.conversation.hearing import Recognisers
    from tests.helpers import need

    need(vosk_model.installed(), "a Vosk model (UPTAKE_VOSK_MODEL)")
    return Recognisers.load()
