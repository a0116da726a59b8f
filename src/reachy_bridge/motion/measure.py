"""Valence, arousal and dominance of Reachy's motion, from its poses alone."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from pamor_core.affect.point import Mood
from pamor_core.arrays import Array
from reachy_bridge.motion.signals import frame_times, interpolate
from reachy_bridge.robot.pose import ANGLES, BODY, EARS, NEUTRAL, PITCH, POSITION, X, Z

WINDOW_SECONDS = 4.0
_RATE = 12.5  # Hz; slow enough that encoder noise is not read as speed
_NEUTRAL_SPEED = 15.0  # deg/s, with a mm counted as half a degree
_SPEED_FACTOR = 2.8  # on that, for a unit of arousal
_SHARPNESS = 1.3


class MoveMeasurement(NamedTuple):
    valence: float
    arousal: float
    cues: dict[str, float]

    @property
    def dominance(self) -> float:
        return _squash(_units(self.cues["forward"], below=12, above=10))


def measure(times: Array, poses: Array) -> MoveMeasurement:
    """Of poses [T, 9] at increasing `times` [T], in seconds."""
    frames = interpolate(times, poses, times[0] + frame_times(times[-1] - times[0], _RATE))
    mean, rates = frames.mean(axis=0), np.abs(np.diff(frames, axis=0)) * _RATE
    turning, moving = (np.linalg.norm(rates[:, part], axis=1).mean() for part in (ANGLES, POSITION))
    speed = float(turning + 0.5 * moving + 0.5 * rates[:, BODY].mean() + 0.15 * rates[:, EARS].mean())
    droop, pitch, height = float(mean[EARS].mean()), float(mean[PITCH]), float(mean[Z])

    ears = -_units(droop - NEUTRAL[EARS].mean(), below=24, above=93)
    gaze = -_units(pitch, below=9, above=14)
    pace = math.log((speed + 1) / _NEUTRAL_SPEED, _SPEED_FACTOR)
    rise = _units(height - NEUTRAL[Z], below=10, above=5)
    cues = {"ear_droop": droop, "pitch": pitch, "height": height, "speed": speed, "forward": float(mean[X])}
    return MoveMeasurement(_squash(0.6 * ears + 0.4 * gaze), _squash(0.8 * pace + 0.2 * rise), cues)


def _units(offset: float, below: float, above: float) -> float:
    return offset / (above if offset > 0 else below)


def _squash(score: float) -> float:
    return math.tanh(_SHARPNESS * score)


class Meter:
    """The measure over the last seconds of a stream of poses."""

    def __init__(self) -> None:
        self._samples: deque[tuple[float, Array]] = deque()

    def push(self, time: float, pose: Array) -> None:
        if not self._samples or time > self._samples[-1][0]:
            self._samples.append((time, pose))
        while self._samples[0][0] < time - WINDOW_SECONDS:
            self._samples.popleft()

    def read(self) -> Mood | None:
        """None until there is a second of poses."""
        if not self._samples or self._samples[-1][0] - self._samples[0][0] < 1.0:
            return None
        measured = measure(*map(np.array, zip(*self._samples, strict=True)))
        return Mood(measured.valence, measured.arousal, measured.dominance)
