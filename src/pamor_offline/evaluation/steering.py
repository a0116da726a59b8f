"""Turns, walks, `cmd_vel` and pointing on the simulated robot, against its true pose."""

import cmath
import itertools
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from pamor_core.affect.cues import frame_cues
from pamor_core.affect.point import Affect
from pamor_core.arrays import Array
from pamor_core.commands.commands import Turn, Walk
from pamor_core.commands.result import Status
from pamor_core.errors import PamorError
from pamor_core.gestures.library import shipped_gestures
from pamor_core.language.understood import Intent
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS
from pamor_core.robot import body, kinematics
from pamor_core.robot.odometry import HIGHEST_VELOCITY, LOWEST_VELOCITY, ODOM, Velocity
from pamor_core.robot.rotations import to_euler
from pamor_generator.requests.director import Director
from pamor_generator.steering.inputs import Target
from pamor_offline.evaluation.figures import AXES, Figures, rank_correlation
from pamor_offline.simulation.generate import Model, load_priors
from pamor_offline.simulation.stack import OfflineStack
from pamor_teleop.mux.arbiter import AffectMux
from pamor_teleop.settings import MuxSettings
from pamor_tracker.control.robot import CONTROL_PERIOD, CONTROL_RATE

CORNERS = tuple(Affect(valence, arousal) for valence in (-1.0, 1.0) for arousal in (-1.0, 1.0))
TURNS = (20, -45, 90, -135, 180)  # degrees to the left
WALKS = (0.5, 1.0, 2.0, 5.0)  # m
VELOCITIES = (
    *(Velocity(forward) for forward in (-0.3, 0.2, 0.5, 0.8)),
    *(Velocity(0, left) for left in (-0.25, 0.25)),
    *(Velocity(0, 0, turn) for turn in (-0.8, 0.8)),
    Velocity(0.5, 0, 0.6),
    Velocity(0.4, -0.2, -0.3),
)
TARGETS = ((2, -1, 1.2), (3, 0, 1), (1, 1, 0), (0.5, 2, 1.6), (1.5, -0.5, 2.6), (-0.5, -2, 1))  # m, in odom
_STANDING_SECONDS, _GATHERING_SECONDS, _MEASURED_SECONDS = 1.5, 2.0, 6.0
_LIFTED = 0.01  # m of a whole foot, for a step
_STEADY_FRAMES = round(CONTROL_RATE)  # over which a standing pose is averaged
_POSTURE = [body.INDEX[name] for name in ("waist_pitch", "left_shoulder_yaw", "right_shoulder_yaw")]
_POSTURE_CHANGE, _MUX_PERIOD = 0.05, 0.05  # rad; s
Map = Callable[..., list[Any]]  # `Suite._map`


def _standing(mood: Affect, seed: int, model: Model) -> OfflineStack:
    steered = OfflineStack.simulated(mood, seed, model)
    steered.run(_STANDING_SECONDS)
    return steered


def _track(poses: Array) -> tuple[Array, Array]:
    """Places on the floor as complex numbers, and unwrapped headings."""
    return poses[:, 0] + 1j * poses[:, 1], np.unwrap(to_euler(poses[:, body.QUATERNION])[:, 2])


def travelled(action: str, amount: float, mood: Affect, seed: int, model: Model = None) -> dict[str, float]:
    """From where the robot is when it is told, to where it is when it is done. `amount` is in m or rad."""
    steered = _standing(mood, seed, model)
    first, began = len(steered.poses) - 1, steered.now
    turns = action.startswith("turn")
    wanted_turn = turns * math.copysign(amount, action.endswith("left") - 0.5)
    result = steered.finish(Turn(wanted_turn) if turns else Walk(amount))
    places, headings = _track(np.array(steered.poses[first:]))
    moved, turned = (places[-1] - places[0]) * cmath.exp(-1j * headings[0]), headings[-1] - headings[0]
    return {
        "metres_off": abs(moved - (not turns) * amount),
        "degrees_off": abs(math.degrees(turned - wanted_turn)),
        "seconds": steered.now - began,
        "failed": steered.fell or result.status is not Status.DONE,
    }


def driven(velocity: Velocity, mood: Affect, seed: int, model: Model = None) -> dict[str, float]:
    """The mean velocity from 2 to 8 s, the time until a foot has left the floor, and the mood on the walk's scale."""
    steered = _standing(mood, seed, model)
    poses = steered.run(_GATHERING_SECONDS + _MEASURED_SECONDS, lambda now: steered.director.drive(now, velocity))
    feet = kinematics.soles(kinematics.link_frames(poses))[..., 2].reshape(len(poses), 2, 2).min(axis=2)
    poses = poses[round(_GATHERING_SECONDS * CONTROL_RATE) :]
    places, headings = _track(poses)
    own = CONTROL_RATE * np.mean(np.diff(places) * np.exp(-1j * headings[:-1]))
    cues = frame_cues(Motion(poses, CONTROL_RATE).resampled(FPS).qpos).mean(axis=0)
    return {
        "speed_off": abs(own - complex(velocity.forward, velocity.left)),
        "turn_rate_off": abs(CONTROL_RATE * np.diff(headings).mean() - velocity.turn),
        "first_step": CONTROL_PERIOD * (1 + np.append(feet.max(axis=1) > _LIFTED, True).argmax()),
        **dict(zip(AXES, load_priors(model).repertoire.skills["walk"].scale.affect(cues).tolist(), strict=True)),
        "failed": steered.fell,
    }


def pointed(point: tuple[float, float, float], speed: float, mood: Affect, seed: int, model: Model = None) -> float:
    """Degrees between the line from shoulder through hand and that to the point, on average from 2 to 3 s."""
    steered = _standing(mood, seed, model)
    point = (point[0] + 3 * speed, *point[1:])

    def command(now: float) -> None:
        steered.director.point_at(now, Target(point, ODOM))
        steered.director.drive(now, Velocity(speed))

    places, headings = _track(np.array(steered.poses[:1]))
    place = places[0] + complex(*point[:2]) * cmath.exp(1j * headings[0])
    keypoints = kinematics.keypoints(kinematics.link_frames(steered.run(3, command)[-_STEADY_FRAMES:]))
    errors = []
    for side in ("left", "right"):
        shoulder, hand = (keypoints[:, body.KEYPOINT[f"{side}_{part}"]] for part in ("shoulder", "hand"))
        lines = np.stack([hand - shoulder, (place.real, place.imag, point[2]) - shoulder])
        cosines = np.prod(lines / np.linalg.norm(lines, axis=2, keepdims=True), axis=0).sum(axis=1)
        errors.append(float(np.degrees(np.arccos(np.clip(cosines, -1, 1))).mean()))
    return min(errors)


def stick_to_posture(valence: float, seed: int, model: Model = None) -> float:
    """Seconds from a flick of the stick until the waist's pitch or a shoulder's yaw has moved, as `pamor bench` has it.

    The mux and the generator keep their own rates, in simulated time. Computing and sending take none.
    """
    steered = _standing(Affect(), seed, model)
    mux, flick = AffectMux(MuxSettings().ease_seconds, steered.now), int(np.random.default_rng(seed).integers(10))
    ticked_at = -math.inf
    for step in range(-flick, round(CONTROL_RATE)):
        if step == 0:
            before = steered.poses[-1][body.ANGLES][_POSTURE]
        if step == 0 or steered.now - ticked_at >= _MUX_PERIOD:
            ticked_at, steered.director.target = steered.now, mux.tick(steered.now, Affect(valence * (step >= 0)))
            steered.director.hear_stick()
        steered.tick()
        if step >= 0 and np.abs(steered.poses[-1][body.ANGLES][_POSTURE] - before).max() > _POSTURE_CHANGE:
            break
    return (step + 1) * CONTROL_PERIOD


def steer_at_random(director: Director, now: float, rng: np.random.Generator) -> Callable[[float], None]:
    """A velocity from the whole range; and by chance a mood, a gesture, a look or a point.

    Returns what keeps those streams coming, to be called with the time before each window.
    """
    velocity = Velocity(*(rng.uniform(LOWEST_VELOCITY, HIGHEST_VELOCITY) * (rng.random(3) < 0.7)).tolist())
    aims = [
        (aim, Target((rng.uniform(-3, 3), rng.uniform(-3, 3), rng.uniform(0, 2.5))))
        for aim in (director.look_at, director.point_at)
    ]
    aims = [each for each in aims if rng.random() < 0.25]
    if rng.random() < 0.2:
        director.target = Affect(*rng.uniform(-1, 1, 2))

    def command(now: float) -> None:
        director.drive(now, velocity)
        for aim, target in aims:
            aim(now, target)

    command(now)
    if rng.random() < 0.6:
        gestures = list(shipped_gestures().values())
        gesture = gestures[rng.integers(len(gestures))]
        with suppress(PamorError):  # the few that need the legs
            director.perform(now, Intent(gesture.name, gesture=gesture, recipe=gesture.recipe))
    return command


def falls_at_random(seed: int, model: Model = None, seconds: float = 20.0) -> bool:
    """The robot is steered anew every 0.5 to 3 s."""
    rng, steered = np.random.default_rng(seed), OfflineStack.simulated(CORNERS[seed % len(CORNERS)], seed, model)
    while steered.now < seconds - 0.05 and not steered.fell:
        command = steer_at_random(steered.director, steered.now, rng)
        steered.run(min(rng.uniform(0.5, 3), seconds - steered.now), command)
    return steered.fell or bool(steered.robot and steered.robot.resets)


def steering_figures(each: Map, seed: int, model: Model = None, grid: int = 5, random_runs: int = 200) -> Figures:
    """`each(title, function, *columns)` maps a function over runs. Errors and delays are the worst run's."""
    seeds = itertools.count(seed)

    def at_corners(title: str, function: Callable[..., Any], cases: list[tuple[Any, ...]]) -> list[Any]:
        runs = [(*case, mood, next(seeds), model) for case in cases for mood in CORNERS]
        return each(title, function, *zip(*runs, strict=True))

    def worst(rows: list[dict[str, float]], *names: str) -> Figures:
        failed = int(sum(row["failed"] for row in rows))
        return {"runs": len(rows), "failed": failed, **{name: float(max(row[name] for row in rows)) for name in names}}

    turns = [("turn left" if degrees > 0 else "turn right", math.radians(abs(degrees))) for degrees in TURNS]
    walks = at_corners("walks", travelled, [("walk", metres) for metres in WALKS])
    for row, metres in zip(walks, np.repeat(WALKS, len(CORNERS)), strict=True):
        row["share_of_allowance"] = row["metres_off"] / (0.1 + 0.05 * metres)
    drives = at_corners("cmd_vel", driven, [(velocity,) for velocity in VELOCITIES])
    moods = [Affect(*cell) for cell in itertools.product(np.linspace(-1, 1, grid).tolist(), repeat=2)]
    runs = [(Velocity(0.5), mood, next(seeds), model) for mood in moods]
    walked = each("moods at 0.5 m/s", driven, *zip(*runs, strict=True))
    falls = each("random steering", falls_at_random, [next(seeds) for _ in range(random_runs)], [model] * random_runs)
    flicks = each("stick", stick_to_posture, [-1.0, 1.0] * 10, [next(seeds) for _ in range(20)], [model] * 20)
    return {
        "turns": worst(at_corners("turns", travelled, turns), "degrees_off", "metres_off"),
        "walks": worst(walks, "metres_off", "share_of_allowance", "degrees_off"),
        "cmd_vel": worst(drives, "speed_off", "turn_rate_off", "first_step"),
        "pointing_degrees_off": {
            name: max(at_corners(f"pointing {name}", pointed, [(point, speed) for point in TARGETS]))
            for name, speed in (("standing", 0.0), ("walking", 0.4))
        },
        "affect_correlation_at_fixed_speed": {
            name: rank_correlation(np.array(moods)[:, axis], np.array([row[name] for row in walked]))
            for axis, name in enumerate(AXES)
        },
        "stick_to_posture": {"median": float(np.median(flicks)), "longest": max(flicks)},
        "random": {"runs": random_runs, "falls": sum(falls)},
    }
