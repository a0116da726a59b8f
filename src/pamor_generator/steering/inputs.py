"""The commands that arrive as streams: each lapses when its stream falls silent."""

import math
from typing import Generic, NamedTuple, TypeVar

from pamor_core.errors import PamorError
from pamor_core.robot.odometry import BASE_LINK, ODOM, Odometry

VELOCITY_LAPSE, TARGET_LAPSE = 0.5, 2.0  # s
FURTHEST = 1e6  # m
Command = TypeVar("Command")


class Streamed(Generic[Command]):
    """The latest command of one topic, until `lapse` s pass without another."""

    def __init__(self, lapse: float) -> None:
        self._lapse = lapse
        self._command: Command | None = None
        self._heard_at = -math.inf

    def hear(self, now: float, command: Command) -> None:
        self._command, self._heard_at = command, now

    def get(self, now: float) -> Command | None:
        return self._command if now - self._heard_at < self._lapse else None

    def drop(self) -> None:
        self._command = None


class Sight(NamedTuple):
    """A target in `base_link`, in m."""

    x: float
    y: float
    z: float
    is_fixed: bool  # in the room; or else it moves with the robot


class Target:
    """A point to look or point at."""

    def __init__(self, point: tuple[float, float, float], frame: str = BASE_LINK) -> None:
        self.frame = frame.removeprefix("/")
        if self.frame not in (BASE_LINK, ODOM):
            raise PamorError(f"The frame must be {BASE_LINK} or {ODOM}, not {frame[:60]!r}")
        if not all(abs(value) < FURTHEST for value in point):
            raise PamorError(f"A point needs three finite numbers of metres, not {point}")
        self._point = point

    def seen_from(self, odometry: Odometry) -> Sight:
        x, y, z = self._point
        place = odometry.relative(complex(x, y)) if self.frame == ODOM else complex(x, y)
        return Sight(place.real, place.imag, z, self.frame == ODOM)
