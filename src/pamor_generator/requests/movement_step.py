"""An action or a gesture, perhaps with another laid over it."""

import math

from msgspec.structs import replace

from pamor_core.commands import limits
from pamor_core.commands.commands import Command, GoTo, Perform, Together, Turn, Wait, Walk
from pamor_core.errors import PamorError
from pamor_core.executive.body import MAIN
from pamor_core.language.routine import RoutineStep
from pamor_core.language.understood import Intent
from pamor_core.motion.actions import STAND
from pamor_core.robot.odometry import ODOM, Odometry
from pamor_generator.requests.director import Director
from pamor_generator.requests.step import ARMS, Step

GIVING_WAY = 4.0  # s that an action with no end lasts if another waits
_LAST_OF_A_CYCLE = 0.05  # that is left out, so that the next kick never begins
_USUAL_SPEED = 0.5  # m/s or rad/s
_USUAL_CYCLE = 1.5  # s


class MovementStep(Step):
    def __init__(self, director: Director, step: RoutineStep) -> None:
        self._director, self._step = director, step
        self.typed = step.command
        self.command = None if isinstance(step.command, Perform) and step.intent.name == STAND else step.command
        self._gives_way = False
        self._began_at = self._cycles_before = self._turned = self._done = 0.0
        self._from = self._at = Odometry()
        self._plan()
        intent = self._intent
        self.is_hazardous = intent.is_hazardous or bool(step.over and step.over.is_hazardous)
        self.is_endless = not step.ends
        self.ends_standing = intent.name == STAND and not intent.seconds  # in a mood of its own, perhaps
        self.usual_seconds = _usual_seconds(step.over if step.ends_with_over and step.over else intent)

    @property
    def progress(self) -> float:
        return min(max(self._done, 0.0), 1.0)

    @property
    def fits_over_a_walk(self) -> bool:
        """A gesture does, and an action of the arms that lasts so many seconds."""
        intent = self._intent
        return bool(intent.recipe or intent.seconds) and not (_needs_legs(intent) or self.is_hazardous)

    def remainder(self) -> Command | None:
        command = self.typed
        main = command.main if isinstance(command, Together) else command
        if not (rest := self._rest_of(main)):
            return None
        return replace(command, main=rest) if isinstance(command, Together) else rest

    def check(self, now: float, queued: bool) -> None:
        self._plan()
        self.layer = ARMS if self.fits_over_a_walk and self._director.is_walking else MAIN

    def give_way(self) -> None:
        self._gives_way = True

    def start(self, now: float) -> None:
        director = self._director
        self._began_at, self._turned, self._done = now, 0.0, 0.0
        self._from = self._at = director.odometry(now) or Odometry()
        (director.overlay if self.layer == ARMS else director.perform)(now, self._intent)
        self._cycles_before = director.cycles  # of the same action, if it was already looping
        if self._over:
            director.overlay(now, self._over)

    def cancel(self, now: float) -> None:
        if self.layer == ARMS:
            self._director.end_overlay(now)

    def keep_up(self, now: float) -> None:
        """So that it does not lapse. What was laid over it is not played anew."""
        if not self._director.is_gesturing:
            self._director.perform(now, self._intent)
            if self._over and self._over.action and not self._over.ends:
                self._director.overlay(now, self._over)

    def advance(self, now: float) -> bool:
        director, intent, over, elapsed = self._director, self._intent, self._over, now - self._began_at
        self._measure(now)
        if director.is_steered and _needs_legs(intent):
            raise PamorError("cmd_vel took over")
        if over and over.action and elapsed >= (over.seconds or math.inf):
            director.end_overlay(now)
        if intent.distance or intent.angle:
            if director.travel_failure:
                raise PamorError(director.travel_failure)
            return not (director.is_travelling or director.is_gesturing)
        if intent.recipe:
            return not director.is_gesturing
        if intent.action and intent.action.travels and director.action != intent.name:
            raise PamorError("It lapsed after travel_timeout. Send it again to keep it up")
        if intent.cycles:
            return director.cycles - self._cycles_before >= intent.cycles - _LAST_OF_A_CYCLE
        if intent.seconds and self.layer == ARMS:
            director.overlay(now, intent if elapsed < intent.seconds else Intent(STAND, director.actions[STAND]))
        if intent.seconds:
            return elapsed >= intent.seconds and (over is not None or not director.is_gesturing)
        if self._step.ends_with_over:
            return not director.is_gesturing
        return intent.name == STAND or (self._gives_way and elapsed >= GIVING_WAY)

    def _plan(self) -> None:
        step, check = self._step, self._director.check
        self._intent, self._over = check(step.intent), step.over and check(step.over, over=True)
        if self._director.is_steered and _needs_legs(step.intent):
            raise PamorError(f"{step.intent.understood!r} needs the legs, and cmd_vel has them")
        intents = [each for each in (self._intent, self._over) if each]
        self.understood = ", with ".join(each.understood for each in intents)
        self.ignored = tuple(word for each in intents for word in each.ignored)

    def _measure(self, now: float) -> None:
        intent, at = self._intent, self._director.odometry(now) or self._at
        self._turned += math.remainder(at.yaw - self._at.yaw, math.tau)
        self._at = at
        if intent.distance:
            self._done = abs(at.place - self._from.place) / intent.distance
        elif intent.angle:
            self._done = abs(self._turned) / intent.angle
        elif intent.cycles:
            self._done = (self._director.cycles - self._cycles_before) / intent.cycles
        elif not self.is_endless:
            self._done = (now - self._began_at) / self.usual_seconds

    def _rest_of(self, command: Command | None) -> Command | None:
        """A gesture begins anew. A walk keeps its goal, since the robot takes a step or two to halt."""
        left = 1 - self.progress
        if isinstance(command, Walk) and command.distance > 0 and not command.jog:
            goal = self._from.moved(complex(command.distance, command.left))
            return GoTo(goal.x, goal.y, frame=ODOM, yaw=goal.yaw, tempo=command.tempo, mood=command.mood)
        try:
            if isinstance(command, Walk):
                return replace(command, distance=left * command.distance, left=left * command.left)
            if isinstance(command, Turn):
                return replace(command, angle=left * command.angle)
            if isinstance(command, Perform | Wait) and command.seconds and self._intent.action:
                return replace(command, seconds=left * command.seconds)
        except PamorError:  # less is left than the least that can be asked
            return None
        if isinstance(command, Perform) and command.count and self._intent.action:
            return replace(command, count=int(limits.COUNT.clip(math.ceil(left * command.count))))
        return command


def _needs_legs(intent: Intent) -> bool:
    if intent.action:
        return intent.action.needs_legs or (intent.name == STAND and bool(intent.seconds))
    return bool(intent.gesture and intent.gesture.needs == "legs")


def _usual_seconds(intent: Intent) -> float:
    if amount := intent.distance or intent.angle:
        return amount / _USUAL_SPEED
    if intent.recipe:
        return sum(key.seconds for key in intent.recipe.keyframes)
    return intent.seconds or _USUAL_CYCLE * (intent.cycles or 1)
