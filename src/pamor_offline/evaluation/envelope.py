"""Random recipes, actions and clips under three envelopes, held against the simulator's true pose."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from pamor_core.affect.point import Mood
from pamor_core.arrays import Array
from pamor_core.commands.commands import Command, Do, Play
from pamor_core.commands.result import Status
from pamor_core.errors import PamorError
from pamor_core.gestures.places import PLACES
from pamor_core.gestures.recipe import STROKES, TRUNK_KEYS
from pamor_core.motion.actions import ACTIONS, Action
from pamor_core.motion.clip import PlayableClip
from pamor_core.motion.limits import SWAY
from pamor_core.robot.kinematics import hand_speeds
from pamor_core.robot.shapes import RUBBER
from pamor_generator.settings import GeneratorSettings
from pamor_offline.evaluation.figures import Figures
from pamor_offline.evaluation.hands import deepest_touch
from pamor_offline.simulation.generate import generate
from pamor_offline.simulation.simulated_robot import SimulatedRobot
from pamor_offline.simulation.stack import Model, OfflineStack
from pamor_tracker.control.robot import CONTROL_RATE

ENVELOPES = {
    "default": GeneratorSettings(),
    "first day": GeneratorSettings(
        intensity=0.8, max_speed=0.5, max_hand_speed=1.5, allowed_actions="gentle", hands="dex3"
    ),
    "on the spot": GeneratorSettings(max_speed=0.0, max_hand_speed=1.0),
}
KINDS = ("recipe", "action", "clip")
TOLERANCE = 1.15  # times a limit of speed
ACTION_SECONDS = 10.0
CLIP_SECONDS = 6.0
AFTERMATH_SECONDS = 2.0  # that are measured after the result


@dataclass(frozen=True)
class Outcome:
    """The three measures are shares of their limits."""

    description: str
    speed: float
    hand_speed: float
    drift: float  # 0 if it was asked to travel
    touch: float  # m by which a Dex3 hand went into the robot, if it has those
    fell: bool
    given_up: str  # the result's reason, if it was not done

    @property
    def passes_a_limit(self) -> bool:
        return max(self.speed, self.hand_speed) > TOLERANCE or (self.drift > 1 and not self.given_up)


def run_case(seed: int, model: Model = None) -> Outcome:
    """Any nine seeds in a row have each kind under each envelope. The rest is drawn from the seed."""
    rng, kind, envelope = np.random.default_rng(seed), KINDS[seed % 3], list(ENVELOPES)[seed // 3 % 3]
    settings = replace(ENVELOPES[envelope], seed=seed, model=str(model or ""))
    stack = OfflineStack(settings, SimulatedRobot(seed=seed, generator_model=model))
    stack.director.target = mood = Mood(*rng.choice((-1.0, 1.0), 3).tolist())
    while True:
        with suppress(PamorError):  # only what is accepted counts
            name, command, travels = _drawn(kind, rng, model)
            result = stack.finish(command)
            break
    stack.run(AFTERMATH_SECONDS)
    qpos = stack.executed.qpos
    return Outcome(
        f"seed {seed}, {envelope}, {tuple(mood)}: {name}",
        top_speed(qpos) / max(settings.max_speed, SWAY),
        float(hand_speeds(qpos, CONTROL_RATE).max()) / settings.max_hand_speed,
        0.0 if travels and settings.max_speed else drift(qpos) / settings.max_drift,
        0.0 if settings.hands == RUBBER else deepest_touch(qpos[::2])[0],
        stack.fell,
        "" if result.status is Status.DONE else result.reason,
    )


def top_speed(qpos: Array) -> float:
    """The most m that the pelvis goes in a second of these poses, which are at the control rate."""
    second = round(CONTROL_RATE)
    return float(np.linalg.norm(qpos[second:, :2] - qpos[:-second, :2], axis=1).max())


def drift(qpos: Array) -> float:
    """The most m that the pelvis gets from where it began."""
    return float(np.linalg.norm(qpos[:, :2] - qpos[0, :2], axis=1).max())


def summarise_envelope(outcomes: Sequence[Outcome]) -> Figures:
    return {
        "runs": len(outcomes),
        "passing_a_limit": [str(each) for each in outcomes if each.passes_a_limit],
        "falls": [each.description for each in outcomes if each.fell],
        "given_up": [f"{each.description}: {each.given_up}" for each in outcomes if each.given_up],
        "highest_share_of_max_speed": max(each.speed for each in outcomes),
        "highest_share_of_max_hand_speed": max(each.hand_speed for each in outcomes),
        "highest_share_of_max_drift": max(each.drift for each in outcomes),
        "deepest_touch_of_dex3": max(each.touch for each in outcomes),
    }


def _drawn(kind: str, rng: np.random.Generator, model: Model) -> tuple[str, Command, bool]:
    """Its description, the command, and whether it asks for travel."""
    if kind == "recipe":
        recipe = _random_recipe(rng)
        return recipe, Do(recipe), False
    action = ACTIONS[rng.choice(list(ACTIONS))]
    if kind == "action":
        return action.name, Do(f"{action.name} for {ACTION_SECONDS:g} seconds"), action.travels
    return f"a clip of {action.name}", Play(_random_clip(action, rng, model).qpos.tolist()), action.travels


def _random_recipe(rng: np.random.Generator) -> str:
    """Two poses, each with a swing. The ranges reach past what is accepted, so that many are near the limits."""
    segments = []
    for _ in range(2):
        hands = ["both"] if rng.random() < 0.5 else ["left", "right"]
        trunk = {name: rng.uniform(key.low, key.high) for name, key in TRUNK_KEYS.items() if rng.random() < 0.5}
        pose = [f"{hand}={rng.choice(list(PLACES))}" for hand in hands] + [f"{k}={v:.2f}" for k, v in trunk.items()]
        channel = rng.choice(list(TRUNK_KEYS if rng.random() < 0.6 else STROKES))
        size = rng.uniform(8, 30) if channel in ("turn", "lean", "tilt") else rng.uniform(0.04, 0.2)
        segments.append(f"go {rng.uniform(0.7, 1.5):.1f} {' '.join(pose)}")
        segments.append(f"osc {rng.uniform(2, 6):.1f} {channel} {size:.2f} {rng.uniform(0.5, 1.2):.2f}")
    return " | ".join(segments)


def _random_clip(action: Action, rng: np.random.Generator, model: Model) -> PlayableClip:
    """The action in any mood, made with no envelope, and played up to a third faster."""
    valence, arousal = rng.uniform(-1, 1, 2).tolist()
    motion = generate(action.name, valence, arousal, CLIP_SECONDS, int(rng.integers(2**31)), model)
    return PlayableClip.of(motion, rng.uniform(1, 4 / 3))
