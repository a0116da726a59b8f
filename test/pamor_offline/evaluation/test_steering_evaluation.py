"""One run of each kind on the simulated robot, against its true pose."""

import cmath
import math

import pytest

from pamor_core.affect.point import Affect
from pamor_core.robot import body
from pamor_core.robot.odometry import Velocity
from pamor_core.robot.rotations import to_euler
from pamor_offline.evaluation import steering
from pamor_offline.simulation.stack import OfflineStack

SAD, GLAD = Affect(-1, -1), Affect(1, 1)


@pytest.mark.parametrize(("action", "amount", "mood"), [("turn right", math.radians(40), GLAD), ("walk", 1.0, SAD)])
def test_a_travel_arrives(action, amount, mood):
    run = steering.travelled(action, amount, mood, seed=0)
    assert not run["failed"] and run["metres_off"] < 0.15 and run["degrees_off"] < 5


def test_a_sidestep_keeps_its_speed_and_does_not_creep_backward():
    run = steering.driven(Velocity(0, 0.25), SAD, seed=0)
    assert run["speed_off"] < 0.07 and run["turn_rate_off"] < 0.1 and run["first_step"] <= 0.4


def test_an_arc_does_not_slip_outward():
    assert steering.driven(Velocity(0.5, 0, 0.6), Affect(1, 0), seed=0)["speed_off"] < 0.07


def test_an_elated_robot_sets_off_without_spinning():
    steered = OfflineStack.simulated(Affect(1, 1))
    steered.run(1.5)
    poses = steered.run(1.5, lambda now: steered.director.drive(now, Velocity(0.4)))
    assert abs(to_euler(poses[:, body.QUATERNION])[:, 2]).max() < 0.55


def test_it_points_at_a_place_in_the_room():
    assert steering.pointed((2, -1, 1.2), 0.0, SAD, seed=0) < 8


def test_odometry_follows_the_true_pose_round_a_bend():
    steered = OfflineStack.simulated(GLAD)
    steered.run(4, lambda now: steered.director.drive(now, Velocity(0.5, 0, 0.4)))
    first, last = steered.poses[0], steered.poses[-2]  # the last that was sensed
    yaws = [to_euler(pose[body.QUATERNION])[2] for pose in (first, last)]
    moved, odometry = complex(*(last - first)[:2]) * cmath.exp(-1j * yaws[0]), steered.robot.odometry
    assert abs(moved) > 1.2 and abs(odometry.place - moved) < 0.08 * abs(moved)
    assert odometry.yaw == pytest.approx(yaws[1] - yaws[0], abs=0.03)
