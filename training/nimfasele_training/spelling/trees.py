"""Grows boosted trees, and writes them as an ONNX graph."""

from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from nimfasele.checks.spelling.evidence import Evidence
from nimfasele_training.judge.counting import Array

SETTINGS = {"objective": "binary", "max_bin": 63, "use_missing": False, "deterministic": True, "verbose": -1}


def grow(settings: dict[str, Any], evidence: Evidence, answers: Array, weights: Array) -> lightgbm.Booster:
    settings = SETTINGS | {"num_threads": torch.get_num_threads(), "force_col_wise": True} | settings
    return lightgbm.train(settings, lightgbm.Dataset(evidence.numbers, answers, weight=weights))


def chances(trees: lightgbm.Booster, evidence: Evidence) -> Array:
    return np.asarray(trees.predict(evidence.numbers, num_threads=torch.get_num_threads()), np.float32)


def export(trees: lightgbm.Booster, groups: str, path: Path) -> None:
    splits: list[tuple[int, float, int, bool, int, bool]] = []
    leaves: list[float] = []

    def add(node: dict[str, Any]) -> tuple[int, bool]:
        """The node's number, and whether that is among the leaves."""
        if "leaf_value" in node:
            leaves.append(node["leaf_value"])
            return len(leaves) - 1, True
        splits.append((node["split_feature"], node["threshold"], *add(node["left_child"]), *add(node["right_child"])))
        return len(splits) - 1, False

    def with_split(root: dict[str, Any]) -> dict[str, Any]:
        is_leaf = "leaf_value" in root
        return {"split_feature": 0, "threshold": 0, "left_child": root, "right_child": root} if is_leaf else root

    roots = [add(with_split(tree["tree_structure"]))[0] for tree in trees.dump_model()["tree_info"]]
    columns, thresholds, lefts, left_is_leaf, rights, right_is_leaf = zip(*splits, strict=True)
    # Rounding a threshold up to 32 bits could carry it past a value that it was meant to part off.
    rounded = np.array(thresholds, np.float32)
    rounded = np.where(rounded > np.array(thresholds), np.nextafter(rounded, np.float32(-np.inf)), rounded)
    ensemble = helper.make_node(
        "TreeEnsemble",
        ["numbers"],
        ["odds"],
        domain="ai.onnx.ml",
        n_targets=1,
        tree_roots=roots,
        nodes_featureids=columns,
        nodes_splits=numpy_helper.from_array(rounded),
        nodes_modes=numpy_helper.from_array(np.zeros(len(splits), np.uint8)),  # left if less or equal
        nodes_truenodeids=lefts,
        nodes_trueleafs=list(map(int, left_is_leaf)),
        nodes_falsenodeids=rights,
        nodes_falseleafs=list(map(int, right_is_leaf)),
        leaf_targetids=[0] * len(leaves),
        leaf_weights=numpy_helper.from_array(np.array(leaves, np.float32)),
    )
    graph = helper.make_graph(
        [ensemble, helper.make_node("Sigmoid", ["odds"], ["chances"])],
        path.stem,
        [helper.make_tensor_value_info("numbers", TensorProto.FLOAT, ["rows", trees.num_feature()])],
        [helper.make_tensor_value_info("chances", TensorProto.FLOAT, ["rows", 1])],
    )
    operators = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 5)]
    model = helper.make_model(graph, opset_imports=operators, ir_version=10)
    helper.set_model_props(model, {"features": groups})
    onnx.save(model, path)
