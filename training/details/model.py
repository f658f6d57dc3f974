"""The detail model: MiniLM, with a pointer from each detail to its first and last piece, and a head for the news."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from components.detail_finding.model_input import MOODS, PARTS
from training.encoder import EncoderLayer, PooledDropout

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
MAX_PIECES, POINTER_WIDTH = 272, 96


class DetailNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        pretrained = AutoModel.from_pretrained(PRETRAINED)
        embeddings = pretrained.embeddings
        self.pieces = embeddings.word_embeddings.requires_grad_(False)
        width = self.pieces.embedding_dim
        places = embeddings.position_embeddings.weight[:MAX_PIECES] + embeddings.token_type_embeddings.weight[0]
        self.places = nn.Embedding.from_pretrained(places)
        self.parts = nn.Embedding(PARTS, width)
        nn.init.normal_(self.parts.weight, std=0.01)
        self.norm, self.dropout = embeddings.LayerNorm, PooledDropout()
        self.layers = nn.ModuleList(EncoderLayer(layer, self.dropout) for layer in pretrained.encoder.layer)
        self.pointers, self.edges = (nn.Linear(width, 2 * POINTER_WIDTH) for _ in range(2))
        self.mood = nn.Linear(width, len(MOODS))

    def forward(self, pieces: Tensor, parts: Tensor, heads: Tensor) -> tuple[Tensor, Tensor]:
        """Scores by row, detail, first or last, and piece; and scores for each row's mood. Piece 0 is padding."""
        states = self.norm(self.pieces(pieces) + self.places(torch.arange(pieces.shape[1])) + self.parts(parts))
        padding = (pieces == 0)[:, None, None, :].to(states.dtype) * -1e4
        for layer in self.layers:
            states = layer(states, padding)
        states, rows = self.dropout(states), pieces.shape[0]
        asking = states.gather(1, heads[..., None].expand(-1, -1, states.shape[-1]))
        pointers = self.pointers(asking).reshape(rows, -1, 2, POINTER_WIDTH).transpose(1, 2)
        edges = self.edges(states).reshape(rows, -1, 2, POINTER_WIDTH).permute(0, 2, 3, 1)
        return (pointers @ edges).transpose(1, 2).float() * POINTER_WIDTH**-0.5 * 3, self.mood(states[:, 0]).float()
