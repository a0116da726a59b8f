"""Commands of every kind for the soak, typed and in English."""

import random
from collections.abc import Callable

import numpy as np

from pamor.bench.live import FREE_TEXTS
from pamor.bench.speech import SENTENCES
from pamor_core.commands import commands
from pamor_core.commands.commands import Command
from pamor_core.gestures.library import shipped_gestures
from pamor_core.motion.actions import ACTIONS
from pamor_core.motion.window import FPS
from pamor_core.robot import body, kinematics

PLACES = ("start", "door", "poster")
CONTROLS = ("again", "slower", "other hand", "hold that pose", "arms down", "pause", "carry on", "hush")
ROUTINES = (
    "walk 1 m, then turn around",
    "go to the door, then point at the poster",
    "nod, pause for 2 seconds, then wave twice",
    "walk 2 m while waving",
    "face the start",
)
MOST_CARRIAGE = 0.3  # rad of a style at any joint


class RandomCommands:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._gestures, self._actions = list(shipped_gestures().values()), list(ACTIONS.values())

    def prompt(self) -> str:
        chance = self._chance
        listed = chance.choice(self._actions).phrases, chance.choice(self._gestures).phrases
        return chance.choice(chance.choices([*listed, CONTROLS, ROUTINES, FREE_TEXTS], [6, 3, 3, 2, 1])[0])

    def any(self, last_id: str) -> Command:
        """`last_id` is that of a request to cancel."""
        chance = self._chance
        choices: list[Callable[[], Command]] = [
            *[self._step] * 10,
            lambda: commands.Sequence(tuple(self._step() for _ in range(chance.randint(2, 5)))),
            lambda: commands.Do(self.prompt()),
            self._clip,
            self._style,
            lambda: commands.Say(chance.choice(SENTENCES)),
            commands.Hush,
            lambda: commands.Again(chance.uniform(0.5, 2), other_side=self._at_times(), hold=self._at_times()),
            commands.CarryOn,
            lambda: commands.Cancel(last_id),
            commands.Stop,
            *[commands.Resume] * 3,  # or cmd_vel would be locked for most of the run
        ]
        return chance.choice(choices)()

    def _step(self) -> commands.Step:
        chance, gesture = self._chance, self._chance.choice(self._gestures).name
        x, y, place = chance.uniform(-3, 3), chance.uniform(-3, 3), chance.choice(PLACES)
        walk = commands.Walk(chance.choice([-1, 1]) * chance.uniform(0.1, 3))
        choices: list[commands.Step] = [
            walk,
            commands.Turn(chance.choice([-1, 1]) * chance.uniform(0.1, 4)),
            commands.GoTo(x, y, frame="base_link", yaw=chance.uniform(-3, 3)),
            commands.GoTo(place=place),
            commands.Face(place=place),
            commands.Mark(place),
            commands.LookAt(x, y),
            commands.PointAt(place=place),
            commands.Perform(gesture),
            commands.Perform(gesture, hold=True),
            commands.Release(),
            commands.Wait(chance.uniform(0.2, 3)),
            commands.Together(walk, commands.Perform(gesture)),
        ]
        return chance.choice(choices)

    def _clip(self) -> commands.Play:
        """Two seconds in which an arm swings forward and back."""
        qpos = np.tile(kinematics.STANDING, (round(2 * FPS), 1))
        swing = self._chance.uniform(0.3, 1.2) * np.sin(np.linspace(0, np.pi, len(qpos))) ** 2
        qpos[:, body.ANGLES.start + body.INDEX["right_shoulder_pitch"]] -= swing
        return commands.Play(qpos.tolist())

    def _style(self) -> commands.Style:
        offsets = tuple(self._chance.uniform(-MOST_CARRIAGE, MOST_CARRIAGE) for _ in range(body.JOINT_COUNT))
        return commands.Style(() if self._at_times() else offsets)

    def _at_times(self) -> bool:
        return self._chance.random() < 0.3
