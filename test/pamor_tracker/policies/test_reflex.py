from dataclasses import replace

import numpy as np
import pytest

from pamor_core.robot import body, rotations
from pamor_core.robot.kinematics import STANDING
from pamor_tracker.control.robot import RobotState
from pamor_tracker.policies.distilled.reflex import Reflex
from pamor_tracker.reference.sample import Reference

LIVELY = replace(Reference.still(STANDING + np.r_[np.zeros(7), np.full(29, 0.8)]), velocity=np.array([1.0, 0, 0]))


def leaning(pitch, heading=0.0):
    return RobotState(rotations.from_euler(np.array([0, pitch, heading])), np.zeros(3), body.DEFAULT_POSE, np.zeros(29))


def test_a_steady_robot_gets_the_reference_as_it_is():
    assert Reflex()(leaning(0.1, heading=0.7), LIVELY) is LIVELY


def test_a_stumble_gives_way_to_a_stand_without_a_jump_and_then_the_performance_returns():
    reflex = Reflex()
    stumbling = [reflex(leaning(0.4, heading=0.7), LIVELY) for _ in range(80)]
    recovered = [reflex(leaning(0.0), LIVELY) for _ in range(300)]
    assert stumbling[-1].qpos[body.ANGLES] == pytest.approx(body.DEFAULT_POSE, abs=0.01)
    assert stumbling[-1].velocity == pytest.approx(0)
    assert rotations.to_euler(stumbling[-1].qpos[body.QUATERNION]) == pytest.approx([0, 0, 0.7])
    assert recovered[-1] is LIVELY
    steps = np.abs(np.diff([each.qpos[body.ANGLES] for each in (LIVELY, *stumbling, *recovered)], axis=0))
    assert steps.max() < 0.13 and steps[:, body.ARMS].max() < 0.07


@pytest.mark.parametrize(("asked", "yielded"), [(0.0, 1.0), (0.8, 0.0)])
def test_an_upright_robot_yields_while_its_legs_move_faster_than_asked(asked, yielded):
    reflex, stepping = Reflex(), replace(leaning(0.0), dq=np.resize([2.0, -2.0], 29))
    for _ in range(40):
        reflex(stepping, replace(LIVELY, dq=np.full(29, asked)))
    assert reflex.yielded == pytest.approx(yielded)
