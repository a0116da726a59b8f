"""A model file is self-contained: an ONNX graph, with all that running it needs as JSON in its metadata."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import onnxruntime

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.io.files import cache_folder
from pamor_core.motion.window import FPS
from pamor_core.robot import body

METADATA_KEY = "pamor"
PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider", "tensorrt": "TensorrtExecutionProvider"}
# The two packages share one module, and an extra could not remove the first.
GPU_INSTALL = 'pip uninstall -y onnxruntime onnxruntime-gpu && pip install "onnxruntime-gpu[cuda,cudnn]>=1.21"'
_G1_FACTS = {"joint_names": body.JOINT_NAMES, "kp": body.KP.tolist(), "kd": body.KD.tolist(), "fps": FPS}


def open_session(path: str | Path, provider: str = "cpu") -> onnxruntime.InferenceSession:
    """A one-thread session on exactly that provider: ONNX Runtime would otherwise fall back in silence."""
    if provider not in PROVIDERS:
        raise PamorError(f"Unknown provider {provider!r}; choose from {', '.join(PROVIDERS)}")
    missing = PamorError(f"The provider {provider!r} is not available. It needs NVIDIA's driver, and: {GPU_INSTALL}")
    if PROVIDERS[provider] not in onnxruntime.get_available_providers():
        raise missing
    if not Path(path).is_file():
        raise PamorError(f"There is no model file at {path}")
    if provider != "cpu":
        onnxruntime.preload_dlls()  # CUDA and cuDNN from pip are not on the system's library path
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        session = onnxruntime.InferenceSession(str(path), options, providers=[PROVIDERS[provider]])
    except Exception as error:  # ONNX Runtime's errors share no other base
        raise PamorError(f"{path} is not a readable ONNX model: {error}") from error
    if session.get_providers()[0] != PROVIDERS[provider]:
        raise missing
    return session


def mapped_copy(path: Path) -> Path:
    """A cached copy of a model, whose weights ONNX Runtime maps from a file, so that only those in use take memory.

    Where no copy can be made, it is the model itself.
    """
    stat = path.stat()
    key = hashlib.sha256(repr((stat.st_size, stat.st_mtime_ns, onnxruntime.__version__)).encode()).hexdigest()[:16]
    graph = cache_folder() / "mapped_models" / f"{key}.onnx"
    weights = graph.with_suffix(".weights")
    if graph.is_file() and weights.is_file():
        return graph
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # it suits any processor
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", weights.name)
    try:
        graph.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=graph.parent) as scratch:
            options.optimized_model_filepath = str(Path(scratch, graph.name))
            onnxruntime.InferenceSession(str(path), options, providers=[PROVIDERS["cpu"]])
            for file in (weights, graph):
                Path(scratch, file.name).replace(file)
    except Exception:  # a read-only home costs only memory, and opening a damaged model says what is wrong
        return path
    return graph


def _difference(theirs: Any, ours: Any) -> str:
    if isinstance(theirs, list) and isinstance(ours, list):
        for index, (their, our) in enumerate(zip(theirs, ours, strict=False)):
            if their != our:
                return f"{their!r} at index {index}, where pamor has {our!r}"
        return f"{len(theirs)} entries, where pamor has {len(ours)}"
    return f"{theirs!r}, where pamor has {ours!r}"


class OnnxModel:
    """One of this project's models, checked to be of the expected kind and of a format that this release reads.

    A model is refused if its metadata contradicts the G1's joint order, gains or frame rate, or an `expected` entry.
    """

    def __init__(
        self,
        path: str | Path,
        kind: str,
        format_version: int,
        provider: str = "cpu",
        expected: Mapping[str, object] | None = None,
    ) -> None:
        self.session = open_session(path, provider)
        stored = self.session.get_modelmeta().custom_metadata_map.get(METADATA_KEY, "{}")
        self.metadata: dict[str, Any] = json.loads(stored)
        if self.metadata.get("kind") != kind:
            raise PamorError(f"{path} is not a pamor {kind} model")
        if self.metadata["format_version"] > format_version:
            raise PamorError(f"{path} has format version {self.metadata['format_version']}; upgrade pamor to read it")
        for key, ours in json.loads(json.dumps({**_G1_FACTS, **(expected or {})})).items():
            if (theirs := self.metadata.get(key, ours)) != ours:
                raise PamorError(
                    f"{path} was made for another {key}: it has {_difference(theirs, ours)}. "
                    "Train or export it with this release of pamor"
                )

    def __call__(self, **inputs: Array) -> Array:
        """The graph's first output."""
        output: Array = self.session.run(None, inputs)[0]
        return output
