"""One instant of the motion that a policy tracks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body, rotations
from pamor_tracker.control.robot import CONTROL_PERIOD, RobotState

LOOKAHEAD = (5, 10)  # control steps; a window reaches that far until the next one is due


@dataclass(eq=False)
class Reference:
    """A pose and its velocities, with any leading axes. The floor is at z = 0, and x and y are ignored.

    The heading must be in the frame of the robot's IMU, because a policy turns the robot to match it.
    """

    qpos: Array  # [36]
    velocity: Array  # m/s of the pelvis, in its own frame
    angular_velocity: Array  # rad/s, in the same frame
    dq: Array  # rad/s; it is fed forward, so a smooth interpolation gives smooth torques
    future: tuple["Reference", ...] = ()  # what is expected at each of `LOOKAHEAD`, if anything is known of that

    @classmethod
    def still(cls, qpos: Array) -> "Reference":
        return cls.between(qpos, qpos)

    @classmethod
    def between(cls, previous: Array, qpos: Array, seconds: float = CONTROL_PERIOD) -> "Reference":
        """The pose `qpos`, with the velocities that led to it from `previous` in that time."""
        before, now = (rotations.to_matrix(pose[..., body.QUATERNION]) for pose in (previous, qpos))
        turn = before.swapaxes(-1, -2) @ now
        skew = (turn - turn.swapaxes(-1, -2)) / (2 * seconds)
        rates = (qpos - previous) / seconds
        return cls(
            qpos,
            (rates[..., None, body.POSITION] @ now)[..., 0, :],
            np.stack([skew[..., 2, 1], skew[..., 0, 2], skew[..., 1, 0]], axis=-1),
            rates[..., body.ANGLES],
        )

    @classmethod
    def along(cls, qpos: Array) -> "Reference":
        """Every sample of a motion [T, 36] at the control rate. The first has the second's velocities."""
        moving = cls.between(qpos[:-1], qpos[1:]) if len(qpos) > 1 else cls.still(qpos)
        padded = moving[np.maximum(np.arange(len(qpos)) - 1, 0)]
        return cls(qpos, padded.velocity, padded.angular_velocity, padded.dq)

    @classmethod
    def stacked(cls, samples: Sequence["Reference"]) -> "Reference":
        """Single samples as one reference with a leading axis."""
        fields = ((sample.qpos, sample.velocity, sample.angular_velocity, sample.dq) for sample in samples)
        qpos, velocity, angular_velocity, dq = map(np.array, zip(*fields, strict=True))
        return cls(qpos, velocity, angular_velocity, dq)

    def __getitem__(self, index: int | Array) -> "Reference":
        return Reference(self.qpos[index], self.velocity[index], self.angular_velocity[index], self.dq[index])

    def at(self, step: int) -> "Reference":
        """One sample of a motion, with its future. Past the motion's end, that is the last sample."""
        last = len(self.qpos) - 1
        return replace(self[step], future=tuple(self[min(step + steps, last)] for steps in LOOKAHEAD))

    def attitudes(self, state: RobotState) -> tuple[Array, Array, Array]:
        """Roll and pitch [2] of this pose and of the robot, and how far [1] the robot has to turn left, in rad."""
        roll, pitch, yaw = rotations.euler_angles(*self.qpos[body.QUATERNION].tolist())
        *tilt, heading = rotations.euler_angles(*state.quaternion.tolist())
        angles = np.array((roll, pitch, *tilt, math.remainder(yaw - heading, math.tau)))
        return angles[:2], angles[2:4], angles[4:]
