import itertools
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from pamor.cli import main
from pamor_core.errors import PamorError
from pamor_core.motion.motion import Motion
from pamor_core.robot import body, kinematics
from pamor_tracker.control.robot import Command
from pamor_tracker.policies.policy import DEFAULT_MODEL, Reference, load_policy
from pamor_tracker.policies.tracking_policy import feed_forward
from pamor_tracker.safety.gate import Gate, limit_targets
from pamor_tracker.safety.variants import torque_limit
from pamor_tracker.sim.physics import Physics
from pamor_training.split import is_held_out
from pamor_training.tracker import environment, held_out, train, training
from pamor_training.tracker.arms import fit_arms
from pamor_training.tracker.clips import captured, reserved
from pamor_training.tracker.coach import Coach
from pamor_training.tracker.config import DISTURBANCES, Config, ImitationConfig, Uniform, default_config
from pamor_training.tracker.drills import drill
from pamor_training.tracker.environment import Environment
from pamor_training.tracker.episodes import STEPS, Episodes, Source
from pamor_training.tracker.imitation import Imitation
from pamor_training.tracker.learner import Learner
from pamor_training.tracker.library import Sample, rows_of
from pamor_training.tracker.network import ACTION_SCALE, Policy
from pamor_training.tracker.ppo import Ppo, advantages
from pamor_training.tracker.simulator import MujocoSimulator, draw_builds

SIZES = {"episodes": 2, "performances": 0, "drills": 1, "arm_steps": 2, "worlds": 4, "horizon": 4, "batches": 1}
IMITATION = ImitationConfig(share=1.0, memory=64, batch=32, batches=1)
SMALL = Config(**SIZES, epochs=1, warm_up=0, imitation=IMITATION)
CALM = dict.fromkeys(DISTURBANCES, Uniform(0, 0)) | {"foresight": Uniform(1, 1)}
EPISODE = Reference.along(drill(np.random.default_rng(3)).resampled(50).qpos[:STEPS])
LIBRARY = torch.from_numpy(rows_of(EPISODE))[None]


@pytest.fixture
def calm(monkeypatch):
    """Makes an environment whose robots begin at the first step, in pose, and have only the given troubles."""
    for name in ("FIRST_STEP", "ANGLE_OFFSET", "VELOCITY_OFFSET"):
        monkeypatch.setattr(environment, name, Uniform(0, 0))
    torch.manual_seed(0)

    def make(worlds=1, builds=None, **disturbances):
        drawn = draw_builds({name: Uniform(value, value) for name, value in (builds or {}).items()}, worlds)
        simulator, troubles = MujocoSimulator(drawn), {name: Uniform(v, v) for name, v in disturbances.items()}
        return Environment(simulator, drawn, LIBRARY, replace(SMALL, disturbances=CALM | troubles)), simulator, drawn

    return make


def shipped():
    policy = Policy()
    policy.load(DEFAULT_MODEL)
    return policy.eval().requires_grad_(False)


@pytest.fixture
def mocap(tmp_path):
    rng, rows = np.random.default_rng(0), ["file,source,action,seconds"]
    for number in range(16):
        motion = drill(rng)
        if number == 0:
            motion.qpos[:, 3:7] = (0.7071, 0, 0.7071, 0)  # face down
        motion.save(tmp_path / "mocap" / f"{number}.npz")
        rows.append(f"{number}.npz,drills,idle,{motion.seconds}")
    (tmp_path / "mocap/index.csv").write_text("\n".join(rows))
    return tmp_path / "mocap"


def test_held_out_clips_and_floor_work_are_not_trained_on(mocap, tmp_path):
    trained, tested = ({motion.prompt for motion in clips(mocap, tmp_path)} for clips in (captured, held_out))
    upright = {f"{number}.npz" for number in range(1, 16)}
    assert tested == set(filter(is_held_out, upright)) != set()
    assert trained == upright - tested


def test_the_reserved_clips_are_held_out_ones_that_no_other_set_has(mocap, tmp_path):
    usual, index = {motion.prompt for motion in held_out(mocap, tmp_path)}, mocap / "index.csv"
    assert not reserved(mocap, tmp_path)
    index.write_text(index.read_text().replace("idle", "pantomime"))
    assert {motion.prompt for motion in reserved(mocap, tmp_path)} == usual and not held_out(mocap, tmp_path)


def test_episodes_are_continuous_and_keep_a_clips_speed_in_either_mirror():
    qpos = np.tile(kinematics.STANDING, (400, 1))
    qpos[:, 1] = np.arange(400) / 20 * 0.5
    episodes = Episodes([Source([Motion(qpos, 20)], 1)], np.random.default_rng(0))
    drawn = [episodes.draw() for _ in range(20)]
    sideways = np.array([episode.velocity[:, 1] for episode in drawn])
    assert sideways.shape == (20, STEPS)
    assert 0.5 < sideways.max() < 0.58 and -0.58 < sideways.min() < -0.5
    assert np.abs(np.diff(sideways)).max() < 0.15


@pytest.mark.parametrize("delay", [0.0, 0.015, 0.04])
def test_a_robot_in_training_does_what_the_twin_does_under_the_exported_policy(calm, delay):
    world, simulator, (build,) = calm(
        builds={"payload": 3, "mat": 0.02, "stiffness": 0.9, "rope_load": 0.1}, delay=delay
    )
    twin, gate, policy, exported = Physics(replace(build.conditions, delay=delay)), Gate(), shipped(), load_policy()
    twin.reset(simulator.qpos[0].double().numpy(), simulator.qvel[0].numpy())
    twin.drive(gate(Command(feed_forward(EPISODE[0])), twin.state()))
    for step in range(25):
        world.step(policy(world.goals, world.readings))
        state = twin.state()
        twin.apply(gate(Command(exported.step(state, EPISODE.at(step))), state))
        twin.step()
    np.testing.assert_allclose(simulator.qpos[0], twin.qpos, atol=2e-3)


def test_the_gate_in_training_is_the_robots(calm, monkeypatch):
    (world, simulator, (build,)), sent = calm(), [feed_forward(EPISODE[0])]
    monkeypatch.setattr(simulator, "step", lambda targets: sent.append(targets[0, 0].numpy()))
    q, dq = simulator.qpos[0, body.ANGLES].numpy(), simulator.qvel[0, 6:].numpy()
    for step in range(6):
        wild = 1 + 3 * torch.randn(1, 29)
        world.step(wild)
        wanted, limit = feed_forward(EPISODE[step]) + wild[0].numpy(), torque_limit(build.conditions.mode_machine)
        np.testing.assert_allclose(sent[-1], limit_targets(wanted, sent[-2], q, dq, max_torque=limit), atol=1e-5)


def test_tracking_earns_more_than_a_crooked_waist_and_a_fall_earns_nothing(calm):
    (world, *_), policy, outcomes = calm(worlds=3), shipped(), []
    for _ in range(80):
        corrections = policy(world.goals, world.readings)
        corrections[1, body.INDEX["waist_yaw"]] = 0.3
        corrections[2, :12] = 0.5
        outcomes.append(world.step(corrections))
    rewards, fell = (torch.stack([outcome[part] for outcome in outcomes]) for part in (0, 1))
    assert rewards[:, 0].mean() > 1.05 * rewards[:, 1].mean()
    assert fell.any(0).tolist() == [False, False, True] and not rewards[fell].any()


def test_the_coach_adds_to_a_joint_that_falls_short_and_asks_a_stumbling_robot_to_stand(calm):
    (world, simulator, _), waist = calm(worlds=2), body.INDEX["waist_yaw"]
    coach = Coach(lambda observation: (torch.zeros(2, 15), None), 2)
    for step in range(8):
        simulator.qpos[:] = torch.tensor(EPISODE.qpos[step])
        simulator.qpos[0, body.ANGLES.start + waist] -= 0.2
        simulator.qpos[1, 3:7] = torch.tensor([0.97, 0, 0.243, 0])
        simulator.qvel[:] = 0
        world.step(torch.zeros(2, 29))
        urged, standing = ACTION_SCALE * coach(world.truth).numpy()
    assert np.abs(urged).argmax() == waist and urged[waist] > 0.1
    np.testing.assert_allclose(feed_forward(EPISODE[8])[:15] + standing, body.DEFAULT_POSE[:15], atol=1e-5)


def test_imitation_moves_the_action_towards_the_coachs(calm, monkeypatch):
    (world, *_), learner = calm(worlds=8), Learner()
    monkeypatch.setattr(Coach, "__call__", lambda self, truth: torch.eye(15)[[14] * 8])
    quick = replace(IMITATION, batches=4, learning_rate=3e-3)
    imitation = Imitation(learner, world, replace(SMALL, imitation=quick))
    for _ in range(3):
        imitation.iterate(share_done=0.0)
    action = learner.policy.actor(world.observation)[0].mean(0)
    assert action.argmax() == 14 and action[14] > 0.1


def test_advantages_stop_at_a_fall_and_go_on_past_an_episodes_end():
    rewards, values, never = torch.ones(3, 3), torch.full((4, 3), 2.0), torch.zeros(3, 3, dtype=torch.bool)
    fell, ended = never.clone(), never.clone()
    fell[1, 1] = ended[1, 2] = True
    found = advantages(rewards, values, fell, ended, Config(discount=0.75, trace_decay=1.0))
    assert found[0].tolist() == pytest.approx([0.5 * (1 + 0.75 + 0.75**2), 0.5 - 0.75, 0.5 + 0.75 * 0.5])


def test_reinforcement_moves_the_action_towards_the_reward(calm, monkeypatch):
    (world, *_), learner = calm(worlds=32), Learner()
    step = world.step
    monkeypatch.setattr(world, "step", lambda corrections: step(corrections)._replace(reward=corrections[:, 14]))
    ppo = Ppo(learner, world, replace(SMALL, trace_decay=0.0, smoothing=0.0, learning_rate=1e-3))
    for _ in range(6):
        ppo.iterate(share_done=0.0)
    action = learner.policy.actor(world.observation)[0].mean(0)
    assert action.argmax() == 14 and action[14] > 0.1


def test_the_fitted_arms_follow_their_reference_better_than_the_feed_forward(calm):
    policy, errors = Policy(), []
    fit_arms(policy.arms, LIBRARY, steps=60)
    for share in (0, 1):
        (world, simulator, _), legs = calm(), shipped()
        for _ in range(60):
            action, _ = legs.actor(world.observation)
            corrections = policy.corrections(action, world.goals, world.readings).detach()
            corrections[:, body.ARMS] *= share
            world.step(corrections)
        errors.append((simulator.qpos[0] - Sample.of(LIBRARY[0, 60]).qpos)[body.ANGLES][body.ARMS].abs().mean())
    assert errors[1] < 0.3 * errors[0]


def test_training_from_nothing_resumes_and_exports_a_policy_that_runs(mocap, tmp_path, monkeypatch):
    output, steps, config = tmp_path / "tracker.onnx", [], replace(SMALL, imitation=replace(IMITATION, share=0.5))
    monkeypatch.setattr(training, "time", SimpleNamespace(monotonic=itertools.count().__next__))  # 1 s an iteration
    for seconds in (2, 3):
        stored = torch.load(train(mocap, tmp_path, output, seconds / 60, config=config))
        steps.append(int(stored["steps"]))
    assert steps == [32, 48] and stored["critic.count"] == 1  # one of reinforcement, and then two of imitation
    assert np.isfinite(load_policy(model=output).step(Physics().state(), EPISODE.at(5))).all()


def test_the_command_goes_on_from_an_exported_tracker_or_a_checkpoint(mocap, tmp_path, monkeypatch):
    on_a_cpu = replace(default_config(has_gpu=False, has_start=True), **SIZES)
    small = replace(on_a_cpu, imitation=replace(on_a_cpu.imitation, batch=32, batches=1))
    monkeypatch.setattr(training, "default_config", lambda *_, **__: small)
    start, state = DEFAULT_MODEL, Physics().state()
    for folder in (tmp_path / "first", tmp_path / "second"):
        main(
            ["train", "tracker", str(mocap), f"--cache={folder}", f"-o={folder}", f"--start={start}", "--minutes=1e-6"]
        )
        trained, before = (
            load_policy(model=path).step(state, EPISODE.at(5)) for path in (folder / "tracker.onnx", None)
        )
        assert 0 < np.abs(trained - before).max() < 0.1
        (start,) = folder.glob("tracker/checkpoints/*.pt")


def test_a_start_that_cannot_be_trained_says_why(mocap, tmp_path):
    torch.save({"weight": torch.zeros(1)}, tmp_path / "other.pt")
    (tmp_path / "empty.pt").touch()
    for start, message in (
        (Path(__file__).parents[2] / "released/tracker_e2f529a.onnx", "was distilled"),
        (DEFAULT_MODEL.with_name("motion_encoder.onnx"), "not a pamor tracker"),
        (tmp_path / "other.pt", "not a checkpoint"),
        (tmp_path / "empty.pt", "Cannot read"),
        (tmp_path / "absent.pt", "Cannot read"),
    ):
        with pytest.raises(PamorError, match=message):
            train(mocap, tmp_path, tmp_path / "tracker.onnx", start=start)


def test_a_folder_without_an_index_is_refused(tmp_path):
    with pytest.raises(PamorError, match=r"no index\.csv"):
        train(tmp_path, tmp_path, tmp_path / "tracker.onnx")
