import numpy as np
import pytest

from pamor_core.affect.point import Affect
from pamor_core.robot import body
from pamor_core.robot.arm_ik import arm_angles, with_arms
from pamor_core.robot.kinematics import STANDING
from pamor_offline.evaluation.gestures import run_gesture
from pamor_offline.evaluation.self_contact import SelfContactPhysics
from pamor_tracker.control.robot import Command

REST = arm_angles(STANDING[None])[0, 0]
INTO_THE_FACE = [-1.9, 0.6, -0.8, -1.0, 0, 0, 0]
ACROSS_THE_MIDDLE = [-1.0, -0.4, -0.5, 0.3, 0, 0, 0]


@pytest.mark.parametrize(
    ("left", "right", "parts"),
    [
        (REST, REST, ()),
        (INTO_THE_FACE, REST, ("head", "left")),
        (ACROSS_THE_MIDDLE, ACROSS_THE_MIDDLE, ("left", "right")),
    ],
)
def test_an_arm_is_felt_on_the_head_and_on_the_other_arm(left, right, parts):
    physics = SelfContactPhysics()
    physics.support(True)
    physics.drive(Command(with_arms(STANDING[None], np.array([[left, right]]))[0, body.ANGLES], kp=3 * body.KP))

    physics.step(1.5)

    assert all(part in physics.pair for part in parts)
    assert physics.hardest > 30 if parts else physics.hardest == 0


def test_hands_that_come_together_quickly_do_not_hit():
    assert run_gesture("big heart", Affect(-1, 1), seed=1800000314).contact < 5
