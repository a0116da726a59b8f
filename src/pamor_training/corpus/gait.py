"""The legs of a gait: steps of another length, and a pelvis that rides over a straight leg."""

from dataclasses import replace

import numpy as np
from scipy.ndimage import gaussian_filter1d, minimum_filter1d

from pamor_core.arrays import Array
from pamor_core.robot import body
from pamor_core.robot.ik import HIPS, LEG_REACH
from pamor_core.robot.rotations import from_euler, to_matrix
from pamor_training.corpus.loop import PITCH, ROLL, YAW, Loop, X, Y, Z

_LOWEST_SWING = 0.05  # m under a swinging foot; with less, short steps scuff and the robot stalls
_LONGEST_LEG = LEG_REACH - 0.002  # m from hip to ankle, which leaves the knee bent by about 10 degrees


def strided(loop: Loop, factor: float) -> Loop:
    """A gait with longer or shorter steps. Feet that were planted stay planted, as the glide is scaled with them."""
    pelvis, feet = loop.pelvis.copy(), loop.feet.copy()
    lift = np.maximum(feet[..., Z] - ankle_over_sole(feet[..., PITCH]), 0)
    for track, axes in ((feet, [X, Y, YAW]), (pelvis, [X, Z])):
        mean = track[..., axes].mean(axis=0)
        track[..., axes] = mean + factor * (track[..., axes] - mean)
    feet[..., PITCH] *= factor
    lift *= max(factor**0.3, min(_LOWEST_SWING / (lift.max() + 1e-9), 1))
    feet[..., Z] = lift + ankle_over_sole(feet[..., PITCH])
    return replace(loop, pelvis=pelvis, feet=feet, travel=loop.travel * factor)


def ankle_over_sole(pitch: Array) -> Array:
    heights: Array = np.max([x * np.sin(pitch) - z * np.cos(pitch) for _, (x, _, z) in body.SOLES[:2]], axis=0)
    return heights


def vaulting(pelvis: Array, feet: Array) -> Array:
    """The pelvis's heights [N] along a smooth path that is as high as lets both legs reach their feet."""
    hips = pelvis[:, None, :ROLL] + HIPS @ to_matrix(from_euler(pelvis[:, ROLL:])).swapaxes(1, 2)
    legs = hips - feet[..., :ROLL]
    room = np.sqrt(_LONGEST_LEG**2 - (legs[..., :Z] ** 2).sum(axis=2)) - legs[..., Z]
    highest = pelvis[:, Z] + room.min(axis=1)
    heights: Array = gaussian_filter1d(minimum_filter1d(highest, 3, mode="wrap"), len(pelvis) / 32, mode="wrap")
    heights -= (heights - highest).max()
    return heights
