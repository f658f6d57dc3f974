"""Plain words for the failures that are not faults of ours."""

from components.learner_language.words import BadInput


def plain_message(error: BaseException) -> str | None:
    """None for anything unexpected, which should keep its traceback."""
    library = type(error).__module__.partition(".")[0]
    if isinstance(error, BadInput) or type(error).__name__ in ("ModelUnavailable", "DeviceUnavailable"):
        return str(error)
    if library in ("sqlalchemy", "redis"):
        cause = str(getattr(error, "orig", error)).strip().splitlines()[0]
        return f"The records cannot be read or saved: {cause}. Turns saved before this are untouched."
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error)
    return plain_message(error.__cause__) if error.__cause__ else None
