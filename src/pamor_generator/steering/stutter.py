"""Notices a `cmd_vel` that keeps starting and stopping the robot, which then hardly gets anywhere."""

import math
from collections import deque

from pamor_core.robot.odometry import Velocity
from pamor_generator.steering.inputs import VELOCITY_LAPSE

RESTARTS = 4  # in a row
LONGEST_PERIOD = 1.2  # s between them, on average
ZEROS = "cmd_vel keeps changing between a velocity and zero. Stop any second publisher that sends zeros"
TOO_SELDOM = f"cmd_vel lapses after {VELOCITY_LAPSE:g} s, before its next message. Publish it at 5 Hz or more"


class Stutter:
    def __init__(self) -> None:
        self._restarts = deque[float](maxlen=RESTARTS)
        self._heard_at, self._was_moving = -math.inf, False

    def hear(self, now: float, velocity: Velocity) -> str | None:
        """A warning, if this message is the last of several that each started the robot again."""
        was_moving, has_lapsed = self._was_moving, now - self._heard_at > VELOCITY_LAPSE
        self._heard_at, self._was_moving = now, any(velocity)
        if not any(velocity) or (was_moving and not has_lapsed):
            return None
        self._restarts.append(now)
        if len(self._restarts) < RESTARTS or now - self._restarts[0] > (RESTARTS - 1) * LONGEST_PERIOD:
            return None
        self._restarts.clear()
        return TOO_SELDOM if was_moving else ZEROS
