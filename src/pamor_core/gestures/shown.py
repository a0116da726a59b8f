"""A gesture that was shown in a motion file, as the keyframes of a recipe."""

import subprocess
import sys
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from pamor_core.arrays import Array, smoothstep
from pamor_core.errors import PamorError
from pamor_core.gestures.recipe import RESTING, SIDES, TRUNK_KEYS, BodyRecipe, Hand, Keyframe, Trunk
from pamor_core.io.cache import cached_array
from pamor_core.io.files import checksum
from pamor_core.motion.motion import Motion
from pamor_core.motion.recipe import MAX_SECONDS, RecipeError, Token
from pamor_core.motion.window import FPS
from pamor_core.robot import body, kinematics
from pamor_core.robot.arm_ik import ARM, arm_angles, hand_poses
from pamor_core.robot.rotations import to_euler, wrap

_TOLERANCE = 0.025  # m by which the way between two keyframes may miss the clip
_DIRECTION_LEVER = 0.04  # m that a unit of a palm's or the fingers' direction counts for
_TRUNK_LEVERS = np.array([0.005, 0.007, 0.007, 1.0])  # m for each unit of a `Trunk`
_SLIGHT_TRUNK = 0.04  # m on those levers; less is a sway, and no part of the gesture
_IDLE_REACH = 0.15  # m from rest, within which a hand takes no part
_LEAST_REACH = 0.06  # m; in a small gesture, such as a shrug, less is enough
_LOW = (0.06, -0.02)  # m up at which a hand begins to be low, and is
_BESIDE_THE_LAP = 0.17  # m out
_THRUST_PACE = 0.8  # m/s at which a hand may go away from the body, as more could look like a blow
_WAY_IN = 0.5  # s from rest to the first keyframe, at least
_TORSO = body.INDEX["waist_pitch"]
_REST = np.array(hand_poses(ARM.frames(arm_angles(kinematics.STANDING[None])[0]))).swapaxes(0, 1)  # [side, kind, 3]


class Moment(Token):
    """Stands where a written recipe has a word: `recipe` is the file's name, and `start` a frame of it."""

    def error(self, problem: str) -> RecipeError:
        return RecipeError(f"{self.recipe} at {self.start / FPS:.1f} s: {problem.partition(';')[0]}")


def shown_recipe(path: Path) -> BodyRecipe:
    """The arms and trunk of any motion file that `pamor convert` reads."""
    if not path.is_file():
        raise PamorError(f"there is no file {path}")
    return _recipe_of_file(path, checksum(path))


@lru_cache(maxsize=512)
def _recipe_of_file(path: Path, digest: str) -> BodyRecipe:
    return recipe_of(cached_array("clips", digest.encode(), lambda: _converted(path)), path.name)


def _converted(path: Path) -> Array:
    """In a process of its own, so that the generator holds no reader of files and no pose model."""
    with TemporaryDirectory() as folder:
        output = Path(folder, "clip.npz")
        command = [sys.executable, "-m", "pamor", "convert", str(path.absolute()), "-o", str(output)]
        run = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, check=False)
        if run.returncode:
            raise PamorError(run.stderr.strip().rpartition("\n")[2].removeprefix("pamor: "))
        with np.load(output) as stored:
            return Motion(stored["qpos"], stored["fps"]).resampled(FPS).qpos


def recipe_of(qpos: Array, name: str) -> BodyRecipe:
    """From frames [T, 36] at 20 Hz."""
    if len(qpos) / FPS > MAX_SECONDS:
        raise PamorError(f"{name} lasts {len(qpos) / FPS:.0f} s, and a gesture may last {MAX_SECONDS:g} s")
    hands = np.stack(hand_poses(ARM.frames(arm_angles(qpos).reshape(-1, 7))), axis=1).reshape(-1, 2, 3, 3)
    reaches = np.linalg.norm(hands[:, :, 0] - _REST[:, 0], axis=2).max(axis=0)
    is_used = reaches > np.clip(reaches.max() / 2, _LEAST_REACH, _IDLE_REACH)
    hands[:, ~is_used] = _REST[~is_used]
    hands[:, :, 0] = _off_the_lap(hands[:, :, 0])
    trunks = _trunks(qpos)
    if not (is_used.any() or trunks.any()):
        raise PamorError(f"the arms and trunk stay at rest in {name}")

    levered = hands * np.array([1, _DIRECTION_LEVER, _DIRECTION_LEVER])[:, None]
    frames = _key_frames(np.c_[levered.reshape(len(qpos), -1), trunks * _TRUNK_LEVERS])
    thrusts = np.diff(np.linalg.norm(np.r_[_REST[None], hands[frames]][:, :, 0, :2], axis=2), axis=0).max(axis=1)
    durations = np.maximum(np.r_[_WAY_IN, np.diff(frames) / FPS], thrusts / _THRUST_PACE)
    keyframes = []
    for frame, seconds in zip(frames, durations.tolist(), strict=True):
        moment = Moment(name, name, frame, 0)
        poses = (Hand(*map(tuple, hand.tolist())) for hand in hands[frame])
        placed = tuple(pose if used else RESTING for pose, used in zip(poses, is_used, strict=True))
        tokens = tuple(moment if used else None for used in is_used)
        keyframes.append(
            Keyframe(seconds, placed, Trunk(*trunks[frame].tolist()), None, (False, False), moment, tokens)
        )
    return BodyRecipe(name, tuple(keyframes), _side(reaches * is_used, trunks))


def _off_the_lap(places: Array) -> Array:
    """People rest their hands before the hips, where the robot's would seem to be at its groin."""
    ahead, out, up = np.moveaxis(places, -1, 0)
    is_low = smoothstep((up - _LOW[0]) / (_LOW[1] - _LOW[0])) * (ahead > 0)
    return np.stack([ahead, out + is_low * np.maximum(_BESIDE_THE_LAP - out, 0), up], axis=-1)


def _trunks(qpos: Array) -> Array:
    """Rows of `Trunk` [T, 4], in which whatever stays slight is 0. The turn is from the pelvis."""
    links = kinematics.link_frames(qpos)
    torso = links[:, _TORSO]
    turn = wrap(np.arctan2(torso[:, 1, 0], torso[:, 0, 0]) - to_euler(qpos[:, body.QUATERNION])[:, 2])
    lean, tilt = -np.arcsin(torso[:, 2, 0].clip(-1, 1)), -np.arctan2(torso[:, 2, 1], torso[:, 2, 2])
    heights = qpos[:, 2] - kinematics.soles(links)[..., 2].min(axis=1)
    limits = np.array([(TRUNK_KEYS[key].low, TRUNK_KEYS[key].high) for key in Trunk._fields]).T
    trunks: Array = np.clip(np.c_[np.degrees([turn, lean, tilt]).T, kinematics.STANDING[2] - heights], *limits)
    return trunks * (np.abs(trunks).max(axis=0) * _TRUNK_LEVERS > _SLIGHT_TRUNK)


def _key_frames(curves: Array) -> list[int]:
    """The frames between which straight lines follow curves [T, N] closely enough, by Douglas and Peucker's method."""
    frames = sorted({0, len(curves) - 1})
    while True:
        added = []
        for first, last in pairwise(frames):
            line = np.linspace(curves[first], curves[last], last - first + 1)
            misses = np.abs(curves[first : last + 1] - line).max(axis=1)
            if misses.max() > _TOLERANCE:
                added.append(first + int(misses.argmax()))
        if not added:
            return frames
        frames = sorted(frames + added)


def _side(reaches: Array, trunks: Array) -> str | None:
    """The hand that goes clearly further, or with both at rest, the way that the trunk goes furthest."""
    if reaches.any():
        is_one_sided = not reaches.all() or np.ptp(reaches) > _IDLE_REACH
        return SIDES[reaches.argmax()] if is_one_sided else None
    leftward = trunks[:, [Trunk._fields.index("turn"), Trunk._fields.index("tilt")]].ravel()
    return SIDES[int(leftward[np.abs(leftward).argmax()] < 0)] if leftward.any() else None
