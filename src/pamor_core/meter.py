"""Affect measured as it happens, from joint angles and the pelvis's orientation alone."""

from collections import deque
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


class AffectMeter:
    """The affect of the last few seconds, on the scale of the current action."""

    def __init__(self, generator_model: str | Path | None = None) -> None:
        self._repertoire = load_repertoire(generator_model)
        self._samples: deque[Array] = deque()  # time, quaternion, joints
        self._action = ""
        self.set_action(STAND)

    def set_action(self, name: str) -> None:
        """Start afresh if the action is a new one. One that the model lacks is measured on the absolute scale."""
        if name != self._action:
            skill = self._repertoire.skills.get(name)
            self._action, self._scale = name, skill.scale if skill else self._repertoire.absolute
            self._counts_from: float | None = None
            self._samples.clear()

    def push(self, now: float, quaternion: Array, joints: Array) -> None:
        """One sample, at 20 Hz or faster: s, wxyz, rad."""
        if self._counts_from is None:
            self._counts_from = now + SETTLING_SECONDS
        if now < self._counts_from or (self._samples and now <= self._samples[-1][0]):
            return
        if self._samples and quaternion @ self._samples[-1][1:5] < 0:
            quaternion = -quaternion
        self._samples.append(np.concatenate([[now], quaternion, joints]))
        while now - self._samples[0][0] > self._scale.seconds + 2 * cues.MARGIN / FPS:
            self._samples.popleft()

    def read(self) -> Affect | None:
        """Clipped to the plane; None in the first two seconds of an action."""
        affect = self.read_unclipped()
        return None if affect is None else Affect(*np.clip(affect, -1, 1).tolist())

    def read_unclipped(self) -> Array | None:
        samples = np.array(self._samples.copy())
        if len(samples) < 2 or samples[-1, 0] - samples[0, 0] < SHORTEST_SECONDS:
            return None
        times, poses = samples[:, 0], samples[:, 1:]
        places = np.interp(np.arange(times[-1], times[0], -1 / FPS)[::-1], times, np.arange(len(times)))
        lower = np.minimum(places.astype(int), len(times) - 2)
        qpos = np.zeros((len(places), body.QPOS_SIZE))
        qpos[:, body.QUATERNION.start :] = poses[lower] + (places - lower)[:, None] * (poses[lower + 1] - poses[lower])
        affect = self._scale.affect(cues.frame_cues(qpos).mean(axis=0))
        return affect if np.isfinite(affect).all() else None
