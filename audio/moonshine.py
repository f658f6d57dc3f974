"""The second listener. It hears a whole stretch of speech, and can say how likely any sentence is to be that speech."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from audio.faster_decoder import with_rounded_output
from audio.leaning import NO_LEANING, Leaning
from audio.sound import RATE, Samples
from components.model_runtime.sessions import fetch, open_model

REPOSITORY = "onnx-community/moonshine-base-ONNX"
START, END = 1, 2
HEADS, HEAD_WIDTH = 8, 52
MIN_SECS = 1.6
TOKENS_PER_SEC = 6.5
STATE_SECS = 384 / RATE
BEAM_WIDTH, BEAM_NATS = 4, 3.0
TOKENS_TRIED, LEANING_REACH_NATS = 40, 10.0
TOKEN_NATS = 0.3
"""A bonus for each token, without which a beam prefers to leave words out."""

Encoded = NDArray[np.float32]


@dataclass(frozen=True)
class Piece:
    """What Moonshine writes between two spaces, capitals and punctuation included."""

    text: str
    log_chance: float
    is_likeliest: bool
    """Whether each of its tokens was the likeliest in its place."""


@dataclass(frozen=True)
class _Hypothesis:
    tokens: tuple[int, ...]
    log_chances: tuple[float, ...]
    likeliest: tuple[bool, ...]
    text: str
    score: float
    parent: int
    """Its row in the last step's beam."""


def _log_softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    shifted = logits - logits.max(-1, keepdims=True)
    result: NDArray[np.float32] = shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
    return result


class Moonshine:
    def __init__(self) -> None:
        self._encoder = open_model(fetch(REPOSITORY, "onnx/encoder_model_quantized.onnx"))
        self._decoder = open_model(fetch(REPOSITORY, "onnx/decoder_model_merged_quantized.onnx"), with_rounded_output)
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

    def _next_hypotheses(self, beam: Sequence[_Hypothesis], logits: Encoded, leaning: Leaning) -> list[_Hypothesis]:
        grown, reach = [], LEANING_REACH_NATS if leaning else BEAM_NATS
        for row, (parent, log_chances) in enumerate(zip(beam, _log_softmax(logits[:, -1]), strict=True)):
            # The detector has found speech, so "nothing" is no answer, however hard the words are.
            log_chances[: END + (not parent.tokens)] = -np.inf
            near = np.flatnonzero(log_chances > log_chances.max() - reach)
            for rank, token in enumerate(near[np.argsort(-log_chances[near])[:TOKENS_TRIED]].tolist()):
                text, chances = parent.text + self._spelt(token), (*parent.log_chances, float(log_chances[token]))
                score = sum(chances) + leaning.bonus(text, token == END) + TOKEN_NATS * len(chances)
                grown.append(
                    _Hypothesis((*parent.tokens, token), chances, (*parent.likeliest, not rank), text, score, row)
                )
        return sorted(grown, key=lambda own: -own.score)

    def _spelt(self, token: int) -> str:
        return "" if token == END else str(self._tokenizer.id_to_token(token)).replace("▁", " ")

    def _search(self, encoded: Encoded, max_tokens: int, leaning: Leaning) -> _Hypothesis:
        """A beam search. A hypothesis that falls far behind is dropped, so clear speech costs no more than one."""
        inputs, beam, best = self._inputs(encoded, [START]), [_Hypothesis((), (), (), "", 0.0, 0)], None
        for step in range(max_tokens):
            logits, *present = self._decoder.run(None, inputs)
            grown = self._next_hypotheses(beam, logits, leaning)[:BEAM_WIDTH]
            ended = [own for own in (best, *grown) if own and own.tokens[-1] == END]
            best = max(ended, key=lambda own: own.score, default=None)
            # An article earns nothing, so the "A" of "A tea" must outlast "80" until the next word.
            width = 2 * BEAM_NATS if leaning and not step else BEAM_NATS
            needed = max(grown[0].score - width, best.score - TOKEN_NATS if best else -np.inf)
            if not (beam := [own for own in grown if own.tokens[-1] != END and own.score > needed]):
                break
            rows = [own.parent for own in beam]
            for name, past in zip(self._past, present, strict=True):
                if not step or ".decoder." in name:
                    inputs[name] = past[rows] if ".decoder." in name else past
            inputs |= {"input_ids": np.array([own.tokens[-1:] for own in beam]), "use_cache_branch": np.array([True])}
        return best or beam[0]

    def transcribe(self, encoded: Encoded, speech_secs: float, leaning: Leaning = NO_LEANING) -> list[Piece]:
        found = self._search(encoded, 7 + round(speech_secs * TOKENS_PER_SEC), leaning)  # Without a cap it can loop.
        tokens = [token for token in found.tokens if token != END]
        spelt = [self._spelt(token) for token in tokens]
        starts = [i for i, text in enumerate(spelt) if not i or text.startswith(" ")]
        return [
            Piece(
                self._tokenizer.decode(tokens[a:b]).strip(),
                sum(found.log_chances[i] for i in range(a, b) if spelt[i] not in ",.?!"),
                all(found.likeliest[a:b]),
            )
            for a, b in zip(starts, [*starts[1:], len(tokens)], strict=False)
        ]

    def log_likelihood(self, encoded: Encoded, text: str) -> float:
        tokens = self._tokenizer.encode(text[:1].upper() + text[1:], add_special_tokens=False).ids
        (logits,) = self._decoder.run(["logits"], self._inputs(encoded, [START, *tokens]))
        return float(_log_softmax(logits[0])[np.arange(len(tokens) + 1), [*tokens, END]].sum())
