"""Affect measured as it happens, from joint angles and the pelvis's orientation alone."""

import math
from bisect import bisect_left
from collections import deque
from itertools import islice
from operator import itemgetter
from pathlib import Path

import numpy as np

from pamor_core import body, cues
from pamor_core.actions import STAND
from pamor_core.affect import Affect
from pamor_core.arrays import Array
from pamor_core.repertoire import load_repertoire
from pamor_core.window import FPS

SETTLING_SECONDS = 1.0  # the way into an action says nothing of its mood
SHORTEST_SECONDS = 1.0
_ROUNDING = 1e-3  # of a frame, in a time since 1970


class AffectMeter:
    """The affect of the last few seconds, on the scale of the current action."""

    def __init__(self, generator_model: str | Path | None = None) -> None:
        self._repertoire = load_repertoire(generator_model)
        self._samples: deque[tuple[float, Array]] = deque()  # a time, with its quaternion and joints
        self._action = ""
        self.set_action(STAND)

    def set_action(self, name: str) -> None:
        """Start afresh if the action is a new one. One that the model lacks is measured on the absolute scale."""
        if name != self._action:
            skill = self._repertoire.skills.get(name)
            self._action, self._scale = name, skill.scale if skill else self._repertoire.absolute
            self._counts_from: float | None = None
            self._samples.clear()
            self._origin, self._measured_frames = 0.0, 0  # frames are counted at FPS from the first sample's time
            self._cues: Array = np.empty((0, len(cues.CUES)))  # of the latest frames

    def push(self, now: float, quaternion: Array, joints: Array) -> None:
        """One sample, at 20 Hz or faster: s, wxyz, rad."""
        if self._counts_from is None:
            self._counts_from = now + SETTLING_SECONDS
        if now < self._counts_from or (self._samples and now <= self._samples[-1][0]):
            return
        if not self._samples:
            self._origin = now
        self._samples.append((now, np.concatenate([quaternion, joints])))
        while now - self._samples[0][0] > self._scale.seconds + 2 * cues.MARGIN / FPS:
            self._samples.popleft()

    def read(self) -> Affect | None:
        """Clipped to the plane; None in the first two seconds of an action."""
        affect = self.read_unclipped()
        return None if affect is None else Affect(*np.clip(affect, -1, 1).tolist())

    def read_unclipped(self) -> Array | None:
        if len(self._samples) < 2 or self._samples[-1][0] - self._samples[0][0] < SHORTEST_SECONDS:
            return None
        first = math.ceil((self._samples[0][0] - self._origin) * FPS - _ROUNDING)
        end = math.floor((self._samples[-1][0] - self._origin) * FPS + _ROUNDING) + 1
        if end > self._measured_frames:  # a frame's cues are worked out once
            frames = np.arange(max(first, self._measured_frames - 2 * cues.MARGIN), end)
            self._cues = np.concatenate([self._cues, cues.frame_cues(self._poses(self._origin + frames / FPS))])
            self._measured_frames = end
        self._cues = self._cues[2 * cues.MARGIN - (end - first) :]
        affect = self._scale.affect(self._cues.mean(axis=0))
        return affect if np.isfinite(affect).all() else None

    def _poses(self, times: Array) -> Array:
        """qpos [T, 36] at those rising times, between the samples."""
        start = max(bisect_left(self._samples, times[0], key=itemgetter(0)) - 1, 0)
        known, poses = map(np.array, zip(*islice(self._samples, start, None), strict=True))
        places = np.interp(times, known, np.arange(len(known)))
        lower = np.minimum(places.astype(int), len(known) - 2)
        before, after = poses[lower], poses[lower + 1]
        after[(before[:, :4] * after[:, :4]).sum(axis=1) < 0, :4] *= -1  # an IMU may flip its quaternion's sign
        qpos = np.zeros((len(places), body.QPOS_SIZE))
        qpos[:, body.QUATERNION.start :] = before + (places - lower)[:, None] * (after - before)
        return qpos
