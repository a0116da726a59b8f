"""How far each robot is from its reference, in the terms that the config rewards."""

import math
from typing import NamedTuple

import torch
from torch import Tensor

from pamor_core.robot import body
from pamor_tracker.sim.physics import ANGULAR, FALLEN_HEIGHT, FALLEN_TILT
from pamor_training.tracker.library import Sample
from pamor_training.tracker.network import ACTIONS, Goal, to_matrix, wrap
from pamor_training.tracker.simulator import Simulator

PLANTED_SPEED = 0.08  # m/s, under which a low sole of the reference is planted
PLANTED_HEIGHT = 0.02  # m
STEP_SPEED = 0.4  # m/s; a faster step costs no more
LIMIT_MARGIN = 0.03  # rad inside a joint's travel


class Motion(NamedTuple):
    """What the robots truly do. Vectors are in the frame of each one's heading."""

    heading: Tensor
    up: Tensor  # the vertical, in the pelvis's frame
    velocity: Tensor
    soles: Tensor  # [worlds, 4, 3], around the pelvis at their heights above the floor
    sole_velocities: Tensor
    head_and_hands: Tensor  # [worlds, 3, 3], from the pelvis


class Misses(NamedTuple):
    """The points of a `Motion` less those of the reference."""

    soles: Tensor
    head_and_hands: Tensor
    sole_velocities: Tensor

    @classmethod
    def between(cls, motion: Motion, wanted: Sample) -> "Misses":
        soles = Goal.of(wanted.goal).soles.view_as(motion.soles)
        return cls(
            motion.soles - torch.cat([soles[..., :2], soles[..., 2:].relu()], -1),
            motion.head_and_hands - wanted.head_and_hands.view_as(motion.head_and_hands),
            motion.sole_velocities - wanted.sole_velocities.view_as(motion.soles),
        )


def measure(
    simulator: Simulator, motion: Motion, wanted: Sample, drift: Tensor, action_change: Tensor, recovering: Tensor
) -> dict[str, Tensor]:
    """Each term's error or amount [worlds]. A robot that is recovering from a push may step as it likes."""
    goal, misses = Goal.of(wanted.goal), Misses.between(motion, wanted)
    q = simulator.qpos[:, body.ANGLES][:, :ACTIONS]
    lower, upper, torque_limit = (q.new_tensor(each[:ACTIONS]) for each in (body.LOWER, body.UPPER, body.TORQUE_LIMIT))
    is_low = goal.soles[:, 2::3] < PLANTED_HEIGHT
    is_still = wanted.sole_velocities.view_as(motion.soles).norm(dim=2) < PLANTED_SPEED
    stepping = motion.sole_velocities.norm(dim=2).clamp(max=STEP_SPEED)
    return {
        "joints": _rms(q - goal.q[:, :ACTIONS]),
        "sole_places": _rms(misses.soles[..., :2]),
        "sole_heights": _rms(misses.soles[..., 2]),
        "sole_velocities": _rms(misses.sole_velocities),
        "head_and_hands": _rms(misses.head_and_hands),
        "height": (simulator.qpos[:, 2] - goal.height[:, 0]).abs(),
        "tilt": (motion.up - goal.up).norm(dim=1),
        "heading": wrap(motion.heading - goal.heading)[:, 0].abs(),
        "velocity": (motion.velocity - goal.velocity).norm(dim=1),
        "angular_velocity": (simulator.qvel[:, ANGULAR] - goal.angular_velocity).norm(dim=1),
        "drift": drift.norm(dim=1),
        "needless_steps": (is_low * is_still * stepping).mean(1) * ~recovering,
        "joint_limits": ((lower + LIMIT_MARGIN - q).relu() + (q - upper + LIMIT_MARGIN).relu()).sum(1),
        "action_rate": action_change.square().sum(1),
        "torque": (simulator.actuator_force[:, :ACTIONS] / torque_limit).square().mean(1),
    }


def has_fallen(qpos: Tensor) -> Tensor:
    """As the twin judges it. Straying from the reference ends nothing, or giving up a move would never pay."""
    uprightness = to_matrix(qpos[:, body.QUATERNION])[:, 2, 2]
    return ~((qpos[:, 2] > FALLEN_HEIGHT) & (uprightness > math.cos(FALLEN_TILT)))  # NaN is a fall too


def _rms(misses: Tensor) -> Tensor:
    """Over the joints or points of axis 1."""
    return (misses.square().flatten(1).sum(1) / misses.shape[1]).sqrt()
