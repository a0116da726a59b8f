"""How far apart opposite emotions look, and how like a person's the neutral walk is. All of it is executed."""

from itertools import pairwise

import numpy as np

from pamor_core.arrays import Array
from pamor_core.motion.window import FPS
from pamor_core.robot.body import KEYPOINT
from pamor_offline.evaluation.criteria import UP, Traits
from pamor_offline.evaluation.figures import Figures
from pamor_offline.simulation.generate import Model
from pamor_offline.simulation.perform import perform

COMPARED = ("walk", "wave", "bow", "point")
OPPOSITES = (("excited", "depressed"), ("happy", "sad"), ("afraid", "relaxed"), ("pleased", "displeased"))
_LEAD, _SECONDS = 3.0, 7.0  # s that are left out, and measured
_ARM_POINTS = [KEYPOINT[f"{side}_{part}"] for side in ("left", "right") for part in ("shoulder", "elbow", "hand")]
_SOLE = 0.165  # m from heel to toe


def opposites(action: str, pair: tuple[str, str], seed: int, model: Model = None) -> Figures:
    """The mean distance in m between the mean places of shoulders, elbows and hands, and the ratio of hand speeds.

    Both are seen from the pelvis and its heading.
    """
    runs = [_settled(action, emotion, seed, model) for emotion in pair]
    first, second = (run.points[:, _ARM_POINTS].mean(axis=0) for run in runs)
    speeds = [np.linalg.norm(np.diff(run.hands, axis=0), axis=-1).mean() for run in runs]
    return {"apart": float(np.linalg.norm(first - second, axis=1).mean()), "speed_ratio": float(speeds[0] / speeds[1])}


def neutral_walk(seed: int, model: Model = None, walks: int = 6) -> Figures:
    """Means over the steps of a few walks: the straightest knee and the toes' rise in degrees, and a step in m."""
    rows = []
    for run in (_settled("walk", "neutral", seed + index, model) for index in range(walks)):
        heels, toes = run.soles[:, ::2], run.soles[:, 1::2]
        for side in range(2):
            landings = _landings(run.lifts[:, side])
            pitch = np.degrees(np.arcsin((toes - heels)[:, side, UP] / _SOLE))
            for start, end in pairwise(landings):
                knee = np.degrees(run.joint("knee")[start:end, side][run.lifts[start:end, side] < 0.005].min())
                stride = np.linalg.norm(heels[end + 2, side, :UP] - heels[start + 2, side, :UP])
                rows.append((knee, pitch[end - 1 : end + 1].max(), stride / 2))
    return dict(zip(("straightest_knee", "toes_up", "step"), np.mean(rows, axis=0).tolist(), strict=True))


def _landings(lifts: Array) -> list[int]:
    """The frames in which a foot that has swung first touches the floor."""
    landings, has_swung = [], False
    for frame, lift in enumerate(lifts[:-2]):
        if has_swung and lift < 0.005:
            landings.append(frame)
        has_swung = lift > 0.03 or (has_swung and lift >= 0.005)
    return landings


def _settled(action: str, emotion: str, seed: int, model: Model) -> Traits:
    run = perform(action, seconds=_LEAD + _SECONDS, seed=seed, model=model, emotion=emotion)
    return Traits(run.motion.qpos[round(_LEAD * FPS) :])
