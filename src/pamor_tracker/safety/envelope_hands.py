"""Holds the waist and arms of a reference back, so that neither hand passes a speed."""

import math
from dataclasses import replace

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body, kinematics
from pamor_tracker.control.robot import CONTROL_PERIOD
from pamor_tracker.reference.sample import Reference

# An arm overshoots a sharp change. So in a control step, a hand's velocity changes by at most this share of the limit,
# and its speed gains at most this share of what it lacks of the limit.
SWERVE = 0.3
CATCHING_UP = 6.0  # 1/s at which slowed joints make up their lag

_CAUGHT_UP = 1e-6  # rad
_UPPER_BODY = slice(body.ANGLES.start + body.UPPER_BODY.start, body.ANGLES.stop)
_LEVERS = np.r_[0.8, 0.9, 0.9, np.tile([0.5, 0.5, 0.35, 0.3, 0.17, 0.13, 0.08], 2)]  # m at most from a joint to a hand
_PELVIS_LEVER = 0.95  # m, likewise


class HandLimiter:
    def __init__(self) -> None:
        self._lag = np.zeros(len(_LEVERS))  # rad behind the reference
        self._speeds = np.zeros(len(_LEVERS))  # rad/s in the last step

    def applied(self, reference: Reference, limit: float) -> Reference:
        """Call it in each control step. A reference whose hands stay within `limit` m/s comes back as it is."""
        asked, spin = reference.dq[body.UPPER_BODY], reference.angular_velocity
        is_slow = _LEVERS @ abs(asked) + _PELVIS_LEVER * math.hypot(*spin) <= limit
        is_smooth = _LEVERS @ abs(asked - self._speeds) <= SWERVE * limit
        if is_slow and is_smooth and abs(self._lag).max() < _CAUGHT_UP:  # which spares the kinematics
            self._speeds = asked
            return reference

        angles = reference.qpos[_UPPER_BODY] - asked * CONTROL_PERIOD - self._lag
        wanted = asked + CATCHING_UP * self._lag
        poses = np.tile(kinematics.STANDING, (3, 1))
        poses[:, _UPPER_BODY] = angles, angles + wanted * CONTROL_PERIOD, angles + self._speeds * CONTROL_PERIOD
        hands = kinematics.hands_from_pelvis(poses)
        velocities, last_velocities = (hands[1:] - hands[0]) / CONTROL_PERIOD
        carried = np.cross(spin, hands[0])
        last_speed = min(np.linalg.norm(carried + last_velocities, axis=1).max(), limit)
        share = _share_within(last_speed + SWERVE * (limit - last_speed), velocities, carried)
        swerve = np.linalg.norm(share * velocities - last_velocities, axis=1).max()
        self._speeds = self._speeds + (share * wanted - self._speeds) / max(swerve / (SWERVE * limit), 1)

        qpos, dq = reference.qpos.copy(), reference.dq.copy()
        qpos[_UPPER_BODY], dq[body.UPPER_BODY] = angles + self._speeds * CONTROL_PERIOD, self._speeds
        self._lag = (reference.qpos - qpos)[_UPPER_BODY]
        future = tuple(_held_back(later, qpos, share) for later in reference.future)
        return replace(reference, qpos=qpos, dq=dq, future=future)


def _held_back(later: Reference, qpos: Array, share: float) -> Reference:
    """A later reference whose waist and arms get only that share of the way from `qpos`, or a policy would hurry."""
    slowed, dq = later.qpos.copy(), later.dq.copy()
    slowed[_UPPER_BODY] = (qpos + share * (later.qpos - qpos))[_UPPER_BODY]
    dq[body.UPPER_BODY] *= share
    return replace(later, qpos=slowed, dq=dq)


def _share_within(limit: float, own: Array, carried: Array) -> float:
    """The most of the hands' `own` velocities [2, 3] that keeps both within `limit`, with what the pelvis adds."""
    # The larger root of |carried + share x own| = limit, or where there is none, the slowest that the hand can go.
    a, b, c = (own * own).sum(1) + 1e-9, (own * carried).sum(1), (carried * carried).sum(1) - limit**2
    roots = (np.sqrt(np.maximum(b * b - a * c, 0)) - b) / a
    return min(max(float(roots.min()), 0.0), 1.0)
