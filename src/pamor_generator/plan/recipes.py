"""From a recipe to a plan, once it has been checked for reach, speed, collisions and offence."""

import math
from dataclasses import replace

import numpy as np

from pamor_core.arrays import Array
from pamor_core.gestures.recipe import SIDES, BodyRecipe
from pamor_core.gestures.shown import Moment
from pamor_core.motion.recipe import RecipeError
from pamor_core.motion.window import FPS
from pamor_core.robot.arm_ik import ARM, hand_poses
from pamor_generator.plan.channels import FINGERS, HANDS, PALMS, VELOCITY, Plan, read_channels
from pamor_generator.plan.keyposes import REST_ANGLES
from pamor_generator.plan.offences import offences
from pamor_generator.plan.paths import BodyPath, trace_recipe
from pamor_generator.plan.timing import retimed

HAND_SPEED = 2.5  # m/s, against the trunk
JOINT_SPEED = 9.0  # rad/s, of an arm's joints
TRUNK_SPEEDS = (200.0, 130.0, 100.0, 0.7)  # of turn, lean and tilt in degrees/s, and of crouch in m/s
_STRETCHINGS = 8  # a longer stroke changes the speeds beside it, so they are checked again
_STRETCH_MARGIN = 1.1
_OVERLAP = 0.005  # m; the capsules are fatter than the robot


def plan_recipe(recipe: BodyRecipe, arms_only: bool = False, hand_speed: float = math.inf) -> Plan:
    """A hand that the recipe never names is left free. With `arms_only`, the trunk stays upright."""
    qpos = checked_path(recipe.upright() if arms_only else recipe).qpos
    frames = read_channels(retimed(qpos, hand_speed)[0])
    frames[:, VELOCITY] = 0
    for side, is_used in enumerate(recipe.hands_used):
        if not is_used:
            frames[:, np.r_[HANDS[side], PALMS[side], FINGERS[side]]] = np.nan
    return Plan(frames)


def checked_path(recipe: BodyRecipe) -> BodyPath:
    """The recipe as inverse kinematics alone performs it. Raises a RecipeError at the token that is at fault."""
    path = _unhurried(recipe) if isinstance(recipe.keyframes[0].token, Moment) else trace_recipe(recipe)
    for frame, side in np.argwhere(path.gaps < -_OVERLAP):
        problem = f"the {SIDES[side]} arm would hit the body or the other arm"
        raise _hand_error(path, frame, side, problem, "; move it further away, or add a place on the way")
    _check_speed(path)
    for shape, flags in offences(path.qpos).items():
        for frame, side in np.argwhere(flags):
            raise _hand_error(
                path, frame, side, f"this would look like {shape}", "; change the place, the palm or the time"
            )
    return path


def _unhurried(recipe: BodyRecipe) -> BodyPath:
    """The path of a gesture that was shown. Nobody can edit its times, so a stroke that is too quick gets longer."""
    for _ in range(_STRETCHINGS):
        path, worst = trace_recipe(recipe), np.zeros(len(recipe.keyframes) + 1)
        shares, befores = np.max(list(_speed_shares(path).values()), axis=0), np.r_[0, path.segments[:-1]]
        for share, before, segment in zip(shares, befores, path.segments, strict=True):
            worst[before : segment + 1] = np.maximum(worst[before : segment + 1], share)
        if worst.max() <= 1:
            break
        stretches = np.where(worst > 1, _STRETCH_MARGIN * worst, 1).tolist()
        keyframes = (replace(key, seconds=key.seconds * stretches[at]) for at, key in enumerate(recipe.keyframes))
        recipe = replace(recipe, keyframes=tuple(keyframes))
    return path


def _speed_shares(path: BodyPath) -> dict[str, Array]:
    """For each part of the body, its speed in each frame [T] as a share of the limit."""
    arms = np.r_[np.tile(REST_ANGLES, (1, 2, 1)), path.arms]
    hands = hand_poses(ARM.frames(arms.reshape(-1, 7))).places.reshape(-1, 2, 3)
    shares = {
        "a hand": np.linalg.norm(np.diff(hands, axis=0), axis=2) / HAND_SPEED,
        "an arm": np.abs(np.diff(arms, axis=0)).max(axis=2) / JOINT_SPEED,
        "the trunk": np.abs(np.diff(path.trunks, axis=0, prepend=0)) / TRUNK_SPEEDS,
    }
    return {part: FPS * share.max(axis=1) for part, share in shares.items()}


def _check_speed(path: BodyPath) -> None:
    for part, excess in _speed_shares(path).items():
        for frame in np.flatnonzero(excess > 1):
            index = path.segments[frame]
            key, worst = path.keyframes[index], excess[path.segments == index].max()
            if index == len(path.keyframes) - 1:
                raise key.token.error(f"{part} would return to rest too fast from here; add a place on the way")
            if key.swing:
                raise key.swing.token.error(f"{part} would move too fast; swing less far, or with a longer period")
            raise key.token.error(f"{part} would move too fast; allow {math.ceil(11 * worst * key.seconds) / 10:g} s")


def _hand_error(path: BodyPath, frame: int, side: int, problem: str, advice: str) -> RecipeError:
    index = path.segments[frame]
    key = path.keyframes[index]
    token = key.swing.token if key.swing else key.hand_tokens[side] or key.hand_tokens[1 - side] or key.token
    returning = "on the way back to rest, " if index == len(path.keyframes) - 1 else ""
    return token.error(returning + problem + advice)
