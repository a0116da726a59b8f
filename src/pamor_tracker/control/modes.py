"""The control modes, or what each of the tracker's states means for the motors: our policy, or the arms alone."""

import math
from typing import Protocol

import numpy as np

from pamor_core.arrays import Array, clip
from pamor_core.robot import body, kinematics, rotations
from pamor_tracker.control.arm_command import ArmCommand
from pamor_tracker.control.gravity import GravityTorques
from pamor_tracker.control.robot import CONTROL_PERIOD, Command, RobotState
from pamor_tracker.policies.policy import Policy
from pamor_tracker.reference.sample import Reference
from pamor_tracker.safety.gate import DAMPING, FAREWELL_SECONDS, ZERO_TORQUE, HardFault
from pamor_tracker.safety.variants import missing_joints

HANDOVER_SECONDS = 0.2  # from position control to the policy; the robot stays up for about a second without it
HANDOVER_STEP = 0.05  # rad by which a target may change in each control step of that time

ARM_KP, ARM_KD = body.KP.copy(), body.KD.copy()
ARM_KP[body.ARMS], ARM_KD[body.ARMS] = 60.0, 1.5  # from Unitree's example


class ControlMode(Protocol):
    """The methods that stand for states give one control step's command, not yet gated; None sends nothing."""

    def idle(self) -> Command | None:
        """Passive: apply no torque."""

    def position(self, targets: Array, progress: float) -> Command | None:
        """Standing and ready: hold those joint angles. `progress` runs from 0 to 1 along the ramp."""

    def engage(self, robot: RobotState) -> Array:
        """Tracking is about to begin. Returns the qpos that the reference starts from."""

    def heading(self, robot: RobotState) -> float | None:
        """The heading that the reference must keep close to, if that is our concern."""

    def follow(self, robot: RobotState, reference: Reference) -> Command | None:
        """Tracking and holding."""

    def let_go(self, elapsed: float) -> Command | None:
        """Damping and fault. `elapsed` is the real time since the last step, in s."""


class WholeBody:
    """A policy keeps the balance, over `rt/lowcmd`."""

    def __init__(self, policy: Policy, handover_seconds: float = HANDOVER_SECONDS) -> None:
        self._policy, self._failed, self._handover_seconds = policy, False, handover_seconds
        self._seconds, self._targets = 0.0, body.DEFAULT_POSE

    def idle(self) -> Command:
        return ZERO_TORQUE

    def position(self, targets: Array, progress: float) -> Command:
        return Command(targets)

    def engage(self, robot: RobotState) -> Array:
        self._policy.reset()
        self._seconds, self._targets = 0.0, body.DEFAULT_POSE
        upright = rotations.from_euler(np.array([0, 0, self.heading(robot)]))
        return np.concatenate([kinematics.STANDING[body.POSITION], upright, robot.q])

    def heading(self, robot: RobotState) -> float:
        return rotations.euler_angles(*robot.quaternion.tolist())[2]

    def follow(self, robot: RobotState, reference: Reference) -> Command:
        try:
            if self._failed:
                self._policy.reset()  # its memory may hold the NaN
            self._failed = True
            targets = self._policy.step(robot, reference).reshape(body.JOINT_COUNT)
        except Exception as error:  # whatever it was, the motors need a command in this step
            raise HardFault(f"The policy failed: {error}") from error
        self._failed = not math.isfinite(sum(targets.tolist()))  # the gate refuses these
        self._seconds += CONTROL_PERIOD
        if self._seconds <= self._handover_seconds and not self._failed:
            self._targets = targets = clip(targets, self._targets - HANDOVER_STEP, self._targets + HANDOVER_STEP)
        return Command(targets)

    def let_go(self, elapsed: float) -> Command:
        return DAMPING


class ArmsOnly:
    """Unitree's controller keeps the balance, and we move the arms. The waist stays upright, so as not to upset it."""

    def __init__(self, hands: str = "rubber") -> None:
        self._gravity = GravityTorques(hands)
        self._command = ArmCommand(body.DEFAULT_POSE, ARM_KP, ARM_KD)
        self._repeat_seconds = 0.0

    def idle(self) -> None:
        return None

    def position(self, targets: Array, progress: float) -> ArmCommand:
        return self._send(targets, 0 * targets, max(self._command.weight, progress))

    def engage(self, robot: RobotState) -> Array:
        return kinematics.STANDING

    def heading(self, robot: RobotState) -> None:
        return None

    def follow(self, robot: RobotState, reference: Reference) -> ArmCommand:
        moved = np.zeros(body.JOINT_COUNT, bool)
        moved[body.ARMS], moved[missing_joints(robot.mode_machine)] = True, False
        return self._send(np.where(moved, reference.qpos[body.ANGLES], body.DEFAULT_POSE), moved * reference.dq, 1.0)

    def _send(self, angles: Array, speeds: Array, weight: float) -> ArmCommand:
        targets = angles + ARM_KD / ARM_KP * speeds  # damping makes a joint trail its target by that much
        self._command = ArmCommand(targets, ARM_KP, ARM_KD, weight, self._gravity(angles))
        self._repeat_seconds = FAREWELL_SECONDS
        return self._command

    def let_go(self, elapsed: float) -> ArmCommand | None:
        self._command = self._command.faded(elapsed)  # after a hang, the watchdog has faded this far already
        if self._command.weight == 0:
            self._repeat_seconds -= CONTROL_PERIOD
        return self._command if self._repeat_seconds > 0 else None
