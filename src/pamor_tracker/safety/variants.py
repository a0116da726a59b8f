"""The kinds of G1, which a state tells apart by `mode_machine`. The facts are from unitree_ros, g1_description."""

from dataclasses import replace
from typing import NamedTuple

from pamor_core.arrays import Array
from pamor_core.robot import body
from pamor_tracker.control.robot import RobotState
from pamor_tracker.settings import ARMS_ONLY, TrackerSettings

MODELLED = 5  # the variant that the twin simulates and the policy was trained on
UNSET = 0  # what unitree_mujoco reports
# Each robot with fewer joints, and the one of `VARIANTS` whose motors it has.
LOCKED_WAIST = {3: 2, 6: 5, 12: 11, 14: 13, 16: 15}
FEWER_JOINTS = {1: 2, 4: 5, 10: 11}  # the 23-DoF robots
_FULL_VARIANT = LOCKED_WAIST | FEWER_JOINTS
_WAIST_TILT = [body.INDEX["waist_roll"], body.INDEX["waist_pitch"]]


class Variant(NamedTuple):
    urdf: str  # the name of Unitree's file
    difference: str  # from the modelled variant
    torque_limit: Array  # N m, [29]


def _limits(**torques: float) -> Array:
    """The modelled robot's torque limits, but for the named joints on both sides."""
    limits: Array = body.TORQUE_LIMIT.copy()
    for joint, torque in torques.items():
        limits[[body.INDEX[f"left_{joint}"], body.INDEX[f"right_{joint}"]]] = torque
    return limits


VARIANTS = {
    2: Variant("g1_29dof", "weaker hip roll motors", _limits(hip_roll=88)),
    MODELLED: Variant("g1_29dof_rev_1_0", "", _limits()),
    11: Variant("g1_29dof_mode_11", "stronger hip pitch motors", _limits(hip_pitch=139)),
    13: Variant("g1_29dof_mode_13", "stronger wrist motors", _limits(wrist_pitch=13.4, wrist_yaw=13.4)),
    15: Variant(
        "g1_29dof_mode_15",
        "stronger hip pitch and wrist motors",
        _limits(hip_pitch=139, wrist_pitch=13.4, wrist_yaw=13.4),
    ),
}


def torque_limit(mode_machine: int) -> Array:
    """In N m, [29]. A simulator that names no variant gets the modelled one's."""
    return VARIANTS.get(_FULL_VARIANT.get(mode_machine, mode_machine), VARIANTS[MODELLED]).torque_limit


def missing_joints(mode_machine: int) -> list[int]:
    """The joints that this robot lacks or has locked. Each stands at 0, as in the default pose."""
    if mode_machine in FEWER_JOINTS:
        return _WAIST_TILT + body.WRIST_BENDS
    return _WAIST_TILT if mode_machine in LOCKED_WAIST else []


def without_missing_joints(robot: RobotState) -> RobotState:
    """The state with zeros in the slots of missing joints, where what a robot reports means nothing."""
    if not (missing := missing_joints(robot.mode_machine)):
        return robot
    readings = {name: getattr(robot, name).copy() for name in ("q", "dq", "torque", "temperatures", "motor_faults")}
    for values in readings.values():
        values[missing] = 0
    return replace(robot, **readings)


def variant_problem(mode_machine: int, settings: TrackerSettings) -> str | None:
    """Why the tracker cannot drive this robot."""
    if mode_machine in VARIANTS or (mode_machine == UNSET and not settings.hardware):
        return None
    if mode_machine not in _FULL_VARIANT:
        return f"The robot is of an unknown kind (mode_machine {mode_machine}). Use a 23-DoF or 29-DoF G1"
    if settings.mode == ARMS_ONLY:
        return None
    if mode_machine in FEWER_JOINTS:
        return f"The robot is a 23-DoF G1 (mode_machine {mode_machine}), which needs arms_only:=true"
    return (
        f"The waist is locked (mode_machine {mode_machine}). "
        "Launch with arms_only:=true, or remove the fastener and unlock the waist in Unitree's app"
    )


def describe_variant(mode_machine: int) -> str:
    """For a robot that has no `variant_problem`."""
    if mode_machine in _FULL_VARIANT:
        kind = "a 23-DoF G1" if mode_machine in FEWER_JOINTS else "a 29-DoF G1 with a locked waist"
        return f"{kind} (mode_machine {mode_machine})"
    if mode_machine not in VARIANTS:
        return f"not named by the simulator (mode_machine {mode_machine}), so taken for {VARIANTS[MODELLED].urdf}"
    urdf, difference, _ = VARIANTS[mode_machine]
    name = f"{urdf}, with 29 joints and a free waist (mode_machine {mode_machine})"
    return f"{name}. It has {difference} than the robot that the policy was trained on" if difference else name
