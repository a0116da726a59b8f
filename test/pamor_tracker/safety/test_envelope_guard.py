"""Windows from a sender that knows nothing of the envelope, held against the simulator's true pose."""

from functools import cache

import numpy as np
import pytest

import pamor
from pamor_core.errors import PamorError
from pamor_core.motion.limits import UNLIMITED, MotionLimits
from pamor_core.motion.window import FPS, WINDOW_FRAMES, Window
from pamor_core.robot import body
from pamor_core.robot.kinematics import STANDING, hand_speeds
from pamor_offline.evaluation.envelope import drift, top_speed
from pamor_offline.simulation.generate import generate_timeline
from pamor_offline.simulation.simulated_robot import SimulatedRobot
from pamor_tracker.control.robot import CONTROL_RATE
from pamor_tracker.sim.physics import IDEAL, Conditions


@cache
def made(action, arousal=1.0):
    """4 s of it, and then 2 s of standing."""
    return generate_timeline([(0, action, pamor.Affect(0, arousal)), (4, "stand", pamor.Affect())], 6).qpos


def followed(qpos, limits, conditions=IDEAL, prepare=lambda robot: None):
    robot, poses = SimulatedRobot(conditions, limits=limits), []
    prepare(robot)
    for first in range(0, len(qpos) - WINDOW_FRAMES, 2):
        if not robot.resets:
            robot.send(Window(first / FPS, qpos[first : first + WINDOW_FRAMES], "stream"))
        for _ in range(5):
            robot.step()
            poses.append(robot.qpos)
    assert not robot.fell
    return np.array(poses), robot.controller.given_up


def test_quick_hands_are_slowed_and_the_motion_goes_on():
    free, _ = followed(made("cheer"), UNLIMITED)
    slowed, given_up = followed(made("cheer"), MotionLimits(max_hand_speed=1.0))
    assert hand_speeds(free, CONTROL_RATE).max() > 2.5
    assert 0.8 < hand_speeds(slowed, CONTROL_RATE).max() < 1.15 and not given_up.resets
    assert np.abs(slowed[-1] - free[-1])[body.ANGLES].max() < 0.1


def test_a_walk_within_the_limits_is_left_alone():
    poses, given_up = followed(made("walk", 0.0), MotionLimits())
    assert drift(poses) > 1.5 and not given_up.resets


def test_a_robot_that_lags_as_a_brisk_walk_sets_off_has_not_strayed():
    _, given_up = followed(made("walk")[:40], MotionLimits(max_speed=2.0), Conditions(delay=0.02))
    assert not given_up.resets


@pytest.mark.parametrize("max_speed", [0.0, 0.3, 0.5])
def test_a_faster_walk_is_given_up_before_the_robot_passes_the_limit(max_speed):
    poses, given_up = followed(made("walk"), MotionLimits(max_speed=max_speed))
    assert given_up.is_breach and f"max_speed is {max_speed:g}" in given_up.reason
    assert top_speed(poses) < 1.15 * max(max_speed, 0.25)


def test_a_robot_that_is_dragged_from_its_spot_gives_its_motion_up():
    def drag(robot):
        robot.twin.physics.rope_force = lambda: np.array([15.0, 0, 0])

    poses, given_up = followed(made("march"), MotionLimits(), prepare=drag)
    assert drift(poses) > 0.2 and given_up.is_breach and "max_drift is 0.3" in given_up.reason


def test_a_gap_in_the_windows_is_no_breach():
    robot = SimulatedRobot()
    robot.send(Window(0.0, np.tile(STANDING, (WINDOW_FRAMES, 1)), "stream"))
    for _ in range(75):
        robot.step()
    assert robot.resets == 1 and not robot.controller.given_up.is_breach


def test_a_generator_narrows_a_tracker_by_its_defaults_and_widens_it_only_by_a_change():
    tracker, generator = MotionLimits(max_speed=0.5, max_hand_speed=1.5), MotionLimits(max_hand_speed=1.0)
    assert tracker.after(generator.announcement(generator)) == MotionLimits(max_speed=0.5, max_hand_speed=1.0)
    widened = MotionLimits(max_hand_speed=2.0)
    assert tracker.after(widened.announcement(generator)) == MotionLimits(max_speed=0.5, max_hand_speed=2.0)


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", '{"max_speed": NaN, "max_hand_speed": 1, "max_drift": 1, "changed": []}', "[" * 2000]
)
def test_a_malformed_announcement_is_refused(text):
    with pytest.raises(PamorError):
        MotionLimits().after(text)
