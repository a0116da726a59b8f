"""Affect measured as it happens, from joint angles and the pelvis's orientation alone."""

import math
from collections import deque
from pathlib import Path

import numpy as np

from pamor_core.affect import cues
from pamor_core.affect.point import Affect, Mood
from pamor_core.arrays import Array
from pamor_core.motion.actions import STAND
from pamor_core.motion.repertoire import Repertoire, load_repertoire
from pamor_core.motion.window import FPS
from pamor_core.robot import body

SETTLING_SECONDS = 1.0  # the way into an action says nothing of its mood
SHORTEST_SECONDS = 1.0
_ROUNDING = 1e-3  # of a frame, in a time since 1970


def _interpolated(rows: Array) -> Array:
    """Rows of a share and two samples, each a quaternion and joints, to qpos [T, 36]."""
    before, after = rows[:, 1:].reshape(len(rows), 2, -1).swapaxes(0, 1)
    after[:, :4] *= np.copysign(1.0, (before[:, :4] * after[:, :4]).sum(axis=1, keepdims=True))  # an IMU may flip it
    qpos = np.zeros((len(rows), body.QPOS_SIZE))
    qpos[:, body.QUATERNION.start :] = before + rows[:, :1] * (after - before)
    return qpos


class AffectMeter:
    """The affect of the last few seconds, on the scale of the current action."""

    def __init__(self, generator_model: str | Path | Repertoire | None = None) -> None:
        self._repertoire = (
            generator_model if isinstance(generator_model, Repertoire) else load_repertoire(generator_model)
        )
        self._action, self._sample = "", list[float]()
        self.set_action(STAND)

    def set_action(self, name: str) -> None:
        """Start afresh if the action is a new one. One that the model lacks is measured on the absolute scale."""
        if name != self._action:
            skill = self._repertoire.skills.get(name)
            self._action, self._scale = name, skill.scale if skill else self._repertoire.absolute
            self._counts_from: float | None = None
            self._times: deque[float] = deque()  # of the samples that count
            self._origin, self._frames = 0.0, 0  # frames are counted at FPS from the first sample's time
            self._most_frames = math.ceil(self._scale.seconds * FPS) + cues.MIN_FRAMES + 1
            # The latest frames, at each stage: as a share of the way between two samples, as points, and as cues.
            self._unmeasured: deque[tuple[float, ...]] = deque(maxlen=self._most_frames)
            self._points: Array = np.empty((0, len(body.KEYPOINTS), 3))
            self._cues: Array = np.empty((0, len(cues.CUES)))

    def push(self, now: float, quaternion: Array, joints: Array) -> None:
        """One sample, at 20 Hz or faster: s, wxyz, rad."""
        if self._counts_from is None:
            self._counts_from = now + SETTLING_SECONDS
        times = self._times
        if now < self._counts_from or (times and now <= times[-1]):
            return
        sample = quaternion.tolist() + joints.tolist()
        if not times:
            self._origin, self._sample = now, sample
        before, self._sample = self._sample, sample
        end = math.floor((now - self._origin) * FPS + _ROUNDING) + 1
        for frame in range(max(self._frames, end - self._most_frames), end):
            share = min((self._origin + frame / FPS - times[-1]) / (now - times[-1]), 1.0) if times else 1.0
            self._unmeasured.append((share, *before, *sample))
        self._frames = end
        times.append(now)
        while now - times[0] > self._scale.seconds + 2 * cues.MARGIN / FPS:
            times.popleft()

    def read(self) -> Affect | None:
        return None if (mood := self.read_mood()) is None else mood.affect

    def read_unclipped(self) -> Array | None:
        return None if (mood := self.read_mood_unclipped()) is None else mood[:2]

    def read_mood(self) -> Mood | None:
        """Clipped to the cube; None in the first two seconds of an action."""
        mood = self.read_mood_unclipped()
        return None if mood is None else Mood(*(min(max(value, -1.0), 1.0) for value in mood.tolist()))

    def read_mood_unclipped(self) -> Array | None:
        if not self._times or self._times[-1] - self._times[0] < SHORTEST_SECONDS:
            return None
        if self._unmeasured:  # a frame is measured once
            points = cues.grounded_points(_interpolated(np.array(self._unmeasured)))
            self._unmeasured.clear()
            self._points = np.concatenate((self._points[-2 * cues.MARGIN :], points))
            self._cues = np.concatenate((self._cues, cues.point_cues(self._points)))
        first = math.ceil((self._times[0] - self._origin) * FPS - _ROUNDING)
        self._cues = self._cues[2 * cues.MARGIN - (self._frames - first) :]
        mood = self._scale.mood(self._cues.sum(axis=0) / len(self._cues))
        return mood if np.isfinite(mood).all() else None
