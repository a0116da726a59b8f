"""The library's gestures on the simulated robot: whether each is safe, keeps to its plan and shows its mood."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pamor_core.affect.point import Affect
from pamor_core.arrays import Array
from pamor_core.gestures.library import shipped_gestures
from pamor_core.robot.kinematics import hands_from_pelvis
from pamor_generator.plan.offences import offences
from pamor_generator.plan.recipes import plan_recipe
from pamor_offline.evaluation.criteria import Traits
from pamor_offline.evaluation.figures import AXES, Figures, over_actions
from pamor_offline.evaluation.plans import affect_correlation, run_plan
from pamor_offline.evaluation.self_contact import SelfContactPhysics
from pamor_offline.simulation.generate import Model

HARD_CONTACT = 30.0  # N


@dataclass(frozen=True)
class GestureOutcome:
    name: str
    fell: bool
    feet_down: bool
    contact: float  # N, the hardest of the robot on itself
    hand_errors: dict[str, float]  # m from its plan of a held hand, generated and executed; empty if none is held
    offences: tuple[str, ...] = ()


def run_gesture(name: str, affect: Affect, seed: int, model: Model = None) -> GestureOutcome:
    physics = SelfContactPhysics(seed=seed)
    run = run_plan(plan_recipe(shipped_gestures()[name].recipe), affect, seed, model, physics=physics)
    assert run.executed is not None
    errors = {"generated": run.hand_errors(run.generated), "executed": run.hand_errors(run.executed)}
    means = {kind: float(values.mean()) for kind, values in errors.items() if len(values)}
    shapes = tuple(shape for shape, flags in offences(run.executed).items() if flags.any())
    return GestureOutcome(name, run.fell, Traits(run.executed).feet_down, physics.hardest, means, shapes)


def mood_correlation(name: str, grid: int, model: Model = None) -> Array:
    return affect_correlation(plan_recipe(shipped_gestures()[name].recipe), grid, model)


def seed_difference(name: str, seed: int, model: Model = None) -> float:
    """Between the hands of two seeds, generated: the RMS of their difference, as a share of that of their movement."""
    plan = plan_recipe(shipped_gestures()[name].recipe)
    seed += 2 * list(shipped_gestures()).index(name)  # one pair for all would give them all the same luck
    runs = [run_plan(plan, Affect(), each, model, executed=False) for each in (seed, seed + 1)]
    playing = slice(runs[0].playing.start, min(run.playing.stop for run in runs))
    first, second = hands = np.array([hands_from_pelvis(run.generated[playing]) for run in runs])
    return float(np.sqrt(np.mean((first - second) ** 2) / hands.var(axis=1).mean()))


def summarise_gestures(outcomes: Sequence[GestureOutcome], correlations: dict[str, Array]) -> Figures:
    """Each list has the gesture's name once for every run that failed in that way."""
    runs = {outcome.name: [each for each in outcomes if each.name == outcome.name] for outcome in outcomes}
    figures: Figures = {
        "gestures": len(runs),
        "runs": len(outcomes),
        "falls": [each.name for each in outcomes if each.fell],
        "lifting_a_foot": [each.name for each in outcomes if not each.feet_down],
        "hard_contacts": [each.name for each in outcomes if each.contact > HARD_CONTACT],
        "offences": [f"{each.name}: {shape}" for each in outcomes for shape in each.offences],
        "contact_force": over_actions({name: max(each.contact for each in own) for name, own in runs.items()}, max),
    }
    for kind in ("generated", "executed"):
        held = {name: [each.hand_errors[kind] for each in own if each.hand_errors] for name, own in runs.items()}
        if errors := {name: float(np.mean(values)) for name, values in held.items() if values}:
            figures[f"held_hand_error_{kind}"] = over_actions(errors, max)
    for axis, title in enumerate(AXES):
        each_gesture = {name: float(values[axis]) for name, values in correlations.items()}
        figures[f"{title}_correlation"] = over_actions(each_gesture, min)
    return figures
