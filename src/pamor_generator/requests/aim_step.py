"""Looking or pointing at a target for a time, and stepping round to it if it is out of reach."""

import cmath
import math

from msgspec.structs import replace

from pamor_core.commands import limits
from pamor_core.commands.commands import Command, LookAt, PointAt
from pamor_core.errors import PamorError
from pamor_core.executive.body import MAIN
from pamor_core.robot.odometry import BASE_LINK, ODOM
from pamor_generator.requests.director import Director
from pamor_generator.requests.place_steps import turn_by
from pamor_generator.requests.step import LOOK, POINT, Step
from pamor_generator.steering.gaze import reach
from pamor_generator.steering.inputs import Target

USUAL_HEIGHT = 1.4  # m, of a target that has none: about a person's face, or a picture on a wall


class AimStep(Step):
    def __init__(self, director: Director, aim: LookAt | PointAt, understood: str, may_travel: bool) -> None:
        self._director, self._aim, self._may_travel = director, aim, may_travel
        self.typed = self.command = aim
        self._own_layer = self.layer = POINT if isinstance(aim, PointAt) else LOOK
        self.understood, self.usual_seconds = understood, aim.seconds
        self._target, self._began_at, self._elapsed = aim, math.inf, 0.0
        self._is_turning = False

    @property
    def progress(self) -> float:
        return min(self._elapsed / self._aim.seconds, 1.0)

    def remainder(self) -> Command | None:
        return replace(self._target, seconds=limits.DURATION.clip(self._aim.seconds - self._elapsed))

    def check(self, now: float, queued: bool) -> None:
        self._director.check_aim(self._own_layer == POINT, is_later=queued)
        if self._aim.place in self.marked_before:
            return
        if self._azimuth_out_of_reach(now) is not None and not (queued and not self._may_travel):
            if not self._may_travel or (self._director.is_walking and not queued):
                raise self._out_of_reach()
            self._director.check(turn_by(self._director, 1.0))
            self.is_hazardous, self.layer = True, MAIN

    def start(self, now: float) -> None:
        director, self._target, self._began_at = self._director, self._aim, now
        if (azimuth := self._azimuth_out_of_reach(now)) is None:
            return
        if not self.may_step or director.is_steered:
            raise self._out_of_reach()
        place = director.places.target(self._aim, director.located(now))  # it must not turn with the robot
        self._target = replace(self._aim, x=place.x, y=place.y, z=place.z, place="", frame=place.frame)
        director.perform(now, turn_by(director, azimuth))
        self._is_turning = True

    def advance(self, now: float) -> bool:
        director = self._director
        if self._is_turning:
            if director.travel_failure:
                raise PamorError(director.travel_failure)
            self._is_turning, self._began_at = director.is_travelling, now
        director.check_aim(self._own_layer == POINT)
        (director.point_at if self._own_layer == POINT else director.look_at)(now, self._seen(now))
        self._elapsed = now - self._began_at
        return self._elapsed >= self._aim.seconds

    def cancel(self, now: float) -> None:
        self._director.stop_aiming(self._own_layer == POINT)

    def _seen(self, now: float) -> Target:
        """One in `base_link` moves with the robot."""
        aim, places = self._target, self._director.places
        if aim.x is not None and aim.y is not None and places.frame_named(aim.frame) == BASE_LINK:
            return Target((aim.x, aim.y, USUAL_HEIGHT if aim.z is None else aim.z))
        place = places.in_odom(places.target(aim, self._director.located(now)))
        return Target((place.x, place.y, USUAL_HEIGHT if place.z is None else place.z), ODOM)

    def _azimuth_out_of_reach(self, now: float) -> float | None:
        """In rad to the left."""
        sight = self._seen(now).seen_from(self._director.located(now))
        azimuth = cmath.phase(complex(sight.x, sight.y))
        return azimuth if abs(azimuth) > reach(self._own_layer == POINT, self._director.is_walking) else None

    def _out_of_reach(self) -> PamorError:
        return PamorError(f"The robot cannot {self.understood} from where it faces, and may not step round now")
