"""The last steps of arm IK on generated frames: held hands go to their places, and arms stay out of the body."""

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body, kinematics
from pamor_core.robot.shapes import HAND_SHAPES, RUBBER, WITHIN_LONG_REACH
from pamor_generator.plan import channels

_STEPS, _CLEARING_STEPS = 2, 3  # a hand that was scaled or laid over another pose can start deep in the body
_ROOM, _SOFTNESS, _PUSH = 0.014, 0.004, 3.0  # m kept clear; m over which that sets in; its weight against a target
_LEVER = 0.08  # m that a radian of error in the palm's or fingers' direction weighs
# Added to the normal equations, in m^2. The wrist gives way most readily.
_DAMPING = np.diag([2e-3, 2e-3, 1e-3, 1e-3, 4e-4, 4e-4, 4e-4])
_LONGEST_STEP = 0.7  # rad

_JOINTS = np.r_[body.ARMS].reshape(2, -1)
_LOWER, _UPPER = body.LOWER[_JOINTS] + 0.02, body.UPPER[_JOINTS] - 0.02
_AXES = kinematics.AXES[_JOINTS][..., None]
_SHOULDER_YAW, _ELBOW, _WRIST_PITCH, _WRIST_YAW = 2, 3, 5, 6  # along an arm
# Spheres that fill each arm's collision shapes, from the elbow to the wrist.
_FOREARM = (
    (_SHOULDER_YAW, (0, 0, -0.08)),
    *((_ELBOW, (x, 0, -0.01)) for x in (0, 0.06, 0.12)),
    (_WRIST_PITCH, (0.04, 0, 0)),
)
_SKEW = np.cross(np.eye(3), np.eye(3)[:, None]).reshape(3, 9)
_LEVERS = np.array([1, _LEVER, _LEVER])[:, None]


class _Shapes:
    """Each arm as spheres, and what they stay out of as capsules: the body's, and then the other arm's."""

    def __init__(self, hands: str) -> None:
        hand, trunk = HAND_SHAPES[hands], body.CAPSULES if hands == RUBBER else WITHIN_LONG_REACH
        in_hand = [(_WRIST_YAW, place) for start, end, _ in hand for place in np.linspace(start, end, 3)]
        spheres = [*_FOREARM, *in_hand]
        self.spheres = kinematics.Points(
            (int(joints[link]), (x, mirror * y, z))
            for joints, mirror in zip(_JOINTS, (1, -1), strict=True)
            for link, (x, y, z) in spheres
        )
        self.moved_by = np.array([link for link, _ in spheres])[:, None] >= np.arange(_JOINTS.shape[1])
        self.starts = kinematics.Points((link, start) for link, start, _, _ in trunk)
        self.ends = kinematics.Points((link, end) for link, _, end, _ in trunk)
        # The other arm's capsules run between these of its spheres. Each arm makes half of the room between them.
        self.other_starts = [1, *range(len(_FOREARM), len(spheres), 3)]
        self.other_ends = [len(_FOREARM) - 1, *range(len(_FOREARM) + 2, len(spheres), 3)]
        radii = np.r_[[body.HAND_RADIUS] * len(_FOREARM), np.repeat([each.radius for each in hand], 3)]
        self.gaps = radii[:, None] + np.r_[[radius for *_, radius in trunk], radii[self.other_starts]]
        self.shares = np.r_[[1.0] * len(trunk), [0.5] * len(self.other_starts)]


_SHAPES = {hands: _Shapes(hands) for hands in HAND_SHAPES}


def kept_clear(qpos: Array) -> Array:
    """A copy of qpos [T, 36] whose hands and forearms are pushed out of the body and out of each other."""
    free = channels.free_frames(len(qpos))
    return reaching(qpos, free, np.zeros((len(qpos), len(channels.VECTORS))), _CLEARING_STEPS)


def reaching(qpos: Array, targets: Array, held: Array, steps: int = _STEPS) -> Array:
    """As `kept_clear`, with each of the `VECTORS` moved `held` [T, 6] of the way to its place in `targets` [T, 25].

    The number of steps is fixed and nothing switches, so smooth frames stay smooth.
    """
    qpos = qpos.copy()
    wanted = targets[:, : channels.TRUNK.start].reshape(-1, 3, 2, 3).swapaxes(1, 2)  # [T, side, kind, 3]
    held = np.where(np.isnan(wanted[..., :1]), 0, held.reshape(-1, 3, 2, 1).swapaxes(1, 2))
    weights = _LEVERS * held
    for step in range(steps):
        links = kinematics.link_frames(qpos)
        arms, torso = links[:, _JOINTS], links[:, channels.TORSO, None]
        axes, origins = (arms[..., :3, :3] @ _AXES)[..., 0], arms[..., :3, 3]
        vectors = channels.hand_vectors(links).swapaxes(1, 2)
        if not step:
            wanted = np.nan_to_num(wanted) @ torso[..., :3, :3].swapaxes(-1, -2)
            wanted[:, :, 0] += torso[..., :3, 3]
            wanted = vectors + held * (wanted - vectors)
        levers = vectors[..., None, :] - np.array([1, 0, 0])[:, None, None] * origins[:, :, None]
        moves = (weights[..., None] * cross(axes[:, :, None], levers)).swapaxes(-1, -2)
        pushes, depths = _pushes(_SHAPES[RUBBER], links, axes, origins)
        jacobian = np.concatenate([moves.reshape(len(qpos), 2, -1, len(_DAMPING)), pushes], axis=2)
        error = np.concatenate([(weights * (wanted - vectors)).reshape(len(qpos), 2, -1), depths], axis=2)
        transposed = jacobian.swapaxes(-1, -2)
        change = np.linalg.solve(transposed @ jacobian + _DAMPING, transposed @ error[..., None])[..., 0]
        change *= _LONGEST_STEP / np.maximum(np.abs(change).max(axis=-1, keepdims=True), _LONGEST_STEP)
        angles = qpos[:, body.ANGLES]
        angles[:, _JOINTS] = np.clip(angles[:, _JOINTS] + change, _LOWER, _UPPER)
    return qpos


def way_out(qpos: Array, hands: str, damping: Array) -> Array:
    """One damped step [T, 14] of the arms of qpos [T, 36], which takes hands of that kind out of what they touch."""
    links = kinematics.link_frames(qpos)
    arms = links[:, _JOINTS]
    pushes, depths = _pushes(_SHAPES[hands], links, (arms[..., :3, :3] @ _AXES)[..., 0], arms[..., :3, 3])
    transposed = pushes.swapaxes(-1, -2)
    change: Array = np.linalg.solve(transposed @ pushes + damping, transposed @ depths[..., None])
    return change.reshape(len(qpos), -1)


def _pushes(shapes: _Shapes, links: Array, axes: Array, origins: Array) -> tuple[Array, Array]:
    """For each arm and each pair of sphere and capsule: how each joint widens the gap, and what the gap lacks."""
    count = len(links)
    spheres = shapes.spheres(links).reshape(count, 2, -1, 3)
    starts, ends = (
        np.concatenate([np.repeat(points(links)[:, None], 2, axis=1), spheres[:, ::-1, other]], axis=2)[:, :, None]
        for points, other in ((shapes.starts, shapes.other_starts), (shapes.ends, shapes.other_ends))
    )
    lines, offsets = ends - starts, spheres[..., None, :] - starts
    along = np.clip(_dot(offsets, lines) / (_dot(lines, lines) + 1e-12), 0, 1)
    away = offsets - along[..., None] * lines
    distances = np.sqrt(_dot(away, away) + 1e-12)
    inside = (shapes.gaps + _ROOM - distances) / _SOFTNESS
    weights = _PUSH * np.sqrt(0.5 + 0.5 * np.tanh(inside / 2))
    moves = cross(axes[:, :, None], spheres[..., None, :] - origins[:, :, None]) * shapes.moved_by[..., None]
    widening = (away * (weights / distances)[..., None]) @ moves.swapaxes(-1, -2)
    lacking = weights * shapes.shares * _SOFTNESS * np.logaddexp(0, inside)
    return widening.reshape(count, 2, -1, axes.shape[2]), lacking.reshape(count, 2, -1)


def cross(first: Array, second: Array) -> Array:
    """As `np.cross`, which spends several times as long on arrays this small."""
    skew = (first @ _SKEW).reshape(*first.shape, 3)
    product: Array = np.einsum("...ij,...j->...i", skew, second)
    return product


def _dot(first: Array, second: Array) -> Array:
    products: Array = np.einsum("...i,...i->...", first, second)
    return products
