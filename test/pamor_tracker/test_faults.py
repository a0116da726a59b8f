"""Each fault is injected into a robot that is waving, and the commands that follow are checked."""

from dataclasses import replace

import numpy as np
import pytest

from pamor_core import body, rotations
from pamor_core.errors import PamorError
from pamor_core.window import Window
from pamor_tracker import health
from pamor_tracker.policy import load_policy
from pamor_tracker.states import State
from tracker_harness import SHOULDER_COLUMN, Harness, is_damping, standing, waving, window_of

ANKLE = body.INDEX["left_ankle_pitch"]


def at_ankle(value, others=0.0):
    values = np.full((body.JOINT_COUNT, *np.shape(value)), others, np.asarray(value).dtype)
    values[ANKLE] = value
    return values


def changed(**fields):
    return lambda last: lambda robot: replace(robot, **fields)


# What to do to the states, given the last sound one; the reason; and the seconds within which it must damp.
HARD_FAULTS = {
    "lost": (lambda last: lambda robot: None, "state is lost", 0.06),
    "frozen tick": (lambda last: lambda robot: last, "tick has stopped", 0.06),
    "frozen sensors": (lambda last: lambda robot: replace(last, tick=robot.tick), "no sensor changes", 0.22),
    "tilt": (changed(quaternion=rotations.from_euler(np.array([0.8, 0.8, 2.0]))), "tilt of 1.06", 0.02),
    "joint overspeed": (changed(dq=at_ankle(-21.0)), "left_ankle_pitch_joint moves at 21", 0.06),
    "spin": (changed(gyro=np.array([0, 0, 6.5])), "pelvis spins", 0.06),
    "motor": (changed(motor_faults=at_ankle(0x204, 0)), "left_ankle_pitch_joint reports fault 0x204", 0.02),
    "casing": (changed(temperatures=at_ankle([86, 90], 30)), "casing temperature of left_ankle_pitch", 0.02),
    "winding": (changed(temperatures=at_ankle([60, 121], 30)), "winding temperature of left_ankle_pitch", 0.02),
    "NaN in a state": (changed(dq=at_ankle(np.nan)), "NaN", 0.02),
    "no quaternion": (changed(quaternion=np.zeros(4)), "not of length 1", 0.02),
    "wild encoder": (changed(q=body.DEFAULT_POSE + at_ankle(3.0)), "past its travel", 0.02),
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
def test_a_broken_policy_damps_in_the_same_step(spoil, reason):
    policy = Breakable()
    harness = waving_harness(policy=policy)
    policy.spoil = spoil
    assert is_damping(harness.step())
    assert_latched_until_reset(harness, reason)


def test_a_lasting_overrun_is_a_fault_and_a_hiccup_is_not():
    harness = waving_harness()
    for _ in range(10):
        harness.step(period=0.08)
        harness.run(0.2)
    assert harness.state is State.TRACKING
    start = harness.now
    while not is_damping(harness.step(period=0.03)):
        assert harness.now - start < 1.05
    assert_latched_until_reset(harness, "overrun")


def test_a_real_fall_ends_in_a_fault():
    harness = waving_harness()
    harness.twin.physics.push(3.0)
    harness.run(2.0)
    assert harness.state is State.FAULT and is_damping(harness.commands[-1])


def test_one_lost_state_or_one_ringing_reading_is_no_fault():
    harness = waving_harness()
    for tamper in (lambda robot: None, lambda robot: replace(robot, dq=robot.dq + 25 * np.eye(29)[-1])):
        harness.tamper = tamper
        harness.step()
        harness.change()
        harness.run(0.2)
    assert harness.state is State.TRACKING


def test_a_simulator_that_sets_no_tick_is_followed_until_it_freezes():
    harness = waving_harness()
    harness.change(tick=0)
    harness.run(0.5)
    assert harness.state is State.TRACKING
    last = harness.controller.health.robot
    harness.tamper = lambda robot: last
    harness.run(0.06)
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
