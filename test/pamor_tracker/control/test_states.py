"""The start-up, the remote and the shutdown, on MuJoCo with injected time."""

import numpy as np
import pytest

from pamor_core.errors import PamorError
from pamor_core.robot import body, rotations
from pamor_core.robot.states import Request, State
from pamor_tracker.control.modes import HANDOVER_SECONDS
from pamor_tracker.control.remote import Buttons, Remote
from pamor_tracker.settings import TrackerSettings
from tracker_harness import SHOULDER_COLUMN, Harness, heading_of, is_damping, placed, standing, waving

TABLE = {
    "waiting": {"release": "waiting"},  # permitted; the checks then lead on to passive
    "passive": {"stand": "standing", "damp": "damping"},
    "standing": {"damp": "damping"},
    "ready": {"engage": "tracking", "damp": "damping"},
    "tracking": {"hold": "holding", "damp": "damping"},
    "holding": {"engage": "tracking", "damp": "damping"},
    "damping": {"stand": "standing", "damp": "damping"},
    "fault": {"reset": "damping"},
}


@pytest.mark.parametrize("state", TABLE)
def test_only_the_requests_of_the_table_are_followed(state):
    refusing = Harness(hardware=True).reach(state)
    for request in (request.value for request in Request):
        if request in TABLE[state]:
            harness = Harness(hardware=True).reach(state)
            harness.request(request)
            assert harness.state.value == TABLE[state][request]
        else:
            with pytest.raises(PamorError, match=f"Cannot {request} in the state {state}"):
                refusing.request(request)
            assert refusing.state.value == state


def test_hardware_gets_no_command_while_waiting_and_no_torque_until_asked():
    harness = Harness(hardware=True)
    harness.run(1.0, standing)
    assert harness.commands == [None] * 50
    harness.controller.admit()
    harness.run(3.0, standing)
    assert harness.state is State.PASSIVE
    assert not any(command.kp.any() or command.kd.any() for command in harness.commands[50:])


def test_a_simulation_cannot_reach_hardware_and_hardware_cannot_engage_itself():
    with pytest.raises(PamorError, match="only when a person asks"):
        TrackerSettings(auto_engage=True)
    with pytest.raises(PamorError, match="stays on lo"):
        TrackerSettings(hardware=False, interface="eth0")
    with pytest.raises(PamorError, match="for a physical robot"):
        Harness().request("release")


def test_the_simulation_engages_itself_once_and_is_held_until_then():
    harness = Harness(auto_engage=True).reach("passive")
    while harness.state is not State.TRACKING:
        assert harness.twin.physics.supported and harness.now < 3
        harness.step()
    harness.run(2.0)
    harness.assert_standing_alone()
    harness.request("hold")
    harness.run(1.0)
    assert harness.state is State.HOLDING


def test_the_remote_stands_engages_holds_damps_and_resets():
    harness = Harness(hardware=True).reach("passive")
    harness.press("A")
    assert harness.state is State.PASSIVE and "Cannot engage" in harness.controller.events[-1].refusal
    harness.press("start")
    harness.run(2.5)
    assert harness.state is State.READY
    harness.lower()
    harness.press("L2", "A")  # one of Unitree's own chords
    assert harness.state is State.READY
    for button, state in (("A", "tracking"), ("B", "holding"), ("A", "tracking")):
        harness.press(button)
        assert harness.state.value == state
    faulty = Harness().reach("fault")
    faulty.press("Y")
    assert faulty.state is State.DAMPING


@pytest.mark.parametrize("first", ["L1", "L2", "R1", "R2", "select", "start"])
@pytest.mark.parametrize("second", ["A", "X", "Y", "up"])
def test_unitrees_chords_request_nothing_whichever_button_is_let_go_first(first, second):
    for last in (first, second):
        buttons = Buttons()
        presses = ({first}, {first, second}, {last}, set())
        assert [buttons.request(Remote(frozenset(held)).encode()) for held in presses] == [None] * 4


def test_select_drops_nothing_and_b_holds_while_l1_sets_the_mood():
    harness = Harness().reach("tracking")
    harness.press("select")
    harness.press("select", "Y")
    assert harness.state is State.TRACKING
    harness.press("L1", "B")
    harness.press("L1", "A")
    assert harness.state is State.HOLDING


@pytest.mark.parametrize(("rope_length", "refusal"), [(0.0, None), (1.3, "the feet carry")])
def test_unitrees_controller_is_released_only_while_the_robot_hangs(rope_length, refusal):
    harness = Harness(hardware=True, rope_length=rope_length)
    harness.run(3.0 if refusal is None else 0.8)  # the twin holds the default pose, as Unitree's controller does
    if refusal is None:
        harness.request("release")
        harness.change(q=np.zeros(29), torque=np.full(29, 3.0))
        harness.step()
    with pytest.raises(PamorError, match=refusal or "stiff and straight"):
        harness.request("release")


@pytest.mark.parametrize("state", [state for state in TABLE if state != "waiting"])
def test_l2_b_damps_from_every_state_whatever_else_is_held(state):
    harness = Harness().reach(state)
    harness.change(remote=Remote(frozenset({"B", "L1", "start", "A", "Y", "L2"})).encode())
    assert is_damping(harness.step())
    assert harness.state.value == ("fault" if state == "fault" else "damping")


def test_l2_b_acts_in_a_state_that_cannot_be_believed_and_in_arms_only_mode():
    harness = Harness().reach("tracking")
    harness.change(remote=Remote(frozenset({"L2", "B"})).encode(), quaternion=np.zeros(4))
    assert is_damping(harness.step())
    harness = Harness(mode="arms_only").reach("tracking")
    harness.press("L2", "B")
    assert harness.state is State.DAMPING


def test_a_remote_that_is_off_holds_after_three_seconds_and_keeps_hardware_from_engaging():
    harness = Harness(hardware=True).reach("tracking")
    harness.remote = bytes(40)
    harness.run(2.9)
    assert harness.controller.warning is None
    harness.run(0.2)
    assert harness.state is State.HOLDING and "remote is off" in harness.controller.warning
    with pytest.raises(PamorError, match="require_remote"):
        harness.request("engage")
    for settings in ({"hardware": True, "require_remote": False}, {"hardware": False}):
        harness = Harness(**settings)
        harness.remote = bytes(40)
        assert harness.reach("tracking").controller.warning is None


@pytest.mark.parametrize("state", ["waiting", "passive", "standing", "ready"])
@pytest.mark.parametrize("by_remote", [False, True])
def test_a_hold_cancels_the_automatic_start(state, by_remote):
    harness = Harness(auto_engage=True)
    harness.step()
    while harness.state.value != state:
        harness.controller.admit()
        harness.step()
    if by_remote:
        harness.press("B")
    else:
        with pytest.raises(PamorError, match="automatic start is cancelled"):
            harness.request("hold")
    harness.controller.admit()
    harness.run(2.0)
    assert harness.state in (State.PASSIVE, State.READY)


def test_a_second_hold_is_refused_and_nothing_engages_while_b_is_down():
    harness = Harness().reach("holding")
    with pytest.raises(PamorError, match="already stopped"):
        harness.request("hold")
    for held in ({"B"}, {"B", "A"}):
        harness.change(remote=Remote(frozenset(held)).encode())
        harness.step()
    assert harness.state is State.HOLDING


def test_a_button_that_was_down_from_the_start_does_nothing():
    harness = Harness()
    harness.change(remote=Remote(frozenset({"start"})).encode())
    harness.reach("passive").run(0.5)
    assert harness.state is State.PASSIVE


def test_the_remote_is_read_at_unitrees_offsets_and_reaches_ros_as_a_pad():
    data = bytearray(40)
    data[2], data[3] = 0b0000_0110, 0b0001_0001
    data[4:8], data[8:12], data[20:24] = (np.float32(value).tobytes() for value in (0.5, np.nan, 7.0))
    remote = Remote.decode(bytes(data))
    assert remote.held == {"L1", "start", "A", "up"}
    axes, buttons = remote.as_joy()
    assert axes == [-0.5, 1.0, 0, 0, 0, 0]
    assert np.flatnonzero(buttons).tolist() == [0, 6, 9, 11]


def test_every_switch_blends_from_the_measured_pose():
    harness = Harness(hardware=True).reach("passive")
    harness.twin.physics.data.qpos[SHOULDER_COLUMN] = -2.0
    harness.step()
    measured = harness.controller.health.robot.q
    harness.request("stand")
    first = len(harness.commands)
    harness.run(4.0)
    assert np.abs(harness.commands[first].q - measured).max() < 1e-9 and measured.min() < -1.9
    harness.lower()
    harness.request("engage")
    harness.run(HANDOVER_SECONDS)
    assert np.abs(np.diff([command.q for command in harness.commands[first:]], axis=0)).max() < 0.06
    harness.run(0.3)
    harness.run(2.25, waving)
    first = len(harness.commands) - 1
    for request in ("hold", "engage", "hold"):
        harness.request(request)
        harness.run(0.5, standing)
    arms = [command.q[body.ARMS] for command in harness.commands[first:]]
    assert np.ptp(arms, axis=0).max() > 1 and np.abs(np.diff(arms, axis=0)).max() < 0.2


@pytest.mark.parametrize("heading", [1.57, -3.1])
def test_it_starts_at_any_heading_without_turning(heading):
    harness = Harness(heading=heading).reach("tracking")
    poses = harness.run(3.0, lambda times: placed(waving(times), heading=0.7, x=40.0, y=-3.0))
    assert not harness.refusals and poses[:, SHOULDER_COLUMN].min() < -1.3
    assert np.abs(rotations.wrap(heading_of(poses) - heading)).max() < 0.2
    assert np.abs(poses[:, :2]).max() < 0.2


def test_a_fallen_or_tangled_robot_refuses_to_stand_or_engage():
    lying, leaning = (rotations.from_euler(np.array([0, pitch, 0])) for pitch in (1.5, 0.6))
    harness = Harness().reach("damping")
    harness.change(quaternion=lying)
    harness.step()
    with pytest.raises(PamorError, match="fallen"):
        harness.request("stand")
    assert harness.state is State.DAMPING

    harness = Harness().reach("ready")
    for fields, reason in (
        ({"quaternion": leaning}, "tilt"),
        ({"q": body.DEFAULT_POSE + 0.8 * np.eye(29)[3]}, "left_knee"),
    ):
        harness.change(**fields)
        harness.step()
        with pytest.raises(PamorError, match=reason):
            harness.request("engage")


def test_a_hold_stands_and_the_old_action_does_not_resume():
    harness = Harness().reach("tracking")
    harness.run(2.0, waving)
    harness.request("hold")
    harness.run(2.0, waving, since=2.0)
    harness.assert_standing_alone()
    harness.request("engage")
    poses = harness.run(1.5, lambda times: waving(np.full(len(times), 2.0)))
    assert poses[:, SHOULDER_COLUMN].min() > -0.2 and harness.resets == 1


def test_a_shutdown_holds_then_crouches_and_only_then_damps():
    harness = Harness().reach("tracking")
    harness.run(2.0, waving)
    harness.controller.shut_down()
    assert harness.state is State.HOLDING
    with pytest.raises(PamorError, match="shutting down"):
        harness.request("engage")
    assert harness.run(1.0, waving, since=2.0)[:, 2].min() > 0.72
    while not is_damping(harness.step()):
        assert harness.now < 10 and not harness.controller.finished
    assert harness.state is State.DAMPING and not harness.twin.falls
    assert harness.poses[-1][2] < 0.62
    harness.run(0.4)
    assert harness.controller.finished


@pytest.mark.parametrize("state", ["passive", "standing", "ready", "damping", "fault"])
def test_a_shutdown_that_finds_no_balance_damps_at_once(state):
    harness = Harness().reach(state)
    harness.controller.shut_down()
    assert is_damping(harness.step()) and not harness.controller.finished
    harness.run(0.4)
    assert harness.controller.finished


def test_a_damped_robot_sinks_and_the_twin_hoists_it_for_another_start():
    harness = Harness().reach("tracking")
    harness.request("damp")
    assert harness.run(3.0)[-1, 2] < 0.45 and harness.state is State.DAMPING
    restarted = Harness(auto_engage=True)
    restarted.twin = harness.twin
    restarted.reach("passive").run(7.0)
    assert restarted.state is State.TRACKING and restarted.twin.physics.qpos[2] > 0.72
    assert not restarted.twin.physics.supported
