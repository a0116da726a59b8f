"""Our own policy: a network that corrects a feed-forward of the reference, from what a real G1 senses."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from pamor_core.arrays import Array, clip, some
from pamor_core.io.onnx_model import OnnxModel
from pamor_core.robot import body
from pamor_tracker.control.robot import CONTROL_RATE, RobotState
from pamor_tracker.policies.levelling import Leveller
from pamor_tracker.policies.reflex import Reflex
from pamor_tracker.reference.sample import Reference

KIND, FORMAT_VERSION = "tracker", 1
# A motor's damping makes its joint trail the target by kd / kp, up to 125 ms; leading the target undoes that.
LEAD = body.KD / body.KP
CORE = slice(body.LEGS.start, body.WAIST.stop)  # the joints that keep the balance, and whose past matters
LAGS = np.array([1, 2, 3, 5, 9])  # control steps
ACCELERATION_LAG = 2


def feed_forward(reference: Reference) -> Array:
    """The targets that would track the reference if the robot weighed nothing."""
    targets: Array = reference.qpos[..., body.ANGLES] + LEAD * reference.dq
    return targets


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
            [frame["tilt"], frame["gyro"], frame["q"][CORE], frame["dq"][CORE], frame["target_error"][CORE]]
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
_MAX_HEADING_ERROR, _MIN_HEADING_ERROR = np.ones(1), -np.ones(1)  # rad of heading error


class Observer:
    """Builds the network's inputs, for one robot or a batch of that shape. Nothing in them depends on the heading.

    After a reset, the first observation fills the whole history.
    """

    def __init__(self, batch: tuple[int, ...] = ()) -> None:
        self._memory = np.zeros((*batch, _FRAMES * _FRAME_SIZE + 1))  # the newest frame first
        self._zero, self._fresh = np.zeros((*batch, 1)), np.ones(batch, bool)
        self.previous = np.zeros((*batch, body.JOINT_COUNT))  # the last targets

    def reset(self, robot: int | tuple[()] = ()) -> None:
        self._fresh[robot] = True

    def observe(
        self, state: RobotState, reference: Reference, attitudes: tuple[Array, Array, Array] | None = None
    ) -> tuple[Array, Array]:
        """The reference and the proprioceptive observations, which a model file calls `wanted` and `faring`."""
        reference_tilt, tilt, heading_error = attitudes or reference.attitudes(state)
        heading_error = clip(heading_error, _MIN_HEADING_ERROR, _MAX_HEADING_ERROR)
        target_error = self.previous - state.q
        if any_fresh := some(self._fresh):
            target_error[self._fresh] = 0
        desired = reference.qpos, reference_tilt, reference.velocity, reference.angular_velocity, reference.dq
        sensed = tilt, heading_error, state.gyro, state.q, state.dq, target_error
        past = self._memory[..., : (_FRAMES - 1) * _FRAME_SIZE]
        self._memory = memory = np.concatenate((*desired, *sensed, past, self._zero), -1)
        if any_fresh:
            memory[self._fresh, :-1] = np.tile(memory[self._fresh, :_FRAME_SIZE], _FRAMES)
            self._fresh[...] = False
        inputs = (memory.take(_PLUS, -1) - memory.take(_MINUS, -1)).astype(np.float32)
        return inputs[..., :_REFERENCE_SIZE], inputs[..., _REFERENCE_SIZE:]


class TrackingPolicy:
    """The tracking policy that ships. It is distilled from TWIST2, its teacher."""

    def __init__(self, path: str | Path, provider: str = "cpu") -> None:
        self._model = OnnxModel(path, KIND, FORMAT_VERSION, provider, {"rate": CONTROL_RATE})
        self._network: Callable[..., Array] | None = None
        self._observer, self._reflex, self._leveller = Observer(), Reflex(), Leveller()

    def reset(self) -> None:
        self._observer.reset()
        self._reflex.reset()
        self._leveller.reset()

    def step(self, state: RobotState, reference: Reference) -> Array:
        offsets = self._leveller.offsets(state, reference)
        state = replace(state, q=state.q - offsets)
        attitudes = reference.attitudes(state)
        self._reflex.sense(state, reference, attitudes)
        if not self._reflex.is_idle(*attitudes[:2]):
            reference = self._reflex.blend(state, reference)
            attitudes = reference.attitudes(state)
        goal, proprioception = self._observer.observe(state, reference, attitudes)
        self._network = self._network or self._model.repeating(wanted=goal[None], faring=proprioception[None])
        correction = self._network(wanted=goal, faring=proprioception)[0]
        targets: Array = feed_forward(reference) + correction.astype(float)
        self._observer.previous = targets
        levelled: Array = targets + offsets
        return levelled
