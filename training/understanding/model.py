"""The understanding model: a sentence encoder, taught to read a turn and a step's answers side by side."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from components.turn_understanding.model_input import LABELS, Part
from training.encoder import EncoderLayer, PooledDropout

PRETRAINED = "sentence-transformers/all-mpnet-base-v2"
FROZEN_LAYERS = 2
MAX_PLACES = 512
KINDS = 4
"""Question, turn, answer and value."""
KIND_OF_PART = [0, 1, 1, 2, 2, 2, 3, 3]
RELATIONS = KINDS * KINDS + 2
"""Between two kinds of segment; then within one segment; and, beside any of those, being the same piece."""
APART = -2.0


class Scores(NamedTuple):
    labels: Tensor
    """For each of `LABELS`. It shares a softmax with the answers' scores."""
    answers: Tensor
    """For each segment, as an answer."""
    wanted: Tensor
    """For each segment, as a value."""
    counts: Tensor
    """For each segment and piece: that the piece says how many. The first piece stands for none."""
    about: Tensor
    """For each piece: that help is asked about it."""


def _head(inputs: int, outputs: int, width: int = 256) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, width), nn.GELU(), nn.Linear(width, outputs))


class UnderstandingNetwork(nn.Module):
    def __init__(self, rows: list[int]) -> None:
        """`rows` are the pretrained vocabulary's pieces that are kept."""
        super().__init__()
        pretrained = AutoModel.from_pretrained(PRETRAINED, add_pooling_layer=False)
        embeddings, encoder, width = pretrained.embeddings, pretrained.encoder, pretrained.config.hidden_size
        self.pieces = nn.Embedding.from_pretrained(embeddings.word_embeddings.weight[rows])
        self.places = nn.Embedding.from_pretrained(embeddings.position_embeddings.weight[2 : 2 + MAX_PLACES])
        self.norm = embeddings.LayerNorm.requires_grad_(False)
        buckets = encoder.relative_position_bucket(torch.arange(-MAX_PLACES, MAX_PLACES))
        self.distances = nn.Embedding.from_pretrained(encoder.relative_attention_bias.weight[buckets])
        self.dropout = PooledDropout()
        self.layers = nn.ModuleList(EncoderLayer(layer, self.dropout) for layer in encoder.layer)
        self.layers[:FROZEN_LAYERS].requires_grad_(False)
        self.parts = nn.Embedding.from_pretrained(torch.zeros(len(Part), width), freeze=False)
        # It starts nearly as the sentence encoder that it was, and learns how far each head should look across.
        relations = torch.zeros(len(self.layers) - FROZEN_LAYERS, RELATIONS, pretrained.config.num_attention_heads)
        relations[:, : KINDS * KINDS] = APART
        self.relations = nn.Parameter(relations)
        self.head_norm = nn.LayerNorm(width)
        self.head_labels, self.head_answers = _head(2 * width, len(LABELS)), _head(3 * width, 1)
        self.head_wanted, self.head_about = _head(3 * width, 1), nn.Linear(width, 1)
        self.head_counted, self.head_number = nn.Linear(width, 64), nn.Linear(width, 64)
        self.register_buffer("kinds", torch.tensor(KIND_OF_PART), persistent=False)

    @property
    def encoder_layers(self) -> list[EncoderLayer]:
        return [layer for layer in self.layers if isinstance(layer, EncoderLayer)]

    def states(self, pieces: Tensor) -> Tensor:
        """Padding has the segment -1."""
        ids, places, parts, segments = pieces.unbind(1)
        states: Tensor = self.norm(self.pieces(ids) + self.places(places))
        kinds, same = self.get_buffer("kinds")[parts], segments[:, :, None] == segments[:, None, :]
        between = torch.where(same, KINDS * KINDS, kinds[:, :, None] * KINDS + kinds[:, None, :])
        relations = torch.cat(
            [
                between[:, None] == torch.arange(RELATIONS - 1)[:, None, None],
                (ids[:, :, None] == ids[:, None])[:, None],
            ],
            1,
        ).to(states.dtype)
        # An answer does not see its rivals, nor a value the other values, except through the turn.
        hidden = (segments[:, None, :] < 0) | (~same & (kinds[:, :, None] >= 2) & (kinds[:, None, :] >= 2))
        near = self.distances(places[:, None, :] - places[:, :, None] + MAX_PLACES).permute(0, 3, 1, 2)
        fixed = (near + hidden[:, None].to(states.dtype) * -1e4).contiguous()
        for layer in self.layers[:FROZEN_LAYERS]:
            states = layer(states, fixed + (~same)[:, None].to(states.dtype) * APART)
        states = states + self.parts(parts)
        for number, layer in enumerate(self.layers[FROZEN_LAYERS:]):
            states = layer(states, fixed + (self.relations[number].T @ relations.flatten(2)).view(fixed.shape))
        return states

    def forward(self, pieces: Tensor, mentioned: Tensor) -> Scores:
        states = self.dropout(self.head_norm(self.states(pieces)))
        members = (pieces[:, 3, None, :] == mentioned.new_ones(mentioned.shape[1]).cumsum(0)[:, None] - 1).to(
            states.dtype
        )
        segments = members @ states / members.sum(-1, keepdim=True).clamp(min=1)
        turn, mentioned = segments[:, 1:2], mentioned.to(states.dtype)
        size = mentioned.sum(-1, keepdim=True)
        mention = mentioned @ states / size.clamp(min=1) + (size == 0).to(states.dtype) * turn
        likeness = 10 * (functional.normalize(segments, dim=-1) * functional.normalize(turn, dim=-1)).sum(-1)
        answers = self.head_answers(torch.cat([segments, turn.expand_as(segments), segments * turn], -1))[..., 0]
        return Scores(
            self.head_labels(segments[:, :2].flatten(1)).float(),
            (answers + likeness).float() - 2,
            self.head_wanted(torch.cat([segments, mention, segments * mention], -1))[..., 0].float(),
            (self.head_counted(mention + segments) @ self.head_number(states).transpose(1, 2)).float() / 8,
            self.head_about(states)[..., 0].float(),
        )
