"""What the anchor is asked for in a short run: a little more speed where the robot lags, and less as it stumbles.

Reinforcement needs far more samples to find either. The anchor shows what to do, and the policy learns when, from
its own sensors. None of this runs on the robot.
"""

import torch
from torch import Tensor

from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_tracker.policies.tracking_policy import HISTORY, LEAD, goals_of
from pamor_tracker.reference.sample import Reference
from pamor_training.tracker.network import ACTION_SCALE, ACTIONS, Goal, Reading, heading_of, observe, to_matrix, wrap

DRIFT_GAIN = 10.0  # 1/s; a policy takes on only a fifth of a velocity that the reference's steps do not show
MOST_URGED = 0.5  # m/s
STUMBLING = (0.13, 0.25)  # rad of tilt error, at which the move begins to be given up for a stand, and is so wholly
RISE = 0.15  # of the way to the stand, at most, in a control step
DECAY = 0.97  # what is kept of that way, each control step


class Coach:
    """For that many worlds. Call it once a control step."""

    def __init__(self, count: int) -> None:
        self._given_up = torch.zeros(count, 1)
        self._offsets = torch.zeros(count, HISTORY, body.JOINT_COUNT)  # of the feed-forward, newest first
        self._stand = torch.tensor(goals_of(Reference.still(STANDING[None]))[0])
        self._is_load_bearing = torch.arange(body.JOINT_COUNT) < ACTIONS

    def __call__(self, goals: Tensor, readings: Tensor, drift: Tensor, fresh: Tensor) -> tuple[Tensor, Tensor]:
        """The observation with the changed reference, and the action that makes up for its other feed-forward."""
        goals = goals.clone()
        goal, reading = Goal.of(goals), Reading.of(readings)
        goal.velocity[..., :2] -= (DRIFT_GAIN * drift).clamp(-MOST_URGED, MOST_URGED)[:, None]

        attitude = to_matrix(reading.quaternion[:, 0])
        begins, ends = STUMBLING
        alarm = ((attitude[:, 2] - goal.up[:, 0]).norm(dim=1, keepdim=True) - begins) / (ends - begins)
        risen = torch.minimum(self._given_up + RISE, alarm.clamp(0, 1))
        self._given_up = torch.maximum(DECAY * self._given_up, risen).masked_fill(fresh[:, None], 0)

        share, gap = self._given_up[:, None], Goal.of(self._stand - goals)
        gap = gap._replace(heading=wrap(heading_of(attitude)[:, None] - goal.heading), q=gap.q * self._is_load_bearing)
        slowing = -share * self._is_load_bearing * reading.reference_dq
        offset = self._given_up * gap.q[:, 0] + goals.new_tensor(LEAD) * slowing[:, 0]
        past = self._offsets.masked_fill(fresh[:, None, None], 0)
        self._offsets = torch.cat([offset[:, None], past[:, :-1]], 1)
        reading = reading._replace(reference_dq=reading.reference_dq + slowing, correction=reading.correction - past)
        observation = observe(goals + share * torch.cat(gap, -1), torch.cat(reading, -1))
        return observation, offset[:, :ACTIONS] / goals.new_tensor(ACTION_SCALE)
