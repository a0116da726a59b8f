"""Proximal policy optimisation (Schulman et al., arXiv 1707.06347), with a critic that knows the true state.

Two losses join PPO's. One ties the action on noisy readings to that on clean ones, so that the motors do not buzz.
The other anchors a short run to the policy that it began with.
"""

import copy
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import get_ema_multi_avg_fn

from pamor_tracker.control.robot import CONTROL_RATE
from pamor_training.optimiser import Soap
from pamor_training.tracker.config import Config
from pamor_training.tracker.environment import PRIVILEGED_SIZE, Environment
from pamor_training.tracker.network import ACTION_LIMIT, Mlp, Policy

ANNEALING = 0.4  # share of the run, at its end, over which the learning rates fall
LEAST_RATE = 0.1  # of the first
AVERAGING = 0.9  # what the exported weights keep of themselves at each update
ADVANTAGE_LIMIT = 3.0  # standard deviations


class Batch(NamedTuple):
    observation: Tensor
    clean: Tensor
    privileged: Tensor
    velocity: Tensor
    anchor: Tensor  # its action
    mean: Tensor  # of the action
    action: Tensor
    returns: Tensor
    advantage: Tensor


class Report(NamedTuple):
    """Of one rollout, with its exploration and its pushes."""

    reward: float  # in a second
    falls_per_minute: float
    joint_error: float  # rad, median
    drift: float  # m, median
    noise_passed: float  # in actions; the median distance between those on noisy and on clean readings


class Learner(nn.Module):
    """Its state is all that a checkpoint needs. `average` is the policy to export, being steadier than the latest."""

    steps: Tensor  # control steps, over all worlds
    seconds: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("steps", torch.tensor(0))
        self.register_buffer("seconds", torch.tensor(0.0))
        self.policy = Policy()
        self.critic = Mlp(PRIVILEGED_SIZE, 1024, 512, 256, 1)
        self.anchor, self.average = copy.deepcopy(self.policy.actor), copy.deepcopy(self.policy)

    def begin(self) -> None:
        """Take the policy as it is for the start of a run."""
        self.steps.zero_()
        self.seconds.zero_()
        self.anchor.load_state_dict(self.policy.actor.state_dict())
        self.average.load_state_dict(self.policy.state_dict())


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
        annealed = min(max((1 - share_done) / ANNEALING, LEAST_RATE), 1.0)
        self._actor_optimiser.set_rate(annealed * config.learning_rate)
        self._critic_optimiser.param_groups[0]["lr"] = annealed * config.critic_learning_rate

        batch, report = self._roll_out(deviation)
        learner.steps += len(batch.action)
        if learner.steps < config.warm_up:
            batch.advantage.zero_()
        for _ in range(config.epochs):
            for rows in torch.randperm(len(batch.action)).chunk(config.batches):
                some = Batch(*(part[rows] for part in batch))
                _descend(self._actor_optimiser, self._actor_loss(some, deviation))
                _descend(self._critic_optimiser, (self._value(some.privileged) - some.returns).square().mean())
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
        self._critic.learn_scale(world.privileged)
        steps, outcomes, values = [], [], []
        for _ in range(self._config.horizon):
            mean, _ = self._actor(world.observation)
            action = mean + deviation * torch.randn_like(mean)
            steps.append(
                (world.observation, world.clean, world.privileged, world.velocity, self._anchor(), mean, action)
            )
            values.append(self._value(world.privileged))
            outcomes.append(world.step(policy.corrections(action, world.goals, world.readings)))
        rewards, fell, ended = (torch.stack(part) for part in list(zip(*outcomes, strict=True))[:3])
        value = torch.stack([*values, self._value(world.privileged)])
        advantage = advantages(rewards, value, fell, ended, self._config)
        standard = ((advantage - advantage.mean()) / advantage.std()).clamp(-ADVANTAGE_LIMIT, ADVANTAGE_LIMIT)
        columns = (torch.cat(part) for part in zip(*steps, strict=True))
        errors = outcomes[-1].errors
        report = Report(
            reward=CONTROL_RATE * rewards.mean().item(),
            falls_per_minute=60 * CONTROL_RATE * fell.float().mean().item(),
            joint_error=errors["joints"].nanmedian().item(),
            drift=errors["drift"].nanmedian().item(),
            noise_passed=(self._actor(world.observation)[0] - self._actor(world.clean)[0]).norm(dim=1).median().item(),
        )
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
        # A distance and not its square, which would be spent on blunting the sharp choices of a recovery.
        loss += config.smoothing * (mean - self._actor(batch.clean)[0]).norm(dim=1)
        # Past a distance of 1 it grows only linearly, so that a stumble does not outweigh a quiet stand.
        loss += config.anchor / deviation**2 * (1 + (mean - batch.anchor).square().sum(1)).sqrt()
        return loss.mean()

    def _anchor(self) -> Tensor:
        observation, offset = self._environment.coached
        action: Tensor = self._learner.anchor(observation)[0] + offset
        return action.clamp(-ACTION_LIMIT, ACTION_LIMIT)


def advantages(rewards: Tensor, values: Tensor, fell: Tensor, ended: Tensor, config: Config) -> Tensor:
    """Generalised advantage estimates [steps, worlds]. `values` has one step more. Only a fall ends the rewards."""
    estimates, running = torch.zeros_like(rewards), torch.zeros_like(rewards[0])
    for step in reversed(range(len(rewards))):
        goes_on = ~(fell[step] | ended[step])
        following = goes_on * values[step + 1] + ended[step] * values[step]
        surprise = rewards[step] + config.discount * following - values[step]
        estimates[step] = running = surprise + config.discount * config.trace_decay * goes_on * running
    return estimates


def _descend(optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], 1.0)
    optimiser.step()
