"""How policies stand and move on floors, and in robots, that are not ideal. Every policy gets the same runs."""

import itertools
import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from rich.console import Console
from rich.progress import track

from pamor_core.affect.point import Affect
from pamor_core.gestures.library import shipped_gestures
from pamor_core.motion.actions import ACTIONS
from pamor_core.motion.motion import Motion
from pamor_core.robot import body, kinematics
from pamor_offline.evaluation.tracking import random_performance, tracking
from pamor_offline.simulation.generate import Unfinished, generate_timeline
from pamor_offline.simulation.simulate import simulate
from pamor_offline.simulation.simulated_robot import SimulatedRobot
from pamor_tracker.control.robot import CONTROL_RATE
from pamor_tracker.policies.policy import Policy
from pamor_tracker.safety.variants import VARIANTS
from pamor_tracker.sim.physics import IDEAL, Conditions, Physics

STANDING_SECONDS, ACTION_SECONDS = 30.0, 6.0
MOST_STANDING_RUNS = 40
SLOPE, MAT, ZERO_OFFSET = math.radians(5), 0.03, 0.02
NEAR, NEAR_WITH_EVERYTHING = 0.1, 0.25  # m
HARD_PUSHES = Conditions(push=1.3)
MOODS = (Affect(0.8, 0.8), Affect(-0.8, -0.8))
_ANKLES = [body.INDEX["left_ankle_pitch"], body.INDEX["right_ankle_pitch"]]


def standing_performance(seed: int, seconds: float = STANDING_SECONDS) -> Motion:
    """A stand, and then a gesture or an action of the upper body in a random mood every 3 to 7 s."""
    rng = np.random.default_rng([seed, 2])
    gestures = [gesture.recipe.text for gesture in shipped_gestures().values()]
    actions = [name for name, action in ACTIONS.items() if not action.needs_legs]
    steps, start = [], rng.uniform(1, 3)
    while start < seconds:
        prompts = gestures if rng.random() < 0.7 else actions
        steps.append((start, prompts[rng.integers(len(prompts))], Affect(*rng.uniform(-1, 1, 2).tolist())))
        start += rng.uniform(3, 7)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", Unfinished)  # the last gesture may be cut short
        return generate_timeline(steps, seconds, seed)


def steepest_slope(seed: int) -> Conditions:
    return Conditions(slope=SLOPE, uphill=np.random.default_rng([seed, 3]).uniform(-np.pi, np.pi))


def everything(seed: int) -> Conditions:
    """Every condition at once, each drawn from its range, with delay and noise. It has no pushes."""
    rng = np.random.default_rng([seed, 4])
    return Conditions(
        delay=rng.uniform(0, 0.02),
        noise=1.0,
        imu_bias=rng.uniform(0, 0.02),
        friction=rng.uniform(0.5, 1.2),
        slope=rng.uniform(0, SLOPE),
        uphill=rng.uniform(-np.pi, np.pi),
        mat=rng.uniform(0.01, MAT) if rng.random() < 0.5 else 0.0,
        zero_offset=rng.uniform(0, ZERO_OFFSET),
        dry_friction=rng.uniform(0, 0.5),
        armature=rng.uniform(0.8, 1.5),
        mass_shift=rng.uniform(0, 0.03),
        hand_mass=rng.uniform(0, 0.7),
        gyro_bias=rng.uniform(0, 0.02),
        rope_load=rng.uniform(0, 0.2) if rng.random() < 0.3 else 0.0,
        mode_machine=int(rng.choice(list(VARIANTS))),
    )


def straying(motion: Motion) -> float:
    """The furthest in m that the point between the feet gets from where it began."""
    places = kinematics.soles(kinematics.link_frames(motion.qpos))[..., :2].mean(axis=1)
    return float(np.linalg.norm(places - places[0], axis=1).max())


def standing(
    policy: Policy, motions: Mapping[int, Motion], draw: Callable[[int], Conditions], near: float
) -> dict[str, Any]:
    """How many runs stay within `near` metres. `motions` has the seeds as its keys."""
    runs = [simulate(motion, draw(seed), policy, seed) for seed, motion in motions.items()]
    distances = [straying(run.motion) for run in runs]
    return {
        "runs": len(runs),
        "falls": sum(run.fell for run in runs),
        f"within_{100 * near:.0f}_cm": sum(d <= near and not run.fell for d, run in zip(distances, runs, strict=True)),
        "median_distance": float(np.median(distances)),
    }


def falling(
    policy: Policy, motions: Mapping[int, Motion], draw: Callable[[int], Conditions], mjcf: Path | None = None
) -> dict[str, Any]:
    falls = sum(simulate(motion, draw(seed), policy, seed, mjcf).fell for seed, motion in motions.items())
    return {"runs": len(motions), "falls": falls}


def ankle_torque(policy: Policy) -> float:
    """The mean in N m at the ankles' pitch, over 5 s of standing on the ideal floor after 3 s of settling."""
    robot, torques = SimulatedRobot(policy=policy), []
    while robot.now < 8:
        robot.step()
        torques.append(robot.twin.physics.state().torque[_ANKLES])
    return float(np.abs(torques[round(3 * CONTROL_RATE) :]).mean())


def ground_figures(
    policies: Mapping[str, Policy], seed: int, runs: int = 300, mjcf: Path | None = None, clips: Sequence[Motion] = ()
) -> dict[str, Any]:
    """`runs` is the number of mixed performances; the rows that stand or are pushed take a third as many, up to 40.

    `mjcf` is another maker's scene of the G1, and `clips` is captured motion that no policy was trained on.
    """
    Physics(mjcf=mjcf)  # a scene that cannot be loaded is refused now, and not after the other rows
    seeds = range(seed, seed + runs)
    few = seeds[: min(math.ceil(runs / 3), MOST_STANDING_RUNS)]
    mixed, stands = {n: random_performance(n) for n in seeds}, {n: standing_performance(n) for n in few}
    rows: dict[str, Callable[[Policy], Any]] = {
        "standing_on_a_slope": lambda policy: standing(policy, stands, steepest_slope, NEAR),
        "standing_on_a_mat": lambda policy: standing(policy, stands, lambda _: Conditions(mat=MAT), NEAR),
        "standing_with_wrong_zeros": lambda policy: standing(
            policy, stands, lambda _: Conditions(zero_offset=ZERO_OFFSET), NEAR
        ),
        "standing_with_everything": lambda policy: standing(policy, stands, everything, NEAR_WITH_EVERYTHING),
        "moving_with_everything": lambda policy: falling(policy, mixed, everything),
        "pushed": lambda policy: falling(policy, {n: mixed[n] for n in few}, lambda _: HARD_PUSHES),
        "ankle_torque": ankle_torque,
    }
    if mjcf:
        cells = enumerate(itertools.product(ACTIONS, MOODS), seed)
        actions = {n: generate_timeline([(0.0, name, mood)], ACTION_SECONDS, n) for n, (name, mood) in cells}
        rows["another_model"] = lambda policy: falling(policy, actions, lambda _: IDEAL, mjcf)
    if clips:
        rows["reserved_clips"] = lambda policy: tracking(clips, policy)
    return {
        row: {name: measure(policy) for name, policy in policies.items()}
        for row, measure in track(rows.items(), "ground", console=Console(stderr=True))
    }
