"""Keeps the hands out of the body where the model cannot: it knows rubber hands on whole arms, at full intensity."""

from typing import NamedTuple

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body, kinematics
from pamor_core.robot.arm_ik import ARM, ROOM, arm_angles, with_arms
from pamor_core.robot.arm_shapes import WORN
from pamor_core.robot.shapes import RUBBER
from pamor_generator.model import features
from pamor_generator.steering.lookahead import Lookahead

_KEPT = 0.95  # of the detour, in each frame
_LONGEST_STEP = 0.15  # rad by which the detour grows at a time
_SMALL_STEP = 0.04  # rad, after which a frame needs no more
_MOST_STEPS = 3  # in a frame
_DAMPING = np.array([0.03] * 5 + [0.1] * 2)  # m^2. A bent wrist changes a gesture most.
_STRAIGHT_DAMPING = np.array([0.05] * 5 + [1e9] * 2)
_BENDS = [body.ANGLES.start + joint for joint in body.WRIST_BENDS]
_ARMS = slice(body.ANGLES.start + body.ARMS.start, None)


class _Cleared(NamedTuple):
    detour: Array = np.zeros(14)  # rad added to the arms
    joints: Array = kinematics.STANDING[body.ANGLES]  # as sent


class Clearing:
    """Each frame starts from the detour of the last, so a hand stays on the side from which it came."""

    def __init__(self, hands: str) -> None:
        self._hands = hands
        self.wrists_bend = True  # those of a 23-DoF robot only roll
        self.restart()

    def restart(self) -> None:
        self._cleared = Lookahead(_Cleared())

    def applied(self, qpos: Array, frames_played: int, is_narrowed: bool) -> Array:
        """The window `qpos` [8, 36], with the hands out of the body and out of each other.

        Frames that were narrowed need it with any hands: part of the way to a hand behind the back is inside the trunk.
        """
        states = [self._cleared.advance(frames_played)]
        if not self.wrists_bend:
            qpos = qpos.copy()
            qpos[:, _BENDS] = 0
        elif self._hands == RUBBER and not is_narrowed:
            self._cleared.expect([_Cleared(joints=joints) for joints in qpos[:, body.ANGLES]])
            return qpos
        # A straight hand meets things with its fingertips, which the rubber hand's shape leaves out.
        hands, damping = (self._hands, _DAMPING) if self.wrists_bend else ("dex3", _STRAIGHT_DAMPING)
        cleared, shapes = qpos.copy(), WORN[hands]
        for own, frame, capsules in zip(qpos, cleared[:, None], shapes.body_capsules(qpos)[:, None], strict=True):
            frame[:, _ARMS] += _KEPT * states[-1].detour
            angles = arm_angles(frame)
            task = shapes.clearance_task(shapes.with_other_arm(capsules, angles), ROOM)
            frame[:] = with_arms(frame, ARM.solve(task, angles[0], _MOST_STEPS, damping, _SMALL_STEP, _LONGEST_STEP))
            frame[:, _ARMS] = features.within_limits(frame[:, body.ANGLES], states[-1].joints)[:, body.ARMS]
            states.append(_Cleared((frame[0] - own)[_ARMS], frame[0, body.ANGLES].copy()))
        self._cleared.expect(states[1:])
        return cleared
