import json
import os
import subprocess
import sys

import numpy as np
import onnx
import onnxruntime
import pytest

from pamor_core.errors import PamorError
from pamor_core.io.files import MODELS
from pamor_core.io.onnx_model import METADATA_KEY
from pamor_generator.model.priors import Priors
from pamor_generator.model.stream import Stream
from pamor_tracker.policies.policy import load_policy
from pamor_tracker.safety.checks import checked_policy
from pamor_tracker.settings import TrackerSettings
from reachy_bridge.planning.renderer import Renderer
from tracker_harness import Harness

LOADERS = {"tracker": lambda path: load_policy(model=path), "generator": Priors, "reachy_renderer": Renderer.load}


@pytest.mark.parametrize(
    ("name", "key"),
    [
        *(("tracker", key) for key in ("joint_names", "rate", "kp", "kd")),
        *(("generator", key) for key in ("joint_names", "fps")),
        *(("reachy_renderer", key) for key in ("channels", "rate")),
    ],
)
def test_a_model_made_for_another_body_or_rate_is_refused(name, key, tmp_path):
    LOADERS[name](MODELS / f"{name}.onnx")
    model = onnx.load(MODELS / f"{name}.onnx")
    metadata = json.loads(next(entry.value for entry in model.metadata_props if entry.key == METADATA_KEY))
    metadata[key] = metadata[key][::-1] if isinstance(metadata[key], list) else 2 * metadata[key]
    onnx.helper.set_model_props(model, {METADATA_KEY: json.dumps(metadata)})
    onnx.save(model, tmp_path / "other.onnx")
    with pytest.raises(PamorError, match=f"made for another {key}"):
        LOADERS[name](tmp_path / "other.onnx")


def test_onnx_runtime_leaves_no_telemetry_in_the_users_home(tmp_path):
    hidden = ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME", "CI")
    environment = {name: value for name, value in os.environ.items() if name not in hidden} | {"HOME": str(tmp_path)}
    program = "from pamor_tracker.policies.policy import load_policy; load_policy()"
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)
    assert not list(tmp_path.iterdir())


def test_both_nodes_models_run_as_they_do_on_a_gpu(monkeypatch):
    class Cuda(onnxruntime.InferenceSession):
        """It computes on the CPU, and says that it is a GPU."""

        def __init__(self, path, options, providers):
            assert providers == self.get_providers()
            super().__init__(path, options, providers=["CPUExecutionProvider"])

        def get_providers(self):
            return ["CUDAExecutionProvider"]

    monkeypatch.setattr(onnxruntime, "InferenceSession", Cuda)
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CUDAExecutionProvider"])
    policy, _ = checked_policy(TrackerSettings(provider="cuda"))
    Harness(policy).reach("tracking").assert_standing_alone()
    assert np.isfinite(Stream(Priors(provider="cuda")).window(0.0).qpos).all()
