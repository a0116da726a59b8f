"""Where the robot is on the floor, and the frames in which a point can be given."""

import cmath
import math
from typing import NamedTuple

ODOM = "odom"  # fixed to the floor; it drifts as the feet slip
MAP = "map"  # fixed to the room, by localisation
BASE_LINK = "base_link"  # on the floor under the pelvis, level, and facing as the pelvis does

_VELOCITY_SECONDS = 0.15  # the time constant of the velocity
LONGEST_GAP = 0.2  # s between poses; nothing is known of a longer one


class Velocity(NamedTuple):
    """Of `base_link`, in its own axes."""

    forward: float = 0.0  # m/s
    left: float = 0.0  # m/s
    turn: float = 0.0  # rad/s to the left


# What `cmd_vel` is clipped to, whoever keeps the balance.
LOWEST_VELOCITY, HIGHEST_VELOCITY = Velocity(-0.3, -0.25, -0.8), Velocity(0.8, 0.25, 0.8)


class Odometry(NamedTuple):
    """`base_link` in `odom`."""

    x: float = 0.0  # m
    y: float = 0.0
    yaw: float = 0.0  # rad
    velocity: Velocity = Velocity()

    @property
    def place(self) -> complex:
        return complex(self.x, self.y)

    @property
    def inverse(self) -> tuple[complex, float]:
        """The move that leads from this pose back to its frame's origin."""
        return self.relative(0j), -self.yaw

    def moved(self, step: complex, turn: float = 0.0) -> "Odometry":
        """The pose after a step of x + iy m in its own axes, and then a turn."""
        place = self.place + step * cmath.exp(1j * self.yaw)
        return Odometry(place.real, place.imag, self.yaw + turn)

    def moved_to(self, x: float, y: float, yaw: float, elapsed: float) -> "Odometry":
        """The next pose, `elapsed` s later, with the smoothed velocity that led there."""
        if not 0 < elapsed < LONGEST_GAP:
            return Odometry(x, y, yaw)
        own = (complex(x, y) - self.place) * cmath.exp(-1j * yaw) / elapsed
        rates = own.real, own.imag, math.remainder(yaw - self.yaw, math.tau) / elapsed
        share = -math.expm1(-elapsed / _VELOCITY_SECONDS)
        velocity = Velocity(*(old + share * (new - old) for old, new in zip(self.velocity, rates, strict=True)))
        return Odometry(x, y, yaw, velocity)

    def relative(self, place: complex) -> complex:
        """A place on the floor, x + iy, from `odom` to `base_link`."""
        return (place - self.place) * cmath.exp(-1j * self.yaw)
