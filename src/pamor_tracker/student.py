"""Our own policy: a network that corrects a feed-forward of the reference, from what a real G1 senses."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from pamor_core import body
from pamor_core.arrays import Array
from pamor_core.onnx_model import OnnxModel
from pamor_tracker.history import History
from pamor_tracker.reflex import Reflex
from pamor_tracker.robot import RobotState
from pamor_tracker.sample import Reference

KIND, FORMAT_VERSION = "tracker", 1
# A motor's damping makes its joint trail the target by kd / kp, up to 125 ms; leading the target undoes that.
LEAD = body.KD / body.KP
CORE = slice(body.LEGS.start, body.WAIST.stop)  # the joints that keep the balance, and whose past matters
LAGS = np.array([1, 2, 3, 5, 9])  # control steps
ACCELERATION_LAG = np.array([2])


def feed_forward(reference: Reference) -> Array:
    """The targets that would track the reference if the robot weighed nothing."""
    targets: Array = reference.qpos[..., body.ANGLES] + LEAD * reference.dq
    return targets


class Observer:
    """Builds the network's inputs, for one robot or a batch of that shape. Nothing in them depends on the heading."""

    def __init__(self, batch: tuple[int, ...] = ()) -> None:
        self._past = History(int(LAGS.max()) + 1, batch)
        self._speeds = History(int(ACCELERATION_LAG.max()) + 1, batch)
        self.previous = np.zeros((*batch, body.JOINT_COUNT))  # the last targets

    def reset(self, robot: int | tuple[()] = ()) -> None:
        self._past.fresh[robot] = self._speeds.fresh[robot] = True

    def observe(self, state: RobotState, reference: Reference) -> tuple[Array, Array]:
        """What is wanted of the robot, from the reference alone; and how the robot is faring."""
        wanted_tilt, tilt, heading_error = reference.attitudes(state)
        pose = reference.qpos[..., body.ANGLES]
        self._speeds.push(reference.dq)
        speed_change = reference.dq - self._speeds.ago(ACCELERATION_LAG)[..., 0, :]
        root = [reference.qpos[..., 2:3], wanted_tilt, reference.velocity, reference.angular_velocity]
        wanted = [*root, pose, reference.dq, speed_change]

        # The past shows how late commands land, what the robot carries, and where it is being pushed.
        effort = self.previous - state.q
        if self._past.fresh.any():
            effort[self._past.fresh] = 0
        sensed = [tilt, state.gyro, state.q[..., CORE], state.dq[..., CORE], effort[..., CORE]]
        frame = np.concatenate([*sensed, reference.velocity, pose[..., body.LEGS]], axis=-1)
        self._past.push(frame)
        changes = (self._past.ago(LAGS) - frame[..., None, :]).reshape(*frame.shape[:-1], -1)
        errors = [pose - state.q, wanted_tilt - tilt, np.minimum(np.maximum(heading_error, -1.0), 1.0)]
        faring = [*sensed, *errors, changes]
        return np.concatenate(wanted, axis=-1, dtype=np.float32), np.concatenate(faring, axis=-1, dtype=np.float32)


class Student:
    def __init__(self, path: str | Path, provider: str = "cpu") -> None:
        self._model = OnnxModel(path, KIND, FORMAT_VERSION, provider)
        self._network: Callable[..., Array] | None = None
        self._observer, self._reflex = Observer(), Reflex()

    def reset(self) -> None:
        self._observer.reset()
        self._reflex.reset()

    def step(self, state: RobotState, reference: Reference) -> Array:
        reference = self._reflex(state, reference)
        wanted, faring = self._observer.observe(state, reference)
        inputs = {"wanted": wanted[None], "faring": faring[None]}
        self._network = self._network or self._model.repeating(**inputs)
        correction = self._network(**inputs)[0]
        targets: Array = feed_forward(reference) + correction
        self._observer.previous[...] = targets
        return targets
