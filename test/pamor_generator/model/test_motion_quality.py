import numpy as np
import pytest

import pamor
from pamor_core.affect.point import Affect
from pamor_core.motion.actions import ACTIONS
from pamor_core.robot.kinematics import STANDING
from pamor_offline.evaluation.criteria import CRITERIA, UP, Traits
from pamor_offline.evaluation.endurance import after_another, held_for_a_minute
from pamor_offline.evaluation.expression import neutral_walk
from pamor_offline.evaluation.figures import STANDING_GESTURES
from pamor_offline.evaluation.trials import Trial, run_trial

CORNERS = [Affect(valence, arousal) for valence in (-0.8, 0.8) for arousal in (-0.8, 0.8)]


@pytest.mark.parametrize("action", ACTIONS)
def test_each_action_is_performed_cleanly_in_the_mood_asked_for(action):
    outcomes = [run_trial(Trial(action, affect, seed)) for seed, affect in enumerate(CORNERS)]
    assert all(outcome.marked for outcome in outcomes)
    assert np.abs([outcome.relative for outcome in outcomes] - np.array(CORNERS)).mean() < 0.12
    assert max(outcome.frames_past_limits for outcome in outcomes) == 0
    assert np.mean([outcome.skate for outcome in outcomes]) < 0.05
    assert np.mean([outcome.hand_inside for outcome in outcomes]) < 0.02
    assert action not in STANDING_GESTURES or all(outcome.feet_down for outcome in outcomes)


def test_no_mark_is_earned_by_another_action_or_by_a_frozen_pose():
    for action in ACTIONS:
        qpos = pamor.generate(action, seconds=10).qpos[40:]
        traits = Traits(qpos)
        assert [name for name, mark in CRITERIA.items() if mark(traits)] == [action]
        frozen = Traits(qpos[30] + 1e-4 * np.random.default_rng(0).normal(size=qpos.shape))
        assert action == "stand" or not CRITERIA[action](frozen), action


@pytest.mark.parametrize("action", ["wave", "bow", "walk", "dance", "march", "sidestep left", "jog"])
def test_an_action_holds_for_a_minute(action):
    held = held_for_a_minute(Trial(action, Affect(-0.5, -1), seed=3))
    assert held["speed_change"] < 0.15
    assert held["jerk_growth"] < 0.3
    assert held["position_drift"] < 0.1
    assert held["heading_drift"] < 0.15
    assert not held["mark_lost"]


def test_actions_follow_each_other_in_any_order():
    names = np.random.default_rng(0).permutation(list(ACTIONS)).tolist()
    for first, second in zip(names, np.roll(names, 1), strict=True):
        change = after_another(first, Trial(str(second), Affect(0.2, 0.5), seed=1))
        assert (change["mark_lost"], change["frames_past_limits"]) == (0, 0), (first, second)


def test_a_seed_repeats_from_standing_and_another_differs():
    first, again, other = (pamor.generate("clap", seconds=3.05, seed=seed) for seed in (4, 4, 5))
    assert first.qpos.shape == (61, 36)
    np.testing.assert_array_equal(first.qpos, again.qpos)
    assert np.abs(first.qpos - other.qpos).max() > 0.02
    assert np.abs(first.qpos[0] - STANDING).max() < 0.2


@pytest.mark.parametrize("action", ["point", "punch"])
def test_a_straight_arm_is_not_raised_into_a_salute(action):
    for seed in range(4):
        traits = Traits(pamor.generate(action, 1, 1, seed=seed).qpos[40:])
        assert traits.arms[traits.joint("elbow") > 0.9, UP].max() < 0.1


def test_the_robot_walks_with_straight_knees_and_lands_on_its_heels():
    walk = neutral_walk(seed=0, walks=1)
    assert walk["straightest_knee"] < 15 and walk["toes_up"] > 15 and walk["step"] > 0.45


def test_a_wave_moves_the_wrist():
    assert np.ptp(Traits(pamor.generate("wave").qpos[40:]).joint("wrist_pitch")[:, 1]) > 0.2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"text": ""}, "actions are"),
        ({"text": None}, "must be text"),
        ({"text": "do a backflip"}, "nearest"),
        ({"valence": float("nan")}, "Valence"),
        ({"seconds": 0}, "seconds"),
        ({"seconds": float("inf")}, "seconds"),
        ({"seed": -1}, "seed"),
        ({"model": "missing.onnx"}, "no model file"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(arguments, cause):
    with pytest.raises(pamor.PamorError, match=cause):
        pamor.generate(**{"text": "wave", **arguments})
