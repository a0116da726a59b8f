"""Proximal policy optimisation (Schulman et al., arXiv 1707.06347), with a critic that knows the true state."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.optim.swa_utils import get_ema_multi_avg_fn

from pamor_training.optimiser import Soap
from pamor_training.tracker.config import Config
from pamor_training.tracker.environment import Environment
from pamor_training.tracker.learner import Learner, Report, annealed, descend, noise_passed

AVERAGING = 0.9  # what the average keeps of itself at each update
ADVANTAGE_LIMIT = 3.0  # standard deviations


class Batch(NamedTuple):
    observation: Tensor
    clean: Tensor
    privileged: Tensor
    velocity: Tensor
    mean: Tensor  # of the action
    action: Tensor
    returns: Tensor
    advantage: Tensor


class Ppo:
    def __init__(self, learner: Learner, environment: Environment, config: Config) -> None:
        self._learner, self._environment, self._config = learner, environment, config
        self._actor, self._critic = learner.policy.actor, learner.critic
        self._actor_optimiser = Soap(self._actor.parameters(), config.learning_rate, weight_decay=0.0)
        self._critic_optimiser = torch.optim.Adam(self._critic.parameters(), betas=(0.9, 0.99), fused=True)
        learner.train().policy.arms.eval()

    def iterate(self, share_done: float) -> Report:
        """One rollout and one update. While the critic warms up, its advantages are not used."""
        config, learner = self._config, self._learner
        first, last = config.exploration
        deviation = first + share_done * (last - first)
        self._actor_optimiser.set_rate(annealed(share_done) * config.learning_rate)
        self._critic_optimiser.param_groups[0]["lr"] = annealed(share_done) * config.critic_learning_rate

        batch, report = self._roll_out(deviation)
        learner.steps += len(batch.action)
        if learner.steps < config.warm_up:
            batch.advantage.zero_()
        for _ in range(config.epochs):
            for rows in torch.randperm(len(batch.action)).chunk(config.batches):
                some = Batch(*(part[rows] for part in batch))
                descend(self._actor_optimiser, self._actor_loss(some, deviation))
                descend(self._critic_optimiser, (self._value(some.privileged) - some.returns).square().mean())
        averaged, latest = (list(policy.state_dict().values()) for policy in (learner.average, learner.policy))
        get_ema_multi_avg_fn(AVERAGING)(averaged, latest, None)
        return report

    def _value(self, privileged: Tensor) -> Tensor:
        values: Tensor = self._critic(privileged)[:, 0]
        return values

    @torch.no_grad()
    def _roll_out(self, deviation: float) -> tuple[Batch, Report]:
        world, policy = self._environment, self._learner.policy
        self._actor.mlp.learn_scale(world.observation)
        self._critic.learn_scale(world.privileged())
        steps, outcomes, values = [], [], []
        for _ in range(self._config.horizon):
            mean, _ = self._actor(world.observation)
            action = mean + deviation * torch.randn_like(mean)
            privileged = world.privileged()
            steps.append((world.observation, world.clean, privileged, world.velocity, mean, action))
            values.append(self._value(privileged))
            outcomes.append(world.step(policy.corrections(action, world.goals, world.readings)))
        rewards, fell, ended = (torch.stack(part) for part in list(zip(*outcomes, strict=True))[:3])
        value = torch.stack([*values, self._value(world.privileged())])
        advantage = advantages(rewards, value, fell, ended, self._config)
        standard = ((advantage - advantage.mean()) / advantage.std()).clamp(-ADVANTAGE_LIMIT, ADVANTAGE_LIMIT)
        columns = (torch.cat(part) for part in zip(*steps, strict=True))
        report = Report.of(outcomes, world, self._actor)
        returns = advantage + value[:-1]
        return Batch._make([*columns, returns.flatten(), (standard / standard.std()).flatten()]), report

    def _actor_loss(self, batch: Batch, deviation: float) -> Tensor:
        config = self._config
        mean, velocity = self._actor(batch.observation)

        def divergence(first: Tensor, second: Tensor) -> Tensor:
            return (first - second).square().sum(1) / (2 * deviation**2)

        ratio = (divergence(batch.action, batch.mean) - divergence(batch.action, mean)).clamp(max=5).exp()
        clipped = ratio.clamp(1 - config.clip, 1 + config.clip)
        loss = -torch.minimum(ratio * batch.advantage, clipped * batch.advantage)
        loss += (velocity - batch.velocity).square().mean(1)
        loss += config.smoothing * noise_passed(mean, self._actor(batch.clean)[0])
        return loss.mean()


def advantages(rewards: Tensor, values: Tensor, fell: Tensor, ended: Tensor, config: Config) -> Tensor:
    """Generalised advantage estimates [steps, worlds]. `values` has one step more. Only a fall ends the rewards."""
    estimates, running = torch.zeros_like(rewards), torch.zeros_like(rewards[0])
    for step in reversed(range(len(rewards))):
        goes_on = ~(fell[step] | ended[step])
        following = goes_on * values[step + 1] + ended[step] * values[step]
        surprise = rewards[step] + config.discount * following - values[step]
        estimates[step] = running = surprise + config.discount * config.trace_decay * goes_on * running
    return estimates
