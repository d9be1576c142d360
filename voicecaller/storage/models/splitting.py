"""Cuts Moonshine's decoder into two lean networks: `splitting DECODER ATTENDER WRITER`.

As published it holds two copies of the graph, for the first step and for later ones, and turns
13 million bytes into floats at every step. That takes twice the memory and the time.
"""

import sys
from pathlib import Path

import onnx

_PIECES = "model.decoder.embed_tokens.weight_merged_0_"
_HEADS = (1, -1, 8, 52)  # [utterance, frame, head, feature]


def split(decoder: Path, attender: Path, writer: Path) -> None:
    """The attender reads the encoder's features, once. The writer then writes from those."""
    model = onnx.load(decoder)
    branches = {each.name: each.g for each in model.graph.node[0].attribute}
    first, later = branches["else_branch"], branches["then_branch"]
    _fix_one_utterance(model, first)
    _multiply_in_bytes(model, later)
    _save(model, first, (".encoder.",), attender)
    _save(model, later, ("logits", ".decoder."), writer)


def _fix_one_utterance(model: onnx.ModelProto, branch: onnx.GraphProto) -> None:
    """Fix the batch size at one, or every layer would be run only to find that size."""
    shape = onnx.helper.make_tensor("heads", onnx.TensorProto.INT64, [len(_HEADS)], _HEADS)
    model.graph.initializer.append(shape)
    reshaped = {node.input[0] for node in branch.node if ".encoder." in node.output[0]}
    for node in branch.node:
        if node.output[0] in reshaped:
            node.input[1] = shape.name


def _multiply_in_bytes(model: onnx.ModelProto, branch: onnx.GraphProto) -> None:
    pieces = next(each for each in model.graph.initializer if each.name == f"{_PIECES}quantized")
    turned = onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(pieces).T, f"{_PIECES}turned")
    model.graph.initializer.append(turned)
    model.opset_import.append(onnx.helper.make_opsetid("com.microsoft", 1))
    last = next(node for node in branch.node if "logits" in node.output)
    last.domain, last.op_type = "com.microsoft", "DynamicQuantizeMatMul"
    last.input[1:] = [turned.name, f"{_PIECES}scale", f"{_PIECES}zero_point"]


def _save(
    model: onnx.ModelProto, branch: onnx.GraphProto, wanted: tuple[str, ...], file: Path
) -> None:
    """As much of the branch as leads to the outputs whose names hold one of `wanted`."""
    outputs = [each for each in branch.output if any(part in each.name for part in wanted)]
    needed = {each.name for each in outputs}
    nodes: list[onnx.NodeProto] = []
    for node in reversed(branch.node):
        if not needed.isdisjoint(node.output):
            needed.update(node.input)
            nodes.append(node)
    inputs = [each for each in model.graph.input if each.name in needed]
    weights = [w for w in (*model.graph.initializer, *branch.initializer) if w.name in needed]
    graph = onnx.helper.make_graph(nodes[::-1], file.stem, inputs, outputs, weights)
    versions = {"opset_imports": model.opset_import, "ir_version": model.ir_version}
    onnx.save(onnx.helper.make_model(graph, **versions), file)


if __name__ == "__main__":
    split(*map(Path, sys.argv[1:]))
