import numpy as np
import pytest

from pamor_core.affect.point import Affect
from reachy_bridge.motion.expression import Move
from reachy_bridge.motion.measure import Meter, measure
from reachy_bridge.motion.performer import Performer, record
from reachy_bridge.robot.pose import EAR_RIGHT, EARS, NEUTRAL, PITCH, YAW, channels

TIMES = np.arange(201) / 50


def held(name, **values):
    return Move.of(name, np.tile(channels(**values), (len(TIMES), 1)), 50)


def run(performer, seconds):
    return np.array([performer.advance(0.02) for _ in range(round(seconds * 50))])


def test_new_text_cross_fades_and_the_idle_returns_after_the_move():
    performer = Performer(move=held("left", yaw=40, ears=100))
    before = run(performer, 1)
    performer.play(held("right", yaw=-40, ears=100))
    after = run(performer, 6)
    assert np.abs(np.diff(np.concatenate([before, after])[:, YAW])).max() < 7
    assert after[100, YAW] == pytest.approx(-40)
    assert performer.move is None
    assert after[-1, EARS].max() < 30


def test_a_flood_of_moves_never_stacks():
    performer, poses = Performer(), []
    for _ in range(200):
        performer.play(held("left", yaw=40))
        poses.append(performer.advance(0.02))
    assert np.max(poses, axis=0)[YAW] == pytest.approx(40)


def test_affect_reshapes_a_move_while_it_plays_without_a_jump():
    performer = Performer(move=held("still", z=3, ears=15))
    assert run(performer, 1)[-1] == pytest.approx(NEUTRAL)
    performer.affect = Affect(-1, 0)
    poses = run(performer, 2)
    assert poses[-1, PITCH] > 10 and poses[-1, EARS].min() > 90
    assert np.abs(np.diff([NEUTRAL, *poses], axis=0)).max() < 8


def test_a_mood_keeps_the_gesture_and_arousal_sets_its_tempo():
    wave = Move.of("wave", NEUTRAL + channels(earR=30) * (1 + np.sin(2 * np.pi * TIMES))[:, None], 50)
    for valence in (-1, 1):
        assert np.ptp(record(wave, Affect(valence, 0)).poses[50:150, EAR_RIGHT]) > 50
    assert record(wave, Affect(0, 1)).times[-1] < 3 < 5 < record(wave, Affect(0, -1)).times[-1]


def test_the_idle_never_rests_and_never_repeats():
    performer = Performer()
    poses = np.array([performer.advance(0.2) for _ in range(3000)])  # ten minutes
    windows = np.lib.stride_tricks.sliding_window_view((poses - poses.mean(0)) / poses.std(0), 40, axis=0)
    assert windows.std(axis=2).mean(axis=1).min() > 0.4
    for start in range(0, 2400, 200):
        assert np.square(windows[start + 10 :] - windows[start]).mean(axis=(1, 2)).min() > 0.4


def test_the_measure_reads_posture_as_valence_and_speed_as_arousal():
    def of(sway=10, hertz=0.5, **posture):
        return measure(TIMES, channels(**posture) + channels(yaw=sway) * np.sin(2 * np.pi * hertz * TIMES)[:, None])

    assert of(ears=140, pitch=20).valence < -0.8 and of(ears=-10, pitch=-10).valence > 0.8
    assert of(sway=0).arousal < -0.9 and of(hertz=2, z=8).arousal > 0.8
    assert of(ears=140, pitch=20).arousal == pytest.approx(of().arousal)
    assert of().cues["speed"] == pytest.approx(4 * 10 * 0.5, rel=0.03)


def test_the_meter_follows_the_last_seconds_despite_encoder_noise():
    meter, random = Meter(), np.random.default_rng(0)
    assert meter.read() is None
    for start, affect in ((0, Affect(0.7, 0.7)), (7, Affect(-0.7, -0.7))):
        move = record(None, affect, seconds=6)
        for time, pose in zip(move.times, move.poses, strict=True):
            meter.push(start + time, pose + random.normal(0, 0.05, 9))
        assert meter.read().affect == pytest.approx(affect, abs=0.2)
