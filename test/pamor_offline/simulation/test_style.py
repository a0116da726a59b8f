import numpy as np
import pytest

import pamor
from pamor_core.commands.commands import Style
from pamor_core.robot import body, kinematics
from pamor_generator.settings import GeneratorSettings
from pamor_offline.evaluation.criteria import CRITERIA, Traits
from pamor_offline.evaluation.trials import frames_past_limits, hand_inside
from pamor_offline.simulation.stack import OfflineStack

LEFT_ELBOW, RIGHT_ELBOW, ROLL = (body.INDEX[name] for name in ("left_elbow", "right_elbow", "waist_roll"))


def posed(**joints):
    qpos = np.tile(kinematics.STANDING, (60, 1))
    for name, angle in joints.items():
        qpos[:, body.ANGLES.start + body.INDEX[name]] = angle
    return pamor.Motion(qpos, 30)


def mean_joints(motion):
    return motion.qpos[40:, body.ANGLES].mean(axis=0)


def test_a_walks_mood_carries_over_to_a_wave_without_its_name():
    walk = pamor.generate("walk", -0.6, 0.5, seconds=10)
    wave = pamor.generate("wave", seconds=8, style=pamor.Motion(walk.qpos[40:], 20))
    measured = pamor.measure(pamor.Motion(wave.qpos[40:], 20), "wave")
    assert (measured.valence, measured.arousal) == pytest.approx((-0.6, 0.5), abs=0.2)
    assert CRITERIA["wave"](Traits(wave.qpos[40:]))


def test_the_carriage_goes_to_the_trunk_and_to_the_arms_that_the_action_leaves_free():
    clip = posed(left_elbow=0.0, right_elbow=1.4, waist_roll=0.1)
    wave = pamor.generate("wave", seconds=6, style=clip)
    plain = pamor.generate("wave", *wave.affect, seconds=6, dominance=wave.dominance)
    assert mean_joints(wave)[[LEFT_ELBOW, ROLL]] == pytest.approx([0.0, 0.1], abs=0.08)
    assert mean_joints(wave)[RIGHT_ELBOW] == pytest.approx(mean_joints(plain)[RIGHT_ELBOW], abs=1e-6)
    np.testing.assert_allclose(wave.qpos[0], kinematics.STANDING, atol=1e-6)


def test_a_wild_clip_is_performed_within_the_limits_and_without_a_fall():
    clip = posed(waist_pitch=3, waist_roll=-3, left_shoulder_roll=-1.5, left_elbow=-2, right_shoulder_pitch=-3)
    generated = pamor.generate("walk", seconds=6, style=clip).qpos
    assert frames_past_limits(generated) == 0
    assert hand_inside(generated) < 0.05
    assert not pamor.perform("walk", seconds=6, style=clip).fell


def test_a_style_must_be_a_motion_that_is_long_enough_to_measure():
    for style, cause in (("sad.bvh", "Expected a Motion"), (pamor.Motion(posed().qpos[:3], 30), "Measuring needs")):
        with pytest.raises(pamor.PamorError, match=cause):
            pamor.generate("wave", style=style)


def test_a_running_stack_takes_a_style_and_drops_it_without_an_interruption():
    offsets = np.zeros(body.JOINT_COUNT)
    offsets[[LEFT_ELBOW, ROLL]] = -0.8, 3.0
    stack, plain = (OfflineStack(GeneratorSettings(seed=0)) for _ in range(2))
    wave, _ = (each.tell("wave") for each in (stack, plain))
    for style, added in ((Style(tuple(offsets)), [-0.8, 0.12]), (Style(), [0, 0])):
        assert stack.finish(style).status == "done"
        stack.run(2)
        plain.run(stack.now - plain.now)
        difference = (stack.generated.qpos - plain.generated.qpos)[-1, body.ANGLES]
        assert difference[[LEFT_ELBOW, ROLL]] == pytest.approx(added, abs=0.03)
    assert not stack.results[wave.id].is_final
    assert frames_past_limits(stack.generated.qpos) == 0


@pytest.mark.parametrize("offsets", [(0.1,), (float("nan"),) * 29, (1e9,) * 29])
def test_a_style_of_the_wrong_numbers_is_refused(offsets):
    with pytest.raises(pamor.PamorError, match="29 offsets"):
        Style(offsets)
