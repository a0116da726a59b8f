"""The arms of a loop in a manner. An idle arm takes the manner's pose, and one in use goes on with its work."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from pamor_core.affect.manner import RESTING_ARM, Manner, idle_arms
from pamor_core.arrays import Array
from pamor_core.robot import body, kinematics
from pamor_core.robot.clearance import hand_clearance
from pamor_generator.model.features import ramp

_SWIVEL_OUT, _SWIVEL_IN = 2.4, 1.8  # rad of the joints for each m/rad that they move the elbow sideways
_SQUARING = 0.15  # rad by which an idle shoulder rolls out with the manner's `elbows`
_ELBOW = 3  # along an arm
_HAND_ROOM = 0.02  # m
_NUDGE = 0.01  # rad
_ARMS = np.r_[body.ARMS].reshape(2, -1)
_STEERED = _ARMS[:, :4]  # shoulders and elbows
_SIGNS = np.array([np.ones(_ARMS.shape[1]), body.MIRROR_SIGN[_ARMS[1]]])
_NUDGES = np.r_[np.zeros((1, body.JOINT_COUNT)), np.eye(body.JOINT_COUNT)[_STEERED].sum(axis=0) * _NUDGE][:, None]
_POINTS = kinematics.Points(
    body.KEYPOINTS[f"{side}_{part}"] for part in ("hand", "elbow") for side in ("left", "right")
)


def hanging(joints: Array) -> Array:
    """[2]: 1 for a left or right arm that the action leaves hanging, and 0 for one that it uses."""
    return ramp(_hands_and_elbows(joints)[:, 0, :, 2].max(axis=0) - kinematics.STANDING[2], 0.06, 0.02)


def carried_arms(
    joints: Array, original: Array, manner: Manner, trunk: Array, opening: Array, yields: float, beat: Array
) -> Array:
    """Joints [N, 29] with the manner's arms, on a `trunk` that has been given that twist, roll and lean.

    `original` is the take, which tells the idle arms. `opening` [2, 7] and `yields` are as in `Limits`, and `beat` [N]
    swings from -1 to 1.
    """
    arms, free, pose = (
        _SIGNS * joints[:, _ARMS],
        hanging(original[::4])[:, None],
        idle_arms(manner, trunk[2], trunk[1], beat),
    )
    mean = arms.mean(axis=0)
    idle = mean + pose - RESTING_ARM + np.exp(manner.idle_swing) * (arms - mean)
    idle[..., 1] += _SQUARING * manner.strength * manner.elbows
    way, share = pose - mean, yields * manner.strength
    way[..., _ELBOW] = np.minimum(way[..., _ELBOW], 0)  # an arm that went slack could not do its work
    used = arms + (1 - share) * manner.openness * opening + share * way
    joints = joints.copy()
    joints[:, _ARMS] = _SIGNS * (free * idle + (1 - free) * used)
    if free.min() < 1:
        turn = 1.2 * np.tanh(manner.elbows) * (_SWIVEL_OUT if manner.elbows > 0 else _SWIVEL_IN)
        joints[:, _STEERED] += turn * (1 - free) * _swivel(joints)
    return joints


def hands_clear(joints: Array) -> Array:
    """Swing each arm outwards until its hand passes the thigh, and steer it round whatever it still touches."""
    joints = joints.copy()
    for _ in range(3):
        lack = np.maximum(_HAND_ROOM - _clearance(joints).min(axis=0), 0)
        if not lack.any():
            return joints
        joints[:, _STEERED[:, 1]] += lack / 0.3 * [1, -1]
    for _ in range(8):
        if _clearance(joints).min() > _HAND_ROOM - 4e-3:
            break
        room, *nudged = _clearance(joints + _NUDGES)
        slopes = (np.stack(nudged, axis=-1) - room[..., None]) / _NUDGE
        steps = np.maximum(_HAND_ROOM - room, 0)[..., None] * slopes / ((slopes**2).sum(axis=-1, keepdims=True) + 0.01)
        joints[:, _STEERED] += 1.5 * gaussian_filter1d(steps, len(joints) / 24, axis=0, mode="wrap")
    return joints


def _clearance(joints: Array) -> Array:
    """Joints [..., 29] to the room at each hand [..., 2]."""
    return hand_clearance(_standing(joints).reshape(-1, body.QPOS_SIZE)).reshape(*joints.shape[:-1], 2)


def _swivel(joints: Array) -> Array:
    """[N, 2, 4]: the slope of each elbow's way outwards, less the part that would move its hand."""
    points = _hands_and_elbows(joints + _NUDGES)
    hands, elbows = np.moveaxis((points[1:] - points[0]) / _NUDGE, (0, 2), (-1, 0))  # each [N, 2, xyz, 4]
    outwards = elbows[:, :, 1:2] * np.array([1, -1])[:, None, None]
    inverse = np.linalg.solve(hands @ hands.swapaxes(-1, -2) + 1e-8 * np.eye(3), hands)
    slopes: Array = (outwards - outwards @ hands.swapaxes(-1, -2) @ inverse)[:, :, 0]
    smooth: Array = gaussian_filter1d(slopes, len(joints) / 48, axis=0, mode="wrap")
    return smooth


def _standing(joints: Array) -> Array:
    root = kinematics.STANDING[: body.ANGLES.start]
    qpos: Array = np.concatenate([np.broadcast_to(root, (*joints.shape[:-1], len(root))), joints], axis=-1)
    return qpos


def _hands_and_elbows(joints: Array) -> Array:
    """Joints [..., 29] to places [..., hand and elbow, left and right, 3], with the trunk upright."""
    qpos = _standing(joints)
    qpos[..., body.ANGLES][..., body.WAIST] = 0
    return _POINTS(kinematics.link_frames(qpos)).reshape(*joints.shape[:-1], 2, 2, 3)
