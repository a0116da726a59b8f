"""From outcomes to figures. Each is the mean over actions, with the worst action beside it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy.stats import rankdata

from pamor_core.arrays import Array
from pamor_offline.evaluation.classifier import Classifier
from pamor_offline.evaluation.trials import Outcome

Figures = dict[str, Any]
AXES = ("valence", "arousal")
STANDING_GESTURES = (
    *("stand", "wave", "wave both arms", "clap", "bow", "squat", "punch", "cheer", "shrug"),
    *("shake hands", "point", "talk with gestures", "stretch", "salute"),
)


def rank_correlation(first: Array, second: Array) -> float:
    """Spearman's; 0 where one side never varies."""
    if not (np.ptp(first) and np.ptp(second)):
        return 0.0
    return float(np.corrcoef(rankdata(first), rankdata(second))[0, 1])


def over_actions(values: dict[str, float], worst: Callable[..., str]) -> Figures:
    name = worst(values, key=values.get)
    return {"mean": float(np.mean(list(values.values()))), "worst": values[name], "worst_action": name}


def summarise(outcomes: Sequence[Outcome], classifier: Classifier | None) -> Figures:
    names = np.array([outcome.trial.action for outcome in outcomes])
    commanded = np.array([outcome.trial.affect for outcome in outcomes])
    measured = np.array([outcome.relative for outcome in outcomes])
    rows = {str(name): names == name for name in dict.fromkeys(names)}

    def mean_of(values: Sequence[float] | Array, worst: Callable[..., str]) -> Figures:
        return over_actions({name: float(np.array(values)[row].mean()) for name, row in rows.items()}, worst)

    def within_actions(axis: int) -> Figures:
        each = {name: rank_correlation(commanded[row, axis], measured[row, axis]) for name, row in rows.items()}
        return over_actions(each, min)

    figures: Figures = {"runs": len(outcomes)}
    for axis, name in enumerate(AXES):
        figures[f"{name}_correlation"] = within_actions(axis)
        figures[f"{name}_leak_into_{AXES[1 - axis]}"] = rank_correlation(commanded[:, axis], measured[:, 1 - axis])
    figures["affect_error"] = mean_of(np.abs(measured - commanded).mean(axis=1), max)
    figures["kept_by_mark"] = mean_of([outcome.marked for outcome in outcomes], min)
    if classifier:
        named = [not each.fell and classifier.name(each.signature) == each.trial.action for each in outcomes]
        figures["kept_by_classifier"] = mean_of(named, min)
    gestures = [outcome for outcome in outcomes if outcome.trial.action in STANDING_GESTURES]
    figures["gestures_lifting_a_foot"] = sum(not outcome.feet_down for outcome in gestures)
    if "wave" in rows:
        figures["slowest_wave_hertz"] = min(each.wave_hertz for each in outcomes if each.trial.action == "wave")
    if outcomes[0].trial.physics is None:
        figures["hand_inside"] = mean_of([outcome.hand_inside for outcome in outcomes], max)
        figures["foot_skate"] = mean_of([outcome.skate for outcome in outcomes], max)
        figures["frames_past_limits"] = sum(outcome.frames_past_limits for outcome in outcomes)
    else:
        figures["falls"] = sum(outcome.fell for outcome in outcomes)
    return figures
