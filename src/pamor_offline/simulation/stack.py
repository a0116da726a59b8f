"""The stack in one process and in simulated time: the generator node's own classes, and perhaps a simulated robot."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from pamor_core.affect.point import Affect, Mood
from pamor_core.arrays import Array
from pamor_core.commands.commands import Command, Do
from pamor_core.commands.request import Request
from pamor_core.commands.result import Result, Status
from pamor_core.errors import PamorError
from pamor_core.executive.executive import Executive
from pamor_core.language.routine_reader import RoutineReader
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS
from pamor_generator.body import G1Body
from pamor_generator.generator import TICK, Generator
from pamor_generator.model.priors import Priors
from pamor_generator.requests.director import WINDOW_PERIOD, Director
from pamor_generator.requests.reader import reader_of
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.style import Style

if TYPE_CHECKING:  # it needs MuJoCo, and generating does not
    from pamor_offline.simulation.simulated_robot import SimulatedRobot

Model = str | Path | None
_ODOMETRY_TICKS = 2  # `odom` comes at 25 Hz
_AFFECT_TICKS = 10  # and `affect/executed` at 5 Hz
_WINDOW_TICKS = round(WINDOW_PERIOD / TICK)


class OfflineStack:
    """It begins at time 0, standing. Without a `robot`, the generated motion stands in for one.

    `results` has each request's latest, by id. `poses` has the robot's true qpos, one for each `TICK`.
    """

    def __init__(
        self, settings: GeneratorSettings, robot: "SimulatedRobot | None" = None, style: Style | None = None
    ) -> None:
        priors = load_priors(settings.model or None)
        # A user's files may have changed since the last call.
        reader = reader_of(priors, settings) if settings.gestures else _shipped_reader(priors)
        body = G1Body(Director(priors, settings, reader.interpreter), reader)
        self.generator = Generator(body, Executive(body))
        self.director, self.executive = body.director, self.generator.executive
        self.robot = robot
        if style:
            self.director.carriage.take(style.offsets)
        self.results: dict[str, Result] = {}
        self.poses: list[Array] = [robot.qpos] if robot else []
        self._frames: list[Array] = []
        self._ticks = 0
        if robot:
            robot.controller.guard.limits = settings
            self.director.locate(0.0, robot.odometry)  # or a first walk would go by its reference

    @classmethod
    def simulated(cls, mood: Affect | Mood, seed: int = 0, model: Model = None, **parameters: Any) -> "OfflineStack":
        """With a robot in ideal conditions, in that mood. `parameters` are the generator's."""
        from pamor_offline.simulation.simulated_robot import SimulatedRobot

        settings = GeneratorSettings(model=str(model or ""), seed=seed, **parameters)
        stack = cls(settings, SimulatedRobot(seed=seed, generator_model=model))
        stack.director.target = mood
        return stack

    @property
    def now(self) -> float:
        return self._ticks * TICK

    @property
    def fell(self) -> bool:
        return bool(self.robot and self.robot.fell)

    @property
    def generated(self) -> Motion:
        """The frames that have been due so far, at 20 Hz."""
        return Motion(np.array(self._frames[: round(self.now * FPS)]), FPS)

    @property
    def executed(self) -> Motion:
        """What the robot has done so far, at 50 Hz."""
        return Motion(np.array(self.poses), 1 / TICK)

    def tell(self, command: Command | str, **options: Any) -> Result:
        """Give a command or a prompt, with a request's options. Returns its acceptance, or raises its refusal."""
        request = Request(Do(command) if isinstance(command, str) else command, **options)
        self.executive.submit(self.now, request)
        self.executive.tick(self.now)
        self._collect()
        while request.id not in self.results:  # a stream that has just restarted takes commands a moment later
            self.tick()
        if (result := self.results[request.id]).status is Status.REFUSED:
            raise PamorError(result.reason)
        return result

    def finish(self, command: Command | str, **options: Any) -> Result:
        """`tell`, and run until it has ended or the robot has fallen. An endless action is given an end."""
        id = self.tell(command, finite=True, **options).id
        while not (self.results[id].is_final or self.fell):
            self.tick()
        return self.results[id]

    def run(self, seconds: float, stream: Callable[[float], object] = lambda now: None) -> Array:
        """`stream` is called with the time at 10 Hz, to send such as `cmd_vel`. Returns these seconds' `poses`."""
        first = len(self.poses)
        for tick in range(round(seconds / TICK)):
            if tick % _WINDOW_TICKS == 0:
                stream(self.now)
            self.tick()
        return np.array(self.poses[first:])

    def tick(self) -> None:
        """Advance by `TICK` s."""
        director, robot = self.director, self.robot
        if robot:
            self._hear(robot)
        if window := self.generator.tick(self.now):
            self._frames[round(window.stamp * FPS) :] = list(window.qpos)
            if robot:
                robot.send(window)
                robot.set_action(director.action)
        if robot:
            robot.step()
            self.poses.append(robot.qpos)
        self._collect()
        self._ticks += 1

    def _hear(self, robot: "SimulatedRobot") -> None:
        """What the tracker node would publish."""
        self.generator.on_given_up(self.now, robot.controller.given_up)
        if self._ticks % _ODOMETRY_TICKS == 0:
            self.director.locate(self.now, robot.odometry)
        if self._ticks % _AFFECT_TICKS == 0 and self.director.closed_loop and (executed := robot.executed()):
            self.director.observe(self.now, executed)

    def _collect(self) -> None:
        self.results.update((result.id, result) for result in self.executive.results())


def load_priors(model: Model = None) -> Priors:
    """A model is loaded once."""
    return _priors(str(model) if model else None)


_priors = cache(Priors)


@cache
def _shipped_reader(priors: Priors) -> RoutineReader:
    return reader_of(priors, GeneratorSettings())
