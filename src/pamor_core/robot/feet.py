"""How high and how level the feet are, from the pelvis's attitude and the legs' angles.

Only the vertical is carried down each leg, in plain floats: the control loop cannot afford whole transforms.
"""

import math
from typing import NamedTuple

from pamor_core.arrays import Array
from pamor_core.robot import body

STANCE_WIDTH = 0.237  # m between the ankles of a stand
PLANTED = 0.012  # m that a reference's ankle may rise while its sole counts as on the floor


class FootPose(NamedTuple):
    height: float  # m of the ankle above the pelvis, so negative
    pitch: float  # rad of the sole against the level; positive is toes down
    roll: float  # positive is the left edge up


def foot_poses(quaternion: Array, angles: Array) -> tuple[FootPose, FootPose]:
    """The left foot's and the right's, for one pelvis quaternion (wxyz) and the joint angles [29]."""
    w, x, y, z = quaternion.tolist()
    up, q = (2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)), angles.tolist()
    return _foot(up, body.LEFT_LEG, q), _foot(up, body.RIGHT_LEG, q)


def is_planted(qpos: Array) -> bool:
    """Whether a pose [36] has both feet on a floor at z = 0."""
    left, right = foot_poses(qpos[body.QUATERNION], qpos[body.ANGLES])
    return bool(qpos[2] + max(left.height, right.height) < body.ANKLE_HEIGHT + PLANTED)


def _foot(up: body.Vector, leg: slice, angles: list[float]) -> FootPose:
    (x, y, z), height = up, 0.0
    for joint, angle in zip(body.JOINTS[leg], angles[leg], strict=True):
        ahead, left, above = joint.offset
        height += x * ahead + y * left + z * above
        if pitch := joint.mount[1]:  # a leg's joints are mounted at a pitch, if at any angle
            z, x = _turned(z, x, pitch)
        if joint.axis == "x":
            y, z = _turned(y, z, angle)
        elif joint.axis == "y":
            z, x = _turned(z, x, angle)
        else:
            x, y = _turned(x, y, angle)
    return FootPose(height, math.atan2(-x, z), math.atan2(y, z))


def _turned(first: float, second: float, angle: float) -> tuple[float, float]:
    """A vector's two coordinates, once their axes have turned by that angle from the first towards the second."""
    cos, sin = math.cos(angle), math.sin(angle)
    return cos * first + sin * second, cos * second - sin * first
