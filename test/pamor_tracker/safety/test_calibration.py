from dataclasses import replace
from functools import cache

import mujoco
import numpy as np
import pytest

from pamor_core.robot import body
from pamor_tracker.control.robot import Command
from pamor_tracker.safety.calibration import calibration_checks
from pamor_tracker.sim.conditions import Conditions
from pamor_tracker.sim.physics import Physics
from pamor_tracker.sim.twin import Twin
from tracker_harness import Harness


def listen(physics, step):
    return [(step(), physics.state())[1] for _ in range(50)]


@cache
def standing(**conditions):
    harness = Harness(conditions=Conditions(noise=1.0, **conditions)).reach("tracking")
    harness.run(2)
    return listen(harness.twin.physics, harness.step)


@cache
def hanging(stiffness=0.0, settling=4.0):
    physics = Physics(Conditions(noise=1.0), fixed_base=True)
    physics.model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_CONTACT  # hoisted well clear of the floor
    physics.drive(Command(body.DEFAULT_POSE, stiffness * body.KP, np.full(29, 4.0)))
    physics.step(settling)
    return listen(physics, physics.step)


def off(states, joint, angle):
    return [replace(state, q=state.q + angle * np.eye(29)[body.INDEX[joint]]) for state in states]


def failures(states):
    return {check.name: check.message for check in calibration_checks(states) if not check.passed}


def said(states):
    return " ".join(check.message for check in calibration_checks(states))


def test_a_sound_robot_passes_either_way_and_a_slope_is_not_taken_for_a_wrong_zero():
    sloping = standing(slope=0.07, uphill=np.pi)
    assert not (failures(hanging()) or failures(standing()) or failures(sloping))
    assert "hang alike" in said(hanging()) and "soles differ" in said(standing())
    assert float(said(sloping).split(" degrees")[0].split()[-1]) == pytest.approx(4.0, abs=1.0)


@pytest.mark.parametrize("floor", [{"mat": 0.03}, {"slope": 0.07, "uphill": 1.57}])
def test_soles_that_roll_on_a_mat_or_across_a_slope_are_not_taken_for_a_wrong_zero(floor):
    states = standing(**floor)
    for state in states[::10]:  # each by itself, since a robot that rocks is not judged
        assert not failures([replace(state, gyro=np.zeros(3), torque=np.mean([s.torque for s in states], 0))] * 20)


@pytest.mark.parametrize(
    ("joint", "angle"),
    [("left_hip_pitch", 0.06), ("right_knee", 0.06), ("right_hip_roll", 0.1), ("left_ankle_roll", 0.1)],
)
def test_a_standing_robot_shows_a_wrong_zero(joint, angle):
    assert set(failures(off(standing(), joint, angle))) == {"calibration"}


def test_a_hanging_robot_shows_a_gross_one_and_names_the_joint():
    assert "hip_pitch" in failures(off(hanging(), "right_hip_pitch", 0.15))["calibration"]


def test_a_gyro_that_drifts_and_soles_far_off_level_fail():
    assert set(failures([replace(state, gyro=state.gyro + 0.04) for state in standing()])) == {"gyro"}
    assert set(failures(off(off(standing(), "left_ankle_pitch", 0.12), "right_ankle_pitch", 0.12))) == {"floor"}


def test_a_swing_on_the_rope_is_never_taken_for_a_gyro_that_drifts():
    physics = Twin(Physics(rope_length=0.0)).physics
    states = [(physics.step(), physics.state())[1] for _ in range(400)]
    for heard in (50, 100):
        assert not any(failures(states[first : first + heard]) for first in range(0, 300, 2))


def test_what_cannot_be_told_is_said():
    assert "too few" in said(standing()[:3])
    assert "is moving" in said(hanging(settling=0.0))
    assert "neither hangs limp" in said(hanging(stiffness=1.0, settling=1.0))
