"""The take and pace of a performance, which wander so that no two repeats are alike. The mean affect stays."""

import math
import statistics

import numpy as np

from pamor_core.motion.repertoire import Skill
from pamor_core.motion.window import FPS, WINDOW_FRAMES
from pamor_generator.model.priors import VARIATIONS

_STEP = WINDOW_FRAMES / FPS  # s from one window to the next
_VARIATION_SECONDS, _VARIATION_SPREAD = 3.0, 0.8
_PACE_SECONDS = 1.5  # how long a hurry or a lull lasts
# How far the tempo strays: in cycles a second, and at most as a share. With more, a clap's hands fail to meet.
_SLIP, _LARGEST_SLIP = 0.05, 0.2
_MAKE_UP_SECONDS = 4.0  # time that was gained or lost is made up again, so that the mean tempo holds


class Wandering:
    """Which take is performed, in which variation, and at what `pace`: a factor on the rate of the phase."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self.variation = rng.uniform(-1, 1, VARIATIONS)
        self.take, self.pace = 0, 1.0
        self._cycle, self._hurry, self._lead = 0, 0.0, 0.0

    def begin(self, skill: Skill) -> None:
        self.take = int(self._rng.integers(skill.takes))

    def wander(self, skill: Skill, phase: float) -> None:
        """Call before each window is planned, with the cycles performed up to its start."""
        cycle = math.floor(phase)
        if cycle > self._cycle and skill.action.mixes_takes and skill.takes > 1:
            self.take = (self.take + int(self._rng.integers(1, skill.takes))) % skill.takes
        self._cycle = cycle
        variation = [self._drifted(each, _VARIATION_SECONDS, _VARIATION_SPREAD) for each in self.variation]
        self.variation = np.clip(variation, -1, 1)
        self._hurry = self._drifted(self._hurry, _PACE_SECONDS, 1.0)
        deviation = float(np.clip(self._hurry - self._lead / _MAKE_UP_SECONDS, -2, 2))
        self._lead += deviation * _STEP
        slip = min(_SLIP / statistics.geometric_mean(skill.cycles_per_second), _LARGEST_SLIP)
        self.pace = 1.0 if skill.steps else math.exp(slip * deviation)  # a gait's timing is its balance

    def _drifted(self, value: float, seconds: float, spread: float) -> float:
        """One step of an Ornstein-Uhlenbeck process about 0."""
        kept = math.exp(-_STEP / seconds)
        return kept * value + spread * math.sqrt(1 - kept**2) * self._rng.standard_normal()
