"""How a mood moves a body: the one account of it, from which the corpus, gestures, speech and clips are all restyled.

Valence, arousal and dominance shape every motion a little. Near one of the `EMOTIONS`, that emotion's own manner from
`manners.yaml` takes over.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml

from pamor_core.arrays import Array


class Manner(NamedTuple):
    """Each field has the leading axes of the moods. All but `arms` are 0 in a neutral mood."""

    lean: Array  # rad forward, added to the trunk
    roll: Array  # rad to the right
    twist: Array  # rad to the left
    height: Array  # m added to the pelvis's
    openness: Array  # how wide and high an arm in use goes; about 1 at a valence of 1
    elbows: Array  # how far an arm in use turns its elbow out; about 1 at a dominance of 1
    tempo: Array  # the power of a movement's own factor on its pace; about 1 at an arousal of 1
    size: Array  # likewise, on the size of its swings
    stride: Array  # likewise, on the length of its steps
    attack: Array  # quick strokes and long holds at 1, and an even pace at -1
    idle_swing: Array  # the logarithm of a further factor on the swing of an idle arm
    bounce: Array  # m by which the knees give at each beat
    sway: Array  # rad by which the trunk rolls to either side
    pump: Array  # rad by which an idle arm rises and falls at each beat
    arms: Array  # [..., left and right, 7]: the angles of an idle arm, each as if it were the left one
    strength: Array  # from 0 to 1: how much of this is an emotion's own manner


RESTING_ARM = np.array([0.12, 0.3, 0.0, 1.15, 0.0, 0.0, 0.0])  # rad
BEATS_PER_SECOND = 1.3  # of `bounce` and `pump`, at a `tempo` of 0
_SCALARS = Manner._fields[:-2]
# One who is glad and yields neither guards nor sinks, but tucks the elbows in and holds the hands out to the sides.
_COY_ARM = np.array([0.25, 0.1, 1.5, 0.15, -0.6, 0.0, 0.0])  # rad
_COY = {"lean": -0.06, "height": 0.028, "openness": -0.5, "elbows": -0.5}
_PUMPING = np.array([0.0, 0.6, 0.0, 1.0, 0.0, 0.0, 0.0])  # each joint's share of `pump`

# What each unit of an axis adds, above 0 and below it.
_GLAD = {"lean": -0.17, "height": 0.005, "openness": 1.0}
_UNHAPPY = {"lean": 0.36, "height": -0.012, "openness": -1.0}
_ROUSED = {"tempo": 1.0, "size": 1.0, "stride": 0.6, "idle_swing": 0.2}
_CALM = {"tempo": -1.0, "size": -1.0, "stride": -1.0, "idle_swing": -0.2}
_COMMANDING = {"lean": 0.08, "height": 0.008, "elbows": 1.0, "attack": 1.0}
_YIELDING = {"lean": -0.11, "height": -0.035, "elbows": -1.0, "attack": -1.0}
# rad that the same add to an idle arm
_OPEN = np.array([0.3, 0.33, 0.5, 0.12, -0.5, 0.0, 0.0])
_CLOSED = np.array([-0.12, -0.13, -0.25, 0.1, 0.3, 0.0, 0.0])
_SQUARED = np.array([0.27, 0.33, -0.5, -0.95, 0.0, 0.0, 0.0])  # elbows out, and fists ahead of the hips
_MEEK = np.array([-0.15, -0.14, -0.1, -0.5, 0.0, 0.0, 0.0])  # hands low and together
_GUARDED = np.array([-0.45, -0.12, -0.1, -1.2, 0.6, 0.0, 0.45])  # hands before the body, once there is energy for it


def _row(values: dict[str, float]) -> Array:
    return np.array([values.get(name, 0.0) for name in _SCALARS])


_AXES = np.array([_row(each) for each in (_GLAD, _ROUSED, _COMMANDING, _UNHAPPY, _CALM, _YIELDING)])


def _sides(moods: Array) -> Array:
    """Moods [..., 3] as how far each axis is above 0, and then below it [..., 6]."""
    sides: Array = np.maximum(np.concatenate([moods, -moods], axis=-1), 0)
    return sides


_TABLE = yaml.load(Path(__file__).with_name("manners.yaml").read_bytes(), yaml.CSafeLoader)
EMOTIONS: tuple[str, ...] = tuple(_TABLE)
EMOTION_MOODS = np.array([entry["mood"] for entry in _TABLE.values()])
_BEYOND_THE_AXES = np.array([_row(entry) for entry in _TABLE.values()]) - _sides(EMOTION_MOODS) @ _AXES
_ARMS = np.array([np.r_[entry["arm"], entry.get("right_arm", entry["arm"])] for entry in _TABLE.values()])
_REACHES = np.radians([entry["reach"] for entry in _TABLE.values()])
_EXTENTS = np.linalg.norm(EMOTION_MOODS, axis=1)


def emotion_shares(moods: Array) -> Array:
    """Moods [..., 3] to how much of each of the `EMOTIONS` they hold [..., 8]. The shares sum to 1 at most.

    A mood's direction says which emotion it is, and its distance from neutral how strongly it is felt.
    """
    extents = np.linalg.norm(moods, axis=-1, keepdims=True)
    cosines = moods @ EMOTION_MOODS.T / (extents * _EXTENTS + 1e-9)
    nearness = (_REACHES / (np.arccos(np.clip(cosines, -1, 1)) + 1e-3)) ** 6
    felt = np.minimum(extents / _EXTENTS, 1) ** 2
    shares: Array = felt * nearness / (1 + nearness.sum(axis=-1, keepdims=True))
    return shares


def manner_of(moods: Array, shares: Array | None = None) -> Manner:
    """The manner of moods [..., 3]. `shares` [..., 8] stand in for their own `emotion_shares`."""
    shares = emotion_shares(moods) if shares is None else shares
    sides, strength = _sides(moods), shares.sum(axis=-1)
    scalars = sides @ _AXES + shares @ _BEYOND_THE_AXES
    glad, _, commanding, unhappy, _, yielding = np.moveaxis(sides, -1, 0)[..., None]
    alarm = np.clip((moods[..., 1:2] + 0.7) / 1.2, 0, 1)
    arm = RESTING_ARM + glad * _OPEN + unhappy * _CLOSED + commanding * _SQUARED
    arm += yielding * (_MEEK + alarm * (_GUARDED - _MEEK))
    coyness = np.minimum(glad, 1) * np.minimum(yielding, 1)
    arm += coyness * (_COY_ARM - arm)
    scalars += coyness * _row(_COY)
    arms = (1 - strength)[..., None] * np.concatenate([arm, arm], axis=-1) + shares @ _ARMS
    fields = dict(zip(_SCALARS, np.moveaxis(scalars, -1, 0), strict=True))
    return Manner(**fields, arms=arms.reshape(*strength.shape, 2, -1), strength=strength)


def idle_arms(manner: Manner, lean: Array | float, roll: Array | float, beat: Array | float = 0.0) -> Array:
    """The manner's `arms` on a trunk that leans and rolls by so many rad, as the `beat` swings from -1 to 1.

    A slack arm hangs straight down whatever the trunk does.
    """
    slack = np.clip(manner.arms[..., 3] - 0.3, 0, 1) * np.clip(2 - 2 * manner.arms[..., 1], 0, 1)
    arms: Array = manner.arms + np.multiply.outer(manner.pump * beat, _PUMPING)[..., None, :]
    arms[..., 0] -= 0.7 * slack * np.clip(lean, 0, 0.5)[..., None]
    arms[..., 1] += 0.7 * slack * np.maximum(np.multiply.outer(roll, [-1, 1]), 0)
    return arms
