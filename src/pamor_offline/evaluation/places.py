"""Going to places on the simulated robot, against its true pose."""

import cmath
import itertools
import math

import numpy as np

from pamor_core.affect.point import Affect
from pamor_core.arrays import Array
from pamor_core.commands.commands import Command, GoTo, Sequence
from pamor_core.commands.result import Status
from pamor_core.robot import body
from pamor_core.robot.odometry import Odometry
from pamor_core.robot.rotations import to_euler
from pamor_offline.evaluation.figures import Figures
from pamor_offline.evaluation.steering import CORNERS, Map
from pamor_offline.simulation.stack import Model, OfflineStack

GOALS_A_MOOD = 8
TOUR = (GoTo(3, 0), GoTo(3, 3), GoTo(0, 3), GoTo(place="start"))  # 12 m, with three stops
LEG = 2.0  # m before and after the corner
_STANDING_SECONDS = 1.5


def _pose(qpos: Array) -> Odometry:
    return Odometry(qpos.item(0), qpos.item(1), to_euler(qpos[body.QUATERNION]).item(2))


def walked(commands: tuple[Command, ...], mood: Affect, seed: int, model: Model = None) -> tuple[Odometry, float]:
    """The true pose afterwards, seen from where `odom` began, and the seconds taken: infinite if any failed."""
    stack = OfflineStack.simulated(mood, seed, model)
    stack.run(_STANDING_SECONDS)
    is_done = all(stack.finish(command).status is Status.DONE for command in commands)
    first, last = _pose(stack.poses[0]), _pose(stack.poses[-1])
    place = first.relative(last.place)
    return Odometry(
        place.real, place.imag, last.yaw - first.yaw
    ), stack.now - _STANDING_SECONDS if is_done else math.inf


def gone_to(mood: Affect, seed: int, model: Model = None) -> dict[str, float]:
    """To a goal 1 to 5 m away in any direction, with any heading."""
    rng = np.random.default_rng(seed)
    goal, yaw = cmath.rect(rng.uniform(1, 5), rng.uniform(-math.pi, math.pi)), rng.uniform(-math.pi, math.pi)
    pose, seconds = walked((GoTo(goal.real, goal.imag, yaw=yaw),), mood, seed, model)
    return {
        "share_of_allowance": abs(pose.place - goal) / (0.15 + 0.03 * abs(goal)),
        "degrees_off": abs(math.degrees(math.remainder(pose.yaw - yaw, math.tau))),
        "failed": math.isinf(seconds),
    }


def corner_seconds(mood: Affect, seed: int, model: Model = None) -> float:
    """How much longer two legs at a right angle take than two in line."""
    straight, bent = (Sequence((GoTo(LEG, 0), last)) for last in (GoTo(2 * LEG, 0), GoTo(LEG, LEG)))
    return walked((bent,), mood, seed, model)[1] - walked((straight,), mood, seed, model)[1]


def tour_metres_off(mood: Affect, seed: int, model: Model = None) -> float:
    pose, seconds = walked(TOUR, mood, seed, model)
    return abs(pose.place) if math.isfinite(seconds) else math.inf


def place_figures(each: Map, seed: int, model: Model = None) -> Figures:
    """Each is the worst run's, at the four corners of the moods."""
    seeds = itertools.count(seed)

    def runs(repeats: int) -> tuple[list[Affect], list[int], list[Model]]:
        moods = list(CORNERS) * repeats
        return moods, [next(seeds) for _ in moods], [model] * len(moods)

    goals = each("go_to", gone_to, *runs(GOALS_A_MOOD))
    return {
        "go_to": {"runs": len(goals), **{name: float(max(row[name] for row in goals)) for name in goals[0]}},
        "corner_seconds": max(each("corners", corner_seconds, *runs(1))),
        "tour_metres_off": max(each("tours", tour_metres_off, *runs(2))),
    }
