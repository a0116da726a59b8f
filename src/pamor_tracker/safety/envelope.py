"""Keeps the robot within the envelope, whoever sends the windows. Points on the floor are complex numbers."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from pamor_core.arrays import Array, largest
from pamor_core.motion.limits import HAND_SHARE, MotionLimits
from pamor_core.robot import body, kinematics, rotations
from pamor_tracker.control.odometry import LegOdometry
from pamor_tracker.control.robot import CONTROL_PERIOD, RobotState
from pamor_tracker.reference.sample import Reference

LOOK_STEPS = 5  # control steps from one look at the robot to the next; several states cost about as much as one
LOOK_PERIOD = LOOK_STEPS * CONTROL_PERIOD  # s
SPEED_TOLERANCE = 1.1  # times max_speed, over a second
SURGE_TOLERANCE = 1.5  # times max_speed, over half a second of the reference
SWAY = 0.25  # m/s at which the pelvis may move, whatever max_speed is, since it does so on planted feet
STOPPING_DISTANCE = 0.08  # m that a straying robot goes on, once its motion is given up
STEP = 0.1  # m by which both feet of the reference must leave their places, to ask for travel
SETTLING = 2.0  # s after such a step, in which the robot may still be travelling
LAG_KEPT = 0.85  # of the lag of slowed arms, in each control step

_CAUGHT_UP = 1e-6  # rad
_UPPER_BODY = slice(body.ANGLES.start + body.UPPER_BODY.start, body.ANGLES.stop)
_LEVERS = np.r_[0.8, 0.9, 0.9, np.tile([0.5, 0.5, 0.35, 0.3, 0.17, 0.13, 0.08], 2)]  # m from each joint to a hand
_ankles = kinematics.Points(body.KEYPOINTS[name] for name in ("left_ankle", "right_ankle"))


class EnvelopeGuard:
    """Slows the hands, and says when the motion must be given up. `limits` may be replaced at any time.

    Without `has_legs`, someone else may walk the robot, so only the reference is judged.
    """

    def __init__(self, limits: MotionLimits, has_legs: bool = True) -> None:
        self.limits, self._has_legs = limits, has_legs
        self.breach = ""  # the latest
        self.restart()

    def restart(self) -> None:
        """The robot has been engaged, wherever it is."""
        self._legs, self._states = LegOdometry(), list[tuple[float, RobotState]]()
        self._asked = 0j  # where the reference has got to
        self._trail = deque([(0j, 0j)], maxlen=round(1 / LOOK_PERIOD) + 1)  # it and the robot, for a second
        self._spot = 0j  # where the robot is to stay
        self._footprints: Array | None = None  # of the reference
        self._travels_until = -math.inf
        self._lag = np.zeros(len(_LEVERS))  # rad of the waist and arms behind the reference

    def slowed(self, reference: Reference) -> Reference:
        """This step's reference, with the waist and arms held back as far as `max_hand_speed` needs."""
        limit = HAND_SHARE * self.limits.max_hand_speed
        asked = reference.dq[body.UPPER_BODY]
        wanted = asked + (1 - LAG_KEPT) * self._lag / CONTROL_PERIOD
        fastest = _LEVERS @ abs(wanted) + _LEVERS[1] * math.hypot(*reference.angular_velocity.tolist())
        if fastest <= limit and largest(abs(self._lag)) < _CAUGHT_UP:
            return reference
        before = reference.qpos[_UPPER_BODY] - asked * CONTROL_PERIOD - self._lag
        speeds = wanted * _share_within(limit, before, wanted, reference.angular_velocity)
        qpos, dq = reference.qpos.copy(), reference.dq.copy()
        qpos[_UPPER_BODY], dq[body.UPPER_BODY] = before + speeds * CONTROL_PERIOD, speeds
        self._lag = (reference.qpos - qpos)[_UPPER_BODY]
        return replace(reference, qpos=qpos, dq=dq)

    def watch(self, now: float, robot: RobotState, reference: Reference) -> str:
        """Call it in each control step. Returns why the motion must be given up, or nothing."""
        x, y, _ = (rotations.to_matrix(reference.qpos[body.QUATERNION]) @ reference.velocity).tolist()
        self._asked += complex(x, y) * CONTROL_PERIOD
        self._states.append((now, robot))
        if len(self._states) < LOOK_STEPS:
            return ""
        place = self._legs.update(self._states).place if self._has_legs else 0j
        self._states.clear()
        self._trail.append((self._asked, place))
        self._follow_travel(now, reference, place)
        if reason := self._speeding() or self._straying(place):
            self.breach, self._spot = reason, place
            self._trail.extend([(self._asked, place)] * len(self._trail))
        return reason

    def _follow_travel(self, now: float, reference: Reference, place: complex) -> None:
        """The spot goes along with a robot that is asked to travel, but never faster than is allowed."""
        feet = (_ankles(kinematics.link_frames(reference.qpos)) - reference.qpos[body.POSITION]) @ (1, 1j, 0)
        feet += self._asked
        if self._footprints is None:
            self._footprints = feet
        if abs(feet - self._footprints).min() > STEP:
            self._footprints, self._travels_until = feet, now + SETTLING
        if now < self._travels_until and (way := place - self._spot):
            self._spot += way * min(SURGE_TOLERANCE * self.limits.max_speed * LOOK_PERIOD / abs(way), 1)

    def _speeding(self) -> str:
        limit, half = self.limits.max_speed, self._trail[len(self._trail) // 2]
        (_, before), (asked, place) = self._trail[0], self._trail[-1]
        for subject, speed, tolerance in (
            ("The motion asks for", 2 * abs(asked - half[0]), SURGE_TOLERANCE),
            ("The robot went at", abs(place - before), SPEED_TOLERANCE),
        ):
            if speed > tolerance * max(limit, SWAY):
                return f"{subject} {speed:.2f} m/s, and max_speed is {limit:g}"
        return ""

    def _straying(self, place: complex) -> str:
        if (distance := abs(place - self._spot)) <= self.limits.max_drift - STOPPING_DISTANCE:
            return ""
        return f"The robot strayed {distance:.2f} m from its spot, and max_drift is {self.limits.max_drift:g}"


def _share_within(limit: float, angles: Array, speeds: Array, spin: Array) -> float:
    """The most of these `speeds` of the waist and arms, on a pelvis with that `spin`, that keeps both hands slow."""
    qpos = np.tile(kinematics.STANDING, (2, 1))
    qpos[:, _UPPER_BODY] = angles, angles + speeds * CONTROL_PERIOD
    before, after = kinematics.hands_from_pelvis(qpos)
    x, y, z = spin.tolist()
    own, carried = (after - before) / CONTROL_PERIOD, before @ np.array([[0, z, -y], [-z, 0, x], [y, -x, 0]])
    # The larger root of |carried + share x own| = limit, or where there is none, the slowest that the hand can go.
    a, b, c = (own * own).sum(1) + 1e-9, (own * carried).sum(1), (carried * carried).sum(1) - limit**2
    return min(max(float(((np.sqrt(np.maximum(b * b - a * c, 0)) - b) / a).min()), 0.0), 1.0)
