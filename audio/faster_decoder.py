"""Moonshine's published decoder expands its whole 8-bit vocabulary table for every token. This keeps it in 8 bits."""

from pathlib import Path

import onnx
from onnx import helper

TABLE = "model.decoder.embed_tokens.weight"


def with_rounded_output(path: Path) -> bytes:
    """Its graph is one `If`, with a branch for the first token and one for the rest."""
    model = onnx.load(path)
    for branch in (attribute.g for attribute in model.graph.node[-1].attribute):
        expanding = next(node for node in branch.node if node.output == [f"{TABLE}_transposed"])
        last = next(node for node in branch.node if node.output == ["logits"])
        inputs = [last.input[0], *expanding.input]
        last.CopyFrom(helper.make_node("DynamicQuantizeMatMul", inputs, ["logits"], domain="com.microsoft"))
        branch.node.remove(expanding)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return bytes(model.SerializeToString())
