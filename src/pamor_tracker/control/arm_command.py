"""A command for `rt/arm_sdk`, which Unitree's controller blends with its own."""

from dataclasses import dataclass, field, replace

import numpy as np

from pamor_core.arrays import Array
from pamor_core.robot import body
from pamor_tracker.control.robot import Command

FADE_SECONDS = 1.0


@dataclass(eq=False)
class ArmCommand(Command):
    """The legs' entries are not sent."""

    weight: float = 0.0  # our share of the waist and arms, from 0 to 1
    torque: Array = field(default_factory=lambda: np.zeros(body.JOINT_COUNT))  # N m that each motor adds

    def faded(self, seconds: float) -> "ArmCommand":
        return replace(self, weight=max(self.weight - seconds / FADE_SECONDS, 0.0))
