"""A director and a simulated robot in step, for runs whose commands are streams or depend on what has happened."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pamor_core.affect.point import Affect, Mood
from pamor_core.arrays import Array
from pamor_core.language.understood import Intent
from pamor_generator.requests.director import WINDOW_PERIOD, Director
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.generate import Model, load_priors
from pamor_offline.simulation.simulated_robot import SimulatedRobot
from pamor_tracker.control.robot import CONTROL_RATE
from pamor_tracker.sim.physics import IDEAL, Conditions

_STEPS = round(WINDOW_PERIOD * CONTROL_RATE)


class SteeredRobot:
    """`poses` has the robot's true qpos at the control rate, from time 0."""

    def __init__(
        self, mood: Affect | Mood, seed: int = 0, model: Model = None, conditions: Conditions = IDEAL, **parameters: Any
    ) -> None:
        priors, settings = load_priors(model), GeneratorSettings(seed=seed, **parameters)
        self.director, self.robot = Director(priors, settings), SimulatedRobot(conditions, seed, model, limits=settings)
        self.director.target = mood
        self.poses = [self.robot.qpos]
        self._actions = priors.repertoire.actions

    @property
    def now(self) -> float:
        return self.robot.now

    def travel(self, action: str, distance: float | None = None, angle: float | None = None) -> None:
        """Until it has arrived, or has given up."""
        self.director.perform(self.now, Intent(action, self._actions[action], distance=distance, angle=angle))
        while self.director.is_travelling and not (self.robot.fell or self.robot.resets):
            self.run(WINDOW_PERIOD)

    def run(self, seconds: float, command: Callable[[float], object] = lambda now: None) -> Array:
        """`command` is called with the time before each window. Returns the poses of these seconds."""
        first, director, robot = len(self.poses), self.director, self.robot
        for _ in range(round(seconds / WINDOW_PERIOD)):
            director.locate(self.now, robot.odometry)
            if len(self.poses) % (2 * _STEPS) == 1 and (executed := robot.executed()):
                director.observe(self.now, executed)
            command(self.now)
            robot.send(director.window(self.now))
            robot.set_action(director.action)
            for _ in range(_STEPS):
                robot.step()
                self.poses.append(robot.qpos)
        return np.array(self.poses[first:])
