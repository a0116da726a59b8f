"""What reinforcement and imitation share: the networks that a checkpoint holds, a step of descent, and a report."""

import copy
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from pamor_tracker.control.robot import CONTROL_RATE
from pamor_training.tracker.environment import PRIVILEGED_SIZE, Environment, Outcome
from pamor_training.tracker.network import Actor, Mlp, Policy

ANNEALING = 0.4  # share of a stage, at its end, over which the learning rates fall
LEAST_RATE = 0.05  # of the first


class Learner(nn.Module):
    """Its state is all that a checkpoint needs. `average` follows the policy through reinforcement, and is steadier."""

    steps: Tensor  # control steps, over all worlds
    seconds: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("steps", torch.tensor(0))
        self.register_buffer("seconds", torch.tensor(0.0))
        self.policy = Policy()
        self.critic = Mlp(PRIVILEGED_SIZE, 1024, 512, 256, 1)
        self.average = copy.deepcopy(self.policy)

    def begin(self) -> None:
        """Take the policy as it is for the start of a run."""
        self.steps.zero_()
        self.seconds.zero_()
        self.average.load_state_dict(self.policy.state_dict())

    def blended(self, share: float) -> Policy:
        """The policy whose weights lie that share of the way from the average's to the latest."""
        policy, latest = copy.deepcopy(self.average), self.policy.state_dict()
        for name, values in policy.state_dict().items():
            values.lerp_(latest[name], share)
        return policy


class Report(NamedTuple):
    """Of one rollout, with its exploration and its pushes."""

    reward: float  # in a second
    falls_per_minute: float
    joint_error: float  # rad, median
    drift: float  # m, median
    noise_passed: float  # in actions, median

    @classmethod
    def of(cls, outcomes: Sequence[Outcome], world: Environment, actor: Actor) -> "Report":
        rewards, fell = (torch.stack(part).float() for part in list(zip(*outcomes, strict=True))[:2])
        return cls(
            reward=CONTROL_RATE * rewards.mean().item(),
            falls_per_minute=60 * CONTROL_RATE * fell.mean().item(),
            joint_error=outcomes[-1].errors["joints"].nanmedian().item(),
            drift=outcomes[-1].errors["drift"].nanmedian().item(),
            noise_passed=noise_passed(actor(world.observation)[0], actor(world.clean)[0]).median().item(),
        )


def noise_passed(action: Tensor, clean: Tensor) -> Tensor:
    """The distance between the actions on noisy and on clean readings, which makes the motors buzz.

    As a loss, its square would be spent on blunting the sharp choices of a recovery.
    """
    distance: Tensor = (action - clean).norm(dim=1)
    return distance


def annealed(share_done: float) -> float:
    """The share of a learning rate that is left, that far through a stage."""
    return min(max((1 - share_done) / ANNEALING, LEAST_RATE), 1.0)


def descend(optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(optimiser.param_groups[0]["params"], 1.0)
    optimiser.step()
