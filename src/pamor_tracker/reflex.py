"""A robot that stumbles gives up the performance, and attends to its balance until it has recovered."""

import math

import numpy as np

from pamor_core import body, rotations
from pamor_core.kinematics import STANDING
from pamor_tracker.robot import RobotState
from pamor_tracker.sample import Reference

STUMBLING = (0.13, 0.25)  # rad of error in tilt at which the reference begins to yield, and has wholly yielded
# Shares of the way to a stand, each control step. The arms follow the legs, so that they are not flung.
YIELDING, LINGERING, ARMS_FOLLOWING = 0.15, 0.97, 0.1


class Reflex:
    """Blends the reference towards a stand, facing wherever the robot faces. A steady robot's passes untouched."""

    def __init__(self) -> None:
        self._yielded = self._arms_yielded = 0.0

    def __call__(self, state: RobotState, reference: Reference) -> Reference:
        wanted_tilt, tilt, heading_error = reference.attitudes(state)
        error = math.hypot(*(wanted_tilt - tilt))
        alarm = min((error - STUMBLING[0]) / (STUMBLING[1] - STUMBLING[0]), 1.0)
        self._yielded = max(LINGERING * self._yielded, min(self._yielded + YIELDING, alarm))
        self._arms_yielded += ARMS_FOLLOWING * (self._yielded - self._arms_yielded)
        if max(self._yielded, self._arms_yielded) < 1e-3:
            return reference

        kept = 1 - self._yielded
        joints_kept = np.full(body.JOINT_COUNT, kept)
        joints_kept[body.ARMS] = 1 - self._arms_yielded
        heading = rotations.to_euler(state.quaternion)[2] + kept * heading_error[0]
        qpos = STANDING + kept * (reference.qpos - STANDING)
        qpos[body.QUATERNION] = rotations.from_euler(np.array([*(kept * wanted_tilt), heading]))
        qpos[body.ANGLES] = body.DEFAULT_POSE + joints_kept * (reference.qpos[body.ANGLES] - body.DEFAULT_POSE)
        return Reference(qpos, kept * reference.velocity, kept * reference.angular_velocity, joints_kept * reference.dq)
