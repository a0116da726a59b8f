"""Whether the motors act on our commands.

Distance from the target proves nothing, since the floor or a load may hold a sound joint back. Such a joint pushes.
A joint does not follow when it is far from its target, is not moving towards it, and is not pushing towards it either.
"""

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body
from pamor_tracker.control.arm_command import ArmCommand
from pamor_tracker.control.robot import Command, RobotState

FAR = 0.15  # rad
APPROACHING = 0.5  # rad/s
PUSHING = 0.3  # of the torque that the distance calls for
SMOOTHING = 0.2  # each state's share in the running averages
LASTING_STATES = 15  # 0.3 s
OUR_WEIGHT = 0.9  # in arms-only mode, from which the arms are ours to judge


class ObedienceMonitor:
    def __init__(self) -> None:
        self._averages: Array | None = None  # distance, speed and torque, [3, 29]
        self._idle_states = np.zeros(body.JOINT_COUNT, int)  # in a row, for each joint
        self.has_doubts = False  # some joint is not following, though perhaps not yet for long

    def observe(self, robot: RobotState, command: Command | None) -> None:
        """`command` is the last one sent before that state."""
        arms_only = isinstance(command, ArmCommand)
        if not command or not (command.kp > 0).any() or getattr(command, "weight", 1.0) < OUR_WEIGHT:
            self._averages, self._idle_states[:], self.has_doubts = None, 0, False
            return
        values = np.array([command.q - robot.q, robot.dq, robot.torque])
        self._averages = values if self._averages is None else self._averages + SMOOTHING * (values - self._averages)
        distance, speed, torque = self._averages * np.sign(self._averages[0])  # positive is towards the target
        idle = (distance > FAR) & (speed < APPROACHING) & (torque < PUSHING * command.kp * distance)
        if arms_only:
            idle[body.LOAD_BEARING] = False
        self._idle_states, self.has_doubts = (self._idle_states + 1) * idle, bool(idle.any())

    @property
    def idle_joints(self) -> list[int]:
        """Those that have not followed for 0.3 s."""
        return np.flatnonzero(self._idle_states >= LASTING_STATES).tolist() if self.has_doubts else []
