"""Feet that are exactly where they should be, under a body that the model moves."""

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body, kinematics
from pamor_core.robot.ik import HIPS, LEG_REACH, solve_legs
from pamor_core.robot.rotations import from_euler, to_matrix
from pamor_generator.model import features

_ANKLES = [body.INDEX["left_ankle_roll"], body.INDEX["right_ankle_roll"]]
_LEGS = np.r_[body.LEGS].reshape(2, -1)
_KNEES, _ANKLE_PITCHES = _LEGS[:, 3], _LEGS[:, 4]
_STRAIGHTEST_KNEE, _DEEPEST_ANKLE = 0.15, -0.8  # rad
_LONGEST_LEG, _SHIN = LEG_REACH - 0.002, 0.3  # m
_RISE = 0.43  # m of the pelvis for each rad of the ankles, in the deepest crouch
_SMALL_STEP = 0.06  # rad. The model's feet are millimetres out, so one step of the solver nearly always does.
_LEVEL, _STILL, _IN_PLACE = 0.006, 0.003, 0.03  # m: a sole point's height, its step in a frame, and its misplacement
_KNEE_LINKS, _ELBOWS = ([body.INDEX[f"{side}_{link}"] for side in ("left", "right")] for link in ("knee", "elbow"))
_TORSO, _CHEST = body.INDEX["waist_pitch"], np.array([0, 0, 0.19, 1])
_MASS_SHARES = np.array([0.32, 0.26, 0.24, 0.18])  # at the pelvis, the chest, the knees and the elbows
_MOST_BEHIND = 0.015  # m from the soles' middle
CARRIED = 0.85  # the share of the mass that moves with the pelvis


def centre_of_mass(links: Array) -> Array:
    """From link frames [T, ...], its place on the floor as complex numbers [T], to about a centimetre."""
    origins = links[..., 3]
    limbs = (origins[:, pair].mean(axis=1) for pair in (_KNEE_LINKS, _ELBOWS))
    centre = np.stack([origins[:, body.PELVIS], links[:, _TORSO] @ _CHEST, *limbs], axis=2) @ _MASS_SHARES
    place: Array = centre[:, 0] + 1j * centre[:, 1]
    return place


def _footprint(links: Array) -> tuple[Array, Array, Array]:
    """Sole points [T, 4] as complex numbers about their middle, that middle [T], and their heights [T, 4]."""
    soles = kinematics.soles(links)
    points = soles[..., 0] + 1j * soles[..., 1]
    middle = points.mean(axis=1)
    return points - middle[:, None], middle, soles[..., 2]


_STANDING = _footprint(kinematics.link_frames(kinematics.STANDING[None]))[0][0]


def is_at_rest(qpos: Array) -> bool:
    """Whether both feet are flat, still and side by side throughout the frames [T, 36]."""
    points, middle, heights = _footprint(kinematics.link_frames(qpos))
    heading = np.exp(1j * np.angle(points[-1] @ _STANDING.conj()))
    moved = np.abs(np.diff(points + middle[:, None], axis=0)).max()
    return bool(heights.max() < _LEVEL and moved < _STILL and np.abs(points - heading * _STANDING).max() < _IN_PLACE)


class Stance:
    """The feet of one qpos row, laid flat on the floor."""

    def __init__(self, qpos: Array) -> None:
        links = kinematics.link_frames(qpos)
        self._points, self._middle = (each[0] for each in _footprint(links[None])[:2])
        self._ankles = links[_ANKLES]
        yaws = np.arctan2(self._ankles[:, 1, 0], self._ankles[:, 0, 0])
        self._ankles[:, :3, :3] = to_matrix(from_euler(np.outer(yaws, [0, 0, 1])))
        self._ankles[:, 2, 3] = body.ANKLE_HEIGHT
        self._ahead = np.exp(1j * yaws).mean()

    def to_qpos(self, frames: Array) -> Array:
        """Features [T, 38] to qpos [T, 36]. The model's legs place the pelvis, and are then solved for the feet."""
        angles = np.c_[frames[:, features.TILT], np.zeros(len(frames))]
        qpos = np.c_[np.zeros((len(frames), 3)), from_euler(angles), frames[:, features.JOINTS]]
        links = kinematics.link_frames(qpos)
        points, middle, heights = _footprint(links)
        angles[:, 2] = np.angle(points.conj() @ self._points)
        place = self._middle - middle * np.exp(1j * angles[:, 2])
        # In a long crouch the model sits ever further back, and the robot would topple over its heels.
        behind = ((middle - centre_of_mass(links)) * np.exp(1j * angles[:, 2]) * self._ahead.conj()).real
        place += self._ahead * np.maximum(behind - _MOST_BEHIND, 0) / CARRIED
        qpos[:, : body.ANGLES.start] = np.c_[place.real, place.imag, -heights.mean(axis=1), from_euler(angles)]
        qpos = with_feet_at(qpos, self._ankles)
        # An ankle past its travel would lift a heel.
        excess = np.maximum(_DEEPEST_ANKLE - qpos[:, body.ANGLES][:, _ANKLE_PITCHES].min(axis=1), 0)
        if not excess.any():
            return qpos
        # The pelvis makes room by going back, as far as the balance allows, and then by rising.
        back = np.minimum(_SHIN * excess, np.maximum(_MOST_BEHIND - behind, 0) / CARRIED)
        qpos[:, :2] -= back[:, None] * self._ankles[:, :2, 0].mean(axis=0)
        qpos[:, 2] += _RISE * (excess - back / _SHIN)
        return solve_legs(qpos, self._ankles, _SMALL_STEP)


def ankle_frames(qpos: Array) -> Array:
    """qpos [T, 36] to the transforms [T, left and right, 4, 4] of the feet."""
    frames: Array = kinematics.link_frames(qpos, tuple(_ANKLES))[:, _ANKLES]
    return frames


def with_feet_at(qpos: Array, ankles: Array) -> Array:
    """A copy of qpos [T, 36] with its feet at those nearby `ankle_frames`. The pelvis sinks where a leg falls short."""
    qpos = qpos.copy()
    hips = qpos[:, None, body.POSITION] + HIPS @ to_matrix(qpos[:, body.QUATERNION]).swapaxes(1, 2)
    legs = hips - ankles[..., :3, 3]
    drops = np.sqrt(np.maximum(_LONGEST_LEG**2 - (legs[..., :2] ** 2).sum(axis=2), 0))
    qpos[:, 2] -= np.maximum((legs[..., 2] - drops).max(axis=1), 0)
    joints = qpos[:, body.ANGLES]
    joints[:, _KNEES] = np.maximum(joints[:, _KNEES], _STRAIGHTEST_KNEE)
    return solve_legs(qpos, ankles, _SMALL_STEP)
