"""What a pad's messages mean: two sticks behind a deadman, and buttons that act as they go down."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pamor_core.affect.point import Affect, checked_affect
from pamor_core.robot.odometry import HIGHEST_VELOCITY, LOWEST_VELOCITY, Velocity
from pamor_teleop.joystick.pad_profile import STOPS, Chord, PadProfile
from pamor_teleop.lateness import Lateness
from pamor_teleop.recent import Recent

DEAD_ZONE = 0.15  # of the driving stick, which a thumb or wear leaves off its centre


@dataclass(frozen=True)
class Presses:
    """What one message asks for, and what was wrong with it."""

    requests: tuple[str, ...] = ()
    action: str | None = None
    latched: Affect | None = None
    problem: str | None = None
    resumes: bool = False  # the deadman has just gone down


class Joystick:
    def __init__(self, profile: PadProfile, timeout: float) -> None:
        self._profile = profile
        self._timeout = timeout
        self._heard_at = -math.inf
        self._stick: Affect | None = None
        self._velocity, self._was_driving = Velocity(), False
        self._chords = profile.chords
        self._lateness = Lateness(timeout)
        self._untrusted_stop = Recent[bool](timeout)
        self._down: set[Chord] = set()
        self._was_released = False  # the deadman, in the last message

    def lost(self, now: float) -> bool:
        return now - self._heard_at >= self._timeout

    def stick(self, now: float) -> Affect | None:
        """Where the stick is, while the deadman is held and the pad is heard."""
        return None if self.lost(now) else self._stick

    def velocity(self, now: float) -> Velocity | None:
        """What to send on `cmd_vel`: the driving stick's velocity, one zero when that ends, and otherwise nothing."""
        velocity = Velocity() if self.lost(now) else self._velocity
        was_driving, self._was_driving = self._was_driving, any(velocity)
        return velocity if was_driving or self._was_driving else None

    def read(self, now: float, axes: Sequence[float], buttons: Sequence[int], stamp: float = 0.0) -> Presses:
        """`stamp` is when the message was sent, in s on the driver's clock, or 0 if that is not known."""
        profile, self._velocity = self._profile, Velocity()
        down = {chord for chord in self._chords if all(button.pressed(axes, buttons) for button in chord)}
        if problem := profile.mismatch(len(axes), len(buttons)):
            return self._only_hold(now, down, problem)
        if self._lateness.is_late(now, stamp):
            return self._only_hold(now, down, "The pad's messages arrive late, so they can only hold")
        fresh = down - self._down
        # After a silence a held stop button acts again, as its release may have been lost. Other buttons do not.
        stops = _named(profile.requests, down if self.lost(now) else fresh, stops=True)
        is_held = profile.deadman.pressed(axes, buttons)
        # A deadman that is down when a pad appears may have been down since before a stop.
        is_new_press = is_held and self._was_released and not self.lost(now)
        self._down, self._heard_at, self._stick, self._was_released = down, now, None, not is_held

        if not is_held:
            return Presses(stops)
        left, up = axes[profile.left_axis], axes[profile.up_axis]
        driving = [axes[profile.drive[part]] if part in profile.drive else 0.0 for part in Velocity._fields]
        if unusable := [value for value in (left, up, *driving) if not math.isfinite(value)]:
            return Presses(stops, problem=f"The stick must give finite numbers, not {unusable[0]}")
        self._stick = checked_affect(-left, up)
        if _named(profile.requests, down, stops=True):
            return Presses(stops)
        self._velocity = Velocity(*map(_speed, driving, LOWEST_VELOCITY, HIGHEST_VELOCITY))
        fresh = {chord for chord in fresh if not any(chord < larger for larger in down)}
        return Presses(
            requests=_named(profile.requests, fresh, stops=False),
            action=next((name for name, chord in profile.actions.items() if chord in fresh), None),
            latched=self._stick if profile.latch in fresh else None,
            resumes=is_new_press,
        )

    def _only_hold(self, now: float, down: set[Chord], problem: str) -> Presses:
        """A message that cannot be trusted does not count as hearing the pad. Hold or Damp in it holds the robot."""
        self._was_released = False
        is_stop, was_stop = bool(_named(self._profile.requests, down, stops=True)), self._untrusted_stop.get(now)
        self._untrusted_stop.set(now, is_stop)
        return Presses(("hold",) if is_stop and not was_stop else (), problem=problem)


def _speed(axis: float, lowest: float, highest: float) -> float:
    share = (min(abs(axis), 1.0) - DEAD_ZONE) / (1 - DEAD_ZONE)
    return share * (highest if axis > 0 else lowest) if share > 0 else 0.0


def _named(requests: Mapping[str, Chord], chords: set[Chord], stops: bool) -> tuple[str, ...]:
    return tuple(name for name, chord in requests.items() if chord in chords and (name in STOPS) == stops)
