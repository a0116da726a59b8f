"""The director under `cmd_vel`, travels, gaze and layers. Here the windows stand in for the robot."""

import math

import numpy as np
import pytest

from pamor_core.affect.point import Affect
from pamor_core.errors import PamorError
from pamor_core.gestures.library import shipped_gestures
from pamor_core.language.understood import Intent
from pamor_core.motion.actions import ACTIONS
from pamor_core.robot import body, kinematics
from pamor_core.robot.clearance import hand_clearance
from pamor_core.robot.odometry import Odometry, Velocity
from pamor_core.robot.rotations import to_euler
from pamor_generator.model.schedule import Layer
from pamor_generator.model.stream import Stream
from pamor_generator.plan.channels import HANDS, LEAN, VELOCITY, YAW, Plan, free_frames, read_channels
from pamor_generator.plan.offences import offences
from pamor_generator.requests.director import Director
from pamor_generator.settings import GeneratorSettings
from pamor_generator.steering.inputs import Target
from pamor_generator.steering.locomotion import checked_velocity
from pamor_generator.steering.pilot import Travel, VelocityPilot
from pamor_offline.evaluation.trials import frames_past_limits
from pamor_offline.simulation.generate import load_priors
from pamor_tracker.reference.playout import Playout

AHEAD, OUT = (0.35, 0.2, 0.2), (0.1, 0.5, 0.25)


class Stage:
    def __init__(self, **settings):
        self.director, self.ticks, self.played = Director(load_priors(), GeneratorSettings(seed=0, **settings)), 0, []
        self.playout = Playout()
        self.run(0.4)

    @property
    def now(self):
        return self.ticks / 10

    def run(self, seconds, velocity=None, look=None, point=None):
        first = len(self.played)
        for _ in range(round(10 * seconds)):
            if velocity:
                self.director.drive(self.now, Velocity(*velocity))
            for aim, target in ((self.director.look_at, look), (self.director.point_at, point)):
                if target:
                    aim(self.now, target if isinstance(target, Target) else Target(target))
            window = self.director.window(self.now)
            self.playout.receive(window, self.now)  # raises for a window that the tracker would refuse
            for step in range(5):
                self.playout.step(self.now + step / 50)
            self.played += list(window.qpos[:2])
            self.ticks += 1
        return np.array(self.played[first:])

    def do(self, name, **ending):
        gesture = None if name in ACTIONS else shipped_gestures()[name]
        self.director.perform(self.now, Intent(name, ACTIONS.get(name), gesture, gesture and gesture.recipe, **ending))

    def assert_smooth(self, joints=body.UPPER_BODY, most=0.3):
        qpos = np.array(self.played)
        assert frames_past_limits(qpos) == 0
        assert np.abs(np.diff(qpos[:, body.ANGLES][:, joints], 2, axis=0)).max() < most


def velocity_of(qpos):
    return read_channels(qpos)[:, VELOCITY].mean(axis=0)


def holding(place, seconds):
    frames = free_frames(round(20 * seconds))
    frames[:, HANDS[0]] = place
    return Plan(frames)


def degrees_off(pose, point):
    keypoints = kinematics.keypoints(kinematics.link_frames(pose))
    lines = [
        (keypoints[body.KEYPOINT[f"{side}_hand"]] - shoulder, point - shoulder)
        for side in ("left", "right")
        for shoulder in [keypoints[body.KEYPOINT[f"{side}_shoulder"]]]
    ]
    return min(math.degrees(math.acos(arm @ aim / np.linalg.norm(arm) / np.linalg.norm(aim))) for arm, aim in lines)


def test_an_arc_with_a_drift_sideways_keeps_the_planted_foot_still():
    stage, command = Stage(), (0.4, 0.15, 0.5)
    stage.run(3, command)
    qpos = stage.run(12, command)  # long enough for the pelvis's twist with each step to average out
    assert velocity_of(qpos) == pytest.approx(command, abs=0.05)
    soles = kinematics.soles(kinematics.link_frames(qpos))
    slides = np.linalg.norm(np.diff(soles[..., :2], axis=0), axis=2)[
        np.maximum(soles[1:, :, 2], soles[:-1, :, 2]) < 0.005
    ]
    assert len(slides) > 80 and 20 * np.median(slides) < 0.05


def test_a_plain_walk_keeps_the_heading_to_which_it_was_steered():
    stream = Stream(load_priors(), seed=0)
    stream.change_legs("walk", np.array([0.4, 0, 0.6]))
    steered = [stream.window(0.4 * index) for index in range(6)][-1]
    stream.perform("walk")
    plain = [stream.window(0.4 * index) for index in range(6, 20)][-1]
    first, last = (to_euler(window.qpos[-1, body.QUATERNION])[2] for window in (steered, plain))
    assert first > 0.8 and last == pytest.approx(first, abs=0.35)


def test_half_a_second_of_silence_or_one_zero_stands_the_robot():
    stage = Stage()
    stage.run(1, (0.4, 0, 0))
    stage.run(0.4)
    assert stage.director.action == "walk"
    stage.run(0.2)
    assert (stage.director.action, stage.director.is_steered) == ("stand", False)
    stage.run(0.5, (0, 0, -0.5))
    assert stage.director.action == "turn right"
    stage.run(0.1, (0, 0, 1e-9))
    assert stage.director.action == "stand"


@pytest.mark.parametrize("value", [math.nan, math.inf])
def test_a_velocity_that_is_not_finite_is_refused_and_stands_the_robot(value):
    stage = Stage()
    stage.run(0.3, (0.4, 0, 0))
    with pytest.raises(PamorError, match="finite"):
        stage.director.drive(stage.now, Velocity(0.4, 0, value))
    assert stage.director.action == "stand"


def test_a_velocity_past_the_limits_keeps_its_direction_and_its_radius():
    assert checked_velocity(Velocity(1.6, 0, 0.4), 1.4) == pytest.approx((0.8, 0, 0.2))
    assert checked_velocity(Velocity(-1e308, 0, 0), 1.4) == pytest.approx((-0.3, 0, 0))
    assert checked_velocity(Velocity(0.6, 0, 0.6), 0.3) == pytest.approx((0.3, 0, 0.3))


def test_the_envelope_binds_steering():
    stage = Stage(allowed_actions="walk", max_speed=0.3)
    for refused in ({"velocity": (0, 0.2, 0)}, {"point": (2, 0, 1)}):
        with pytest.raises(PamorError, match="allowed_actions"):
            stage.run(0.1, **refused)
    for _ in range(40):  # a robot that is held back
        stage.director.locate(stage.now, Odometry())
        stage.run(0.1, (0.8, 0, 0))
    assert 0.2 < velocity_of(np.array(stage.played[-40:]))[0] < 0.34


def test_in_arms_only_mode_the_root_glides_over_standing_legs():
    stage = Stage(arms_only=True)
    stage.do("wave")
    qpos = stage.run(1.5, (0.5, 0, -0.3))
    assert stage.playout.glide == pytest.approx((0.5, 0, -0.3), abs=0.01)
    assert (
        np.ptp(qpos[:, body.ANGLES][:, body.LOAD_BEARING], axis=0).max()
        == 0
        < np.ptp(qpos[:, body.ANGLES], axis=0).max()
    )
    stage.run(0.8)
    assert not any(stage.playout.glide)
    walking = Stage()
    walking.run(1, (0.5, 0, 0))
    assert not any(walking.playout.glide)


@pytest.mark.parametrize(
    ("action", "ending", "pose"),
    [("walk backward", {"distance": 0.6}, (-0.6, 0, 0)), ("turn left", {"angle": 4.0}, (0, 0, 4.0))],
)
def test_a_travel_ends_where_it_was_told_to(action, ending, pose):
    stage = Stage()
    stage.director.target = Affect(0, 1)
    stage.do(action, **ending)
    while stage.director.is_travelling:
        assert stage.now < 15 and not stage.director.is_at_rest(stage.now)
        stage.run(0.1)
    qpos = np.array(stage.played)
    assert (*qpos[-1, :2], np.unwrap(to_euler(qpos[:, body.QUATERNION])[:, 2])[-1]) == pytest.approx(pose, abs=0.09)
    assert stage.director.is_at_rest(stage.now) and not stage.director.travel_failure


@pytest.mark.parametrize(("heard", "seconds", "cause"), [(True, 4.5, "no progress"), (False, 0.7, "odom has stopped")])
def test_a_robot_that_gets_nowhere_or_is_lost_stands_and_says_why(heard, seconds, cause):
    stage = Stage()
    stage.director.locate(stage.now, Odometry())
    stage.do("walk", distance=2.0)
    for _ in range(round(10 * seconds)):
        stage.director.locate(stage.now, Odometry(0.0 if heard else math.nan))
        stage.run(0.1)
    assert cause in stage.director.travel_failure
    assert (stage.director.action, stage.director.is_travelling) == ("stand", False)


def test_a_gesture_goes_on_as_the_legs_start_and_stop():
    stage = Stage()
    stage.do("cross arms")
    stage.run(0.6)
    walked = stage.run(1.2, (0.4, 0, 0))
    assert stage.director.is_gesturing and stage.director.action == "walk"
    assert read_channels(walked)[-1, HANDS[0]][1] < 0.1 and velocity_of(walked)[0] > 0.2
    with pytest.raises(PamorError, match="cmd_vel has them"):
        stage.do("squat")
    stage.run(5)
    assert not stage.director.is_gesturing and stage.director.is_at_rest(stage.now)
    assert hand_clearance(np.array(stage.played)).min() > -0.01
    stage.assert_smooth()


def test_an_action_of_the_arms_loops_over_a_walk_and_counts_its_cycles():
    stage = Stage()
    stage.do("walk")
    stage.run(1)
    stage.director.overlay(stage.now, Intent("cheer", ACTIONS["cheer"]))
    assert stage.director.cycles == 0
    qpos = stage.run(3)
    assert read_channels(qpos)[:, HANDS[0]][:, 2].max() > 0.4 and velocity_of(qpos)[0] > 0.4
    assert 1 < stage.director.cycles < 3


def test_the_highest_layer_is_shown_and_a_lower_one_runs_on_under_it():
    stage = Stage()
    director = stage.director
    director.schedule(Layer.IDLE, stage.now, holding(OUT, 20))
    director.schedule(Layer.SPEECH, stage.now + 2.5, holding(AHEAD, 2))
    for seconds, place in ((1.7, OUT), (2.5, AHEAD), (2, OUT)):
        assert read_channels(stage.run(seconds))[-1, HANDS[0]] == pytest.approx(place, abs=0.06)
        assert (director.action, director.is_gesturing) == ("stand", False)
    director.stop(stage.now)
    assert read_channels(stage.run(1.2))[-1, HANDS[0]][2] < -0.05
    stage.assert_smooth()


def test_it_looks_with_its_waist_until_two_seconds_after_the_last_message():
    stage = Stage()
    stage.run(0.1, look=(2, 1.5, 0.6))
    looking, resting = (read_channels(stage.run(seconds))[-1] for seconds in (1.8, 1.5))
    assert looking[YAW] == pytest.approx(math.atan2(1.5, 2), abs=0.12) and abs(resting[YAW]) < 0.12
    assert looking[LEAN] - resting[LEAN] == pytest.approx(math.atan2(0.6, 2.5), abs=0.06)
    stage.assert_smooth(most=0.1)


def test_it_points_all_round_without_a_jump_a_collision_or_a_salute():
    stage = Stage()
    for point in [(3, 0, 2), (1, -1, 3.2), (-0.4, -2, 1), (0.7, 0.1, 0), (0.2, 3, 2.5), (1, 0.4, 1.9)]:
        assert degrees_off(stage.run(2, point=Target(point, "odom"))[-1], np.array(point)) < 3
    stage.run(1.5, point=(0, 0, 1.07), look=(0, 0, 0))
    stage.run(1.5, point=(-3, 0, 1), look=(1, -3, 9))
    qpos = np.array([*stage.played, *stage.run(3.5)])
    assert not [shape for shape, flags in offences(qpos).items() if flags.any()]
    assert hand_clearance(qpos).min() > 0
    stage.assert_smooth(most=0.25)


@pytest.mark.parametrize(
    ("point", "frame", "cause"),
    [
        ((1, 0, 1), "map", "base_link or odom"),
        ((1, 0, 1), "", "base_link or odom"),
        ((math.nan, 0, 1), "odom", "finite"),
    ],
)
def test_an_unknown_frame_or_a_nan_is_refused(point, frame, cause):
    with pytest.raises(PamorError, match=cause):
        Target(point, frame)


def test_the_affect_loop_does_not_take_a_pointing_arm_for_a_mood():
    stage = Stage()
    for point, corrects in (((2, 1, 1), False), (None, True)):
        for _ in range(40 if point else 80):
            stage.run(0.1, point=point)
            stage.director.observe(stage.now, Affect(0.9, 0.9))
        assert (stage.director.correction != (0, 0)) is corrects


def test_a_pelvis_that_twists_on_its_line_is_not_steered_sideways():
    travel = Travel(0.0, "walk", 5.0, Odometry())
    for step, yaw in enumerate([0.15, -0.15] * 5, start=1):
        _, left, turn = travel.stride(step / 10, Odometry(step / 20, 0.0, yaw), 0.5).velocity
        assert left == 0 and turn * yaw < 0


def test_cmd_vel_gathers_speed_gently_and_sheds_it_quickly():
    pilot = VelocityPilot(0.0)
    speeds = [
        pilot.stride(step / 10, np.array([0.8 if step < 20 else 0.2, 0, 0]), None).velocity[0] for step in range(30)
    ]
    assert (speeds[9], speeds[19], speeds[24]) == pytest.approx((0.6, 0.8, 0.2))


def test_after_a_restart_the_arms_only_creep_until_something_is_asked():
    def fastest(mood):
        stage = Stage()
        stage.director.perform(stage.now, Intent("wave", ACTIONS["wave"], mood=Affect(0.5, 0.5)))
        stage.run(1)
        stage.director.restart()
        stage.director.target = mood
        return 20 * np.abs(np.diff(stage.run(2)[:, body.ANGLES][:, body.ARMS], axis=0)).max()

    assert fastest(Affect()) < 0.16 and fastest(Affect(1, 0)) > 0.5
