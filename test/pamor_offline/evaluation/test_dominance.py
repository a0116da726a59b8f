from dataclasses import replace

import numpy as np
import pytest

import pamor
from pamor_core.gestures.library import shipped_gestures
from pamor_offline.evaluation.dominance import angry_against_afraid, cube_trials, summarise_cube
from pamor_offline.evaluation.trials import run_trial


def test_an_action_follows_dominance_and_keeps_its_valence_and_arousal():
    figures = summarise_cube([run_trial(replace(trial, physics=None)) for trial in cube_trials(["wave"], 2, 7, None)])
    assert figures["dominance_correlation"]["mean"] > 0.95
    assert figures["dominance_error"] < 0.15
    assert figures["corners"]["affect_error"]["mean"] < 0.12


def test_an_angry_walk_is_far_from_an_afraid_one():
    assert angry_against_afraid("walk", seed=3) > 12


def test_anger_stands_tall_and_fear_crouches():
    angry, afraid = (
        pamor.generate("stand", seconds=4, emotion=word).qpos[40:, 2].mean() for word in ("angry", "afraid")
    )
    assert angry > afraid + 0.05


@pytest.mark.parametrize("gesture", ["nod", "look around"])
def test_a_gesture_shows_dominance(gesture):
    assert gesture in shipped_gestures()

    def shown(dominance):
        motions = (pamor.generate(gesture, seconds=4, arousal=0.5, dominance=dominance, seed=seed) for seed in range(3))
        return np.mean([pamor.measure(motion).dominance for motion in motions])

    assert (np.diff([shown(level) for level in (-1.0, 0.0, 1.0)]) > 0.05).all()
