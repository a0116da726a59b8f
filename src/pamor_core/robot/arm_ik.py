"""Inverse kinematics of the arms, for a hand's place, palm and fingers, clear of the body and of the other arm.

The arms mirror each other, so both are solved as left arms, in the trunk's frame: y points out, away from the body's
middle. Metres and radians.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body, kinematics
from pamor_core.robot.ik import Limb, Task
from pamor_core.robot.shapes import WHOLE_TRUNK

ARM = Limb(body.LEFT_ARM)
PITCH, ELBOW, WRIST = 0, 3, slice(4, 7)  # among an arm's joints
MIRROR = np.array([1.0, -1.0, 1.0])
RELAXED = np.array([-0.1, 0.25, 0.0, 0.6, 0.0, 0.0, 0.0])

_TORSO = body.INDEX["waist_pitch"]
_SIGNS = np.stack([np.ones(7), body.MIRROR_SIGN[body.RIGHT_ARM]])
_HAND = np.r_[body.KEYPOINTS["left_hand"][1], 1]
# Weights, as the metres of error in the hand's place that one unit is worth.
_PALM, _FINGERS, _PUSH = 0.08, 0.07, 2.0
_COMFORT = np.array([0.012, 0.02, 0.012, 0.008, 0.01, 0.025, 0.03])

# An arm is a row of spheres, each on a link: the upper arm, the elbow, the forearm, the wrist and the hand.
_SPHERES = (
    (2, (0, 0, -0.04)),
    (3, (-0.01, 0, -0.01)),
    (3, (0.04, 0, -0.01)),
    (3, (0.09, 0, -0.01)),
    (5, (0.0, 0, 0)),
    (5, (0.06, 0, 0)),
    *((6, place) for _, place in body.HANDS[:3]),
)
_LINKS = np.array([link for link, _ in _SPHERES])
_CENTRES = np.array([(*centre, 1.0) for _, centre in _SPHERES])[..., None]
_MOVED_BY = np.arange(7) <= _LINKS[:, None]
_BONES = np.array([(0, 1), (1, 4), (4, 6), (6, 8)])  # the spheres between which the other arm's capsules run
_ENDS = kinematics.Points((link, end) for link, *ends, _ in WHOLE_TRUNK for end in ends)
_REACHES = body.HAND_RADIUS + np.r_[[radius for *_, radius in WHOLE_TRUNK], [body.HAND_RADIUS] * len(_BONES)]
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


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


def body_capsules(qpos: Array) -> Array:
    """The ends of the capsules of head, trunk and thighs, as each arm meets them [T, 2, capsules, 2, 3]."""
    links = kinematics.link_frames(qpos)
    torso = links[:, _TORSO]
    ends = ((_ENDS(links) - torso[:, None, :3, 3]) @ torso[:, :3, :3]).reshape(len(qpos), -1, 2, 3)
    return np.stack([ends, ends * MIRROR], axis=1)


def with_other_arm(capsules: Array, angles: Array) -> Array:
    """`body_capsules`, with those of the opposite arm at `angles` [T, 2, 7] added."""
    bones = _spheres(ARM.frames(angles.reshape(-1, 7)))[:, _BONES].reshape(len(angles), 2, -1, 2, 3)
    return np.concatenate([capsules, bones[:, ::-1] * MIRROR], axis=2)


def arm_gaps(frames: Array, capsules: Array) -> tuple[Array, Array]:
    """Each sphere's gap [N, spheres] to the nearest of the capsules [N, C, 2, 3], and its gradient [N, spheres, 7]."""
    centres, starts = _spheres(frames), capsules[:, :, 0]
    axes = capsules[:, :, 1] - starts
    squares = np.einsum("ncx,ncx->nc", axes, axes)[:, None] + 1e-12
    # Squared distances by expansion, which needs no array of [N, spheres, C, 3].
    reach = centres @ axes.swapaxes(1, 2) - np.einsum("ncx,ncx->nc", starts, axes)[:, None]
    along = np.minimum(np.maximum(reach / squares, 0), 1)
    to_start = np.einsum("nsx,nsx->ns", centres, centres)[..., None] - 2 * centres @ starts.swapaxes(1, 2)
    to_start += np.einsum("ncx,ncx->nc", starts, starts)[:, None]
    distances = np.sqrt(np.maximum(to_start - along * (2 * reach - along * squares), 1e-12))
    nearest = (distances - _REACHES[: capsules.shape[1]]).argmin(axis=2)
    rows = np.arange(len(frames))[:, None]
    chosen = rows, np.arange(len(_SPHERES)), nearest
    normals = (centres - starts[rows, nearest] - along[chosen][..., None] * axes[rows, nearest]) / distances[
        (*chosen, None)
    ]
    wrenches = np.concatenate([_cross(centres, normals), normals], axis=2)
    return distances[chosen] - _REACHES[nearest], wrenches @ _twists(frames) * _MOVED_BY


def solve_arms(guess: Array, goals: HandPoses, capsules: Array, margin: float, iterations: int = 12) -> Array:
    """Comfortable angles [N, 7], found from `guess`, that meet the goals and stay `margin` m from the capsules."""
    return ARM.solve(_reach_task(goals, capsules, margin), guess, iterations)


def reach_options(goals: HandPoses, capsules: Array, margin: float, count: int) -> tuple[Array, Array]:
    """`count` ways [N, count, 7] to meet each goal, and each one's squared residual [N, count], in square metres.

    A shoulder and a wrist can each get somewhere in more than one way, so the search starts from several known poses.
    """
    angles, known = _known_poses()
    misses = np.sum(known.places**2, axis=1) + np.sum((_COMFORT * (angles - RELAXED)) ** 2, axis=1)
    misses = misses - 2 * goals.places @ known.places.T
    misses -= 2 * _PALM**2 * goals.palms @ known.palms.T + 2 * _FINGERS**2 * goals.fingers @ known.fingers.T
    guesses = angles[np.argpartition(misses, count, axis=1)[:, :count]].reshape(-1, 7)
    rows = np.arange(len(misses)).repeat(count)
    task = _reach_task(goals.take(rows), capsules[rows], margin)
    solved = ARM.solve(task, guesses, iterations=12)
    errors, _ = task(ARM.frames(solved), solved, np.arange(len(solved)))
    return solved.reshape(-1, count, 7), np.sum(errors**2, axis=1).reshape(-1, count)


def _reach_task(goals: HandPoses, capsules: Array, margin: float) -> Task:
    desired = np.stack(goals, axis=1)
    weights = np.any(desired, axis=2, keepdims=True) * np.array([[0], [_PALM], [_FINGERS]]) + [[1], [0], [0]]
    comfort = np.diag(_COMFORT)

    def task(frames: Array, angles: Array, rows: Array) -> tuple[Array, Array]:
        count, actual, twists = len(rows), np.stack(hand_poses(frames), axis=1), _twists(frames).swapaxes(1, 2)
        moves = _cross(twists[:, None, :, :3], actual[:, :, None])
        moves[:, 0] += twists[..., 3:]
        moves = (weights[rows, ..., None] * moves.swapaxes(2, 3)).reshape(count, 9, 7)
        gaps, widening = arm_gaps(frames, capsules[rows])
        depth = _PUSH * np.maximum(margin - gaps, 0)
        misses = (weights[rows] * (desired[rows] - actual)).reshape(count, 9)
        return (
            np.concatenate([misses, depth, _COMFORT * (RELAXED - angles)], axis=1),
            np.concatenate([moves, _PUSH * (depth > 0)[..., None] * widening, np.tile(comfort, (count, 1, 1))], axis=1),
        )

    return task


@cache
def _known_poses() -> tuple[Array, HandPoses]:
    """A spread of poses that a person's arm could take, none of them inside the body."""
    low, high = [-2.9, -0.3, -1.6, -1.0, -1.9, -0.6, -0.4], [1.1, 1.7, 1.5, 1.45, 1.9, 0.6, 0.4]
    angles = np.random.default_rng(0).uniform(low, high, (3000, 7))
    frames, capsules = ARM.frames(angles), body_capsules(kinematics.STANDING[None])[:, 0]
    clear = arm_gaps(frames, capsules.repeat(len(angles), axis=0))[0].min(axis=1) > -0.01
    return angles[clear], hand_poses(frames[clear])


def _spheres(frames: Array) -> Array:
    centres: Array = (frames[:, _LINKS] @ _CENTRES)[..., :3, 0]
    return centres


def _twists(frames: Array) -> Array:
    """For each joint, its axis and the velocity that it gives to a point at the origin [N, 6, 7]."""
    axes = ARM.axes(frames)
    return np.concatenate([axes, _cross(frames[..., :3, 3], axes)], axis=2).swapaxes(1, 2)


def _cross(a: Array, b: Array) -> Array:
    """Several times quicker than `np.cross` on small arrays."""
    product: Array = a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1)
    return product
