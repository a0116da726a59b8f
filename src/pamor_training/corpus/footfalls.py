"""A gait's cycle laid along another way: faster or slower, sideways, round a bend, or setting off from a stand.

A foot stays at one point of the way while it is planted, and overtakes the pelvis as it swings. So the feet stay
planted whatever the way is, and however the body gathers speed along it.
"""

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d, minimum_filter1d

from pamor_core.arrays import Array
from pamor_core.robot import body, kinematics
from pamor_training.corpus.gait import ankle_over_sole, highest_pelvis, lifts
from pamor_training.corpus.loop import ANKLES, PITCH, ROLL, YAW, Loop, X, Y, Z, glided

_FLOOR = [X, Y, YAW]  # of a place, in the order of a travel
_STANDING_FEET = kinematics.link_frames(kinematics.STANDING)[ANKLES, :3, 3]
_LOWEST_SWING = 0.065  # m under a swinging foot
_NARROWEST = 0.16  # m between the ankles, across the way
_LONGEST_ROLL = 1.1  # times the cycle's own roll from heel to toe
_BANKING = 0.08  # m that the pelvis moves into a bend for each m/s^2: the height of the centre of mass, over g
_SETTING_OFF = 0.9  # cycles in which a body gathers its speed
_MID_STANCE = 0.25  # the phase at which the right foot is flat on the floor


def laid(loop: Loop, travel: Array, seconds: float, cycles: Array, vaults: bool, from_rest: bool = False) -> Array:
    """qpos [T, 36] at `cycles` [T] of a gait that covers `travel` [3] in each cycle of so many `seconds`.

    `from_rest`, it stands until cycle 0, and its first step is a short one.
    """
    axis = int(np.abs(loop.travel).argmax())
    along = loop.feet[..., _FLOOR[axis]]
    leads = (along - along.mean(axis=0)) / loop.travel[axis]  # [N, 2] cycles by which each foot is ahead of the pelvis
    homes = np.stack([glided(loop.feet[:, side], loop.travel, -leads[:, side]) for side in range(2)], axis=1)
    across = homes[..., Y] + travel[Y] * leads
    homes[..., Y] += max(_NARROWEST - (across[:, 0] - across[:, 1]).min(), 0) * np.array([0.5, -0.5])
    lift = lifts(loop.feet)
    lift *= max(_LOWEST_SWING / lift.max(), 1)
    cycles = cycles.clip(min=0) if from_rest else cycles
    tracks = loop.pelvis, homes, leads, lift, loop.joints
    pelvis, feet, leads, lift, joints = (_at(track, cycles) for track in tracks)

    gone, pace, footprints = cycles, np.ones_like(cycles), cycles[:, None] + leads
    if from_rest:
        pace = (cycles / _SETTING_OFF).clip(max=1)
        gone = cycles - _SETTING_OFF * (pace - pace**2 / 2)
        # Each foot begins at the start of the way. Its first step takes it to where it would be without the start.
        standing = np.array([footprints[0, 0], np.interp(_MID_STANCE, cycles, footprints[:, 1])])
        steps = (footprints - standing).clip(min=0)
        footprints = steps + steps.clip(max=1) * (standing - _SETTING_OFF / 2)
        lift[cycles < _MID_STANCE, 1] = 0
    share = pace * np.clip(travel[axis] / loop.travel[axis], 0, _LONGEST_ROLL)  # of the cycle's own step
    feet[..., PITCH] *= share[:, None]
    feet[..., Z] = ankle_over_sole(feet[..., PITCH]) + lift.clip(min=0)
    mean = loop.pelvis.mean(axis=0)
    pelvis[:, [X, Z, YAW]] = mean[[X, Z, YAW]] + share[:, None] * (pelvis - mean)[:, [X, Z, YAW]]
    pelvis[:, ROLL] *= pace
    joints[:, body.UPPER_BODY] += (1 - pace[:, None]) * (loop.joints.mean(axis=0) - joints)[:, body.UPPER_BODY]
    pelvis[:, X] += (1 - share.clip(max=1)) * (homes[..., X].mean() - _STANDING_FEET[0, X])
    pelvis[:, Y] += _BANKING * pace**2 * travel[X] * travel[2] / seconds**2

    pelvis = glided(pelvis, travel, gone)
    feet = np.stack([glided(feet[:, side], travel, footprints[:, side]) for side in range(2)], axis=1)
    highest = highest_pelvis(pelvis, feet)
    if vaults:
        highest -= (highest_pelvis(loop.pelvis, loop.feet) - loop.pelvis[:, Z]).min()
    else:
        highest = np.minimum(highest, pelvis[:, Z])
    pelvis[:, Z] = gaussian_filter1d(minimum_filter1d(highest, 3), 0.8, mode="nearest")
    qpos = Loop(seconds, pelvis, feet, joints, np.zeros(3)).poses()
    qpos[:, body.ANGLES] = qpos[:, body.ANGLES].clip(body.LOWER, body.UPPER)
    return qpos


def _at(track: Array, cycles: Array) -> Array:
    spline = CubicSpline(np.linspace(0, 1, len(track) + 1), np.r_[track, track[:1]], bc_type="periodic")
    samples: Array = spline(cycles)
    return samples
