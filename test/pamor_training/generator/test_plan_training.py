from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch

import pamor
from pamor.cli import main
from pamor_core.motion.repertoire import GENERATOR_MODEL, load_repertoire
from pamor_core.robot import body, kinematics
from pamor_generator.model.priors import Priors
from pamor_generator.model.stream import Stream
from pamor_generator.plan.channels import HANDS, VELOCITY, Plan, free_frames, read_channels
from pamor_offline.evaluation.realism import accuracy
from pamor_training.generator.capture import capture_files, planted, read_capture, recordings
from pamor_training.generator.examples import Examples
from pamor_training.generator.model_file import export_generator, load_sampler
from pamor_training.generator.networks import ORIGIN, UNIT
from pamor_training.generator.teaching import _replay
from pamor_training.split import is_held_out

# A small network with the actions stand and wave, to which the first release (commit a910e63) then taught flap.
VERSION_1 = Path(__file__).with_name("data") / "version_1.onnx"
# The same from the second release (commit e2f529a).
VERSION_2 = VERSION_1.with_name("version_2.onnx")
_ROLLS = [body.ANGLES.start + body.INDEX[f"{side}_shoulder_roll"] for side in ("left", "right")]


def test_a_version_1_model_performs_its_actions_and_refuses_a_plan():
    roll = pamor.generate("be a bird", model=VERSION_1).qpos[40:, _ROLLS[0]]
    assert (roll.mean(), np.ptp(roll)) == pytest.approx((1.11, 0.97), abs=0.15)
    stream = Stream(Priors(VERSION_1))
    with pytest.raises(pamor.PamorError, match="only its actions"):
        stream.play(Plan(free_frames(5)))
    assert stream.action == "stand" and np.isfinite(stream.window(0).qpos).all()


def test_a_version_2_model_performs_its_actions_in_any_emotion():
    roll = pamor.generate("be a bird", model=VERSION_2).qpos[40:, _ROLLS[0]]
    assert (roll.mean(), np.ptp(roll)) == pytest.approx((1.08, 0.89), abs=0.05)
    assert np.ptp(pamor.generate("be a bird", emotion="excited", model=VERSION_2).qpos[40:, _ROLLS[0]]) > 0.6


@pytest.mark.parametrize("released", [VERSION_1, VERSION_2])
def test_teaching_goes_on_from_a_released_model(released, tmp_path):
    qpos = np.tile(kinematics.STANDING, (180, 1))
    qpos[:, _ROLLS[1]] = -1.1 + 0.5 * np.sin(np.arange(180) / 30 * 4)
    pamor.Motion(qpos, 30).save(tmp_path / "clips" / "flutter.csv")
    model = tmp_path / "more.onnx"
    assert (
        main([*map(str, ["teach", "flutter", tmp_path / "clips", "--model", released, "--steps", 2, "-o", model])]) == 0
    )
    assert list(load_repertoire(model).skills) == ["stand", "wave", "flap", "flutter"]
    assert Priors(model).follows_plans == (released == VERSION_2)
    assert pamor.generate("be a bird", model=model).qpos[40:, _ROLLS[0]].mean() == pytest.approx(1.1, abs=0.25)


def test_a_model_that_never_learned_to_steer_is_steered_with_the_shipped_gaits(tmp_path):
    sampler, repertoire = load_sampler(GENERATOR_MODEL), load_repertoire()
    torch.nn.init.zeros_(sampler.denoiser.plan.out.weight)  # it cannot see a velocity
    skills = {name: replace(skill, steers=False) for name, skill in repertoire.skills.items()}
    export_generator(sampler, replace(repertoire, skills=skills), tmp_path / "old.onnx", follows_plans=True)
    stream, velocity = Stream(Priors(tmp_path / "old.onnx"), seed=0), np.array([0.4, 0.1, -0.5])
    stream.change_legs("walk", velocity)
    qpos = np.concatenate([stream.window(0.4 * index).qpos for index in range(20)])
    assert read_channels(qpos[40:])[:, VELOCITY].mean(axis=0) == pytest.approx(velocity, abs=0.07)


def test_a_clip_gives_its_arms_to_planted_legs():
    walk = pamor.generate("walk", seconds=4).qpos
    standing = planted(walk)
    soles = kinematics.soles(kinematics.link_frames(standing))
    assert np.abs(soles - kinematics.soles(kinematics.link_frames(kinematics.STANDING))).max() < 0.003
    np.testing.assert_allclose(read_channels(standing)[:, :18], read_channels(walk)[:, :18], atol=1e-9)


def test_the_capture_is_chosen_by_its_index_and_split_by_clip(tmp_path):
    names = [f"clip{number}.npz" for number in range(30)]
    trained, held_out = (next(name for name in names if is_held_out(name) == side) for side in (False, True))
    for name in (trained, held_out):
        pamor.generate("walk", seconds=4).save(tmp_path / name)
    rows = ["file,action,fps", f"{trained},walk,20", f"{held_out},walk,20", "leap.npz,jump,20", "slow.npz,walk,12"]
    (tmp_path / "index.csv").write_text("\n".join(rows))
    assert list(capture_files(tmp_path, held_out=True)) == [tmp_path / held_out]
    original, mirror_image = read_capture(tmp_path, tmp_path / "cache")
    assert original.plan[50, VELOCITY][0] > 0.4
    np.testing.assert_allclose(Plan(original.plan).mirrored().frames, mirror_image.plan, atol=1e-5)
    (tmp_path / "index.csv").write_text("file\nclip.npz")
    with pytest.raises(pamor.PamorError, match="needs a file, an action and an fps"):
        capture_files(tmp_path)


def test_each_window_is_shown_the_plan_of_its_own_hands():
    priors, rng = Priors(), np.random.default_rng(0)
    clips = {"walk": [_replay(priors, priors.repertoire.skills["walk"], 0, rng)]}
    capture = recordings(pamor.generate("stretch", seconds=12).qpos, walks=False)
    torch.manual_seed(0)
    batch = Examples(priors.repertoire, clips, torch.device("cpu"), capture=capture).draw(1000)
    joints = (batch.window[:, -1] * UNIT + ORIGIN)[:, 9:].numpy()
    hands = read_channels(np.c_[np.tile(kinematics.STANDING[:7], (1000, 1)), joints])[:, HANDS[1]]
    errors = np.linalg.norm(hands - batch.plan[:, 4, HANDS[1]].numpy(), axis=1)
    for rows in (batch.text.any(dim=1).numpy(), ~batch.text.any(dim=1).numpy()):
        assert np.nanmedian(errors[rows]) < 0.02


def test_the_realism_classifier_is_at_chance_on_like_motions_and_right_on_unlike():
    def motions(seed, smoothing):
        noise = np.random.default_rng(seed).normal(0, 0.05, (20, 240 + smoothing - 1, body.QPOS_SIZE))
        return list(np.lib.stride_tricks.sliding_window_view(noise, smoothing, axis=1).sum(axis=3))

    assert accuracy(motions(0, 8), motions(1, 8)) == pytest.approx(0.5, abs=0.12)
    assert accuracy(motions(0, 8), motions(1, 3)) > 0.95
