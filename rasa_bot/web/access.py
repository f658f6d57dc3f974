"""Who may come in, and as whom.

On a network everyone needs a code. On loopback nobody does, except the teacher once they have set a secret.
"""

import hmac
import ipaddress
import os
import secrets
import socket
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from urllib.parse import urlsplit

import msgspec
from filelock import FileLock

from components.learner_language.words import BadInput
from components.model_runtime.user_files import home
from rasa_bot.records import codes as kept_codes
from rasa_bot.records.codes import MIN_TEACHER_SECRET, random_code
from rasa_bot.records.database import Database
from rasa_bot.records.names import name_key
from rasa_bot.web.limits import WRONG_CODE_BURST, WRONG_CODES_PER_MINUTE, Allowance

Role = Literal["learner", "teacher"]
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
MIN_CLASS_CODE = 6
SECRET_VARIABLE = "UPTAKE_TEACHER_SECRET"


class Codes(msgspec.Struct, frozen=True):
    learner: str
    teacher: str
    signing_key: str


@dataclass(frozen=True)
class Visitor:
    role: Role | None
    learner: str | None = None
    """Whose personal code they gave."""


def is_loopback(host: str) -> bool:
    return all(ipaddress.ip_address(found[4][0]).is_loopback for found in socket.getaddrinfo(host, None))


def load_codes() -> Codes:
    """Made once and kept, so that every process and every restart shares them. The environment overrides them."""
    path = home() / "codes.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        path.touch(0o600)
        if not path.stat().st_size:
            path.write_bytes(msgspec.json.encode(Codes(random_code(8), random_code(20), secrets.token_hex())))
    try:
        kept = msgspec.json.decode(path.read_bytes(), type=Codes)
    except msgspec.MsgspecError as error:
        raise BadInput(f"{path} is damaged. Delete it to have new codes made.") from error
    learner = os.environ.get("UPTAKE_CLASS_CODE", kept.learner).strip().lower()
    teacher = os.environ.get(SECRET_VARIABLE, kept.teacher).strip()
    if len(learner) < MIN_CLASS_CODE or len(teacher) < MIN_TEACHER_SECRET or learner == teacher.lower():
        raise BadInput(
            f"The class code needs {MIN_CLASS_CODE} characters or more, the teacher's secret {MIN_TEACHER_SECRET}, "
            "and they must differ."
        )
    return Codes(learner, teacher, kept.signing_key)


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode())


def _is_address(name: str) -> bool:
    try:
        return bool(ipaddress.ip_address(name))
    except ValueError:
        return False


class AccessControl:
    """All but `is_ours` may read the records, and so belong in a thread."""

    def __init__(self, names: Sequence[str], codes: Codes | None, database: Database) -> None:
        """Without `codes`, the server is on loopback."""
        self._names, self._codes, self._database = {name.lower() for name in (*LOOPBACK_NAMES, *names)}, codes, database
        self.wrong_codes = lru_cache(maxsize=10_000)(lambda _: Allowance(WRONG_CODES_PER_MINUTE / 60, WRONG_CODE_BURST))
        self.on_network = codes is not None
        self.cookie_name = "__Host-uptake" if self.on_network else "uptake"

    def is_ours(self, host: str, origin: str | None) -> bool:
        """Another site's page must not reach us, neither directly nor by pointing its own name at our address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        known = name in self._names or (self.on_network and _is_address(name))
        return known and origin in (None, f"{'https' if self.on_network else 'http'}://{host}")

    def _class_cookie(self) -> str:
        """Changing the code shuts out everyone who came in with the old one."""
        assert self._codes
        return hmac.new(
            self._codes.signing_key.encode(), f"learner:{self._codes.learner}".encode(), "sha256"
        ).hexdigest()

    def _token(self, cookie: str) -> str:
        """A teacher's holds the server's secret, so changing that signs them out too."""
        return f"{cookie} {self._codes.teacher}" if self._codes and cookie.startswith("teacher.") else cookie

    def visitor(self, cookie: str) -> Visitor:
        if self.on_network and _same(cookie, self._class_cookie()):
            return Visitor("learner")
        if cookie and (found := kept_codes.signed_in(self._database, self._token(cookie))):
            return Visitor("teacher" if found.learner is None else "learner", found.learner)
        if self.on_network:
            return Visitor(None)
        return Visitor("learner" if kept_codes.has_secret(self._database) else "teacher")

    def may_act_as(self, visitor: Visitor, name: str) -> bool:
        """On a network, a name that has a personal code is only for the one who gave it."""
        if visitor.learner is not None:
            return name_key(name) == name_key(visitor.learner)
        return visitor.role == "teacher" or not self.on_network or not kept_codes.has_code(self._database, name)

    def server_secret(self) -> str | None:
        """One that the teacher sets in the page takes the place of the one that was made, but not of the variable's."""
        if self._codes and (SECRET_VARIABLE in os.environ or not kept_codes.has_secret(self._database)):
            return self._codes.teacher
        return None

    def is_teachers_secret(self, given: str) -> bool:
        right = self.server_secret()
        return bool(right and _same(given.strip(), right)) or kept_codes.is_secret(self._database, given)

    def new_teacher_cookie(self) -> str:
        cookie = f"teacher.{secrets.token_urlsafe()}"
        kept_codes.sign_in(self._database, self._token(cookie))
        return cookie

    def cookie_for(self, role: Role, code: str) -> str | None:
        if role == "teacher":
            return self.new_teacher_cookie() if self.is_teachers_secret(code) else None
        if self._codes and _same(code.strip().lower(), self._codes.learner):
            return self._class_cookie()
        cookie = f"learner.{secrets.token_urlsafe()}"
        return cookie if kept_codes.sign_in(self._database, cookie, code) else None

    def sign_out(self, cookie: str) -> None:
        kept_codes.sign_out(self._database, self._token(cookie))
