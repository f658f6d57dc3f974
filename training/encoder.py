"""The lower layers of a pretrained BERT or RoBERTa, written out so that they train fast on a CPU."""

import random
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional


class PooledDropout(nn.Module):
    """Dropout that slices one stored mask: drawing fresh random numbers costs a CPU a tenth of each step."""

    def __init__(self, rate: float = 0.1, pool: int = 4_000_000) -> None:
        super().__init__()
        self.mask: Tensor
        self.register_buffer("mask", (torch.rand(pool) > rate) / (1 - rate), persistent=False)

    def forward(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        start = random.randrange(len(self.mask) - states.numel())
        return states * self.mask[start : start + states.numel()].view(states.shape)


class EncoderLayer(nn.Module):
    def __init__(self, pretrained: Any, dropout: PooledDropout) -> None:
        super().__init__()
        attention = pretrained.attention.self
        parts = (attention.query, attention.key, attention.value)
        self.heads, self.width = attention.num_attention_heads, attention.query.in_features
        self.query_key_value = nn.Linear(self.width, 3 * self.width)
        self.query_key_value.weight.data = torch.cat([part.weight.data for part in parts])
        self.query_key_value.bias.data = torch.cat([part.bias.data for part in parts])
        self.mix, self.mix_norm = pretrained.attention.output.dense, pretrained.attention.output.LayerNorm
        self.widen, self.narrow = pretrained.intermediate.dense, pretrained.output.dense
        self.norm, self.dropout = pretrained.output.LayerNorm, dropout

    def forward(self, states: Tensor, attention_bias: Tensor | None = None) -> Tensor:
        """Attention is worked out in the precision of its bias."""
        precision = (states if attention_bias is None else attention_bias).dtype
        rows, head_width = states.shape[0], self.width // self.heads
        query, key, value = (
            part.reshape(rows, -1, self.heads, head_width).transpose(1, 2)
            for part in self.query_key_value(states).to(precision).split(self.width, dim=-1)
        )
        scores = query @ key.transpose(2, 3) * head_width**-0.5
        weights = (scores if attention_bias is None else scores + attention_bias).softmax(-1)
        attended = (weights @ value).to(states.dtype).transpose(1, 2).reshape(rows, -1, self.width)
        states = self.mix_norm(states + self.dropout(self.mix(attended)))
        result: Tensor = self.norm(states + self.dropout(self.narrow(functional.gelu(self.widen(states)))))
        return result
