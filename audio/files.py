"""Recordings, read as a stream and written as WAV."""

import io
import wave
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np

from audio.sound import RATE, ChannelMixer, Framer, Samples, pcm
from components.learner_language.words import BadInput

MAX_RECORDING_HOURS = 2
# Only plain recordings: FFmpeg also reads playlists, which name other files and hosts.
FORMATS = "wav,w64,aiff,caf,au,flac,mp3,ogg,aac,amr,asf,mov,matroska"


def _open(path: Path) -> av.container.InputContainer:
    return av.open(f"file:{path}", options={"format_whitelist": FORMATS}, metadata_errors="ignore")


def _unreadable(path: Path) -> BadInput:
    if not path.is_file():
        return BadInput(f"{path}: there is no such file")
    return BadInput(f"{path}: this is not a recording that can be read (WAV, FLAC, MP3, M4A, Ogg and WebM can)")


def duration_secs(path: Path) -> float:
    """The length that the file claims, or 0. Refuses what is not a recording."""
    try:
        with _open(path) as container:
            if not container.streams.audio:
                raise _unreadable(path)
            secs = (container.duration or 0) / av.time_base
    except (av.FFmpegError, OSError) as error:
        raise _unreadable(path) from error
    return float(secs)


def read_chunks(path: Path, rate: int) -> Iterator[Samples]:
    mixer, count, to_mono = av.AudioResampler(format="fltp", rate=rate), 0, ChannelMixer()
    try:
        with _open(path) as container:
            for decoded in container.decode(audio=0):
                for frame in mixer.resample(decoded):
                    count += frame.samples
                    if count > MAX_RECORDING_HOURS * 3600 * rate:
                        raise BadInput(f"{path}: a recording may last {MAX_RECORDING_HOURS} hours")
                    yield to_mono(frame.to_ndarray())
            yield from (to_mono(frame.to_ndarray()) for frame in mixer.resample(None))
    except (av.FFmpegError, OSError, IndexError) as error:
        raise _unreadable(path) from error


def read_frames(path: Path) -> Iterator[Samples]:
    framer = Framer(RATE)
    for chunk in read_chunks(path, RATE):
        yield from framer.frames(chunk)
    yield from framer.frames(np.zeros(0, np.float32), last=True)


def wav_bytes(samples: Samples, rate: int) -> bytes:
    raw = io.BytesIO()
    with wave.open(raw, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(pcm(samples))
    return raw.getvalue()
