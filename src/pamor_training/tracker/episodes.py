"""The references that robots train on: clips cut, mirrored, retimed and faded into one another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.interpolate import make_interp_spline

from pamor_core.arrays import Array
from pamor_core.motion.motion import Motion
from pamor_core.robot import body, kinematics, rotations
from pamor_tracker.control.robot import CONTROL_PERIOD
from pamor_tracker.reference.sample import Reference

STEPS = 400  # control steps in an episode
# Clips are joined in this form, which holds no position or heading and so blends linearly.
_TRAVEL, _HEIGHT, _TILT, _TURN, _JOINTS = slice(0, 2), 2, slice(3, 5), 5, slice(6, None)
_ROOT_MIRROR = (1, -1, 1, -1, 1, -1)


@dataclass(frozen=True)
class Source:
    motions: Sequence[Motion]
    weight: float  # share of the episodes, relative to the other sources
    pace: tuple[float, float] = (0.85, 1.15)  # the range of speeds at which its motions are played


def _rates(qpos: Array, seconds: float) -> Array:
    angles = rotations.to_euler(qpos[:, body.QUATERNION])
    travel = rotations.turn(np.gradient(qpos[:, :2], seconds, axis=0), -angles[:, 2])
    turn = np.gradient(np.unwrap(angles[:, 2]), seconds)
    return np.column_stack([travel, qpos[:, 2], angles[:, :2], turn, qpos[:, body.ANGLES]])


def _poses(rates: Array, heading: float) -> Array:
    yaw = heading + np.cumsum(rates[:, _TURN]) * CONTROL_PERIOD
    place = np.cumsum(rotations.turn(rates[:, _TRAVEL], yaw), axis=0) * CONTROL_PERIOD
    joints = np.clip(rates[:, _JOINTS], body.LOWER, body.UPPER)
    return np.column_stack([place, rates[:, _HEIGHT], rotations.from_euler(np.c_[rates[:, _TILT], yaw]), joints])


_STAND = _rates(np.tile(kinematics.STANDING, (STEPS, 1)), CONTROL_PERIOD)


class Episodes:
    def __init__(self, sources: Sequence[Source], rng: np.random.Generator) -> None:
        self._rng = rng
        self._motions = [(motion, source.pace) for source in sources for motion in source.motions]
        shares = []
        for source in sources:
            lengths = np.array([motion.seconds for motion in source.motions]).clip(max=30.0)
            shares.extend(source.weight * lengths / lengths.sum())
        self._bounds = np.cumsum(shares) / np.sum(shares)

    def draw(self) -> Reference:
        rng = self._rng
        rates = _STAND[: rng.integers(35, 70)] if rng.random() < 0.3 else self._clip()
        while len(rates) < STEPS:
            following = self._rest(rates[-1]) if rng.random() < 0.2 else self._clip()
            overlap = min(int(rng.integers(20, 45)), len(rates), len(following) - 1)
            fade = (0.5 - 0.5 * np.cos(np.linspace(0, np.pi, overlap)))[:, None]
            joined = (1 - fade) * rates[-overlap:] + fade * following[:overlap]
            rates = np.r_[rates[:-overlap], joined, following[overlap:]]
        return Reference.along(_poses(rates[:STEPS], rng.uniform(-np.pi, np.pi)))

    def _rest(self, last: Array) -> Array:
        """What a hold asks for: a still stand, here with the arms anywhere between their last pose and the default."""
        rest: Array = _STAND[: self._rng.integers(90, 200)].copy()
        arms, last_arms = rest[:, _JOINTS][:, body.ARMS], last[_JOINTS][body.ARMS]
        arms += max(0.0, self._rng.uniform(-1, 1)) * (last_arms - arms)
        return rest

    def _clip(self) -> Array:
        rng = self._rng
        motion, paces = self._motions[np.searchsorted(self._bounds, rng.random())]
        pace = rng.uniform(*paces)
        stride = pace * motion.fps * CONTROL_PERIOD  # frames a control step
        count = min(len(motion.qpos), int(rng.integers(150, STEPS) * stride))
        first = rng.integers(len(motion.qpos) - count + 1)
        rates = _rates(motion.qpos[first : first + count], 1 / (pace * motion.fps))
        if rng.random() < 0.5:
            rates = np.c_[rates[:, :6] * _ROOT_MIRROR, body.mirrored(rates[:, _JOINTS])]
        if rng.random() < 0.25:  # a generator's jitter
            rates[:, _JOINTS] += rng.uniform(0, 0.01) * rng.standard_normal((count, body.JOINT_COUNT))
        resampled: Array = make_interp_spline(np.arange(count), rates)(np.arange(0, count - 1, stride))
        return resampled
