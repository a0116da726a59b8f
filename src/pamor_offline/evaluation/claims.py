"""The paper's own claims: moods on its absolute scale, differences between seeds, and what guidance weights do."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np

from pamor_core.affect.cues import frame_cues
from pamor_core.affect.point import Mood
from pamor_core.affect.scales import mean_cues
from pamor_core.arrays import Array
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS
from pamor_offline.evaluation.criteria import CRITERIA, Traits
from pamor_offline.evaluation.figures import AXES, Figures, rank_correlation
from pamor_offline.evaluation.trials import GENERATED_SECONDS, Trial
from pamor_offline.simulation.generate import (
    ABSOLUTE,
    USUAL_SECONDS,
    WITHIN_REACH,
    Model,
    OutOfReach,
    follow,
    generate,
    load_priors,
    on_scale,
    settings_for,
)
from pamor_offline.simulation.perform import perform
from pamor_offline.simulation.stack import OfflineStack

WEIGHTS = (0.5, 1.5)
_GUIDED_MOOD = Mood(-0.5, 0.5)  # no emotion's own manner reaches it
_SEEDS = 4


def absolute_reading(trial: Trial) -> Array | None:
    """What the executed motion measures when the trial's mood is absolute; None if the action cannot reach it."""
    lowest, highest = _reach(trial.action, trial.model)
    if (trial.affect < lowest - WITHIN_REACH).any() or (trial.affect > highest + WITHIN_REACH).any():
        return None  # and needs no rehearsal
    with warnings.catch_warnings():
        warnings.simplefilter("error", OutOfReach)
        try:
            mood = on_scale(ABSOLUTE, trial.action, Mood(*trial.affect), USUAL_SECONDS, trial.model)
        except OutOfReach:
            return None
    run = perform(trial.action, *mood.affect, USUAL_SECONDS, trial.seed, model=trial.model)
    return _absolute(run.motion, trial.model)


@cache
def _reach(action: str, model: Model) -> tuple[Array, Array]:
    """The least and the most valence and arousal [2] that the action has on the absolute scale."""
    motions = (generate(action, valence, arousal, model=model) for valence, arousal in product((-1, 1), repeat=2))
    corners = [_absolute(motion, model) for motion in motions]
    return np.min(corners, axis=0), np.max(corners, axis=0)


def _absolute(motion: Motion, model: Model) -> Array:
    return np.clip(load_priors(model).repertoire.absolute.affect(mean_cues(motion)), -1, 1)


def summarise_absolute(trials: Sequence[Trial], readings: Sequence[Array | None]) -> Figures:
    pairs = [(trial.affect, reading) for trial, reading in zip(trials, readings, strict=True) if reading is not None]
    figures: Figures = {"runs": len(pairs), "moods": len({trial.affect for trial in trials})}
    figures["moods_within_reach"] = len({affect for affect, _ in pairs})
    if pairs:
        commanded, measured = np.array(pairs).swapaxes(0, 1)
        figures["error"] = float(np.abs(measured - commanded).mean())
        for axis, name in enumerate(AXES):
            figures[f"{name}_correlation_pooled"] = rank_correlation(commanded[:, axis], measured[:, axis])
    return figures


def multimodality(action: str, seed: int, model: Model = None) -> float:
    """The mean distance in m between the keypoints of two seeds of one action, frame by frame, from the pelvis."""
    runs = [Traits(generate(action, seed=seed + index, model=model).qpos).points for index in range(_SEEDS)]
    return float(np.mean([np.linalg.norm(one - other, axis=-1).mean() for one, other in combinations(runs, 2)]))


def guided(action: str, axis: str, seed: int, model: Model = None) -> Array:
    """How far valence and arousal move as that axis's weight goes through `WEIGHTS`, and the share of marks kept."""
    moods, marks = [], []
    for weight in WEIGHTS:
        stack = OfflineStack(replace(settings_for(seed, False, model=model), **{f"{axis}_weight": weight}))  # type: ignore[arg-type]
        follow(stack, [(0.0, action, _GUIDED_MOOD)], USUAL_SECONDS)
        qpos = stack.generated.qpos[round(GENERATED_SECONDS[0] * FPS) :]
        moods.append(load_priors(model).repertoire.skills[action].scale.affect(frame_cues(qpos).mean(axis=0)))
        marks.append(bool(CRITERIA[action](Traits(qpos))))
    return np.append(moods[1] - moods[0], np.mean(marks))
