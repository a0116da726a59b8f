import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from pamor_core.gestures.recipe import parse_body_recipe
from pamor_generator.plan.channels import FINGERS, HANDS, HEIGHT, LEAN, ROLL, YAW, Plan
from pamor_generator.plan.held_pose import way_in
from pamor_generator.plan.liveliness import enlivened
from pamor_generator.plan.recipes import plan_recipe
from pamor_offline.evaluation.gestures import seed_difference

RIGHT = HANDS[1]
OFFER = "go 0.9 right=(.3,.25,.15) palm=up | hold 2.5"


def planned(text, **options):
    return plan_recipe(parse_body_recipe(text), **options)


def performances(plan, count=8):
    return [enlivened(plan, np.random.default_rng(seed)).frames for seed in range(count)]


def halfway(values):
    """The fractional frame at which they have first made half of their rise."""
    rise = np.maximum.accumulate(np.abs(values - values[0]))
    return np.interp(rise[-1] / 2, rise, np.arange(len(rise)))


def test_it_begins_and_ends_as_the_plan_does_and_lasts_about_as_long():
    for plan in (planned(OFFER), way_in(planned(OFFER))):
        for frames in performances(plan):
            np.testing.assert_allclose(frames[[0, -1]], plan.frames[[0, -1]], atol=1e-6)
            assert 1 <= len(frames) / len(plan.frames) < 1.12
            assert np.isnan(frames[:, HANDS[0]]).all()


def test_the_trunk_leads_the_hand_and_the_fingers_trail_it():
    plan = planned("go 1 right=(.3,.2,.1) | hold .5 | go 1 right=(.25,.38,.2) fingers=up lean=30 | hold 1")

    def leads(frames):
        trunk, hand, fingers = (
            halfway(each[30:56]) for each in frames[:, [LEAN, RIGHT.start + 1, FINGERS[1].stop - 1]].T
        )
        return hand - trunk, fingers - hand

    assert (np.mean([leads(frames) for frames in performances(plan)], axis=0) - leads(plan.frames) > 0.5).all()


def test_a_stroke_is_prepared_and_overshoots():
    plan = planned("go 1 right=(.28,.25,.05) | hold 1 | go .5 right=(.28,.25,.3) | hold 1.5")
    heights = [frames[:, RIGHT.stop - 1] for frames in performances(plan)]
    assert np.mean([each[28] - each[28:48].min() for each in heights]) > 0.008
    assert np.mean([each[45:62].max() - each[66] for each in heights]) > 0.008


def test_a_free_hand_drifts_and_one_that_touches_or_is_pinned_does_not():
    def drifts(plan):
        return [np.abs(frames[32:52, RIGHT][:, 2] - plan.frames[40, RIGHT][2]).max() for frames in performances(plan)]

    assert np.mean(drifts(planned(OFFER))) > 0.005 and max(drifts(planned(OFFER))) < 0.05
    assert max(drifts(planned("go 1 right=chest | hold 3"))) < 1e-3
    assert max(drifts(Plan(planned(OFFER).frames, np.ones(2)))) < 1e-3


def test_the_weight_goes_behind_a_reach():
    frames = np.array([each[:60] for each in performances(planned("go 0.9 right=ahead | hold 2.5"))]).mean(axis=0)
    assert frames[35, YAW] > 0.05 and frames[35, LEAN] > 0.03 and frames[:20, HEIGHT].min() < -0.005


@pytest.mark.parametrize("limit", [0.4, 1.0])
@pytest.mark.parametrize("text", [OFFER, "go 0.8 both=raised | osc 2 out 0.1 0.6"])
def test_no_hand_is_quicker_than_the_plans_quickest(text, limit):
    def top_speed(frames):
        from_pelvis = Rotation.from_euler("xyz", frames[:, [ROLL, LEAN, YAW]]).apply(frames[:, RIGHT].copy())
        return np.linalg.norm(np.diff(from_pelvis, axis=0), axis=1).max()

    plan = planned(text, hand_speed=limit)
    assert max(map(top_speed, performances(plan))) < 1.01 * top_speed(plan.frames)


def test_two_seeds_give_two_performances():
    assert seed_difference("conduct", seed=0) > 0.15
