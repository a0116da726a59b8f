"""Loops written as keyframes, for the actions where capture is thin or past what the tracker can perform."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from pamor_core.affect.manner import RESTING_ARM
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.robot import body, kinematics
from pamor_training.corpus.loop import ANKLES, MIRRORED_PLACE, Loop, X, Y, Z, glided

_SAMPLES = 48
_PHASES = np.arange(_SAMPLES) / _SAMPLES
_TRACKS = (
    "seconds",
    "gait",
    "pelvis",
    "waist",
    "arms",
    "left_arm",
    "right_arm",
    "left_foot",
    "right_foot",
    "alternate",
)
_LEFT_FOOT = np.r_[kinematics.link_frames(kinematics.STANDING)[ANKLES[0], :3, 3], 0, 0, 0]


def scripted_loop(script: Mapping[str, Any]) -> Loop:
    """docs/training.md gives the format."""
    if unknown := set(script) - set(_TRACKS):
        raise PamorError(f"A script has no track {', '.join(sorted(unknown))}; the tracks are {', '.join(_TRACKS)}")
    both_arms = script.get("arms", RESTING_ARM)
    right_arm = _track(script.get("right_arm", both_arms), 7)
    joints = np.tile(body.DEFAULT_POSE, (_SAMPLES, 1))
    joints[:, body.WAIST] = _track(script.get("waist", ()), 3)
    joints[:, body.LEFT_ARM] = _track(script.get("left_arm", both_arms), 7)
    joints[:, body.RIGHT_ARM] = body.MIRROR_SIGN[body.RIGHT_ARM] * np.roll(
        right_arm, _SAMPLES // 2 if script.get("alternate") else 0, axis=0
    )
    pelvis = _track(script.get("pelvis", ()), 6) + np.r_[kinematics.STANDING[body.POSITION], 0, 0, 0]
    left = _LEFT_FOOT + _track(script.get("left_foot", ()), 6)
    right = (_LEFT_FOOT + _track(script.get("right_foot", ()), 6)) * MIRRORED_PLACE
    travel = np.zeros(3)
    if gait := script.get("gait"):
        travel = np.array(gait.get("travel", travel), dtype=float)
        left, right = _stepping(left, gait, travel, _PHASES), _stepping(right, gait, travel, (_PHASES + 0.5) % 1)
        pelvis[:, Y] -= gait["sway"] * np.cos(2 * np.pi * (_PHASES - gait["swing"] / 2))
    return Loop(script["seconds"], pelvis, np.stack([left, right], axis=1), joints, travel)


def _track(keys: Any, width: int) -> Array:
    """One row, or rows by phase that are joined by half cosines. Missing trailing values are 0."""
    keys = keys if isinstance(keys, Mapping) else {0: keys}
    phases = sorted(keys)
    rows = np.array([np.pad(np.array(keys[phase], dtype=float), (0, width - len(keys[phase]))) for phase in phases])
    place = np.interp((_PHASES - phases[0]) % 1 + phases[0], [*phases, phases[0] + 1], np.arange(len(phases) + 1))
    key = place.astype(int)
    eased = (1 - np.cos(np.pi * (place - key)))[:, None] / 2
    track: Array = (1 - eased) * rows[key % len(rows)] + eased * rows[(key + 1) % len(rows)]
    return track


def _stepping(home: Array, gait: Mapping[str, Any], travel: Array, phases: Array) -> Array:
    """A foot that swings from phase 0, and then stays where it landed while the frame glides on."""
    swing = np.minimum(phases / gait["swing"], 1)
    ahead = (1 - np.cos(np.pi * swing)) / 2 - phases
    foot = home.copy()
    foot[:, [X, Z]] += np.outer(np.sin(np.pi * swing) ** 2, [gait.get("reach", 0.0), gait["lift"]])
    return glided(foot, travel, ahead - ahead.mean())
