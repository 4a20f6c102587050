"""Reads an exported network back into torch, so that training can continue from the bundled models."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import numpy_helper
from torch import nn

from nimfasele_training.onnx_graph import SIGNED
from nimfasele_training.recipe import TrainingError

Weights = tuple[NDArray[Any], ...]
_LAYERS = (nn.Embedding, nn.Linear, nn.LayerNorm)


def load_exported(model: nn.Module, path: Path) -> None:
    """Layers are matched by their order. Outputs that the export left out keep their first values."""
    named = [(name, layer) for name, layer in model.named_modules() if isinstance(layer, _LAYERS)]
    named.sort(key=lambda item: item[0] == "head")
    exported = onnx.load(path)
    stored = list(_weights(exported.graph))
    # The screen is trained anew for each student. Its second layer is the only one with a single output.
    for index in (index for index, arrays in enumerate(stored) if len(arrays[0]) == 1):
        del stored[index - 1 : index + 1]
    if len(named) != len(stored):
        raise _misfit(path)
    if crf := next((entry.value for entry in exported.metadata_props if entry.key == "crf"), None):
        names = ("crf.start_transitions", "crf.end_transitions", "crf.transitions")
        model.load_state_dict(dict(zip(names, map(torch.tensor, json.loads(crf).values()), strict=True)), strict=False)
    for (_, layer), arrays in zip(named, stored, strict=True):
        for parameter, array in zip(layer.parameters(), arrays, strict=True):
            if parameter.shape[1:] != array.shape[1:] or len(parameter) < len(array):
                raise _misfit(path)
            parameter.data[: len(array)] = torch.tensor(array)


def _weights(graph: onnx.GraphProto) -> Iterator[Weights]:
    constants = {constant.name: numpy_helper.to_array(constant) for constant in graph.initializer}
    codes = None
    for node in graph.node:
        inputs = [constants[name] for name in node.input if name in constants]
        is_table = node.op_type == "Gather" and node.input[0] in constants
        if is_table and inputs[0].dtype == np.uint8:
            codes = inputs[0]
        elif is_table or node.op_type in ("LayerNormalization", "Gemm"):
            yield tuple(inputs)
        elif node.op_type == "QLinearConv":
            scale, _, kernels, scales, *_, bias = inputs
            yield kernels.swapaxes(1, 2).reshape(len(kernels), -1) * scales[:, None], bias * scale * scales
        elif node.op_type == "QGemm":
            scale, _, weights, scales, _, bias = inputs[:6]
            if codes is not None:  # a table is coded in the scale of the layer that reads it
                yield ((codes.astype(np.float32) - SIGNED) * scale,)
                codes = None
            yield (weights * scales).T, bias * scale * scales


def _misfit(path: Path) -> TrainingError:
    return TrainingError(f"{path} does not fit the recipe's model; restore its sizes, or set start_from to ''")
