"""Sentence embeddings, so that a new role-play needs no training."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from components.model_runtime.sessions import fetch, open_model

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
MAX_PIECES = 96

Vector = NDArray[np.float32]


class Embedder:
    def __init__(self) -> None:
        self._session = open_model(fetch(REPOSITORY, "onnx/model_quantized.onnx"))
        self._tokenizer = Tokenizer.from_file(str(fetch(REPOSITORY, "tokenizer.json")))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_PIECES)
        self.embed = lru_cache(maxsize=8192)(self._embed)

    def _embed(self, text: str) -> Vector:
        """A vector of length one."""
        ids = np.array([self._tokenizer.encode(text).ids])
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, given)[0][0].mean(axis=0)
        vector: Vector = mean / np.linalg.norm(mean)
        return vector


@cache
def shared_embedder() -> Embedder:
    return Embedder()
