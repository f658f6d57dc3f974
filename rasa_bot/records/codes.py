"""Personal codes, the teacher's secret, and who is signed in. They are in the database, so all processes share them."""

import hashlib
import hmac
import re
import secrets
import time
import unicodedata
from dataclasses import dataclass

import sqlalchemy as sql

from components.learner_language.words import BadInput
from rasa_bot.records import learners as known_learners
from rasa_bot.records.database import Database, read_value, write_value
from rasa_bot.records.names import name_key
from rasa_bot.records.tables import learners, sign_ins

EASY_TO_READ = "abcdefghjkmnpqrstuvwxyz23456789"
PERSONAL_CODE_LETTERS, MIN_TEACHER_SECRET = 8, 12
TEACHER_HOURS, LEARNER_HOURS = 12, 30 * 24
SECRET = "teacher's secret"


@dataclass(frozen=True)
class SignIn:
    learner: str | None
    """None for the teacher."""


def random_code(length: int) -> str:
    return "".join(secrets.choice(EASY_TO_READ) for _ in range(length))


def new_personal_code() -> str:
    return random_code(PERSONAL_CODE_LETTERS)


def renew_code(database: Database, name: str) -> None:
    """The old code stops working, also in the browsers where it was given."""
    with database.writing() as connection:
        if (learner := known_learners.find(connection, name)).code is None:
            raise BadInput(f"{learner.name} is in no class, and so has no code.")
        connection.execute(learners.update().where(learners.c.id == learner.id), {"code": new_personal_code()})
        connection.execute(sign_ins.delete().where(sign_ins.c.learner_id == learner.id))


def has_code(database: Database, name: str) -> bool:
    with database.reading() as connection:
        return bool(connection.scalar(sql.select(learners.c.code).where(learners.c.key == name_key(name))))


def _hashed(secret: str, salt: str) -> str:
    typed = unicodedata.normalize("NFKC", secret.strip()).encode(errors="replace")
    return hashlib.scrypt(typed, salt=salt.encode(), n=2**14, r=8, p=5).hex()


def check_new_secret(secret: str) -> None:
    if len(secret.strip()) < MIN_TEACHER_SECRET:
        raise BadInput(f"The secret needs {MIN_TEACHER_SECRET} characters or more. A few words will do.")


def set_secret(database: Database, secret: str) -> None:
    """Only its hash is kept. Every teacher is signed out."""
    check_new_secret(secret)
    salt = secrets.token_hex(16)
    kept = f"{salt} {_hashed(secret, salt)}"
    with database.writing() as connection:
        write_value(connection, SECRET, kept)
        connection.execute(sign_ins.delete().where(sign_ins.c.learner_id.is_(None)))


def _kept_secret(database: Database) -> str | None:
    with database.reading() as connection:
        return read_value(connection, SECRET)


def has_secret(database: Database) -> bool:
    return _kept_secret(database) is not None


def is_secret(database: Database, given: str) -> bool:
    salt, _, hashed = (_kept_secret(database) or "").partition(" ")
    return bool(hashed) and hmac.compare_digest(_hashed(given, salt), hashed)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def sign_in(database: Database, token: str, personal_code: str | None = None) -> bool:
    """As the learner whose code this is, if there is one; or without a code, as the teacher."""
    learner_id, now = None, time.time()
    if personal_code is not None:
        typed = re.sub(r"[\W_]", "", name_key(personal_code))
        with database.reading() as connection:
            if (learner_id := connection.scalar(sql.select(learners.c.id).where(learners.c.code == typed))) is None:
                return False
    expires = now + 3600 * (TEACHER_HOURS if learner_id is None else LEARNER_HOURS)
    with database.writing() as connection:
        connection.execute(sign_ins.delete().where(sign_ins.c.expires < now))
        connection.execute(sign_ins.insert(), {"digest": _digest(token), "learner_id": learner_id, "expires": expires})
    return True


def signed_in(database: Database, token: str) -> SignIn | None:
    current = sign_ins.c.digest == _digest(token), sign_ins.c.expires > time.time()
    with database.reading() as connection:
        row = connection.execute(sql.select(learners.c.name).select_from(sign_ins.outerjoin(learners)).where(*current))
        return next((SignIn(name) for name in row.scalars().all()), None)


def sign_out(database: Database, token: str) -> None:
    with database.writing() as connection:
        connection.execute(sign_ins.delete().where(sign_ins.c.digest == _digest(token)))
