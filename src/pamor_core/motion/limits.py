"""The limits on what the robot itself does. The tracker enforces them, and the generator plans within them."""

import json
import math
from dataclasses import dataclass, fields

from pamor_core.errors import PamorError
from pamor_core.settings import Settings, setting

STEADY_SPEED = 1.4  # m/s. Past it, which only a jog is, the robot falls now and then.
TOP_SPEED = 3.0  # m/s
TOP_HAND_SPEED = 20.0  # m/s, which no joint is quick enough to reach
TOP_DRIFT = 1000.0  # m
SWAY = 0.25  # m in a second that the pelvis may move whatever max_speed is, since it does so on planted feet
CRUISING = 0.92  # of max_speed that a gait aims at, since it goes faster in some seconds than on average
HAND_OVERSHOOT = 0.3  # m/s by which a hand may outrun its reference


@dataclass(frozen=True, kw_only=True)
class MotionLimits(Settings):
    """The part of the envelope that the generator and the tracker both have as parameters."""

    max_speed: float = setting(STEADY_SPEED, "m/s of the robot over the floor, in any second", (0.0, TOP_SPEED))
    max_hand_speed: float = setting(2.5, "m/s of either hand, from the pelvis", (0.5, TOP_HAND_SPEED))
    max_drift: float = setting(0.3, "m that the robot may stray while it is not asked to travel", (0.3, TOP_DRIFT))

    @property
    def cruising_speed(self) -> float:
        """The most m/s that a gait may be asked to keep up."""
        return CRUISING * self.max_speed

    @property
    def reference_hand_speed(self) -> float:
        """The most m/s that a motion may ask of a hand."""
        return self.max_hand_speed - HAND_OVERSHOOT

    @property
    def by_name(self) -> dict[str, float]:
        """The limits alone, whatever other settings it has."""
        return {limit.name: getattr(self, limit.name) for limit in fields(MotionLimits)}

    def announcement(self, at_start: "MotionLimits") -> str:
        """What the generator says on `limits`: each limit, and the names of those that have been changed since."""
        changed = [name for name, value in self.by_name.items() if value != at_start.by_name[name]]
        return json.dumps({**self.by_name, "changed": changed})

    def after(self, announcement: str) -> "MotionLimits":
        """A tracker's limits once it has heard that. Only a change widens them, and never a generator's defaults."""
        try:
            heard = json.loads(announcement)
            widest = {name: math.inf if name in heard["changed"] else own for name, own in self.by_name.items()}
            return MotionLimits(**{name: min(float(heard[name]), widest[name]) for name in widest})
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
            raise PamorError(f"limits takes a JSON object with {', '.join(self.by_name)} and changed") from error


GENTLE_LIMITS = MotionLimits(max_speed=0.5, max_hand_speed=1.5)  # a physical robot's, until someone widens them
UNLIMITED = MotionLimits(max_speed=TOP_SPEED, max_hand_speed=TOP_HAND_SPEED, max_drift=TOP_DRIFT)
