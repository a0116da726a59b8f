"""Takes the jitter out of landmarks, with a One Euro filter: it smooths what is still, and keeps up with what moves."""

import math

import numpy as np

from pamor_core.arrays import Array
from pamor_offline.retarget.signals import length
from pamor_offline.video.landmarks import Landmarks

_STILL_CUTOFF = 0.3  # Hz
_CUTOFF_FOR_SPEED = 12.0  # Hz for each m/s
_VELOCITY_CUTOFF = 2.0  # Hz
_SEEN_CUTOFF = 2.0  # Hz
_JITTER_SPEED = 0.04  # m/s that a still landmark seems to have
_AXIS_TRUST = np.array([1.0, 1.0, 0.3])  # depth jitters most, so it says least about speed


class Steadier:
    def __init__(self, time: float, first: Landmarks) -> None:
        self._time, self._raw, self._steady = time, first, first
        self._velocity = np.zeros_like(first.points)

    def next(self, time: float, landmarks: Landmarks) -> Landmarks:
        """Times are in s, and may run backward."""
        interval = max(abs(time - self._time), 1e-3)
        velocity = (landmarks.points - self._raw.points) / interval
        self._velocity = _towards(self._velocity, velocity, _VELOCITY_CUTOFF, interval)
        speed = np.maximum(length(self._velocity * _AXIS_TRUST) - _JITTER_SPEED, 0)
        cutoff = _STILL_CUTOFF + _CUTOFF_FOR_SPEED * speed[:, None]
        self._time, self._raw = time, landmarks
        self._steady = Landmarks(
            points=_towards(self._steady.points, landmarks.points, cutoff, interval),
            seen=_towards(self._steady.seen, landmarks.seen, _SEEN_CUTOFF, interval),
        )
        return self._steady


def steadied(times: Array, pictures: list[Landmarks]) -> Landmarks:
    """A whole clip, along a first axis. It is filtered forward and backward, so that the lags cancel."""
    steadier = Steadier(times[-1], pictures[-1])
    _filtered(steadier, times[::-1], pictures[::-1])  # so that neither pass begins at one picture's noise
    forward, backward = _filtered(steadier, times, pictures), _filtered(steadier, times[::-1], pictures[::-1])
    return Landmarks(*((there + back[::-1]) / 2 for there, back in zip(forward, backward, strict=True)))


def _filtered(steadier: Steadier, times: Array, pictures: list[Landmarks]) -> Landmarks:
    return Landmarks(*map(np.array, zip(*map(steadier.next, times, pictures), strict=True)))


def _towards(value: Array, goal: Array, cutoff: Array | float, interval: float) -> Array:
    moved: Array = goal + (value - goal) * np.exp(-2 * math.pi * cutoff * interval)
    return moved
