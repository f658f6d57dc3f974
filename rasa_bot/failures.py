"""Plain words for the failures that are not faults of ours."""

from components.learner_language.words import BadInput

_FULL = "the disk is full. Free some space on it, and try again"
DISK_FAILURES = {
    "disk is full": _FULL,
    "No space left": _FULL,
    # SQLite says no more than this of a full quota, or when there is no room for its log.
    "disk I/O error": "the disk is full, or else it is failing. Free some space on it, and try again",
}


def plain_message(error: BaseException) -> str | None:
    """None for anything unexpected, which should keep its traceback."""
    library = type(error).__module__.partition(".")[0]
    if isinstance(error, BadInput) or type(error).__name__ in ("ModelUnavailable", "DeviceUnavailable"):
        return str(error)
    if library in ("sqlalchemy", "sqlite3", "redis"):
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        cause = next((plain for sign, plain in DISK_FAILURES.items() if sign in cause), cause)
        return f"The records cannot be read or saved: {cause}. Turns saved before this are untouched."
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error)
    return plain_message(error.__cause__) if error.__cause__ else None
