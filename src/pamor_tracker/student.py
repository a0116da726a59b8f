"""Our own policy: a network that corrects a feed-forward of the reference, from what a real G1 senses."""

from pathlib import Path

import numpy as np

from pamor_core import body
from pamor_core.arrays import Array
from pamor_core.onnx_model import OnnxModel
from pamor_tracker.history import History
from pamor_tracker.robot import RobotState
from pamor_tracker.sample import Reference

KIND, FORMAT_VERSION = "tracker", 1
# A motor's damping makes its joint trail the target by kd / kp, up to 125 ms; leading the target undoes that.
LEAD = body.KD / body.KP
CORE = slice(body.LEGS.start, body.WAIST.stop)  # the joints that keep the balance, and whose past matters
LAGS = np.array([1, 2, 3, 5, 9])  # control steps


def feed_forward(reference: Reference) -> Array:
    """The targets that would track the reference if the robot weighed nothing."""
    targets: Array = reference.qpos[..., body.ANGLES] + LEAD * reference.dq
    return targets


class Observer:
    """Builds the network's input, for one robot or for a batch of that shape. Nothing in it depends on the heading."""

    def __init__(self, batch: tuple[int, ...] = ()) -> None:
        self._history = History(int(LAGS.max()) + 1, batch)
        self.previous = np.zeros((*batch, body.JOINT_COUNT))  # the last targets

    def reset(self, robot: int | tuple[()] = ()) -> None:
        self._history.fresh[robot] = True

    def observe(self, state: RobotState, reference: Reference) -> Array:
        wanted_tilt, tilt, heading_error = reference.attitudes(state)
        pose = reference.qpos[..., body.ANGLES]
        effort = np.where(self._history.fresh[..., None], 0, self.previous - state.q)
        # The past shows how late commands land, what the robot carries, and where it is being pushed.
        remembered = [tilt, state.gyro, state.q[..., CORE], state.dq[..., CORE], effort[..., CORE]]
        remembered += [reference.velocity, reference.dq[..., CORE]]
        frame = np.concatenate(remembered, axis=-1)
        self._history.push(frame)
        changes = (self._history.ago(LAGS) - frame[..., None, :]).reshape(*frame.shape[:-1], -1)
        arms = [values[..., body.ARMS] for values in (state.q, state.dq, effort, reference.dq)]
        aims = [pose - state.q, wanted_tilt - tilt, reference.qpos[..., 2:3], reference.angular_velocity]
        return np.concatenate([frame, *arms, *aims, np.clip(heading_error, -1, 1), changes], axis=-1, dtype=np.float32)


class Student:
    def __init__(self, path: str | Path, provider: str = "cpu") -> None:
        self._model = OnnxModel(path, KIND, FORMAT_VERSION, provider)
        self._observer = Observer()

    def reset(self) -> None:
        self._observer.reset()

    def step(self, state: RobotState, reference: Reference) -> Array:
        correction = self._model(observation=self._observer.observe(state, reference)[None])[0]
        targets: Array = feed_forward(reference) + correction
        self._observer.previous[...] = targets
        return targets
