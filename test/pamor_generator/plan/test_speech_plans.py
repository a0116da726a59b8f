from dataclasses import replace

import numpy as np
import pytest

from pamor_core.affect.point import Mood
from pamor_core.motion.window import FPS
from pamor_core.speech.cues import KINDS
from pamor_core.speech.score import Accent, Cue, Direction, Phrase, Score
from pamor_generator.plan.channels import HANDS, LEAN, VELOCITY, YAW, Plan, free_frames
from pamor_generator.plan.speech import SpeechPlanner

HANGING = np.array([0.06, 0.305, -0.16, 0.06, -0.305, -0.16])


def played(score, seconds, mood=None, notice=0.2, plan_of=None, seed=0):
    """The frames that are due at each moment, when a stress is known only `notice` s ahead."""
    planner, frames = SpeechPlanner(seed, plan_of), free_frames(round(seconds * FPS))
    for index in range(len(frames)):
        now = index / FPS
        known = replace(
            score,
            accents=tuple(each for each in score.accents if each.time < now + notice),
            phrases=tuple(Phrase(start, min(end, now + 0.3)) for start, end in score.phrases if start < now + 0.3),
        )
        planner.update(now, known, mood or Mood())
        if plan := planner.plan(now):
            frames[index] = plan.frames[0]
    return frames


def places(frames):
    return np.where(np.isnan(frames[:, :6]), HANGING, frames[:, :6]).reshape(-1, 2, 3)


def speeds(frames):
    return np.linalg.norm(np.gradient(places(frames), axis=0), axis=2).max(axis=1) * FPS


def talk(times, phrases, loudness=0.7, **fields):
    accents = tuple(Accent(time, 0.7, loudness) for time in times)
    return Score(0.0, "turn", tuple(Phrase(*each) for each in phrases), accents, **fields)


def test_the_hands_hold_in_a_short_pause_and_rest_in_a_long_one():
    frames = played(talk([0.9, 1.5, 3.3], [(0.5, 2.4), (3.0, 3.6)]), 9.5)
    assert speeds(frames)[51:60].max() < 0.1 and places(frames)[51:60, :, 2].max(axis=1).min() > 0.03
    assert np.isnan(frames[:3]).all() and np.isnan(frames[-5:]).all()
    assert speeds(frames)[107:145].max() < 1e-6 and places(frames)[107:, :, 2].max() < 0


def test_loudness_and_arousal_size_the_strokes():
    def size(loudness, arousal):
        return speeds(played(talk(np.arange(1.0, 9.0), [(0.5, 9.0)], loudness), 9.0, Mood(0, arousal, 0)))[30:].mean()

    assert size(0.9, 0) > 1.2 * size(0.1, 0) and size(0.4, 0.9) > 1.2 * size(0.4, -0.9)


def test_each_cue_has_its_shape_on_its_word():
    frames = {kind: played(talk([], [(0.5, 3.0)], cues=(Cue(1.5, kind),)), 3.0) for kind in KINDS}
    left, right = ({kind: each[34, hand] for kind, each in frames.items()} for hand in HANDS)
    assert left["big"][1] - right["big"][1] > 0.8 and left["small"][1] - right["small"][1] < 0.2
    assert right["me"][0] < 0.22 < 0.38 < right["you"][0] and abs(right["me"][1]) < 0.1
    assert right["greeting"][2] > 0.3 > 0 > right["here"][2] and right["there"][1] < -0.4
    assert left["left"][1] > 0.4 and right["right"][1] < -0.4
    assert abs(speeds(frames["big"]).argmax() - 30) <= 2
    assert np.ptp(frames["yes"][30:, LEAN]) > 0.15 > np.ptp(frames["yes"][30:, YAW])
    assert np.ptp(frames["no"][30:, YAW]) > 0.3


@pytest.mark.parametrize("seed", range(4))
def test_no_score_makes_a_jump_or_asks_for_travel(seed):
    rng, walking = np.random.default_rng(seed), free_frames(30)
    walking[:, VELOCITY] = 1.0
    cues = tuple(Cue(time, rng.choice(KINDS)) for time in np.sort(rng.uniform(0, 8, 12)))
    phrases = np.sort(rng.uniform(0, 8, 8)).reshape(-1, 2)
    score = talk(np.sort(rng.uniform(0, 8, 40)), phrases, 1.0, cues=cues, directions=(Direction(4.0, 1.5, "x", "x"),))
    frames = played(score, 15.0, Mood(1, 1, 1), rng.uniform(0.05, 2), lambda _: Plan(walking), seed)
    assert speeds(frames).max() < 2.0 and np.isnan(frames[:, VELOCITY]).all() and np.isnan(frames[-1]).all()
    assert (places(frames)[:, 0, 1] - places(frames)[:, 1, 1]).min() > 0.13
