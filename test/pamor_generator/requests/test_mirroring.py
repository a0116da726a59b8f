import math

import numpy as np
import pytest

from filmed import hands
from pamor_core.affect.point import Affect
from pamor_core.commands.commands import Stop
from pamor_core.commands.request import Request
from pamor_core.executive.stop_latch import PAUSE
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING, hand_speeds, link_frames, soles
from pamor_generator.plan.channels import LEAN, read_channels
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.stack import OfflineStack

RAISED = {"right_shoulder_pitch": -0.8, "right_elbow": -0.3, "left_knee": 2.0}
SALUTE = {"right_shoulder_pitch": -2.0, "right_elbow": 1.4, "right_wrist_roll": -1.5}


def mirrored(stack, joints, seconds=1.5):
    """How high the right hand is at the end."""
    named = joints and {f"{name}_joint": angle for name, angle in joints.items()}
    stack.run(seconds, lambda now: joints is None or stack.generator.mirror(now, named))
    return hands(stack.generated.qpos[-1:])[0, 1, 2]


def new_stack(**settings):
    return OfflineStack(GeneratorSettings(seed=0, **settings))


@pytest.mark.parametrize("ending", [None, {}])
def test_it_follows_on_planted_feet_and_stands_when_the_stream_ends(ending):
    stack, wanted = new_stack(), STANDING.copy()
    wanted[body.ANGLES][[body.INDEX["right_shoulder_pitch"], body.INDEX["right_elbow"]]] = -0.8, -0.3
    assert mirrored(stack, RAISED) == pytest.approx(hands(wanted[None])[0, 1, 2], abs=0.04)
    assert np.ptp(soles(link_frames(stack.generated.qpos)), axis=0).max() < 0.02
    assert mirrored(stack, ending, 2.0) < 0


def test_a_stop_outlasts_the_stream_and_a_loss_of_the_person():
    stack = new_stack()
    mirrored(stack, RAISED, 1.0)
    stack.executive.hear(stack.now, Request(Stop()))
    mirrored(stack, {}, PAUSE + 0.3)
    assert mirrored(stack, RAISED, 1.0) < 0 and "kept coming" in stack.results[""].reason
    mirrored(stack, None, PAUSE + 0.3)
    assert mirrored(stack, RAISED) > 0.2


def test_it_takes_the_mood():
    leans = []
    for valence in (-0.9, 0.9):
        (stack := new_stack()).director.target = Affect(valence, 0)
        mirrored(stack, RAISED)
        leans.append(read_channels(stack.generated.qpos[-1:])[0, LEAN])
    assert leans[0] > leans[1] + 0.15


def test_a_pose_that_jumps_moves_no_hand_past_its_limit():
    stack = OfflineStack.simulated(Affect(), max_hand_speed=1.0)
    for joints in (RAISED, {"right_elbow": 1.2, "waist_yaw": 0.8}, RAISED):
        mirrored(stack, joints, 1.2)
    assert 0.4 < hand_speeds(stack.executed.qpos, stack.executed.fps).max() < 1.0
    assert np.quantile(hand_speeds(stack.generated.qpos, 20), 0.9) < 1.0  # so the tracker seldom has to hold it back


@pytest.mark.parametrize(
    ("settings", "joints", "cause"),
    [
        ({"allowed_actions": "wave"}, RAISED, "not in allowed_actions"),
        ({}, {**RAISED, "left_elbow": math.nan}, "outside its range"),
        ({}, {**RAISED, "left_elbow": 90.0}, "outside its range"),
        ({}, {**RAISED, "tail": 0.0}, "no joint"),
        ({}, SALUTE, "palm down"),
    ],
)
def test_what_is_refused_leaves_the_robot_standing(settings, joints, cause):
    stack = new_stack(**settings)
    assert mirrored(stack, joints, 1.2) < 0 and cause in stack.results[""].reason
