"""The legs of a gait: steps of another length, a landing on the heel, and a pelvis that rides over a straight leg."""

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
_LONGEST_CYCLE = 1.28  # m that two steps of the G1 can cover
_TOES_READY = 0.72  # of a swing, by when the toes are up
_TOES_LEAVE = 0.08  # cycles after the heel
_HEEL_LANDS = 0.04  # cycles after the performer's toes are highest
_HEEL_LIFT = 0.068  # m under the swinging foot


def strided(loop: Loop, factor: float) -> Loop:
    """A gait with longer or shorter steps. Feet that were planted stay planted, as the glide is scaled with them."""
    factor = min(factor, _LONGEST_CYCLE / (abs(loop.travel[X]) + 1e-9))
    pelvis, feet, lift = loop.pelvis.copy(), loop.feet.copy(), lifts(loop.feet)
    for track, axes in ((feet, [X, Y, YAW]), (pelvis, [X, Z])):
        mean = track[..., axes].mean(axis=0)
        track[..., axes] = mean + factor * (track[..., axes] - mean)
    feet[..., PITCH] *= factor
    lift *= max(factor**0.3, min(_LOWEST_SWING / (lift.max() + 1e-9), 1))
    feet[..., Z] = lift + ankle_over_sole(feet[..., PITCH])
    return replace(loop, pelvis=pelvis, feet=feet, travel=loop.travel * factor)


def heel_first(loop: Loop) -> Loop:
    """A symmetric walk that a robot lands on the heel of.

    A person skims the floor and raises the toes at the last moment. A robot that does so touches down early and flat.
    So the toes rise sooner, and the swing is higher.
    """
    feet, phases = loop.feet.copy(), np.arange(len(loop.feet)) / len(loop.feet)
    pitch = feet[:, 0, PITCH]
    peak = phases[pitch.argmin()]
    hastened = np.interp(phases, [0, _TOES_READY * peak, peak, 1], [0, peak, peak, 1])
    pitch = gaussian_filter1d(np.interp(hastened, phases, pitch), 1.0, mode="wrap")
    swing = np.interp(phases, [_TOES_LEAVE, peak + _HEEL_LANDS], [0, np.pi])
    height = ankle_over_sole(pitch) + _HEEL_LIFT * np.sin(swing) ** 1.5
    for axis, left in ((PITCH, pitch), (Z, height)):
        feet[..., axis] = np.c_[left, np.roll(left, len(left) // 2)]
    return replace(loop, feet=feet)


def lifts(feet: Array) -> Array:
    """m under the lowest point of each sole, from the ankles' places [..., 6]."""
    heights: Array = np.maximum(feet[..., Z] - ankle_over_sole(feet[..., PITCH]), 0)
    return heights


def ankle_over_sole(pitch: Array) -> Array:
    heights: Array = np.max([x * np.sin(pitch) - z * np.cos(pitch) for _, (x, _, z) in body.SOLES[:2]], axis=0)
    return heights


def highest_pelvis(pelvis: Array, feet: Array) -> Array:
    """The heights [N] from which both legs just reach their feet."""
    hips = pelvis[:, None, :ROLL] + HIPS @ to_matrix(from_euler(pelvis[:, ROLL:])).swapaxes(1, 2)
    legs = hips - feet[..., :ROLL]
    room = np.sqrt(_LONGEST_LEG**2 - (legs[..., :Z] ** 2).sum(axis=2)) - legs[..., Z]
    highest: Array = pelvis[:, Z] + room.min(axis=1)
    return highest


def vaulting(pelvis: Array, feet: Array) -> Array:
    """The pelvis's heights [N] along a smooth path that is as high as lets both legs reach their feet."""
    highest = highest_pelvis(pelvis, feet)
    heights: Array = gaussian_filter1d(minimum_filter1d(highest, 3, mode="wrap"), len(pelvis) / 32, mode="wrap")
    heights -= (heights - highest).max()
    return heights
