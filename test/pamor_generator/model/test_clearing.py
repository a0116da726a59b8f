import numpy as np

from pamor_core.gestures.recipe import parse_body_recipe
from pamor_core.robot import body
from pamor_core.robot.kinematics import hands_from_pelvis
from pamor_generator.model.clearing import Cleared, steered_clear
from pamor_generator.model.features import to_features
from pamor_generator.model.hands import corrected
from pamor_generator.plan.recipes import checked_path


def pose(out):
    return checked_path(parse_body_recipe(f"go 1.2 both=(.32,{out},.2) palm=in fingers=ahead | hold .2")).qpos[26]


def between_the_hands(qpos):
    return np.linalg.norm(np.diff(hands_from_pelvis(qpos), axis=1), axis=2)[:, 0]


def test_hands_that_rush_together_brake_before_they_meet():
    wide, near = pose(0.25), pose(0.06)
    rushing = wide + np.minimum(np.arange(1, 9) / 3, 1)[:, None] * (near - wide)
    own, braked = (
        between_the_hands(rushing),
        between_the_hands(corrected(rushing, to_features(np.stack([wide] * 2), 1)[0], wide)),
    )
    assert braked[2] > own[2] + 0.03 and braked[-1] < braked[2]


def test_arms_with_room_are_left_as_they_are():
    frames = np.tile(pose(0.25), (8, 1))
    np.testing.assert_array_equal(steered_clear(frames, Cleared(joints=frames[0, body.ANGLES]))[0], frames)
