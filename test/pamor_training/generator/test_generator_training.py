import hashlib
import itertools
import subprocess
import sys

import numpy as np
import pytest
import torch
import yaml

import pamor
from pamor.cli import main
from pamor_core.motion.actions import ACTIONS, read_actions
from pamor_core.motion.repertoire import GENERATOR_MODEL, SPEED_AROUSALS, load_repertoire
from pamor_core.robot import body
from pamor_core.robot.ik import solve_legs
from pamor_core.robot.kinematics import STANDING, link_frames
from pamor_core.text.text_encoder import load_encoder
from pamor_generator.model.features import to_features
from pamor_generator.model.priors import PriorInputs, Priors
from pamor_generator.plan.channels import free_frames
from pamor_generator.settings import Guidance
from pamor_offline.evaluation.criteria import CRITERIA, Traits
from pamor_offline.evaluation.trials import foot_skate
from pamor_training.corpus.build import build_corpus
from pamor_training.corpus.captured import captured_loop
from pamor_training.corpus.labelled import restyle
from pamor_training.corpus.loop import ANKLES, X
from pamor_training.corpus.takes import read_material
from pamor_training.corpus.wording import text_model
from pamor_training.generator.ablations import train_ablations
from pamor_training.generator.fitting import fit, start_process
from pamor_training.generator.model_file import ENCODER_NAME, load_sampler
from pamor_training.generator.model_file import load_encoder as load_motion_encoder
from pamor_training.split import is_held_out


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """A folder of motion with one walk on each side of the split, and the actions to learn from it."""
    folder = tmp_path_factory.mktemp("data")
    names = (f"walk{number}.npz" for number in itertools.count())
    files = [next(name for name in names if is_held_out(name) == side) for side in (False, True)]
    for seed, file in enumerate(files):
        pamor.generate("walk", seconds=5, seed=seed).save(folder / file)
    walk = {**ACTIONS["walk"].corpus, "clips": [{"file": file, "between": [2, 5]} for file in files]}
    entries = {"stand": ACTIONS["stand"].corpus, "walk": walk}
    actions = {
        name: {"travels": name == "walk", "needs_legs": False, "phrases": [name], "corpus": corpus}
        for name, corpus in entries.items()
    }
    (folder / "actions.yaml").write_text(yaml.safe_dump(actions))
    return folder


@pytest.fixture(scope="module")
def corpus(data):
    return build_corpus(data, data / "cache", read_actions(data / "actions.yaml"), 12)


def test_torch_and_onnx_runtime_agree():
    priors, rng = Priors(), np.random.default_rng(0)
    skill, history = priors.repertoire.skills["dance"], to_features(pamor.generate("walk").qpos[60:63], 1.0)
    affect, variation, noise, guidance = (
        np.array([0.4, -0.7]),
        rng.uniform(-1, 1, 2),
        rng.normal(size=96),
        Guidance(1.5, 1, 1.6),
    )
    inputs = (
        history,
        skill.embedding,
        (affect[0], np.interp(affect[1], skill.shown_arousals, SPEED_AROUSALS), 0),
        (1, 0.3, *variation),
        (*guidance, 1, 1)[:5],
        noise,
        free_frames(7),
    )
    with torch.no_grad():
        expected = load_sampler(GENERATOR_MODEL)(*(torch.tensor(np.array(each)[None]).float() for each in inputs))
    actual = priors.sample(history, PriorInputs(skill, 1, affect, variation, 0.3), guidance, noise)
    np.testing.assert_allclose(actual, expected[0], atol=1e-4)


def test_sentence_transformers_and_the_onnx_encoder_agree():
    texts = ["wave", "Could you take a slow bow, please?", "Zoë's robot: dance!"]
    expected = text_model().encode(texts, normalize_embeddings=True)
    np.testing.assert_allclose(load_encoder().embed(texts), expected, atol=1e-4)


def test_each_prior_has_a_weight_of_its_own():
    priors = Priors()
    history = to_features(np.stack([STANDING] * 3), 1.0)

    def window(affect, guidance):
        return priors.sample(
            history,
            PriorInputs(priors.repertoire.skills["wave"], 0, np.array(affect), np.zeros(2), 0),
            guidance,
            np.zeros(96),
        )

    deaf = Guidance(arousal=0)
    np.testing.assert_allclose(window([0, -1], deaf), window([0, 1], deaf), atol=1e-5)
    assert np.abs(window([-1, 0], deaf) - window([1, 0], deaf)).max() > 0.1
    assert np.abs(window([0, -1], Guidance()) - window([0, 1], Guidance())).max() > 0.1


@pytest.mark.parametrize("name", [name for name, action in ACTIONS.items() if "clips" not in action.corpus])
def test_a_scripted_action_earns_its_mark_with_planted_feet(name, tmp_path):
    material = read_material(ACTIONS[name], ACTIONS, tmp_path, tmp_path)
    for take in material.takes:
        loop = restyle(material, take, np.zeros(3))
        traits = Traits(loop.play(np.arange(160) / 20 / loop.seconds))
        assert CRITERIA[name](traits)
        assert foot_skate(traits) < 0.04


def test_a_cycle_is_found_in_a_clip_at_any_heading():
    qpos = pamor.generate("turn left", seconds=8).qpos[60:]
    loop = captured_loop(pamor.Motion(qpos, 20), (0.6, 1.3), travels=True).solved()
    assert loop.travel[2] / loop.seconds == pytest.approx(Traits(qpos).turning, rel=0.1)
    assert foot_skate(Traits(loop.play(np.arange(100) / 20 / loop.seconds))) < 0.05


def test_the_corpus_is_split_by_clip_and_fills_the_plane(corpus):
    assert {clip.take for clip in corpus.clips["walk"]} == {0}
    assert (len(corpus.clips["walk"]), len(corpus.held_out)) == (12, 1)
    for clips in corpus.clips.values():
        assert (np.ptp([clip.affect[:3] for clip in clips], axis=0) > [2, 2, 1.5]).all()
    assert (
        [name for name, skill in corpus.repertoire.skills.items() if skill.steers] == list(corpus.passages) == ["walk"]
    )


def test_a_walk_whose_weight_hangs_back_is_brought_over_its_feet(data, tmp_path):
    actions = read_actions(data / "actions.yaml")
    qpos = pamor.generate("walk", seconds=5).qpos
    reluctant = solve_legs(qpos - 0.08 * np.eye(body.QPOS_SIZE)[X], link_frames(qpos)[:, ANKLES])
    assert Traits(reluctant[40:]).ankles[..., X].mean() > 0
    for clip in actions["walk"].corpus["clips"]:
        pamor.Motion(reluctant, 20).save(tmp_path / clip["file"])
    loop = read_material(actions["walk"], actions, tmp_path, tmp_path).takes[0].loop
    assert loop.feet[..., X].mean() == pytest.approx(-0.077, abs=0.002)


def test_going_on_from_a_model_keeps_its_vae(data, corpus, tmp_path):
    arguments = ["train", "generator", data, "--actions", data / "actions.yaml", "--variants", "12", "--steps", "3"]
    assert main([*map(str, [*arguments, "--cache", data / "cache", "-o", tmp_path, "--start", GENERATOR_MODEL])]) == 0
    before, after = (load_sampler(path).state_dict() for path in (GENERATOR_MODEL, tmp_path / "generator.onnx"))
    changes = {name: (after[name] - weights).abs().max() for name, weights in before.items()}
    assert 0 < max(changes.values()) < 0.01
    assert max(change for name, change in changes.items() if name.startswith("decoder")) == 0


def test_the_shipped_encoder_is_the_one_that_taught_models_were_made_with():
    shipped = GENERATOR_MODEL.with_name(ENCODER_NAME).read_bytes()
    assert hashlib.sha256(shipped).hexdigest().startswith("703aa0526d9f05b0")


def test_two_processes_train_one_model_that_runs(data, corpus, tmp_path):
    arguments = ["train", "generator", data, "--actions", data / "actions.yaml", "--variants", "12", "--steps", "25"]
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2", "--master-addr", "127.0.0.1"]
    command = [*torchrun, "-m", "pamor", *arguments, "--cache", data / "cache", "-o", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=400)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("held-out clips") == 1
    assert list(load_repertoire(tmp_path / "generator.onnx").skills) == ["stand", "walk"]
    assert pamor.generate("walk", seconds=1, model=tmp_path / "generator.onnx").qpos.shape == (20, 36)
    # The file carries the encoder of its own VAE.
    encoder, decoder = (
        load_motion_encoder(tmp_path / "generator.onnx"),
        load_sampler(tmp_path / "generator.onnx").decoder,
    )
    latent = torch.randn(10, 96)
    assert (encoder(decoder(latent)) - latent).abs().max() < 0.1


def test_training_resumes_from_its_checkpoint(tmp_path):
    layer, calls = torch.nn.Linear(1, 1), []

    def loss():
        calls.append(None)
        if len(calls) == 700:
            raise KeyboardInterrupt
        return (layer(torch.ones(1)) - 3).square().sum()

    with pytest.raises(KeyboardInterrupt):
        fit("test", layer, loss, 1000, 0.05, tmp_path / "checkpoint.pt")
    fit("test", layer, loss, 1000, 0.05, tmp_path / "checkpoint.pt")
    assert len(calls) == 700 + 500
    assert layer(torch.ones(1)).item() == pytest.approx(3, abs=0.01)


def test_training_leaves_the_callers_arithmetic_as_it_was():
    layer = torch.nn.Linear(1, 1).to(start_process(0))
    fit("test", layer, lambda: layer.weight.square().sum(), 1, 0.05, None)
    assert sys.float_info.min / 2 > 0


def test_every_ablation_exports_a_model_that_runs(corpus, tmp_path):
    train_ablations(corpus, tmp_path, steps=2)
    for name in ("chained", "joint"):
        assert pamor.generate("walk", seconds=1, model=tmp_path / f"{name}.onnx").qpos.shape == (20, 36)
