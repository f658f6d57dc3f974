"""Is this sound speech? A small network, trained here, reads the answer from Moonshine's encoder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from audio.moonshine import STATE_SECS, Encoded, Moonshine
from audio.sound import FRAME_SECS, Samples

WEIGHTS = Path(__file__).with_name("speech_detector.npz")
CONTEXT_STATES = 7
SURE, POSSIBLE = 0.97, 0.3
"""A stretch that is possibly speech counts if it is surely speech somewhere."""
MARGIN_FRAMES = 4


def features(encoded: Encoded) -> NDArray[np.float32]:
    """Each state's mean with its neighbours', which is steadier than one state alone."""
    padded = np.pad(encoded[0], ((CONTEXT_STATES // 2,) * 2, (0, 0)), "edge")
    means: NDArray[np.float32] = sliding_window_view(padded, CONTEXT_STATES, 0).mean(-1)
    return means


def speech_frames(chances: NDArray[np.float64]) -> list[bool]:
    possible = sliding_window_view(np.pad(chances > POSSIBLE, MARGIN_FRAMES), 2 * MARGIN_FRAMES + 1).any(-1)
    stretches = np.cumsum(~possible)
    return list((possible & np.isin(stretches, stretches[chances > SURE])).tolist())


class SpeechDetector:
    def __init__(self, moonshine: Moonshine) -> None:
        self._moonshine = moonshine
        with np.load(WEIGHTS) as weights:
            self._weights = {name: weights[name].astype(np.float32) for name in weights}

    def chances(self, frames: Sequence[Samples]) -> NDArray[np.float64]:
        own, states = self._weights, features(self._moonshine.encode(np.concatenate(frames)))
        odds = (np.maximum(states @ own["hidden"] + own["hidden_bias"], 0) @ own["output"] + own["output_bias"])[:, 0]
        middles = (np.arange(len(frames)) + 0.5) * FRAME_SECS
        return 1 / (1 + np.exp(-np.interp(middles, (np.arange(len(odds)) + 1) * STATE_SECS, odds).clip(-30, 30)))

    def speech_in(self, frames: Sequence[Samples]) -> list[bool]:
        """For each frame, whether someone is speaking in it."""
        return speech_frames(self.chances(frames))
