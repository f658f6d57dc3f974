"""Recordings of real learners reading sentences."""

from pathlib import Path

SPEAKER_DIGITS = 5


def clips(data: Path, half: str | None = None) -> list[tuple[Path, str]]:
    """Each recording with its text. The corpus has no split: speakers go alternately to `dev` and `test`."""
    folder = data / "speechocean"
    rows = [line.split("\t") for line in (folder / "text.tsv").read_text(encoding="utf-8").splitlines()]
    speakers = sorted({name[:SPEAKER_DIGITS] for name, _ in rows})
    wanted = speakers if half is None else speakers[half == "test" :: 2]
    return [(folder / name, text) for name, text in rows if name[:SPEAKER_DIGITS] in wanted]
