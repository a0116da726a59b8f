"""Arms-only mode and the stream to SONIC, with injected time."""

import json

import mujoco
import numpy as np
import pytest
import zmq

from live import wait_until
from pamor_core.errors import PamorError
from pamor_core.robot import body, kinematics
from pamor_core.robot.states import State
from pamor_tracker.control.gravity import GravityTorques
from pamor_tracker.policies import sonic
from pamor_tracker.safety.checks import walking_problem
from pamor_tracker.safety.fsm_state import FsmState
from pamor_tracker.settings import TrackerSettings
from pamor_tracker.sim.physics import Conditions, Physics, g1_scene
from pamor_tracker.unitree import wire
from tracker_harness import SHOULDER, SHOULDER_COLUMN, Harness, standing, waving

ISAAC_ORDER = [0, 6, 12, 1, 7, 13, 2, 8, 14, 3, 9, 15, 22, 4, 10, 16, 23, 5, 11, 17, 24, 18, 25, 19, 26, 20, 27, 21, 28]


def weights(harness):
    return np.array([command.weight for command in harness.commands if command])


def test_the_arms_weight_fades_in_and_the_legs_are_never_commanded():
    harness = Harness(mode="arms_only").reach("passive")
    harness.run(0.5)
    assert not any(harness.commands)
    harness.request("stand")
    harness.run(1.2)
    harness.request("engage")
    poses = harness.run(3.0, waving)
    assert weights(harness)[0] == 0 and weights(harness)[-1] == 1 and np.abs(np.diff(weights(harness))).max() < 0.021
    assert poses[:, SHOULDER_COLUMN].min() < -1.4
    on_the_wire = wire.decode_command(wire.encode_command(harness.commands[-1], 5), arms=True).command
    assert not np.any([on_the_wire.q[body.LEGS], on_the_wire.kp[body.LEGS], on_the_wire.kd[body.LEGS]])
    assert (on_the_wire.weight, on_the_wire.kp[SHOULDER], on_the_wire.kd[SHOULDER]) == (1, 60, 1.5)


ENDINGS = {
    "damp": lambda harness: harness.request("damp"),
    "heat": lambda harness: harness.change(temperatures=np.full((body.JOINT_COUNT, 2), 90.0)),
    "lost state": lambda harness: setattr(harness, "tamper", lambda robot: None),
    "balance gone": lambda harness: setattr(harness.controller, "outside_fault", "Unitree's controller has let go"),
    "shutdown": lambda harness: harness.controller.shut_down(),
}


@pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)
def test_the_weight_fades_out_and_the_arms_never_go_limp(end):
    harness = Harness(mode="arms_only").reach("tracking")
    harness.run(2.0, waving)
    end(harness)
    poses = harness.run(3.0)
    assert harness.state in (State.DAMPING, State.FAULT) and harness.commands[-1] is None
    assert weights(harness)[-1] == 0 and np.abs(np.diff(weights(harness))).max() < 0.021
    assert all(command.kp[body.UPPER_BODY].all() for command in harness.commands if command)
    assert np.abs(np.diff(poses[:, SHOULDER_COLUMN])).max() < 0.08


def test_after_a_hang_the_weight_does_not_come_back():
    harness = Harness(mode="arms_only").reach("tracking")
    harness.controller.outside_fault = "The tracker hung"
    assert harness.step(period=1.5).weight == 0


def test_the_release_and_the_remote_but_for_its_stops_are_left_to_unitree():
    harness = Harness(mode="arms_only", hardware=True)
    with pytest.raises(PamorError, match="whole_body"):
        harness.request("release")
    harness.reach("tracking").press("B")
    harness.press("A")
    assert harness.state is State.HOLDING


def reaching(times):
    """Both arms rise to the front, with the wrists bent."""
    qpos = standing(times)
    for name, angle in {"shoulder_pitch": -1.4, "wrist_pitch": 0.6}.items():
        for side in ("left", "right"):
            qpos[:, body.ANGLES.start + body.INDEX[f"{side}_{name}"]] = angle * np.clip(times - 0.5, 0, 1)
    return qpos


@pytest.mark.parametrize(
    ("mode_machine", "hands", "missing"),
    [(5, "rubber", []), (5, "dex3", []), (6, "dex3", [13, 14]), (4, "rubber", [13, 14, 20, 21, 27, 28])],
    ids=["free waist", "Dex3", "locked waist", "23 DoF"],
)
def test_each_robot_holds_its_arms_out_without_sagging(mode_machine, hands, missing):
    harness = Harness(mode="arms_only", hardware=True, hands=hands, conditions=Conditions(mode_machine=mode_machine))
    codes = np.zeros(body.JOINT_COUNT, np.uint32)
    codes[missing] = 0x80000000  # a motor that is not there
    harness.change(motor_faults=codes)
    angles = harness.reach("tracking").run(2.5, reaching)[-1, body.ANGLES]
    expected = reaching(np.array([9.0]))[0, body.ANGLES]
    expected[missing] = 0
    assert harness.state is State.TRACKING and harness.controller.warning is None
    assert angles[body.UPPER_BODY] == pytest.approx(expected[body.UPPER_BODY], abs=0.015)  # 0.08 without the torques
    sent = wire.decode_command(wire.encode_command(harness.commands[-1], mode_machine), arms=True).command
    assert np.flatnonzero(sent.kp[body.UPPER_BODY] == 0).tolist() == [joint - 12 for joint in missing]
    assert not np.any([sent.kd[missing], sent.torque[missing]]) and sent.torque[SHOULDER] < -3


@pytest.mark.parametrize("hands", ["rubber", "dex3"])
def test_the_gravity_torques_are_mujocos(hands):
    physics, gravity = Physics(mjcf=g1_scene(hands)), GravityTorques(hands)
    for angles in np.random.default_rng(0).uniform(body.LOWER, body.UPPER, (20, body.JOINT_COUNT)):
        physics.data.qpos[body.ANGLES] = angles
        mujoco.mj_kinematics(physics.model, physics.data)
        mujoco.mj_comPos(physics.model, physics.data)
        mujoco.mj_rne(physics.model, physics.data, 0, torques := np.zeros(physics.model.nv))
        assert gravity(angles)[body.UPPER_BODY] == pytest.approx(torques[6:][body.UPPER_BODY], abs=0.1)


def test_unitrees_controller_walks_only_when_asked_to_and_in_500_or_501():
    asked = TrackerSettings(mode="arms_only", arms_only_walking=True)
    assert "arms_only_walking:=true" in walking_problem(FsmState(501), TrackerSettings(mode="arms_only"))
    states = [FsmState(number, mode) for number in (0, 1, 2, 3, 4, 500, 501, 706, 801, 802) for mode in (0, 1)]
    assert [fsm for fsm in states if not walking_problem(fsm, asked)] == [(500, 0), (500, 1), (501, 0), (501, 1)]
    assert [fsm for fsm in states if fsm.lends_arms and not fsm.walks] == [(4, 0), (4, 1), (801, 0), (802, 0)]


def read_pose_message(message):
    assert message[:4] == b"pose"
    header, offset, arrays = json.loads(message[4:1284].rstrip(b"\0")), 1284, {}
    assert (header["v"], header["endian"], header["count"]) == (1, "le", 1)
    for field in header["fields"]:
        values = np.frombuffer(message, {"f32": "<f4", "i64": "<i8"}[field["dtype"]], np.prod(field["shape"]), offset)
        arrays[field["name"]], offset = values.reshape(field["shape"]), offset + values.nbytes
    assert offset == len(message)
    return arrays


def streaming(send, **settings):
    control_mode = sonic.Sonic(send, lambda: harness.controller, lambda: harness.now)
    harness = Harness(mode="sonic", control_mode=control_mode, **settings)
    return harness


def test_sonic_is_streamed_one_continuous_motion_and_no_motor_is_commanded():
    messages = []
    harness = streaming(messages.append, heading=2.0).reach("tracking")
    harness.run(2.2, waving)
    harness.request("damp")
    harness.run(0.2)
    harness.request("stand")
    harness.run(0.7)
    harness.request("engage")
    harness.run(2.0, standing)
    assert not any(harness.commands)
    decoded = [read_pose_message(message) for message in messages]
    angles, speeds, quaternions = (
        np.array([each[name][0] for each in decoded]) for name in ("joint_pos", "joint_vel", "body_quat")
    )
    assert angles[0] == pytest.approx(body.DEFAULT_POSE[ISAAC_ORDER]) and angles[-1] == pytest.approx(
        angles[0], abs=1e-3
    )
    assert sonic.ISAAC_ORDER.tolist() == ISAAC_ORDER and angles[:, ISAAC_ORDER.index(SHOULDER)].min() < -1.2
    assert np.diff(angles, axis=0) * 50 == pytest.approx(speeds[1:], abs=1e-3) and np.abs(speeds).max() < 4
    assert np.abs(quaternions - [1, 0, 0, 0]).max() < 1e-6


def test_sonic_gets_ten_future_frames_that_come_true():
    messages = []
    harness = streaming(messages.append).reach("tracking")
    first = len(messages)
    harness.run(3.0, waving)
    last = len(messages)
    harness.request("damp")
    harness.run(0.5)
    decoded = [read_pose_message(message) for message in messages]
    for step, message in enumerate(decoded):  # or SONIC would start its playback again
        assert message["frame_index"].tolist() == list(range(step, step + 11))
    angles = np.array([message["joint_pos"] for message in decoded[first + 1 : last]])
    assert np.abs(angles[:-10, 10] - angles[:-10, 0]).max() > 0.4
    assert np.abs(angles[:-10, 10] - angles[10:, 0]).max() < 0.03 and harness.resets == 0


def test_every_frame_for_sonic_keeps_to_max_hand_speed_also_on_the_way_to_rest():
    messages = []
    harness = streaming(messages.append, max_hand_speed=0.7).reach("tracking")
    harness.run(2.0, waving)
    harness.request("damp")
    harness.run(0.5)
    qpos = np.tile(kinematics.STANDING, (len(messages), 11, 1))
    qpos[..., body.ANGLES.start + sonic.ISAAC_ORDER] = [read_pose_message(each)["joint_pos"] for each in messages]
    assert 0.35 < max(kinematics.hand_speeds(frames, 50).max() for frames in (*qpos, qpos[:, 0])) < 0.45


def test_the_sonic_stream_reaches_a_zeromq_subscriber(tmp_path):
    address = f"ipc://{tmp_path}/s"
    harness = streaming(sonic.open_stream(address)).reach("standing")
    with zmq.Context() as context, context.socket(zmq.SUB) as subscriber:
        subscriber.subscribe(b"pose")
        subscriber.connect(address)
        wait_until(lambda: harness.step() or subscriber.poll(0))
        (message,) = subscriber.recv_multipart()
    assert read_pose_message(message)["joint_pos"].shape[1] == body.JOINT_COUNT
    with pytest.raises(PamorError, match="Cannot offer"):
        sonic.open_stream("nowhere")
