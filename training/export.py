"""From torch to the 8-bit ONNX files that ship."""

import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn


def export(model: nn.Module, inputs: dict[str, tuple[Tensor, int]], outputs: list[str], path: Path) -> None:
    """`inputs` gives an example of each input, and its axis whose length varies."""
    path.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        exact = Path(folder) / "exact.onnx"
        torch.onnx.export(
            model.eval(),
            tuple(example for example, _ in inputs.values()),
            exact,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {axis: f"{name}_length"} for name, (_, axis) in inputs.items()},
            opset_version=17,
            dynamo=False,
        )
        # Seven bits of each weight: with all eight, sums overflow on processors without VNNI.
        quantize_dynamic(
            exact,
            path,
            op_types_to_quantize=["MatMul", "Gather", "LSTM"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
