"""From torch to the 8-bit ONNX files that ship."""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional


class RowWise(nn.Module):
    """A linear layer whose input ONNX Runtime will round to 8 bits word by word, not all words on one scale.

    That loses less, and a sentence's result no longer depends on which others share its call.
    """

    def __init__(self, linear: nn.Linear, peaks: Tensor) -> None:
        """`peaks` are the inputs' usual sizes. A few are huge, and half of that is moved into the weights."""
        super().__init__()
        self.scales = (peaks.clamp(min=1e-3) / linear.weight.abs().amax(0)).sqrt().detach()
        self.weight = nn.Parameter(functional.pad(linear.weight * self.scales, (0, 2)).T.contiguous())
        self.bias = linear.bias

    def forward(self, states: Tensor) -> Tensor:
        states = states * (1 / self.scales)
        sizes = states.abs().amax(-1, keepdim=True)
        # Two more inputs, which weigh nothing, fix the range that is rounded.
        unit = sizes / sizes
        return torch.cat([states / sizes, unit, -unit], -1) @ self.weight * sizes + self.bias


class RoundedRows(nn.Module):
    """An embedding in 8 bits, with a scale for each row. ONNX Runtime's own has one scale, which a few rows spoil."""

    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        self.scales = embedding.weight.detach().abs().amax(-1, keepdim=True).clamp(min=1e-6) / 127
        self.rows = (embedding.weight.detach() / self.scales).round().to(torch.int8)

    def forward(self, ids: Tensor) -> Tensor:
        return functional.embedding(ids, self.rows).float() * functional.embedding(ids, self.scales)


@torch.no_grad()
def round_row_wise(model: nn.Module, exercise: Callable[[], object]) -> None:
    """`exercise` runs the model on typical input."""
    linears = {name: part for name, part in model.named_modules() if isinstance(part, nn.Linear)}
    peaks = {part: torch.zeros(part.in_features) for part in linears.values()}

    def note(part: nn.Linear, inputs: tuple[Tensor]) -> None:
        peaks[part] = peaks[part].maximum(inputs[0].abs().reshape(-1, part.in_features).amax(0))

    for part in peaks:
        part.register_forward_pre_hook(note)
    exercise()
    for name, part in linears.items():
        model.set_submodule(name, RowWise(part, peaks[part]))


def export(
    model: nn.Module,
    inputs: Mapping[str, tuple[Tensor, tuple[int, ...]]],
    outputs: list[str],
    path: Path,
    rounded: Sequence[str] = ("MatMul", "Gather", "LSTM"),
) -> None:
    """`inputs` gives an example of each input, and its axes whose lengths vary."""
    path.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        exact = Path(folder) / "exact.onnx"
        torch.onnx.export(
            model.eval(),
            tuple(example for example, _ in inputs.values()),
            exact,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {axis: f"{name}_{axis}" for axis in axes} for name, (_, axes) in inputs.items()},
            opset_version=17,
            dynamo=False,
        )
        # Seven bits of each weight: with all eight, sums overflow on processors without VNNI.
        quantize_dynamic(
            exact,
            path,
            op_types_to_quantize=list(rounded),
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
