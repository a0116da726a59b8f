import pytest

from pamor_core.affect.emotions import Emotions
from pamor_core.affect.point import Mood
from pamor_core.motion.window import FPS
from pamor_core.robot import kinematics
from pamor_generator.requests.composure import Composure
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.stack import OfflineStack

EXCITED = Emotions().mood("excited")


def after_a_second_of_standing(prompt, seconds, mood):
    """The hands' heights over the pelvis in m [T, 2], and their highest speed."""
    stack = OfflineStack(GeneratorSettings(seed=0))
    stack.run(1)
    stack.director.target = mood or stack.director.target
    if prompt:
        stack.tell(prompt)
    stack.run(seconds)
    qpos = stack.generated.qpos[round(FPS) :]
    return kinematics.hands_from_pelvis(qpos)[..., 2], kinematics.hand_speeds(qpos, FPS).max()


@pytest.mark.parametrize(("prompt", "mood"), [(None, EXCITED), ("stand excitedly", None)])
def test_a_mood_alone_raises_the_arms_gently(prompt, mood):
    heights, speed = after_a_second_of_standing(prompt, 5, mood)
    assert speed < 0.8
    assert heights[round(FPS)].max() < 0.3 and heights[-1].min() > 0.5


def test_a_mood_that_comes_with_a_command_shows_at_once():
    heights, _ = after_a_second_of_standing("wave", 1.2, EXCITED)
    assert heights[-1].min() > 0.4


def test_a_stick_shows_at_once_and_the_mood_that_returns_after_it_does_not():
    composure, stick = Composure(), Mood(-1.0, 0.0)
    composure.shown(0.0, Mood(), is_busy=False)
    composure.follow_stick(stick)
    assert tuple(composure.shown(1.0, stick, is_busy=False)) == stick
    assert composure.shown(1.05, EXCITED, is_busy=False)[0] < 0
