"""Bring any pose, and any step between poses, within what the robot can do. Units are mm, degrees and seconds."""

import math

import numpy as np

from pamor_core.arrays import Array, clip
from reachy_bridge.robot.kinematics import within_motor_limits
from reachy_bridge.robot.pose import ANGLES, BODY, EARS, PITCH, POSITION, ROLL, YAW, X, Y, Z, channels

# All are tighter than the IK's own: it knows no collisions, and the daemon adds speech wobble after our target.
MOTOR_MARGIN = 3.0
MAX_TILT = 32.0
MAX_SHIFT = 28.0
MAX_HEAD_AGAINST_BODY = 55.0
RIM_RADIUS = 60.0  # mm
LOWEST_RIM = -48.0  # mm; the sleep pose, which rests the head on the body, has the rim at -68
LOWEST = channels(x=-30, y=-30, z=-35, roll=-40, pitch=-40, yaw=-175, ears=-40, body=-155)
HIGHEST = channels(x=30, y=30, z=25, roll=40, pitch=40, yaw=175, ears=180, body=155)

# A little above the 99th percentile of Pollen's recordings.
MAX_HEAD_SPEED = 150.0  # mm/s
MAX_HEAD_TURN_RATE = 150.0  # deg/s
MAX_EAR_RATE = 400.0  # deg/s
MAX_BODY_RATE = 160.0  # deg/s
_BISECTIONS = 10


def is_allowed(pose: Array) -> bool:
    """Whether the head is clear of the body, and each motor of its limits."""
    values = pose.tolist()
    tilt = math.hypot(values[ROLL], values[PITCH])
    return (
        tilt <= MAX_TILT
        and math.hypot(values[X], values[Y]) <= MAX_SHIFT
        and values[Z] - RIM_RADIUS * math.sin(math.radians(tilt)) >= LOWEST_RIM
        and abs(values[YAW] - values[BODY]) <= MAX_HEAD_AGAINST_BODY + 1e-6
        and within_motor_limits(pose, MOTOR_MARGIN)
    )


def project(pose: Array) -> Array:
    """An allowed pose near a finite one. The body follows a head that turns too far, and the head yields to level.

    Yielding toward a level head lets a gesture slide along the limit. Bisecting from the last pose would freeze it.
    """
    pose = clip(pose, LOWEST, HIGHEST)
    pose[BODY] = min(max(pose[BODY], pose[YAW] - MAX_HEAD_AGAINST_BODY), pose[YAW] + MAX_HEAD_AGAINST_BODY)
    if is_allowed(pose):
        return pose
    level = pose.copy()
    level[[X, Y, Z, ROLL, PITCH]] = 0
    return _furthest_allowed(level, pose)


def step_toward(last: Array, target: Array, seconds: float) -> Array:
    """As far from `last` toward `target` as the speed limits allow. From an allowed pose, the result is allowed."""
    step = target - last
    neck_seconds = max(
        math.hypot(*step[POSITION]) / MAX_HEAD_SPEED,
        math.hypot(*step[ANGLES]) / MAX_HEAD_TURN_RATE,
        abs(step[BODY]) / MAX_BODY_RATE,
    )
    pose: Array = last + step * (seconds / neck_seconds if neck_seconds > seconds else 1.0)
    if not is_allowed(pose) and is_allowed(last):  # the allowed poses are not convex
        pose = _furthest_allowed(last, pose)
    pose[EARS] = last[EARS] + clip(step[EARS], -MAX_EAR_RATE * seconds, MAX_EAR_RATE * seconds)
    return pose


def project_frames(frames: Array, rate: float) -> Array:
    """Frames [T, 9] at `rate` Hz, each allowed and within the speed limits of the one before."""
    projected = [project(frames[0])]
    for frame in frames[1:]:
        projected.append(step_toward(projected[-1], project(frame), 1 / rate))
    return np.array(projected)


def _furthest_allowed(allowed: Array, desired: Array) -> Array:
    allowed, step = allowed.copy(), desired - allowed
    for _ in range(_BISECTIONS):
        step = step / 2
        if is_allowed(further := allowed + step):
            allowed = further
    return allowed
