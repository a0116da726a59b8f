"""Our own policy: a network that corrects a feed-forward of the reference, from what a real G1 senses.

The model file is given plain readings, and makes its own observation of them, so training and the robot cannot differ.
"""

import numpy as np

from pamor_core.arrays import Array
from pamor_core.io.onnx_model import OnnxModel
from pamor_core.robot import body, kinematics, rotations
from pamor_tracker.control.robot import RobotState
from pamor_tracker.policies.history import History
from pamor_tracker.reference.sample import LOOKAHEAD, Reference

KIND = "tracker"
FORMAT_VERSION = 2
HISTORY = 10  # control steps of readings
# A motor's damping makes its joint trail the target by kd / kp, up to 125 ms; leading the target undoes that.
LEAD = body.KD / body.KP  # s


def feed_forward(reference: Reference) -> Array:
    """The targets that would track the reference if the robot weighed nothing."""
    targets: Array = reference.qpos[..., body.ANGLES] + LEAD * reference.dq
    return targets


def in_heading_frame(vectors: Array, heading: Array) -> Array:
    """World vectors [T, n, 3], with x along that heading [T] and z up."""
    return np.concatenate([rotations.turn(vectors[..., :2], -heading[:, None]), vectors[..., 2:]], axis=-1)


def goals_of(reference: Reference) -> Array:
    """What the policy is asked for, at each of T samples [T, 52].

    That is the heading, the pelvis's height, the vertical in its frame, its velocity in the heading's frame, its
    angular velocity, the heels and toes around it at their own heights, and the joint angles.
    """
    qpos = reference.qpos
    links = kinematics.link_frames(qpos)
    attitude = links[:, body.PELVIS, :3, :3]
    heading = np.arctan2(attitude[:, 1, 0], attitude[:, 0, 0])
    soles = kinematics.soles(links)
    soles[..., :2] -= qpos[:, None, :2]
    velocity = reference.velocity[:, None] @ attitude.swapaxes(1, 2)
    headed = in_heading_frame(np.concatenate([velocity, soles], axis=1), heading).reshape(len(qpos), -1)
    pelvis = heading[:, None], qpos[:, 2:3], attitude[:, 2], headed[:, :3], reference.angular_velocity
    return np.concatenate([*pelvis, headed[:, 3:], qpos[:, body.ANGLES]], axis=1, dtype=np.float32)


class TrackingPolicy:
    """A model of format version 2. A reference that has no future is taken to stay as it is."""

    def __init__(self, model: OnnxModel) -> None:
        self._model = model
        self.reset()

    def reset(self) -> None:
        self._history = History(HISTORY)
        self._correction = np.zeros(body.JOINT_COUNT)

    def step(self, state: RobotState, reference: Reference) -> Array:
        reading = state.quaternion, state.gyro, state.q, state.dq, reference.dq, self._correction
        self._history.push(np.concatenate(reading))
        samples = Reference.stacked([reference, *(reference.future or [reference] * len(LOOKAHEAD))])
        inputs = {"goals": goals_of(samples)[None], "readings": self._history.frames[None]}
        self._correction = self._model(**inputs)[0].astype(float)
        targets: Array = feed_forward(reference) + self._correction
        return targets
