"""The interface between a reference motion and the joint targets that track it while balancing."""

from pathlib import Path
from typing import Protocol

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.io.files import MODELS
from pamor_core.io.onnx_model import OnnxModel
from pamor_tracker.control.robot import CONTROL_RATE, RobotState
from pamor_tracker.policies.distilled.policy import DistilledPolicy
from pamor_tracker.policies.tracking_policy import FORMAT_VERSION, KIND, TrackingPolicy
from pamor_tracker.policies.twist2 import Twist2
from pamor_tracker.reference.sample import Reference

__all__ = ["DEFAULT_MODEL", "KINDS", "Policy", "Reference", "load_policy"]

DEFAULT_MODEL = MODELS / "tracker.onnx"
KINDS = ("pamor", "twist2")


class Policy(Protocol):
    def reset(self) -> None:
        """Forget the past. Call it before taking over the robot."""

    def step(self, state: RobotState, reference: Reference) -> Array:
        """Joint targets [29] in rad for the gains of `pamor_core.robot.body`, not yet limited. Call it at 50 Hz."""


def load_policy(kind: str = "pamor", model: str | Path | None = None, provider: str = "cpu") -> Policy:
    """Our policy, by default the one that ships; or TWIST2, from the file that `model` names."""
    if kind == "pamor":
        network = OnnxModel(model or DEFAULT_MODEL, KIND, FORMAT_VERSION, provider, {"rate": CONTROL_RATE})
        return DistilledPolicy(network) if network.metadata["format_version"] == 1 else TrackingPolicy(network)
    if kind != "twist2":
        raise PamorError(f"Unknown policy {kind!r}; choose from {', '.join(KINDS)}")
    if not model:
        raise PamorError("TWIST2 does not ship with pamor: name your copy of twist2_1017_20k.onnx as the model")
    return Twist2(model, provider)
