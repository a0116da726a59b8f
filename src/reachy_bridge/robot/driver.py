"""Turns desired poses into targets that are safe to send, given where the robot really is."""

import math
from collections import deque
from enum import Enum
from typing import NamedTuple

import numpy as np

from pamor_core.arrays import Array
from reachy_bridge.motion.signals import ease
from reachy_bridge.robot.pose import CHANNELS, STREAM_RATE, channels
from reachy_bridge.robot.projection import project, step_toward

RAMP_SECONDS = 1.5
STALE_SECONDS = 0.5
MAX_STEP_SECONDS = 1.5 / STREAM_RATE  # a late tick takes no longer a step than this
# A target leads the measured pose by at most this, so a robot whose motors come back on cannot jump far.
LEASH = channels(x=15, y=15, z=15, roll=15, pitch=15, yaw=15, ears=40, body=16)
BLOCKED = "Reachy is blocked, or something else is moving it"
_LEASH_PATIENCE = 0.4
_STILL = channels(x=1, y=1, z=1, roll=1, pitch=1, yaw=1, ears=6, body=1)  # antennas shake when upright
_BRAKE_SECONDS = 0.06


class Reading(NamedTuple):
    time: float
    pose: Array


class Phase(Enum):
    WAITING = "waiting for the daemon"
    SETTLING = "waiting for the robot to be still: something else is moving it"
    RAMPING = "ramping from the measured pose"
    STREAMING = "streaming"
    STOPPED = "stopped until the next movement"


class Driver:
    """Takes over only a robot that has been still for `settle_seconds`, and uses the share `speed` of the limits."""

    def __init__(self, speed: float = 1.0, settle_seconds: float = 0.4) -> None:
        self.phase = Phase.WAITING
        self._speed, self._settle_seconds = speed, settle_seconds
        self._recent: deque[Reading] = deque()
        self._ticked_at = self._followed_at = self._ramped = 0.0
        self._start = self._target = self._velocity = np.zeros(len(CHANNELS))

    def stop(self) -> None:
        """Brake, then send nothing until `resume`."""
        self.phase = Phase.STOPPED

    def resume(self) -> None:
        if self.phase is Phase.STOPPED:
            self._let_go(Phase.WAITING)

    def tick(self, now: float, reading: Reading | None, desired: Array) -> Array | None:
        """The target to send now, if any."""
        seconds = min(max(now - self._ticked_at, 1e-4), MAX_STEP_SECONDS)
        self._ticked_at = now
        if reading is None or now - reading.time > STALE_SECONDS:
            self._let_go(Phase.STOPPED if self.phase is Phase.STOPPED else Phase.WAITING)
            return None
        if self.phase is Phase.STOPPED:
            return self._brake(seconds)
        if self.phase in (Phase.WAITING, Phase.SETTLING):
            return self._take_over(now, reading)
        if (np.abs(self._target - reading.pose) > LEASH).any():
            self._velocity = np.zeros(len(CHANNELS))
            if now - self._followed_at > _LEASH_PATIENCE:
                self._let_go(Phase.SETTLING)
            return None
        self._followed_at = now
        if not np.isfinite(desired).all():
            return self._brake(seconds)
        self._ramped += seconds / RAMP_SECONDS
        self.phase = Phase.RAMPING if self._ramped < 1 else Phase.STREAMING
        # Blended after projection, because the start may be a pose that we would not choose, such as sleep.
        return self._step(self._start + (project(desired) - self._start) * ease(self._ramped), seconds)

    def _let_go(self, phase: Phase) -> None:
        self.phase, self._velocity = phase, np.zeros(len(CHANNELS))
        self._recent.clear()

    def _take_over(self, now: float, reading: Reading) -> Array | None:
        self._recent.append(reading)
        while (np.ptp([seen.pose for seen in self._recent], axis=0) > _STILL).any():
            self._recent.popleft()
            self.phase = Phase.SETTLING
        if reading.time - self._recent[0].time < self._settle_seconds:
            return None
        self.phase, self._ramped, self._followed_at = Phase.RAMPING, 0.0, now
        self._start = self._target = reading.pose
        return self._target

    def _brake(self, seconds: float) -> Array | None:
        if np.abs(self._velocity).max() < 1.0:
            return None
        coasted = self._target + self._velocity * seconds * math.exp(-seconds / _BRAKE_SECONDS)
        return self._step(project(coasted), seconds) if self._ramped >= 1 else None

    def _step(self, goal: Array, seconds: float) -> Array:
        target = step_toward(self._target, goal, seconds * self._speed)
        self._target, self._velocity = target, (target - self._target) / seconds
        return target
