"""Gives one action of a generator's file a network of its own, and leaves the rest of the graph as it is."""

import json
from pathlib import Path

import numpy as np
import onnx
from onnx import compose, helper, numpy_helper

from pamor_core.io.files import atomic_path
from pamor_core.io.onnx_model import METADATA_KEY
from pamor_core.motion.repertoire import Repertoire

_SAME_ACTION = 0.5  # the least dot product of two embeddings; those of different actions are orthonormal


def graft(base: Path, expert: Path, repertoire: Repertoire, action: str, output: Path) -> None:
    """Write a model that knows `repertoire`, and gives the window of `expert` for `action` and else that of `base`.

    The two must have the same inputs. The expert is run only for its action, and `base` may have experts already.
    """
    model, prefix = onnx.load(base), f"expert{list(repertoire.skills).index(action)}/"
    graph, (window,) = model.graph, model.graph.output
    branch = compose.add_prefix_graph(onnx.load(expert).graph, prefix, rename_inputs=False)
    branch.ClearField("input")  # a branch reads those of the graph around it

    key, least, likeness, is_chosen, usual, chosen = (
        prefix + name for name in ("key", "least", "likeness", "is_chosen", "usual", "chosen")
    )
    constants = {key: repertoire.skills[action].embedding, least: _SAME_ACTION}
    graph.initializer.extend(numpy_helper.from_array(np.array(v, np.float32), name) for name, v in constants.items())
    passed_on = helper.make_node("Identity", [window.name], [usual])
    otherwise = helper.make_graph([passed_on], usual, [], [helper.make_value_info(usual, window.type)])
    graph.node.extend(
        [
            helper.make_node("MatMul", ["text", key], [likeness]),
            helper.make_node("Greater", [likeness, least], [is_chosen]),
            helper.make_node("If", [is_chosen], [chosen], then_branch=branch, else_branch=otherwise),
        ]
    )
    window.name = chosen

    properties = {each.key: each.value for each in model.metadata_props}
    metadata = json.loads(properties[METADATA_KEY]) | repertoire.to_metadata()
    helper.set_model_props(model, properties | {METADATA_KEY: json.dumps(metadata)})
    with atomic_path(output) as scratch:
        onnx.save(model, scratch)
