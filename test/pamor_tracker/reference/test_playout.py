"""Windows over a poor network, with injected time."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from pamor_core.errors import PamorError
from pamor_core.motion.window import Window
from pamor_core.robot import body, kinematics, rotations
from pamor_tracker.control.robot import CONTROL_PERIOD
from pamor_tracker.reference.playout import Playout
from pamor_tracker.reference.sample import LOOKAHEAD, Reference
from tracker_harness import SHOULDER_COLUMN, heading_of, placed, standing, waving, window_of


def play(arrivals, seconds):
    """Arrivals are (time, window). Returns the playout, and the times and references of its steps."""
    playout, pending = Playout(), sorted(arrivals, key=lambda arrival: arrival[0])
    times, references = np.arange(0.007, seconds, CONTROL_PERIOD), []
    for now in times:
        while pending and pending[0][0] <= now:
            arrived, window = pending.pop(0)
            with suppress(PamorError):
                playout.receive(window, arrived)
        references.append(playout.step(now))
    return playout, times, references


def sent(motion, seconds, period=0.1, clock=0.0, since=0.0):
    return [(start, window_of(motion, start, clock)) for start in np.arange(since, seconds, period)]


def shoulder(references):
    return np.array([reference.qpos[SHOULDER_COLUMN] for reference in references])


def delay_and_error(times, angles, since):
    """The delay that best explains the played wave, and the largest error that remains."""
    late = times > since
    delays = np.arange(-0.1, 0.2, 0.002)
    errors = [np.abs(waving(times[late] - delay)[:, SHOULDER_COLUMN] - angles[late]).max() for delay in delays]
    return delays[np.argmin(errors)], min(errors)


def hardest_acceleration(angles):
    return np.abs(np.diff(angles, 2)).max() / CONTROL_PERIOD**2


WAVE_ACCELERATION = hardest_acceleration(waving(np.arange(0, 4, CONTROL_PERIOD))[:, SHOULDER_COLUMN])


@pytest.mark.parametrize("clock", [0.0, -437.2, 1.8e9])
def test_a_clean_stream_is_played_without_delay_on_any_clock(clock):
    _, times, references = play(sent(waving, 4, clock=clock), 4)
    delay, error = delay_and_error(times, shoulder(references), since=0)
    assert abs(delay) < 0.005 and error < 0.01


@pytest.mark.parametrize("seed", range(3))
def test_loss_and_jitter_cost_little_delay_and_no_smoothness(seed):
    rng = np.random.default_rng(seed)
    arrivals = [
        (time + rng.uniform(0, 0.04), window) for time, window in sent(waving, 20, clock=300) if rng.random() > 0.05
    ]
    playout, times, references = play(arrivals, 20)
    delay, error = delay_and_error(times, shoulder(references), since=3)
    assert playout.resets == 0 and delay < 0.04 and error < 0.04
    assert hardest_acceleration(shoulder(references)) < 1.3 * WAVE_ACCELERATION


def test_back_to_back_windows_are_joined():
    playout, times, references = play(sent(waving, 8, period=0.4), 8)
    delay, error = delay_and_error(times, shoulder(references), since=3)
    assert playout.resets == 0 and delay < 0.06 and error < 0.02
    assert hardest_acceleration(shoulder(references)) < 2 * WAVE_ACCELERATION


@pytest.mark.parametrize("step", [-180.0, -1.0, -0.15, 0.15, 1.0, 3600.0])
def test_the_motion_goes_on_through_a_step_of_the_senders_clock(step):
    playout, times, references = play([*sent(waving, 3), *sent(waving, 12, clock=step, since=3)], 12)
    delay, error = delay_and_error(times, shoulder(references), since=9)
    assert playout.resets == 0 and abs(delay) < 0.02 and error < 0.02
    assert np.abs(np.diff(shoulder(references))).max() < 0.12


def test_a_clock_that_runs_fast_is_followed():
    arrivals = [(time / 1.02, window) for time, window in sent(standing, 40, period=0.2)]
    playout, _, _ = play(arrivals, 39)
    assert playout.resets == 0 and playout.delay == pytest.approx(-0.73, abs=0.03)


def test_a_later_window_replaces_what_it_overlaps_at_once_and_without_a_jump():
    def raised(times):
        qpos = standing(times)
        qpos[:, SHOULDER_COLUMN] = -0.5
        return qpos

    _, times, references = play([*sent(standing, 1.01), *sent(raised, 2, since=1.05)], 2)
    angles = shoulder(references)
    assert times[np.argmax(angles < -0.1)] < 1.05 + 0.07 and angles[-1] == pytest.approx(-0.5, abs=1e-3)
    assert np.abs(np.diff(angles)).max() < 0.08


def test_an_arm_that_sets_off_is_followed_before_the_first_frame_of_its_window():
    def rising(times):
        qpos = standing(times)
        qpos[:, SHOULDER_COLUMN] -= 2.0 * (times - 1.0)
        return qpos

    _, times, references = play([*sent(standing, 0.91), (1.0, window_of(rising, 1.05))], 1.3)
    risen = kinematics.STANDING[SHOULDER_COLUMN] - shoulder(references)
    assert risen[times < 1.0].max() < 1e-6 and risen[times < 1.05].max() > 0.02
    assert np.diff(risen).max() < 1.2 * 2.0 * CONTROL_PERIOD


def test_a_late_generator_keeps_its_action_and_a_lasting_gap_does_not():
    playout, times, references = play([*sent(waving, 3), *sent(waving, 7, since=3.5)], 7)
    assert playout.resets == 0 and delay_and_error(times, shoulder(references), since=6)[1] < 0.02
    assert np.abs(np.diff(shoulder(references))).max() < 0.1
    playout, times, references = play([*sent(waving, 3), *sent(waving, 9, since=5)], 9)
    assert playout.resets >= 3 and np.abs(shoulder(references)[times > 5]).max() < 0.01


def gliding(times):
    """From rest, up to 0.5 m/s forward and 1 rad/s to the left."""
    fine = np.arange(0, 20, 0.001)
    pace = np.clip(fine - 0.5, 0, 1)
    yaw = np.cumsum(pace) * 0.001
    qpos = standing(times)
    for column, wave in enumerate((np.cos, np.sin)):
        qpos[:, column] = np.interp(times, fine, np.cumsum(0.5 * pace * wave(yaw)) * 0.001)
    qpos[:, body.QUATERNION] = rotations.from_euler(np.outer(np.interp(times, fine, yaw), [0, 0, 1]))
    return qpos


@pytest.mark.parametrize("rate", [10, 50, 200])
@pytest.mark.parametrize("pace", [0.0, 0.1, 0.4])
def test_a_sender_whose_clock_stops_or_crawls_is_given_up_however_often_it_sends(pace, rate):
    stuck = [(3 + late, window_of(gliding, 3 + pace * late)) for late in np.arange(0, 3, 1 / rate)]
    playout, _, references = play([*sent(gliding, 3), *stuck], 6)
    assert playout.resets >= 1 and not playout.following
    assert np.abs(references[-1].velocity).max() < 0.01


def test_travel_is_kept_through_a_full_turn_in_any_world_frame_and_quaternion_sign():
    arrivals = sent(lambda times: placed(gliding(times), heading=3.0, x=-50, y=9), 9)
    for _, window in arrivals[::2]:
        window.qpos[1::2, body.QUATERNION] *= -1
    _, times, references = play(arrivals, 9)
    for reference in references[100:]:
        assert reference.velocity == pytest.approx([0.5, 0, 0], abs=0.02)
        assert reference.angular_velocity == pytest.approx([0, 0, 1], abs=0.02)
    played = np.array([reference.qpos for reference in references])
    assert np.abs(rotations.wrap(heading_of(played) - heading_of(gliding(times)))).max() < 0.03


def test_the_velocities_of_a_leaning_reference_are_those_between_its_poses():
    def swaying(times):
        qpos, size = gliding(times), np.clip(times - 0.5, 0, 1)
        qpos[:, 2] -= 0.1 * size * (1 + np.sin(2 * times))
        angles = np.column_stack([0.4 * size * np.sin(times), 0.6 * size * np.cos(times), heading_of(qpos)])
        qpos[:, body.QUATERNION] = rotations.from_euler(angles)
        return qpos

    _, times, references = play(sent(swaying, 6), 6)
    for time, reference in zip(times[100:], references[100:], strict=True):
        truth = Reference.between(*swaying(np.array([time - CONTROL_PERIOD, time])))
        assert reference.velocity == pytest.approx(truth.velocity, abs=0.02)
        assert reference.angular_velocity == pytest.approx(truth.angular_velocity, abs=0.02)


def test_travel_does_not_resume_after_a_partition_though_its_pose_is_a_stand():
    playout, _, references = play([*sent(gliding, 3), *sent(gliding, 8, since=5)], 8)
    assert not playout.following and np.abs(references[-1].velocity).max() < 1e-3


def test_a_new_stream_takes_the_robots_heading_without_a_turn():
    playout = Playout()
    assert heading_of(playout.step(0.0, robot_heading=0.3).qpos) == pytest.approx(0)
    playout.receive(Window(5.0, placed(standing(range(8)), heading=-2.0)), 0.01)
    reference = playout.step(0.02, robot_heading=0.3)
    assert heading_of(reference.qpos) == pytest.approx(0.3) and np.abs(reference.angular_velocity).max() < 1e-6


def test_the_crouch_keeps_the_soles_flat_on_the_floor():
    playout = Playout()
    playout.crouch()
    qpos = np.array([playout.step(step * CONTROL_PERIOD).qpos for step in range(120)])
    assert np.abs(kinematics.soles(kinematics.link_frames(qpos))[..., 2]).max() < 0.005
    assert qpos[-1, 2] < 0.6


def named(arrivals, stream):
    return [(time, replace(window, stream=stream)) for time, window in arrivals]


def test_a_stream_that_was_given_up_is_never_joined_again_though_it_rests():
    playout, _, _ = play(named([*sent(standing, 1), *sent(standing, 6, since=3)], "first"), 6)
    assert not playout.following and playout.resets >= 3


def test_a_new_stream_takes_over_at_once_and_late_windows_of_the_old_one_are_ignored():
    old, new = named(sent(waving, 4), "old"), named(sent(standing, 5, clock=50, since=3), "new")
    playout, _, references = play([*old, *new], 5)
    assert playout.resets == 0 and playout.following
    assert abs(shoulder(references)[-1]) < 0.01 and np.abs(np.diff(shoulder(references))).max() < 0.1


def test_the_heading_keeps_to_the_senders_however_its_rate_of_turn_is_blended():
    def swaying(times):
        qpos = standing(times)
        qpos[:, body.QUATERNION] = rotations.from_euler(np.outer(0.03 * np.sin(10 * np.pi * times + 1), (0, 0, 1)))
        return qpos

    _, _, references = play(sent(swaying, 6, period=0.2), 6)
    assert max(abs(rotations.to_euler(each.qpos[body.QUATERNION])[2]) for each in references) < 0.2


def future_errors(references):
    """How far the shoulder's expected angle was from what came, for each look ahead."""
    came = shoulder(references)
    return [
        np.abs(shoulder([reference.future[index] for reference in references[:-steps]]) - came[steps:])
        for index, steps in enumerate(LOOKAHEAD)
    ]


def test_the_future_is_what_comes():
    assert np.max(np.concatenate(future_errors(play(sent(waving, 4), 4)[2]))) < 0.02


def test_the_future_changes_with_the_window_that_changes_it():
    def raising(times):
        qpos = standing(times)
        qpos[:, SHOULDER_COLUMN] -= 2 * np.clip(times - 1.1, 0, 0.3)
        return qpos

    _, times, references = play(sent(standing, 0.95) + sent(raising, 2, since=1.0), 2)
    before, after = references[np.searchsorted(times, 1.0) - 1 :][:2]
    assert shoulder([before, *before.future, after]) == pytest.approx(0, abs=0.01)
    assert shoulder(after.future)[-1] == pytest.approx(-0.21, abs=0.02)


def test_a_future_that_runs_out_stays_within_the_joints_travel_and_then_foresees_the_stand():
    def bending(times):
        qpos = standing(times)
        qpos[:, body.ANGLES.start + body.INDEX["waist_pitch"]] = 2.0 * np.clip(times - 0.5, 0, 0.25)
        return qpos

    _, times, references = play(sent(bending, 0.45), 3)
    present = np.array([reference.qpos[body.ANGLES] for reference in references])
    expected = np.array([reference.future[-1].qpos[body.ANGLES] for reference in references])
    assert (expected <= body.UPPER).all() and (expected == body.UPPER).any()
    held = np.flatnonzero(times > 0.85)[:-10]
    assert np.ptp(present[held], axis=0).max() > 0.3
    np.testing.assert_allclose(expected[held], present[held + 10], atol=1e-6)


def test_the_way_down_is_foreseen():
    playout = Playout()
    playout.crouch()
    references = [playout.step(step * CONTROL_PERIOD) for step in range(120)]
    for reference, later in zip(references, references[LOOKAHEAD[0] :], strict=False):
        np.testing.assert_allclose(reference.future[0].qpos, later.qpos, atol=1e-9)
        np.testing.assert_allclose(reference.future[0].velocity, later.velocity, atol=1e-9)
