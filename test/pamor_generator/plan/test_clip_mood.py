import numpy as np
import pytest

import pamor
from pamor_core.commands.commands import Play
from pamor_core.gestures.recipe import parse_body_recipe
from pamor_core.motion.clip import PlayableClip
from pamor_core.robot import body, kinematics
from pamor_core.robot.clearance import hand_clearance
from pamor_generator.plan import clip_mood
from pamor_generator.plan.channels import HANDS, LEAN, read_channels
from pamor_generator.plan.offences import offences
from pamor_generator.plan.recipes import checked_path
from pamor_generator.settings import GeneratorSettings
from pamor_offline.simulation.rehearse import rehearse
from pamor_offline.simulation.stack import OfflineStack


def keyframed(text):
    return pamor.Motion(checked_path(parse_body_recipe(text)).qpos, 20)


WAVE = keyframed("go 0.8 right=raised | osc 2 out 0.08 0.6")


def soles(qpos):
    return kinematics.soles(kinematics.link_frames(qpos))


def test_a_clip_shows_the_mood_on_the_same_footprints():
    sad, excited = (pamor.restyle(WAVE.resampled(30), emotion=emotion) for emotion in ("depressed", "excited"))
    assert sad.seconds > 1.1 * WAVE.seconds > 1.2 * excited.seconds
    low, plain, high = (pamor.measure(each) for each in (sad, WAVE, excited))
    assert low.valence + 0.2 < plain.valence < high.valence and low.arousal < plain.arousal < high.arousal
    for motion in (sad, excited):
        assert np.abs(soles(motion.qpos) - soles(kinematics.STANDING)).max() < 0.005
        assert hand_clearance(PlayableClip.of(motion).qpos).min() > 0


def test_a_hand_that_touches_keeps_its_place_and_a_neutral_mood_changes_nothing():
    clip = keyframed("go 1 right=chest | hold 2")
    frames = pamor.restyle(clip, emotion="sad").qpos
    held, own = read_channels(frames)[len(frames) // 2], read_channels(clip.qpos)[40]
    assert held[HANDS[1]] == pytest.approx(own[HANDS[1]], abs=0.015) and held[LEAN] > own[LEAN] + 0.1
    np.testing.assert_array_equal(pamor.restyle(clip, 0, 0).qpos, clip.qpos)


@pytest.mark.parametrize("emotion", ["depressed", "excited"])
def test_a_walk_in_a_mood_covers_the_same_ground_without_a_fall(emotion):
    walk = pamor.generate("walk", seconds=3)
    styled = pamor.restyle(walk, emotion=emotion)
    assert np.abs(soles(styled.qpos[-1]) - soles(walk.qpos[-1])).max() < 0.01
    assert rehearse(PlayableClip.of(styled)).alarm is None


def shapes(motion):
    return {shape for shape, flags in offences(motion.qpos).items() if flags.any()}


SLOW_PASS = keyframed("go 1.2 right=(.16,.03,.31) palm=down fingers=in | hold 2 | osc 2.4 out .05 1.4")


def test_a_mood_that_would_make_a_clip_offend_leaves_that_moment_alone(monkeypatch):
    excited = pamor.restyle(SLOW_PASS, emotion="excited")
    assert not shapes(SLOW_PASS) and not shapes(excited)
    assert excited.seconds < 0.95 * SLOW_PASS.seconds

    monkeypatch.setattr(clip_mood, "_TRIES", 1)
    with pytest.raises(pamor.PamorError, match="would look like a cut across the throat"):
        pamor.restyle(SLOW_PASS, emotion="excited")


def test_a_shape_that_the_clip_has_is_its_own():
    quick = pamor.Motion(SLOW_PASS.qpos, 36).resampled(20)
    assert shapes(pamor.restyle(quick, emotion="excited")) == shapes(quick) == {"a cut across the throat"}


def test_a_quaternion_that_changes_sign_is_the_same_clip():
    flipped = WAVE.qpos.copy()
    flipped[::2, body.QUATERNION] *= -1
    own, other = (pamor.restyle(pamor.Motion(each, 20), 0.5, 0.5).qpos for each in (WAVE.qpos, flipped))
    np.testing.assert_allclose(own, other, atol=1e-9)


def test_a_request_to_play_takes_an_emotion():
    stack = OfflineStack(GeneratorSettings(seed=0))
    result = stack.finish(Play(WAVE.qpos.tolist()), emotion="depressed")
    assert (result.status, result.ignored) == ("done", ())
    assert read_channels(stack.generated.qpos)[:, LEAN].max() > 0.12


@pytest.mark.parametrize(
    ("motion", "mood", "cause"),
    [
        ("wave.npz", {"emotion": "sad"}, "Only a Motion"),
        (WAVE, {}, "Give the clip an emotion"),
        (WAVE, {"emotion": "sad", "valence": 1}, "not both"),
        (WAVE, {"valence": float("nan")}, "(?i)valence|finite"),
        (pamor.Motion(WAVE.qpos[:1], 20), {"emotion": "sad"}, "lasts from"),
    ],
)
def test_bad_input_is_refused_with_its_cause(motion, mood, cause):
    with pytest.raises(pamor.PamorError, match=cause):
        pamor.restyle(motion, **mood)
