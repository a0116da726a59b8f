"""The gaits at any velocity and from a stand, which teaches the model to be steered and to set off."""

import math
import zlib
from dataclasses import dataclass, replace

import numpy as np

from pamor_core.arrays import Array
from pamor_core.motion.window import FPS
from pamor_core.robot import body
from pamor_generator.model.features import HISTORY_FRAMES, to_features
from pamor_generator.model.priors import VARIATIONS
from pamor_generator.steering.pilot import REACH
from pamor_training.corpus.arms import hands_clear
from pamor_training.corpus.footfalls import laid
from pamor_training.corpus.labelled import TAIL_FRAMES, Clip, aimed, calibrate, drawn_moods
from pamor_training.corpus.loop import Loop, X
from pamor_training.corpus.takes import Material, Take

_FROM_REST = (True, False, False, False)  # for each of the velocities that a mood is steered at
_ANY_TRAVEL = np.array([0.45, 0.42, 1.1])  # m, m and rad that any gait can cover in a cycle
_LONGEST_TRAVEL = 1.2  # times a take's own
_TRIMMED = 0.45  # how often a velocity across the gait's own way is small, as in holding a line
_SWINGING = [body.INDEX[f"{side}_{joint}"] for side in ("left", "right") for joint in ("shoulder_pitch", "elbow")]
_STRIDING_SPEED = 0.5  # m/s from which the arms swing in full
_SWING_IN_PLACE = 0.35  # the share of a walk's swing that is left without a stride
_SWING_GAIN = 0.65  # the share of the arms' swing that is added at an arousal of 1, and taken away at -1


@dataclass(frozen=True)
class Passage(Clip):
    """A gait's clip, labelled with the mood that it has at its own speed."""

    velocity: Array | None  # m/s, m/s and rad/s that it is asked for; None if it goes at the mood's
    from_rest: bool  # it stands until phase 0


def passages(material: Material, variants: int) -> list[Passage]:
    """For `variants` moods of each take: a start at the mood's own speed, and a few steered clips."""
    if not (material.steps and material.action.name in REACH):
        return []
    scale, stylists = calibrate(material)
    takes = [(take, stylist) for take, stylist in zip(material.takes, stylists, strict=True) if not take.held_out]
    found, rng = [], np.random.default_rng([zlib.crc32(material.action.name.encode()), 1])
    for index, (take, stylist) in enumerate(takes):
        for mood, shares in zip(*drawn_moods(variants, rng), strict=True):
            variation = rng.uniform(-1, 1, VARIATIONS)
            loop, measured = aimed(material, take, scale, stylist, mood, shares, variation)
            affect = np.r_[scale.mood(measured) - stylist.exaggeration(shares), shares]
            start = _features(take, loop, loop.travel, loop.seconds, from_rest=True)
            found.append(Passage(index, affect, variation, 1 / loop.seconds, start, None, from_rest=True))
            for from_rest in _FROM_REST:
                velocity = _drawn_velocity(material.action.name, loop, rng)
                seconds = _cycle_seconds(take, loop, velocity)
                features = _features(take, _swinging(loop, velocity, affect[1]), velocity * seconds, seconds, from_rest)
                found.append(Passage(index, affect, variation, 1 / seconds, features, velocity, from_rest))
    return found


def _drawn_velocity(gait: str, loop: Loop, rng: np.random.Generator) -> Array:
    is_across = np.arange(3) != np.abs(loop.travel).argmax()
    velocity: Array = rng.uniform(*REACH[gait]) * np.where(is_across & (rng.random(3) < _TRIMMED), 0.25, 1.0)
    return velocity


def _cycle_seconds(take: Take, loop: Loop, velocity: Array) -> float:
    """The mood's cadence, which quickens as the steps come near their longest."""
    longest = np.maximum(_LONGEST_TRAVEL * np.abs(take.loop.travel), _ANY_TRAVEL)
    return 1 / float(np.linalg.norm([1 / loop.seconds, *(velocity / longest)], ord=4))


def _swinging(loop: Loop, velocity: Array, arousal: float) -> Loop:
    """At a commanded speed, arousal shows in the arms. But a swing that no stride balances would twist the robot."""
    striding = min(abs(velocity[X]) / _STRIDING_SPEED, 1)
    factors = np.ones(body.JOINT_COUNT)
    if loop.travel[X]:
        factors[body.UPPER_BODY] = _SWING_IN_PLACE + (1 - _SWING_IN_PLACE) * striding
    factors[_SWINGING] *= 1 + _SWING_GAIN * np.clip(arousal, -1, 1) * striding
    mean = loop.joints.mean(axis=0)
    return replace(loop, joints=hands_clear((mean + factors * (loop.joints - mean)).clip(body.LOWER, body.UPPER)))


def _features(take: Take, loop: Loop, travel: Array, seconds: float, from_rest: bool) -> Array:
    cycles = np.arange(-HISTORY_FRAMES, math.ceil(seconds * FPS) + TAIL_FRAMES) / FPS / seconds
    return to_features(laid(loop, travel, seconds, cycles, take.limits.vaults, from_rest), 1 / seconds).astype("f4")
