"""Keeps the robot within the envelope, whoever sends the windows. Points on the floor are complex numbers."""

import cmath
import math
from collections import deque
from typing import NamedTuple

from pamor_core.arrays import Array
from pamor_core.motion.limits import SWAY, MotionLimits
from pamor_core.motion.window import FPS, WINDOW_FRAMES, Window
from pamor_core.robot import body, kinematics, rotations
from pamor_tracker.control.odometry import LegOdometry
from pamor_tracker.control.robot import CONTROL_PERIOD, RobotState
from pamor_tracker.reference.sample import Reference
from pamor_tracker.safety.envelope_hands import HandLimiter
from pamor_tracker.safety.envelope_place import PlaceKeeper
from pamor_tracker.safety.envelope_slip import UnseenSlip

LOOK_STEPS = 5  # control steps from one look at the robot to the next; several states cost about as much as one
SPEED_TOLERANCE = 1.02  # times max_speed; a robot that is told to stop still finishes its step
SURGE = 0.04  # m/s more for a reference, whose steps are less even than the robot's
STOPPING_DISTANCE = 0.08  # m that a straying robot goes on, once its motion is given up
STEP = 0.1  # m by which both feet of the reference must leave their places, to ask for travel
SETTLING = 2.0  # s after such a step, in which the robot may still be travelling

_LOOK_PERIOD = LOOK_STEPS * CONTROL_PERIOD  # s
_LOOKS_A_SECOND = round(1 / _LOOK_PERIOD)
_FORESEEN = (WINDOW_FRAMES - 1) / FPS  # s
_RECALLED = math.floor((1 - _FORESEEN) / _LOOK_PERIOD)  # looks, which make about a second with that
_ankles = kinematics.Points(body.KEYPOINTS[name] for name in ("left_ankle", "right_ankle"))


class _Look(NamedTuple):
    asked: complex = 0j  # where the reference has got to
    place: complex = 0j  # where the robot has


class EnvelopeGuard:
    """Slows the hands, keeps the robot's place, and says when the motion must be given up.

    `limits` may be replaced at any time. Without `has_legs`, someone else may walk the robot, so only the
    reference is judged.
    """

    def __init__(self, limits: MotionLimits, has_legs: bool = True) -> None:
        self.limits, self._has_legs = limits, has_legs
        self.restart()

    def restart(self) -> None:
        """The robot has been engaged, wherever it is."""
        self.hands, self._keeper, self._legs = HandLimiter(), PlaceKeeper(), LegOdometry()
        self._slip = UnseenSlip()
        self._states: list[tuple[float, RobotState]] = []
        self._asked = 0j  # m that the reference has gone, in the frame of the IMU
        self._ahead = 0j  # m that the latest window goes, forward and to the left
        self._footprints: Array | None = None  # of the reference
        self._travels_until = -math.inf
        self._looks = deque[_Look](maxlen=_LOOKS_A_SECOND + 1)
        self._settle(_Look())

    def applied(self, reference: Reference) -> Reference:
        """This step's reference, held back as far as `max_hand_speed` needs, and urged back to the robot's place."""
        return self._keeper.applied(self.hands.applied(reference, self.limits.reference_hand_speed))

    def foresee(self, window: Window) -> None:
        """Take note of a window that is being followed."""
        first, last = window.qpos[[0, -1]]
        self._ahead = complex(*(last - first)[:2]) / _facing(first[body.QUATERNION])

    def watch(self, now: float, robot: RobotState, reference: Reference) -> str:
        """Call it in each control step. Returns why the motion must be given up, or nothing."""
        x, y, _ = (rotations.to_matrix(reference.qpos[body.QUATERNION]) @ reference.velocity).tolist()
        self._asked += complex(x, y) * CONTROL_PERIOD
        self._states.append((now, robot))
        if len(self._states) < LOOK_STEPS:
            return ""
        look = _Look(self._asked, self._legs.update(self._states).place if self._has_legs else 0j)
        self._looks.append(look)
        ankles = _ankles(kinematics.link_frames(reference.qpos))
        if travels := self._is_asked_to_travel(now, ankles - reference.qpos[body.POSITION]):
            self._spot = look
        way, asked = self._way_from_spot(robot), look.asked - self._spot.asked
        if self._has_legs:
            self._keeper.look(now, ankles[:, 2], asked - way)
            self._slip.look(self._legs.soles, self._keeper.is_lifting_a_foot(now), travels)
        if reason := self._speeding(reference) or self._straying(now, way, asked):
            self._settle(look)
        self._states.clear()
        self._ahead = 0j
        return reason

    def _settle(self, look: _Look) -> None:
        self._spot, self._slip.distance = look, 0.0  # where the robot is to stay
        self._looks.extend([look] * (_LOOKS_A_SECOND + 1))

    def _is_asked_to_travel(self, now: float, from_pelvis: Array) -> bool:
        """Given the ways to the reference's ankles [2, 3]. A sway or a kick leaves at least one foot in its place."""
        feet = self._asked + from_pelvis[:, 0] + 1j * from_pelvis[:, 1]
        if self._footprints is None:
            self._footprints = feet
        if abs(feet - self._footprints).min() > STEP:
            self._footprints, self._travels_until = feet, now + SETTLING
        return now < self._travels_until and self.limits.max_speed > 0

    def _speeding(self, reference: Reference) -> str:
        """What is coming is judged too, since a robot that has passed the limit takes a step or two to stop."""
        latest, limit = self._looks[-1], self.limits.max_speed
        most = SPEED_TOLERANCE * max(limit, SWAY)
        ahead = self._ahead * _facing(reference.qpos[body.QUATERNION])
        coming = latest.asked + ahead - self._looks[-1 - _RECALLED].asked
        if (speed := abs(coming) / (_RECALLED * _LOOK_PERIOD + _FORESEEN)) > most + SURGE:
            return f"The motion asks for {speed:.2f} m/s, and max_speed is {limit:g}"
        if (speed := abs(latest.place - self._looks[0].place)) > most:
            return f"The robot went at {speed:.2f} m/s, and max_speed is {limit:g}"
        return ""

    def _way_from_spot(self, robot: RobotState) -> complex:
        """In the frame of the IMU. Odometry has a frame of its own, and the robot's heading is known in both."""
        way = self._looks[-1].place - self._spot.place
        return way * _facing(robot.quaternion) * cmath.exp(-1j * self._legs.odometry.yaw)

    def _straying(self, now: float, way: complex, asked: complex) -> str:
        """A walk's first step does not yet ask for travel, so the robot may go as far as a stepping reference has."""
        may_set_off = self._keeper.is_lifting_a_foot(now) and self.limits.max_speed > 0
        share_gone = min(max((way / asked).real, 0), 1) if may_set_off and asked else 0
        distance, limit = abs(way - share_gone * asked), self.limits.max_drift
        if distance + STOPPING_DISTANCE > limit:
            return f"The robot strayed {abs(way):.2f} m from its spot, and max_drift is {limit:g}"
        if distance + self._slip.distance > limit:
            return f"The robot's feet may have slipped too far from its spot, and max_drift is {limit:g}"
        return ""


def _facing(quaternion: Array) -> complex:
    return cmath.exp(1j * rotations.euler_angles(*quaternion.tolist())[2])
