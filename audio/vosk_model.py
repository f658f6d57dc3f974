"""Finding, fetching and loading Vosk's model."""

import contextlib
import os
import tempfile
from functools import cache
from pathlib import Path

import pooch
import vosk
from platformdirs import user_cache_path

from components.model_runtime.sessions import ModelUnavailable

NAME = "vosk-model-small-en-us-0.15"
ADDRESS = f"{vosk.MODEL_PRE_URL}{NAME}.zip"
SHA256 = "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"
CONNECT_SECS, READ_SECS = 3, 15


def download(address: str, sha256: str, folder: Path) -> None:
    """The folder appears only when whole. Vosk's own downloader unpacks in place, and can leave half a model."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    pooch.get_logger().setLevel("WARNING")
    fetching = pooch.HTTPDownloader(progressbar=True, timeout=(CONNECT_SECS, READ_SECS))
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        pooch.retrieve(address, sha256, "model.zip", scratch, pooch.Unzip(extract_dir="unpacked"), fetching)
        (Path(scratch) / "unpacked" / folder.name).rename(folder)


def installed() -> Path | None:
    if named := os.environ.get("UPTAKE_VOSK_MODEL"):
        return Path(named).expanduser()
    places = (user_cache_path("uptake") / NAME, Path.home() / ".cache" / "vosk" / NAME)
    return next((place for place in places if (place / "am").is_dir()), None)


def find() -> Path | None:
    """The model's folder, or None if there is none to be had this time."""
    if not installed():
        with contextlib.suppress(OSError, ValueError):  # The second is a wrong checksum.
            download(ADDRESS, SHA256, user_cache_path("uptake") / NAME)
    return installed()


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
