from itertools import combinations

import numpy as np
import pytest

from pamor_core.affect.emotions import Emotions
from pamor_core.affect.manner import EMOTION_MOODS, EMOTIONS, RESTING_ARM, emotion_shares, idle_arms, manner_of
from pamor_core.robot.arm_ik import ARM

MOODS = Emotions().moods


def shares_of(word):
    return dict(zip(EMOTIONS, emotion_shares(np.array(MOODS[word])), strict=True))


def test_each_emotion_is_at_its_word_and_has_that_place_to_itself():
    np.testing.assert_array_equal(EMOTION_MOODS, [MOODS[word] for word in EMOTIONS])
    np.testing.assert_allclose(emotion_shares(EMOTION_MOODS), np.eye(len(EMOTIONS)), atol=1e-3)


@pytest.mark.parametrize(
    ("word", "emotion"), [("astonished", "surprised"), ("nervous", "afraid"), ("depressed", "sad"), ("calm", "relaxed")]
)
def test_a_kindred_word_takes_the_same_manner(word, emotion):
    assert shares_of(word)[emotion] > 0.5


def test_a_neutral_mood_changes_nothing_and_a_mild_one_little():
    manner = manner_of(np.zeros(3))
    assert not np.any([value for name, value in manner._asdict().items() if name != "arms"])
    np.testing.assert_array_equal(manner.arms, [RESTING_ARM] * 2)
    assert manner_of(0.5 * EMOTION_MOODS).strength == pytest.approx(0.25, abs=0.01)


def test_no_two_emotions_carry_their_arms_alike():
    for one, other in combinations(manner_of(EMOTION_MOODS).arms, 2):
        assert np.abs(one - other).max() > 0.5


def test_any_mood_has_a_manner_that_the_arms_can_take_and_that_changes_smoothly():
    moods = np.random.default_rng(0).uniform(-1, 1, (2000, 3))
    manner = manner_of(moods)
    arms = idle_arms(manner, manner.lean, manner.roll, np.ones(len(moods)))
    assert manner.strength.max() <= 1
    assert ((arms > ARM.lower) & (arms < ARM.upper + 0.1)).all()
    assert np.abs(manner_of(moods + 0.002).arms - manner.arms).max() < 0.1
