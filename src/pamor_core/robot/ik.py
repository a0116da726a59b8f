"""The one solver of inverse kinematics: damped Gauss-Newton on a limb, batched over frames. Metres and radians.

What it solves for is a `Task`. Those of the feet are here, and those of the arms in `arm_ik` and `arm_shapes`. The
limbs mirror each other, so a right one is solved as a left one.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body
from pamor_core.robot.kinematics import AXES, hinge_frames
from pamor_core.robot.rotations import to_matrix

STRAIGHTEST_KNEE = 0.06  # at 0 the leg is singular, and past it the knee is inverted
STRAIGHTEST_ELBOW = 1.5  # 0 is a right angle; further on it bends backward
_FOOT_LEVER = 0.1  # a radian of error in a foot's orientation weighs as this many metres
_LONGEST_STEP = 0.5  # rad
MIRROR = np.array([1.0, -1.0, 1.0])  # of a place or a direction
SIDES = np.stack([np.ones(3), MIRROR])  # turns ahead, out and up into the left's and the right's x, y and z
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])

# Given a limb's link frames, its angles and the rows of the batch that they belong to:
# the residual [N, M], and its Jacobian [N, M, joints].
Task = Callable[[Array, Array, Array], tuple[Array, Array]]


class Limb:
    """A run of joints, each carried by the one before. Frames are relative to the link that carries the first."""

    def __init__(self, joints: slice) -> None:
        self.joints, self._axes = joints, AXES[joints][..., None]
        names = np.array([joint.name.split("_")[-1] for joint in body.JOINTS[joints]])
        self.lower = np.where(names == "knee", STRAIGHTEST_KNEE, body.LOWER[joints])
        self.upper = np.where(names == "elbow", STRAIGHTEST_ELBOW, body.UPPER[joints])

    def frames(self, angles: Array) -> Array:
        """Angles [N, joints] to each link's transform [N, joints, 4, 4]."""
        frames = hinge_frames(angles, self.joints)
        for parent, link in pairwise(frames.swapaxes(0, 1)):
            link[:] = parent @ link
        return frames

    def axes(self, frames: Array) -> Array:
        """Each joint's axis [N, joints, 3]."""
        axes: Array = (frames[..., :3, :3] @ self._axes)[..., 0]
        return axes

    def twists(self, frames: Array) -> Array:
        """For each joint, its axis and the velocity that it gives to a point at the origin [N, joints, 6]."""
        axes = self.axes(frames)
        return np.concatenate([axes, cross(frames[..., :3, 3], axes)], axis=2)

    def solve(
        self,
        task: Task,
        guess: Array,
        iterations: int = 16,
        damping: float | Array = 1e-5,
        tolerance: float = 2e-4,
        longest_step: float = _LONGEST_STEP,
    ) -> Array:
        """The angles [N, joints] near `guess` and inside the limits that minimise the task's residual.

        `damping` is in square metres, and may be each joint's. A row is done once its step is within `tolerance` rad.
        """
        angles: Array = guess.clip(self.lower, self.upper)
        rows, identity = np.arange(len(angles)), np.eye(angles.shape[1])
        for _ in range(iterations):
            current = angles[rows]
            error, jacobian = task(self.frames(current), current, rows)
            pull = (error[:, None] @ jacobian)[:, 0]
            free = ~((current <= self.lower) & (pull < 0) | (current >= self.upper) & (pull > 0))
            jacobian = jacobian * free[:, None]
            # Damping that grows with the error keeps the limb still when the target is out of reach.
            brake = (damping + (error * error).sum(axis=1)[:, None, None]) * identity
            step = np.linalg.solve(jacobian.swapaxes(1, 2) @ jacobian + brake, (pull * free)[..., None])[..., 0]
            longest = np.abs(step).max(axis=1, keepdims=True)
            step *= longest_step / np.maximum(longest, longest_step)
            angles[rows] = (current + step).clip(self.lower, self.upper)
            rows = rows[longest[:, 0] > tolerance]
            if not len(rows):
                break
        return angles


def together(*tasks: Task) -> Task:
    """One task, whose squared residual is the sum of theirs."""

    def task(frames: Array, angles: Array, rows: Array) -> tuple[Array, Array]:
        errors, jacobians = zip(*(each(frames, angles, rows) for each in tasks), strict=True)
        return np.concatenate(errors, axis=1), np.concatenate(jacobians, axis=1)

    return task


def cross(a: Array, b: Array) -> Array:
    """Several times quicker than `np.cross` on small arrays."""
    product: Array = a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1)
    return product


ARM = Limb(body.LEFT_ARM)
LEGS = (Limb(body.LEFT_LEG), Limb(body.RIGHT_LEG))
_LEG_SIGNS = np.stack([np.ones(6), body.MIRROR_SIGN[body.RIGHT_LEG]])
_STRAIGHT = np.array([leg.frames(np.clip(np.zeros((1, 6)), leg.lower, leg.upper))[0, :, :3, 3] for leg in LEGS])
_HIP_PITCH, _HIP_ROLL, _ANKLE = (body.INDEX[f"left_{name}"] for name in ("hip_pitch", "hip_roll", "ankle_roll"))
# Where each leg swings from, in the pelvis's frame [2, 3], and how far its ankle reaches from there.
HIPS = np.c_[_STRAIGHT[:, _HIP_ROLL, :2], _STRAIGHT[:, _HIP_PITCH, 2]]
LEG_REACH = float(np.linalg.norm(_STRAIGHT[0, _ANKLE] - HIPS[0]))


def solve_legs(qpos: Array, ankle_frames: Array, tolerance: float = 2e-4) -> Array:
    """A copy of qpos [T, 36] whose legs put the ankle-roll links at `ankle_frames` [T, left and right, 4, 4].

    The pelvis stays where it is. A leg that cannot reach its target straightens towards it.
    """
    solved = np.array(qpos, dtype=float)
    to_pelvis = to_matrix(solved[:, body.QUATERNION]).swapaxes(1, 2)[:, None]
    reach = (to_pelvis @ (ankle_frames[..., :3, 3] - solved[:, None, body.POSITION])[..., None])[..., 0] - HIPS
    reach *= LEG_REACH / np.maximum(np.linalg.norm(reach, axis=2, keepdims=True), LEG_REACH)
    orientations = SIDES[:, :, None] * (to_pelvis @ ankle_frames[..., :3, :3]) * SIDES[:, None]
    task = _foot_task((SIDES * (HIPS + reach)).reshape(-1, 3), orientations.reshape(-1, 3, 3))
    legs = solved[:, body.ANGLES][:, body.LEGS]
    angles = LEGS[0].solve(task, (_LEG_SIGNS * legs.reshape(-1, 2, 6)).reshape(-1, 6), tolerance=tolerance)
    legs[:] = (_LEG_SIGNS * angles.reshape(-1, 2, 6)).reshape(legs.shape)
    return solved


def _foot_task(places: Array, orientations: Array) -> Task:
    def task(frames: Array, _angles: Array, rows: Array) -> tuple[Array, Array]:
        axes, origins, foot = LEGS[0].axes(frames), frames[..., :3, 3], frames[:, -1]
        # The axis that turns the foot to its goal, times the angle's sine, which is continuous at a half turn.
        turn = 0.5 * cross(foot[:, :3, :3].swapaxes(1, 2), orientations[rows].swapaxes(1, 2)).sum(axis=1)
        error = np.concatenate([places[rows] - foot[:, :3, 3], _FOOT_LEVER * turn], axis=1)
        moves = np.concatenate([cross(axes, origins[:, -1:] - origins), _FOOT_LEVER * axes], axis=2)
        return error, moves.swapaxes(1, 2)

    return task
