"""Forward kinematics of the G1 in NumPy, batched over any leading axes. Metres, world frame, z up."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body
from pamor_core.robot.rotations import from_euler, to_matrix

AXES = np.eye(3)[["xyz".index(joint.axis) for joint in body.JOINTS]]
_EVERY_LINK = tuple(range(body.JOINT_COUNT))


def _hinge_terms() -> Array:
    """By Rodrigues' formula, a joint's transform is terms[0] + sin(q) terms[1] + cos(q) terms[2]."""
    mounts = to_matrix(from_euler(np.array([joint.mount for joint in body.JOINTS])))
    along = AXES[:, :, None] * AXES[:, None, :]
    terms = np.zeros((3, body.JOINT_COUNT, 4, 4))
    terms[:, :, :3, :3] = mounts @ np.stack([along, np.cross(np.eye(3), AXES[:, None]), np.eye(3) - along])
    terms[0, :, :, 3] = [(*joint.offset, 1) for joint in body.JOINTS]
    return terms


_HINGE_TERMS = np.ascontiguousarray(_hinge_terms().reshape(3, body.JOINT_COUNT, 16).swapaxes(0, 1))


def hinge_frames(angles: Array, joints: slice | Array = slice(None)) -> Array:
    """The angles [..., n] of those joints to each link's transform from its parent [..., n, 4, 4]."""
    by_joint = angles.reshape(-1, angles.shape[-1]).T  # one matrix product for each joint, over all frames
    factors = np.ones((*by_joint.shape, 3))
    factors[..., 1], factors[..., 2] = np.sin(by_joint), np.cos(by_joint)
    return (factors @ _HINGE_TERMS[joints]).swapaxes(0, 1).reshape(*angles.shape, 4, 4)


@cache
def _carrying(links: tuple[int, ...]) -> Array:
    """The joints between the pelvis and those links, each after its parent."""
    joints = set()
    for link in links:
        while link != body.PELVIS:
            joints.add(link)
            link = body.PARENTS[link]
    return np.array(sorted(joints), dtype=int)


def link_frames(qpos: Array, wanted: tuple[int, ...] = _EVERY_LINK) -> Array:
    """qpos [..., 36] to each link's transform [..., 30, 4, 4]: the 29 joints' links, then the pelvis.

    It is quicker for fewer `wanted` links. Any that does not carry one of them is left at zero.
    """
    joints = _carrying(wanted)
    hinges = hinge_frames(qpos[..., body.ANGLES.start + joints], joints)
    frames = np.zeros((*qpos.shape[:-1], body.JOINT_COUNT + 1, 4, 4))
    frames[..., body.PELVIS, :3, :3] = to_matrix(qpos[..., body.QUATERNION])
    frames[..., body.PELVIS, :3, 3] = qpos[..., body.POSITION]
    frames[..., body.PELVIS, 3, 3] = 1
    links, hinges = list(frames.swapaxes(0, -3)), hinges.swapaxes(0, -3)
    for joint, hinge in zip(joints.tolist(), hinges, strict=True):
        np.matmul(links[body.PARENTS[joint]], hinge, links[joint])
    return frames


class Points:
    """Points fixed to links. Called with `link_frames`, it gives their places [..., points, 3]."""

    def __init__(self, points: Iterable[body.Point]) -> None:
        links, places = zip(*points, strict=True)
        self.links, self._links = links, np.array(links)
        self._places = np.array([(*place, 1.0) for place in places])[..., None]

    def __call__(self, frames: Array) -> Array:
        places: Array = frames.take(self._links, -3) @ self._places
        return places[..., :3, 0]

    def of(self, qpos: Array) -> Array:
        """Their places, from qpos [..., 36]."""
        return self(link_frames(qpos, self.links))


keypoints = Points(body.KEYPOINTS.values())
soles = Points(body.SOLES)
_hands = Points(body.KEYPOINTS[name] for name in ("left_hand", "right_hand"))


def hands_from_pelvis(qpos: Array) -> Array:
    """qpos [T, 36] to the way from the pelvis to each hand [T, left and right, 3], in the world's axes."""
    ways: Array = _hands.of(qpos) - qpos[:, None, body.POSITION]
    return ways


def hand_speeds(qpos: Array, fps: float) -> Array:
    """m/s of the quicker hand from the pelvis, between each two frames [T - 1]. `max_hand_speed` limits this."""
    speeds: Array = fps * np.linalg.norm(np.diff(hands_from_pelvis(qpos), axis=0), axis=-1).max(axis=1)
    return speeds


def grounded(qpos: Array) -> Array:
    """A copy of qpos [..., 36], raised or lowered so that each frame's lowest sole point is on the floor."""
    moved = np.array(qpos, dtype=float)
    moved[..., 2] -= soles.of(moved)[..., 2].min(axis=-1)
    return moved


STANDING = grounded(np.r_[0, 0, 0, 1, 0, 0, 0, body.DEFAULT_POSE])
