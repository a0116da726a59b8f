"""Inverse kinematics of the arms, for a hand's place, palm and fingers, clear of the body and of the other arm.

The arms mirror each other, so both are solved as left arms, in the trunk's frame: y points out, away from the body's
middle. Metres and radians.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body, kinematics
from pamor_core.robot.arm_shapes import PLANNED, WORN
from pamor_core.robot.ik import ARM as ARM
from pamor_core.robot.ik import MIRROR as MIRROR
from pamor_core.robot.ik import SIDES, Task, cross, together
from pamor_core.robot.shapes import RUBBER

PITCH, ROLL, ELBOW, WRIST = 0, 1, 3, slice(4, 7)  # among an arm's joints
SHOULDERS = SIDES * [0.0, 0.14, 0.245]  # about which the left and the right arm swing, in the trunk's frame
RELAXED = np.array([-0.1, 0.25, 0.0, 0.6, 0.0, 0.0, 0.0])

_SIGNS = np.stack([np.ones(7), body.MIRROR_SIGN[body.RIGHT_ARM]])
_HAND = np.r_[body.KEYPOINTS["left_hand"][1], 1]
# Weights, as the metres of error in the hand's place that one unit is worth.
_PALM = 0.08
_FINGERS = 0.07
_COMFORT = np.array([0.012, 0.02, 0.012, 0.008, 0.01, 0.025, 0.03])
ROOM = 0.014  # m that a moving arm keeps clear
_CLEARING_STEPS = 4  # a hand that was scaled or laid over another pose can start deep in the body
_DAMPING = np.array([2e-3, 2e-3, 1e-3, 1e-3, 4e-4, 4e-4, 4e-4])  # m^2. The wrist gives way most readily.
_ELBOW_PULL = 0.15
_SWIVEL_DAMPING = np.array([2e-3] * 4 + [1e3] * 3)  # m^2. The wrist keeps its angles.
_SWIVEL_STEPS = 2
_SEARCH_STEPS = 9
_CLOSE_ENOUGH = 0.01  # rad of a step, at which the search for a pose ends


class HandPoses(NamedTuple):
    """Each is [..., 3]. A direction of zero is left free."""

    places: Array
    palms: Array
    fingers: Array

    def take(self, rows: Array) -> "HandPoses":
        return HandPoses(self.places[rows], self.palms[rows], self.fingers[rows])


def arm_angles(qpos: Array) -> Array:
    """qpos [T, 36] to the left arm's angles and the mirror image of the right's [T, 2, 7]."""
    angles: Array = qpos[:, body.ANGLES][:, body.ARMS].reshape(-1, 2, 7) * _SIGNS
    return angles


def with_arms(qpos: Array, angles: Array) -> Array:
    """A copy of qpos [T, 36] with the arms' angles [T, 2, 7], as `arm_angles` gives them."""
    posed = np.array(qpos)
    posed[:, body.ANGLES][:, body.ARMS] = (angles * _SIGNS).reshape(-1, 14)
    return posed


def hand_poses(frames: Array) -> HandPoses:
    """From the links' frames [N, 7, 4, 4] that `ARM.frames` gives."""
    wrist = frames[:, -1]
    return HandPoses((wrist @ _HAND)[:, :3], -wrist[:, :3, 1], wrist[:, :3, 0])


def kept_clear(qpos: Array, *tasks: Task, steps: int = _CLEARING_STEPS, damping: Array = _DAMPING) -> Array:
    """A copy of qpos [T, 36] whose arms are pushed out of the body and of each other, and do any further `tasks`.

    The number of steps is fixed, so smooth frames stay smooth. A task's rows are each frame's left and right arm.
    """
    shapes, own = WORN[RUBBER], arm_angles(qpos)
    capsules, start = shapes.body_capsules(qpos), own.clip(ARM.lower, ARM.upper)
    angles = start
    for _ in range(steps):
        task = together(shapes.clearance_task(shapes.with_other_arm(capsules, angles), ROOM), *tasks)
        angles = ARM.solve(task, angles.reshape(-1, 7), 1, damping).reshape(own.shape)
    return with_arms(qpos, own + angles - start)


def hand_task(goals: HandPoses, firmness: Array | float = 1.0) -> Task:
    """To meet the goals. `firmness` [N, 3] weighs the place, the palm and the fingers."""
    desired = np.stack(goals, axis=1)
    weights = (firmness * (np.any(desired, axis=2) * [0, _PALM, _FINGERS] + [1, 0, 0]))[..., None]

    def task(frames: Array, _angles: Array, rows: Array) -> tuple[Array, Array]:
        actual, twists, own = np.stack(hand_poses(frames), axis=1), ARM.twists(frames), weights[rows]
        moves = cross(twists[:, None, :, :3], actual[:, :, None])
        moves[:, 0] += twists[..., 3:]
        misses = own * (desired[rows] - actual)
        return misses.reshape(-1, 9), (own[..., None] * moves.swapaxes(2, 3)).reshape(-1, 9, 7)

    return task


def swivelled(angles: Array, outwards: float) -> Array:
    """Angles [N, 7] whose hands stay in place while each elbow is drawn towards a point `outwards` m further out."""
    start = angles.clip(ARM.lower, ARM.upper)
    first = ARM.frames(start)
    places, goals = hand_poses(first).places, first[:, ELBOW, 1, 3] + outwards

    def elbow_task(frames: Array, _angles: Array, rows: Array) -> tuple[Array, Array]:
        elbows = frames[:, ELBOW, None, :3, 3]
        moves = cross(ARM.axes(frames), elbows - frames[..., :3, 3]) * (np.arange(7) < ELBOW)[:, None]
        return _ELBOW_PULL * (goals[rows, None] - elbows[..., 1]), _ELBOW_PULL * moves[:, None, :, 1]

    task = together(hand_task(HandPoses(places, 0 * places, 0 * places)), elbow_task)
    return angles + ARM.solve(task, start, _SWIVEL_STEPS, _SWIVEL_DAMPING) - start


def solve_arms(guess: Array, goals: HandPoses, capsules: Array, margin: float, iterations: int) -> Array:
    """Comfortable angles [N, 7], found from `guess`, that meet the goals and stay `margin` m from the capsules."""
    return ARM.solve(_reach_task(goals, capsules, margin), guess, iterations, tolerance=_CLOSE_ENOUGH)


def reach_options(goals: HandPoses, capsules: Array, margin: float, count: int) -> tuple[Array, Array]:
    """`count` ways [N, count, 7] to meet each goal, and each one's squared residual [N, count], in square metres.

    A shoulder and a wrist can each get somewhere in more than one way, so the search starts from several known poses.
    """
    angles, known, own_costs = known_poses()
    misses = own_costs - 2 * np.c_[goals.places, _PALM**2 * goals.palms, _FINGERS**2 * goals.fingers] @ known
    guesses = angles[np.argpartition(misses, count, axis=1)[:, :count]].reshape(-1, 7)
    rows = np.arange(len(misses)).repeat(count)
    task = _reach_task(goals.take(rows), capsules[rows], margin)
    solved = ARM.solve(task, guesses, _SEARCH_STEPS, tolerance=_CLOSE_ENOUGH)
    errors, _ = task(ARM.frames(solved), solved, np.arange(len(solved)))
    return solved.reshape(-1, count, 7), np.sum(errors**2, axis=1).reshape(-1, count)


def _reach_task(goals: HandPoses, capsules: Array, margin: float) -> Task:
    return together(hand_task(goals), PLANNED.clearance_task(capsules, margin), _comfort_task)


def _comfort_task(_frames: Array, angles: Array, rows: Array) -> tuple[Array, Array]:
    return _COMFORT * (RELAXED - angles), np.diag(_COMFORT)[None].repeat(len(rows), axis=0)


@cache
def known_poses() -> tuple[Array, Array, Array]:
    """A spread of poses that a person's arm could take, none of them inside the body.

    Returns their angles [N, 7], their `HandPoses` [9, N], and the part of each one's cost that no goal changes [N].
    """
    low, high = [-2.9, -0.3, -1.6, -1.0, -1.9, -0.6, -0.4], [1.1, 1.7, 1.5, 1.45, 1.9, 0.6, 0.4]
    angles = np.random.default_rng(0).uniform(low, high, (3000, 7))
    frames, capsules = ARM.frames(angles), PLANNED.body_capsules(kinematics.STANDING[None])[:, 0]
    clear = PLANNED.gaps(frames, capsules.repeat(len(angles), axis=0)) > -0.01
    angles, poses = angles[clear], hand_poses(frames[clear])
    return angles, np.hstack(poses).T, np.sum(poses.places**2, axis=1) + np.sum((_COMFORT * (angles - RELAXED)) ** 2, 1)
