"""An endless motion, planned a window ahead of the playhead and replanned when the command changes."""

import math
from dataclasses import dataclass

import numpy as np

from pamor_core import body, kinematics
from pamor_core.actions import STAND
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.repertoire import Skill
from pamor_core.rotations import from_euler, to_euler
from pamor_core.window import FPS, WINDOW_FRAMES, Window
from pamor_generator import features
from pamor_generator.priors import FLAVOURS, Conditions, Priors
from pamor_generator.settings import Guidance

_REPLAN_BEYOND = 0.08  # a smaller change of affect waits for the next window
_FLAVOUR_SECONDS = 5.0  # how slowly the manner wanders, so that no two repeats are alike
_LONGEST_CATCH_UP = 2 * WINDOW_FRAMES
_RESTING_FRAMES = 2  # open every stream, whatever is commanded: the tracker joins only one that begins at rest


@dataclass(frozen=True)
class _Frame:
    qpos: Array
    features: Array
    phase: float
    stepping: bool


def _may_drift(skill: Skill) -> bool:
    """Whether it uses the legs and is meant to keep its heading. A gait that covers no ground is a turn."""
    return (skill.steps and max(skill.speeds) > 0.05) if skill.action.travels else skill.action.needs_legs


class Stream:
    """Begins standing at the origin, facing +x. Times are seconds on any one clock."""

    def __init__(self, priors: Priors, seed: int | None = None, guidance: Guidance | None = None) -> None:
        self._priors, self._guidance = priors, guidance or Guidance()
        self._rng = np.random.default_rng(seed)
        self._flavour = self._rng.uniform(-1, 1, FLAVOURS)
        self._affect = self._planned_affect = np.zeros(2)
        self._begin(kinematics.STANDING)

    @property
    def action(self) -> str:
        return self._skill.action.name

    @property
    def is_outdated(self) -> bool:
        """Whether the command has changed since the unplayed frames were planned."""
        return self._entering or bool(np.abs(self._affect - self._planned_affect).max() > _REPLAN_BEYOND)

    def perform(self, action: str) -> None:
        """Change to a listed action. The current one simply goes on."""
        if action not in self._priors.repertoire.skills:
            raise PamorError(f"This model has no action {action!r}; it has {', '.join(self._priors.repertoire.skills)}")
        if action != self.action:
            self._choose(action)

    def steer(self, affect: Array) -> None:
        """The valence and arousal that the priors are conditioned on."""
        self._affect = affect

    def restart(self) -> None:
        """Stand in the default pose, where the motion has got to."""
        last, standing = self._frames[features.HISTORY_FRAMES - 1].qpos, kinematics.STANDING.copy()
        standing[:2] = last[:2]
        standing[body.QUATERNION] = from_euler(to_euler(last[body.QUATERNION]) * [0, 0, 1])
        self._begin(standing)

    def window(self, now: float) -> Window:
        """The next 8 frames. The first is due within a frame of `now`."""
        self._advance(now)
        if self.is_outdated:
            del self._frames[features.HISTORY_FRAMES + max(_RESTING_FRAMES - self._played, 0) :]
        if len(self._frames) < features.HISTORY_FRAMES + WINDOW_FRAMES:
            self._plan()
        due = self._frames[features.HISTORY_FRAMES :][:WINDOW_FRAMES]
        return Window(self._origin + self._played / FPS, np.array([frame.qpos for frame in due]))

    def _begin(self, qpos: Array) -> None:
        self._choose(STAND)
        still = features.to_features(np.stack([qpos, qpos]), self._skill.cycles_per_second[0])[0]
        # The frames just played, then those that are planned.
        self._frames = [_Frame(qpos, still, 0.0, False)] * (features.HISTORY_FRAMES + _RESTING_FRAMES)
        self._origin, self._played = math.nan, 0
        self._anchor = qpos  # where the action began

    def _choose(self, action: str) -> None:
        self._skill = self._priors.repertoire.skills[action]
        self._take = int(self._rng.integers(self._skill.takes))
        self._entering = True

    def _advance(self, now: float) -> None:
        elapsed = (now - self._origin) * FPS - self._played
        if not -WINDOW_FRAMES < elapsed < _LONGEST_CATCH_UP:  # the first call, a long stall or a step of the clock
            self._origin, self._played = now, 0
            return
        for _ in range(math.ceil(elapsed - 1e-6)):
            if len(self._frames) == features.HISTORY_FRAMES:
                self._plan()
            del self._frames[0]
            self._played += 1

    def _plan(self) -> None:
        history = self._frames[-features.HISTORY_FRAMES :]
        last, skill = history[-1], self._skill
        # An action starts at its beginning, but one gait takes over from another in step.
        phase = 0.0 if self._entering and not (skill.steps and last.stepping) else last.phase
        wander = math.sqrt(WINDOW_FRAMES / FPS / _FLAVOUR_SECONDS) * self._rng.uniform(-1, 1, FLAVOURS)
        self._flavour = np.clip(self._flavour + wander, -1, 1)
        conditions = Conditions(skill, self._take, self._affect, self._flavour, phase)
        noise = self._rng.standard_normal(self._priors.latent_size)
        planned = self._priors.sample(
            np.array([frame.features for frame in history]), conditions, self._guidance, noise
        )
        if not np.isfinite(planned).all():
            raise PamorError(f"The model {self._priors.path} produced a NaN")

        planned[:, features.JOINTS] = features.within_limits(planned[:, features.JOINTS], last.qpos[body.ANGLES])
        # The floor under the rate is why no gesture can stall.
        rates = np.clip(np.exp(planned[:, features.LOG_RATE]), *skill.cycles_per_second)
        phases = (phase + np.cumsum(rates) / FPS).tolist()
        qpos = features.to_qpos(planned, last.qpos)
        if self._entering:
            self._anchor = last.qpos
        if _may_drift(skill):
            qpos = features.drawn_back(qpos, last.qpos, self._anchor, skill.action.travels)
        rows = zip(qpos, planned, phases, strict=True)
        self._frames += [_Frame(*row, skill.steps) for row in rows]
        self._entering, self._planned_affect = False, self._affect
