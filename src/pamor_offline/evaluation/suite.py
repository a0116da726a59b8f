"""The G1's parts of `pamor evaluate`: which trials each runs."""

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from rich.console import Console
from rich.progress import track

from pamor_core.affect.point import Affect
from pamor_core.motion.actions import ACTIONS
from pamor_offline.evaluation import (
    claims,
    dominance,
    endurance,
    envelope,
    expression,
    gestures,
    places,
    steering,
    variety,
)
from pamor_offline.evaluation.classifier import Classifier
from pamor_offline.evaluation.figures import AXES, Figures, over_actions, summarise
from pamor_offline.evaluation.trials import Outcome, Trial, run_trial
from pamor_offline.simulation.generate import Model, load_priors
from pamor_tracker.sim.physics import IDEAL, Conditions

T = TypeVar("T")
BURDENED = Conditions(payload=3.0, stiffness=0.8)
MOOD_SAMPLE = 24  # gestures whose affect is measured, at 25 runs each


@dataclass
class Suite:
    """Each trial gets its own seed, counted up from `seed`. `outcomes` keeps the main runs for plotting."""

    seed: int
    actions: Sequence[str] = tuple(ACTIONS)
    model: Model = None
    classifier: Classifier | None = None
    grid: int | None = None  # points along each axis, in place of each part's own
    jobs: int = 1
    outcomes: dict[str, list[Outcome]] = field(default_factory=dict)

    def generated(self) -> Figures:
        return self._figures("generated", self._trials(7))

    def executed(self) -> Figures:
        return self._figures("executed", self._trials(5, physics=IDEAL))

    def dominance(self) -> Figures:
        """Executed over the cube of moods; and how far apart anger and fear are, standing and walking."""
        trials = dominance.cube_trials(self.actions, self.grid or 5, self.seed, self.model)
        apart = {name: dominance.angry_against_afraid(name, self.seed, self.model) for name in ("stand", "walk")}
        return {**dominance.summarise_cube(self._map("dominance", run_trial, trials)), "angry_to_afraid_degrees": apart}

    def expression(self) -> Figures:
        """Opposite emotions in four actions, and the neutral walk."""
        cells = list(itertools.product(expression.COMPARED, expression.OPPOSITES))
        compare = partial(expression.opposites, seed=self.seed, model=self.model)
        rows = zip(cells, self._map("opposites", compare, *zip(*cells, strict=True)), strict=True)
        figures = {f"{action}: {one} and {other}": row for (action, (one, other)), row in rows}
        return {**figures, "neutral_walk": expression.neutral_walk(self.seed, self.model)}

    def absolute(self) -> Figures:
        """Moods that are commanded on the paper's scale, pooled over the actions that can reach each."""
        trials = self._trials(5)
        return claims.summarise_absolute(trials, self._map("absolute", claims.absolute_reading, trials))

    def guidance(self) -> Figures:
        """What a change of one axis's weight does to each axis, and to the action."""
        figures = {}
        for axis in AXES:
            rows = self._map(axis, partial(claims.guided, axis=axis, seed=self.seed, model=self.model), self.actions)
            figures[f"{axis}_weight"] = dict(zip((*AXES, "kept_by_mark"), np.mean(rows, axis=0).tolist(), strict=True))
        return figures

    def multimodality(self) -> Figures:
        """How far apart in m the seeds of one action are."""
        apart = self._map("seeds", partial(claims.multimodality, seed=self.seed, model=self.model), self.actions)
        return {"between_seeds": over_actions(dict(zip(self.actions, apart, strict=True)), min)}

    def loop(self) -> Figures:
        """The same seeds with the loop on and off, as the robot is and with 3 kg on motors at 80% stiffness."""
        runs = {"open": (IDEAL, False), "burdened_open": (BURDENED, False), "burdened_closed": (BURDENED, True)}
        figures = {
            name: self._figures(name, self._trials(3, physics=physics, closed_loop=closed))
            for name, (physics, closed) in runs.items()
        }
        closed_error, open_error = (figures[f"burdened_{loop}"]["affect_error"]["mean"] for loop in ("closed", "open"))
        return {**figures, "burdened_error_ratio": closed_error / open_error}

    def ablations(self, models: Mapping[str, Path]) -> Figures:
        """The models of `pamor train ablations`, on the same seeds."""
        return {name: self._figures(name, self._trials(3, model=path)) for name, path in models.items()}

    def endurance(self) -> Figures:
        holds = self._trials(2)
        held = self._map("holding", endurance.held_for_a_minute, holds)
        figures: Figures = {
            name: over_actions(
                {
                    action: max(row[name] for trial, row in zip(holds, held, strict=True) if trial.action == action)
                    for action in self.actions
                },
                max,
            )
            for name in held[0]
        }
        rng, pairs = np.random.default_rng(self.seed), list(itertools.permutations(self.actions, 2))
        seconds = [
            Trial(second, Affect(*rng.uniform(-1, 1, 2)), self.seed + index, self.model)
            for index, (_, second) in enumerate(pairs)
        ]
        changes = self._map("changing action", endurance.after_another, [first for first, _ in pairs], seconds)
        means = {name: float(np.mean([row[name] for row in changes])) for name in (changes[0] if changes else ())}
        return {"held_for_a_minute": figures, "after_another_action": {"pairs": len(pairs), **means}}

    def variety(self) -> Figures:
        """The arms' self-correlation: of every action, of those that do not step, and of each."""
        trials, skills = self._trials(3), load_priors(self.model).repertoire.skills
        scores = np.reshape(self._map("repeating", variety.repeating, trials), (len(self.actions), -1))
        each = dict(zip(self.actions, scores.mean(axis=1).tolist(), strict=True))
        figures = {"self_correlation": over_actions(each, max)}
        if standing := {name: score for name, score in each.items() if not skills[name].steps}:
            figures["self_correlation_without_gaits"] = over_actions(standing, max)
        return {**figures, "each": each}

    def gestures(self, names: Sequence[str]) -> Figures:
        """Each at the four corners, and a random sample of them over a grid of moods. All are executed."""
        if not load_priors(self.model).follows_plans:
            return {"gestures": 0}
        cells = itertools.product(names, (-1.0, 1.0), (-1.0, 1.0))
        runs = [(name, Affect(v, a), self.seed + index, self.model) for index, (name, v, a) in enumerate(cells)]
        outcomes = self._map("gestures", gestures.run_gesture, *zip(*runs, strict=True))
        sample = np.random.default_rng(self.seed).permutation(names)[:MOOD_SAMPLE].tolist()
        measure = partial(gestures.mood_correlation, grid=self.grid or 5, model=self.model)
        correlations = self._map("gestures in moods", measure, sample)
        differences = self._map("two seeds", partial(gestures.seed_difference, seed=self.seed, model=self.model), names)
        figures = gestures.summarise_gestures(outcomes, dict(zip(sample, correlations, strict=True)))
        return figures | {"median_seed_difference": float(np.median(list(differences)))}

    def places(self) -> Figures:
        """Going to goals, round corners and on a tour."""
        return places.place_figures(self._map, self.seed, self.model)

    def steering(self) -> Figures:
        """Travels, `cmd_vel` and pointing at the four corners, and steering at random."""
        if not load_priors(self.model).follows_plans:
            return {"runs": 0}
        return steering.steering_figures(self._map, self.seed, self.model, self.grid or 5)

    def envelope(self, runs: int) -> Figures:
        """Random recipes, actions and clips under three envelopes, against the true pose."""
        if not load_priors(self.model).follows_plans:
            return {"runs": 0}
        run = partial(envelope.run_case, model=self.model)
        return envelope.summarise_envelope(self._map("envelope", run, range(self.seed, self.seed + runs)))

    def _trials(self, points: int, **options: Any) -> list[Trial]:
        axis = np.linspace(-1, 1, self.grid or points).tolist()
        cells = itertools.product(self.actions, axis, axis)
        options = {"model": self.model, **options}
        return [Trial(name, Affect(v, a), self.seed + index, **options) for index, (name, v, a) in enumerate(cells)]

    def _figures(self, title: str, trials: Sequence[Trial]) -> Figures:
        self.outcomes[title] = self._map(title, run_trial, trials)
        return summarise(self.outcomes[title], self.classifier)

    def _map(self, title: str, function: Callable[..., T], *columns: Sequence[Any]) -> list[T]:
        def collected(results: Iterable[T]) -> list[T]:
            return list(track(results, title.replace("_", ", "), len(columns[0]), console=Console(stderr=True)))

        if self.jobs == 1:
            return collected(map(function, *columns))
        with ProcessPoolExecutor(self.jobs, get_context("spawn")) as pool:
            return collected(pool.map(function, *columns, chunksize=4))
