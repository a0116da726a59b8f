"""An arm as spheres, and what it must stay out of as capsules: the body's, and then the other arm's.

As in `arm_ik`, each arm is a left arm in the trunk's frame. Metres and radians.
"""

from collections.abc import Sequence

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body, kinematics
from pamor_core.robot.ik import ARM, MIRROR, Task, cross
from pamor_core.robot.shapes import HAND_SHAPES, RUBBER, WHOLE_TRUNK, WITHIN_LONG_REACH

_TORSO = body.INDEX["waist_pitch"]
_SOFTNESS = 0.004  # m over which a push sets in, and passes from one capsule to the next
_PUSH = 3.0  # the weight of a metre that a gap lacks, against a metre of error in the hand's place
_WRIST_YAW = 6  # among an arm's links
# Each on a link: the upper arm, the elbow, the forearm and the wrist.
_ARM_SPHERES = (
    (2, (0, 0, -0.04)),
    (3, (-0.01, 0, -0.01)),
    (3, (0.04, 0, -0.01)),
    (3, (0.09, 0, -0.01)),
    (5, (0.0, 0, 0)),
    (5, (0.06, 0, 0)),
)
_ARM_BONES = ((0, 1), (1, 4), (4, 6))  # the spheres between which the other arm's capsules run
_SPHERES_TO_A_CAPSULE = 3  # of a hand
_LEAN_UPPER_ARM = 0.015  # m. An upper arm hangs close by the chest, and the room for a hand would push it out.

_Capsules = Sequence[tuple[int, body.Vector, body.Vector, float]]


class ArmShapes:
    """For hands of one kind, beside the capsules of a `trunk`. `upper_arm` is that sphere's radius."""

    def __init__(self, hands: str, trunk: _Capsules, upper_arm: float = body.HAND_RADIUS) -> None:
        spheres, bones = [*_ARM_SPHERES], [*_ARM_BONES]
        radii = [upper_arm] + [body.HAND_RADIUS] * (len(_ARM_SPHERES) - 1)
        for start, end, radius in HAND_SHAPES[hands]:
            bones.append((len(spheres), len(spheres) + _SPHERES_TO_A_CAPSULE - 1))
            spheres += [(_WRIST_YAW, place) for place in np.linspace(start, end, _SPHERES_TO_A_CAPSULE)]
            radii += [radius] * _SPHERES_TO_A_CAPSULE
        self._spheres, self._bones = kinematics.Points(spheres), np.array(bones)
        self._moved_by = np.arange(len(ARM.lower)) <= np.array([link for link, _ in spheres])[:, None]
        self._ends = kinematics.Points((link, end) for link, *ends, _ in trunk for end in ends)
        self._reaches = np.add.outer(radii, [*(radius for *_, radius in trunk), *(radii[start] for start, _ in bones)])
        self._shares = np.r_[[1.0] * len(trunk), [0.5] * len(bones)]  # each arm makes half of the room between them

    def body_capsules(self, qpos: Array) -> Array:
        """The ends of the capsules of head, trunk and legs, as each arm meets them [T, 2, capsules, 2, 3]."""
        links = kinematics.link_frames(qpos, (_TORSO, *self._ends.links))
        torso = links[:, _TORSO]
        ends = ((self._ends(links) - torso[:, None, :3, 3]) @ torso[:, :3, :3]).reshape(len(qpos), -1, 2, 3)
        return np.stack([ends, ends * MIRROR], axis=1)

    def with_other_arm(self, capsules: Array, angles: Array) -> Array:
        """`body_capsules`, with those of the opposite arm at `angles` [T, 2, 7] added, as [2 T, capsules, 2, 3]."""
        bones = self._spheres(ARM.frames(angles.reshape(-1, 7)))[:, self._bones].reshape(len(angles), 2, -1, 2, 3)
        return np.concatenate([capsules, bones[:, ::-1] * MIRROR], axis=2).reshape(2 * len(angles), -1, 2, 3)

    def gaps(self, frames: Array, capsules: Array) -> Array:
        """The narrowest gap [N] between each arm's link `frames` and its capsules [N, C, 2, 3]."""
        gaps: Array = self.each_gap(frames, capsules).min(axis=(1, 2))
        return gaps

    def each_gap(self, frames: Array, capsules: Array) -> Array:
        """As `gaps`, between each sphere and each capsule [N, S, C]."""
        distances, _ = _to_axes(self._spheres(frames), capsules)
        return distances - self._reaches[:, : capsules.shape[1]]

    def clearance_task(self, capsules: Array, room: float | Array) -> Task:
        """To stay `room` m from the capsules [N, C, 2, 3], which may differ for `each_gap`.

        Nothing in it switches, so smooth frames stay smooth.
        """
        reaches, shares = self._reaches[:, : capsules.shape[1]] + room, self._shares[: capsules.shape[1]]

        def task(frames: Array, _angles: Array, rows: Array) -> tuple[Array, Array]:
            centres, own = self._spheres(frames), capsules[rows]
            distances, along = _to_axes(centres, own)
            depths = ((reaches[rows] if reaches.ndim == 3 else reaches) - distances) / _SOFTNESS
            deepest = depths.max(axis=2, keepdims=True)
            nearness = np.exp(depths - deepest)
            nearness /= nearness.sum(axis=2, keepdims=True)
            # In the crease between two capsules, the way out is the mean of theirs.
            pulls = nearness / distances
            normals = centres * pulls.sum(axis=2, keepdims=True)
            normals -= (pulls * (1 - along)) @ own[:, :, 0] + (pulls * along) @ own[:, :, 1]
            widening = np.concatenate([cross(centres, normals), normals], axis=2) @ ARM.twists(frames).swapaxes(1, 2)
            weights = _PUSH * np.sqrt(0.5 + 0.5 * np.tanh(deepest / 2))
            lacking = (weights * _SOFTNESS * np.logaddexp(0, deepest))[..., 0] * (nearness @ shares)
            return lacking, weights * widening * self._moved_by

        return task


def _to_axes(centres: Array, capsules: Array) -> tuple[Array, Array]:
    """From each centre [N, S, 3] to each capsule's axis: the distance, and how far along it that is, from 0 to 1.

    The squares are expanded, which needs no array of [N, S, C, 3].
    """
    starts = capsules[:, :, 0].swapaxes(1, 2)
    axes = capsules[:, :, 1].swapaxes(1, 2) - starts
    squares = (axes * axes).sum(axis=1, keepdims=True) + 1e-12
    reach = centres @ axes - (starts * axes).sum(axis=1, keepdims=True)
    along = np.minimum(np.maximum(reach / squares, 0), 1)
    to_start = (centres * centres).sum(axis=2, keepdims=True) - 2 * centres @ starts
    to_start += (starts * starts).sum(axis=1, keepdims=True)
    return np.sqrt(np.maximum(to_start - along * (2 * reach - along * squares), 1e-12)), along


PLANNED = ArmShapes(RUBBER, WHOLE_TRUNK)  # a plan leaves room for the real chest and face
WORN = {
    hands: ArmShapes(hands, body.CAPSULES if hands == RUBBER else WITHIN_LONG_REACH, _LEAN_UPPER_ARM)
    for hands in HAND_SHAPES
}
