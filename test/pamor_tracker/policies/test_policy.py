import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion
from pamor_core.robot import body, kinematics, rotations
from pamor_offline.evaluation.following import target_noise
from pamor_offline.evaluation.ground import straying
from pamor_offline.simulation.simulate import simulate
from pamor_tracker.control.robot import RobotState
from pamor_tracker.policies import twist2
from pamor_tracker.policies.distilled.policy import Observer
from pamor_tracker.policies.policy import Reference, load_policy
from pamor_tracker.sim.physics import Conditions, Physics
from teachers import linear_teacher
from tracker_harness import Harness, waving

RELEASED = Path(__file__).parents[2] / "released"


def situation(rng, heading=0.0):
    def attitude():
        return rotations.from_euler(rng.normal(0, 0.1, 3) + np.array([0, 0, heading]))

    def near(values):
        return values + rng.normal(0, 0.1, len(values))

    state = RobotState(attitude(), near(np.zeros(3)), near(body.DEFAULT_POSE), near(np.zeros(29)))
    qpos = np.concatenate([near(kinematics.STANDING[:3]), attitude(), near(body.DEFAULT_POSE)])
    return state, Reference(qpos, near(np.zeros(3)), near(np.zeros(3)), near(np.zeros(29)))


def test_reference_velocities_are_in_the_pelvis_frame():
    attitude, spin, velocity = Rotation.random(random_state=0), np.array([0.5, -1, 2]), np.array([1, 0.2, -0.1])
    before = attitude * Rotation.from_rotvec(-0.02 * spin)
    previous = np.r_[0, 0, 0, np.roll(before.as_quat(), 1), np.zeros(29)]
    qpos = np.r_[0.02 * attitude.apply(velocity), -np.roll(attitude.as_quat(), 1), np.full(29, 0.06)]
    reference = Reference.between(previous, qpos)
    np.testing.assert_allclose(reference.velocity, velocity)
    np.testing.assert_allclose(reference.angular_velocity, spin, rtol=1e-3)
    np.testing.assert_allclose(reference.dq, 3)


@pytest.mark.parametrize("heading", [1.0, np.pi, -2.5])
def test_targets_depend_on_neither_heading_nor_what_came_before_a_reset(heading):
    policy, targets = load_policy(), []
    for turned in (0.0, heading):
        rng = np.random.default_rng(0)
        policy.reset()
        targets.append([policy.step(*situation(rng, turned)) for _ in range(12)])
    np.testing.assert_allclose(*targets, atol=1e-4)


def test_the_inputs_are_the_ones_that_every_distilled_tracker_was_trained_on():
    rng, observer, frames, speeds = np.random.default_rng(0), Observer(), [], []
    for _ in range(14):
        state, reference = situation(rng)
        wanted, actual = rotations.to_euler(reference.qpos[3:7]), rotations.to_euler(state.quaternion)
        pose, effort = reference.qpos[7:], (observer.previous - state.q) * bool(frames)
        sensed = np.r_[actual[:2], state.gyro, state.q[:15], state.dq[:15], effort[:15]]
        frame = np.r_[sensed, reference.velocity, pose[:12]]
        frames, speeds = [frame, *(frames or [frame] * 9)], [reference.dq, *(speeds or [reference.dq] * 2)]
        root = np.r_[reference.qpos[2], wanted[:2], reference.velocity, reference.angular_velocity]
        errors = np.r_[pose - state.q, wanted[:2] - actual[:2], np.clip(rotations.wrap(wanted[2] - actual[2]), -1, 1)]
        changes = np.ravel([frames[lag] - frame for lag in (1, 2, 3, 5, 9)])
        expected = np.r_[root, pose, speeds[0], speeds[0] - speeds[2]], np.r_[sensed, errors, changes]
        for found, each in zip(observer.observe(state, reference), expected, strict=True):
            np.testing.assert_allclose(found, each, atol=1e-5)
        observer.previous[:] = rng.normal(size=29)


@pytest.mark.parametrize("release", ["tracker.onnx", "tracker_e2f529a.onnx"])
def test_a_model_of_either_release_takes_over_from_the_hoist_waves_and_stands_a_push(release):
    harness = Harness(load_policy(model=RELEASED / release), conditions=Conditions(noise=1.0, delay=0.02)).reach(
        "tracking"
    )
    harness.run(2, waving)
    harness.twin.physics.push(0.6)
    harness.run(3)
    harness.assert_standing_alone()


def test_the_policy_hardly_favours_a_side():
    def mirrored(reference):
        qpos = np.r_[reference.qpos[:7] * (1, -1, 1, 1, -1, 1, -1), body.mirrored(reference.qpos[7:])]
        rates = reference.velocity * (1, -1, 1), reference.angular_velocity * (-1, 1, -1), body.mirrored(reference.dq)
        return Reference(qpos, *rates, tuple(map(mirrored, reference.future)))

    rng, policy, twin = np.random.default_rng(0), load_policy(), load_policy()
    for _ in range(12):
        state, reference = situation(rng)
        reference.future = situation(rng)[1], situation(rng)[1]
        joints = body.mirrored(state.q), body.mirrored(state.dq)
        image = twin.step(
            RobotState(state.quaternion * (1, -1, 1, -1), state.gyro * (-1, 1, -1), *joints), mirrored(reference)
        )
        np.testing.assert_allclose(policy.step(state, reference)[:15], body.mirrored(image)[:15], atol=0.12)


def test_the_legs_prepare_for_the_future_and_the_arms_wait_for_it():
    state, stand = Physics().state(), Reference.still(kinematics.STANDING)
    lifted = Reference.still(kinematics.STANDING + 0.5 * np.eye(36)[[7 + 3, 7 + 15]].sum(axis=0))
    change = load_policy().step(state, replace(stand, future=(lifted, lifted))) - load_policy().step(state, stand)
    assert np.abs(change[body.LEGS]).max() > 0.05 and not change[body.ARMS].any()


def test_sensor_noise_hardly_reaches_the_motors():
    assert 0.001 < target_noise(load_policy(), seed=0, seconds=4) < 0.02


@pytest.mark.parametrize(
    "conditions",
    [*(Conditions(slope=0.087, uphill=way) for way in (0, 1.57, 3.14, -1)), Conditions(mat=0.03)],
    ids=["uphill", "across", "downhill", "aslant", "mat"],
)
def test_the_robot_waves_on_the_spot(conditions):
    run = simulate(Motion(waving(np.arange(100) / 20), 20), conditions)
    settled = Motion(run.motion.qpos[20:], 20)  # set down on a slope, it may shuffle once
    assert not run.fell and straying(run.motion) < 0.05 and straying(settled) < 0.015


def test_twist2_gets_its_inputs_in_its_published_order(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    weights = rng.normal(0, 0.01, (1432, 29))
    policy = load_policy("twist2", linear_teacher(tmp_path, monkeypatch, weights))
    frames, output = [], np.zeros(29)
    for _ in range(13):
        state, reference = situation(rng)
        wanted, actual = rotations.to_euler(reference.qpos[3:7]), rotations.to_euler(state.quaternion)
        yaw_rate = reference.angular_velocity[2] + np.clip(2 * (wanted[2] - actual[2]), -1, 1)
        command = np.r_[reference.velocity[:2], reference.qpos[2], wanted[:2], yaw_rate, reference.qpos[7:]]
        speeds = 0.05 * state.dq
        speeds[[4, 5, 10, 11]] = 0
        frame = np.r_[command, 0.25 * state.gyro, actual[:2], state.q - body.DEFAULT_POSE, speeds, output]
        frames = frames or [frame] * 10
        output = np.concatenate([frame, *frames[-10:], command]) @ weights
        frames.append(frame)
        np.testing.assert_allclose(policy.step(state, reference), body.DEFAULT_POSE + 0.5 * output, atol=1e-5)


def test_any_other_file_is_refused_as_twist2(tmp_path):
    other = tmp_path / "twist2_1017_20k.onnx"
    other.write_bytes(b"another checkpoint")
    with pytest.raises(PamorError, match=f"{hashlib.sha256(b'another checkpoint').hexdigest()}, not {twist2.SHA256}"):
        load_policy("twist2", other)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("twist2",), "name your copy"),
        (("twist2", "absent.onnx"), "no TWIST2 file"),
        (("pamor", "absent.onnx"), "no model file"),
        (("sonic",), "pamor, twist2"),
    ],
)
def test_a_policy_that_cannot_be_had_says_why(arguments, message):
    with pytest.raises(PamorError, match=message):
        load_policy(*arguments)
