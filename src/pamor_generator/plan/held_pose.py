"""The pose of a gesture that is worth holding, and the way into it."""

import numpy as np

from pamor_generator.plan.channels import HANDS, HEIGHT, STANDING_CHANNELS, TRUNK, Plan

HOLD_FRAMES = 12_000  # ten minutes, after which the motors get a rest
_TRUNK_LEVER = 0.4  # m a radian
_NEARLY = 0.97


def way_in(plan: Plan) -> Plan:
    """The plan up to the last frame that is about as far from standing as any."""
    away = np.nan_to_num(plan.frames - STANDING_CHANNELS)
    reach = sum(np.linalg.norm(away[:, hand], axis=1) for hand in HANDS) + np.abs(away[:, HEIGHT])
    reach += _TRUNK_LEVER * np.linalg.norm(away[:, TRUNK], axis=1)
    end = np.flatnonzero(reach >= _NEARLY * reach.max())[-1] + 1
    return Plan(plan.frames[:end], plan.pinned[:end])


def held(plan: Plan, frames: int) -> Plan:
    """The plan's last frame, so many times."""
    return Plan(np.repeat(plan.frames[-1:], frames, axis=0), plan.pinned[-1])
