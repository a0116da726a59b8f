"""The cues behind valence and arousal, in closed form from joint angles and the pelvis's orientation.

Keypoints are taken from the ground between the feet, so a robot that knows neither its position nor its
velocity measures the same cues as a motion file does.
"""

import numpy as np

from pamor_core import kinematics
from pamor_core.arrays import Array
from pamor_core.body import KEYPOINT
from pamor_core.window import FPS

POSTURE_CUES = ("span", "height", "upright")  # m, m, rad
ENERGY_CUES = ("speed", "acceleration")  # m/s, m/s^2
CUES = POSTURE_CUES + ENERGY_CUES
POSTURE, ENERGY = slice(0, 3), slice(3, 5)

# A 60 ms Gaussian removes a tracker's tremor, which would read as arousal. References get the same filter.
_KERNEL = np.exp(-0.5 * (np.arange(-3, 4) / (0.06 * FPS)) ** 2)
_KERNEL /= _KERNEL.sum()
MARGIN = len(_KERNEL) // 2 + 1  # frames lost at each end, to the filter and the differences
MIN_FRAMES = 2 * MARGIN + 1

_TRIANGLE = [KEYPOINT["left_hand"], KEYPOINT["right_hand"], KEYPOINT["pelvis"]]
_ANKLES = [KEYPOINT["left_ankle"], KEYPOINT["right_ankle"]]


def frame_cues(qpos: Array) -> Array:
    """qpos [T, 36] at 20 Hz to the `CUES` of each frame [T - 2 MARGIN, 5]."""
    frames = kinematics.link_frames(qpos)
    points = kinematics.keypoints(frames)
    points[..., :2] -= points[:, _ANKLES, :2].mean(axis=1, keepdims=True)
    points[..., 2] -= kinematics.soles(frames)[..., 2].min(axis=1, keepdims=True)
    smooth = np.lib.stride_tricks.sliding_window_view(points, len(_KERNEL), axis=0) @ _KERNEL
    before, now, after = smooth[:-2], smooth[1:-1], smooth[2:]

    corners = now[:, _TRIANGLE]
    span = _length(corners - np.roll(corners, 1, axis=1)).sum(axis=1)
    trunk = now[:, KEYPOINT["head"]] - now[:, KEYPOINT["pelvis"]]
    shoulders = now[:, KEYPOINT["left_shoulder"]] - now[:, KEYPOINT["right_shoulder"]]
    facing = np.arctan2(-shoulders[:, 0], shoulders[:, 1])
    stoop = np.arctan2(trunk[:, 0] * np.cos(facing) + trunk[:, 1] * np.sin(facing), trunk[:, 2])
    speed = _length(after - before).mean(axis=1) * FPS / 2
    acceleration = _length(after - 2 * now + before).mean(axis=1) * FPS**2
    return np.stack([span, now[:, KEYPOINT["pelvis"], 2], -stoop, speed, acceleration], axis=1)


def _length(vectors: Array) -> Array:
    length: Array = np.sqrt((vectors * vectors).sum(axis=-1))
    return length
