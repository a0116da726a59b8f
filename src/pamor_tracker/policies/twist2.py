"""TWIST2 (github.com/amazon-far/TWIST2) behind the policy interface. It is the peer that ours is measured against."""

import hashlib
from pathlib import Path

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.io.onnx_model import open_session
from pamor_core.robot import body
from pamor_tracker.control.robot import RobotState
from pamor_tracker.policies.history import History
from pamor_tracker.reference.sample import Reference

SHA256 = "2d1fb3a31e4e967f70ecfefc3ad1e7b2ac491677068b89f60b565a94e7735061"
MAX_BYTES = 16 * 2**20
ACTION_SCALE, ACTION_LIMIT, GYRO_SCALE = 0.5, 10.0, 0.25
SPEED_SCALE = np.array([0.0 if "ankle" in name else 0.05 for name in body.JOINT_NAMES])
HEADING_GAIN, HEADING_RATE_LIMIT = 2.0, 1.0  # TWIST2 sees no heading, so the error steers its yaw rate
PAST_FRAMES = 10
_FRAME_ORDER = np.r_[0, PAST_FRAMES:0:-1]


def verify(path: str | Path) -> None:
    """Refuse any other checkpoint: the layout of the inputs is known for this one alone."""
    if not Path(path).is_file():
        raise PamorError(f"There is no TWIST2 file at {path}")
    with Path(path).open("rb") as file:
        digest = hashlib.sha256(file.read(MAX_BYTES)).hexdigest()
    if digest != SHA256:
        raise PamorError(
            f"{path} is not TWIST2's assets/ckpts/twist2_1017_20k.onnx: its SHA-256 is {digest}, not {SHA256}"
        )


class Twist2:
    def __init__(self, path: str | Path, provider: str = "cpu") -> None:
        verify(path)
        self._session = open_session(path, provider)
        self.reset()

    def reset(self) -> None:
        self._history = History(PAST_FRAMES + 1)
        self._action = np.zeros(body.JOINT_COUNT)

    def step(self, state: RobotState, reference: Reference) -> Array:
        reference_tilt, tilt, heading_error = reference.attitudes(state)
        steering = np.clip(HEADING_GAIN * heading_error, -HEADING_RATE_LIMIT, HEADING_RATE_LIMIT)
        command = [
            reference.velocity[:2],
            reference.qpos[2:3],
            reference_tilt,
            reference.angular_velocity[2:] + steering,
            reference.qpos[body.ANGLES],
        ]
        sensed = [GYRO_SCALE * state.gyro, tilt, state.q - body.DEFAULT_POSE, SPEED_SCALE * state.dq]
        self._history.push(np.concatenate([*command, *sensed, self._action]))
        inputs = np.concatenate([*self._history.frames[_FRAME_ORDER], *command], dtype=np.float32)
        self._action = np.clip(self._session.run(None, {"input": inputs[None]})[0][0], -ACTION_LIMIT, ACTION_LIMIT)
        targets: Array = body.DEFAULT_POSE + ACTION_SCALE * self._action
        return targets
