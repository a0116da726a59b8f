"""All that the generator does, with no ROS: it runs the G1's executive, and keeps its stream in step with the tracker.

The node and the offline stack both drive this class. Times are seconds on one steady clock.
"""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pamor_core.errors import PamorError
from pamor_core.executive.executive import Executive
from pamor_core.executive.stop_latch import UNKNOWN_ORIGIN, Origin
from pamor_core.motion.window import GivenUp, Window
from pamor_core.robot.body import Vector
from pamor_core.robot.odometry import MAP, ODOM, Velocity
from pamor_core.robot.states import State
from pamor_generator.body import SETTLING, G1Body
from pamor_generator.requests.director import WINDOW_PERIOD
from pamor_generator.settings import GeneratorSettings
from pamor_generator.steering.inputs import Target
from pamor_generator.steering.places import Place

TICK = 0.02  # s; also the shortest time between two windows that bring a change, however fast commands come
REFUSAL_PERIOD = 1.0  # s between refusals of one topic, however fast its messages come
_ROUNDING = 1e-6  # s
_KIND = 20  # characters that tell one kind of refusal from another


class Generator:
    """Call `tick` every `TICK` s and after each command, and then publish the executive's results."""

    def __init__(self, body: G1Body, executive: Executive) -> None:
        self.body, self.executive, self.director = body, executive, body.director
        self._tracker_resets: int | None = None
        self._has_tracked = False
        self._sent_at = self._changed_at = -math.inf
        self._refused: dict[str, tuple[float, str]] = {}  # by topic: when, and the kind

    def join(self, now: float) -> None:
        """The node has just started, beside a tracker that may have run for long."""
        self.executive.join(now)
        self.body.settled_at = now + SETTLING

    def tick(self, now: float) -> Window | None:
        """The window to send, if one is due."""
        self.executive.tick(now)
        if self.director.is_outdated and now - self._changed_at >= TICK - _ROUNDING:
            self._changed_at = now
        elif now - self._sent_at < WINDOW_PERIOD - TICK / 2:
            return None
        self._sent_at = now
        try:
            return self.director.window(now)
        except PamorError as error:
            self.executive.refuse(reason := f"{error}, so the robot stands and the motion starts again")
            self.executive.halt(now, reason)
            self.body.restart(now)
            return None

    def on_tracker_state(self, now: float, state: str, origin: Origin = UNKNOWN_ORIGIN) -> None:
        before, is_tracking = self.body.tracker_state, state == State.TRACKING
        self.body.tracker_state, self.director.may_idle = state, is_tracking
        executive, had_tracked = self.executive, self._has_tracked
        self._has_tracked |= is_tracking
        # Each topic is discovered by itself, so the tracker may have followed for seconds. If not, it resets.
        is_harmless = executive.is_busy and not (executive.may_step_or_strike or self.director.is_steered)
        if before is None and is_tracking and is_harmless:
            return
        reason = "The tracker was engaged anew" if is_tracking else f"The tracker is {state}"
        # Only the latest state is kept for us, so once it has tracked, any other message may hide a hold.
        if had_tracked:
            executive.halt(now, reason, origin)
        else:
            executive.interrupt(now, reason, origin)
        self.body.restart(now)

    def on_given_up(self, now: float, given_up: GivenUp) -> None:
        """After each stream that the tracker gives up, it waits for a new one."""
        count, reason, is_breach = given_up
        if self._tracker_resets is None:
            # It has followed another generator before this one, and a stop's lock may have died with that.
            self.executive.is_locked |= count > 0
        elif count != self._tracker_resets:
            self.executive.interrupt(now, reason, retry=not is_breach)
            self.body.restart(now)
        self._tracker_resets = count

    def configure(self, now: float, settings: GeneratorSettings) -> None:
        """Take a new envelope, and end whatever falls outside it."""
        if reason := self.director.configure(settings):
            self.executive.interrupt(now, reason)

    def drive(self, now: float, velocity: Velocity) -> None:
        with self._refusing(now, "cmd_vel"):
            if any(velocity):
                self.executive.check_steering(now)
            self.director.drive(now, velocity)

    def look_at(self, now: float, point: Vector, frame: str) -> None:
        with self._refusing(now, "look_at"):
            self.director.look_at(now, self._target(now, "look_at", point, frame))

    def point_at(self, now: float, point: Vector, frame: str) -> None:
        with self._refusing(now, "point_at"):
            self.director.point_at(now, self._target(now, "point_at", point, frame))

    def mirror(self, now: float, joints: Mapping[str, float]) -> None:
        with self._refusing(now, "mirror"):
            self._check_stream(now, "mirror")
            self.director.mirror(now, joints)

    def _check_stream(self, now: float, topic: str) -> None:
        self.executive.check_stream(now, topic)
        if obstacle := self.body.obstacle(now):
            raise PamorError(f"Cannot follow {topic}. {obstacle}")

    def _target(self, now: float, topic: str, point: Vector, frame: str) -> Target:
        self._check_stream(now, topic)
        places = self.director.places
        if (frame := places.frame_named(frame or "no frame")) != MAP:
            return Target(point, frame)
        place = places.in_odom(Place(*point, frame="map"))
        return Target((place.x, place.y, point[2]), ODOM)

    @contextmanager
    def _refusing(self, now: float, topic: str) -> Iterator[None]:
        try:
            yield
        except PamorError as error:
            refused_at, kind = self._refused.get(topic, (-math.inf, ""))
            if now - refused_at >= REFUSAL_PERIOD or str(error)[:_KIND] != kind:
                self._refused[topic] = now, str(error)[:_KIND]
                self.executive.refuse(str(error))
