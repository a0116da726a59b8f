"""Keeps a robot that steps on the spot in its place. A policy follows velocities, so by itself it would creep away."""

import math
from dataclasses import replace

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body, rotations
from pamor_core.robot.feet import PLANTED
from pamor_tracker.control.robot import CONTROL_PERIOD
from pamor_tracker.reference.sample import Reference

GAIN = 2.5  # 1/s; a policy takes on only a fifth of a velocity that the reference's steps do not show
MOST_URGED = 0.3  # m/s
EASING = 0.3  # s, the time constant of that velocity
STRIDE = 2.5  # s within which each foot of the reference has been lifted, while it steps
PAUSE = 0.5  # s within which one of them has
SETTING_OFF = 1.5  # s of steps that are left alone, since they may begin a walk

_NEGLIGIBLE = 1e-3  # m/s


class PlaceKeeper:
    """Adds a velocity back to the robot's place to a reference that steps. Planted feet could only lean into it."""

    def __init__(self) -> None:
        self._lifted_at = np.full(2, -math.inf)  # of each foot
        self._stood_at = -math.inf
        self._wanted = self._urged = 0j  # m/s, in the frame of the IMU

    def look(self, now: float, ankle_heights: Array, way_back: complex) -> None:
        """Take the reference's heights [2], and the way from the robot to its place in the frame of the IMU, in m."""
        if not self.is_lifting_a_foot(now):
            self._stood_at = now
        self._lifted_at[ankle_heights > body.ANKLE_HEIGHT + PLANTED] = now
        is_stepping = now - self._stood_at > SETTING_OFF and now - self._lifted_at.min() < STRIDE
        velocity = GAIN * way_back if is_stepping else 0j
        self._wanted = velocity * MOST_URGED / max(abs(velocity), MOST_URGED)

    def is_lifting_a_foot(self, now: float) -> bool:
        """Whether the reference is, or was a moment ago."""
        return bool(now - self._lifted_at.max() < PAUSE)

    def applied(self, reference: Reference) -> Reference:
        """Call it in each control step."""
        self._urged += (self._wanted - self._urged) * CONTROL_PERIOD / EASING
        if abs(self._urged) < _NEGLIGIBLE:
            return reference
        attitude = rotations.to_matrix(reference.qpos[body.QUATERNION])
        urged = np.array([self._urged.real, self._urged.imag, 0]) @ attitude
        future = tuple(replace(later, velocity=later.velocity + urged) for later in reference.future)
        return replace(reference, velocity=reference.velocity + urged, future=future)
