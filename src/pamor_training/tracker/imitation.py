"""The last stage: the policy learns to do, from its own noisy sensors, what the `Coach` does with the true state.

The policy drives and the coach labels, as in DAgger (Ross et al., arXiv 1011.0686).
"""

from typing import NamedTuple

import torch
from torch import Tensor

from pamor_training.optimiser import Soap
from pamor_training.tracker.coach import Coach
from pamor_training.tracker.config import Config
from pamor_training.tracker.environment import Environment
from pamor_training.tracker.learner import Learner, Report, annealed, descend, noise_passed


class Lessons(NamedTuple):
    observation: Tensor
    clean: Tensor
    action: Tensor  # the coach's


class Imitation:
    """The coach works with the learner's `average`, which stays as reinforcement left it."""

    def __init__(self, learner: Learner, environment: Environment, config: Config) -> None:
        self._learner, self._environment, self._config = learner, environment, config.imitation
        self._actor, self._horizon = learner.policy.actor, config.horizon
        self._coach = Coach(learner.average.actor, len(environment.observation))
        self._optimiser = Soap(self._actor.parameters(), self._config.learning_rate, weight_decay=0.0)
        self._lessons: Lessons | None = None
        self._given = 0  # lessons so far
        learner.train().policy.arms.eval()

    def iterate(self, share_done: float) -> Report:
        """One rollout, and an update on it and those before."""
        config = self._config
        latest, report = self._roll_out()
        self._learner.steps += len(latest.action)
        lessons = self._with(latest)
        self._optimiser.set_rate(annealed(share_done) * config.learning_rate)
        for _ in range(config.batches):
            rows = torch.randint(min(self._given, config.memory), (config.batch,))
            action, clean = self._actor(torch.cat([lessons.observation[rows], lessons.clean[rows]]))[0].chunk(2)
            # Past a distance of 1 it grows only linearly, so that a stumble does not outweigh a quiet stand.
            loss = (1 + (action - lessons.action[rows]).square().sum(1)).sqrt()
            descend(self._optimiser, (loss + config.smoothing * noise_passed(action, clean)).mean())
        return report

    @torch.no_grad()
    def _roll_out(self) -> tuple[Lessons, Report]:
        world, steps, outcomes = self._environment, [], []
        for _ in range(self._horizon):
            steps.append((world.observation, world.clean, self._coach(world.truth)))
            action, _ = self._actor(world.observation)
            action += self._config.exploration * torch.randn_like(action)
            outcomes.append(world.step(self._learner.policy.corrections(action, world.goals, world.readings)))
        return Lessons(*map(torch.cat, zip(*steps, strict=True))), Report.of(outcomes, world, self._actor)

    def _with(self, latest: Lessons) -> Lessons:
        """All that are remembered, once those have taken the place of the oldest."""
        size = self._config.memory
        self._lessons = self._lessons or Lessons(*(part.new_empty(size, part.shape[1]) for part in latest))
        rows = (self._given + torch.arange(len(latest.action))) % size
        for remembered, part in zip(self._lessons, latest, strict=True):
            remembered[rows] = part
        self._given += len(rows)
        return self._lessons
