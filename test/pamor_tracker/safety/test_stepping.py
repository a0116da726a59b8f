import numpy as np
import pytest

from pamor_core.robot import kinematics
from pamor_core.robot.states import State
from pamor_offline.simulation.generate import generate_timeline
from pamor_tracker.safety.stepping import SteppingMonitor
from pamor_tracker.sim.conditions import Conditions
from tracker_harness import Harness, waving


def is_warned(harness):
    return "keeps stepping" in (harness.controller.warning or "")


@pytest.mark.parametrize(("uphill", "state"), [(0.0, "tracking"), (np.pi, "holding")])
def test_a_robot_that_wanders_down_a_slope_is_reported_within_2_s(uphill, state):
    harness = Harness(conditions=Conditions(slope=0.3, uphill=uphill, noise=1.0)).reach(state)
    while not is_warned(harness):
        harness.step()
        assert harness.now < 8
    soles = kinematics.soles(kinematics.link_frames(np.array(harness.poses)))[..., 0]
    moved = np.abs(soles - soles[-1]).max(axis=1), np.abs(soles - soles[0]).max(axis=1)
    assert moved[0].max() > 0.1 and (moved[1] > 0.04).sum() * 0.02 < 2
    assert harness.state is State(state)
    harness.request("damp")
    harness.run(2.2)
    assert not is_warned(harness)


def test_a_wave_on_a_slope_one_push_and_the_end_of_a_walk_are_not_reported():
    walk = generate_timeline([(0, "walk", None), (1.5, "stand", None)], 6, seed=0).qpos

    def walking(times):
        return walk[np.round(20 * times).astype(int)]

    for conditions, motion, push in (
        (Conditions(slope=0.087, uphill=1.5, noise=1.4), waving, 0),
        (Conditions(noise=1.0), None, 0.5),
        (Conditions(noise=1.0), walking, 0),
    ):
        harness = Harness(conditions=conditions).reach("tracking")
        harness.twin.physics.push(push)
        for since in range(5):
            harness.run(1, motion, since)
            assert not is_warned(harness) and not harness.refusals


def test_a_robot_that_keeps_stepping_waves_but_does_not_travel(monkeypatch):
    walk = generate_timeline([(0, "walk", None)], 4, seed=0).qpos
    waver, harness = Harness().reach("tracking"), Harness().reach("tracking")
    monkeypatch.setattr(SteppingMonitor, "keeps_stepping", True)
    waver.run(1.0, waving)
    assert not waver.refusals
    poses = harness.run(3.0, lambda times: walk[np.round(20 * times).astype(int)])
    assert any("cannot stand still" in reason for reason in harness.refusals)
    assert np.ptp(poses[:, :2], axis=0).max() < 0.15 and harness.state is State.TRACKING
