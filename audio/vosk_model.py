"""Finding, fetching and loading Vosk's model."""

import os
import shutil
import tempfile
import urllib.request
import zipfile
from functools import cache
from http.client import HTTPException
from pathlib import Path

import rich.progress
import vosk
from platformdirs import user_cache_path
from rich.console import Console

from components.model_runtime.sessions import ModelUnavailable

NAME = "vosk-model-small-en-us-0.15"
ADDRESS = f"{vosk.MODEL_PRE_URL}{NAME}.zip"
TIMEOUT_SECS = 15


def download(address: str, folder: Path) -> None:
    """The folder appears only when whole. Vosk's own downloader unpacks in place, and can leave half a model."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        archive = Path(scratch) / "model.zip"
        with urllib.request.urlopen(address, timeout=TIMEOUT_SECS) as response, archive.open("wb") as file:
            size, console = int(response.headers.get("Content-Length", 40e6)), Console(stderr=True)
            with rich.progress.wrap_file(
                response, size, description="Fetching Vosk's model", console=console
            ) as source:
                shutil.copyfileobj(source, file)
        with zipfile.ZipFile(archive) as model:
            model.extractall(scratch)
        (Path(scratch) / folder.name).rename(folder)


def installed() -> Path | None:
    if named := os.environ.get("UPTAKE_VOSK_MODEL"):
        return Path(named).expanduser()
    places = (user_cache_path("uptake") / NAME, Path.home() / ".cache" / "vosk" / NAME)
    return next((place for place in places if (place / "am").is_dir()), None)


def find(retry: bool = False) -> Path | None:
    """The model's folder, or None if there is none to be had. After one failure we stay offline, unless `retry`."""
    if found := installed():
        return found
    folder = user_cache_path("uptake") / NAME
    failed = folder.parent / "vosk-download-failed"
    if failed.exists() and not retry:
        return None
    try:
        download(ADDRESS, folder)
    except (OSError, HTTPException, zipfile.BadZipFile):
        failed.touch()
        return None
    return folder


@cache
def load(folder: Path) -> vosk.Model:
    """Once for a process: the recognisers and the checking of role-plays share it."""
    vosk.SetLogLevel(-2)
    try:
        return vosk.Model(str(folder))
    except Exception as error:  # Vosk raises the base class.
        raise ModelUnavailable(
            f"{folder} is not a whole Vosk model. Point UPTAKE_VOSK_MODEL at an unpacked model's folder, "
            "or unset it and delete the damaged folder to have one fetched."
        ) from error
