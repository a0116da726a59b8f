"""When the robot stumbles, it gives up the gesture until it has regained its balance."""

import numpy as np

from pamor_core.arrays import Array, every, largest
from pamor_core.robot import body, rotations
from pamor_core.robot.kinematics import STANDING
from pamor_tracker.control.robot import RobotState
from pamor_tracker.reference.sample import Reference

STUMBLING = (0.13, 0.25)  # rad of tilt error at which the blend begins, and is complete
# Likewise, in rad/s by which the legs' joints outrun the reference's on average. A robot that catches a push with
# quick steps can be upright, and a kick would then topple it.
SCRAMBLING, _AVERAGING = (1.0, 1.6), 0.08
_LEEWAY = 1.5  # times the reference's speed, which the legs of a sound jog also outrun
# Shares of the way to a stand, each control step. The arms follow the legs, so that they are not flung.
YIELDING, LINGERING, ARMS_FOLLOWING = 0.15, 0.97, 0.1
_STEADY = STUMBLING[0] / 2**0.5  # in roll and in pitch
_MEAN_OF_LEGS = (np.arange(body.JOINT_COUNT)[:, None] < body.LEGS.stop) / body.LEGS.stop


class Reflex:
    """Blends the reference towards a stand, facing wherever the robot faces. A steady robot is left alone.

    It serves one robot, or a batch of that shape.
    """

    def __init__(self, batch: tuple[int, ...] = ()) -> None:
        self.yielded, self._arms_yielded, self._scramble = np.zeros((3, *batch, 1))
        self._inactive = True  # no robot has yielded enough to matter

    def reset(self, robot: int | tuple[()] = ()) -> None:
        self.yielded[robot] = self._arms_yielded[robot] = self._scramble[robot] = 0

    def __call__(self, state: RobotState, reference: Reference) -> Reference:
        self.sense(state, reference)
        return self.blend(state, reference)

    def is_idle(self, reference_tilt: Array, tilt: Array) -> bool:
        """Whether the robot is steady enough for the reference to pass unchanged."""
        return (
            self._inactive and largest(abs(reference_tilt - tilt)) < _STEADY and every(self._scramble < SCRAMBLING[0])
        )

    def sense(
        self, state: RobotState, reference: Reference, attitudes: tuple[Array, Array, Array] | None = None
    ) -> None:
        """Decide how far to blend towards the stand. Call it once a control step."""
        reference_tilt, tilt, _ = attitudes or reference.attitudes(state)
        excess = (abs(state.dq) - _LEEWAY * abs(reference.dq)) @ _MEAN_OF_LEGS
        self._scramble += _AVERAGING * (excess - self._scramble)
        if self.is_idle(reference_tilt, tilt):
            return
        squares = (reference_tilt - tilt) ** 2
        error = np.sqrt(squares[..., :1] + squares[..., 1:])
        alarm = np.maximum(np.interp(error, STUMBLING, (0, 1)), np.interp(self._scramble, SCRAMBLING, (0, 1)))
        self.yielded = np.maximum(LINGERING * self.yielded, np.minimum(self.yielded + YIELDING, alarm))
        self._arms_yielded += ARMS_FOLLOWING * (self.yielded - self._arms_yielded)
        self._inactive = every(np.maximum(self.yielded, self._arms_yielded) < 1e-3)

    def blend(self, state: RobotState, reference: Reference) -> Reference:
        if self._inactive:
            return reference
        reference_tilt, _, heading_error = reference.attitudes(state)
        kept = 1 - self.yielded
        joints_kept: Array = np.repeat(kept, body.JOINT_COUNT, axis=-1)
        joints_kept[..., body.ARMS] = 1 - self._arms_yielded
        heading = rotations.to_euler(state.quaternion)[..., 2:] + kept * heading_error
        qpos = STANDING + kept * (reference.qpos - STANDING)
        qpos[..., body.QUATERNION] = rotations.from_euler(np.concatenate([kept * reference_tilt, heading], axis=-1))
        departure = reference.qpos[..., body.ANGLES] - body.DEFAULT_POSE
        qpos[..., body.ANGLES] = body.DEFAULT_POSE + joints_kept * departure
        return Reference(qpos, kept * reference.velocity, kept * reference.angular_velocity, joints_kept * reference.dq)
