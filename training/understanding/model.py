"""The understanding network: an entailment model, taught to read a turn beside all of a step's answers at once."""

from typing import NamedTuple

import torch
from tokenizers import Tokenizer, normalizers
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification

from components.turn_understanding.model_input import LABELS, Kind
from components.turn_understanding.shortlist import Part
from training.encoder import EncoderLayer, PooledDropout
from training.grammar import model as grammar

PRETRAINED = "cross-encoder/nli-MiniLM2-L6-H768"
MAX_PLACES = 512
KINDS = len(Kind)
KIND_OF_PART = [0, 1, 1, 2, 2, 2, 3, 3]
RELATIONS = KINDS * KINDS + 2
"""Between two kinds of segment; then within one segment; and, beside any of those, being the same piece."""
APART = -3.0


def vocabulary(met: set[str]) -> dict[str, int]:
    """The grammar model's kind, which is of the same RoBERTa pieces, and punctuation."""
    pretrained = Tokenizer.from_pretrained(PRETRAINED).get_vocab()
    marks = {start + mark: pretrained[mark] for mark in "-.,?!:;'\"()&" for start in ("", "##")}
    return grammar.small_vocabulary(met) | marks


def tokenizer_of(pieces: dict[str, int]) -> Tokenizer:
    tokenizer = grammar.tokenizer_of(list(pieces))
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFKD(), normalizers.StripAccents()])
    return tokenizer


class Scores(NamedTuple):
    labels: Tensor
    """For each of `LABELS`. It shares a softmax with the answers' scores."""
    answers: Tensor
    """For each segment, as an answer."""
    wanted: Tensor
    """For each segment, as a value, if the turn is an answer."""
    counts: Tensor
    """For each segment and piece: that the piece says how many. The first piece stands for none."""
    about: Tensor
    """For each piece: that help is asked about it."""


def _head(inputs: int, outputs: int, width: int = 256) -> nn.Module:
    last = nn.Linear(width, outputs)
    nn.init.normal_(last.weight, std=0.01)
    return nn.Sequential(nn.Linear(inputs, width), nn.GELU(), last)


class UnderstandingNetwork(nn.Module):
    def __init__(self, rows: list[int]) -> None:
        """`rows` are the pretrained vocabulary's pieces that are kept."""
        super().__init__()
        pretrained = AutoModelForSequenceClassification.from_pretrained(PRETRAINED)
        config, embeddings, width = pretrained.config, pretrained.roberta.embeddings, pretrained.config.hidden_size
        self.pieces = nn.Embedding.from_pretrained(embeddings.word_embeddings.weight[rows])
        places = embeddings.position_embeddings.weight[2 : 2 + MAX_PLACES] + embeddings.token_type_embeddings.weight[0]
        self.places = nn.Embedding.from_pretrained(places)
        self.norm, self.dropout = embeddings.LayerNorm.requires_grad_(False), PooledDropout()
        self.layers = nn.ModuleList(EncoderLayer(layer, self.dropout) for layer in pretrained.roberta.encoder.layer)
        self.parts = nn.Embedding.from_pretrained(torch.zeros(len(Part), width), freeze=False)
        self.signals = nn.Parameter(torch.zeros(3, width))
        # At first the premise hardly sees the hypotheses. Each head learns how far to look across.
        between = torch.zeros(len(self.layers), KINDS, KINDS, config.num_attention_heads)
        between[:, :2, 2:] = APART
        self.relations = nn.Parameter(torch.cat([between.flatten(1, 2), torch.zeros_like(between[:, 0, :2])], 1))
        self.entailment, verdicts = pretrained.classifier.dense, pretrained.classifier.out_proj.weight.detach()
        entails = verdicts[config.label2id["entailment"]] - verdicts[config.label2id["contradiction"]]
        self.entails = nn.Parameter(torch.stack([entails, entails], 1) / 4)
        self.head_likeness = nn.Parameter(torch.tensor([[0.0, 0.0], [2.0, 0.0], [3.0, 2.0]]))
        self.head_labels, self.head_answers = _head(2 * width, len(LABELS)), _head(3 * width, 1)
        self.head_wanted, self.head_about = _head(3 * width, 1), nn.Linear(width, 1)
        self.head_counted, self.head_number = nn.Linear(width, 64), nn.Linear(width, 64)
        self.register_buffer("kinds", torch.tensor(KIND_OF_PART), persistent=False)

    def states(self, pieces: Tensor, signals: Tensor) -> Tensor:
        """Padding has the segment -1."""
        ids, places, parts, segments = pieces.unbind(1)
        states: Tensor = self.norm(self.pieces(ids) + self.places(places)) + self.parts(parts) + signals @ self.signals
        kinds, same = self.get_buffer("kinds")[parts], segments[:, :, None] == segments[:, None, :]
        between = torch.where(same, KINDS * KINDS, kinds[:, :, None] * KINDS + kinds[:, None, :])
        each = between[:, None] == torch.arange(RELATIONS - 1)[:, None, None]
        relations = torch.cat([each, (ids[:, :, None] == ids[:, None])[:, None]], 1).to(states.dtype).flatten(2)
        # An answer or a value sees no other, except through the turn.
        hidden = (segments[:, None, :] < 0) | (
            ~same & (kinds[:, :, None] >= Kind.ANSWER) & (kinds[:, None, :] >= Kind.ANSWER)
        )
        mask = hidden[:, None].to(states.dtype) * -1e4
        for number, layer in enumerate(self.layers):
            learnt = self.relations[number].T @ relations
            states = layer(states, mask + learnt.view(ids.shape[0], -1, ids.shape[1], ids.shape[1]))
        return states

    def forward(self, pieces: Tensor, signals: Tensor, mentioned: Tensor) -> Scores:
        signals, mentioned = signals.to(self.signals.dtype), mentioned.to(self.signals.dtype)
        states = self.dropout(self.states(pieces, signals))
        members = (pieces[:, 3, None, :] == torch.arange(mentioned.shape[1])[:, None]).to(states.dtype)
        openers = members * (pieces[:, 1, None, :] == 0).to(states.dtype)
        means, firsts = members @ states / members.sum(-1, keepdim=True).clamp(min=1), openers @ states
        turn, size = means[:, 1:2].expand_as(means), mentioned.sum(-1, keepdim=True)
        mention = mentioned @ states / size.clamp(min=1) + (size == 0).to(states.dtype) * turn
        priors = self.entailment(firsts).tanh() @ self.entails + openers @ signals @ self.head_likeness
        return Scores(
            self.head_labels(torch.cat([firsts[:, 0], means[:, 1]], -1)).float(),
            (priors[..., 0] + self.head_answers(torch.cat([firsts, means, turn], -1))[..., 0]).float() + 2,
            (priors[..., 1] + self.head_wanted(torch.cat([firsts, means, mention], -1))[..., 0]).float(),
            (self.head_counted(mention + means) @ self.head_number(states).transpose(1, 2)).float() / 8,
            self.head_about(states)[..., 0].float(),
        )
