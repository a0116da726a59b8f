import numpy as np

from pamor_core.gestures.recipe import parse_body_recipe
from pamor_generator.plan.channels import HANDS, HEIGHT, LEAN
from pamor_generator.plan.recipes import plan_recipe
from pamor_generator.plan.restyle import Restyler

PLAN = plan_recipe(parse_body_recipe("go 1 right=chin | hold 2"))
TIMES = np.array([40.0])


def held(*mood):
    return Restyler(PLAN).frames(TIMES, np.array([mood]))[0]


def test_only_a_free_hand_yields_to_an_emotion():
    plan, excited = plan_recipe(parse_body_recipe("go 1 right=chin left=ahead | hold 2")), np.array([[0.57, 0.57, 0.3]])
    kept, yielded = (Restyler(plan, yields=share).frames(TIMES, excited)[0] for share in (0.0, 0.6))
    assert yielded[HANDS[0]][2] > kept[HANDS[0]][2] + 0.15
    np.testing.assert_allclose(yielded[HANDS[1]], kept[HANDS[1]], atol=0.02)


def test_anger_stands_tall_and_forward_and_fear_guards_with_its_idle_hand():
    angry, afraid = held(-0.65, 0.7, 0.8), held(-0.65, 0.7, -0.8)
    assert angry[HEIGHT] > -0.02 > -0.05 > afraid[HEIGHT]
    assert angry[LEAN] > afraid[LEAN] + 0.12
    assert afraid[HANDS[0]][2] > angry[HANDS[0]][2] + 0.08
    np.testing.assert_allclose(angry[HANDS[1]], afraid[HANDS[1]], atol=0.01)  # the hand at the chin stays there


def test_a_plan_may_begin_at_any_frame():
    late = Restyler(PLAN, first_frame=720)  # a whole number of breaths
    np.testing.assert_allclose(late.frames(TIMES + 720, np.zeros((1, 3)))[0], held(0, 0, 0), atol=1e-9)
