import pytest

from pamor_core.affect.point import Affect, Mood
from pamor_core.commands.result import Status
from pamor_offline.evaluation.envelope import drift
from pamor_offline.evaluation.gestures import run_gesture
from pamor_offline.simulation.stack import OfflineStack


@pytest.mark.parametrize("name", ["tremble", "hands on knees"])
def test_a_sad_robot_keeps_its_feet_in_a_long_crouch(name):
    outcome = run_gesture(name, Affect(-1, -1), seed=1)
    assert outcome.feet_down and not outcome.fell


def test_a_deep_crouch_with_the_trunk_leaning_back_does_not_go_over_the_heels():
    stack = OfflineStack.simulated(Mood(1, -1, -1), seed=1900000152)
    result = stack.finish("go 0.8 both=back turn=29 lean=6 crouch=0.24 | osc 3.2 lean 8 0.9")
    assert result.status is Status.DONE and drift(stack.executed.qpos) < 0.15
