"""Who may come in. On loopback, anyone on this machine; on a network, those with the class code or the secret."""

import hmac
import ipaddress
import os
import secrets
import socket
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal
from urllib.parse import urlsplit

import msgspec
from filelock import FileLock

from components.learner_language.words import BadInput
from components.model_runtime.user_files import home
from rasa_bot.web.limits import WRONG_CODE_BURST, WRONG_CODES_PER_MINUTE, Allowance

Role = Literal["learner", "teacher"]
COOKIE = "__Host-uptake"
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
EASY_TO_READ = "abcdefghjkmnpqrstuvwxyz23456789"
MIN_CLASS_CODE, MIN_TEACHER_SECRET = 6, 12


class Codes(msgspec.Struct, frozen=True):
    learner: str
    teacher: str
    signing_key: str


def is_loopback(host: str) -> bool:
    return all(ipaddress.ip_address(found[4][0]).is_loopback for found in socket.getaddrinfo(host, None))


def _code(length: int) -> str:
    return "".join(secrets.choice(EASY_TO_READ) for _ in range(length))


def load_codes() -> Codes:
    """Made once and kept, so that every process and every restart shares them. The environment overrides them."""
    path = home() / "codes.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        path.touch(0o600)
        if not path.stat().st_size:
            path.write_bytes(msgspec.json.encode(Codes(_code(8), _code(20), secrets.token_hex())))
    try:
        kept = msgspec.json.decode(path.read_bytes(), type=Codes)
    except msgspec.MsgspecError as error:
        raise BadInput(f"{path} is damaged. Delete it to have new codes made.") from error
    learner = os.environ.get("UPTAKE_CLASS_CODE", kept.learner).strip().lower()
    teacher = os.environ.get("UPTAKE_TEACHER_SECRET", kept.teacher).strip()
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
    def __init__(self, names: Sequence[str], codes: Codes | None) -> None:
        """Without `codes`, the server is on loopback."""
        self._names, self._codes = {name.lower() for name in (*LOOPBACK_NAMES, *names)}, codes
        self.wrong_codes = lru_cache(maxsize=10_000)(lambda _: Allowance(WRONG_CODES_PER_MINUTE / 60, WRONG_CODE_BURST))

    def is_ours(self, host: str, origin: str | None) -> bool:
        """Another site's page must not reach us, neither directly nor by pointing its own name at our address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        known = name in self._names or (self._codes is not None and _is_address(name))
        return known and origin in (None, f"{'https' if self._codes else 'http'}://{host}")

    def _cookie(self, role: Role) -> str:
        """Changing a code shuts out everyone who came in with the old one."""
        assert self._codes
        signed = f"{role}:{getattr(self._codes, role)}"
        return hmac.new(self._codes.signing_key.encode(), signed.encode(), "sha256").hexdigest()

    def role_of(self, cookie: str) -> Role | None:
        if self._codes is None or _same(cookie, self._cookie("teacher")):
            return "teacher"
        return "learner" if _same(cookie, self._cookie("learner")) else None

    def cookie_for(self, role: Role, code: str) -> str | None:
        code = code.strip() if role == "teacher" else code.strip().lower()
        return self._cookie(role) if self._codes and _same(code, getattr(self._codes, role)) else None
