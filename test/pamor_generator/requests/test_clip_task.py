"""A user's clip in the generator's stream: what is played, and all that binds it."""

import json
from uuid import uuid4

import numpy as np
import pytest

import pamor
from clips import SHOULDER, column, reaching, standing
from generators import Session
from pamor_core.commands.result import Status
from pamor_core.errors import PamorError
from pamor_core.executive.stop_latch import UNKNOWN_ORIGIN, Origin
from pamor_core.motion.clip import PlayableClip
from pamor_core.motion.window import FPS
from pamor_core.robot import body
from pamor_core.robot.clearance import hand_clearance
from pamor_core.robot.kinematics import STANDING, grounded
from pamor_core.robot.rotations import from_euler, to_euler
from pamor_generator.requests.director import Director
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.generate import load_priors
from pamor_offline.simulation.simulated_robot import SimulatedRobot
from pamor_tracker.reference.segment import checked_frames


class Generator(Session):
    @property
    def frames(self):
        """Those of each window that are played before the next comes."""
        frames = []
        for window in self.windows:
            checked_frames(window.qpos, max_root_speed=3.0)
            frames[round(window.stamp * FPS) :] = list(window.qpos)
        return frames[:-6]

    def run(self, seconds):
        first = len(self.results)
        super().run(seconds)
        return self.results[first:]

    def play(self, qpos, origin=UNKNOWN_ORIGIN):
        """The first answer."""
        id, data = uuid4().hex, {"qpos": np.asarray(qpos, object).tolist()}
        self.executive.hear_json(self.now, json.dumps({"id": id, "kind": "play", "text": "mine", "data": data}), origin)
        return next(result for result in self.run(0.02) if result.id == id)


@pytest.fixture(scope="module")
def walk():
    """It begins and ends in mid-stride."""
    return pamor.generate("walk", seconds=5).qpos[33:]


def test_a_clip_is_played_frame_for_frame_between_an_easing_in_and_out():
    generator, given = Generator(), reaching().qpos
    assert str(generator.play(given)) == "accepted: play mine (2 s)"
    assert [result.status for result in generator.run(6)] == [Status.DONE]
    frames = np.array(generator.frames)
    runs = np.lib.stride_tricks.sliding_window_view(frames[:, SHOULDER], len(given))
    assert np.abs(runs - given[:, SHOULDER]).max(axis=1).min() < 0.01
    assert FPS * np.abs(np.diff(frames[:, body.ANGLES], axis=0)).max() < 3
    assert np.abs(frames[:, :2]).max() < 0.05 and np.abs(to_euler(frames[:, body.QUATERNION])[:, 2]).max() < 0.05
    assert frames[-1, body.ANGLES] == pytest.approx(frames[25, body.ANGLES], abs=0.2)


def test_a_walk_goes_where_the_robot_faces_whichever_way_the_file_does(walk):
    turned = walk.copy()
    turned[:, :2] = walk[:, 1::-1] * [-1, 1]
    turned[:, body.QUATERNION] = from_euler(to_euler(walk[:, body.QUATERNION]) + np.array([0, 0, np.pi / 2]))
    generator = Generator()
    generator.play(turned)
    generator.run(6)
    ahead, aside = generator.frames[-1][:2]
    assert 0.7 < ahead / np.linalg.norm(walk[-1, :2] - walk[0, :2]) < 1 and abs(aside) < 0.4


def test_a_stop_ends_a_clip_and_refuses_one_that_was_sent_before_it(walk):
    generator = Generator()
    generator.play(walk)
    generator.run(2)
    generator.text("stop", origin=Origin(stamp=100.0))
    assert generator.run(1.5)[0].status is Status.INTERRUPTED
    assert generator.play(walk, Origin(stamp=99.5)).status is Status.REFUSED
    generator.run(1)
    assert np.ptp(np.array(generator.frames[-20:])[:, :2], axis=0).max() < 0.03


@pytest.mark.parametrize("seconds", [1.3, 1.9])
def test_the_simulated_robot_stays_up_when_stopped_in_mid_stride(walk, seconds):
    director, robot = Director(load_priors(), GeneratorSettings(seed=0)), SimulatedRobot()
    for tick in range(45):
        if tick == 3:
            director.play_clip(robot.now, PlayableClip(walk))
        if tick == 3 + round(10 * seconds):
            assert director.action == "clip"
            director.stop(robot.now)
        robot.send(director.window(robot.now))
        for _ in range(5):
            robot.step()
    assert not robot.fell and not robot.refusals and 0.1 < robot.qpos[0] < 1.2


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"allowed_actions": "wave, walk"}, "'clip' is not in allowed_actions"),
        ({"arms_only": True}, "arms-only"),
        ({"intensity": 0.5}, "intensity is 0.5"),
        ({"max_speed": 0.2}, "max_speed is 0.2"),
        ({"travel_timeout": 2.0}, "travel_timeout is 2"),
    ],
)
def test_the_envelope_refuses_a_walk(walk, settings, reason):
    result = Generator(**settings).play(walk)
    assert result.status is Status.REFUSED and reason in result.reason


def test_the_envelope_narrows_a_clip_of_the_arms():
    generator = Generator(arms_only=True, intensity=0.5, allowed_actions="clip", max_speed=0.0, travel_timeout=1.0)
    assert generator.play(reaching().qpos).status is Status.ACCEPTED
    generator.run(3)
    frames = np.array(generator.frames)
    assert frames[:, SHOULDER].min() == pytest.approx((STANDING[SHOULDER] - 1.5) / 2, abs=0.05)
    assert np.ptp(frames[:, body.ANGLES][:, : body.ARMS.start], axis=0).max() == 0


def test_hands_that_the_file_puts_inside_the_body_are_kept_out():
    qpos = standing(1)
    qpos[:, column("right_shoulder_roll")] = 0.12
    assert hand_clearance(qpos).min() < -0.015
    generator = Generator()
    generator.play(qpos)
    generator.run(2.5)
    assert hand_clearance(np.array(generator.frames)).min() > -0.005


def test_the_generator_trusts_no_sender():
    generator, jump = Generator(), standing()
    jump[10:, column("left_knee")] += 1.5
    for qpos in (jump, [], [[1, 2, 3]], "dance", [["x"] * 36] * 5, [[None] * 36] * 5, [[10**400] * 36] * 5, {"a": 1}):
        result = generator.play(qpos)
        assert result.status is Status.REFUSED and "failed" not in result.reason


def test_any_clip_that_is_accepted_gives_windows_that_the_tracker_accepts():
    rng, played = np.random.default_rng(0), 0
    generator = Generator(max_speed=3.0)
    for _ in range(12):
        frames = rng.integers(2, 30)
        line = np.linspace(0, 1, frames)[:, None]
        joints = rng.uniform(body.LOWER, body.UPPER) + line * rng.uniform(-0.45, 0.45, body.JOINT_COUNT) * (frames - 1)
        joints[:, body.LEGS] = 0.6 * body.DEFAULT_POSE[body.LEGS] + 0.4 * joints[:, body.LEGS].clip(-2, 2)
        angles = rng.uniform(-0.6, 0.6, 3) * (1 - line) + line * rng.uniform(-0.6, 0.6, 3) * [1, 1, frames / 3]
        places = line * rng.uniform(-0.085, 0.085, 3) * (frames - 1)
        try:
            clip = PlayableClip(grounded(np.c_[places, from_euler(angles), np.clip(joints, body.LOWER, body.UPPER)]))
        except PamorError:
            continue
        played += 1
        assert generator.play(clip.qpos).status is Status.ACCEPTED
        generator.run(rng.choice([3, 6]))
    assert played >= 4
