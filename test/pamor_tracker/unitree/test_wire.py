"""Our encoding against Unitree's Python SDK, and the checks before any torque."""

import time
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from unitree_sdk2py.idl.default import unitree_hg_msg_dds__LowCmd_, unitree_hg_msg_dds__LowState_
from unitree_sdk2py.idl.unitree_hg.msg.dds_ import LowCmd_, LowState_
from unitree_sdk2py.utils.crc import CRC

from pamor_core.errors import PamorError
from pamor_core.robot import body, kinematics
from pamor_tracker.control.arm_command import ArmCommand
from pamor_tracker.control.robot import Command, RobotState
from pamor_tracker.safety import checks, health
from pamor_tracker.safety.fsm_state import FsmState
from pamor_tracker.settings import TrackerSettings, check_ros_domain
from pamor_tracker.sim.physics import Physics
from pamor_tracker.unitree import dds, wire

REST = RobotState(np.array([1.0, 0, 0, 0]), np.zeros(3), body.DEFAULT_POSE, np.zeros(body.JOINT_COUNT))


@pytest.mark.parametrize("weight", [None, 0.25])
def test_a_command_has_the_sdks_bytes_and_crc(weight):
    q, kp, kd, torque = np.random.default_rng(0).uniform(-3, 100, (4, body.JOINT_COUNT))
    message = unitree_hg_msg_dds__LowCmd_()
    message.mode_machine, message.motor_cmd[29].q = 11, weight or 0.0
    for joint in range(12 if weight else 0, 29):
        motor = message.motor_cmd[joint]
        motor.mode, motor.q, motor.kp, motor.kd = 1, q[joint], kp[joint], kd[joint]
        motor.tau = torque[joint] if weight else 0.0
    message.crc = CRC().Crc(message)
    command = ArmCommand(q, kp, kd, weight, torque) if weight else Command(q, kp, kd)
    assert wire.encode_command(command, 11) == message.serialize()


def sdk_state(rng):
    message = unitree_hg_msg_dds__LowState_()
    message.version, message.mode_machine, message.tick = [7, 9], 15, int(rng.integers(2**32))
    imu = message.imu_state
    imu.quaternion, imu.gyroscope, imu.temperature = rng.normal(size=4).tolist(), rng.normal(size=3).tolist(), -3
    for motor in message.motor_state:
        motor.mode, motor.motorstate = int(rng.integers(256)), int(rng.integers(2**32))
        motor.q, motor.dq, motor.ddq, motor.tau_est, motor.vol = rng.normal(size=5).tolist()
        motor.temperature = rng.integers(-20, 130, 2).tolist()
    message.wireless_remote = rng.bytes(40)
    message.crc = CRC().Crc(message)
    return message


@pytest.mark.parametrize("seed", range(3))
def test_a_state_from_the_sdk_is_read_whole_and_written_back(seed):
    message = sdk_state(np.random.default_rng(seed))
    robot = wire.decode_state(message.serialize())
    echo = LowState_.deserialize(wire.encode_state(replace(robot, quaternion=REST.quaternion)))
    assert echo.crc == CRC().Crc(echo) and robot.quaternion == pytest.approx(message.imu_state.quaternion)
    for each in (message, echo):
        assert (robot.tick, robot.mode_machine, robot.remote) == (each.tick, 15, bytes(each.wireless_remote))
        assert robot.gyro == pytest.approx(each.imu_state.gyroscope)
        motors = [(m.q, m.dq, m.tau_est, *m.temperature, m.motorstate) for m in each.motor_state[:29]]
        ours = np.column_stack([robot.q, robot.dq, robot.torque, robot.temperatures, robot.motor_faults])
        assert ours == pytest.approx(np.array(motors))


def test_a_damaged_state_is_refused_and_a_missing_crc_passes_only_in_simulation():
    message = sdk_state(np.random.default_rng(0))
    data = message.serialize()
    for damaged in (b"", data[:-4], b"\0\0" + data[2:], data[:500] + bytes([data[500] ^ 1]) + data[501:]):
        with pytest.raises(wire.CorruptMessage):
            wire.decode_state(damaged, crc_optional=True)
    message.crc = 0
    assert wire.decode_state(message.serialize(), crc_optional=True).tick == message.tick
    with pytest.raises(wire.CorruptMessage, match="CRC"):
        wire.decode_state(message.serialize())


def test_orientation_is_wxyz_through_a_full_turn_while_tilted():
    physics = Physics()
    for yaw in np.linspace(-np.pi, np.pi, 13):
        truth = Rotation.from_euler("xyz", [0.3, -0.4, yaw])
        physics.reset(np.r_[0, 0, 1, np.roll(truth.as_quat(), 1), kinematics.STANDING[body.ANGLES]])
        data = wire.encode_state(physics.state())
        imu = LowState_.deserialize(data).imu_state
        for seen in (Rotation.from_quat(np.roll(imu.quaternion, -1)), Rotation.from_euler("xyz", imu.rpy)):
            assert (seen * truth.inv()).magnitude() < 1e-5
        assert wire.decode_state(data).acceleration == pytest.approx(imu.accelerometer)
        assert truth.apply(imu.accelerometer) == pytest.approx([0, 0, 9.81], abs=1e-4)
        assert health.tilt(wire.decode_state(data).quaternion) == pytest.approx(
            np.arccos(truth.as_matrix()[2, 2]), abs=1e-5
        )


def test_the_link_refuses_wrong_type_ids_and_a_missing_interface(monkeypatch):
    with pytest.raises(PamorError, match=r"no network interface 'absent0'.* has .*lo"):
        dds.Bus(30, "absent0")
    dds.check_type_ids()
    monkeypatch.setitem(dds.TYPE_IDS, LowCmd_, "00")
    with pytest.raises(PamorError, match="type id of LowCmd_ is 42b0283aa7e1bb592ec898a0dbed"):
        dds.Bus(30, "lo")


SOUND = checks.NetworkSurvey(REST, state_rate=50.0, controller="", fsm=FsmState(501))
FAILURES = {
    "silence": ({"robot": None}, "whole_body", "rt/lowstate, DDS domain 0, interface eth7"),
    "slow": ({"state_rate": 20.0}, "whole_body", "20 Hz, under 40"),
    "CRC": (
        {"robot": None, "corrupt_share": 1.0, "corruption": "a bad CRC"},
        "whole_body",
        "100% of states have a bad CRC",
    ),
    "booting": ({"robot": replace(REST, tick=0)}, "whole_body", "tick is 0"),
    "locked waist": ({"robot": replace(REST, mode_machine=6)}, "whole_body", "waist is locked"),
    "23 joints": ({"robot": replace(REST, mode_machine=4)}, "sonic", "23-DoF"),
    "unknown robot": ({"robot": replace(REST, mode_machine=99)}, "whole_body", "unknown kind"),
    "built-in active": ({"controller": "ai"}, "whole_body", "Hoist the robot, then call tracker/release"),
    "built-in silent": ({"controller": None}, "whole_body", "does not answer"),
    "built-in needed": ({}, "arms_only", "arms-only mode needs it"),
    "built-in damped": ({"controller": "ai", "fsm": FsmState(1)}, "arms_only", "Press L2+Up"),
    "FSM unknown": ({"controller": "ai", "fsm": None}, "arms_only", "needs motion control 8.2"),
    "competition": ({"competing_topic": "rt/lowcmd"}, "whole_body", "Another program publishes rt/lowcmd. Stop it"),
}


@pytest.mark.parametrize(("change", "mode", "message"), FAILURES.values(), ids=FAILURES)
def test_each_check_fails_alone_and_says_what_to_do(change, mode, message):
    settings = TrackerSettings(interface="eth7", mode=mode)
    (failure,) = (check for check in checks.robot_checks(replace(SOUND, **change), settings) if not check.passed)
    assert message in failure.message
    mended = replace(SOUND, controller="ai" if mode == "arms_only" else "")
    assert all(check.passed for check in checks.robot_checks(mended, settings))


def test_ros_must_keep_off_the_robots_domain():
    check_ros_domain({"ROS_DOMAIN_ID": "42"}, dds_domain=0, hardware=True)
    check_ros_domain({}, dds_domain=1, hardware=False)
    for domain, value in ((0, None), (0, ""), (0, "00"), (5, "0"), (5, "5")):
        with pytest.raises(PamorError, match="export ROS_DOMAIN_ID=7"):
            check_ros_domain({} if value is None else {"ROS_DOMAIN_ID": value}, domain, hardware=True)


def test_a_slow_or_missing_policy_is_refused(tmp_path):
    class Slow:
        def reset(self):
            pass

        def step(self, state, reference):
            until = time.thread_time() + 0.012
            while time.thread_time() < until:
                pass

    with pytest.raises(PamorError, match="must take under 10"):
        checks.check_speed(Slow())
    (tmp_path / "other.onnx").write_bytes(b"not TWIST2")
    with pytest.raises(PamorError, match="SHA-256"):
        checks.checked_policy(TrackerSettings(twist2=str(tmp_path / "other.onnx")))
    with pytest.raises(PamorError, match="no model file"):
        checks.checked_policy(TrackerSettings(policy=str(tmp_path / "absent.onnx")))
