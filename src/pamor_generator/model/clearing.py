"""Steers the arms round the body and each other, frame by frame."""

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
_BRAKING = 0.5  # the share of a gap, beyond its `ROOM`, that must be left a frame later
_SLACK = 0.005  # m that a gap may lack before a detour begins
_LONGEST_STEP = 0.15  # rad by which the detour grows at a time
_SMALL_STEP = 0.04  # rad, after which a frame needs no more
_MOST_STEPS = 3  # in a frame
_DAMPING = np.array([0.03] * 5 + [0.1] * 2)  # m^2. A bent wrist changes a gesture most.
_STRAIGHT_DAMPING = np.array([0.05] * 5 + [1e9] * 2)
_BENDS = [body.ANGLES.start + joint for joint in body.WRIST_BENDS]
_ARMS = slice(body.ANGLES.start + body.ARMS.start, None)


class Cleared(NamedTuple):
    detour: Array = np.zeros(14)  # rad added to the arms
    joints: Array = kinematics.STANDING[body.ANGLES]  # as sent


class Clearing:
    """For what the model does not know: it knows rubber hands on whole arms, at full intensity."""

    def __init__(self, hands: str) -> None:
        self._hands = hands
        self.wrists_bend = True  # those of a 23-DoF robot only roll
        self.restart()

    def restart(self) -> None:
        self._cleared = Lookahead(Cleared())

    def applied(self, qpos: Array, frames_played: int, is_narrowed: bool) -> Array:
        """The window `qpos` [8, 36], with the hands out of the body and out of each other.

        Frames that were narrowed need it with any hands: part of the way to a hand behind the back is inside the trunk.
        """
        last = self._cleared.advance(frames_played)
        if not self.wrists_bend:
            qpos = qpos.copy()
            qpos[:, _BENDS] = 0
        elif self._hands == RUBBER and not is_narrowed:
            self._cleared.expect([Cleared(joints=joints) for joints in qpos[:, body.ANGLES]])
            return qpos
        # A straight hand meets things with its fingertips, which the rubber hand's shape leaves out.
        hands, damping = (self._hands, _DAMPING) if self.wrists_bend else ("dex3", _STRAIGHT_DAMPING)
        cleared, states = steered_clear(qpos, last, hands, damping)
        self._cleared.expect(states)
        return cleared


def steered_clear(
    qpos: Array, last: Cleared, hands: str = RUBBER, damping: Array = _DAMPING
) -> tuple[Array, list[Cleared]]:
    """Frames [T, 36] with the arms out of the body and out of each other, and how each was cleared.

    Each frame starts from the detour of the last, so a hand stays on the side from which it came.
    """
    shapes, states = WORN[hands], [last]
    path = np.vstack([np.r_[qpos[0, : body.ANGLES.start], last.joints], qpos])
    capsules, angles = shapes.body_capsules(path), arm_angles(path)
    gaps = shapes.each_gap(ARM.frames(angles.reshape(-1, 7)), shapes.with_other_arm(capsules, angles))
    gaps = gaps.reshape(len(path), 2, *gaps.shape[1:])
    rooms = _braking_rooms(gaps)
    lacking = (rooms - gaps[1:]).max(axis=(1, 2, 3))

    cleared = qpos.copy()
    for index, (own, frame) in enumerate(zip(qpos, cleared[:, None], strict=True)):
        if lacking[index] > _SLACK or states[-1].detour.any():
            frame[:, _ARMS] += _KEPT * states[-1].detour
            angles = arm_angles(frame)
            task = shapes.clearance_task(shapes.with_other_arm(capsules[None, index + 1], angles), rooms[index])
            frame[:] = with_arms(frame, ARM.solve(task, angles[0], _MOST_STEPS, damping, _SMALL_STEP, _LONGEST_STEP))
            frame[:, _ARMS] = features.within_limits(frame[:, body.ANGLES], states[-1].joints)[:, body.ARMS]
        states.append(Cleared((frame[0] - own)[_ARMS], frame[0, body.ANGLES].copy()))
    return cleared, states[1:]


def _braking_rooms(gaps: Array) -> Array:
    """The least that each gap may be in the frames after the first of `gaps` [T + 1, ...].

    A gap closes by a share at a time, since an arm that comes in fast overshoots where it is told to stop.
    """
    rooms = np.full(gaps.shape, ROOM)
    for frame in range(1, len(gaps)):
        rooms[frame] += _BRAKING * (np.maximum(gaps[frame - 1], rooms[frame - 1]) - ROOM)
    return rooms[1:]
