"""Looking and pointing, laid over a window. The G1 has no neck, so it looks with its waist.

An aim is an azimuth, an elevation and a distance from between the shoulders.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pamor_core.arrays import Array
from pamor_core.motion.window import FPS
from pamor_core.robot import body, kinematics
from pamor_core.robot.arm_ik import ARM, MIRROR, HandPoses, hand_poses, hand_task, kept_clear
from pamor_core.robot.rotations import to_euler, wrap
from pamor_generator.model import features
from pamor_generator.model.frame import Frame
from pamor_generator.plan.channels import TORSO
from pamor_generator.steering.inputs import Sight
from pamor_generator.steering.lookahead import Lookahead

# What is eased: the waist's yaw, roll and pitch for looking; the same for a gesture over a gait; the aim of the arm,
# with its distance as a reciprocal; and each arm's share of the pointing pose.
_LOOK, _GESTURE, _AIM, _SHARES = slice(0, 3), slice(3, 6), slice(6, 9), slice(9, 11)
_AZIMUTH = np.eye(_SHARES.stop)[_AIM.start]
_SPEEDS = np.array([1.6, 1, 0.7, 3.5, 2, 2.5, 1.6, 1.6, 3, 1.5, 1.5]) / FPS  # the most in a frame
_LAGS = -np.expm1(-np.repeat([11.0, 30.0, 11.0, 10.0], [3, 3, 3, 2]) / FPS)  # of each of two that follow

# The waist's least and most yaw, roll and pitch in rad, on planted feet and on moving ones.
_STANDING = np.array([[-1.1, -0.2, -0.2], [1.1, 0.2, 0.35]])
_STEPPING = np.array([[-0.7, -0.1, -0.1], [0.7, 0.1, 0.22]])
_EYES, _SHOULDERS = 1.2, 1.07  # m above the floor
_NEAREST = 0.6  # m; a nearer target is taken to be this far
_TURNED_TO_POINT = 0.5  # the share of the azimuth that the waist takes, unless it looks elsewhere
_INWARD, _OUTWARD, _COMFORTABLE = 0.45, 1.15, 0.8  # rad from the trunk's heading that an arm reaches; and likes to
_ACROSS = 0.0  # rad that it points across the body before the waist turns; with more, a low arm rubs the chest
_SIDE_KEPT = 0.3  # rad past the middle, before the other arm takes over
_ELEVATIONS = -1.15, 1.3
_POINTING = np.array([-1.2, 0.0, 0.0, 1.25, 0.0, 0.0, 0.0])  # the palm faces inward: down, it could be a salute
_WRIST_ROLL, _HIGH = 4, (0.62, 0.8)  # the rise of the fingers at which a hand begins to be high, and is
_TWIST = 0.65  # rad by which a high hand turns its palm forward, or it could be a raised fist
_SHOULDER_ALONE = np.array([1e-4] * 2 + [1e6] * 5)  # m^2 of damping: the arm swings as one piece
_SHOULDER = 1  # among an arm's links
_ARMS = (body.LEFT_ARM, body.RIGHT_ARM)
_SIGNS = (np.ones(7), body.MIRROR_SIGN[body.RIGHT_ARM])
_NEGLIGIBLE = 1e-3


class _Easing(NamedTuple):
    stages: Array = np.zeros((3, _SHARES.stop))  # limited in speed, and then after each lag
    joints: Array | None = None  # as sent, while anything is laid over them
    heading: float = math.nan  # of the pelvis


class Gaze:
    """`intensity` scales it all, and may be changed at any time. With `has_waist` false, the arms point alone."""

    def __init__(self, intensity: float, has_waist: bool) -> None:
        self.intensity, self._has_waist = intensity, has_waist
        self.restart()

    def restart(self) -> None:
        self._easings = Lookahead(_Easing())
        self._side = 1

    def applied(
        self, qpos: Array, frames: Sequence[Frame], frames_played: int, look: Sight | None, point: Sight | None
    ) -> Array:
        """The window `qpos` [8, 36], looking and pointing. `frames` are the last one played, then the window's."""
        stages, previous, heading = self._easings.advance(frames_played)
        if look is None and point is None and previous is None and not any(frame.trunk.any() for frame in frames):
            return qpos
        limits = (_STEPPING if any(frame.stepping for frame in frames) else _STANDING) * self._has_waist
        stages, goal = stages.copy(), self._goal(look, point, limits)
        if point is None:
            goal[_AIM] = stages[0, _AIM]
        elif stages[:, _SHARES].max() < _NEGLIGIBLE:
            stages[:, _AIM] = goal[_AIM]
        steps, headings = [], to_euler(qpos[:, body.QUATERNION])[:, 2]
        turns = np.nan_to_num(wrap(np.diff(headings, prepend=heading))) * bool(point and point.is_fixed)
        for frame, turn in zip(frames[1:], turns, strict=True):
            # The pelvis turns to and fro with each step, and a point in the room does not turn with it.
            goal[_AIM.start] -= turn
            stages = stages - turn * _AZIMUTH
            goal[_GESTURE] = np.clip(self.intensity * frame.trunk[[0, 2, 1]], *(limits - goal[_LOOK]))
            steps.append(stages := _eased(stages, goal))
        values = np.array(steps)[:, -1]

        sent = qpos.copy()
        sent[:, body.ANGLES][:, body.WAIST] += values[:, _LOOK] + values[:, _GESTURE]
        if (shares := values[:, _SHARES]).max() > _NEGLIGIBLE:
            sent = _pointing(sent, values[:, _AIM], shares)
        if np.abs(sent - qpos).max() < _NEGLIGIBLE and look is None and point is None:
            self._easings.expect([_Easing()] * len(qpos))
            return qpos
        if self._has_waist or shares.max() > _NEGLIGIBLE:
            sent += (kept_clear(sent) - sent) * np.minimum(10 * np.abs(sent - qpos).max(axis=1, keepdims=True), 1)
        joints = sent[:, body.ANGLES]
        joints[:] = features.within_limits(joints, joints[0] if previous is None else previous)
        self._easings.expect([_Easing(*row) for row in zip(steps, joints.copy(), headings, strict=True)])
        return sent

    def _goal(self, look: Sight | None, point: Sight | None, limits: Array) -> Array:
        goal = np.zeros(_SHARES.stop)
        yaw = pitch = 0.0
        if look is not None:
            yaw, elevation, _ = _aim(look, _EYES)
            pitch = -elevation
        if point is not None:
            azimuth, elevation, distance = _aim(point, _SHOULDERS)
            if abs(azimuth) > _SIDE_KEPT or self._easings.played.stages[0, _SHARES].max() == 0:
                self._side = int(azimuth <= 0)
            outward = 1 - 2 * self._side
            beside = outward * (azimuth - (_TURNED_TO_POINT * azimuth if look is None else yaw))
            yaw = azimuth - outward * min(max(beside, -_ACROSS), _COMFORTABLE)
            goal[_AIM] = azimuth, np.clip(elevation, *_ELEVATIONS), 1 / distance
            goal[_SHARES][self._side] = self.intensity
        goal[_LOOK] = self.intensity * np.clip((yaw, 0, pitch), *limits)
        return goal


def reach(is_pointing: bool, is_stepping: bool) -> float:
    """How far to either side the robot can look or point, in rad."""
    return float((_STEPPING if is_stepping else _STANDING)[1, 0] + is_pointing * _OUTWARD)


def _aim(sight: Sight, height: float) -> tuple[float, float, float]:
    x, y, z, _ = sight
    level = math.hypot(x, y)
    return math.atan2(y, x), math.atan2(z - height, level), max(math.hypot(level, z - height), _NEAREST)


def _eased(stages: Array, goal: Array) -> Array:
    limited = stages[0] + np.clip(goal - stages[0], -_SPEEDS, _SPEEDS)
    lagged = stages[1] + _LAGS * (limited - stages[1])
    return np.array([limited, lagged, stages[2] + _LAGS * (lagged - stages[2])])


def _pointing(qpos: Array, aims: Array, shares: Array) -> Array:
    """Each arm `shares` [T, 2] of the way to where the line from its shoulder through its hand meets `aims` [T, 3]."""
    azimuths, elevations = aims[:, 0] + to_euler(qpos[:, body.QUATERNION])[:, 2], aims[:, 1]
    targets = _direction(azimuths, elevations) / aims[:, 2:] + np.c_[qpos[:, :2], np.full(len(qpos), _SHOULDERS)]
    torso = kinematics.link_frames(qpos, (TORSO,))[:, TORSO]
    targets = np.einsum("nab,na->nb", torso[:, :3, :3], targets - torso[:, :3, 3])
    pointed = qpos.copy()
    for side in np.flatnonzero(shares.max(axis=0) > _NEGLIGIBLE):
        arm = pointed[:, body.ANGLES][:, _ARMS[side]]
        wanted = _SIGNS[side] * _left_arm(targets * MIRROR**side)
        arm += shares[:, side, None] * (wanted - arm)
    return pointed


def _left_arm(targets: Array) -> Array:
    """The joints [T, 7] that point at `targets` [T, 3] in the trunk's frame, or as near as the arm reaches."""
    angles = np.tile(_POINTING, (len(targets), 1))
    for iterations in (4, 3):  # the shoulder itself moves a little as the arm swings
        links = ARM.frames(angles)
        shoulder = links[:, _SHOULDER, :3, 3]
        x, y, z = (targets - shoulder).T
        azimuths = np.clip(np.arctan2(y, np.maximum(x, 1e-3)), -_INWARD, _OUTWARD)
        length = np.linalg.norm(hand_poses(links).places - shoulder, axis=1, keepdims=True)
        places = shoulder + length * _direction(azimuths, np.arctan2(z, np.hypot(x, y)))
        angles = ARM.solve(hand_task(HandPoses(places, 0 * places, 0 * places)), angles, iterations, _SHOULDER_ALONE)
    _, palms, fingers = hand_poses(ARM.frames(angles))
    inward = np.cross(fingers, np.cross(_direction(azimuths - np.pi / 2, 0 * azimuths), fingers))
    to_inward = np.arctan2((np.cross(palms, inward) * fingers).sum(axis=1), (palms * inward).sum(axis=1))
    angles[:, _WRIST_ROLL] = to_inward + _TWIST * features.ramp(fingers[:, 2], *_HIGH)
    return angles


def _direction(azimuths: Array, elevations: Array) -> Array:
    level = np.cos(elevations)
    directions: Array = np.c_[level * np.cos(azimuths), level * np.sin(azimuths), np.sin(elevations)]
    return directions
