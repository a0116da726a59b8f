import mujoco
import numpy as np
import pytest

from pamor_core.errors import PamorError
from pamor_core.robot import body, kinematics, rotations
from pamor_tracker.control.robot import Command
from pamor_tracker.sim.physics import HOIST, TIMESTEP, Conditions, Physics, g1_model

ELBOW = body.INDEX["left_elbow"]
BENT = Command(body.DEFAULT_POSE - 0.2 * np.eye(body.JOINT_COUNT)[ELBOW])


def held(conditions=None, seed=0):
    physics = Physics(conditions or Conditions(), seed, fixed_base=True)
    physics.drive(Command(body.DEFAULT_POSE))
    return physics


def test_removing_the_visuals_changes_no_motion():
    ends = []
    for model in (g1_model(), g1_model(visuals=False)):
        data = mujoco.MjData(model)
        data.qpos[:] = kinematics.STANDING
        mujoco.mj_step(model, data, 100)
        ends.append(data.qpos.copy())
    np.testing.assert_allclose(*ends, atol=1e-9)
    assert model.nmesh == 0


def test_a_limp_robot_stays_on_the_hoist_and_falls_without_it():
    physics = Physics()
    physics.support(True)
    physics.step(2)
    assert not physics.fell
    assert physics.qpos[2] == pytest.approx(kinematics.STANDING[2] + HOIST, abs=1e-3)
    physics.support(False)
    physics.step(2)
    assert physics.fell


def test_the_hoist_keeps_the_place_and_heading_and_a_fixed_base_never_lets_go():
    qpos = np.r_[2, -1, kinematics.STANDING[2], rotations.from_euler(np.array([0, 0, 2.5])), body.DEFAULT_POSE]
    physics = Physics(fixed_base=True)
    physics.reset(qpos)
    physics.support(False)
    physics.step(1)
    np.testing.assert_allclose(physics.qpos[:7], qpos[:7], atol=0.01)


@pytest.mark.parametrize("stiffness", [1.0, 0.8])
def test_motors_follow_the_commanded_gains_up_to_their_torque(stiffness):
    physics = held(Conditions(stiffness=stiffness))
    physics.apply(BENT)
    physics.step(TIMESTEP)
    assert physics.state().torque[ELBOW] == pytest.approx(-0.2 * body.KP[ELBOW] * stiffness)
    physics.apply(Command(body.DEFAULT_POSE + 100))
    physics.step(TIMESTEP)
    np.testing.assert_allclose(physics.state().torque, body.TORQUE_LIMIT)


@pytest.mark.parametrize("delay", [0.0, 0.015, 0.04])
def test_a_command_lands_after_the_delay(delay):
    physics = held(Conditions(delay=delay))
    physics.apply(BENT)
    physics.step(delay)
    assert physics.state().torque[ELBOW] > -4
    physics.step(TIMESTEP)
    assert physics.state().torque[ELBOW] < -4


def test_the_stated_share_of_commands_is_lost():
    physics, arrived = held(Conditions(loss=0.3)), 0
    for count in range(1, 401):
        physics.apply(Command(body.DEFAULT_POSE + count * 1e-6))
        physics.step(TIMESTEP)
        arrived += physics.data.ctrl[ELBOW] == body.DEFAULT_POSE[ELBOW] + count * 1e-6
    assert arrived / 400 == pytest.approx(0.7, abs=0.07)


def test_sensors_are_exact_unless_noise_or_bias_is_asked_for():
    np.testing.assert_array_equal(held().state().q, body.DEFAULT_POSE)
    physics = held(Conditions(noise=2, imu_bias=0.05))
    states = [physics.state() for _ in range(400)]
    assert np.std([state.q - body.DEFAULT_POSE for state in states]) == pytest.approx(0.01, rel=0.05)
    tilt = rotations.to_euler(np.array([state.quaternion for state in states]))[:, :2].mean(axis=0)
    assert np.linalg.norm(tilt) == pytest.approx(0.05, abs=0.005)


def test_a_payload_adds_its_mass_once():
    physics = Physics(Conditions(payload=3))
    physics.reset(conditions=Conditions(payload=3))
    assert physics.model.body_subtreemass[0] - Physics().model.body_subtreemass[0] == pytest.approx(3)


def test_a_pushed_robot_slides_as_far_as_friction_allows():
    slides = []
    for friction in (0.05, 1.0):
        physics = Physics(Conditions(friction=friction, push=0.5, push_period=0.2))
        physics.drive(Command(body.DEFAULT_POSE))
        physics.step(0.38)
        slides.append(
            np.linalg.norm(kinematics.soles(kinematics.link_frames(physics.qpos)).mean(axis=0)[:2] - (0.04, 0))
        )
    assert slides[0] > 0.05
    assert slides[1] < slides[0] / 2


@pytest.mark.parametrize("bad", [{"delay": -0.01}, {"friction": float("nan")}, {"loss": 5}, {"push_period": 0}])
def test_impossible_conditions_are_refused_by_name(bad):
    with pytest.raises(PamorError, match=next(iter(bad))):
        Conditions(**bad)


def test_another_robot_or_a_missing_file_is_refused(tmp_path):
    pendulum = tmp_path / "pendulum.xml"
    pendulum.write_text('<mujoco><worldbody><body><joint/><geom size="1"/></body></worldbody></mujoco>')
    with pytest.raises(PamorError, match="29 joints"):
        g1_model(pendulum)
    with pytest.raises(PamorError, match="Cannot load"):
        g1_model(tmp_path / "absent.xml")


def test_the_accelerometer_feels_gravity_on_the_hoist_and_nothing_in_a_fall():
    physics = Physics()
    physics.support(True)
    physics.step(0.5)
    assert physics.state().acceleration == pytest.approx([0, 0, 9.81], abs=0.1)
    physics.reset(kinematics.STANDING + 2 * np.eye(36)[2])
    physics.step(0.1)
    assert physics.state().acceleration == pytest.approx([0, 0, 0], abs=0.1)
