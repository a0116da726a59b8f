"""Write a torch module as one whole ONNX file, which `pamor_core.io.onnx_model` reads."""

import io
import json
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnx
import torch

from pamor_core.io.files import atomic_path
from pamor_core.io.onnx_model import METADATA_KEY


def export_onnx(
    module: torch.nn.Module,
    inputs: Mapping[str, torch.Tensor],
    path: Path,
    metadata: Mapping[str, Any],
    dynamic_axes: Mapping[str, Mapping[int, str]] | None = None,
    for_training: Mapping[str, torch.Tensor] | None = None,
) -> None:
    """`inputs` are named examples in call order. `metadata` needs `kind` and `format_version`.

    By default each input's first axis is the batch. The weights `for_training` are stored, but no runtime loads them.
    """
    graph = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # the tracing exporter needs no further package
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            graph,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=["output"],
            dynamic_axes=dynamic_axes or {name: {0: "batch"} for name in inputs},
            opset_version=17,
            do_constant_folding=False,  # keeps the weights under their names; ONNX Runtime folds as it loads
            dynamo=False,
        )
    model = onnx.load_from_string(graph.getvalue())
    onnx.helper.set_model_props(model, {METADATA_KEY: json.dumps(metadata)})
    if for_training:
        kept = (onnx.numpy_helper.from_array(weight.cpu().numpy(), name) for name, weight in for_training.items())
        model.training_info.add().initialization.initializer.extend(kept)
    with atomic_path(path) as scratch:
        onnx.save(model, scratch)
