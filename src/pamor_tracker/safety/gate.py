"""The last gate: every motor command passes through here, on the robot, in the twin and in training.

Arrays are [..., 29] in SDK joint order; angles in rad, torques in N m, and a step is 20 ms.
"""

from dataclasses import replace

import numpy as np

from pamor_core.arrays import Array, clip
from pamor_core.robot import body
from pamor_tracker.control.arm_command import ArmCommand
from pamor_tracker.control.robot import Command, RobotState
from pamor_tracker.safety.variants import torque_limit


def _by_part(ankles: float, legs: float, waist: float, arms: float) -> Array:
    values = np.empty(body.JOINT_COUNT)
    values[body.LEGS], values[body.WAIST], values[body.ARMS] = legs, waist, arms
    values[["ankle" in name for name in body.JOINT_NAMES]] = ankles
    return values


# A position target is how a policy asks for torque, so it may lie past the joint's travel. The soft ankles need most.
_OVERTRAVEL = _by_part(ankles=0.8, legs=0.35, waist=0.2, arms=0.1)
TARGET_LOWER, TARGET_UPPER = body.LOWER - _OVERTRAVEL, body.UPPER + _OVERTRAVEL
STEP_LIMIT = _by_part(ankles=0.8, legs=0.6, waist=0.3, arms=0.4)
MAX_FEED_FORWARD = 0.5  # of a motor's limit; an outstretched arm with the heaviest hand needs 0.3

_ZERO = np.zeros(body.JOINT_COUNT)
ZERO_TORQUE = Command(_ZERO, _ZERO, _ZERO)
DAMPING = Command(_ZERO, _ZERO, np.full(body.JOINT_COUNT, 8.0))  # Unitree's own
FAREWELL_SECONDS = 0.3  # how long a last command is repeated, since any one may be lost


class HardFault(Exception):
    """The robot cannot be kept in balance. The message says why."""


class Gate:
    """Holds one robot's commands to the limits. A limp command passes as it is, since it can only take energy out."""

    def __init__(self) -> None:
        self._previous: Array | None = None

    def __call__(self, command: Command, robot: RobotState) -> Command:
        previous = robot.q if self._previous is None else self._previous
        limit = torque_limit(robot.mode_machine)
        if isinstance(command, ArmCommand):  # its own torque takes a share of the limit
            most = MAX_FEED_FORWARD * limit
            command = replace(command, torque=clip(np.nan_to_num(command.torque), -most, most))
            limit = limit - abs(command.torque)
        if any(command.kp.tolist()) and _is_within_limits(command, previous, robot, limit):
            self._previous = command.q.copy()
            return command
        if not np.isfinite(np.concatenate([command.q, command.kp, command.kd])).all():
            raise HardFault("The policy gave NaN or infinity. Keep the recording, and check the model file")
        if not command.kp.any():
            self._previous = None
            return command
        self._previous = target = limit_targets(command.q, previous, robot.q, robot.dq, command.kp, command.kd, limit)
        # A joint that is thrown faster than its target may follow gets softer gains, and so every limit holds.
        load = np.abs(estimated_torque(target, robot.q, robot.dq, command.kp, command.kd)) / limit
        if load.max() <= 1 + 1e-9:
            return replace(command, q=target)
        excess = np.maximum(load, 1.0)
        return replace(command, q=target, kp=command.kp / excess, kd=command.kd / excess)

    def restart(self) -> None:
        """Take the next step from the measured pose."""
        self._previous = None


def _is_within_limits(command: Command, previous: Array, robot: RobotState, limit: Array) -> bool:
    """A quick test that nearly every command passes, at half the cost of limiting it. NaN and infinity fail it."""
    target = command.q
    return bool(
        (target >= TARGET_LOWER).all()
        and (target <= TARGET_UPPER).all()
        and (abs(target - previous) <= STEP_LIMIT).all()
        and (abs(estimated_torque(target, robot.q, robot.dq, command.kp, command.kd)) <= limit).all()
    )


def estimated_torque(target: Array, q: Array, dq: Array, kp: Array = body.KP, kd: Array = body.KD) -> Array:
    torque: Array = kp * (target - q) - kd * dq
    return torque


def limit_targets(
    target: Array,
    previous: Array,
    q: Array,
    dq: Array,
    kp: Array = body.KP,
    kd: Array = body.KD,
    max_torque: Array = body.TORQUE_LIMIT,
) -> Array:
    """The nearest targets within the limits on torque, step and range. Where those conflict, the later wins.

    `previous` is what this returned a step ago, or the measured pose at first; `q` and `dq` are measured; kp > 0.
    """
    unloaded, reach = q + kd * dq / kp, max_torque / kp
    target = clip(target, unloaded - reach, unloaded + reach)
    target = clip(target, previous - STEP_LIMIT, previous + STEP_LIMIT)
    return clip(target, TARGET_LOWER, TARGET_UPPER)
