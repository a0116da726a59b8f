"""What the legs are to do under `cmd_vel` or on a travel with an end, within the envelope."""

import math

import numpy as np

from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.repertoire import SPEED_AROUSALS, Repertoire
from pamor_core.robot.odometry import HIGHEST_VELOCITY, LOWEST_VELOCITY, Odometry, Velocity
from pamor_generator.requests.envelope import Envelope
from pamor_generator.steering.inputs import VELOCITY_LAPSE, Streamed
from pamor_generator.steering.pilot import DIRECTIONS, GAITS, Stride, Travel, VelocityPilot
from pamor_generator.steering.route import Route

ODOMETRY_LAPSE = 0.5  # s
_STILL = np.array([0.02, 0.02, 0.04])  # m/s, m/s, rad/s: a slower command is none
_USUAL_SHARE = 0.8  # of a gait's top speed in a mood
_TURN_RATE, _TURN_TEMPO = 0.6, 1.3  # rad/s; and its factor at an arousal of 1


def checked_velocity(velocity: Velocity, max_speed: float) -> Array | None:
    """Slowed as a whole to within the limits, so that an arc keeps its radius. None for standing still."""
    if not all(map(math.isfinite, velocity)):
        raise PamorError(f"cmd_vel must be finite, not {tuple(velocity)}")
    wanted = np.clip(velocity, -1e6, 1e6)
    wanted /= max(1.0, *(wanted / LOWEST_VELOCITY), *(wanted / HIGHEST_VELOCITY))
    if (speed := math.hypot(*wanted[:2])) > max_speed:
        wanted *= max_speed / speed
    return None if (np.abs(wanted) < _STILL).all() else wanted


class Locomotion:
    """`reference` is where the windows have got to. It stands in for a robot that has never sent odometry."""

    def __init__(self, envelope: Envelope, repertoire: Repertoire) -> None:
        self._envelope, self._skills = envelope, repertoire.skills
        self.cmd_vel = Streamed[Array](VELOCITY_LAPSE)
        self.reference = Odometry()
        self._odometry: Odometry | None = None
        self._located_at = -math.inf
        self._pilot, self._is_piloted = VelocityPilot(-math.inf), False
        self._travel: Travel | Route | None = None
        self._travel_has_odometry = False

    @property
    def is_travelling(self) -> bool:
        return self._travel is not None

    def locate(self, now: float, odometry: Odometry) -> None:
        if all(map(math.isfinite, (*odometry[:3], *odometry.velocity))):
            self._odometry, self._located_at = odometry, now

    def odometry(self, now: float) -> Odometry | None:
        """None once it has stopped coming."""
        if self._odometry is None:
            return self.reference
        return self._odometry if now - self._located_at < ODOMETRY_LAPSE else None

    def travel(self, now: float, gait: str, amount: float) -> None:
        """So many m or rad, the way that the gait goes."""
        self._travel_has_odometry = self._odometry is not None
        self._travel = Travel(now, gait, amount, self.located(now))

    def follow(self, route: Route) -> None:
        """In place of the travel that has just begun."""
        self._travel = route

    def end_travel(self) -> None:
        self._travel = None

    def stride(self, now: float, arousal: float) -> Stride | None:
        """None while neither has the legs. A PamorError ends the travel, and says why it failed."""
        allowed = [gait for gait in GAITS if self._envelope.allows(gait)]
        if (command := self.cmd_vel.get(now)) is not None:
            self._pilot, self._is_piloted = self._pilot if self._is_piloted else self._pilot.resumed(now), True
            # Unitree's controller closes its own loop.
            odometry = None if self._envelope.settings.arms_only else self.odometry(now)
            return self._limited(self._pilot.stride(now, command, odometry, allowed))
        self._is_piloted = False
        if not self._travel:
            return None
        self._pilot = VelocityPilot(-math.inf)
        travel, self._travel = self._travel, None
        if self._odometry and not self._travel_has_odometry:
            raise PamorError("odom began to come only during the walk, so the robot cannot tell how far it has gone")
        odometry = self.located(now)
        stride = travel.stride(now, odometry, self._cruise(travel.gait, arousal), allowed)
        self._travel = None if travel.has_arrived else travel
        return self._limited(stride)

    def located(self, now: float) -> Odometry:
        if (odometry := self.odometry(now)) is None:
            raise PamorError("odom has stopped coming, so the robot cannot tell how far it goes")
        return odometry

    def _cruise(self, gait: str, arousal: float) -> float:
        if DIRECTIONS[gait][2]:
            return _TURN_RATE * math.pow(_TURN_TEMPO, min(max(arousal, -1.0), 1.0))
        return _USUAL_SHARE * float(np.interp(arousal, SPEED_AROUSALS, self._skills[gait].speeds))

    def _limited(self, stride: Stride) -> Stride:
        limit = self._envelope.settings.cruising_speed
        if stride.velocity is None or (speed := math.hypot(*stride.velocity[:2])) <= limit:
            return stride
        return Stride(stride.gait, stride.velocity * (limit / speed, limit / speed, 1))
