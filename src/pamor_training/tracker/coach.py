"""Knows the true state, and gets more out of a policy: it adds to what falls short, and gives up a move that topples.

Reinforcement needs far more samples to find either. None of this runs on the robot.
"""

import torch
from torch import Tensor

from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING
from pamor_tracker.control.robot import CONTROL_PERIOD
from pamor_tracker.policies.tracking_policy import HISTORY, LEAD, goals_of
from pamor_tracker.reference.sample import Reference
from pamor_training.tracker.environment import DRIFT_MEMORY, Truth
from pamor_training.tracker.network import (
    ACTION_LIMIT,
    ACTION_SCALE,
    ACTIONS,
    GOAL_SIZES,
    Actor,
    Goal,
    Reading,
    observe,
)

MEMORY = 0.3  # s over which a shortfall is averaged
MOST_SHORTFALL = 0.2  # rad that count of it
LEG_GAIN = 1.5  # times a joint's shortfall, added to its target
ANKLE_GAIN = 0.5  # less, since on a slope an ankle must differ from its reference
WAIST_GAIN = 2.0
DRIFT_GAIN = 10.0  # 1/s; a policy takes on only a fifth of a velocity that the reference's steps do not show
MOST_URGED = 0.5  # m/s
STRIDE_GAIN = 5.0  # times the share of its way that the robot lags, added to its strides
MOST_STRETCH = 0.4  # of a stride
SLOW = 0.2  # m/s, under which a lag stretches strides less and less
TOE_GAIN = 25.0  # rad at the ankle, for each metre by which raised toes are too low over their heel
RAISED_TOES = 0.017  # m over the heel in the reference, from which that applies in full
MOST_TOE_SHORTFALL = 0.05  # m

# The errors at which a move begins to be given up for a stand, and at which it is so wholly.
TILTING = (0.13, 0.27)  # rad
TWISTING = (2.7, 4.7)  # rad/s
LURCHING = (0.7, 1.3)  # m/s
SINKING = (0.04, 0.1)  # m
RISE = 0.15  # of the way to the stand, at most, in a control step
DECAY = 0.97  # what is kept of that way, each control step

_JOINT_GAINS = [*[LEG_GAIN] * 4, *[ANKLE_GAIN] * 2] * 2 + [WAIST_GAIN] * 3
_HIPS = [index for index, name in enumerate(body.JOINT_NAMES) if "hip" in name]
_HIP_PITCHES = [body.INDEX["left_hip_pitch"], body.INDEX["right_hip_pitch"]]
_ANKLES = [body.INDEX["left_ankle_pitch"], body.INDEX["right_ankle_pitch"]]


class Coach:
    """For that many worlds. Call it once a control step."""

    def __init__(self, actor: Actor, count: int) -> None:
        self._actor = actor
        self._shortfall = torch.zeros(count, sum(GOAL_SIZES))  # its recent mean
        self._given_up = torch.zeros(count, 1)
        self._offsets = torch.zeros(count, HISTORY, ACTIONS)  # rad added to the actor's targets, newest first
        self._stand = torch.tensor(goals_of(Reference.still(STANDING[None]))[0])

    def __call__(self, truth: Truth) -> Tensor:
        """The action to take [worlds, 15]."""
        for memory in (self._shortfall, self._given_up, self._offsets):
            memory[truth.is_fresh] = 0
        self._shortfall.lerp_(truth.shortfall.clamp(-MOST_SHORTFALL, MOST_SHORTFALL), CONTROL_PERIOD / MEMORY)
        shortfall, lasting = Goal.of(truth.shortfall), Goal.of(self._shortfall)
        risen = torch.minimum(self._given_up + RISE, _stumbling(Goal.of(truth.goals[:, 0]), shortfall))
        self._given_up = given_up = torch.maximum(DECAY * self._given_up, risen)

        goals, readings = truth.goals.clone(), truth.readings.clone()
        goal, reading = Goal.of(goals), Reading.of(readings)
        # The policy steers and strides by what differs between the hips, so only what they lack alike is made up.
        alike = (lasting.q + lasting.q[:, body.MIRROR_ORDER] * goals.new_tensor(body.MIRROR_SIGN)) / 2
        joints = lasting.q[:, :ACTIONS].clone()
        joints[:, _HIPS] = alike[:, _HIPS]
        urged = goals.new_tensor(_JOINT_GAINS) * joints
        urged[:, _HIP_PITCHES] += _stretch_strides(goal, truth.drift)
        goal.velocity[..., :2] -= (DRIFT_GAIN * truth.drift).clamp(-MOST_URGED, MOST_URGED)[:, None]
        raised = (_toes_over_heels(goal.soles[:, 0]) / RAISED_TOES).clamp(0, 1)
        urged[:, _ANKLES] -= TOE_GAIN * raised * _toes_over_heels(shortfall.soles).clamp(0, MOST_TOE_SHORTFALL)

        # As far as the move is given up, the actor is shown a stand, and gets that stand's feed-forward.
        to_stand = self._stand - goals
        Goal.of(to_stand).heading[:] = -shortfall.heading[:, None]
        Goal.of(to_stand).q[..., ACTIONS:] = 0
        speeds = reading.reference_dq[..., :ACTIONS]
        standing = Goal.of(to_stand).q[:, 0, :ACTIONS] - goals.new_tensor(LEAD[:ACTIONS]) * speeds[:, 0]
        offset = torch.lerp(urged, standing, given_up)
        goals += given_up[:, None] * to_stand
        speeds *= 1 - given_up[:, None]

        reading.correction[..., :ACTIONS] -= self._offsets  # or the actor would take them for its own
        self._offsets = torch.cat([offset[:, None], self._offsets[:, :-1]], 1)
        action: Tensor = self._actor(observe(goals, readings))[0] + offset / goals.new_tensor(ACTION_SCALE)
        return action.clamp(-ACTION_LIMIT, ACTION_LIMIT)


def _stretch_strides(goal: Goal, drift: Tensor) -> Tensor:
    """Put the goal's feet further apart where the robot lags. Returns what that adds to the hips' pitch [worlds, 2]."""
    speed = goal.velocity[:, :1, :1]
    lag = -drift[:, None, :1] / DRIFT_MEMORY * speed / (speed**2 + SLOW**2)
    stretch = (STRIDE_GAIN * lag).clamp(0, MOST_STRETCH)
    ahead, hips = goal.soles[..., ::3], goal.q[..., _HIP_PITCHES]
    ahead += stretch * (ahead - ahead.roll(2, -1)) / 2
    wider = stretch * (hips - hips.flip(-1)) / 2
    goal.q[..., _HIP_PITCHES] += wider
    return wider[:, 0]


def _toes_over_heels(soles: Tensor) -> Tensor:
    """In m [worlds, 2]."""
    heights = soles[:, 2::3]
    return heights[:, 1::2] - heights[:, ::2]


def _stumbling(goal: Goal, shortfall: Goal) -> Tensor:
    """From 0 to 1 [worlds, 1], by the worst of the signs."""
    # A robot that has come to a stand does not lurch, however fast its reference goes on.
    velocities = torch.stack([shortfall.velocity, goal.velocity - shortfall.velocity])
    signs = (
        (shortfall.up.norm(dim=1), TILTING),
        (shortfall.angular_velocity.norm(dim=1), TWISTING),
        (velocities[..., :2].norm(dim=2).amin(0), LURCHING),
        (shortfall.height[:, 0], SINKING),
    )
    shares = [(error - begins) / (ends - begins) for error, (begins, ends) in signs]
    return torch.stack(shares, 1).amax(1, keepdim=True).clamp(0, 1)
