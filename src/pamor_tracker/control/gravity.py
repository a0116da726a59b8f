"""The torques that hold the waist and the arms against gravity, so that soft motors do not sag."""

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body, kinematics

GRAVITY = 9.81  # m/s^2


class GravityTorques:
    """For an upright pelvis, since Unitree's controller keeps it so."""

    def __init__(self, hands: str) -> None:
        masses, points = zip(*body.upper_body_masses(hands), strict=True)
        self._centres = kinematics.Points(points)
        self._weights = np.zeros((body.JOINT_COUNT, len(masses)))  # N of each mass that each joint carries
        for column, (joint, _) in enumerate(points):
            while joint != body.PELVIS:
                self._weights[joint, column] = GRAVITY * masses[column]
                joint = body.PARENTS[joint]

    def __call__(self, angles: Array) -> Array:
        """Joint angles [29] to torques [29] in N m, which are 0 for the legs."""
        frames = kinematics.link_frames(np.concatenate([kinematics.STANDING[: body.ANGLES.start], angles]))
        joints = frames[: body.JOINT_COUNT]
        axes = np.einsum("jab,jb->ja", joints[:, :3, :3], kinematics.AXES)
        moments = self._weights @ self._centres(frames) - self._weights.sum(axis=1, keepdims=True) * joints[:, :3, 3]
        torques: Array = axes[:, 0] * moments[:, 1] - axes[:, 1] * moments[:, 0]
        return torques
