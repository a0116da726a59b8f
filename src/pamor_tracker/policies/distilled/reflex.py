"""When the robot stumbles, it gives up the gesture until it has regained its balance."""

import math

import numpy as np

from pamor_core.robot import body, rotations
from pamor_core.robot.kinematics import STANDING
from pamor_tracker.control.robot import RobotState
from pamor_tracker.reference.sample import Reference

STUMBLING = (0.13, 0.25)  # rad of tilt error at which the blend begins, and is complete
# Likewise, in rad/s by which the legs' joints outrun the reference's on average. A robot that catches a push with
# quick steps can be upright, and a kick would then topple it.
SCRAMBLING = (1.0, 1.6)
AVERAGING = 0.08  # each reading's share in that average
LEEWAY = 1.5  # times the reference's speed, which the legs of a sound jog also outrun
RISE = 0.15  # of the way to a stand, at most, in a control step
DECAY = 0.97  # what is kept of that way, each control step
ARMS_FOLLOWING = 0.1  # of their lag behind the legs, each control step, so that they are not flung
NEGLIGIBLE = 1e-3


class Reflex:
    """Blends the reference towards a stand, facing wherever the robot faces. A steady robot is left alone."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.yielded = self._arms_yielded = self._scramble = 0.0

    def __call__(self, state: RobotState, reference: Reference) -> Reference:
        """Call it once a control step."""
        reference_tilt, tilt, heading_error = reference.attitudes(state)
        excess = (abs(state.dq) - LEEWAY * abs(reference.dq))[body.LEGS].mean()
        self._scramble += AVERAGING * (excess - self._scramble)
        stumbling = np.interp(math.dist(reference_tilt, tilt), STUMBLING, (0, 1))
        alarm = float(max(stumbling, np.interp(self._scramble, SCRAMBLING, (0, 1))))
        self.yielded = max(DECAY * self.yielded, min(self.yielded + RISE, alarm))
        self._arms_yielded += ARMS_FOLLOWING * (self.yielded - self._arms_yielded)
        if max(self.yielded, self._arms_yielded) < NEGLIGIBLE:
            return reference

        kept = 1 - self.yielded
        joints_kept = np.full(body.JOINT_COUNT, kept)
        joints_kept[body.ARMS] = 1 - self._arms_yielded
        heading = rotations.to_euler(state.quaternion)[2:] + kept * heading_error
        qpos = STANDING + kept * (reference.qpos - STANDING)
        qpos[body.QUATERNION] = rotations.from_euler(np.concatenate([kept * reference_tilt, heading]))
        qpos[body.ANGLES] = body.DEFAULT_POSE + joints_kept * (reference.qpos[body.ANGLES] - body.DEFAULT_POSE)
        return Reference(qpos, kept * reference.velocity, kept * reference.angular_velocity, joints_kept * reference.dq)
