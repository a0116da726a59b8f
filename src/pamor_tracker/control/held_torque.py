"""Whole-body control of a simulator that computes a torque when a command arrives, and holds it until the next."""

from dataclasses import replace

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body
from pamor_tracker.control.modes import WholeBody
from pamor_tracker.control.robot import Command, RobotState
from pamor_tracker.reference.sample import Reference

# N m s/rad. A held damping torque overshoots, and a light joint then shakes. unitree_mujoco steps by 5 ms, and reads
# speeds that are one step old. Each limit is at most 0.55 of the joint's inertia in its G1 model, divided by that step.
# Those of the waist and upper arms are lower, since shoulders, elbows and waist that move together are lighter still.
_MAX_KD_BY_JOINT = {
    "hip_pitch": 6.3,
    "hip_roll": 9.7,
    "hip_yaw": 2.3,
    "knee": 4.7,
    "ankle_pitch": 1.3,
    "ankle_roll": 1.1,
    "waist_yaw": 3.0,
    "waist_roll": 14.4,
    "waist_pitch": 3.0,
    "shoulder_pitch": 2.0,
    "shoulder_roll": 3.0,
    "shoulder_yaw": 1.0,
    "elbow": 1.2,
    "wrist_roll": 1.1,
    "wrist_pitch": 1.3,
    "wrist_yaw": 1.2,
}
MAX_KD = np.array([_MAX_KD_BY_JOINT[joint.name.removeprefix("left_").removeprefix("right_")] for joint in body.JOINTS])


def _limited(command: Command) -> Command:
    return replace(command, kd=np.minimum(command.kd, MAX_KD))


class HeldTorqueWholeBody(WholeBody):
    """It lowers the damping before the gate, whose torque limit depends on it."""

    def position(self, targets: Array, progress: float) -> Command:
        return _limited(super().position(targets, progress))

    def follow(self, robot: RobotState, reference: Reference) -> Command:
        return _limited(super().follow(robot, reference))

    def let_go(self, elapsed: float) -> Command:
        return _limited(super().let_go(elapsed))
