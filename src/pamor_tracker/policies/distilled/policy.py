"""The inputs that a model of format version 1 was trained on, and the policy that runs one."""

from dataclasses import replace

import numpy as np

from pamor_core.arrays import Array, clip
from pamor_core.io.onnx_model import OnnxModel
from pamor_core.robot import body
from pamor_tracker.control.robot import RobotState
from pamor_tracker.policies.distilled.levelling import Leveller
from pamor_tracker.policies.distilled.reflex import Reflex
from pamor_tracker.policies.tracking_policy import feed_forward
from pamor_tracker.reference.sample import Reference

LAGS = np.array([1, 2, 3, 5, 9])  # control steps
ACCELERATION_LAG = 2  # control steps
MAX_HEADING_ERROR = 1.0  # rad

# What is remembered of each control step. `target_error` is the last target less the angle.
_FRAME = np.dtype(
    [
        ("qpos", float, body.QPOS_SIZE),
        ("reference_tilt", float, 2),
        ("velocity", float, 3),
        ("angular_velocity", float, 3),
        ("reference_dq", float, body.JOINT_COUNT),
        ("tilt", float, 2),
        ("heading_error", float, (1,)),
        ("gyro", float, 3),
        ("q", float, body.JOINT_COUNT),
        ("dq", float, body.JOINT_COUNT),
        ("target_error", float, body.JOINT_COUNT),
    ]
)
_FRAME_SIZE, _FRAMES = _FRAME.itemsize // 8, int(LAGS.max()) + 1


def _inputs() -> tuple[Array, Array, int]:
    """Each input is a difference of two history entries. Returns both indices, and the number of reference inputs."""
    ago = np.arange(_FRAMES * _FRAME_SIZE, dtype=float).view(_FRAME)
    now, pose = ago[0], ago[0]["qpos"][body.ANGLES]

    def undifferenced(*places: Array) -> tuple[Array, Array]:
        return np.hstack(places), np.full(sum(map(len, places)), -1)  # the memory ends in a zero

    def sensed(frame: Array) -> Array:
        return np.hstack(
            [
                frame["tilt"],
                frame["gyro"],
                frame["q"][body.LOAD_BEARING],
                frame["dq"][body.LOAD_BEARING],
                frame["target_error"][body.LOAD_BEARING],
            ]
        )

    def history_terms(frame: Array) -> Array:
        """The past shows how late commands land, what the robot carries, and where it is being pushed."""
        return np.hstack([sensed(frame), frame["velocity"], frame["qpos"][body.ANGLES][body.LEGS]])

    reference = [
        undifferenced(
            now["qpos"][2:3], now["reference_tilt"], now["velocity"], now["angular_velocity"], pose, now["reference_dq"]
        ),
        (now["reference_dq"], ago[ACCELERATION_LAG]["reference_dq"]),
    ]
    proprioception = [
        undifferenced(sensed(now)),
        (pose, now["q"]),
        (now["reference_tilt"], now["tilt"]),
        undifferenced(now["heading_error"]),
        *((history_terms(ago[lag]), history_terms(now)) for lag in LAGS),
    ]
    plus, minus = np.hstack([*reference, *proprioception]).astype(np.intp)
    return plus, minus, np.hstack(reference).shape[1]


_PLUS, _MINUS, _REFERENCE_SIZE = _inputs()


class Observer:
    """Builds the network's inputs. After a reset, the first observation fills the whole history."""

    def __init__(self) -> None:
        self._memory = np.zeros(_FRAMES * _FRAME_SIZE + 1)  # the newest frame first
        self._fresh = True
        self.previous = np.zeros(body.JOINT_COUNT)  # the last targets

    def reset(self) -> None:
        self._fresh = True

    def observe(self, state: RobotState, reference: Reference) -> tuple[Array, Array]:
        """The reference and the proprioceptive observations, which a model file calls `wanted` and `faring`."""
        reference_tilt, tilt, heading_error = reference.attitudes(state)
        heading_error = clip(heading_error, -MAX_HEADING_ERROR, MAX_HEADING_ERROR)
        target_error = np.zeros(body.JOINT_COUNT) if self._fresh else self.previous - state.q
        desired = reference.qpos, reference_tilt, reference.velocity, reference.angular_velocity, reference.dq
        frame = np.concatenate((*desired, tilt, heading_error, state.gyro, state.q, state.dq, target_error))
        past = np.tile(frame, _FRAMES - 1) if self._fresh else self._memory[: (_FRAMES - 1) * _FRAME_SIZE]
        self._memory, self._fresh = np.concatenate((frame, past, [0.0])), False
        inputs = (self._memory.take(_PLUS) - self._memory.take(_MINUS)).astype(np.float32)
        return inputs[:_REFERENCE_SIZE], inputs[_REFERENCE_SIZE:]


class DistilledPolicy:
    """A model of format version 1. It does not look ahead."""

    def __init__(self, model: OnnxModel) -> None:
        self._model = model
        self._observer, self._reflex, self._leveller = Observer(), Reflex(), Leveller()

    def reset(self) -> None:
        self._observer.reset()
        self._reflex.reset()
        self._leveller.reset()

    def step(self, state: RobotState, reference: Reference) -> Array:
        offsets = self._leveller.offsets(state, reference)
        state = replace(state, q=state.q - offsets)
        reference = self._reflex(state, reference)
        goal, proprioception = self._observer.observe(state, reference)
        correction = self._model(wanted=goal[None], faring=proprioception[None])[0]
        targets: Array = feed_forward(reference) + correction.astype(float)
        self._observer.previous = targets
        levelled: Array = targets + offsets
        return levelled
