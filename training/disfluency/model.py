"""The disfluency tagger: a left-to-right reader whose guesses a second, two-way reader revises.

The first learns from every word as if it were the latest; the second sees the whole window through MiniLM.
A repair is a pointer from its onset back to its reparandum's first word; a word that points at itself starts none.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from components.disfluency_tagging.features import HESITATION_SIGNAL, PIECES, ROLES, SIGNALS, WINDOW_WORDS
from training.encoder import EncoderLayer, PooledDropout

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS = 4
LOOK_BACK, MAX_DISTANCE, LIKENESSES = 8, 16, 6
HASH_ROWS, HASH_WIDTH = 12_007, 48
FORWARD_WIDTH, REVISING_WIDTH, POINTER_WIDTH = 256, 160, 48
START_PIECE = 101


class Heads(nn.Module):
    def __init__(self, width: int, pair_features: int) -> None:
        super().__init__()
        self.words = nn.Linear(width, 2 * POINTER_WIDTH + len(ROLES) + 2)
        self.pairs = nn.Linear(pair_features, POINTER_WIDTH)
        self.score = nn.Linear(POINTER_WIDTH, 1)

    def forward(self, states: Tensor, pairs: Tensor, itself: Tensor) -> list[Tensor]:
        onset, start, roles, no_repair, complete = self.words(states).split(
            [POINTER_WIDTH, POINTER_WIDTH, len(ROLES), 1, 1], dim=-1
        )
        pointers = self.score((onset[:, :, None] + start[:, None] + self.pairs(pairs)).relu())[..., 0]
        return [roles.float(), torch.where(itself, no_repair + 2, pointers).float(), complete[..., 0].float()]


class DisfluencyNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        pretrained = AutoModel.from_pretrained(PRETRAINED)
        embeddings = pretrained.embeddings
        width = embeddings.word_embeddings.embedding_dim
        self.pieces = embeddings.word_embeddings.requires_grad_(False)
        places = embeddings.position_embeddings.weight[: WINDOW_WORDS + 1] + embeddings.token_type_embeddings.weight[0]
        self.places = nn.Embedding.from_pretrained(places)
        self.norm, self.dropout = embeddings.LayerNorm, PooledDropout()
        self.encoder = nn.ModuleList(EncoderLayer(layer, self.dropout) for layer in pretrained.encoder.layer[:LAYERS])
        self.hashed = nn.Embedding(HASH_ROWS, HASH_WIDTH)
        nn.init.normal_(self.hashed.weight, std=0.1)
        echoes = LOOK_BACK * LIKENESSES
        known = HASH_WIDTH + SIGNALS + echoes
        self.into_encoder = nn.Linear(known + echoes, width)
        nn.init.zeros_(self.into_encoder.weight)
        nn.init.zeros_(self.into_encoder.bias)
        self.into_reader = nn.Linear(width + known, FORWARD_WIDTH)
        self.reader = nn.LSTM(FORWARD_WIDTH, FORWARD_WIDTH, batch_first=True)
        self.into_reviser = nn.Linear(width + FORWARD_WIDTH + known + echoes, 2 * REVISING_WIDTH)
        self.reviser = nn.LSTM(2 * REVISING_WIDTH, REVISING_WIDTH, batch_first=True, bidirectional=True)
        self.first_guess = Heads(2 * FORWARD_WIDTH, 2 * LIKENESSES + MAX_DISTANCE + 1)
        self.revision = Heads(4 * REVISING_WIDTH, 4 * LIKENESSES + MAX_DISTANCE + 1)

    @staticmethod
    def _likeness(keys: Tensor, meanings: Tensor) -> Tensor:
        """For each word and each other: same word, root, first letter, first three; begun by it; near in meaning."""
        equal = keys[:, :, None, :6] == keys[:, None, :, :6]
        begun = (keys[:, :, None, 2:6] == keys[:, None, :, 5:6]).to(meanings.dtype).sum(-1).clamp(max=1)
        unit = functional.normalize(meanings, dim=-1)
        same = equal.to(meanings.dtype)
        return torch.stack(
            [same[..., 0], same[..., 1], same[..., 2], same[..., 4], begun, unit @ unit.transpose(1, 2)], -1
        )

    def forward(self, spelling: Tensor, signals: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """Scores for roles, pointers and completeness: the first guesses, then the revised ones."""
        pieces, keys = spelling[..., :PIECES], spelling[..., PIECES:]
        dtype = self.norm.weight.dtype
        real = (pieces > 0).to(dtype)[..., None]
        meanings = (self.pieces(pieces) * real).sum(2) / real.sum(2).clamp(min=1).sqrt()
        likeness = self._likeness(keys, meanings)

        # Distances pass over "uh" and "um", so that "I uh I" looks like "I I".
        counted = 1 - signals[..., HESITATION_SIGNAL]
        rank = counted.cumsum(1) - counted
        distance = (rank[:, :, None] - rank[:, None, :]).clamp(0, MAX_DISTANCE)
        at_distance = (distance[..., None] == torch.arange(MAX_DISTANCE + 1)).to(dtype)
        near = at_distance[..., 1 : LOOK_BACK + 1] * (counted[:, None, :] * counted[:, :, None])[..., None].to(dtype)
        echoes = (near.transpose(2, 3) @ likeness).flatten(2)
        echoed = (near.permute(0, 2, 3, 1) @ likeness.transpose(1, 2)).flatten(2)

        # Three keys share one table, each with its own offset.
        hashed = self.hashed((keys[..., [0, 4, 6]] + torch.tensor([0, 4001, 8009])) % HASH_ROWS).sum(2)
        known = torch.cat([self.dropout(hashed), signals.to(dtype), echoes], -1)
        read_in = self.into_reader(torch.cat([self.dropout(meanings * 8), known], -1)).relu()
        read = self.dropout(self.reader(read_in)[0])

        opening = self.pieces.weight[START_PIECE].expand(pieces.shape[0], 1, -1)
        states = torch.cat([opening, meanings + 0.1 * self.into_encoder(torch.cat([known, echoed], -1))], 1)
        place = torch.arange(states.shape[1])
        states = self.norm(states + self.places(place))
        for layer in self.encoder:
            states = layer(states)
        revise_in = self.into_reviser(torch.cat([self.dropout(states[:, 1:]), read, known, echoed], -1)).relu()
        revised = self.dropout(self.reviser(revise_in)[0])

        itself, later = place[1:, None] == place[1:], (place[1:, None] < place[1:]) * -1e4
        before = functional.pad(likeness[:, :-1, :-1], (0, 0, 1, 0, 1, 0))
        after = functional.pad(likeness[:, 1:, 1:], (0, 0, 0, 1, 0, 1))
        shifted = functional.pad(likeness[:, 1:], (0, 0, 0, 0, 0, 1))
        pairs = torch.cat([likeness, before, at_distance], -1)
        first = self.first_guess(torch.cat([read, read_in], -1), pairs, itself)
        second = self.revision(torch.cat([revised, revise_in], -1), torch.cat([pairs, after, shifted], -1), itself)
        final = [0.5 * guess + revision for guess, revision in zip(first, second, strict=True)]
        first[1], final[1] = first[1] + later, final[1] + later
        return first, final
