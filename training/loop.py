"""The training loop that every model shares."""

import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

Batch = TypeVar("Batch")
CHECKPOINT_SECS = 300


def start(seed: int, threads: int) -> None:
    random.seed(seed)
    torch.manual_seed(seed)
    torch.set_num_threads(threads)


def fast_dtype() -> torch.dtype:
    """bfloat16 trains three times as fast on a CPU that has it, and far slower on one that does not."""
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def train(
    model: nn.Module,
    steps: Sequence[Sequence[Batch]],
    loss_of: Callable[[Batch], Tensor],
    rate_of: Callable[[str], float],
    checkpoint: Path,
    last_rate_share: float = 0.0,
    report: Callable[[], str] = lambda: "",
) -> None:
    """Take one optimiser step for each list of batches, at a rate that warms up and then falls in a line.

    The model computes in `fast_dtype`, while the optimiser keeps float32 copies of its weights.
    """
    learning = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    exact = {name: weight.detach().float().clone() for name, weight in learning.items()}
    model.to(fast_dtype())
    groups = [{"params": [weight], "lr": rate_of(name)} for name, weight in exact.items()]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    warm_up = max(1, min(80, len(steps) // 10))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(1, (step + 1) / warm_up) * (1 - (1 - last_rate_share) * step / len(steps))
    )
    for weight in exact.values():
        weight.grad = torch.zeros_like(weight)
    began = saved = time.monotonic()
    losses: list[float] = []
    for number, batches in enumerate(steps, 1):
        model.train()
        for batch in batches:
            loss = loss_of(batch) / len(batches)
            loss.backward()
            losses.append(loss.item() * len(batches))
        with torch.no_grad():
            for name, weight in learning.items():
                gradient = exact[name].grad
                assert gradient is not None
                gradient.zero_() if weight.grad is None else gradient.copy_(weight.grad)
                weight.grad = None
            nn.utils.clip_grad_norm_(exact.values(), 1.0)
            optimiser.step()
            schedule.step()
            for name, weight in learning.items():
                weight.copy_(exact[name])
        if number in (10, len(steps)) or time.monotonic() - saved > CHECKPOINT_SECS:
            model.eval()
            torch.save(exact, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            minutes, mean = (time.monotonic() - began) / 60, sum(losses) / len(losses)
            print(f"step {number}/{len(steps)}, {minutes:.1f} min, loss {mean:.4f} {report()}", flush=True)
            saved, losses = time.monotonic(), []


def restore(model: nn.Module, checkpoint: Path) -> None:
    """A checkpoint holds only the weights that learn; the rest are the pretrained ones."""
    unexpected = model.load_state_dict(torch.load(checkpoint), strict=False).unexpected_keys
    if unexpected:
        raise ValueError(f"{checkpoint} is of another model: it has {unexpected[0]}")
