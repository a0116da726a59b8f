"""The tracker, its watchdog and the twin as processes, watched from ROS and, through Unitree's SDK, from the wire."""

import itertools
import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
import pytest
from cyclonedds.builtin import BuiltinDataReader, BuiltinTopicDcpsPublication
from cyclonedds.core import Policy, Qos
from cyclonedds.domain import DomainParticipant
from cyclonedds.sub import DataReader
from cyclonedds.topic import Topic
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from rclpy.serialization import serialize_message
from std_srvs.srv import Trigger
from trajectory_msgs.msg import JointTrajectory
from unitree_sdk2py.idl.default import unitree_hg_msg_dds__BmsState_
from unitree_sdk2py.idl.unitree_hg.msg.dds_ import LowCmd_
from unitree_sdk2py.utils.crc import CRC

from live import wait_until
from pamor_core.errors import PamorError
from pamor_core.io.files import atomic_path
from pamor_core.motion.window import Window
from pamor_core.robot import body
from pamor_core.ros import topics
from pamor_offline.formats.flight import read_flight
from pamor_tracker.control.controller import Controller
from pamor_tracker.control.modes import WholeBody
from pamor_tracker.control.remote import Remote
from pamor_tracker.control.robot import RobotState
from pamor_tracker.policies.policy import load_policy
from pamor_tracker.reference.playout import HOLD_OFF
from pamor_tracker.ros.output import never_blocking
from pamor_tracker.runtime.doctor import arm_service_check
from pamor_tracker.safety.checks import balance_check
from pamor_tracker.safety.fsm_state import FsmState
from pamor_tracker.safety.gate import ZERO_TORQUE
from pamor_tracker.settings import TrackerSettings
from pamor_tracker.unitree import dds, wire
from pamor_tracker.unitree.loco import LocoClient, LocoServer
from pamor_tracker.unitree.services import ServicesClient
from pamor_tracker.unitree.switcher import SwitcherServer
from tracker_harness import SHOULDER, is_damping, standing, waving, window_of

TRACKER, TWIN, WATCHDOG = "pamor_tracker.ros.node", "pamor_tracker.sim.node", "pamor_tracker.runtime.watchdog"
PATIENT = {
    "state_timeout": 2.0,
    "overrun_seconds": 60.0,
    "watchdog_timeout": 2.0,
    "gap_seconds": 2.0,
}  # for a busy machine


class Stage:
    """One robot's DDS domain, and ROS."""

    def __init__(self, live, domain, topic=dds.LOWCMD):
        self.live, self.domain, self.probe = live, domain, live.probe()
        self.states, self.joints = self.probe.listen(topics.TRACKER_STATE), self.probe.listen(topics.JOINT_STATES)
        self.resets, self.diagnostics = self.probe.listen(topics.TRACKER_RESETS), self.probe.listen(topics.DIAGNOSTICS)
        self.windows = topics.WINDOW.publisher(self.probe.node)
        self.bus, self._topic = dds.Bus(domain, "lo"), topic
        self._reader, self._commands = self.bus.reader(topic, depth=2000), []

    def tracker(self, **parameters):
        self.states.clear()
        return self.live.node(
            TRACKER,
            **{"interface": "lo", "dds_domain": self.domain, "recordings": self.live.folder, "require_remote": False}
            | PATIENT
            | parameters,
        )

    def twin(self, **parameters):
        return self.live.node(TWIN, dds_domain=self.domain, **parameters)

    @property
    def commands(self):
        self._commands += [
            wire.decode_command(data, self._topic == dds.ARM_SDK).command for data in self._reader.take()
        ]
        return self._commands

    def statuses(self, node):
        return [status for message in self.diagnostics for status in message.status if status.name == f"/pamor/{node}"]

    def set_rope(self, length):
        request = SetParameters.Request(parameters=[Parameter("rope_length", value=length).to_parameter_msg()])
        assert self.probe.call("g1_sim/set_parameters", SetParameters, request).results[0].successful

    def reach(self, state):
        wait_until(lambda: self.states and self.states[-1].data == state, what=state)

    def hear(self, words):
        first = len(self.statuses("tracker"))
        wait_until(lambda: any(words in status.message for status in self.statuses("tracker")[first:]), what=words)

    def ask(self, request, then):
        wait_until(lambda: self.probe.call(f"tracker/{request}").success, what=request)
        self.reach(then)

    def wave(self, until):
        """Stream windows from a clock that is five minutes ahead."""
        wait_until(self.windows.get_subscription_count)
        start, clock = time.monotonic(), time.time() + 300
        self.joints.clear()
        while not (self.joints and self.joints[-1].position[SHOULDER] < -1.0 and until()):
            assert time.monotonic() - start < 30
            self.windows.publish(topics.window_message(window_of(waving, time.monotonic() - start, clock)))
            time.sleep(0.1)

    def glide(self, until):
        """Stream a root that moves over standing legs, which asks Unitree's controller to walk."""

        def gliding(times):
            return standing(times) + np.outer(np.maximum(times - 0.5, 0), 0.2 * np.eye(36)[0])

        start = time.monotonic()
        while not until():
            assert time.monotonic() - start < 30
            self.windows.publish(topics.window_message(window_of(gliding, time.monotonic() - start)))
            time.sleep(0.1)


def assert_replays_offline(flight):
    """The node's inputs give the same commands in the plain controller, which is what offline runs use."""
    state, command, window = (flight.channels[name] for name in ("state", "command", "window"))
    controller = Controller(TrackerSettings(hardware=False, auto_engage=True, **PATIENT), WholeBody(load_policy()))
    readings = zip(
        *(state[field] for field in ("time", "quaternion", "gyro", "q", "dq", "torque", "tick")), strict=True
    )
    robots = {when: RobotState(*sensors, tick=int(tick)) for when, *sensors, tick in readings}
    windows = list(zip(window["time"], map(Window, window["stamp"], window["qpos"]), strict=True))
    admitted = max(when for when in robots if when < command["time"][0])
    controller.step(admitted, robots[admitted])
    controller.admit()
    for when, targets in zip(command["time"], command["q"], strict=True):
        while windows and windows[0][0] < when:
            arrived, each = windows.pop(0)
            with suppress(PamorError):
                controller.receive(each, arrived)
        assert controller.step(when, robots.get(when)).q == pytest.approx(targets, abs=2e-3)
    assert command["q"][:, SHOULDER].min() < -1


def test_the_simulated_robot_starts_in_any_order_and_survives_a_killed_tracker(live):
    stage = Stage(live, domain=31)
    tracker = stage.tracker(hardware=False, auto_engage=True)
    stage.hear("No state on rt/lowstate, DDS domain 31, interface lo")
    stage.twin()
    executed, poses = stage.probe.listen(topics.AFFECT_EXECUTED), stage.probe.listen(topics.SIM_POSE)
    stage.reach("tracking")
    stage.wave(until=lambda: executed)
    assert tuple(stage.joints[-1].name) == body.JOINT_NAMES and poses[-1].pose.position.z > 0.7
    assert stage.resets[-1].data == 0

    recorder = stage.probe.node.create_client(Trigger, "tracker/record")
    wait_until(recorder.service_is_ready)
    saved, meanwhile = (recorder.call_async(Trigger.Request()) for _ in range(2))
    wait_until(lambda: saved.done() and meanwhile.done())
    assert "being written" in meanwhile.result().message  # so the node went on while it wrote
    assert_replays_offline(read_flight(Path(saved.result().message)))

    wait_until(lambda: stage.resets[-1].data == 1 and abs(stage.joints[-1].position[SHOULDER]) < 0.2)
    time.sleep(HOLD_OFF)
    stage.wave(until=lambda: True)
    stage.windows.publish(JointTrajectory())
    stage.hear("must name each joint")
    wait_until(lambda: stage.resets[-1].data == 2 and abs(stage.joints[-1].position[SHOULDER]) < 0.2)

    values = {pair.key: pair.value for pair in stage.statuses("tracker")[-1].values}
    assert values["state"] == "tracking" and float(values["period_p50_ms"]) > float(values["latency_p50_ms"]) > 0

    (watchdog,) = psutil.Process(tracker.pid).children()
    assert stage.commands[-1].kp.all()
    tracker.end()  # with its whole process group
    wait_until(lambda: is_damping(stage.commands[-1]))
    wait_until(lambda: not watchdog.is_running() or watchdog.status() == psutil.STATUS_ZOMBIE)

    tracker = stage.tracker(hardware=False, auto_engage=True)
    stage.reach("tracking")
    time.sleep(0.5)
    (watchdog,) = psutil.Process(tracker.pid).children()
    stage.joints.clear()
    tracker.send_signal(signal.SIGTSTP)
    tracker.send_signal(signal.SIGTERM)
    assert tracker.wait(60) == 0 and not watchdog.is_running()
    assert [message.data for message in stage.states[-3:]] == ["tracking", "holding", "damping"]
    knees = [message.position[body.INDEX["left_knee"]] for message in stage.joints]
    assert knees[0] < 0.7 and knees[-20] > 1.3 and is_damping(stage.commands[-1])


def test_a_flood_of_windows_starves_neither_the_services_nor_the_joint_states(live):
    stage, over = Stage(live, domain=30), threading.Event()
    stage.twin(), stage.tracker(hardware=False, auto_engage=True)
    stage.reach("tracking")
    window = serialize_message(topics.window_message(window_of(waving, 0.0, time.time())))

    def flood():
        while not over.wait(0.0002):
            stage.windows.publish(window)

    threading.Thread(target=flood, daemon=True).start()
    try:
        wait_until(lambda: stage.resets and stage.resets[-1].data > 0)  # a stream that stands still runs out
        stage.joints.clear()
        wait_until(lambda: len(stage.joints) > 50)
        stage.ask("damp", then="damping")
    finally:
        over.set()


FAULTY_TRACKER = """
import time
from pamor_core.ros import topics
from pamor_tracker.ros import node
topics.read_window = lambda message: time.sleep(600) if message.joint_names else 1 / 0
node.main()
"""


def test_neither_an_exception_nor_a_blocked_thread_on_the_ros_side_drops_the_robot(live):
    stage, parameters = Stage(live, domain=44), {"hardware": False, "auto_engage": True, "dds_domain": 44, **PATIENT}
    stage.twin()
    arguments = [word for name, value in parameters.items() for word in ("-p", f"{name}:={json.dumps(value)}")]
    tracker = live.start(sys.executable, "-c", FAULTY_TRACKER, "--ros-args", *arguments)
    stage.reach("tracking")
    first = len(stage.commands)
    wait_until(lambda: stage.states[-1].data == "holding" or stage.windows.publish(JointTrajectory()))
    wait_until(lambda: "ZeroDivisionError" in tracker.output)
    stage.ask("engage", then="tracking")
    stage.windows.publish(JointTrajectory(joint_names=["block"]))
    blocked = len(stage.commands)
    wait_until(lambda: len(stage.commands) > blocked + 150)
    assert all(command.kp.all() for command in stage.commands[first:])
    tracker.send_signal(signal.SIGTERM)
    wait_until(lambda: is_damping(stage.commands[-1]))
    assert tracker.wait(60) == 0


def test_a_second_tracker_is_refused_even_if_the_first_cannot_be_heard(live):
    first = live.node(TRACKER, hardware=False, dds_domain=36)
    wait_until(lambda: "waiting" in first.output)
    first.send_signal(signal.SIGSTOP)
    second = live.node(TRACKER, hardware=False, dds_domain=39)
    assert second.wait(60) == 2 and "Another tracker is running in the namespace /pamor" in second.output
    launcher = live.pamor("launch", "sim")
    assert launcher.wait(60) == 2 and launcher.output.startswith("pamor: Another tracker is running in /pamor")
    elsewhere = live.node(TRACKER, namespace="/other", hardware=False, dds_domain=39)
    wait_until(lambda: "waiting" in elsewhere.output)


def test_a_tracker_that_holds_no_claim_here_is_found_by_its_messages(live):
    remote = live.probe().node
    topics.TRACKER_STATE.publisher(remote)
    diagnostics = topics.DIAGNOSTICS.publisher(remote)
    remote.create_timer(
        0.1, lambda: diagnostics.publish(DiagnosticArray(status=[DiagnosticStatus(name="/pamor/tracker")]))
    )
    second = live.node(TRACKER, interface="lo", dds_domain=39)
    assert second.wait(60) == 2 and "Another tracker is running" in second.output


def test_a_twin_that_is_stopped_with_its_tracker_stays_until_the_robot_is_down(live):
    stage = Stage(live, domain=38)
    nodes = stage.twin(), stage.tracker(hardware=False, auto_engage=True)
    stage.reach("tracking")
    for node in nodes:
        node.send_signal(signal.SIGINT)
    assert [node.wait(60) for node in nodes] == [0, 0]
    assert [state.data for state in stage.states[-2:]] == ["holding", "damping"]
    assert "fault" not in nodes[1].output


def test_the_hardware_start_up_and_the_faults_of_the_link(live):
    stage = Stage(live, domain=32)
    twin = stage.twin(builtin_controller=True, rope_length=0.0)
    tracker = stage.tracker()
    stage.hear("Unitree's controller 'ai' is active")
    limits = {pair.key: pair.value for pair in stage.statuses("tracker")[-1].values}
    assert (limits["max_speed"], limits["max_hand_speed"]) == ("0.5", "1.5")  # as under `launch g1`
    doctor = live.pamor("doctor", "--interface", "lo", "--dds-domain", 32, "--seconds", 2)
    assert doctor.wait(60) == 1
    assert [line.split()[1] for line in doctor.output.splitlines() if line.startswith("FAIL")] == ["built-in"]
    stage.hear("Unitree's controller 'ai' is active")
    assert not stage.probe.call("tracker/stand").success and not stage.commands

    stage.ask("release", then="passive")
    wait_until(lambda: len(stage.commands) > 25)
    assert not any(command.kp.any() or command.kd.any() for command in stage.commands)
    stage.ask("stand", then="ready")
    assert not stage.probe.call("tracker/engage").success  # in the air
    stage.set_rope(1.3)
    stage.ask("engage", then="tracking")

    (watchdog,) = psutil.Process(tracker.pid).children()
    watchdog.kill()
    (restarted,) = wait_until(lambda: [each for each in psutil.Process(tracker.pid).children() if each != watchdog])
    wait_until(lambda: WATCHDOG in restarted.cmdline())  # suspended before its exec, it would block the tracker's Popen
    restarted.suspend()  # before it is ready
    stage.hear("watchdog is not running")
    assert stage.states[-1].data == "tracking" and stage.probe.call("tracker/hold").success
    assert "watchdog is not running" in stage.probe.call("tracker/engage").message
    restarted.resume()
    stage.ask("engage", then="tracking")

    other, own = stage.bus.writer(dds.LOWCMD), wire.encode_command(stage.commands[-1], 5)
    other.write(own)  # one stray command, which the robot survives
    wait_until(lambda: stage.states[-1].data != "tracking" or other.write(own) or time.sleep(0.3))
    assert stage.states[-1].data == "holding" and stage.commands[-1].kp.all()
    stage.ask("engage", then="tracking")

    tracker.send_signal(signal.SIGSTOP)
    wait_until(lambda: is_damping(stage.commands[-1]))
    first = len(stage.commands)
    stage.set_rope(-1.0)
    tracker.send_signal(signal.SIGCONT)
    stage.hear("The tracker hung")
    wait_until(lambda: list(live.folder.glob("*-fault.mcap")))
    stage.ask("reset", then="damping")
    assert sum(not is_damping(command) for command in stage.commands[first:]) <= 1  # one may have been on its way

    stage.ask("stand", then="standing")
    wait_until(lambda: other.write(wire.encode_command(ZERO_TORQUE, 5)) or stage.states[-1].data == "fault")
    stage.hear("Another program publishes rt/lowcmd")
    assert is_damping(stage.commands[-1])
    stage.ask("reset", then="damping")

    stage.ask("stand", then="standing")
    twin.kill()
    stage.hear("state is lost")
    assert is_damping(stage.commands[-1])
    assert "state is lost" in stage.probe.call("tracker/reset").message


def test_arms_only_mode_never_has_a_lowcmd_writer_and_its_watchdog_fades(live):
    stage = Stage(live, domain=33, topic=dds.ARM_SDK)
    participant = DomainParticipant(33)
    writers = BuiltinDataReader(participant, BuiltinTopicDcpsPublication)
    stage.twin(fixed_base=True, mode_machine=6, hands="dex3")
    tracker = stage.tracker(mode="arms_only", hands="dex3")
    stage.reach("passive")
    assert not stage.commands and not stage.probe.node.count_publishers(f"/pamor/{topics.REMOTE.name}")
    stage.ask("stand", then="ready")
    stage.ask("engage", then="tracking")
    stage.wave(until=lambda: True)
    written = [writer.topic_name for writer in writers.take(100) if hasattr(writer, "topic_name")]
    assert written.count(dds.ARM_SDK) == 2 and dds.LOWCMD not in written
    first = len(stage.commands)
    tracker.kill()
    wait_until(lambda: stage.commands[-1].weight == 0)
    weights = [command.weight for command in stage.commands[first:]]
    assert weights == sorted(weights, reverse=True) and len(set(weights)) > 10


class Puppet:
    """A robot whose state, battery and built-in controller a test sets."""

    def __init__(self, live, bus, builtin_active):
        self.robot = RobotState(np.array([1.0, 0, 0, 0]), np.zeros(3), body.DEFAULT_POSE, np.zeros(body.JOINT_COUNT))
        self.battery = unitree_hg_msg_dds__BmsState_()
        self.battery.soc = 80
        self.switcher, ending = SwitcherServer(bus, builtin_active), threading.Event()
        self.loco = LocoServer(bus, 501)
        states, batteries = bus.writer(dds.LOWSTATE), bus.writer(dds.BATTERY)

        def run():
            for tick in itertools.count(1):
                states.write(wire.encode_state(replace(self.robot, tick=tick)))
                if tick % 10 == 0:
                    batteries.write(self.battery)
                    self.switcher.poll()
                    self.loco.poll()
                if ending.wait(0.01):
                    return

        thread = threading.Thread(target=run)
        thread.start()
        live.callback(thread.join)
        live.callback(ending.set)

    def change(self, **fields):
        self.robot = replace(self.robot, **fields)


def test_a_locked_waist_is_never_released_and_the_remote_and_battery_reach_ros(live):
    stage = Stage(live, domain=34)
    participant = DomainParticipant(34)
    through_the_sdk = DataReader(participant, Topic(participant, dds.LOWCMD, LowCmd_), Qos(Policy.History.KeepLast(1)))
    puppet = Puppet(live, stage.bus, builtin_active=True)
    puppet.change(mode_machine=6)
    stage.tracker()
    stage.hear("waist is locked")
    assert "waist is locked" in stage.probe.call("tracker/release").message
    assert puppet.switcher.active and not stage.commands

    puppet.change(mode_machine=13)
    puppet.switcher.active = False  # L2+R2
    stage.reach("passive")
    sticks = stage.probe.listen(topics.REMOTE)
    puppet.change(remote=Remote(frozenset({"start"}), left_x=0.5).encode())
    stage.reach("ready")
    assert sticks[-1].axes[0] == -0.5 and sticks[-1].buttons[6] == 1
    (command,) = wait_until(through_the_sdk.take)
    assert (command.mode_pr, command.mode_machine, command.crc) == (0, 13, CRC().Crc(command))
    puppet.battery.soc = 25
    stage.hear("battery is at 25%")
    puppet.change(remote=Remote(frozenset({"L2", "B"})).encode())
    stage.reach("damping")


def test_what_the_robot_senses_reaches_ros_field_by_field(live):
    stage, rng = Stage(live, domain=37), np.random.default_rng(0)
    puppet, imu = Puppet(live, stage.bus, builtin_active=True), stage.probe.listen(topics.IMU)
    q, dq, torque = body.DEFAULT_POSE + rng.uniform(-0.2, 0.2, (3, body.JOINT_COUNT))
    puppet.change(quaternion=np.array([0.9, 0.1, 0.3, -0.3]), gyro=np.array([0.1, 0.2, 0.3]), q=q, dq=dq, torque=torque)
    stage.tracker()
    wait_until(lambda: imu and stage.joints)
    joints, turn, spin = stage.joints[-1], imu[-1].orientation, imu[-1].angular_velocity
    assert tuple(joints.name) == body.JOINT_NAMES
    np.testing.assert_allclose([joints.position, joints.velocity, joints.effort], [q, dq, torque], atol=1e-6)
    assert (turn.w, turn.x, turn.y, turn.z) == pytest.approx((0.9, 0.1, 0.3, -0.3))
    assert (spin.x, spin.y, spin.z) == pytest.approx((0.1, 0.2, 0.3))
    assert (imu[-1].header.frame_id, imu[-1].linear_acceleration_covariance[0]) == ("pelvis", -1)
    assert [each.header.stamp.sec for each in (joints, imu[-1])] == pytest.approx([time.time()] * 2, abs=5)


def test_arms_only_mode_fades_out_when_unitrees_controller_goes(live):
    stage = Stage(live, domain=35, topic=dds.ARM_SDK)
    puppet = Puppet(live, stage.bus, builtin_active=True)
    puppet.change(mode_machine=4)
    doctor = live.pamor("doctor", "--interface", "lo", "--dds-domain", 35, "--mode", "arms_only", "--seconds", 60)
    stage.tracker(mode="arms_only")
    assert doctor.wait(90) == 0 and "battery at 80%" in doctor.output
    assert all(words in doctor.output for words in ("23-DoF", "FSM id 501", "Switch the service g1_arm_example off"))
    stage.ask("stand", then="ready")
    missing = stage.probe.listen(topics.TRACKER_MISSING_JOINTS)
    assert wait_until(lambda: missing)[-1].data.split(",")[1:3] == ["waist_pitch_joint", "left_wrist_pitch_joint"]
    stage.ask("engage", then="tracking")
    stage.glide(until=lambda: "arms_only_walking:=true" in stage.statuses("tracker")[-1].message)
    assert not any(puppet.loco.velocity)
    puppet.loco.fsm = FsmState(1, 0)  # damped, while its service runs on
    stage.hear("FSM id 1,")
    wait_until(lambda: stage.commands[-1].weight == 0)
    puppet.loco.fsm = FsmState(500, 0)
    stage.ask("reset", then="damping")
    stage.ask("stand", then="ready")
    puppet.switcher.active = False
    stage.hear("no longer active")
    wait_until(lambda: stage.commands[-1].weight == 0)


def test_arms_only_mode_walks_by_its_parameter_and_b_stops_it(live):
    stage = Stage(live, domain=45, topic=dds.ARM_SDK)
    puppet = Puppet(live, stage.bus, builtin_active=True)
    puppet.change(remote=Remote().encode())
    stage.tracker(mode="arms_only", arms_only_walking=True, hardware=False, auto_engage=True)
    stage.reach("tracking")
    stage.glide(until=lambda: puppet.loco.velocity.forward > 0.15)
    puppet.change(remote=Remote(frozenset({"B"})).encode())
    stage.reach("holding")
    wait_until(lambda: not any(puppet.loco.velocity))


def test_a_damp_that_sonic_cannot_do_fails_and_a_lost_recording_is_a_warning(live):
    stage = Stage(live, domain=47)
    Puppet(live, stage.bus, builtin_active=True)
    (live.folder / "file").touch()
    stage.tracker(mode="sonic", hardware=False, sonic_address=f"ipc://{live.folder}/s", recordings=live.folder / "file")
    stage.reach("passive")
    answer = stage.probe.call("tracker/damp")
    assert not answer.success and "SONIC's own stop" in answer.message
    assert not stage.probe.call("tracker/record").success
    stage.hear("The recording was not saved")
    assert stage.statuses("tracker")[-1].level == DiagnosticStatus.WARN


def test_the_fsm_and_the_services_are_read_from_servers_of_unitrees_sdk(live):
    answers = live.folder / "fsm.json"
    client, services = LocoClient(bus := dds.Bus(41, "lo")), ServicesClient(bus)
    assert client.poll(time.monotonic()) is None
    live.start(sys.executable, Path(__file__).with_name("sdk_robot.py"), "loco", 41, answers)
    for fsm_id, mode, lends_arms in ((1, 0, False), (500, 1, True), (801, 1, False), (801, 3, True), (501, 0, True)):
        with atomic_path(answers) as scratch:
            scratch.write_text(json.dumps([fsm_id, mode]))
        wait_until(lambda expected=(fsm_id, mode): client.poll(time.monotonic()) == expected)
        assert balance_check(client.poll(time.monotonic())).passed is lends_arms
    wait_until(lambda: services.poll(time.monotonic()) or services.running)
    assert services.running == {"g1_arm_example"} and not arm_service_check(services.running).passed


def test_a_simulator_on_the_sdks_own_settings_is_found_and_commanded(live):
    report = live.folder / "commands.json"
    live.start(sys.executable, Path(__file__).with_name("sdk_robot.py"), "simulator", 42, report)
    tracker = live.node(TRACKER, hardware=False, dds_domain=42, **PATIENT)
    wait_until(lambda: "set native_types:=true" in tracker.output)
    tracker.end()
    tracker = live.node(TRACKER, hardware=False, dds_domain=42, native_types=True, **PATIENT)
    wait_until(lambda: report.exists() and json.loads(report.read_text()) == 0)  # passive
    tracker.kill()
    wait_until(lambda: json.loads(report.read_text()) == 8)  # the watchdog's damping


def test_a_twin_with_no_variant_crc_or_tick_is_driven_only_off_hardware(live):
    stage = Stage(live, domain=43)
    stage.twin(mode_machine=0, send_crc=False, send_tick=False)
    tracker = stage.tracker()
    stage.hear("a bad CRC")
    tracker.end()
    stage.tracker(hardware=False, auto_engage=True, command_rate=250.0)
    stage.reach("tracking")
    first = len(stage.commands)
    stage.wave(until=lambda: True)
    repeats = [len(list(same)) for _, same in itertools.groupby(each.q.tolist() for each in stage.commands[first:])]
    assert np.median(repeats) == 5 and stage.commands[-1].kd[body.INDEX["left_elbow"]] == pytest.approx(1.2)


@pytest.mark.timeout(30)
def test_a_stalled_terminal_blocks_no_writer_and_gets_its_text_later():
    terminal, descriptor = os.pipe()
    with never_blocking(descriptor):
        written = 0
        with pytest.raises(BlockingIOError):
            while True:
                written += os.write(descriptor, b"x" * 1000)
        while written:
            written -= len(os.read(terminal, written))
        os.write(descriptor, b"last words")
    assert os.read(terminal, 100) == b"last words" and os.get_blocking(descriptor)


def test_hardware_refuses_the_robots_ros_domain(live):
    tracker = live.node(TRACKER, interface="lo", env={"ROS_DOMAIN_ID": None})
    doctor = live.pamor("doctor", "--interface", "absent0", env={"ROS_DOMAIN_ID": "0"})
    assert (tracker.wait(60), doctor.wait(60)) == (2, 1) and "no network interface 'absent0'" in doctor.output
    for process in (tracker, doctor):
        assert "export ROS_DOMAIN_ID" in process.output and "Traceback" not in process.output


def test_unitrees_cpp_sdk_answers_the_handshake_and_reads_our_commands(private_network, live):
    script, report = Path(__file__).with_name("cpp_robot.py"), live.folder / "command.json"
    robot = live.start(sys.executable, script, dds.configuration("lo"), report, stdin=subprocess.PIPE)
    tracker = live.node(TRACKER, interface="lo", recordings=live.folder, **PATIENT)
    probe = live.probe()
    states = probe.listen(topics.TRACKER_STATE)

    def last_command():
        return json.loads(report.read_text())

    wait_until(lambda: "motion_switcher does not answer" in probe.call("tracker/release").message)
    robot.stdin.close()  # its cue to answer
    wait_until(lambda: states and states[-1].data == "passive")
    assert probe.call("tracker/stand").success
    wait_until(lambda: last_command()["q"] == pytest.approx(body.DEFAULT_POSE.tolist(), abs=1e-6))
    assert (last_command()["kp"], last_command()["kd"]) == (body.KP.tolist(), body.KD.tolist())
    tracker.kill()
    wait_until(lambda: last_command()["kd"] == [8] * body.JOINT_COUNT and not any(last_command()["kp"]))
    assert robot.poll() is None and "CRC Error" not in robot.output
