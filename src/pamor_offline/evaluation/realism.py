"""How well a classifier tells generated arm motion from held-out capture. At chance it would score 0.5.

It sees how the arms move over 3 s, and not where they are. It is scored on clips and actions that it was not fitted
on, so that it cannot win by knowing an action by heart.
"""

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import gaussian_filter1d
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict

from pamor_core.affect.point import Affect
from pamor_core.arrays import Array
from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion
from pamor_core.motion.window import FPS
from pamor_core.robot import body
from pamor_offline.evaluation.plans import plan_of, run_plan
from pamor_offline.simulation.generate import Model, generate, load_priors

FOLDS = 5
_SPAN = round(3 * FPS)  # frames
_MOST_SPANS = 8  # from one source
_TREMOR = 0.06  # s, of the Gaussian that the affect measure also has: the robot shows nothing finer
_PARTS = ([0, 1, 2], [3], [4, 5, 6])  # of an arm: shoulder, elbow, wrist
_RIDGE = 0.01  # against the mean loss
_SHUFFLES = 10  # of the folds
_MOODS = 4  # for each action
_SETTLING = round(2 * FPS)  # frames


def realism_figures(held_out: Sequence[Motion], model: Model = None, seed: int = 0) -> dict[str, float]:
    """The balanced accuracy against the model's actions, and against what it makes of held-out clips' own plans."""
    rng, priors = np.random.default_rng(seed), load_priors(model)
    captured = [motion.resampled(FPS).qpos for motion in held_out]

    def performed(action: str) -> Array:
        moods = rng.uniform(-1, 1, (_MOODS, 2))
        seconds = (_SETTLING + _SPAN * _MOST_SPANS // _MOODS) / FPS
        runs = (generate(action, v, a, seconds, int(rng.integers(2**31)), model) for v, a in moods.tolist())
        return np.concatenate([run.qpos[_SETTLING:] for run in runs])

    figures = {"actions": accuracy([performed(action) for action in priors.repertoire.skills], captured)}
    if priors.follows_plans:
        # From one half of the clips and against the other, so that no movement is on both sides.
        plans = [plan_of(Motion(qpos[: _SPAN * _MOST_SPANS], FPS)) for qpos in captured[::2]]
        runs = (run_plan(plan, Affect(), seed, model, executed=False) for plan in plans)
        figures["plans"] = accuracy([run.generated[run.playing] for run in runs], captured[1::2])
    return figures


def accuracy(generated: Sequence[Array], captured: Sequence[Array]) -> float:
    """Each source is qpos [T, 36] at 20 Hz, and stays whole on one side of each split."""
    sources = [[arm_traits(qpos) for qpos in kind if len(qpos) >= _SPAN] for kind in (captured, generated)]
    if min(map(len, sources)) < FOLDS:
        raise PamorError(f"The classifier needs {FOLDS} captured and {FOLDS} generated motions of {_SPAN / FPS:g} s")
    traits = np.concatenate([each for kind in sources for each in kind])
    labels = np.concatenate([np.full(len(each), label) for label, kind in enumerate(sources) for each in kind])
    spans = [len(each) for kind in sources for each in kind]
    groups = np.repeat(np.arange(len(spans)), spans)
    scaled = (traits - traits.mean(axis=0)) / (traits.std(axis=0) + 1e-9)
    inputs = np.c_[scaled, 0.5 * (scaled**2 - 1)]
    fitted_on = len(labels) * (1 - 1 / FOLDS)
    classifier = LogisticRegression(C=1 / (_RIDGE * fitted_on), class_weight="balanced", solver="newton-cholesky")
    scores = []
    for shuffle in range(_SHUFFLES):
        folds = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=shuffle)
        guesses = cross_val_predict(classifier, inputs, labels, groups=groups, cv=folds)
        scores.append(balanced_accuracy_score(labels, guesses))
    return float(np.mean(scores))


def arm_traits(qpos: Array) -> Array:
    """For each 3 s: each part's speed, quickness, abruptness and unevenness, and how far the joints move as one."""
    joints = gaussian_filter1d(qpos[:, body.ANGLES], _TREMOR * FPS, axis=0, mode="nearest")
    sides = np.stack([joints[:, body.LEFT_ARM], body.mirrored(joints)[:, body.LEFT_ARM]], axis=1)
    count = min(len(qpos) // _SPAN, _MOST_SPANS)
    spans = sides[: count * _SPAN].reshape(count, _SPAN, 2, -1)
    columns = []
    for part in _PARTS:
        offsets = spans[..., part] - spans[..., part].mean(axis=1, keepdims=True)
        size, speed, change = (
            np.linalg.norm(np.diff(offsets, order, axis=1), axis=(2, 3)) + 1e-4 for order in range(3)
        )
        mean_speed = speed.mean(axis=1)
        ratios = (mean_speed / size.mean(axis=1), change.mean(axis=1) / mean_speed, speed.max(axis=1) / mean_speed)
        columns += [np.log(each) for each in (mean_speed, *ratios)]
    steps = np.diff(spans, axis=1)
    powers = np.linalg.svd(steps.reshape(count, _SPAN - 1, -1), compute_uv=False) ** 2 + 1e-12
    columns += [np.log(powers[:, first:].sum(axis=1) / powers.sum(axis=1)) for first in (1, 3)]
    left, right = steps[:, :, 0].reshape(count, -1), steps[:, :, 1].reshape(count, -1)
    columns.append(2 * (left * right).sum(axis=1) / powers.sum(axis=1))
    return np.stack(columns, axis=1)
