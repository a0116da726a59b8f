"""The steps that depend on where the robot is: going to a target, facing it, and marking a place."""

import cmath
import math
from dataclasses import replace

import msgspec

from pamor_core.commands import limits
from pamor_core.commands.commands import Command, Face, GoTo, Mark, Together, Walk
from pamor_core.language.routine import RoutineStep
from pamor_core.language.understood import Intent
from pamor_core.robot.odometry import BASE_LINK
from pamor_generator.requests.director import Director
from pamor_generator.requests.movement_step import MovementStep
from pamor_generator.requests.step import Step
from pamor_generator.steering.places import Place
from pamor_generator.steering.route import Route

_USUAL_DISTANCE = 3.0  # m
_FACING = math.radians(4)  # within which it does not turn
_UNDERFOOT = 0.2  # m, within which a target has no direction


class _PlaceStep(MovementStep):
    """`usual` is checked against the envelope at once, and is given its true amount when the step begins."""

    def __init__(self, director: Director, step: RoutineStep, usual: Intent, target: GoTo | Face) -> None:
        self._target, self._described = target, step.understood
        self._place = Place(0.0, 0.0)
        usual = replace(usual, mood=step.intent.mood, tempo=step.intent.tempo, ignored=step.intent.ignored)
        super().__init__(director, replace(step, intent=usual, ends_with_over=False))

    def check(self, now: float, queued: bool) -> None:
        super().check(now, queued)
        if self._target.place not in self.marked_before:
            self._locate(now, is_later=queued)

    def _plan(self) -> None:
        super()._plan()
        self.understood = self._described

    def _locate(self, now: float, is_later: bool = False) -> complex:
        """Fix the target in the room, and return it in m as the robot sees it."""
        odometry, places = self._director.located(now), self._director.places
        self._place = places.target(self._target, odometry)
        goal = places.in_odom(self._place)
        return odometry.relative(complex(goal.x, goal.y))


class GoToStep(_PlaceStep):
    """With `passes`, another such step follows, so the robot walks on through this goal."""

    def __init__(self, director: Director, step: RoutineStep, main: GoTo | Walk) -> None:
        if isinstance(main, Walk):
            main = GoTo(main.distance, main.left, frame=BASE_LINK, yaw=0.0, tempo=main.tempo, mood=main.mood)
        self.passes = False
        super().__init__(director, step, Intent("walk", director.actions["walk"], distance=_USUAL_DISTANCE), main)

    def remainder(self) -> Command | None:
        place, rest = self._place, self._target
        if not rest.place:
            rest = msgspec.structs.replace(rest, x=place.x, y=place.y, frame=place.frame, yaw=place.yaw)
        return msgspec.structs.replace(self.command, main=rest) if isinstance(self.command, Together) else rest

    def start(self, now: float) -> None:
        distance, director = max(abs(self._locate(now)), limits.DISTANCE.low), self._director
        self._intent = replace(self._intent, distance=distance)
        passes = self.passes and getattr(self._target, "yaw", None) is None
        super().start(now)
        director.follow(Route(now, lambda: director.places.in_odom(self._place), director.located(now), passes))

    def _locate(self, now: float, is_later: bool = False) -> complex:
        seen = super()._locate(now)
        if not is_later:
            limits.DISTANCE.check(max(abs(seen), limits.DISTANCE.low))
        return seen


class FaceStep(_PlaceStep):
    def __init__(self, director: Director, step: RoutineStep, face: Face) -> None:
        self._is_facing = False
        super().__init__(director, step, turn_by(director, math.pi / 2), face)

    def start(self, now: float) -> None:
        seen = self._locate(now)
        angle = cmath.phase(seen) if abs(seen) > _UNDERFOOT else 0.0
        self._is_facing = abs(angle) < _FACING
        if not self._is_facing:
            self._intent = replace(turn_by(self._director, angle), mood=self._intent.mood)
            super().start(now)

    def advance(self, now: float) -> bool:
        return self._is_facing or super().advance(now)


class MarkStep(Step):
    layer = "mark"
    usual_seconds = 0.1

    def __init__(self, director: Director, mark: Mark) -> None:
        self._director, self.place = director, mark.place
        self.typed, self.understood = mark, f"mark {mark.place[:60]}"

    def start(self, now: float) -> None:
        self._director.places.mark(self.place, self._director.located(now))

    def advance(self, now: float) -> bool:
        return True


def turn_by(director: Director, angle: float) -> Intent:
    name = "turn left" if angle > 0 else "turn right"
    return Intent(name, director.actions[name], angle=abs(angle))
