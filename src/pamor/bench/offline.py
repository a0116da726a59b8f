"""The generator's own figures, which need no running stack."""

import time
from functools import partial
from importlib.util import find_spec
from itertools import count, cycle
from statistics import median

import numpy as np

from pamor.bench.figures import Figure, seconds, spread
from pamor_core.affect.point import Affect
from pamor_core.gestures.library import shipped_gestures
from pamor_core.language.intent import Interpreter
from pamor_core.motion.window import FPS, WINDOW_FRAMES
from pamor_core.robot.arm_ik import known_poses
from pamor_generator.model.priors import Priors
from pamor_generator.plan.recipes import plan_recipe
from pamor_generator.requests.director import Director
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.generate import generate

_WARM_UP = 20


def window_figures(windows: int, baseline_windows: int, provider: str = "cpu") -> list[Figure]:
    """The action changes before every window, so each is sampled, decoded and cleaned up afresh.

    A gesture's window also follows a plan, and is finished by IK.
    """
    priors = Priors(provider=provider)
    director = Director(priors, GeneratorSettings(seed=0))
    rng, actions = np.random.default_rng(0), list(priors.repertoire.actions)
    interpreter, clock = Interpreter(), count(step=WINDOW_FRAMES / FPS)

    def milliseconds() -> float:
        director.target = Affect(*rng.uniform(-1, 1, 2))
        began = time.perf_counter()
        director.window(next(clock))
        return 1e3 * (time.perf_counter() - began)

    times, gesture_times = [], []
    for index in range(_WARM_UP + windows):
        director.command(index * WINDOW_FRAMES / FPS, actions[index % len(actions)])
        times.append(milliseconds())
    director.restart()
    gestures = cycle(interpreter.gestures)
    for _ in range(_WARM_UP + windows):
        if not director.is_gesturing:
            director.perform(0.0, interpreter.understand(next(gestures)))
        gesture_times.append(milliseconds())
    ours = spread("window", times[_WARM_UP:], "ms", at_most=8, provider=priors.provider)
    both = [ours, spread("gesture_window", gesture_times[_WARM_UP:], "ms", at_most=8)]
    if not find_spec("torch"):
        return [*both, Figure("baseline_window", None, "ms", details={"needs": "the train extra"})]
    from pamor_training.baseline import Baseline

    model = Baseline()
    baseline = spread("baseline_window", model.milliseconds(baseline_windows), "ms", parameters=model.parameters)
    speed_up = baseline.details["median"] / ours.details["median"]
    return [*both, baseline, Figure("speed_up", speed_up, "times", at_least=100, details={"note": "the sizes differ"})]


def planning_figure(quick: bool) -> Figure:
    """The slowest gesture of the library, from its recipe to its plan. Each is timed by the median of three."""
    known_poses()  # as the node does when it starts
    gestures = list(shipped_gestures().items())[: 5 if quick else None]
    plan = seconds(partial(plan_recipe, hand_speed=GeneratorSettings().reference_hand_speed))
    times = {name: 1e3 * median(plan(gesture.recipe) for _ in range(3)) for name, gesture in gestures}
    slowest = max(times, key=times.__getitem__)
    details = {"slowest": slowest, "median": median(times.values()), "gestures": len(times)}
    return Figure("gesture_planning", times[slowest], "ms", at_most=10, details=details)


def linear_cost(seconds: float = 10.0, repeats: int = 5) -> Figure:
    """The processor time of a motion ten times as long, over that of the short one; the least of each."""

    def cost(length: float) -> float:
        began = time.process_time()
        generate("dance", valence=0.5, arousal=0.5, seconds=length)
        return time.process_time() - began

    cost(seconds)
    short, long = np.min([(cost(seconds), cost(10 * seconds)) for _ in range(repeats)], axis=0).tolist()
    return Figure("cost_of_10x_length", long / short, "times", at_most=12, details={"short_s": short, "long_s": long})
