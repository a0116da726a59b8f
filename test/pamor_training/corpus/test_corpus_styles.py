import numpy as np
import pytest

from pamor_core.affect.manner import EMOTION_MOODS, manner_of
from pamor_core.motion.actions import ACTIONS
from pamor_core.robot import body, kinematics
from pamor_core.robot.clearance import hand_clearance
from pamor_training.corpus.arms import carried_arms, hanging
from pamor_training.corpus.labelled import label, restyle
from pamor_training.corpus.style import sharpened
from pamor_training.corpus.takes import read_material


@pytest.fixture
def material(tmp_path):
    return lambda name: read_material(ACTIONS[name], ACTIONS, tmp_path, tmp_path)


def test_an_arm_in_use_turns_its_elbow_and_keeps_its_hand(material):
    loop = material("march").takes[0].loop.solved()
    assert not hanging(loop.joints).any()

    def points(dominance):
        qpos = loop.poses()
        manner, beat = manner_of(np.array([0.0, 0.0, dominance])), np.zeros(len(qpos))
        qpos[:, body.ANGLES] = carried_arms(loop.joints, loop.joints, manner, np.zeros(3), np.zeros((2, 7)), 0.0, beat)
        return kinematics.keypoints(kinematics.link_frames(qpos))

    moved = points(1.0) - points(0.0)
    assert moved[:, body.KEYPOINT["left_elbow"], 1].mean() > 0.01
    assert np.abs(moved[:, body.KEYPOINT["left_hand"]]).max() < 0.01


def test_a_sharp_stroke_takes_the_same_path_faster(material):
    loop = material("point").takes[0].loop
    hesitant, sharp = (sharpened(loop, dominance).joints for dominance in (-1, 1))
    np.testing.assert_allclose(np.ptp(sharp, axis=0), np.ptp(loop.joints, axis=0), atol=0.02)
    assert np.abs(np.diff(sharp, axis=0)).max() > 1.3 * np.abs(np.diff(hesitant, axis=0)).max()


@pytest.mark.parametrize("name", ["stand", "turn left"])
def test_no_emotion_or_corner_of_the_cube_puts_a_hand_in_the_body(material, name):
    made = material(name)
    for corner in np.r_[2.0 * np.array(list(np.ndindex(2, 2, 2))) - 1, EMOTION_MOODS]:
        assert hand_clearance(restyle(made, made.takes[0], corner).poses()).min() > 0


def test_the_labels_fill_the_cube_with_dominance_apart_from_the_rest(material):
    moods = np.array([clip.affect[:3] for clip in label(material("stand"), 80).clips])
    assert (np.ptp(moods, axis=0) > 1.8).all()
    assert np.abs(np.corrcoef(moods.T)[2, :2]).max() < 0.25
