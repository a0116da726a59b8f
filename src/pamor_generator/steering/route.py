"""Walks one smooth path to a goal in any direction: it turns as it sets off, and again as it arrives."""

import cmath
import math
from collections.abc import Callable, Collection

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.robot.odometry import HIGHEST_VELOCITY, LOWEST_VELOCITY, Odometry
from pamor_generator.steering.pilot import GAITS, Stride, gait_for, least_progress
from pamor_generator.steering.places import Place

_NEAR = 0.45  # m, within which it steps to the goal in any direction, and turns to the goal's heading
_PASSING = 0.4  # m from a goal on the way, at which it makes for the next
_GAINS = np.array([2.0, 1.6, 2.0])  # 1/s
_ACCELERATIONS = np.array([0.6, 0.8, 3.0])  # m/s^2, m/s^2, rad/s^2
_BRAKING = 2.0  # times those
_MOMENTUM = 0.15  # s for which the robot goes on, whatever it is told
_SMOOTHING = 0.3  # s, which takes the sway of each step out of the heading and the velocity
_CLOSE = 0.05  # m and rad, at which it stands
_ARRIVED = 0.11  # m and rad, or else it steps again
_NEAR_ENOUGH = 0.3  # m and rad, after the last try
_SETTLING = 0.8  # s
_PATIENCE = 5.0  # s without getting nearer
_TRIES = 3


class Route:
    """`goal` gives the target in `odom`, which localisation may move. One that `passes` does not stop there."""

    gait = "walk"

    def __init__(self, now: float, goal: Callable[[], Place], start: Odometry, passes: bool = False) -> None:
        self._goal, self._passes = goal, passes
        self._time = self._nearer_at = now
        self._heading, self._speed = start.yaw, complex(*start.velocity[:2])
        self._velocity: Array = np.array(start.velocity)
        self._stepping_as = self.gait
        self._last_heading: float | None = None  # as it came near
        self._nearest, self._settled_at, self._tries = math.inf, math.inf, 1
        self.has_arrived = False

    def stride(self, now: float, odometry: Odometry, cruise: float, allowed: Collection[str] = GAITS) -> Stride:
        """`cruise` is the mood's speed in m/s. Raises PamorError if the robot gets no nearer."""
        elapsed, self._time, goal = min(now - self._time, 0.3), now, self._goal()
        share = -math.expm1(-elapsed / _SMOOTHING)
        self._heading += self._velocity[2] * elapsed
        self._heading += share * math.remainder(odometry.yaw - self._heading, math.tau)
        self._speed += share * (complex(*odometry.velocity[:2]) - self._speed)
        offset = (complex(goal.x, goal.y) - odometry.place) * cmath.exp(-1j * self._heading)
        if abs(offset) < _NEAR and self._last_heading is None:
            self._last_heading = self._heading
        elif abs(offset) > 2 * _NEAR:
            self._last_heading = None
        turn = cmath.phase(offset)
        if self._last_heading is not None:
            turn = math.remainder((self._last_heading if goal.yaw is None else goal.yaw) - self._heading, math.tau)
        turn_to_go = 0.0 if goal.yaw is None and self._last_heading is not None else abs(turn)

        if now >= self._settled_at:
            self._try_again(now, abs(offset), turn_to_go)
        if self._settled_at < math.inf:
            return Stride()
        self._check_progress(now, abs(offset), turn_to_go)
        self.has_arrived = self._passes and abs(offset) < _PASSING
        left = offset - _MOMENTUM * self._speed
        if self._last_heading is None:  # it slows for a sharp bend, so that the path stays near the straight line
            forward = cruise if self._passes else min(cruise, _GAINS[0] * abs(left))
            wanted = np.array([forward * max(math.cos(turn), 0.0) ** 2, 0.0, _GAINS[2] * turn])
        elif abs(left) < _CLOSE and turn_to_go < _CLOSE:
            self._settled_at, self._velocity = now + _SETTLING, np.zeros(3)
            return Stride()
        else:
            wanted = _GAINS * (left.real, left.imag, turn)
            wanted[0] = min(wanted[0], cruise)
        change = np.clip(wanted, LOWEST_VELOCITY, (math.inf, *HIGHEST_VELOCITY[1:])) - self._velocity
        most = elapsed * _ACCELERATIONS * np.where(change * self._velocity < 0, _BRAKING, 1.0)
        self._velocity = self._velocity + np.clip(change, -most, most)
        self._stepping_as = gait_for(self._velocity + 0.1 * wanted, self._stepping_as, allowed)
        return Stride(self._stepping_as, self._velocity)

    def _try_again(self, now: float, distance: float, turn: float) -> None:
        if max(distance, turn) < (_NEAR_ENOUGH if self._tries == _TRIES else _ARRIVED):
            self.has_arrived = True
        elif self._tries == _TRIES:
            raise PamorError(f"The robot could not come nearer than {distance:.2f} m to its goal")
        else:
            self._tries += 1
            self._settled_at, self._nearest, self._nearer_at = math.inf, math.inf, now

    def _check_progress(self, now: float, distance: float, turn: float) -> None:
        # Until it is near, the last turn counts as a half circle, so that coming near is always progress.
        left = distance + 0.5 * (turn + math.pi * (self._last_heading is None))
        if left < self._nearest - least_progress(distance):
            self._nearest, self._nearer_at = left, now
        elif now - self._nearer_at > _PATIENCE:
            raise PamorError(f"The robot made no progress for {_PATIENCE:g} s, with {distance:.2f} m to go")
