"""What a robot at rest shows of its calibration.

Encoders cannot check themselves, so each check needs something outside them. Soles on a floor lie in one plane,
and limp legs hang alike. Neither tells which joint of a leg is off, and errors that cancel along a leg go unseen.
"""

import math
from collections.abc import Sequence

import numpy as np

from pamor_core.robot import body, rotations
from pamor_core.robot.feet import STANCE_WIDTH, foot_poses
from pamor_tracker.control.robot import RobotState
from pamor_tracker.safety.checks import Check
from pamor_tracker.safety.floor import ENGAGE_LOAD, foot_load, is_limp

NAME = "calibration"
FEWEST_STATES = 20
STILL = 0.02  # rad by which the legs and the tilt may differ between the two halves of the time
GYRO_BIAS = 0.03  # rad/s
PITCH_APART = 0.05  # rad between the soles
ROLL_APART = 0.06  # rad; they are narrow, and roll into a mat
FLOOR_TILT = 0.11  # rad
# How far apart limp legs may hang, in rad. A gearbox's friction holds a light shin far from where it would settle.
HANGING_APART = {"hip_pitch": 0.1, "hip_roll": 0.1, "knee": 0.3}
_CALIBRATE = "Calibrate the legs with Unitree's app"


def calibration_checks(states: Sequence[RobotState]) -> list[Check]:
    """`states` are those of the last second or so. Where nothing can be told, the check passes and says why."""
    if len(states) < FEWEST_STATES:
        return [Check(NAME, True, "not judged: too few states were heard")]
    half = len(states) // 2
    first, second, robot = _mean(states[:half]), _mean(states[half:]), _mean(states)
    tilts = [rotations.to_euler(each.quaternion)[:2] for each in (first, second)]
    if np.abs(np.r_[(first.q - second.q)[body.LEGS], tilts[0] - tilts[1]]).max() > STILL:
        return [Check(NAME, True, "not judged: the robot is moving")]
    if is_limp(robot):
        return [_gyro(states), _hanging(robot)]
    if min(foot_load(robot, 0), foot_load(robot, 1)) > ENGAGE_LOAD:
        return [_gyro(states), *_standing(robot)]
    return [_gyro(states), Check(NAME, True, "not judged: the robot neither hangs limp nor stands on bent knees")]


def _mean(states: Sequence[RobotState]) -> RobotState:
    quaternions = np.array([state.quaternion for state in states])
    quaternion = np.sign(quaternions @ quaternions[0]) @ quaternions  # q and -q are one rotation
    means = (np.mean([getattr(state, name) for state in states], axis=0) for name in ("gyro", "q", "dq", "torque"))
    gyro, q, dq, torque = means
    return RobotState(quaternion / np.linalg.norm(quaternion), gyro, q, dq, torque)


def _gyro(states: Sequence[RobotState]) -> Check:
    readings = np.array([state.gyro for state in states])
    mean = readings.mean(axis=0)
    bias = float(np.linalg.norm(mean))
    if bias <= GYRO_BIAS:
        return Check("gyro", True, f"{bias:.3f} rad/s at rest")
    # A bias shows all the time, whereas a swing on the rope comes to rest at each end.
    if min(part.mean(axis=0) @ mean / bias for part in np.array_split(readings, 5)) < GYRO_BIAS / 2:
        return Check("gyro", True, "not judged: the robot is swinging")
    remedy = "If it is not turning on its rope, calibrate the IMU with Unitree's app"
    return Check("gyro", False, f"It reads {bias:.3f} rad/s while the robot is still. {remedy}")


def _hanging(robot: RobotState) -> Check:
    apart = (robot.q - body.mirrored(robot.q))[body.LEFT_LEG]
    apart[body.INDEX["left_hip_roll"]] += 2 * rotations.to_euler(robot.quaternion)[0]  # the pelvis may hang askew
    found = {joint: abs(apart[body.INDEX[f"left_{joint}"]]) for joint in HANGING_APART}
    for joint, angle in found.items():
        if angle > HANGING_APART[joint]:
            remedy = f"If both legs hang free, a zero is off. {_CALIBRATE}"
            return Check(NAME, False, f"Limp, the two {joint} joints differ by {angle:.2f} rad. {remedy}")
    summary = f"limp, the hips and knees hang alike within {max(found.values()):.2f} rad"
    return Check(NAME, True, f"{summary}. A standing robot shows finer errors")


def _standing(robot: RobotState) -> list[Check]:
    left, right = foot_poses(robot.quaternion, robot.q)
    apart = abs(left.pitch - right.pitch), abs(left.roll - right.roll)
    # Across a slope the policy may stand on the soles' edges, so only the feet's heights tell that slope.
    across = abs(left.height - right.height) / STANCE_WIDTH
    slope = math.hypot((left.pitch + right.pitch) / 2, across)
    soles = f"the soles differ by {apart[0]:.3f} rad in pitch and {apart[1]:.3f} in roll"
    floor = f"the feet are {np.degrees(slope):.1f} degrees off level"
    are_alike, is_level = apart[0] <= PITCH_APART and apart[1] <= ROLL_APART + across, slope <= FLOOR_TILT
    zero_is_off = f"Standing, {soles}. If both are flat on the floor, a zero is off. {_CALIBRATE}"
    too_steep = f"Standing, {floor}, which is more than was simulated. Find a level floor, or calibrate the IMU"
    return [
        Check(NAME, are_alike, f"standing, {soles}" if are_alike else zero_is_off),
        Check("floor", is_level, f"{floor}, by the floor's slope or by the calibration" if is_level else too_steep),
    ]
