"""Read an action's `corpus` entry into takes: the distinct performances that the model learns."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from pamor_core import body, kinematics
from pamor_core.actions import Action
from pamor_core.errors import PamorError
from pamor_core.motion import Motion
from pamor_core.window import FPS
from pamor_offline.floor import on_floor
from pamor_offline.load import load
from pamor_training.corpus.captured import captured_loop, from_left_lift, symmetric
from pamor_training.corpus.loop import PITCH, ROLL, YAW, Loop, X, Y, Z
from pamor_training.corpus.scripted import RESTING_ARM, scripted_loop
from pamor_training.corpus.style import Limits, ankle_over_sole, strided
from pamor_training.split import is_held_out

MOST_TAKES = 4
_NARROWEST = 0.19  # m between the ankles
_LOWEST_SWING = 0.06  # m under the swinging foot
# The least share of a cycle's forward travel by which the ankles trail the pelvis, on average. With less, the weight
# never passes over the standing foot, and the robot treads on the spot.
_TRAILING = 0.09


@dataclass(frozen=True)
class Take:
    loop: Loop
    limits: Limits
    held_out: bool = False


@dataclass(frozen=True)
class Material:
    """All that an action is learned from."""

    action: Action
    takes: tuple[Take, ...]
    steps: bool


def read_material(action: Action, actions: Mapping[str, Action], mocap: Path, cache: Path) -> Material:
    """The split is by source clip and comes before any mirroring or restyling."""
    entry = action.corpus
    if "mirror_of" in entry:
        original = read_material(actions[entry["mirror_of"]], actions, mocap, cache)
        return replace(original, action=action, takes=tuple(_mirrored(take, original.steps) for take in original.takes))
    limits, steps = Limits(**entry.get("limits", {})), bool(entry.get("gait"))
    takes = [Take(scripted_loop(script), limits) for script in entry.get("scripts", ())]
    for clip in entry.get("clips", ()):
        motion = retargeted(mocap / clip["file"], clip.get("fps"), cache)
        takes.append(Take(_cut(motion, clip, entry, action.travels), limits, is_held_out(clip["file"])))
    if entry.get("mirror"):
        takes += [_mirrored(take, steps) for take in takes]
    if not 0 < sum(not take.held_out for take in takes) <= MOST_TAKES:
        raise PamorError(f"The action {action.name!r} needs 1 to {MOST_TAKES} takes outside the held-out split")
    return Material(action, tuple(takes), steps)


def retargeted(path: Path, fps: float | None, cache: Path) -> Motion:
    if not path.is_file():
        raise PamorError(f"There is no clip at {path}")
    cached = cache / "retargeted" / f"{hashlib.sha256(path.read_bytes()).hexdigest()[:20]}.npz"
    if not cached.exists():
        on_floor(load(path, fps=fps).resampled(FPS)).save(cached)
    return load(cached)


def _cut(motion: Motion, clip: Mapping[str, Any], entry: Mapping[str, Any], travels: bool) -> Loop:
    start, end = (round(seconds * motion.fps) for seconds in clip.get("between", (0, motion.seconds)))
    loop = captured_loop(Motion(motion.qpos[start:end], motion.fps), clip.get("period", entry["period"]), travels)
    if entry.get("gait"):
        loop = _robot_gait(from_left_lift(symmetric(loop)), entry.get("cycle_length"))
    if entry.get("feet") == "planted":
        loop = planted(loop)
    return _neutral(replace(loop, seconds=clip.get("seconds", loop.seconds)), entry.get("arms"))


def planted(loop: Loop) -> Loop:
    """On the G1's own stance, which is narrower than most performers', so the pelvis sways half as far."""
    still = scripted_loop({"seconds": loop.seconds})
    pelvis = still.pelvis[0] + 0.5 * (loop.pelvis - loop.pelvis.mean(axis=0))
    return replace(loop, pelvis=pelvis, feet=np.tile(still.feet[0], (len(pelvis), 1, 1)))


def _robot_gait(loop: Loop, cycle_length: float | None) -> Loop:
    """With steps of the given length, and room for the G1: people walk narrower and skim the floor closer."""
    if cycle_length:
        loop = strided(loop, cycle_length / float(np.hypot(*loop.travel[:2])))
    pelvis, feet = loop.pelvis.copy(), loop.feet.copy()
    feet[..., Y] += max(_NARROWEST / 2 - feet[:, 0, Y].min(), 0) * np.array([1, -1])
    if loop.travel[X] > 0:
        feet[..., X] -= max(feet[..., X].mean() - pelvis[:, X].mean() + _TRAILING * loop.travel[X], 0)
    feet[..., YAW] -= feet[..., YAW].mean(axis=0)
    lift = np.maximum(feet[..., Z] - ankle_over_sole(feet[..., PITCH]), 0)
    feet[..., Z] += lift * max(_LOWEST_SWING / lift.max() - 1, 0)
    pelvis[:, Z] += kinematics.STANDING[Z] - 0.012 - pelvis[:, Z].mean()
    return replace(loop, pelvis=pelvis, feet=feet)


def _neutral(loop: Loop, arms: list[float] | None) -> Loop:
    """Without the performer's own posture, which would otherwise count as valence."""
    joints, pelvis = loop.joints.copy(), loop.pelvis.copy()
    joints[:, body.WAIST] -= joints[:, body.WAIST].mean(axis=0)
    pelvis[:, [X, ROLL, PITCH]] -= pelvis[:, [X, ROLL, PITCH]].mean(axis=0)
    if arms is not None:
        left = np.r_[arms, RESTING_ARM[len(arms) :]]
        joints[:, body.ARMS] += np.r_[left, left * body.MIRROR_SIGN[body.RIGHT_ARM]] - joints[:, body.ARMS].mean(axis=0)
    return replace(loop, joints=joints, pelvis=pelvis)


def _mirrored(take: Take, steps: bool) -> Take:
    loop = take.loop.mirrored()
    limits = replace(take.limits, left_arm=take.limits.right_arm, right_arm=take.limits.left_arm)
    return replace(take, loop=loop.starting_at(len(loop.pelvis) // 2) if steps else loop, limits=limits)
