"""Each fault is injected into a robot that is waving, and the commands that follow are checked."""

from dataclasses import replace

import numpy as np
import pytest

from pamor_core.errors import PamorError
from pamor_core.motion.window import Window
from pamor_core.robot import body, rotations
from pamor_core.robot.states import State
from pamor_tracker.policies.policy import load_policy
from pamor_tracker.safety import health
from tracker_harness import SHOULDER_COLUMN, Harness, is_damping, standing, waving, window_of

ANKLE = body.INDEX["left_ankle_pitch"]


def at_ankle(value, others=0.0):
    values = np.full((body.JOINT_COUNT, *np.shape(value)), others, np.asarray(value).dtype)
    values[ANKLE] = value
    return values


def changed(**fields):
    return lambda last: lambda robot: replace(robot, **fields)


def at_wrist(value):
    return np.roll(at_ankle(value, 0), body.INDEX["left_wrist_yaw"] - ANKLE, axis=0)


def added(field, change):
    return lambda last: lambda robot: replace(robot, **{field: getattr(robot, field) + change})


# What to do to the states, given the last sound one; the reason; and the seconds within which it must respond.
PAUSES = {
    "lost": (lambda last: lambda robot: None, "state is lost", 1.04),
    "frozen tick": (lambda last: lambda robot: last, "tick has stopped", 1.04),
    "frozen sensors": (lambda last: lambda robot: replace(last, tick=robot.tick), "no sensor changes", 1.04),
    "NaN in a state": (changed(dq=at_ankle(np.nan)), "NaN", 1.04),
    "no quaternion": (changed(quaternion=np.zeros(4)), "not of length 1", 1.04),
    "wild encoder": (changed(q=body.DEFAULT_POSE + at_ankle(3.0)), "past its travel", 1.04),
}
HARD_FAULTS = {
    **PAUSES,
    "tilt": (changed(quaternion=rotations.from_euler(np.array([0.8, 0.8, 2.0]))), "tilt of 1.06", 0.06),
    "joint overspeed": (changed(dq=at_ankle(-21.0)), "left_ankle_pitch_joint moves at 21", 0.3),
    "spin": (changed(gyro=np.array([0, 0, 6.5])), "pelvis spins", 0.3),
    "leg encoder code": (changed(motor_faults=at_ankle(0x404, 0)), "left_ankle_pitch_joint reports fault 0x404", 0.5),
    "casing": (changed(temperatures=at_ankle([86, 90], 30)), "casing temperature of left_ankle_pitch", 3.9),
    "winding": (changed(temperatures=at_ankle([60, 121], 30)), "winding temperature of left_ankle_pitch", 3.9),
}
HOLDS = {
    "leg overcurrent code": (changed(motor_faults=at_ankle(0x1, 0)), "left_ankle_pitch_joint reports fault 0x1", 0.5),
    "arm encoder code": (changed(motor_faults=at_wrist(0x400)), "left_wrist_yaw_joint reports fault 0x400", 0.5),
    "nearly too hot": (changed(temperatures=at_ankle([81, 90], 30)), "is 81 C", 0.5),
    "arm past its travel": (added("q", at_wrist(5.0)), "left_wrist_yaw_joint reads an angle past its travel", 0.02),
    "arm overspeed": (added("dq", at_wrist(25.0)), "left_wrist_yaw_joint moves at", 0.06),
    "another variant": (changed(mode_machine=6), "waist is locked", 0.02),
}


def waving_harness(**options):
    harness = Harness(**options).reach("tracking")
    assert harness.run(1.8, waving)[-1, SHOULDER_COLUMN] < -0.6
    return harness


def assert_latched_until_reset(harness, reason):
    """Call it once the cause is gone."""
    first = len(harness.commands)
    harness.twin.physics.support(True)
    harness.run(2.0, standing)
    for request in ("stand", "engage", "hold", "damp"):
        with pytest.raises(PamorError, match="in the state fault"):
            harness.request(request)
    assert reason in harness.controller.fault
    harness.request("reset")
    harness.run(0.1)
    assert harness.state is State.DAMPING and all(map(is_damping, harness.commands[first:]))


@pytest.mark.parametrize(("injection", "reason", "seconds"), HARD_FAULTS.values(), ids=HARD_FAULTS)
def test_a_hard_fault_damps_says_why_and_latches(injection, reason, seconds):
    harness = waving_harness()
    harness.tamper = injection(harness.controller.health.robot)
    harness.run(seconds)
    assert harness.state is State.FAULT and is_damping(harness.commands[-1])
    if "sensor" not in reason:  # a limp robot's sensors may truly rest
        with pytest.raises(PamorError, match=reason):
            harness.request("reset")
    harness.change()
    assert_latched_until_reset(harness, reason)


@pytest.mark.parametrize(("injection", "reason", "seconds"), HARD_FAULTS.values(), ids=HARD_FAULTS)
def test_one_bad_state_drops_nothing(injection, reason, seconds):
    harness = waving_harness()
    harness.tamper = injection(harness.controller.health.robot)
    harness.step()
    harness.change()
    harness.run(1.0, waving, since=1.82)
    assert harness.state is State.TRACKING and not harness.twin.falls


@pytest.mark.parametrize("cause", ["joint overspeed", "spin"])
def test_a_brief_overspeed_holds_a_robot_that_balances_and_damps_one_that_hangs(cause):
    for harness, state in ((waving_harness(), State.HOLDING), (Harness().reach("ready"), State.FAULT)):
        harness.tamper = HARD_FAULTS[cause][0](harness.controller.health.robot)
        harness.run(0.06)
        harness.change()
        harness.run(1.0)
        assert harness.state is state and not harness.twin.falls


@pytest.mark.parametrize("injection", [case[0] for case in PAUSES.values()], ids=PAUSES)
@pytest.mark.parametrize(("seconds", "state"), [(0.14, State.TRACKING), (0.6, State.HOLDING)])
def test_a_pause_is_ridden_through_with_a_warning_and_a_long_one_holds(injection, seconds, state):
    harness = waving_harness(hardware=True)
    harness.tamper = injection(harness.controller.health.robot)
    harness.run(seconds, waving, since=1.8)
    harness.change()
    harness.run(1.0, waving, since=1.8 + seconds)
    assert harness.state is state and harness.controller.warning
    harness.run(2.0)
    harness.assert_standing_alone()
    assert bool(harness.controller.warning) == (state is State.HOLDING)


def assert_holds_until_it_clears(harness, reason, clear):
    assert harness.state is State.HOLDING and reason in harness.controller.warning
    harness.run(2.0)
    with pytest.raises(PamorError, match=reason):
        harness.request("engage")
    clear()
    harness.run(1.0)
    harness.assert_standing_alone()
    assert harness.state is State.HOLDING and reason in harness.controller.warning
    harness.request("engage")
    harness.run(2.1)
    assert harness.state is State.TRACKING and harness.controller.warning is None


@pytest.mark.parametrize(("injection", "reason", "seconds"), HOLDS.values(), ids=HOLDS)
def test_a_lesser_fault_holds_and_refuses_to_engage_while_it_lasts(injection, reason, seconds):
    harness = waving_harness()
    harness.tamper = injection(harness.controller.health.robot)
    harness.run(seconds)
    assert_holds_until_it_clears(harness, reason, harness.change)


def test_a_battery_under_20_percent_holds():
    harness = waving_harness()
    harness.controller.health.battery = 20
    harness.step()
    assert harness.state is State.TRACKING and "battery is at 20%" in harness.controller.warning
    harness.controller.health.battery = 19
    harness.step()
    assert_holds_until_it_clears(
        harness, "battery is at 19%", lambda: setattr(harness.controller.health, "battery", 90)
    )


def test_an_outside_cause_holds_too():
    harness = waving_harness()
    harness.controller.outside_hold = "Another program publishes"
    harness.step()
    assert_holds_until_it_clears(harness, "Another program", lambda: setattr(harness.controller, "outside_hold", None))


@pytest.mark.parametrize("code", [0x2, 0x8, 0x20000])
def test_voltage_events_and_the_calibration_warning_only_warn(code):
    harness = waving_harness()
    harness.change(motor_faults=at_ankle(code, 0))
    harness.run(1.0)
    assert harness.state is State.TRACKING and f"{code:#x}" in harness.controller.warning


def test_an_overheated_robot_crouches_before_it_goes_limp():
    harness = waving_harness()
    harness.change(temperatures=at_ankle([86, 90], 30))
    harness.run(0.6)
    harness.change()
    harness.step()
    with pytest.raises(PamorError, match="temperature"):
        harness.request("engage")
    while not is_damping(harness.step()):
        assert harness.now < 10
    assert harness.poses[-1][2] < 0.62 and not harness.twin.falls and "temperature" in harness.controller.fault


class Breakable:
    def __init__(self):
        self._policy, self.spoil = load_policy(), lambda targets: targets
        self.reset = self._policy.reset

    def step(self, state, reference):
        return self.spoil(self._policy.step(state, reference))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda q: q + at_ankle(np.nan), "NaN"),
        (lambda q: q + at_ankle(np.inf), "infinity"),
        (lambda q: q[99], "policy failed"),
    ],
)
def test_a_policy_that_fails_once_holds_and_one_that_goes_on_failing_damps(spoil, reason):
    policy = Breakable()
    harness, sound = waving_harness(policy=policy), policy.spoil
    policy.spoil = spoil
    assert harness.step().kp.all()
    policy.spoil = sound
    harness.run(2.0)
    assert harness.state is State.HOLDING and reason in harness.controller.warning
    harness.assert_standing_alone()
    policy.spoil = spoil
    harness.run(0.22)
    assert_latched_until_reset(harness, reason)


def test_a_lasting_overrun_holds_and_a_hiccup_does_not():
    harness = waving_harness()
    for _ in range(10):
        harness.step(period=0.08)
        harness.run(0.2)
    assert harness.state is State.TRACKING
    for _ in range(100):
        harness.step(period=0.03)
    assert harness.state is State.HOLDING
    with pytest.raises(PamorError, match="overrun"):
        harness.request("engage")
    harness.run(1.1)
    harness.request("engage")


def test_a_real_fall_ends_in_a_fault():
    harness = waving_harness()
    harness.twin.physics.push(6.0)
    harness.run(2.0)
    assert harness.state is State.FAULT and is_damping(harness.commands[-1])


def test_a_simulator_that_sets_no_tick_is_followed_until_it_freezes():
    harness = waving_harness()
    harness.change(tick=0, mode_machine=0)
    harness.run(0.5)
    assert harness.state is State.TRACKING
    last = harness.controller.health.robot
    harness.tamper = lambda robot: last
    harness.run(1.04)
    assert "frozen" in harness.controller.fault


def test_heat_and_battery_warn_well_before_they_matter():
    harness = waving_harness()
    assert health.warning(harness.controller.health.robot, battery=30) is None
    assert "soon" in health.warning(harness.controller.health.robot, battery=29)
    harness.change(temperatures=at_ankle([71, 80], 30))
    harness.run(0.2)
    assert harness.state is State.TRACKING
    assert "left_ankle_pitch_joint is 71 C" in health.warning(harness.controller.health.robot, battery=None)


def spoiled(column, change, frames=slice(None)):
    def make(window):
        qpos = window.qpos.copy()
        qpos[frames, column] += change
        return Window(window.stamp, qpos)

    return make


BAD_WINDOWS = {
    "NaN": (spoiled(9, np.nan, 5), "NaN"),
    "short": (lambda window: Window(window.stamp, window.qpos[:3]), "8 frames"),
    "no stamp": (lambda window: Window(np.nan, window.qpos), "stamp"),
    "quaternion": (spoiled(3, 1.0), "length 1"),
    "joint limit": (spoiled(body.ANGLES.start + ANKLE, 0.9), "left_ankle_pitch_joint 0.18 rad past its limit"),
    "joint speed": (spoiled(SHOULDER_COLUMN, -0.9, slice(4, None)), "rad/s"),
    "root speed": (spoiled(0, 0.2 * np.arange(8)), "speed of 4 m/s"),
    "height": (spoiled(2, 0.5), "above the floor"),
    "joint jump": (spoiled(SHOULDER_COLUMN, 1.0), "right_shoulder_pitch_joint jumps"),
    "root jump": (spoiled(1, 2.0), "root jumps"),
}


def assert_stands_until_a_new_stream(harness):
    assert harness.state is State.TRACKING and all(command.kp.all() for command in harness.commands[-100:])
    harness.assert_standing_alone()
    assert harness.run(2.0, waving)[:, SHOULDER_COLUMN].min() < -1.2
    assert harness.controller.playout.trouble == ""


@pytest.mark.parametrize(("spoil", "reason"), BAD_WINDOWS.values(), ids=BAD_WINDOWS)
def test_an_unfit_window_brings_a_balanced_stand(spoil, reason):
    harness = waving_harness()
    harness.send(spoil(window_of(waving, 1.8, clock=harness.now - 1.8)))
    assert reason in harness.refusals[0] and harness.resets == 1
    harness.run(2.0, waving, since=1.8)  # a generator that has not heard of the reset
    assert harness.resets == 2
    harness.run(1.0)
    assert_stands_until_a_new_stream(harness)


def test_a_dead_generator_brings_a_balanced_stand_and_one_reset():
    harness = waving_harness()
    harness.run(5.0)
    assert harness.resets == 1 and "Windows have stopped" in harness.controller.playout.trouble
    assert_stands_until_a_new_stream(harness)


def test_stale_windows_are_not_followed():
    harness = waving_harness()
    stale = window_of(waving, 1.5, clock=-100.0)
    for _ in range(30):
        harness.send(stale)
        harness.run(0.1)
    assert "stale" in harness.refusals[0] and harness.resets >= 1
    harness.run(0.5)
    assert_stands_until_a_new_stream(harness)


def test_a_generator_that_was_never_heard_is_not_reset():
    harness = Harness().reach("tracking")
    harness.run(4.0)
    assert harness.resets == 0
    assert_stands_until_a_new_stream(harness)
