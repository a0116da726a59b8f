"""What the tracker is rewarded for, the conditions that it trains in, and how it learns."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import torch
from torch import Tensor


@dataclass(frozen=True)
class Tracked:
    """A reward of `weight` that falls off as an error passes `width`, with a tail three times as wide."""

    weight: float
    width: float

    def __call__(self, error: Tensor) -> Tensor:
        square = (error / self.width) ** 2
        return self.weight * (torch.exp(-square) + torch.exp(-square / 9)) / 2


@dataclass(frozen=True)
class Penalty:
    weight: float

    def __call__(self, amount: Tensor) -> Tensor:
        return -self.weight * amount


@dataclass(frozen=True)
class Uniform:
    """A value from `low` to `high` in that share of the draws, and otherwise the usual one."""

    low: float
    high: float
    share: float = 1.0
    usual: float = 0.0

    def draw(self, count: int, *shape: int) -> Tensor:
        values = self.low + (self.high - self.low) * torch.rand(count, *shape)
        return torch.where(torch.rand(count, *[1] * len(shape)) < self.share, values, self.usual)


# `rewards.measure` defines each of these.
REWARDS: Mapping[str, Tracked | Penalty] = {
    "joints": Tracked(weight=1.0, width=0.07),  # rad
    "sole_places": Tracked(weight=1.2, width=0.04),  # m
    "sole_heights": Tracked(weight=0.8, width=0.02),  # m
    "sole_velocities": Tracked(weight=0.7, width=0.25),  # m/s
    "head_and_hands": Tracked(weight=0.7, width=0.04),  # m
    "height": Tracked(weight=0.4, width=0.03),  # m
    "tilt": Tracked(weight=0.5, width=0.08),  # rad
    "heading": Tracked(weight=0.7, width=0.12),  # rad
    "velocity": Tracked(weight=1.0, width=0.18),  # m/s
    "angular_velocity": Tracked(weight=0.4, width=0.5),  # rad/s
    "drift": Tracked(weight=2.4, width=0.05),  # m
    "needless_steps": Penalty(weight=3.0),
    "joint_limits": Penalty(weight=4.0),
    "action_rate": Penalty(weight=0.06),
    "torque": Penalty(weight=2.0),
}

# Each world keeps these for a whole run. The names and units are those of the twin's `Conditions`.
BUILDS: Mapping[str, Uniform] = {
    "friction": Uniform(0.35, 1.25, share=0.7, usual=1.0),
    "slope": Uniform(0.0, 0.105, share=0.35),
    "uphill": Uniform(-math.pi, math.pi),
    "mat": Uniform(0.012, 0.04, share=0.3),
    "payload": Uniform(0.0, 4.0, share=0.5),
    "mass_shift": Uniform(0.0, 0.04, share=0.5),
    "hand_mass": Uniform(0.0, 0.9, share=0.3),
    "armature": Uniform(0.8, 1.6, share=0.6, usual=1.0),
    "dry_friction": Uniform(0.0, 0.7, share=0.6),
    "stiffness": Uniform(0.78, 1.1, share=0.6, usual=1.0),
    "rope_load": Uniform(0.0, 0.25, share=0.08),
}

# These are drawn for each episode, in the same units.
DISTURBANCES: Mapping[str, Uniform] = {
    "delay": Uniform(0.0, 0.0425, share=0.8),
    "loss": Uniform(0.0, 0.1, share=0.15),
    "noise": Uniform(0.0, 1.4, share=0.8),
    "imu_bias": Uniform(-0.025, 0.025, share=0.6),
    "gyro_bias": Uniform(-0.03, 0.03, share=0.6),
    "zero_offset": Uniform(-0.025, 0.025, share=0.6),
    "push": Uniform(0.6, 1.55, share=0.45),
    # s for which the future is known; past that it is extrapolated, as when windows are late or a command changes it
    "foresight": Uniform(0.0, 0.2, share=0.15, usual=1.0),
}


@dataclass(frozen=True)
class ImitationConfig:
    share: float = 0.15  # of the run's time, at its end
    memory: int = 1_000_000  # control steps that are learned from, of 4 kB each
    batch: int = 16_384
    batches: int = 32  # after each rollout
    learning_rate: float = 4e-4
    exploration: float = 0.1  # the actions' standard deviation
    taken: float = 0.85  # of the weights' change, in the export; with all of it, the robot falls more often
    smoothing: float = 0.17  # weight of the tie between the actions on noisy and on clean readings


@dataclass(frozen=True)
class Config:
    """The defaults learn from random weights on a GPU."""

    rewards: Mapping[str, Tracked | Penalty] = field(default_factory=lambda: REWARDS)
    builds: Mapping[str, Uniform] = field(default_factory=lambda: BUILDS)
    disturbances: Mapping[str, Uniform] = field(default_factory=lambda: DISTURBANCES)

    episodes: int = 20_000  # drawn before training, of 270 kB each
    performances: int = 300  # generated, of 20 s each
    drills: int = 600
    arm_steps: int = 4000  # of fitting the arms
    worlds: int = 12_288
    horizon: int = 16  # control steps between updates
    epochs: int = 4
    batches: int = 8  # in an epoch
    discount: float = 0.99
    trace_decay: float = 0.94  # lambda of generalised advantage estimation
    clip: float = 0.2  # of PPO's probability ratio
    learning_rate: float = 3e-4
    critic_learning_rate: float = 5e-4
    # The actions' standard deviation at the start and at the end. Left to learn, it shrinks and takes recovery with it.
    exploration: tuple[float, float] = (0.5, 0.15)
    smoothing: float = 0.5  # weight of the tie between the actions on noisy and on clean readings
    warm_up: int = 2_000_000  # control steps in which the critic learns, and its advice is not yet taken
    imitation: ImitationConfig = ImitationConfig()


def default_config(has_gpu: bool, has_start: bool) -> Config:
    config = Config()
    if has_start:
        config = replace(config, exploration=(0.2, 0.15), learning_rate=1e-4)
    if not has_gpu:
        config = replace(
            config, episodes=5000, worlds=256, horizon=48, epochs=1, batches=12, trace_decay=0.9, warm_up=200_000
        )
        # With a hundredth of the samples, reinforcement's gradient is mostly noise, and would undo a trained start.
        share = 1.0 if has_start else config.imitation.share
        config = replace(config, imitation=ImitationConfig(share, memory=250_000, batch=1024, batches=32))
    return config
