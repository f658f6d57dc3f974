"""The second listener. It hears a whole stretch of speech, and can say how likely any sentence is to be that speech."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from audio.sound import RATE, Samples
from components.model_runtime.sessions import fetch, open_model

REPOSITORY = "onnx-community/moonshine-base-ONNX"
START, END = 1, 2
HEADS, HEAD_WIDTH = 8, 52
MIN_SECS = 1.6
TOKENS_PER_SEC = 6.5

Encoded = NDArray[np.float32]


@dataclass(frozen=True)
class Piece:
    """What Moonshine writes between two spaces, capitals and punctuation included."""

    text: str
    log_chance: float


def _log_softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    shifted = logits - logits.max(-1, keepdims=True)
    result: NDArray[np.float32] = shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
    return result


class Moonshine:
    def __init__(self) -> None:
        self._encoder = open_model(fetch(REPOSITORY, "onnx/encoder_model_quantized.onnx"))
        self._decoder = open_model(fetch(REPOSITORY, "onnx/decoder_model_merged_quantized.onnx"))
        self._tokenizer = Tokenizer.from_file(str(fetch(REPOSITORY, "tokenizer.json")))
        self._past = [given.name for given in self._decoder.get_inputs() if given.name.startswith("past")]

    def encode(self, samples: Samples) -> Encoded:
        padded = np.pad(samples, (0, max(0, round(MIN_SECS * RATE) - len(samples))))
        level = 0.5 / max(float(np.abs(padded).max()), 1e-4)
        encoded: Encoded = self._encoder.run(None, {"input_values": padded[None] * np.float32(level)})[0]
        return encoded

    def _inputs(self, encoded: Encoded, tokens: Sequence[int]) -> dict[str, Any]:
        empty = np.zeros((1, HEADS, 0, HEAD_WIDTH), np.float32)
        given = {
            "input_ids": np.array([tokens]),
            "encoder_hidden_states": encoded,
            "use_cache_branch": np.array([False]),
        }
        return given | dict.fromkeys(self._past, empty)

    def transcribe(self, encoded: Encoded, speech_secs: float) -> list[Piece]:
        inputs, tokens, chances = self._inputs(encoded, [START]), list[int](), list[float]()
        for step in range(6 + round(speech_secs * TOKENS_PER_SEC)):  # Without a cap it can loop.
            logits, *present = self._decoder.run(None, inputs)
            log_chances = _log_softmax(logits[0, -1])
            # Voice activity has found speech, so "nothing" is no answer, however hard the words are.
            token = int(log_chances.argmax()) if step else END + 1 + int(log_chances[END + 1 :].argmax())
            if token == END:
                break
            tokens.append(token)
            chances.append(float(log_chances[token]))
            inputs |= {
                name: past for name, past in zip(self._past, present, strict=True) if not step or ".decoder." in name
            }
            inputs |= {"input_ids": np.array([[token]]), "use_cache_branch": np.array([True])}
        spelt = [self._tokenizer.id_to_token(token) for token in tokens]
        starts = [i for i, text in enumerate(spelt) if not i or text.startswith("▁")]
        return [
            Piece(
                self._tokenizer.decode(tokens[a:b]).strip(),
                sum(chances[i] for i in range(a, b) if spelt[i] not in ",.?!"),
            )
            for a, b in zip(starts, [*starts[1:], len(tokens)], strict=False)
        ]

    def log_likelihood(self, encoded: Encoded, text: str) -> float:
        tokens = self._tokenizer.encode(text[:1].upper() + text[1:], add_special_tokens=False).ids
        (logits,) = self._decoder.run(["logits"], self._inputs(encoded, [START, *tokens]))
        return float(_log_softmax(logits[0])[np.arange(len(tokens) + 1), [*tokens, END]].sum())
