"""Which gait to use, and how fast, so that the robot's odometry does what was asked.

A robot slips, is pushed, and covers a little more or less ground than its reference, so nothing here is open loop.
"""

import cmath
import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.actions import STAND
from pamor_core.robot.odometry import Odometry

# The way that each gait goes: forward, to the left, and round to the left.
GAITS = {
    "walk": (1, 0, 0),
    "walk backward": (-1, 0, 0),
    "sidestep left": (0, 1, 0),
    "sidestep right": (0, -1, 0),
    "turn left": (0, 0, 1),
    "turn right": (0, 0, -1),
}
DIRECTIONS = {**GAITS, "jog": GAITS["walk"]}
# The lowest and the highest velocity that each gait is trained for, and is asked for: m/s, m/s and rad/s.
REACH = {
    "walk": ((-0.15, -0.35, -1.1), (1.1, 0.35, 1.1)),
    "walk backward": ((-0.6, -0.35, -1.1), (0.15, 0.35, 1.1)),
    "sidestep left": ((-0.4, -0.15, -1.1), (0.4, 0.45, 1.1)),
    "sidestep right": ((-0.4, -0.45, -1.1), (0.4, 0.15, 1.1)),
    "turn left": ((-0.3, -0.25, -0.35), (0.3, 0.25, 1.2)),
    "turn right": ((-0.3, -0.25, -1.2), (0.3, 0.25, 0.35)),
    "jog": ((-0.15, -0.2, -0.4), (1.4, 0.2, 0.4)),
}
_SHORT_PAUSE = 1.5  # s without cmd_vel
_SAY = np.array([1.0, 1.2, 0.2])  # that each part of a velocity has in the choice of a gait
_LOYALTY = 1.3  # to the gait in use
# In m/s^2, m/s^2 and rad/s^2. A walk that gathers speed any faster can spin on one foot.
_ACCELERATIONS, _DECELERATIONS = np.array([0.6, 0.8, 3.0]), np.array([1.2, 0.8, 3.0])
_LAGS = np.array([0.3, 0.3, 0.1])  # s by which a gait trails its command; that is no error to make up
_GAINS = np.array([1.0, 1.0, 0.8])  # 1/s
_INTEGRAL_GAIN, _MOST_BIAS = 0.6, 0.15  # 1/s^2, m/s: on an arc, a steady error of place is one of speed too
_LEASH = np.array([0.3, 0.25, 0.3])  # m, m, rad: a robot that is held back does not run to catch up

_APPROACH = np.array([2.0, 1.3, 1.6])  # 1/s
_MOST_TRIM = np.array([0.15, 0.18, 0.35])  # m/s, m/s, rad/s, on the axes that a travel does not go along
_SLOWEST = np.array([0.2, 0.12, 0.15])
_MOMENTUM, _SMOOTHING = 0.15, 0.3  # s; and the weight of each reading of the speed
_CLOSE, _LINING_UP = np.array([0.03, 0.03, 0.023]), 2.0  # m, m, rad; s
_STEADYING = 0.6  # s, which takes the twist of each step out of the heading
_IN_LINE = np.array([0.7, 0.7, 0.8])  # shares of the tolerance
_ARRIVED = np.array([0.07, 0.07, 0.05])  # m, m, rad
_WANDERING = 0.1  # m more for a turn on the spot
_NEAR_ENOUGH = np.array([0.3, 0.3, 0.26])  # after the last try
_SETTLE_SECONDS, _PATIENCE, _MOST_TRIES = 1.0, 4.0, 3
_LEVERS = np.array([1.0, 1.0, 0.5])  # m for each unit of error


class Stride(NamedTuple):
    gait: str = STAND
    velocity: Array | None = None  # m/s forward, m/s to the left, rad/s

    @property
    def within_reach(self) -> Array | None:
        """The velocity that the model is asked for."""
        return None if self.velocity is None or self.gait == STAND else np.clip(self.velocity, *REACH[self.gait])


def gait_for(velocity: Array, current: str = STAND, allowed: Collection[str] = GAITS) -> str:
    def fit(gait: str) -> float:
        return float(GAITS[gait] @ (_SAY * velocity)) * (_LOYALTY if gait == current else 1)

    return max(allowed, key=fit, default=STAND)


class VelocityPilot:
    """Follows a pose that moves at the commanded velocity, so that no error in speed or heading lasts."""

    def __init__(self, now: float) -> None:
        self._time, self._velocity, self._gait = now - 0.1, np.zeros(3), STAND
        self._expected, self._bias = np.zeros(3), np.zeros(3)
        self._goal: Odometry | None = None
        self._first_yaw: float | None = None

    def resumed(self, now: float) -> "VelocityPilot":
        """A pilot that starts from rest. After a short pause it keeps the heading, which each start twists."""
        pilot = VelocityPilot(now)
        if self._goal and now - self._time < _SHORT_PAUSE:
            pilot._first_yaw = self._goal.yaw
        return pilot

    def stride(self, now: float, command: Array, odometry: Odometry | None, allowed: Collection[str] = GAITS) -> Stride:
        elapsed, self._time = min(max(now - self._time, 0.0), 0.3), now
        change = command - self._velocity
        rates = np.where(change * self._velocity < 0, _DECELERATIONS, _ACCELERATIONS)
        self._velocity = self._velocity + change * min(elapsed / max(np.abs(change / rates).max(), 1e-9), 1)
        self._gait = gait_for(self._velocity + 0.1 * command, self._gait, allowed)
        if odometry is None:
            self._goal = None
            return Stride(self._gait, self._velocity)
        self._expected += (self._velocity - self._expected) * -np.expm1(-elapsed / _LAGS)
        start = odometry if self._first_yaw is None else odometry._replace(yaw=self._first_yaw)
        goal = _moved(self._goal or start, self._expected * elapsed)
        error = np.clip(_error(goal, odometry), -_LEASH, _LEASH)
        self._goal = _moved(odometry, error)
        self._bias[:2] = np.clip(self._bias[:2] + _INTEGRAL_GAIN * elapsed * error[:2], -_MOST_BIAS, _MOST_BIAS)
        return Stride(self._gait, self._velocity + _GAINS * error + self._bias)


class Travel:
    """A walk, sidestep or turn of so many m or rad from `start`. If it stops short or long, it steps again."""

    def __init__(self, now: float, gait: str, amount: float, start: Odometry) -> None:
        self.gait, self._direction = gait, np.array(DIRECTIONS[gait], dtype=float)
        self._goal, self._yaw = _moved(start, amount * self._direction), start.yaw
        self._tolerance = _ARRIVED + (_WANDERING if self._direction[2] else 0.02 * amount) * np.array([1, 1, 0])
        self._time, self._heading, self._turning = now, start.yaw, 0.0
        self._tries, self._settled_at = 1, math.inf
        self._nearest, self._nearer_at = math.inf, now
        self._began_at, self._reached_at, self._speed = now, math.inf, np.zeros(3)
        self.has_arrived = False

    def stride(self, now: float, odometry: Odometry, cruise: float, allowed: Collection[str] = GAITS) -> Stride:
        """`cruise` is the mood's speed, in m/s or rad/s. Raises PamorError if the robot gets no nearer."""
        self._yaw += math.remainder(odometry.yaw - self._yaw, math.tau)
        # Seen from the pelvis, which twists with each step, a distant goal would seem to swing from side to side.
        error = _error(self._goal, odometry if self._direction[2] else odometry._replace(yaw=self._goal.yaw))
        error[2] = self._goal.yaw - self._yaw  # a turn may be longer than half a circle
        if now >= self._settled_at:
            self._try_again(now, error, allowed)
        elapsed, self._time = now - self._time, now
        if self._settled_at < math.inf:
            self._heading, self._turning = self._yaw, 0.0
            return Stride()
        self._heading += self._turning * elapsed
        self._heading -= math.expm1(-elapsed / _STEADYING) * (self._yaw - self._heading)
        if not self._direction[2]:
            error[2] = self._goal.yaw - self._heading
        self._check_progress(now, error)
        # The robot goes on for a while whatever it is told, so what counts is the error that will be left.
        self._speed += _SMOOTHING * (np.array(odometry.velocity) * [1, 1, 0] - self._speed)
        error -= _MOMENTUM * self._speed
        along, axis = float(self._direction @ error), int(np.abs(self._direction).argmax())
        most = min(cruise, (0.2 + now - self._began_at) * _ACCELERATIONS[axis])
        velocity = np.clip(_APPROACH * error, -_MOST_TRIM, _MOST_TRIM)
        if along > _CLOSE[axis]:
            velocity[axis] = self._direction[axis] * min(max(_APPROACH[axis] * along, _SLOWEST[axis]), most)
        else:  # it steps on the spot until it is in line, since starting again would throw it further off
            self._reached_at = min(self._reached_at, now)
            if (np.abs(error) < _IN_LINE * self._tolerance).all() or axis == 2 or now > self._reached_at + _LINING_UP:
                self._settled_at = now + _SETTLE_SECONDS
                return Stride()
        self._turning = float(velocity[2])
        return Stride(self.gait, velocity)

    def _try_again(self, now: float, error: Array, allowed: Collection[str]) -> None:
        excess = error / self._tolerance
        gait = gait_for(excess / _SAY)
        is_last = self._tries == _MOST_TRIES or gait not in allowed
        if np.abs(excess).max() <= 1 or (is_last and (np.abs(error) <= _NEAR_ENOUGH).all()):
            self.has_arrived = True
            return
        if is_last:
            raise PamorError(f"The robot could not come nearer than {_told(error)}")
        self.gait = gait
        self._direction = np.array(GAITS[self.gait], dtype=float)
        self._tries, self._settled_at = self._tries + 1, math.inf
        self._nearest, self._nearer_at, self._began_at = math.inf, now, now
        self._reached_at, self._speed = math.inf, np.zeros(3)

    def _check_progress(self, now: float, error: Array) -> None:
        left = float(np.linalg.norm(_LEVERS * error))
        if left < self._nearest - least_progress(left):
            self._nearest, self._nearer_at = left, now
        elif now - self._nearer_at > _PATIENCE:
            raise PamorError(f"The robot made no progress for {_PATIENCE:g} s, with {_told(error)} to go")


def least_progress(left: float) -> float:
    """m by which a robot with so many `left` must come nearer. One that a rope holds still creeps on in `odom`."""
    return min(max(0.1 * left, 0.05), 0.2)


def _error(goal: Odometry, odometry: Odometry) -> Array:
    place = odometry.relative(goal.place)
    return np.array([place.real, place.imag, math.remainder(goal.yaw - odometry.yaw, math.tau)])


def _moved(pose: Odometry, step: Array) -> Odometry:
    place = pose.place + complex(step[0], step[1]) * cmath.exp(1j * pose.yaw)
    return Odometry(place.real, place.imag, pose.yaw + float(step[2]))


def _told(error: Array) -> str:
    return f"{math.hypot(error[0], error[1]):.2f} m and {abs(math.degrees(error[2])):.0f} degrees"
