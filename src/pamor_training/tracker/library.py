"""Episodes drawn ahead of training, with all that the policy is shown of them and all that the rewards need."""

from typing import NamedTuple

import numpy as np
import torch
from rich.progress import track
from torch import Tensor

from pamor_core.arrays import Array
from pamor_core.robot import body, kinematics, rotations
from pamor_tracker.control.robot import CONTROL_PERIOD
from pamor_tracker.policies.tracking_policy import feed_forward, goals_of, in_heading_frame
from pamor_tracker.reference.sample import Reference
from pamor_training.tracker.episodes import STEPS, Episodes
from pamor_training.tracker.network import GOAL_SIZES

HEAD_AND_HANDS = tuple(body.KEYPOINTS[name] for name in ("head", "left_hand", "right_hand"))
_SIZES = [sum(GOAL_SIZES), body.QPOS_SIZE, body.QPOS_SIZE - 1, body.JOINT_COUNT, 9, 12]
_head_and_hands = kinematics.Points(HEAD_AND_HANDS)


class Sample(NamedTuple):
    """The parts of a row of the library."""

    goal: Tensor
    qpos: Tensor
    qvel: Tensor  # as MuJoCo has it
    feed_forward: Tensor
    head_and_hands: Tensor  # m from the pelvis, in the heading's frame
    sole_velocities: Tensor  # m/s, in the heading's frame

    @classmethod
    def of(cls, rows: Tensor) -> "Sample":
        return cls(*rows.split(_SIZES, -1))


def rows_of(reference: Reference) -> Array:
    """A row for each control step of an episode."""
    qpos, goals = reference.qpos, goals_of(reference)
    links = kinematics.link_frames(qpos)
    velocity = (rotations.to_matrix(qpos[:, body.QUATERNION]) @ reference.velocity[..., None])[..., 0]
    strides = np.diff(kinematics.soles(links), axis=0)
    sole_velocities = np.concatenate([strides[:1], strides]) / CONTROL_PERIOD
    points = np.concatenate([_head_and_hands(links) - qpos[:, None, body.POSITION], sole_velocities], axis=1)
    headed = in_heading_frame(points, goals[:, 0]).reshape(len(qpos), -1)
    parts = goals, qpos, velocity, reference.angular_velocity, reference.dq, feed_forward(reference), headed
    return np.concatenate(parts, axis=1, dtype=np.float32)


def draw_library(episodes: Episodes, count: int) -> Tensor:
    """Rows [count, STEPS, size], on the default device."""
    library = torch.empty(count, STEPS, sum(_SIZES))
    for index in track(range(count), "Drawing episodes", transient=True):
        library[index] = torch.from_numpy(rows_of(episodes.draw()))
    return library
