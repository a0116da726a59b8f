"""Read an action's `corpus` entry into takes: the distinct performances that the model learns."""

import hashlib
import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.signal import resample

from pamor_core.affect.manner import RESTING_ARM
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.actions import Action
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS
from pamor_core.robot import body, kinematics
from pamor_offline.formats.load import load
from pamor_offline.retarget.floor import on_floor
from pamor_training.corpus.captured import captured_loop, from_left_lift, symmetric
from pamor_training.corpus.gait import ankle_over_sole, heel_first, lifts, strided
from pamor_training.corpus.loop import PITCH, ROLL, YAW, Loop, X, Y, Z
from pamor_training.corpus.scripted import scripted_loop
from pamor_training.corpus.style import Limits
from pamor_training.split import is_held_out

MOST_TAKES = 4
_UPPER_BODY = np.arange(body.JOINT_COUNT) >= body.WAIST.start
_SWAY = 0.5  # the G1 stands narrower than most performers, so its pelvis moves half as far
_NARROWEST = 0.19  # m between the ankles
_LOWEST_SWING = 0.06  # m under the swinging foot
# The least share of a cycle's forward travel by which the ankles trail the pelvis, on average. With less, the weight
# never passes over the standing foot, and the robot treads on the spot.
_TRAILING = 0.09
_MID_SWING = 0.23  # the phase at which the weight is furthest over the right foot
# A clip that was cached by other code is retargeted again.
_RETARGETING = b"".join(path.read_bytes() for path in sorted(Path(inspect.getfile(on_floor)).parent.glob("*.py")))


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
        takes.append(Take(_cut(motion, {**entry, **clip}, action.travels), limits, is_held_out(clip["file"])))
    if action.mixes_takes and "period" in entry:
        takes = [replace(take, loop=_begun_like(take.loop, takes[0].loop)) for take in takes]
    if "pelvis" in entry:
        takes = [replace(take, loop=_with_pelvis(take.loop, entry["pelvis"])) for take in takes]
    if entry.get("mirror"):
        takes += [_mirrored(take, steps) for take in takes]
    if not 0 < sum(not take.held_out for take in takes) <= MOST_TAKES:
        raise PamorError(f"The action {action.name!r} needs 1 to {MOST_TAKES} takes outside the held-out split")
    return Material(action, tuple(takes), steps)


def retargeted(path: Path, fps: float | None, cache: Path) -> Motion:
    if not path.is_file():
        raise PamorError(f"There is no clip at {path}")
    cached = cache / "retargeted" / f"{hashlib.sha256(_RETARGETING + path.read_bytes()).hexdigest()[:20]}.npz"
    if not cached.exists():
        on_floor(load(path, fps=fps).resampled(FPS)).save(cached)
    return load(cached)


def _cut(motion: Motion, clip: Mapping[str, Any], travels: bool) -> Loop:
    """`clip` is the action's entry with the clip's own keys over it."""
    start, end = (round(seconds * motion.fps) for seconds in clip.get("between", (0, motion.seconds)))
    loop = captured_loop(Motion(motion.qpos[start:end], motion.fps), clip.get("period"), travels)
    if clip.get("other_side"):
        loop = loop.mirrored()
    if clip.get("gait"):
        loop = _robot_gait(from_left_lift(symmetric(loop)), clip)
    # A cycle swings about its mean. A clip that is taken whole leaves its first pose and comes back to it.
    home = slice(None) if "period" in clip else slice(1)
    if clip.get("feet") == "planted":
        loop = planted(loop, clip.get("sway", _SWAY), home)
    return _neutral(replace(loop, seconds=clip.get("seconds", loop.seconds)), clip, home)


def planted(loop: Loop, sway: float | Sequence[float] = _SWAY, home: slice = slice(None)) -> Loop:
    """On the G1's own stance, with the share `sway` of the pelvis's movement about its mean in the samples `home`."""
    still = scripted_loop({"seconds": loop.seconds})
    pelvis = still.pelvis[0] + np.multiply(sway, loop.pelvis - loop.pelvis[home].mean(axis=0))
    return replace(loop, pelvis=pelvis, feet=np.tile(still.feet[0], (len(pelvis), 1, 1)))


def _robot_gait(loop: Loop, clip: Mapping[str, Any]) -> Loop:
    """With steps of the given length, and room for the G1: people walk narrower and skim the floor closer."""
    if cycle_length := clip.get("cycle_length"):
        loop = strided(loop, cycle_length / float(np.hypot(*loop.travel[:2])))
    pelvis, feet = loop.pelvis.copy(), loop.feet.copy()
    feet[..., Y] += max(_NARROWEST / 2 - feet[:, 0, Y].min(), 0) * np.array([1, -1])
    if loop.travel[X] > 0:
        feet[..., X] -= max(
            feet[..., X].mean() - pelvis[:, X].mean() + clip.get("trailing", _TRAILING) * loop.travel[X], 0
        )
    feet[..., YAW] -= feet[..., YAW].mean(axis=0)
    lift = lifts(feet)
    feet[..., Z] = ankle_over_sole(feet[..., PITCH]) + lift * max(_LOWEST_SWING / lift.max(), 1)
    pelvis[:, Z] += kinematics.STANDING[Z] - 0.012 - pelvis[:, Z].mean()
    if shift := clip.get("weight_shift"):
        pelvis[:, Y] = -shift * np.cos(2 * np.pi * (np.arange(len(pelvis)) / len(pelvis) - _MID_SWING))
    loop = replace(loop, pelvis=pelvis, feet=feet)
    return heel_first(loop) if clip.get("heel_first") else loop


def _neutral(loop: Loop, clip: Mapping[str, Any], home: slice) -> Loop:
    """Without the performer's own posture, which would otherwise count as valence, and at the clip's `size`."""
    joints, pelvis = loop.joints.copy(), loop.pelvis.copy()
    centre = joints[home].mean(axis=0)
    joints[:, body.WAIST] = np.multiply(clip.get("waist", 1.0), (joints - centre)[:, body.WAIST])
    pelvis[:, [X, ROLL, PITCH]] -= pelvis[home, [X, ROLL, PITCH]].mean(axis=0)
    sides = ("left_arm", body.LEFT_ARM, 1), ("right_arm", body.RIGHT_ARM, body.MIRROR_SIGN[body.RIGHT_ARM])
    for name, arm, sign in sides:
        pose = clip.get(name, clip.get("arms"))
        wanted = centre[arm] if pose is None else np.r_[pose, RESTING_ARM[len(pose) :]] * sign
        joints[:, arm] = wanted + np.multiply(clip.get("size", 1.0), (joints - centre)[:, arm])
    joints[:, body.ARMS] += clip.get("arms_alike", 0.0) / 2 * (body.mirrored(joints) - joints)[:, body.ARMS]
    return replace(loop, joints=joints, pelvis=pelvis)


def _begun_like(loop: Loop, first: Loop) -> Loop:
    """Begun where it is most like the start of `first`, so that one can follow the other without a hitch."""

    def state(joints: Array) -> Array:
        return np.hstack([joints, 4 * (np.roll(joints, -1, axis=0) - joints)])[:, np.tile(_UPPER_BODY, 2)]

    return loop.starting_at(int(np.linalg.norm(state(loop.joints) - state(first.joints)[0], axis=1).argmin()))


def _with_pelvis(loop: Loop, track: Any) -> Loop:
    """With a script's track for the pelvis, in place of its own."""
    pelvis = scripted_loop({"seconds": loop.seconds, "pelvis": track}).pelvis
    return replace(loop, pelvis=resample(pelvis, len(loop.pelvis)))


def _mirrored(take: Take, steps: bool) -> Take:
    loop = take.loop.mirrored()
    limits = replace(take.limits, left_arm=take.limits.right_arm, right_arm=take.limits.left_arm)
    return replace(take, loop=loop.starting_at(len(loop.pelvis) // 2) if steps else loop, limits=limits)
