"""Where the records are: SQLite in the user's folder, or the tracker store's database in Rasa's `endpoints.yml`."""

import os
from pathlib import Path
from typing import Any

import msgspec
import sqlalchemy as sql

from components.learner_language.words import BadInput
from components.model_runtime.user_files import home, read_text


def _tracker_store(endpoints: Path) -> dict[str, Any] | None:
    text = os.path.expandvars(read_text(endpoints))
    try:
        found = msgspec.yaml.decode(text, type=dict[str, dict[str, Any] | None] | None) or {}
    except msgspec.MsgspecError as error:
        raise BadInput(f"{endpoints}: {error}") from error
    if (store := found.get("tracker_store")) and str(store.get("type", "")).lower() != "sql":
        raise BadInput(f"{endpoints}: Uptake keeps its records in the database of a tracker store with `type: SQL`.")
    return store


def _address(store: dict[str, Any]) -> Any:
    if "://" in (given := str(store.get("url") or store.get("host") or "")):
        return sql.engine.make_url(given)
    host, _, port = given.partition(":")
    return sql.engine.URL.create(
        store.get("dialect", "sqlite"),
        store.get("username"),
        store.get("password") and str(store["password"]),
        host or None,
        int(port) if port else store.get("port"),
        store.get("db", "rasa.db"),
        store.get("query") or {},
    )


def database_address(endpoints: Path | None) -> tuple[Any, str | None]:
    """With Rasa's `login_db`: the database to connect to first, if ours may have to be made."""
    if endpoints is None or not (store := _tracker_store(endpoints)):
        return sql.engine.URL.create("sqlite", database=str(home() / "records.db")), None
    try:
        address = _address(store)
    except (ValueError, TypeError, sql.exc.ArgumentError) as error:
        raise BadInput(f"{endpoints}: the tracker store's address cannot be read ({error}).") from error
    if address.get_backend_name() not in ("sqlite", "postgresql") or not address.database:
        raise BadInput(f"{endpoints}: the tracker store needs the dialect sqlite or postgresql, and a `db`.")
    return address, store.get("login_db")
