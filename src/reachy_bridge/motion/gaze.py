"""Turns the head toward a point, and the body with it when the point is far to the side."""

import math

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.robot.reachy_shapes import HEAD_HEIGHT
from reachy_bridge.robot.pose import channels

MAX_YAW = 150.0  # degrees
MAX_PITCH = 25.0  # degrees
_NEAREST = 0.05  # m; a point inside the head has no direction
_NECK_YAW = 25.0  # degrees that the head turns before the body follows
_LAG_SECONDS = 0.12  # of each of two first-order stages, so that a turn starts and ends softly


def bearing(x: float, y: float, z: float) -> tuple[float, float]:
    """The head's yaw and pitch, in degrees, for a point in metres from the robot's base."""
    if not all(map(math.isfinite, (x, y, z))):
        raise PamorError(f"A point to look at must be finite, not ({x}, {y}, {z})")
    if math.hypot(x, y, z - HEAD_HEIGHT) < _NEAREST:
        raise PamorError("That point is inside Reachy's head")
    return math.degrees(math.atan2(y, x)), math.degrees(math.atan2(HEAD_HEIGHT - z, math.hypot(x, y)))


class HeadAim:
    """`attention` eases from 0 to 1 while there is a point to look at."""

    def __init__(self) -> None:
        self._goal = np.zeros(3)  # yaw, pitch and attention
        self._stages = np.zeros((2, 3))

    @property
    def attention(self) -> float:
        return float(self._stages[-1, 2])

    def look_at(self, x: float, y: float, z: float) -> None:
        """In metres from the robot's base, with x forward and z up. One out of reach is looked toward."""
        yaw, pitch = bearing(x, y, z)
        if abs(yaw) > MAX_YAW and abs(self._goal[0]) == MAX_YAW:  # a point right behind must not swing it to and fro
            yaw = self._goal[0]
        self._goal = np.array([np.clip(yaw, -MAX_YAW, MAX_YAW), np.clip(pitch, -MAX_PITCH, MAX_PITCH), 1.0])

    def release(self) -> None:
        self._goal = np.zeros(3)

    def advance(self, seconds: float) -> Array:
        """The offset [9] from a pose that faces forward."""
        share = 1 - math.exp(-seconds / _LAG_SECONDS)
        self._stages += share * (np.array([self._goal, self._stages[0]]) - self._stages)
        yaw, pitch, _ = self._stages[-1].tolist()
        return channels(yaw=yaw, pitch=pitch, body=yaw - _NECK_YAW * math.tanh(yaw / _NECK_YAW))
